// The page's line to the engine's worker, which starts with the first job.

import { Refusal } from "../core/api.js";
import { canRunEngine } from "../core/offline.js";
import { addressOf, fetchFile, Outdated } from "../core/release.js";

const WORKER = "web/engine/worker.js";

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, (answer: EngineAnswer) => void>} */
const waiting = new Map();
let jobsAsked = 0;

/** A worker never asks again for a module that failed to arrive, so the next job gets a new one. */
function giveUpWorker() {
  worker?.terminate();
  worker = undefined;
  for (const [id, answer] of waiting) answer({ id, refusal: { code: "offline" } });
  // An upgrade may have taken the files away.
  fetchFile(WORKER).catch((error) => error instanceof Outdated && location.reload());
}

function startWorker() {
  const started = new Worker(addressOf(WORKER), { type: "module" });
  started.onmessage = ({ data }) => (data.refusal?.code === "offline" ? giveUpWorker() : waiting.get(data.id)?.(data));
  started.onerror = giveUpWorker;
  return started;
}

/**
 * @template {keyof EngineJobs} Job
 * @param {Job} job @param {Parameters<EngineJobs[Job]>} given @returns {Promise<ReturnType<EngineJobs[Job]>>}
 */
export async function askEngine(job, ...given) {
  if (!canRunEngine()) throw new Refusal("no_engine");
  const id = ++jobsAsked;
  (worker ??= startWorker()).postMessage({ id, job, given });
  /** @type {EngineAnswer} */
  const { result, refusal } = await new Promise((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  if (refusal) throw new Refusal(refusal.code, "", refusal.fault);
  return /** @type {ReturnType<EngineJobs[Job]>} */ (result);
}
