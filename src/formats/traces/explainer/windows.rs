//! The five groups of nine cells that windoku's four windows imply, and that Explainer uses as houses.
//!
//! Three lines hold each digit three times and their two windows twice, which leaves it once for their
//! other nine cells. The last group follows from those four in the same way. A log is read in a grid
//! that has the groups, and each step is then put in terms of the real houses.

use std::sync::Arc;

use itertools::Itertools;

use super::regions::Region;
use crate::trace::{Bound, Deadly, Deduction, ImpliedHouse, Pattern, Reason, Step, Support, Widening};
use crate::trusted::grid::{Candidate, Cell, Constraint, Geometry, House, HouseId, Literal, Puzzle};

/// `None` unless the grid has the four windows, and lacks a group.
pub(super) fn widening(geometry: &Geometry) -> Option<Arc<Widening>> {
    let cells = |number| geometry.cells().filter(move |&cell| Region::Window.number_at(cell) == Some(number));
    let own = |number| {
        geometry.house_ids().find(|&id| cells(number).eq(geometry.house(id).cells().iter().copied()))
    };
    let [a, b, c, d] = [own(0)?, own(1)?, own(3)?, own(4)?];
    let rows = |lines: &[usize]| lines.iter().map(|&line| geometry.row_of(Cell::at(line, 0))).collect_vec();
    let columns =
        |lines: &[usize]| lines.iter().map(|&line| geometry.column_of(Cell::at(0, line))).collect_vec();
    let groups = [
        (2, rows(&[1, 2, 3]), vec![a, b]),
        (5, rows(&[5, 6, 7]), vec![c, d]),
        (6, columns(&[1, 2, 3]), vec![a, c]),
        (7, columns(&[5, 6, 7]), vec![b, d]),
        (8, [rows(&[0, 4, 8]), vec![a, b, c, d]].concat(), rows(&[1, 2, 3, 5, 6, 7])),
    ];
    let (mut houses, mut implied) = (geometry.houses().to_vec(), Vec::new());
    let mut names =
        (5..).map(|number| format!("w{number}")).filter(|name| geometry.house_named(name).is_none());
    for (number, at_least_once, at_most_once) in groups.into_iter().filter(|group| own(group.0).is_none()) {
        implied.push(ImpliedHouse { id: HouseId::from_index(houses.len()), at_least_once, at_most_once });
        houses.push(House { name: names.next()?, cells: cells(number).collect() });
    }
    let wide = Arc::new(Geometry::new(geometry.side(), houses).ok()?);
    (!implied.is_empty()).then(|| Arc::new(Widening { wide, implied }))
}

/// Puts the steps that start from one state in terms of the real houses.
pub(super) struct Narrowing<'a> {
    pub(super) widening: &'a Arc<Widening>,
    pub(super) before: &'a Puzzle,
}

impl Narrowing<'_> {
    pub(super) fn step(&self, step: Step) -> Step {
        let is_real = |&id: &HouseId| self.widening.implied(id).is_none();
        // A placement's removals through the groups would be held against the pattern.
        let only_removes = step.conclusions().all(|conclusion| !conclusion.holds);
        let pattern = step.pattern.filter(|_| only_removes).filter(|pattern| match pattern {
            Pattern::Subset { house, .. } => is_real(house),
            Pattern::Fish { bases, covers, .. } => bases.iter().chain(covers).all(is_real),
            Pattern::Chain(_) | Pattern::SkLoop { .. } | Pattern::Tridagon { .. } => true,
        });
        let deductions = step.deductions.into_iter().flat_map(|deduction| {
            let Deduction { conclusions, reason, .. } = deduction;
            let (reason, placed) =
                (self.reason(reason, &conclusions), conclusions.iter().filter(|it| it.holds));
            let aftermath = self.removals_by(placed.map(|it| it.candidate));
            std::iter::once(Deduction::new(conclusions, reason)).chain(aftermath)
        });
        Step { deductions: deductions.collect(), pattern, ..step }
    }

    /// What placed digits remove only through the groups.
    pub(super) fn removals_by(&self, placed: impl Iterator<Item = Candidate>) -> Vec<Deduction> {
        let pairs =
            placed.flat_map(|one| self.widening.wide.cells().map(move |cell| (one, cell.with(one.digit))));
        let removals = pairs.filter(|&(_, other)| self.before.allows(other)).filter_map(|(one, other)| {
            let houses = &self.widening.only_link(one, other)?.at_most_once;
            let reason = Reason::citing(houses.iter().map(|&id| Constraint::House(id, one.digit)));
            Some(Deduction::new(vec![other.removed()], reason))
        });
        removals.collect()
    }

    fn reason(&self, reason: Reason, conclusions: &[Literal]) -> Reason {
        let support = |support| self.support(support, conclusions, Vec::new());
        match reason {
            Reason::Cites(cited) => Reason::Cites(support(cited)),
            Reason::OneOf(supports) => Reason::OneOf(supports.into_iter().map(support).collect()),
            Reason::FirstOf(reasons) => {
                Reason::FirstOf(reasons.into_iter().map(|reason| self.reason(reason, conclusions)).collect())
            }
            Reason::Uniqueness(deadly, cited) => {
                let cells = match &deadly {
                    Deadly::Cells { cells, .. } => cells.clone(),
                    _ => self.widening.wide.cells().filter(|&it| self.before.marks(it).len() > 2).collect(),
                };
                Reason::Uniqueness(deadly, self.support(cited, conclusions, cells))
            }
            other => other,
        }
    }

    /// `cells` are cited too, by other means.
    fn support(&self, support: Support, conclusions: &[Literal], cells: Vec<Cell>) -> Support {
        let held = cells.into_iter().flat_map(|cell| self.widening.wide.members(Constraint::Cell(cell)));
        let beside = conclusions.iter().map(|it| it.candidate).chain(held).collect_vec();
        let constraints = self.widening.narrow(&support.constraints, beside, |it| self.before.allows(it));
        let search = support.search.map(|bound| {
            let in_state = match *bound {
                Bound::Earlier(..) => bound,
                _ => Box::new(Bound::Earlier(Box::new(self.before.clone()), bound)),
            };
            Box::new(Bound::Widened(Arc::clone(self.widening), in_state))
        });
        Support { constraints, search, ..support }
    }
}
