// Works out the state before any item. It applies what the items conclude, and checks nothing.

import { candidateOf } from "./geometry.js";

/** @import { Candidate, Cell, Constraint, Item, Literal } from "./data.js" */
/** @import { Geometry } from "./geometry.js" */

const ALIVE = 1;
/** The three ways to be placed: as a given, by a step, or by a step under a hypothesis. */
const [GIVEN, DEDUCED, SUPPOSED] = [2, 4, 8];
const PLACED = GIVEN | DEDUCED | SUPPOSED;
const FLAG_BITS = 4;

/**
 * Each change flips some flags of one candidate, so it is its own inverse. One pass over the items
 * logs them all. Moving to any item, forward or back, then repeats the stretch of the log between.
 */
export class Replay {
  /** @type {number[]} A candidate, with the flipped flags in its low bits. */
  #log = [];
  /** @type {number[]} How long the log is before each item. */
  #starts = [];
  /** @type {number[]} The changes that are in force, so that a hypothesis can undo its own. */
  #trail = [];
  #at = 0;
  #flags;
  #geometry;
  #items;

  /**
   * @param {Geometry} geometry
   * @param {Literal[]} start
   * @param {Item[]} items
   */
  constructor(geometry, start, items) {
    this.#geometry = geometry;
    this.#items = items;
    this.#flags = new Uint8Array(geometry.cellCount * geometry.side).fill(ALIVE);
    for (const literal of start) this.#apply(literal, GIVEN);
    /** @type {number[]} How long the trail was when each open hypothesis was opened. */
    const hypotheses = [];
    for (const { depth = 0, effect, conclusions = [] } of items) {
      if (hypotheses.length > depth) this.#undo(hypotheses.splice(depth)[0]);
      this.#starts.push(this.#log.length);
      if (effect === "open") hypotheses.push(this.#trail.length);
      else if (effect === "close") this.#undo(hypotheses.pop() ?? this.#trail.length);
      else if (effect) this.#adopt(effect.adopt);
      for (const literal of conclusions) this.#apply(literal, hypotheses.length > 0 ? SUPPOSED : DEDUCED);
    }
    this.#at = this.#log.length;
  }

  /**
   * Moves to the state just before this item.
   *
   * @param {number} index
   */
  seek(index) {
    const to = this.#starts[index];
    for (let at = Math.min(this.#at, to); at < Math.max(this.#at, to); at++) this.#flip(this.#log[at]);
    this.#at = to;
  }

  /** @param {Candidate} candidate */
  isAlive(candidate) {
    return (this.#flags[candidate] & ALIVE) !== 0;
  }

  /** @param {Literal} literal */
  bearsOut(literal) {
    const candidate = candidateOf(literal);
    const isPlaced = (this.#flags[candidate] & PLACED) !== 0;
    return literal > 0 ? isPlaced && this.isAlive(candidate) : !isPlaced && !this.isAlive(candidate);
  }

  /**
   * @param {Candidate} candidate One that is gone.
   * @returns {Item | undefined} What took it away, unless the start state lacks it.
   */
  remover(candidate) {
    let at = this.#at - 1;
    while (at >= 0 && !(this.#log[at] >> FLAG_BITS === candidate && this.#log[at] & ALIVE)) at--;
    return this.#items[this.#starts.findLastIndex((start) => start <= at)];
  }

  /** @param {Constraint} constraint */
  live(constraint) {
    return this.#geometry.members(constraint).filter((candidate) => this.isAlive(candidate));
  }

  /**
   * The cell's placed candidates: one at most, unless steps have clashed.
   *
   * @param {Cell} cell
   */
  placed(cell) {
    return this.#geometry.members(cell).filter((candidate) => this.#flags[candidate] & PLACED);
  }

  /**
   * How the candidate came to be placed, as a class of the style sheet.
   *
   * @param {Candidate} candidate
   */
  origin(candidate) {
    const flags = this.#flags[candidate];
    if (flags & GIVEN) return "given";
    if (flags & DEDUCED) return "deduced";
    return flags & SUPPOSED ? "hypothetical" : "filled";
  }

  /** @param {number} change */
  #flip(change) {
    this.#flags[change >> FLAG_BITS] ^= change & (ALIVE | PLACED);
  }

  /**
   * @param {Candidate} candidate
   * @param {number} flags
   */
  #set(candidate, flags) {
    const flipped = this.#flags[candidate] ^ flags;
    if (flipped === 0) return;
    const change = (candidate << FLAG_BITS) | flipped;
    this.#flip(change);
    this.#log.push(change);
    this.#trail.push(change);
  }

  /** @param {number} length */
  #undo(length) {
    for (const change of this.#trail.splice(length)) {
      this.#flip(change);
      this.#log.push(change);
    }
  }

  /** @param {Candidate} candidate */
  #remove(candidate) {
    this.#set(candidate, this.#flags[candidate] & ~ALIVE);
  }

  /**
   * A placement removes every candidate linked to it.
   *
   * @param {Literal} literal
   * @param {number} origin
   */
  #apply(literal, origin) {
    const geometry = this.#geometry;
    const candidate = candidateOf(literal);
    if (literal < 0) return this.#remove(candidate);
    const [cell, digit] = [geometry.cell(candidate), geometry.digit(candidate)];
    for (const other of geometry.members(cell)) if (other !== candidate) this.#remove(other);
    for (const house of geometry.housesByCell[cell]) {
      for (const peer of house.cells) if (peer !== cell) this.#remove(peer * geometry.side + digit);
    }
    if (!(this.#flags[candidate] & PLACED)) this.#set(candidate, this.#flags[candidate] | origin);
  }

  /** @param {Literal[]} state */
  #adopt(state) {
    const adopted = new Replay(this.#geometry, state, []);
    adopted.#flags.forEach((flags, candidate) => this.#set(candidate, flags));
  }
}
