//! Finds a braid: singles that follow from the target and end in an empty variable. If the probe allows
//! them, groups count as singles, and relations as variables.
//!
//! Only the *set* of right candidates matters, so each set is visited once: when a forced candidate
//! has been tried, the rest of that branch does without it.

use super::board::Board;
use super::chain::{ChainLink, SearchResult};
use super::incidence::{CandidateId, Node, Variable};
use super::journal::{Clock, Limit};
use super::probe::Probe;

/// With this many variables still to choose, it pays to ask whether a contradiction is in reach.
const LOOK_AHEAD_FROM: usize = 5;

/// The buffers of the search, kept from one target to the next.
#[derive(Default)]
pub(super) struct BraidSearch {
    is_banned: Vec<bool>,
    bans: Vec<Node>,
    /// The braid found, from its end backwards.
    found: Vec<(Variable, Option<Node>)>,
}

impl BraidSearch {
    /// A braid of at most `length` variables. The probe must hold the board.
    pub(super) fn find(
        &mut self,
        board: &Board,
        probe: &mut Probe,
        clock: &mut Clock,
        target: CandidateId,
        length: usize,
    ) -> Result<SearchResult, Limit> {
        self.is_banned.resize(probe.node_count(), false);
        self.found.clear();
        if !self.follow(probe, clock, target.into(), probe.checkpoint().forced, length)? {
            return Ok(SearchResult::TooShort);
        }
        let link = |&(variable, right): &(Variable, Option<Node>)| {
            // Every other candidate of the variable is ruled out, so any can stand on the left.
            let is_constraint = board.incidence.relation(variable).is_none();
            let left = is_constraint.then(|| board.beside(variable, right, u64::MAX).next()).flatten();
            ChainLink { variable, left, right }
        };
        Ok(SearchResult::Found(self.found.iter().rev().map(link).collect()))
    }

    /// Supposes `node`, and looks for an ending within `room` more variables, the forced ones
    /// before `first` aside.
    #[inline]
    fn follow(
        &mut self,
        probe: &mut Probe,
        clock: &mut Clock,
        node: Node,
        first: usize,
        room: usize,
    ) -> Result<bool, Limit> {
        let checkpoint = probe.checkpoint();
        let emptied = if room == 1 { probe.emptied_by(node) } else { probe.suppose::<false>(node) };
        if let Some(end) = emptied {
            self.found.push((end.variable, None));
            return Ok(true);
        } else if room == 1 {
            return Ok(false);
        }
        let bans = self.bans.len();
        let found = self.branch(probe, clock, first, room);
        self.bans.drain(bans..).for_each(|node| self.is_banned[node.index()] = false);
        probe.back_to(checkpoint);
        found
    }

    fn branch(
        &mut self,
        probe: &mut Probe,
        clock: &mut Clock,
        first: usize,
        room: usize,
    ) -> Result<bool, Limit> {
        clock.tick()?;
        for index in first..probe.checkpoint().forced {
            let variable = probe.forced(index).variable;
            let Some(right) = probe.survivor(variable).filter(|right| !self.is_banned[right.index()]) else {
                continue;
            };
            if room >= LOOK_AHEAD_FROM && !probe.can_refute(index, room - 1, &self.is_banned) {
                break;
            }
            // The ban also keeps a group from coming twice in this branch, by two of its variables.
            self.is_banned[right.index()] = true;
            self.bans.push(right);
            // Most branches end here, and few of them in a contradiction.
            if room == 2 && probe.emptied_by(right).is_none() {
                continue;
            }
            let checkpoint = probe.checkpoint();
            if probe.incidence.single(right).is_none() {
                probe.spend(variable);
            }
            let found = self.follow(probe, clock, right, index + 1, room - 1);
            probe.back_to(checkpoint);
            if found? {
                self.found.push((variable, Some(right)));
                return Ok(true);
            }
        }
        Ok(false)
    }
}
