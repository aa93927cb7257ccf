//! `verify`: what holds for every notation.

use itertools::Itertools;
use serde_json::json;

use crate::support::*;

const SMALL: &str = "..4....1.....1.3";

/// The first fixture of each notation that is valid on its own.
fn valid_samples() -> Vec<String> {
    let sample = |notation: &str| {
        let files = std::fs::read_dir(root().join("fixtures/traces").join(notation)).unwrap();
        let mut paths = files.map(|file| file.unwrap().path().display().to_string()).sorted();
        read(&paths.find(|path| certoku(&["verify", path]).code == 0).unwrap())
    };
    ["sudorules", "hodoku", "library", "explainer", "qqwing", "eureka", "json"].map(sample).into()
}

#[test]
fn a_file_that_mixes_notations_is_never_valid() {
    for [first, second] in
        valid_samples().iter().array_combinations().flat_map(|[one, other]| [[one, other], [other, one]])
    {
        let run = piped(&["verify", "-"], format!("{first}\n{second}"));
        assert!(matches!(run.code, 1 | 2), "{first:.200}\n+\n{second:.200}\n{run:?}");
    }
}

#[test]
fn a_traces_own_assumptions_are_shown_and_not_granted_under_start() {
    let trace = json!({ "format": 1, "puzzle": SMALL, "assumptions": ["r1c1=4"], "steps": [], "outcome": "contradiction" });
    let verify = |options: &[&str]| piped(&[&["verify", "-"], options].concat(), trace.to_string());
    verify(&[]).exits(0).prints("assuming r1c1=4");
    assert_eq!(verify(&["--format", "json"]).object()["assumptions"], json!(["r1c1=4"]));
    verify(&["--start", SMALL]).exits(3).prints("never closed").prints("left open");
}

#[test]
fn a_traces_own_houses_are_shown_and_refused_under_start() {
    let trace = json!({ "format": 1, "puzzle": SMALL, "variants": ["x"], "steps": [] }).to_string();
    piped(&["verify", "-"], trace.clone()).prints("plus the x houses");
    piped(&["verify", "-", "--start", SMALL], trace).exits(2).says("but --start is a 4x4 Sudoku");
}

#[test]
fn a_fault_is_shown_with_a_caret_under_its_conclusion() {
    let run = piped(&["verify", "-", "--start", SMALL], "naked-single ==> r1c4=2\nnaked-single ==> r1c1=3\n")
        .exits(1);
    run.prints("2 | naked-single ==> r1c1=3\n  |                  ^^^^^^ this is false")
        .prints("1342243132144123");
}

#[test]
fn a_file_with_no_trace_is_an_error() {
    for text in ["", "Nothing here concludes anything.\n", EASTER_MONSTER] {
        piped(&["verify", "-"], text).exits(2).says("no solving trace found");
    }
}

#[test]
fn a_uniqueness_step_has_a_certificate_even_if_the_givens_clash() {
    let scratch = Scratch::new();
    let trace = "(solve \"3..44..2.43....2\")\n\
        horizontal unique rectangle type 1 in cells r1c2, r1c3, r2c2 and r2c3 ==> r2c3 ≠ 1";
    let (saved, cnf, lrat) = (scratch.path("saved"), scratch.path("cnf"), scratch.path("lrat"));
    piped(&["verify", "-", "--certificate", &saved], trace).exits(0).prints("by-uniqueness");
    certoku(&["export", &saved, "--cnf", &cnf, "--lrat", &lrat]).exits(0);
    certoku(&["import", "3..44..2.43....2", "--cnf", &cnf, "--proof", &lrat]).exits(0).prints("unsolvable");
}
