//! Answers in words write digits as the input did. Data keeps its own numbering.

use serde_json::json;

use crate::support::{Scratch, certoku, read};

/// A full 16x16 grid, with a line for each row.
fn full(symbol: impl Fn(usize) -> String, between: &str) -> Vec<String> {
    let cell = |row: usize, column: usize| symbol((row % 4 * 4 + row / 4 + column) % 16);
    (0..16).map(|row| (0..16).map(|column| cell(row, column)).collect::<Vec<_>>().join(between)).collect()
}

#[test]
fn a_correction_is_right_as_typed_in_every_alphabet() {
    let scratch = Scratch::new();
    let letters = |all: &str| (all.chars().map(String::from).collect::<Vec<_>>(), "");
    let numbers = |first: usize| ((first..first + 16).map(|it| it.to_string()).collect(), " ");
    let alphabets = ["0123456789ABCDEF", "0123456789abcdef", "ABCDEFGHIJKLMNOP", "123456789ABCDEFG"];
    for (symbols, between) in alphabets.map(letters).into_iter().chain([numbers(0), numbers(1)]) {
        let rows = full(|digit| symbols[digit].clone(), between);
        let with_first_row = |eleventh: &str| {
            let mut row = symbols.clone();
            (row[10], row[15]) = (eleventh.to_owned(), ".".to_owned());
            scratch.file("grid.txt", format!("{}\n{}\n", row.join(between), rows[1..].join("\n")))
        };
        let (typed, right) = (&symbols[11], &symbols[10]);
        let page = scratch.path("report.html");
        certoku(&["certify", &with_first_row(typed), "--html", &page])
            .exits(1)
            .prints(&format!("If the {typed} in r1c11 is a typo, r1c11={right} makes the puzzle unique."));
        let page = read(&page);
        assert!(page.contains(&format!("Change r1c11 from {typed} to {right}, and the puzzle is unique.")));
        assert!(page.contains(&format!("There is no solution with r1c11={typed} and ")));
        let json = certoku(&["certify", &with_first_row(typed), "--format", "json"]).object();
        assert_eq!(json["diagnosis"]["corrections"], json!(["r1c11=11"]));
        let drawn = certoku(&["certify", &with_first_row(right)]).exits(0).stdout;
        let first_row = drawn.lines().nth(1).unwrap().split([' ', '|']).filter(|word| !word.is_empty());
        assert_eq!(first_row.collect::<Vec<_>>(), symbols);
    }
}

#[test]
fn each_suggested_clue_makes_the_file_unique_when_typed_in() {
    let scratch = Scratch::new();
    let mut cells: Vec<char> = full(|digit| format!("{digit:X}"), "").concat().chars().collect();
    // Two rows of one band swap 2 and A between these cells.
    for index in [2, 10, 34, 42] {
        cells[index] = '.';
    }
    let (file, page) = (scratch.file("hex.txt", String::from_iter(&cells)), scratch.path("report.html"));
    let printed = certoku(&["certify", &file, "--html", &page]).exits(1).stdout;
    let clues = printed.split_once("makes the puzzle unique: ").unwrap().1.split_once('.').unwrap().0;
    let clues: Vec<_> = clues.split(", ").collect();
    assert_eq!(clues.len(), 8);
    assert!(read(&page).contains(&format!("Add {}, or one of the 7 other marked clues", clues[0])));
    for clue in clues {
        let [row, column, symbol] = clue[1..].split(['c', '=']).collect::<Vec<_>>()[..] else {
            panic!("{clue}")
        };
        let place = |number: &str| number.parse::<usize>().unwrap() - 1;
        let mut mended = cells.clone();
        mended[16 * place(row) + place(column)] = symbol.parse().unwrap();
        certoku(&["certify", &scratch.file("mended.txt", String::from_iter(mended))]).exits(0);
    }
}

#[test]
fn what_is_numbered_from_one_says_so() {
    let scratch = Scratch::new();
    let solution = full(|digit| format!("{digit:X}"), "").concat();
    let file = scratch.file("hex.txt", solution.replacen('5', ".", 1));
    certoku(&["certify", &file]).exits(0).prints(&format!("Solution: {solution}"));
    certoku(&["refute", &file, "--assume", "r1c6=6"])
        .exits(1)
        .prints("this solution has r1c6=6 (symbol 5).")
        .prints(&solution);
    let numbering = "digit 1 is the input's 0, and digit 16 is its F";
    certoku(&["refute", &file, "--assume", "r1c6=5"]).exits(0).prints(numbering);
    let trace = certoku(&["solve", &file]).exits(0).prints(numbering).stdout;
    certoku(&["verify", &scratch.file("trace.txt", trace), "--strict"]).exits(0);
}

#[test]
fn a_trace_takes_an_alphabet_as_a_range() {
    let scratch = Scratch::new();
    let trace = scratch.file("trace.txt", "(solve \"C..DD...BD.C...B\")\nnaked-single ==> r2c4=1\n");
    certoku(&["verify", &trace, "--alphabet", "A-D"]).exits(0);
}
