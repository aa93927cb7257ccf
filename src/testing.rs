//! What the unit tests share: sample puzzles, random states, and a brute force that owes nothing to the product.

use std::sync::Arc;

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
pub(crate) use rand_chacha::ChaCha8Rng as Random;

use crate::trusted::grid::{Candidate, Constraint, Digit, Geometry, Grid, Literal, Puzzle};
use crate::trusted::variant::{Houses, Variant};

pub(crate) const EASTER_MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
/// Its W and B ratings are 3.
pub(crate) const NEEDS_LENGTH_3: &str =
    ".23..6.8......91...8.1..4..2.......7...8.....678.1......7.3.2...3...4.7....5.1.6.";

/// Of depth 3. Its tridagon has two guardians.
pub(crate) const NEEDS_A_TRIDAGON: &str = include_str!("../fixtures/puzzles/tridagon.txt");

pub(crate) fn easter_monster() -> Puzzle {
    EASTER_MONSTER.parse().unwrap()
}

/// It has two solutions.
pub(crate) fn two_solutions() -> Puzzle {
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125".parse().unwrap()
}

pub(crate) fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub(crate) fn geometry(side: usize, variants: &[&str]) -> Arc<Geometry> {
    variants
        .iter()
        .map(|name| Variant::named(name).unwrap())
        .fold(Houses::default(), Houses::with_variant)
        .geometry(side)
        .unwrap()
}

pub(crate) fn literals(list: &str) -> Vec<Literal> {
    list.split_whitespace().map(|literal| literal.parse().unwrap()).collect()
}

pub(crate) fn random_candidate(geometry: &Geometry, random: &mut Random) -> Candidate {
    geometry.candidate_at(random.random_range(0..geometry.candidate_count()))
}

/// Part of a random solution, at times with wrong givens or pencil marks. It may have any number of solutions.
pub(crate) fn random_state(geometry: &Arc<Geometry>, random: &mut Random) -> Puzzle {
    let mut puzzle = Puzzle::empty(Arc::clone(geometry));
    let mut digits = geometry.digits().iter().collect_vec();
    digits.shuffle(random);
    let grids = solutions(&puzzle, &[], 20);
    let density = random.random_range(if geometry.side() < 9 { 0.25 } else { 0.42 }..0.6);
    for Candidate { cell, digit } in
        grids.choose(random).unwrap().candidates().filter(|_| random.random_bool(density))
    {
        puzzle.give(cell.with(digits[digit.index()])).unwrap();
    }
    if random.random_bool(0.2) {
        puzzle.give(random_candidate(geometry, random)).unwrap();
    }
    for _ in 0..*[0, 0, 3, 12].choose(random).unwrap() {
        puzzle.remove(random_candidate(geometry, random)).unwrap();
    }
    puzzle
}

/// Up to `limit` solutions, by trying each digit in each cell in turn.
pub(crate) fn solutions(puzzle: &Puzzle, assumptions: &[Literal], limit: usize) -> Vec<Grid> {
    fn extend(
        puzzle: &Puzzle,
        assumptions: &[Literal],
        limit: usize,
        digits: &mut Vec<Digit>,
        found: &mut Vec<Grid>,
    ) {
        let geometry = puzzle.geometry();
        if digits.len() == geometry.cell_count() {
            return found.extend(Grid::new(geometry.side(), digits.clone()));
        }
        let cell = geometry.cell_at(digits.len());
        for digit in puzzle.marks(cell).iter() {
            let holds = |peer| {
                digits.get(geometry.cell_index(peer)).copied().or(puzzle.marks(peer).single()) == Some(digit)
            };
            let mut peers = geometry.houses_of(cell).iter().flat_map(|&house| geometry.house(house).cells());
            let obeys = |literal: &Literal| {
                literal.candidate.cell != cell || (literal.candidate.digit == digit) == literal.holds
            };
            if found.len() < limit
                && assumptions.iter().all(obeys)
                && !peers.any(|&peer| peer != cell && holds(peer))
            {
                digits.push(digit);
                extend(puzzle, assumptions, limit, digits, found);
                digits.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(puzzle, assumptions, limit, &mut Vec::new(), &mut found);
    found
}

/// Whether one candidate can be picked from each constraint so that, with the givens and the
/// `facts`, none is removed and no two are linked.
pub(crate) fn locally_satisfiable(puzzle: &Puzzle, facts: &[Literal], support: &[Constraint]) -> bool {
    let geometry = puzzle.geometry();
    let chosen = puzzle
        .givens()
        .chain(facts.iter().filter(|fact| fact.holds).map(|fact| fact.candidate))
        .collect_vec();
    let fits = |&one: &Candidate| {
        puzzle.allows(one)
            && !facts.contains(&one.removed())
            && !chosen.iter().any(|&other| geometry.linked(one, other))
    };
    chosen.iter().all(fits)
        && support.split_first().is_none_or(|(&first, rest)| {
            geometry
                .members(first)
                .filter(fits)
                .any(|member| locally_satisfiable(puzzle, &[facts, &[member.placed()]].concat(), rest))
        })
}

/// The bytes with a few random edits, drawn partly from `words`.
pub(crate) fn mutated(bytes: &[u8], words: &[&str], random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..=bytes.len());
        let end = (start + random.random_range(0..6)).min(bytes.len());
        match random.random_range(0..8) {
            0 => bytes.truncate(start),
            1 | 2 => drop(bytes.splice(start..end, [random.random()])),
            3 => drop(bytes.drain(start..end)),
            _ => drop(bytes.splice(start..end, words.choose(random).unwrap().bytes())),
        }
    }
    bytes
}
