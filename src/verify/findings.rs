//! The verdicts so far, and the one that is being reached.

use std::borrow::Cow;
use std::time::Duration;

use itertools::Itertools;

use super::doubts::Doubts;
use super::leftovers::Unchecked;
use super::result::{CheckedStep, Fault, Outcome, Role, StepVerdict, TraceVerdict, Verification};
use crate::deadline::Deadline;
use crate::message::{Message, message};
use crate::trace::Trace;
use crate::trusted::grid::Cited;
use crate::trusted::kernel::Certificate;

const TIME_FOR_A_MEND: Duration = Duration::from_secs(2);

pub(super) struct Findings {
    /// The entry being checked. Only [`Self::fail`] may make its verdict unsound.
    pub(super) current: CheckedStep,
    checked: Vec<CheckedStep>,
    longest_chain: Option<usize>,
    pub(super) doubts: Doubts,
    /// How many more faults get a search for a mend.
    mends_left: usize,
    /// How many failures of the current entry its mend does not cover.
    unmended: usize,
    /// When the search for the current entry's mend must end, once it has begun.
    mend_deadline: Option<Deadline>,
    unchecked: Unchecked,
    has_failed: bool,
    has_timed_out: bool,
}

impl Findings {
    pub(super) fn new(trace: &Trace, mends: usize) -> Self {
        Self {
            current: CheckedStep::blank(0, 0),
            checked: Vec::with_capacity(trace.entries.len()),
            longest_chain: None,
            doubts: Doubts::new(&trace.leftovers),
            mends_left: mends,
            unmended: 0,
            mend_deadline: None,
            unchecked: Unchecked::default(),
            has_failed: false,
            has_timed_out: false,
        }
    }

    /// The place of the current entry in its trace.
    pub(super) fn index(&self) -> usize {
        self.checked.len()
    }

    pub(super) fn is_all_proved(&self) -> bool {
        !self.has_failed && !self.has_timed_out
    }

    pub(super) fn begin_entry(&mut self, line: usize, depth: usize) {
        self.current = CheckedStep::blank(line, depth);
        (self.unmended, self.mend_deadline) = (0, None);
    }

    pub(super) fn name(&mut self, role: Role, rule: impl Into<Cow<'static, str>>) {
        (self.current.role, self.current.rule) = (role, rule.into());
    }

    pub(super) fn end_entry(&mut self) {
        let next = CheckedStep::blank(self.current.line, 0);
        let mut entry = std::mem::replace(&mut self.current, next);
        if entry.support.len() > 1 {
            entry.support = entry.support.into_iter().unique().collect();
        }
        if entry.culprits.len() > 1 {
            entry.culprits = entry.culprits.into_iter().unique().collect();
        }
        if let Some(fault) = entry.fault.as_mut().filter(|_| self.unmended > 0 || self.has_timed_out) {
            (fault.mend, fault.mend_conditions) = (None, Vec::new());
        }
        entry.conditions.sort_unstable();
        entry.conditions.dedup();
        self.checked.push(entry);
    }

    /// Stops short. The current entry counts only if it is already known to fail.
    pub(super) fn time_out(&mut self) {
        self.has_timed_out = true;
        if !self.current.verdict.is_sound() {
            self.end_entry();
        }
    }

    pub(super) fn count_chain(&mut self, length: usize) {
        self.longest_chain = self.longest_chain.max(Some(length));
    }

    /// The time for mending the latest failure, if that would make the whole entry follow and it may have a mend.
    pub(super) fn time_to_mend(&mut self, overall: Deadline) -> Option<Deadline> {
        if self.unmended != 1 || self.current.verdict != StepVerdict::Unjustified {
            return None;
        }
        if self.mend_deadline.is_none() {
            self.mends_left = self.mends_left.checked_sub(1)?;
            self.mend_deadline = Some(overall.within(TIME_FOR_A_MEND));
        }
        self.mend_deadline
    }

    /// What the current entry's mend has so far.
    pub(super) fn mend(&self) -> Cited {
        self.current.fault().map_or_else(Cited::default, |fault| Cited {
            constraints: fault.mend.clone().unwrap_or_default(),
            conditions: fault.mend_conditions.clone(),
        })
    }

    /// Records that the mend, with this as well, covers the latest failure.
    pub(super) fn extend_mend(&mut self, more: Cited) {
        if let Some(fault) = &mut self.current.fault {
            fault.mend.get_or_insert_default().extend(more.constraints);
            fault.mend_conditions.extend(more.conditions);
            self.unmended = 0;
        }
    }

    /// Records that the current entry is not proved. Every accusation passes through here.
    pub(super) fn fail(&mut self, verdict: StepVerdict, fault: Fault) {
        let Some(line) = self.doubts.excuse(&fault).filter(|_| verdict.is_fault()) else {
            return self.fail_in_any_state(verdict, fault);
        };
        let why =
            format!("the state here is not known, since line {line} could not be read; without that line, ");
        let fault = Fault { conclusion: fault.conclusion, ..Fault::new(message![why, fault.why]) };
        self.fail_in_any_state(StepVerdict::Unreadable, fault);
    }

    /// The same for a fault that no earlier step could excuse.
    pub(super) fn fail_in_any_state(&mut self, verdict: StepVerdict, fault: Fault) {
        self.current.demote(verdict, Some(fault));
        self.unmended += 1;
        self.has_failed = true;
    }

    /// Records that the current entry could not be read, not even its conclusions.
    pub(super) fn lose_step(&mut self, why: impl Into<Message>) {
        self.doubts.lose_step(self.current.line);
        self.fail(StepVerdict::Unreadable, Fault::new(why));
    }

    /// Records that an earlier entry rests on a hypothesis that is never refuted. Once time is out, that is not known.
    pub(super) fn leave_assumed(&mut self, index: usize, why: &str) {
        if let Some(entry) = self.checked.get_mut(index).filter(|_| !self.has_timed_out) {
            entry.demote(StepVerdict::Assumed, Some(Fault::new(why)));
            self.has_failed = true;
        }
    }

    /// Records what the text says beyond its steps. Once time is out, what they establish is not known.
    pub(super) fn leave_unchecked(&mut self, unchecked: Unchecked) {
        if !self.has_timed_out {
            self.has_failed |= !unchecked.unread.is_empty();
            self.unchecked = unchecked;
        }
    }

    pub(super) fn finish(self, outcome: Outcome, certificate: Option<Certificate>) -> Verification {
        let verdict = match self.checked.iter().map(|entry| entry.verdict).max() {
            Some(worst) if worst.is_fault() => TraceVerdict::Invalid,
            Some(StepVerdict::Unreadable) => TraceVerdict::Unreadable,
            _ if self.has_timed_out => TraceVerdict::Undecided,
            Some(StepVerdict::Assumed) => TraceVerdict::Incomplete,
            _ if !self.unchecked.unread.is_empty() => TraceVerdict::Incomplete,
            _ => TraceVerdict::Valid,
        };
        let Self { checked: entries, longest_chain, unchecked, has_timed_out, .. } = self;
        Verification { verdict, outcome, entries, longest_chain, unchecked, has_timed_out, certificate }
    }
}
