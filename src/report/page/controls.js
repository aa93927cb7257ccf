// What each key and button does to the result that is shown.

import { byId } from "./dom.js";
import { FLAGS } from "./list.js";

/** @import { Viewer } from "./viewer.js" */

/** @typedef {(viewer: Viewer) => void} Action */

const ROWS_PER_PAGE = 20;
const ZOOM_FACTOR = 1.4;

/** @type {Record<string, Action>} */
export const BUTTON_ACTIONS = {
  previous: ({ list }) => list.move(-1),
  next: ({ list }) => list.move(1),
  [FLAGS.fault.id]: ({ list }) => list.selectNext(FLAGS.fault),
  [FLAGS.unchecked.id]: ({ list }) => list.selectNext(FLAGS.unchecked),
  [FLAGS.note.id]: ({ list }) => list.selectNext(FLAGS.note),
  "fold-all": ({ list }) => list.toggleAllFolds(),
  "zoom-out": ({ stage }) => stage.zoom(1 / ZOOM_FACTOR),
  "zoom-fit": ({ stage }) => stage.zoom(undefined),
  "zoom-in": ({ stage }) => stage.zoom(ZOOM_FACTOR),
};

/** @type {Record<string, Action | undefined>} */
const KEY_ACTIONS = {
  ArrowDown: BUTTON_ACTIONS.next,
  ArrowRight: BUTTON_ACTIONS.next,
  ArrowUp: BUTTON_ACTIONS.previous,
  ArrowLeft: BUTTON_ACTIONS.previous,
  PageDown: ({ list }) => list.move(ROWS_PER_PAGE),
  PageUp: ({ list }) => list.move(-ROWS_PER_PAGE),
  End: ({ list }) => list.move(Infinity),
  Home: ({ list }) => list.move(-Infinity),
  Enter: ({ list }) => list.toggleFold(list.selected),
  f: ({ list }) => list.toggleFold(list.selected),
  n: ({ list }) => Object.values(FLAGS).some((flag) => list.selectNext(flag)),
  u: BUTTON_ACTIONS[FLAGS.unchecked.id],
  o: BUTTON_ACTIONS[FLAGS.note.id],
  v: ({ stage }) => stage.showNextView(),
  "-": BUTTON_ACTIONS["zoom-out"],
  0: BUTTON_ACTIONS["zoom-fit"],
  "+": BUTTON_ACTIONS["zoom-in"],
  "=": BUTTON_ACTIONS["zoom-in"],
};

/** @type {Record<string, [across: number, down: number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Whether the browser or the control in focus has its own use for the key. Left and right are always ours.
 *
 * @param {KeyboardEvent} event
 */
export function isTaken({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return true;
  if (!(target instanceof Element) || key === "ArrowLeft" || key === "ArrowRight") return false;
  return target.matches(key === "Enter" ? "select, button, summary" : "select");
}

/**
 * @param {KeyboardEvent} event
 * @param {Viewer} viewer
 * @returns {Action | undefined}
 */
export function keyAction({ key, shiftKey, target }, viewer) {
  const direction = DIRECTIONS[key];
  const pans = shiftKey || (target === byId("stage") && viewer.stage.overflows);
  if (direction && pans) return ({ stage }) => stage.pan(...direction);
  return KEY_ACTIONS[key.length === 1 ? key.toLowerCase() : key];
}
