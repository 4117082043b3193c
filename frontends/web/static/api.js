// Talking to the server, and what this browser remembers of each game.

const ROOT = new URL("..", import.meta.url);
const PREFIX = `snakeladder ${ROOT.pathname} `;
const PATIENCE_MS = 30_000;
const RETRY_MS = 1000;
/** The server says something every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;

export const address = (path) => new URL(path, ROOT).href;

/** The server's answer. An error has its `code`, or is `offline` if the server gave none. */
export async function ask(path, { method = "GET", body, token } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  let response, answer;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    response = await fetch(address(path), { method, headers, body: JSON.stringify(body), signal });
    answer = await response.json();
  } catch {
    throw Object.assign(new Error("The server cannot be reached."), { offline: true });
  }
  if (response.ok) return answer;
  const sentence = answer.message[0].toUpperCase() + answer.message.slice(1);
  throw Object.assign(new Error(sentence.replace(/(?<![.?!])$/, ".")), { code: answer.code });
}

export const post = (path, body, token) => ask(path, { method: "POST", body, token });

/** Follow a stream for ever. Left to itself, a browser gives up at a proxy's first error. */
export function listen(path, onMessage, onLoss) {
  let source, timer;
  const connectIn = (milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  };
  function connect() {
    source?.close();
    connectIn(SILENCE_MS);
    source = new EventSource(address(path));
    source.addEventListener("heartbeat", () => connectIn(SILENCE_MS));
    source.onmessage = ({ data }) => {
      connectIn(SILENCE_MS);
      onMessage(JSON.parse(data));
    };
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      source.close();
      connectIn(refused ? 5 * RETRY_MS : RETRY_MS);
      onLoss(refused);
    };
  }
  // A phone that wakes may hold a connection that died while it slept.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
  return () => connectIn(RETRY_MS);
}

/** The `host` token and the `seats`, as pairs of name and token, that this browser holds. */
export const keys = (game) => ({ seats: [], ...JSON.parse(localStorage.getItem(PREFIX + game)) });

export function keep(game, changes) {
  localStorage.setItem(PREFIX + game, JSON.stringify({ ...keys(game), ...changes }));
}

export const keptGames = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));

export async function takeSeat(game, name) {
  const { token } = await post(`api/games/${game}/seats`, { name });
  keep(game, { seats: [...new Map(keys(game).seats).set(name, token)] });
}
