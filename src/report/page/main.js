// Starts the page: chooses a result, and ties the keys and the buttons to its list and its stage.

import { legend } from "./details.js";
import { byId, html, refill } from "./dom.js";
import { Geometry } from "./geometry.js";
import { StepList } from "./list.js";
import { Stage } from "./stage.js";

/** @import { Result } from "./data.js" */

/** @typedef {{list: StepList, stage: Stage}} Viewer */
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

/** @param {number} chosen */
function showResult(chosen) {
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
  byId("next-flagged").textContent = `Flagged: ${list.flaggedCount}`;
  list.select(Math.max(0, result.items.findIndex((item) => item.isFirstShown)));
  return { list, stage };
}

/** Offers a choice if there are several results, and shows the first of the worst kind. */
function showFirstResult() {
  const worst = [".fails", ".open"]
    .map((tone) => sections.findIndex((section) => section.querySelector(tone)))
    .find((index) => index >= 0);
  const chooser = /** @type {HTMLSelectElement} */ (byId("results"));
  refill(chooser, sections.map((section) => html("option", {}, [section.querySelector("h1")?.textContent ?? ""])));
  chooser.hidden = sections.length < 2;
  chooser.selectedIndex = worst ?? 0;
  chooser.onchange = () => showResult(chooser.selectedIndex);
  showResult(worst ?? 0);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  const action = KEY_ACTIONS[key.length === 1 ? key.toLowerCase() : key];
  const ownsKey = target instanceof Element && target.matches(key === "Enter" ? "select, button, summary" : "select");
  if (!viewer || !action || ownsKey || event.altKey || event.ctrlKey || event.metaKey) return;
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
showFirstResult();
