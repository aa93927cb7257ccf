// Saves a result's files, and offers its link.

import { byId, make } from "./dom.js";

/** @import { Findings } from "./protocol.js" */

const MAX_SHOWN_CHARACTERS = 50_000;

/** The browser has taken the file long before this. */
const MILLISECONDS_TO_SAVE = 60_000;

/**
 * @param {string} name
 * @param {string[]} pieces
 */
export function saveFile(name, pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_SAVE);
}

/**
 * @param {string[]} pieces
 * @returns {string} Whole lines from their start, and a last one that says if there are more.
 */
export function startOf(pieces) {
  let text = "";
  for (const piece of pieces) {
    text += piece.slice(0, MAX_SHOWN_CHARACTERS + 1);
    if (text.length > MAX_SHOWN_CHARACTERS) {
      return `${text.slice(0, text.lastIndexOf("\n", MAX_SHOWN_CHARACTERS) + 1)}… Save the result as text to see the rest.`;
    }
  }
  return text;
}

/**
 * @param {Findings} findings
 * @param {string[]} warnings What the text must not be passed on without.
 * @param {string | undefined} link There is none if the input is too large.
 */
export function offerToShare({ report, files }, warnings, link) {
  const [field, copy] = [byId("link", HTMLInputElement), byId("copy-link")];
  const text = [...warnings.map((words) => `${words}\n`), ...files.text, ...files.notes];
  byId("link-words").textContent = linkInWords(link);
  byId("link-line").hidden = !link;
  field.value = link ?? "";
  copy.textContent = "Copy link";
  copy.onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      byId("link-words").textContent = "The browser does not let this page copy. The link is selected, so copy it yourself.";
    }
  };
  byId("save-report").onclick = () => saveFile("report.html", [report ?? ""]);
  byId("save-text").onclick = () => saveFile("results.txt", text);
  byId("save-csv").onclick = () => saveFile("results.csv", files.csv);
  byId("save-csv").hidden = files.csv.length === 0;
  byId("as-text").textContent = startOf(text);
  byId("sharing", HTMLDialogElement).showModal();
}

/** @param {string | undefined} link */
function linkInWords(link) {
  if (!link) return "This input is too large for a link. The report is one file that anyone can open.";
  const words = "The link carries the input, the question and your place. Whoever opens it has it checked afresh.";
  return link.startsWith("file:") ? `${words} This page is a file, so the link works only where that file is.` : words;
}
