// Starts the page: ties the results, the controls and the address together.

import { followAddress } from "./address.js";
import { BUTTON_ACTIONS, isTaken, keyAction } from "./controls.js";
import { byId, refill } from "./dom.js";
import { legend } from "./keys.js";
import { parsePlace, placeName } from "./place.js";
import { fitToSheet } from "./print.js";
import { Results } from "./results.js";
import { Viewer } from "./viewer.js";

/** @import { Place } from "./place.js" */

const results = new Results((index) => {
  showLists(false);
  go({ result: index + 1 });
});
/** @type {Viewer | undefined} There is none for a result that has no grid. */
let viewer;
/** The name of the place that the address has. */
let recorded = "";

/** @param {Place} place */
function go(place) {
  const { result = 0 } = place;
  const chosen = result >= 1 && result <= results.count ? result - 1 : results.first;
  if (chosen !== results.shown) {
    const data = results.show(chosen);
    document.body.classList.toggle("has-grid", data !== undefined);
    viewer = data && new Viewer(data);
  }
  viewer?.go(place);
}

function here() {
  return placeName({ result: results.count > 1 || !viewer ? results.shown + 1 : undefined, ...viewer?.place });
}

/** @param {Event} event Whatever may have moved the reader. */
function recordMove(event) {
  if (here() === recorded) return;
  recorded = here();
  address.record(recorded, event instanceof KeyboardEvent && event.repeat);
}

/**
 * On a small screen, the lists take the place of the words.
 *
 * @param {boolean} isOn
 */
function showLists(isOn) {
  document.body.classList.toggle("lists-shown", isOn);
  byId("lists").setAttribute("aria-pressed", `${isOn}`);
  viewer?.list.reveal();
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (isTaken(event)) return;
  if (event.key.toLowerCase() === "r" && results.nextFailure !== results.shown) go({ result: results.nextFailure + 1 });
  const action = viewer && keyAction(event, viewer);
  if (!viewer || !action) return;
  event.preventDefault();
  action(viewer);
}

for (const [id, action] of Object.entries(BUTTON_ACTIONS)) byId(id).onclick = () => viewer && action(viewer);
byId("lists").onclick = () => showLists(!document.body.classList.contains("lists-shown"));
byId("rows").onclick = ({ target }) => target instanceof Element && !target.matches(".fold") && showLists(false);
addEventListener("keydown", press);
addEventListener("beforeprint", fitToSheet);
new ResizeObserver(() => viewer?.stage.resize()).observe(byId("stage"), { box: "border-box" });
new ResizeObserver(() => viewer?.list.reveal()).observe(byId("steps"), { box: "border-box" });
refill(byId("legend"), legend());
byId("viewer").hidden = false;
const address = followAddress((name) => {
  go(parsePlace(name));
  recorded = here();
});
for (const type of ["click", "keydown", "change"]) addEventListener(type, recordMove);
