// The list of steps. Only the rows in sight exist, and they are flat, however deep hypotheses nest.

import { byId, html, refill } from "./dom.js";

/** @import { Item, Literal } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */

const ROW_HEIGHT = 30;
const [INDENT, MAX_INDENTS] = [12, 6];
/** More conclusions than a row has room for. */
const MAX_IN_ROW = 12;
const SIGNS = { holds: "✓", open: "?", fails: "✗" };

/** @typedef {{id: string, label: string, fits: (item: Item) => boolean}} Flag A kind of row to look at, and its button. */

/** @type {(item: Item) => boolean} A step that could not be read fails, but is not known to be wrong. */
const isFault = ({ tone, verdict }) => tone === "fails" && verdict !== "unreadable";

/** @satisfies {Record<string, Flag>} The gravest comes first. */
export const FLAGS = {
  fault: { id: "next-flagged", label: "Faults", fits: isFault },
  unchecked: { id: "next-unchecked", label: "Unchecked", fits: (item) => (item.tone ?? "holds") !== "holds" && !isFault(item) },
  note: { id: "next-note", label: "Notes", fits: ({ notes }) => notes !== undefined },
};

export class StepList {
  selected = 0;
  #scroller = byId("steps");
  #rows = byId("rows");
  /** @type {number[]} For each item, the hypothesis that it lies under, or -1. */
  #parents = [];
  /** @type {Map<number, number>} For each hypothesis, the first item past those that it folds away. */
  #ends = new Map();
  /** @type {Set<number>} */
  #folded = new Set();
  /** @type {number[]} The items that no fold hides. */
  #unhidden = [];
  /** @type {number[]} How many faults come before each item. */
  #faultsBefore = [0];
  #items;
  #geometry;
  #onSelect;

  /**
   * @param {Item[]} items
   * @param {Geometry} geometry
   * @param {(index: number) => void} onSelect
   */
  constructor(items, geometry, onSelect) {
    this.#items = items;
    this.#geometry = geometry;
    this.#onSelect = onSelect;
    /** @type {number[]} */
    const open = [];
    items.forEach(({ depth = 0, effect, tone }, index) => {
      // The row that closes a hypothesis stays in sight, since its conclusion holds outside.
      const level = Math.max(0, effect === "close" ? depth - 1 : depth);
      for (const hypothesis of open.splice(level)) this.#ends.set(hypothesis, index);
      this.#parents.push(open.at(-1) ?? -1);
      if (effect === "open") open.push(index);
      this.#faultsBefore.push(this.#faultsBefore[index] + (tone === "fails" ? 1 : 0));
    });
    for (const hypothesis of open) this.#ends.set(hypothesis, items.length);
    this.hasHypotheses = this.#ends.size > 0;
    this.#scroller.onscroll = () => this.render();
    this.#refold();
  }

  get hasFolds() {
    return this.#folded.size > 0;
  }

  /**
   * Chooses an item, unfolding whatever hides it.
   *
   * @param {number} index
   */
  select(index) {
    const folds = this.#folded.size;
    for (let above = this.#parents[index]; above >= 0; above = this.#parents[above]) this.#folded.delete(above);
    if (this.#folded.size < folds) this.#refold();
    this.selected = index;
    this.#onSelect(index);
    this.reveal();
  }

  /** Scrolls to the chosen row. */
  reveal() {
    const top = this.#unhidden.indexOf(this.selected) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.#scroller;
    const spare = Math.min(2 * ROW_HEIGHT, (clientHeight - ROW_HEIGHT) / 2);
    const nearest = Math.min(Math.max(scrollTop, top + ROW_HEIGHT + spare - clientHeight), top - spare);
    const isFar = Math.abs(nearest - scrollTop) > 2 * ROW_HEIGHT;
    this.#scroller.scrollTop = isFar ? top - (clientHeight - ROW_HEIGHT) / 2 : nearest;
    this.render();
  }

  /** @param {number} rows How far down to move, or up if it is negative. */
  move(rows) {
    const to = this.#unhidden.indexOf(this.selected) + rows;
    this.select(this.#unhidden[Math.min(Math.max(to, 0), this.#unhidden.length - 1)]);
  }

  /**
   * Goes round to the first after the last.
   *
   * @param {Flag} flag
   * @returns {boolean} Whether there is any such row.
   */
  selectNext({ fits }) {
    const later = this.#items.findIndex((item, index) => index > this.selected && fits(item));
    const next = later >= 0 ? later : this.#items.findIndex(fits);
    if (next >= 0) this.select(next);
    return next >= 0;
  }

  /**
   * Folds or unfolds the hypothesis that the item opens, or else the one that it lies under.
   *
   * @param {number} index
   */
  toggleFold(index) {
    const hypothesis = this.#ends.has(index) ? index : this.#parents[index];
    if (hypothesis < 0) return;
    if (!this.#folded.delete(hypothesis)) this.#folded.add(hypothesis);
    this.#refold();
    this.select(hypothesis);
  }

  toggleAllFolds() {
    this.#folded = new Set(this.hasFolds ? [] : this.#ends.keys());
    this.#refold();
    this.select(this.#unhidden.findLast((index) => index <= this.selected) ?? 0);
  }

  render() {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - 5);
    const inSight = this.#unhidden.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 10);
    refill(this.#rows, inSight.map((index, offset) => this.#row(index, first + offset)));
    this.#scroller.setAttribute("aria-activedescendant", `row-${this.selected}`);
  }

  #refold() {
    this.#unhidden = [];
    for (let index = 0; index < this.#items.length; ) {
      this.#unhidden.push(index);
      index = (this.#folded.has(index) && this.#ends.get(index)) || index + 1;
    }
    this.#rows.style.height = `${this.#unhidden.length * ROW_HEIGHT}px`;
  }

  /**
   * @param {number} index
   * @param {number} place
   */
  #row(index, place) {
    const { number, title = "", verdict, tone, notes, depth = 0, effect, conclusions = [], views } = this.#items[index];
    const level = Math.max(0, effect === "close" ? depth - 1 : depth);
    const indent = html("span", { class: "indent" }, [level > MAX_INDENTS ? `${level}` : ""]);
    indent.style.width = `${Math.min(level, MAX_INDENTS) * INDENT}px`;
    /** @type {(literals: Literal[]) => string[]} */
    const names = (literals) => literals.slice(0, MAX_IN_ROW).map((literal) => this.#geometry.literalName(literal));
    const relations = views?.find(({ lemmas }) => lemmas)?.lemmas?.slice(0, 1) ?? [];
    const concluded = conclusions.length > 0 ? names(conclusions) : relations.map((clause) => names(clause).join(" or "));
    const tags = [verdict === "justified" ? undefined : verdict, notes && "note", this.#hidden(index)];
    const row = html(
      "div",
      {
        id: `row-${index}`,
        class: `row ${tone ?? ""} ${notes ? "noted" : ""}`,
        role: "treeitem",
        "aria-level": level + 1,
        "aria-selected": `${index === this.selected}`,
      },
      [
        html("span", { class: "number" }, [`${number ?? ""}`]),
        html("span", { class: "sign", "aria-hidden": "true" }, [tone ? SIGNS[tone] : ""]),
        indent,
        this.#ends.has(index) ? html("span", { class: "fold", title: "Fold or unfold (Enter)" }) : "",
        html("bdi", { class: "rule" }, [title]),
        html("span", { class: "concluded" }, [concluded.join(" ")]),
        ...tags.flatMap((tag) => (tag ? [html("span", { class: tag === "note" ? "tag note" : "tag" }, [tag])] : [])),
      ],
    );
    if (this.#ends.has(index)) row.setAttribute("aria-expanded", `${!this.#folded.has(index)}`);
    row.style.top = `${place * ROW_HEIGHT}px`;
    row.style.height = `${ROW_HEIGHT}px`;
    row.onclick = ({ target }) =>
      target instanceof Element && target.matches(".fold") ? this.toggleFold(index) : this.select(index);
    return row;
  }

  /**
   * What a fold hides, if there is one. A fault must not vanish without trace.
   *
   * @param {number} index
   */
  #hidden(index) {
    const end = this.#ends.get(index);
    if (end === undefined || !this.#folded.has(index)) return undefined;
    const faults = this.#faultsBefore[end] - this.#faultsBefore[index + 1];
    return `+${end - index - 1}${faults > 0 ? `, ${faults} ${SIGNS.fails}` : ""}`;
  }
}
