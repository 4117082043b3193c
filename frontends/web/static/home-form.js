// The home page's form: it shows a draft, and changes it. It is built from what is on offer.

import { $, button, fill, html } from "./dom.js";
import { GENERATED, HERE, INVITED, has } from "./home-draft.js";

const MENUS = { mode: "Ways to play", house: "House rules", setup: "Setting up" };

const option = (value, label) => html("option", { value }, label);
const capital = (words) => words[0].toUpperCase() + words.slice(1);

export class Form {
  #draft;
  #onChange;
  /** Each variant's row, by its name. */
  #variants = new Map();
  #note = html("p", { class: "note", role: "status" });

  /** `onChange` is given the element beside which to say what is wrong with the change. */
  constructor(draft, onChange) {
    [this.#draft, this.#onChange] = [draft, onChange];
    const { rules, questions } = draft.offer;
    const menuOf = ({ menu }) => (has(MENUS, menu) ? menu : "house");
    const fieldsets = Object.entries(MENUS).map(([menu, heading]) => {
      const rows = rules.filter((one) => menuOf(one) === menu).map((one) => this.#variantRow(one));
      return html("fieldset", {}, html("legend", {}, heading), rows);
    });
    fill($("rules"), fieldsets);
    fill($("asking"), this.#variantRow(questions, { tickable: false }));
    $("add-seat").onclick = () => this.#addSeat();
    $("order").oninput = this.#setting((order) => (draft.order = order));
    $("dice-text").oninput = this.#setting((dice) => (draft.game.dice = dice));
    $("board-name").oninput = this.#setting((board) => (draft.game.board = board));
    $("squares").oninput = this.#setting((squares) => Object.assign(draft.game, { squares, generated: null }));
    this.#showSeats();
    this.showPresets($("about").parentElement);
  }

  /** A handler that passes a control's value to `change`. */
  #setting(change) {
    return ({ target }) => {
      const spot = target.closest(".spot");
      this.#note.remove();
      change(target.type === "checkbox" ? target.checked : target.value, spot);
      this.#showChanges();
      this.#onChange(spot);
    };
  }

  /** Untick what cannot be played with a variant, and say why at the spot where it was chosen. */
  #makeWayFor(variant, spot) {
    const why = this.#draft.makeWayFor(variant);
    if (!why) return;
    spot.append(fill(this.#note, why));
    this.#showChanges();
    this.#note.scrollIntoView({ block: "nearest" });
  }

  // Players.

  #showSeats() {
    fill($("seats"), this.#draft.seats.map((seat, index) => this.#seatRow(seat, index)));
    $("add-seat").disabled = this.#draft.seats.length >= this.#draft.offer.limits.players;
  }

  #seatRow(seat, index) {
    const { seats, offer } = this.#draft;
    const name = html("input", {
      value: seat.name,
      "aria-label": `Name of player ${index + 1}`,
      dir: "auto",
      autocomplete: "off",
      enterkeyhint: "next",
      oninput: this.#setting((typed) => (seat.name = typed)),
      onkeydown: ({ key, isComposing }) => {
        if (key === "Enter" && !isComposing) (row.nextSibling?.firstChild ?? $("add-seat")).focus();
      },
    });
    const kind = html(
      "select",
      { "aria-label": `Who is player ${index + 1}`, oninput: this.#setting((who) => (seat.kind = who)) },
      option(HERE, "On this device"),
      option(INVITED, "By invitation"),
      offer.computers.map((level) => option(level, `${capital(level)} computer`)),
    );
    kind.value = seat.kind;
    const remove = button("×", () => this.#removeSeat(index), {
      class: "remove",
      "aria-label": `Remove player ${index + 1}`,
      disabled: seats.length === 1,
    });
    const row = html("li", { class: "spot" }, name, kind, remove);
    return row;
  }

  #addSeat() {
    const { seats, offer } = this.#draft;
    const name = offer.names.find((one) => !seats.some((seat) => seat.name === one));
    seats.push({ name, kind: INVITED });
    this.#showSeats();
    $("seats").lastChild.firstChild.select();
    this.#onChange($("seats").lastChild);
  }

  #removeSeat(index) {
    this.#draft.seats.splice(index, 1);
    this.#showSeats();
    $("add-seat").focus();
    this.#onChange($("seats").lastChild);
  }

  // The game.

  showPresets(spot) {
    const draft = this.#draft;
    const choose = (name, spot) => {
      draft.chosen = name;
      this.#showGame(spot);
    };
    const tiles = draft.presets.map(({ name, title }) => {
      const radio = { type: "radio", name: "preset", value: name, checked: name === draft.chosen };
      return html("label", {}, html("input", { ...radio, oninput: this.#setting(choose) }), html("bdi", {}, title));
    });
    fill($("presets"), tiles);
    this.#showGame(spot);
  }

  /** Set every field. While a person types, only `#showChanges` is called, which sets none. */
  #showGame(spot) {
    const { offer, preset, game, order, hasQuestions } = this.#draft;
    if (hasQuestions) this.#makeWayFor(offer.questions, spot);
    fill(
      $("board-name"),
      !preset.board && option("", "This game's own"),
      offer.boards.map(({ name, squares }) => option(name, `${capital(name)}, ${squares} squares`)),
      option(GENERATED, "A new one"),
    );
    const values = { "board-name": game.board, squares: game.squares, "dice-text": game.dice, order };
    for (const [id, value] of Object.entries(values)) $(id).value = value;
    for (const [name, { fields }] of this.#variants) {
      for (const [key, field] of fields) {
        field.value = game.rules[name]?.[key] ?? "";
        if (field.selectedIndex < 0) field.value = ""; // The default, given by its name.
      }
    }
    this.#showChanges();
  }

  #showChanges() {
    const { preset, game, changed, hasQuestions, files } = this.#draft;
    $("squares").parentElement.hidden = $("shuffle").hidden = game.board !== GENERATED;
    $("asking").hidden = !hasQuestions;
    for (const [name, { box, options }] of this.#variants) {
      if (box) options.hidden = !(box.checked = has(game.rules, name));
    }
    const reset = this.#setting((_, spot) => {
      this.#draft.reset();
      this.#showGame(spot);
    });
    fill(
      $("about"),
      html("p", { dir: "auto" }, preset.text),
      preset.contents && html("p", { class: "hint" }, preset.contents),
      files.questions && html("p", { class: "hint" }, `With the questions in ${files.questions.name}.`),
      changed && html("p", { class: "changed" }, "With your changes.", button("Undo them", reset)),
    );
  }

  /** Say what each variant does with the options that it has been given. */
  showRuleTexts(texts) {
    for (const [name, { words, text }] of this.#variants) fill(words, has(texts, name) ? texts[name] : text);
  }

  // Rules.

  #variantRow(variant, { tickable = true } = {}) {
    const { name, title, text } = variant;
    const fields = new Map(variant.options.map((about) => [about.name, this.#optionField(name, about)]));
    const tick = (ticked, spot) => {
      const { rules } = this.#draft.game;
      if (!ticked) return delete rules[name];
      const typed = [...fields].filter(([, field]) => field.value.trim());
      rules[name] = Object.fromEntries(typed.map(([key, field]) => [key, field.value]));
      return this.#makeWayFor(variant, spot);
    };
    const box = tickable && html("input", { type: "checkbox", oninput: this.#setting(tick) });
    const words = html("small", {}, text);
    const labels = variant.options.map(({ name: key, allowed }) => {
      const field = fields.get(key);
      return html("label", {}, capital(key), field, field.matches("input") && html("small", {}, allowed));
    });
    const options = html("div", { class: labels.length ? "fields" : null }, labels);
    this.#variants.set(name, { box, fields, options, words, text });
    const heading = html("label", {}, box, html("span", {}, html("b", {}, title), words));
    return html("div", { class: "variant spot" }, heading, options);
  }

  #optionField(rule, { name, values, default: usual }) {
    const oninput = this.#setting((typed) => {
      const options = (this.#draft.game.rules[rule] ??= {});
      if (typed.trim()) options[name] = typed;
      else delete options[name];
      // It has no tick, and with no options it leaves those of the game file alone.
      const untouched = rule === this.#draft.offer.questions.name && !Object.keys(options).length;
      if (untouched) delete this.#draft.game.rules[rule];
    });
    const listed = usual ? values.includes(usual) : values.length > 1;
    if (!listed) return html("input", { placeholder: usual, autocapitalize: "off", oninput });
    const others = values.filter((one) => one !== usual).map((one) => option(one, one));
    return html("select", { oninput }, option("", usual || "the usual"), others);
  }
}
