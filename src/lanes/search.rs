//! Keeps every lane busy with a case, and logs the splits as trees.

use std::mem::take;

use fearless_simd::Simd;

use super::choice::choose;
use super::sweep::Board;
use super::{Effort, LANES};
use crate::trusted::grid::{Digit, Geometry, Grid, Puzzle};
use crate::trusted::proof::{Argument, Node};

const ROUNDS_PER_CLOCK_CHECK: usize = 256;
const NODES_PER_SOLUTION: usize = 16;

/// The work on one puzzle.
#[derive(Default)]
struct Job<const CELLS: usize> {
    /// The puzzle's place in the batch.
    owner: usize,
    solutions: Vec<Grid>,
    tree: Vec<Node>,
    /// The cases that no lane has taken up, each with its node.
    waiting: Vec<(u32, [u16; CELLS])>,
    /// The lanes that work on it, as bits.
    lanes: u32,
}

impl<const CELLS: usize> Job<CELLS> {
    /// Drops the cases that are left. Returns the lanes that this frees.
    fn stop(&mut self) -> u32 {
        self.waiting.clear();
        self.solutions.clear();
        take(&mut self.lanes)
    }
}

/// The lanes of a set, lowest first.
#[inline(always)]
fn each(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// Each puzzle keeps to one lane at first. One that outgrows that waits for the rest, and then gets all the lanes.
///
/// `CELLS` and `WORDS` are large enough for the cells of the one geometry, and for a set of them.
#[inline(always)]
pub(super) fn search<S: Simd, const CELLS: usize, const WORDS: usize>(
    simd: S,
    geometry: &Geometry,
    puzzles: &[&Puzzle],
    effort: Effort,
    nodes_in_one_lane: usize,
) -> Vec<Option<Argument>> {
    let (mut found, count) = (vec![None; puzzles.len()], geometry.cell_count().min(CELLS));
    let mut jobs: [Job<CELLS>; LANES] = Default::default();
    let (mut outgrown, mut shares_lanes) = (Vec::new(), false);
    let (mut board, mut nodes, mut busy) = (Board::EMPTY, [0_u32; LANES], 0_u32);
    let (mut fresh, mut cells) = (puzzles.iter().enumerate(), [0; CELLS]);
    for round in 0_usize.. {
        let job_of = move |lane| if shares_lanes { 0 } else { lane };
        for lane in each(!busy) {
            let job = &mut jobs[job_of(lane)];
            if let Some((node, cells)) = job.waiting.last() {
                board.load(lane, &cells[..count]);
                nodes[lane] = *node;
                job.waiting.truncate(job.waiting.len() - 1);
            } else if let Some((owner, puzzle)) = fresh.next() {
                board.load(lane, puzzle.narrow_marks());
                (nodes[lane], job.owner) = (0, owner);
                job.tree.clear();
                job.tree.push(Node::Refuted);
            } else {
                continue;
            }
            job.lanes |= 1 << lane;
            busy |= 1 << lane;
        }
        if round % ROUNDS_PER_CLOCK_CHECK == 0 && effort.deadline.check().is_err() {
            break;
        }
        if busy == 0 {
            let Some(job) = outgrown.pop() else { break };
            (jobs[0], shares_lanes) = (job, true);
            continue;
        }
        let swept = board.sweep(simd, geometry, busy);
        for lane in each(busy & (swept.contradictory | !swept.advancing)) {
            let (job, node) = (&mut jobs[job_of(lane)], nodes[lane] as usize);
            if job.lanes >> lane & 1 == 0 {
                continue;
            }
            if swept.contradictory >> lane & 1 == 0 {
                board.save(lane, &mut cells[..count]);
                if let Some((cell, digit)) = choose::<S, CELLS, WORDS>(simd, geometry, &cells) {
                    let first = job.tree.len() as u32;
                    job.tree[node] = Node::Split { cell: cell as u8, digit, first };
                    job.tree.extend([Node::Refuted; 2]);
                    job.waiting.push_mut((first + 1, cells)).1[cell] &= !(1 << digit.index());
                    board.set(lane, cell, 1 << digit.index());
                    nodes[lane] = first;
                    if job.tree.len() > effort.nodes + NODES_PER_SOLUTION * job.solutions.len() {
                        busy &= !job.stop();
                    } else if job.tree.len() > nodes_in_one_lane && !shares_lanes {
                        job.waiting.push_mut((first, cells)).1[cell] = 1 << digit.index();
                        busy &= !take(&mut job.lanes);
                        outgrown.push(take(job));
                    }
                    continue;
                }
                job.tree[node] = Node::Solved(job.solutions.len() as u32);
                // Most puzzles have just one, and a vector would start with room for four.
                job.solutions.reserve_exact(usize::from(job.solutions.is_empty()));
                job.solutions.extend(grid(geometry.side(), &cells));
                if job.solutions.len() >= effort.limit {
                    found[job.owner] =
                        Some(Argument::Solutions { solutions: take(&mut job.solutions), no_other: None });
                    busy &= !job.stop();
                    continue;
                }
            }
            job.lanes &= !(1 << lane);
            busy &= !(1 << lane);
            if job.lanes == 0 && job.waiting.is_empty() {
                found[job.owner] =
                    Some(Argument::Cases { solutions: take(&mut job.solutions), tree: job.tree.clone() });
            }
        }
    }
    found
}

#[inline(always)]
fn grid<const CELLS: usize>(side: usize, cells: &[u16; CELLS]) -> Option<Grid> {
    let mut indices = [0; CELLS];
    // Unlike a count of trailing zeros, this is a few vector instructions for all the cells.
    indices.iter_mut().zip(cells).for_each(|(index, bit)| *index = bit.wrapping_sub(1).count_ones() as u8);
    Grid::from_digits(side, indices.iter().take(side * side).map(|&index| Digit::from_index(index.into())))
}
