// What the score pad asks about a round of Pasur, under the rules in force.

import { h, range } from "../../../../../web/core/dom.js";
import { digits, signed, t } from "../../../../../web/core/text.js";
import { latest, switchField, whoField } from "../../../../../web/real/pad/fields.js";
import { segments } from "../../../../../web/ui/controls.js";
import { endedEarly, holders, isPastSurs, mayEndEarly, SINGLES, singlesOf, sursHeld } from "./count.js";

/** @import { Answering } from "../../../../../web/real/pad/fields.js" */

const SURS_AT_ONCE = [1, 2, 3];

/** First on the pad, since surs can be tapped as they are made. @param {PadRound} round @param {string[]} sides @param {Answering} answer */
function surFields(round, sides, answer) {
  const { options } = round;
  const held = sursHeld(round);

  /** @param {string} name @param {number} side */
  function line(name, side) {
    const past = isPastSurs(round, side);
    const adder = (/** @type {number} */ n) =>
      h(
        "button.button",
        {
          type: "button",
          name: `sur.${side}`,
          value: String(n),
          "aria-label": t("pasur.pad.add_surs", { name, n }),
          // A double tap is one sur.
          onclick: (/** @type {MouseEvent} */ { detail }) => detail < 2 && answer(`sur.${side}`, n),
        },
        signed(n),
      );
    const state = past
      ? t("pasur.pad.past_surs", { n: Number(options.sur_limit) })
      : t("pasur.surs", { n: held[side] });
    return h(
      "div.sur-line",
      { "data-key": side },
      h("p", { "aria-live": "polite", "aria-atomic": true }, name, " ", h(held[side] ? "b" : "small", {}, state)),
      !past && SURS_AT_ONCE.map(adder),
    );
  }

  const open = sides.some((_, side) => !isPastSurs(round, side));
  const onlyCancels = options.last_deal_sur === "cancel" && Boolean(options.surs_cancel);
  const notes = [
    options.surs_cancel && t("pasur.pad.surs_cancel"),
    options.last_deal_sur !== "score" && !onlyCancels && t("pasur.rules.last_deal_sur.none"),
  ].filter(Boolean);
  return h(
    "fieldset.field",
    { "data-key": "surs" },
    h("legend", {}, t("pasur.count.surs")),
    sides.map(line),
    open && notes.length > 0 && h("p.hint", {}, notes.join(" ")),
    open && onlyCancels && switchField("last_deal", t("pasur.pad.last_deal"), !!latest(round).last_deal, answer),
  );
}

/** @param {PadRound} round @param {string[]} sides @param {Answering} answer */
function singlesFields(round, sides, answer) {
  /** @type {[number, string][]} */
  const numbers = range(SINGLES + 1).map((n) => [n, digits(n)]);
  return singlesOf(round).map((n, side) => {
    const question = `singles.${side}`;
    const legend = t("pasur.pad.singles", { name: sides[side] });
    const field = segments(question, legend, numbers, n ?? NaN, (said) => answer(question, said));
    field.classList.add("singles");
    field.classList.toggle("follows", latest(round)[question] === undefined);
    return field;
  });
}

/** @type {PadPart["fields"]} */
export function fields(round, sides, answer) {
  const { options } = round;
  const early = endedEarly(round);
  const held = holders(round);
  const nobody = early && t("pasur.pad.nobody");
  const clubsLegend = t(early ? "pasur.pad.seven_clubs" : "pasur.count.clubs");
  /** @param {"two_of_clubs" | "ten_of_diamonds"} card */
  const cardField = (card) => whoField(card, t(`pasur.count.${card}`), sides, held[card], answer, nobody);
  return [
    Number(options.sur_points) > 0 && surFields(round, sides, answer),
    mayEndEarly(round) && switchField("early", t("pasur.pad.early"), early, answer),
    whoField("clubs", clubsLegend, sides, held.most, answer, nobody || (sides.length > 2 && t("pasur.pad.tie"))),
    held.toThird && whoField("third", t("pasur.pad.third"), sides, held.clubs, answer),
    singlesFields(round, sides, answer),
    cardField("two_of_clubs"),
    Number(options.ten_of_diamonds) > 0 && cardField("ten_of_diamonds"),
  ];
}
