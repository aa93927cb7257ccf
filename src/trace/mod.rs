//! Solving traces as data: what each step concludes, and what it gives as its reason.
//!
//! A notation's reader and the rule solver produce these. They only say what was claimed;
//! `verify` decides what holds.

mod anchor;
mod bound;
mod exocet;
mod implied;
mod leftover;
mod pattern;
mod technique;
mod widening;

use std::borrow::Cow;
use std::ops::RangeInclusive;

pub(crate) use anchor::Anchor;
pub use bound::Infer;
pub(crate) use bound::{Bound, Branches, FishShape, Links, Pivot, Reach, Turbot};
pub(crate) use exocet::exocet_reason;
pub(crate) use implied::{Clue, Implied, Node, Strength};
pub(crate) use leftover::{Leftover, Reached, Said, Span};
pub(crate) use pattern::{Chain, ChainKind, Family, Link, Pattern};
pub(crate) use technique::{Method, Technique};
pub(crate) use widening::{ImpliedHouse, Widening};

use crate::message::Message;
use crate::trusted::grid::{
    Candidate, Cell, Cited, ConditionId, Constraint, DigitSet, Grid, Literal, NameError, Puzzle,
};

/// Literals of which at least one is true: a lemma, or an OR relation.
pub(crate) type Clause = Vec<Literal>;

/// A start state and the steps that someone claims to follow from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The original givens and pencil marks. Uniqueness steps speak of this.
    pub(crate) puzzle: Puzzle,
    /// The author's own name for it, which its result repeats.
    pub(crate) id: Option<serde_json::Value>,
    /// What is taken as done before the first step, without proof.
    pub(crate) assumptions: Vec<Literal>,
    /// Where the trace starts in its file, from 1; 0 if it has no file.
    pub(crate) line: usize,
    pub(crate) entries: Vec<Entry>,
    /// The steps that take several lines, in order, until the file's lines are accounted for.
    pub(crate) spans: Vec<Span>,
    pub(crate) leftovers: Vec<Leftover>,
}

/// One thing that a trace says, and where it says it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The first line, from 1; 0 if there is no file.
    pub(crate) line: usize,
    /// That line as written, for error messages. It may be empty.
    pub(crate) text: String,
    pub(crate) event: Event,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Step(Step),
    /// A step that says where its pattern is, and not what it removes.
    Anchored {
        rule: Cow<'static, str>,
        anchor: Anchor,
    },
    /// Stands for applying these rules until none applies.
    Exhaust(Basics),
    /// Opens a hypothesis inside the current one.
    Suppose(Literal),
    /// Closes the innermost hypothesis as contradictory.
    Retract {
        /// Must be the negation of that hypothesis.
        conclusion: Literal,
        /// The constraint said to have no candidate left. With none named, any may be empty.
        empty: Option<Constraint>,
    },
    /// Closes the innermost hypothesis and concludes nothing.
    Abandon,
    /// A printed state. It is compared with the real one, and never adopted.
    Printed(Puzzle),
    /// A later state, from which the steps go on. Basics prove what they can of it, and the rest is `assumed`.
    Reach(Puzzle),
    /// Replaces the state with this one and offers no reason, so it is `assumed`.
    Adopt {
        rule: Cow<'static, str>,
        state: Puzzle,
    },
    /// A claim about the state reached. More steps may follow it.
    Claim(Ending),
    /// A line that looks like a step and could not be read, and why.
    Unreadable(Message),
}

/// Simple rules that a trace may invoke wholesale. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basics {
    Singles,
    Intersections,
    /// Naked and hidden subsets up to quads: what forums call "basics".
    Subsets,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every cell is placed; with the printed solution, if there is one.
    Solved(Option<Grid>),
    /// A constraint has no candidate left; the named one, if one is named.
    Contradiction(Option<Constraint>),
    /// The solver stopped short; with the number of empty cells, if it is printed.
    Open(Option<usize>),
}

/// One application of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// The rule's name as printed, such as `whip[3]`.
    pub(crate) rule: Cow<'static, str>,
    /// Usually one. A list of singles has several, each checked after those before it are applied.
    pub(crate) deductions: Vec<Deduction>,
    /// What the step says it is. Soundness never depends on it.
    pub(crate) pattern: Option<Pattern>,
}

/// Conclusions that share a reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Deduction {
    pub(crate) conclusions: Vec<Literal>,
    /// Relations that are concluded and kept for later steps to cite.
    pub(crate) lemmas: Vec<Clause>,
    pub(crate) reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The conclusions follow from this support.
    Cites(Support),
    /// They follow from one of these supports, and the notation does not say which.
    OneOf(Vec<Support>),
    /// They follow from the support, given that no solution lies in a deadly pattern.
    Uniqueness(Deadly, Support),
    /// Each is tried in turn, and the last takes the blame. It may be `None` or `Unreadable`.
    FirstOf(Vec<Reason>),
    /// None is offered: a guess, brute force, a simulated elimination.
    None,
    /// One is printed, but could not be read, and why. The conclusions still apply to what follows.
    Unreadable(Message),
    /// One is printed that cannot give the conclusions whatever the state, and why.
    Flawed(String),
}

/// What a step may use, apart from the conflicts between candidates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Support {
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) conditions: Vec<ConditionId>,
    /// Earlier lemmas, cited by content: the live part of a lemma must lie within the cited clause.
    pub(crate) relations: Vec<Clause>,
    /// Printed cells and digits, from which further constraints are read off in the state before the step.
    pub(crate) implied: Option<Box<Implied>>,
    /// If the rest does not suffice, more may be sought within this bound. The step is then `reconstructed`.
    pub(crate) search: Option<Box<Bound>>,
}

/// Cells whose digits could be swapped to give a second solution. The cells' constraints are cited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Deadly {
    /// A rectangle, a loop or any larger pattern. If the digits are not printed, any pair may do.
    Cells { cells: Vec<Cell>, digits: Option<DigitSet> },
    /// A rectangle on two of these digits, whose corners are not printed.
    Rectangle {
        digits: DigitSet,
        /// How many corners hold other digits as well.
        roof: RangeInclusive<usize>,
        /// Whether the other corners have been placed. If not, no corner has.
        avoidable: bool,
    },
    /// A bivalue universal grave: two candidates in every unsolved cell.
    Grave,
}

impl Basics {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Singles => "singles",
            Self::Intersections => "singles and intersections",
            Self::Subsets => "basics",
        }
    }
}

impl From<Cited> for Support {
    fn from(Cited { constraints, conditions }: Cited) -> Self {
        Self { constraints, conditions, ..Self::default() }
    }
}

impl Support {
    pub(crate) fn of(constraints: impl IntoIterator<Item = Constraint>) -> Self {
        Self { constraints: constraints.into_iter().collect(), ..Self::default() }
    }

    /// Only what the clues imply.
    pub(crate) fn implied_by(clues: Vec<Clue>, is_binding: bool) -> Self {
        Self { implied: Some(Box::new(Implied { clues, is_binding })), ..Self::default() }
    }

    /// Only what a search finds within the bound.
    pub(crate) fn sought(bound: Bound) -> Self {
        Self { search: Some(Box::new(bound)), ..Self::default() }
    }
}

impl Reason {
    pub(crate) fn first_of(reasons: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(reasons).map_or_else(Self::FirstOf, |[only]| only)
    }

    /// All of these constraints.
    pub(crate) fn citing(constraints: impl IntoIterator<Item = Constraint>) -> Self {
        Self::Cites(Support::of(constraints))
    }

    /// Any one of these constraints, as for a single whose house is not named.
    pub(crate) fn one_of(constraints: impl IntoIterator<Item = Constraint>) -> Self {
        Self::OneOf(constraints.into_iter().map(|constraint| Support::of([constraint])).collect())
    }
}

impl Deduction {
    pub(crate) fn new(conclusions: Vec<Literal>, reason: Reason) -> Self {
        Self { conclusions, lemmas: Vec::new(), reason }
    }

    /// The same with its support completed by a technique. A placement may come with the removals that it makes,
    /// or that leave it.
    pub(crate) fn by_method(self, method: &Method) -> Vec<Self> {
        let reason = match &self.reason {
            Reason::None => Reason::first_of(method.clone().reasons(&Support::default())),
            Reason::Cites(printed) => Reason::first_of(method.clone().reasons(printed)),
            Reason::Uniqueness(deadly, printed) if let Method::Unique(_, bounds) = method => {
                Reason::first_of(Method::Unique(deadly.clone(), bounds.clone()).reasons(printed))
            }
            _ => return vec![self],
        };
        let (placed, removed): (Vec<Literal>, Vec<Literal>) =
            self.conclusions.iter().partition(|it| it.holds);
        if placed.is_empty() || removed.is_empty() {
            return vec![Self { reason, ..self }];
        }
        let single = Reason::Cites(Support::sought(Bound::Inferred(Infer::Singles)));
        let or_single = Reason::FirstOf(vec![single, reason]);
        vec![Self { conclusions: removed, reason: or_single.clone(), ..self }, Self::new(placed, or_single)]
    }
}

impl Step {
    pub(crate) fn new(rule: impl Into<Cow<'static, str>>, conclusions: Vec<Literal>, reason: Reason) -> Self {
        Self { rule: rule.into(), deductions: vec![Deduction::new(conclusions, reason)], pattern: None }
    }

    pub(crate) fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    pub(crate) fn conclusions(&self) -> impl Iterator<Item = Literal> + Clone {
        self.deductions.iter().flat_map(|deduction| deduction.conclusions.iter().copied())
    }
}

impl Event {
    /// A step that could not be read. It keeps any conclusions that could, so that it causes no fault further on.
    pub(crate) fn unreadable(rule: &str, conclusions: Vec<Literal>, why: impl Into<Message>) -> Self {
        let why = why.into();
        if conclusions.is_empty() {
            Self::Unreadable(why)
        } else {
            Self::Step(Step::new(rule.to_owned(), conclusions, Reason::Unreadable(why)))
        }
    }

    /// The same for a step that has more conclusions than these, so that the state after it is not known.
    pub(crate) fn partly_lost(rule: &str, conclusions: Vec<Literal>, why: impl Into<Message>) -> Self {
        let why = why.into();
        let mut event = Self::unreadable(rule, conclusions, why.clone());
        if let Self::Step(step) = &mut event {
            step.deductions.push(Deduction::new(Vec::new(), Reason::Unreadable(why)));
        }
        event
    }
}

impl From<Event> for Entry {
    /// An entry that comes from no file.
    fn from(event: Event) -> Self {
        Self { line: 0, text: String::new(), event }
    }
}

impl Trace {
    /// A trace with no steps yet.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            id: None,
            assumptions: Vec::new(),
            line: 0,
            entries: Vec::new(),
            spans: Vec::new(),
            leftovers: Vec::new(),
        }
    }

    /// Adds a step whose conclusions are to follow from the constraints in `support`.
    pub fn push_step(&mut self, rule: &str, conclusions: &[Literal], support: &[Constraint]) {
        self.push_step_citing(rule, conclusions, support, &[]);
    }

    /// The same with some of the puzzle's conditions as well.
    pub fn push_step_citing(
        &mut self,
        rule: &str,
        conclusions: &[Literal],
        constraints: &[Constraint],
        conditions: &[ConditionId],
    ) {
        let reason = Reason::Cites(
            Cited { constraints: constraints.to_vec(), conditions: conditions.to_vec() }.into(),
        );
        self.entries.push(Event::Step(Step::new(rule.to_owned(), conclusions.to_vec(), reason)).into());
    }

    /// Starts the trace after singles, intersections and subsets, which are then verified too.
    #[must_use]
    pub fn after_basics(mut self) -> Self {
        self.entries.insert(
            0,
            Entry { line: self.line, text: String::new(), event: Event::Exhaust(Basics::Subsets) },
        );
        self
    }

    /// Has a support sought within `bound` for each conclusion that offers none. Without one, it is judged as before.
    #[must_use]
    pub fn inferring(mut self, bound: Infer) -> Self {
        let sought = Reason::Cites(Support::sought(Bound::Inferred(bound)));
        let split = |deduction: Deduction| match &deduction.reason {
            // Each may rest on those before it, as in a list of singles.
            Reason::None if deduction.lemmas.is_empty() && !deduction.conclusions.is_empty() => {
                let reason = Reason::FirstOf(vec![sought.clone(), Reason::None]);
                deduction.conclusions.iter().map(|&it| Deduction::new(vec![it], reason.clone())).collect()
            }
            Reason::FirstOf(reasons) if let [tried @ .., Reason::None] = &reasons[..] => {
                let reason = Reason::FirstOf([tried, &[sought.clone(), Reason::None]].concat());
                vec![Deduction { reason, ..deduction }]
            }
            _ => vec![deduction],
        };
        for entry in &mut self.entries {
            if let Event::Step(step) = &mut entry.event {
                step.deductions = std::mem::take(&mut step.deductions).into_iter().flat_map(split).collect();
            }
        }
        self
    }

    /// Takes a candidate out of the start state.
    pub fn remove(&mut self, candidate: Candidate) -> Result<(), NameError> {
        self.puzzle.remove(candidate)
    }

    /// The line of its file on which the trace starts, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The puzzle that the trace starts from.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }
}
