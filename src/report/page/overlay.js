// Draws what a view says over the pencil marks: constraints, links, relations, conclusions and flaws.

import { whyGone } from "./absence.js";
import { livePart, readChain } from "./chain.js";
import { svg } from "./dom.js";
import { candidateOf } from "./geometry.js";
import { Labels } from "./labels.js";
import { MARKS } from "./marks.js";
import { HALO, arrow, marked, reachOf, region, through } from "./shapes.js";

/** @import { ReadLink } from "./chain.js" */
/** @import { Candidate, Cell, Constraint, Flaws, Literal, View } from "./data.js" */
/** @import { Box } from "./labels.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Layout, Point, Spot } from "./shapes.js" */
/** @import { Spots } from "./spots.js" */

/** Past this many houses their outlines would hide each other, and past this many bands or causes, the digits. */
const [MAX_OUTLINES, MAX_BANDS, MAX_CAUSES] = [6, 40, 6];

/** @type {(candidates: Candidate[]) => Literal[]} */
const placing = (candidates) => candidates.map((candidate) => candidate + 1);

/** The marks of one view on one grid. Those in `under` go below the digits, and those in `over` above. */
export class Overlay {
  /** @type {SVGElement[]} */
  under = [];
  /** @type {SVGElement[]} */
  over = [];
  /** @type {SVGElement[]} Above the grid's lines, and below the digits, so that they hide no neighbour. */
  halos = [];
  /** @type {Map<Candidate, SVGElement>} */
  #citedMarks = new Map();
  /** @type {Box[]} */
  #markBoxes = [];
  /** @type {Parameters<Labels["add"]>[]} They are placed last, once it is known what they must keep clear of. */
  #labels = [];
  #layout;
  #geometry;
  #state;
  #spots;

  /**
   * @param {Layout} layout
   * @param {Replay} state
   * @param {View} view
   * @param {Spots} spots
   */
  constructor(layout, state, view, spots) {
    this.#layout = layout;
    this.#geometry = layout.geometry;
    this.#state = state;
    this.#spots = spots;
    const { concluded = [], supposed = [], suggested = [], links = [], flaws = {} } = view;
    const changed = new Set([...concluded, ...suggested].map((literal) => this.#geometry.cell(candidateOf(literal))));
    this.#region([...changed], "changed", 0);
    for (const cell of view.differing ?? []) this.#region([cell], "differing", 3);
    for (const cell of view.deadly ?? []) this.#region([cell], "deadly", 2);
    for (const cover of view.covers ?? []) this.#region(this.#geometry.cells(cover), "cover", 5);
    this.#constraints(view.support ?? [], MARKS.cited, new Set(links.map(([constraint]) => constraint)));
    this.#constraints(view.mend ?? [], MARKS.mend, new Set());
    for (const clause of view.relations ?? []) this.#clause(clause, MARKS.relation, links.length === 0);
    this.#flaws(flaws, concluded);
    this.#chain(readChain(this.#geometry, state, view), view.chain === "cycle");
    for (const [from, to] of flaws.brokenLinks ?? []) this.#brokenLink(from, to, links.length === 0);
    for (const clause of view.lemmas ?? []) this.#clause(clause, MARKS.lemma, true);
    this.#literals(view.clashing, MARKS.clashing);
    this.#literals(suggested, MARKS.suggested);
    // A counter-example makes true the very candidate that is removed or supposed. Both marks must show.
    const onTop = new Set([...concluded, ...supposed].map(candidateOf));
    for (const literal of view.chosen ?? []) {
      this.#literals([literal], { ...MARKS.chosen, isHalo: onTop.has(candidateOf(literal)) });
    }
    this.#literals(supposed, MARKS.supposed);
    for (const literal of concluded) this.#literals([literal], literal > 0 ? MARKS.placed : MARKS.removed);
    const labels = new Labels(layout, spots, this.#markBoxes);
    for (const label of this.#labels) this.over.push(labels.add(...label));
  }

  /**
   * @param {Literal[] | undefined} literals
   * @param {Mark} mark
   */
  #literals(literals = [], mark) {
    for (const literal of literals) {
      const candidate = candidateOf(literal);
      const spot = this.#spots.of(candidate);
      const node = marked(mark, spot, this.#geometry.symbol(candidate), literal < 0);
      // Any other mark says more than that the candidate is cited.
      this.#citedMarks.get(candidate)?.setAttribute("display", "none");
      if (mark === MARKS.cited) this.#citedMarks.set(candidate, node);
      // The cell draws its own digits above a halo.
      node.classList.toggle("bare", mark.isHalo === true && this.#spots.isDrawn(candidate));
      const reach = reachOf(mark.shape) * spot.radius * (mark.isHalo ? HALO : 1);
      this.#markBoxes.push({ x: spot.x, y: spot.y, across: reach, down: reach });
      (mark.isHalo ? this.halos : this.over).push(node);
    }
  }

  /**
   * @param {Cell[]} cells
   * @param {string} name
   * @param {number} inset
   */
  #region(cells, name, inset) {
    this.under.push(region(this.#layout, cells, name, inset));
  }

  /**
   * @param {Candidate[]} candidates
   * @param {string} name
   */
  #line(candidates, name) {
    return svg("path", { class: name, d: through(candidates.map((candidate) => this.#spots.of(candidate))) });
  }

  /**
   * Outlines each cell and house, and joins the live candidates of a house with a band.
   *
   * @param {Constraint[]} constraints
   * @param {Mark} mark
   * @param {Set<Constraint | null>} chained Those that an arrow shows.
   */
  #constraints(constraints, mark, chained) {
    const geometry = this.#geometry;
    const houses = new Set(constraints.map((constraint) => geometry.house(constraint)).filter((house) => !!house));
    const outlined = new Set(houses.size <= MAX_OUTLINES && chained.size === 0 ? houses : []);
    const marks = new Set();
    for (const constraint of constraints) {
      const [house, live] = [geometry.house(constraint), this.#state.live(constraint)];
      for (const candidate of live) marks.add(candidate + 1);
      if (live.length === 0) {
        this.#region(geometry.cells(constraint), "emptied", 3);
      } else if (!house) {
        this.#region([constraint], `${mark.name}-cell`, 2.5);
      } else if (outlined.delete(house)) {
        this.#region(house.cells, `${mark.name}-house`, 2.5);
      }
      if (house && live.length > 1 && !chained.has(constraint) && constraints.length <= MAX_BANDS) {
        this.under.push(this.#line(live, `${mark.name}-band`));
      }
    }
    this.#literals([...marks], mark);
  }

  /**
   * @param {Literal[]} clause
   * @param {Mark} mark
   * @param {boolean} isJoined Among a chain's arrows, one more line would only confuse.
   */
  #clause(clause, mark, isJoined) {
    if (isJoined && clause.length > 1) this.under.push(this.#line(clause.map(candidateOf), "alternatives"));
    this.#literals(clause, mark);
  }

  /**
   * @param {Flaws} flaws
   * @param {Literal[]} concluded
   */
  #flaws(flaws, concluded) {
    const { gone = [], unproved = [], said = [] } = flaws;
    for (const cell of flaws.differing ?? []) this.#region([cell], "differing", 3);
    this.#region(flaws.unfilled ?? [], "unfilled", 2.5);
    for (const place of flaws.noPattern ?? []) this.#region(this.#geometry.cells(place), "no-pattern", 2.5);
    const misprinted = [...(flaws.stillShown ?? []), ...(flaws.lacking ?? [])];
    this.#region([...new Set(misprinted.map((literal) => this.#geometry.cell(candidateOf(literal))))], "misprinted", 0);
    for (const clause of flaws.unprovedRelations ?? []) this.#clause(clause, MARKS.doubted, true);
    this.#literals(unproved.filter((literal) => !gone.includes(literal)), MARKS.unproved);
    this.#literals(said.filter((literal) => !this.#state.bearsOut(literal)), MARKS.unproved);
    this.#literals(flaws.misfits, MARKS.misfit);
    this.#literals(flaws.overlooked, MARKS.overlooked);
    this.#literals(gone, MARKS.gone);
    this.#literals(flaws.conflicting, MARKS.conflicting);
    this.#literals(flaws.stillShown, MARKS.stillShown);
    this.#literals(flaws.lacking, MARKS.lacking);
    for (const candidate of gone.slice(0, MAX_CAUSES).map(candidateOf)) {
      const { placed } = whyGone(this.#geometry, this.#state, concluded, candidate);
      const isApart = placed !== undefined && this.#geometry.cell(placed) !== this.#geometry.cell(candidate);
      if (isApart) this.#arrow([placed], [candidate], "cause", this.over);
    }
  }

  /**
   * A solid arrow runs along each link. A dashed one comes to its tail, and a thin one to each of its
   * other candidates, from what rules that out.
   *
   * @param {ReadLink[]} links
   * @param {boolean} isCycle
   */
  #chain(links, isCycle) {
    for (const { name, isRelation, tails, heads, ofTails, ofOthers, ofTargets } of links) {
      if (tails.length > 1) this.under.push(this.#line(tails, isRelation ? "alternatives" : "group"));
      if (heads.length > 1) this.under.push(this.#line(heads, "group"));
      for (const { cause, candidates } of [...ofOthers, ...ofTargets]) {
        for (const other of candidates) this.#arrow(cause, [other], "denial", this.halos);
      }
      for (const { cause, candidates } of ofTails) this.#arrow(cause, candidates, "weak", this.over);
      const places = this.#arrow(tails, heads, "strong", this.over);
      const ends = [...tails, ...heads].map((candidate) => this.#spots.of(candidate));
      const text = heads.length > 0 ? name : `${name} ∅`;
      if (ends.length > 0) this.#labels.push([places ?? [{ x: ends[0].x, y: ends[0].y - ends[0].radius }], text, "link-label"]);
    }
    const others = new Set(links.flatMap(({ ofOthers }) => ofOthers.flatMap(({ candidates }) => candidates)));
    this.#literals(placing([...others]).map((literal) => -literal), MARKS.ruledOut);
    this.#literals(placing(links.flatMap(({ tails }) => tails)), isCycle ? MARKS.cycled : MARKS.left);
    this.#literals(placing(links.flatMap(({ heads }) => heads)), isCycle ? MARKS.cycled : MARKS.right);
  }

  /**
   * @param {Literal[]} from
   * @param {Literal[]} to
   * @param {boolean} marksEnds They have marks already where the whole chain is drawn.
   */
  #brokenLink(from, to, marksEnds) {
    const [tails, heads] = [livePart(this.#state, from), livePart(this.#state, to)];
    const places = this.#arrow(tails, heads, "broken", this.over);
    if (places) this.#labels.unshift([places, "✗", "break-label"]);
    if (marksEnds || !places) this.#literals(placing([...tails, ...heads]), MARKS.loose);
  }

  /**
   * Joins two groups where they come closest.
   *
   * @param {Candidate[]} tails
   * @param {Candidate[]} heads
   * @param {string} name
   * @param {SVGElement[]} layer
   * @returns {Point[] | undefined} The places for a label, unless a group is empty.
   */
  #arrow(tails, heads, name, layer) {
    if (tails.length === 0 || heads.length === 0) return undefined;
    /** @type {(group: Candidate[], to: Spot) => Spot} */
    const nearest = (group, { x, y }) =>
      group
        .map((candidate) => this.#spots.of(candidate))
        .reduce((a, b) => (Math.hypot(b.x - x, b.y - y) < Math.hypot(a.x - x, a.y - y) ? b : a));
    const to = nearest(heads, this.#spots.of(tails[0]));
    // Bowing inwards keeps an arrow within its cell, or else within the grid.
    const cell = this.#geometry.cell(heads[0]);
    const middle = { x: this.#layout.size / 2, y: this.#layout.size / 2 };
    const towards = cell === this.#geometry.cell(tails[0]) ? this.#layout.centre(cell) : middle;
    const { node, along, vital } = arrow(nearest(tails, to), to, name, towards);
    layer.push(node);
    // The other kinds are faint, or have labels of their own that keep clear of them.
    if (name === "weak") this.#markBoxes.push(...vital.map((point) => ({ ...point, across: 3, down: 3 })));
    return along;
  }
}
