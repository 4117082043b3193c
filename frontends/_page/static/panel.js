// What stands beside the board: the dice, the players, the marks' meanings and the story so far.

import { $, calm, colour, fill, html, svg } from "./dom.js";

const ROLL_MS = 450;
/** The pips of each face, as places on a grid of three by three. */
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

export const seatOf = (scene, name) => [...scene.players.keys()].indexOf(name);

export const token = (scene, seat) =>
  html("span", { class: `token ${colour(seat)}`, "aria-hidden": "true" }, scene.letters[seat]);

function die(face, dotted) {
  const pip = (place) =>
    svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 });
  const marks = dotted ? [...PIPS[face]].map(pip) : svg("text", { x: 50, y: 50 }, `${face}`);
  return svg("svg", { class: "die", viewBox: "0 0 100 100" }, marks);
}

export function drawDice(scene, roll) {
  const faces = roll?.faces ?? [];
  const dotted = faces.every((face) => face in PIPS);
  fill($("dice"), faces.map((face) => die(face, dotted)));
  $("dice").className = roll ? colour(seatOf(scene, roll.player)) : "";
}

export async function throwDice(scene, roll, haste) {
  drawDice(scene, roll);
  if (calm()) return;
  const tumble = { transform: ["translateY(-60%) rotate(-300deg) scale(0.4)", "none"] };
  const timing = { duration: ROLL_MS / haste, easing: "cubic-bezier(0.2, 0.7, 0.4, 1.15)" };
  await Promise.all([...$("dice").children].map((one) => one.animate(tumble, timing).finished));
}

/** `tags` gives any further words to show beside a player. */
export function drawPlayers(scene, tags) {
  const badges = [...scene.badges.values()];
  const seats = new Map([...scene.players.keys()].map((name, seat) => [name, seat]));
  const over = scene.standings.length > 0;
  const rows = (over ? scene.standings : [...seats.keys()]).map((name) => {
    const player = scene.players.get(name);
    const side = scene.sides.findIndex((names) => names.includes(name));
    const chips = [
      scene.winners.includes(name) && ["winner", "winner"],
      player.computer && ["plain", `${player.computer} computer`],
      tags(player),
      side >= 0 && ["plain", `side ${side + 1}`],
      ...badges.filter((badge) => badge.player === name).map(({ text }) => ["badge", text]),
      ...player.cards.map((card) => ["held", card]),
    ];
    const about = chips.filter(Boolean).map(([kind, words]) => html("span", { class: `chip ${kind}` }, words));
    return html(
      "li",
      { class: colour(seats.get(name)), "aria-current": name === scene.current && "true" },
      token(scene, seats.get(name)),
      html("span", { class: "who" }, html("bdi", {}, name), about),
      html("span", { class: "chance", "data-seat": `${seats.get(name)}` }),
      html(
        "span",
        { class: "where" },
        html("b", {}, html("span", { class: "unseen" }, "on square "), `${player.square}`),
        player.score !== player.square && html("small", {}, `score ${player.score}`),
      ),
    );
  });
  fill($("players"), rows).classList.toggle("ranked", over);
}

export function drawLegend(scene) {
  const meanings = new Map();
  for (const { symbol, text } of scene.marks.values()) {
    if (text) meanings.set(`${symbol} ${text}`, html("li", {}, html("b", {}, symbol), text));
  }
  fill($("legend"), [...meanings.values()]);
}

/** Where the marks are, for those who cannot see the board. */
export const marksInWords = (scene) =>
  [...scene.marks.values()].map(({ square, symbol, text }) => `Square ${square}: ${text || symbol}.`);

export function drawStory(frames) {
  const lines = frames.map(({ told }) => told.length && html("li", {}, told.join(" ")));
  fill($("story"), lines.reverse());
  // On a phone the story may be out of sight, so its latest words stand by the dice too.
  fill($("latest"), frames.at(-1).step && frames.at(-1).told.join(" "));
}
