//! One 9x9 grid, as people type it and programs print it.

use super::*;
use crate::formats::puzzles::library::{LibraryLine, read_triples};
use crate::formats::puzzles::read_pasted_grid;

/// Its first row, its middle row and its last column are empty.
const HOLLOW: &str = ".........6..195....98....6.8...6.............7...2.....6....28....419.......8..7.";

/// Puts `bar` after every third cell of a row whose cells are `width` wide.
fn barred(rows: &[String], width: usize, bar: &str) -> Vec<String> {
    rows.iter()
        .map(|row| row.chars().chunks(3 * width).into_iter().map(String::from_iter).join(bar))
        .collect()
}

fn each(rows: &[String], write: impl Fn(usize, &str) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| write(index, row)).join("\n")
}

pub(super) fn spellings(grid: &str) -> Vec<String> {
    let (dots, zeros, dashes) = (rows(grid, ".", ""), rows(grid, "0", ""), rows(grid, "-", ""));
    let (csv, spaced) = (rows(grid, "", ","), rows(grid, ".", " "));
    let mut spellings = vec![
        grid.to_owned(),
        format!("\"{grid}\","),
        format!("https://example.org/play?board={}&level=2", zeros.concat()),
        dots.join(" "),
        dots.join("/"),
        format!("Puzzle of the day, from the paper: {}", dots.join(" ")),
        format!("7,Monday,\"{}\",easy", rows(grid, "0", ",").join(",")),
        dots.join("\n\n"),
        spaced.join(" "),
        csv.join(","),
        rows(grid, "0", ", ").join(", "),
        format!("Grid 07\n{}", zeros.join("\n")),
        format!("2024-05-06\n{}\n12345", dots.join("\n")),
        format!("FIENDISH\n{}", dots.join("\n")),
        format!("```\n{}\n```", spaced.join("\n")),
        format!("[Puzzle]\n{}\n[State]\n{}", dots.join("\n"), rows(SOLUTION, ".", "").join("\n")),
        banded(&dots, ""),
        banded(&dots, "---------"),
        banded(&barred(&dots, 1, " "), ""),
        banded(&barred(&dots, 1, "!"), "---!---!---"),
        banded(&barred(&dashes, 1, "|"), "---+---+---"),
        banded(&barred(&dashes, 1, "|"), "-----------"),
        banded(&barred(&spaced, 2, "| "), "------+-------+------"),
        banded(&barred(&spaced, 2, "│ "), "──────┼───────┼──────").replace('.', "·"),
        each(&dots, |index, row| format!("{row} # row {index}")),
        each(&spaced, |index, row| format!("r{} {row}", index + 1)),
        each(&rows(grid, " ", " | "), |index, row| {
            format!("| {row} |{}", if index == 0 { "\n|:-:|:-:|" } else { "" })
        }),
        each(&rows(grid, "0", ", "), |_, row| format!("[{row}]")),
        format!("board = [\n{}\n]", each(&rows(grid, "None", ", "), |_, row| format!("    [{row}],"))),
        format!("[{}]", each(&rows(grid, "0", " "), |_, row| format!("[{row}]"))),
        format!("[{}]", rows(grid, ".", "', '").iter().map(|row| format!("['{row}']")).join(", ")),
        each(&rows(grid, "0", ".0,"), |_, row| format!("{row}.0")),
        each(&rows(grid, "", "\",\""), |_, row| format!("\"{row}\"")),
        each(&csv, |_, row| format!("{row},")),
        format!("sep=;\nTuesday;;;;;;;;\n{}", rows(grid, "", ";").join("\n")),
        format!("A,B,C,D,E,F,G,H,I\n{}", csv.join("\n")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", each(&csv, |index, row| format!("{index},{row}"))),
        grid.chars().map(|symbol| char::from_u32(u32::from(symbol) + 0xfee0).unwrap()).collect(),
        spaced.join("\n").replace(' ', "\u{a0}"),
        dots.join("\n").replace("...", "…"),
        format!("board = [[{}]]", rows(grid, "0", ", ").join("], [")),
        format!("Input: board = [[\"{}\"]]", rows(grid, ".", "\",\"").join("\"],[\"")),
        format!("board = [[{}]]", rows(grid, "0", ",").join("],\n  [")),
        format!("array([[{}]], dtype=int8)", rows(grid, "0", ", ").join("],\n  [")),
        format!("A = [{}];", rows(grid, "0", " ").join(";\n")),
        format!("puzzle:\n{}", each(&rows(grid, "0", ", "), |_, row| format!("  - [{row}]"))),
        each(&dots, |_, row| format!("> {row}")),
        each(&dots, |index, row| format!("{}. {row}", index + 1)),
        each(&dots, |index, row| format!("Row {}: {row}", index + 1)),
        barred(&zeros, 1, "-").join("\n"),
        format!(
            "\"\",{}\n{}",
            (1..10).map(|column| format!("\"V{column}\"")).join(","),
            each(&rows(grid, "NA", ","), |index, row| format!("\"{}\",{row}", index + 1))
        ),
    ];
    for blank in ["0", "_", "*", "-", "x", "X", "?"] {
        spellings.extend([
            grid.replace('.', blank),
            rows(grid, blank, "").join("\n"),
            rows(grid, blank, " ").join("\n"),
        ]);
    }
    spellings.extend([",", ";", "\t", ", "].map(|separator| rows(grid, "", separator).join("\n")));
    spellings
}

#[test]
fn every_spelling_gives_the_grid() {
    for grid in [PUZZLE, HOLLOW, SOLUTION] {
        for text in spellings(grid) {
            assert_eq!(only(&text).puzzle, grid.parse().unwrap(), "{text}");
        }
    }
}

#[test]
fn spaces_are_empty_cells_where_the_width_is_exact() {
    assert_eq!(only(&PUZZLE.replace('.', " ")).puzzle.to_string(), PUZZLE);
    assert_eq!(only(&rows(PUZZLE, " ", "").join("\n")).puzzle.to_string(), PUZZLE);
    assert_refused(&each(&rows(PUZZLE, " ", ""), |_, row| row.trim_end().to_owned()), "line ");
}

#[test]
fn empty_rows_of_a_sheet_are_dropped_only_where_the_grid_is_clear() {
    let (csv, empty) = (rows(PUZZLE, "", ","), ",,,,,,,,");
    for text in [
        format!("Title{empty}\n{empty}\n{}\n{empty}\n{empty}", csv.join("\n")),
        banded(&csv, empty),
        format!("{empty},\n{}", each(&csv, |_, row| format!(",{row}"))),
        format!("{}\n{empty},", each(&csv, |_, row| format!("{row},"))),
    ] {
        assert_eq!(only(&text).puzzle.to_string(), PUZZLE, "{text}");
    }
    assert_refused(&format!("{}\n{empty}", rows(HOLLOW, "", ",").join("\n")), "rows of 9 cells");
}

#[test]
fn a_cell_that_is_no_digit_is_named() {
    let csv = rows(PUZZLE, "", ",").join("\n");
    for cell in ["NaN", "n/a", "#N/A", "about 5", "5.5", "-5", "55", "56", "x"] {
        assert_refused(&csv.replacen('5', cell, 1), "r1c1 holds");
    }
}

#[test]
fn a_line_that_counts_the_columns_does_not_replace_a_lost_row() {
    let eight = rows(PUZZLE, ".", " ")[..8].join("\n");
    for rule in ["-----------------", "------+-----+----", ""] {
        assert_refused(&format!("1 2 3 4 5 6 7 8 9\n{rule}\n{eight}"), "set off like a header");
    }
    assert_noted(&only(&format!("1 2 3 4 5 6 7 8 9\n{eight}")), "read as cells");
}

#[test]
fn a_full_stop_is_dropped_only_where_it_is_no_cell() {
    assert_eq!(only(&format!("Try {}.", PUZZLE.replace('.', "0"))).puzzle.to_string(), PUZZLE);
    assert_refused(&format!("Try {PUZZLE}."), "if the last point ends a sentence");
}

#[test]
fn layout_chooses_between_rows_and_boxes() {
    let bands = rows(PUZZLE, "0", "").chunks(3).map(|band| band.join(" ")).join("\n");
    assert_refused(&bands, "--layout rows or --layout boxes");
    assert_refused(&[bands.as_str(); 9].join("\n\n"), "--");
    let layout = |layout| ReadOptions { layout: Some(layout), ..ReadOptions::default() };
    assert_eq!(only_with(&bands, &layout(crate::Layout::Rows)).puzzle.to_string(), PUZZLE);
    let by_boxes = only_with("123456..............................", &layout(crate::Layout::Boxes));
    assert_eq!(by_boxes.puzzle.to_string(), "123...456...........................");
}

#[test]
fn a_pasted_grid_keeps_its_marks_and_drops_its_markers() {
    let row = "! a12  *34#@ 5-6 ! 7+8 (9) 123456789 ! 1 2 3 !";
    let text = format!("After the basics:\n+---+---+\n{}\n+---+---+", [row; 9].join("  <- see below\n"));
    let puzzle = read_pasted_grid(&text, &ReadOptions::default()).unwrap();
    let marks = puzzle.all_marks().iter().map(|marks| marks.iter().join("")).collect_vec();
    assert_eq!(
        marks.chunks(9).all_equal_value().unwrap(),
        ["12", "34", "56", "78", "9", "123456789", "1", "2", "3"]
    );
    let open = [["123456789"; 9].join(" ").as_str(); 9].join("\n");
    assert_eq!(only(&open).puzzle.to_string(), ".".repeat(81));
    assert!(
        read_pasted_grid("no grid here", &ReadOptions::default())
            .unwrap_err()
            .message()
            .contains("not a grid")
    );
}

#[test]
fn a_library_line_splits_into_its_parts() {
    let text = format!(":0610-x:24:53+4{}:214 115:614:213:7", &PUZZLE[3..]);
    let line = LibraryLine::parse(&text).unwrap();
    assert_eq!((line.technique, line.digits, line.givens.len()), ("0610-x", "24", 30));
    assert_eq!(format!("{:?} {:?}", line.entries, line.removed), "[n4r1c3] [n2r1c4, n1r1c5]");
    assert_eq!(line.rest, ["614", "213", "7"]);
    assert!(read_triples("214 610").unwrap_err().contains("\"610\" is not a candidate"));
    // The short form is a saved game too, but `puzzle:count` is not.
    assert!(only_with(&format!("{PUZZLE}:214 113"), &with_entries()).puzzle.has_pencil_marks());
    assert_eq!(only(&format!("{PUZZLE}:214")).notes, [""; 0]);
}

#[test]
fn a_bad_move_is_refused_when_moves_count() {
    let game = |moves: &str| format!("{}\n\n{moves}", rows(PUZZLE, ".", "").join("\n"));
    assert_refused_with(&game("I004"), &with_entries(), "line 11: the move \"I004\" changes a given");
    assert_refused_with(&game("I994"), &with_entries(), "does not fit the grid");
    assert_eq!(only(&game("I994")).puzzle.to_string(), PUZZLE);
}
