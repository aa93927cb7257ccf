// Shows the library's report in a sandboxed frame, and follows the reader's place in it.

import { byId, make, trusted } from "./dom.js";

export class ReportFrame {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  #place = "";

  /** @param {(place: string) => void} onMove */
  constructor(onMove) {
    addEventListener("message", ({ source, data }) => {
      if (!this.#frame || source !== this.#frame.contentWindow) return;
      if (data?.certoku === "ready") this.#reveal(this.#frame);
      if (data?.certoku === "place" && typeof data.place === "string") onMove((this.#place = data.place));
    });
  }

  /**
   * Each report gets a new frame, since loading another into the old one would add to the history.
   *
   * @param {string} report
   * @param {string} place
   */
  show(report, place) {
    this.#place = place;
    this.#frame = make("iframe", { title: "Report", className: "loading" });
    this.#frame.sandbox.add("allow-scripts", "allow-modals");
    this.#frame.srcdoc = trusted.createHTML(report);
    byId("frames").append(this.#frame);
  }

  clear() {
    this.#frame = undefined;
    byId("frames").replaceChildren();
  }

  /**
   * The old frame stays until now, so that hint after hint does not flicker.
   *
   * @param {HTMLIFrameElement} frame
   */
  #reveal(frame) {
    if (this.#place) frame.contentWindow?.postMessage({ certoku: "go", place: this.#place }, "*");
    while (frame.previousSibling) frame.previousSibling.remove();
    frame.className = "";
  }
}
