//! Works out which variant a list of houses is. Names and labels play no part in that.

use std::collections::HashSet;

use itertools::Itertools;

use super::{BoxShape, Variant};
use crate::trusted::grid::{Cell, Condition, Geometry, House};
use crate::trusted::text::plural;

impl Geometry {
    /// The variant that the houses and conditions make, in words, such as `classic 9x9 Sudoku`.
    ///
    /// An extra house can make any puzzle unique, so every house is accounted for: one that
    /// belongs to no known variant is listed cell by cell. Conditions are counted by kind.
    pub fn describe(&self) -> String {
        self.description.get_or_init(|| self.work_out_description()).clone()
    }

    fn work_out_description(&self) -> String {
        let side = self.side();
        let present = cell_sets(self.houses());
        let mut explained =
            cell_sets(&self.houses()[..2 * side]).into_iter().map(<[Cell]>::to_vec).collect::<HashSet<_>>();
        // True if the grid has all of the variant's houses, and they explain something new.
        let mut explains = |variant: &Variant, shape: BoxShape| {
            let houses = variant.houses(shape).unwrap_or_default();
            let sets =
                houses.into_iter().map(|house| house.cells.into_iter().sorted().collect_vec()).collect_vec();
            let before = explained.len();
            if sets.iter().all(|set| present.contains(set.as_slice())) {
                explained.extend(sets);
            }
            explained.len() > before
        };
        let boxes = BoxShape::all(side).find(|&shape| explains(Variant::boxes(), shape));
        let shape = boxes.unwrap_or(BoxShape::usual(side));
        let mut extras = Vec::new();
        for variant in Variant::built_in() {
            if explains(variant, shape) {
                extras.push(format!("the {} houses", variant.name()));
            }
        }
        let others = self.houses().iter().filter(|house| !explained.contains(&house.cells)).collect_vec();
        if !others.is_empty() {
            let covered = others.iter().flat_map(|house| &house.cells).unique().count();
            let is_jigsaw = others.len() == side && covered == self.cell_count();
            let kind = if is_jigsaw {
                "jigsaw regions"
            } else if others.len() == 1 {
                "extra house"
            } else {
                "extra houses"
            };
            let listed = others
                .iter()
                .map(|house| format!("{}: {}", house.name, house.cells.iter().join(" ")))
                .join("; ");
            extras.push(format!("{} {kind} ({listed})", others.len()));
        }
        extras.extend(self.conditions_in_brief());
        let base = match boxes {
            Some(_) if side == 9 && extras.is_empty() => "classic 9x9 Sudoku".to_owned(),
            Some(shape) => format!("{side}x{side} Sudoku with {shape} boxes"),
            None => format!("{side}x{side} Latin square"),
        };
        std::iter::once(base).chain(extras).join(", plus ")
    }

    /// `5 conditions (cage: 3, thermo: 2)`, or `None` if there are none.
    pub(crate) fn conditions_in_brief(&self) -> Option<String> {
        let kinds = self.conditions().iter().map(Condition::kind).sorted().dedup_with_count();
        let listed = kinds.map(|(count, kind)| format!("{kind}: {count}")).join(", ");
        (!listed.is_empty()).then(|| format!("{} ({listed})", plural(self.conditions().len(), "condition")))
    }

    /// Whether both have the same houses and the same conditions, whatever their names and order.
    pub(crate) fn has_same_rules(&self, other: &Self) -> bool {
        self.has_same_houses(other)
            && self.conditions().iter().sorted().eq(other.conditions().iter().sorted())
    }

    /// Whether both have the same sets of cells as houses, whatever their names, order and conditions.
    pub(crate) fn has_same_houses(&self, other: &Self) -> bool {
        self.side() == other.side()
            && (self.houses() == other.houses() || cell_sets(self.houses()) == cell_sets(other.houses()))
    }
}

fn cell_sets(houses: &[House]) -> HashSet<&[Cell]> {
    houses.iter().map(House::cells).collect()
}
