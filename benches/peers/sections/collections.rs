//! The jobs that the search in lanes does, beyond certifying classic puzzles.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{Bench, CERTOKU, MICROSECONDS, SETS, header};
use crate::install;
use crate::measure::{self, medians};

/// Each is a name, the options that choose the houses, those that make the games, and how many to make.
const VARIANTS: [(&str, &[&str], &[&str], usize); 4] = [
    ("Sudoku X", &["--variant=x"], &[], 500),
    ("Windoku", &["--variant=windoku"], &[], 500),
    ("Jigsaw", &["--variant", "jigsaw.toml"], &[], 500),
    ("16x16", &["--box=4x4"], &["--rules=taboo"], 100),
];

const JIGSAW: &str = r#"
name = "jigsaw"
[[houses]]
prefix = "b"
map = """
A A A B B B C C C
A A A B B B C C C
A A B B E B C F C
A D D E E E C F F
D D D D E F F F F
D D G E E E I F F
G D G H E H H I I
G G G H H H I I I
G G G H H H I I I
"""
"#;

pub(super) fn variants(bench: &Bench) -> Result<()> {
    let jigsaw = bench.path("jigsaw.toml");
    fs::write(&jigsaw, JIGSAW)?;
    header(&["Games", "certoku, µs", "`--engine varisat`, µs", "Times faster"]);
    for (name, houses, kind, count) in VARIANTS {
        let count = if bench.is_smoke { 2 } else { count };
        let houses =
            &houses.iter().map(|&word| if word == "jigsaw.toml" { &jigsaw } else { word }).collect_vec()[..];
        bench.certoku(
            &[&["generate", "--seed=1", &format!("--count={count}")], houses, kind].concat(),
            "games",
        )?;
        let file = bench.path("games");
        let with = |engine, output| {
            Ok(bench.certoku(&[&["certify", &file, "--jobs=1", engine], houses].concat(), output)?.cpu)
        };
        let [ours, theirs] = medians(
            bench.rounds(5),
            [&|| with("--engine=auto", "ours"), &|| with("--engine=varisat", "theirs")],
        )?;
        ensure!(bench.read("ours")? == bench.read("theirs")?, "the solutions of {name} differ");
        let each = MICROSECONDS / count as f64;
        println!("| {name} | {:.0} | {:.0} | {:.0} |", ours * each, theirs * each, theirs / ours);
    }
    Ok(())
}

pub(super) fn certificates(bench: &Bench) -> Result<()> {
    let (peer, (file, count)) = (install::sudoku()?, bench.sample(SETS[0], usize::MAX)?);
    header(&["Certificates", "Bytes each", "Saving, ratio to the crate", "`check`, ratio to the crate"]);
    for (name, options) in [("`--compact`", &["--compact"][..]), ("Format 1", &[])] {
        let saved = bench.path("certificates");
        let [saving, checking, theirs] = medians(
            bench.rounds(7),
            [
                &|| {
                    Ok(bench
                        .certoku(
                            &[&["certify", &file, "--jobs=1", "--certificate", &saved], options].concat(),
                            "ours",
                        )?
                        .cpu)
                },
                &|| Ok(bench.certoku(&["check", &saved, "--jobs=1"], "ours")?.cpu),
                &|| Ok(measure::run(&peer, &["solve", &file], None, &bench.path("theirs"), &[0])?.0.cpu),
            ],
        )?;
        ensure!(bench.read("ours")?.matches("accepted: unique").count() == count, "a certificate is missing");
        let size = fs::metadata(&saved)?.len() / count as u64;
        println!("| {name} | {size} | {:.1} | {:.1} |", saving / theirs, checking / theirs);
    }
    Ok(())
}

pub(super) fn jobs(bench: &Bench) -> Result<()> {
    let peer = install::sudoku()?;
    header(&["Job", "certoku, µs", "`sudoku` crate, µs", "Ratio"]);
    let row = |name, count: usize, ours: &[&str], theirs: &[&str]| -> Result<(String, String)> {
        let run = |program: &Path, args: &[&str], output| {
            Ok(measure::run(program, args, None, &bench.path(output), &[0, 1])?.0.cpu)
        };
        let ours = [ours, &["--jobs=1"]].concat();
        let [ours, theirs] = medians(
            bench.rounds(5),
            [&|| run(Path::new(CERTOKU), &ours, "ours"), &|| run(&peer, theirs, "theirs")],
        )?;
        let each = MICROSECONDS / count as f64;
        println!("| {name} | {:.0} | {:.0} | {:.2} |", ours * each, theirs * each, ours / theirs);
        Ok((bench.read("ours")?, bench.read("theirs")?))
    };

    let count = if bench.is_smoke { 4 } else { 5000 };
    let number = count.to_string();
    let (ours, theirs) =
        row("`generate`", count, &["generate", "--seed=1", "--count", &number], &["generate", &number])?;
    ensure!(ours.lines().count() == count && theirs.lines().count() == count, "a game is missing");

    let (file, count) = bench.sample(SETS[0], 5000)?;
    let (ours, theirs) = row("`minimize --test`", count, &["minimize", "--test", &file], &["spare", &file])?;
    let is_minimal = ours.lines().map(|line| line.contains(": minimal: "));
    ensure!(is_minimal.eq(theirs.lines().map(|spare| spare == "0")), "the minimal puzzles differ");

    // Without its first given, a minimal puzzle has from two to many thousands of solutions.
    let without_first = |puzzle: &str| puzzle.replacen(|symbol: char| symbol != '.', ".", 1) + "\n";
    fs::write(&file, fs::read_to_string(&file)?.lines().map(without_first).join(""))?;
    let (published, rows) = bench.sample("solution-counts.txt", usize::MAX)?;
    let times = bench.rounds(50);
    fs::write(&published, fs::read_to_string(&published)?.repeat(times))?;
    for (name, file, count) in [
        ("`--count`, one given short", &file, count),
        ("`--count`, solution-counts.txt", &published, rows * times),
    ] {
        let (ours, theirs) = row(name, count, &["certify", file, "--count=1000"], &["count", file])?;
        let counted = |line: &str| {
            line.rsplit_once('(').map(|(_, end)| {
                end.replace("no ", "0").replace("one ", "1").replace(|c: char| !c.is_ascii_digit(), "")
            })
        };
        ensure!(
            ours.lines().map(counted).eq(theirs.lines().map(|count| Some(count.to_owned()))),
            "the counts differ"
        );
    }
    Ok(())
}

pub(super) fn dedupe(bench: &Bench) -> Result<()> {
    header(&["Set", "`dedupe`, µs", "Ratio to `certify`"]);
    let run = |command, file: &str| {
        Ok::<_, anyhow::Error>(
            measure::run(
                Path::new(CERTOKU),
                &[command, file, "--jobs=1"],
                None,
                &bench.path("ours"),
                &[0, 1],
            )?
            .0,
        )
    };
    for set in SETS {
        let (file, count) = bench.sample(set, usize::MAX)?;
        let [certify, dedupe] = medians(
            bench.rounds(3),
            [&|| Ok(run("certify", &file)?.cpu), &|| Ok(run("dedupe", &file)?.cpu)],
        )?;
        println!("| {set} | {:.1} | {:.1} |", dedupe * MICROSECONDS / count as f64, dedupe / certify);
    }
    // Doubling the count leaves the table as full as it was.
    let count: u64 = if bench.is_smoke { 2 } else { 100_000 };
    let peak = |count: u64| {
        bench.certoku(&["generate", "--seed=1", &format!("--count={count}")], "games")?;
        run("dedupe", &bench.path("games")).map(|usage| usage.peak_bytes)
    };
    println!(
        "\nEach further distinct puzzle takes {} bytes.",
        peak(2 * count)?.saturating_sub(peak(count)?) / count
    );
    Ok(())
}
