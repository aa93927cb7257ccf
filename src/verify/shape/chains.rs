//! Holds a chain to the definition of its kind.
//!
//! Suppose the target. In each link the left candidate and any extras, which are never printed, are
//! then false, so the right one is true. The kinds differ in what may make them false.

use itertools::Itertools;

use super::{
    Conformity, Culprit, Objection, at, every, forbid, forbid_as, require, targets, targets_are_alive,
};
use crate::position::Position;
use crate::trace::{Chain, ChainKind, Family, Link, Step};
use crate::trusted::grid::{Candidate, Constraint, Geometry, HouseKind};

pub(super) fn check(position: &Position, chain: &Chain, step: &Step) -> [Conformity; 4] {
    if chain.kind == ChainKind::Other {
        return [const { Ok(()) }; 4];
    }
    let shape = Shape { position, geometry: position.geometry(), chain };
    let joined = || match chain.kind {
        ChainKind::ForcingWhip => shape.cases(step),
        ChainKind::Oddagon => every(targets(step).map(|target| shape.cycle(target))),
        // To place a candidate is to refute its absence, which none of these kinds does.
        _ if step.conclusions().any(|literal| literal.holds) => {
            let placed = step.conclusions().filter(|literal| literal.holds).map(|literal| literal.candidate);
            forbid_as(Culprit::Misfit, placed, |_| format!("a {} places nothing", shape.noun()))
        }
        _ => shape.is_simple().and_then(|()| every(targets(step).map(|target| shape.refutes(target)))),
    };
    [
        shape.length(),
        shape.family(),
        targets_are_alive(position, step),
        shape.printed().and_then(|()| joined()),
    ]
}

struct Shape<'a> {
    position: &'a Position,
    geometry: &'a Geometry,
    chain: &'a Chain,
}

fn opens_case(link: &Link) -> bool {
    link.constraint.is_none() && link.left.is_empty()
}

fn list(candidates: &[Candidate]) -> String {
    candidates.iter().join(" ")
}

fn misfits(link: &Link) -> impl Iterator<Item = Culprit> {
    link.left.iter().chain(&link.right).copied().map(Culprit::Misfit)
}

impl Shape<'_> {
    fn noun(&self) -> &'static str {
        match self.chain.kind {
            ChainKind::Bivalue => "bivalue-chain",
            ChainKind::ZChain => "z-chain",
            ChainKind::TWhip => "t-whip",
            ChainKind::Whip => "whip",
            ChainKind::Braid => "braid",
            ChainKind::Oddagon => "oddagon",
            ChainKind::ForcingWhip => "forcing whip",
            ChainKind::Other => "chain",
        }
    }

    fn name(&self, link: &Link) -> String {
        link.constraint.map_or("the OR relation".to_owned(), |one| self.geometry.constraint_name(one))
    }

    fn length(&self) -> Conformity {
        let links = &self.chain.links;
        // The cases of a forcing whip count as one link between them.
        let real = match self.chain.kind {
            ChainKind::ForcingWhip => 1 + links.iter().filter(|link| !opens_case(link)).count(),
            _ => links.len(),
        };
        let named = self.chain.length.into_iter().filter(|&named| named != real);
        forbid(named, |named| format!("it is named for length {named}, but has length {real}"))
    }

    fn family(&self) -> Conformity {
        let (kind, name) = match self.chain.family {
            None => return Ok(()),
            Some(Family::Cell) => (None, "rc"),
            Some(Family::Row) => (Some(HouseKind::Row), "rn"),
            Some(Family::Column) => (Some(HouseKind::Column), "cn"),
            Some(Family::Box) => (Some(HouseKind::Box), "bn"),
        };
        let strangers = self.chain.links.iter().filter(|link| match link.constraint {
            Some(Constraint::Cell(_)) => kind.is_some(),
            Some(Constraint::House(house, _)) => kind != Some(self.geometry.house_kind(house)),
            None => false,
        });
        let words = |link| format!("it is named for {name} constraints only, but uses {}", self.name(link));
        at(forbid(strangers.clone(), words), || strangers.flat_map(misfits))
    }

    /// What is printed in each link is alive, and belongs to the link's constraint.
    fn printed(&self) -> Conformity {
        every(self.chain.links.iter().map(|link| {
            let Link { constraint, left, right } = link;
            let is_member = |&one: &Candidate| {
                constraint.is_none_or(|constraint| self.geometry.is_member(constraint, one))
            };
            let strangers = left.iter().chain(right).copied().filter(|one| !is_member(one));
            forbid_as(Culprit::Misfit, strangers, |stranger| {
                format!("{stranger} is not a candidate of {}", self.name(link))
            })?;
            let may_group = self.chain.grouped || right.len() <= 1;
            let words =
                || format!("{} has a group where a {} needs one candidate", self.name(link), self.noun());
            at(require(may_group && (left.len() <= 1 || constraint.is_none()), words), || misfits(link))?;
            forbid_as(Culprit::Misfit, left.iter().copied().filter(|one| right.contains(one)), |one| {
                format!("{one} is on both sides of {}", self.name(link))
            })?;
            // A group is printed whole, with its dead members.
            let dead_right = right.iter().filter(|_| !right.iter().any(|&one| self.position.is_alive(one)));
            let dead = left.iter().filter(|&&one| !self.position.is_alive(one)).chain(dead_right);
            forbid_as(Culprit::Gone, dead.copied(), |dead| {
                format!("{dead} is printed in {}, but is already gone", self.name(link))
            })
        }))
    }

    /// Only the last link may end in nothing. No constraint comes twice, and nor does a candidate,
    /// except that a braid may reuse a left one.
    fn is_simple(&self) -> Conformity {
        let links = &self.chain.links;
        for (index, link) in links.iter().enumerate() {
            let words = || format!("{} has no right candidate", self.name(link));
            at(require(index + 1 == links.len() || !link.right.is_empty(), words), || misfits(link))?;
            for earlier in &links[..index] {
                let is_new = link.constraint.is_none() || link.constraint != earlier.constraint;
                at(require(is_new, || format!("it uses {} twice", self.name(link))), || misfits(link))?;
                let may_share_left =
                    self.chain.kind == ChainKind::Braid || link.constraint.and(earlier.constraint).is_none();
                let repeats = [
                    (&link.left, &earlier.left, may_share_left),
                    (&link.left, &earlier.right, false),
                    (&link.right, &earlier.left, false),
                    (&link.right, &earlier.right, false),
                ];
                let repeats =
                    repeats.into_iter().filter(|&(one, other, may)| one == other && !one.is_empty() && !may);
                at(forbid(repeats.clone(), |(one, ..)| format!("{} comes twice in it", list(one))), || {
                    repeats.flat_map(|(one, ..)| one.iter().copied().map(Culprit::Misfit))
                })?;
            }
        }
        Ok(())
    }

    /// Whether `candidate` is false once one of `side` is true.
    fn rules_out(&self, side: &[Candidate], candidate: Candidate) -> bool {
        !side.is_empty() && side.iter().all(|&member| self.geometry.linked(member, candidate))
    }

    /// The live candidates of the link's constraint that are not printed.
    fn extras<'l>(&'l self, link: &'l Link) -> impl Iterator<Item = Candidate> + 'l {
        let live = link.constraint.into_iter().flat_map(|constraint| self.position.live(constraint));
        live.filter(|one| !link.left.contains(one) && !link.right.contains(one))
    }

    fn refutes(&self, target: Candidate) -> Conformity {
        let links = &self.chain.links;
        let last = links.last().ok_or_else(|| Objection::new("it has no link", []))?;
        let ending = if last.right.is_empty() {
            let words = || format!("{} has no right candidate to end on", self.name(last));
            at(require(self.chain.kind != ChainKind::Bivalue, words), || misfits(last))
        } else {
            self.ends_on(&last.right, target)
        };
        every([self.follows(target, links), ending].into_iter())
    }

    fn ends_on(&self, end: &[Candidate], target: Candidate) -> Conformity {
        let words = || format!("it ends on {}, which is not linked to {target}", list(end));
        at(require(self.rules_out(end, target), words), || [Culprit::BrokenLink(end.to_vec(), vec![target])])
    }

    /// Whether each link follows from `start` being true, in the way that the kind allows.
    fn follows(&self, start: Candidate, links: &[Link]) -> Conformity {
        let (kind, origin) = (self.chain.kind, [start]);
        every(links.iter().enumerate().map(|(index, link)| {
            let is_last = index + 1 == links.len();
            let by_start = |one| self.geometry.linked(start, one);
            let by_earlier = |one| links[..index].iter().any(|earlier| self.rules_out(&earlier.right, one));
            let previous = index.checked_sub(1).map_or(&origin[..], |before| &links[before].right);
            let is_joined = |&left: &Candidate| match kind {
                ChainKind::Braid => by_start(left) || by_earlier(left),
                _ => self.rules_out(previous, left),
            };
            let joined = require(link.left.iter().any(is_joined), || {
                let earlier =
                    if kind == ChainKind::Braid { "anything before it".to_owned() } else { list(previous) };
                format!(
                    "a link is broken: {} in {} is not linked to {earlier}",
                    list(&link.left),
                    self.name(link)
                )
            });
            at(joined, || [Culprit::BrokenLink(previous.to_vec(), link.left.clone())])?;
            let is_allowed = |extra| match kind {
                ChainKind::Bivalue => false,
                ChainKind::ZChain => by_start(extra),
                // SudoRules lets the first link of a t-whip lean on the target, as well as the last.
                ChainKind::TWhip => by_earlier(extra) || ((index == 0 || is_last) && by_start(extra)),
                _ => by_start(extra) || by_earlier(extra),
            };
            let guardians = link.left.iter().copied().filter(|left| !is_joined(left));
            let left_over = self.extras(link).chain(guardians).filter(|&extra| !is_allowed(extra));
            forbid_as(Culprit::Overlooked, left_over, |extra| {
                format!(
                    "{} also has {extra}, which a {} from {start} does not rule out",
                    self.name(link),
                    self.noun()
                )
            })
        }))
    }

    /// Each case is a partial whip from its own candidate, and ends on the conclusion.
    fn cases(&self, step: &Step) -> Conformity {
        self.chain.links.chunk_by(|_, next| !opens_case(next)).try_for_each(|case| {
            let ([head, links @ ..], Some(last)) = (case, case.last()) else { return Ok(()) };
            let (true, &[start]) = (opens_case(head), &head.right[..]) else {
                return Err(Objection::new("a case does not start from one candidate", misfits(head)));
            };
            self.follows(start, links)?;
            step.conclusions().try_for_each(|literal| match literal.holds {
                true => {
                    let words = || format!("the case of {start} does not end on {}", literal.candidate);
                    at(require(last.right == [literal.candidate], words), || misfits(last))
                }
                false => self.ends_on(&last.right, literal.candidate),
            })
        })
    }

    /// An odd cycle in which neighbours share a candidate, and every other candidate is linked to the target.
    fn cycle(&self, target: Candidate) -> Conformity {
        let links = &self.chain.links;
        require(links.len() % 2 == 1, || "its cycle is of even length".to_owned())?;
        links.iter().zip(links.iter().cycle().skip(1)).try_for_each(|(link, next)| {
            let words =
                || format!("a link is broken: {} does not go on from {}", self.name(next), self.name(link));
            at(require(link.right == next.left, words), || {
                [Culprit::BrokenLink(link.right.clone(), next.left.clone())]
            })?;
            let unlinked = self.extras(link).filter(|&extra| !self.geometry.linked(extra, target));
            forbid_as(Culprit::Overlooked, unlinked, |extra| {
                format!("{} also has {extra}, which is not linked to {target}", self.name(link))
            })
        })
    }
}
