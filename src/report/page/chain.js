// Reads a chain against the state: what rules out each link's tail, and its other candidates.

import { candidateOf } from "./geometry.js";

/** @import { Candidate, Constraint, Literal, View } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Replay } from "./replay.js" */

/** @typedef {Candidate[]} Truth A target, or a link's head. One of its candidates is true. */
/** @typedef {{cause: Truth, candidates: Candidate[]}} Denial */

/**
 * @typedef {object} ReadLink
 * @property {string} name
 * @property {Constraint | null} within
 * @property {boolean} isRelation Its sides are the guardians of a cited relation, so its tails are no group.
 * @property {Candidate[]} tails
 * @property {Candidate[]} heads
 * @property {Denial[]} ofTails
 * @property {Denial[]} ofOthers For the live candidates of its constraint that it does not print.
 * @property {Denial[]} ofTargets By its head, if it ends the chain or a case.
 */

/**
 * Links are lettered, since a number would pass for a pencil mark.
 *
 * @param {number} index
 */
function linkName(index) {
  return `${"abcdefghijklmnopqrstuvwxyz"[index % 26]}${index < 26 ? "" : Math.floor(index / 26) + 1}`;
}

/**
 * A group is printed whole. Its dead members play no part, unless it has no others.
 *
 * @param {Replay} state
 * @param {Literal[]} side
 */
export function livePart(state, side) {
  const all = side.map(candidateOf);
  const live = all.filter((candidate) => state.isAlive(candidate));
  return live.length > 0 ? live : all;
}

/**
 * @param {Geometry} geometry
 * @param {Replay} state
 * @param {View} view
 * @returns {ReadLink[]}
 */
export function readChain(geometry, state, { links = [], concluded = [], relations = [], flaws, chain }) {
  const cited = [...relations, ...(flaws?.unprovedRelations ?? [])];
  const targets = concluded.filter((literal) => literal < 0).map(candidateOf);
  /** @type {(truth: Candidate[], candidate: Candidate) => boolean} */
  const rulesOut = (truth, candidate) => truth.length > 0 && truth.every((each) => geometry.linked(each, candidate));
  /** @type {(candidates: Candidate[], truths: Truth[]) => Denial[]} Each goes to the first truth that rules it out. */
  const denials = (candidates, truths) => {
    /** @type {Map<Truth, Candidate[]>} */
    const found = new Map();
    for (const candidate of candidates) {
      const cause = truths.find((truth) => rulesOut(truth, candidate));
      if (cause) found.set(cause, [...(found.get(cause) ?? []), candidate]);
    }
    return [...found].map(([cause, denied]) => ({ cause, candidates: denied }));
  };
  /** @type {(index: number) => boolean} */
  const opensCase = (index) => chain === "cases" && links[index][0] === null && links[index][1].length === 0;

  // A case supposes its own start, and not the target. The chain must work for each target alone.
  const supposed = chain === "cases" ? [] : targets;
  const anyTarget = supposed.map((target) => [target]);
  /** @type {Truth[]} The latest is first. In a braid, the cause need not be the head just before. */
  let earlier = [];
  return links.map(([within, left, right], index) => {
    const [name, tails, heads] = [linkName(index), livePart(state, left), livePart(state, right)];
    if (opensCase(index)) earlier = [];
    const others = within === null ? [] : state.live(within).filter((each) => ![...tails, ...heads].includes(each));
    const ofOthers = denials(others, [supposed, ...earlier]);
    const isRelation = within === null && cited.some((clause) => [...left, ...right].every((each) => clause.includes(each)));
    const link = { name, within, isRelation, tails, heads, ofOthers };
    if (chain === "cycle") return { ...link, ofTails: [], ofTargets: [] };
    const ofTails = denials(tails, [...earlier, ...anyTarget]);
    earlier = [heads, ...earlier];
    const isLast = index + 1 === links.length || opensCase(index + 1);
    return { ...link, ofTails, ofTargets: isLast ? denials(targets, [heads]) : [] };
  });
}
