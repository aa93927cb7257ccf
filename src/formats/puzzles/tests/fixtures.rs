//! Every file of `fixtures/puzzles/forms` and `fixtures/bad/puzzles`.

use std::fs;

use super::*;
use crate::trusted::grid::{Cell, DigitSet};
use crate::{Layout, Puzzle};

/// Each file's name and bytes.
fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(format!("{}/fixtures/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let files = entries
        .map(Result::unwrap)
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()));
    files.filter(|(name, _)| !name.starts_with('.')).sorted().collect()
}

fn form(name: &str, options: &ReadOptions) -> Record {
    let (_, bytes) = files("puzzles/forms").into_iter().find(|(own, _)| own == name).unwrap();
    read_with(bytes, options).into_iter().exactly_one().unwrap().unwrap()
}

fn marks(puzzle: &Puzzle, cell: &str) -> String {
    puzzle.marks(cell.parse::<Cell>().unwrap()).iter().join("")
}

#[test]
fn every_form_gives_the_same_givens() {
    let forms = files("puzzles/forms");
    assert!(forms.len() > 20);
    for (name, _) in forms {
        let layout = (name == "by-boxes.txt").then_some(Layout::Boxes);
        let record = form(&name, &ReadOptions { layout, ..ReadOptions::default() });
        if name.starts_with("marks") {
            let givens = record.puzzle.to_string();
            assert!(
                PUZZLE.chars().zip(givens.chars()).all(|(own, read)| own == '.' || own == read),
                "{name}"
            );
            assert_eq!(
                [marks(&record.puzzle, "r1c3"), marks(&record.puzzle, "r1c4")],
                ["124", "26"],
                "{name}"
            );
            assert!(record.notes.iter().any(|note| note.contains("lone digit")), "{name}");
        } else {
            assert_eq!(record.puzzle, PUZZLE.parse().unwrap(), "{name}");
        }
        let has_solution = ["table.csv", "object.json", "fpuzzles.json", "sudokupad.json"].contains(&&*name);
        assert_eq!(
            record.claimed_solution.as_ref().map(ToString::to_string).as_deref(),
            has_solution.then_some(SOLUTION),
            "{name}"
        );
        assert_eq!(
            notes(&record).iter().any(|note| note.contains("--with-entries")),
            name.starts_with("game"),
            "{name}"
        );
    }
}

#[test]
fn entries_and_notes_count_when_asked_for() {
    for (name, r1c4) in [
        ("game.ss", "13456789"),
        ("game-stacked.ss", "123456789"),
        ("game.sdx", "26"),
        ("game-hodoku.txt", "13456789"),
        ("game.opensudoku", "6"),
        ("game-fpuzzles.json", "123456789"),
    ] {
        let puzzle = form(name, &with_entries()).puzzle;
        assert_eq!([marks(&puzzle, "r1c3"), marks(&puzzle, "r1c4")], ["4", r1c4], "{name}");
        assert!(puzzle.all_marks().all(|marks| marks != DigitSet::EMPTY));
    }
}

#[test]
fn every_bad_file_says_where_and_why() {
    let expected = [
        ("cell-too-large.csv", "line 1: r1c1 holds \"15\""),
        ("cut-short.json", "line 1: the JSON is not valid in column 100: it ends too early"),
        ("cut-short.opensudoku", "line 2: the XML ends before </opensudoku>"),
        ("drawn-line.json", "line 1: the puzzle has drawn lines"),
        ("empty.txt", "no puzzle found"),
        ("extra-row.txt", "line 1: lines 1 to 10 hold 10 rows of 9 cells"),
        ("link-cut-short.txt", "line 1: the link is damaged or cut short"),
        ("link-to-server.txt", "line 1: the link only names a puzzle on a server"),
        ("long-line.txt", "line 1: found 82 characters"),
        ("missing-row.txt", "line 1: lines 1 to 8 hold 8 rows of 9 cells"),
        ("no-puzzle-key.json", "line 1: no puzzle found: expected a key"),
        ("open-quote.csv", "line 2: a quote opens on this line and is never closed"),
        ("other-xml.xml", "line 1: the XML opens with \"puzzles\""),
        ("prose.txt", "no puzzle found"),
        ("puzzles-run-together.txt", "line 1: as 9x9 pencil marks, r1c1 holds"),
        ("ragged.json", "line 1: row 4 has 8 cells"),
        ("repeated-key.json", "line 1: the key \"puzzle\" occurs twice"),
        ("rounded-number.csv", "line 2: column \"puzzle\": the grid was saved as a rounded number"),
        ("rows-or-boxes.txt", "line 1: in three lines of 27 cells, each run of nine may be a row or a box"),
        ("rule-in-words.json", "line 1: the puzzle has anti-knight"),
        ("short-library-line.txt", "line 1: the HoDoKu library line has 80 cells"),
        ("short-line.txt", "line 2: found 80 characters"),
        ("short-row.txt", "line 5: this row has 8 cells, but the others have 9"),
        ("short-solution.csv", "line 2: the solution cannot be read: found 80 characters"),
        ("side-65.json", "line 1: a side of 65 is over the limit of 64"),
        ("spreadsheet.xlsx", "the input is a ZIP archive or a spreadsheet"),
        ("text-in-list.txt", "line 2: \"timed out\" is not a puzzle"),
        ("two-puzzles-on-a-line.txt", "line 1: the line holds two grids"),
        ("unfinished-solution.csv", "line 2: the solution has no digit in r9c9"),
        ("unknown-key.json", "line 1: the key \"zipper\" is unknown and may be a rule"),
        ("wrong-symbol.txt", "line 1: r2c3 holds 'x'"),
        ("zero-in-marks.txt", "line 2: r1c3 holds \"1204\""),
        ("zero-or-blank.txt", "line 1: 0 may be a digit or an empty cell"),
    ];
    for ((name, bytes), (expected_name, start)) in files("bad/puzzles").into_iter().zip_eq(expected) {
        assert_eq!(name, expected_name);
        let errors = read(bytes).into_iter().filter_map(Result::err).collect_vec();
        assert!(matches!(&errors[..], [error] if error.to_string().starts_with(start)), "{name}: {errors:?}");
    }
}
