//! What supposing a candidate or a group does to the variables around it, worked out once and kept.
//!
//! A list covers only the candidates that were open in a recent state, so it is short: about 25
//! entries in a typical 9x9 puzzle. It stays right for every state that has fewer candidates.

use std::ops::Range;

use super::board::Board;
use super::incidence::{CandidateId, Incidence, Node, Variable};

/// Past this many entries the lists are dropped, so that a large empty grid takes 64 MiB at most.
const MAX_ENTRIES: usize = 1 << 22;

/// The positions of one variable that are linked to the supposed candidate.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    pub(super) variable: Variable,
    pub(super) linked: u64,
}

#[derive(Default)]
pub(super) struct Effects {
    /// The masks of the state that the lists cover, and how many candidates were open.
    covered: Vec<u64>,
    covered_count: usize,
    /// Each node's part of `entries`, if it has been worked out.
    spans: Vec<Option<Range<u32>>>,
    known: Vec<Node>,
    entries: Vec<Effect>,
    /// All zero between calls.
    gathered: Vec<u64>,
    /// Room for every variable. One is always among the node's own, so a write past those touched fits.
    touched: Vec<Variable>,
    /// Sets of open candidates of which one at least is true. Each counts as one more variable.
    relations: Vec<Vec<CandidateId>>,
}

impl Effects {
    /// Makes the lists right for `board`. Inside a hypothesis they only ever widen, since the
    /// next hypothesis starts from the wider state again.
    pub(super) fn cover(&mut self, board: &Board, in_hypothesis: bool) {
        if self.covered.is_empty() {
            self.gathered = vec![0; board.masks().len()];
            self.covered = self.gathered.clone();
            self.touched = vec![Variable::default(); board.masks().len()];
            self.entries.reserve(4096);
        }
        let pairs = self.covered.iter().zip(board.masks());
        let is_covered = pairs.fold(0, |missing, (covered, mask)| missing | mask & !covered) == 0;
        if is_covered && (in_hypothesis || board.open_count() * 3 >= self.covered_count * 2) {
            return;
        }
        for (covered, &mask) in self.covered.iter_mut().zip(board.masks()) {
            *covered = if in_hypothesis { *covered | mask } else { mask };
        }
        self.covered_count = board.open_count();
        self.forget();
    }

    /// Makes room for this many nodes, and has the lists cover these relations.
    pub(super) fn prepare(&mut self, node_count: usize, relations: Vec<Vec<CandidateId>>) {
        if self.spans.len() < node_count {
            self.spans.resize(node_count, None);
        }
        if self.relations != relations {
            self.relations = relations;
            self.forget();
        }
    }

    pub(super) fn relations(&self) -> &[Vec<CandidateId>] {
        &self.relations
    }

    fn forget(&mut self) {
        self.known.drain(..).for_each(|node| self.spans[node.index()] = None);
        self.entries.clear();
    }

    /// The effects on every variable that does not hold the whole node.
    #[inline]
    pub(super) fn of(&mut self, incidence: &Incidence, node: Node) -> &[Effect] {
        let span = self.spans[node.index()].clone().unwrap_or_else(|| self.work_out(incidence, node));
        &self.entries[span.start as usize..span.end as usize]
    }

    #[inline(never)]
    fn work_out(&mut self, incidence: &Incidence, node: Node) -> Range<u32> {
        if self.entries.len() > MAX_ENTRIES {
            self.forget();
        }
        let start = self.entries.len();
        // Looking already gathered keeps the node's own variables off the list.
        incidence.homes(node).for_each(|(home, _)| self.gathered[home.index()] = u64::MAX);
        let (gathered, touched, mut count) = (&mut self.gathered[..], &mut self.touched[..], 0);
        for (home, positions) in incidence.homes(node) {
            for rival in incidence.members(home, self.covered[home.index()] & !positions) {
                for seat in incidence.seats(rival) {
                    let gathered = &mut gathered[seat.variable.index()];
                    touched[count] = seat.variable;
                    count += usize::from(*gathered == 0);
                    *gathered |= seat.bit();
                }
            }
        }
        let touched = &touched[..count];
        self.entries
            .extend(touched.iter().map(|&variable| Effect { variable, linked: gathered[variable.index()] }));
        for (index, guardians) in self.relations.iter().enumerate() {
            let is_rival = |&guardian: &CandidateId| {
                let seat = incidence.seats(guardian)[0];
                Node::from(guardian) != node && gathered[seat.variable.index()] & seat.bit() != 0
            };
            let linked = guardians.iter().rev().fold(0, |linked, one| linked << 1 | u64::from(is_rival(one)));
            if linked != 0 {
                self.entries
                    .push(Effect { variable: Variable::from_index(self.covered.len() + index), linked });
            }
        }
        incidence.homes(node).for_each(|(home, _)| gathered[home.index()] = 0);
        touched.iter().for_each(|variable| gathered[variable.index()] = 0);
        let span = start as u32..self.entries.len() as u32;
        self.spans[node.index()] = Some(span.clone());
        self.known.push(node);
        span
    }
}
