//! Checks trees of cases, with one case in each lane of a vector.
//!
//! A lane holds the digits that each cell may still have, and `narrow` removes only digits that no
//! solution of the case has. A split covers both possibilities. So if every leaf is contradictory or
//! is one grid, those grids are all the solutions.

use fearless_simd::prelude::*;

use super::narrow::{Board, narrow};
use super::{Claim, Flaw};
use crate::trusted::grid::{Grid, PerCell, Puzzle};
use crate::trusted::proof::{Argument, Evidence, Node};

/// A node of the tree of one piece of evidence, which is its owner.
#[derive(Clone, Copy)]
struct Case {
    owner: usize,
    node: usize,
}

fn parts<'a>(evidence: &'a Evidence<&Puzzle>) -> (&'a [Grid], &'a [Node]) {
    if let Argument::Cases { solutions, tree } = &evidence.argument { (solutions, tree) } else { (&[], &[]) }
}

/// The lanes of a set.
#[inline(always)]
fn each(lanes: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(lanes), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// What each piece of evidence proves. All must have the geometry of the first.
///
/// It is inlined into one function for each instruction set.
#[inline(always)]
pub(super) fn claims<S: Simd>(simd: S, all: &[&Evidence<&Puzzle>]) -> Vec<Result<Claim, Flaw>> {
    let Some(geometry) = all.first().map(|first| first.puzzle.geometry()) else { return Vec::new() };
    let (count, side) = (geometry.cell_count(), geometry.side());
    let fits = |it: &Evidence<&Puzzle>| {
        geometry.allows_cases() && it.assumptions.is_empty() && it.puzzle.geometry() == geometry
    };
    // How many solutions each has reached. No two cases share a grid, so none is counted twice.
    let mut reached: Vec<Result<usize, Flaw>> =
        all.iter().map(|it| if fits(it) { Ok(0) } else { Err(Flaw::NoPlaceForCases) }).collect();
    let mut roots = (0..all.len()).filter(|&owner| fits(all[owner]));
    let (mut board, mut lanes) = (Board::new(simd), [Case { owner: 0, node: 0 }; 64]);
    // Sets of lanes, as bits: those that have no case, and those whose case is not to be split.
    let (every_lane, mut at_leaf) = (u64::MAX >> (64 - S::u16s::LEN), 0);
    let (mut idle, mut waiting) = (every_lane, Vec::<(Case, PerCell<u16>)>::new());
    loop {
        for lane in each(idle) {
            if let Some((next, marks)) = waiting.last() {
                board.load(lane, marks);
                lanes[lane] = *next;
                waiting.truncate(waiting.len() - 1);
            } else if let Some(owner) = roots.next() {
                board.load(lane, all[owner].puzzle.narrow_marks());
                lanes[lane] = Case { owner, node: 0 };
            } else {
                break;
            }
            idle &= !(1 << lane);
        }
        if idle == every_lane {
            break;
        }
        let (contradictory, changed) = narrow(simd, &mut board, geometry);
        let needing_care = every_lane & !idle & !contradictory & !(at_leaf & changed);
        idle |= contradictory | needing_care;
        at_leaf &= !idle;
        for lane in each(needing_care) {
            let Case { owner, node } = lanes[lane];
            let (solutions, tree) = parts(all[owner]);
            let Ok(found) = &mut reached[owner] else { continue };
            match tree.get(node) {
                // A split need not wait for more rounds: its cases find what those would have found.
                Some(&Node::Split { cell, digit, first }) => {
                    let (cell, first) = (usize::from(cell), first as usize);
                    if cell >= count || digit.index() >= side || first <= node {
                        reached[owner] = Err(Flaw::OutsideGrid);
                        continue;
                    }
                    let (_, marks) =
                        waiting.push_mut((Case { owner, node: first + 1 }, PerCell::filled(count, 0)));
                    board.split(lane, cell, digit, marks);
                    // A case with an empty cell needs no proof, and a forger could fill memory with them.
                    if marks[cell] == 0 {
                        waiting.pop();
                    }
                    (lanes[lane].node, idle) = (first, idle & !(1 << lane));
                }
                _ if changed >> lane & 1 == 1 => (at_leaf, idle) = (at_leaf | 1 << lane, idle & !(1 << lane)),
                // A whole round has just found every digit in every house of this very state.
                Some(&Node::Solved(index)) => match solutions.get(index as usize) {
                    Some(grid) if grid.side() == side && board.is(lane, grid) => *found += 1,
                    _ => reached[owner] = Err(Flaw::NotSolved(index as usize)),
                },
                Some(Node::Refuted) | None => reached[owner] = Err(Flaw::NoContradiction),
            }
        }
    }
    let claim = |evidence, reached| match (parts(evidence), reached) {
        ((_, []), _) => Err(Flaw::NoEvidence),
        ((solutions, _), reached) if reached != solutions.len() => Err(Flaw::NotReached),
        (_, 0) => Ok(Claim::Unsolvable),
        (_, 1) => Ok(Claim::Unique),
        _ => Ok(Claim::Multiple),
    };
    all.iter().zip(reached).map(|(evidence, reached)| claim(evidence, reached?)).collect()
}
