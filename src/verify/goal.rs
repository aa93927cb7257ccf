//! The local check: do the cited constraints, and they alone, refute the negated conclusion?

use itertools::Itertools;

use super::culprit::Culprit;
use super::solvers::Solvers;
use super::state::State;
use super::{implied, reconstruct};
use crate::encode::Query;
use crate::engine::{Answer, ProveError};
use crate::message::Message;
use crate::position::Position;
use crate::trace::{Clause, Support};
use crate::trusted::grid::{Candidate, ConditionId, Constraint, Literal};
use crate::trusted::kernel;
use crate::trusted::proof::{LemmaId, Move};

/// The claim that at least one of some literals is true in a state. With no literals, it claims a contradiction.
pub(super) struct Goal<'a> {
    pub(super) state: &'a State,
    pub(super) solvers: Solvers,
    pub(super) literals: &'a [Literal],
    /// The state with every literal negated.
    denied: Position,
}

/// A support, worked out for the current state.
#[derive(Default)]
pub(super) struct Premises {
    pub(super) constraints: Vec<Constraint>,
    pub(super) conditions: Vec<ConditionId>,
    /// Places in the state's list of lemmas.
    pub(super) lemmas: Vec<usize>,
    /// The relation that a deadly pattern gives.
    pub(super) guardians: Option<Clause>,
    pub(super) reconstruction: Reconstruction,
    /// Cited relations that no lemma in scope bears out.
    pub(super) unproved: Vec<Clause>,
    /// A printed link or set that the state does not bear out.
    pub(super) flaw: Option<Message>,
    /// Where each such flaw lies, and the relations that are not proved.
    pub(super) culprits: Vec<Culprit>,
}

/// What came of searching for constraints beyond those that are cited.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Reconstruction {
    #[default]
    NotTried,
    Found,
    NotFound,
    /// The grid is too large for the search.
    OutOfReach,
}

impl Premises {
    pub(super) fn of(support: &Support, state: &State) -> Self {
        let mut premises = Self {
            constraints: support.constraints.clone(),
            conditions: support.conditions.clone(),
            ..Self::default()
        };
        if let Some(printed) = &support.implied {
            let implied = implied::read(state.position(), printed);
            premises.constraints.extend(implied.constraints);
            (premises.flaw, premises.culprits) = (implied.flaw, implied.culprits);
            if implied.has_filled_gaps {
                premises.reconstruction = Reconstruction::Found;
            }
            premises.lemmas.extend(implied::covered_lemmas(state.position(), printed, state.lemmas()));
        }
        for cited in &support.relations {
            match state.lemma_within(cited) {
                Some(index) => premises.lemmas.push(index),
                None => premises.unproved.push(cited.clone()),
            }
        }
        premises.culprits.extend(premises.unproved.iter().cloned().map(Culprit::UnprovedRelation));
        premises
    }
}

impl<'a> Goal<'a> {
    pub(super) fn new(state: &'a State, solvers: Solvers, literals: &'a [Literal]) -> Self {
        let denied = state.position().supposing(literals.iter().map(|&literal| !literal));
        Self { state, solvers, literals, denied }
    }

    pub(super) fn denied(&self) -> &Position {
        &self.denied
    }

    pub(super) fn negated(&self) -> Vec<Literal> {
        self.literals.iter().map(|&literal| !literal).collect()
    }

    /// Asks about the premises. If they fall short and the support allows a search, adds what it finds.
    pub(super) fn attempt(&self, support: &Support, premises: &mut Premises) -> Result<Answer, ProveError> {
        let answer = self.ask(premises)?;
        let (Answer::Model(_), Some(bound)) = (&answer, &support.search) else { return Ok(answer) };
        let found = self.with_query(premises, |query| {
            reconstruct::find(self.state.position(), self.literals, query, bound, self.solvers.deadline)
        })?;
        let Some(found) = found else {
            let is_in_reach = reconstruct::reaches(self.state.position(), bound);
            premises.reconstruction =
                if is_in_reach { Reconstruction::NotFound } else { Reconstruction::OutOfReach };
            return Ok(answer);
        };
        premises.reconstruction = Reconstruction::Found;
        premises.constraints.extend(found);
        self.ask(premises)
    }

    fn ask(&self, premises: &Premises) -> Result<Answer, ProveError> {
        self.with_query(premises, |query| self.solvers.answer(query, |proof| self.confirm(query, proof)))
    }

    /// Runs `work` on the query that the premises make. In it, lemmas are numbered from 0.
    pub(super) fn with_query<T>(&self, premises: &Premises, work: impl FnOnce(Query<'_>) -> T) -> T {
        let clauses =
            premises.lemmas.iter().map(|&index| &self.state.lemmas()[index]).chain(&premises.guardians);
        let lemmas = clauses
            .enumerate()
            .map(|(index, clause)| (LemmaId::from_index(index), &clause[..]))
            .collect_vec();
        work(Query {
            position: &self.denied,
            constraints: &premises.constraints,
            conditions: &premises.conditions,
            innies: None,
            lemmas: &lemmas,
            known_lemmas: lemmas.len(),
        })
    }

    /// Has the kernel check a proof on its own, taking the state and the lemmas as given.
    pub(super) fn confirm(&self, query: Query<'_>, proof: &[Move]) -> Result<(), ProveError> {
        let position = self.state.position();
        let mut marks = position.to_puzzle();
        let mut facts = position.placements().map(Candidate::placed).collect_vec();
        // As a given, a cell's last digit would be placed, and the kernel would grant a single that no step has made.
        for last in marks.givens().filter(|&last| !position.is_placed(last)).collect_vec() {
            let digits = position.geometry().digits();
            marks.set_marks(last.cell, digits);
            facts.extend(digits.iter().filter(|&it| it != last.digit).map(|it| last.cell.with(it).removed()));
        }
        facts.extend(self.negated());
        let lemmas = query.lemmas.iter().map(|&(_, clause)| clause).collect_vec();
        Ok(kernel::check_step(&marks, &facts, &lemmas, &query.cited(), proof)?)
    }
}
