// Talking to the server, and saying so when that takes time.

import { $, fill, pause } from "./dom.js";

const ROOT = new URL("..", import.meta.url);
const PATIENCE_MS = 30_000;
const RETRY_MS = 1000;
const POLL_MS = 5000;
/** The server says something every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;

export const address = (path) => new URL(path, ROOT).href;

/** The server's answer. An error has its `code`, or is `offline` if the server gave none. */
export async function ask(path, { method = "GET", body, token } = {}) {
  const raw = body instanceof Blob;
  const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const request = { method, headers, body: raw ? body : JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(address(path), { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    answer = await response.json();
  } catch {
    throw Object.assign(new Error("The server cannot be reached."), { offline: true });
  }
  if (response.ok) return answer;
  throw Object.assign(new Error(sentence(answer.message)), { code: answer.code });
}

/** A file's name at the start of a message stays as it was written. */
const sentence = (words) =>
  words.replace(/^[a-z](?=[a-z']* )/, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");

export const post = (path, body, token) => ask(path, { method: "POST", body, token });

/** Repeat a request for as long as the server is out of reach or busy, and say so meanwhile. */
export async function insist(request) {
  let said;
  try {
    for (;;) {
      try {
        return await request();
      } catch (error) {
        if (!error.offline && error.code !== "busy") throw error;
        fill($("notice"), (said = `${error.message} Trying again…`));
        await pause(2 * RETRY_MS);
      }
    }
  } finally {
    if ($("notice").textContent === said) fill($("notice"));
  }
}

/** Do what a control was pressed for. Until that is done it shows "Sending…", and does no more. */
export async function sending(control, action) {
  if (control.hasAttribute("aria-busy")) return undefined;
  control.setAttribute("aria-busy", "true");
  try {
    return await action();
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * Follow a stream until the function that this returns is called.
 *
 * A browser allows six connections to a server, so a hidden tab gives up its stream and polls.
 * Left to itself, an EventSource would give up at a proxy's first error.
 */
export function listen(path, onMessage, onLoss) {
  let [source, timer, stopped] = [null, null, false];
  const connectIn = (milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  };
  function connect() {
    source?.close();
    if (stopped) return;
    connectIn(document.hidden ? POLL_MS : SILENCE_MS);
    if (document.hidden) return void ask(path).then(onMessage, onLoss);
    source = new EventSource(address(path));
    source.addEventListener("heartbeat", () => connectIn(SILENCE_MS));
    source.onmessage = ({ data }) => {
      connectIn(SILENCE_MS);
      onMessage(JSON.parse(data));
    };
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      source.close();
      connectIn(refused ? POLL_MS : RETRY_MS);
      // A stream cannot say why it failed. A plain request can, and may well get through.
      ask(path).then(onMessage, onLoss);
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    stopped = true;
    source?.close();
  };
}

export { keep, keys, takeSeat } from "./keys.js";
export const keptGames = () => [];
