// Messages that must get through whatever the network does. Each is sent again until a state shows
// that it has done its work, or has no more to do.

/** @typedef {{message: ClientMessage, wanted: (state: State) => boolean}} Entry */

export class Outbox {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  #send;

  /** @param {(message: ClientMessage) => void} send */
  constructor(send) {
    this.#send = send;
  }

  get isEmpty() {
    return this.#entries.size === 0;
  }

  /** A message that is already waiting is not sent twice. @param {ClientMessage} message @param {Entry["wanted"]} wanted */
  post(message, wanted) {
    const key = JSON.stringify(message);
    if (this.#entries.has(key)) return;
    this.#entries.set(key, { message, wanted });
    this.#send(message);
  }

  /** The oldest waiting message of these types. @param {ClientMessage["type"][]} types */
  waiting(...types) {
    return [...this.#entries.values()].find(({ message }) => types.includes(message.type))?.message;
  }

  /** @param {State} state */
  settle(state) {
    for (const [key, { wanted }] of this.#entries) if (!wanted(state)) this.#entries.delete(key);
  }

  /** @param {(message: ClientMessage) => boolean} done */
  drop(done) {
    for (const [key, { message }] of this.#entries) if (done(message)) this.#entries.delete(key);
  }

  resend() {
    for (const { message } of this.#entries.values()) this.#send(message);
  }
}
