// A game in progress: follow it, and offer whatever this browser's seats may do.

import { $, button, fill, html } from "./dom.js";
import { changed } from "./board.js";
import { Stage, onKey } from "./stage.js";
import { address, ask, keep, keys, listen, post } from "./api.js";
import { Seats } from "./seats.js";

const NOTICE_MS = 6000;

const game = location.pathname.split("/").at(-1);
const api = `api/games/${game}`;
const seats = new Seats(game, act, command);
const stage = new Stage(
  {
    async at(step, back) {
      const { scene, frames } = await needed(`${api}/scene?step=${step}&back=${back}`);
      return { scene: changed({}, scene), frames };
    },
    picture: (_, step) => needed(`${api}/picture?step=${step}`),
    instructions: () => ask(`${api}/instructions`).then(({ text }) => text, ({ message }) => message),
    tags: seats.tag,
    drawn: draw,
  },
  { live: true },
);
/** The server's last word on what is not in the log. */
let table = null;
let odds = { step: -1, chances: [] };
let [busy, watching, askingOdds, offered, noticeTimer] = [false, false, false, "", null];

// Talking to the server.

/** Connecting again makes the server repeat itself, and so the stage tries again. */
function needed(path) {
  return ask(path).catch((error) => {
    reconnect();
    throw error;
  });
}

async function command(given, token) {
  const { step } = await post(`${api}/commands`, { step: stage.last, command: given }, token);
  stage.reach(Math.max(step, stage.last));
}

async function act(action) {
  if (busy) return;
  busy = true;
  try {
    await action();
  } catch (error) {
    notify(error.message, NOTICE_MS);
  }
  busy = false;
  stage.drawPlayers();
  draw();
}

async function onTable(news) {
  const before = table;
  table = news;
  notify(table.halt && `${table.halt} The host can change that under Seats.`);
  stage.reach(Math.max(table.step, stage.last));
  if (table.rematch && before && !before.rematch && seats.anyToken) return goToRematch(table.rematch);
  seats.taken = table.taken;
  if (before?.seating !== table.seating) await seats.check();
  if (!stage.scene) return;
  stage.drawPlayers();
  draw();
}

function onLoss(refused) {
  const why = refused ? "The server is away, or has too many watchers." : "The connection is lost.";
  notify(`${why} Trying again…`);
}

function notify(words, milliseconds) {
  clearTimeout(noticeTimer);
  for (const id of ["notice", "seat-problem"]) if ($(id).textContent !== words) fill($(id), words);
  if (milliseconds) noticeTimer = setTimeout(notify, milliseconds);
}

/** The tokens of a game hold in its rematch too. */
function goToRematch(next) {
  const { host, seats: held } = keys(game);
  if (!keys(next).title) keep(next, { host, seats: held });
  location.assign(address(`games/${next}`));
}

async function fetchOdds() {
  if (askingOdds || !odds.chances || odds.step === stage.last) return;
  askingOdds = true;
  const found = await ask(`${api}/chances`).catch(() => null);
  askingOdds = false;
  if (!found) return;
  odds = found;
  draw();
}

// Drawing.

function draw() {
  const { scene } = stage;
  const mine = seats.tokenOf(scene.current) && !scene.players.get(scene.current).computer;
  document.title = `${mine ? "● " : ""}${scene.due} · Snakes and Ladders`;
  if (seats.anyToken) {
    keep(game, { title: `${[...scene.players.keys()].join(", ")}: ${scene.due}`, seen: Date.now() });
  }
  drawActions(actions(scene, mine));
  drawOdds(scene);
  seats.draw(scene);
  if (stage.upToDate && scene.current) fetchOdds();
}

/** What there is to do now: each a label, its class, and its action or its link if it has one. */
function actions(scene, mine) {
  if (stage.lookingBack) return [["Back to the game", "primary big", () => stage.goTo(stage.last)]];
  if (!scene.current) {
    const rematch = () => act(async () => goToRematch((await post(`${api}/rematch`, {}, seats.anyToken)).id));
    return [
      table.rematch
        ? ["Go to the rematch", "primary big", () => goToRematch(table.rematch)]
        : seats.anyToken && ["Rematch", "primary big", rematch],
      ["Download the save", "", address(`${api}/save`)],
    ].filter(Boolean);
  }
  const free = [...scene.players.values()].filter(seats.isFree).map(({ name }) => name);
  const sit = (name, kind) => [`Play as ${name}`, kind, () => seats.take(name)];
  if (seats.none && free.length && !watching) {
    const watch = () => act(() => (watching = true));
    return [...free.map((name) => sit(name, "primary half")), ["Just watch", "half", watch]];
  }
  const ready = mine && stage.upToDate;
  const play = (given) => () =>
    stage.upToDate && act(() => command(given, seats.tokenOf(stage.scene.current)));
  if (scene.choices.length) {
    return scene.choices.map(({ label }, index) => [label, "choice", ready && play({ type: "Choose", index })]);
  }
  if (ready) return [["Roll", "primary big roll", play({ type: "Roll" })]];
  if (free.includes(scene.current)) {
    return [[`Invite ${scene.current}`, "big half", invite], sit(scene.current, "big half")];
  }
  return [[mine ? "Roll" : `Waiting for ${scene.current}`, "big roll", null]];
}

/** The focus stays among the actions as they change, so that a whole game takes only Enter. */
function drawActions(wanted) {
  const summary = JSON.stringify(wanted.map(([label, kind, action]) => [label, kind, !action]));
  if (summary === offered) return;
  offered = summary;
  const focused = $("actions").contains(document.activeElement);
  const nodes = wanted.map(([label, kind, action]) =>
    typeof action === "string"
      ? html("a", { class: "button", href: action, download: true }, label)
      : button(label, action, { class: kind, "aria-disabled": !action && "true" }),
  );
  fill($("actions"), nodes);
  if (focused) nodes[0].focus({ preventScroll: true });
}

function drawOdds(scene) {
  const shown = scene.current && !stage.lookingBack && odds.chances;
  for (const node of document.querySelectorAll(".chance")) {
    const chance = shown?.[node.dataset.seat];
    const percent = Math.min(99, Math.max(1, Math.round(100 * chance)));
    fill(node, chance !== undefined && `${odds.exact ? "" : "~"}${percent}% to win`);
  }
}

function invite() {
  $("link").value = table.link;
  $("qr").src = address(`${api}/qr.svg`);
  $("only-here").hidden = !/^(localhost|127\.|\[::1\])/.test(new URL(table.link).host);
  fill($("copy"), "Copy");
  $("invite").showModal();
}

$("copy").onclick = () => {
  $("link").select();
  // The newer clipboard is not there without HTTPS, which a home network lacks.
  if (document.execCommand("copy")) fill($("copy"), "Copied");
};
$("invite-button").onclick = () => table && invite();
$("seats-button").onclick = () => stage.scene && act(() => seats.open(stage.scene));
onKey((key) => {
  const target = key === " " ? $("actions").querySelector(".roll") : $("actions").querySelectorAll(".choice")[key - 1];
  return target && (() => target.click());
});
const reconnect = listen(`${api}/table`, onTable, onLoss);
if (keys(game).invite) {
  keep(game, { invite: false });
  const first = await ask(`${api}/table`);
  table ??= first;
  invite();
}
