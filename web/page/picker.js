// Lets the reader choose the candidate to suppose, on the grid or by its name.

import { cellName, layOutCells } from "./cells.js";
import { byId, make } from "./dom.js";

/** @import { Board, Square } from "./protocol.js" */

/**
 * @param {Board} board
 * @param {string} earlier What was last supposed.
 * @param {(literals: string) => void} onChoice
 */
export function pickCandidate({ side, symbols, numbering, cells }, earlier, onChoice) {
  const [dialog, field] = [byId("picker", HTMLDialogElement), byId("picker-literals", HTMLInputElement)];
  const choose = (/** @type {string} */ literals) => {
    dialog.close();
    onChoice(literals);
  };
  const buttons = cells.map((square, index) => {
    const button = squareButton(square, cellName(index, side), symbols);
    button.onclick = () => {
      for (const other of buttons) other.classList.toggle("chosen", other === button);
      offerDigits(square, cellName(index, side), symbols, choose);
    };
    return button;
  });
  layOutCells(byId("picker-cells"), buttons, cells.map(({ region }) => region));
  byId("picker-cells").style.setProperty("--slots", String(Math.ceil(Math.sqrt(side))));
  byId("picker-digits").replaceChildren();
  byId("picker-numbering").hidden = !numbering;
  byId("picker-numbering").textContent = `Type each digit as its number: ${numbering}.`;
  field.value = earlier;
  byId("picker-form").onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) choose(field.value.trim());
  };
  dialog.showModal();
  buttons[0].focus();
}

/**
 * @param {Square} square
 * @param {string} name
 * @param {string[]} symbols
 */
function squareButton({ given, marks }, name, symbols) {
  const shown = (given ? [given] : marks).map((digit) => symbols[digit - 1]).join(" ");
  const ariaLabel = `${name}, ${given ? "given" : "candidates"} ${shown}`;
  const slots = symbols.map((symbol, index) => make("span", {}, marks.includes(index + 1) ? [symbol] : []));
  const content = given ? shown : make("small", {}, slots);
  return make("button", { type: "button", ariaLabel, title: name }, [content]);
}

/**
 * @param {Square} square
 * @param {string} name
 * @param {string[]} symbols
 * @param {(literals: string) => void} choose
 */
function offerDigits({ given, marks }, name, symbols, choose) {
  const offers = marks.map((digit) => {
    const [symbol, onclick] = [symbols[digit - 1], () => choose(`${name}=${digit}`)];
    return make("button", { type: "button", ariaLabel: `${name}=${symbol}`, onclick }, [symbol]);
  });
  const words = given ? `${name} is a given.` : offers.length ? `Suppose ${name} is` : `${name} has no candidate.`;
  byId("picker-digits").replaceChildren(make("span", {}, [words]), ...offers);
  offers[0]?.focus();
}
