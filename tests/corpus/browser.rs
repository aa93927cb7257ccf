//! Opens reports in headless Chromium. `.ci/browser` installs what this needs.
//!
//! Each test makes a page, and the scenario of the same name in `tests/browser/` works it.

use serde_json::{Value, json};

use crate::support::{Scratch, certoku, program, read};

const PUZZLE: &str = "fixtures/reports/puzzle.txt";
const ONE_SLIP: &str = "fixtures/reports/one-slip.txt";
const SMALL: &str = "3..44...24.3...2";

/// Runs a command with `--html`, and then the scenario, which is given `expected`.
#[track_caller]
fn browse(scenario: &str, args: &[&str], code: i32, expected: &Value) {
    let scratch = Scratch::new();
    let page = scratch.path("report.html");
    certoku(&[args, &["--html", &page]].concat()).exits(code);
    program("node", &["tests/browser/run.js", scenario, &page], expected.to_string())
        .exits(0)
        .prints("passed");
}

/// A file with a JSON trace of the small puzzle.
fn small_trace(scratch: &Scratch, name: &str, steps: impl IntoIterator<Item = Value>) -> String {
    scratch.file(name, json!({"format": 1, "puzzle": SMALL, "steps": Value::from_iter(steps)}).to_string())
}

#[test]
fn a_valid_trace() {
    let solution = &certoku(&["certify", PUZZLE, "--format", "json"]).object()["solutions"][0];
    let trace = certoku(&["solve", PUZZLE, "--format", "json"]).object();
    let expected = json!({"puzzle": read(PUZZLE).trim(), "solution": solution, "steps": trace["steps"]});
    browse("a_valid_trace", &["solve", PUZZLE], 0, &expected);
}

#[test]
fn a_faulty_trace() {
    browse("a_faulty_trace", &["verify", "fixtures/reports/two-slips.json"], 1, &Value::Null);
}

#[test]
fn a_trace_in_sudorules_notation() {
    browse("a_trace_in_sudorules_notation", &["verify", ONE_SLIP], 1, &Value::Null);
}

#[test]
fn hypotheses() {
    browse("hypotheses", &["solve", PUZZLE, "--rules", "singles", "--trial", "1"], 0, &Value::Null);
}

#[test]
fn a_long_and_deep_trace() {
    let scratch = Scratch::new();
    let steps = std::iter::repeat_n(json!({"suppose": "r1c2=1"}), 4096)
        .chain([json!({"rule": "slip", "support": [], "conclusions": ["r2c4<>1"]})])
        .chain(std::iter::repeat_n(json!({"abandon": true}), 4096))
        .chain(std::iter::repeat_n(
            json!({"rule": "again", "support": ["r2c4"], "conclusions": ["r2c4=1"]}),
            2000,
        ));
    browse("a_long_and_deep_trace", &["verify", &small_trace(&scratch, "deep.json", steps)], 1, &Value::Null);
}

#[test]
fn relations_and_an_adopted_grid() {
    let scratch = Scratch::new();
    let relation = json!([["r1c2=1", "r1c2=2"]]);
    let steps = [
        json!({"rule": "relation", "support": ["r1c2"], "conclusions": [], "lemmas": relation}),
        json!({"suppose": "r1c2<>2"}),
        json!({"rule": "last guardian", "support": [], "relations": relation, "conclusions": ["r1c2=1"]}),
        json!({"abandon": true}),
        json!({"rule": "fresh start", "adopt": "12.........4...."}),
        json!({"suppose": "r4c4=3"}),
    ];
    let file = small_trace(&scratch, "trace.json", steps);
    browse("relations_and_an_adopted_grid", &["verify", &file], 3, &Value::Null);
}

#[test]
fn hostile_text() {
    let scratch = Scratch::new();
    let rule = "</script><script>window.planted=1</script><img src=x onerror='window.planted=1'><!--&amp;";
    let name = "\"'><svg onload=window.planted=1>&lt;.json";
    let steps = [json!({"rule": rule, "conclusions": ["r2c4=1"]}), json!({"unreadable": rule})];
    let file = small_trace(&scratch, name, steps);
    browse("hostile_text", &["verify", &file, &file], 2, &json!({"rule": rule, "name": name}));
}

#[test]
fn broken_puzzles() {
    let args = ["certify", SMALL, "33.44...24.3...2", "3..44...........", "missing.txt"];
    browse("broken_puzzles", &args, 2, &Value::Null);
}

#[test]
fn a_refutation_on_a_jigsaw() {
    let puzzle = format!("12{}", ".".repeat(34));
    let variants = ["--variant", "fixtures/reports/jigsaw.toml", "--variant", "x"];
    let args = [&["refute", &puzzle, "--assume", "r2c3=1", "--using", "x1n2"], &variants[..]].concat();
    browse("a_refutation_on_a_jigsaw", &args, 1, &Value::Null);
}

#[test]
fn a_grid_with_too_many_marks() {
    let scratch = Scratch::new();
    let trace = json!({"format": 1, "side": 36, "puzzle": vec!["0"; 36 * 36].join(" "), "steps": [{"suppose": "r1c1=36"}]});
    browse(
        "a_grid_with_too_many_marks",
        &["verify", &scratch.file("empty.json", trace.to_string())],
        3,
        &Value::Null,
    );
}

#[test]
fn a_large_grid_on_a_phone() {
    let args = ["solve", "fixtures/reports/sixteen.txt", "--rules", "singles"];
    browse("a_large_grid_on_a_phone", &args, 1, &Value::Null);
}

#[test]
fn cages_that_a_step_cites() {
    let scratch = Scratch::new();
    let conditions = json!([
        {"kind": "cage", "cells": ["r1c1", "r1c2"], "value": 3},
        {"kind": "thermo", "cells": ["r1c1", "r1c2"]},
        {"kind": "white-dot", "cells": ["r4c3", "r4c4"]},
    ]);
    let steps = json!([
        {"rule": "small sum", "support": ["cage1"], "conclusions": ["r1c1<>4"]},
        {"rule": "bulb", "support": ["cage1"], "conclusions": ["r1c1=1"]},
    ]);
    let trace = json!({"format": 1, "puzzle": ".".repeat(16), "conditions": conditions, "steps": steps});
    browse(
        "cages_that_a_step_cites",
        &["verify", &scratch.file("trace.json", trace.to_string())],
        1,
        &Value::Null,
    );
}

#[test]
fn conditions_that_clash() {
    let scratch = Scratch::new();
    let file = scratch.file("clash.iss", ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R4C1~R4C2.Cage~4~R1C3~R1C4");
    browse("conditions_that_clash", &["certify", &file], 1, &Value::Null);
}

#[test]
fn a_refutation_by_a_cage() {
    let args = ["refute", "fixtures/puzzles/setters/killer.iss", "--assume", "r4c4=3", "--using", "cage11"];
    browse("a_refutation_by_a_cage", &args, 0, &Value::Null);
}

/// A trace with one slip, in which some lines are rewritten.
fn rewritten(scratch: &Scratch, changes: &[(&str, &str)]) -> String {
    let change = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    scratch.file("trace.txt", changes.iter().fold(read(ONE_SLIP), change))
}

/// A collection of which the second, third and fifth results do not hold.
fn collection(scenario: &str) {
    let args = ["certify", SMALL, "33.44...24.3...2", "3..44...........", SMALL, "missing.txt"];
    browse(scenario, &args, 2, &Value::Null);
}

#[test]
fn links_reload_and_back() {
    browse("links_reload_and_back", &["verify", ONE_SLIP], 1, &Value::Null);
}

#[test]
fn back_through_a_collection() {
    collection("back_through_a_collection");
}

#[test]
fn a_report_in_a_frame() {
    browse("a_report_in_a_frame", &["verify", ONE_SLIP], 1, &Value::Null);
}

#[test]
fn the_list_of_failures() {
    collection("the_list_of_failures");
}

#[test]
fn flaws_of_chains() {
    let scratch = Scratch::new();
    let changes = [("whip[4]: r2c8{n3", "biv-chain[4]: r2c8{n3")];
    browse("flaws_of_chains", &["verify", &rewritten(&scratch, &changes)], 1, &Value::Null);
}

#[test]
fn a_tridagon_and_its_chain() {
    let args = ["solve", "fixtures/puzzles/tridagon.txt", "--with", "tridagon", "--steps", "3"];
    browse("a_tridagon_and_its_chain", &args, 0, &Value::Null);
}

#[test]
fn long_names_in_a_collection() {
    let scratch = Scratch::new();
    let name = format!("{}.txt", "a-long-name-".repeat(8));
    let file = scratch.file(&name, [SMALL, "33.44...24.3...2", "3..44..........."].join("\n"));
    browse("long_names_in_a_collection", &["certify", &file], 1, &Value::Null);
}

#[test]
fn two_notes_on_one_row() {
    let scratch = Scratch::new();
    let steps = [json!({"rule": "guess", "conclusions": ["r1c2<>2"]}), json!({"state": "3..44..12413.3.2"})];
    browse("two_notes_on_one_row", &["verify", &small_trace(&scratch, "trace.json", steps)], 3, &Value::Null);
}

#[test]
fn a_false_link_in_a_post() {
    browse("a_false_link_in_a_post", &["verify", "fixtures/traces/eureka/false-link.txt"], 1, &Value::Null);
}

#[test]
fn a_misprinted_solution() {
    let scratch = Scratch::new();
    let file = rewritten(&scratch, &[("583126497", "538126497")]);
    browse("a_misprinted_solution", &["verify", &file], 1, &Value::Null);
}

#[test]
fn flaws_of_states_and_claims() {
    let scratch = Scratch::new();
    let steps = [
        json!({"rule": "two singles", "support": ["r2c4"], "conclusions": ["r2c4=1", "r3c3=1"]}),
        json!({"claim": "contradiction", "empty": "r1c2"}),
        json!({"claim": "solved"}),
        json!({"rule": "guess", "conclusions": ["r1c2<>2"]}),
        json!({"state": "3..44..12413.3.2"}),
        json!({"rule": "taken", "support": ["r2c2"], "conclusions": ["r2c2=4"]}),
        json!({"rule": "removed", "support": ["r1c2"], "conclusions": ["r1c2=2"]}),
    ];
    browse(
        "flaws_of_states_and_claims",
        &["verify", &small_trace(&scratch, "trace.json", steps)],
        1,
        &Value::Null,
    );
}

#[test]
fn a_grid_in_its_own_symbols() {
    let scratch = Scratch::new();
    let args = ["certify", &scratch.file("letters.txt", "CC.DD...BD.C...B"), "--alphabet", "A-D"];
    browse("a_grid_in_its_own_symbols", &args, 1, &Value::Null);
}

#[test]
fn a_dark_screen() {
    browse("a_dark_screen", &["verify", ONE_SLIP], 1, &Value::Null);
}

#[test]
fn words_and_grid_on_a_phone() {
    browse("words_and_grid_on_a_phone", &["verify", ONE_SLIP], 1, &Value::Null);
}

#[test]
fn a_large_grid_under_the_keys() {
    let args = ["solve", "fixtures/reports/sixteen.txt", "--rules", "singles"];
    browse("a_large_grid_under_the_keys", &args, 1, &Value::Null);
}

#[test]
fn a_long_step_on_paper() {
    let scratch = Scratch::new();
    let cells: Vec<_> = (0..256).map(|cell| format!("r{}c{}", cell / 16 + 1, cell % 16 + 1)).collect();
    let removals: Vec<_> = cells.iter().map(|cell| format!("{cell}<>1")).collect();
    let steps = json!([{"suppose": "r1c1=2"}, {"rule": "wipe", "support": cells, "conclusions": removals[1..16]}, {"rule": "guess", "conclusions": removals}]);
    let trace = json!({"format": 1, "puzzle": ".".repeat(256), "steps": steps});
    browse(
        "a_long_step_on_paper",
        &["verify", &scratch.file("long.json", trace.to_string())],
        1,
        &Value::Null,
    );
}
