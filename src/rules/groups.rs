//! Groups: one digit on the cells where houses cross, such as a line and a box.
//!
//! In a g-whip or a g-braid a group may stand wherever a right candidate does. One of its members is
//! then true, so the digit leaves the rest of every house that holds the group.

use std::collections::HashMap;

use itertools::Itertools;

use crate::trusted::grid::{Cell, Geometry, HouseId};

/// No variant in use comes near this. It bounds the work on a grid with very many houses.
const MAX_CROSSINGS_IN_A_HOUSE: usize = 256;

/// Two cells or more that are all that some houses have in common.
pub(super) struct Crossing {
    pub(super) cells: Vec<Cell>,
    /// Every house that holds the cells, with their positions in it.
    pub(super) houses: Vec<(HouseId, u64)>,
}

/// The crossings of a geometry.
pub(super) struct Crossings {
    pub(super) all: Vec<Crossing>,
    /// For each house, the positions and the index of each of its crossings, the smallest first.
    in_house: Vec<Vec<(u64, usize)>>,
    /// For each variable and position, all the positions that share a crossing with that one.
    reach: Vec<u64>,
    side: usize,
}

impl Crossings {
    pub(super) fn of(geometry: &Geometry) -> Self {
        let side = geometry.side();
        let (mut all, mut index_of) = (Vec::new(), HashMap::new());
        let mut reach = vec![0; geometry.cell_count() * side];
        let mut in_house = Vec::new();
        for house in geometry.house_ids() {
            let masks = crossing_masks(geometry, house);
            let with = |position: usize| masks.iter().filter(move |&mask| mask >> position & 1 == 1);
            let reaches = (0..side).map(|position| with(position).fold(0, |all, mask| all | mask));
            reach.extend(reaches.cycle().take(side * side));
            let index = |mask: u64| {
                let ranked = geometry.house(house).cells().iter().enumerate();
                let cells = ranked.filter(|(rank, _)| mask >> rank & 1 == 1).map(|(_, &cell)| cell);
                *index_of.entry(cells.sorted().collect_vec()).or_insert_with_key(|cells: &Vec<Cell>| {
                    let seat = |id| (id, positions_in(geometry, id, |cell| cells.contains(&cell)));
                    let houses = geometry.houses_holding(cells).map(seat).collect();
                    all.push(Crossing { cells: cells.clone(), houses });
                    all.len() - 1
                })
            };
            in_house.push(masks.iter().copied().zip(masks.iter().copied().map(index)).collect());
        }
        Self { all, in_house, reach, side }
    }

    /// The smallest crossing of the house that has all these positions.
    pub(super) fn holding(&self, house: usize, mask: u64) -> Option<usize> {
        self.in_house[house].iter().find(|&&(crossing, _)| mask & !crossing == 0).map(|&(_, index)| index)
    }

    /// A quick test that is true if the variable's positions are one at most, or lie in one crossing.
    #[inline]
    pub(super) fn may_hold(&self, variable: usize, mask: u64) -> bool {
        let lowest = (mask.trailing_zeros() as usize).min(self.side - 1);
        let reach = self.reach.get(variable * self.side + lowest).copied().unwrap_or(0);
        mask & mask.wrapping_sub(1) & !reach == 0
    }
}

fn positions_in(geometry: &Geometry, house: HouseId, is_in: impl Fn(Cell) -> bool) -> u64 {
    let ranked = geometry.house(house).cells().iter().enumerate();
    ranked.fold(0, |mask, (rank, &cell)| mask | u64::from(is_in(cell)) << rank)
}

/// What the house shares with one other house or with several, the smallest first.
fn crossing_masks(geometry: &Geometry, house: HouseId) -> Vec<u64> {
    let others = geometry.house(house).cells().iter().flat_map(|&cell| geometry.houses_of(cell)).unique();
    let mut masks: Vec<u64> = Vec::new();
    for &other in others {
        let shared = positions_in(geometry, house, |cell| geometry.in_house(other, cell));
        for mask in masks.iter().map(|mask| mask & shared).chain([shared]).collect_vec() {
            let is_group = (2..geometry.side()).contains(&(mask.count_ones() as usize));
            if is_group && masks.len() < MAX_CROSSINGS_IN_A_HOUSE && !masks.contains(&mask) {
                masks.push(mask);
            }
        }
    }
    masks.sort_by_key(|mask| mask.count_ones());
    masks
}
