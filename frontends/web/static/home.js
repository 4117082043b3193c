// The page that makes a game. Its form is built from whatever the server has on offer.

import { $, button, fill, html, paragraphs } from "./dom.js";
import { Board, changed } from "./board.js";
import { address, ask, keep, keptGames, keys, post, takeSeat } from "./api.js";

const NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gita", "Hal"];
const MENUS = { mode: "Ways to play", house: "House rules", setup: "Setting up" };
const PLAIN = { title: "Plain", text: "Roll, move, climb and slide: the first home wins.", rules: {} };
const RECENT_GAMES = 4;
const WHEN = new Intl.DateTimeFormat([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
const TYPING_MS = 250;
// The values of the <option>s that are our own. No name from the server has a tab in it.
const [HERE, INVITED, GENERATED] = ["\there", "\tinvited", "\tgenerated"];

const offer = await ask("api/offer");
const board = new Board($("board"));
/** Each variant's check box, its words and the fields of its options, by its name. */
const variants = new Map();
/** The generated board on show, which is then the one that is played. */
let generated = null;
let [typing, previews] = [null, 0];

const option = (value, label) => html("option", { value }, label);
const capital = (words) => words[0].toUpperCase() + words.slice(1);

// Players.

const seats = () =>
  [...$("seats").children].map((row) => ({
    name: row.querySelector("input").value.trim(),
    kind: row.querySelector("select").value,
  }));

function addSeat(kind) {
  const taken = seats().map(({ name }) => name);
  const name = NAMES.find((one) => !taken.includes(one)) ?? `Player ${taken.length + 1}`;
  const row = html(
    "li",
    {},
    html("input", { value: name, required: true, maxlength: 100 }),
    html(
      "select",
      {},
      option(HERE, "On this device"),
      option(INVITED, "By invitation"),
      offer.computers.map((level) => option(level, `${capital(level)} computer`)),
    ),
    button("×", () => removeSeat(row)),
  );
  row.querySelector("select").value = kind;
  $("seats").append(row);
  return row;
}

function removeSeat(row) {
  row.remove();
  update();
  $("add-seat").focus();
}

// Rules.

function variantRow(variant) {
  const box = html("input", { type: "checkbox", oninput: () => dropConflicts(variant) });
  const fields = new Map(variant.options.map((about) => [about, optionField(about)]));
  const words = html("small", {}, variant.text);
  variants.set(variant.name, { ...variant, box, fields, words });
  return html(
    "div",
    { class: "variant" },
    html("label", {}, box, html("span", {}, html("b", {}, variant.title), words)),
    fields.size &&
      html(
        "div",
        { class: "fields" },
        [...fields].map(([{ name, allowed }, field]) =>
          html("label", {}, capital(name), field, field.matches("input") && html("small", {}, allowed)),
        ),
      ),
  );
}

function optionField({ values, default: usual }) {
  if (!values.includes(usual)) return html("input", { placeholder: usual, autocapitalize: "off" });
  return html("select", {}, option("", usual), values.map((one) => one !== usual && option(one, one)));
}

function dropConflicts({ name, conflicts }) {
  for (const other of variants.values()) {
    if (conflicts.includes(other.name) || other.conflicts.includes(name)) other.box.checked = false;
  }
}

/** The rules as the server takes them: `name:key=value,key=value`. */
const rules = () =>
  [...variants.values()]
    .filter(({ box }) => box.checked)
    .map(({ name, fields }) => {
      const given = [...fields].filter(([, field]) => field.value.trim());
      return `${name}:${given.map(([about, field]) => `${about.name}=${field.value}`)}`;
    });

function usePreset(preset) {
  $("board-name").value = preset.board;
  $("dice-text").value = preset.dice;
  for (const { name, box, fields } of variants.values()) {
    const options = preset.rules[name];
    box.checked = Boolean(options);
    for (const [about, field] of fields) field.value = options?.[about.name] ?? "";
  }
}

// The whole setup.

function setup() {
  const size = generated ?? $("squares").valueAsNumber;
  return {
    players: seats().map(({ name, kind }) =>
      [HERE, INVITED].includes(kind) ? name : { name, computer: kind },
    ),
    board: $("board-name").value === GENERATED ? size || 0 : $("board-name").value,
    rules: rules(),
    dice: $("dice-text").value,
    order: $("order").value,
  };
}

function update() {
  const count = $("seats").children.length;
  $("add-seat").disabled = count >= offer.limits.players;
  [...$("seats").children].forEach(({ children: [name, kind, remove] }, seat) => {
    name.setAttribute("aria-label", `Name of player ${seat + 1}`);
    kind.setAttribute("aria-label", `Who plays ${name.value}`);
    remove.setAttribute("aria-label", `Remove ${name.value}`);
    remove.disabled = count === 1;
  });
  const named = $("board-name").value !== GENERATED;
  $("squares").disabled = $("squares").parentElement.hidden = $("shuffle").hidden = named;
  previews += 1;
  clearTimeout(typing);
  typing = setTimeout(preview, TYPING_MS, previews);
}

async function preview(number) {
  const shown = await post("api/preview", setup()).catch((error) => error);
  if (number !== previews) return;
  fill($("problem"), shown.message);
  $("setup").classList.toggle("faulty", shown instanceof Error);
  if (shown instanceof Error) return;
  if ($("board-name").value === GENERATED) generated = shown.board;
  board.setPicture(shown.picture);
  board.draw(changed({}, { ...shown.scene, current: null }));
  fill($("instructions"), paragraphs(shown.instructions));
  for (const { name, text, words } of variants.values()) fill(words, shown.rules[name] ?? text);
}

async function start(event) {
  event.preventDefault();
  $("start").disabled = true;
  try {
    const { id, host_token: host } = await post("api/games", setup());
    keep(id, { host, invite: seats().some(({ kind }) => kind === INVITED) });
    for (const { name, kind } of seats()) if (kind === HERE) await takeSeat(id, name);
    location.assign(address(`games/${id}`));
  } catch (error) {
    fill($("problem"), error.message);
  }
  $("start").disabled = false;
}

function listRecentGames() {
  const games = keptGames()
    .map((id) => ({ id, ...keys(id) }))
    .filter(({ title }) => title)
    .sort((one, other) => other.seen - one.seen);
  const rows = games.slice(0, RECENT_GAMES).map(({ id, title, seen }) =>
    html("li", {}, html("a", { href: address(`games/${id}`) }, title), html("small", {}, WHEN.format(seen))),
  );
  fill($("recent-games"), rows);
  $("recent").hidden = !rows.length;
}

fill(
  $("board-name"),
  offer.boards.map(({ name, squares }) => option(name, `${capital(name)}, ${squares} squares`)),
  option(GENERATED, "A new one"),
);
$("squares").max = offer.limits.squares;
fill(
  $("rules"),
  Object.entries(MENUS).map(([menu, heading]) =>
    html(
      "fieldset",
      {},
      html("legend", {}, heading),
      offer.rules.filter((one) => (one.menu in MENUS ? one.menu : "house") === menu).map(variantRow),
    ),
  ),
);
fill(
  $("presets"),
  [{ ...PLAIN, board: offer.boards[0].name, dice: "1d6" }, ...offer.presets].map((preset, index) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name: "preset", checked: !index, oninput: () => usePreset(preset) }),
      html("b", {}, preset.title),
      html("small", {}, preset.text),
    ),
  ),
);
addSeat(HERE);
addSeat(INVITED);
$("add-seat").onclick = () => {
  addSeat(INVITED).querySelector("input").select();
  update();
};
$("details").oninput = ({ target }) => {
  if (target === $("order")) return; // No preset says who goes first.
  for (const preset of $("presets").querySelectorAll("input")) preset.checked = false;
};
$("squares").oninput = () => (generated = null);
$("shuffle").onclick = () => {
  generated = null;
  update();
};
$("setup").oninput = update;
$("setup").onsubmit = start;
$("setup").hidden = false;
listRecentGames();
update();
