//! `generate`, `minimize` and `crosscheck`.

use serde_json::json;

use crate::support::{EASTER_MONSTER, EASTER_MONSTER_SOLUTION, certoku, piped};

#[track_caller]
fn generate(args: &[&str]) -> String {
    certoku(&[&["generate"], args].concat()).exits(0).stdout
}

#[test]
fn a_seed_gives_the_same_games_however_the_work_is_split() {
    let games = generate(&["--seed", "5", "--count", "6", "--jobs", "1"]);
    assert_eq!(games, generate(&["--seed", "5", "--count", "6", "--jobs", "3"]));
    assert_ne!(games, generate(&["--seed", "6", "--count", "6"]));
    let shard = generate(&["--seed", "5", "--count", "6", "--shard", "2/2"]);
    assert!(shard.lines().eq(games.lines().skip(1).step_by(2)));

    let unseeded = certoku(&["generate", "--format", "json"]).exits(0).says("--seed").object();
    assert_eq!(unseeded["puzzle"], generate(&["--seed", &unseeded["seed"].to_string()]).trim());
}

#[test]
fn generated_games_are_unique_minimal_and_of_their_kind() {
    for kind in [&[][..], &["--rules", "taboo"], &["--rules", "totem"], &["--rules", "tower"]] {
        let games = generate(&[&["--seed", "1", "--count", "5"], kind].concat());
        piped(&["certify", "-"], games.clone()).exits(0).says("5 unique");
        piped(&[&["minimize", "-", "--test"], kind].concat(), games.clone()).exits(0).says("5 minimal");
        piped(&["solve", "-", "--rules", kind.last().unwrap_or(&"pick")], games).exits(0);
    }
}

#[test]
fn minimize_keeps_a_subset_of_the_givens() {
    let games =
        certoku(&["minimize", EASTER_MONSTER_SOLUTION, "--seed", "2", "--count", "2"]).exits(0).stdout;
    assert_ne!(games.lines().next(), games.lines().last());
    for game in games.lines() {
        assert!(
            game.chars()
                .zip(EASTER_MONSTER_SOLUTION.chars())
                .all(|(kept, given)| kept == '.' || kept == given)
        );
        certoku(&["minimize", game, "--test"]).exits(0);
    }
    assert_eq!(
        certoku(&["minimize", EASTER_MONSTER, "--format", "json"]).exits(0).object()["puzzle"],
        EASTER_MONSTER
    );
}

#[test]
fn the_test_names_the_givens_to_spare() {
    let padded = format!("17{}", &EASTER_MONSTER[2..]);
    let report = certoku(&["minimize", &padded, "--test", "--format", "json"]).exits(1).object();
    assert_eq!((&report["verdict"], &report["minimal"]), (&json!("not-minimal"), &json!(false)));
    assert!(report["redundant"].as_array().unwrap().contains(&json!("r1c2=7")));
}

#[test]
fn what_is_no_game_is_not_minimized() {
    let refused = |args: &[&str], code, why| {
        assert_eq!(certoku(&[&["minimize"], args].concat()).exits(code).says(why).stdout, "");
    };
    refused(&[EASTER_MONSTER, "--rules", "totem"], 1, "the rules get stuck");
    refused(&["1..............."], 1, "more than one solution");
    refused(&["11.............."], 1, "no solution");
    refused(&[EASTER_MONSTER, "--remove", "n7r1c3"], 2, "pencil marks");
    refused(&[EASTER_MONSTER_SOLUTION, "--timeout", "0"], 3, "out of time");
    certoku(&["generate", "--side", "4", "--variant", "pandiagonal"]).exits(1).says("no complete grid");
    certoku(&["generate", "--side", "9", "--box", "2x3"]).exits(2).says("do not fit");
}

#[test]
fn the_cross_check_agrees_on_other_sides() {
    for args in [
        &["--box", "2x2", "--count", "10"][..],
        &["--box", "2x3", "--count", "10"],
        &["--box", "4x4", "--rules", "t0"],
    ] {
        let games = generate(&[&["--seed", "1"], args].concat());
        let reports = piped(&["crosscheck", "-", "--format", "json"], games).exits(0).objects();
        assert!(reports.iter().all(|report| report["verdict"] == "agree" && report["certified"] == "unique"));
    }
}

#[test]
fn the_cross_check_agrees_on_states_with_no_solution_or_many() {
    let (wrong, short) = (EASTER_MONSTER.replacen("1.", "14", 1), EASTER_MONSTER.replacen('1', ".", 1));
    let states = [&wrong, &short, "11..............", "................"];
    piped(&["crosscheck", "-"], states.join("\n"))
        .exits(0)
        .says("4 agree")
        .prints(":1: agree: unsolvable")
        .prints(":2: agree: multiple");
    certoku(&["crosscheck", EASTER_MONSTER, "--timeout", "0"]).exits(3).prints("undecided");
}

#[test]
fn a_jigsaw_decides_the_side_of_a_game() {
    let jigsaw = ["--variant", "fixtures/variants/jigsaw.toml"];
    let game = generate(&[&["--seed", "1"], &jigsaw[..]].concat());
    piped(&[&["certify", "-"], &jigsaw[..]].concat(), game).exits(0).prints("4x4");
}
