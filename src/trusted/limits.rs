//! The sizes past which input is refused.

/// The largest side of a grid: a cell's digits fit one `u64`.
pub(crate) const MAX_SIDE: usize = 64;

/// The most houses in one grid. A pandiagonal 64x64 grid has 256.
pub(crate) const MAX_HOUSES: usize = 1024;

/// The most houses under a tree of cases, each round of which looks at every pair of them.
pub(crate) const MAX_HOUSES_FOR_CASES: usize = 128;

/// The longest line of text, in bytes.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// The largest trace, certificate, JSON document or XML document, in bytes.
pub(crate) const MAX_DOCUMENT_BYTES: usize = 256 << 20;

/// How deep the hypotheses of a trace may nest.
pub(crate) const MAX_HYPOTHESIS_DEPTH: usize = 4096;

/// The most conditions on one grid, the most cells that one lists, and its largest value.
pub(crate) const MAX_CONDITIONS: usize = 16_384;
pub(crate) const MAX_CONDITION_CELLS: usize = 16_384;
pub(crate) const MAX_CONDITION_VALUE: usize = 1_000_000;

/// The most that a grid's conditions may cost to put into clauses: about one for each literal.
pub(crate) const MAX_TRANSLATION_COST: usize = 1 << 25;
