// Who sits where: the seats that this browser holds, and the dialog that changes them.

import { $, button, fill, html } from "./dom.js";
import { token } from "./panel.js";
import { ask, keep, keys, takeSeat } from "./api.js";

export class Seats {
  /** The names of the seats that someone holds. */
  taken = [];
  #game;
  #act;
  #command;
  #levels = [];

  /** `act` runs an action and shows any refusal. `command` sends a command with a token. */
  constructor(game, act, command) {
    [this.#game, this.#act, this.#command] = [game, act, command];
  }

  tokenOf = (name) => new Map(keys(this.#game).seats).get(name);

  /** Any token that this browser holds. */
  get anyToken() {
    const { host, seats } = keys(this.#game);
    return host ?? seats[0]?.[1];
  }

  get none() {
    return keys(this.#game).seats.length === 0;
  }

  isFree = ({ name, computer }) => !computer && !this.taken.includes(name);

  take = (name) => this.#act(() => takeSeat(this.#game, name));

  tag = (player) =>
    (this.tokenOf(player.name) && ["mine", "you"]) || (this.isFree(player) && ["plain", "free seat"]);

  /** Forget any token that the server no longer knows, as when the host has freed its seat. */
  async check() {
    for (const [, held] of keys(this.#game).seats) {
      await ask(`api/games/${this.#game}/seats/own`, { token: held }).catch(({ code }) => {
        if (code !== "no-such-token") return;
        keep(this.#game, { seats: keys(this.#game).seats.filter(([, other]) => other !== held) });
      });
    }
  }

  async open(scene) {
    this.#levels = (await ask("api/offer")).computers;
    fill($("seat-problem"));
    $("seating").showModal();
    this.draw(scene);
  }

  draw(scene) {
    if (!$("seating").open) return;
    const rows = [...scene.players.values()].map((player, seat) => {
      const status = this.#status(player);
      const old = $("seat-list").children[seat];
      if (old?.dataset.status === `${status} ${!scene.current}`) return old;
      return html(
        "li",
        { "data-status": `${status} ${!scene.current}`, tabindex: -1 },
        token(scene, seat),
        html("span", { class: "who" }, html("bdi", {}, player.name), html("span", { class: "chip" }, status)),
        html("span", { class: "deeds", role: "group", "aria-label": player.name }, this.#deeds(player, scene)),
      );
    });
    // Only the rows that have changed are replaced, so that play elsewhere moves nobody's focus.
    rows.forEach((row, seat) => {
      const old = $("seat-list").children[seat];
      if (!old) return $("seat-list").append(row);
      if (old === row) return;
      const focused = old.contains(document.activeElement);
      old.replaceWith(row);
      if (focused) row.focus();
    });
  }

  #status(player) {
    const mine = this.tokenOf(player.name);
    if (player.computer) return `${player.computer} computer${mine ? ", for you" : ""}`;
    return mine ? "you" : this.isFree(player) ? "free" : "taken";
  }

  #deeds(player, scene) {
    const { name, computer } = player;
    const mine = this.tokenOf(name);
    const authority = mine ?? keys(this.#game).host;
    const reseat = (level) =>
      this.#act(() => this.#command({ type: "Reseat", player: name, computer: level }, authority));
    const path = `api/games/${this.#game}/seats?${new URLSearchParams({ name })}`;
    const free = () => this.#act(() => ask(path, { method: "DELETE", token: authority }));
    const mayReseat = authority && scene.current;
    if (computer) return mayReseat && button(mine ? "Play again myself" : "Free the seat", () => reseat(null));
    const levels = html(
      "select",
      { "aria-label": `The computer's level for ${name}` },
      this.#levels.map((level) => html("option", { selected: level === "normal" }, level)),
    );
    return [
      this.isFree(player)
        ? button("Take the seat", () => this.take(name), { class: "primary" })
        : authority && button(mine ? "Leave the seat" : "Free the seat", free),
      mayReseat && html("span", { class: "pair" }, button("Hand to computer", () => reseat(levels.value)), levels),
    ];
  }
}
