import { hasText, t } from "./text.js";

const PATIENCE_MS = 15000;

export class Refusal extends Error {
  /** @param {string} code One of the wire's error codes, or `offline`. @param {string} [detail] In English. */
  constructor(code, detail = "") {
    super(code);
    this.code = code;
    this.detail = detail;
  }
}

/** @param {string} code */
export const errorText = (code) => t(hasText(`error.${code}`) ? `error.${code}` : "error.unknown");

/**
 * A GET, or a POST when there is a body, unless `method` says otherwise.
 * @type {Api}
 */
export const request = async (
  /** @type {string} */ path,
  /** @type {{body?: {}, token?: string, method?: string}} */ { body, token, method } = {},
) => {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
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
    if (!answer.ok) throw new Refusal(content.code, content.message);
    return content;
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
