// The home page's list of the games in which this browser has had a part.

import { address } from "./api.js";
import { $, fill, html } from "./dom.js";
import { keptGames } from "./keys.js";

const LATEST = 3;
const WHEN = new Intl.DateTimeFormat([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export function listGames() {
  const waitingFirst = (one, other) => Boolean(other.mine) - Boolean(one.mine);
  const rows = keptGames().sort(waitingFirst).map(row);
  fill($("latest-games"), rows.slice(0, LATEST));
  fill($("older-games"), rows.slice(LATEST));
  fill($("older-count"), `Older games (${rows.length - LATEST})`);
  $("older").hidden = rows.length <= LATEST;
  $("games").hidden = !rows.length;
}

/** The start of its id tells a game from another of the same players at the same time. */
function row({ id, title, about, status, mine, seen }) {
  const details = [about, status, WHEN.format(seen), `#${id.slice(0, 4)}`].filter(Boolean);
  return html(
    "li",
    {},
    html(
      "a",
      { href: address(`games/${id}`) },
      html("b", {}, title),
      mine && html("span", { class: "chip" }, "Your go"),
      html("small", {}, details.join(" · ")),
    ),
  );
}
