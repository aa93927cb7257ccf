// A grid's houses, and the names of the things in it.

/** @import { Board, Candidate, Cell, Constraint, House, Literal } from "./data.js" */

/** @param {Literal} literal */
export function candidateOf(literal) {
  return Math.abs(literal) - 1;
}

/** @param {number} length */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

export class Geometry {
  /** @param {Board} board */
  constructor({ side, symbols, houses, conditions = [] }) {
    this.symbols = symbols ?? range(side).map((digit) => `${digit + 1}`);
    this.side = side;
    this.conditions = conditions;
    this.cellCount = side * side;
    /** @type {(letter: string, cellAt: (line: number, place: number) => Cell) => House[]} */
    const lines = (letter, cellAt) =>
      range(side).map((line) => ({
        name: `${letter}${line + 1}`,
        isBox: false,
        cells: range(side).map((place) => cellAt(line, place)),
      }));
    this.boxes = houses.filter((house) => house.isBox);
    this.extraHouses = houses.filter((house) => !house.isBox);
    this.houses = [
      ...lines("r", (row, column) => row * side + column),
      ...lines("c", (column, row) => row * side + column),
      ...houses,
    ];
    /** @type {House[][]} */
    this.housesByCell = range(this.cellCount).map(() => []);
    for (const house of this.houses) {
      for (const cell of house.cells) this.housesByCell[cell].push(house);
    }
  }

  /** @param {Cell} cell */
  row(cell) {
    return Math.floor(cell / this.side);
  }

  /** @param {Cell} cell */
  column(cell) {
    return cell % this.side;
  }

  /** @param {Candidate} candidate */
  cell(candidate) {
    return Math.floor(candidate / this.side);
  }

  /**
   * The digit, from 0, of a candidate or of a house's constraint.
   *
   * @param {Candidate | Constraint} code
   */
  digit(code) {
    return code % this.side;
  }

  /**
   * That digit as the input writes it.
   *
   * @param {Candidate | Constraint} code
   */
  symbol(code) {
    return this.symbols[this.digit(code)];
  }

  /**
   * @param {Constraint} constraint
   * @returns {House | undefined} Nothing if the constraint is a cell.
   */
  house(constraint) {
    if (constraint < this.cellCount) return undefined;
    return this.houses[Math.floor((constraint - this.cellCount) / this.side)];
  }

  /** @param {Constraint} constraint */
  cells(constraint) {
    return this.house(constraint)?.cells ?? [constraint];
  }

  /**
   * Every candidate of the constraint, alive or not.
   *
   * @param {Constraint} constraint
   */
  members(constraint) {
    const house = this.house(constraint);
    if (house) return house.cells.map((cell) => cell * this.side + this.digit(constraint));
    return range(this.side).map((digit) => constraint * this.side + digit);
  }

  /**
   * Whether two candidates cannot both be true.
   *
   * @param {Candidate} one
   * @param {Candidate} other
   */
  linked(one, other) {
    const [cell, otherCell] = [this.cell(one), this.cell(other)];
    if (cell === otherCell) return one !== other;
    if (this.digit(one) !== this.digit(other)) return false;
    return this.housesByCell[cell].some((house) => this.housesByCell[otherCell].includes(house));
  }

  /** @param {Cell} cell */
  cellName(cell) {
    return `r${this.row(cell) + 1}c${this.column(cell) + 1}`;
  }

  /** @param {Candidate} candidate */
  candidateName(candidate) {
    return `n${this.symbol(candidate)}${this.cellName(this.cell(candidate))}`;
  }

  /** @param {Literal} literal */
  literalName(literal) {
    const candidate = candidateOf(literal);
    return `${this.cellName(this.cell(candidate))}${literal > 0 ? "=" : "≠"}${this.symbol(candidate)}`;
  }

  /** @param {Constraint} constraint */
  constraintName(constraint) {
    const house = this.house(constraint);
    return house ? `${house.name}n${this.symbol(constraint)}` : this.cellName(constraint);
  }
}
