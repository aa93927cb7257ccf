//! `verify` on the notations that print little or no support: library lines, Sukaku Explainer and qqwing.

use serde_json::Value;

use crate::support::{certoku, piped, read};

const LIBRARY: &str = "fixtures/traces/library/steps.txt";
const EXPLAINER: &str = "fixtures/traces/explainer/solved.txt";
const QQWING: &str = "fixtures/traces/qqwing/one-line.txt";
const HISTORY: &str = "fixtures/traces/qqwing/history.txt";

fn verify(text: &str, code: i32) -> Value {
    piped(&["verify", "-", "--format", "json"], text).exits(code).object()
}

fn step_on(report: &Value, line: usize) -> &Value {
    report["steps"].as_array().unwrap().iter().find(|step| step["line"] == line).unwrap()
}

/// Asserts that the first fault is on this line, with this verdict and these words.
#[track_caller]
fn rejects(text: &str, line: usize, verdict: &str, why: &str) {
    let report = verify(text, 1);
    assert_eq!(report["first_fault"], line);
    let step = step_on(&report, line);
    assert_eq!(step["verdict"], verdict);
    assert!(step["fault"]["message"].as_str().unwrap().contains(why), "{step}");
}

/// The file with one line, counted from 1, changed.
fn edited(path: &str, number: usize, change: impl Fn(&str) -> String) -> String {
    let text = read(path);
    let lines =
        (1..).zip(text.lines()).map(|(at, line)| if at == number { change(line) } else { line.to_owned() });
    lines.collect::<Vec<_>>().join("\n")
}

fn case(code: &str) -> String {
    read(LIBRARY).lines().find(|line| line.starts_with(code)).unwrap().to_owned()
}

#[test]
fn each_library_line_is_reconstructed_or_rests_on_uniqueness() {
    for notation in [&[][..], &["--notation", "hodoku"]] {
        let reports =
            certoku(&[&["verify", LIBRARY, "--format", "json"], notation].concat()).exits(0).objects();
        assert_eq!(reports.len(), 8);
        for step in reports.iter().map(|report| &report["steps"][0]) {
            let expected =
                if step["rule"] == "Uniqueness Test 1" { "by-uniqueness" } else { "reconstructed" };
            assert_eq!(step["verdict"], expected, "{step}");
        }
    }
}

#[test]
fn a_library_line_is_held_to_its_technique() {
    let unrelated = read("fixtures/traces/library/unrelated-removal.txt");
    rejects(&unrelated, 2, "unjustified", "does not follow from any pattern that fits the named technique");
    rejects(&case(":0300").replace(":111 ", ":113 "), 1, "false", "r1c3<>1");
    rejects(&case(":0800").replace(":0800", ":0801"), 1, "unjustified", "fits the named technique");
    rejects(&case(":0600").replace(":0600", ":0607"), 1, "unjustified", "no rectangle of this type");
}

#[test]
fn a_rectangle_needs_a_puzzle_with_one_solution() {
    let few_givens = case(":0600").replace(".87.9.", ".+8+7.+9.").replace("368", "+3+6+8");
    rejects(&few_givens, 1, "unjustified", "the puzzle has several");
}

#[test]
fn a_fail_case_that_lists_nothing_is_assumed() {
    let report = verify(&case(":0300").replace(":0300", ":0301-x").replace("111 171 175", ""), 3);
    assert_eq!(report["steps"][0]["verdict"], "assumed");
}

#[test]
fn an_explainer_log_is_valid_and_solves_its_puzzle() {
    certoku(&["verify", EXPLAINER, "--strict"])
        .exits(0)
        .prints("1 by-uniqueness")
        .prints("the puzzle is solved");
}

#[test]
fn a_removal_planted_in_an_explainer_state_is_caught() {
    // The solution has 2 in r7c2, so removing its 9 is true.
    let plant = |state: &str| format!("{}.{}", &state[..55 * 9 + 8], &state[55 * 9 + 9..]);
    for step in [63, 65, 67, 69] {
        rejects(&edited(EXPLAINER, step + 1, plant), step, "unjustified", "r7c2<>9 does not follow");
    }
}

#[test]
fn an_unreadable_explainer_step_spoils_no_other() {
    let report = verify(&edited(EXPLAINER, 67, |line| line.replace("X-Wing", "Octopus")), 2);
    let unsound = report["steps"].as_array().unwrap().iter().filter(|step| !step["fault"].is_null());
    assert_eq!(unsound.map(|step| &step["line"]).collect::<Vec<_>>(), [67]);
}

#[test]
fn a_direct_step_places_the_single_that_the_states_show() {
    // 1 in box 1 is confined to row 1, and that leaves r2c4 the only place for it in box 2.
    let state = |gone: &dyn Fn(usize, usize, usize) -> bool| -> String {
        let mark = |at: usize| {
            if gone(at / 81 + 1, at / 9 % 9 + 1, at % 9 + 1) { b'.' } else { b'1' + (at % 9) as u8 }
        };
        (0..729).map(|at| char::from(mark(at))).collect()
    };
    let before =
        |row, column, digit| digit == 1 && (2..=3).contains(&row) && column <= 6 && (row, column) != (2, 4);
    let after = |row, column, digit| {
        let is_peer = row == 2 || column == 4 || (row <= 3 && (4..=6).contains(&column));
        if (row, column) == (2, 4) {
            digit != 1
        } else {
            before(row, column, digit) || (digit == 1 && is_peer)
        }
    };
    let log = |cells| {
        format!(
            "{}\n1.7, Direct Pointing: Cells {cells}: 1 of block in row\n{}",
            state(&before),
            state(&after)
        )
    };
    let report = verify(&log("r1c1,r1c2,r1c3"), 0);
    assert_eq!(report["steps"][0]["conclusions"], serde_json::json!(["r2c4=1"]));
    rejects(&log("r9c1,r9c2,r9c3"), 2, "unjustified", "r2c4=1 does not follow");
}

#[test]
fn an_explainer_log_without_states_is_refused() {
    certoku(&["verify", "fixtures/traces/explainer/no-states.txt"]).exits(2).says("--after='%r, %s%l%m'");
}

#[test]
fn qqwings_layouts_are_valid() {
    for layout in ["one-line", "compact", "readable", "csv"] {
        let path = format!("fixtures/traces/qqwing/{layout}.txt");
        certoku(&["verify", &path, "--strict"])
            .exits(0)
            .prints("11 reconstructed")
            .prints("the puzzle is solved");
    }
}

#[test]
fn a_qqwing_pattern_that_is_not_there_is_a_fault() {
    for (line, from, to, why) in [
        (37, "in column", "in row", "there is no naked pair with r1c1 in r1"),
        (38, "Value: 2", "Value: 6", "there is no box that has 6 only in r7"),
        (45, "Value: 2", "Value: 8", "there is no box that holds every 8 of c6"),
        (48, "Value: 3", "Value: 8", "there is no hidden pair with 8 and r4c1 in r4"),
    ] {
        rejects(&edited(QQWING, line, |text| text.replace(from, to)), line, "unjustified", why);
    }
    rejects(&edited(QQWING, 37, |line| format!("{line}\n{line}")), 38, "unjustified", "removes nothing");
}

#[test]
fn a_qqwing_placement_needs_its_reason() {
    for rule in ["only possibility for cell", "given"] {
        let planted =
            |line: &str| format!("25. Round: 2 - Mark {rule} (Row: 5 - Column: 5 - Value: 6)\n{line}");
        rejects(&edited(QQWING, 27, planted), 27, "unjustified", "r5c5=6 does not follow");
    }
}

#[test]
fn a_history_is_incomplete_and_each_roll_back_must_be_earned() {
    let report = verify(&read(HISTORY), 3);
    assert_eq!(
        [&step_on(&report, 80)["verdict"], &step_on(&report, 81)["verdict"]],
        ["justified", "assumed"]
    );
    let text = read(HISTORY);
    let hasty: Vec<_> =
        (1..).zip(text.lines()).filter(|(at, _)| !(63..79).contains(at)).map(|it| it.1).collect();
    rejects(&hasty.join("\n"), 64, "unjustified", "every constraint still has a candidate");
}

#[test]
fn qqwings_word_that_there_is_no_solution_is_not_taken() {
    let text = read(QQWING);
    let puzzle = text.lines().next().unwrap();
    rejects(&format!("{puzzle}\nPuzzle has no solution."), 2, "false", "no solution agrees");
    rejects(
        &format!("{puzzle}\nPuzzle is not possible."),
        2,
        "false",
        "every constraint still has a candidate",
    );
    assert_eq!(verify(&format!("7{}\nPuzzle has no solution.", &puzzle[1..]), 3)["verdict"], "incomplete");
    assert_eq!(verify(&format!("8{}\nPuzzle is not possible.", &puzzle[1..]), 0)["outcome"], "contradiction");
}
