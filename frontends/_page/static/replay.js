// A finished recording, which the page itself holds.

import { $ } from "./dom.js";
import { drawChoices } from "./panel.js";
import { Stage } from "./stage.js";

const { steps, pictures, pieces, instructions } = JSON.parse($("game").textContent);
let [folded, fold] = [-1, null];

/** What `changes` in frames.py was given. It shares with `old` whatever did not change. */
function patched(old, changes) {
  if (!old || changes?.constructor !== Object) return changes;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, change] of Object.entries(changes)) copy[key] = patched(old[key], change);
  return copy;
}

const stage = new Stage(
  {
    at(step, back) {
      if (step < folded) [folded, fold] = [-1, null];
      while (folded < step) fold = patched(fold, steps[++folded][1]);
      return { scene: fold, frames: steps.slice(Math.max(0, step - back), step + 1).map(([frame]) => frame) };
    },
    picture: ({ picture }) => ({
      ...pictures[picture],
      svg: pictures[picture].svg.map((piece) => pieces[piece]).join(""),
    }),
    instructions: () => instructions,
    drawn: () => drawChoices(stage.scene, null),
  },
  { live: false },
);
stage.reach(steps.length - 1);
