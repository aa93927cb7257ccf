//! Something false that a reader could take for prose, a comment or a remark. It must never be `valid`.

use crate::support::{Run, piped};

const COMMAND: &str = "(solve \"3..44...24.3...2\")";
const SINGLE: &str = "naked-single ==> r2c4=1";
const SOLUTION: &str = "3124423124131342";
const WRONG: &str = "3124423124131324";

fn verify(text: &str) -> Run {
    piped(&["verify", "-"], text)
}

#[track_caller]
fn assert_caught(text: &str, why: &str) {
    let run = verify(text);
    assert!(
        run.stdout.contains(why) && !run.stdout.contains(": valid"),
        "{text}\n{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn sudorules_reads_all_that_shares_a_line_with_a_step() {
    let empty = "(solve \"...4............\")\nwhip[1]: r1n4{c4 .} ==> r2c4≠4";
    for ending in ["; stte", " and stte", ", then stte.", " PUZZLE IS SOLVED", "; puzzle 0 is solved"] {
        assert_caught(&format!("{empty}{ending}"), "it says that the puzzle is solved");
    }
    for joint in ["; ", " ; "] {
        assert_caught(&format!("{COMMAND}\n{SINGLE}{joint}naked-single ==> r1c2=2"), "error[false]");
    }
    assert_caught(&format!("{COMMAND} naked-single ==> r1c2=2\n{SINGLE}"), "error[false]");
    assert_caught(&format!("{COMMAND}\n{SINGLE} which gives stte"), "expected an ending");
    for remark in [" ; a nice one", " ;;; stte", " (easy)", "\nPuzzle 3 can be solved by hand."] {
        verify(&format!("{COMMAND} ; mine\n{SINGLE}{remark}")).exits(0).prints("left open");
    }
    verify(&format!("{COMMAND} {SINGLE}; stte")).exits(0).prints("the puzzle is solved");
}

#[test]
fn sudorules_skips_no_labelled_conclusion_and_no_claim() {
    for (line, why) in [
        ("Naked-single: r1c2=2", "looks like a step"),
        ("Hidden Single r1c2=2", "looks like a step"),
        ("2) r1c2=2", "looks like a step"),
        ("- and so r1c2=2", "looks like a step"),
        ("Puzzle 0 is solved.", "it says that the puzzle is solved"),
        ("The puzzle has no solution.", "error["),
        ("PUZZLE 0 HAS MULTIPLE SOLUTIONS", "certify counts solutions"),
        ("Puzzle 0 has 2 solutions.", "certify counts solutions"),
    ] {
        assert_caught(&format!("{COMMAND}\n{SINGLE}\n{line}"), why);
    }
}

#[test]
fn sudorules_checks_a_solution_anywhere_after_the_claim() {
    let rows = |grid: &str, joint: &str| [0, 4, 8, 12].map(|at| &grid[at..at + 4]).join(joint);
    let layouts = |grid: &str| {
        [
            format!(" {grid}"),
            format!("\nSolution: {grid}."),
            format!("\n{grid} rating 1"),
            format!("\ncomputation time = 1\n{grid}"),
            format!("\nSolution:\n{}", rows(grid, "\n")),
            format!("\n{}", rows(grid, " / ")),
        ]
    };
    let solved = |rest: &str| format!("{COMMAND}\nstte\nPUZZLE 0 IS SOLVED.{rest}");
    for (right, wrong) in layouts(SOLUTION).iter().zip(layouts(WRONG)) {
        verify(&solved(right)).exits(0);
        assert_caught(&solved(&wrong), "the printed grid is not a solution");
    }
    for damaged in [&SOLUTION[1..], &SOLUTION.replacen('2', "0", 1), &SOLUTION.replacen('2', "x", 1)] {
        assert_caught(&solved(&format!("\n{damaged}")), "not a full 4x4 grid");
    }
}

#[test]
fn sudorules_starts_anew_at_another_puzzles_grid() {
    let other = "Resolution state:\n1 234 234 234\n234 234 1234 1234\n234 1234 1234 1234\n234 1234 1234 1234";
    for ending in ["stte", "PUZZLE 0 IS NOT SOLVED."] {
        let text = format!("{COMMAND}\n{ending}\n{other}\n{SINGLE}");
        let traces = piped(&["verify", "-", "--format", "json"], text).exits(1).objects();
        assert_eq!(traces.iter().map(|trace| &trace["verdict"]).collect::<Vec<_>>(), ["valid", "invalid"]);
    }
    verify(&format!("{COMMAND}\nstte\n{other}")).prints("the printed grid lacks");
}
