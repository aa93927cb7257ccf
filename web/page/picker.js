// Lets the reader choose the candidate to suppose, on the grid or by its name.

import { cellName, layOutCells } from "./cells.js";
import { byId, make } from "./dom.js";

/** @import { Board, Square } from "./protocol.js" */

/**
 * @param {Board} board
 * @param {string} earlier What was last supposed.
 * @param {(literals: string) => void} onChoice
 */
export function pickCandidate({ side, cells }, earlier, onChoice) {
  const [dialog, field] = [byId("picker", HTMLDialogElement), byId("picker-literals", HTMLInputElement)];
  const choose = (/** @type {string} */ literals) => {
    dialog.close();
    onChoice(literals);
  };
  const buttons = cells.map((square, index) => {
    const button = squareButton(square, cellName(index, side));
    button.onclick = () => {
      for (const other of buttons) other.classList.toggle("chosen", other === button);
      offerDigits(square, cellName(index, side), choose);
    };
    return button;
  });
  layOutCells(byId("picker-cells"), buttons, cells.map(({ region }) => region));
  byId("picker-digits").replaceChildren();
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
 */
function squareButton({ given, marks }, name) {
  const ariaLabel = given ? `${name}, given ${given}` : `${name}, candidates ${marks.join(" ")}`;
  const content = given ? String(given) : make("small", {}, [marks.join(" ")]);
  return make("button", { type: "button", ariaLabel, title: name }, [content]);
}

/**
 * @param {Square} square
 * @param {string} name
 * @param {(literals: string) => void} choose
 */
function offerDigits({ given, marks }, name, choose) {
  const offers = marks.map((digit) => {
    const literal = `${name}=${digit}`;
    return make("button", { type: "button", ariaLabel: literal, onclick: () => choose(literal) }, [String(digit)]);
  });
  const words = given ? `${name} is a given.` : offers.length ? `Suppose ${name} is` : `${name} has no candidate.`;
  byId("picker-digits").replaceChildren(make("span", {}, [words]), ...offers);
  offers[0]?.focus();
}
