// Draws what a view says over the pencil marks: constraints, links, relations and conclusions.

import { svg } from "./dom.js";
import { candidateOf } from "./geometry.js";
import { arrow, marked, through } from "./shapes.js";

/** @import { Candidate, Cell, Constraint, Link, Literal, View } from "./data.js" */
/** @import { Layout, Point, Shape, Spot } from "./shapes.js" */
/** @import { Replay } from "./replay.js" */

/** @typedef {{shape: Shape, name: string, meaning: string}} Mark `name` is its class in the style sheet. */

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
  cited: { shape: "square", name: "cited", meaning: "Cites these constraints" },
  mend: { shape: "circle", name: "mend", meaning: "Would follow with these too" },
  left: { shape: "circle", name: "left", meaning: "Taken as false in the chain" },
  right: { shape: "circle", name: "right", meaning: "Taken as true in the chain" },
};

/** Past this many houses their outlines would hide each other, and past this many bands, the digits. */
const [MAX_OUTLINES, MAX_BANDS] = [6, 40];
/** Of three slots by three, all but the middle one. */
const OUTER_SLOTS = [2, 0, 8, 6, 5, 3, 1, 7];

/** The marks of one view on one grid. Those in `under` go below the digits, and those in `over` above. */
export class Overlay {
  /** @type {SVGElement[]} */
  under = [];
  /** @type {SVGElement[]} */
  over = [];
  /** @type {Map<Candidate, Spot>} */
  #spots = new Map();
  /** @type {Map<Cell, number>} How many marks in each cell stand where no pencil mark does. */
  #spareSlotsTaken = new Map();
  /** @type {Map<Candidate, SVGElement>} */
  #citedMarks = new Map();
  #onTop;
  #layout;
  #geometry;
  #state;
  #solution;

  /**
   * @param {Layout} layout
   * @param {Replay} state
   * @param {View} view
   * @param {number[] | undefined} solution
   */
  constructor(layout, state, view, solution) {
    this.#layout = layout;
    this.#geometry = layout.geometry;
    this.#state = state;
    this.#solution = solution;
    const { concluded = [], supposed = [], links = [] } = view;
    this.#onTop = new Set([...concluded, ...supposed].map(candidateOf));
    const changed = new Set(concluded.map((literal) => this.#geometry.cell(candidateOf(literal))));
    this.#region([...changed], "changed", 0);
    for (const cell of view.differing ?? []) this.#region([cell], "differing", 3);
    for (const cell of view.deadly ?? []) this.#region([cell], "deadly", 2);
    for (const cover of view.covers ?? []) this.#region(this.#geometry.cells(cover), "cover", 5);
    this.#constraints(view.support ?? [], MARKS.cited, new Set(links.map(([constraint]) => constraint)));
    this.#constraints(view.mend ?? [], MARKS.mend, new Set());
    for (const clause of view.relations ?? []) this.#clause(clause, MARKS.relation);
    this.#chain(links, concluded);
    for (const clause of view.lemmas ?? []) this.#clause(clause, MARKS.lemma);
    this.#literals(view.clashing, MARKS.clashing);
    this.#literals(view.suggested, MARKS.suggested);
    this.#literals(view.chosen, MARKS.chosen);
    this.#literals(supposed, MARKS.supposed);
    for (const literal of concluded) this.#literals([literal], literal > 0 ? MARKS.placed : MARKS.removed);
  }

  /**
   * Where a candidate stands, even one that is no longer alive.
   *
   * @param {Candidate} candidate
   */
  spot(candidate) {
    const known = this.#spots.get(candidate);
    if (known) return known;
    const cell = this.#geometry.cell(candidate);
    const solved = this.#solution && [cell * this.#geometry.side + this.#solution[cell] - 1];
    const filling = solved ?? this.#state.placed(cell);
    const spot = filling.length > 0 ? this.#inFilledCell(candidate, filling) : this.#inOpenCell(candidate);
    this.#spots.set(candidate, spot);
    return spot;
  }

  /**
   * The cell's digit takes the middle, and any other a corner or an edge.
   *
   * @param {Candidate} candidate
   * @param {Candidate[]} filling
   */
  #inFilledCell(candidate, filling) {
    const cell = this.#geometry.cell(candidate);
    if (filling.includes(candidate)) return this.#layout.centre(cell);
    return this.#layout.pencil(cell, OUTER_SLOTS[this.#takeSpareSlot(cell) % OUTER_SLOTS.length], 9);
  }

  /** @param {Candidate} candidate */
  #inOpenCell(candidate) {
    const { side } = this.#geometry;
    const cell = this.#geometry.cell(candidate);
    if (!this.#layout.packsMarks) return this.#layout.pencil(cell, this.#geometry.digit(candidate), side);
    const live = this.#state.live(cell);
    if (live.length > this.#layout.maxMarks) return this.#inFilledCell(candidate, []);
    const slot = live.includes(candidate) ? live.indexOf(candidate) : live.length + this.#takeSpareSlot(cell);
    return this.#layout.pencil(cell, slot, Math.max(live.length, slot + 1));
  }

  /** @param {Cell} cell */
  #takeSpareSlot(cell) {
    const taken = this.#spareSlotsTaken.get(cell) ?? 0;
    this.#spareSlotsTaken.set(cell, taken + 1);
    return taken;
  }

  /**
   * @param {Literal[] | undefined} literals
   * @param {Mark} mark
   */
  #literals(literals = [], mark) {
    for (const literal of literals) {
      const candidate = candidateOf(literal);
      const spot = this.spot(candidate);
      // A counter-example makes true the very candidate that is removed or supposed. Both marks must show.
      const radius = spot.radius * (mark === MARKS.chosen && this.#onTop.has(candidate) ? 1.4 : 1);
      const node = marked(mark, { ...spot, radius }, `${this.#geometry.digit(candidate) + 1}`, literal < 0);
      // Any other mark says more than that the candidate is cited.
      this.#citedMarks.get(candidate)?.setAttribute("display", "none");
      if (mark === MARKS.cited) this.#citedMarks.set(candidate, node);
      this.over.push(node);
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
        const d = through(live.map((candidate) => this.spot(candidate)));
        this.under.push(svg("path", { class: `${mark.name}-band`, d }));
      }
    }
    this.#literals([...marks], mark);
  }

  /**
   * @param {Literal[]} clause
   * @param {Mark} mark
   */
  #clause(clause, mark) {
    if (clause.length > 1) {
      const d = through(clause.map((literal) => this.spot(candidateOf(literal))));
      this.over.push(svg("path", { class: "alternatives", d }));
    }
    this.#literals(clause, mark);
  }

  /**
   * A solid arrow runs along each link. A dashed one comes from the latest true candidate that
   * rules out its left side: in a braid that need not be the one just before.
   *
   * @param {Link[]} links
   * @param {Literal[]} concluded
   */
  #chain(links, concluded) {
    const truths = concluded.filter((literal) => literal < 0).map(candidateOf).reverse();
    /** @type {SVGElement[]} */
    const labels = [];
    links.forEach(([, left, right], index) => {
      const [lefts, rights] = [left.map(candidateOf), right.map(candidateOf)];
      const cause = truths.findLast((truth) => lefts.some((candidate) => this.#geometry.linked(truth, candidate)));
      if (cause !== undefined) {
        this.#arrow([cause], lefts.filter((candidate) => this.#geometry.linked(cause, candidate)), "weak");
      }
      const place = this.#arrow(lefts, rights, "strong");
      if (place) {
        labels.push(linkLabel(place, linkName(index)));
      } else if (lefts.length + rights.length > 0) {
        const { x, y, radius } = this.spot([...lefts, ...rights][0]);
        const text = `${linkName(index)}${rights.length === 0 ? " ∅" : ""}`;
        labels.push(linkLabel({ x, y: y - radius - 6 }, text));
      }
      for (const candidate of rights) truths.push(candidate);
    });
    this.#literals(links.flatMap(([, left]) => left), MARKS.left);
    this.#literals(links.flatMap(([, , right]) => right), MARKS.right);
    this.over = this.over.concat(labels);
  }

  /**
   * Joins two groups where they come closest.
   *
   * @param {Candidate[]} tails
   * @param {Candidate[]} heads
   * @param {string} name
   * @returns {Point | undefined} The place for a label, unless a group is empty.
   */
  #arrow(tails, heads, name) {
    if (tails.length === 0 || heads.length === 0) return undefined;
    /** @type {(group: Candidate[], to: Spot) => Spot} */
    const nearest = (group, { x, y }) =>
      group
        .map((candidate) => this.spot(candidate))
        .reduce((a, b) => (Math.hypot(b.x - x, b.y - y) < Math.hypot(a.x - x, a.y - y) ? b : a));
    const to = nearest(heads, this.spot(tails[0]));
    // Bowing inwards keeps an arrow within its cell, or else within the grid.
    const cell = this.#geometry.cell(heads[0]);
    const middle = { x: this.#layout.size / 2, y: this.#layout.size / 2 };
    const towards = cell === this.#geometry.cell(tails[0]) ? this.#layout.centre(cell) : middle;
    const { node, label } = arrow(nearest(tails, to), to, name, towards);
    this.over.push(node);
    return label;
  }
}

/**
 * Some cells, shaded and outlined.
 *
 * @param {Layout} layout
 * @param {Cell[]} cells
 * @param {string} name
 * @param {number} inset
 */
export function region(layout, cells, name, inset) {
  return svg("g", { class: `region ${name}` }, [
    svg("path", { class: "area", d: layout.area(cells) }),
    svg("path", { class: "edge", d: layout.outline(cells, inset) }),
  ]);
}

/**
 * Links are lettered, since a number would pass for a pencil mark.
 *
 * @param {number} index
 */
export function linkName(index) {
  return `${"abcdefghijklmnopqrstuvwxyz"[index % 26]}${index < 26 ? "" : Math.floor(index / 26) + 1}`;
}

/**
 * @param {Point} point
 * @param {string} text
 */
function linkLabel({ x, y }, text) {
  const width = 6 + 6 * text.length;
  return svg("g", { class: "link-label" }, [
    svg("rect", { x: x - width / 2, y: y - 6.5, width, height: 13, rx: 3 }),
    svg("text", { x, y, dy: "0.32em" }, [text]),
  ]);
}
