//! Puts the verifier's questions to the chosen engines.

use crate::certify::solutions;
use crate::deadline::Deadline;
use crate::encode::Query;
use crate::engine::{self, Answer, Engines, ProveError};
use crate::trusted::grid::{Literal, Puzzle};
use crate::trusted::kernel::Certificate;
use crate::trusted::proof::Move;

#[derive(Clone, Copy)]
pub(super) struct Solvers {
    pub(super) engines: Engines,
    pub(super) deadline: Deadline,
}

impl Solvers {
    /// Answers a local query. If all engines are asked, they must agree, and `confirm` gets each further proof.
    pub(super) fn answer(
        self,
        query: Query<'_>,
        confirm: impl Fn(&[Move]) -> Result<(), ProveError>,
    ) -> Result<Answer, ProveError> {
        let answer = match self.engines {
            Engines::Only(engine) => engine::answer(engine, query, self.deadline)?,
            _ => engine::answer_quickly(query, self.deadline)?,
        };
        for &engine in self.engines.solvers().iter().filter(|_| self.engines == Engines::All) {
            match (&answer, engine::answer(engine, query, self.deadline)?) {
                (Answer::Refuted(_), Answer::Refuted(proof)) => confirm(&proof)?,
                (Answer::Model(_), Answer::Model(_)) => {}
                _ => return Err(ProveError::Bug(format!("engines disagree: {engine} differs"))),
            }
        }
        Ok(answer)
    }

    /// Up to `limit` checked solutions in which the literals hold. This is a side question, so one engine will do.
    pub(super) fn solutions(
        self,
        puzzle: &Puzzle,
        literals: &[Literal],
        limit: usize,
    ) -> Result<Certificate, ProveError> {
        let engines = if matches!(self.engines, Engines::Only(_)) { self.engines } else { Engines::Fastest };
        Ok(solutions(engines, puzzle, literals, limit, self.deadline)?.into_certificate())
    }
}
