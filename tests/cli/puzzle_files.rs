//! Puzzle files through the binary: every form, bad files, and the limits under a memory cap.

use std::fs;

use crate::support::{BINARY, Run, Scratch, certoku, piped, program, read, root};

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const MIB: usize = 1 << 20;

fn fixtures(folder: &str) -> Vec<String> {
    let names = fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let paths: Vec<_> =
        names.filter(|name| !name.starts_with('.')).map(|name| format!("{folder}/{name}")).collect();
    assert!(paths.len() > 20);
    paths
}

/// Certifies a file with this content, in at most `cap` MiB.
fn capped(content: impl AsRef<[u8]>, cap: usize) -> Run {
    let scratch = Scratch::new();
    let script = format!("ulimit -d {} && exec \"$0\" certify --jobs 1 \"$1\"", cap * 1024);
    program("sh", &["-c", &script, BINARY, &scratch.file("input", content)], "")
}

/// `start` and `end`, with spaces between them to make up the length.
fn padded(start: &str, end: &str, length: usize) -> String {
    [start, &" ".repeat(length - start.len() - end.len()), end].concat()
}

#[test]
fn every_form_is_certified_from_a_file_and_from_standard_input() {
    for path in fixtures("fixtures/puzzles/forms") {
        let layout = if path.contains("by-boxes") { "boxes" } else { "rows" };
        let certify = |input| ["certify", input, "--layout", layout, "--format", "json"];
        let bytes = fs::read(root().join(&path)).unwrap();
        for run in [certoku(&certify(&path)), piped(&certify("-"), bytes)] {
            assert_eq!(run.exits(0).object()["solutions"][0], SOLUTION, "{path}");
        }
    }
}

#[test]
fn a_form_can_be_an_argument() {
    for name in [
        "line.txt",
        "rows-spaces.txt",
        "marks-729.txt",
        "game-hodoku.txt",
        "nested.json",
        "fpuzzles-link.txt",
    ] {
        let text = read(&format!("fixtures/puzzles/forms/{name}"));
        certoku(&["certify", text.trim()]).exits(0).prints(SOLUTION);
    }
}

#[test]
fn every_bad_file_exits_2_and_is_named() {
    for path in fixtures("fixtures/bad/puzzles") {
        certoku(&["certify", &path]).exits(2).says(&path);
    }
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_rest_go_on() {
    let run = certoku(&["certify", "fixtures/bad/puzzles/short-line.txt", "--format", "json"]);
    let objects = run.exits(2).says("short-line.txt:2: found 80 characters").objects();
    let verdicts: Vec<_> =
        objects.iter().map(|object| format!("{} {}", object["line"], object["verdict"])).collect();
    assert_eq!(verdicts, ["1 \"unique\"", "2 \"unreadable\"", "3 \"unique\""]);
}

#[test]
fn a_usual_reading_is_stated_once() {
    let run = piped(&["certify", "-"], read("fixtures/puzzles/forms/marks-729.txt").repeat(3)).exits(0);
    assert_eq!(run.stderr.matches("729 characters are read as the pencil marks").count(), 1);
}

#[test]
fn a_wrong_entry_counts_only_when_asked_for() {
    let game = read("fixtures/puzzles/forms/game.ss").replace("I024", "I021");
    piped(&["certify", "-"], game.clone()).exits(0).says("--with-entries");
    piped(&["certify", "-", "--with-entries"], game).exits(1).prints("unsolvable");
}

#[test]
fn a_wrong_claimed_solution_is_reported() {
    let table = format!("puzzle,solution\n{PUZZLE},{}\n", SOLUTION.replacen("46", "64", 1));
    assert_eq!(
        piped(&["certify", "-", "--format", "json"], table).exits(1).object()["claimed_solution"],
        "mismatch"
    );
}

#[test]
fn our_own_output_reads_back() {
    let puzzles = [PUZZLE, "1..4.4..2..3.3.1", "1..............."].join("\n");
    let expected = piped(&["certify", "-", "--format", "json"], puzzles.clone()).objects();
    for format in ["json", "csv"] {
        let scratch = Scratch::new();
        let saved =
            scratch.file("saved", piped(&["certify", "-", "--format", format], puzzles.clone()).stdout);
        let again = certoku(&["certify", &saved, "--format", "json"]).exits(1).objects();
        assert_eq!(again.len(), 3);
        for (first, second) in expected.iter().zip(&again) {
            assert_eq!((&first["puzzle"], &first["verdict"]), (&second["puzzle"], &second["verdict"]));
        }
    }
}

#[test]
fn a_line_is_refused_just_past_its_limit() {
    capped(padded(PUZZLE, "", MIB), 128).exits(0);
    capped(padded(PUZZLE, "", MIB + 1), 128).exits(2).says("limit of 1 MiB");
    capped("1".repeat(160 * MIB), 128).exits(2).says("limit of 1 MiB");
}

#[test]
fn a_document_is_refused_just_past_its_limit() {
    let json = (format!("[\"{PUZZLE}\""), "]");
    let xml = (format!("<opensudoku><game data=\"{PUZZLE}\"/>"), "</opensudoku>");
    capped(padded(&xml.0, xml.1, 256 * MIB), 400).exits(0).prints(SOLUTION);
    for (start, end) in [json, xml] {
        capped(padded(&start, end, 256 * MIB + 1), 400).exits(2).says("limit of 256 MiB");
    }
}

#[test]
fn a_side_is_refused_just_past_its_limit() {
    let row: String = (1..=65).map(|number| format!("{number} ")).collect();
    capped((row + "\n").repeat(65), 128).exits(2).says("a side of 65 is over the limit of 64");
    // A tree of this array would take 16 times its text.
    capped(format!("[{}0]", "0,".repeat(4_500_000)), 128).exits(2).says("limit of side 64");
}

#[test]
fn a_collection_has_no_limit_and_needs_no_more_memory() {
    let remarks = (padded("# a", "b", MIB / 2) + "\n").repeat(2 * 257);
    capped(remarks + PUZZLE, 128).exits(0).prints(SOLUTION);
}
