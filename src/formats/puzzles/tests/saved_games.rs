//! A player's entries in JSON and in tables, which must not count as givens.

use serde_json::{Value, json};

use super::*;

/// `PUZZLE` with a 4 entered in r1c3.
fn played() -> String {
    PUZZLE.replacen('.', "4", 1)
}

/// The cells of the played grid, each made from its place, its digit and whether it is a given.
fn cells(cell: impl Fn(usize, u32, bool) -> Value) -> Vec<Value> {
    let made = |(index, (digit, given)): (usize, (char, char))| {
        cell(index, digit.to_digit(10).unwrap_or(0), given != '.')
    };
    played().chars().zip(PUZZLE.chars()).enumerate().map(made).collect()
}

#[track_caller]
fn assert_saved_game(text: &str) {
    let record = only(text);
    assert_eq!(record.puzzle.to_string(), PUZZLE, "{text}");
    assert_noted(&record, "only the givens");
    assert_eq!(only_with(text, &with_entries()).puzzle.to_string(), played(), "{text}");
}

#[test]
fn a_grid_or_a_mask_beside_the_board_shows_the_givens() {
    let (board, entry) = (played(), format!("..4{}", ".".repeat(78)));
    let given = cells(|_, _, is_given| json!(is_given));
    for document in [
        json!({"board": board, "anyName": PUZZLE}),
        json!({"board": board, "initial": PUZZLE}),
        json!({"puzzle": board, "givens": PUZZLE}),
        json!({"board": board, "game": {"start": rows(PUZZLE, "0", "")}}),
        json!({"puzzle": {"grid": board}, "base": PUZZLE}),
        json!({"board": board, "userEntries": entry}),
        json!({"puzzle": PUZZLE, "userEntries": entry}),
        json!({"grid": board, "anyName": given.chunks(9).collect_vec()}),
        json!({"grid": board, "initial": given}),
        json!({"grid": board, "anyName": cells(|_, _, is_given| json!(u8::from(!is_given)))}),
        json!({"grid": board, "byPlayer": cells(|index, _, _| json!(index == 2))}),
    ] {
        assert_saved_game(&document.to_string());
    }
    let mask: String = PUZZLE.chars().map(|symbol| if symbol == '.' { '0' } else { '1' }).collect();
    for other in [PUZZLE, &mask] {
        assert_saved_game(&format!("board,anything\n{board},{other}"));
    }
    assert_saved_game(&format!("puzzle,current\n{PUZZLE},{board}"));
}

#[test]
fn what_may_mark_entries_in_an_unclear_way_is_refused() {
    for (key, value) in [
        ("anyName", json!(cells(|index, _, _| json!(index == 2)))),
        ("anyName", json!(cells(|index, _, _| json!(index % 2 == 0)))),
        ("anyName", json!(format!("..4{}", ".".repeat(78)))),
        ("fixedCells", json!([0, 1, 4, 9, 12])),
    ] {
        assert_refused(&json!({"board": played(), key: value}).to_string(), "it is unclear how");
    }
    assert_refused(
        &json!({"board": played(), "start": &PUZZLE[1..]}).to_string(),
        "the givens cannot be read",
    );
}

#[test]
fn a_related_puzzle_leaves_the_givens_alone() {
    let board = played();
    for other in [format!("made from {PUZZLE}"), PUZZLE.chars().rev().collect()] {
        assert_eq!(only(&format!("puzzle,other\n{board},{other}")).puzzle.to_string(), board);
    }
    let record = only(&format!("puzzle,minimal\n{board},{PUZZLE}"));
    assert_eq!(record.puzzle.to_string(), board);
    assert_noted(&record, "\"minimal\" holds another grid");
}

#[test]
fn a_key_that_splits_the_filled_cells_is_understood_or_refused() {
    let game = |key: &str, given: Value, entry: Value| {
        let cell = |index, digit, is_given| json!({"id": index, "value": digit, key: if is_given { &given } else { &entry }});
        json!(cells(cell)).to_string()
    };
    assert_saved_game(&game("type", json!("given"), json!("user")));
    assert_saved_game(&game("isStatic", json!(true), json!(false)));
    assert_saved_game(&game("userEntered", json!(false), json!(true)));
    for (given, entry) in [(json!("black"), json!("blue")), (json!(0), json!(1)), (json!(null), json!(true))]
    {
        let text = game("ink", given, entry);
        assert_refused(&text, "the key \"ink\" sets some filled cells apart");
        assert_eq!(only_with(&text, &with_entries()).puzzle.to_string(), played());
    }
    assert_eq!(only(&game("ink", json!("black"), json!("black"))).puzzle.to_string(), played());
    let both = cells(|_, digit, is_given| json!({"value": digit, "given": is_given, "locked": true}));
    assert_refused(&json!(both).to_string(), "r1c3: \"given\" and \"locked\" disagree");
}

#[test]
fn a_cells_candidates_count_with_the_entries() {
    let text = json!(cells(|_, digit, _| json!({"value": digit, "candidates": [2, 6]}))).to_string();
    assert_noted(&only(&text), "--with-entries");
    assert!(!only(&text).puzzle.has_pencil_marks());
    assert_eq!(only_with(&text, &with_entries()).puzzle.all_marks().nth(3).unwrap().iter().join(""), "26");
}

#[test]
fn cells_go_where_they_say() {
    for (row, column, first) in [("y", "x", 0), ("row", "col", 1)] {
        let listed = cells(
            |index, digit, _| json!({row: index / 9 + first, column: index % 9 + first, "value": digit}),
        );
        let by_columns = (0..81).map(|index| &listed[index % 9 * 9 + index / 9]).collect_vec();
        assert_eq!(only(&json!(by_columns).to_string()).puzzle.to_string(), played());
    }
}

#[test]
fn lists_in_place_of_digits_are_pencil_marks() {
    let marks = cells(|_, digit, _| if digit == 0 { json!([1, 2, 6]) } else { json!([digit]) });
    let puzzle = only(&json!(marks.chunks(9).collect_vec()).to_string()).puzzle;
    assert_eq!(
        (puzzle.to_string(), puzzle.all_marks().nth(3).unwrap().iter().join("")),
        (played(), "126".to_owned())
    );
    let digits = cells(|_, digit, _| json!(digit));
    assert_eq!(read(json!(vec![digits.chunks(9).collect_vec(); 9]).to_string()).iter().flatten().count(), 9);
}
