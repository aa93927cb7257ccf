use serde_json::{Value, json};

use super::file::split;
use super::*;
use crate::certify::Prover;
use crate::testing::*;
use crate::trusted::kernel::Certificate;

fn unique() -> Value {
    serde_json::from_str(&Prover::default().certify(&easter_monster()).unwrap().certificate().to_json())
        .unwrap()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Certificate, CertificateError> {
    let mut json = unique();
    edit(&mut json);
    Certificate::from_json(&json.to_string())
}

#[test]
fn a_certificate_reads_back_as_it_was() {
    let mut random = seeded(6);
    for _ in 0..100 {
        let puzzle = random_state(&geometry(6, &[]), &mut random);
        let certificate = Prover::default().count(&puzzle, 5).unwrap().into_certificate();
        assert_eq!(Certificate::from_json(&certificate.to_json()), Ok(certificate));
    }
}

#[test]
fn tampering_is_rejected_with_its_reason() {
    type Edit = fn(&mut Value);
    let cases: [(Edit, &str); 8] = [
        (|json| json["claim"] = json!("unsolvable"), "its evidence proves \"unique\""),
        (|json| json["assumptions"] = json!(["r1c2=7"]), "its evidence proves \"unique-if-assumed\""),
        (|json| drop(json.as_object_mut().unwrap().remove("proof")), "its evidence proves \"solvable\""),
        (|json| drop(json["houses"].as_array_mut().unwrap().remove(3)), "house number 4 must be r4"),
        (|json| json["houses"][20]["cells"][0] = json!("r1c8"), "lists r1c8 twice"),
        (|json| json["removed"] = json!(["n1r1c1"]), "changes the givens"),
        (|json| json["proof"] = json!("( r1c2=77 )"), "move 1 of a proof"),
        (|json| json["support"] = json!([]), "the evidence must be"),
    ];
    for (edit, why) in cases {
        let error = edited(edit).unwrap_err();
        assert!(matches!(&error, CertificateError::Rejected(said) if said.contains(why)), "{why}: {error:?}");
    }
}

#[test]
fn other_formats_and_fields_are_refused() {
    assert!(edited(|json| json["format"] = json!(3)).unwrap_err().to_string().contains("has format 3"));
    assert!(
        edited(|json| json["variant"] = json!("classic"))
            .unwrap_err()
            .to_string()
            .contains("unknown field `variant`")
    );
}

#[test]
fn an_added_house_never_passes_as_classic() {
    // Any cells that hold nine different digits in the solution make a house that the evidence survives.
    let mut random = seeded(7);
    let solution = Prover::default().certify(&easter_monster()).unwrap().certificate().solutions()[0].clone();
    for name in ["b10", "x1", "r10", "classic"].iter().cycle().take(40) {
        let of_digit = |digit| {
            rand::seq::IteratorRandom::choose(
                solution.candidates().filter(|candidate| candidate.digit == digit),
                &mut random,
            )
        };
        let cells: Vec<String> = geometry(9, &[])
            .digits()
            .iter()
            .filter_map(of_digit)
            .map(|candidate| candidate.cell.to_string())
            .collect();
        let certificate = edited(|json| {
            json["houses"].as_array_mut().unwrap().push(json!({ "name": name, "cells": cells }))
        })
        .unwrap();
        let geometry = certificate.puzzle().geometry();
        assert!(
            geometry.describe().starts_with("9x9 Sudoku with 3x3 boxes, plus 1 extra house"),
            "{}",
            geometry.describe()
        );
        assert!(!geometry.has_same_houses(easter_monster().geometry()) && !geometry.is_classic());
    }
}

#[test]
fn certificates_split_by_line_or_pretty_printed() {
    let (line, pretty) = (unique().to_string(), serde_json::to_string_pretty(&unique()).unwrap());
    let text = format!("\u{feff}{line}\r\n\r\n{}\n{pretty}\n{line}", &line[..50]);
    let texts: Vec<(usize, String)> = split(text.as_bytes()).map(Result::unwrap).collect();
    let read: Vec<(usize, bool)> =
        texts.iter().map(|(line, text)| (*line, Certificate::from_json(text).is_ok())).collect();
    assert_eq!(read, [(1, true), (3, false), (4, true), (4 + pretty.lines().count(), true)]);
    assert_eq!(Certificate::read_all(text.as_bytes()).flatten().count(), 3);
}

#[test]
fn damaged_certificates_never_panic_or_prove_a_falsehood() {
    let mut random = seeded(8);
    let stored = concat!(
        include_str!("../../../fixtures/certificates/format-1.jsonl"),
        include_str!("../../../fixtures/certificates/compact.jsonl")
    );
    let small: Vec<&str> =
        stored.lines().filter(|line| line.contains("\"side\":4") && !line.contains("conditions")).collect();
    let words = [
        "! ",
        "( ",
        ") ",
        "#0 ",
        "#4294967295",
        "r1c1 ",
        "r64c64=64",
        "b9n1 ",
        "0",
        "99",
        "\"",
        ",",
        "null",
        "[]",
        ".",
        "1",
        "2",
        "é",
    ];
    let mut accepted = 0;
    for text in small.iter().cycle().take(20_000) {
        for (_, text) in split(&mutated(text.as_bytes(), &words, &mut random)[..]).flatten() {
            if let Ok(certificate) = Certificate::from_json(&text) {
                let all = solutions(certificate.puzzle(), certificate.assumptions(), usize::MAX);
                assert!(certificate.solutions().iter().all(|solution| all.contains(solution)), "{text}");
                assert!(!certificate.is_exhaustive() || all.len() == certificate.solutions().len(), "{text}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 0, "no damage was harmless, so nothing was compared");
}
