//! Closed pipes, full disks, Ctrl-C, and hostile text.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use crate::support::*;

/// More output than a pipe holds.
fn long_run(scratch: &Scratch, options: &[&str]) -> Child {
    let input = scratch.file("many.txt", format!("{EASTER_MONSTER_SOLUTION}\n").repeat(100_000));
    Command::new(BINARY)
        .args(["certify", &input, "--format", "json"])
        .args(options)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn names_in(scratch: &Scratch) -> Vec<String> {
    let mut names: Vec<_> = std::fs::read_dir(scratch.path(""))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::new();
    let mut child = long_run(&scratch, &[]);
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(141), ""));
}

#[test]
fn ctrl_c_leaves_whole_lines_and_the_old_file() {
    let scratch = Scratch::new();
    let old = scratch.file("proofs.jsonl", "old");
    let mut child = long_run(&scratch, &["--certificate", &old]);
    let (mut stdout, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut text).unwrap();
    program("sh", &["-c", &format!("kill -INT {}", child.id())], "").exits(0);
    stdout.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(
        text.ends_with('\n')
            && text.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
    );
    assert_eq!(read(&old), "old");
    assert_eq!(names_in(&scratch), ["many.txt", "proofs.jsonl"]);
}

#[test]
fn a_full_disk_is_an_error() {
    let script = format!("'{BINARY}' certify {EASTER_MONSTER} > /dev/full");
    program("sh", &["-c", &script], "").exits(2).says("No space left");
    certoku(&["certify", EASTER_MONSTER, "--certificate", "/dev/full"])
        .exits(2)
        .says("cannot write /dev/full");
    certoku(&["encode", EASTER_MONSTER, "-o", "/dev/full"]).exits(2).says("No space left");
}

#[test]
fn a_failed_write_keeps_the_old_file() {
    let scratch = Scratch::new();
    let old = scratch.file("out.cnf", "old");
    let script = format!("trap '' XFSZ; ulimit -f 8; '{BINARY}' encode {EASTER_MONSTER} -o '{old}'");
    program("sh", &["-c", &script], "").exits(2).says("cannot write");
    assert_eq!((read(&old), names_in(&scratch)), ("old".to_owned(), vec!["out.cnf".to_owned()]));
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::new();
    let puzzle = scratch.file("puzzle.txt", EASTER_MONSTER);
    certoku(&["certify", &puzzle, "--certificate", &puzzle]).exits(2).says("will not be overwritten");
    assert_eq!(read(&puzzle), EASTER_MONSTER);
}

#[test]
fn a_variant_file_is_an_input_too() {
    let scratch = Scratch::new();
    let (puzzle, houses) = ("1.2....3........", read("fixtures/variants/jigsaw.toml"));
    let variant = scratch.file("jigsaw.toml", &houses);
    for command in [
        &["certify", puzzle, "--certificate"][..],
        &["refute", puzzle, "--assume", "r1c2=3", "--html"],
        &["solve", puzzle, "--html"],
        &["verify", "-", "--html"],
        &["import", puzzle, "--model", "-", "--certificate"],
        &["encode", puzzle, "-o"],
    ] {
        certoku(&[command, &[&variant, "--variant", &variant]].concat())
            .exits(2)
            .says("will not be overwritten");
        assert_eq!(read(&variant), houses);
    }
}

#[test]
fn two_outputs_may_not_be_one_file_under_two_names() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("folder")).unwrap();
    let (one, other) = (scratch.path("out"), scratch.path("folder/../out"));
    certoku(&["certify", EASTER_MONSTER, "--html", &one, "--certificate", &other])
        .exits(2)
        .says("the same file");
    certoku(&["export", "-", "--cnf", &one, "--lrat", &other]).exits(2).says("a file of their own");
}

#[test]
fn a_users_text_is_no_terminal_escape() {
    let scratch = Scratch::new();
    let hostile = "\u{1b}]0;owned\u{7}\u{9b}31m\u{202e}";
    let trace = serde_json::json!({ "format": 1, "puzzle": EASTER_MONSTER, "steps": [{ "rule": hostile, "support": [], "conclusions": ["r1c2=4"] }] });
    let trace = scratch.file(&format!("{hostile}.json"), trace.to_string());
    let puzzles = scratch
        .file(&format!("{hostile}.txt"), format!("{EASTER_MONSTER}\n{}{hostile}\n", &EASTER_MONSTER[..70]));
    for format in ["text", "json", "csv"] {
        for (command, file) in
            [("verify", &trace), ("certify", &puzzles), ("check", &trace), ("rate", &puzzles)]
        {
            let run = certoku(
                &[command, file, "--format", format, "--timeout=1"][..if command == "check" { 4 } else { 5 }],
            );
            let all = run.stdout + &run.stderr;
            assert!(
                all.contains("owned") && !all.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
                "{command} as {format}: {all:?}"
            );
        }
    }
}

#[test]
fn a_users_text_is_no_spreadsheet_formula() {
    let scratch = Scratch::new();
    scratch.file("=1+1;=2.txt", EASTER_MONSTER);
    let script = format!("cd '{}' && '{BINARY}' certify '=1+1;=2.txt' --format csv", scratch.path(""));
    program("sh", &["-c", &script], "").exits(0).prints("\n'=1+1;'=2.txt,1,");
}

#[test]
fn colour_follows_the_environment() {
    let has_colour = |variables: &str| {
        program(
            "sh",
            &["-c", &format!("unset NO_COLOR; {variables} '{BINARY}' certify ..4....1.....1.3")],
            "",
        )
        .stdout
        .contains('\u{1b}')
    };
    assert_eq!(["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"].map(has_colour), [false, true, false]);
}
