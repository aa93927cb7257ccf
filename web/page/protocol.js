// The shapes of what is asked and answered. `web/module/src/` has the other side. No page includes this file.

/** @typedef {"puzzle" | "trace" | "certificate"} Kind */

/**
 * @typedef {object} Input
 * @property {string} name A file's name, or empty.
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

/**
 * All that decides a result, and so all that an address carries.
 *
 * @typedef {object} Query
 * @property {Input} input
 * @property {Record<string, string>} settings Those that are set, by the names of their controls.
 * @property {Kind} [kind] By default it is guessed.
 * @property {number} [only] The one item of a collection to take, from 1.
 * @property {number} [hint] From 1.
 * @property {string} [assume] Literals, with commas between them.
 */

/** @typedef {{given: number | null, marks: number[], region: number | null}} Square */
/** @typedef {{side: number, symbols: string[], numbering: string | null, cells: Square[]}} Board */
/** @typedef {{verdict: string, tone: "holds" | "open" | "fails", count: number}} Count */
/** @typedef {"notes" | "text" | "csv" | "certificates"} FileName */

/**
 * The results so far.
 *
 * @typedef {object} Update
 * @property {Kind} kind
 * @property {string[]} cautions What the reading of the input leaves unchecked.
 * @property {string | null} remark
 * @property {boolean} hasNextHint
 * @property {Count[]} tally
 * @property {Board | null} board Only a single puzzle has one.
 * @property {string | null} report
 * @property {boolean} isFirst Whether it takes the place of all earlier updates.
 * @property {Record<FileName, string>} more The lines that were not sent before.
 */

/** @typedef {Update & {files: Record<FileName, string[]>}} Findings The latest update, with the lines of all. */

/** @typedef {{update?: Update, refusal?: string, panic?: string, crash?: string, isDone?: true}} Reply */

/**
 * @typedef {object} Outcome
 * @property {Findings} [findings]
 * @property {boolean} [wasStopped]
 * @property {string} [error] Why there are no findings, or no more of them.
 */

export {};
