//! Every command on puzzles with cages, lines and other conditions.

use serde_json::{Value, json};

use crate::support::*;

const KILLER: &str = "fixtures/puzzles/setters/killer.iss";
const EMPTY: &str = "................";

fn killer_with(more: &str) -> String {
    read(KILLER) + more
}

fn certified(text: &str, code: i32) -> Value {
    piped(&["certify", "-", "--format", "json"], text).exits(code).object()
}

fn certificate(args: &[&str], code: i32) -> Value {
    let folder = Scratch::new();
    certoku(&[args, &["--certificate", &folder.path("saved")]].concat()).exits(code);
    serde_json::from_str(&read(&folder.path("saved"))).unwrap()
}

#[test]
fn a_variant_file_lays_its_conditions_on_the_grid() {
    let folder = Scratch::new();
    let count = |variants: &[&str]| {
        let run = certoku(&[&["certify", EMPTY, "--count", "999", "--format", "json"], variants].concat());
        assert_eq!(run.object()["count_exact"], true);
        run.object()["count"].clone()
    };
    // Of the 288 grids, one in 24 has its first row in order.
    let thermo = "[[conditions]]\nkind = 'thermo'\ncells = ['r1c1', 'r1c2', 'r1c3', 'r1c4']\n";
    let thermo = folder.file("thermo.toml", thermo);
    assert_eq!(count(&["--variant", &thermo]), 12);
    assert_eq!(count(&["--variant", "anti-knight"]), 24);
    assert_eq!(count(&["--variant", &thermo, "--variant", "anti-knight"]), 1);
    assert_eq!(count(&["--variant", "anti-king"]), 0);
    assert_eq!(count(&["--variant", "non-consecutive"]), 0);
    for (body, why) in [
        ("kind = 'lunchbox'", "\"lunchbox\" is no kind of condition"),
        ("kind = 'cage'\ncells = ['r1c5']", "cage1: r1c5 is outside a 4x4 grid"),
        ("kind = 'cage'\ncells = ['r1c1']\ntotal = 3", "unknown field `total`"),
        ("kind = 'cage'\ncells = ['r1c1']\nvalue = -3", "must be a whole number from 0"),
    ] {
        let file = folder.file("bad.toml", format!("[[conditions]]\n{body}\n"));
        certoku(&["certify", EMPTY, "--variant", &file]).exits(2).says(why);
    }
}

#[test]
fn a_classic_grid_under_a_condition_never_takes_the_classic_path() {
    let run = certoku(&["certify", EASTER_MONSTER, "--variant", "anti-king", "--format", "json"]).exits(1);
    assert_eq!(run.object()["verdict"], "unsolvable");
    certoku(&["certify", EASTER_MONSTER, "--variant", "anti-king", "--engine", "native"])
        .exits(2)
        .says("with no conditions");
    assert_eq!(certificate(&["certify", EASTER_MONSTER], 0)["format"], 1);
}

#[test]
fn a_clash_names_a_minimal_set_of_givens_and_conditions() {
    let diagnosis =
        certified(".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R4C1~R4C2.~R1C4_2.~R3C3_1", 1)["diagnosis"].clone();
    assert_eq!(diagnosis["clashing_givens"], json!(["r1c4=2"]));
    assert_eq!(diagnosis["clashing_conditions"], json!(["cage1"]));
    piped(&["certify", "-"], ".Shape~4x4.Cage~3~R1C1~R1C2.Cage~4~R1C3~R1C4")
        .exits(1)
        .prints("These conditions clash: cage1 (r1c1 r1c2, value 3), cage2 (r1c3 r1c4, value 4).");
}

#[test]
fn the_suggested_givens_settle_a_loose_puzzle() {
    let loose = ".Shape~6x6.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5.Arrow~R3C3~R4C4~R5C5.AntiKing";
    let diagnosis = certified(loose, 1)["diagnosis"].clone();
    assert!(!diagnosis["differing_cells"].as_array().unwrap().is_empty());
    let clues = diagnosis["clues"].as_array().unwrap().iter();
    let givens = clues.map(|clue| format!(".~{}", clue.as_str().unwrap().to_uppercase().replace('=', "_")));
    assert_eq!(certified(&(loose.to_owned() + &givens.collect::<String>()), 0)["verdict"], "unique");
}

#[test]
fn minimize_lists_exactly_the_clues_that_can_be_spared() {
    let text = killer_with(".~R1C1_1\n");
    let result = piped(&["minimize", "-", "--test", "--format", "json"], &*text).exits(1).object();
    assert_eq!(result["redundant"], json!(["r1c1=1"]));
    let cages = text.lines().filter(|line| line.starts_with(".Cage")).zip(1..);
    let is_spare = |cage: &str| piped(&["certify", "-", "--no-explain"], text.replace(cage, "")).code == 0;
    let spare: Vec<_> =
        cages.filter(|(cage, _)| is_spare(cage)).map(|(_, number)| format!("cage{number}")).collect();
    assert!(!spare.is_empty());
    assert_eq!(result["redundant_conditions"], json!(spare));
}

#[test]
fn a_game_that_is_made_under_conditions_is_unique_under_them() {
    let game =
        certoku(&["generate", "--box", "2x3", "--variant", "anti-knight", "--seed", "1"]).exits(0).stdout;
    piped(&["certify", "-", "--variant", "anti-knight"], &*game).exits(0);
    piped(&["certify", "-"], game).exits(1);
}

#[test]
fn the_rule_solver_refuses_conditions() {
    for command in
        [&["solve"][..], &["rate"], &["backdoors"], &["crosscheck"], &["minimize", "--rules", "taboo"]]
    {
        certoku(&[command, &[KILLER]].concat()).exits(2).says("(cage: 16)");
    }
}

#[test]
fn a_support_may_cite_conditions() {
    let refute = |more: &[&str]| certoku(&[&["refute", KILLER, "--format", "json"], more].concat());
    assert_eq!(
        refute(&["--assume", "r4c4=3", "--using", "cage11"]).exits(0).object()["support"],
        json!(["cage11"])
    );
    assert_eq!(
        refute(&["--assume", "r4c4=3", "--using", "cage10,r5c4"]).exits(1).object()["verdict"],
        "not-refuted"
    );
    let conditions = refute(&["--assume", "r4c4=3"]).object()["conditions"].clone();
    assert_eq!((conditions.as_array().unwrap().len(), &conditions[10]["name"]), (16, &"cage11".into()));
    refute(&["--assume", "r4c4=3", "--using", "cage17"]).exits(2).says("cage17");
    let support = refute(&["--assume", "r2c2=4", "--explain"]).exits(0).object()["support"].clone();
    let names: Vec<_> = support.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    refute(&["--assume", "r2c2=4", "--using", &names.join(",")]).exits(0);
    assert!(names.len() > 1);
    for dropped in &names {
        let rest: Vec<_> = names.iter().copied().filter(|name| name != dropped).collect();
        refute(&["--assume", "r2c2=4", "--using", &rest.join(",")]).exits(1);
    }
}

fn verified(steps: Value, code: i32) -> Value {
    let conditions = json!([
        {"kind": "cage", "cells": ["r1c1", "r1c2"], "value": 3},
        {"kind": "thermo", "cells": ["r1c1", "r1c2"]},
    ]);
    let trace = json!({"format": 1, "puzzle": EMPTY, "conditions": conditions, "steps": steps});
    piped(&["verify", "-", "--format", "json"], trace.to_string()).exits(code).object()
}

#[test]
fn a_step_needs_the_conditions_that_it_rests_on() {
    let step = |support: Value, conclusion| json!([{"rule": "by hand", "support": support, "conclusions": [conclusion]}]);
    let valid = verified(step(json!(["cage1", "thermo1"]), "r1c1=1"), 0);
    assert_eq!(valid["steps"][0]["support"], json!(["cage1", "thermo1"]));
    assert_eq!(valid["conditions"][1]["name"], "thermo1");
    let lacking = verified(step(json!(["cage1"]), "r1c1=1"), 1)["steps"][0].clone();
    assert_eq!(
        (&lacking["verdict"], &lacking["fault"]["mend"]),
        (&json!("unjustified"), &json!(["thermo1"]))
    );
    assert_eq!(verified(step(json!(["cage1", "thermo1"]), "r1c1=2"), 1)["steps"][0]["verdict"], "false");
}

/// The thermometer tells the two ways of filling the rectangle apart, so it is not deadly.
#[test]
fn no_uniqueness_step_is_accepted() {
    let step = json!({"rule": "UR", "deadly": {"cells": ["r1c1", "r1c2", "r3c1", "r3c2"]}, "conclusions": ["r3c2<>1"]});
    let puzzle =
        json!(["12", "12", "3", "4", "3", "4", "1", "2", "12", "123", "4", "13", "4", "13", "2", "13"]);
    let conditions = json!([{"kind": "thermo", "cells": ["r1c1", "r1c2"]}]);
    let trace = json!({"format": 1, "puzzle": puzzle, "conditions": conditions, "steps": [step]});
    let result = piped(&["verify", "-", "--format", "json"], trace.to_string()).exits(1).object();
    assert_ne!(result["steps"][0]["verdict"], "by-uniqueness", "{result}");
    assert!(result["steps"][0]["fault"].is_object(), "{result}");
}

#[test]
fn check_prints_each_condition_in_the_claim() {
    let saved = certificate(&["certify", KILLER], 0);
    assert_eq!(saved["format"], 2);
    piped(&["check", "-", "--puzzle", KILLER], saved.to_string())
        .exits(0)
        .prints("condition   cage1: r1c1 r2c1, value 7\n")
        .prints("condition   cage16: r6c3 r6c4, value 7\n");
}

#[test]
fn a_certificate_with_other_conditions_never_passes_for_the_puzzle() {
    let folder = Scratch::new();
    let check = |saved: &Value| piped(&["check", "-", "--puzzle", KILLER], saved.to_string());
    // These are true of their own puzzles, which have the same solution.
    let last = ".Cage~7~R6C3~R6C4";
    for (text, why) in [
        (killer_with(".Thermo~R1C1~R1C2"), "one that also has thermo1 (r1c1 r1c2)"),
        (read(KILLER).replace(last, ""), "one without cage16 (r6c3 r6c4, value 7)"),
        (read(KILLER).replace(last, ".Sum~7~R6C3~R6C4"), "one that also has sum1"),
    ] {
        let other = certificate(&["certify", &folder.file("other.iss", text)], 0);
        piped(&["check", "-"], other.to_string()).exits(0);
        check(&other).exits(1).says(why);
    }
    let honest = certificate(&["certify", KILLER], 0);
    for index in 0..16 {
        let (mut changed, mut dropped) = (honest.clone(), honest.clone());
        changed["conditions"][index]["value"] = json!(12);
        check(&changed).exits(1).says(&format!("cage{} does not hold", index + 1));
        dropped["conditions"].as_array_mut().unwrap().remove(index);
        check(&dropped).exits(1).prints("rejected");
    }
    let mut relabelled = honest;
    relabelled["format"] = json!(1);
    check(&relabelled).exits(1).says("more than format 1 can hold");
}

#[test]
fn stored_certificates_of_format_2_still_open() {
    let path = "fixtures/certificates/format-2.jsonl";
    let claims: Vec<_> = read(path)
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["claim"].clone())
        .collect();
    let checked = certoku(&["check", path, "--format", "json"]).exits(0).objects();
    assert_eq!(checked.iter().map(|result| result["claim"].clone()).collect::<Vec<_>>(), claims);
}

#[test]
fn an_exported_proof_imports_for_its_own_conditions_only() {
    let folder = Scratch::new();
    let [cnf, lrat, drat] = ["cnf", "lrat", "drat"].map(|name| folder.path(name));
    let saved = certificate(&["certify", KILLER], 0).to_string();
    piped(&["export", "-", "--cnf", &cnf, "--lrat", &lrat, "--drat", &drat], saved).exits(0);
    for proof in [&lrat, &drat] {
        certoku(&["import", KILLER, "--cnf", &cnf, "--proof", proof]).exits(0).prints("accepted: unique");
    }
    let looser = folder.file("looser.iss", read(KILLER).replace(".Cage~7~R1C1~R2C1", ""));
    certoku(&["import", &looser, "--cnf", &cnf, "--proof", &lrat]).exits(1).prints("rejected");
}
