//! Chooses which whip or braid to apply.

use super::Solver;
use crate::rules::chain::{ChainLink, SearchResult, chain_step};
use crate::rules::exotic;
use crate::rules::incidence::CandidateId;
use crate::rules::journal::Limit;
use crate::rules::singles::Singles;
use crate::rules::theory::{Chains, Theory};
use crate::trace::{ChainKind, Event};

/// From this length on, it pays to ask trial and error about a target before searching.
const SCREENED_LENGTH: usize = 4;

/// How a run of ever longer chains ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Climb {
    /// The grid is solved or contradictory, and this was the longest length needed.
    Finished(usize),
    /// No chain of any length applies.
    Stuck,
    /// None within the bound applies.
    AtBound,
}

impl Solver {
    /// Removes at least one candidate with a chain, if that can be done.
    pub(super) fn apply_chains(&mut self, theory: Theory) -> Result<bool, Limit> {
        let Some(chains) = theory.chains else { return Ok(false) };
        let before = self.board.open_count();
        if self.journal.is_on || !theory.is_confluent() {
            // Each link rules out a candidate, so no chain is longer than their number.
            return self.apply_shortest(chains, theory.max_length.unwrap_or(before));
        }
        // Braids are confluent, and those of any length do just what trial and error does.
        match theory.max_length {
            Some(length) => drop(self.climb(chains, length)?),
            None => self.remove_all_refutable(chains.groups)?,
        }
        Ok(self.board.open_count() < before)
    }

    /// Readies the probe for these chains, with the relations that have been proved.
    fn load_chains(&mut self, chains: Chains) {
        self.probe.allow(chains.groups, exotic::relations(&self.board));
        self.probe.load(&self.board, self.nesting > 0);
    }

    /// Applies a shortest chain, once those of length 1 are used up. Which target it takes depends on the
    /// state alone.
    fn apply_shortest(&mut self, chains: Chains, max_length: usize) -> Result<bool, Limit> {
        self.load_chains(chains);
        let mut targets: Vec<_> = self.targets().into_iter().map(|target| (target, 2)).collect();
        for length in 2..=max_length {
            let mut remaining = Vec::with_capacity(targets.len());
            for (target, mut least) in targets {
                if length == SCREENED_LENGTH {
                    self.clock.tick()?;
                    let Some(rounds) = self.probe.rounds_to_refute(target, max_length) else { continue };
                    least = rounds;
                }
                match if least <= length {
                    self.search(chains, target, length)?
                } else {
                    SearchResult::TooShort
                } {
                    SearchResult::Found(links) => {
                        return self.apply_found(chains, target, links).map(|()| true);
                    }
                    SearchResult::TooShort => remaining.push((target, least)),
                    SearchResult::Exhausted => {}
                }
            }
            if remaining.is_empty() {
                break;
            }
            targets = remaining;
        }
        Ok(false)
    }

    fn apply_found(
        &mut self,
        chains: Chains,
        target: CandidateId,
        links: Vec<ChainLink>,
    ) -> Result<(), Limit> {
        if self.journal.is_on {
            let (kind, links) = self.easiest(chains, target, links)?;
            let (incidence, relations) = (&self.board.incidence, self.probe.relations());
            let links = links.into_iter().map(|link| link.spelt_out(incidence, relations)).collect();
            self.journal.record(|| Event::Step(chain_step(kind, None, links, [incidence.candidate(target)])));
        }
        self.board.remove(target);
        Ok(())
    }

    /// The chain of this length for the target that is easiest to follow: a whip, and without groups.
    fn easiest(
        &mut self,
        chains: Chains,
        target: CandidateId,
        links: Vec<ChainLink>,
    ) -> Result<(ChainKind, Vec<ChainLink>), Limit> {
        let kind = |chains: Chains| if chains.braids { ChainKind::Braid } else { ChainKind::Whip };
        for easier in chains.included().filter(|&easier| easier != chains) {
            self.load_chains(easier);
            if let SearchResult::Found(links) = self.search(easier, target, links.len())? {
                return Ok((kind(easier), links));
            }
        }
        Ok((kind(chains), links))
    }

    fn search(&mut self, chains: Chains, target: CandidateId, length: usize) -> Result<SearchResult, Limit> {
        let Self { board, probe, clock, .. } = self;
        if chains.braids {
            self.braids.find(board, probe, clock, target, length)
        } else {
            self.whips.find(board, probe, clock, target, length)
        }
    }

    /// Applies singles and chains without recording, trying a length only when all shorter chains
    /// are used up. The longest length needed is the rating.
    pub(crate) fn climb(&mut self, chains: Chains, max_length: usize) -> Result<Climb, Limit> {
        self.place_singles(Singles::All);
        let (mut length, mut longest) = (1, 0);
        let mut targets = self.targets();
        while !self.board.is_finished() {
            if targets.is_empty() {
                return Ok(Climb::Stuck);
            } else if length > max_length {
                return Ok(Climb::AtBound);
            }
            if self.sweep(chains, length, &mut targets)? {
                longest = longest.max(length);
                length = longest.min(2);
                targets = self.targets();
            } else {
                length += 1;
            }
        }
        Ok(Climb::Finished(longest))
    }

    /// Tries each target once, and returns whether any was removed. If none was, those that no
    /// longer chain could remove are dropped from the list.
    fn sweep(
        &mut self,
        chains: Chains,
        length: usize,
        targets: &mut Vec<CandidateId>,
    ) -> Result<bool, Limit> {
        let before = self.board.open_count();
        self.load_probe(chains.groups);
        for target in std::mem::replace(targets, Vec::with_capacity(before)) {
            self.clock.tick()?;
            if !self.board.is_open(target) {
                continue;
            }
            let least = if length < SCREENED_LENGTH {
                Some(1)
            } else {
                self.probe.rounds_to_refute(target, usize::MAX)
            };
            let Some(least) = least else { continue };
            match if least <= length { self.search(chains, target, length)? } else { SearchResult::TooShort }
            {
                SearchResult::Found(_) if self.remove_and_reload(target) => break,
                SearchResult::TooShort => targets.push(target),
                SearchResult::Found(_) | SearchResult::Exhausted => {}
            }
        }
        Ok(self.board.open_count() < before)
    }
}
