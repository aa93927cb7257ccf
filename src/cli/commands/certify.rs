//! `certify`: proves that a puzzle has no solution, one, or several.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use crate::certify::{Proved, Prover};
use crate::cli::exit::{Exit, Failure};
use crate::cli::files::OutputFile;
use crate::cli::input::{self, Item};
use crate::cli::options::{BatchArgs, EngineArgs, FormatArg, GridArgs, HtmlArg};
use crate::cli::pipeline::{self, Output};
use crate::cli::render::{self, AsText, Format, grid, listed, plural, texts};
use crate::diagnose::Diagnosis;
use crate::formats::puzzles::Record;
use crate::grid::{Candidate, Cell, Grid, Literal, Puzzle};
use crate::kernel::{Claim, check_solution};

/// Prove that a puzzle has no solution, one, or several
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku certify puzzle.sdk --certificate proof.json\n  certoku certify collection.sdm --format csv"
)]
pub(in crate::cli) struct Args {
    /// A puzzle written out, a file of one or many, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Count the solutions, up to this many
    #[arg(long, value_name = "LIMIT")]
    count: Option<NonZeroUsize>,
    /// Say what is wrong with each broken puzzle [default: only if there is one puzzle]
    #[arg(long, visible_alias = "diagnose", overrides_with = "no_explain")]
    explain: bool,
    /// Give the verdict alone, even for one puzzle
    #[arg(long)]
    no_explain: bool,
    /// Save the evidence, one certificate to a line
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    html: HtmlArg,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

/// All that is found out about one puzzle.
struct Findings {
    proved: Proved,
    count: Option<Count>,
    /// Whether the solution that the file offers is one, if it offers one.
    claimed_solution: Option<Result<(), String>>,
    diagnosis: Option<Box<Diagnosis>>,
}

#[derive(Clone, Copy)]
struct Count {
    solutions: usize,
    is_exact: bool,
}

impl Findings {
    fn claim(&self) -> Claim {
        self.proved.certificate().claim()
    }

    fn exit(&self) -> Exit {
        Exit::holds_if(self.claim() == Claim::Unique)
    }

    /// None, one or two.
    fn solutions(&self) -> &[Grid] {
        let all = self.proved.certificate().solutions();
        &all[..all.len().min(2)]
    }
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Failure> {
        let certificates = OutputFile::create_if(self.certificate.as_ref(), &self.inputs)?;
        let html = self.html.create(&self.inputs, self.certificate.as_ref())?;
        let puzzles = input::puzzles(&self.inputs, &self.grid)?;
        let prover = self.engine.prover(puzzles.is_single);
        let explain = !self.no_explain && (self.explain || puzzles.is_single);
        let columns = self.columns(explain);
        self.format.format.begin(&columns)?;
        pipeline::for_each_drawn(puzzles.items, "puzzles", &self.batch, certificates, html, |item, output| {
            let findings = item.record().and_then(|record| self.examine(record, &prover, explain));
            account(&item, &findings, output);
            findings.iter().for_each(|findings| self.draw(&item, findings, &prover, output));
            match (self.format.format, &findings) {
                (Format::Text, Ok(findings)) if puzzles.is_single => {
                    output.results.extend(at_length(findings).bytes())
                }
                (Format::Text, _) => on_one_line(&item, &findings, &mut output.results),
                (format, _) => format.record(&Report::new(&item, &findings), &columns, &mut output.results),
            }
        })
    }

    /// The page says what is wrong with each puzzle that it shows, even in a collection.
    fn draw(&self, item: &Item<'_>, findings: &Findings, prover: &Prover, output: &mut Output) {
        output.draw(|page| {
            let certificate = findings.proved.certificate();
            let lacks_one = findings.diagnosis.is_none() && !self.no_explain && page.has_room_for_a_failure();
            let fresh = lacks_one.then(|| prover.diagnose(certificate).ok()).flatten();
            page.add_certificate(item.place(), certificate, findings.diagnosis.as_deref().or(fresh.as_ref()));
            if let Some(Err(why)) = &findings.claimed_solution {
                page.add_failure(
                    item.place(),
                    "mismatch",
                    format!("The solution in the file is not one: {why}."),
                );
            }
        });
    }

    fn columns(&self, explain: bool) -> Vec<&'static str> {
        let mut columns = vec!["source", "line", "puzzle", "givens", "verdict", "solutions", "engines"];
        columns.extend(self.count.iter().flat_map(|_| ["count", "count_exact"]));
        columns.extend(["claimed_solution", "error"]);
        // A script should get the same columns from one puzzle as from many.
        if explain && self.explain {
            columns.extend([
                "diagnosis.clashing_givens",
                "diagnosis.corrections",
                "diagnosis.differing_cells",
                "diagnosis.single_clues",
                "diagnosis.clues",
            ]);
        }
        columns
    }

    fn examine(&self, record: &Record, prover: &Prover, explain: bool) -> Result<Findings, Failure> {
        let proved = prover.count(&record.puzzle, self.count.map_or(2, NonZeroUsize::get))?;
        let certificate = proved.certificate();
        let found = certificate.solutions().len();
        let count = self.count.map(|limit| Count {
            solutions: found.min(limit.get()),
            is_exact: found < limit.get() && certificate.is_exhaustive(),
        });
        let check = |grid| check_solution(&record.puzzle, &[], grid).map_err(|flaw| flaw.to_string());
        let diagnosis = (explain && certificate.claim() != Claim::Unique)
            .then(|| prover.diagnose(certificate))
            .transpose()?;
        Ok(Findings {
            count,
            claimed_solution: record.claimed_solution.as_ref().map(check),
            diagnosis: diagnosis.map(Box::new),
            proved,
        })
    }
}

/// Sees to all but standard output: messages, the exit code and the certificate.
fn account(item: &Item<'_>, findings: &Result<Findings, Failure>, output: &mut Output) {
    if let Ok(record) = &item.record {
        output.note(item.source, &record.notes);
    }
    let findings = match findings {
        Ok(findings) => findings,
        Err(failure) => return output.fail(item.place(), failure),
    };
    output.count(findings.claim().name(), findings.exit());
    output.save(findings.proved.certificate());
    if let Some(Err(why)) = &findings.claimed_solution {
        output.error(
            item.place(),
            &format!("solution mismatch: the solution in the file does not solve the puzzle: {why}"),
        );
        output.raise(Exit::DoesNotHold);
    }
}

fn on_one_line(item: &Item<'_>, findings: &Result<Findings, Failure>, out: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let findings = match findings {
        Ok(findings) => findings,
        Err(failure) => {
            return drop(writeln!(
                out,
                "{}: {}",
                item.place(),
                render::verdict(failure.verdict(), failure.exit)
            ));
        }
    };
    let _ = write!(out, "{}: {}", item.place(), render::verdict(findings.claim().name(), findings.exit()));
    for solution in findings.solutions() {
        out.push(b' ');
        solution.write_line(out);
    }
    if let Some(count) = findings.count {
        let _ = write!(out, " ({})", in_words(count));
    }
    if let Some(diagnosis) = &findings.diagnosis {
        let _ = write!(out, " {}", advice(findings.proved.certificate().puzzle(), diagnosis).join(" "));
    }
    out.push(b'\n');
}

fn in_words(count: Count) -> String {
    format!("{} {}", if count.is_exact { "exactly" } else { "at least" }, plural(count.solutions, "solution"))
}

fn at_length(findings: &Findings) -> String {
    let puzzle = findings.proved.certificate().puzzle();
    let diagnosis = findings.diagnosis.as_deref();
    let (drawn, has) = match findings.solutions() {
        [] => {
            let clashing =
                diagnosis.iter().flat_map(|diagnosis| &diagnosis.clashing_givens).map(|given| given.cell);
            (grid::givens(puzzle, &clashing.collect_vec()), "no solution".to_owned())
        }
        [only] => (grid::solution(puzzle, only, &[]), "exactly one solution".to_owned()),
        several => {
            let differing = diagnosis.map_or(&[][..], |diagnosis| &diagnosis.differing_cells);
            let drawn = several.iter().map(|solution| grid::solution(puzzle, solution, differing)).join("");
            (
                drawn,
                findings
                    .count
                    .filter(|count| count.solutions > 1)
                    .map_or("more than one solution".to_owned(), in_words),
            )
        }
    };
    let verdict = render::verdict(findings.claim().name(), findings.exit());
    let marks = if puzzle.has_pencil_marks() { " and pencil marks" } else { "" };
    let (kind, givens) = (puzzle.geometry().describe(), plural(puzzle.given_count(), "given"));
    let mut lines = vec![format!("{drawn}{verdict}: this {kind}, with {givens}{marks}, has {has}.")];
    lines.extend(findings.solutions().iter().map(|solution| format!("Solution: {solution}")));
    lines.extend(diagnosis.into_iter().flat_map(|diagnosis| advice(puzzle, diagnosis)));
    lines.push(format!("The kernel checked the evidence of {}.\n", listed(findings.proved.engines())));
    lines.join("\n")
}

/// The diagnosis in sentences.
fn advice(puzzle: &Puzzle, diagnosis: &Diagnosis) -> Vec<String> {
    let Diagnosis { clashing_givens, corrections, differing_cells, single_clues, clues, complete } =
        diagnosis;
    let placed = |candidates: &[Candidate]| candidates.iter().map(|candidate| candidate.placed()).join(", ");
    let mut sentences = Vec::new();
    if !differing_cells.is_empty() {
        sentences.push(format!("These two differ in {}.", differing_cells.iter().join(", ")));
    } else if clashing_givens.is_empty() {
        sentences.push("The pencil marks and the houses allow no solution, whatever the givens.".to_owned());
    } else {
        sentences.push(format!("These givens clash: {}.", placed(clashing_givens)));
    }
    for correction in corrections {
        let typed = puzzle.marks(correction.cell).iter().join("");
        sentences.push(format!(
            "If the {typed} in {} is a typo, {} makes the puzzle unique.",
            correction.cell,
            correction.placed()
        ));
    }
    if !single_clues.is_empty() {
        sentences.push(format!(
            "If a clue was dropped, any one of these makes the puzzle unique: {}.",
            placed(single_clues)
        ));
    } else if !clues.is_empty() {
        sentences.push(format!("These clues together make the puzzle unique: {}.", placed(clues)));
    }
    if !complete {
        sentences.push("The search for a cause ran out of time, so there may be a better answer.".to_owned());
    }
    sentences
}

#[derive(Serialize)]
struct Report<'a> {
    source: &'a str,
    line: Option<usize>,
    puzzle: Option<AsText<&'a Puzzle>>,
    givens: Option<usize>,
    verdict: &'static str,
    solutions: Vec<AsText<&'a Grid>>,
    engines: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count_exact: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    claimed_solution: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<DiagnosisReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
struct DiagnosisReport {
    clashing_givens: Vec<AsText<Literal>>,
    corrections: Vec<AsText<Literal>>,
    differing_cells: Vec<AsText<Cell>>,
    single_clues: Vec<AsText<Literal>>,
    clues: Vec<AsText<Literal>>,
    complete: bool,
}

impl<'a> Report<'a> {
    fn new(item: &'a Item<'_>, findings: &'a Result<Findings, Failure>) -> Self {
        let puzzle = item.record.as_ref().ok().map(|record| &record.puzzle);
        let found = findings.as_ref().ok();
        let count = found.and_then(|found| found.count);
        let placed = |candidates: &[Candidate]| texts(candidates.iter().map(|candidate| candidate.placed()));
        Self {
            source: item.source,
            line: item.place().line,
            puzzle: puzzle.map(AsText),
            givens: puzzle.map(Puzzle::given_count),
            verdict: findings.as_ref().map_or_else(Failure::verdict, |found| found.claim().name()),
            solutions: texts(found.map_or(&[][..], Findings::solutions)),
            engines: found
                .iter()
                .flat_map(|found| found.proved.engines())
                .map(|engine| engine.name())
                .collect(),
            count: count.map(|count| count.solutions),
            count_exact: count.map(|count| count.is_exact),
            claimed_solution: found
                .and_then(|found| found.claimed_solution.as_ref())
                .map(|check| if check.is_ok() { "match" } else { "mismatch" }),
            diagnosis: found.and_then(|found| found.diagnosis.as_deref()).map(|diagnosis| DiagnosisReport {
                clashing_givens: placed(&diagnosis.clashing_givens),
                corrections: placed(&diagnosis.corrections),
                differing_cells: texts(diagnosis.differing_cells.iter().copied()),
                single_clues: placed(&diagnosis.single_clues),
                clues: placed(&diagnosis.clues),
                complete: diagnosis.complete,
            }),
            error: findings.as_ref().err().map(|failure| failure.message.as_str()),
        }
    }
}
