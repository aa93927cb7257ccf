// Names all that a view marks, under the symbol that marks it. Pointing at a name shows where it is.

import { whyGone } from "./absence.js";
import { livePart, readChain } from "./chain.js";
import { html } from "./dom.js";
import { candidateOf } from "./geometry.js";
import { KEYS, arrowKey, keyLine, markKey, regionKey } from "./keys.js";
import { MARKS } from "./marks.js";

/** @import { ReadLink } from "./chain.js" */
/** @import { Candidate, Cell, Constraint, Literal, View } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Pointed } from "./grid.js" */
/** @import { Key } from "./keys.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Replay } from "./replay.js" */

/** @typedef {Pointed & {name: string}} Named */

/** A step that stands for all the singles of a large grid has thousands of conclusions. */
const MAX_NAMED = 300;

export class Facts {
  #geometry;
  #state;
  #point;

  /**
   * @param {Geometry} geometry
   * @param {Replay} state
   * @param {(pointed: Pointed) => void} point
   */
  constructor(geometry, state, point) {
    this.#geometry = geometry;
    this.#state = state;
    this.#point = point;
  }

  /**
   * @param {View} view
   * @param {boolean} isProved If it is not, the step only says what it does.
   * @param {HTMLElement[]} conditions The lines that name the view's conditions.
   */
  of(view, isProved, conditions) {
    const { concluded = [], support = [] } = view;
    /** @type {(mark: Mark, claim: string) => Key} */
    const claimed = (mark, claim) => markKey(mark, isProved ? mark.meaning : claim);
    const chosen = markKey(MARKS.chosen, view.solutions && "What the solution has there");
    const deadly = isProved ? KEYS.deadly : regionKey("deadly", "Said to be a deadly pattern");
    return [
      ...(view.caption ? [html("p", { class: "caption" }, [view.caption])] : []),
      ...this.#flaws(view),
      ...this.#line(markKey(MARKS.supposed), view.supposed, this.#literal),
      ...this.#line(claimed(MARKS.placed, "Claims to place"), concluded.filter((each) => each > 0), this.#literal),
      ...this.#line(claimed(MARKS.removed, "Claims to remove"), concluded.filter((each) => each < 0), this.#literal),
      ...this.#line(claimed(MARKS.lemma, "Claims that at least one is true"), view.lemmas, this.#clause),
      ...this.#line(chosen, view.chosen, this.#literal),
      ...this.#line(markKey(MARKS.clashing), view.clashing, this.#literal),
      ...this.#line(markKey(MARKS.suggested), view.suggested, this.#literal),
      ...conditions,
      ...this.#line(markKey(MARKS.mend), view.mend, this.#constraint),
      ...this.#chain(view, isProved),
      ...this.#line(markKey(MARKS.cited), support, this.#constraint),
      ...this.#line(KEYS.emptied, support.filter((each) => this.#state.live(each).length === 0), this.#constraint),
      ...this.#line(markKey(MARKS.relation), view.relations, this.#clause),
      ...this.#line(KEYS.covers, view.covers, this.#constraint),
      ...this.#line(deadly, view.deadly, this.#cell),
      ...this.#line(KEYS.differing, view.differing, this.#cell),
      ...this.#line(KEYS.extra, this.#geometry.extraHouses, ({ name, cells }) => ({ name, cells, candidates: [] })),
    ];
  }

  /** @param {View} view */
  #flaws({ flaws = {}, concluded = [] }) {
    /** @type {(literal: Literal) => Named} */
    const candidate = (literal) => this.#named("$", [candidateOf(literal)]);
    /** @type {(literal: Literal) => Named} */
    const absent = (literal) => {
      const { name, candidates } = candidate(literal);
      const { words, placed } = whyGone(this.#geometry, this.#state, concluded, candidates[0]);
      return { name: `${name}: ${words}`, cells: [], candidates: candidates.concat(placed ?? []) };
    };
    /** @type {(sides: Literal[][]) => Named} */
    const broken = (sides) => this.#named("$ ↛ $", ...sides.map((side) => livePart(this.#state, side)));
    const unsaid = flaws.said?.filter((literal) => !this.#state.bearsOut(literal));
    return [
      ...this.#line(KEYS.broken, flaws.brokenLinks, broken),
      ...this.#line(markKey(MARKS.gone), flaws.gone, absent),
      ...this.#line(markKey(MARKS.overlooked), flaws.overlooked, candidate),
      ...this.#line(markKey(MARKS.misfit), flaws.misfits, candidate),
      ...this.#line(markKey(MARKS.unproved), flaws.unproved ?? unsaid, this.#literal),
      ...this.#line(markKey(MARKS.doubted), flaws.unprovedRelations, this.#clause),
      ...this.#line(KEYS.noPattern, flaws.noPattern, this.#constraint),
      ...this.#line(markKey(MARKS.conflicting), flaws.conflicting, this.#literal),
      ...this.#line({ ...KEYS.differing, meaning: "The printed grid and the steps differ in" }, flaws.differing, this.#cell),
      ...this.#line(KEYS.unfilled, flaws.unfilled, this.#cell),
      ...this.#line(markKey(MARKS.stillShown), flaws.stillShown, absent),
      ...this.#line(markKey(MARKS.lacking), flaws.lacking, candidate),
    ];
  }

  /**
   * @param {View} view
   * @param {boolean} isProved
   */
  #chain(view, isProved) {
    const links = readChain(this.#geometry, this.#state, view);
    if (links.length === 0) return [];
    /** @type {(link: ReadLink) => Named} */
    const link = ({ name, within, isRelation, tails, heads }) => {
      const sides = tails.length === 0 && heads.length > 0 ? this.#named("the case $", heads) : this.#named("$ → $", tails, heads);
      const where = within !== null ? `${this.#geometry.constraintName(within)}: ` : isRelation ? "OR: " : "";
      return { ...sides, name: `${name}. ${where}${sides.name}`, cells: within === null ? [] : this.#geometry.cells(within) };
    };
    const others = links.flatMap(({ name, ofOthers }) =>
      ofOthers.map(({ cause, candidates }) => this.#named(`${name}. $ by $`, candidates, cause)),
    );
    const isCycle = view.chain === "cycle";
    const meaning = isCycle ? "Links of a cycle: with no other candidate left, just one end is true" : KEYS.strong.meaning;
    const keys = [
      links.some(({ ofTails }) => ofTails.length > 0) && KEYS.weak,
      links.some(({ ofOthers, ofTargets }) => ofOthers.length + ofTargets.length > 0) && KEYS.denial,
      links.some(({ isRelation, tails, heads }) => (tails.length > 1 && !isRelation) || heads.length > 1) && KEYS.group,
      ...(isCycle ? [MARKS.cycled] : [MARKS.left, MARKS.right]).map((mark) => markKey(mark)),
    ];
    return [
      ...this.#line(arrowKey("strong", isProved ? meaning : meaning.replace(":", ", as claimed:")), links, link),
      ...this.#line(markKey(MARKS.ruledOut), others, (named) => named),
      ...keys.flatMap((key) => (key ? keyLine(key) : [])),
    ];
  }

  /**
   * @template T
   * @param {Key} key
   * @param {T[] | undefined} things
   * @param {(thing: T) => Named} name
   */
  #line(key, things = [], name) {
    if (things.length === 0) return [];
    const names = things.slice(0, MAX_NAMED).map((thing) => chip(name(thing), this.#point));
    return [keyLine(key, [...names, things.length > MAX_NAMED ? ` and ${things.length - MAX_NAMED} more` : ""])];
  }

  /**
   * @param {string} words Each `$` stands for the next group.
   * @param {Candidate[][]} groups
   * @returns {Named}
   */
  #named(words, ...groups) {
    const names = groups.map((group) => group.map((each) => this.#geometry.candidateName(each)).join(" ") || "∅");
    return { name: words.replaceAll("$", () => names.shift() ?? ""), cells: [], candidates: groups.flat() };
  }

  /** @type {(literals: Literal[]) => Named} */
  #clause = (literals) => ({
    name: literals.map((literal) => this.#geometry.literalName(literal)).join(" or ") || "none: a contradiction",
    cells: [],
    candidates: literals.map(candidateOf),
  });

  /** @type {(literal: Literal) => Named} */
  #literal = (literal) => this.#clause([literal]);

  /** @type {(constraint: Constraint) => Named} */
  #constraint = (constraint) => ({
    name: this.#geometry.constraintName(constraint),
    cells: this.#geometry.cells(constraint),
    candidates: this.#state.live(constraint),
  });

  /** @type {(cell: Cell) => Named} */
  #cell = (cell) => ({ name: this.#geometry.cellName(cell), cells: [cell], candidates: [] });
}

/**
 * @param {Named} named
 * @param {(pointed: Pointed) => void} point
 */
export function chip(named, point) {
  const button = html("button", { type: "button", class: "chip" }, [named.name]);
  button.onmouseenter = button.onfocus = button.onclick = () => point(named);
  button.onmouseleave = button.onblur = () => point({ cells: [], candidates: [] });
  return button;
}
