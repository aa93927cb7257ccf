use std::time::Duration;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::*;
use crate::testing::{self, *};
use crate::trusted::grid::Constraint;
use crate::trusted::kernel::Claim;

fn only(engine: Engine) -> Prover {
    Prover::default().with_engines(Engines::Only(engine))
}

fn random_literals(puzzle: &Puzzle, random: &mut Random) -> Vec<Literal> {
    (0..random.random_range(0..3))
        .map(|_| Literal { candidate: random_candidate(puzzle.geometry(), random), holds: random.random() })
        .collect()
}

#[test]
fn every_engine_agrees_with_brute_force() {
    const LIMIT: usize = 12;
    let mut random = seeded(3);
    let mut claims = Vec::new();
    let grids: [(usize, &[&str], usize); 7] = [
        (4, &[], 150),
        (6, &[], 150),
        (9, &[], 60),
        (4, &["x"], 30),
        (5, &["latin"], 30),
        (5, &["pandiagonal"], 20),
        (1, &[], 5),
    ];
    for (side, variants, rounds) in grids {
        let geometry = geometry(side, variants);
        for _ in 0..rounds {
            let puzzle = random_state(&geometry, &mut random);
            let assumptions = random_literals(&puzzle, &mut random);
            let expected = testing::solutions(&puzzle, &assumptions, LIMIT);
            for engine in [Engine::Native, Engine::Varisat, Engine::Splr] {
                let proved =
                    super::solutions(Engines::Only(engine), &puzzle, &assumptions, LIMIT, Deadline::NEVER);
                let certificate = proved
                    .unwrap_or_else(|error| panic!("{engine} on {puzzle:?}: {error}"))
                    .into_certificate();
                assert_eq!(
                    certificate.solutions().len(),
                    expected.len(),
                    "{engine} on {puzzle:?} with {assumptions:?}"
                );
                assert_eq!(certificate.is_exhaustive(), expected.len() < LIMIT);
                if certificate.is_exhaustive() {
                    assert_eq!(certificate.solutions().iter().cloned().sorted().collect_vec(), expected);
                }
                claims.push(certificate.claim().name());
            }
        }
    }
    for claim in ["unsolvable", "refuted", "unique", "unique-if-assumed", "multiple"] {
        assert!(claims.iter().filter(|&&seen| seen == claim).count() >= 10, "too few cases are {claim}");
    }
}

#[test]
fn local_refutations_agree_with_brute_force() {
    let mut random = seeded(4);
    let mut refuted = 0;
    for round in 0..400 {
        let geometry = geometry([4, 6, 9, 4][round % 4], &[]);
        let puzzle = random_state(&geometry, &mut random);
        let assumptions = random_literals(&puzzle, &mut random);
        let using = geometry.constraints().sample(&mut random, 10);
        let answer =
            Prover::default().with_engines(Engines::All).refute_using(&puzzle, &assumptions, &using).unwrap();
        let is_refuted = matches!(answer, Refutation::Refuted(_));
        assert_eq!(
            is_refuted,
            !locally_satisfiable(&puzzle, &assumptions, &using),
            "{puzzle:?} {assumptions:?} {using:?}"
        );
        refuted += usize::from(is_refuted);
    }
    assert!((40..360).contains(&refuted), "{refuted}");
}

#[test]
fn an_explanation_has_nothing_to_spare() {
    let (puzzle, prover) = (easter_monster(), Prover::default());
    let refutes = |assumptions: &[Literal], using: &[Constraint]| {
        matches!(prover.refute_using(&puzzle, assumptions, using), Ok(Refutation::Refuted(_)))
    };
    for assumptions in ["r1c3=7", "r6c2=1", "r1c2<>7", "r1c2=1"].map(literals) {
        let Ok(Refutation::Refuted(proved)) = prover.explain(&puzzle, &assumptions, None) else {
            panic!("{assumptions:?}")
        };
        let support = proved.certificate().support();
        assert!(refutes(&assumptions, &support));
        for index in 0..support.len() {
            assert!(
                !refutes(&assumptions, &[&support[..index], &support[index + 1..]].concat()),
                "{assumptions:?} can spare {index}"
            );
        }
    }
    assert!(matches!(prover.explain(&puzzle, &literals("r6c2=6"), None), Ok(Refutation::Solution(_))));
}

/// Fifteen cells of a row with fourteen digits between them: the pigeonhole, which no engine here can finish.
#[test]
fn a_timeout_stops_each_solver() {
    let mut puzzle = Puzzle::empty(geometry(16, &["latin"]));
    let cells = puzzle.geometry().cells().take(15).collect_vec();
    cells.iter().for_each(|&cell| puzzle.set_marks(cell, crate::trusted::grid::DigitSet::all(14)));
    let using = cells.into_iter().map(Constraint::Cell).collect_vec();
    for engine in [Engine::Varisat, Engine::Splr] {
        let answer = only(engine).with_timeout(Duration::from_millis(150)).refute_using(&puzzle, &[], &using);
        assert_eq!(answer.unwrap_err(), ProveError::TimedOut, "{engine}");
    }
    let endless = only(Engine::Native)
        .with_timeout(Duration::from_millis(20))
        .count(&Puzzle::empty(geometry(9, &[])), usize::MAX);
    assert_eq!(endless.unwrap_err(), ProveError::TimedOut);
}

#[test]
fn a_grid_solves_only_its_own_puzzle() {
    let solution = testing::solutions(&two_solutions(), &[], 1).remove(0);
    assert!(two_solutions().is_solved_by(&solution) && !easter_monster().is_solved_by(&solution));
}

#[test]
fn engines_that_disagree_are_a_bug() {
    let ask = |engine, _: Option<&usize>, _| Ok(usize::from(engine == Engine::Splr));
    let panel = Panel::new(Engines::All, &geometry(9, &[]), Deadline::NEVER).unwrap();
    let error = panel.agreed(ask, |count| format!("{count} solutions")).unwrap_err();
    assert_eq!(
        error,
        ProveError::Bug("engines disagree: native found 0 solutions, and splr 1 solutions".to_owned())
    );
}

/// Stands for a search that ends only when it is stopped.
fn stall(deadline: Deadline) -> Result<(), ProveError> {
    loop {
        deadline.check()?;
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn whichever_solver_stalls_the_other_gives_the_answer() {
    let panel = Panel::new(Engines::Confirmed, &geometry(16, &[]), Deadline::NEVER).unwrap();
    for (stalling, answering) in [(Engine::Varisat, Engine::Splr), (Engine::Splr, Engine::Varisat)] {
        let ask =
            |engine, _: Option<&()>, deadline| if engine == stalling { stall(deadline) } else { Ok(()) };
        assert_eq!(panel.agreed(ask, |()| String::new()).unwrap().1, [answering]);
    }
}

#[test]
fn the_native_engine_refuses_other_grids() {
    let error = only(Engine::Native).certify(&Puzzle::empty(geometry(9, &["anti-king"]))).unwrap_err();
    assert!(matches!(&error, ProveError::Input(why) if why.contains("with no conditions")), "{error}");
}

#[test]
fn each_size_of_board_works_up_to_side_64() {
    for side in [10, 16, 18, 32, 36, 64] {
        let (geometry, shape) = (geometry(side, &[]), crate::trusted::variant::BoxShape::usual(side));
        let mut puzzle = Puzzle::empty(geometry.clone());
        for cell in geometry.cells().filter(|cell| cell.row() != cell.column() && cell.row() != side) {
            let index =
                (cell.row_index() * shape.columns + cell.row_index() / shape.rows + cell.column_index())
                    % side;
            puzzle.give(cell.with(crate::trusted::grid::Digit::from_index(index))).unwrap();
        }
        let proved = Prover::default().with_engines(Engines::All).certify(&puzzle).unwrap();
        assert_eq!((proved.certificate().claim(), proved.engines().len()), (Claim::Unique, 2), "{side}");
        assert_eq!(
            Certificate::from_json(&proved.certificate().to_json()).as_ref(),
            Ok(proved.certificate())
        );
    }
}

#[test]
fn a_diagnosis_is_minimal_and_its_advice_works() {
    let mut random = seeded(5);
    let count = |puzzle: &Puzzle, clues: &[crate::trusted::grid::Candidate]| {
        let mut puzzle = puzzle.clone();
        clues.iter().for_each(|&clue| puzzle.give(clue).unwrap());
        testing::solutions(&puzzle, &[], 2).len()
    };
    let without = |all: &[_], index: usize| [&all[..index], &all[index + 1..]].concat();
    for _ in 0..150 {
        let puzzle = random_state(&geometry(4, &[]), &mut random);
        let certificate = Prover::default().certify(&puzzle).unwrap().into_certificate();
        let diagnosis = Prover::default().diagnose(&certificate).unwrap();
        let candidates = (0..64).map(|index| puzzle.geometry().candidate_at(index));
        let mending = candidates.filter(|&clue| count(&puzzle, &[clue]) == 1);
        if certificate.claim() == Claim::Unsolvable {
            let mut bare = puzzle.clone();
            puzzle.givens().for_each(|given| bare.set_marks(given.cell, puzzle.geometry().digits()));
            let clash = &diagnosis.clashing_givens;
            assert_eq!(count(&bare, clash), 0);
            assert!((0..clash.len()).all(|index| count(&bare, &without(clash, index)) > 0), "{puzzle:?}");
            assert_eq!(
                diagnosis.corrections,
                mending.filter(|clue| puzzle.marks(clue.cell).len() == 1).collect_vec()
            );
        } else if certificate.claim() == Claim::Multiple {
            assert_eq!(count(&puzzle, &diagnosis.clues), 1);
            assert!(
                (0..diagnosis.clues.len())
                    .all(|index| count(&puzzle, &without(&diagnosis.clues, index)) == 2)
            );
            assert_eq!(diagnosis.single_clues, mending.filter(|&clue| puzzle.allows(clue)).collect_vec());
        }
    }
}
