//! Rules, variants and boxes that a file declares or mentions beside its grid.

use serde_json::{Value, json};

use super::*;
use crate::{Houses, Variant};

fn beside(mut keys: Value) -> String {
    keys["puzzle"] = json!(PUZZLE);
    keys.to_string()
}

fn with_variant(name: &str) -> ReadOptions {
    let houses = Houses::default().with_variant(Variant::named(name).unwrap());
    ReadOptions { houses, ..ReadOptions::default() }
}

#[test]
fn a_declared_rule_is_refused_by_name() {
    for (keys, why) in [
        (json!({"variant": "classic + thermo"}), "thermometers"),
        (json!({"variant": "Sudoku Killer"}), "killer cages"),
        (json!({"variant": "classic zipper"}), "not read (\"variant\" says \"classic zipper\")"),
        (json!({"variants": ["classic", "antiknight"]}), "anti-knight"),
        (json!({"variants": [{"name": "Anti King"}]}), "anti-king"),
        (json!({"gameType": "killer"}), "killer cages"),
        (json!({"rules": "Normal rules. Non-consecutive."}), "non-consecutive"),
        (json!({"rules": {"cages": [{"sum": 3}]}}), "killer cages"),
        (json!({"meta": {"options": {"hasArrows": true}}}), "arrows"),
        (json!({"a": {"b": {"c": {"d": {"e": {"f": {"antiknight": true}}}}}}}), "anti-knight"),
        (json!({"extras": [{"type": "killer", "cells": [0, 1]}]}), "killer cages"),
        (json!({"extras": [[{"id": 1}, {"layer": {"thermos": [[0, 1]]}}]]}), "thermometers"),
        (json!({"extras": [{"variant": "jigsaw"}]}), "--variant FILE"),
        (json!({"board": {"cages": [[0, 1]]}}), "killer cages"),
        (json!({"cells": [{"row": 1, "cage": 3}]}), "killer cages"),
        ((0..20).fold(json!(1), |inner, _| json!({"a": inner})), "more than 16 levels deep"),
        (json!({"houses": [{"name": "j1"}]}), "--variant FILE"),
    ] {
        for options in [ReadOptions::default(), with_variant("latin")] {
            assert_refused_with(&beside(keys.clone()), &options, why);
        }
    }
    assert_refused(&json!({"type": "killer", "puzzles": [PUZZLE]}).to_string(), "killer cages");
    assert_refused(&format!("#,puzzle,type\n1,{PUZZLE},killer"), "killer cages");
}

#[test]
fn a_rule_in_a_cell_is_refused_or_noted() {
    let with_empty_cells = |empty: Value| {
        let cell = |symbol: char| symbol.to_digit(10).map_or(empty.clone(), |digit| json!({"value": digit}));
        Value::from_iter(PUZZLE.chars().map(cell)).to_string()
    };
    assert_refused(&with_empty_cells(json!({"value": 0, "meta": {"cage": 3}})), "killer cages");
    assert_refused(&with_empty_cells(json!({"value": 0, "type": "thermo"})), "thermometers");
    assert_noted(&only(&with_empty_cells(json!({"value": 0, "style": "arrow"}))), "arrows");
    assert_eq!(only(&with_empty_cells(json!({"value": 0, "meta": {"duration": 3}}))).notes, [""; 0]);
}

#[test]
fn a_declared_variant_needs_its_own_option() {
    for (key, value, name) in [
        ("variant", "Sudoku X", "x"),
        ("variant", "sudoku-x", "x"),
        ("type", "X", "x"),
        ("isDiagonal", "true", "x"),
        ("variant", "Hyper Sudoku", "windoku"),
        ("variants", "pandiagonal", "pandiagonal"),
    ] {
        for text in [beside(json!({key: value})), format!("puzzle,{key}\n{PUZZLE},{value}")] {
            assert_refused(&text, &format!("--variant {name}"));
            assert_refused_with(&text, &with_variant("latin"), &format!("--variant {name}"));
            assert_eq!(only_with(&text, &with_variant(name)).puzzle.to_string(), PUZZLE);
        }
    }
}

#[test]
fn harmless_keys_pass_without_a_note() {
    let keys = json!({
        "variant": "Classic 9x9 Sudoku", "variants": [], "type": "easy", "tags": ["x-wing", "minimum"], "box": "3x3",
        "symmetry": "diagonal", "options": {"antiknight": false}, "solved": true, "solution_count": 1,
        "removed": 51, "meta": {"removed": ["n4r1c3"]},
        "steps": [{"rule": "Pointing", "duration": 3, "houses": ["r1"], "regions": [2], "box": "b1", "removed": ["n4r1c3"],
                   "constraints": ["r1n4"], "rules": "fish"}],
    });
    assert_eq!(only(&beside(keys)).notes, [""; 0]);
}

#[test]
fn removed_candidates_leave_the_start_state() {
    for text in
        [beside(json!({"removed": ["n1r1c3", "n2r1c3"]})), format!("puzzle,removed\n{PUZZLE},n1r1c3 n2r1c3")]
    {
        let record = only(&text);
        assert_eq!(record.puzzle.removed().join(","), "n1r1c3,n2r1c3");
        assert_noted(&record, "taken out of the start state");
        assert_refused(&text.replace("n2r1c3", "n2r10c3"), "outside a 9x9 grid");
        assert_refused(&text.replace("n2r1c3", "n2r1"), "n2r1");
    }
    assert_refused(&json!({"removed": ["n1r1c3"], "puzzles": [PUZZLE]}).to_string(), "beside a list");
}

#[test]
fn declared_boxes_must_be_the_ones_in_use() {
    let six = format!("1{}", ".".repeat(35));
    for text in [
        json!({"puzzle": six, "box": "3x2"}).to_string(),
        json!({"puzzle": six, "box": {"rows": 3, "cols": 2}}).to_string(),
        json!({"puzzle": six, "boxWidth": 2}).to_string(),
        format!("puzzle,box_height,box_width\n{six},3,2"),
    ] {
        assert_refused(&text, "read it with --box 3x2");
        assert_refused_with(&text, &with_boxes("2x3"), "the file has 3x2 boxes, but --box asks for 2x3");
        assert_eq!(only_with(&text, &with_boxes("3x2")).puzzle.to_string(), six);
    }
}

#[test]
fn text_that_names_a_rule_gets_a_note() {
    let grid = rows(PUZZLE, ".", "").join("\n");
    for (text, what) in [
        (format!("Killer Sudoku 4\n{PUZZLE}"), "killer cages"),
        (format!("# Killer Sudoku\n{PUZZLE}"), "killer cages"),
        (format!("{PUZZLE}\n# Killer Sudoku\n"), "killer cages"),
        (format!("{PUZZLE} anti-knight"), "anti-knight"),
        (format!("anti-king,{PUZZLE}"), "anti-king"),
        (format!("Sudoku X\n{grid}"), "--variant x"),
        (format!("{grid}\nA jigsaw"), "--variant FILE"),
        (format!("name,puzzle\nThermo 3,{PUZZLE}"), "thermometers"),
        (beside(json!({"title": "Windoku"})), "--variant windoku"),
        (beside(json!({"modifiers": ["timed", "antiknight"]})), "anti-knight"),
    ] {
        assert_noted(&only(&text), what);
    }
    assert_eq!(only_with(&format!("Sudoku X\n{grid}"), &with_variant("x")).notes, [""; 0]);
    let noted =
        read(format!("{grid}\n\nKiller\n{grid}")).into_iter().flatten().map(|record| record.notes.len());
    assert_eq!(noted.collect_vec(), [0, 1]);
}
