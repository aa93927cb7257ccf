//! Grids among the empty rows and columns of a spreadsheet.

use super::*;

const FOUR: &str = "1.....2..3.....4";
const SIX: &str = "1.......2.......3..4.......5.......6";

/// A sheet with `margin` empty lines above and to the left, and a spacer after every `band` lines.
fn sheet(grid: &str, blank: &str, margin: usize, band: usize) -> String {
    let spread = |lines: Vec<String>, empty: String| {
        let bands = lines.chunks(band).map(<[String]>::to_vec).collect_vec().join(&empty);
        [vec![empty; margin], bands].concat()
    };
    let row = |row: &String| spread(row.split(',').map(str::to_owned).collect(), String::new()).join(",");
    let rows = rows(grid, blank, ",").iter().map(row).collect_vec();
    let empty = ",".repeat(rows[0].matches(',').count());
    spread(rows, empty).join("\n")
}

#[test]
fn margins_and_spacers_are_dropped() {
    for (grid, blank, margin, band) in [
        (PUZZLE, "", 0, 3),
        (PUZZLE, "0", 0, 3),
        (PUZZLE, "", 1, 3),
        (SIX, "", 1, 6),
        (SIX, "", 2, 6),
        (FOUR, "", 1, 4),
        (FOUR, "", 2, 4),
        (FOUR, "", 0, 2),
    ] {
        let text = sheet(grid, blank, margin, band);
        for text in [text.replace(',', "\t"), text] {
            let record = only(&text);
            assert_eq!(record.puzzle.to_string(), grid, "{text}");
            assert_noted(&record, "margins or spacers");
        }
    }
}

#[test]
fn the_box_option_chooses_the_size() {
    let side = |shape| only_with(&sheet(FOUR, "", 2, 4), &with_boxes(shape)).puzzle.geometry().side();
    assert_eq!([side("2x2"), side("2x3")], [4, 6]);
}

#[test]
fn a_grid_that_could_lie_in_two_places_is_refused() {
    assert_refused(&sheet("1.....2..3......", "", 1, 4), "may be margins or spacers");
}

#[test]
fn rows_may_leave_out_their_last_empty_fields() {
    let grid = format!("{}.{}.{}", &PUZZLE[..35], &PUZZLE[36..44], &PUZZLE[45..]);
    for delimiter in [",", "\t"] {
        let text = rows(&grid, "", delimiter).iter().map(|row| row.trim_end_matches(delimiter)).join("\n");
        assert_eq!(only(&text).puzzle.to_string(), grid);
        assert_noted(&only(&text), "ending in empty cells");
    }
}
