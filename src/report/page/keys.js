// The legend: a small picture of each kind of mark, with what it means.

import { html, svg } from "./dom.js";
import { MARKS } from "./marks.js";
import { arrow, digitText, marked } from "./shapes.js";

/** @import { Mark } from "./marks.js" */

/** @typedef {{meaning: string, picture: () => SVGElement[]}} Key One line of the legend. */

const SAMPLE = { x: 0, y: 0, radius: 9.4 };
/** A digit here would be read with the words beside it, as in "5 Places". */
const ANY_DIGIT = "n";

/**
 * @param {Mark} mark
 * @returns {Key}
 */
export function markKey(mark, meaning = mark.meaning) {
  return { meaning, picture: () => [marked(mark, SAMPLE, ANY_DIGIT, mark === MARKS.removed || mark === MARKS.ruledOut)] };
}

/** @type {(name: string, meaning: string) => Key} */
export const regionKey = (name, meaning) => ({
  meaning,
  picture: () => [
    svg("g", { class: `region ${name}` }, ["area", "edge"].map((part) => svg("path", { class: part, d: "M-11-11h22v22h-22z" }))),
  ],
});

/** @type {(name: string, meaning: string) => Key} */
export const arrowKey = (name, meaning) => ({
  meaning,
  picture: () => [arrow({ x: -15, y: 6, radius: 1 }, { x: 15, y: 6, radius: 1 }, name, SAMPLE).node],
});

/** @type {(name: string, meaning: string, text?: string) => Key} */
const digitKey = (name, meaning, text = ANY_DIGIT) => ({
  meaning,
  picture: () => [svg("g", { class: name }, [digitText({ ...SAMPLE, radius: 13 / Math.sqrt(text.length) }, text)])],
});

/** @satisfies {Record<string, Key>} */
export const KEYS = {
  strong: arrowKey("strong", "Links: with no other candidate left, the head is true. ∅: no head"),
  weak: arrowKey("weak", "What rules out a tail"),
  denial: arrowKey("denial", "What rules out any other candidate"),
  group: { meaning: "A group: as a head, at least one of it is true", picture: () => [svg("path", { class: "group", d: "M-3 0h6" })] },
  broken: arrowKey("broken", "A link that does not hold"),
  cause: arrowKey("cause", "From the placed digit that rules it out"),
  emptied: regionKey("emptied", "No candidate is left in"),
  unfilled: regionKey("unfilled", "Still empty"),
  noPattern: regionKey("no-pattern", "The pattern does not hold at"),
  changed: regionKey("changed", "A cell that changes"),
  covers: regionKey("cover", "Cover sets"),
  deadly: regionKey("deadly", "Deadly pattern"),
  differing: regionKey("differing", "Cells that differ"),
  extra: regionKey("extra", "Further houses"),
  citedCell: regionKey("cited-cell", "A cited cell or house; a band joins a digit's places in a house"),
  given: digitKey("given", "A given"),
  deduced: digitKey("deduced", "Placed by an earlier step or an assumption, or filled in by a solution"),
  hypothetical: digitKey("hypothetical", "Placed under a hypothesis"),
  crowded: digitKey("crowded", "A cell with this many candidates; point at it to list them", "(20)"),
};

/**
 * @param {Key} key
 * @param {(Node | string)[]} [names]
 */
export function keyLine({ meaning, picture }, names = []) {
  const sample = svg("svg", { class: "sample", viewBox: "-16 -16 32 32", "aria-hidden": "true" }, picture());
  return html("div", { class: "key" }, [sample, html("div", {}, [html("div", {}, [meaning]), ...names])]);
}

/** Every kind of mark, whether it is in use or not. */
export function legend() {
  return [...Object.values(MARKS).map((mark) => markKey(mark)), ...Object.values(KEYS)].map((key) => keyLine(key));
}
