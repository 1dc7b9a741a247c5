// How this browser proves that a seat is its own: by a token, or with none by its player's cookie.

import { randomHex, Refusal, request } from "../core/api.js";
import { forgetMatch, glanceAt, keepMatch, keptMatch } from "../core/matches.js";
import { adoptSeat, ensurePlayer } from "../core/player.js";

/** The seat that a token, or else the cookie, opens. @param {string} table @param {string} [token] */
async function seatAt(table, token) {
  try {
    return (await request(`/tables/${table}`, { token })).seat;
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "bad_token")) throw error;
    return null;
  }
}

/** @param {string} table @param {string} [token] */
const ownSeatAt = async (table, token) => (token ? await seatAt(table, token) : null) ?? seatAt(table);

/** A closed server's invitation has a # already. @param {string} invite @param {string} token */
export const withToken = (invite, token) => `${invite}${invite.includes("#") ? "&" : "#"}token=${token}`;

export class Claim {
  /** @type {string | undefined} */
  token;
  /** The token is from another seat's private link, which must not replace the browser's own seat. */
  borrowed = false;
  #table;
  #inherited = false;
  #offered = false;

  /** @param {string} table */
  constructor(table) {
    this.#table = table;
    this.token = keptMatch(table).token;
  }

  /** Takes the token in the address, unless the browser holds that very seat. */
  async readLink() {
    const token = new URLSearchParams(location.hash.slice(1)).get("token");
    if (!token || token === this.token) return;
    try {
      const [own, linked] = await Promise.all([
        ownSeatAt(this.#table, this.token),
        seatAt(this.#table, token),
      ]);
      if (own !== null && (linked === null || linked === own)) return;
      this.borrowed = own !== null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.borrowed = Boolean(keptMatch(this.#table).glance);
    }
    this.token = token;
  }

  /** @param {string} name */
  async join(name) {
    // The token is kept before the request leaves, so a lost answer neither loses the seat nor takes two.
    const token = keptMatch(this.#table).token ?? randomHex();
    keepMatch(this.#table, { token });
    this.token = token;
    this.#offered = false;
    const taken = await request(`/tables/${this.#table}/seats`, { body: { name, token } });
    if (taken.token === null) this.#dropToken();
    ensurePlayer(name);
  }

  /** A rematch's seats open to the tokens of the match before. Returns whether there is one to try. @param {State} state */
  inherit({ seat, follows }) {
    const token = follows && keptMatch(follows).token;
    if (seat !== null || this.token || this.#inherited || !token) return false;
    this.token = token;
    return (this.#inherited = true);
  }

  /** Returns whether another tab has taken a seat that this one did not know of. */
  followOtherTab() {
    const { token, glance } = keptMatch(this.#table);
    if (this.token || !token || !glance) return false;
    this.token = token;
    return true;
  }

  /** @param {State} state */
  keep(state) {
    if (this.borrowed) return;
    keepMatch(this.#table, { token: this.token, glance: glanceAt(state), visited: Date.now() });
  }

  /** Makes the seat the player's. Resolves to whether that used up a fresh link. @param {Seat} seat */
  async adopt({ linked_by }) {
    const { token } = this;
    const fresh = linked_by !== undefined;
    if (!token || this.borrowed || this.#offered || (keptMatch(this.#table).offeredTo && !fresh)) return false;
    this.#offered = true;
    const spent = (await adoptSeat(this.#table, token)) && fresh && this.token === token;
    if (spent) this.#dropToken();
    return spent;
  }

  /** Falls back from a link to the kept token, and from that to the cookie. Returns whether a seat was expected. */
  giveUp() {
    const { token, glance } = keptMatch(this.#table);
    const linked = this.token !== token && !this.#inherited;
    if (this.token === token) this.#dropToken();
    else this.token = token;
    this.borrowed = false;
    return linked || Boolean(glance);
  }

  forget() {
    if (!this.borrowed) forgetMatch(this.#table);
    this.token = keptMatch(this.#table).token;
    this.borrowed = false;
  }

  /** Whether the rematch still has a seat for this browser. @param {string} next */
  holdsSeatAt = async (next) => (await ownSeatAt(next, keptMatch(next).token ?? this.token)) !== null;

  /** Gets ready to play at the rematch. @param {string} next */
  carryTo(next) {
    keepMatch(next, { token: keptMatch(next).token ?? keptMatch(this.#table).token, willing: true });
  }

  /** @param {string} invite */
  privateLink = (invite) => (this.token ? withToken(invite, this.token) : null);

  #dropToken() {
    this.token = undefined;
    keepMatch(this.#table, { token: undefined });
  }
}
