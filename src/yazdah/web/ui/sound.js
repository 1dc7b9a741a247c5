import { settings } from "../core/settings.js";

/** @type {Record<Sound, number[]>} Pitches in hertz, plucked one after another. */
const TUNES = { card: [196], take: [294, 392], moment: [392, 427, 523, 587, 784], turn: [587, 784] };
/** @type {AudioContext | undefined} */
let audio;

/** @param {Sound} sound */
export function playSound(sound) {
  if (settings.sound !== "on") return;
  audio ??= new AudioContext();
  for (const [index, frequency] of TUNES[sound].entries()) {
    const start = audio.currentTime + index * 0.09;
    const string = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.16, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    string.connect(volume).connect(audio.destination);
    string.start(start);
    string.stop(start + 0.35);
  }
}

// Browsers let sound start only from a tap.
addEventListener("click", () => {
  if (settings.sound === "on") (audio ??= new AudioContext()).resume();
});
