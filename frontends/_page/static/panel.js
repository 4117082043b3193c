// What stands beside the board: the players, what happened, what is asked, and how it ended.

import { $, button, calm, colour, fill, html, refill, settle, svg, written } from "./dom.js";

const ROLL_MS = 450;
/** The pips of each face, as places on a grid of three by three. */
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };
const ROBOT = "M5 9h14v11H5zM12 9V4M9.5 13.5v2M14.5 13.5v2M2 13v3M22 13v3";
const SIZES = [["brief", 24], ["medium", 110], ["long", Infinity]];
/** Answers of up to this many letters go side by side. */
const SHORT_ANSWER = 12;

const seatOf = (scene, name) => scene.players.findIndex((player) => player.name === name);

export const playerOf = (scene, name) => scene.players[seatOf(scene, name)];

export function token(scene, name) {
  const seat = seatOf(scene, name);
  return html("span", { class: `token ${colour(seat)}`, "aria-hidden": "true" }, scene.players[seat].letter);
}

export const chip = (words, kind = "") => written("span", { class: `chip ${kind}` }, words);

const unseen = (words) => html("span", { class: "unseen" }, words);

// The dice.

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
  fill($("told"), html("bdi", {}, roll.player), " rolls…");
  const tumble = { transform: ["rotate(-300deg) scale(0.3)", "none"] };
  const timing = { duration: ROLL_MS / haste, easing: "cubic-bezier(0.2, 0.7, 0.4, 1.15)" };
  await Promise.all([...$("dice").children].map((one) => one.animate(tumble, timing).finished));
}

// The players.

function nameOf({ name, computer, levels_won: won }, chance) {
  const label = `${computer} computer`;
  return html(
    "span",
    { class: "name" },
    html("bdi", {}, name),
    computer && svg("svg", { role: "img", viewBox: "0 0 24 24" }, svg("title", {}, label), svg("path", { d: ROBOT })),
    won > 0 && html("span", { class: "levels" }, unseen("levels won: "), `★${won}`),
    chance && html("span", { class: "chance" }, chance, unseen(" to win")),
  );
}

function standingOf({ square, score }) {
  const where = `on ${square}`;
  return score === square ? html("b", {}, where) : [html("b", {}, `${score} points`), html("span", { class: "square" }, where)];
}

/** A player's side, badges and cards. */
export const holdings = ({ side, badges, cards }) => [
  side && chip(`side ${side}`),
  badges.map((badge) => chip(badge, "badge")),
  cards.map((card) => chip(card, "held")),
];

export function drawPlayers(scene, { chance, tag }) {
  const rows = scene.players.map((player, seat) =>
    html(
      "li",
      { class: colour(seat), "aria-current": player.name === scene.current && "true" },
      token(scene, player.name),
      nameOf(player, chance?.(player)),
      html("span", { class: "about" }, standingOf(player), tag?.(player), holdings(player)),
    ),
  );
  const [list, current] = [fill($("players"), rows), rows[seatOf(scene, scene.current)]];
  if (!current) return;
  list.scrollTo(
    current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2,
    current.offsetTop - (list.clientHeight - current.offsetHeight) / 2,
  );
}

function resultOf(scene, name) {
  const player = playerOf(scene, name);
  const answers = scene.answers.find((one) => one.name === name);
  const missed = answers?.missed.map(({ question, told }) =>
    html("li", {}, written("div", {}, question), html("small", {}, told)),
  );
  return html(
    "li",
    { class: player.winner && "winner" },
    player.place && html("b", { class: "place" }, player.place),
    token(scene, name),
    nameOf(player),
    html("span", { class: "about" }, answers && chip(`${answers.right} of ${answers.asked} right`), standingOf(player)),
    missed?.length && html("details", {}, html("summary", {}, "Questions missed"), html("ul", {}, missed)),
  );
}

const levelsWon = ({ level_winners: levels }) =>
  html(
    "ol",
    { class: "levels-won", "aria-label": "Levels won" },
    levels.map((winners, index) => html("li", {}, chip(`Level ${index + 1}: ${winners.join(", ") || "nobody"}`))),
  );

// The step on show.

/** The shorter the text, the larger it is shown. */
const large = (kind, words, dir = "auto") =>
  written("p", { class: `${kind} ${SIZES.find(([, most]) => words.length <= most)[0]}`, dir }, words);

/** Each is set apart, so that names which run from right to left stay in their own sentences. */
const sentences = (told) => told.map((sentence) => html("span", { dir: "ltr" }, `${sentence} `));

/** The story of the level, if this is the step that tells it. */
const storyIn = ({ story }, { told }) => (told.some((sentence) => sentence.includes(story)) ? story : "");

/** A computer's question is asked and answered in one step, so nobody has read it yet. */
const unread = ({ asked, asked_before: before }) => (before ? "" : asked);

/** All of a step that is shown large, to be read out. */
export const reading = (scene, frame) =>
  [unread(frame), frame.verdict, ...frame.words, frame.comment, storyIn(scene, frame), scene.prompt].filter(Boolean);

function chapter(scene, frame, told) {
  const opening = frame.step === 0;
  const story = storyIn(scene, frame);
  return (
    (opening || story) &&
    html(
      "div",
      { class: "chapter" },
      written("h3", {}, scene.level),
      written("p", {}, story),
      opening && [
        written("p", { class: "goal" }, scene.goal),
        html("p", {}, scene.line_up),
        html("details", {}, html("summary", {}, "How it was set up"), told),
      ],
    )
  );
}

export function drawStep(scene, frame) {
  const player = playerOf(scene, scene.current);
  $("dock").dataset.step = frame.step;
  document.querySelector("main").className = player ? colour(seatOf(scene, player.name)) : "";
  fill($("whose"), player && token(scene, player.name));
  fill($("due"), scene.due);
  fill($("hand"), player?.cards.map((card) => html("li", {}, chip(card, "held"))));
  fill(
    $("ending"),
    html("p", { class: "why" }, scene.stuck || scene.why),
    scene.over && html("ol", { id: "results", "aria-label": "Results" }, scene.standings.map((name) => resultOf(scene, name))),
    (scene.over || frame.level_ended) && scene.level_winners.length && levelsWon(scene),
  );
  const shownLarge = [frame.asked, frame.verdict, ...frame.words, storyIn(scene, frame), scene.prompt].filter(Boolean);
  const told = sentences(frame.told.filter((sentence) => !shownLarge.some((text) => sentence.includes(text))));
  fill($("told"), frame.step > 0 && told);
  fill(
    $("words"),
    written("p", { class: "comment", role: "note" }, frame.comment),
    large("said", unread(frame)),
    large("said", frame.verdict, "ltr"),
    frame.words.map((text) => large("said", text)),
    chapter(scene, frame, told),
    large("prompt", scene.prompt),
  );
  $("sheet").scrollTop = 0;
}

/** `choose` gives the handler of a choice by its index. Without it, they are only to be read. */
export function drawChoices({ choices, prompt }, choose, step) {
  const controls = choices.map(({ key, label, leads }, index) =>
    button(
      [
        html("kbd", { "aria-hidden": "true" }, key),
        html("span", { dir: "auto" }, label, leads.length && html("small", {}, " ", leads.join("; "))),
      ],
      choose && choose(index),
      { class: "choice", "aria-disabled": !choose && "true", "aria-keyshortcuts": key },
    ),
  );
  $("choices").classList.toggle("answers", Boolean(prompt));
  $("choices").classList.toggle("short", choices.every(({ label, leads }) => label.length <= SHORT_ANSWER && !leads.length));
  const focused = $("choices").contains(document.activeElement);
  if (!refill($("choices"), [choices, choose ? step : null], controls)) return;
  settle($("choices"));
  if (focused) $("dock").focus();
}

/** Say so whenever the step's text or choices go on out of sight. */
export function watchOverflow() {
  const [sheet, more] = [$("sheet"), $("more")];
  const check = () => {
    // The button takes room too, so it is hidden if everything would fit without it.
    more.hidden = sheet.scrollHeight - sheet.clientHeight - more.offsetHeight < 2;
    more.classList.toggle("spent", sheet.scrollHeight - sheet.clientHeight - sheet.scrollTop < 2);
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(check));
  for (const node of [sheet, ...sheet.children]) observer.observe(node);
  sheet.onscroll = check;
  more.onclick = () => sheet.scrollBy({ top: 0.8 * sheet.clientHeight, behavior: calm() ? "auto" : "smooth" });
}

// The rest of the game.

export const legendOf = ({ legend }) =>
  legend.map(
    ({ symbol, text, squares }) =>
      text && html("li", {}, html("b", {}, symbol), html("small", {}, squares.join(", ")), written("span", {}, text)),
  );

export function drawLog(frames) {
  const lines = frames.map(({ told }) => told.length && html("li", {}, sentences(told)));
  fill($("log"), lines.reverse());
}
