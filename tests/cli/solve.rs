//! `solve`: its traces are read back and pass `verify --strict`.

use crate::support::{
    EASTER_MONSTER, EASTER_MONSTER_SOLUTION, NEEDS_LENGTH_5, Scratch, certoku, piped, read,
};

/// Solves in both notations, and has each trace verified with no further option.
#[track_caller]
fn round_trip(args: &[&str], code: i32, outcome: &str) {
    for format in ["text", "json"] {
        let trace = certoku(&[&["solve", "--format", format], args].concat()).exits(code).stdout;
        let report = piped(&["verify", "-", "--strict", "--format", "json"], trace).exits(0).object();
        assert_eq!((&report["verdict"], &report["outcome"]), (&"valid".into(), &outcome.into()), "{format}");
    }
}

#[test]
fn every_rule_set_gives_a_trace_that_verifies() {
    for rules in ["pick", "whips", "braids", "nrczt", "g-whips", "g-braids"] {
        round_trip(&[NEEDS_LENGTH_5, "--rules", rules], 0, "solved");
    }
    for rules in ["taboo", "totem", "singles", "tower", "t0"] {
        round_trip(&[NEEDS_LENGTH_5, "--rules", rules], 1, "open");
    }
    round_trip(&[NEEDS_LENGTH_5, "--rules", "whips", "--max-length", "4"], 1, "open");
    round_trip(&[NEEDS_LENGTH_5, "--rules", "whips", "--max-length", "5"], 0, "solved");
    round_trip(&[EASTER_MONSTER, "--trial", "1"], 1, "open");
    round_trip(&[EASTER_MONSTER, "--trial", "2"], 0, "solved");
}

#[test]
fn assumptions_and_pencil_marks_are_part_of_the_trace() {
    round_trip(&[EASTER_MONSTER, "--assume", "r6c2=1"], 0, "contradiction");
    round_trip(&[EASTER_MONSTER, "--assume", "r6c2<>1,r6c2<>2", "--remove", "n7r6c2"], 0, "solved");
    for false_start in ["r1c2=1", "r1c1<>1", "r6c2=6,r6c2=7"] {
        round_trip(&[EASTER_MONSTER, "--assume", false_start], 0, "contradiction");
    }
    round_trip(&["11.............."], 0, "contradiction");
    round_trip(&[EASTER_MONSTER, "--remove", "n1r1c1"], 0, "contradiction");
}

#[test]
fn other_sides_and_houses_are_part_of_the_trace() {
    for houses in [&["--box", "3x2"][..], &["--variant", "x"], &["--box", "1x7", "--variant", "pandiagonal"]]
    {
        let game = certoku(&[&["generate", "--seed", "1"], houses].concat()).exits(0).stdout;
        round_trip(&[&[game.trim(), "--rules", "nrczt", "--trial", "1"], houses].concat(), 0, "solved");
    }
    let game = certoku(&["generate", "--seed", "1", "--box", "4x4", "--rules", "tower"]).exits(0).stdout;
    round_trip(&[game.trim()], 0, "solved");
}

#[test]
fn pick_gives_a_solution_and_not_a_path() {
    let run = certoku(&["solve", EASTER_MONSTER, "--rules", "pick"]).exits(0).prints("AT DEPTH 2");
    assert_eq!(run.stdout.matches("GENERATING").count(), run.stdout.matches("RETRACTING").count());
    let scratch = Scratch::new();
    let proof = scratch.path("proof.json");
    let trace =
        certoku(&["solve", EASTER_MONSTER, "--rules", "pick", "--format", "json", "--certificate", &proof]);
    assert_eq!(trace.exits(0).object()["solution"], EASTER_MONSTER_SOLUTION);
    certoku(&["check", &proof]).exits(0).prints("unique");
    certoku(&["solve", "1..4..1.........", "--rules", "pick"]).exits(1).prints("there are several solutions");
}

#[test]
fn stuck_rules_print_the_state_reached() {
    certoku(&["solve", EASTER_MONSTER]).exits(1).prints("1267").prints("NOT SOLVED. 60 VALUES MISSING");
}

#[test]
fn a_time_out_is_not_called_stuck() {
    let empty = ".".repeat(81);
    let args = ["solve", &empty, "--trial", "9", "--timeout", "0.5"];
    let run = certoku(&args).exits(3).says("time-out").prints("undecided");
    assert!(!run.stdout.contains("stuck"));
    let run = certoku(&[&args[..], &["--format", "json"]].concat()).exits(3);
    assert_eq!(run.object()["meta"]["limit"], "timeout");
    piped(&["verify", "-"], run.stdout).exits(0);
}

#[test]
fn a_collection_gives_one_trace_or_row_for_each_puzzle() {
    let puzzles = format!("{NEEDS_LENGTH_5}\n{EASTER_MONSTER}\n");
    let traces = piped(&["solve", "-"], puzzles.clone()).exits(1).says("1 solved, 1 stuck").stdout;
    assert_eq!(piped(&["verify", "-", "--format", "json"], traces).exits(0).objects().len(), 2);
    piped(&["solve", "-", "--format", "csv"], puzzles)
        .exits(1)
        .prints(",solved,solved,")
        .prints(",stuck,open,0,");
}

#[test]
fn a_tridagon_takes_the_place_of_three_levels_of_trial() {
    let puzzle = &read("fixtures/puzzles/tridagon.txt");
    let puzzle = puzzle.trim();
    round_trip(&[puzzle, "--max-length", "8"], 1, "open");
    for rules in ["nrczt", "g-braids"] {
        round_trip(
            &[puzzle, "--rules", rules, "--with", "sk-loop,tridagon", "--max-length", "8"],
            0,
            "solved",
        );
    }
    let trace =
        certoku(&["solve", puzzle, "--with", "tridagon"]).prints("with 2 guardians: n9r4c3 n3r6c2").stdout;
    // The chains rest on the lemma, and the lemma on both guardians.
    let weakened = trace.replace("with 2 guardians: n9r4c3 n3r6c2", "with 1 guardians: n9r4c3");
    piped(&["verify", "-"], weakened).exits(1).prints("OR2-anti-tridagon[12]");
}

#[test]
fn steps_stops_early_with_exit_0() {
    for count in ["0", "1", "7"] {
        round_trip(&[NEEDS_LENGTH_5, "--steps", count], 0, "open");
        let trace = certoku(&["solve", NEEDS_LENGTH_5, "--steps", count]).prints("stopped, as asked").stdout;
        let report = piped(&["verify", "-", "--format", "json"], trace).object();
        assert_eq!(report["step_count"].to_string(), count);
    }
    round_trip(&[EASTER_MONSTER, "--steps", "1", "--trial", "2"], 0, "open");
    round_trip(&[NEEDS_LENGTH_5, "--steps", "1000"], 0, "solved");
    certoku(&["solve", EASTER_MONSTER, "--steps", "1"]).exits(1).prints("stuck; 0 steps");
    let hint = certoku(&["solve", NEEDS_LENGTH_5, "--steps", "1", "--format", "json"]).exits(0).object();
    assert_eq!(hint["meta"]["stopped"], true);
}

#[test]
fn bad_usage_says_why() {
    certoku(&["solve", EASTER_MONSTER, "--with", "exocet"]).exits(2).says("sk-loop, tridagon");
    certoku(&["generate", "--with", "sk-loop"]).exits(2).says("--rules");
    certoku(&["solve", EASTER_MONSTER, "--rules", "fish"]).exits(2).says("nrczt");
    certoku(&["solve", EASTER_MONSTER, "--assume", "r10c1=1"]).exits(2).says("outside a 9x9 grid");
    certoku(&["solve", EASTER_MONSTER, "--rules", "t0", "--max-length", "3"]).exits(1).says("has no effect");
}
