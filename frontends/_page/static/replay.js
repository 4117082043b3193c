// A finished recording, which the page itself holds.

import { $, fill, html } from "./dom.js";
import { changed } from "./board.js";
import { Stage } from "./stage.js";

const { steps, pictures, pieces, instructions } = JSON.parse($("game").textContent);
let [folded, fold] = [-1, {}];

const stage = new Stage(
  {
    at(step, back) {
      if (step < folded) [folded, fold] = [-1, {}];
      while (folded < step) changed(fold, steps[++folded][1]);
      const frames = steps.slice(Math.max(0, step - back), step + 1).map(([frame]) => frame);
      return { scene: structuredClone(fold), frames };
    },
    picture: ({ board }) => ({
      ...pictures[board],
      svg: pictures[board].svg.map((piece) => pieces[piece]).join(""),
    }),
    instructions: () => instructions,
    tags: () => null,
    drawn() {
      const offered = stage.scene.choices.map(({ label }) => html("li", {}, label));
      fill($("actions"), offered.length && html("ol", {}, offered));
    },
  },
  { live: false },
);
stage.reach(steps.length - 1);
