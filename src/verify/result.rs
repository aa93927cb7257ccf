//! What the verifier found.

use std::borrow::Cow;
use std::fmt;

use super::culprit::{Culprit, Objection};
use super::leftovers::{ASIDE, Unchecked};
use crate::certify::CounterExample;
use crate::message::{Message, Unread};
use crate::trace::Clause;
use crate::trusted::grid::{Cited, ConditionId, Constraint, Grid, Literal};
use crate::trusted::kernel::Certificate;

/// What holds of one step. A later variant is a worse one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum StepVerdict {
    /// It follows from the constraints that the step cites or that its printed cells imply.
    Justified,
    /// The notation prints no support, and one was found that fits the named technique.
    Reconstructed,
    /// The deadly pattern is real, and the puzzle is certified to have at most one solution.
    ByUniqueness,
    /// No reason is offered.
    Assumed,
    /// The line looks like a step and could not be read.
    Unreadable,
    /// The reason given does not suffice, though no solution contradicts the conclusion.
    Unjustified,
    /// A solution of the state before the step contradicts the conclusion.
    False,
}

/// What holds of a whole trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraceVerdict {
    /// Every step and claim is proved.
    Valid,
    /// There is no fault, but a step is assumed or a line is unread.
    Incomplete,
    /// Time ran out before the end, with no fault so far.
    Undecided,
    /// There is no fault, but a step could not be read.
    Unreadable,
    /// A step or a closing claim is unjustified or false.
    Invalid,
}

/// Where the steps lead. It is proved only if the trace is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every cell is placed.
    Solved,
    /// The state has no solution.
    Contradiction,
    /// Neither.
    Open,
}

/// Gives each verdict the name that the command line and JSON use.
macro_rules! names {
    ($($kind:ty { $($variant:ident => $name:literal),* })*) => {$(
        impl $kind {
            /// The name that the command line and JSON use.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}
names! {
    StepVerdict {
        Justified => "justified", Reconstructed => "reconstructed", ByUniqueness => "by-uniqueness",
        Assumed => "assumed", Unreadable => "unreadable", Unjustified => "unjustified", False => "false"
    }
    TraceVerdict {
        Valid => "valid", Incomplete => "incomplete", Undecided => "undecided", Unreadable => "unreadable",
        Invalid => "invalid"
    }
    Outcome { Solved => "solved", Contradiction => "contradiction", Open => "open" }
}

impl StepVerdict {
    /// Whether the step is proved.
    pub fn is_sound(self) -> bool {
        self <= Self::ByUniqueness
    }

    /// Whether the step makes its trace invalid.
    pub fn is_fault(self) -> bool {
        self >= Self::Unjustified
    }
}

/// Why a step is not proved, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong, in a sentence.
    pub message: String,
    /// The conclusion that fails, if it is a single one.
    pub conclusion: Option<Literal>,
    /// For a false step: a solution of the state before it that contradicts it.
    pub solution: Option<Grid>,
    /// A way to satisfy the cited constraints that escapes the conclusion.
    pub escape: Option<CounterExample>,
    /// The fewest further constraints found that would mend the step, with all of its conclusions.
    pub mend: Option<Vec<Constraint>>,
    /// The conditions that the mend needs as well.
    pub mend_conditions: Vec<ConditionId>,
    /// `message`, with its remedies as data for a front end to word.
    pub(crate) why: Message,
    /// What the escape satisfies. Other conclusions of the step may have been checked against more.
    pub(crate) escaped: Cited,
    /// How many of the step's conclusions had been applied when it arose.
    pub(crate) applied: usize,
    /// Whether it lies in the solution that a closing claim prints, and not in the state.
    pub(crate) is_in_print: bool,
    /// How the step departs from the pattern that it names, which is often why it fails.
    pub(crate) departures: Vec<String>,
}

impl Fault {
    pub(super) fn new(why: impl Into<Message>) -> Self {
        let why = why.into();
        let message = why.as_str().to_owned();
        Self {
            message,
            conclusion: None,
            solution: None,
            escape: None,
            mend: None,
            mend_conditions: Vec::new(),
            why,
            escaped: Cited::default(),
            applied: 0,
            is_in_print: false,
            departures: Vec::new(),
        }
    }

    /// Adds to the end of the message.
    pub(super) fn append(&mut self, more: &str) {
        self.message += more;
        self.why = std::mem::take(&mut self.why).then(more);
    }
}

/// What part an entry plays in its trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Step,
    /// Opens a hypothesis, which is its one conclusion.
    Suppose,
    /// Closes a hypothesis. Its conclusion belongs to the state outside.
    Retract,
    Abandon,
    /// A closing claim or a printed grid.
    Remark,
}

/// One step of a trace, checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckedStep {
    pub(crate) role: Role,
    pub(crate) line: usize,
    pub(crate) rule: Cow<'static, str>,
    /// How many hypotheses are open just before it.
    pub(crate) depth: usize,
    pub(crate) verdict: StepVerdict,
    pub(crate) conclusions: Vec<Literal>,
    pub(crate) lemmas: Vec<Clause>,
    pub(crate) support: Vec<Constraint>,
    pub(crate) conditions: Vec<ConditionId>,
    pub(super) notes: Vec<Message>,
    /// The words of `notes`, which [`Self::notes`] lends out.
    pub(super) note_texts: Vec<String>,
    pub(crate) fault: Option<Box<Fault>>,
    /// Where its fault and its notes lie.
    pub(crate) culprits: Vec<Culprit>,
}

impl CheckedStep {
    /// An entry against which nothing is known yet.
    pub(super) fn blank(line: usize, depth: usize) -> Self {
        Self {
            role: Role::Remark,
            line,
            rule: Cow::Borrowed("closing claim"),
            depth,
            verdict: StepVerdict::Justified,
            conclusions: Vec::new(),
            lemmas: Vec::new(),
            support: Vec::new(),
            conditions: Vec::new(),
            notes: Vec::new(),
            note_texts: Vec::new(),
            fault: None,
            culprits: Vec::new(),
        }
    }

    /// The step's first line, counted from 1; 0 if it comes from no file.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The rule's name, as the trace gives it.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// What holds of it.
    pub fn verdict(&self) -> StepVerdict {
        self.verdict
    }

    /// What it places and removes.
    pub fn conclusions(&self) -> &[Literal] {
        &self.conclusions
    }

    /// The constraints that it was checked against.
    pub fn support(&self) -> &[Constraint] {
        &self.support
    }

    /// The conditions that it was checked against.
    pub fn conditions(&self) -> &[ConditionId] {
        &self.conditions
    }

    /// Ways in which it is not the pattern that it names.
    pub fn notes(&self) -> &[String] {
        &self.note_texts
    }

    /// The notes, with their remedies as data for a front end to word.
    pub(crate) fn note_messages(&self) -> &[Message] {
        &self.notes
    }

    /// Why it is not proved, if it is not.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_deref()
    }

    pub(super) fn note_all(&mut self, notes: impl IntoIterator<Item: Into<Message>>) {
        for note in notes.into_iter().map(Into::into) {
            self.note_texts.push(note.as_str().to_owned());
            self.notes.push(note);
        }
    }

    /// Makes each a note; or, of a step that is at fault, a part of the evidence.
    pub(super) fn object(&mut self, objections: impl IntoIterator<Item = Objection>) {
        for Objection { words, culprits } in objections {
            match &mut self.fault {
                None => self.note_all([words]),
                Some(fault) if self.verdict.is_fault() => fault.departures.push(words),
                Some(_) => continue,
            }
            self.culprits.extend(culprits);
        }
    }

    /// Keeps the worst verdict, with its first evidence.
    pub(super) fn demote(&mut self, verdict: StepVerdict, fault: Option<Fault>) {
        if verdict > self.verdict {
            self.verdict = verdict;
            self.fault = fault.map(|fault| Box::new(Fault { applied: self.conclusions.len(), ..fault }));
        }
    }

    /// A hypothesis or a claim counts as a step only when something is wrong with it.
    pub(crate) fn is_step(&self) -> bool {
        matches!(self.role, Role::Step | Role::Retract) || !self.verdict.is_sound()
    }
}

/// A trace, checked.
#[derive(Clone, Debug)]
pub struct Verification {
    pub(super) verdict: TraceVerdict,
    pub(super) outcome: Outcome,
    /// One for each entry of the trace, in order; fewer if time ran out.
    pub(crate) entries: Vec<CheckedStep>,
    pub(super) longest_chain: Option<usize>,
    pub(super) unchecked: Unchecked,
    pub(super) has_timed_out: bool,
    pub(super) certificate: Option<Certificate>,
}

impl Verification {
    /// What holds of the whole trace.
    pub fn verdict(&self) -> TraceVerdict {
        self.verdict
    }

    /// Whether some entries were left unchecked. A fault before that point is the verdict all the same.
    pub(crate) fn has_timed_out(&self) -> bool {
        self.has_timed_out
    }

    /// Where the steps lead.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The steps in order, and with them any closing claim that fails.
    pub fn steps(&self) -> impl Iterator<Item = &CheckedStep> {
        self.entries.iter().filter(|entry| entry.is_step())
    }

    /// The first step that is unjustified or false.
    pub fn first_fault(&self) -> Option<&CheckedStep> {
        self.entries.iter().find(|entry| entry.verdict.is_fault())
    }

    /// Every note with its line: the steps' own, and those on printed grids, claims and comments.
    pub fn notes(&self) -> impl Iterator<Item = (usize, &str)> {
        let own =
            self.entries.iter().flat_map(|entry| entry.notes.iter().map(|note| (entry.line, note.as_str())));
        own.chain(self.asides().map(|(aside, note)| (aside.line, note)))
    }

    /// The lines outside the steps that have a chain, or a literal that the steps do not establish.
    pub fn unread(&self) -> &[Unread] {
        &self.unchecked.unread
    }

    /// Such lines that are comments or waived prose, each with its note.
    pub(crate) fn asides(&self) -> impl Iterator<Item = (&Unread, &str)> {
        self.unchecked.asides.iter().map(|aside| (aside, ASIDE))
    }

    /// The length of the longest chain, if there is one.
    pub fn longest_chain(&self) -> Option<usize> {
        self.longest_chain
    }

    /// The proof of the whole trace. There is one exactly when the trace is valid.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_ref()
    }
}
