// What has been chosen on the home page. The form only shows it, and it outlasts the page.

import { recall, remember } from "./keys.js";

// Choices of our own, among names from the server. None of those has a tab in it.
export const [HERE, INVITED, GENERATED, SENT] = ["\there", "\tinvited", "\tgenerated", "\tsent"];

export class Draft {
  constructor(offer) {
    this.offer = offer;
    const [first, second] = offer.names;
    const seats = [{ name: first, kind: HERE }, { name: second, kind: INVITED }];
    const kept = recall("draft") ?? {};
    this.seats = kept.seats ?? seats;
    this.order = kept.order ?? "roll-off";
    /** The name of the preset that is chosen. */
    this.chosen = kept.chosen ?? "";
    /** Each preset's board, dice and rules as they were left, so that trying another loses nothing. */
    this.games = kept.games ?? {};
    /** The `preset` and `questions` files that were opened, and what the server `found` in them. */
    this.files = recall("draft files") ?? {};
    // The server may no longer offer all that it did.
    if (!this.preset) this.chosen = "";
    const kinds = [HERE, INVITED, ...offer.computers];
    for (const seat of this.seats) if (!kinds.includes(seat.kind)) seat.kind = HERE;
  }

  save() {
    const { seats, order, chosen, games } = this;
    remember("draft", { seats, order, chosen, games });
  }

  setFiles(files) {
    if (files.preset?.data !== this.files.preset?.data || !this.files.found?.preset) {
      delete this.games[gameKey(SENT)];
      if (files.found?.preset) this.chosen = SENT;
    }
    this.files = files;
    if (!this.preset) this.chosen = "";
    remember("draft files", files);
  }

  get presets() {
    const sent = this.files.found?.preset;
    return sent ? [...this.offer.presets, { ...sent, name: SENT }] : this.offer.presets;
  }

  get preset() {
    return this.presets.find(({ name }) => name === this.chosen);
  }

  /** The chosen preset's board, dice and rules. `generated` is a new board that has been shown. */
  get game() {
    const [key, usual] = [gameKey(this.chosen), this.#usual()];
    // Changes are to the preset as it then was. If its file has been edited since, they are dropped.
    if (this.games[key]?.usual !== usual) this.games[key] = { ...JSON.parse(usual), usual, squares: "80" };
    return this.games[key];
  }

  #usual() {
    const { board, dice, rules } = this.preset;
    return JSON.stringify({ board, dice, rules });
  }

  get changed() {
    const { board, dice, rules } = this.game;
    return JSON.stringify({ board, dice, rules }) !== this.#usual();
  }

  reset() {
    delete this.games[gameKey(this.chosen)];
  }

  /** How many a new board is to have. What is no number counts as 0, so that the server gives its range. */
  get squares() {
    return /^\s*\d{1,9}\s*$/.test(this.game.squares) ? Number(this.game.squares) : 0;
  }

  get hasQuestions() {
    return Boolean(this.files.questions || this.preset.asks);
  }

  /** Untick the rules that cannot be played with this variant. Returns why, in sentences. */
  makeWayFor({ conflicts }) {
    const { rules } = this.game;
    const others = this.offer.rules.filter(({ name }) => has(rules, name) && has(conflicts, name));
    for (const { name } of others) delete rules[name];
    return others.map(({ name, title }) => `${title} is now off: ${conflicts[name]}.`).join(" ");
  }

  /** The setup as the server takes it. */
  setup() {
    const { board, generated, dice, rules } = this.game;
    const { preset, questions } = this.files;
    const playable = [...this.offer.rules, ...(this.hasQuestions ? [this.offer.questions] : [])];
    const ticked = playable.filter(({ name }) => has(rules, name));
    return {
      players: this.seats.map(({ name, kind }) =>
        [HERE, INVITED].includes(kind) ? name.trim() : { name: name.trim(), computer: kind },
      ),
      preset: this.chosen === SENT ? preset : this.chosen,
      questions,
      board: board === GENERATED ? (generated ?? this.squares) : board || null,
      rules: ticked.map(({ name }) => `${name}:${Object.entries(rules[name]).map((pair) => pair.join("="))}`),
      dice,
      order: this.order,
    };
  }
}

export const has = Object.hasOwn;

/** A preset may be called `constructor`, which every object seems to have. */
const gameKey = (name) => `preset ${name}`;
