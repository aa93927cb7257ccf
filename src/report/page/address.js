// Keeps the reader's place: in the page's address, or, in a frame, with the page round it.

/**
 * Browsers refuse, or drop, more than about 100 changes of address in 30 seconds.
 * So after a burst of this many, one is made for each rest of this many milliseconds.
 */
const [MAX_BURST, REST] = [30, 500];

/** @typedef {(place: string) => void} Go Shows a place, and does not record it. */

/**
 * @typedef {object} Address
 * @property {(place: string, isPassing: boolean) => void} record A passing place takes over from the last one.
 */

/**
 * Shows the first place, and from then on each that the browser or the outer page asks for.
 *
 * @param {Go} go
 * @returns {Address}
 */
export function followAddress(go) {
  return window.parent === window ? new OwnAddress(go) : new FramedAddress(go);
}

class OwnAddress {
  /** The time by which the changes so far will have been paid for in rests. */
  #restedAt = 0;
  /** @type {number | undefined} */
  #timer;
  #owesEntry = false;

  /** @param {Go} go */
  constructor(go) {
    const follow = () => {
      clearTimeout(this.#timer);
      this.#owesEntry = false;
      go(location.hash.slice(1));
    };
    addEventListener("popstate", follow);
    addEventListener("hashchange", follow);
    follow();
  }

  /**
   * @param {string} place
   * @param {boolean} isPassing
   */
  record(place, isPassing) {
    clearTimeout(this.#timer);
    this.#owesEntry ||= !isPassing;
    const wait = this.#restedAt - MAX_BURST * REST - performance.now();
    if (wait > 0) this.#timer = setTimeout(() => this.#write(place), wait);
    else this.#write(place);
  }

  /** @param {string} place */
  #write(place) {
    this.#restedAt = Math.max(this.#restedAt, performance.now()) + REST;
    history[this.#owesEntry ? "pushState" : "replaceState"](null, "", `#${place}`);
    this.#owesEntry = false;
  }
}

/** A frame shares the history of the page round it, so that page is left to keep it. */
class FramedAddress {
  /** @param {Go} go */
  constructor(go) {
    addEventListener("message", ({ source, data }) => {
      if (source === window.parent && data?.certoku === "go" && typeof data.place === "string") go(data.place);
    });
    go("");
    this.#post({ certoku: "ready" });
  }

  /** @param {string} place */
  record(place) {
    this.#post({ certoku: "place", place });
  }

  /**
   * A sandboxed frame cannot name its parent's origin, and a place tells nothing of the input.
   *
   * @param {object} message
   */
  #post(message) {
    window.parent.postMessage(message, "*");
  }
}
