// The court cards: a figure under a pointed arch, centred on x = 0 and robed in its suit's colour.

const [GOLD, SKIN, HAIR, TEAL, IVORY] = ["#e2ac3b", "#f6d7b0", "#2a2024", "#1f9a9a", "#fffaf0"];

/** @param {string} outline @param {string} colour */
const shape = (outline, colour) => `<path d="${outline}" fill="${colour}"/>`;
/** @param {string} outline @param {string} colour @param {number} width */
const line = (outline, colour, width) =>
  `<path d="${outline}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;
/** @param {string} colour */
export const arch = (colour) =>
  `<path d="M-30 133V44Q-30 24-12 15Q-4 11 0 6Q4 11 12 15Q30 24 30 44V133Z" fill="${colour}" stroke="#c9962e" stroke-width="1.4"/>`;

const ROBE = shape("M-30 133V112Q-28 94-9 90H9Q28 94 30 112V133Z", "currentColor");
const HEAD = shape("M-6 78H6V92L0 99-6 92Z", "#e9c295") + shape("M-14 54H14V68C14 90-14 90-14 68Z", SKIN);
const EYES =
  line("M-10.5 62Q-6 59-2.5 62M10.5 62Q6 59 2.5 62M0 66V72", HAIR, 1.2) +
  line("M-6.5 66h.1M6.5 66h.1", HAIR, 3.2);

/** @type {Record<string, string>} */
export const COURTS = {
  K: [
    arch("#fbe9b9"),
    shape("M-15 52C-26 66-25 84-14 90H14C25 84 26 66 15 52Z", HAIR),
    ROBE,
    line("M-17 96Q-13 116 0 120Q13 116 17 96", GOLD, 4),
    shape("M0 117 6 124 0 131-6 124Z", GOLD),
    HEAD,
    shape("M-14 69Q-10 77 0 73Q10 77 14 69C18 90 8 102 0 108C-8 102-18 90-14 69Z", HAIR),
    line("M-3.5 81H3.5", SKIN, 2),
    EYES,
    shape("M-13 44C-14 22 14 22 13 44Z", "currentColor"),
    shape("M-17 56-22 30-10 42 0 27 10 42 22 30 17 56Z", "#d4971f"),
    line("M-22 29h.1M22 29h.1M0 22h.1", "#d4971f", 6),
    line("M-10 50h.1M0 49h.1M10 50h.1", IVORY, 4.4),
  ].join(""),
  Q: [
    arch("#fbdcd6"),
    shape("M0 36C-24 38-22 70-29 110H29C22 70 24 38 0 36Z", IVORY),
    shape("M0 43C-22 43-18 74-22 100H22C18 74 22 43 0 43Z", HAIR),
    ROBE,
    shape("M-10 90Q0 112 10 90Z", SKIN),
    HEAD,
    shape("M0 52Q-6 60-15 62V50H15V62Q6 60 0 52Z", HAIR),
    EYES,
    shape("M-4.5 77Q0 74.5 4.5 77Q0 82-4.5 77Z", "#c0293b"),
    line("M-9 73h.1M9 73h.1", "#f0a898", 5),
    line("M-16 77v3M16 77v3", GOLD, 4),
    line("M-14 98h.1M-11 104h.1M-6 108h.1M0 110h.1M6 108h.1M11 104h.1M14 98h.1", IVORY, 4),
    shape("M0 114C8 120 5 128 0 129C-5 128-8 120 0 114Z", GOLD),
    shape("M-16 51Q-15 40-7 39Q-4 33 0 28Q4 33 7 39Q15 40 16 51Q0 44-16 51Z", GOLD),
    line("M0 40h.1", TEAL, 6),
  ].join(""),
  J: [
    arch("#cfeceb"),
    line("M23 108V58", "#7a5426", 2.4),
    shape("M23 42 27.5 57 23 62 18.5 57Z", "#64748b"),
    shape("M-14 54C-21 64-20 76-13 79H13C20 76 19 64 14 54Z", HAIR),
    ROBE,
    line("M-18 97 16 129", GOLD, 6),
    line("M-9 91 0 101 9 91", IVORY, 3),
    HEAD,
    EYES,
    shape("M0 74Q-6 73-12 72Q-8 80 0 76.5Q8 80 12 72Q6 73 0 74Z", HAIR),
    shape("M-15 56C-17 24 17 24 15 56Z", "currentColor"),
    shape("M0 48C-10 38-6 24 9 19C3 29 9 38 0 48Z", IVORY),
    line("M-15 54H15", TEAL, 6),
    line("M0 53h.1", GOLD, 8),
  ].join(""),
};
