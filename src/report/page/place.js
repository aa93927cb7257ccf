// Names a place in the report, as in `result2-step15-view2`, and reads such a name.

/** @import { Item } from "./data.js" */

/**
 * Each part counts from 1. One that is left out, or that the report lacks, means the one that is shown first.
 *
 * @typedef {object} Place
 * @property {number} [result]
 * @property {number} [step] A step's own number.
 * @property {number} [row] The place in the list of a row that is no step.
 * @property {number} [view]
 */

const PLACE_PARTS = /** @type {const} */ (["result", "step", "row", "view"]);

/** @param {Place} place */
export function placeName(place) {
  return PLACE_PARTS.flatMap((part) => (place[part] ? [`${part}${place[part]}`] : [])).join("-");
}

/**
 * @param {string} name
 * @returns {Place}
 */
export function parsePlace(name) {
  const parts = [...name.matchAll(/(?:^|-)(result|step|row|view)(\d+)(?=-|$)/g)];
  return Object.fromEntries(parts.map(([, part, number]) => [part, Number(number)]));
}

/**
 * @param {Item[]} items
 * @param {Place} place
 * @returns {number} The index of the item at that place.
 */
export function itemAt(items, { step, row }) {
  const named = items.findIndex(({ number }, index) => (step ? number === step : index + 1 === row));
  return named >= 0 ? named : Math.max(0, items.findIndex((item) => item.isFirstShown));
}
