// Gives each candidate of one view its place in its cell, even one that is no longer alive.

import { candidateOf } from "./geometry.js";

/** @import { Candidate, Cell, View } from "./data.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Layout, Spot } from "./shapes.js" */

/** Of three slots by three, all but the middle one. */
const OUTER_SLOTS = [2, 0, 8, 6, 5, 3, 1, 7];

/**
 * The candidates that the view marks by name.
 *
 * @param {View} view
 */
function mentioned({ links = [], flaws = {}, ...view }) {
  const { concluded, supposed, chosen, clashing, suggested, lemmas, relations } = view;
  const { unprovedRelations, brokenLinks, gone, misfits, conflicting, stillShown, lacking, said } = flaws;
  const sides = links.map(([, left, right]) => [left, right]);
  const lists = [concluded, supposed, chosen, clashing, suggested, lemmas, relations, sides];
  const flawed = [unprovedRelations, brokenLinks, gone, misfits, conflicting, stillShown, lacking, said];
  return new Set([...lists, ...flawed].flat(3).flatMap((literal) => (literal ? candidateOf(literal) : [])));
}

export class Spots {
  /** @type {Map<Cell, Candidate[]>} The marked candidates that stand where no digit is drawn. */
  #guests = new Map();
  #layout;
  #state;
  #fullGrid;
  #hidesPencilMarks;

  /**
   * @param {Layout} layout
   * @param {Replay} state
   * @param {View} view
   * @param {number[] | undefined} fullGrid Drawn in place of the state.
   */
  constructor(layout, state, view, fullGrid) {
    this.#layout = layout;
    this.#state = state;
    this.#fullGrid = fullGrid;
    this.#hidesPencilMarks = view.hidesPencilMarks;
    for (const candidate of mentioned(view)) if (!this.isDrawn(candidate)) this.#invite(candidate);
  }

  /**
   * Whether its cell shows it, with or without a mark.
   *
   * @param {Candidate} candidate
   */
  isDrawn(candidate) {
    const cell = this.#layout.geometry.cell(candidate);
    return this.filling(cell).includes(candidate) || this.pencilled(cell).includes(candidate);
  }

  /**
   * The cell's large digits.
   *
   * @param {Cell} cell
   */
  filling(cell) {
    return this.#fullGrid ? [cell * this.#layout.geometry.side + this.#fullGrid[cell] - 1] : this.#state.placed(cell);
  }

  /**
   * The live candidates of an open cell, if the view shows such.
   *
   * @param {Cell} cell
   */
  open(cell) {
    return this.#hidesPencilMarks || this.filling(cell).length > 0 ? [] : this.#state.live(cell);
  }

  /**
   * Those, unless there are too many to draw.
   *
   * @param {Cell} cell
   */
  pencilled(cell) {
    const open = this.open(cell);
    return open.length > this.#layout.maxMarks ? [] : open;
  }

  /**
   * For how many small digits the cell has room.
   *
   * @param {Cell} cell
   */
  slots(cell) {
    const { packsMarks, geometry } = this.#layout;
    return packsMarks ? this.pencilled(cell).length + (this.#guests.get(cell)?.length ?? 0) : geometry.side;
  }

  /**
   * @param {Candidate} candidate
   * @returns {Spot}
   */
  of(candidate) {
    const layout = this.#layout;
    const cell = layout.geometry.cell(candidate);
    const [filling, pencilled] = [this.filling(cell), this.pencilled(cell)];
    if (this.#hidesPencilMarks && !this.#fullGrid) {
      // With no pencil marks to keep in their places, a given and what is suggested for it share the cell.
      const all = [...filling, ...(filling.includes(candidate) ? (this.#guests.get(cell) ?? []) : this.#invite(candidate))];
      if (all.length === 2) return layout.share(cell, all.indexOf(candidate), all.length);
      if (all.length > 2) return layout.pencil(cell, all.indexOf(candidate), all.length);
      return filling.length > 0 ? layout.centre(cell) : { ...layout.centre(cell), radius: 18 };
    }
    if (filling.includes(candidate)) return layout.share(cell, filling.indexOf(candidate), filling.length);
    const guests = pencilled.includes(candidate) ? [] : this.#invite(candidate);
    const guest = guests.indexOf(candidate);
    // The middle is taken, by a digit or by the count of the marks.
    if (filling.length > 0 || this.open(cell).length > pencilled.length) {
      return layout.pencil(cell, OUTER_SLOTS[guest % OUTER_SLOTS.length], 9);
    }
    if (!layout.packsMarks) return layout.pencil(cell, layout.geometry.digit(candidate), this.slots(cell));
    return layout.pencil(cell, guest < 0 ? pencilled.indexOf(candidate) : pencilled.length + guest, this.slots(cell));
  }

  /**
   * @param {Candidate} candidate
   * @returns {Candidate[]} The guests of its cell, of which it is now one.
   */
  #invite(candidate) {
    const cell = this.#layout.geometry.cell(candidate);
    const guests = this.#guests.get(cell) ?? [];
    if (!guests.includes(candidate)) guests.push(candidate);
    this.#guests.set(cell, guests);
    return guests;
  }
}
