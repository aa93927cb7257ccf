//! `backdoors`: limits, tests of one set, and saved traces. `easter_monster` has the known answers.

use serde_json::{Value, json};

use crate::support::{EASTER_MONSTER, Scratch, certoku};

fn report(puzzle: &str, args: &[&str], code: i32) -> Value {
    certoku(&[&["backdoors", puzzle, "--format", "json"], args].concat()).exits(code).object()
}

#[test]
fn a_search_cut_short_says_so() {
    let cut = report(EASTER_MONSTER, &["--max-size", "2", "--strong"], 3);
    let fields = ["size", "backdoors", "exhaustive", "size_at_least", "limit", "strong"];
    assert_eq!(
        fields.map(|field| cut[field].clone()),
        [json!(null), json!([]), json!(false), json!(3), json!("max-size"), json!(null)]
    );
    certoku(&["backdoors", EASTER_MONSTER, "--max-size", "1"]).exits(3).prints("is at least 2");
    let late = report(EASTER_MONSTER, &["--timeout", "0"], 3);
    assert_eq!((&late["verdict"], &late["exhaustive"]), (&json!("undecided"), &json!(false)));
}

#[test]
fn a_puzzle_that_the_rules_solve_has_size_0() {
    let easy = report("1..4.4..2..3.3.1", &[], 0);
    assert_eq!(
        (&easy["size"], &easy["backdoors"], &easy["exhaustive"]),
        (&json!(0), &json!([[]]), &json!(true))
    );
}

#[test]
fn only_a_unique_puzzle_is_searched() {
    assert_eq!(report("1...............", &[], 1)["verdict"], "multiple");
    assert_eq!(report("11..............", &[], 1)["verdict"], "unsolvable");
}

#[test]
fn a_set_that_fails_the_test_says_why() {
    for (rules, set, reason) in [
        ("singles", "n6r6c2", "stuck"),
        ("nrczt", "n1r6c2", "contradiction"),
        ("nrczt", "n6r6c2,n6r9c6", "not-minimal"),
    ] {
        let failed = report(EASTER_MONSTER, &["--rules", rules, "--test", set], 1);
        assert_eq!((&failed["reason"], &failed["backdoors"]), (&json!(reason), &json!([])));
    }
    certoku(&["backdoors", EASTER_MONSTER, "--test", "n10r1c2"]).exits(2).says("outside a 9x9 grid");
}

#[test]
fn a_backdoor_that_no_focus_proves_is_not_strong() {
    let weak =
        report(EASTER_MONSTER, &["--rules", "nrczt", "--max-length", "7", "--test", "n6r6c2", "--strong"], 1);
    assert_eq!((&weak["size"], &weak["strong"], &weak["focus"]), (&json!(1), &json!(false), &json!([])));
    assert_eq!(weak["focuses_tried"].as_array().unwrap().len(), 4);
}

#[test]
fn saved_traces_verify() {
    let scratch = Scratch::new();
    let folder = scratch.path("proofs");
    report(EASTER_MONSTER, &["--rules", "nrczt", "--test", "n6r6c2", "--strong", "--traces", &folder], 0);
    let rivals = ["n6r4c1", "n6r5c1", "n6r5c2", "n6r6c1"].map(|rival| (rival, "contradiction"));
    for (name, outcome) in rivals.into_iter().chain([("n6r6c2", "solved")]) {
        let run = certoku(&["verify", &format!("{folder}/{name}.txt"), "--strict", "--format", "json"]);
        assert_eq!(run.exits(0).object()["outcome"], outcome, "{name}");
    }
}

#[test]
fn a_guess_in_a_puzzle_with_two_solutions_is_no_backdoor() {
    let answer = report(".2.4.4.221434321", &["--test", "n1r1c1"], 1);
    assert_eq!((&answer["verdict"], &answer["backdoors"]), (&json!("multiple"), &json!([])));
}
