// Shrinks the words of the chosen step until they fit on one sheet with its grid.

import { byId } from "./dom.js";

/** Each attempt makes the words this much smaller, down to a size at which a whole large grid can be named. */
const [SHRINK, MIN_SCALE] = [0.92, 0.2];

/** The page still has its screen layout when printing begins, so the rules for paper are tried on to measure it. */
export function fitToSheet() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const media = rules.flatMap((rule) => (rule instanceof CSSMediaRule ? [rule.media] : []));
  const queries = media.map(({ mediaText }) => mediaText);
  const scrolled = [...document.querySelectorAll("header, #steps, #stage, #words, #failure-list")];
  const offsets = scrolled.map(({ scrollLeft, scrollTop }) => ({ left: scrollLeft, top: scrollTop }));
  const { body } = document;
  for (const list of media) list.mediaText = list.mediaText === "print" ? "all" : "not all";
  body.classList.add("measured");
  const words = byId("words");
  for (let scale = 1; scale >= MIN_SCALE; scale *= SHRINK) {
    body.style.setProperty("--print-scale", `${scale}`);
    if (words.scrollHeight <= words.clientHeight + 1 && body.scrollHeight <= body.clientHeight + 1) break;
  }
  body.classList.remove("measured");
  media.forEach((list, index) => (list.mediaText = queries[index]));
  scrolled.forEach((element, index) => element.scrollTo(offsets[index]));
}
