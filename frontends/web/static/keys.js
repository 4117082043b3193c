// What this browser holds of each game: the tokens of its seats and of the host.
//
// They are kept in localStorage. Where site data is blocked they are kept in the tab's history,
// which lasts through a reload, and they pass from page to page in a private link.

import { address, ask, post } from "./api.js";

const PREFIX = `snakeladder ${new URL("..", import.meta.url).pathname} `;
/** Whatever localStorage refused. */
const unstored = { ...history.state };

/** What the action gives, or undefined if the browser forbids it. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    delete unstored[name];
  } catch {
    unstored[name] = value;
    attempt(() => history.replaceState(unstored, "")); // Safari limits how often.
  }
}

export const recall = (name) =>
  unstored[name] ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)));

/** The `host` token, the `seats` as pairs of name and token, and how the game last stood. */
export const keys = (game) => ({ seats: [], claims: [], lost: [], ...recall(game) });

export const keep = (game, changes) => remember(game, { ...keys(game), ...changes });

export const tokens = (game) =>
  [keys(game).host, ...keys(game).seats.map(([, token]) => token)].filter(Boolean);

/** The games in which this browser has had a part, with the newest first. */
export function keptGames() {
  const stored = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...Object.keys(unstored)])]
    .map((id) => ({ id, ...keys(id) }))
    .filter(({ title, seen }) => title && seen)
    .sort((one, other) => other.seen - one.seen);
}

const without = (pairs, name) => pairs.filter(([other]) => other !== name);

function hold(game, name, token) {
  const { seats, claims } = keys(game);
  if (name === null) return keep(game, { host: token });
  return keep(game, { seats: [...without(seats, name), [name, token]], claims: without(claims, name) });
}

/** A seat stays in `lost` until its player has been told why. */
function drop(game, token) {
  const { host, seats, lost } = keys(game);
  const [name] = seats.find(([, held]) => held === token) ?? [];
  if (name) keep(game, { seats: without(seats, name), lost: [...lost, name] });
  if (token === host) keep(game, { host: null });
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The token is kept as a claim before it is sent, so the seat is ours even if the answer is lost. */
export async function takeSeat(game, name) {
  const { claims } = keys(game);
  const token = new Map(claims).get(name) ?? newToken();
  keep(game, { claims: [...without(claims, name), [name, token]] });
  hold(game, name, (await post(`api/games/${game}/seats`, { name, token })).token);
}

/** Ask the server whose each token is, and hold or drop it. Gives how many of them are good. */
export async function checkTokens(game, candidates) {
  let good = 0;
  for (const token of new Set(candidates)) {
    try {
      hold(game, (await ask(`api/games/${game}/seats/own`, { token })).name, token);
      good += 1;
    } catch (error) {
      if (error.code !== "no-such-token") throw error;
      drop(game, token);
    }
  }
  return good;
}

/** What follows the `#` of a private link, which a browser sends to no server, even as a Referer. */
export const privatePart = (game) => `keys=${tokens(game).join(",")}`;

/** Go to a game's page. With `invite`, it opens at the invitation. */
export function enter(game, { invite = false } = {}) {
  const parts = [game in unstored && privatePart(game), invite && "invite"];
  const fragment = parts.filter(Boolean).join("&");
  location.assign(address(`games/${game}${fragment && "#"}${fragment}`));
}

/** What this page's link brought. It is taken out of the address, which people copy and share. */
export function takeFragment() {
  const given = new URLSearchParams(location.hash.slice(1));
  history.replaceState(unstored, "", location.pathname);
  return { given: given.get("keys")?.match(/[\w-]+/g) ?? [], invite: given.has("invite") };
}
