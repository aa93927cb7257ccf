//! A search of many puzzles at once, with one in each lane of a vector, for any houses up to side 16.
//!
//! It applies singles and locked candidates, and splits on a candidate. Its log is only the tree of the
//! splits, which the kernel replays with a propagation of its own. `moves` spells such a tree out.

mod choice;
mod moves;
mod search;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use crate::deadline::Deadline;
use crate::trusted::grid::{DigitSet, Literal, Puzzle};
use crate::trusted::proof::Argument;

/// The same for every instruction set, so that the solutions that are found first are too.
const LANES: usize = 32;

/// How many nodes a puzzle gets while it keeps to one lane. The other lanes may be idle meanwhile.
const NODES_IN_ONE_LANE: usize = 400;

/// How far to search.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// Stop at this many solutions.
    pub(crate) limit: usize,
    /// Give up at this many nodes, and a few more for each solution.
    pub(crate) nodes: usize,
    pub(crate) deadline: Deadline,
}

/// The widest vectors that the processor has. `CERTOKU_VECTORS` narrows them, so that each can be measured.
pub(crate) fn vectors() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var("CERTOKU_VECTORS").as_deref() {
        Ok("portable") => Level::baseline(),
        #[cfg(target_arch = "x86_64")]
        Ok("avx2") => Level::new().as_avx2().map_or(Level::new(), Level::Avx2),
        _ => Level::new(),
    });
    *LEVEL
}

/// The evidence for each puzzle, or `None` where the search gives up. All have one geometry, which allows cases.
///
/// Short of the deadline, what is found for a puzzle does not depend on the others, or on the vectors.
pub(crate) fn search_each(level: Level, puzzles: &[&Puzzle], effort: Effort) -> Vec<Option<Argument>> {
    if puzzles.len() >= LANES / 4 || effort.limit > 2 {
        return search(level, puzzles, effort, NODES_IN_ONE_LANE);
    }
    // A whole tree is the same however it is searched. Which two solutions come first is not.
    let found = |&puzzle| match search_one(level, puzzle, effort) {
        whole @ Some(Argument::Cases { .. }) => whole,
        _ => search(level, &[puzzle], effort, NODES_IN_ONE_LANE).pop()?,
    };
    puzzles.iter().map(found).collect()
}

/// Spreads the cases of one puzzle over all the lanes.
pub(crate) fn search_one(level: Level, puzzle: &Puzzle, effort: Effort) -> Option<Argument> {
    search(level, &[puzzle], effort, 0).pop()?
}

/// The same under assumptions, with a proof in ordinary moves.
pub(crate) fn search_assuming(puzzle: &Puzzle, assumptions: &[Literal], effort: Effort) -> Option<Argument> {
    let mut narrowed = puzzle.clone();
    for &Literal { candidate, holds } in assumptions {
        let (marks, digit) = (narrowed.marks(candidate.cell), DigitSet::only(candidate.digit));
        narrowed.set_marks(candidate.cell, if holds { marks & digit } else { marks - digit });
    }
    Some(match search_one(vectors(), &narrowed, effort)? {
        Argument::Cases { solutions, tree } => {
            Argument::Solutions { solutions, no_other: Some(moves::spell_out(puzzle, &narrowed, &tree)) }
        }
        other => other,
    })
}

fn search(
    level: Level,
    puzzles: &[&Puzzle],
    effort: Effort,
    nodes_in_one_lane: usize,
) -> Vec<Option<Argument>> {
    let Some(geometry) = puzzles.first().map(|first| first.geometry()) else { return Vec::new() };
    if geometry.side() <= 9 {
        dispatch!(level, simd => search::search::<_, 96, 2>(simd, geometry, puzzles, effort, nodes_in_one_lane))
    } else {
        dispatch!(level, simd => search::search::<_, 256, 4>(simd, geometry, puzzles, effort, nodes_in_one_lane))
    }
}
