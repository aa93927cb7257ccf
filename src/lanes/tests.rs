use std::collections::BTreeSet;
use std::sync::Arc;

use fearless_simd::{Fallback, Level};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::testing::{self, *};
use crate::trusted::grid::{Digit, Geometry, Grid, House};
use crate::trusted::kernel::{self, Certificate, Claim, Flaw};
use crate::trusted::proof::{Evidence, Node};
use crate::trusted::variant::{Houses, Variant};

const LIMIT: usize = 12;

fn up_to(limit: usize) -> Effort {
    Effort { limit, nodes: 1_000_000, deadline: Deadline::NEVER }
}

fn check(vectors: Level, puzzle: &Puzzle, argument: Argument) -> Result<Certificate, Flaw> {
    let evidence = Evidence { puzzle, assumptions: Vec::new(), argument };
    kernel::check_all(vectors, vec![evidence]).exactly_one().ok().unwrap().map_err(|rejection| rejection.flaw)
}

/// The verdict of the checker of ordinary moves on the same tree.
fn check_as_moves(puzzle: &Puzzle, solutions: &[Grid], tree: &[Node]) -> Option<Claim> {
    let no_other = Some(moves::spell_out(puzzle, puzzle, tree));
    let argument = Argument::Solutions { solutions: solutions.to_vec(), no_other };
    Some(kernel::check(Evidence { puzzle: puzzle.clone(), assumptions: Vec::new(), argument }).ok()?.claim())
}

fn tree_of(puzzle: &Puzzle) -> (Vec<Grid>, Vec<Node>) {
    match search_one(vectors(), puzzle, up_to(LIMIT)) {
        Some(Argument::Cases { solutions, tree }) => (solutions, tree),
        other => panic!("{other:?}"),
    }
}

fn collections(seed: u64) -> Vec<Vec<Puzzle>> {
    let jigsaw = Variant::from_toml(include_str!("../../fixtures/variants/jigsaw.toml")).unwrap();
    let geometries = [
        (geometry(1, &[]), 5),
        (geometry(4, &[]), 150),
        (geometry(4, &["x"]), 40),
        (Houses::default().with_variant(jigsaw).geometry(4).unwrap(), 40),
        (geometry(5, &["pandiagonal"]), 20),
        (geometry(6, &["latin"]), 40),
        (geometry(6, &[]), 100),
        (geometry(9, &[]), 60),
    ];
    let mut random = seeded(seed);
    geometries
        .map(|(geometry, count)| (0..count).map(|_| random_state(&geometry, &mut random)).collect())
        .into()
}

#[test]
fn both_checkers_agree_with_brute_force() {
    let mut claims = BTreeSet::new();
    for puzzles in collections(1) {
        let found = search_each(vectors(), &puzzles.iter().collect_vec(), up_to(LIMIT));
        let evidence = puzzles.iter().zip(found).map(|(puzzle, argument)| Evidence {
            puzzle,
            assumptions: Vec::new(),
            argument: argument.unwrap(),
        });
        for certificate in kernel::check_all(vectors(), evidence.collect()).map(Result::unwrap) {
            let (puzzle, claim) = (certificate.puzzle(), certificate.claim());
            let expected = testing::solutions(puzzle, &[], LIMIT);
            assert_eq!(certificate.solutions().len(), expected.len(), "{puzzle:?}");
            assert_eq!(certificate.is_exhaustive(), expected.len() < LIMIT, "{puzzle:?}");
            if let Argument::Cases { solutions, tree } = &certificate.evidence().argument {
                assert_eq!(solutions.iter().cloned().sorted().collect_vec(), expected);
                assert_eq!(check_as_moves(puzzle, solutions, tree), Some(claim), "{puzzle:?}");
                claims.insert(claim.name());
            }
        }
    }
    assert_eq!(claims, BTreeSet::from(["multiple", "unique", "unsolvable"]));
}

/// Brute force is too slow here, so the SAT solver is the judge.
#[test]
fn larger_grids_and_extra_houses_agree_with_varisat() {
    use crate::{Engine, Engines, Prover};
    let (mut random, mut counts) = (seeded(2), BTreeSet::new());
    let varisat = Prover::default().with_engines(Engines::Only(Engine::Varisat));
    for (side, variants, density) in
        [(9, &["x"][..], 0.27), (9, &["windoku"], 0.27), (12, &[], 0.48), (16, &[], 0.55)]
    {
        let empty = Puzzle::empty(geometry(side, variants));
        let Some(Argument::Solutions { solutions, .. }) = search_one(vectors(), &empty, up_to(1)) else {
            panic!("{side}")
        };
        for _ in 0..4 {
            let mut puzzle = empty.clone();
            solutions[0]
                .candidates()
                .filter(|_| random.random_bool(density))
                .for_each(|it| puzzle.give(it).unwrap());
            let ours = Prover::default().count_many([&puzzle], 40).remove(0).unwrap();
            let (theirs, stored) = (varisat.count(&puzzle, 40).unwrap(), ours.certificate().to_json());
            assert_eq!(ours.engines(), [Engine::Native]);
            assert_eq!(ours.certificate().solutions().len(), theirs.certificate().solutions().len());
            assert_eq!(Certificate::from_json(&stored).unwrap().solutions(), ours.certificate().solutions());
            counts.insert(ours.certificate().solutions().len());
        }
    }
    assert!(counts.len() > 3, "{counts:?}");
}

#[test]
fn every_width_of_vector_and_the_fallback_find_and_accept_the_same() {
    let mut levels = vec![Level::Fallback(Fallback::new()), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    for puzzles in collections(3) {
        let puzzles = puzzles.iter().take(12).collect_vec();
        let widest = search_each(Level::new(), &puzzles, up_to(3));
        for &level in &levels {
            assert_eq!(search_each(level, &puzzles, up_to(3)), widest, "{level:?}");
        }
        for (puzzle, argument) in puzzles.iter().zip(widest.into_iter().flatten()).take(4) {
            let expected = check(Level::new(), puzzle, argument.clone()).unwrap();
            levels
                .iter()
                .for_each(|&level| assert_eq!(check(level, puzzle, argument.clone()).unwrap(), expected));
        }
    }
}

#[test]
fn what_is_found_for_a_puzzle_does_not_depend_on_its_neighbours() {
    let mut puzzles = collections(4).pop().unwrap();
    puzzles.truncate(20);
    puzzles.extend([easter_monster(), Puzzle::empty(Arc::clone(easter_monster().geometry()))]);
    let written =
        |puzzle, found: Option<Argument>| check(vectors(), puzzle, found.unwrap()).unwrap().to_compact_json();
    for limit in [2, 300] {
        let together = search_each(vectors(), &puzzles.iter().collect_vec(), up_to(limit));
        for (puzzle, together) in puzzles.iter().zip(together) {
            assert_eq!(
                written(puzzle, search_each(vectors(), &[puzzle], up_to(limit)).remove(0)),
                written(puzzle, together)
            );
        }
    }
}

#[test]
fn a_tampered_tree_is_rejected_with_its_flaw() {
    let flaw = |puzzle: &Puzzle, solutions: &[Grid], tree: &[Node]| {
        check(vectors(), puzzle, Argument::Cases { solutions: solutions.to_vec(), tree: tree.to_vec() })
            .unwrap_err()
    };
    let (monster, pair) = (easter_monster(), two_solutions());
    let ((solution, tree), (both, fork)) = (tree_of(&monster), tree_of(&pair));
    let with = |tree: &[Node], old: Node, new: Node| {
        tree.iter().map(|&it| if it == old { new } else { it }).collect_vec()
    };
    let split = |cell, digit, first| Node::Split { cell, digit: Digit::from_index(digit), first };

    assert_eq!(flaw(&monster, &[], &[Node::Refuted]), Flaw::NoContradiction);
    assert_eq!(flaw(&monster, &solution, &[Node::Solved(0)]), Flaw::NotSolved(0));
    assert_eq!(flaw(&monster, &[], &with(&tree, Node::Solved(0), Node::Refuted)), Flaw::NoContradiction);
    assert_eq!(flaw(&monster, &solution, &tree[..tree.len() / 2]), Flaw::NoContradiction);
    assert_eq!(flaw(&monster, &both[..1], &tree), Flaw::NotSolved(0));
    assert_eq!(flaw(&monster, &[solution[0].clone(), both[0].clone()], &tree), Flaw::NotReached);
    assert_eq!(flaw(&monster, &[solution[0].clone(), solution[0].clone()], &tree), Flaw::NotReached);
    for outside in [split(81, 0, 1), split(1, 9, 1), split(1, 3, 0)] {
        assert_eq!(flaw(&monster, &solution, &with(&tree, tree[0], outside)), Flaw::OutsideGrid);
    }
    // The second solution may not be hidden, nor passed off as the first.
    assert_eq!(flaw(&pair, &both[..1], &with(&fork, Node::Solved(1), Node::Refuted)), Flaw::NoContradiction);
    assert_eq!(flaw(&pair, &both[..1], &with(&fork, Node::Solved(1), Node::Solved(0))), Flaw::NotSolved(0));
    assert_eq!(flaw(&pair, &both[..1], &fork), Flaw::NotSolved(1));
    // A full grid that breaks a house is no solution, even of itself.
    let wrong: Puzzle = "1234341221434312".parse().unwrap();
    assert_eq!(flaw(&wrong, &[Grid::from_puzzle(&wrong).unwrap()], &[Node::Solved(0)]), Flaw::NotReached);
    assert_eq!(flaw(&wrong, &[], &[]), Flaw::NoEvidence);
    let copies = (1..=130).map(|number| House {
        name: format!("h{number}"),
        cells: wrong.geometry().houses()[0].cells.clone(),
    });
    let crowded =
        Geometry::new(4, wrong.geometry().houses().iter().cloned().chain(copies).collect()).unwrap();
    for geometry in [geometry(9, &["anti-king"]), geometry(25, &[]), Arc::new(crowded)] {
        assert_eq!(flaw(&Puzzle::empty(geometry), &[], &[Node::Refuted]), Flaw::NoPlaceForCases);
    }
    let argument = Argument::Cases { solutions: solution, tree };
    let assuming = Evidence { puzzle: monster, assumptions: literals("r1c2<>7"), argument };
    assert_eq!(kernel::check(assuming).unwrap_err().flaw, Flaw::NoPlaceForCases);
}

#[test]
fn a_tree_that_is_changed_at_random_proves_nothing_false_and_both_checkers_say_the_same() {
    let (mut random, mut outcomes) = (seeded(5), [0, 0]);
    for puzzle in collections(6).into_iter().skip(1).flatten().step_by(2) {
        let Some(Argument::Cases { solutions, tree }) = search_one(vectors(), &puzzle, up_to(LIMIT)) else {
            continue;
        };
        for _ in 0..6 {
            let (mut puzzle, mut solutions, mut tree) = (puzzle.clone(), solutions.clone(), tree.clone());
            let (at, candidate) =
                (random.random_range(0..tree.len()), random_candidate(puzzle.geometry(), &mut random));
            match (random.random_range(0..4), tree[at]) {
                (0, _) => puzzle.set_marks(candidate.cell, puzzle.geometry().digits()),
                (1, Node::Split { first, .. }) => {
                    let cell = puzzle.geometry().cell_index(candidate.cell) as u8;
                    tree[at] = Node::Split { cell, digit: candidate.digit, first };
                }
                (2, _) => drop(solutions.pop()),
                _ => tree[at] = *[Node::Refuted, Node::Solved(0)].choose(&mut random).unwrap(),
            }
            let argument = Argument::Cases { solutions: solutions.clone(), tree: tree.clone() };
            let checked = check(vectors(), &puzzle, argument).ok();
            outcomes[usize::from(checked.is_some())] += 1;
            if let Some(certificate) = checked {
                assert_eq!(
                    testing::solutions(&puzzle, &[], LIMIT),
                    solutions.iter().cloned().sorted().collect_vec()
                );
                assert_eq!(
                    check_as_moves(&puzzle, &solutions, &tree),
                    Some(certificate.claim()),
                    "{puzzle:?} {tree:?}"
                );
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn the_search_gives_up_at_its_limits() {
    let monster = easter_monster();
    let expired = Deadline::after(Some(std::time::Duration::ZERO));
    assert_eq!(search_one(vectors(), &monster, Effort { nodes: 10, ..up_to(2) }), None);
    assert_eq!(
        search_each(vectors(), &[&monster; 9], Effort { deadline: expired, ..up_to(2) }),
        vec![None; 9]
    );
}
