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

#[test]
fn technique_names_the_hardest_family_needed() {
    let (puzzles, families): (Vec<_>, Vec<_>) = [
        ("1..4.4..2..3.3.1", "singles"),
        (
            ".23....8.......12.7.91.........97.46...3....29..6......6.9..5.457.....98.....4...",
            "intersections",
        ),
        ("12...67.9......12..............9....56....9..9.867..1.3..5....1.4..3...2.75..2.4.", "pairs"),
        (
            "..3.5.7...5..8....7.9.3...6...5..93..7....2.1..8....7.64...18..8.5........7...4.2",
            "triples and quads",
        ),
        ("1...56......7...2.78.....6.2..97.34.37.2..9..96.8..2.....64....63...8.71.....7...", "fish"),
        ("1.34..78.4..7....3..9.2......5..7.3.....1.6..8......4...1........2395..49...71.5.", "wings"),
        (NEEDS_LENGTH_5, "chains"),
        (EASTER_MONSTER, "trial and error"),
    ]
    .into_iter()
    .unzip();
    let run = piped(&["rate", "-", "--rating", "technique", "--format", "json"], puzzles.join("\n")).exits(0);
    assert_eq!(run.objects().iter().map(|report| report["technique"].clone()).collect::<Vec<_>>(), families);
    certoku(&["rate", NEEDS_LENGTH_5, "--rating", "technique", "--max-length", "3"])
        .exits(3)
        .prints("unknown(max-length)");
}

#[test]
fn ratings_with_groups_and_bxbb_are_given_only_when_asked() {
    let needs_groups = ".4.7...6...39............57.......3.2...8.....19...57.6...4.....5.1......2...6.84";
    let puzzles = ["1..4.4..2..3.3.1", NEEDS_LENGTH_5, needs_groups, EASTER_MONSTER].join("\n");
    let reports =
        piped(&["rate", "-", "--rating", "B,gB,BxBB", "--format", "json"], puzzles).exits(0).objects();
    let grades: Value = reports.iter().map(|it| json!([it["B"], it["gB"], it["BxBB"]])).collect();
    assert_eq!(grades, json!([[0, 0, 0], [5, 5, 0], ["infinite", 7, 0], ["infinite", "infinite", 0]]));
    certoku(&["rate", EASTER_MONSTER, "--rating", "gw"]).exits(0).prints("gW=infinite");
    let usual = certoku(&["rate", NEEDS_LENGTH_5, "--format", "json"]).object();
    assert!(["gW", "gB", "BxBB", "technique"].iter().all(|&rating| usual.get(rating).is_none()));
}
