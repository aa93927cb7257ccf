//! Chooses which whip or braid to apply, and writes chains as steps.

use super::intersections;
use super::journal::Limit;
use super::layout::{CandidateId, Layout, Variable};
use super::singles::Singles;
use super::solver::Solver;
use crate::trace::{Chain, ChainKind, Event, Family, Link, Pattern, Reason, Step, Support};

/// From this length on, it pays to ask trial and error about a target before searching.
const SCREENED_LENGTH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chains {
    Whips,
    Braids,
}

/// One variable of a chain. The last one of a whip or a braid has no right candidate.
#[derive(Clone, Copy)]
pub(super) struct ChainLink {
    pub(super) variable: Variable,
    pub(super) left: CandidateId,
    pub(super) right: Option<CandidateId>,
}

/// The answer for one target and one greatest length.
pub(super) enum Search {
    Found(Vec<ChainLink>),
    /// There is none this short.
    TooShort,
    /// There is none of any length.
    Exhausted,
}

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
    pub(super) fn apply_chains(&mut self, chains: Chains, max_length: Option<usize>) -> Result<bool, Limit> {
        if self.journal.is_on || chains == Chains::Whips {
            return self.apply_shortest(chains, max_length.unwrap_or(usize::MAX));
        }
        // Braids are confluent, and those of any length do just what trial and error does.
        let before = self.board.open_count();
        match max_length {
            Some(length) => drop(self.climb(chains, length)?),
            None => self.remove_all_refutable()?,
        }
        Ok(self.board.open_count() < before)
    }

    /// Applies a shortest chain. Which target it takes depends on the state alone.
    fn apply_shortest(&mut self, chains: Chains, max_length: usize) -> Result<bool, Limit> {
        if max_length > 0
            && let Some(step) = intersections::find(&self.board)
        {
            self.apply(step);
            return Ok(true);
        }
        self.load_probe();
        let mut targets: Vec<_> = self.targets().into_iter().map(|target| (target, 2)).collect();
        for length in 2..=max_length {
            let mut remaining = Vec::with_capacity(targets.len());
            for (target, mut least) in targets {
                if length == SCREENED_LENGTH {
                    self.clock.tick()?;
                    let Some(rounds) = self.probe.rounds_to_refute(target, max_length) else { continue };
                    least = rounds;
                }
                match if least <= length { self.search(chains, target, length)? } else { Search::TooShort } {
                    Search::Found(links) => return self.apply_found(chains, target, links).map(|()| true),
                    Search::TooShort => remaining.push((target, least)),
                    Search::Exhausted => {}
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
        // A whip is easier to follow than a braid of the same length.
        let (kind, links) = match chains {
            Chains::Whips => (ChainKind::Whip, links),
            Chains::Braids => match self.search(Chains::Whips, target, links.len())? {
                Search::Found(whip) => (ChainKind::Whip, whip),
                Search::TooShort | Search::Exhausted => (ChainKind::Braid, links),
            },
        };
        self.journal.record(|| Event::Step(chain_step(&self.board.layout, kind, None, &links, [target])));
        self.board.remove(target);
        Ok(())
    }

    fn search(&mut self, chains: Chains, target: CandidateId, length: usize) -> Result<Search, Limit> {
        let Self { board, probe, clock, .. } = self;
        match chains {
            Chains::Whips => self.whips.find(board, probe, clock, target, length),
            Chains::Braids => self.braids.find(board, probe, clock, target, length),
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
        self.load_probe();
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
            match if least <= length { self.search(chains, target, length)? } else { Search::TooShort } {
                Search::Found(_) if self.remove_and_reload(target) => break,
                Search::TooShort => targets.push(target),
                Search::Found(_) | Search::Exhausted => {}
            }
        }
        Ok(self.board.open_count() < before)
    }

    /// Removes a target, places the singles that follow, and returns whether that finished the grid.
    pub(super) fn remove_and_reload(&mut self, target: CandidateId) -> bool {
        self.board.remove(target);
        self.place_singles(Singles::All);
        self.load_probe();
        self.board.is_finished()
    }
}

pub(super) fn chain_step(
    layout: &Layout,
    kind: ChainKind,
    family: Option<Family>,
    links: &[ChainLink],
    targets: impl IntoIterator<Item = CandidateId>,
) -> Step {
    let name = match kind {
        ChainKind::Bivalue => "biv-chain",
        ChainKind::ZChain => "z-chain",
        ChainKind::Braid => "braid",
        _ => "whip",
    };
    let suffix = if family == Some(Family::Cell) { "-rc" } else { "" };
    let conclusions = targets.into_iter().map(|target| layout.candidate(target).removed()).collect();
    let support = Support::of(links.iter().map(|link| layout.constraint(link.variable)));
    let links: Vec<Link> = links
        .iter()
        .map(|link| Link {
            constraint: Some(layout.constraint(link.variable)),
            left: vec![layout.candidate(link.left)],
            right: link.right.map(|right| layout.candidate(right)).into_iter().collect(),
        })
        .collect();
    Step::new(format!("{name}{suffix}[{}]", links.len()), conclusions, Reason::Cites(support)).with_pattern(
        Pattern::Chain(Chain { kind, grouped: false, family, length: Some(links.len()), links }),
    )
}
