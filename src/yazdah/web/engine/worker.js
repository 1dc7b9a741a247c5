// The engine's thread.

import { jobs } from "./jobs.js";
import { Refused } from "./refusing.js";

/** @param {MessageEvent<{id: number, job: keyof EngineJobs, given: unknown[]}>} event */
onmessage = async ({ data: { id, job, given } }) => {
  try {
    postMessage({ id, result: await /** @type {Function} */ (jobs[job])(...given) });
  } catch (error) {
    if (!(error instanceof Refused)) console.error(error);
    postMessage({ id, refusal: error instanceof Refused ? error.refusal : { code: "engine_failed" } });
  }
};
