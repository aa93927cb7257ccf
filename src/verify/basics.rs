//! Finds the simple deductions that a trace invokes without listing them.
//!
//! What it finds goes through the local check like any printed step.

use itertools::Itertools;

use crate::grid::{Candidate, Constraint, HouseId, Literal};
use crate::position::Position;
use crate::trace::{Basics, Deduction, Reason, Support};

const LARGEST_SUBSET: usize = 4;

/// The simplest deductions that apply now. None if the state is at rest or contradictory.
pub(super) fn next(position: &Position, level: Basics) -> Vec<Deduction> {
    let geometry = position.geometry();
    let mut found = Vec::new();
    let mut open = Vec::new();
    for constraint in geometry.constraints() {
        let mut live = position.live(constraint);
        match (live.next(), live.next()) {
            (None, _) => return Vec::new(),
            (Some(only), None) if position.is_placed(only) => {}
            (Some(only), None) => found.push(deduction(vec![only.placed()], [constraint])),
            _ => open.push(constraint),
        }
    }
    if found.is_empty() && level >= Basics::Intersections {
        found.extend(open.iter().filter_map(|&constraint| intersection(position, constraint)));
    }
    for size in 2..=LARGEST_SUBSET {
        if found.is_empty() && level >= Basics::Subsets {
            found.extend(geometry.house_ids().flat_map(|house| subsets(position, house, size)));
        }
    }
    found
}

fn deduction(conclusions: Vec<Literal>, support: impl IntoIterator<Item = Constraint>) -> Deduction {
    Deduction::new(conclusions, Reason::Cites(Support::of(support)))
}

/// Removes whatever is linked to every live candidate of one constraint.
fn intersection(position: &Position, constraint: Constraint) -> Option<Deduction> {
    let geometry = position.geometry();
    let members = position.live(constraint).collect_vec();
    let near = geometry.constraints_of(*members.first()?).flat_map(|shared| position.live(shared));
    let targets = near.filter(|&target| members.iter().all(|&member| geometry.linked(target, member)));
    let removals = targets.map(Candidate::removed).unique().collect_vec();
    (!removals.is_empty()).then(|| deduction(removals, [constraint]))
}

/// Naked subsets take cells as their base and digits as their cover. Hidden ones take the reverse.
fn subsets(position: &Position, house: HouseId, size: usize) -> Vec<Deduction> {
    let geometry = position.geometry();
    let cells = geometry.house(house).cells().iter().map(|&cell| Constraint::Cell(cell)).collect_vec();
    let digits = geometry.digits().iter().map(|digit| Constraint::House(house, digit)).collect_vec();
    let mut found = Vec::new();
    for (bases, covers) in [(&cells, &digits), (&digits, &cells)] {
        // Member `i` of a base belongs to cover `i`.
        let covers_of = |base| {
            let alive = geometry.members(base).map(|candidate| position.is_alive(candidate));
            alive.enumerate().fold(0_u64, |bits, (index, alive)| bits | u64::from(alive) << index)
        };
        let small = bases
            .iter()
            .map(|&base| (base, covers_of(base)))
            .filter(|(_, bits)| (2..=size).contains(&(bits.count_ones() as usize)));
        for chosen in small.combinations(size) {
            let covered = chosen.iter().fold(0, |all, (_, bits)| all | bits);
            if covered.count_ones() as usize != size {
                continue;
            }
            let inside = chosen.iter().flat_map(|&(base, _)| position.live(base)).collect_vec();
            let used = covers.iter().enumerate().filter(|(index, _)| covered >> index & 1 == 1);
            let outside = used
                .flat_map(|(_, &cover)| position.live(cover))
                .filter(|candidate| !inside.contains(candidate));
            let removals = outside.map(Candidate::removed).collect_vec();
            if !removals.is_empty() {
                found.push(deduction(removals, chosen.iter().map(|&(base, _)| base)));
            }
        }
    }
    found
}
