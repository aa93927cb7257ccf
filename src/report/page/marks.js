// Draws what a view says over the pencil marks: constraints, links, relations and conclusions.

import { svg } from "./dom.js";
import { candidateOf } from "./geometry.js";
import { PITCH, arrow, marked, through } from "./shapes.js";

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

/** The marks of one view on one grid. Those in `under` go below the digits, and those in `over` above. */
export class Overlay {
  /** @type {SVGElement[]} */
  under = [];
  /** @type {SVGElement[]} */
  over = [];
  /** @type {Map<Candidate, Spot>} */
  #spots = new Map();
  /** @type {Map<Cell, number>} How many corners of a filled cell are taken. */
  #cornersTaken = new Map();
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
    const { concluded = [], links = [] } = view;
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
    this.#literals(view.supposed, MARKS.supposed);
    for (const literal of concluded) this.#literals([literal], literal > 0 ? MARKS.placed : MARKS.removed);
  }

  /**
   * Where a candidate stands. In a filled cell the digit takes the middle, and any other a corner.
   *
   * @param {Candidate} candidate
   */
  spot(candidate) {
    const known = this.#spots.get(candidate);
    if (known) return known;
    const [cell, digit] = [this.#geometry.cell(candidate), this.#geometry.digit(candidate)];
    const solved = this.#solution && [cell * this.#geometry.side + this.#solution[cell] - 1];
    const filling = solved ?? this.#state.placed(cell);
    let spot = this.#layout.pencil(cell, digit);
    if (filling.includes(candidate)) {
      spot = this.#layout.centre(cell);
    } else if (filling.length > 0) {
      const taken = this.#cornersTaken.get(cell) ?? 0;
      this.#cornersTaken.set(cell, taken + 1);
      const [across, down] = [[1, -1], [-1, -1], [1, 1], [-1, 1], [1, 0], [-1, 0], [0, -1], [0, 1]][taken % 8];
      const { x, y } = this.#layout.centre(cell);
      const reach = this.#layout.cellSize / 2 - PITCH * 0.6;
      spot = { ...spot, x: x + across * reach, y: y + down * reach };
    }
    this.#spots.set(candidate, spot);
    return spot;
  }

  /**
   * @param {Literal[] | undefined} literals
   * @param {Mark} mark
   */
  #literals(literals = [], mark) {
    for (const literal of literals) {
      const candidate = candidateOf(literal);
      this.over.push(marked(mark, this.spot(candidate), `${this.#geometry.digit(candidate) + 1}`, literal < 0));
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
    const numbers = [];
    links.forEach(([, left, right], index) => {
      const [lefts, rights] = [left.map(candidateOf), right.map(candidateOf)];
      const cause = truths.findLast((truth) => lefts.some((candidate) => this.#geometry.linked(truth, candidate)));
      if (cause !== undefined) {
        this.#arrow([cause], lefts.filter((candidate) => this.#geometry.linked(cause, candidate)), "weak");
      }
      const middle = this.#arrow(lefts, rights, "strong");
      if (middle) {
        numbers.push(linkNumber(middle, `${index + 1}`));
      } else if (lefts.length + rights.length > 0) {
        const { x, y, radius } = this.spot([...lefts, ...rights][0]);
        const text = `${index + 1}${rights.length === 0 ? "∅" : ""}`;
        numbers.push(linkNumber({ x: x + radius * 0.9, y: y - radius * 1.4 }, text));
      }
      for (const candidate of rights) truths.push(candidate);
    });
    this.#literals(links.flatMap(([, left]) => left), MARKS.left);
    this.#literals(links.flatMap(([, , right]) => right), MARKS.right);
    this.over = this.over.concat(numbers);
  }

  /**
   * Joins two groups where they come closest.
   *
   * @param {Candidate[]} tails
   * @param {Candidate[]} heads
   * @param {string} name
   * @returns {Point | undefined} The arrow's middle, unless a group is empty.
   */
  #arrow(tails, heads, name) {
    if (tails.length === 0 || heads.length === 0) return undefined;
    /** @type {(group: Candidate[], to: Spot) => Spot} */
    const nearest = (group, { x, y }) =>
      group
        .map((candidate) => this.spot(candidate))
        .reduce((a, b) => (Math.hypot(b.x - x, b.y - y) < Math.hypot(a.x - x, a.y - y) ? b : a));
    const to = nearest(heads, this.spot(tails[0]));
    const { node, middle } = arrow(nearest(tails, to), to, name);
    this.over.push(node);
    return middle;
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
 * @param {Point} point
 * @param {string} text
 */
function linkNumber({ x, y }, text) {
  const width = 4 + 6.5 * text.length;
  return svg("g", { class: "link-number" }, [
    svg("rect", { x: x - width / 2, y: y - 5.5, width, height: 11, rx: 3 }),
    svg("text", { x, y, dy: "0.36em" }, [text]),
  ]);
}
