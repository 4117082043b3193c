// The server's picture of a board, with pawns and marks laid over it.

import { calm, colour, fill, svg } from "./dom.js";

const SQUARE_MS = 170;
const LONGEST_WALK_MS = 1600;
const JUMP_MS = 900;
/** Pawns and marks are drawn for a square of this size, and then scaled. */
const UNIT = 100;

/** A scene, after the changes that the server lists. This alters it in place. */
export function changed(scene, { players, marks, badges, ...facts }) {
  for (const [name, rows] of Object.entries({ players, marks, badges })) {
    scene[name] ??= new Map();
    for (const [key, row] of rows ?? []) row ? scene[name].set(key, row) : scene[name].delete(key);
  }
  return Object.assign(scene, facts);
}

export class Board {
  #frame;
  #picture;
  #overlay;
  #squares = new Map();
  #pawns = new Map();

  constructor(frame) {
    this.#frame = frame;
  }

  setPicture(picture) {
    const root = new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement;
    this.#squares.clear();
    for (const box of root.querySelectorAll("[data-square]")) {
      const [x, y, size] = ["x", "y", "width"].map((name) => Number(box.getAttribute(name)));
      this.#squares.set(Number(box.dataset.square), { x: x + size / 2, y: y + size / 2, size });
    }
    const { size } = this.#squares.get(1);
    this.#frame.style.setProperty("--across", root.viewBox.baseVal.width / size);
    this.#frame.style.setProperty("--down", root.viewBox.baseVal.height / size);
    root.querySelector("title").remove();
    root.setAttribute("aria-label", `The board: ${picture.summary}`);
    this.#picture = root;
    this.#overlay = root.appendChild(svg("g", { class: "overlay" }));
    fill(this.#frame, root);
  }

  draw(scene) {
    const marks = this.#bySquare(scene.marks.values()).flatMap(([square, together]) =>
      together.map(({ symbol }, place) =>
        this.#put(square, "sign", [-32 + 24 * place, 32, 1], [
          svg("rect", { x: -17, y: -17, width: 34, height: 34, rx: 9 }),
          svg("text", { class: [...symbol].length > 1 && "long" }, symbol),
        ]),
      ),
    );
    const choices = scene.choices.map(({ target }, index) => ({ square: target, number: index + 1 }));
    const aimedAt = this.#bySquare(choices).filter(([square]) => this.#squares.has(square));
    const aims = aimedAt.map(([square]) =>
      this.#put(square, "aim", [0, 0, 1], svg("rect", { x: -47, y: -47, width: 94, height: 94, rx: 12 })),
    );
    const numbers = aimedAt.flatMap(([square, together]) =>
      together.map(({ number }, place) =>
        this.#put(square, "aim", [38 - 34 * (together.length - 1 - place), -44, 0.85], [
          svg("circle", { r: 20 }),
          svg("text", {}, `${number}`),
        ]),
      ),
    );
    const players = [...scene.players.values()].map((player, seat) => ({ ...player, seat }));
    this.#pawns.clear();
    for (const [square, crowd] of this.#bySquare(players)) {
      crowd.forEach(({ name, seat }, place) => {
        const pawn = this.#put(square, `pawn ${colour(seat)}`, inCrowd(place, crowd.length), [
          name === scene.current && svg("circle", { class: "halo", r: 43 }),
          svg("circle", { class: "shadow", r: 35, cy: 5 }),
          svg("circle", { class: "disc", r: 32 }),
          svg("text", {}, scene.letters[seat]),
        ]);
        this.#pawns.set(name, pawn);
      });
    }
    fill(this.#overlay, marks, aims, [...this.#pawns.values()], numbers);
    if (scene.current) this.#reveal(scene.players.get(scene.current).square);
  }

  /** Move a pawn as the server says that it went. `haste` is how many times faster than usual. */
  async move([name, way, origin, target], haste) {
    const pawn = this.#pawns.get(name);
    const [from, to] = [origin, target].map((square) => this.#squares.get(square));
    if (calm() || origin === target) return;
    for (const passing of this.#overlay.querySelectorAll(".aim, .halo")) passing.remove();
    this.#overlay.append(pawn);
    this.#reveal(target);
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

  #bySquare(rows) {
    const groups = new Map();
    for (const row of rows) {
      if (!groups.has(row.square)) groups.set(row.square, []);
      groups.get(row.square).push(row);
    }
    return [...groups];
  }

  /** Scroll a board that is too large for its frame. */
  #reveal(square) {
    const [{ x, y }, view] = [this.#squares.get(square), this.#picture.viewBox.baseVal];
    const frame = this.#frame;
    frame.scrollTo({
      left: ((x - view.x) / view.width) * frame.scrollWidth - frame.clientWidth / 2,
      top: ((y - view.y) / view.height) * frame.scrollHeight - frame.clientHeight / 2,
    });
  }
}

const transform = ({ x, y, size }) => `translate(${x}px, ${y}px) scale(${size / UNIT})`;

/** From one point to another, by way of one between them that is nearer to the eye. */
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
  const scale = Math.min(1, 1.55 / columns);
  return [offset(place % columns, columns), 8 + offset(Math.floor(place / columns), rows), scale];
}
