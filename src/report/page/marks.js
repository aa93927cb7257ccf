// The kinds of mark that a candidate can bear, and what each means.

/** @import { Shape } from "./shapes.js" */

/**
 * @typedef {object} Mark
 * @property {Shape} shape
 * @property {string} name Its class in the style sheet.
 * @property {string} meaning
 * @property {boolean} [isHalo] It is larger and lies beneath, so that it shows round any other mark.
 */

/** @satisfies {Record<string, Mark>} */
export const MARKS = {
  placed: { shape: "square", name: "placed", meaning: "Places" },
  removed: { shape: "circle", name: "removed", meaning: "Removes" },
  supposed: { shape: "pentagon", name: "supposed", meaning: "Supposes" },
  chosen: { shape: "diamond", name: "chosen", meaning: "True in the counter-example" },
  clashing: { shape: "burst", name: "clashing", meaning: "Givens that clash" },
  suggested: { shape: "square", name: "suggested", meaning: "Suggested" },
  lemma: { shape: "hexagon", name: "lemma", meaning: "Proves that at least one is true" },
  relation: { shape: "hexagon", name: "relation", meaning: "Cites that at least one is true" },
  cited: { shape: "square", name: "cited", meaning: "Checked against these constraints" },
  mend: { shape: "circle", name: "mend", meaning: "Would follow with these too" },
  left: { shape: "circle", name: "left", meaning: "A tail: taken as false" },
  right: { shape: "circle", name: "right", meaning: "A head: taken as true" },
  cycled: { shape: "circle", name: "cycled", meaning: "On the cycle" },
  ruledOut: { shape: "circle", name: "ruled-out", meaning: "A link's other candidates, and what rules each out" },
  loose: { shape: "circle", name: "loose", meaning: "An end of a broken link" },
  unproved: { shape: "square", name: "unproved", meaning: "Not proved", isHalo: true },
  doubted: { shape: "hexagon", name: "doubted", meaning: "Cited, but proved by no earlier step", isHalo: true },
  overlooked: { shape: "burst", name: "overlooked", meaning: "Still alive, which the step does not allow for", isHalo: true },
  gone: { shape: "circle", name: "gone", meaning: "Already gone", isHalo: true },
  misfit: { shape: "pentagon", name: "misfit", meaning: "Does not fit the pattern", isHalo: true },
  conflicting: { shape: "burst", name: "conflicting", meaning: "Repeated in a house, or not allowed in its cell" },
  stillShown: { shape: "circle", name: "still-shown", meaning: "In the printed grid, but gone from the state" },
  lacking: { shape: "square", name: "lacking", meaning: "Alive in the state, but not in the printed grid" },
};
