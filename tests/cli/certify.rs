//! `certify`: verdicts, counts, diagnoses, collections and variants.

use itertools::Itertools;
use serde_json::json;

use crate::support::*;

const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const COLLECTION: &str = "fixtures/puzzles/collection.txt";

#[test]
fn one_puzzle_gets_every_engine_and_every_field() {
    let expected = json!({
        "source": "argument", "line": 1, "puzzle": EASTER_MONSTER, "givens": 21, "verdict": "unique",
        "solutions": [EASTER_MONSTER_SOLUTION], "engines": ["native", "varisat", "splr"],
    });
    assert_eq!(certoku(&["certify", EASTER_MONSTER, "--format", "json"]).exits(0).object(), expected);
    certoku(&["certify", EASTER_MONSTER])
        .prints("| 1 7 4 | 3 8 5 | 9 6 2 |")
        .prints("has exactly one solution");
}

#[test]
fn each_engine_gives_each_verdict() {
    for engine in ["native", "varisat", "splr"] {
        let run = certoku(&["certify", COLLECTION, "--engine", engine, "--format", "json"]).exits(1);
        let found = run
            .objects()
            .iter()
            .map(|puzzle| {
                json!([puzzle["verdict"], puzzle["solutions"].as_array().unwrap().len(), puzzle["engines"]])
            })
            .collect_vec();
        assert_eq!(
            found,
            [
                json!(["unique", 1, [engine]]),
                json!(["multiple", 2, [engine]]),
                json!(["unsolvable", 0, [engine]])
            ]
        );
        run.says("3 puzzles: 1 multiple, 1 unique, 1 unsolvable");
    }
}

#[test]
fn a_count_is_exact_below_its_limit() {
    for (limit, count, is_exact) in
        [("1000", 288, true), ("288", 288, false), ("5", 5, false), ("1", 1, false)]
    {
        let found =
            certoku(&["certify", "................", "--count", limit, "--format", "json"]).exits(1).object();
        assert_eq!(
            json!([found["verdict"], found["count"], found["count_exact"]]),
            json!(["multiple", count, is_exact])
        );
    }
}

#[test]
fn a_broken_puzzle_is_explained_alone_and_on_request() {
    certoku(&["certify", "fixtures/puzzles/dropped-clue.txt"])
        .exits(1)
        .prints("any one of these")
        .prints("r6c3=5");
    let mistyped = EASTER_MONSTER.replacen("1.......2", "1.......1", 1);
    certoku(&["certify", &mistyped])
        .exits(1)
        .prints("clash: r1c1=1, r1c9=1")
        .prints("If the 1 in r1c9 is a typo, r1c9=2");
    let diagnoses = |option| {
        certoku(&["certify", COLLECTION, "--format", "json", option])
            .objects()
            .iter()
            .map(|puzzle| puzzle["diagnosis"].clone())
            .collect_vec()
    };
    assert!(diagnoses("--jobs=1").iter().all(serde_json::Value::is_null));
    let asked = diagnoses("--explain");
    assert_eq!(asked[1]["differing_cells"].as_array().unwrap().len(), 6);
    assert_eq!(asked[2]["clashing_givens"].as_array().unwrap().len(), 7);
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let input = format!("{EASTER_MONSTER}\n{}\n{TWO_SOLUTIONS}\n", &EASTER_MONSTER[1..]);
    let run = piped(&["certify", "-", "missing.txt", "--format", "json"], input)
        .exits(2)
        .says("-:2:")
        .says("missing.txt: No such file");
    assert_eq!(
        run.objects().iter().map(|puzzle| puzzle["verdict"].clone()).collect_vec(),
        ["unique", "unreadable", "multiple", "unreadable"]
    );
}

#[test]
fn results_keep_their_order_and_shards_split_exactly() {
    let input =
        [TWO_SOLUTIONS, EASTER_MONSTER_SOLUTION, "..4....1.....1.3"].iter().cycle().take(700).join("\n");
    let run = |option| piped(&["certify", "-", option], input.clone()).exits(1).stdout;
    let whole = run("--jobs=1");
    assert_eq!(run("--jobs=7"), whole);
    let shards = ["--shard=1/4", "--shard=2/4", "--shard=3/4", "--shard=4/4"].map(run);
    for (index, shard) in shards.iter().enumerate() {
        assert_eq!(shard.lines().collect_vec(), whole.lines().skip(index).step_by(4).collect_vec());
    }
    certoku(&["certify", COLLECTION, "--shard", "0/2"]).exits(2).says("from 1 to N");
}

#[test]
fn a_timeout_is_undecided() {
    let run = certoku(&["certify", EASTER_MONSTER, "--engine", "splr", "--timeout", "0", "--format", "json"])
        .exits(3);
    assert_eq!(run.says("out of time").object()["verdict"], "undecided");
}

#[test]
fn variants_combine_and_come_from_files() {
    let count = |options: &[&str]| {
        certoku(
            &[
                &[
                    "certify",
                    "................",
                    "--count=999",
                    "--engine=varisat",
                    "--no-explain",
                    "--format=json",
                ],
                options,
            ]
            .concat(),
        )
        .object()["count"]
            .clone()
    };
    assert_eq!(count(&["--variant", "latin"]), 576);
    assert_eq!(count(&["--variant", "x"]), 48);
    assert_eq!(count(&["--variant", "disjoint"]), 168);
    assert_eq!(count(&["--variant", "latin", "--variant", "x"]), 48);
    assert_eq!(count(&["--variant", "pandiagonal"]), 0);
    assert_eq!(count(&["--variant", "fixtures/variants/jigsaw.toml"]), 96);
    certoku(&["certify", "................", "--variant", "fixtures/variants/jigsaw.toml"])
        .prints("4 jigsaw regions");
    certoku(&["certify", EASTER_MONSTER, "--variant", "killer"]).exits(2).says("not one of latin");
    certoku(&["certify", EASTER_MONSTER, "--variant", "x", "--engine", "native"])
        .exits(1)
        .prints("the evidence of native");
}

#[test]
fn remove_changes_the_start_state() {
    certoku(&["certify", TWO_SOLUTIONS, "--remove", "n4r2c7"]).exits(0);
    certoku(&["certify", TWO_SOLUTIONS, "--remove", "n1r12c7"]).exits(2).says("outside a 9x9 grid");
}

#[test]
fn a_claimed_solution_is_checked() {
    let wrong = EASTER_MONSTER_SOLUTION.replacen("74", "47", 1);
    let run = piped(
        &["certify", "-", "--format", "json"],
        format!("puzzle,solution\n{EASTER_MONSTER},{EASTER_MONSTER_SOLUTION}\n{EASTER_MONSTER},{wrong}\n"),
    );
    let claims = run
        .exits(1)
        .says("-:3: solution mismatch")
        .objects()
        .iter()
        .map(|puzzle| puzzle["claimed_solution"].clone())
        .collect_vec();
    assert_eq!(claims, ["match", "mismatch"]);
}

#[test]
fn an_argument_is_a_puzzle_or_the_name_of_a_file() {
    for written in
        ["..4....1.....1.3", "0040000100000103", "..4./...1/..../.1.3", "0 0 4 0 0 0 0 1 0 0 0 0 0 1 0 3"]
    {
        certoku(&["certify", written, "--format", "json"]).exits(0).prints("..4....1.....1.3");
    }
    for name in ["missing", "puzzles_2026.txt", "../0000000000000000/a", "00000000000000000.sdm"] {
        certoku(&["certify", name]).exits(2).says("No such file");
    }
}
