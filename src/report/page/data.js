// The types of the data in the page. `../html/model.rs` writes it, and leaves out each field that is empty.

/**
 * A candidate is `cell * side + digit`, with cells in reading order and everything counted from 0.
 * A literal is its candidate plus one, negated for a removal.
 * A constraint is a cell, or else `side * side + house * side + digit`.
 *
 * @typedef {number} Candidate
 * @typedef {number} Literal
 * @typedef {number} Constraint
 * @typedef {number} Cell
 */

/**
 * @typedef {object} Result
 * @property {Board} board
 * @property {Item[]} items
 */

/**
 * @typedef {object} Board
 * @property {number} side
 * @property {string[]} [symbols] How the input wrote each digit, unless as its number.
 * @property {House[]} houses Those after the rows and the columns.
 * @property {Condition[]} [conditions]
 * @property {Literal[]} start The candidates that cells lack, and the givens.
 */

/**
 * @typedef {object} House
 * @property {string} name
 * @property {boolean} isBox
 * @property {Cell[]} cells
 */

/**
 * @typedef {object} Condition
 * @property {string} name
 * @property {string} kind
 * @property {Cell[]} cells
 * @property {number[]} values
 */

/**
 * A row of the list: a step of a trace, or a finding about a puzzle.
 *
 * @typedef {object} Item
 * @property {string} [title]
 * @property {number} [number]
 * @property {string} [verdict]
 * @property {"holds" | "open" | "fails"} [tone]
 * @property {boolean} [isFirstShown]
 * @property {number} [line]
 * @property {string} [source]
 * @property {string} [message]
 * @property {string[]} [departures] How a faulty step departs from the pattern that it names.
 * @property {string[]} [notes]
 * @property {number} [depth] How many hypotheses are open just before it.
 * @property {"open" | "close" | {adopt: Literal[]}} [effect]
 * @property {Literal[]} [conclusions] Applied after the effect.
 * @property {View[]} [views]
 */

/**
 * One picture of an item.
 *
 * @typedef {object} View
 * @property {string} [label]
 * @property {string} [caption]
 * @property {number[][]} [solutions] Full grids, with digits from 1.
 * @property {number[]} [printed] A full grid that the input offers.
 * @property {boolean} [hidesPencilMarks]
 * @property {Constraint[]} [support]
 * @property {Constraint[]} [mend]
 * @property {number[]} [conditions] Those cited, by their places in the board's list.
 * @property {number[]} [mendConditions]
 * @property {number[]} [clashingConditions]
 * @property {Constraint[]} [covers]
 * @property {Link[]} [links]
 * @property {"cases" | "cycle"} [chain] Without it, the links run on from the targets.
 * @property {Literal[][]} [lemmas]
 * @property {Literal[][]} [relations]
 * @property {Cell[]} [deadly]
 * @property {Cell[]} [differing]
 * @property {Literal[]} [concluded]
 * @property {Literal[]} [supposed]
 * @property {Literal[]} [chosen]
 * @property {Literal[]} [clashing]
 * @property {Literal[]} [suggested]
 * @property {Flaws} [flaws]
 */

/**
 * Where a fault or a note lies.
 *
 * @typedef {object} Flaws
 * @property {Literal[]} [unproved]
 * @property {Literal[][]} [unprovedRelations]
 * @property {[from: Literal[], to: Literal[]][]} [brokenLinks]
 * @property {Literal[]} [overlooked]
 * @property {Literal[]} [gone]
 * @property {Literal[]} [misfits]
 * @property {Constraint[]} [noPattern]
 * @property {Cell[]} [unfilled]
 * @property {Literal[]} [conflicting]
 * @property {number[]} [unmet] Conditions.
 * @property {Cell[]} [differing]
 * @property {Literal[]} [stillShown]
 * @property {Literal[]} [lacking]
 * @property {Literal[]} [said] By a line that is no step. The state may bear some of them out.
 */

/** @typedef {[constraint: Constraint | null, left: Literal[], right: Literal[]]} Link */

export {};
