// A grid to type into. It only writes the text beside it, and that text is what gets checked.

import { cellName, layOutCells } from "./cells.js";
import { byId, make } from "./dom.js";

export class TypingGrid {
  #sides = byId("typing-side", HTMLSelectElement);
  /** @type {HTMLInputElement[]} */
  #cells = [];
  #onChange;

  /** @param {(text: string) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#sides.onchange = () => {
      this.#build([]);
      onChange("");
    };
  }

  get #side() {
    return Number(this.#sides.value);
  }

  /**
   * Shows the text if it is a bare grid, as this one writes, or a line of one. Otherwise the grid is left empty.
   *
   * @param {string} text
   */
  show(text) {
    const fits = (/** @type {string[]} */ words) =>
      [...this.#sides.options].some(({ value }) => Number(value) ** 2 === words.length) &&
      words.every((word) => /^(\.|\d\d?)$/.test(word) && !(Number(word) ** 2 > words.length));
    const readings = [text.trim().split(/\s+/), [...text.replace(/\s/g, "")], [...text.trim().split(/\s/, 1)[0]]];
    const words = readings.find(fits) ?? [];
    if (words.length) this.#sides.value = String(Math.sqrt(words.length));
    this.#build(words.map((word) => (Number(word) ? word : "")));
  }

  focus() {
    this.#cells[0]?.focus();
  }

  /** @param {string[]} digits */
  #build(digits) {
    const side = this.#side;
    this.#cells = Array.from({ length: side * side }, (_, index) => {
      const cell = make("input", { value: digits[index] ?? "", inputMode: "numeric", ariaLabel: cellName(index, side) });
      cell.addEventListener("focus", () => cell.select());
      cell.addEventListener("keydown", (event) => {
        if (event.key === "Backspace" && !cell.value) this.#cells[index - 1]?.focus();
      });
      cell.addEventListener("beforeinput", (event) => {
        if (event.inputType !== "insertText" || !event.data) return;
        event.preventDefault();
        const kept = cell.value.slice(0, cell.selectionStart ?? 0);
        this.#enter(index, Number(kept + event.data) <= side ? kept + event.data : event.data);
      });
      // Some keyboards, and deleting, change the cell without asking.
      cell.addEventListener("input", () => this.#enter(index, cell.value));
      cell.addEventListener("paste", (event) => {
        const text = event.clipboardData?.getData("text") ?? "";
        if (text.trim().length <= 2) return;
        event.preventDefault();
        this.#onChange(text);
        this.show(text);
      });
      return cell;
    });
    const rows = [4, 3, 2].find((rows) => rows * rows <= side && side % rows === 0) ?? 1;
    const box = (/** @type {number} */ index) =>
      Math.floor(index / side / rows) * side + Math.floor(((index % side) * rows) / side);
    layOutCells(byId("typing-cells"), this.#cells, this.#cells.map((_, index) => box(index)));
  }

  /**
   * A digit or a blank moves on, unless a second figure may follow. Anything else is not taken.
   *
   * @param {number} index
   * @param {string} typed
   */
  #enter(index, typed) {
    const [cell, digit] = [this.#cells[index], /^\d+$/.test(typed) ? Number(typed) : 0];
    const [isDigit, isBlank] = [digit >= 1 && digit <= this.#side, /^[0.]$/.test(typed)];
    const isSkip = typed.endsWith(" ");
    if (isDigit) cell.value = String(digit);
    else if (isBlank || cell.value === typed) cell.value = "";
    if (isSkip || isBlank || (isDigit && digit * 10 > this.#side)) this.#cells[index + 1]?.focus();
    this.#onChange(this.#text());
  }

  #text() {
    const side = this.#side;
    const words = this.#cells.map(({ value }) => (value || ".").padStart(String(side).length));
    return words.map((word, index) => word + ((index + 1) % side ? " " : "\n")).join("");
  }
}
