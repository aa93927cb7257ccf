// Puts one query at a time to the module, in a worker that can be ended at any moment.

import { fromBase64 } from "./bytes.js";
import { byId, trusted } from "./dom.js";

/** @import { Findings, Outcome, Query, Reply, Update } from "./protocol.js" */

export class Checker {
  #module = new Blob([fromBase64(byId("module").textContent)]);
  #script = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
  /** @type {Worker | undefined} It is kept between queries, since the module remembers its hints. */
  #worker;
  /** @type {((outcome: Outcome) => void) | undefined} Ends the query that is running. */
  #finish;

  /**
   * @param {Query} query
   * @param {(findings: Findings) => void} onProgress
   * @returns {Promise<Outcome>}
   */
  ask({ input, ...question }, onProgress) {
    this.stop();
    const worker = (this.#worker ??= new Worker(trusted.createScriptURL(this.#script)));
    /** @type {Outcome} */
    const outcome = {};
    worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
      if (data.update) onProgress((outcome.findings = joined(outcome.findings, data.update)));
      if (data.refusal) outcome.error = `Nothing was checked: ${data.refusal}.`;
      if (data.panic) outcome.error = `This is a bug in certoku: ${data.panic}`;
      if (data.crash) this.#abandon({ error: outcome.error ?? crashInWords(data.crash) });
      if (data.isDone) this.#finish?.({});
    };
    worker.onerror = ({ message }) => this.#abandon({ error: crashInWords(message || "the worker did not start") });
    worker.postMessage({ module: this.#module, request: { ...question, name: input.name || "input" }, input: input.bytes });
    return new Promise((resolve) => {
      this.#finish = (ending) => {
        this.#finish = undefined;
        resolve({ ...outcome, ...ending });
      };
    });
  }

  /** Ends the running query, if there is one, with what it has found so far. */
  stop() {
    if (this.#finish) this.#abandon({ wasStopped: true });
  }

  /** @param {Outcome} ending */
  #abandon(ending) {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    this.#finish?.(ending);
  }
}

/**
 * @param {Findings | undefined} earlier
 * @param {Update} update
 * @returns {Findings}
 */
function joined(earlier, update) {
  const files = earlier && !update.isFirst ? earlier.files : { notes: [], text: [], csv: [], certificates: [] };
  for (const name of /** @type {(keyof typeof files)[]} */ (Object.keys(files))) {
    if (update.more[name]) files[name].push(update.more[name]);
  }
  return { ...update, files };
}

/** @param {string} crash */
function crashInWords(crash) {
  // A panic tells of itself first. A trap with no message is how Rust ends when it gets no more memory.
  if (/unreachable|memory|call stack|recursion/i.test(crash)) {
    return `The browser ran out of memory. The command line may manage it. (${crash})`;
  }
  return `This browser could not run certoku, which needs WebAssembly with SIMD. (${crash})`;
}
