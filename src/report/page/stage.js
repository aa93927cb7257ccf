// Shows the chosen item: its heading, its grids at a size that can be read, and the list of its marks.

import { roomForConditions } from "./conditions/layer.js";
import { ConditionList } from "./conditions/listing.js";
import { facts, heading } from "./details.js";
import { byId, html, refill } from "./dom.js";
import { Grid } from "./grid.js";
import { Replay } from "./replay.js";
import { CELL_SIZE, Layout } from "./shapes.js";

/** @import { Item, Result, View } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Pointed } from "./grid.js" */

/** The pixels that a cell needs for each column of pencil marks, and for one digit. Below that the grid scrolls. */
const [MIN_MARK_WIDTH, MIN_DIGIT_WIDTH] = [10, 18];
/** A small grid need not fill a large screen. */
const MAX_CELL_WIDTH = 110;
/** The gap between two grids, as in the style sheet. */
const GAP = 12;

export class Stage {
  #node = byId("stage");
  /** @type {Grid[]} */
  #grids = [];
  /** @type {Item} */
  #item = {};
  #viewIndex = 0;
  /** @type {number | undefined} The size that the reader chose, as a multiple of the one that fits. */
  #zoom;
  #conditions;
  #items;
  #layout;
  #state;

  /**
   * @param {Result} result
   * @param {Geometry} geometry
   */
  constructor({ board, items }, geometry) {
    this.#items = items;
    // A page has the scripts in `conditions/` only if one of its puzzles needs them.
    const hasConditions = geometry.conditions.length > 0;
    this.#layout = new Layout(geometry, hasConditions ? roomForConditions(geometry) : undefined);
    this.#conditions = hasConditions ? new ConditionList(geometry, this.#point) : undefined;
    this.#state = new Replay(geometry, board.start, items);
  }

  /** @param {number} index */
  show(index) {
    this.#item = this.#items[index];
    this.#state.seek(index);
    refill(byId("heading"), heading(this.#item));
    const tabs = (this.#item.views ?? []).map(({ label = "" }, view) => {
      const tab = html("button", { type: "button" }, [label]);
      tab.onclick = () => this.#showView(view);
      return tab;
    });
    refill(byId("views"), tabs.length > 1 ? tabs : []);
    this.#showView(0);
  }

  get viewIndex() {
    return this.#viewIndex;
  }

  /** @param {number} index It is passed over if the item has no such picture. */
  showView(index) {
    if (index !== this.#viewIndex && this.#item.views?.[index]) this.#showView(index);
  }

  showNextView() {
    this.#showView((this.#viewIndex + 1) % (this.#item.views?.length ?? 1));
  }

  /** @param {number | undefined} factor With none, the whole grid is brought into sight. */
  zoom(factor) {
    const [fitting, current] = this.#widths();
    this.#zoom = factor ? Math.min(Math.max((current * factor) / fitting, 1), 40) : 1;
    this.resize();
  }

  resize() {
    const [, width] = this.#widths();
    for (const { node } of this.#grids) node.style.width = `${Math.floor(width)}px`;
    this.#bringIntoSight(".placed, .removed, .supposed, .chosen, .clashing, .suggested, .lemma, .differing");
  }

  /** @returns {View} */
  get #view() {
    return this.#item.views?.[this.#viewIndex] ?? {};
  }

  /** @param {number} index */
  #showView(index) {
    this.#viewIndex = index;
    const view = this.#view;
    [...byId("views").children].forEach((tab, each) => tab.setAttribute("aria-pressed", `${each === index}`));
    const solutions = view.solutions ?? [undefined];
    if (solutions.length !== this.#grids.length) {
      this.#grids = solutions.map((_, each) => this.#grids[each] ?? new Grid(this.#layout));
      refill(this.#node, this.#grids.map(({ node }) => node));
    }
    this.#grids.forEach((grid, each) => {
      grid.draw(this.#state, view, solutions[each]);
      const what = solutions[each] ? `Solution ${each + 1}` : "The grid before this step";
      grid.node.setAttribute("aria-label", `${what}. Its marks are listed after it.`);
    });
    const named = facts(this.#layout.geometry, this.#state, view, this.#point, this.#conditions?.marked(view) ?? []);
    refill(byId("facts"), [...named, this.#conditions?.inForce ?? ""]);
    this.resize();
  }

  /** @param {Pointed} pointed */
  #point = (pointed) => {
    for (const grid of this.#grids) grid.point(pointed);
    this.#bringIntoSight("circle.pointed");
  };

  /** How wide a grid is when all are in sight, and how wide it is to be drawn. */
  #widths() {
    const { extent, markScale, maxMarks } = this.#layout;
    const cells = extent / CELL_SIZE;
    const { offsetWidth: width, offsetHeight: height } = this.#node;
    const count = this.#grids.length;
    /** @type {(length: number) => number} */
    const shared = (length) => (length - GAP * (count - 1)) / count;
    // Where the page itself scrolls, the stage is as tall as its grids, so only its width binds.
    const isBounded = getComputedStyle(this.#node).maxHeight === "none";
    const [sideBySide, stacked] = [Math.min(shared(width), height), Math.min(width, shared(height))];
    const fitting = Math.min(isBounded ? Math.max(sideBySide, stacked) : width, cells * MAX_CELL_WIDTH);
    if (this.#zoom) return [fitting, fitting * this.#zoom];
    const hasSmallMarks = !this.#view.solutions && (!this.#view.hidesPencilMarks || this.#view.suggested);
    const cellWidth = hasSmallMarks ? (MIN_MARK_WIDTH * Math.sqrt(maxMarks)) / markScale : MIN_DIGIT_WIDTH;
    return [fitting, Math.max(fitting, cells * cellWidth)];
  }

  /**
   * Scrolls a grid that does not fit to the first such mark.
   *
   * @param {string} selector
   */
  #bringIntoSight(selector) {
    const mark = this.#node.querySelector(selector)?.getBoundingClientRect();
    const frame = this.#node.getBoundingClientRect();
    if (!mark) return;
    if (mark.left < frame.left || mark.right > frame.right || mark.top < frame.top || mark.bottom > frame.bottom) {
      this.#node.scrollBy(mark.left - frame.left - frame.width / 2, mark.top - frame.top - frame.height / 2);
    }
  }
}
