//! `certoku-check` on the project's stored certificates, true and forged.
#![cfg(test)]

use serde_json::Value;

const STORED: &str = include_str!("../../fixtures/certificates/format-1.jsonl");
const WITH_CONDITIONS: &str = include_str!("../../fixtures/certificates/format-2.jsonl");
const COMPACT: &str = include_str!("../../fixtures/certificates/compact.jsonl");
const FORGED: &str = include_str!("../../fixtures/certificates/forged.jsonl");
const REASONS: &str = include_str!("../../fixtures/certificates/forged-reasons.txt");

/// The exit code, standard output and standard error.
fn check(args: &[&str], input: &str) -> (i32, String, String) {
    let mut checker = assert_cmd::Command::new(env!("CARGO_BIN_EXE_certoku-check"));
    let output = checker.args(args).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn stored_certificates_are_accepted_with_their_claims() {
    let claims =
        |lines: &str| objects(lines).iter().map(|object| object["claim"].clone()).collect::<Vec<_>>();
    for stored in [STORED, COMPACT] {
        let (code, printed, _) = check(&["-", "--format", "json"], stored);
        assert_eq!((code, claims(&printed)), (0, claims(stored)));
    }
    let (_, printed, _) = check(&["-"], STORED);
    assert!(
        printed.starts_with("-:1: accepted: unique: there is exactly one solution\n  variant  "),
        "{printed}"
    );
}

#[test]
fn conditions_are_part_of_the_claim() {
    let (code, printed, _) = check(&["-"], WITH_CONDITIONS);
    assert_eq!(code, 0);
    assert!(printed.contains("\n  condition   cage1: r1c1 r2c1, value 7\n"), "{printed}");
    let honest = objects(WITH_CONDITIONS).remove(0);
    let (mut changed, mut dropped, mut added) = (honest.clone(), honest.clone(), honest);
    changed["conditions"][0]["value"] = 8.into();
    dropped["conditions"].as_array_mut().unwrap().pop();
    let thermo = serde_json::json!({"name": "thermo1", "kind": "thermo", "cells": ["r2c1", "r1c1"]});
    added["conditions"].as_array_mut().unwrap().push(thermo);
    for (forged, why) in
        [(changed, "cage1 does not hold"), (dropped, "move "), (added, "thermo1 does not hold")]
    {
        let (code, _, said) = check(&["-"], &forged.to_string());
        assert!(code == 1 && said.contains(why), "{why}: {said}");
    }
}

#[test]
fn each_forgery_is_rejected_for_its_reason() {
    let (code, printed, _) = check(&["-", "--format", "json"], FORGED);
    assert_eq!((code, printed.lines().count()), (1, REASONS.lines().count()));
    for (result, reason) in objects(&printed).iter().zip(REASONS.lines()) {
        assert_eq!(result["verdict"], "rejected");
        assert!(result["error"].as_str().unwrap().contains(reason), "{reason}: {result}");
    }
}

#[test]
fn what_cannot_be_read_is_exit_2_even_beside_a_forgery() {
    let mixed = format!("{FORGED}[1]\n{STORED}");
    for (args, input, why) in [
        (&["-"][..], "", "no certificate found"),
        (&["-"], &mixed, "not a certificate"),
        (&["missing\u{1b}.json"], "", "error: missing\\u{1b}.json: "),
        (&[], "", "no file is named"),
        (&["--puzzle", "-"], STORED, "there is no option --puzzle"),
        (&["--format", "csv", "-"], STORED, "takes text or json"),
    ] {
        let (code, _, said) = check(args, input);
        assert!(code == 2 && said.contains(why), "{args:?}: {code}: {said}");
    }
}

#[test]
fn no_solver_is_among_its_dependencies() {
    let mut cargo = assert_cmd::Command::new(env!("CARGO"));
    let tree = cargo.args([
        "tree",
        "--offline",
        "--package",
        "certoku-check",
        "--edges",
        "normal",
        "--prefix",
        "none",
    ]);
    let listed = String::from_utf8(tree.assert().success().get_output().stdout.clone()).unwrap();
    let names: Vec<_> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"serde_json"), "{listed}");
    assert!(!names.iter().any(|name| ["certoku", "varisat", "splr"].contains(name)), "{listed}");
}
