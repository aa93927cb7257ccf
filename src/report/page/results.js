// The results of a page: which one is shown, the menu of them all, and the list of those that do not hold.

import { byId, html, refill } from "./dom.js";

/** @import { Result } from "./data.js" */

export class Results {
  shown = -1;
  #sections = [...document.querySelectorAll("section")];
  #menu = /** @type {HTMLSelectElement} */ (byId("results"));
  /** @type {Map<number, HTMLElement>} */
  #failures = new Map();

  /** @param {(index: number) => void} onChoose */
  constructor(onChoose) {
    this.count = this.#sections.length;
    const names = this.#sections.map((section, index) => `${index + 1}. ${section.querySelector("h1")?.textContent}`);
    refill(this.#menu, names.map((name) => html("option", {}, [name])));
    this.#menu.hidden = this.count < 2;
    this.#menu.onchange = () => onChoose(this.#menu.selectedIndex);
    this.#sections.forEach((section, index) => {
      if (this.count < 2 || section.querySelector(".holds")) return;
      const gist = section.querySelector("template")?.content ?? section.querySelector("p");
      const title = [...(section.querySelector("h1")?.childNodes ?? [])].map((part) => part.cloneNode(true));
      const entry = html("button", { type: "button" }, [html("span", {}, title), html("span", {}, [gist?.textContent ?? ""])]);
      entry.onclick = () => onChoose(index);
      this.#failures.set(index, entry);
    });
    refill(byId("failure-list"), this.#failures.values());
    byId("failure-count").textContent = `Results with a problem: ${this.#failures.size}`;
    byId("failures").hidden = this.#failures.size === 0;
    // On a small screen, nothing else tells that the list is there.
    if (this.#failures.size > 0) byId("lists").append(` (${this.#failures.size} ✗)`);
  }

  /** The first of the worst kind. */
  get first() {
    const firsts = [".fails", ".open"].map((tone) => this.#sections.findIndex((section) => section.querySelector(tone)));
    return firsts.find((index) => index >= 0) ?? 0;
  }

  /** The next that does not hold, going round; or the one shown, if there is none. */
  get nextFailure() {
    const all = [...this.#failures.keys()];
    return all.find((index) => index > this.shown) ?? all[0] ?? this.shown;
  }

  /**
   * @param {number} chosen
   * @returns {Result | undefined} Nothing for a result that has no grid.
   */
  show(chosen) {
    this.shown = this.#menu.selectedIndex = chosen;
    this.#sections.forEach((section, index) => (section.hidden = index !== chosen));
    for (const [index, entry] of this.#failures) entry.setAttribute("aria-current", `${index === chosen}`);
    this.#scrollToEntry();
    const data = this.#sections[chosen]?.querySelector("script")?.textContent;
    return data ? JSON.parse(data) : undefined;
  }

  /** `scrollIntoView` would move the page round a frame as well. */
  #scrollToEntry() {
    const list = byId("failure-list");
    const [entry, frame] = [this.#failures.get(this.shown)?.getBoundingClientRect(), list.getBoundingClientRect()];
    if (entry) list.scrollTop += Math.min(entry.top - frame.top, Math.max(0, entry.bottom - frame.bottom));
  }
}
