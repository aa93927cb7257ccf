// Writes a query and a place in its report as the part of the address after `#`, and reads them back.

import { decoded, encoded, packed, unpacked } from "./bytes.js";

/** @import { Input, Kind, Query } from "./protocol.js" */

/** Every current browser takes an address of this length. */
const MAX_PACKED_LETTERS = 60_000;

const KINDS = ["puzzle", "trace", "certificate"];

/** @type {Map<string, Input>} The inputs that are too large for an address, so that Back still finds them. */
const held = new Map();

/** @type {WeakMap<Input, string>} The part of the address that stands for each input. */
const inputParts = new WeakMap();

/**
 * Readies an input for `addressOf`, which cannot wait.
 *
 * @param {Input} input
 */
export async function prepareAddress(input) {
  if (inputParts.has(input)) return;
  const line = input.bytes.length < 100 ? decoded(input.bytes)?.match(/^([.0-9]{81})\n?$/)?.[1] : undefined;
  const data = line ? undefined : await packed(input.bytes, MAX_PACKED_LETTERS);
  const key = `${Date.now().toString(36)}-${held.size}`;
  if (!line && !data) held.set(key, input);
  // A forum would take a dot at the end of a link for the end of a sentence.
  inputParts.set(input, line ? `text=${line.replace(/\.$/, "%2E")}` : data ? `data=${data}` : `held=${key}`);
}

/** @param {Input} input */
export function fitsAnAddress(input) {
  return !inputParts.get(input)?.startsWith("held=");
}

/**
 * The input comes last, so a link that is cut short cannot lose a setting and still be read.
 *
 * @param {Query} query
 * @param {string} place
 */
export function addressOf({ input, settings, kind, only, hint, assume }, place) {
  const parts = Object.entries({ as: kind, only, hint, assume, ...settings, at: place, name: input.name });
  const given = new URLSearchParams(parts.flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
  return `#${[String(given), inputParts.get(input)].filter(Boolean).join("&")}`;
}

/**
 * It throws on any part that it does not understand, since that part might change the question.
 *
 * @param {string} hash
 * @param {string[]} settingNames
 * @returns {Promise<{query: Query, place: string}>}
 */
export async function readAddress(hash, settingNames) {
  const parts = [...new URLSearchParams(hash.slice(1))];
  const repeated = parts.find(([name], index) => parts.findIndex(([other]) => other === name) < index);
  if (repeated) throw new Error(`it has “${repeated[0]}” twice`);
  const { as, only, hint, assume, at = "", name = "", text, data, held, ...settings } = Object.fromEntries(parts);
  const unknown = Object.keys(settings).find((name) => !settingNames.includes(name));
  if (unknown !== undefined) throw new Error(`this page knows no “${unknown.slice(0, 40)}”`);
  if (as !== undefined && !KINDS.includes(as)) throw new Error(`“as” must be one of ${KINDS.join(", ")}`);
  const input = await inputIn(name, { text, data, held });
  const kind = /** @type {Kind | undefined} */ (as);
  return { query: { input, settings, kind, only: ordinal("only", only), hint: ordinal("hint", hint), assume }, place: at };
}

/**
 * @param {string} name
 * @param {{text?: string, data?: string, held?: string}} parts
 * @returns {Promise<Input>}
 */
async function inputIn(name, parts) {
  const given = Object.values(parts).filter((part) => part !== undefined).length;
  if (given !== 1) throw new Error(given ? "it has more than one input" : "it has no input, so it may be cut short");
  if (parts.text !== undefined) return { name, bytes: encoded(parts.text) };
  if (parts.held !== undefined) {
    const input = held.get(parts.held);
    if (!input) throw new Error(`${name || "its input"} was too large for an address. Open or paste it again`);
    return input;
  }
  const bytes = await unpacked(parts.data ?? "");
  if (!bytes) throw new Error("its input is cut short or damaged");
  return { name, bytes };
}

/**
 * @param {string} name
 * @param {string | undefined} text
 */
function ordinal(name, text) {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new Error(`“${name}” must be a number from 1`);
  return Number(text);
}
