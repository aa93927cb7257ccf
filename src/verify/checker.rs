//! Walks through a trace, keeping its state, its lemmas and its open hypotheses.

use std::borrow::Cow;
use std::cell::OnceCell;

use itertools::Itertools;

use super::result::{CheckedStep, Fault, Outcome, Role, StepVerdict, TraceVerdict, Verification};
use super::{anchored, basics, shape};
use crate::deadline::Deadline;
use crate::engine::{Engines, ProveError};
use crate::grid::{Constraint, DigitSet, Geometry, Literal, Puzzle};
use crate::kernel::{Certificate, Claim, Derivation};
use crate::limits::MAX_HYPOTHESIS_DEPTH;
use crate::position::Position;
use crate::proof::{Inference, ProvedStep};
use crate::trace::{
    Anchor, Basics, ChainKind, Clause, Deadly, Deduction, Ending, Entry, Event, Pattern, Reason, Step,
    Support, Trace,
};

pub(super) struct Checker {
    pub(super) engines: Engines,
    pub(super) deadline: Deadline,
    /// The puzzle that uniqueness steps and solutions speak of.
    pub(super) origin: Puzzle,
    /// How many solutions `origin` has, worked out when first needed.
    pub(super) census: OnceCell<Certificate>,
    pub(super) position: Position,
    /// Whether the innermost hypothesis, or the whole state outside any, is known to be contradictory.
    pub(super) refuted: bool,
    /// Those in scope, numbered as the kernel numbers them.
    pub(super) lemmas: Vec<Clause>,
    hypotheses: Vec<Hypothesis>,
    /// The kernel's own copy of the trace. It ends at the first step that is not proved.
    pub(super) derivation: Option<Derivation>,
    /// The entry being checked.
    pub(super) current: CheckedStep,
    checked: Vec<CheckedStep>,
    /// How many faults have been given a search for a mend.
    pub(super) mends_sought: usize,
    longest_chain: Option<usize>,
}

/// An open hypothesis, and what to go back to when it closes.
struct Hypothesis {
    literal: Literal,
    entry: usize,
    position: Position,
    refuted: bool,
    lemmas: usize,
    /// The entries that claim a solution or a contradiction under it.
    claims: Vec<usize>,
    /// Set if a grid was adopted under it.
    origin: Option<Puzzle>,
}

fn blank(line: usize, depth: usize) -> CheckedStep {
    CheckedStep {
        role: Role::Remark,
        line,
        rule: Cow::Borrowed("closing claim"),
        depth,
        verdict: StepVerdict::Justified,
        conclusions: Vec::new(),
        lemmas: Vec::new(),
        support: Vec::new(),
        notes: Vec::new(),
        fault: None,
    }
}

impl Checker {
    pub(super) fn new(trace: &Trace, engines: Engines, deadline: Deadline) -> Result<Self, ProveError> {
        let geometry = trace.puzzle.geometry();
        engines.for_grid(geometry)?;
        trace.assumptions.iter().try_for_each(|literal| geometry.require(literal.candidate).map(drop))?;
        let position = Position::new(&trace.puzzle, &trace.assumptions);
        Ok(Self {
            engines,
            deadline,
            origin: trace.puzzle.clone(),
            census: OnceCell::new(),
            refuted: false,
            position,
            lemmas: Vec::new(),
            hypotheses: Vec::new(),
            derivation: Some(Derivation::new(trace.puzzle.clone(), trace.assumptions.clone())?),
            current: blank(0, 0),
            checked: Vec::with_capacity(trace.entries.len()),
            mends_sought: 0,
            longest_chain: None,
        })
    }

    pub(super) fn run(mut self, trace: &Trace) -> Result<Verification, ProveError> {
        let mut in_time = true;
        for (index, entry) in trace.entries.iter().enumerate() {
            self.current = blank(entry.line, self.hypotheses.len());
            let clock = if index % 16 == 0 { self.deadline.check() } else { Ok(()) };
            match clock.map_err(ProveError::from).and_then(|()| self.check(entry)) {
                Err(ProveError::TimedOut) => in_time = false,
                other => other?,
            }
            if in_time || !self.current.verdict.is_sound() {
                self.checked.push(std::mem::replace(&mut self.current, blank(entry.line, 0)));
            }
            if !in_time {
                self.derivation = None;
                break;
            }
        }
        self.finish(in_time)
    }

    fn finish(mut self, in_time: bool) -> Result<Verification, ProveError> {
        while let Some(hypothesis) = self.leave() {
            if in_time && let Some(entry) = self.checked.get_mut(hypothesis.entry) {
                let message = "this hypothesis is never closed, so what follows rests on it";
                entry.demote(StepVerdict::Assumed, Some(Fault::new(message)));
                self.derivation = None;
            }
        }
        let outcome = self.outcome()?;
        let verdict = match self.checked.iter().map(|entry| entry.verdict).max() {
            Some(worst) if worst.is_fault() => TraceVerdict::Invalid,
            Some(StepVerdict::Unreadable) => TraceVerdict::Unreadable,
            _ if !in_time => TraceVerdict::Undecided,
            Some(StepVerdict::Assumed) => TraceVerdict::Incomplete,
            _ => TraceVerdict::Valid,
        };
        let certificate = self.derivation.map(Derivation::finish).transpose()?;
        // `valid` is the kernel's word, and so is the outcome that goes with it.
        let proved = certificate.as_ref().map(|certificate| match certificate.claim() {
            Claim::Unique | Claim::UniqueIfAssumed => Outcome::Solved,
            Claim::Unsolvable | Claim::Refuted => Outcome::Contradiction,
            _ => Outcome::Open,
        });
        if proved != (verdict == TraceVerdict::Valid).then_some(outcome) {
            return Err(ProveError::Bug(format!(
                "the verifier finds the trace {verdict} and {outcome}, but the kernel does not"
            )));
        }
        Ok(Verification {
            verdict,
            outcome,
            entries: self.checked,
            longest_chain: self.longest_chain,
            certificate,
        })
    }

    fn check(&mut self, entry: &Entry) -> Result<(), ProveError> {
        if !fits(&entry.event, self.position.geometry()) {
            self.name(Role::Step, "unreadable");
            self.fail(StepVerdict::Unreadable, Fault::new("it names something outside the grid"));
            return Ok(());
        }
        match &entry.event {
            Event::Step(step) => self.step(step)?,
            Event::Anchored { rule, anchor } => self.anchored(rule.clone(), *anchor)?,
            Event::Exhaust(level) => self.exhaust(*level)?,
            Event::Suppose(literal) => self.suppose(*literal)?,
            Event::Retract { conclusion, empty } => self.retract(*conclusion, *empty)?,
            Event::Abandon => self.abandon()?,
            Event::Printed(grid) => self.compare(grid),
            Event::Adopt { rule, state } => self.adopt(rule.clone(), state),
            Event::Claim(ending) => {
                if let Some(hypothesis) =
                    self.hypotheses.last_mut().filter(|_| !matches!(ending, Ending::Open(_)))
                {
                    hypothesis.claims.push(self.checked.len());
                }
                self.claim(ending)?;
            }
            Event::Unreadable(why) => {
                self.name(Role::Step, "unreadable");
                self.fail(StepVerdict::Unreadable, Fault::new(why));
            }
        }
        Ok(())
    }

    pub(super) fn name(&mut self, role: Role, rule: impl Into<Cow<'static, str>>) {
        self.current.role = role;
        self.current.rule = rule.into();
    }

    /// Records that the current entry is not proved.
    pub(super) fn fail(&mut self, verdict: StepVerdict, fault: Fault) {
        self.current.demote(verdict, Some(fault));
        self.derivation = None;
    }

    /// Has the kernel check an inference, as long as everything before it is proved.
    pub(super) fn submit(&mut self, inference: Inference) -> Result<(), ProveError> {
        if let Some(derivation) = &mut self.derivation {
            derivation.infer(ProvedStep {
                line: self.current.line,
                rule: self.current.rule.clone(),
                inference,
            })?;
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result<(), ProveError> {
        self.name(Role::Step, step.rule.clone());
        let notes = shape::notes(&self.position, step);
        step.deductions.iter().try_for_each(|deduction| self.deduce(deduction))?;
        if self.current.verdict.is_sound() {
            self.current.notes.extend(notes);
        }
        if let Some(Pattern::Chain(chain)) = &step.pattern {
            // Such a chain's links may not be what its length counts.
            let printed =
                chain.length.filter(|_| matches!(chain.kind, ChainKind::Other | ChainKind::ForcingWhip));
            self.longest_chain = self.longest_chain.max(Some(printed.unwrap_or(chain.links.len())));
        }
        self.tidy_support();
        Ok(())
    }

    fn anchored(&mut self, rule: Cow<'static, str>, anchor: Anchor) -> Result<(), ProveError> {
        self.name(Role::Step, rule);
        match anchored::deduction(&self.position, anchor) {
            Ok(deduction) => {
                self.current.demote(StepVerdict::Reconstructed, None);
                self.deduce(&deduction)?;
                self.tidy_support();
            }
            Err(why) => self.fail(StepVerdict::Unjustified, Fault::new(why)),
        }
        Ok(())
    }

    fn tidy_support(&mut self) {
        if self.current.support.len() > 1 {
            self.current.support = self.current.support.iter().copied().unique().collect();
        }
    }

    /// Checks each conclusion against the state before them all, and then applies them, proved or not.
    fn deduce(&mut self, deduction: &Deduction) -> Result<(), ProveError> {
        let Deduction { conclusions, lemmas, reason } = deduction;
        // The kernel applies a clause of one literal at once. Repeating it keeps it a lemma.
        let lemmas = lemmas
            .iter()
            .map(|lemma| if let [only] = lemma[..] { vec![only, only] } else { lemma.clone() })
            .collect_vec();
        match reason {
            Reason::None => self.assume(conclusions, lemmas.iter().any(Vec::is_empty))?,
            Reason::Unreadable(why) => self.fail(StepVerdict::Unreadable, Fault::new(why)),
            _ => conclusions.iter().try_for_each(|&conclusion| self.prove(&[conclusion], reason))?,
        }
        for lemma in lemmas {
            if !matches!(reason, Reason::None | Reason::Unreadable(_)) {
                self.prove(&lemma, reason)?;
            }
            self.current.lemmas.push(lemma.iter().copied().unique().collect());
            if lemma.is_empty() {
                self.refuted = true;
            } else {
                self.lemmas.push(lemma);
            }
        }
        conclusions.iter().for_each(|&conclusion| self.position.apply(conclusion));
        self.current.conclusions.extend(conclusions);
        Ok(())
    }

    fn exhaust(&mut self, level: Basics) -> Result<(), ProveError> {
        let rule = match level {
            Basics::Singles => "singles",
            Basics::Intersections => "singles and intersections",
            Basics::Subsets => "basics",
        };
        self.name(Role::Step, rule);
        while let deductions @ [_, ..] = &basics::next(&self.position, level)[..] {
            self.deadline.check()?;
            for deduction in deductions {
                // An earlier one of the batch may have settled it, either way.
                let is_open =
                    |&literal: &Literal| !self.position.is_true(literal) && !self.position.is_false(literal);
                let open = deduction.conclusions.iter().copied().filter(is_open).collect();
                self.deduce(&Deduction::new(open, deduction.reason.clone()))?;
            }
        }
        self.tidy_support();
        Ok(())
    }

    fn suppose(&mut self, literal: Literal) -> Result<(), ProveError> {
        if self.hypotheses.len() >= MAX_HYPOTHESIS_DEPTH {
            let line = self.current.line;
            return Err(ProveError::Input(format!(
                "line {line}: hypotheses nest past the limit of {MAX_HYPOTHESIS_DEPTH}"
            )));
        }
        self.name(Role::Suppose, "hypothesis");
        self.current.conclusions.push(literal);
        let inner = self.position.supposing([literal]);
        self.hypotheses.push(Hypothesis {
            literal,
            entry: self.checked.len(),
            position: std::mem::replace(&mut self.position, inner),
            refuted: std::mem::take(&mut self.refuted),
            lemmas: self.lemmas.len(),
            claims: Vec::new(),
            origin: None,
        });
        self.submit(Inference::Suppose(literal))
    }

    /// Forgets all that was found under the innermost hypothesis.
    fn leave(&mut self) -> Option<Hypothesis> {
        let mut hypothesis = self.hypotheses.pop()?;
        std::mem::swap(&mut self.position, &mut hypothesis.position);
        self.refuted = hypothesis.refuted;
        self.lemmas.truncate(hypothesis.lemmas);
        if let Some(origin) = hypothesis.origin.take() {
            (self.origin, self.census) = (origin, OnceCell::new());
        }
        Some(hypothesis)
    }

    fn retract(&mut self, conclusion: Literal, empty: Option<Constraint>) -> Result<(), ProveError> {
        self.name(Role::Retract, "retraction");
        match self.hypotheses.last().map(|hypothesis| hypothesis.literal) {
            Some(hypothesis) if hypothesis == !conclusion => {
                self.contradiction(empty)?;
                if let Some(fault) = &mut self.current.fault {
                    fault.conclusion = Some(conclusion);
                }
                self.leave();
                self.submit(Inference::Retract)?;
            }
            other => {
                let message = match other {
                    Some(hypothesis) => {
                        format!("the hypothesis was {hypothesis}, so refuting it does not give {conclusion}")
                    }
                    None => format!("no hypothesis is open whose refutation could give {conclusion}"),
                };
                self.leave();
                self.blame(&[conclusion], Fault::new(message))?;
            }
        }
        self.position.apply(conclusion);
        self.current.conclusions.push(conclusion);
        Ok(())
    }

    fn abandon(&mut self) -> Result<(), ProveError> {
        self.name(Role::Abandon, "end of hypothesis");
        let leaked = self.leave().map(|hypothesis| hypothesis.claims);
        if leaked.is_none() {
            self.fail(StepVerdict::Unreadable, Fault::new("it closes a hypothesis, but none is open"));
        }
        for claim in leaked.into_iter().flatten() {
            let message = "this holds only under a hypothesis, which the trace then drops";
            self.checked[claim].demote(StepVerdict::Assumed, Some(Fault::new(message)));
            self.derivation = None;
        }
        self.submit(Inference::Abandon)
    }

    fn adopt(&mut self, rule: Cow<'static, str>, state: &Puzzle) {
        self.name(Role::Step, rule);
        let adopted = Position::new(state, &[]);
        let revived = state.geometry().cells().map(|cell| adopted.alive(cell) - self.position.alive(cell));
        let revived = revived.fold(DigitSet::EMPTY, |all, digits| all | digits);
        // A relation on a digit that came back speaks of the old labels. The numbering must stay, so it is voided.
        for lemma in &mut self.lemmas {
            if let Some(&literal) = lemma.iter().find(|literal| revived.contains(literal.candidate.digit)) {
                *lemma = vec![literal, !literal];
            }
        }
        let replaced = std::mem::replace(&mut self.origin, state.clone());
        if let Some(hypothesis) = self.hypotheses.last_mut() {
            hypothesis.origin.get_or_insert(replaced);
        }
        (self.position, self.census, self.refuted) = (adopted, OnceCell::new(), false);
        self.fail(
            StepVerdict::Assumed,
            Fault::new("the printed grid is adopted, and does not follow from the state"),
        );
    }
}

/// Whether all that the event names lies in the grid.
fn fits(event: &Event, geometry: &Geometry) -> bool {
    let literal = |literal: &Literal| geometry.has_candidate(literal.candidate);
    let constraint = |constraint: &Constraint| geometry.has_constraint(*constraint);
    let support = |support: &Support| {
        support.constraints.iter().all(constraint) && support.relations.iter().flatten().all(literal)
    };
    let deduction = |deduction: &Deduction| {
        deduction.conclusions.iter().chain(deduction.lemmas.iter().flatten()).all(literal)
            && match &deduction.reason {
                Reason::Cites(cited)
                | Reason::Uniqueness(Deadly::Grave | Deadly::Rectangle { .. }, cited) => support(cited),
                Reason::OneOf(supports) => supports.iter().all(support),
                Reason::Uniqueness(Deadly::Cells { cells, .. }, cited) => {
                    support(cited) && cells.iter().all(|&cell| geometry.has_cell(cell))
                }
                Reason::None | Reason::Unreadable(_) | Reason::Flawed(_) => true,
            }
    };
    match event {
        Event::Step(step) => step.deductions.iter().all(deduction),
        Event::Anchored { anchor, .. } => anchored::fits(*anchor, geometry),
        Event::Suppose(hypothesis) => literal(hypothesis),
        Event::Retract { conclusion, empty } => literal(conclusion) && empty.iter().all(constraint),
        Event::Adopt { state, .. } => **state.geometry() == *geometry,
        Event::Claim(Ending::Contradiction(empty)) => empty.iter().all(constraint),
        _ => true,
    }
}
