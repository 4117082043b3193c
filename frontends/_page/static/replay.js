// A finished recording, which the page itself holds.

import { $ } from "./dom.js";
import { drawChoices } from "./panel.js";
import { Stage } from "./stage.js";

const { steps, pictures, pieces, instructions } = JSON.parse($("game").textContent);
/** Each step holds only what changed, so a scene is built on the one before it. */
let scene = null;
let sceneStep = -1;

/** Apply what `changes` in frames.py found. `old` is left as it was. */
function patched(old, changes) {
  if (!old || changes?.constructor !== Object) return changes;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, change] of Object.entries(changes)) copy[key] = patched(old[key], change);
  return copy;
}

const stage = new Stage(
  {
    at(step, back) {
      if (step < sceneStep) [scene, sceneStep] = [null, -1];
      while (sceneStep < step) scene = patched(scene, steps[++sceneStep][1]);
      return { scene, frames: steps.slice(Math.max(0, step - back), step + 1).map(([frame]) => frame) };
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
