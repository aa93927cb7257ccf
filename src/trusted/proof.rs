//! Evidence as data. Nothing here has been checked: that is the kernel's job.
//!
//! There is one proof form. Solver output is elaborated into it, and LRAT is exported from it.

use std::borrow::Cow;

use crate::trusted::grid::{Auxiliary, Cited, Constraint, Digit, Grid, Literal, Proposition, Puzzle};

/// A lemma's place among those in scope, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LemmaId(pub(crate) u32);

impl LemmaId {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(u32::try_from(index).unwrap_or(u32::MAX))
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One move of a refutation. Conflicts need no move: placing a candidate removes all linked to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Opens a scope in which the literal is supposed.
    Suppose(Literal),
    /// Supposes one more literal in the open scope.
    Also(Literal),
    /// The constraint has one candidate left, which is placed, or none, which is a contradiction.
    Use(Constraint),
    /// The same for a lemma and its literals.
    Recall(LemmaId),
    /// Closes a contradictory scope, and concludes that not all of its suppositions hold.
    /// The negation of a single one takes effect; those of several become the next lemma.
    Close,
    /// As `Suppose` and `Also`, for an auxiliary variable.
    SupposeAuxiliary(Auxiliary),
    AlsoAuxiliary(Auxiliary),
    /// As `Use`, for the clause with this number among those of the conditions and derived sums.
    Apply(u32),
    /// Adds a multiple of the sum with this number, of a house or a condition, to the pending sum.
    Add {
        sum: u32,
        times: i16,
    },
    /// Puts the pending sum into clauses, which follow those that there are.
    Derive,
    /// Leaves a scope, and defines the next auxiliary variable as true unless all its suppositions hold.
    /// The clauses that say so follow those that there are.
    Define,
}

impl Move {
    /// The move that supposes this, in a new scope or in the open one.
    pub(crate) fn supposing(proposition: Proposition, opens: bool) -> Self {
        match (proposition, opens) {
            (Proposition::Grid(literal), true) => Self::Suppose(literal),
            (Proposition::Grid(literal), false) => Self::Also(literal),
            (Proposition::Auxiliary(auxiliary), true) => Self::SupposeAuxiliary(auxiliary),
            (Proposition::Auxiliary(auxiliary), false) => Self::AlsoAuxiliary(auxiliary),
        }
    }

    /// The same move, for a proof that is spliced in among other lemmas.
    pub(crate) fn renumbered(self, new_id: impl Fn(usize) -> usize) -> Self {
        match self {
            Self::Recall(id) => Self::Recall(LemmaId::from_index(new_id(id.index()))),
            other => other,
        }
    }
}

/// One case of a tree. It has no hints: what it says must follow by singles and locked candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// There is a contradiction.
    Refuted,
    /// Every cell is decided, as in the solution with this index.
    Solved(u32),
    /// The cell with this index has the digit in the node `first`, and lacks it in the node after that.
    Split { cell: u8, digit: Digit, first: u32 },
}

/// What is offered in support of a claim about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Evidence<P = Puzzle> {
    pub(crate) puzzle: P,
    pub(crate) assumptions: Vec<Literal>,
    pub(crate) argument: Argument,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// Different solutions, and perhaps a refutation of any other. In it, lemma `k` says that
    /// the grid is not solution `k`.
    Solutions { solutions: Vec<Grid>, no_other: Option<Vec<Move>> },
    /// All the solutions, and a tree of cases that shows it. Its root is the first node.
    Cases { solutions: Vec<Grid>, tree: Vec<Node> },
    /// A refutation that uses only these constraints and conditions.
    Local { support: Cited, proof: Vec<Move> },
    /// A solving trace, step by step.
    Trace(Vec<ProvedStep>),
}

/// An inference, labelled with the step of the trace that it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ProvedStep {
    pub(crate) line: usize,
    pub(crate) rule: Cow<'static, str>,
    pub(crate) inference: Inference,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Inference {
    /// At least one of `clause` is true, because `proof` refutes their negations with `support`
    /// alone; with any rule if there is none. The empty clause is a contradiction.
    Deduce { clause: Vec<Literal>, support: Option<Cited>, proof: Vec<Move> },
    /// Opens a hypothesis.
    Suppose(Literal),
    /// Closes a contradictory hypothesis, and concludes its negation.
    Retract,
    /// Closes a hypothesis, and concludes nothing.
    Abandon,
}
