// Talking to the server, and saying so when that takes time.

import { $, fill, html, pause } from "./dom.js";

const ROOT = new URL("..", import.meta.url);
const PATIENCE_MS = 30_000;
const RETRY_MS = 1000;
const POLL_MS = 5000;
/** The server says something every 5 seconds, so a long silence is a dead connection. */
const SILENCE_MS = 15_000;

export const address = (path) => new URL(path, ROOT).href;

/** What `read` makes of the response. An error has its `code`, or is `offline` if the server gave none. */
async function send(path, { method = "GET", body, token }, read) {
  const headers = { "Content-Type": "application/json" };
  // Authorization is left to the browser, which may have a proxy's password to put there.
  if (token) headers["X-Token"] = token;
  const request = { method, headers, body: JSON.stringify(body) };
  let refusal;
  try {
    const response = await fetch(address(path), { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return await read(response);
    refusal = await response.json();
  } catch {
    throw Object.assign(new Error("The server cannot be reached."), { offline: true });
  }
  throw Object.assign(new Error(sentence(refusal.message)), { code: refusal.code });
}

export const ask = (path, options = {}) => send(path, options, (response) => response.json());

/** A plain link could not send the token. */
export const download = (path, token) =>
  send(path, { token }, async (response) => {
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*?)"/);
    html("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
  });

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
 * Follow a stream for ever.
 *
 * A browser allows six connections to a server, so a hidden tab gives up its stream and polls.
 * Left to itself, an EventSource would give up at a proxy's first error.
 */
export function listen(path, onMessage, onLoss) {
  let source, timer;
  const connectIn = (milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  };
  function connect() {
    source?.close();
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
}
