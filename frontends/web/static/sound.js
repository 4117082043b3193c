// The chime that tells a player that their go has come.

import { $ } from "./dom.js";
import { recall, remember } from "./keys.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;

let audio = null;

export function chime() {
  if (recall("muted") || !audio) return;
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  });
}

/** A browser lets a page make sound only once someone has touched it. */
function allowSound() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // A device with no speaker refuses.
}

const showSetting = () => $("sound-button").setAttribute("aria-pressed", !recall("muted"));

for (const touch of ["click", "keydown"]) addEventListener(touch, allowSound, { capture: true });
$("sound-button").onclick = () => {
  remember("muted", !recall("muted"));
  showSetting();
  chime();
};
showSetting();
