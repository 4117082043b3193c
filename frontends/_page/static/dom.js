// Making elements. Strings become text and never markup, so names and plugins' words are safe.

export const $ = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Replace a node's children. Any that is false, empty or missing is left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Only for pictures that our own server has drawn. */
export const parseSvg = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export const paragraphs = (text) => text.split("\n\n").map((words) => html("p", {}, words));

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The class that gives a seat its colour. */
export const colour = (seat) => `seat-${seat % 8}`;

/** Text that people wrote, which may run in either direction. */
export const written = (tag, attributes, words) => words && html(tag, { dir: "auto", ...attributes }, words);

// A control that has just appeared may be under a finger that was aimed at something else.

const SETTLING_MS = 600;
const settling = new Map();

/** Have every control in this node ignore taps and keys for a moment. */
export function settle(node, milliseconds = SETTLING_MS) {
  clearTimeout(settling.get(node));
  node.classList.add("settling");
  settling.set(node, setTimeout(() => node.classList.remove("settling"), milliseconds));
}

function ignoreIfSettling(event) {
  if (!event.target.closest(".settling")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreIfSettling, { capture: true });

export function openDialog(dialog) {
  dialog.querySelector(".close").onclick = () => dialog.close();
  dialog.showModal();
  settle(dialog);
}

const drawn = new WeakMap();

/**
 * Fill a node with controls, unless `summary` says that they are as they were, so that a redraw
 * loses neither a tap nor the focus. Gives whether they changed.
 */
export function refill(node, summary, ...controls) {
  if (drawn.get(node) === JSON.stringify(summary)) return false;
  drawn.set(node, JSON.stringify(summary));
  fill(node, controls);
  return true;
}
