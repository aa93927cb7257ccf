// Names the conditions beside the grid: those that a view marks, and all that are in force.

import { html, svg } from "../dom.js";
import { chip } from "../facts.js";
import { Geometry, range } from "../geometry.js";
import { keyLine, regionKey } from "../keys.js";
import { Layout } from "../shapes.js";
import { KINDS } from "./kinds.js";
import { figure } from "./layer.js";
import { Sheet } from "./sheet.js";

/** @import { Condition, View } from "../data.js" */
/** @import { Pointed } from "../grid.js" */

/** @param {Condition} condition */
function isTable({ kind }) {
  return kind === "pair" || kind === "all-pairs";
}

/**
 * @template T
 * @param {T[]} things
 * @param {string} between
 */
function inPairs(things, between) {
  return range(things.length / 2).map((pair) => things.slice(2 * pair, 2 * pair + 2).join(between)).join(" ");
}

/**
 * All that there is to say of a condition.
 *
 * @param {Geometry} geometry
 * @param {Condition} condition
 */
function described(geometry, condition) {
  const { name, kind, cells, values } = condition;
  const names = cells.map((cell) => geometry.cellName(cell));
  const exempt = cells.length > 0 ? ` but ${inPairs(names, "-")}` : "";
  const where = KINDS[kind].draw ? names.join(" ") : `the whole grid${exempt}`;
  const value = isTable(condition) ? `pairs ${inPairs(values, "-")}` : `value ${values.join(" ")}`;
  return `${name}: ${where}${values.length > 0 ? `, ${value}` : ""}`;
}

/**
 * The picture of a kind, with the values of this condition.
 *
 * @param {Condition} condition
 */
function sampleOf(condition) {
  const { cells, view } = KINDS[condition.kind].sample ?? { cells: [], view: "0 0 66 66" };
  const sheet = new Sheet(new Layout(new Geometry({ side: 4, houses: [], start: [] })));
  const wholeGrid = svg("path", { class: "whole-grid", d: "M9 9h48v48h-48zM25 9v48M41 9v48M9 25h48M9 41h48" });
  // A lockout's value and a pill's size would be out of place in so small a picture.
  const values = { lockout: [2], "pill-arrow": [2] }[condition.kind] ?? condition.values;
  const parts = cells.length > 0 ? figure(sheet, { ...condition, cells, values }) : [wholeGrid];
  return svg("svg", { class: "sample wide", viewBox: view, "aria-hidden": "true" }, parts);
}

export class ConditionList {
  #geometry;
  #point;

  /**
   * @param {Geometry} geometry
   * @param {(pointed: Pointed) => void} point
   */
  constructor(geometry, point) {
    this.#geometry = geometry;
    this.#point = point;
    const kinds = [...new Set(geometry.conditions.map(({ kind }) => kind))];
    // Those with no picture come first, since only this list shows them.
    kinds.sort((a, b) => Number(!!KINDS[a].draw) - Number(!!KINDS[b].draw));
    /** It is the same for every view. */
    this.inForce = html("div", { id: "conditions" }, [
      html("h3", {}, [`Conditions in force: ${geometry.conditions.length}`]),
      ...kinds.map((kind) => this.#kindLine(geometry.conditions.filter((each) => each.kind === kind))),
    ]);
  }

  /**
   * The conditions that the view marks, each in full.
   *
   * @param {View} view
   */
  marked({ conditions, mendConditions, clashingConditions, flaws }) {
    /** @type {(indices: number[] | undefined, name: string, meaning: string) => HTMLElement[]} */
    const line = (indices = [], name, meaning) => {
      const all = indices.map((index) => this.#geometry.conditions[index]);
      const chips = all.map((condition) => this.#chip(condition, described(this.#geometry, condition)));
      return all.length > 0 ? [keyLine(regionKey(`${name}-condition`, meaning), chips)] : [];
    };
    return [
      ...line(flaws?.unmet, "clashing", "Conditions that the grid breaks"),
      ...line(clashingConditions, "clashing", "Conditions that clash"),
      ...line(mendConditions, "mend", "Would follow with these conditions too"),
      ...line(conditions, "cited", "Checked against these conditions"),
    ];
  }

  /** @param {Condition[]} all Those of one kind. */
  #kindLine(all) {
    const { meaning, draw } = KINDS[all[0].kind];
    const chips = all.map((condition) => {
      const { name, cells, values } = condition;
      const value = values.length > 0 && !isTable(condition) ? ` (${values.join(" ")})` : "";
      const exempt = !draw && cells.length > 0 ? `, ${cells.length / 2} exempt` : "";
      return this.#chip(condition, `${name}${value}${exempt}`);
    });
    return html("div", { class: "key" }, [sampleOf(all[0]), html("div", {}, [html("div", {}, [meaning]), ...chips])]);
  }

  /**
   * @param {Condition} condition
   * @param {string} name
   */
  #chip(condition, name) {
    const cells = KINDS[condition.kind].draw ? [...new Set(condition.cells)] : range(this.#geometry.cellCount);
    const button = chip({ name, cells, candidates: [] }, this.#point);
    button.title = described(this.#geometry, condition);
    return button;
  }
}
