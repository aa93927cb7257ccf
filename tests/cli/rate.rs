//! `rate`: grades, verdicts and limits.

use serde_json::{Value, json};

use crate::support::{EASTER_MONSTER, EASTER_MONSTER_SOLUTION, NEEDS_LENGTH_5, certoku, piped};

const NEEDS_DEPTH_2: &str =
    "..34...8.......1.37.....5.42...9....5.71..4...6...7....7...2.....58....19...6....";

fn grades(report: &Value) -> Value {
    ["verdict", "class", "W", "B", "depth", "BxB"].iter().map(|&field| report[field].clone()).collect()
}

#[test]
fn each_puzzle_gets_its_grades_or_its_verdict() {
    let puzzles = ["1..4.4..2..3.3.1", NEEDS_LENGTH_5, NEEDS_DEPTH_2, "1...............", "11.............."];
    let reports = piped(&["rate", "-", "--format", "json"], puzzles.join("\n")).exits(1).objects();
    assert_eq!(
        reports.iter().map(grades).collect::<Value>(),
        json!([
            ["unique", "taboo", 0, 0, 0, 0],
            ["unique", "pick", 5, 5, 1, 0],
            ["unique", "pick", "infinite", "infinite", 2, 2],
            ["multiple", null, null, null, null, null],
            ["unsolvable", null, null, null, null, null],
        ])
    );
    assert_eq!(reports[1]["puzzle"], NEEDS_LENGTH_5);
}

#[test]
fn only_the_ratings_asked_for_are_given() {
    let report = certoku(&["rate", NEEDS_LENGTH_5, "--rating", "B", "--format", "json"]).exits(0).object();
    assert_eq!((report.get("B"), report.get("W")), (Some(&json!(5)), None));
    certoku(&["rate", NEEDS_LENGTH_5, "--rating", "depth,w"]).exits(0).prints("unique depth=1 W=5\n");
    certoku(&["rate", NEEDS_LENGTH_5, "--rating", "B,class", "--format", "csv"])
        .exits(0)
        .prints("verdict,B,class,limit")
        .prints(",unique,5,pick,");
    certoku(&["rate", NEEDS_LENGTH_5, "--rating", "SER"]).exits(2).says("use class, W, B, depth, BxB");
}

#[test]
fn a_limit_is_never_a_rating() {
    let report =
        certoku(&["rate", NEEDS_LENGTH_5, "--max-length", "4", "--format", "json"]).exits(3).object();
    assert_eq!(
        (grades(&report), &report["limit"]),
        (json!(["unique", "pick", null, null, 1, 0]), &json!("max-length"))
    );
    certoku(&["rate", NEEDS_DEPTH_2, "--max-length", "1"]).exits(3).prints("BxB=unknown(max-length)");
    let report = certoku(&["rate", EASTER_MONSTER, "--timeout", "0", "--format", "json"]).exits(3).object();
    assert_eq!((&report["W"], &report["depth"]), (&Value::Null, &Value::Null));
}

#[test]
fn an_unreadable_line_keeps_its_place() {
    let run = piped(
        &["rate", "-", "--format", "json"],
        format!("{NEEDS_LENGTH_5}\n{:.80}\n{NEEDS_LENGTH_5}\n", NEEDS_LENGTH_5),
    );
    let verdicts: Value = run.exits(2).objects().iter().map(|report| report["verdict"].clone()).collect();
    assert_eq!(verdicts, json!(["unique", "unreadable", "unique"]));
}

#[test]
fn the_summary_counts_each_value() {
    let file = format!(
        "{NEEDS_LENGTH_5}\n{EASTER_MONSTER_SOLUTION}\n{EASTER_MONSTER_SOLUTION}\n{}\n",
        ".".repeat(80) + "1"
    );
    piped(&["rate", "-", "--rating=W,depth"], file)
        .says("3 rated, 1 multiple\n  W         0: 2, 5: 1\n  depth     0: 2, 1: 1\n");
}
