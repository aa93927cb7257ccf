//! Other sides and alphabets.

use super::*;
use crate::trusted::grid::{Cell, Digit, DigitSet};
use crate::{BoxShape, Houses, Puzzle};

/// Two thirds of a valid grid.
fn sample(side: usize) -> Puzzle {
    let BoxShape { rows, columns } = BoxShape::usual(side);
    let mut puzzle = Puzzle::empty(Houses::default().geometry(side).unwrap());
    for (row, column) in
        (0..side).cartesian_product(0..side).filter(|(row, column)| (row * row + column * 5) % 3 != 1)
    {
        let digit = Digit::from_index((row % rows * columns + row / rows + column) % side);
        puzzle.give(Cell::at(row, column).with(digit)).unwrap();
    }
    puzzle
}

/// One line for each row.
fn write(puzzle: &Puzzle, separator: &str, cell: impl Fn(DigitSet) -> String) -> String {
    puzzle
        .all_marks()
        .collect_vec()
        .chunks(puzzle.geometry().side())
        .map(|row| row.iter().map(|&marks| cell(marks)).join(separator))
        .join("\n")
}

fn symbol(alphabet: &str, blank: char) -> impl Fn(DigitSet) -> String {
    move |marks| {
        marks.single().map_or(blank, |digit| alphabet.chars().nth(digit.index()).unwrap()).to_string()
    }
}

const USUAL: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[test]
fn pencil_marks_of_other_sides_round_trip() {
    for side in [4, 5, 6, 8, 12, 16, 25] {
        let mut puzzle = sample(side);
        puzzle.remove("n2r1c3".parse().unwrap()).unwrap();
        let places = |marks: DigitSet| {
            DigitSet::all(side)
                .iter()
                .map(|digit| digit.symbol().filter(|_| marks.contains(digit)).unwrap_or('.'))
                .collect()
        };
        let lists = write(&puzzle, " ", |marks| marks.iter().filter_map(Digit::symbol).collect());
        for text in [write(&puzzle, "", places).replace('\n', ""), write(&puzzle, " ", places), lists] {
            assert_eq!(only(&text).puzzle, puzzle, "{text}");
        }
    }
}

#[test]
fn the_alphabet_is_the_one_that_the_symbols_fit() {
    let puzzle = sample(16);
    for (alphabet, blank, name) in
        [(USUAL, '0', "1-9A-G"), ("0123456789abcdef", '.', "0-9A-F"), ("ABCDEFGHIJKLMNOP", '-', "A-P")]
    {
        let record = only(&write(&puzzle, "", symbol(alphabet, blank)));
        assert_eq!(record.puzzle, puzzle);
        assert!(
            record.notes[0].contains(name) && notes(&record)[0].contains("--alphabet"),
            "{:?}",
            record.notes
        );
    }
    assert_refused(&format!("ABC{}", ".".repeat(253)), "fit both A-P and 1-9A-G; choose with --alphabet");
}

#[test]
fn an_alphabet_can_be_given() {
    let options =
        |alphabet: &str| ReadOptions { alphabet: Some(alphabet.to_owned()), ..ReadOptions::default() };
    for (given, alphabet) in
        [("0-8", "012345678"), ("WORDPLAYS", "WORDPLAYS"), ("αβγδ", "αβγδ"), ("A-F0-9", "ABCDEF0123456789")]
    {
        let puzzle = sample(alphabet.chars().count());
        let rows = write(&puzzle, "", symbol(alphabet, '.'));
        for text in [rows.replace('\n', ""), rows] {
            assert_eq!(only_with(&text, &options(given)).puzzle, puzzle, "{text}");
        }
    }
    assert_refused_with(PUZZLE, &options("123456788"), "'8' twice");
    assert_refused_with(PUZZLE, &options("1-6"), "--alphabet has 6 symbols");
    assert_refused_with(PUZZLE, &options("A-I"), "r1c1 holds '5'");
}

#[test]
fn boxes_are_the_usual_ones_unless_given() {
    let six = sample(6).to_string();
    assert!(notes(&only(&six))[0].contains("2x3 boxes; --box 3x2"));
    assert_eq!(only_with(&six, &with_boxes("3x2")).puzzle.geometry().describe(), "6x6 Sudoku with 3x2 boxes");
    assert!(only(&sample(7).to_string()).notes[0].contains("Latin square"));
    assert_refused_with(PUZZLE, &with_boxes("2x3"), "--box 2x3 asks for 6x6");
    assert_eq!(only_with("12..3....", &with_boxes("1x3")).puzzle.geometry().side(), 3);
    assert_eq!(only_with(&".".repeat(729), &with_boxes("3x9")).puzzle.geometry().side(), 27);
}

#[test]
fn lines_of_sixteen_are_small_puzzles_or_rows() {
    let small = "1..4.4..2..3.3.1";
    let mut lines = vec![small; 32];
    lines[3] = "1..4.4..2..3.3.7";
    let expected = (1..=32).map(|line| (line, (line != 4).then(|| small.to_owned()))).collect_vec();
    assert_eq!(outline(&lines.join("\n")), expected);

    let either = ["1..2............"; 16].join("\n");
    assert_refused(&either, "16 puzzles of 4x4, or the rows of one 16x16 grid; choose with --box");
    assert_eq!(read_with(&either, &with_boxes("2x2")).into_iter().flatten().count(), 16);
    assert_eq!(only_with(&either, &with_boxes("4x4")).puzzle.givens().count(), 32);

    let rows = write(&sample(16), "", symbol(USUAL, '.'));
    assert_refused(&format!("1...............\n{}", &rows[18..]), "line 2: this row has 15 cells");
    assert_refused(&rows[17..], "15 rows of 16 cells");
    assert!(
        read(format!("{PUZZLE}\n{small}"))[1].as_ref().unwrap().notes[0].contains("4x4 puzzle follows a 9x9")
    );
}

#[test]
fn a_side_over_the_limit_is_named() {
    for side in [65, 81, 100] {
        let row = |separator: &str| (1..=side).join(separator);
        let rows = |row: String, separator: &str| vec![row; side].join(separator);
        for text in [
            ".".repeat(side * side),
            rows(row(" "), " "),
            rows(row(" "), "\n"),
            rows(row(","), "\n"),
            format!("[{}]", rows(row(","), ",")),
            format!("[[{}]]", rows(row(","), "],[")),
        ] {
            assert_refused(&text, &format!("a side of {side} is over the limit of 64"));
        }
    }
    assert_refused(&vec![(1..=200).join(" "); 200].join("\n"), "limit of side 64");
    assert_refused(&vec![".".repeat(65); 65].join("\n"), "limit of side 64");
}
