// The page that makes a game: a form, a preview of what it describes, and Start.

import { ask, insist, post, sending } from "./api.js";
import { Board } from "./board.js";
import { $, fill, html, paragraphs } from "./dom.js";
import { Draft, GENERATED, HERE, INVITED } from "./home-draft.js";
import { offerFiles } from "./home-files.js";
import { Form } from "./home-form.js";
import { listGames } from "./home-games.js";
import { enter, keep, keys, takeSeat } from "./keys.js";

const TYPING_MS = 250;

const board = new Board($("board"));
const fault = html("p", { class: "fault", role: "alert" });
let draft, form, typing;
/** The preview that was last asked for. The answer to any other is out of date. */
let wanted;
/** The game that Start has made, and its setup, so that pressing it again makes no other. */
let made;

/** `spot` is the part of the form that was changed. */
function changed(spot) {
  draft.save();
  fill($("start-fault"));
  wanted = null;
  clearTimeout(typing);
  typing = setTimeout(preview, TYPING_MS, spot, draft.setup());
}

async function preview(spot, setup) {
  clearTimeout(typing);
  wanted = setup;
  const request = () => (wanted === setup ? post("api/preview", setup) : null);
  const shown = await insist(request).catch((error) => error);
  if (wanted !== setup) return;
  $("preview").classList.toggle("stale", shown instanceof Error);
  if (shown instanceof Error) return showFault(shown.message, spot);
  fault.remove();
  if (draft.game.board === GENERATED) draft.game.generated = shown.board;
  draft.save();
  board.setPicture(shown.picture);
  board.draw({ ...shown.view, current: null, choices: [] });
  fill($("drawn"), shown.drawn);
  fill($("instructions"), paragraphs(shown.instructions));
  const entry = ({ squares, text }) => text && html("li", { dir: "auto" }, `${squares.join(", ")}: ${text}`);
  fill($("legend"), shown.view.legend.map(entry));
  form.showRuleTexts(shown.rules);
}

/** A fault stays by the change that brought it, however much else is changed afterwards. */
function showFault(message, spot) {
  if (fault.isConnected && fault.textContent === message) return;
  if (!spot?.isConnected) return void fill($("start-fault"), message);
  spot.append(fill(fault, message));
  fault.scrollIntoView({ block: "nearest" });
}

const awaitsBoard = (setup) => typeof setup?.board === "number";

/** Do what a button is for, with the board that is on show: one that is on its way is dropped. */
const withSetup = (action) => ({ currentTarget }) =>
  sending(currentTarget, async () => {
    fill($("start-fault"));
    try {
      if (awaitsBoard(draft.setup())) await preview(null, draft.setup());
      else if (awaitsBoard(wanted)) wanted = null;
      if (awaitsBoard(draft.setup())) fill($("start-fault"), $("start-fault").textContent || fault.textContent);
      else await action(draft.setup());
    } catch (error) {
      fill($("start-fault"), error.message);
    }
  });

async function start(setup) {
  const seats = structuredClone(draft.seats);
  const same = JSON.stringify([setup, seats]);
  if (made?.same !== same) {
    const about = draft.preset.title;
    const { id, host_token: host } = await post("api/games", setup);
    keep(id, { host, about, title: seats.map(({ name }) => name).join(", "), seen: Date.now() });
    made = { id, same };
  }
  const held = new Map(keys(made.id).seats);
  for (const { name, kind } of seats) {
    if (kind === HERE && !held.has(name.trim())) await takeSeat(made.id, name.trim());
  }
  enter(made.id, { invite: seats.some(({ kind }) => kind === INVITED) });
}

async function printOut(setup) {
  // The server has escaped every text in it, and the page's policy allows it no script.
  $("sheets").innerHTML = (await post("api/print", setup)).html;
  print();
}

function begin(offer) {
  draft = new Draft(offer);
  form = new Form(draft, changed);
  offerFiles(draft, () => {
    const spot = $("files").closest(".spot");
    form.showPresets(spot);
    changed(spot);
  });
  $("shuffle").onclick = () => preview(null, { ...draft.setup(), board: draft.squares });
  $("start").onclick = withSetup(start);
  $("print").onclick = withSetup(printOut);
  $("loading").hidden = true;
  $("setup").hidden = false;
  preview(null, draft.setup());
}

// Back may bring this page out of the browser's cache, just as it was left.
addEventListener("pageshow", () => {
  made = null;
  listGames();
});
insist(() => ask("api/offer")).then(begin, (error) => {
  fill($("loading"), `${error.message} `, html("a", { href: "" }, "Try again"));
});
