//! Applies a theory to a board, simplest rule first.

mod chains;
mod pick;
mod recording;
mod trial;

use std::rc::Rc;

pub(crate) use chains::Climb;
pub(crate) use recording::Run;

use super::board::Board;
use super::braids::BraidSearch;
use super::incidence::CandidateId;
use super::journal::{Clock, Journal, Limit};
use super::probe::Probe;
use super::sighting::Sighting;
use super::singles::{self, Singles};
use super::technique::{TechniqueFamily, elementary_step};
use super::theory::{Rules, Theory};
use super::whips::WhipSearch;
use super::{exotic, intersections, subsets};
use crate::deadline::Deadline;
use crate::trace::{Event, Step};
use crate::trusted::grid::{Candidate, Grid, Literal, Puzzle};

/// Where the rules have got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Solved,
    Contradiction,
    Open,
}

pub(crate) struct Solver {
    board: Board,
    probe: Probe,
    whips: WhipSearch,
    braids: BraidSearch,
    journal: Journal,
    clock: Clock,
    /// How many hypotheses are open.
    nesting: usize,
    /// For each candidate, whether it is in a known solution. Empty if none is known.
    in_solution: Vec<bool>,
}

impl Solver {
    /// A solver that records nothing.
    pub(crate) fn new(puzzle: &Puzzle, deadline: Deadline) -> Self {
        Self::on(Board::new(puzzle), deadline)
    }

    fn on(board: Board, deadline: Deadline) -> Self {
        Self {
            probe: Probe::new(Rc::clone(&board.incidence)),
            board,
            whips: WhipSearch::default(),
            braids: BraidSearch::default(),
            journal: Journal::default(),
            clock: Clock::new(deadline),
            nesting: 0,
            in_solution: Vec::new(),
        }
    }

    /// Another solver in the same state, which records nothing.
    pub(crate) fn fork(&self) -> Self {
        Self { in_solution: self.in_solution.clone(), ..Self::on(self.board.clone(), self.clock.deadline()) }
    }

    /// Saves trying to remove the candidates of a solution, which no rule can. It changes no result.
    pub(crate) fn knowing(mut self, solution: &Grid) -> Self {
        let incidence = &self.board.incidence;
        self.in_solution = vec![false; incidence.geometry.candidate_count()];
        solution.candidates().for_each(|candidate| self.in_solution[incidence.id(candidate).index()] = true);
        self
    }

    /// Sights the theory's exotic patterns in the puzzle itself, after the rules that use no chain. An
    /// assumption may spoil a pattern's look, but not what it proves.
    pub(crate) fn foresee(&mut self, puzzle: &Puzzle, theory: Theory) -> Result<(), Limit> {
        if theory.has_exotics() {
            let mut scout = Self::new(puzzle, self.clock.deadline());
            let theory = theory.with_max_length(theory.max_length.map_or(1, |length| length.min(1)));
            while scout.apply_patterns(theory)? {}
            // The scout's lemmas are in no trace.
            scout.board.sightings.retain(|sighting| !matches!(sighting, Sighting::Proved(_)));
            self.board.sightings = scout.board.sightings;
        }
        Ok(())
    }

    /// Takes a literal of the grid as true, without a step.
    pub(crate) fn assume(&mut self, literal: Literal) {
        self.board.assert(literal);
    }

    pub(crate) fn status(&self) -> Status {
        match (self.board.empty(), self.board.undecided_cells()) {
            (Some(_), _) => Status::Contradiction,
            (None, 0) => Status::Solved,
            (None, _) => Status::Open,
        }
    }

    /// The state as pencil marks.
    pub(crate) fn state(&self) -> Puzzle {
        self.board.to_puzzle()
    }

    /// Whether the candidate is neither placed nor removed.
    pub(crate) fn is_open(&self, candidate: Candidate) -> bool {
        self.board.is_open(self.board.incidence.id(candidate))
    }

    /// Whether the candidate is open or placed.
    pub(crate) fn allows(&self, candidate: Candidate) -> bool {
        self.is_open(candidate) || self.board.placed().contains(&self.board.incidence.id(candidate))
    }

    /// Applies the theory until the grid is solved or contradictory, or no rule applies.
    /// At a limit, every hypothesis is taken back and the steps outside them stand.
    pub(crate) fn run(&mut self, theory: Theory) -> Result<Status, Limit> {
        match theory.trial.checked_sub(1) {
            Some(depth) if theory.rules != Rules::Pick => self.trial_and_error(theory.with_trial(depth))?,
            _ => self.saturate(theory)?,
        }
        Ok(self.status())
    }

    /// The status that [`Self::run`] would return. If that is `Open`, the state means nothing.
    pub(crate) fn ending(&mut self, theory: Theory) -> Result<Status, Limit> {
        if theory.relaxed() == theory || self.might_finish(theory)? {
            self.run(theory)
        } else {
            Ok(Status::Open)
        }
    }

    /// A quick test that is false only if the theory gets stuck.
    pub(crate) fn might_finish(&self, theory: Theory) -> Result<bool, Limit> {
        Ok(self.fork().run(theory.relaxed())? != Status::Open)
    }

    fn saturate(&mut self, theory: Theory) -> Result<(), Limit> {
        loop {
            while self.apply_patterns(theory)? {}
            if self.board.is_finished() {
                return Ok(());
            } else if theory.rules == Rules::Pick {
                return self.pick();
            } else if !self.apply_chains(theory)? {
                return Ok(());
            }
        }
    }

    /// Places the singles, and then takes the simplest step that needs no search for a chain, if there is one.
    fn apply_patterns(&mut self, theory: Theory) -> Result<bool, Limit> {
        self.clock.tick()?;
        self.place_singles(if theory.rules == Rules::Taboo { Singles::Naked } else { Singles::All });
        self.check_journal()?;
        if self.board.is_finished() {
            return Ok(false);
        }
        let (board, clock) = (&mut self.board, &mut self.clock);
        exotic::sight(board, theory, clock)?;
        // A search that records nothing finds the intersections sooner by itself.
        let has_intersections = theory.chains.is_some() && theory.max_length != Some(0);
        let step = match theory.rules {
            Rules::Tower => subsets::naked_pair(board, clock)?,
            Rules::T0 | Rules::Nrczt => elementary_step(board, TechniqueFamily::Wings, clock)?,
            _ if has_intersections && (self.journal.is_on || !theory.is_confluent()) => {
                intersections::find(board)
            }
            _ => None,
        };
        let step = step.or_else(|| theory.has_exotics().then(|| exotic::next_step(board)).flatten());
        Ok(step.map(|step| self.apply(step)).is_some())
    }

    /// The easiest family of T0 that finishes the grid, with those before it. If there is none, T0 is used up.
    pub(crate) fn easiest_family(&mut self) -> Result<Option<TechniqueFamily>, Limit> {
        for family in TechniqueFamily::ELEMENTARY {
            self.place_singles(Singles::All);
            while !self.board.is_finished()
                && let Some(step) = elementary_step(&self.board, family, &mut self.clock)?
            {
                self.apply(step);
                self.place_singles(Singles::All);
            }
            if self.board.is_finished() {
                return Ok(Some(family));
            }
        }
        Ok(None)
    }

    /// Places singles until there are none, or a variable is empty.
    fn place_singles(&mut self, kinds: Singles) {
        while self.board.empty().is_none()
            && let Some((variable, candidate)) = self.board.next_single()
        {
            if kinds == Singles::All || self.board.incidence.is_cell(variable) {
                self.journal.record(|| Event::Step(singles::step(&self.board, variable, candidate)));
                self.board.place(candidate);
            }
        }
    }

    /// Removes a target, places the singles that follow, and returns whether that finished the grid.
    fn remove_and_reload(&mut self, target: CandidateId) -> bool {
        self.board.remove(target);
        self.place_singles(Singles::All);
        self.probe.load(&self.board, self.nesting > 0);
        self.board.is_finished()
    }

    /// Makes the step's conclusions true, and records it.
    pub(crate) fn apply(&mut self, step: Step) {
        step.conclusions().for_each(|literal| self.board.assert(literal));
        self.journal.record(|| Event::Step(step));
    }

    /// The open candidates that a rule might remove.
    fn targets(&self) -> Vec<CandidateId> {
        // Under a hypothesis the known solution may be gone.
        let spared = if self.nesting == 0 { &self.in_solution[..] } else { &[] };
        let mut targets = Vec::with_capacity(self.board.open_count());
        self.board.open().for_each(|candidate| {
            if spared.get(candidate.index()) != Some(&true) {
                targets.push(candidate);
            }
        });
        targets
    }

    /// Readies the probe for singles, and for groups too if asked.
    fn load_probe(&mut self, groups: bool) {
        self.probe.allow(groups, Vec::new());
        self.probe.load(&self.board, self.nesting > 0);
    }

    /// Does `work` with the journal off.
    fn unrecorded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_on = std::mem::replace(&mut self.journal.is_on, false);
        let result = work(self);
        self.journal.is_on = was_on;
        result
    }
}
