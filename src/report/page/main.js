// Starts the page: chooses a result, and ties the keys and the buttons to its list and its stage.

import { followAddress } from "./address.js";
import { legend } from "./details.js";
import { byId, html, refill } from "./dom.js";
import { Geometry } from "./geometry.js";
import { StepList } from "./list.js";
import { itemAt, parsePlace, placeName } from "./place.js";
import { Stage } from "./stage.js";

/** @import { Result } from "./data.js" */

/** @typedef {{list: StepList, stage: Stage, items: Result["items"]}} Viewer */
/** @typedef {(viewer: Viewer) => void} Action */

const ROWS_PER_PAGE = 20;
const ZOOM_FACTOR = 1.4;

/** @type {Record<string, Action | undefined>} */
const KEY_ACTIONS = {
  ArrowDown: ({ list }) => list.move(1),
  ArrowRight: ({ list }) => list.move(1),
  ArrowUp: ({ list }) => list.move(-1),
  ArrowLeft: ({ list }) => list.move(-1),
  PageDown: ({ list }) => list.move(ROWS_PER_PAGE),
  PageUp: ({ list }) => list.move(-ROWS_PER_PAGE),
  End: ({ list }) => list.move(Infinity),
  Home: ({ list }) => list.move(-Infinity),
  Enter: ({ list }) => list.toggleFold(list.selected),
  f: ({ list }) => list.toggleFold(list.selected),
  n: ({ list }) => list.selectNextFlagged(),
  v: ({ stage }) => stage.showNextView(),
};

/** @type {Record<string, Action>} */
const BUTTON_ACTIONS = {
  previous: ({ list }) => list.move(-1),
  next: ({ list }) => list.move(1),
  "next-flagged": ({ list }) => list.selectNextFlagged(),
  "fold-all": ({ list }) => list.toggleAllFolds(),
  "zoom-out": ({ stage }) => stage.zoom(1 / ZOOM_FACTOR),
  "zoom-fit": ({ stage }) => stage.zoom(undefined),
  "zoom-in": ({ stage }) => stage.zoom(ZOOM_FACTOR),
};

const sections = [...document.querySelectorAll("section")];
/** @type {Viewer | undefined} There is none for a result that has no grid. */
let viewer;
let shown = -1;
const chooser = /** @type {HTMLSelectElement} */ (byId("results"));

/** @param {number} chosen */
function showResult(chosen) {
  chooser.selectedIndex = chosen;
  if (chosen === shown) return;
  shown = chosen;
  sections.forEach((section, index) => (section.hidden = index !== chosen));
  const data = sections[chosen]?.querySelector("script")?.textContent;
  byId("viewer").hidden = !data;
  viewer = data ? openViewer(JSON.parse(data)) : undefined;
}

/**
 * @param {Result} result
 * @returns {Viewer}
 */
function openViewer(result) {
  const geometry = new Geometry(result.board);
  const stage = new Stage(result, geometry);
  const list = new StepList(result.items, geometry, (index) => {
    byId("fold-all").textContent = list.hasFolds ? "Unfold all" : "Fold all";
    stage.show(index);
  });
  byId("fold-all").hidden = !list.hasHypotheses;
  byId("next-flagged").hidden = list.flaggedCount === 0;
  byId("next-flagged").textContent = `Problems: ${list.flaggedCount}`;
  return { list, stage, items: result.items };
}

/** The first result of the worst kind. */
function firstResult() {
  const firsts = [".fails", ".open"].map((tone) => sections.findIndex((section) => section.querySelector(tone)));
  return firsts.find((index) => index >= 0) ?? 0;
}

/** The name of what is shown. */
function here() {
  const result = sections.length > 1 || !viewer ? shown + 1 : undefined;
  if (!viewer) return placeName({ result });
  const { list, stage, items } = viewer;
  const step = items[list.selected].number;
  return placeName({ result, step, row: step ? 0 : list.selected + 1, view: stage.viewIndex && stage.viewIndex + 1 });
}

let recorded = "";

/** @param {string} name */
function go(name) {
  const place = parsePlace(name);
  const { result = 0, view = 1 } = place;
  showResult(sections[result - 1] ? result - 1 : firstResult());
  viewer?.list.select(itemAt(viewer.items, place));
  viewer?.stage.showView(view - 1);
  recorded = here();
}

/** @param {Event} event Whatever may have moved the reader. */
function recordMove(event) {
  if (here() === recorded) return;
  recorded = here();
  address.record(recorded, event instanceof KeyboardEvent && event.repeat);
}

/**
 * Whether the control in focus has its own use for the key. Left and right always move between steps.
 *
 * @param {KeyboardEvent} event
 */
function isTaken({ key, target }) {
  if (!(target instanceof Element) || key === "ArrowLeft" || key === "ArrowRight") return false;
  return target.matches(key === "Enter" ? "select, button, summary" : "select");
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key } = event;
  const action = KEY_ACTIONS[key.length === 1 ? key.toLowerCase() : key];
  if (!viewer || !action || isTaken(event) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action(viewer);
}

for (const [id, action] of Object.entries(BUTTON_ACTIONS)) byId(id).onclick = () => viewer && action(viewer);
addEventListener("keydown", press);
addEventListener("resize", () => {
  viewer?.stage.resize();
  viewer?.list.render();
});
refill(byId("legend"), legend());
const names = sections.map((section, index) => `${index + 1}. ${section.querySelector("h1")?.textContent}`);
refill(chooser, names.map((name) => html("option", {}, [name])));
chooser.hidden = sections.length < 2;
chooser.onchange = () => {
  showResult(chooser.selectedIndex);
  viewer?.list.select(itemAt(viewer.items, {}));
};
const address = followAddress(go);
for (const type of ["click", "keydown", "change"]) addEventListener(type, recordMove);
