//! What is known of Easter Monster, from certoku's own traces. docs/easter-monster.md walks through it.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{EASTER_MONSTER, EASTER_MONSTER_SOLUTION, LOOP_REMOVALS, certoku, piped};

#[track_caller]
fn report(command: &str, args: &[&str], code: i32) -> Value {
    certoku(&[&[command, EASTER_MONSTER, "--format", "json"], args].concat()).exits(code).object()
}

/// The outcome of NRCZT, as `verify --strict` finds it in the printed trace.
#[track_caller]
fn nrczt(args: &[&str]) -> Value {
    let trace = certoku(&[&["solve", EASTER_MONSTER, "--rules", "nrczt"], args].concat()).stdout;
    piped(&["verify", "-", "--strict", "--format", "json"], trace).exits(0).object()["outcome"].clone()
}

#[test]
fn it_has_21_givens_and_one_solution() {
    let certified = report("certify", &[], 0);
    assert_eq!(
        (&certified["givens"], &certified["solutions"]),
        (&json!(21), &json!([EASTER_MONSTER_SOLUTION]))
    );
    assert_eq!(report("solve", &["--rules", "pick"], 0)["solution"], EASTER_MONSTER_SOLUTION);
}

#[test]
fn its_singles_backdoors_are_566_of_size_3() {
    let found = report("backdoors", &["--rules", "singles"], 0);
    assert_eq!((&found["size"], &found["exhaustive"]), (&json!(3), &json!(true)));
    assert_eq!(found["backdoors"].as_array().unwrap().len(), 566);
}

#[test]
fn nrczt_removes_nothing() {
    certoku(&["solve", EASTER_MONSTER, "--rules", "nrczt"]).exits(1).prints("stuck; 0 steps");
}

#[test]
fn its_nrczt_backdoors_have_size_1() {
    let found = report("backdoors", &["--rules", "nrczt", "--max-length", "7"], 0);
    assert_eq!(found["backdoors"], json!([["n6r6c2"], ["n6r9c6"]]));
    for candidate in ["n8r3c2", "n2r3c6", "n2r8c4", "n2r5c2", "n4r9c2", "n4r1c3"] {
        report("backdoors", &["--rules", "nrczt", "--max-length", "12", "--test", candidate], 0);
    }
}

#[test]
fn twelve_candidates_lead_to_a_contradiction() {
    let candidates = "n8r2c1,n8r2c3,n6r4c1,n6r5c1,n1r6c2,n2r6c2,n4r7c2,n7r9c6,n1r4c8,n2r4c8,n6r4c8,n6r6c9";
    for candidate in candidates.split(',') {
        assert_eq!(nrczt(&["--assume", candidate, "--max-length", "17"]), "contradiction", "{candidate}");
    }
}

#[test]
fn without_nine_of_them_whips_of_11_solve_it() {
    let nine = "n1r6c2,n2r6c2,n8r2c3,n7r9c6,n8r2c1,n1r4c8,n2r4c8,n6r4c8,n6r4c1";
    assert_eq!(nrczt(&["--remove", nine, "--max-length", "11"]), "solved");
}

#[test]
fn n7r6c2_leads_to_a_contradiction_only_after_the_loop() {
    assert_eq!(nrczt(&["--assume", "r6c2=7"]), "open");
    assert_eq!(
        nrczt(&["--assume", "r6c2=7", "--remove", LOOP_REMOVALS, "--max-length", "11"]),
        "contradiction"
    );
}

#[test]
fn the_sk_loop_makes_steves_removals() {
    let removals = report("solve", &["--with", "sk-loop"], 1)["steps"][0]["conclusions"].clone();
    let removals =
        removals.as_array().unwrap().iter().map(|it| it.as_str().unwrap().split_once("<>").unwrap());
    let removed = removals.map(|(cell, digit)| format!("n{digit}{cell}")).sorted().join(",");
    assert_eq!(removed, LOOP_REMOVALS.split(',').sorted().join(","));
    assert_eq!(nrczt(&["--with", "sk-loop", "--assume", "r6c2=7"]), "contradiction");
}

#[test]
fn with_the_loop_n6r6c2_is_strong_by_its_cell() {
    let tested =
        report("backdoors", &["--rules", "nrczt", "--with", "sk-loop", "--test", "n6r6c2", "--strong"], 0);
    assert_eq!((&tested["strong"], &tested["focus"][0]), (&json!(true), &json!("r6c2")));
}

#[test]
fn even_before_the_loop_n6r6c2_is_strong_by_its_box() {
    let tested = report("backdoors", &["--rules", "nrczt", "--test", "n6r6c2", "--strong"], 0);
    assert_eq!((&tested["strong"], &tested["focus"]), (&json!(true), &json!(["b4n6"])));
    assert_eq!(tested["focuses_tried"][3]["refuted"], json!(["n6r4c1", "n6r5c1", "n6r5c2", "n6r6c1"]));
}
