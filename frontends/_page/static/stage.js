// A game on show at one of its steps, with the controls that move through them.

import { $, calm, fill, html, openDialog, pause, settle, written } from "./dom.js";
import { Board } from "./board.js";
import { drawDice, drawLog, drawPlayers, drawStep, legendOf, playerOf, reading, throwDice, watchOverflow } from "./panel.js";

const REMEMBERED_STEPS = 12;
const REST_MS = 400;
const READING_MS_A_LETTER = 40;
const LONGEST_READING_MS = 6000;

/**
 * Its source gives the game: `at(step, back)` for a scene with the frames that lead to it,
 * `picture(scene, step)`, `instructions()`, and what to show beside a player:
 * their `chance(player)` and a `tag(player)`. It is told when a step has been `drawn()`.
 */
export class Stage {
  /** The step that is on show, and the last that there is. */
  step = -1;
  last = 0;
  scene;
  /** Whether someone has stepped back from a live game, and has yet to return to it. */
  lookingBack = false;
  #source;
  #live;
  #board = new Board($("board"), (square) => this.#tap(square));
  #picture;
  #frames = [];
  #wanted = 0;
  #playing;
  #moving = false;

  /** A `live` game has steps still to come, and is followed until someone steps back. */
  constructor(source, { live }) {
    this.#source = source;
    this.#live = this.#playing = live;
    const moves = {
      first: () => this.goTo(0),
      back: () => this.back(),
      next: () => this.goTo(this.#wanted + 1),
      last: () => this.goTo(this.last),
      play: () => this.#toggle(),
    };
    for (const [id, move] of Object.entries(moves)) $(id).onclick = move;
    $("slider").oninput = ({ target }) => this.goTo(target.valueAsNumber);
    $("help-button").onclick = () => this.scene && this.#help();
    $("news").onclick = () => fill($("news"));
    for (const dialog of document.querySelectorAll("dialog")) {
      // Left on the button that opened the dialog, the focus would have Space open it again.
      dialog.onclose = () => {
        $("dock").focus();
        settle($("dock"));
      };
    }
    addEventListener("keydown", (event) => this.#press(event));
    watchOverflow();
  }

  /** Whether the last step is on show, and at rest. */
  get upToDate() {
    return this.step === this.last && !this.#moving;
  }

  /** The game has got as far as this step. */
  reach(last) {
    const missedMuch = this.step < 0 || last - this.step > REMEMBERED_STEPS || document.hidden;
    this.last = last;
    if (this.#wanted > last || (this.#live && !this.lookingBack && missedMuch)) this.#wanted = last;
    return this.#run();
  }

  goTo(step) {
    this.#wanted = Math.max(0, Math.min(step, this.last));
    this.#playing = this.#live && this.#wanted === this.last;
    this.lookingBack = this.#live && !this.#playing;
    return this.#run();
  }

  back() {
    return this.goTo(this.#wanted - 1);
  }

  drawPlayers() {
    drawPlayers(this.scene, this.#source);
  }

  #toggle() {
    if (this.#live && !this.lookingBack) return;
    this.#playing = !this.#playing;
    if (this.#playing && this.step === this.last) this.#wanted = 0;
    this.#run();
  }

  async #run() {
    this.#drawTimeline();
    if (this.#moving) return;
    this.#moving = true;
    try {
      while (this.step !== this.#wanted || (this.#playing && this.step < this.last)) {
        if (this.step === this.#wanted) this.#wanted += 1;
        await this.#show(this.#wanted);
      }
    } finally {
      this.#moving = false;
    }
    this.#playing = this.#live && this.step === this.last;
    this.lookingBack &&= !this.#playing;
    this.#drawTimeline();
    this.#source.drawn();
  }

  async #show(step) {
    const onward = this.step >= 0 && step === this.step + 1;
    if (this.scene) this.#source.drawn();
    const { scene, frames } = await this.#source.at(step, onward ? 0 : REMEMBERED_STEPS);
    const samePicture = scene.picture === this.scene?.picture;
    const picture = samePicture ? this.#picture : await this.#source.picture(scene, step);
    const frame = frames.at(-1);
    const haste = this.#live && !this.lookingBack ? Math.min(4, 1 + (this.last - step) / 4) : 1;
    if (onward && !document.hidden) await this.#animate(scene, frame, haste);
    if (!samePicture) this.#board.setPicture(picture);
    this.#frames = (onward ? [...this.#frames, ...frames] : frames).slice(-REMEMBERED_STEPS);
    [this.step, this.scene, this.#picture] = [step, scene, picture];
    this.#draw(frame);
    if (this.#playing && step < this.last) await this.#rest(scene, frame, haste);
  }

  async #animate(scene, { step, roll, motions }, haste) {
    if (roll) await throwDice(scene, roll, haste);
    for (const motion of motions) {
      if (step === this.#wanted) await this.#board.move(motion, haste);
    }
  }

  /** Leave time to read a step before the next, unless someone asks for another meanwhile. */
  async #rest(scene, frame, haste) {
    const toRead = Math.min(reading(scene, frame).join("").length * READING_MS_A_LETTER, LONGEST_READING_MS);
    let left = ((calm() ? 3 : 1) * REST_MS + toRead) / haste;
    for (; left > 0 && this.#playing && this.#wanted === frame.step; left -= 100) await pause(100);
  }

  #draw(frame) {
    const scene = this.scene;
    document.body.classList.toggle("over", scene.over);
    document.body.classList.toggle("reading", reading(scene, frame).length > 0);
    drawStep(scene, frame);
    drawDice(scene, frame.roll ?? (scene.choices.length && this.#frames.findLast(({ roll }) => roll)?.roll));
    drawLog(this.#frames.slice(0, -1));
    fill($("goal"), frame.step > 0 && !scene.over && scene.goal);
    fill($("legend"), legendOf(scene));
    fill($("announcer"), html("p", {}, [...frame.told, scene.due, scene.prompt].join(" ")));
    this.drawPlayers();
    this.#board.draw(scene);
    this.#board.follow(squaresInPlay(scene, frame));
    this.#drawTimeline();
    this.#source.drawn();
  }

  #drawTimeline() {
    const place = `Step ${this.#wanted} of ${this.last}`;
    Object.assign($("slider"), { max: this.last, value: this.#wanted });
    $("slider").setAttribute("aria-valuetext", place);
    const present = this.#live && !this.lookingBack;
    fill($("when"), html("b", {}, present ? this.scene?.turn : place), written("span", {}, present ? this.scene?.level : this.scene?.turn));
    document.body.classList.toggle("past", this.lookingBack);
    const [atStart, atEnd] = [this.#wanted === 0, this.#wanted === this.last];
    const spent = { first: atStart, back: atStart, play: present, next: atEnd, last: atEnd };
    for (const [id, is] of Object.entries(spent)) $(id).setAttribute("aria-disabled", is);
    const running = this.#playing && !present;
    $("play").setAttribute("aria-label", running ? "Pause" : "Play");
    $("play").classList.toggle("running", running);
  }

  /** A target takes its choice, if it has only one. Any other square tells what it is marked with. */
  #tap(square) {
    const { choices, legend } = this.scene;
    const aimed = [...$("choices").children].filter((_, index) => choices[index].target === square);
    const marks = legend.filter(({ text, squares }) => text && squares.includes(square));
    fill($("news"), !aimed.length && marks.map(({ text }) => html("span", {}, `Square ${square}: `, html("bdi", {}, text), " ")));
    if (aimed.length === 1) aimed[0].click();
    if (aimed.length < 2) return;
    for (const choice of $("choices").children) choice.classList.toggle("aimed", aimed.includes(choice));
    aimed[0].scrollIntoView({ block: "start" });
  }

  /** A key presses a control, and so is ignored whenever a tap on that control would be. */
  #press(event) {
    const { key, target, repeat, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey || target.closest("dialog")) return;
    if (key === " " && target.closest("button, a, summary")) return;
    if (key.startsWith("Arrow") && target.closest("input")) return;
    const choice = choiceMeant(this.scene?.choices ?? [], key);
    const steps = { ArrowLeft: $("back"), ArrowRight: $("next") };
    const control = steps[key] ?? (key === " " ? $("actions").querySelector(".roll") : $("choices").children[choice]);
    if (!control) return;
    event.preventDefault();
    if (!repeat || key in steps) control.click();
  }

  async #help() {
    const scene = this.scene;
    fill($("help-board"), this.#picture.jumps.map((line) => html("li", {}, line)));
    const show = (instructions) =>
      fill(
        $("help-text"),
        written("p", { class: "story" }, scene.story),
        instructions.split("\n\n").map((words) => written("p", {}, words)),
        html("ul", { class: "legend" }, legendOf(scene)),
      );
    show("");
    openDialog($("help"));
    show(await this.#source.instructions());
  }
}

/** The index of the choice that has this key or this label. 1 is not taken if 12 is a choice too. */
function choiceMeant(choices, pressed) {
  const [typed, labels] = [pressed.toUpperCase(), choices.map(({ label }) => label.toUpperCase())];
  const byKey = choices.findIndex(({ key }) => key === typed);
  const alone = labels.filter((label) => label.startsWith(typed)).length === 1;
  return byKey < 0 && alone ? labels.indexOf(typed) : byKey;
}

/** The chooser's pawn and its targets. With nothing to choose, the pawn that the sentence is about. */
function squaresInPlay(scene, { roll, motions }) {
  const subject = !scene.choices.length && (roll ?? motions[0])?.player;
  const names = [subject, scene.current, ...scene.choices.map(({ pawn }) => pawn), ...scene.standings];
  const pawns = names.filter(Boolean).map((name) => playerOf(scene, name).square);
  return [...pawns, ...scene.choices.map(({ target }) => target)];
}
