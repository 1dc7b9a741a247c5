/** What the page is told in place of a job's result. */
export class Refused extends Error {
  /** @param {string} code One of the wire's, or `offline`. @param {Fault} [fault] */
  constructor(code, fault = undefined) {
    super(code);
    this.refusal = { code, fault };
  }
}

/** A position that cannot arise. @param {string} code @param {Fault["values"]} [values] */
export const conflict = (code, values = {}) => new Refused("bad_setup", { code, values });

/** Whole, since a download may also be cut short. @param {URL} address */
export async function fetched(address) {
  const answer = await fetch(address).catch(() => undefined);
  const body = answer?.ok && (await answer.arrayBuffer().catch(() => undefined));
  if (!body) throw new Refused("offline");
  return new Response(body);
}
