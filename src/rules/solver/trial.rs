//! Trial and error: remove a candidate if supposing it leads to a contradiction.
//!
//! There is no guessing: a solution met under a hypothesis is thrown away.

use super::{Solver, Status};
use crate::rules::board::Mark;
use crate::rules::incidence::{CandidateId, exactly_two};
use crate::rules::journal::Limit;
use crate::rules::theory::{Rules, Theory};
use crate::trace::Event;
use crate::trusted::grid::Candidate;

/// An open hypothesis, and the state just before it.
#[derive(Clone, Copy)]
pub(super) struct Hypothesis {
    candidate: CandidateId,
    mark: Mark,
    entries: usize,
}

impl Solver {
    pub(super) fn suppose(&mut self, candidate: CandidateId) -> Hypothesis {
        let hypothesis =
            Hypothesis { candidate, mark: self.board.mark(), entries: self.journal.entries.len() };
        self.journal.record(|| Event::Suppose(self.board.incidence.candidate(candidate).placed()));
        self.board.place(candidate);
        self.nesting += 1;
        hypothesis
    }

    /// Closes the innermost hypothesis, which has ended in a contradiction, and removes its candidate.
    pub(super) fn retract(&mut self, hypothesis: Hypothesis) {
        let board = &self.board;
        self.journal.record(|| Event::Retract {
            conclusion: board.incidence.candidate(hypothesis.candidate).removed(),
            empty: board.empty().map(|variable| board.incidence.constraint(variable)),
        });
        self.board.back_to(hypothesis.mark);
        self.board.remove(hypothesis.candidate);
        self.nesting -= 1;
    }

    /// Closes the innermost hypothesis, and leaves no record of it.
    pub(super) fn forget(&mut self, hypothesis: Hypothesis) {
        self.journal.entries.truncate(hypothesis.entries);
        self.board.back_to(hypothesis.mark);
        self.nesting -= 1;
    }

    /// Places an open candidate for the time of `work`. No single may be waiting, and the
    /// candidate must be in the known solution if there is one.
    pub(crate) fn with_placed<T>(&mut self, candidate: Candidate, work: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.board.mark();
        self.assume(candidate.placed());
        let result = work(self);
        self.board.back_to(mark);
        result
    }

    /// One more level of trial and error than `inner` has.
    pub(super) fn trial_and_error(&mut self, inner: Theory) -> Result<(), Limit> {
        self.run(inner)?;
        if inner == Theory::new(Rules::Totem) && !self.journal.is_on {
            return self.remove_all_refutable(false);
        }
        self.try_until_stuck(|solver, target, unrefuted| {
            let is_refuted = solver.try_candidate(target, inner, unrefuted)?;
            if is_refuted {
                solver.run(inner)?;
            }
            Ok(is_refuted)
        })
    }

    /// Trial and error with singles, and with groups if asked, unrecorded. No single may be waiting.
    pub(super) fn remove_all_refutable(&mut self, groups: bool) -> Result<(), Limit> {
        if !self.board.is_finished() {
            self.load_probe(groups);
        }
        self.try_until_stuck(|solver, target, unrefuted| {
            let is_refuted = solver.probe.rounds_to_refute(target, usize::MAX).is_some();
            if is_refuted {
                solver.remove_and_reload(target);
            } else {
                unrefuted.extend(solver.probe.implied());
            }
            Ok(is_refuted)
        })
    }

    /// Goes round the targets until `remove` has failed on all of them in one and the same state.
    fn try_until_stuck(
        &mut self,
        mut remove: impl FnMut(&mut Self, CandidateId, &mut Unrefuted) -> Result<bool, Limit>,
    ) -> Result<(), Limit> {
        if self.board.is_finished() {
            return Ok(());
        }
        let mut unrefuted =
            Unrefuted { since: vec![0; self.board.incidence.geometry.candidate_count()], state: 1 };
        loop {
            let state = unrefuted.state;
            for target in self.likeliest_first() {
                if unrefuted.contains(target) || !self.board.is_open(target) {
                    continue;
                }
                self.clock.tick()?;
                if !remove(self, target, &mut unrefuted)? {
                    unrefuted.extend(&[target]);
                } else if self.board.is_finished() {
                    return Ok(());
                } else {
                    unrefuted.state += 1;
                }
            }
            if unrefuted.state == state {
                return Ok(());
            }
        }
    }

    /// The targets, first those whose removal would give a single.
    fn likeliest_first(&self) -> Vec<CandidateId> {
        let board = &self.board;
        let (mut likely, others): (Vec<_>, Vec<_>) = self.targets().into_iter().partition(|&target| {
            board.incidence.seats(target).iter().any(|seat| exactly_two(board.mask(seat.variable)))
        });
        likely.extend(others);
        likely
    }

    /// Removes the target if `inner` refutes it.
    fn try_candidate(
        &mut self,
        target: CandidateId,
        inner: Theory,
        unrefuted: &mut Unrefuted,
    ) -> Result<bool, Limit> {
        // Most hypotheses lead nowhere, and that is found much sooner without chains or a record.
        if self.journal.is_on || inner.relaxed() != inner {
            let may_be_refuted = self.unrecorded(|solver| {
                let hypothesis = solver.suppose(target);
                let result = solver.refutes(hypothesis, inner.relaxed(), unrefuted);
                solver.forget(hypothesis);
                result
            });
            if !may_be_refuted? {
                return Ok(false);
            }
        }
        let hypothesis = self.suppose(target);
        let result = self.refutes(hypothesis, inner, unrefuted);
        if result == Ok(true) {
            self.retract(hypothesis)
        } else {
            self.forget(hypothesis)
        }
        result
    }

    fn refutes(
        &mut self,
        hypothesis: Hypothesis,
        theory: Theory,
        unrefuted: &mut Unrefuted,
    ) -> Result<bool, Limit> {
        let is_refuted = self.run(theory)? == Status::Contradiction;
        if !is_refuted && theory.is_confluent() {
            unrefuted.extend(self.board.placed_since(hypothesis.mark));
        }
        Ok(is_refuted)
    }
}

/// The candidates known not to be refuted in the current state. When a hypothesis leads to no
/// contradiction, neither does anything that it placed.
struct Unrefuted {
    since: Vec<u32>,
    /// Counts the removals, so that each one empties the set.
    state: u32,
}

impl Unrefuted {
    fn contains(&self, candidate: CandidateId) -> bool {
        self.since[candidate.index()] == self.state
    }

    fn extend(&mut self, candidates: &[CandidateId]) {
        candidates.iter().for_each(|candidate| self.since[candidate.index()] = self.state);
    }
}
