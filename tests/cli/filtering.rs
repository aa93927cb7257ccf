//! `--only`, `--format input` and `--keep`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::*;

const GOOD: &str = "1..4.4..2..3.3.1";
const OTHER: &str = "12.4.4..2..3.3.1";
const LOOSE: &str = "1..4.4..........";

/// What a filter leaves of a file, byte for byte.
fn left(file: impl AsRef<[u8]>, only: &str) -> Vec<u8> {
    let mut command = assert_cmd::Command::new(BINARY);
    let output = command
        .args(["certify", "-", "--format=input", "--only", only])
        .write_stdin(file.as_ref())
        .output()
        .unwrap();
    assert!(!String::from_utf8_lossy(&output.stderr).contains("cannot cut"), "{output:?}");
    output.stdout
}

#[track_caller]
fn assert_splits(file: &str, good: &str, bad: &str) {
    let filled = |text: &str| text.replace("GOOD", GOOD).replace("OTHER", OTHER).replace("LOOSE", LOOSE);
    assert_eq!(String::from_utf8(left(filled(file), "passed")).unwrap(), filled(good));
    assert_eq!(String::from_utf8(left(filled(file), "failed")).unwrap(), filled(bad));
}

#[test]
fn only_hides_results_but_not_the_summary_or_the_exit_code() {
    let file = format!("{GOOD}\n{LOOSE}\n11..............\n");
    let run = piped(&["certify", "-", "--only", "unique,unsolvable"], &*file)
        .exits(1)
        .says("3 puzzles: 1 multiple");
    assert_eq!(run.stdout, "-:1: unique 1234341221434321\n-:3: unsolvable\n");
    assert_eq!(piped(&["rate", "-", "--only=failed"], &*file).stdout, "-:2: multiple\n-:3: unsolvable\n");
    piped(&["certify", "-", "--only=valid"], &*file)
        .exits(2)
        .says("--only valid: it is not one of unique, multiple");
}

#[test]
fn a_table_splits_into_good_and_bad_rows_with_all_their_bytes() {
    assert_splits(
        "\u{feff}# a bank\r\nid;puzzle;note\r\n1;GOOD;\"two\r\n\r\nlines\"\r\n2;LOOSE;=x\r\n3;1..4;cut\r\n4;OTHER;",
        "\u{feff}# a bank\r\nid;puzzle;note\r\n1;GOOD;\"two\r\n\r\nlines\"\r\n4;OTHER;\n",
        "\u{feff}# a bank\r\nid;puzzle;note\r\n2;LOOSE;=x\r\n3;1..4;cut\r\n",
    );
    assert_splits("id,puzzle\n1,GOOD\n", "id,puzzle\n1,GOOD\n", "id,puzzle\n");
    assert_splits(
        "| id | puzzle |\n|---|---|\n| 1 | LOOSE |\n| 2 | GOOD |\n",
        "| id | puzzle |\n|---|---|\n| 2 | GOOD |\n",
        "| id | puzzle |\n|---|---|\n| 1 | LOOSE |\n",
    );
    // A unique puzzle with a wrong solution is a bad row.
    let wrong = "GOOD,1234341221434312\n";
    assert_splits(
        &format!("puzzle,solution\n{wrong}"),
        "puzzle,solution\n",
        &format!("puzzle,solution\n{wrong}"),
    );
    let latin = [b"name,puzzle\nCaf\xe9,", GOOD.as_bytes(), b"\n"].concat();
    assert_eq!(left(&latin, "unique"), latin);
}

#[test]
fn tables_with_one_header_become_one_table() {
    let scratch = Scratch::new();
    let files = [("a.csv", GOOD), ("b.csv", OTHER)]
        .map(|(name, puzzle)| scratch.file(name, format!("id,puzzle\n1,{puzzle}")));
    let run = certoku(&["certify", &files[0], &files[1], "--format=input"]).exits(0);
    assert_eq!(run.stdout, format!("id,puzzle\n1,{GOOD}\n1,{OTHER}\n"));
}

#[test]
fn json_stays_json_of_the_same_shape() {
    assert_splits(
        "{\"id\": 1, \"puzzle\": \"LOOSE\"}\n{\"puzzle\": \"GOOD\", \"n\": 1.10}\n{\"puzzle\": \n{\"puzzle\": \"OTHER\"}\n",
        "{\"puzzle\": \"GOOD\", \"n\": 1.10}\n{\"puzzle\": \"OTHER\"}\n",
        "{\"id\": 1, \"puzzle\": \"LOOSE\"}\n{\"puzzle\": \n",
    );
    assert_splits(r#"["LOOSE","GOOD","OTHER"]"#, "[\"GOOD\",\"OTHER\"]\n", "[\"LOOSE\"]\n");
    assert_splits(
        "{\n  \"name\": \"bank\",\n  \"puzzles\": [\n    {\"puzzle\": \"GOOD\"},\n    {\"puzzle\": \"LOOSE\"}\n  ],\n  \"year\": 2\n}\n",
        "{\n  \"name\": \"bank\",\n  \"puzzles\": [\n    {\"puzzle\": \"GOOD\"}\n  ],\n  \"year\": 2\n}\n",
        "{\n  \"name\": \"bank\",\n  \"puzzles\": [\n    {\"puzzle\": \"LOOSE\"}\n  ],\n  \"year\": 2\n}\n",
    );
    assert_splits(r#"[{"puzzle":"GOOD"}]"#, "[{\"puzzle\":\"GOOD\"}]\n", "[]\n");
}

#[test]
fn a_grid_takes_its_title_its_borders_and_its_solution_along() {
    let grid =
        |puzzle: &str| puzzle.as_bytes().chunks(4).map(|row| String::from_utf8_lossy(row) + "\n").join("");
    let boxed =
        |puzzle| format!("+----+\n{}+----+\n", grid(puzzle).lines().map(|row| format!("|{row}|\n")).join(""));
    for (good, bad) in [
        (format!("Grid 01\n{}", grid(GOOD)), format!("Grid 02\n{}", grid(LOOSE))),
        (format!("# easy\n{GOOD}\nSolution: 1234341221434321\n\n"), format!("# loose\n{LOOSE}\n\n")),
        (boxed(GOOD) + "\n", boxed(LOOSE) + "\n"),
        (format!("{}Difficulty: easy\n\n", grid(GOOD)), format!("{}Difficulty: none\n\n", grid(LOOSE))),
    ] {
        assert_splits(&format!("{good}{bad}{good}"), &good.repeat(2), &bad);
    }
}

#[test]
fn every_form_is_copied_so_that_it_reads_the_same_or_is_refused_aloud() {
    let mut refused = Vec::new();
    for file in ["forms", "setters"]
        .iter()
        .flat_map(|folder| std::fs::read_dir(root().join("fixtures/puzzles").join(folder)).unwrap())
    {
        let (file, scratch) = (file.unwrap().path(), Scratch::new());
        let copied =
            assert_cmd::Command::new(BINARY).args(["dedupe", "--format=input"]).arg(&file).output().unwrap();
        if String::from_utf8_lossy(&copied.stderr).contains("cannot cut this puzzle out") {
            assert_eq!(copied.status.code(), Some(2));
            refused.push(file.file_name().unwrap().display().to_string());
            continue;
        }
        let puzzles = |path: &str| {
            let results = certoku(&["dedupe", path, "--format=json"]).objects();
            results
                .iter()
                .map(|it| [&it["puzzle"], &it["removed"], &it["conditions"]].map(Value::clone))
                .collect_vec()
        };
        assert_eq!(
            puzzles(&scratch.file("copy", copied.stdout)),
            puzzles(file.to_str().unwrap()),
            "{file:?}"
        );
    }
    assert_eq!(refused, ["solo.sav"]);
}

#[test]
fn kept_columns_and_keys_go_into_every_format() {
    let table = format!("ID,puzzle,source\n007,{GOOD},\"=a \"\"b\"\"\"\n8,1..4,c\n");
    let with = |format| piped(&["certify", "-", "--keep=id,source", "--format", format], &*table).exits(2);
    let kept = with("json").objects().iter().map(|object| object["kept"].clone()).collect_vec();
    assert_eq!(kept, [json!({"id": "007", "source": "=a \"b\""}), json!({"id": "8", "source": "c"})]);
    with("csv").prints(",error,id,kept.source\n").prints(",007,\"'=a \"\"b\"\"\"\n");
    with("text")
        .prints("unique 1234341221434321 (id=007, source==a \"b\")\n-:3: unreadable (id=8, source=c)\n");

    let row = format!(
        r#"{{"id": 12345678901234567890123, "meta": {{"by": "a\u001b"}}, "puzzles": ["{GOOD}", "{LOOSE}"]}}"#
    );
    let run = piped(&["rate", "-", "--keep=id,meta.by,typo", "--format=json"], row)
        .says("--keep typo: a puzzle has no such");
    assert_eq!(
        run.stdout
            .matches(r#""kept":{"id":12345678901234567890123,"meta.by":"a\u001b","typo":null}}"#)
            .count(),
        2,
        "{run:?}"
    );
}

#[test]
fn options_that_cannot_work_are_refused() {
    certoku(&["generate", "--seed=1", "--format=input"]).exits(2).says("is not given any");
    certoku(&["check", "fixtures/certificates/format-1.jsonl", "--keep=id"])
        .exits(2)
        .says("is not given any");
    certoku(&["certify", GOOD, "--format=input", "--shard=1/2"]).exits(2).says("takes no --shard");
    certoku(&["minimize", GOOD, "--format=input", "--count=2"]).exits(2).says("several results");
}
