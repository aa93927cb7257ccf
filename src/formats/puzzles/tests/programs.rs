//! What Solo, OpenSudoku, SudokuPad and f-puzzles write.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::documents::{fpuzzles, sudokupad};
use super::workbooks::xlsx;
use super::*;
use crate::trusted::grid::Cell;

const SOLO: &str = include_str!("../../../../fixtures/puzzles/forms/solo.txt");
const SOLO_SAVE: &str = include_str!("../../../../fixtures/puzzles/forms/solo.sav");
const SHORT_LINK: &str = include_str!("../../../../fixtures/puzzles/forms/sudokupad-short-link.txt");
const LONG_LINK: &str = include_str!("../../../../fixtures/puzzles/forms/sudokupad-link.txt");

fn houses(text: &str) -> String {
    only(text).puzzle.geometry().describe()
}

fn unread(text: &str) -> Vec<(usize, String)> {
    only(text).unread.into_iter().map(|unread| (unread.line, unread.text)).collect()
}

#[test]
fn solo_ids_give_their_grids_and_houses() {
    let page = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#";
    for text in
        [format!("{page}{SOLO}"), page.to_owned() + &SOLO.replace(':', "%3A"), format!("Monday: {SOLO}")]
    {
        assert_eq!(only(&text).puzzle, PUZZLE.parse().unwrap(), "{text}");
    }
    assert_eq!(only("2x2:b3_4h2_4b").puzzle.to_string(), "..34........24..");
    assert!(houses(&SOLO.replace("3x3", "3x3xdb")).ends_with("plus the x houses"));
    let first_box = |id: &str| {
        let puzzle = only(id).puzzle;
        let geometry = puzzle.geometry();
        geometry.house(geometry.box_of(Cell::at(0, 0)).unwrap()).cells().iter().join(" ")
    };
    assert_eq!(first_box("2x3:1zi"), "r1c1 r1c2 r1c3 r2c1 r2c2 r2c3");
    assert_eq!(first_box("3x2:1zi"), "r1c1 r1c2 r2c1 r2c2 r3c1 r3c2");
    assert!(houses("4j:1o,b__b__caa__c_").contains("b1: r1c1 r1c2 r1c3 r2c1"));
    assert_eq!(only("3x4:12_1zzzzzl").puzzle.marks(Cell::at(0, 0)).iter().join(""), "12");
}

#[test]
fn solo_ids_without_a_sound_grid_say_why() {
    for (text, why) in [
        ("3x3db#529619113385357", "random seed"),
        (&SOLO[..40], "cut short: it has"),
        (&SOLO.replace("5_3", "53"), "\"53\" is not a digit"),
        ("4j:1a2a3k", "has no regions"),
        ("4j:1o,b___aa_aa_a__", "regions do not fit"),
        (&SOLO_SAVE.replace("4:Solo", "4:Keen"), "only Solo"),
        (&SOLO_SAVE[..120], "cut short"),
    ] {
        assert_refused(text, why);
    }
    for label in ["3x3:", "9x9:", "3x3:easy\n"] {
        assert_eq!(only(&format!("{label}{}", PUZZLE.replace('.', "0"))).puzzle.to_string(), PUZZLE);
    }
}

#[test]
fn a_solo_save_is_played_to_its_position() {
    let moves = "MOVE    :6:R2,0,4\nMOVE    :6:P3,0,2\nMOVE    :6:P3,0,6\nMOVE    :6:R5,0,8\n";
    let save = SOLO_SAVE.replace("STATEPOS:1:1", "STATEPOS:1:4") + moves;
    assert_eq!(only(&save).puzzle.to_string(), PUZZLE);
    assert_noted(&only(&save), "--with-entries");
    let played = only_with(&save, &with_entries()).puzzle;
    assert_eq!(played.to_string(), PUZZLE.replacen('.', "4", 1));
    assert_eq!(played.all_marks().nth(3).unwrap().iter().join(""), "26");
}

#[test]
fn every_version_of_opensudoku_is_read() {
    for (version, attribute, none, notes) in [
        (1, "data", "-", "2,6,"),
        (2, "data", "0", "34|"),
        (3, "data", "0", "34"),
        (4, "cells_data", "0|0", "2|32"),
        (5, "cells_data", "0|0|7", "34|0|1"),
    ] {
        let cell = |digit| if digit == '.' { format!("0|{notes}|1|") } else { format!("{digit}|{none}|0|") };
        let cells = PUZZLE.chars().map(cell).join("");
        let xml = |cells: &str| {
            format!(
                "<opensudoku><game created='1700000000000' {attribute}='version: {version}&#10;{cells}'/></opensudoku>"
            )
        };
        assert_eq!(only(&xml(&cells)).puzzle, PUZZLE.parse().unwrap());
        assert_eq!(unread(&xml(&cells)), []);
        assert_eq!(
            only_with(&xml(&cells), &with_entries()).puzzle.all_marks().nth(2).unwrap().iter().join(""),
            "26"
        );
        assert_refused(&xml(&cells[2..]), "not 81 cells");
    }
}

#[test]
fn a_grid_elsewhere_in_the_xml_is_unread() {
    let xml = format!("<opensudoku>\n<game data='{PUZZLE}'/>\n<spare>\n{SOLUTION}</spare></opensudoku>");
    assert_eq!(unread(&xml), [(4, SOLUTION.to_owned())]);
    assert_refused(&format!("<opensudoku><spare grid='{PUZZLE}'/></opensudoku>"), "may be a grid");
}

#[test]
fn sudokupads_links_are_unpacked() {
    let link = |short: &str| format!("https://sudokupad.app/ctc{}", lz_str::compress_to_base64(short));
    let cells = "ce:[[{v:1},,,],[,,{v:'2'},],[,,,],[,,,{v:4}]]";
    let latin = link(&format!(r"{{{cells},ca:[{{v:'rules: It\'s plain, [,t]',hidden:t,c:#F,c1:00ff00}}]}}"));
    assert_eq!(only(&latin).puzzle.to_string(), "1.....2........4");
    assert_eq!(houses(&latin), "4x4 Latin square");
    assert_eq!(unread(&latin), [(1, "rules: It's plain, [,t]".to_owned())]);
    assert_eq!(only(&LONG_LINK.replace('+', "%2B")).puzzle, PUZZLE.parse().unwrap());
    assert!(houses(&SHORT_LINK.replace("*t", "*xt")).ends_with("plus the x houses"));
    assert!(houses(&SHORT_LINK.replace("*tExample", "w")).ends_with("plus the windoku houses"));
    assert_eq!(houses(&SHORT_LINK.replace("Example", "a**x%20w*aMax")), "classic 9x9 Sudoku");
    let solved = only(&format!("{} {SOLUTION}", LONG_LINK.trim()));
    assert_eq!(solved.claimed_solution.unwrap().to_string(), SOLUTION);
    for (text, why) in [
        (&*link(&format!("{{{cells},l:[{{wp:[[0.5,0.5],[1.5,1.5]]}}]}}")), "drawn lines"),
        (&LONG_LINK[..200], "cut short"),
        (&SHORT_LINK[..45], "cut short"),
        (&SHORT_LINK.replace("*t", "*k"), "an unknown rule"),
        ("https://sudokupad.app/abcdefghij", "on a server"),
        (&LONG_LINK.replace("sclN4", "pack"), "a pack of puzzles"),
    ] {
        assert_refused(text, why);
    }
}

#[test]
fn sudokupads_global_rules_are_houses_or_refused() {
    let group = (0..9).map(|place| [place / 3 * 3, place % 3 * 3]).collect_vec();
    let disjoint =
        json!({"global": ["disjoint"], "cages": [{"cells": group, "unique": true, "type": "disjoint"}]});
    assert_eq!(only(&sudokupad(disjoint).to_string()).puzzle.geometry().houses().len(), 36);
    assert_refused(&sudokupad(json!({"global": ["disjoint", "antiqueen"]})).to_string(), "\"antiqueen\"");
    let all = (0..9).cartesian_product(0..9).collect_vec();
    let boxless = json!({"regions": null, "cages": [{"cells": all, "unique": false, "hidden": true}]});
    assert_eq!(houses(&sudokupad(boxless).to_string()), "9x9 Latin square");
}

#[test]
fn metadata_and_plain_values_change_nothing() {
    for more in [
        json!({"solution": vec![0; 81]}),
        json!({"solution": ".".repeat(81)}),
        json!({"metadata": {"source": "R1C1", "antiknight": false, "rating": 3}}),
        json!({"successMessage": "Well done", "tags": ["easy", "daily"], "saved": {"day": 2, "month": 5}}),
    ] {
        for document in [fpuzzles(more.clone()), sudokupad(more)] {
            assert_eq!(only(&document.to_string()), only(PUZZLE), "{document}");
        }
    }
    let cage = |label: String| fpuzzles(json!({"cage": [{"cells": [], "value": label}]})).to_string();
    assert_eq!(only(&cage("msgcorrect: Well done".into())), only(PUZZLE));
    assert_eq!(only(&cage(format!("solution: {SOLUTION}"))).claimed_solution.unwrap().to_string(), SOLUTION);
    assert_eq!(conditions(&only(&cage("antiknight: true".into()))), ["anti-knight"]);
    assert_refused(
        &fpuzzles(json!({"cage": [{"cells": ["R1C3"], "value": "a: 5"}]})).to_string(),
        "\"cage\"",
    );
}

#[test]
fn an_unknown_key_with_cells_is_refused() {
    for value in [
        json!("r1c3 r1c4"),
        json!(["R1C3"]),
        json!([[0, 2]]),
        json!([{"x": 1, "y": 2}]),
        json!({"R1C3": "red"}),
        json!({"inner": {"path": [2, 3]}}),
    ] {
        assert_refused(&fpuzzles(json!({"novel": value})).to_string(), "\"novel\" is unknown");
        assert_refused(&sudokupad(json!({"metadata": {"novel": value}})).to_string(), "\"novel\" is unknown");
    }
}

/// Puts a member into the object with this number, in the order of a walk. False if there are too few.
fn insert(value: &mut Value, skipped: &mut usize, key: &str, member: &Value) -> bool {
    match value {
        Value::Object(object) if *skipped == 0 => object.insert(key.to_owned(), member.clone()).is_none(),
        Value::Object(object) => {
            *skipped -= 1;
            object.values_mut().any(|inner| insert(inner, skipped, key, member))
        }
        Value::Array(items) => items.iter_mut().any(|inner| insert(inner, skipped, key, member)),
        _ => false,
    }
}

#[test]
fn a_second_grid_is_never_lost_in_silence() {
    let random = &mut ChaCha8Rng::seed_from_u64(12);
    let other: String = PUZZLE.chars().rev().collect();
    let other_rows = rows(&other, "0", "");
    let among = |pieces: &[&str], added: &str, random: &mut ChaCha8Rng| {
        let (before, after) = pieces.split_at(random.random_range(1..pieces.len()));
        [before, &[added], after].concat().concat()
    };
    for _ in 0..150 {
        let name: String = (0..6).map(|_| random.random_range('a'..='z')).collect();
        let line =
            [other.clone(), other_rows.concat(), format!("see {other} too")].choose(random).unwrap().clone();
        let mut files = Vec::new();

        let member =
            [json!(line), json!(other_rows), json!({"inner": [line]})].choose(random).unwrap().clone();
        let extras =
            json!({"metadata": {"title": "A"}, "settings": {"timer": 1}, "cages": [{"value": "title: A"}]});
        for mut document in
            [fpuzzles(json!({"cage": [{"value": "a: b"}], "metadata": {}})), sudokupad(extras)]
        {
            let mut place = *[0, 1, 2, 40, 82, 83].choose(random).unwrap();
            assert!(insert(&mut document, &mut place, &name, &member));
            let link =
                format!("https://sudokupad.app/fpuz{}", lz_str::compress_to_base64(&*document.to_string()));
            files.extend([document.to_string().into_bytes(), link.into_bytes()]);
        }

        let game = format!("<game data='{PUZZLE}'");
        let elements = [
            format!("<{name}>{line}</{name}>"),
            format!("<{name} {name}='{line}'/>"),
            format!("<!-- {line} -->"),
            format!("<![CDATA[{}]]>", other_rows.join("\n")),
            other_rows.iter().map(|row| format!("<{name}>{row}</{name}>")).join(""),
        ];
        let xml = ["<opensudoku>", "<folder>", &format!("{game}/>"), "</folder>", "</opensudoku>"];
        files.push(among(&xml, elements.choose(random).unwrap(), random).into_bytes());
        files.push(format!("<opensudoku>{game} {name}='{line}'/></opensudoku>").into_bytes());

        let word = [SOLO, SHORT_LINK, LONG_LINK].choose(random).unwrap().trim();
        let beside = [&*line, "2x2:b3_4h2_4b"].choose(random).copied().unwrap();
        files.push(among(&["", &format!(" {word} "), ""], beside, random).into_bytes());
        let save = SOLO_SAVE.split_inclusive('\n').chain([""]).collect_vec();
        files.push(among(&save, &format!("{line}\n"), random).into_bytes());

        let (grid, cell) = (rows(PUZZLE, "", ",").join("\n"), ",".repeat(random.random_range(0..12)) + &line);
        let sheets = [
            vec![grid.clone(), cell.clone()],
            vec![format!("{grid}\n\n{cell}")],
            vec![format!("{cell}\n{grid}")],
        ];
        files.push(xlsx(&sheets.choose(random).unwrap().iter().map(String::as_str).collect_vec()));

        for file in files {
            let items = read(&file);
            let is_silent = matches!(&items[..], [Ok(record)] if record.unread.is_empty());
            assert!(!is_silent && !items.is_empty(), "{}", String::from_utf8_lossy(&file));
        }
    }
}
