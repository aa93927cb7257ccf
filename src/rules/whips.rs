//! Finds a whip: a braid in which each variable has a left candidate linked to the right one before.
//!
//! No left candidate may be used twice. The search does not branch on them: each link keeps all
//! its choices, and a matching gives every link a different one. Partial whips with the same right
//! candidates, the same last one and the same choices are merged.
//!
//! If the probe allows them, a right candidate may be a group, and one of the variables a relation.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use super::board::Board;
use super::chain::{ChainLink, SearchResult};
use super::effects::Effect;
use super::incidence::{CandidateId, Node, Variable};
use super::journal::{Clock, Limit};
use super::probe::Probe;

/// Past this many partial whips no more are remembered, which costs only time.
const MAX_REMEMBERED: usize = 1 << 22;

/// A left candidate, and the variable in which it stands beside the link's right candidate.
#[derive(Clone, Copy)]
struct Choice {
    variable: Variable,
    left: CandidateId,
}

struct PartialLink {
    right: Option<Node>,
    choices: Range<usize>,
    chosen: usize,
    /// A relation has no choices, since its left candidates may be used again.
    relation: Option<Variable>,
}

/// The buffers of the search, kept from one target to the next.
#[derive(Default)]
pub(super) struct WhipSearch {
    links: Vec<PartialLink>,
    choices: Vec<Choice>,
    /// For each candidate, the link that has it on the left.
    user: Vec<Option<u16>>,
    /// The links that the current change to the matching has asked to move.
    asked: Vec<u16>,
    visited: HashSet<u64, BuildHasherDefault<IdentityHasher>>,
    found: Vec<ChainLink>,
    reached_length: bool,
}

/// What the search works on.
struct Context<'a> {
    board: &'a Board,
    probe: &'a mut Probe,
    clock: &'a mut Clock,
}

impl WhipSearch {
    /// A whip of at most `length` variables. The probe must hold the board.
    pub(super) fn find(
        &mut self,
        board: &Board,
        probe: &mut Probe,
        clock: &mut Clock,
        target: CandidateId,
        length: usize,
    ) -> Result<SearchResult, Limit> {
        self.user.resize(board.incidence.geometry.candidate_count(), None);
        if self.visited.capacity() > 16 * self.visited.len().max(64) {
            self.visited = HashSet::default();
        }
        self.visited.clear();
        self.reached_length = false;
        Ok(match self.follow(&mut Context { board, probe, clock }, target.into(), 0, length)? {
            true => SearchResult::Found(std::mem::take(&mut self.found)),
            false if self.reached_length => SearchResult::TooShort,
            false => SearchResult::Exhausted,
        })
    }

    /// Supposes `last`, and looks for an ending within `room` more variables.
    fn follow(&mut self, at: &mut Context, last: Node, key: u64, room: usize) -> Result<bool, Limit> {
        let checkpoint = at.probe.checkpoint();
        let emptied = if room == 1 { at.probe.emptied_by(last) } else { at.probe.suppose::<true>(last) };
        if let Some(end) = emptied {
            return Ok(self.finish(at.board, end));
        } else if room == 1 {
            self.reached_length = true;
            return Ok(false);
        }
        let found = self.branch(at, checkpoint.forced..at.probe.checkpoint().forced, key, room);
        at.probe.back_to(checkpoint);
        found
    }

    fn branch(
        &mut self,
        at: &mut Context,
        forced: Range<usize>,
        key: u64,
        room: usize,
    ) -> Result<bool, Limit> {
        at.clock.tick()?;
        for index in forced.clone() {
            let variable = at.probe.forced(index).variable;
            let Some(right) = at.probe.survivor(variable) else { continue };
            if room == 2 && at.probe.emptied_by(right).is_none() {
                self.reached_length = true;
                continue;
            }
            if !self.push_forced(at, right, index, forced.clone()) {
                continue;
            }
            let checkpoint = at.probe.checkpoint();
            if at.board.incidence.relation(variable).is_some() {
                at.probe.spend_relations();
            } else if at.board.incidence.single(right).is_none() {
                at.probe.spend(variable);
            }
            let key = if room > 3 { key.wrapping_add(self.last_link_key(right)) } else { key };
            let found = if room > 3
                && self.links.len() > 2
                && !self.is_new(key ^ scramble(!(right.index() as u64)))
            {
                Ok(false)
            } else {
                self.follow(at, right, key, room - 1)
            };
            at.probe.back_to(checkpoint);
            self.pop_link();
            if found != Ok(false) {
                return found;
            }
        }
        Ok(false)
    }

    /// Adds the link by which the variable at `index` forces `right`, unless an earlier branch stands for it.
    fn push_forced(&mut self, at: &Context, right: Node, index: usize, forced: Range<usize>) -> bool {
        let (incidence, effect) = (&at.board.incidence, at.probe.forced(index));
        let Some(candidate) =
            incidence.single(right).filter(|_| incidence.relation(effect.variable).is_none())
        else {
            // These use up one variable in particular, so they cannot leave the choice of it open.
            let is_repeated = self.links.iter().any(|link| link.right == Some(right));
            return !is_repeated && self.push_link(at.board, Some(right), [effect].into_iter());
        };
        if at.probe.forcing_count(candidate) == 1 {
            return self.push_link(at.board, Some(right), [effect].into_iter());
        }
        // Several constraints may force one candidate. The first stands for them all.
        let forcing = |range: Range<usize>| {
            let effects = range.map(|other| at.probe.forced(other));
            effects.filter(|it| at.probe.has_only(it.variable, candidate))
        };
        forcing(forced.start..index).next().is_none()
            && self.push_link(at.board, Some(right), forcing(index..forced.end))
    }

    fn finish(&mut self, board: &Board, end: Effect) -> bool {
        // The candidate that was ruled out last is on no earlier link, so this cannot fail.
        let is_whip = self.push_link(board, None, [end].into_iter());
        if is_whip {
            let link = |link: &PartialLink| {
                let Some(variable) = link.relation else {
                    let Choice { variable, left } = self.choices[link.chosen];
                    return ChainLink { variable, left: Some(left), right: link.right };
                };
                ChainLink { variable, left: None, right: link.right }
            };
            self.found = self.links.iter().map(link).collect();
            self.pop_link();
        }
        is_whip
    }

    /// Adds a link, unless it cannot be given a left candidate of its own.
    fn push_link(&mut self, board: &Board, right: Option<Node>, ways: impl Iterator<Item = Effect>) -> bool {
        let start = self.choices.len();
        for Effect { variable, linked } in ways {
            if board.incidence.relation(variable).is_some() {
                self.links.push(PartialLink {
                    right,
                    choices: start..start,
                    chosen: start,
                    relation: Some(variable),
                });
                return true;
            }
            // A right candidate is open, so only a group can have a member that is ruled out.
            let group = right.filter(|&right| board.incidence.single(right).is_none());
            self.choices.extend(board.beside(variable, group, linked).map(|left| Choice { variable, left }));
        }
        self.links.push(PartialLink {
            right,
            choices: start..self.choices.len(),
            chosen: start,
            relation: None,
        });
        self.asked.clear();
        let is_matched = self.choose_left(self.links.len() as u16 - 1);
        if !is_matched {
            self.links.pop();
            self.choices.truncate(start);
        }
        is_matched
    }

    fn pop_link(&mut self) {
        if let Some(link) = self.links.pop().filter(|link| link.relation.is_none()) {
            self.user[self.choices[link.chosen].left.index()] = None;
            self.choices.truncate(link.choices.start);
        }
    }

    /// Gives the link a left candidate that is free, or whose user can move to another.
    fn choose_left(&mut self, link: u16) -> bool {
        self.asked.push(link);
        let mut choices = self.links[usize::from(link)].choices.clone();
        let free = choices.clone().find(|&choice| self.user[self.choices[choice].left.index()].is_none());
        let chosen = free.or_else(|| {
            choices.find(|&choice| {
                let user = self.user[self.choices[choice].left.index()];
                user.is_some_and(|user| !self.asked.contains(&user) && self.choose_left(user))
            })
        });
        if let Some(chosen) = chosen {
            self.user[self.choices[chosen].left.index()] = Some(link);
            self.links[usize::from(link)].chosen = chosen;
        }
        chosen.is_some()
    }

    /// The last link's share of a partial whip's key, which is a sum so that order does not count.
    fn last_link_key(&self, right: Node) -> u64 {
        let choices = self.links.last().map_or(&[][..], |link| &self.choices[link.choices.clone()]);
        let lefts =
            choices.iter().fold(0, |sum: u64, choice| sum.wrapping_add(scramble(choice.left.index() as u64)));
        scramble(lefts).wrapping_add(scramble(right.index() as u64))
    }

    fn is_new(&mut self, key: u64) -> bool {
        if self.visited.len() < MAX_REMEMBERED {
            self.visited.insert(key)
        } else {
            !self.visited.contains(&key)
        }
    }
}

/// One step of SplitMix64.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// The hasher for keys that are already scrambled.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, &byte| key.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
