// Starts the page, and keeps the form, the result and the address in step.

import { addressOf, prepareAddress, readAddress } from "./address.js";
import { Checker } from "./checker.js";
import { byId, messageOf } from "./dom.js";
import { InputForm } from "./form.js";
import { ResultView } from "./result.js";

/** @import { Query } from "./protocol.js" */

/** Browsers refuse more than about 100 changes of address in 30 seconds. */
const MILLISECONDS_BETWEEN_PLACES = 350;

/** @type {{query: Query, place: string} | undefined} What is shown, or being worked on. */
let current;
/** @type {Query | undefined} It outlasts an edit, so that a change of settings keeps the reader's choice of kind. */
let lastAsked;
/** Rises whenever the page turns to something else, so that work which was overtaken shows nothing. */
let turn = 0;
/** @type {number | undefined} */
let placeTimer;

const checker = new Checker();
const form = new InputForm({ onEdit: leaveResult, onSubmit: submit });
const view = new ResultView({
  onAsk: (query) => ask(query, "", true),
  onMove(place) {
    if (current) current.place = place;
    if (placeTimer === undefined) recordPlace();
  },
  onStop: () => checker.stop(),
  link() {
    recordPlace();
    return location.href;
  },
});

/** @param {number} [hint] */
function submit(hint) {
  const query = form.query;
  if (query.input.bytes.length === 0 && !query.input.name) {
    return form.complain("There is nothing to check yet. Paste something, or try an example.");
  }
  ask({ ...query, hint, kind: query.input === lastAsked?.input ? lastAsked.kind : undefined }, "", true);
}

/** A verdict never stands beside an input that it is not about. */
function leaveResult() {
  beginTurn();
  view.hide();
  document.title = "certoku";
}

/** @returns {() => boolean} Whether the page has turned to something else since. */
function beginTurn() {
  const own = ++turn;
  current = undefined;
  checker.stop();
  return () => own !== turn;
}

/**
 * @param {Query} query
 * @param {string} place
 * @param {boolean} isNew Whether the reader has just asked it, so that it needs an entry in the history.
 */
async function ask(query, place, isNew) {
  if (isNew) recordPlace();
  const isSameInput = query.input === current?.query.input;
  const isOvertaken = beginTurn();
  lastAsked = query;
  form.complain();
  document.title = "certoku";
  view.showWork(!isSameInput);
  try {
    const asking = checker.ask(query, (findings) => view.showProgress(findings));
    await prepareAddress(query.input);
    if (isOvertaken()) return;
    current = { query, place };
    if (isNew && addressOf(query, place) !== location.hash) history.pushState(null, "", addressOf(query, place));
    const outcome = await asking;
    if (isOvertaken()) return;
    view.show(query, outcome, place, form.describeSettings());
    const verdicts = outcome.findings?.tally.map(({ verdict }) => verdict).join(", ");
    document.title = [query.hint ? `hint ${query.hint}` : verdicts, query.input.name, "certoku"].filter(Boolean).join(" - ");
  } catch (error) {
    if (isOvertaken()) return;
    leaveResult();
    form.complain(`This browser could not run certoku. (${messageOf(error)})`);
  }
}

/** Writes the place into the address, and looks again after a pause. */
function recordPlace() {
  clearTimeout(placeTimer);
  placeTimer = undefined;
  const address = current && addressOf(current.query, current.place);
  if (!address || address === location.hash) return;
  history.replaceState(null, "", address);
  placeTimer = setTimeout(recordPlace, MILLISECONDS_BETWEEN_PLACES);
}

async function followAddress() {
  view.hide();
  document.title = "certoku";
  const isOvertaken = beginTurn();
  form.show();
  if (location.hash.length <= 1) return;
  try {
    const { query, place } = await readAddress(location.hash, form.settingNames);
    if (isOvertaken()) return;
    form.show(query);
    ask(query, place, false);
  } catch (error) {
    if (!isOvertaken()) form.complain(`This address cannot be opened: ${messageOf(error)}.`);
  }
}

byId("to-input").onclick = () => form.focus();
// The page scrolls to the result itself, which is not there yet when the browser would.
history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  followAddress();
});
followAddress();
