// Shows the chosen item: its heading, its grids at a size that can be read, and the list of its marks.

import { roomForConditions } from "./conditions/layer.js";
import { ConditionList } from "./conditions/listing.js";
import { byId, html, refill } from "./dom.js";
import { Facts } from "./facts.js";
import { Grid } from "./grid.js";
import { heading } from "./heading.js";
import { Replay } from "./replay.js";
import { CELL_SIZE, Layout } from "./shapes.js";

/** @import { Item, Result, View } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Pointed } from "./grid.js" */

/** The pixels that a cell needs for each column of pencil marks, and for one digit. Below that the grid scrolls. */
const [MIN_MARK_WIDTH, MIN_DIGIT_WIDTH] = [8, 18];
/** A small grid need not fill a large screen. */
const MAX_CELL_WIDTH = 110;
/** The gap between two grids, as in the style sheet. */
const GAP = 12;
/** How much of the stage one press of a key moves a large grid by. */
const PAN_SHARE = 0.25;
/** What a grid that does not fit is scrolled to: the first of these that it has. */
const FOCAL_MARKS = [
  ".break-label, .overlooked, .gone, .misfit, .unproved, .conflicting, .still-shown, .lacking, .no-pattern",
  ".placed, .removed, .supposed, .chosen, .clashing, .suggested, .lemma, .differing, .unfilled",
];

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
  #facts;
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
    this.#facts = new Facts(geometry, this.#state, this.#point);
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
    byId("words").scrollTop = 0;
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

  /** Whether a part of the picture is out of sight. */
  get overflows() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.#node;
    return scrollWidth > clientWidth || scrollHeight > clientHeight;
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    this.#node.scrollBy(across * PAN_SHARE * this.#node.clientWidth, down * PAN_SHARE * this.#node.clientHeight);
  }

  resize() {
    const [, width] = this.#widths();
    for (const { node } of this.#grids) node.style.width = `${Math.floor(width)}px`;
    FOCAL_MARKS.some((selector) => this.#bringIntoSight(selector));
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
    const solutions = view.solutions ?? [view.printed];
    if (solutions.length !== this.#grids.length) {
      this.#grids = solutions.map((_, each) => this.#grids[each] ?? new Grid(this.#layout));
      refill(this.#node, this.#grids.map(({ node }) => node));
    }
    this.#grids.forEach((grid, each) => {
      grid.draw(this.#state, view, solutions[each]);
      const what = view.solutions ? `Solution ${each + 1}` : view.printed ? "The printed grid" : "The grid";
      grid.node.setAttribute("aria-label", `${what}. Its marks are listed after it.`);
    });
    const isProved = (this.#item.tone ?? "holds") === "holds";
    const named = this.#facts.of(view, isProved, this.#conditions?.marked(view) ?? []);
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
    const [sideBySide, stacked] = [Math.min(shared(width), height), Math.min(width, shared(height))];
    const fitting = Math.min(Math.max(sideBySide, stacked), cells * MAX_CELL_WIDTH);
    if (this.#zoom) return [fitting, fitting * this.#zoom];
    const hasSmallMarks = !this.#view.solutions && !this.#view.printed && !this.#view.hidesPencilMarks;
    const cellWidth = hasSmallMarks ? (MIN_MARK_WIDTH * Math.sqrt(maxMarks)) / markScale : MIN_DIGIT_WIDTH;
    return [fitting, Math.max(fitting, cells * cellWidth)];
  }

  /**
   * Scrolls a grid that does not fit to the first such mark.
   *
   * @param {string} selector
   * @returns {boolean} Whether there is one.
   */
  #bringIntoSight(selector) {
    const mark = this.#node.querySelector(selector)?.getBoundingClientRect();
    const frame = this.#node.getBoundingClientRect();
    if (!mark) return false;
    if (mark.left < frame.left || mark.right > frame.right || mark.top < frame.top || mark.bottom > frame.bottom) {
      this.#node.scrollBy(mark.left - frame.left - frame.width / 2, mark.top - frame.top - frame.height / 2);
    }
    return true;
  }
}
