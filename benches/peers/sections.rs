//! The comparisons. Each prints a Markdown table.

mod collections;
mod conditions;
mod hard;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::TempDir;

use crate::install;
use crate::measure::{self, Cost, medians};

const CERTOKU: &str = match option_env!("CERTOKU_BINARY") {
    Some(path) => path,
    None => env!("CARGO_BIN_EXE_certoku"),
};
const SETS: [&str; 4] = ["cbg-000.txt", "17-clue.sdm", "top1465.sdm", "eleven.txt"];
const MICROSECONDS: f64 = 1e6;

type Section = fn(&Bench) -> Result<()>;

/// Memory comes first: a child's peak starts from its parent's.
pub(crate) const SECTIONS: [(&str, Section); 14] = [
    ("memory", memory),
    ("dedupe", collections::dedupe),
    ("certify", certify),
    ("variants", collections::variants),
    ("certificates", collections::certificates),
    ("jobs", collections::jobs),
    ("threads", threads),
    ("varisat", varisat),
    ("large", large),
    ("hard", hard::hard),
    ("conditions", conditions::conditions),
    ("rate", rate),
    ("verify", verify),
    ("steps", steps),
];

/// The CPU seconds of the outside solver, and of the checker of its proof.
#[derive(Clone, Copy)]
struct Pair {
    solver: f64,
    checker: f64,
}

impl Pair {
    fn total(self) -> f64 {
        self.solver + self.checker
    }
}

pub(crate) struct Bench {
    is_smoke: bool,
    corpus: PathBuf,
    scratch: TempDir,
}

impl Bench {
    pub(crate) fn new(is_smoke: bool) -> Result<Self> {
        let shared = std::env::var_os("CERTOKU_SHARED")
            .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared"), PathBuf::from);
        let corpus = shared.join("corpus");
        ensure!(corpus.is_dir(), "{} is missing; CERTOKU_SHARED says where the corpus is", corpus.display());
        Ok(Self { is_smoke, corpus, scratch: tempfile::tempdir()? })
    }

    fn path(&self, name: &str) -> String {
        self.scratch.path().join(name).display().to_string()
    }

    fn rounds(&self, rounds: usize) -> usize {
        if self.is_smoke { 1 } else { rounds }
    }

    /// A file of about `wanted` bare puzzles, taken evenly from a set, and how many it has.
    fn sample(&self, set: &str, wanted: usize) -> Result<(String, usize)> {
        let text = fs::read_to_string(self.corpus.join("puzzles").join(set))?;
        let all = text.lines().filter_map(|line| line.get(..81)).collect_vec();
        let step = (all.len() / if self.is_smoke { wanted.min(4) } else { wanted }).max(1);
        let path = self.path(set);
        fs::write(&path, all.iter().step_by(step).map(|puzzle| puzzle.replace('0', ".") + "\n").join(""))?;
        Ok((path, all.len().div_ceil(step)))
    }

    /// A file of exactly `count` puzzles, made by repeating cbg-000.
    fn repeated(&self, count: usize) -> Result<String> {
        let text = fs::read_to_string(self.sample(SETS[0], usize::MAX)?.0)?;
        let path = self.path("repeated");
        let mut file = std::io::BufWriter::new(File::create(&path)?);
        text.lines().cycle().take(count).try_for_each(|line| writeln!(file, "{line}"))?;
        file.flush()?;
        Ok(path)
    }

    /// Runs certoku, which must exit with 0, with its output in the scratch file `output`.
    fn certoku(&self, args: &[&str], output: &str) -> Result<Cost> {
        Ok(measure::run(Path::new(CERTOKU), args, None, &self.path(output), &[0])?.0)
    }

    fn read(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(self.path(name))?)
    }

    /// What CaDiCaL and `rate` take to find a solution and prove it unique. `None` if CaDiCaL runs out of time.
    /// Writing the two formulas is not counted.
    fn outside_pair(&self, puzzle: &str, options: &[&str], seconds: &str) -> Result<Option<Pair>> {
        let (cadical, checker) = (install::debian("cadical", &["cadical"])?, install::rate()?);
        let [solve, unique, proof, out] =
            ["solve.cnf", "unique.cnf", "unique.drat", "pair"].map(|name| self.path(name));
        self.certoku(&[&["encode", puzzle, "--no-comments"], options].concat(), "solve.cnf")?;
        self.certoku(
            &[&["encode", puzzle, "--no-comments", "--query=unique", "--timeout", seconds], options].concat(),
            "unique.cnf",
        )?;
        let (solved, first) = measure::run(&cadical, &["-q", "-t", seconds, &solve], None, &out, &[10, 0])?;
        let (refuted, second) =
            measure::run(&cadical, &["-q", "-t", seconds, &unique, &proof], None, &out, &[20, 0])?;
        if first == 0 || second == 0 {
            return Ok(None);
        }
        let (checked, _) = measure::run(&checker, &["-d", &unique, &proof], None, &out, &[0])?;
        Ok(Some(Pair { solver: solved.cpu + refuted.cpu, checker: checked.cpu }))
    }
}

fn header(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

fn memory(bench: &Bench) -> Result<()> {
    header(&["Puzzles", "Peak memory, MiB", "CPU, µs each"]);
    for count in if bench.is_smoke { [100, 1000] } else { [100_000, 1_000_000] } {
        let cost = bench.certoku(&["certify", &bench.repeated(count)?], "ours")?;
        ensure!(
            BufReader::new(File::open(bench.path("ours"))?).lines().count() == count,
            "a result is missing"
        );
        println!(
            "| {count} | {:.1} | {:.1} |",
            cost.peak_bytes as f64 / f64::from(1 << 20),
            cost.cpu / count as f64 * MICROSECONDS
        );
    }
    Ok(())
}

fn certify(bench: &Bench) -> Result<()> {
    let peer = install::sudoku()?;
    header(&["Set", "certoku, µs", "`sudoku` crate, µs", "Ratio", "With JSON", "With AVX2", "Portable"]);
    for set in SETS {
        let (file, count) = bench.sample(set, usize::MAX)?;
        let narrowed = |vectors: &str| {
            let args = [&format!("CERTOKU_VECTORS={vectors}"), CERTOKU, "certify", &file, "--jobs=1"];
            Ok(measure::run(Path::new("env"), &args, None, &bench.path(vectors), &[0])?.0.cpu)
        };
        let [ours, json, avx2, portable, theirs] = medians(
            bench.rounds(7),
            [
                &|| Ok(bench.certoku(&["certify", &file, "--jobs=1"], "ours")?.cpu),
                &|| Ok(bench.certoku(&["certify", &file, "--jobs=1", "--format=json"], "json")?.cpu),
                &|| narrowed("avx2"),
                &|| narrowed("portable"),
                &|| Ok(measure::run(&peer, &["solve", &file], None, &bench.path("theirs"), &[0])?.0.cpu),
            ],
        )?;
        let solutions = bench.read("ours")?;
        ensure!(
            solutions == bench.read("avx2")? && solutions == bench.read("portable")?,
            "the vectors disagree on {set}"
        );
        ensure!(
            solutions
                .lines()
                .filter_map(|line| line.split(' ').next_back())
                .eq(bench.read("theirs")?.lines()),
            "the solutions of {set} differ"
        );
        let each = MICROSECONDS / count as f64;
        println!(
            "| {set} | {:.1} | {:.1} | {:.2} | {:.2} | {:.2} | {:.2} |",
            ours * each,
            theirs * each,
            ours / theirs,
            json / theirs,
            avx2 / theirs,
            portable / theirs
        );
    }
    Ok(())
}

fn threads(bench: &Bench) -> Result<()> {
    header(&["Input", "One thread, s", "Two threads, s", "Gain"]);
    let many = bench.repeated(if bench.is_smoke { 100 } else { 500_000 })?;
    for (name, file) in [("cbg-000.txt, repeated", many), (SETS[3], bench.sample(SETS[3], usize::MAX)?.0)] {
        let with = |jobs| Ok(bench.certoku(&["certify", &file, "--jobs", jobs], jobs)?.wall);
        let [one, two] = medians(bench.rounds(5), [&|| with("1"), &|| with("2")])?;
        ensure!(bench.read("1")? == bench.read("2")?, "the results differ");
        println!("| {name} | {one:.2} | {two:.2} | {:.2} |", one / two);
    }
    Ok(())
}

fn varisat(bench: &Bench) -> Result<()> {
    header(&["Set", "certoku, ms", "Pair, ms", "Times faster", "With `--reduced`", "Against CaDiCaL alone"]);
    for set in SETS {
        let (file, count) = bench.sample(set, 50)?;
        let [ours] = medians(
            bench.rounds(3),
            [&|| Ok(bench.certoku(&["certify", &file, "--jobs=1", "--engine=varisat"], "ours")?.cpu)],
        )?;
        let puzzles = fs::read_to_string(&file)?;
        let pair = |options| {
            puzzles
                .lines()
                .map(|puzzle| bench.outside_pair(puzzle, options, "60")?.context("CaDiCaL ran out of time"))
                .fold_ok(Pair { solver: 0.0, checker: 0.0 }, |sum, next| Pair {
                    solver: sum.solver + next.solver,
                    checker: sum.checker + next.checker,
                })
        };
        let (plain, reduced, each) = (pair(&[])?, pair(&["--reduced"])?, 1e3 / count as f64);
        println!(
            "| {set} | {:.2} | {:.1} | {:.1} | {:.1} | {:.1} |",
            ours * each,
            plain.total() * each,
            plain.total() / ours,
            reduced.total() / ours,
            plain.solver / ours
        );
    }
    Ok(())
}

/// The pair gets the reduced formula here, since the plain one of a 49x49 grid has 11 million clauses.
fn large(bench: &Bench) -> Result<()> {
    const SECONDS: &str = "60";
    header(&["Puzzle", "Side", "certoku, s", "Pair, s", "Ratio"]);
    let traces: Vec<PathBuf> = fs::read_dir(bench.corpus.join("traces/sudorules/large"))?
        .map_ok(|entry| entry.path())
        .try_collect()?;
    for trace in traces.iter().sorted().take(if bench.is_smoke { 1 } else { usize::MAX }) {
        let text = fs::read_to_string(trace)?.replace('\r', "");
        let start =
            certoku::read_traces(&text, &certoku::TraceOptions::default()).next().context("no trace")??;
        let file = bench.path("large.txt");
        fs::write(&file, start.puzzle().to_string())?;
        let args = ["certify", &file, "--engine=varisat", "--timeout", SECONDS];
        let (ours, code) = measure::run(Path::new(CERTOKU), &args, None, &bench.path("ours"), &[0, 3])?;
        let ours = (code == 0).then_some(ours.cpu);
        // Without a solution there is no formula that blocks it.
        let theirs = ours.map(|_| bench.outside_pair(&file, &["--reduced"], SECONDS)).transpose()?.flatten();
        let theirs = theirs.map(Pair::total);
        let shown = |value: Option<f64>| value.map_or("timed out".to_owned(), |value| format!("{value:.3}"));
        let ratio = ours.zip(theirs).map_or("-".to_owned(), |(ours, theirs)| format!("{:.2}", ours / theirs));
        let name = trace.file_stem().unwrap_or_default().display();
        println!(
            "| {name} | {} | {} | {} | {ratio} |",
            start.puzzle().geometry().side(),
            shown(ours),
            shown(theirs)
        );
    }
    Ok(())
}

fn rate(bench: &Bench) -> Result<()> {
    let qqwing = install::debian("qqwing", &["qqwing", "libqqwing2v5"])?;
    let (file, count) = bench.sample(SETS[0], usize::MAX)?;
    let ours = |rating| {
        Ok(bench.certoku(&["rate", &file, "--jobs=1", "--format=json", "--rating", rating], rating)?.cpu)
    };
    let theirs = || {
        Ok(measure::run(
            &qqwing,
            &["--solve", "--count-solutions", "--one-line"],
            Some(&file),
            &bench.path("theirs"),
            &[0],
        )?
        .0
        .cpu)
    };
    let [peer, b, w, gb, gw, depth] = medians(
        bench.rounds(3),
        [&theirs, &|| ours("B"), &|| ours("W"), &|| ours("gB"), &|| ours("gW"), &|| ours("depth")],
    )?;
    ensure!(
        bench.read("theirs")?.matches("is unique").count() == count,
        "qqwing did not find every puzzle unique"
    );
    let published = fs::read_to_string(bench.corpus.join("puzzles/cbg-000.ratings.tsv"))?;
    let published = published.lines().skip(1).map(|row| row.split('\t').collect_vec()).collect_vec();
    let step = (published.len() / if bench.is_smoke { 4 } else { usize::MAX }).max(1);
    header(&["Rating", "certoku, µs", "qqwing, µs", "Ratio", "Ratio to B", "Unlike the published"]);
    for (rating, time) in [("B", b), ("W", w), ("gB", gb), ("gW", gw), ("depth", depth)] {
        let expected = published.iter().step_by(step).map(|row| match rating {
            "W" => row[1],
            "B" => row[2],
            "gW" => row[3],
            "gB" => row[4],
            // Every puzzle here has a B rating, so its depth is 0 or 1.
            _ => ["1", "0"][usize::from(row[2] == "0")],
        });
        let found: Vec<serde_json::Value> =
            bench.read(rating)?.lines().map(serde_json::from_str).try_collect()?;
        let unlike = found
            .iter()
            .zip_eq(expected)
            .filter(|(found, expected)| found[rating].as_u64() != expected.parse().ok())
            .count();
        ensure!(
            unlike <= if rating.ends_with('W') { 5 } else { 0 },
            "{unlike} {rating} ratings differ from the published ones"
        );
        let each = MICROSECONDS / count as f64;
        println!(
            "| {rating} | {:.0} | {:.0} | {:.2} | {:.2} | {unlike} |",
            time * each,
            peer * each,
            time / peer,
            time / b
        );
    }
    Ok(())
}

fn verify(bench: &Bench) -> Result<()> {
    let (file, count) = bench.sample(SETS[0], usize::MAX)?;
    let produce = || Ok(bench.certoku(&["solve", &file, "--rules=whips", "--jobs=1"], "traces")?.cpu);
    let check = || Ok(bench.certoku(&["verify", &bench.path("traces"), "--strict", "--jobs=1"], "ours")?.cpu);
    let [produced, checked] = medians(bench.rounds(3), [&produce, &check])?;
    ensure!(
        bench.read("ours")?.matches("the puzzle is solved").count() == count,
        "a trace does not solve its puzzle"
    );
    header(&["Set", "`verify`, µs", "`solve`, µs", "Ratio"]);
    let each = MICROSECONDS / count as f64;
    println!("| {} | {:.0} | {:.0} | {:.2} |", SETS[0], checked * each, produced * each, checked / produced);
    Ok(())
}

/// One trace, and one with ten times the steps: the same single, each time under a new hypothesis.
fn steps(bench: &Bench) -> Result<()> {
    header(&["Steps", "CPU, µs each"]);
    for count in if bench.is_smoke { [10, 100] } else { [20_000, 200_000] } {
        let contexts = (1..=count).map(|context| {
            format!(
                "GENERATING CONTEXT {context} AT DEPTH 1, SON OF CONTEXT 0, FROM HYPOTHESIS n1r1c2.\n\
                 naked-single ==> r2c4=1\nNO CONTRADICTION FOUND IN CONTEXT {context}.\n"
            )
        });
        let file = bench.path("steps");
        fs::write(&file, format!("(solve \"3..44...24.3...2\")\n{}", contexts.format("")))?;
        let [time] = medians(bench.rounds(5), [&|| Ok(bench.certoku(&["verify", &file], "ours")?.cpu)])?;
        ensure!(bench.read("ours")?.contains(&format!("valid: {count} steps")), "a step is missing");
        println!("| {count} | {:.1} |", time / f64::from(count) * MICROSECONDS);
    }
    Ok(())
}
