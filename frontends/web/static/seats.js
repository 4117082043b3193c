// Who sits where: the seats that this browser holds, and the dialog that changes them.

import { $, button, fill, html, openDialog, refill, settle } from "./dom.js";
import { chip, holdings, token } from "./panel.js";
import { ask, insist, post } from "./api.js";
import { checkTokens, keep, keys, takeSeat, tokens } from "./keys.js";
import { showPrivateLink } from "./links.js";

const USUAL_LEVEL = "normal";

export class Seats {
  /** What the server last said of the seats, and the game as it now stands. */
  table = { taken: [], away: [], changes: [] };
  scene;
  #game;
  #api;
  #levels = [USUAL_LEVEL];
  #act;

  /** `act` makes the handler of a button from its action. */
  constructor(game, act) {
    [this.#game, this.#api, this.#act] = [game, `api/games/${game}`, act];
    $("moving").ontoggle = () => $("moving").open && showPrivateLink(game, this.table.link);
    $("deleting").ontoggle = () => settle($("deleting"));
    $("delete").onclick = act(() => ask(this.#api, { method: "DELETE", token: keys(game).host }));
  }

  /** The names of the seats that this browser holds. */
  get held() {
    return keys(this.#game).seats.map(([name]) => name);
  }

  tokenOf = (name) => new Map(keys(this.#game).seats).get(name);

  isFree = ({ name, computer }) => !computer && !this.table.taken.includes(name);

  isAway = ({ name }) => this.table.away.includes(name) && !this.tokenOf(name);

  /** Whether this browser plays a seat itself, and has not handed it to the computer. */
  plays = (player) => Boolean(player && !player.computer && this.tokenOf(player.name));

  /** Whether this browser may hand a seat to the computer because the game waits for it. */
  mayStandIn = (player) => this.isAway(player) && player.name === this.scene.current && this.held.length > 0;

  tag = (player) =>
    (this.tokenOf(player.name) && chip("you", "mine")) ||
    (this.isAway(player) && chip("away", "away")) ||
    (this.isFree(player) && chip("free"));

  take = (name) => insist(() => takeSeat(this.#game, name));

  /** The host's token is the last resort, since a player whom the host replaces cannot come back. */
  reseat(player, computer = USUAL_LEVEL) {
    const standIn = computer && this.mayStandIn(player) && this.tokenOf(this.held[0]);
    const authority = this.tokenOf(player.name) || standIn || keys(this.#game).host;
    const command = { type: "Reseat", player: player.name, computer };
    return insist(() => post(`${this.#api}/commands`, { command }, authority));
  }

  /** Hold the tokens that still count, and no others. This also tells the server that we are here. */
  check() {
    const claimed = keys(this.#game).claims.map(([, claim]) => claim);
    return checkTokens(this.#game, [...tokens(this.#game), ...claimed]);
  }

  /** Tokens hold in a rematch too, so look for ours in the games that this one follows. */
  async inherit(follows) {
    for (let earlier = follows; earlier && !tokens(this.#game).length; ) {
      if (tokens(earlier).length) return void (await checkTokens(this.#game, tokens(earlier)));
      earlier = (await ask(`api/games/${earlier}/table`).catch(() => ({}))).follows;
    }
  }

  /** What has happened to our seats since we last looked, in sentences, unless we chose it. */
  news() {
    const { seating: seen = 0, lost } = keys(this.#game);
    const concernsUs = ({ name, by }) => lost.includes(name) || (this.tokenOf(name) && by !== name);
    const changes = this.table.changes.filter((change) => change.seating > seen && concernsUs(change));
    const untold = lost.filter((name) => !changes.some((change) => change.name === name));
    if (this.held.length || lost.length) keep(this.#game, { seating: this.table.seating, lost: untold });
    return changes.map(({ text }) => text);
  }

  async open() {
    fill($("seat-problem"));
    for (const part of $("seating").querySelectorAll("details")) part.open = false;
    openDialog($("seating"));
    this.draw();
    this.#levels = (await ask("api/offer").catch(() => null))?.computers ?? this.#levels;
    // The rows are left as they are, since drawing them again would lose a tap that is under way.
    for (const list of $("seat-list").querySelectorAll("select")) fill(list, this.#levelOptions());
  }

  #levelOptions() {
    return this.#levels.map((level) => html("option", { selected: level === USUAL_LEVEL }, level));
  }

  draw() {
    if (!$("seating").open) return;
    const list = $("seat-list");
    this.scene.players.forEach((player, seat) => {
      const row = list.children[seat] ?? list.appendChild(html("li", { tabindex: -1 }, html("div"), html("div")));
      const [about, controls] = row.children;
      const level = player.computer && chip(`${player.computer} computer`);
      fill(about, token(this.scene, player.name), html("bdi", {}, player.name), level, this.tag(player), holdings(player));
      const focused = row.contains(document.activeElement);
      const offered = this.#controls(player);
      const labels = offered.map((control) => control.firstChild.textContent);
      if (!refill(controls, labels, offered)) return;
      settle(list);
      if (focused) row.focus();
    });
    $("moving").hidden = !tokens(this.#game).length;
    $("stranger").hidden = !$("moving").hidden;
    $("deleting").hidden = !keys(this.#game).host;
  }

  #controls(player) {
    const { name, computer } = player;
    const [own, { host }] = [this.tokenOf(name), keys(this.#game)];
    const offer = (label, action, kind) => button(label, this.#act(action), { class: kind });
    const playing = !this.scene.over;
    if (computer) {
      const label = own ? "Take it back" : "Free the seat";
      return (own || host) && playing ? [offer(label, () => this.reseat(player, null))] : [];
    }
    const path = `${this.#api}/seats?${new URLSearchParams({ name })}`;
    const free = () => ask(path, { method: "DELETE", token: own ?? host });
    const levels = html("select", { "aria-label": `The computer's level for ${name}` }, this.#levelOptions());
    const handOver = offer("Hand to computer", () => this.reseat(player, levels.value));
    return [
      this.isFree(player) && offer("Take the seat", () => this.take(name), "primary"),
      !this.isFree(player) && (own || host) && offer(own ? "Leave the seat" : "Free the seat", free),
      playing && (own || host || this.mayStandIn(player)) && html("span", { class: "pair" }, handOver, levels),
    ].filter(Boolean);
  }
}
