//! Walks through a trace, and takes each entry along its path: judge it, record the verdict, apply it.

use std::borrow::Cow;

use itertools::Itertools;

use super::culprit::Culprit;
use super::findings::Findings;
use super::goal::{Goal, Premises, Reconstruction};
use super::judge::{Judgement, judge};
use super::kernel_copy::KernelCopy;
use super::result::{CheckedStep, Fault, Outcome, Role, StepVerdict, Verification};
use super::solvers::Solvers;
use super::state::State;
use super::{anchored, basics, blame, claims, in_grid, leftovers, shape};
use crate::engine::ProveError;
use crate::position::Position;
use crate::trace::{
    Anchor, Basics, Deduction, Ending, Event, Pattern, Reached, Reason, Step, Support, Trace,
};
use crate::trusted::conditions;
use crate::trusted::grid::{ConditionId, Constraint, Digit, Literal};
use crate::trusted::limits::MAX_HYPOTHESIS_DEPTH;
use crate::trusted::proof::{Inference, Move};

const ENTRIES_PER_CLOCK_CHECK: usize = 16;

struct Checker {
    solvers: Solvers,
    state: State,
    findings: Findings,
    kernel: KernelCopy,
}

/// Checks every entry, or as many as there is time for. A mend is sought for the first `mends` faults.
pub(super) fn check(trace: &Trace, solvers: Solvers, mends: usize) -> Result<Verification, ProveError> {
    let geometry = trace.puzzle.geometry();
    solvers.engines.for_grid(geometry)?;
    trace.assumptions.iter().try_for_each(|literal| geometry.require(literal.candidate).map(drop))?;
    let mut checker = Checker {
        solvers,
        state: State::new(&trace.puzzle, &trace.assumptions),
        findings: Findings::new(trace, mends),
        kernel: KernelCopy::new(trace)?,
    };
    for entry in &trace.entries {
        checker.findings.begin_entry(entry.line, checker.state.depth());
        checker.findings.doubts.reach(entry.line, checker.state.position());
        match checker.event(&entry.event) {
            Ok(()) => checker.findings.end_entry(),
            Err(ProveError::TimedOut) => {
                checker.findings.time_out();
                break;
            }
            Err(ProveError::Bug(what)) => {
                return Err(ProveError::Bug(format!("{what} on line {}", entry.line)));
            }
            Err(other) => return Err(other),
        }
    }
    checker.finish(trace)
}

impl Checker {
    fn event(&mut self, event: &Event) -> Result<(), ProveError> {
        if self.findings.index().is_multiple_of(ENTRIES_PER_CLOCK_CHECK) {
            self.solvers.deadline.check()?;
        }
        if !in_grid::event(event, self.state.position().geometry()) {
            return self.event(&Event::Unreadable("it names something outside the grid".into()));
        }
        match event {
            Event::Step(step) => self.step(step)?,
            Event::Anchored { rule, anchor } => self.anchored(rule.clone(), *anchor)?,
            Event::Exhaust(level) => self.exhaust(*level)?,
            Event::Reach(grid) => self.reach(&Position::new(grid, &[]))?,
            Event::Suppose(literal) => self.suppose(*literal)?,
            Event::Retract { conclusion, empty } => self.retract(*conclusion, *empty)?,
            Event::Abandon => self.abandon()?,
            Event::Claim(ending) => self.claim(ending)?,
            Event::Printed(grid) => {
                self.findings.name(Role::Remark, "printed grid");
                self.findings.current.object(claims::differences(self.state.position(), grid));
            }
            Event::Adopt { rule, state } => {
                self.findings.name(Role::Step, rule.clone());
                let differences = claims::differences(self.state.position(), state);
                self.findings.current.culprits.extend(differences.into_iter().flat_map(|it| it.culprits));
                self.state.adopt(state);
                self.findings.doubts.clear();
                let why = "the printed grid is adopted, and does not follow from the state";
                self.findings.fail(StepVerdict::Assumed, Fault::new(why));
            }
            Event::Unreadable(why) => {
                self.findings.name(Role::Step, "unreadable");
                self.findings.lose_step(why.clone());
            }
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result<(), ProveError> {
        self.findings.name(Role::Step, step.rule.clone());
        let notes = shape::notes(self.state.position(), step);
        step.deductions.iter().try_for_each(|deduction| self.deduce(deduction))?;
        self.findings.current.object(notes);
        if let Some(Pattern::Chain(chain)) = &step.pattern {
            self.findings.count_chain(chain.counted_length());
        }
        Ok(())
    }

    /// Checks each conclusion against the state before them all, and then applies them, proved or not.
    fn deduce(&mut self, deduction: &Deduction) -> Result<(), ProveError> {
        let Deduction { conclusions, lemmas, reason } = deduction;
        match reason {
            Reason::None => {
                let claimed = (!lemmas.iter().any(Vec::is_empty)).then_some(&conclusions[..]);
                blame::bare(&mut self.findings, &self.state, self.solvers, claimed, "no reason is offered")?;
            }
            Reason::Unreadable(why) if conclusions.is_empty() => self.findings.lose_step(why.clone()),
            Reason::Unreadable(why) => self.findings.fail(StepVerdict::Unreadable, Fault::new(why.clone())),
            Reason::Flawed(why) if conclusions.is_empty() && lemmas.is_empty() => {
                self.findings.fail(StepVerdict::Unjustified, Fault::new(why));
            }
            _ => conclusions.iter().try_for_each(|&conclusion| self.prove(&[conclusion], reason))?,
        }
        if matches!(reason, Reason::None | Reason::Unreadable(_)) {
            let culprits =
                conclusions.iter().flat_map(|&it| Culprit::of_unproved(self.state.position(), &[it]));
            self.findings.current.culprits.extend(culprits);
        }
        for lemma in lemmas {
            // The kernel applies a clause of one literal at once. Repeating it keeps it a lemma.
            let lemma = if let [only] = lemma[..] { vec![only, only] } else { lemma.clone() };
            if !matches!(reason, Reason::None | Reason::Unreadable(_)) {
                self.prove(&lemma, reason)?;
            }
            self.findings.current.lemmas.push(lemma.iter().copied().unique().collect());
            self.state.learn(lemma);
        }
        conclusions.iter().for_each(|&conclusion| self.conclude(conclusion));
        Ok(())
    }

    /// Checks that at least one of the literals is true, and records the verdict. It applies nothing.
    fn prove(&mut self, literals: &[Literal], reason: &Reason) -> Result<(), ProveError> {
        let goal = Goal::new(&self.state, self.solvers, literals);
        let (judgement, findings) = (judge(&goal, reason)?, &mut self.findings);
        if !matches!(judgement, Judgement::Follows { .. } | Judgement::FollowsByUniqueness { .. }) {
            findings.current.culprits.extend(Culprit::of_unproved(self.state.position(), literals));
        }
        match judgement {
            Judgement::Follows { premises, proof } => {
                credit(&mut findings.current, &premises);
                self.kernel.submit_proof(findings, &goal, premises, proof)
            }
            Judgement::FollowsByUniqueness { premises } => {
                findings.current.support.extend(premises.constraints);
                findings.current.demote(StepVerdict::ByUniqueness, None);
                self.kernel.submit_by_uniqueness(findings, &goal)
            }
            Judgement::NotFound { why } => blame::not_found(findings, &goal, &why),
            Judgement::Unreadable { why } => {
                findings.fail(StepVerdict::Unreadable, Fault::new(why));
                Ok(())
            }
            Judgement::Escaped { premises, model } => {
                findings.current.culprits.extend_from_slice(&premises.culprits);
                blame::escaped(findings, &goal, &premises, &model)
            }
            Judgement::Flawed { why, cited, culprits } => {
                findings.current.culprits.extend(culprits);
                findings.current.support.extend(cited);
                blame::unproved(findings, &goal, Fault::new(why))
            }
        }
    }

    fn conclude(&mut self, conclusion: Literal) {
        self.state.apply(conclusion);
        self.findings.current.conclusions.push(conclusion);
    }

    fn anchored(&mut self, rule: Cow<'static, str>, anchor: Anchor) -> Result<(), ProveError> {
        self.findings.name(Role::Step, rule);
        match anchored::deduction(self.state.position(), anchor) {
            Ok(deduction) => {
                self.findings.current.demote(StepVerdict::Reconstructed, None);
                self.deduce(&deduction)?;
            }
            Err(why) => {
                self.findings.current.culprits.push(Culprit::of_anchor(anchor));
                self.findings.fail(StepVerdict::Unjustified, Fault::new(why));
            }
        }
        Ok(())
    }

    fn exhaust(&mut self, level: Basics) -> Result<(), ProveError> {
        self.findings.name(Role::Step, level.name());
        while let batch = basics::next(self.state.position(), level)
            && !batch.is_empty()
        {
            self.solvers.deadline.check()?;
            self.deduce_open(batch)?;
        }
        Ok(())
    }

    fn reach(&mut self, later: &Position) -> Result<(), ProveError> {
        self.findings.name(Role::Step, "later state");
        while let batch = basics::towards(self.state.position(), later)
            && !batch.is_empty()
        {
            self.solvers.deadline.check()?;
            self.deduce_open(batch)?;
        }
        let missing = basics::missing(self.state.position(), later);
        if !missing.is_empty() {
            let why = "the steps start from a later state, which basics do not reach";
            self.findings.fail(StepVerdict::Assumed, Fault::new(why));
            self.findings.current.culprits.extend(missing.iter().copied().map(Culprit::Unproved));
            missing.into_iter().for_each(|literal| self.conclude(literal));
        }
        Ok(())
    }

    /// An earlier one of the batch may have settled a conclusion, either way.
    fn deduce_open(&mut self, batch: Vec<Deduction>) -> Result<(), ProveError> {
        batch.into_iter().try_for_each(|mut deduction| {
            deduction.conclusions.retain(|&conclusion| self.state.position().is_open(conclusion));
            self.deduce(&deduction)
        })
    }

    fn suppose(&mut self, literal: Literal) -> Result<(), ProveError> {
        if self.state.depth() >= MAX_HYPOTHESIS_DEPTH {
            let line = self.findings.current.line;
            return Err(ProveError::Input(format!(
                "line {line}: hypotheses nest past the limit of {MAX_HYPOTHESIS_DEPTH}"
            )));
        }
        self.findings.name(Role::Suppose, "hypothesis");
        self.findings.current.conclusions.push(literal);
        self.state.suppose(literal, self.findings.index());
        self.kernel.submit(&self.findings, Inference::Suppose(literal))
    }

    fn retract(&mut self, conclusion: Literal, empty: Option<Constraint>) -> Result<(), ProveError> {
        self.findings.name(Role::Retract, "retraction");
        if self.state.hypothesis() == Some(!conclusion) {
            self.contradiction(empty)?;
            if let Some(fault) = &mut self.findings.current.fault {
                fault.conclusion = Some(conclusion);
            }
            for claim in self.state.leave().into_iter().flat_map(|hypothesis| hypothesis.claims) {
                self.findings
                    .leave_assumed(claim, "this holds only under a hypothesis, which the trace then refutes");
            }
            self.kernel.submit(&self.findings, Inference::Retract)?;
        } else {
            let why = match self.state.leave().map(|hypothesis| hypothesis.literal) {
                Some(other) => {
                    format!("the hypothesis was {other}, so refuting it does not give {conclusion}")
                }
                None => format!("no hypothesis is open whose refutation could give {conclusion}"),
            };
            self.prove(&[conclusion], &Reason::Flawed(why))?;
        }
        self.conclude(conclusion);
        Ok(())
    }

    fn abandon(&mut self) -> Result<(), ProveError> {
        self.findings.name(Role::Abandon, "end of hypothesis");
        let Some(hypothesis) = self.state.leave() else {
            let why = "it closes a hypothesis, but none is open";
            self.findings.fail(StepVerdict::Unreadable, Fault::new(why));
            return Ok(());
        };
        for claim in hypothesis.claims {
            self.findings
                .leave_assumed(claim, "this holds only under a hypothesis, which the trace then drops");
        }
        self.kernel.submit(&self.findings, Inference::Abandon)
    }

    fn claim(&mut self, ending: &Ending) -> Result<(), ProveError> {
        if !matches!(ending, Ending::Open(_)) {
            self.state.tie_claim(self.findings.index());
        }
        match ending {
            Ending::Solved(printed) => claims::solved(&mut self.findings, &self.state, printed.as_ref()),
            Ending::Contradiction(empty) => self.contradiction(*empty)?,
            Ending::Open(printed) => self.findings.current.object(claims::miscount(&self.state, *printed)),
        }
        Ok(())
    }

    /// Checks that `named` has no candidate left, or if none is named, that some constraint has none.
    fn contradiction(&mut self, named: Option<Constraint>) -> Result<(), ProveError> {
        match named.or_else(|| self.state.empty_constraint()) {
            Some(empty) => {
                self.prove(&[], &Reason::citing([empty]))?;
                if !self.findings.current.verdict.is_sound() {
                    self.findings
                        .current
                        .culprits
                        .extend(self.state.position().live(empty).map(Culprit::Overlooked));
                }
            }
            None if self.state.is_refuted() => {}
            None => {
                let unbroken = || Reason::Flawed("every constraint still has a candidate".to_owned());
                self.prove(&[], &self.broken_condition().unwrap_or_else(unbroken))?;
            }
        }
        self.state.learn(Vec::new());
        Ok(())
    }

    /// A condition that the placed digits break, once every cell has one.
    fn broken_condition(&self) -> Option<Reason> {
        let geometry = self.state.position().geometry();
        let grid = geometry.conditions().first().and_then(|_| self.state.position().to_grid())?;
        let digit = |cell| grid.digit(cell).map(Digit::value);
        let broken =
            geometry.conditions().iter().position(|it| !conditions::holds(it, geometry.side(), &digit))?;
        Some(Reason::Cites(Support { conditions: vec![ConditionId(broken)], ..Support::default() }))
    }

    fn finish(mut self, trace: &Trace) -> Result<Verification, ProveError> {
        while let Some(hypothesis) = self.state.leave() {
            let why = "this hypothesis is never closed, so what follows rests on it";
            self.findings.leave_assumed(hypothesis.opened_by, why);
        }
        // A full grid that breaks a condition is no solution, though the trace may not point that out.
        if let Some(reason) = self.broken_condition().filter(|_| !self.state.is_refuted()) {
            self.prove(&[], &reason)?;
            self.state.learn(Vec::new());
        }
        let reached = || match self.state.is_refuted() || self.state.empty_constraint().is_some() {
            true => Some(Reached::Contradiction),
            false => (self.state.empty_cells() == 0).then_some(Reached::Solution),
        };
        self.findings.leave_unchecked(leftovers::unchecked(&trace.leftovers, self.state.position(), reached));
        let outcome = if self.state.is_refuted() {
            Outcome::Contradiction
        } else if self.state.empty_cells() == 0 {
            Outcome::Solved
        } else if let Some(empty) = self.state.empty_constraint() {
            // A contradiction that the trace does not point out is added to its proof.
            let (support, proof) = (Some(vec![empty].into()), vec![Move::Use(empty)]);
            self.kernel.submit(&self.findings, Inference::Deduce { clause: Vec::new(), support, proof })?;
            Outcome::Contradiction
        } else {
            Outcome::Open
        };
        self.kernel.seal(self.findings, outcome)
    }
}

/// Records the premises that prove a goal, and notes whatever in them is wrong but not needed.
fn credit(entry: &mut CheckedStep, premises: &Premises) {
    entry.support.extend(&premises.constraints);
    entry.conditions.extend(&premises.conditions);
    if premises.reconstruction == Reconstruction::Found {
        entry.demote(StepVerdict::Reconstructed, None);
    }
    entry.culprits.extend_from_slice(&premises.culprits);
    entry.note_all(premises.flaw.clone().filter(|flaw| !entry.notes.contains(flaw)));
    entry.note_all(premises.unproved.iter().map(|relation| {
        format!("it cites {}, which is neither proved nor needed", relation.iter().join(" or "))
    }));
}
