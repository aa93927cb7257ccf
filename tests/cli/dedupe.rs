//! `dedupe`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::*;

/// Transposed, with the first two bands swapped, and with each digit replaced by the next.
fn disguised(puzzle: &str) -> String {
    let cell = |(row, column): (usize, usize)| match puzzle.as_bytes()
        [column * 9 + [3, 4, 5, 0, 1, 2, 6, 7, 8][row]]
    {
        b'.' => '.',
        digit => char::from(b'1' + (digit - b'0') % 9),
    };
    (0..9).cartesian_product(0..9).map(cell).collect()
}

#[test]
fn a_disguised_copy_in_another_file_is_found() {
    let scratch = Scratch::new();
    let train = scratch.file("train.txt", format!("{NEEDS_LENGTH_5}\n{EASTER_MONSTER}\n"));
    let near = EASTER_MONSTER.replacen('9', "8", 1);
    let test = scratch.file("test.csv", format!("id,puzzle\n1,{near}\n2,{}\n", disguised(EASTER_MONSTER)));
    let results = certoku(&["dedupe", &train, &test, "--format=json"])
        .exits(1)
        .says("3 distinct, 1 duplicate")
        .objects();
    let firsts = results.iter().map(|result| result["duplicate_of"].clone()).collect_vec();
    assert_eq!(firsts, [Value::Null, Value::Null, Value::Null, json!({"source": train, "line": 2})]);
    assert!(results[0].as_object().unwrap().contains_key("duplicate_of"));
    assert_eq!(results[3]["canonical"], results[1]["canonical"]);
    certoku(&["dedupe", &train, &test, "--only=duplicate"])
        .prints(&format!("{test}:3: duplicate of {train}:2\n"));
    certoku(&["dedupe", &train]).exits(0);
    certoku(&["dedupe", &train, "--shard=1/2"]).exits(2).says("another shard");
}

#[test]
fn the_transformation_leads_to_the_canonical_form() {
    let result = certoku(&["dedupe", EASTER_MONSTER, "--format=json"]).exits(0).object();
    let moves = &result["transformation"];
    let number = |list: &str, index: usize| moves[list][index].as_u64().unwrap() as usize - 1;
    let cell = |(row, column): (usize, usize)| {
        let (row, column) = (number("rows", row), number("columns", column));
        match EASTER_MONSTER.as_bytes()
            [if moves["transposed"] == true { column * 9 + row } else { row * 9 + column }]
        {
            b'.' => '.',
            digit => char::from(b'1' + number("digits", usize::from(digit - b'1')) as u8),
        }
    };
    assert_eq!(result["canonical"], (0..9).cartesian_product(0..9).map(cell).collect::<String>());
}

#[test]
fn the_first_of_many_copies_is_the_one_that_stays_on_any_number_of_threads() {
    let file = format!("{EASTER_MONSTER}\n{NEEDS_LENGTH_5}\n{}\n", disguised(NEEDS_LENGTH_5)).repeat(200);
    let run = piped(&["dedupe", "-", "--jobs=4", "--only=distinct", "--format=input"], file).exits(1);
    assert_eq!(run.stdout, format!("{EASTER_MONSTER}\n{NEEDS_LENGTH_5}\n"));
}

#[test]
fn the_same_givens_under_other_rules_or_marks_are_no_copy() {
    let row = |more: &str| format!("{{\"puzzle\": \"{}\"{more}}}\n", "1".to_owned() + &".".repeat(15));
    let file = [
        row(""),
        row(r#", "conditions": [{"kind": "anti-king"}]"#),
        row(r#", "removed": ["n2r4c4"]"#),
        row(r#", "conditions": [{"kind": "anti-king"}]"#),
    ]
    .concat();
    let verdicts = piped(&["dedupe", "-", "--format=json"], file)
        .objects()
        .iter()
        .map(|it| it["verdict"].clone())
        .collect_vec();
    assert_eq!(verdicts, ["distinct", "distinct", "distinct", "duplicate"]);
}
