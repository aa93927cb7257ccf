//! Forged evidence must be rejected, and for the right reason.

use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::certify::Prover;
use crate::engine::{Engine, Engines};
use crate::testing::*;
use crate::trusted::grid::{Digit, Geometry};
use crate::trusted::proof::{Inference, LemmaId, ProvedStep};

/// Honest evidence that hard puzzles are unique, from every engine.
fn honest() -> Vec<Evidence> {
    let puzzles = [
        easter_monster(),
        "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........".parse().unwrap(),
    ];
    let evidence = |(puzzle, engine): (&Puzzle, Engine)| {
        Prover::default()
            .with_engines(Engines::Only(engine))
            .certify(puzzle)
            .unwrap()
            .certificate()
            .evidence()
            .clone()
    };
    puzzles.iter().cartesian_product([Engine::Native, Engine::Varisat, Engine::Splr]).map(evidence).collect()
}

fn parts(evidence: &mut Evidence) -> (&mut Vec<Grid>, &mut Vec<Move>) {
    match &mut evidence.argument {
        Argument::Solutions { solutions, no_other: Some(proof) } => (solutions, proof),
        other => panic!("expected a uniqueness proof: {other:?}"),
    }
}

/// The flaws found in 20 seeded forgeries of each piece of honest evidence.
fn flaws(forge: impl Fn(&mut Evidence, &mut Random)) -> Vec<Flaw> {
    let mut random = seeded(1);
    let forged =
        honest().into_iter().flat_map(|evidence| std::iter::repeat_n(evidence, 20)).map(|mut evidence| {
            forge(&mut evidence, &mut random);
            check(evidence).map(|certificate| certificate.claim()).unwrap_err().flaw
        });
    forged.collect()
}

fn is_gap(flaw: &Flaw) -> bool {
    matches!(flaw, Flaw::NotUnit(_) | Flaw::NoContradiction)
}

#[test]
fn an_erased_given_is_rejected() {
    // Both puzzles are minimal, so each would then have several solutions.
    let found = flaws(|evidence, random| {
        let given = *evidence.puzzle.givens().collect_vec().choose(random).unwrap();
        evidence.puzzle.set_marks(given.cell, evidence.puzzle.geometry().digits());
    });
    assert!(found.iter().all(is_gap), "{found:?}");
}

#[test]
fn a_changed_solution_is_rejected() {
    let found = flaws(|evidence, random| {
        let solution = &mut parts(evidence).0[0];
        let (mut digits, cell) = (solution.digits().to_vec(), random.random_range(0..81));
        digits[cell] = Digit::from_index((digits[cell].index() + random.random_range(1..9)) % 9);
        *solution = Grid::new(9, digits).unwrap();
    });
    assert!(
        found.iter().all(|flaw| matches!(flaw, Flaw::NotAllowed(_) | Flaw::NotExactlyOne(_))),
        "{found:?}"
    );
}

#[test]
fn a_dropped_house_is_rejected() {
    // A box or two follow from the other houses, so three or more go.
    let found = flaws(|evidence, random| {
        let mut houses = evidence.puzzle.geometry().houses().to_vec();
        houses.truncate(random.random_range(18..25));
        let geometry = Arc::new(Geometry::new(9, houses).unwrap());
        evidence.puzzle =
            Puzzle::from_marks(geometry, evidence.puzzle.all_marks().collect::<Vec<_>>()).unwrap();
    });
    assert!(found.iter().all(|flaw| is_gap(flaw) || *flaw == Flaw::OutsideGrid), "{found:?}");
}

#[test]
fn a_truncated_proof_is_rejected() {
    let found = flaws(|evidence, random| {
        let proof = parts(evidence).1;
        proof.truncate(random.random_range(0..proof.len() * 3 / 4));
    });
    assert!(found.iter().all(|flaw| matches!(flaw, Flaw::LeftOpen | Flaw::NoContradiction)), "{found:?}");
}

#[test]
fn a_wrong_hint_is_rejected() {
    let found = flaws(|evidence, random| {
        // In both puzzles these cells keep three digits or more under any one supposition.
        let loose = evidence.puzzle.geometry().constraint(["r5c3", "r3c5"].choose(random).unwrap()).unwrap();
        let proof = parts(evidence).1;
        proof.insert(random.random_range(0..2), Move::Use(loose));
    });
    assert!(found.iter().all(|flaw| matches!(flaw, Flaw::NotUnit(_))), "{found:?}");
}

#[test]
fn a_smuggled_clause_is_rejected() {
    let unproved = flaws(|evidence, random| {
        let (solutions, proof) = parts(evidence);
        let truth = solutions[0].candidates().nth(random.random_range(1..3)).unwrap();
        proof.splice(0..0, [Move::Suppose(truth.removed()), Move::Close]);
    });
    assert!(unproved.iter().all(|flaw| *flaw == Flaw::NoContradiction), "{unproved:?}");
    let unknown = flaws(|evidence, _| parts(evidence).1.insert(0, Move::Recall(LemmaId(1))));
    assert!(unknown.iter().all(|flaw| *flaw == Flaw::NoSuchLemma(1)), "{unknown:?}");
    let bare = flaws(|evidence, _| parts(evidence).1.insert(0, Move::Also(literals("r1c2=7")[0])));
    assert!(bare.iter().all(|flaw| *flaw == Flaw::NothingOpen), "{bare:?}");
    let unlisted = flaws(|evidence, _| parts(evidence).0.clear());
    assert!(unlisted.iter().all(|flaw| is_gap(flaw) || matches!(flaw, Flaw::NoSuchLemma(_))), "{unlisted:?}");
}

#[test]
fn a_repeated_solution_does_not_make_two() {
    let found = flaws(|evidence, _| parts(evidence).0.extend_from_within(..));
    assert!(found.iter().all(|flaw| *flaw == Flaw::RepeatedSolution), "{found:?}");
}

fn claim_of(puzzle: Puzzle, assumptions: &str, argument: Argument) -> Result<Claim, Flaw> {
    let evidence = Evidence { puzzle, assumptions: literals(assumptions), argument };
    check(evidence).map(|certificate| certificate.claim()).map_err(|rejection| rejection.flaw)
}

/// An LRAT checker once accepted `2 0 0` as a refutation of `1 2 0`.
#[test]
fn the_empty_clause_needs_its_hints() {
    let no_hints = Argument::Solutions { solutions: Vec::new(), no_other: Some(Vec::new()) };
    assert_eq!(claim_of(easter_monster(), "", no_hints), Err(Flaw::NoContradiction));
    assert_eq!(
        claim_of(easter_monster(), "", Argument::Solutions { solutions: Vec::new(), no_other: None }),
        Err(Flaw::NoEvidence)
    );
}

#[test]
fn an_assumption_shows_in_the_claim() {
    let proved = crate::certify::solutions(
        Engines::Fastest,
        &two_solutions(),
        &literals("r2c7=4"),
        2,
        crate::deadline::Deadline::NEVER,
    );
    assert_eq!(proved.unwrap().certificate().claim(), Claim::UniqueIfAssumed);
    let clash = Argument::Local { support: Cited::default(), proof: Vec::new() };
    assert_eq!(claim_of(easter_monster(), "r1c2=1", clash.clone()), Ok(Claim::Refuted));
    assert_eq!(claim_of(easter_monster(), "r1c10=1", clash), Err(Flaw::OutsideGrid));
}

/// A proof's author may know less than the kernel, as when a step's earlier conclusions have been applied.
#[test]
fn a_proof_still_fits_a_narrower_state() {
    let mut random = seeded(13);
    for mut evidence in honest().into_iter().flat_map(|evidence| std::iter::repeat_n(evidence, 10)) {
        let solution = parts(&mut evidence).0[0].clone();
        let wrong =
            std::iter::repeat_with(|| random_candidate(evidence.puzzle.geometry(), &mut random).removed());
        evidence.assumptions = wrong.filter(|&removal| solution.satisfies(removal)).take(40).collect();
        assert_eq!(check(evidence).map(|certificate| certificate.claim()), Ok(Claim::UniqueIfAssumed));
    }
}

#[test]
fn a_local_proof_may_use_only_what_it_cites() {
    let cell = two_solutions().geometry().constraint("r2c7").unwrap();
    let local = |support: Vec<_>| Argument::Local { support: support.into(), proof: vec![Move::Use(cell)] };
    assert_eq!(claim_of(two_solutions(), "r2c7<>1 r2c7<>4 r2c7<>6", local(vec![cell])), Ok(Claim::Refuted));
    assert_eq!(
        claim_of(two_solutions(), "r2c7<>1 r2c7<>4 r2c7<>6", local(Vec::new())),
        Err(Flaw::NotCited("r2c7".to_owned()))
    );
}

fn trace(inferences: impl IntoIterator<Item = Inference>) -> Argument {
    Argument::Trace(
        inferences.into_iter().map(|inference| ProvedStep { line: 1, rule: "".into(), inference }).collect(),
    )
}

#[test]
fn nothing_leaks_out_of_a_hypothesis() {
    let deduce = |clause, proof| Inference::Deduce { clause: literals(clause), support: None, proof };
    let suppose = |literal| Inference::Suppose(literals(literal)[0]);
    let claim = |inferences: Vec<Inference>| claim_of(easter_monster(), "", trace(inferences));
    let inside = deduce("r1c3<>4", Vec::new());
    assert_eq!(claim(vec![suppose("r1c2=4"), inside.clone(), Inference::Abandon]), Ok(Claim::Deductions));
    assert_eq!(claim(vec![suppose("r1c2=4"), Inference::Abandon, inside]), Err(Flaw::NoContradiction));
    assert_eq!(claim(vec![suppose("r1c2=4"), Inference::Retract]), Err(Flaw::NoContradiction));
    assert_eq!(claim(vec![suppose("r1c2=1")]), Err(Flaw::LeftOpen));
    assert_eq!(claim(vec![Inference::Abandon]), Err(Flaw::NothingOpen));
    let (lemma, recall) = (deduce("r1c3<>4 r1c4<>4", Vec::new()), deduce("", vec![Move::Recall(LemmaId(0))]));
    assert_eq!(claim(vec![suppose("r1c2=4"), lemma, Inference::Abandon, recall]), Err(Flaw::NoSuchLemma(0)));
    // A step may not close the hypothesis around it, nor lean on that hypothesis being contradictory.
    assert_eq!(
        claim(vec![suppose("r1c2=1"), deduce("r1c2<>7", vec![Move::Close]), Inference::Retract]),
        Err(Flaw::NothingOpen)
    );
    assert_eq!(
        claim(vec![suppose("r1c2=1"), deduce("r5c2<>2", Vec::new()), Inference::Retract]),
        Err(Flaw::NoContradiction)
    );
}

/// Whatever is done to the evidence, what the kernel accepts is true.
#[test]
fn random_forgeries_never_prove_a_falsehood() {
    let mut random = seeded(2);
    let (mut accepted, mut rejected) = (0, 0);
    for round in 0..4000 {
        let geometry = geometry([4, 4, 4, 6][round % 4], &[]);
        let puzzle = random_state(&geometry, &mut random);
        let mut evidence = Prover::default().count(&puzzle, 6).unwrap().certificate().evidence().clone();
        let Argument::Solutions { solutions: listed, no_other } = &mut evidence.argument else { panic!() };
        let proof = no_other.get_or_insert_default();
        let (candidate, place) =
            (random_candidate(&geometry, &mut random), random.random_range(0..=proof.len()));
        match random.random_range(0..6) {
            0 => evidence.puzzle.set_marks(candidate.cell, geometry.digits()),
            1 => drop(listed.pop()),
            2 => proof.insert(place, Move::Also(candidate.placed())),
            3 => drop(proof.splice(place..place, [Move::Suppose(candidate.placed()), Move::Close])),
            4 => proof.insert(place, Move::Use(geometry.constraints_of(candidate).last().unwrap())),
            _ => drop(proof.drain(place..(place + 2).min(proof.len()))),
        }
        match check(evidence) {
            Err(_) => rejected += 1,
            Ok(certificate) => {
                accepted += 1;
                assert_eq!(
                    certificate.solutions().iter().cloned().sorted().collect_vec(),
                    solutions(certificate.puzzle(), &[], 10)
                );
            }
        }
    }
    assert!(accepted > 400 && rejected > 400, "{accepted} accepted, {rejected} rejected");
}

#[test]
fn a_false_counter_example_is_rejected() {
    let puzzle = easter_monster();
    let support = vec![puzzle.geometry().constraint("r1c2").unwrap()].into();
    let escape = |chosen: &str, clause: &str| {
        check_escape(
            &puzzle,
            &support,
            &[literals(clause)],
            &literals(chosen).iter().map(|literal| literal.candidate).collect_vec(),
        )
    };
    assert_eq!(escape("r1c2=4 r1c3=7", "r1c3=7"), Ok(()));
    assert_eq!(escape("r1c2=7 r1c3=7", "r1c3=7"), Err(Flaw::NotExactlyOne("r1n7".to_owned())));
    assert_eq!(escape("r1c3=7", "r1c3=7"), Err(Flaw::NotExactlyOne("r1c2".to_owned())));
    assert_eq!(escape("r1c2=4", "r1c3=7"), Err(Flaw::ClauseFalse));
    assert!(matches!(escape("r1c2=4 r1c1=3", "r1c2=4"), Err(Flaw::NotAllowed(_))));
}
