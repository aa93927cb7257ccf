//! `refute`, on the whole state and on named constraints.

use certoku::{Cell, Prover, Puzzle, Refutation};
use itertools::Itertools;
use serde_json::json;

use crate::support::*;

const LOOP: &str = "r1c2,r3c2,r2c1,r2c3,r2c7,r2c9,r1c8,r3c8,r7c8,r9c8,r8c7,r8c9,r8c1,r8c3,r7c2,r9c2";

fn refute(options: &[&str]) -> Run {
    certoku(&[&["refute", EASTER_MONSTER, "--format", "json"], options].concat())
}

#[test]
fn a_claim_is_refuted_or_shown_a_solution() {
    assert_eq!(refute(&["--assume", "r6c2=1"]).exits(0).object()["verdict"], "refuted");
    let answer = refute(&["--assume", "r6c2=6,r1c2<>4"]).exits(1).object();
    assert_eq!(
        json!([answer["verdict"], answer["solutions"]]),
        json!(["not-refuted", [EASTER_MONSTER_SOLUTION]])
    );
}

#[test]
fn the_loop_refutes_steves_candidates_and_no_other_live_one() {
    let puzzle: Puzzle = EASTER_MONSTER.parse().unwrap();
    let using = LOOP.split(',').map(|name| puzzle.geometry().constraint(name).unwrap()).collect_vec();
    let cells = (1..=9).cartesian_product(1..=9).filter_map(|(row, column)| Cell::new(row, column));
    let refutes = |candidate: &certoku::Candidate, using: &[_]| {
        matches!(
            Prover::default().refute_using(&puzzle, &[candidate.placed()], using).unwrap(),
            Refutation::Refuted(_)
        )
    };
    let live = cells
        .flat_map(|cell| puzzle.marks(cell).iter().map(move |digit| cell.with(digit)))
        .filter(|candidate| !refutes(candidate, &[]));
    assert_eq!(live.filter(|candidate| refutes(candidate, &using)).join(","), LOOP_REMOVALS);
    for candidate in LOOP_REMOVALS.split(',') {
        let answer = refute(&["--assume", candidate, "--using", LOOP]).exits(0).object();
        assert_eq!(answer["support"], json!(LOOP.split(',').collect_vec()), "{candidate}");
    }
}

#[test]
fn too_few_constraints_get_a_counter_example() {
    let answer = refute(&["--assume", "r1c3=7", "--using", "r1c2"]).exits(1).object();
    assert_eq!(
        json!([answer["verdict"], answer["counter_example"]]),
        json!(["not-refuted", ["r1c2=4", "r1c3=7"]])
    );
}

#[test]
fn an_explanation_refutes_on_its_own() {
    let answer = refute(&["--assume", "r1c3=7", "--explain"]).exits(0).object();
    let support =
        answer["support"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect_vec();
    refute(&["--assume", "r1c3=7", "--using", &support.join(",")]).exits(0);
    refute(&["--assume", "r1c3=7", "--using", &support[1..].join(",")]).exits(1);
}

#[test]
fn bad_names_say_why() {
    refute(&["--assume", "r1c3"]).exits(2).says("not a literal");
    refute(&["--assume", "r1c3=10"]).exits(2).says("outside a 9x9 grid");
    refute(&["--assume", "r1c3=7", "--using", "x1n1"]).exits(2).says("not a house of this grid");
}
