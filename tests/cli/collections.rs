//! Collections go through the search in lanes, and must get the answers that their puzzles get alone.

use itertools::Itertools;
use serde_json::Value;

use crate::support::*;

const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

/// Unique, several, none, unreadable, smaller, and larger than the lanes take.
fn mixed() -> String {
    let clash = EASTER_MONSTER.replacen('.', "1", 1);
    let large = certoku(&["generate", "--box=5x5", "--rules=totem", "--seed=1"]).exits(0).stdout;
    [
        EASTER_MONSTER,
        TWO_SOLUTIONS,
        &clash,
        &EASTER_MONSTER[1..],
        NEEDS_LENGTH_5,
        "1..4.4..2..3.3.1",
        large.trim(),
    ]
    .join("\n")
        + "\n"
}

fn fields(run: &Run, names: &[&str]) -> Vec<Vec<Value>> {
    run.objects().iter().map(|object| names.iter().map(|name| object[name].clone()).collect()).collect()
}

#[test]
fn a_mixed_collection_gets_the_answers_of_varisat_in_order() {
    let file = mixed().repeat(2);
    let with = |engine| piped(&["certify", "-", "--format=json", "--count=5", engine], &*file).exits(2);
    let (ours, theirs) = (with("--engine=auto"), with("--engine=varisat"));
    let names = ["line", "puzzle", "verdict", "count", "count_exact"];
    assert_eq!(fields(&ours, &names), fields(&theirs, &names));
    let engines = ours
        .objects()
        .iter()
        .take(7)
        .map(|object| object["engines"][0].as_str().unwrap_or("-").to_owned())
        .join(" ");
    assert_eq!(engines, "native native native - native native varisat");
}

#[test]
fn the_output_is_the_same_from_a_pipe_on_several_threads_and_with_any_vectors() {
    let (scratch, sparse) = (Scratch::new(), NEEDS_LENGTH_5.replacen(['3', '4', '5'], ".", 3));
    let text = format!("{sparse}\n{TWO_SOLUTIONS}\n{NEEDS_LENGTH_5}\n").repeat(20);
    let file = scratch.file("many.txt", &text);
    let expected = certoku(&["certify", &file, "--jobs=1"]).exits(1).stdout.replace(&file, "-");
    assert_eq!(piped(&["certify", "-", "--jobs=3"], &*text).stdout, expected);
    #[cfg(unix)]
    assert_eq!(
        program("env", &["CERTOKU_VECTORS=portable", BINARY, "certify", "-"], &*text).stdout,
        expected
    );
}

#[test]
fn compact_certificates_prove_what_the_full_ones_do() {
    let scratch = Scratch::new();
    let (file, full, compact) =
        (scratch.file("mixed.txt", mixed()), scratch.path("full"), scratch.path("compact"));
    certoku(&["certify", &file, "--certificate", &full]).exits(2);
    certoku(&["certify", &file, "--certificate", &compact, "--compact"]).exits(2);
    let claims = |path: &str| certoku(&["check", path]).exits(0).stdout.replace(path, "");
    assert_eq!(claims(&compact), claims(&full));
    assert!(read(&full).lines().all(|line| line.starts_with(r#"{"format":1,"#)));
    let typical = read(&compact).lines().nth(3).unwrap().to_owned();
    assert!(typical.contains(NEEDS_LENGTH_5) && typical.len() < 400, "{typical}");
    certoku(&["certify", &file, "--compact"]).exits(2).says("--certificate");
}

#[test]
fn one_puzzle_a_variant_and_conditions_can_be_compact_too() {
    let scratch = Scratch::new();
    let saved = scratch.path("compact");
    for (variant, evidence) in [
        ("x", r#""cases":"#),
        ("fixtures/variants/jigsaw.toml", r#""cases":"#),
        ("anti-knight", r#""proof":"#),
    ] {
        let game = certoku(&["generate", "--side=4", "--seed=1", "--variant", variant]).exits(0).stdout;
        let file = scratch.file("game.txt", game);
        certoku(&["certify", &file, "--variant", variant, "--certificate", &saved, "--compact"]).exits(0);
        assert!(
            read(&saved).contains(evidence) && !read(&saved).contains(r#""name":"r1""#),
            "{}",
            read(&saved)
        );
        certoku(&["check", &saved, "--puzzle", &file, "--variant", variant])
            .exits(0)
            .prints("accepted: unique");
        certoku(&["check", &saved, "--box=2x2"]).exits(1).says("it is about a");
    }
}

#[test]
fn a_compact_certificate_exports_a_proof_that_imports_again() {
    let scratch = Scratch::new();
    let [saved, cnf, lrat] = ["compact", "cnf", "lrat"].map(|name| scratch.path(name));
    certoku(&["certify", NEEDS_LENGTH_5, "--certificate", &saved, "--compact"]).exits(0);
    certoku(&["export", &saved, "--cnf", &cnf, "--lrat", &lrat]).exits(0);
    certoku(&["import", NEEDS_LENGTH_5, "--cnf", &cnf, "--proof", &lrat]).exits(0).prints("unique");
}

#[test]
fn each_certificate_is_checked_against_its_own_houses() {
    let stored = read("fixtures/certificates/compact.jsonl");
    let with_diagonals = stored.lines().find(|line| line.contains(r#""name":"x1"#)).unwrap();
    let mut without: Value = serde_json::from_str(with_diagonals).unwrap();
    without.as_object_mut().unwrap().remove("houses");
    let run = piped(
        &["check", "-", "--jobs=1", "--format=json"],
        format!("{with_diagonals}\n{without}\n").repeat(4),
    );
    assert_eq!(fields(&run.exits(1), &["verdict"]).concat(), ["accepted", "rejected"].repeat(4));
}

#[test]
fn games_do_not_depend_on_how_many_are_made_together() {
    let games =
        |extra: &[&str]| certoku(&[&["generate", "--seed=3", "--count=6"], extra].concat()).exits(0).stdout;
    let together = games(&["--jobs=1"]);
    assert_eq!(games(&["--jobs=6"]), together);
    piped(&["minimize", "--test", "-"], &*together).exits(0).says("6 minimal");
    let erased = |count| certoku(&["minimize", EASTER_MONSTER_SOLUTION, "--count", count]).exits(0).stdout;
    assert!(erased("5").starts_with(&erased("1")) && erased("5").lines().all_unique());
}
