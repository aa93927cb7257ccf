//! The kernel rejects false evidence about conditions, and for the right reason.

use super::counts::mixed_puzzle;
use super::*;
use crate::trusted::grid::Auxiliary;
use crate::trusted::kernel::{Claim, Flaw, check, check_escape};
use crate::trusted::proof::{Argument, Evidence, Move};
use crate::{Prover, Puzzle};

/// The first cage's clauses are numbered from 0, and the sums of the two are 12 and 13.
fn two_cages() -> Puzzle {
    Puzzle::empty(laid(4, &["cage r1c1 r1c2 r1c3 6", "cage r1c4 3"]))
}

fn claim(assumptions: &str, argument: Argument) -> Result<Claim, Flaw> {
    let evidence = Evidence { puzzle: two_cages(), assumptions: literals(assumptions), argument };
    check(evidence).map(|certificate| certificate.claim()).map_err(|rejection| rejection.flaw)
}

fn unsolvable(proof: &[Move]) -> Result<Claim, Flaw> {
    claim("", Argument::Solutions { solutions: Vec::new(), no_other: Some(proof.to_vec()) })
}

#[test]
fn a_grid_that_breaks_a_condition_is_no_solution() {
    let grid = Grid::new(4, [0, 1, 2, 3, 2, 3, 0, 1, 1, 0, 3, 2, 3, 2, 1, 0].map(Digit::from_index).to_vec());
    let argument = Argument::Solutions { solutions: vec![grid.unwrap()], no_other: None };
    assert_eq!(claim("", argument), Err(Flaw::Unmet("cage2".to_owned())));
}

#[test]
fn a_clause_must_exist_and_have_one_possibility_left() {
    let clauses = two_cages().geometry().clauses().clone();
    let count = clauses.ends.len() as u32;
    assert_eq!(unsolvable(&[Move::Apply(0)]), Err(Flaw::NotUnit("@0".to_owned())));
    assert_eq!(unsolvable(&[Move::Apply(count)]), Err(Flaw::NoSuchClause(count)));
    let unknown = Auxiliary::new(clauses.variables, true);
    assert_eq!(unsolvable(&[Move::SupposeAuxiliary(unknown)]), Err(Flaw::OutsideGrid));
}

#[test]
fn what_is_known_of_an_auxiliary_variable_ends_with_its_scope() {
    let [yes, no] = [true, false].map(|holds| Auxiliary::new(0, holds));
    let clash = [Move::SupposeAuxiliary(yes), Move::AlsoAuxiliary(no), Move::Close];
    assert_eq!(unsolvable(&clash), Err(Flaw::NoContradiction));
    let leak = [&clash[..], &[Move::SupposeAuxiliary(no), Move::Close]].concat();
    assert_eq!(unsolvable(&leak), Err(Flaw::NoContradiction));
    assert_eq!(unsolvable(&[Move::AlsoAuxiliary(yes)]), Err(Flaw::NothingOpen));
}

#[test]
fn a_derived_sum_is_the_sum_of_its_parts() {
    let first_derived = Move::Apply(two_cages().geometry().clauses().ends.len() as u32);
    let add = |sum, times| Move::Add { sum, times };
    // The row adds up to 10, and its cages to 9.
    assert_eq!(
        unsolvable(&[add(0, 1), add(12, -1), add(13, -1), Move::Derive, first_derived]),
        Ok(Claim::Unsolvable)
    );
    assert!(matches!(
        unsolvable(&[add(0, 1), add(0, -1), Move::Derive, first_derived]),
        Err(Flaw::NoSuchClause(_))
    ));
    assert_eq!(unsolvable(&[add(14, 1)]), Err(Flaw::BadSum));
    assert_eq!(unsolvable(&[add(0, i16::MAX); 7000]), Err(Flaw::BadSum));
}

#[test]
fn a_local_proof_may_use_only_the_conditions_that_it_cites() {
    let geometry = Arc::clone(two_cages().geometry());
    let local = |names: &[&str], proof| {
        let support = geometry.cited(names).unwrap();
        claim("r1c1<>1 r1c1<>2 r1c1<>3 r1c1<>4", Argument::Local { support, proof })
    };
    assert_eq!(local(&["cage1"], vec![Move::Apply(0)]), Ok(Claim::Refuted));
    assert_eq!(local(&["cage2"], vec![Move::Apply(0)]), Err(Flaw::NotCited("cage1".to_owned())));
    assert_eq!(local(&["cage1"], vec![Move::Derive]), Err(Flaw::NotCited("a derived sum".to_owned())));
}

#[test]
fn a_counter_example_must_obey_the_cited_conditions() {
    let puzzle = two_cages();
    let escape = |chosen: &str| {
        let chosen = literals(chosen).iter().map(|literal| literal.candidate).collect_vec();
        check_escape(&puzzle, &puzzle.geometry().cited(["cage2"]).unwrap(), &[], &chosen)
    };
    assert_eq!(escape("r1c4=3"), Ok(()));
    assert_eq!(escape("r1c4=2"), Err(Flaw::Unmet("cage2".to_owned())));
    assert_eq!(escape(""), Err(Flaw::Unmet("cage2".to_owned())));
}

/// Whatever is done to the conditions or the proof, what the kernel accepts is true.
#[test]
fn random_forgeries_never_prove_a_falsehood() {
    let (houses, mut random) = (geometry(4, &[]), seeded(4));
    let grids = solutions(&Puzzle::empty(Arc::clone(&houses)), &[], usize::MAX);
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..100 {
        let puzzle = mixed_puzzle(4, &mut random).0;
        let honest = Prover::default().count(&puzzle, 300).unwrap().certificate().evidence().clone();
        for _ in 0..12 {
            let (mut evidence, mut conditions) = (honest.clone(), puzzle.geometry().conditions().to_vec());
            let Argument::Solutions { solutions: listed, no_other: Some(proof) } = &mut evidence.argument
            else {
                panic!()
            };
            let place = random.random_range(0..=proof.len());
            let other = draw(*Kind::ALL.choose(&mut random).unwrap(), &houses, 3, &mut random);
            match random.random_range(0..7) {
                0 => drop(conditions.pop()),
                1 => conditions.extend(other),
                2 => drop(conditions.splice(..conditions.len().min(1), other)),
                3 => drop(listed.pop()),
                4 => proof.insert(place, Move::Apply(random.random_range(0..100))),
                5 => {
                    proof.insert(place, Move::AlsoAuxiliary(Auxiliary::new(random.random_range(0..9), true)))
                }
                _ => proof.insert(0, Move::Add { sum: random.random_range(0..14), times: 1 }),
            }
            let geometry = Arc::new(houses.with_conditions(conditions.clone()).unwrap());
            evidence.puzzle = Puzzle::from_marks(geometry, puzzle.all_marks().collect::<Vec<_>>()).unwrap();
            let Ok(certificate) = check(evidence) else {
                rejected += 1;
                continue;
            };
            let is_solution = |grid: &&Grid| {
                puzzle.givens().all(|given| grid.satisfies(given.placed()))
                    && conditions.iter().all(|condition| holds_in(condition, grid))
            };
            assert!(certificate.solutions().iter().sorted().eq(grids.iter().filter(is_solution)));
            accepted += 1;
        }
    }
    assert!(accepted > 100 && rejected > 300, "{accepted} accepted, {rejected} rejected");
}
