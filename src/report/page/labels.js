// Finds each label a place, near what it names, at which it covers no digit and no other label.

import { svg } from "./dom.js";
import { CELL_SIZE, through } from "./shapes.js";

/** @import { Cell } from "./data.js" */
/** @import { Layout, Point } from "./shapes.js" */
/** @import { Spots } from "./spots.js" */

/** @typedef {Point & {across: number, down: number}} Box Its middle, and how far it reaches from there. */

/** How far a label may stray before a smaller one is tried, and how far the smallest may. */
const [NEAR, FAR] = [0.7 * CELL_SIZE, 4 * CELL_SIZE];
const SEARCH_STEP = 2.5;

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) =>
  Math.abs(one.x - other.x) < one.across + other.across && Math.abs(one.y - other.y) < one.down + other.down;

/**
 * The best places first, and then rings round the very best.
 *
 * @param {Point[]} best
 * @param {number} reach
 */
function* placesNear(best, reach) {
  yield* best;
  const [{ x, y }] = best;
  for (let radius = SEARCH_STEP; radius <= reach; radius += SEARCH_STEP) {
    for (let angle = 0; angle < 2 * Math.PI; angle += SEARCH_STEP / radius) {
      yield { x: x + radius * Math.sin(angle), y: y - radius * Math.cos(angle) };
    }
  }
}

export class Labels {
  /** @type {Map<Cell, Box[]>} */
  #digits = new Map();
  #taken;
  #layout;
  #spots;

  /**
   * @param {Layout} layout
   * @param {Spots} spots
   * @param {Box[]} marks
   */
  constructor(layout, spots, marks) {
    this.#layout = layout;
    this.#spots = spots;
    this.#taken = [...marks];
  }

  /**
   * @param {Point[]} best Where it would best stand.
   * @param {string} text Where there is no room, only its first word is shown.
   * @param {string} name
   */
  add(best, text, name) {
    const [word] = text.split(" ");
    /** @type {[text: string, scale: number, reach: number][]} */
    const attempts = [[text, 1, NEAR], [word, 1, NEAR], [word, 0.7, NEAR], [word, 0.5, FAR]];
    for (const [shown, scale, reach] of attempts) {
      const size = { across: (3.5 + 2.5 * shown.length) * scale, down: 6.2 * scale };
      for (const place of placesNear(best, reach)) {
        const box = { ...place, ...size };
        if (!this.#isFree(box)) continue;
        this.#taken.push(box);
        return label(box, shown, name, best.includes(place) ? undefined : best[0]);
      }
    }
    // The list beside the grid still names the link.
    return svg("g");
  }

  /** @param {Box} box */
  #isFree(box) {
    const { size, geometry } = this.#layout;
    const [xs, ys] = [[box.x - box.across, box.x + box.across], [box.y - box.down, box.y + box.down]];
    if ([...xs, ...ys].some((edge) => edge < -3 || edge > size + 3)) return false;
    /** @type {(edge: number) => number} */
    const line = (edge) => Math.min(Math.max(Math.floor(edge / CELL_SIZE), 0), geometry.side - 1);
    const cells = ys.flatMap((y) => xs.map((x) => line(y) * geometry.side + line(x)));
    /** @type {(other: Box) => boolean} */
    const isCovered = (other) => overlap(box, other);
    return !cells.some((cell) => this.#digitsIn(cell).some(isCovered)) && !this.#taken.some(isCovered);
  }

  /** @param {Cell} cell */
  #digitsIn(cell) {
    const known = this.#digits.get(cell);
    if (known) return known;
    const { geometry, markFill } = this.#layout;
    const boxes = [this.#spots.filling(cell), this.#spots.pencilled(cell)].flatMap((candidates, isSmall) =>
      candidates.map((candidate) => {
        const { x, y, radius } = this.#spots.of(candidate);
        const size = radius * (isSmall ? markFill : 1.7);
        return { x, y, across: 0.33 * size * geometry.symbol(candidate).length, down: (isSmall ? 0.64 : 0.4) * size };
      }),
    );
    this.#digits.set(cell, boxes);
    return boxes;
  }
}

/**
 * @param {Box} box
 * @param {string} text
 * @param {string} name
 * @param {Point | undefined} anchor A thread leads there, if the label had to move.
 */
function label({ x, y, across, down }, text, name, anchor) {
  return svg("g", { class: name }, [
    anchor ? svg("path", { d: through([anchor, { x, y }]) }) : "",
    svg("rect", { x: x - across, y: y - down, width: 2 * across, height: 2 * down, rx: down / 2 }),
    svg("text", { x, y, dy: "0.32em", "font-size": down * 1.8 }, [text]),
  ]);
}
