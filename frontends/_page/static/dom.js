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

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export const paragraphs = (text) => text.split("\n\n").map((words) => html("p", {}, words));

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The class that gives a seat its colour. */
export const colour = (seat) => `seat-${seat % 8}`;
