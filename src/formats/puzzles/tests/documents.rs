//! JSON and XML.

use serde_json::{Value, json};

use super::*;
use crate::trusted::limits::MAX_LINE_BYTES;

/// The rows of `PUZZLE`, with 0 for an empty cell.
fn nested(cell: impl Fn(u32) -> Value) -> Value {
    rows(PUZZLE, "0", "")
        .iter()
        .map(|row| row.chars().map(|digit| cell(digit.to_digit(10).unwrap())).collect_vec())
        .collect()
}

fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub(super) fn fpuzzles(more: Value) -> Value {
    let grid = nested(|digit| if digit == 0 { json!({}) } else { json!({"value": digit, "given": true}) });
    merged(json!({"size": 9, "grid": grid, "killercage": [], "antiknight": false}), more)
}

pub(super) fn sudokupad(more: Value) -> Value {
    let regions =
        (0..9).map(|b| (0..9).map(|i| [b / 3 * 3 + i / 3, b % 3 * 3 + i % 3]).collect_vec()).collect_vec();
    let cells = nested(|digit| if digit == 0 { json!({}) } else { json!({"value": digit.to_string()}) });
    merged(json!({"cellSize": 50, "cells": cells, "regions": regions, "lines": []}), more)
}

#[track_caller]
fn variant_of(document: &Value) -> String {
    let puzzle = only(&document.to_string()).puzzle;
    assert_eq!(puzzle.to_string(), PUZZLE);
    puzzle.geometry().describe()
}

#[test]
fn arrays_and_objects_give_the_grid() {
    let numbers = nested(Value::from);
    let flat = |rows: Value| {
        rows.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap().clone()).collect::<Value>()
    };
    for document in [
        json!([PUZZLE]),
        json!(rows(PUZZLE, ".", "")),
        json!(rows(PUZZLE, ".", " ")),
        json!([numbers]),
        json!({"board": rows(PUZZLE, "0", " ").join("\n")}),
        json!({"id": 4, "Puzzle": {"grid": numbers}, "ratio": 0.4}),
        json!({"newboard": {"grids": [{"value": numbers, "difficulty": "Easy"}], "results": 1}}),
        json!({"board": SOLUTION, "initial": PUZZLE}),
        nested(|digit| json!(f64::from(digit))),
        nested(|digit| json!({"val": digit})),
        json!({"cells": nested(|digit| json!({"value": digit.max(1), "isGiven": digit > 0}))}),
        flat(nested(|digit| json!({"value": digit.max(1), "editable": digit == 0}))),
        flat(nested(|digit| if digit == 0 { json!("") } else { json!(digit.to_string()) })),
        flat(numbers),
    ] {
        for text in [document.to_string(), format!("// saved\n```json\n{document:#}\n```")] {
            assert_eq!(only(&text).puzzle, PUZZLE.parse().unwrap(), "{text}");
        }
    }
}

#[test]
fn a_bad_item_costs_only_itself() {
    let (good, object) = (Some(PUZZLE.to_owned()), json!({"puzzle": PUZZLE}).to_string());
    let list = format!("{:#}", json!({"puzzles": [PUZZLE, &PUZZLE[1..], PUZZLE]}));
    assert_eq!(outline(&list), [(3, good.clone()), (4, None), (5, good.clone())]);
    for broken in [&object[..30], "{\"puzzle\":", "{\"puzzle\":null}"] {
        assert_eq!(
            outline(&format!("{object}\n{broken}\n{object}")),
            [(1, good.clone()), (2, None), (3, good.clone())]
        );
    }
    let xml = format!("<opensudoku>\n<game data='12'/>\n<game/>\n<game data='{PUZZLE}'/>\n</opensudoku>");
    assert_eq!(outline(&xml), [(2, None), (3, None), (4, good)]);
}

#[test]
fn faults_are_explained() {
    for (document, why) in [
        (json!([]), "no puzzle found"),
        (json!({"puzzle": PUZZLE, "solution": &SOLUTION[1..]}), "the solution cannot be read"),
        (json!({"puzzle": PUZZLE, "solution": "1234341221434321"}), "the solution is 4x4"),
        (json!({"puzzles": [PUZZLE], "solutions": [SOLUTION]}), "beside a list of puzzles"),
        (json!({"puzzle": PUZZLE, "cages": [[0, 1]]}), "killer cages"),
        (json!({"puzzle": PUZZLE, "regions": [[0, 1]]}), "--variant"),
        (nested(|digit| json!(digit == 0)), "r1c1 holds \"false\""),
        (nested(|digit| json!(digit + 1)), "holds \"10\""),
        (nested(|digit| json!({"content": digit})), "r1c1: expected the digit under \"value\""),
        (nested(|digit| json!({"value": digit, "row": 0})), "not listed row by row"),
    ] {
        assert_refused(&document.to_string(), why);
    }
    assert_refused(&nested(Value::from).to_string().replace("]]", "],]"), "trailing comma");
    assert_refused(&format!("{}{}", "[".repeat(100_000), "]".repeat(100_000)), "within 16 levels");
    assert_refused(
        "<opensudoku><folder></opensudoku>",
        "closes \"opensudoku\", which is not the open element",
    );
    assert_refused(&"<opensudoku>".repeat(100_000), "nests more than");
}

#[test]
fn a_document_may_pass_the_limit_of_a_line() {
    let padding = "a".repeat(3 * MAX_LINE_BYTES);
    assert_eq!(only(&json!({"note": padding, "puzzle": PUZZLE}).to_string()).puzzle.to_string(), PUZZLE);
    let xml = format!("<opensudoku><name>{padding}</name><game data='{PUZZLE}'/></opensudoku>");
    assert_eq!(only(&xml).puzzle.to_string(), PUZZLE);
}

#[test]
fn fpuzzles_houses_are_taken() {
    assert_eq!(variant_of(&fpuzzles(json!({}))), "classic 9x9 Sudoku");
    assert!(
        variant_of(&fpuzzles(json!({"diagonal+": true, "diagonal-": true}))).ends_with("plus the x houses")
    );
    assert!(variant_of(&fpuzzles(json!({"diagonal+": true}))).contains("1 extra house (extra1: r1c9 r2c8"));
    assert!(variant_of(&fpuzzles(json!({"diagonal-": true}))).contains("1 extra house (extra1: r1c1 r2c2"));
    assert!(variant_of(&fpuzzles(json!({"disjointgroups": true}))).ends_with("plus the disjoint houses"));
    let window = (2..5).cartesian_product(2..5).map(|(row, column)| format!("R{row}C{column}")).collect_vec();
    assert!(
        variant_of(&fpuzzles(json!({"extraregion": [{"cells": window}]})))
            .contains("(extra1: r2c2 r2c3 r2c4 r3c2")
    );
    let short = fpuzzles(json!({"extraregion": [{"cells": window[1..]}]}));
    assert!(variant_of(&short).ends_with("plus 1 condition (distinct: 1)"));
}

#[test]
fn given_marks_restrict_and_notes_do_not() {
    let mut document = fpuzzles(json!({}));
    document["grid"][0][2] = json!({"givenPencilMarks": [1, 2, 4], "centerPencilMarks": [2, 4, 9]});
    let r1c3 = |options| {
        only_with(&document.to_string(), &options).puzzle.all_marks().nth(2).unwrap().iter().join("")
    };
    assert_eq!([r1c3(ReadOptions::default()), r1c3(with_entries())], ["124", "24"]);
}

#[test]
fn sudokupad_houses_are_taken() {
    assert_eq!(variant_of(&sudokupad(json!({}))), "classic 9x9 Sudoku");
    let lines = json!({"lines": [{"wayPoints": [[0, 0], [9, 9]]}, {"wayPoints": [[9, 0], [0, 9]]}]});
    assert!(variant_of(&sudokupad(lines)).ends_with("plus the x houses"));
    let window = (1..4).cartesian_product(1..4).collect_vec();
    let shading = json!([{"center": [1.5, 1.5], "width": 1, "height": 1}]);
    let extra = json!({"cages": [{"value": "title: Window"}, {"cells": window, "unique": true}], "underlays": shading});
    assert!(variant_of(&sudokupad(extra)).contains("(extra1: r2c2 r2c3 r2c4 r3c2"));
    assert_eq!(variant_of(&sudokupad(json!({"regions": []}))), "9x9 Latin square");
    let plain = only(&sudokupad(json!({"metadata": {"rules": "Normal sudoku rules apply."}})).to_string());
    assert_eq!(plain.unread[0].text, "rules: Normal sudoku rules apply.");
}

#[test]
fn rules_that_are_not_modelled_are_refused_by_name() {
    let some = json!([{"cells": ["R1C3"]}]);
    for (key, name) in [("line", "it has no \"lines\""), ("somethingnew", "\"somethingnew\" is unknown")] {
        assert_refused(&fpuzzles(json!({key: some})).to_string(), name);
    }
    let mut shaded = fpuzzles(json!({}));
    shaded["grid"][0][2]["c"] = json!("#A8A8A8");
    for (document, name) in [
        (shaded, "a shaded cell"),
        (fpuzzles(json!({"ruleset": "Digits differ along each diagonal."})), "--variant"),
        (sudokupad(json!({"cages": [{"value": "rules: Anti-knight."}]})), "anti-knight"),
        (sudokupad(json!({"arrows": some})), "arrows"),
        (sudokupad(json!({"overlays": [{"center": [0.5, 1], "width": 0.3, "height": 0.3}]})), "drawn shapes"),
        (sudokupad(json!({"metadata": {"windoku": true}})), "may be a rule"),
        (sudokupad(json!({"metadata": {"norowcol": true}})), "may be a rule"),
    ] {
        assert_refused(&document.to_string(), name);
    }
}
