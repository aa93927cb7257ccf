// Draws a grid's conditions once, and for each view brings out those that it marks.

import { refill, svg } from "../dom.js";
import { region } from "../shapes.js";
import { KINDS } from "./kinds.js";
import { cluePlace } from "./outside.js";
import { CLUE_DEPTH, Sheet } from "./sheet.js";

/** @import { Condition, View } from "../data.js" */
/** @import { Geometry } from "../geometry.js" */
/** @import { Layout, Room } from "../shapes.js" */

/**
 * Pencil marks draw in from the cell's edges, where totals and dots stand. Only outside clues widen the margin.
 *
 * @param {Geometry} geometry
 * @returns {Room | undefined}
 */
export function roomForConditions(geometry) {
  const { conditions, side } = geometry;
  if (!conditions.some(({ kind }) => KINDS[kind].draw)) return undefined;
  const outside = conditions.filter(({ kind }) => KINDS[kind].isOutside);
  const places = outside.flatMap(({ cells }) => cluePlace(geometry, cells) ?? []).map(({ place }) => place);
  /** @type {(axis: number, line: number) => number} */
  const depth = (axis, line) => {
    const there = places.filter((place) => place[axis] === line).map(String);
    return CLUE_DEPTH * Math.max(0, ...there.map((place) => there.filter((other) => other === place).length));
  };
  return { padding: 11, top: depth(0, -1), left: depth(1, -1), bottom: depth(0, side), right: depth(1, side) };
}

/**
 * @param {Sheet} sheet
 * @param {Condition} condition
 * @returns {SVGElement[]} The part below the grid's lines, and the part above.
 */
export function figure(sheet, condition) {
  const { under = [], over = [] } = KINDS[condition.kind].draw?.(sheet, condition) ?? {};
  const attributes = { class: `condition is-${condition.kind}`, "data-condition": condition.name };
  return [under, over].map((parts) => svg("g", attributes, parts));
}

export class ConditionLayer {
  tints = svg("g");
  under = svg("g", { class: "beneath" });
  over = svg("g");
  /** @type {string | undefined} */
  #shown;
  #figures;
  #layout;

  /** @param {Layout} layout */
  constructor(layout) {
    this.#layout = layout;
    const sheet = new Sheet(layout);
    const conditions = [...layout.geometry.conditions.entries()];
    this.#figures = Object.keys(KINDS)
      .flatMap((kind) => conditions.filter(([, condition]) => condition.kind === kind))
      .map(([index, condition]) => ({ index, parts: figure(sheet, condition) }));
  }

  /** @param {View} view */
  draw({ conditions: cited = [], mendConditions: mend = [], clashingConditions, flaws }) {
    const clashing = clashingConditions ?? flaws?.unmet ?? [];
    const content = `${cited}/${mend}/${clashing}`;
    if (content === this.#shown) return;
    this.#shown = content;
    const marked = new Set([...cited, ...mend, ...clashing]);
    // Each group fades as one, so that shared circles and branches do not darken.
    const [under, over] = [0, 1].map((part) =>
      [false, true].map((isMarked) => {
        const figures = this.#figures.filter(({ index }) => marked.has(index) === isMarked);
        const name = isMarked ? "stressed" : marked.size > 0 ? "dimmed" : "";
        return svg("g", { class: name }, figures.map(({ parts }) => parts[part]));
      }),
    );
    const tints = [this.#tint(cited, "cited"), this.#tint(mend, "mend"), this.#tint(clashing, "clashing")];
    refill(this.tints, tints);
    refill(this.under, under);
    refill(this.over, over);
  }

  /**
   * @param {number[]} indices
   * @param {string} name
   */
  #tint(indices, name) {
    const conditions = indices.map((index) => this.#layout.geometry.conditions[index]);
    const cells = new Set(conditions.flatMap(({ kind, cells }) => (KINDS[kind].draw ? cells : [])));
    return region(this.#layout, [...cells], `${name}-condition`, 1.5);
  }
}
