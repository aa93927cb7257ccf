//! One 9x9 grid, as people type it and programs print it.

use super::*;
use crate::formats::puzzles::read_pasted_grid;
use crate::formats::puzzles::{LibraryLine, read_triples};

/// Its first row, its middle row and its last column are empty.
const HOLLOW: &str = ".........6..195....98....6.8...6.............7...2.....6....28....419.......8..7.";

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
    let marks = puzzle.all_marks().map(|marks| marks.iter().join("")).collect_vec();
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
