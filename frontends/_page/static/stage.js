// A game on show at one of its steps, with the controls that move through them.

import { $, calm, fill, html, paragraphs, pause } from "./dom.js";
import { Board } from "./board.js";
import { drawDice, drawLegend, drawPlayers, drawStory, marksInWords, throwDice } from "./panel.js";

const REMEMBERED_STEPS = 12;
const REST_MS = 350;

/**
 * Its source gives the game: `at(step, back)` for a scene with the frames that lead to it,
 * `picture(scene, step)`, `instructions()` and `tags(player)`. It is told when a scene is `drawn()`.
 */
export class Stage {
  /** The step that is on show, and the last that there is. */
  step = -1;
  last = 0;
  scene;
  #source;
  #board = new Board($("board"));
  #picture;
  #frames = [];
  #wanted = 0;
  #playing = false;
  #moving = false;

  /** A `live` game has steps still to come, and is followed until someone steps back. */
  constructor(source, { live }) {
    this.#source = source;
    this.live = this.#playing = live;
    const moves = {
      first: () => this.goTo(0),
      back: () => this.goTo(this.#wanted - 1),
      next: () => this.goTo(this.#wanted + 1),
      last: () => this.goTo(this.last),
    };
    for (const [id, move] of Object.entries(moves)) $(id).onclick = move;
    $("play").onclick = () => this.#toggle();
    $("slider").oninput = ({ target }) => this.goTo(target.valueAsNumber);
    $("help-button").onclick = () => this.scene && this.#help();
    for (const close of document.querySelectorAll("dialog .close")) {
      close.onclick = () => close.closest("dialog").close();
    }
    onKey((key) => ({ ArrowLeft: moves.back, ArrowRight: moves.next })[key]);
  }

  /** Whether the last step is on show, and at rest. */
  get upToDate() {
    return this.step === this.last && !this.#moving;
  }

  get lookingBack() {
    return !this.#playing && this.#wanted < this.last;
  }

  /** The game has got as far as this step. */
  reach(last) {
    const missedMuch = this.step < 0 || last - this.last > REMEMBERED_STEPS || document.hidden;
    this.last = last;
    if (this.#playing && missedMuch) this.#wanted = last;
    return this.#run();
  }

  goTo(step) {
    this.#wanted = Math.max(0, Math.min(step, this.last));
    this.#playing = this.live && this.#wanted === this.last;
    return this.#run();
  }

  #toggle() {
    this.#playing = !this.#playing;
    if (this.#playing && !this.live && this.step === this.last) this.#wanted = 0;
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
      this.#playing = this.live && this.step === this.last;
    } catch (error) {
      if (!error.offline) throw error; // Once it is back, `reach` goes on from here.
    } finally {
      this.#moving = false;
    }
    this.#drawTimeline();
    if (this.scene) this.#source.drawn();
  }

  async #show(step) {
    const onward = this.step >= 0 && step === this.step + 1;
    const { scene, frames } = await this.#source.at(step, onward ? 0 : REMEMBERED_STEPS);
    const sameBoard = scene.board === this.scene?.board;
    const picture = sameBoard ? this.#picture : await this.#source.picture(scene, step);
    const { roll, motions, told } = frames.at(-1);
    const haste = this.live ? Math.min(4, 1 + (this.last - step) / 4) : 1;
    if (onward) {
      if (roll) await throwDice(scene, roll, haste);
      for (const motion of motions) {
        if (step === this.#wanted) await this.#board.move(motion, haste);
      }
    }
    if (!sameBoard) this.#board.setPicture(picture);
    this.#frames = (onward ? [...this.#frames, ...frames] : frames).slice(-REMEMBERED_STEPS);
    [this.step, this.scene, this.#picture] = [step, scene, picture];
    this.#draw();
    fill($("announcer"), html("p", {}, [...told, scene.due].join(" ")));
    if (this.#playing && step < this.last) await pause((calm() ? 3 * REST_MS : REST_MS) / haste);
  }

  #draw() {
    const scene = this.scene;
    this.#board.draw(scene);
    fill($("due"), scene.due);
    fill($("turn"), [scene.level, scene.turn].filter(Boolean).join(" · "));
    drawDice(scene, this.#frames.findLast((frame) => frame.roll)?.roll);
    drawLegend(scene);
    drawStory(this.#frames);
    this.drawPlayers();
    this.#drawTimeline();
    document.body.classList.toggle("over", !scene.current);
    this.#source.drawn();
  }

  drawPlayers() {
    drawPlayers(this.scene, this.#source.tags);
  }

  #drawTimeline() {
    Object.assign($("slider"), { max: this.last, value: this.#wanted });
    fill($("place"), `Step ${this.#wanted} of ${this.last}`);
    const [atStart, atEnd] = [this.#wanted === 0, this.#wanted === this.last];
    const spent = { first: atStart, back: atStart, play: this.live && atEnd, next: atEnd, last: atEnd };
    for (const [id, is] of Object.entries(spent)) $(id).setAttribute("aria-disabled", is);
    $("slider").setAttribute("aria-valuetext", $("place").textContent);
    const running = this.#playing && this.step < this.last;
    $("play").setAttribute("aria-label", running ? "Pause" : "Play");
    $("play").classList.toggle("running", running);
  }

  async #help() {
    fill(
      $("help-text"),
      this.scene.story && html("p", {}, html("i", {}, this.scene.story)),
      paragraphs(await this.#source.instructions()),
    );
    const words = [...this.#picture.jumps, ...marksInWords(this.scene)];
    fill($("help-board"), words.map((line) => html("li", {}, line)));
    $("help").showModal();
  }
}

/** Obey plain keys outside dialogs and fields. `actionFor` gives a key's action, if it has one. */
export function onKey(actionFor) {
  addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const taken = target.closest(key === " " ? "dialog, input, button, a" : "dialog, input");
    const action = !(taken || altKey || ctrlKey || metaKey) && actionFor(key);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
