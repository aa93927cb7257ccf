// Shows an outcome: the report, what must be said beside it, and the questions that can be asked next.

import { fitsAnAddress } from "./address.js";
import { byId, make, plural } from "./dom.js";
import { ReportFrame } from "./frame.js";
import { pickCandidate } from "./picker.js";
import { offerToShare, saveFile, startOf } from "./saving.js";

/** @import { Findings, Kind, Outcome, Query } from "./protocol.js" */

/** A quicker answer is not worth a flash of the Stop button. */
const MILLISECONDS_BEFORE_STOP = 150;

const WHAT_TO_PASTE =
  "A puzzle can be a line of 81 cells with a dot or 0 for each blank, a drawn grid, or a full link from f-puzzles or " +
  "SudokuPad. The examples show each kind of input.";

/**
 * @typedef {object} ResultListeners
 * @property {(query: Query) => void} onAsk
 * @property {(place: string) => void} onMove
 * @property {() => void} onStop
 * @property {() => string} link The address of what is shown.
 */

export class ResultView {
  #section = byId("result");
  #frame;
  #listeners;
  /** @type {number | undefined} */
  #timer;

  /** @param {ResultListeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    this.#frame = new ReportFrame(listeners.onMove);
    byId("stop").onclick = listeners.onStop;
  }

  hide() {
    this.#rest();
    this.#empty();
    this.#section.hidden = true;
  }

  /** @param {boolean} isNewInput If it is not, the last result stays for a moment. */
  showWork(isNewInput) {
    this.#rest();
    if (isNewInput) this.#empty();
    this.#section.hidden = false;
    this.#section.ariaBusy = "true";
    byId("progress").textContent = "Working…";
    this.#timer = setTimeout(() => {
      const hadFocus = this.#section.contains(document.activeElement);
      this.#empty();
      byId("working").hidden = false;
      if (hadFocus) byId("stop").focus({ preventScroll: true });
    }, MILLISECONDS_BEFORE_STOP);
    if (isNewInput) this.#section.focus({ preventScroll: true });
    this.#section.scrollIntoView();
  }

  /** @param {Findings} findings */
  showProgress({ tally, board }) {
    const counts = tally.map(({ verdict, count }) => `${count.toLocaleString("en")} ${verdict}`).join(", ");
    byId("progress").textContent = board ? `The verdict is “${tally[0]?.verdict}”. Looking for the reason…` : `Working… So far: ${counts}`;
  }

  /**
   * @param {Query} query
   * @param {Outcome} outcome
   * @param {string} place
   * @param {string[]} settings In words.
   */
  show(query, outcome, place, settings) {
    const { findings } = outcome;
    const hadFocus = this.#section.contains(document.activeElement);
    this.#rest();
    const warnings = [interruption(outcome), ...(findings?.cautions ?? [])].filter(Boolean);
    byId("notices").replaceChildren(
      ...(outcome.error ? [notice("fails", outcome.error)] : []),
      ...warnings.map((words) => notice("open", words)),
      ...(settings.length ? [notice("", `Settings: ${settings.join("; ")}.`)] : []),
      ...(fitsAnAddress(query.input) ? [] : [notice("", "This input is too large for the address, so a reload loses it.")]),
      ...(findings ? findingsInWords(findings, query) : []),
    );
    if (findings?.report) this.#frame.show(findings.report, place);
    else this.#frame.clear();
    this.#offerQuestions(query, findings);
    this.#offerFiles(query, findings, [outcome.error ?? "", ...warnings, findings?.remark ?? ""].filter(Boolean));
    if (hadFocus && document.activeElement?.closest("[hidden], :disabled")) {
      (query.hint && findings?.hasNextHint ? byId("hint") : this.#section).focus({ preventScroll: true });
    }
  }

  #rest() {
    clearTimeout(this.#timer);
    this.#section.ariaBusy = "false";
    byId("working").hidden = true;
  }

  #empty() {
    for (const id of ["kind-line", "questions", "choosing", "keeping"]) byId(id).hidden = true;
    byId("notices").replaceChildren();
    this.#frame.clear();
  }

  /**
   * @param {Query} query
   * @param {Findings | undefined} findings
   */
  #offerQuestions(query, findings) {
    const { input, settings, kind, only, hint = 0, assume } = query;
    const ask = (/** @type {Partial<Query>} */ change) => this.#listeners.onAsk({ input, settings, kind, only, ...change });
    const [kinds, number] = [byId("kind", HTMLSelectElement), byId("only", HTMLInputElement)];
    const board = findings?.board;
    byId("kind-line").hidden = !findings || Boolean(board && (hint || assume));
    kinds.value = findings?.kind ?? "";
    kinds.onchange = () => ask({ kind: /** @type {Kind} */ (kinds.value), only: undefined });

    byId("questions").hidden = false;
    offer("verdict", Boolean(hint || assume), () => ask({}));
    // Both keep their places from hint to hint, so that a second click lands on the same one.
    offer("previous-hint", Boolean(board && hint), () => ask({ hint: hint - 1 }));
    offer("hint", Boolean(board), () => ask({ hint: hint + 1 }));
    byId("previous-hint", HTMLButtonElement).disabled = hint < 2;
    byId("hint", HTMLButtonElement).disabled = hint > 0 && !findings?.hasNextHint;
    byId("hint").textContent = hint ? "Next hint" : "Hint";
    offer("suppose", Boolean(board), () => board && pickCandidate(board, assume ?? "", (assume) => ask({ assume })));

    byId("choosing").hidden = !only && resultCount(findings) < 2;
    number.value = String(only ?? "");
    byId("choosing").onsubmit = (event) => {
      event.preventDefault();
      ask({ only: number.valueAsNumber });
    };
    offer("all", Boolean(only), () => ask({ only: undefined }));
  }

  /**
   * @param {Query} query
   * @param {Findings | undefined} findings
   * @param {string[]} warnings
   */
  #offerFiles(query, findings, warnings) {
    byId("keeping").hidden = !findings?.report;
    if (!findings) return;
    const [{ certificates }, areMany] = [findings.files, resultCount(findings) > 1];
    offer("save-certificates", certificates.length > 0, () =>
      saveFile(areMany ? "certificates.jsonl" : "certificate.json", certificates),
    );
    byId("save-certificates").textContent = areMany ? "Save certificates" : "Save certificate";
    byId("share").onclick = () =>
      offerToShare(findings, warnings, fitsAnAddress(query.input) ? this.#listeners.link() : undefined);
  }
}

/**
 * @param {string} id
 * @param {boolean} isOffered
 * @param {() => void} action
 */
function offer(id, isOffered, action) {
  Object.assign(byId(id), { hidden: !isOffered, onclick: action });
}

/** @param {Findings | undefined} findings */
function resultCount(findings) {
  return (findings?.tally ?? []).reduce((sum, { count }) => sum + count, 0);
}

/**
 * @param {string} tone
 * @param {string} words
 */
function notice(tone, words) {
  return make("p", { className: `notice ${tone}` }, [words]);
}

/**
 * What a stop or a crash has left undone.
 *
 * @param {Outcome} outcome
 */
function interruption({ findings, wasStopped, error }) {
  if (!findings) return wasStopped ? "Stopped. Nothing was decided." : "";
  if (!wasStopped && !error) return "";
  if (findings.board) return "Stopped while looking for the reason. The verdict stands.";
  return `Stopped. Only the first ${plural(resultCount(findings), "result")} came in, and nothing is known of the rest.`;
}

/**
 * What the report itself does not say.
 *
 * @param {Findings} findings
 * @param {Query} query
 */
function findingsInWords(findings, { hint }) {
  const { kind, remark, tally, files } = findings;
  const parts = [];
  if (kind === "certificate") {
    // The report shows what a certificate proves, which may be that its puzzle is broken.
    const isOne = resultCount(findings) === 1;
    const badges = tally.map(({ verdict, tone, count }) =>
      make("strong", { className: `verdict ${tone}` }, [isOne ? `certificate ${verdict}` : `${count} ${verdict}`]),
    );
    parts.push(make("p", { className: "notice" }, [...badges, remark ?? ""]));
    if (remark) parts.push(folded("", "The whole claim", files.text, false));
  } else if (remark) {
    parts.push(notice("remark", remark));
  }
  if (files.notes.length) {
    const count = files.notes.reduce((sum, piece) => sum + piece.split("\n").length - 1, 0);
    parts.push(folded("open", `${plural(count, "note")} on reading the input`, files.notes, !hint));
  }
  if (kind === "puzzle" && files.text.length === 1 && files.text[0].endsWith(": no puzzle found\n")) {
    parts.push(notice("", WHAT_TO_PASTE));
  }
  return parts;
}

/**
 * @param {string} tone
 * @param {string} title
 * @param {string[]} pieces
 * @param {boolean} open
 */
function folded(tone, title, pieces, open) {
  const lines = make("pre", { tabIndex: 0, role: "group", ariaLabel: title }, [startOf(pieces)]);
  return make("details", { className: `notice ${tone}`, open }, [make("summary", {}, [title]), lines]);
}
