// A game in progress: follow it, and offer whatever this browser's seats may do.
//
// The stage shows one step, which may be in the past. Whatever is about the game as it now stands
// (whose go it is, the tab's title, the seats) comes from `present` instead.

import { $, button, fill, refill, settle } from "./dom.js";
import { drawChoices, playerOf } from "./panel.js";
import { Stage } from "./stage.js";
import { ask, download, insist, listen, post, sending } from "./api.js";
import { checkTokens, enter, keep, keys, takeFragment, tokens } from "./keys.js";
import { invite } from "./links.js";
import { Seats } from "./seats.js";
import { chime } from "./sound.js";

/** The server takes a seat to be away after a minute's silence. */
const CHECK_IN_MS = 20_000;
/** Someone who was tapping Roll over and over needs longer to see that the game has ended. */
const ENDING_MS = 2000;

const game = location.pathname.split("/").at(-1);
const api = `api/games/${game}`;
const seats = new Seats(game, act);
const stage = new Stage(
  {
    at: (step, back) => (step === present.step && !back ? present : sceneAt(step, back)),
    picture: (_, step) => needed(`${api}/picture?step=${step}`),
    instructions: () => ask(`${api}/instructions`).then(({ text }) => text, ({ message }) => message),
    chance: ({ name }) => odds.step === stage.step && odds.players?.[name]?.text,
    tag: ({ name }) => seats.tag(playerOf(present.scene, name)),
    drawn: draw,
  },
  { live: true },
);
/** What the server last said of the seats, the rematch and the number of steps. */
let table = null;
/** The scene at the game's last step. */
let present = { step: -1 };
let odds = { step: -1 };
let askingOdds = false;
let justWatching = false;
/** The player whose go was last announced. */
let announced = null;

// Following the game.

const needed = (path) => insist(() => ask(path));

const sceneAt = (step, back) => needed(`${api}/scene?step=${step}&back=${back}`);

let latest = null;
let updating = Promise.resolve();

/** Changes are taken in turn, since each waits for the server. Any that is overtaken is skipped. */
function inTurn(change) {
  updating = updating.then(change).catch(onFailure);
  return updating;
}

function onTable(news) {
  latest = news;
  inTurn(() => news === latest && update(news));
}

const refresh = async () => update(await needed(`${api}/table`), true);

async function update(news, fresh = false) {
  // Older news has either been overtaken on its way, or comes from a database that was restored.
  if (!fresh && (news.step < table?.step || news.seating < table?.seating)) return refresh();
  if (!table && news.follows) await insist(() => seats.inherit(news.follows));
  if (table?.seating !== news.seating) await insist(() => seats.check());
  if (present.step !== news.step) present = { ...(await sceneAt(news.step, 0)), step: news.step };
  table = news;
  Object.assign(seats, { table, scene: present.scene });
  fill($("notice"), table.halt);
  const changes = seats.news();
  if (changes.length) say(changes.join(" "));
  stage.reach(table.step).catch(onFailure);
  redraw();
}

function onFailure(error) {
  if (error.code === "no-such-game") {
    // The tokens stay, since the server may only have been started with the wrong database.
    if (tokens(game).length) keep(game, { status: "No longer on this server", mine: false });
    return location.reload(); // The server then answers with the page for a missing game.
  }
  if (!error.offline && !error.code) throw error;
  return fill($("notice"), `${error.message} Trying again…`);
}

function say(words) {
  fill($("news"), words);
  fill($("seat-problem"), words);
}

/** The handler of a button that asks something of the server. */
function act(action) {
  return ({ currentTarget }) =>
    sending(currentTarget, async () => {
      say("");
      try {
        await action();
      } catch (error) {
        // A stale step is one that was played all the same, from here or from another tab.
        if (error.code !== "stale-step") say(error.message);
      }
      await inTurn(refresh);
    });
}

function play(command) {
  const [step, token] = [stage.step, seats.tokenOf(stage.scene.current)];
  return insist(() => post(`${api}/commands`, { step, command }, token));
}

async function rematch() {
  const next = table.rematch ?? (await post(`${api}/rematch`, {}, tokens(game)[0])).id;
  if (tokens(game).length && !tokens(next).length) {
    const { host, seats: held, about } = keys(game);
    keep(next, { host, seats: held, about });
  }
  enter(next);
}

/** A quick estimate comes first, and a better one if the game waits long enough. */
async function fetchOdds() {
  const quick = odds.step < stage.step;
  if (askingOdds || !(quick || odds.rough) || odds.chances === null || document.hidden) return;
  askingOdds = true;
  const found = await ask(`${api}/chances${quick ? "?quick=1" : ""}`).catch(() => null);
  askingOdds = false;
  if (!found) return;
  odds = { ...found, rough: quick && !found.exact };
  redraw();
}

// Drawing.

/** The player whose go it now is, if this browser plays them. */
function due() {
  const player = playerOf(present.scene, present.scene.current);
  return !present.scene.stuck && seats.plays(player) ? player : null;
}

function redraw() {
  if (stage.scene) stage.drawPlayers();
  draw();
}

function draw() {
  const [{ scene }, mine] = [present, due()];
  document.title = `${mine ? "● " : ""}${scene.due} · Snakes and Ladders`;
  if (tokens(game).length) {
    const title = scene.players.map(({ name }) => name).join(", ");
    keep(game, { title, status: scene.due, mine: Boolean(mine), seen: Date.now() });
  }
  seats.draw();
  if (!stage.scene) return;
  const ready = mine && stage.upToDate;
  const choose = (index) => act(() => play({ type: "Choose", index }));
  drawChoices(stage.scene, ready && choose, stage.step);
  drawActions(actions(ready));
  if (ready || !mine || stage.lookingBack) announce(mine?.name);
  if (stage.upToDate && !scene.over) fetchOdds();
}

function announce(name) {
  if (name && name !== announced) {
    chime();
    if (stage.lookingBack) fill($("announcer"), `Your go, ${name}.`);
  }
  announced = name;
}

const offer = (label, kind, onclick) => button(label, onclick, { class: kind, "aria-disabled": !onclick && "true" });

/** The buttons for what there is to do now. */
function actions(ready) {
  const { scene } = present;
  if (stage.lookingBack) {
    const news = due() ? `Your go, ${scene.current}! ` : "";
    return [offer(`${news}Back to the game`, news ? "urgent" : "primary", () => stage.goTo(stage.last))];
  }
  if (stage.scene.over || stage.scene.stuck) return endings();
  const player = playerOf(scene, stage.scene.current);
  const free = scene.players.filter(seats.isFree).map(({ name }) => name);
  const sit = (name, kind) => offer(`Play as ${name}`, kind, act(() => seats.take(name)));
  if (!seats.held.length && free.length && !justWatching) {
    const watch = () => {
      justWatching = true;
      draw();
    };
    return [...free.map((name) => sit(name, "primary")), offer("Just watch", "", watch)];
  }
  const takeBack = scene.players
    .filter(({ name, computer }) => computer && seats.tokenOf(name))
    .map((own) => offer(`Take back ${own.name}'s seat`, "urgent", act(() => seats.reseat(own, null))));
  if (free.includes(player.name)) {
    return [offer(`Invite ${player.name}`, "", () => invite(game, table.link)), sit(player.name), ...takeBack];
  }
  if (seats.mayStandIn(player)) {
    const label = `${player.name} is away: let the computer play`;
    return [offer(label, "", act(() => seats.reseat(player))), ...takeBack];
  }
  if (stage.scene.choices.length || (takeBack.length && !seats.plays(player))) return takeBack;
  const label = seats.plays(player) ? "Roll" : `Waiting for ${player.name}`;
  return [offer(label, "roll", ready && act(() => play({ type: "Roll" }))), ...takeBack];
}

/** A rematch is only ever an offer: nobody is taken from the result until they ask. */
function endings() {
  const save = () => download(`${api}/save`, keys(game).host);
  return [
    table.rematch && offer("Join the rematch", "urgent", act(rematch)),
    !table.rematch && tokens(game).length && offer("Rematch", "primary", act(rematch)),
    stage.scene.over && offer("Download the save", "", act(save)),
  ].filter(Boolean);
}

/** The focus stays on Roll or goes to the dock, so that one Space too many starts no rematch. */
function drawActions(controls) {
  const focused = $("dock").contains(document.activeElement);
  const summary = controls.map(({ textContent, onclick }) => [textContent, Boolean(onclick)]);
  if (!refill($("actions"), summary, controls)) return;
  settle($("actions"), stage.scene.over ? ENDING_MS : undefined);
  if (focused) ($("actions").querySelector(".roll") ?? $("dock")).focus();
}

// Starting.

/** Take up what the page's link brought: tokens, or the wish to see the invitation. */
async function openLink() {
  const { given, invite: inviting } = takeFragment();
  const good = await insist(() => checkTokens(game, given));
  if (given.length && !good) say("That private link no longer works.");
  if (good && !seats.held.length && !inviting) say("You are the host. Under Seats, you can free a seat and take it.");
  await refresh();
  if (inviting) invite(game, table.link);
}

const checkIn = () => seats.check().catch(() => {}); // The stream tells of any trouble.

const loaded = inTurn(openLink);
$("history-button").onclick = () => stage.scene && (stage.lookingBack ? stage.goTo(stage.last) : stage.back());
$("invite-button").onclick = () => loaded.then(() => invite(game, table.link));
$("seats-button").onclick = () => loaded.then(() => seats.open());
addEventListener("hashchange", () => inTurn(openLink));
document.addEventListener("visibilitychange", () => document.hidden || checkIn());
setInterval(checkIn, CHECK_IN_MS);
listen(`${api}/table`, onTable, onFailure);
