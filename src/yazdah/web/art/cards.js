// Cards as elements. Each face is drawn once into a hidden sheet and reused.

import { h } from "../core/dom.js";
import { cardName, listOf } from "../core/text.js";
import { face, keyFace, miniFace } from "./faces.js";

const sheet = document.body.appendChild(h("svg.sprites", { "aria-hidden": true }));

const FACES = { face, mini: miniFace, key: keyFace };

/** @param {string} code @param {keyof typeof FACES} kind */
function picture(code, kind) {
  const id = `${kind}-${code}`;
  if (!document.getElementById(id)) {
    sheet.insertAdjacentHTML("beforeend", `<g id="${id}" fill="currentColor">${FACES[kind](code)}</g>`);
  }
  const viewBox = `0 0 100 ${kind === "key" ? 100 : 140}`;
  return h("svg", { viewBox, "aria-hidden": true }, h("use", { href: `#${id}` }));
}

export { cardName };

/** @param {string[]} codes */
export const cardNames = (codes) => listOf(codes.map(cardName));

/** A card, which is a button if it has `onclick`. @param {string} code @param {Record<string, any>} [attributes] */
export function card(code, attributes = {}) {
  const [tag, role] = attributes.onclick ? ["button", { type: "button" }] : ["span", { role: "img" }];
  const own = { ...role, "data-key": code, "data-card": code, "aria-label": cardName(code) };
  return h(`${tag}.card.suit-${code[1]}`, { ...own, ...attributes }, picture(code, "face"));
}

/** @param {string} code */
export const miniCard = (code) =>
  h(`span.card.mini.suit-${code[1]}`, { role: "img", "aria-label": cardName(code) }, picture(code, "mini"));

/** @param {string} code */
export const keyPicture = (code) => picture(code, "key");

/** @param {string[]} codes */
export const miniCards = (codes) => h("span.card-row", {}, codes.map(miniCard));

/** @param {string[]} codes */
export const cardRow = (codes) =>
  h(
    "span.card-row",
    {},
    codes.map((code) => card(code)),
  );

export const cardBack = () => h("span.card.back");

/** Cards spread as in a hand. @param {string[]} codes */
export const fan = (codes) =>
  h(
    "span.fan",
    {},
    codes.map((code, index) => card(code, { vars: { turn: index - (codes.length - 1) / 2 } })),
  );
