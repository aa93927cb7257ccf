//! Holds subsets and fish to their definitions.

use itertools::Itertools;

use super::{Conformity, Culprit, at, every, forbid, forbid_as, require, targets, targets_are_alive};
use crate::position::Position;
use crate::trace::Step;
use crate::trusted::grid::{Candidate, Cell, Constraint, DigitSet, HouseId};

pub(super) struct Subset<'a> {
    pub(super) hidden: bool,
    pub(super) size: usize,
    pub(super) house: HouseId,
    pub(super) cells: &'a [Cell],
    pub(super) digits: DigitSet,
}

impl Subset<'_> {
    pub(super) fn check(&self, position: &Position, step: &Step) -> [Conformity; 3] {
        let (size, cells, digits) = (self.size, self.cells.iter().unique().count(), self.digits.len());
        let sized = require(cells == size && digits == size, || {
            format!("it is named for size {size}, but has {cells} cells and {digits} digits")
        });
        [sized, targets_are_alive(position, step), self.is_locked(position, step)]
    }

    fn is_locked(&self, position: &Position, step: &Step) -> Conformity {
        let geometry = position.geometry();
        let house = geometry.house(self.house);
        let outside = self.cells.iter().filter(|&&cell| !geometry.in_house(self.house, cell));
        at(forbid(outside.clone(), |cell| format!("{cell} is not in {}", house.name())), || {
            outside.map(|&cell| Culprit::NoPattern(Constraint::Cell(cell)))
        })?;
        let alive = self.cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | position.alive(cell));
        let gone = (self.digits - alive).iter();
        at(forbid(gone.clone(), |digit| format!("digit {digit} is gone from all of its cells")), || {
            gone.cartesian_product(self.cells).map(|(digit, cell)| Culprit::Gone(cell.with(digit)))
        })?;

        // A naked subset's cells have no other digit. A hidden one's digits have no other cell.
        let in_cells = |candidate: &Candidate| self.cells.contains(&candidate.cell);
        let in_digits = |candidate: &Candidate| self.digits.contains(candidate.digit);
        let live = house.cells().iter().flat_map(|&cell| position.live(Constraint::Cell(cell)));
        let kind = if self.hidden { "hidden" } else { "naked" };
        let spoilers = live.filter(|one| in_cells(one) != self.hidden && in_digits(one) == self.hidden);
        forbid_as(Culprit::Overlooked, spoilers, |spoiler| {
            format!("{spoiler} is alive, so this is no {kind} subset")
        })?;

        let is_removed = |target: &Candidate| match self.hidden {
            true => in_cells(target) && !in_digits(target),
            false => in_digits(target) && self.cells.iter().all(|&cell| geometry.sees(cell, target.cell)),
        };
        forbid_as(Culprit::Misfit, targets(step).filter(|target| !is_removed(target)), |target| {
            format!("a {kind} subset does not remove {target}")
        })
    }
}

pub(super) struct Fish<'a> {
    pub(super) finned: bool,
    pub(super) size: usize,
    pub(super) bases: &'a [HouseId],
    pub(super) covers: &'a [HouseId],
}

impl Fish<'_> {
    pub(super) fn check(&self, position: &Position, step: &Step) -> [Conformity; 3] {
        let [bases, covers] = [self.bases, self.covers].map(|houses| houses.iter().unique().count());
        let sized = require(bases == self.size && covers == self.size, || {
            format!("it is named for size {}, but has {bases} base and {covers} cover houses", self.size)
        });
        let covered = every(targets(step).map(|target| self.covers_target(position, target)));
        [sized, targets_are_alive(position, step), covered]
    }

    fn covers_target(&self, position: &Position, target: Candidate) -> Conformity {
        let geometry = position.geometry();
        let is_covered = |one: Candidate| self.covers.iter().any(|&cover| geometry.in_house(cover, one.cell));
        at(require(is_covered(target), || format!("{target} is in none of its cover houses")), || {
            [Culprit::Misfit(target)]
        })?;
        let body = self.bases.iter().flat_map(|&base| position.live(Constraint::House(base, target.digit)));
        let fins = body.filter(|&candidate| !is_covered(candidate));
        if !self.finned {
            return forbid_as(Culprit::Overlooked, fins, |fin| {
                format!("{fin} is outside its cover houses, so the fish has a fin")
            });
        }
        require(fins.clone().next().is_some(), || "it is named as finned, but has no fin".to_owned())?;
        forbid_as(Culprit::Overlooked, fins.filter(|&fin| !geometry.linked(fin, target)), |fin| {
            format!("the fin {fin} does not see {target}")
        })
    }
}
