// The server's picture of a board, with pawns and targets laid over it.

import { calm, colour, fill, parseSvg, svg } from "./dom.js";

const SQUARE_MS = 170;
const LONGEST_WALK_MS = 1600;
const JUMP_MS = 900;
/** Pawns and targets are drawn for a square of this size, and then scaled. */
const UNIT = 100;
/** A square is never drawn with fewer pixels than this. The board scrolls instead. */
const LEAST_SQUARE = 23;
/** A board that has to scroll anyway is enlarged until only this many rows are in view. */
const ROWS_IN_VIEW = 13;
const NUMBER_PIXELS = 9.5;
const SCROLLBAR_PIXELS = 16;

export class Board {
  #frame;
  #picture;
  #overlay;
  #squares = new Map();
  #pawns = new Map();
  #followed = [];

  /** `onSquare` is given the number of a square that is tapped. */
  constructor(frame, onSquare = () => {}) {
    this.#frame = frame;
    new ResizeObserver(() => this.#picture && this.#fit()).observe(frame, { box: "border-box" });
    frame.onclick = ({ clientX, clientY }) => {
      const box = document.elementsFromPoint(clientX, clientY).find(({ dataset }) => dataset.square);
      if (box) onSquare(Number(box.dataset.square));
    };
  }

  setPicture(picture) {
    const root = parseSvg(picture.svg);
    this.#squares.clear();
    for (const box of root.querySelectorAll("[data-square]")) {
      const [x, y, size] = ["x", "y", "width"].map((name) => Number(box.getAttribute(name)));
      this.#squares.set(Number(box.dataset.square), { x: x + size / 2, y: y + size / 2, size });
    }
    const { width, height } = root.viewBox.baseVal;
    this.#frame.style.setProperty("--shape", width / height);
    this.#frame.style.setProperty("--least-width", `${(LEAST_SQUARE * width) / this.#squares.get(1).size}px`);
    root.querySelector("title").remove();
    root.setAttribute("aria-label", `The board: ${picture.summary}`);
    [this.#picture, this.#followed] = [root, []];
    this.#overlay = root.appendChild(svg("g", { class: "overlay" }));
    fill(this.#frame, root);
    this.#fit();
  }

  draw({ players, current, choices }) {
    const targets = choices.map(({ key, target }) => ({ key, square: target }));
    const seats = players.map((player, seat) => ({ ...player, seat }));
    this.#pawns.clear();
    fill(
      this.#overlay,
      this.#onSquares(targets, ({ square }, place) => !place && this.#put(square, "aim", [0, 0, 1], tile())),
      this.#onSquares(seats, ({ name, letter, square, seat }, place, count) => {
        const pawn = this.#put(square, `pawn ${colour(seat)}`, inCrowd(place, count), [
          name === current && svg("circle", { class: "halo", r: 54 }),
          svg("circle", { class: "shadow", r: 42, cy: 6 }),
          svg("circle", { class: "disc", r: 39 }),
          svg("text", {}, letter),
        ]);
        this.#pawns.set(name, pawn);
        return pawn;
      }),
      this.#onSquares(targets, ({ key, square }, place, count) =>
        this.#put(square, "aim", keyPlace(place, count), roundel(key)),
      ),
    );
  }

  /** Keep the first of these squares in view, and as many of the others as there is room for. */
  follow(squares) {
    this.#followed = squares.filter((square) => this.#squares.has(square));
    if (!this.#followed.length) return;
    const [frame, view] = [this.#frame, this.#picture.viewBox.baseVal];
    const scale = this.#picture.getBoundingClientRect().width / view.width;
    const scroll = (axis, room) => {
      const places = this.#followed.map((square) => (this.#squares.get(square)[axis] - view[axis]) * scale);
      const span = room - 1.5 * this.#squares.get(1).size * scale;
      let [low, high] = [places[0], places[0]];
      for (const place of places) {
        const wider = [Math.min(low, place), Math.max(high, place)];
        if (wider[1] - wider[0] <= span) [low, high] = wider;
      }
      return (low + high - room) / 2;
    };
    frame.scrollTo({ left: scroll("x", frame.clientWidth), top: scroll("y", frame.clientHeight) });
  }

  /** Move a pawn as the server says that it went. `haste` is how many times faster than usual. */
  async move({ player, way, origin, target }, haste) {
    const pawn = this.#pawns.get(player);
    const [from, to] = [origin, target].map((square) => this.#squares.get(square));
    if (calm() || origin === target) return;
    for (const passing of this.#overlay.querySelectorAll(".aim, .halo")) passing.remove();
    this.#overlay.append(pawn);
    this.follow([target, origin]);
    const ways = {
      walk: () => this.#hops(origin, target),
      climb: () => [from, to],
      slide: () => this.#alongSnake(origin) ?? [from, to],
      leap: () => hop(from, to, 1.8),
    };
    const walk = Math.min(SQUARE_MS * Math.abs(target - origin), LONGEST_WALK_MS);
    const frames = ways[way]().map((point) => ({ transform: transform(point) }));
    const duration = (way === "walk" ? walk : JUMP_MS) / haste;
    const easing = way === "walk" ? "linear" : "ease-in-out";
    pawn.style.transform = transform(to);
    await pawn.animate(frames, { duration, easing }).finished;
  }

  /** Make the picture as large as fits. Its numbers grow as it shrinks, so that they can be read. */
  #fit() {
    const [frame, view, { size }] = [this.#frame, this.#picture.viewBox.baseVal, this.#squares.get(1)];
    const [width, height, least] = [frame.offsetWidth - 1, frame.offsetHeight - 1, LEAST_SQUARE / size];
    const whole = Math.min(width / view.width, height / view.height);
    const scrolling = Math.min((width - SCROLLBAR_PIXELS) / view.width, height / (ROWS_IN_VIEW * size));
    const scale = whole >= least ? whole : Math.max(least, scrolling);
    Object.assign(this.#picture.style, { width: `${view.width * scale}px`, height: `${view.height * scale}px` });
    frame.style.setProperty("--numbers", `${Math.max(size / 4.5, NUMBER_PIXELS / scale)}px`);
    frame.classList.toggle("small", size * scale < 2 * LEAST_SQUARE);
    this.follow(this.#followed);
  }

  #hops(origin, target) {
    const step = Math.sign(target - origin);
    const points = [this.#squares.get(origin)];
    for (let square = origin; square !== target; square += step) {
      points.push(...hop(points.at(-1), this.#squares.get(square + step), 1.2).slice(1));
    }
    return points;
  }

  /** A snake that has come in this very step is not in the picture yet. */
  #alongSnake(head) {
    const spine = this.#picture.querySelector(`[data-snake="${head}"]`);
    if (!spine) return null;
    return Array.from({ length: 41 }, (_, part) => {
      const { x, y } = spine.getPointAtLength((spine.getTotalLength() * part) / 40);
      return { ...this.#squares.get(head), x, y };
    });
  }

  #put(square, kind, [right, down, scale], parts) {
    const { x, y, size } = this.#squares.get(square);
    const node = svg("g", { class: kind }, parts);
    const point = { x: x + (right * size) / UNIT, y: y + (down * size) / UNIT, size: size * scale };
    node.style.transform = transform(point);
    return node;
  }

  /** Draw each thing that is on a square, given its place among those there and their count. */
  #onSquares(things, drawOne) {
    const groups = new Map();
    for (const thing of things.filter(({ square }) => this.#squares.has(square))) {
      if (!groups.has(thing.square)) groups.set(thing.square, []);
      groups.get(thing.square).push(thing);
    }
    return [...groups.values()].map((group) => group.map((thing, place) => drawOne(thing, place, group.length)));
  }
}

const tile = () => svg("rect", { x: -47, y: -47, width: 94, height: 94, rx: 12 });

const roundel = (key) => [svg("circle", { r: 22 }), svg("text", {}, key)];

const transform = ({ x, y, size }) => `translate(${x}px, ${y}px) scale(${size / UNIT})`;

/** The points of a hop. Halfway, the pawn is higher and `growth` times as large. */
function hop(from, to, growth) {
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2 - to.size / 5];
  return [from, { x, y, size: to.size * growth }, to];
}

/** How far right and down a pawn stands among others on its square, and its scale. */
function inCrowd(place, count) {
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const pitch = 92 / columns;
  const offset = (index, among) => (index - (among - 1) / 2) * pitch;
  const scale = Math.min(1, 1.45 / columns);
  return [offset(place % columns, columns), 8 + offset(Math.floor(place / columns), rows), scale];
}

/** The same for a choice's key. One or two keep to the foot of the square, and more fill it. */
function keyPlace(place, count) {
  if (count <= 2) return [26 - 44 * (count - 1 - place), 26, 1.1];
  const [right, down, scale] = inCrowd(place, count);
  return [right, down, 1.45 * scale];
}
