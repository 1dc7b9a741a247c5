import { faultText, isKnown } from "./faults.js";
import { release } from "./release.js";
import { hasText, locale, t } from "./text.js";

const PATIENCE_MS = 15000;

/** Tells the page of a refusal that is about the visitor, whatever was asked. @param {string} code */
export const noteRefusal = (code) => dispatchEvent(new CustomEvent("refusal", { detail: code }));

export class Refusal extends Error {
  /**
   * @param {string} code One of the wire's error codes, or `offline`.
   * @param {string} [detail] In English. @param {Fault} [fault] The exact cause.
   */
  constructor(code, detail = "", fault = undefined) {
    super(code);
    this.code = code;
    this.detail = detail;
    this.fault = fault;
  }
}

/** What to tell the reader of a Refusal, a wire error or a code alone. @param {{code: string, fault?: Fault} | string} error */
export function errorText(error) {
  const { code, fault } = typeof error === "string" ? { code: error, fault: undefined } : error;
  if (!fault || !isKnown(fault)) return t(hasText(`error.${code}`) ? `error.${code}` : "error.unknown");
  return `${faultText(fault).replace(/^./, (first) => first.toLocaleUpperCase(locale()))}.`;
}

/**
 * A GET, or a POST when there is a body, unless `method` says otherwise.
 * With a `signal`, the server is expected to take its time, and the caller may end the wait.
 * @type {Api}
 */
export const request = async (
  /** @type {string} */ path,
  /** @type {{body?: {}, token?: string, method?: string, signal?: AbortSignal, patience?: number}} */
  { body, token, method, signal, patience = PATIENCE_MS * (signal ? 2 : 1) } = {},
) => {
  if (!release.server) throw new Refusal("no_server");
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  if (signal?.aborted) abort.abort();
  signal?.addEventListener("abort", () => abort.abort());
  try {
    const answer = await fetch(`/api${path}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      signal: abort.signal,
    });
    const content = answer.status === 204 ? {} : await answer.json();
    if (answer.ok) return content;
    noteRefusal(content.code);
    throw new Refusal(content.code, content.message, content.fault);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("offline");
  } finally {
    clearTimeout(timer);
  }
};

/** 128 random bits. `randomUUID` is missing over plain HTTP. */
export function randomHex() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}
