//! `certify`: proves that a puzzle has no solution, one, or several.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use itertools::Itertools;
use serde::Serialize;

use crate::certify::{Proved, Prover, solutions, solutions_of_each};
use crate::deadline::Deadline;
use crate::diagnose::Diagnosis;
use crate::formats::puzzles::Record;
use crate::report::answer::{Case, Describe, Question};
use crate::report::fields::{
    AsText, Each, Format, Parts, condition_names, conditions, engine_names, object, placed, removed, texts,
};
use crate::report::html::{Reading, Report};
use crate::report::status::{Failure, Status, Verdict};
use crate::report::words::placements;
use crate::report::{grid, words};
use crate::trusted::grid::{Grid, Puzzle};
use crate::trusted::kernel::{Certificate, Claim, check_solution};

/// Has the puzzle no solution, one, or several? A solution that its file offers is checked too.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Certify {
    /// Count the solutions, up to this many.
    pub count: Option<NonZeroUsize>,
    /// Whether to say what is wrong with a broken puzzle. With `None`, only a page says it.
    pub explain: Option<bool>,
    /// Whether anything [unread](Record::unread) makes the result not hold.
    pub strict: bool,
}

pub(crate) struct Findings {
    proved: Proved,
    count: Option<Count>,
    /// Whether the solution that the file offers is one, if it offers one, and else why not.
    claimed_solution: Option<Result<(), String>>,
    diagnosis: Option<Box<Diagnosis>>,
    has_unread: bool,
    /// The verdict and its diagnosis share one time-out, unless the verdict came from a batch.
    deadline: Option<Deadline>,
}

#[derive(Clone, Copy)]
struct Count {
    solutions: usize,
    is_exact: bool,
}

impl Findings {
    /// None, one or two.
    fn solutions(&self) -> &[Grid] {
        let all = self.proved.certificate().solutions();
        &all[..all.len().min(2)]
    }

    fn mismatch(&self) -> Option<&String> {
        self.claimed_solution.as_ref()?.as_ref().err()
    }
}

const SLOWDOWN_OF_DIAGNOSIS: usize = 32;

/// For each puzzle. With a higher limit, a batch has fewer puzzles.
const SOLUTIONS_IN_A_FULL_BATCH: usize = 250;

const DIAGNOSIS_COLUMNS: [&str; 5] = [
    "diagnosis.clashing_givens",
    "diagnosis.corrections",
    "diagnosis.differing_cells",
    "diagnosis.single_clues",
    "diagnosis.clues",
];

impl Certify {
    fn limit(&self) -> usize {
        self.count.map_or(2, |limit| limit.get().max(2))
    }

    #[inline(always)]
    fn findings(
        &self,
        prover: Prover,
        record: &Record,
        proved: Proved,
        deadline: Option<Deadline>,
    ) -> Result<Findings, Failure> {
        let certificate = proved.certificate();
        let found = certificate.solutions().len();
        let count = self.count.map(|limit| Count {
            solutions: found.min(limit.get()),
            is_exact: found < limit.get() && certificate.is_exhaustive(),
        });
        let diagnosis = (self.explain == Some(true) && certificate.claim() != Claim::Unique)
            .then(|| deadline.map_or(prover, |end| prover.until(end)).diagnose(certificate).map(Box::new))
            .transpose()?;
        let check = |grid| {
            if certificate.solutions().first() == Some(grid) {
                Ok(())
            } else {
                check_solution(&record.puzzle, &[], grid)
                    .map_err(|flaw| words::mismatch(&flaw, record.puzzle.geometry(), &record.spelling))
            }
        };
        let (claimed_solution, has_unread) =
            (record.claimed_solution.as_ref().map(check), !record.unread.is_empty());
        Ok(Findings { proved, count, claimed_solution, diagnosis, has_unread, deadline })
    }
}

impl Question for Certify {
    type Input = Record;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        (["source", "line", "puzzle", "givens", "verdict", "solutions", "engines"].into_iter())
            .chain(self.count.iter().flat_map(|_| ["count", "count_exact"]))
            .chain(["claimed_solution", "removed", "error"])
            .chain(DIAGNOSIS_COLUMNS.into_iter().filter(|_| self.explain == Some(true)))
    }

    fn batch_size(&self, prover: Prover, record: &Record) -> usize {
        // A batch holds all its solutions at once, and a diagnosis takes far longer than a verdict.
        let share = if self.explain == Some(true) { SLOWDOWN_OF_DIAGNOSIS } else { 1 }
            .max(self.limit() / SOLUTIONS_IN_A_FULL_BATCH);
        prover.batch_size(record.puzzle.geometry()).div_ceil(share)
    }

    fn condition_columns(&self) -> impl Iterator<Item = &'static str> {
        let diagnosis = (self.explain == Some(true)).then_some("diagnosis.clashing_conditions");
        ["conditions"].into_iter().chain(diagnosis)
    }
}

impl Describe for Certify {
    type Findings = Findings;
    const VERDICTS: &str = "unique,multiple,unsolvable";

    fn examine(&self, prover: Prover, record: &Record) -> Result<Findings, Failure> {
        let deadline = prover.deadline();
        self.findings(
            prover,
            record,
            solutions(prover.engines, &record.puzzle, &[], self.limit(), deadline)?,
            Some(deadline),
        )
    }

    fn examine_many(
        &self,
        prover: Prover,
        records: &[&Record],
        mut take: impl FnMut(Result<Findings, Failure>),
    ) {
        if !records.iter().any(|record| prover.engines.use_lanes(record.puzzle.geometry())) {
            return records.iter().map(|record| self.examine(prover, record)).for_each(take);
        }
        let puzzles = records.iter().map(|record| &record.puzzle).collect_vec();
        solutions_of_each(prover.engines, &puzzles, self.limit(), &|| prover.deadline(), |index, proved| {
            take(
                proved
                    .map_err(Failure::from)
                    .and_then(|proved| self.findings(prover, records[index], proved, None)),
            );
        });
    }

    fn verdict(&self, found: &Findings) -> Verdict {
        Verdict::of_uniqueness(found.proved.certificate().claim())
    }

    fn tally(&self, found: &Findings) -> Verdict {
        let Verdict(word, status) = self.verdict(found);
        Verdict(
            word,
            status.max(Status::holds_if(found.mismatch().is_none() && !(self.strict && found.has_unread))),
        )
    }

    fn complaint(&self, found: &Findings, _: Format) -> Option<String> {
        let why = found.mismatch()?;
        Some(format!("solution mismatch: the solution in the file does not solve the puzzle: {why}"))
    }

    fn certificate(found: &Findings) -> Option<&Certificate> {
        Some(found.proved.certificate())
    }

    fn draw(&self, Case { place, input, found, prover, .. }: Case<'_, Findings>, page: &mut Report) {
        let certificate = found.proved.certificate();
        let lacks_one = self.explain.is_none() && page.has_room_for_a_failure();
        let fresh = lacks_one
            .then(|| found.deadline.map_or(prover, |end| prover.until(end)).diagnose(certificate).ok())
            .flatten();
        let diagnosis = found.diagnosis.as_deref().or(fresh.as_ref());
        page.add_certificate_as_read(place, certificate, diagnosis, Reading::of(input));
        if let Some((why, claimed)) = found.mismatch().zip(input.claimed_solution.as_ref()) {
            page.add_mismatch(place, input, claimed, why);
        }
    }

    fn text(&self, case: Case<'_, Findings>, out: &mut Vec<u8>) -> io::Result<()> {
        if case.style.alone {
            return writeln!(out, "{}", at_length(&case));
        }
        case.write_heading(out)?;
        for solution in case.found.solutions() {
            out.push(b' ');
            case.input.spelling.write_line(solution, out);
        }
        if let Some(count) = case.found.count {
            write!(out, " ({})", words::solution_count(count.solutions, count.is_exact))?;
        }
        if let Some(conditions) = case.input.puzzle.geometry().conditions_in_brief() {
            write!(out, " under {conditions}")?;
        }
        if let Some(diagnosis) = &case.found.diagnosis {
            write!(out, " {}", advice(case.input, diagnosis).join(" "))?;
        }
        if let Some(sheet) = &case.input.sheet {
            write!(out, " (sheet {})", words::safe(sheet))?;
        }
        if !case.input.unread.is_empty() {
            write!(out, " ({})", words::unread_lines(&case.input.unread))?;
        }
        out.write_all(b"\n")
    }

    fn fields<'a>(&'a self, parts @ Parts { found, .. }: Parts<'a, Findings>) -> impl Serialize {
        let (puzzle, count) = (parts.puzzle(), found.and_then(|found| found.count));
        let claimed = found.and_then(|found| found.claimed_solution.as_ref());
        // Nothing is flattened into it, since that slows a large collection.
        object! {
            source: parts.place.source,
            line: parts.place.line,
            sheet (optional): parts.sheet(),
            puzzle: puzzle.map(AsText),
            removed (optional): removed(puzzle),
            conditions (optional): conditions(puzzle),
            givens: puzzle.map(Puzzle::given_count),
            verdict: parts.verdict,
            solutions: Each(found.map_or(&[][..], Findings::solutions).iter().map(AsText)),
            engines: engine_names(found.map(|found| &found.proved)),
            count (optional): count.map(|count| count.solutions),
            count_exact (optional): count.map(|count| count.is_exact),
            claimed_solution (optional): claimed.map(|check| if check.is_ok() { "match" } else { "mismatch" }),
            diagnosis (optional): found.and_then(|found| found.diagnosis.as_deref()).map(|diagnosis| object! {
                clashing_givens: placed(&diagnosis.clashing_givens),
                clashing_conditions (optional): condition_names(puzzle, &diagnosis.clashing_conditions),
                corrections: placed(&diagnosis.corrections),
                differing_cells: texts(&diagnosis.differing_cells),
                single_clues: placed(&diagnosis.single_clues),
                clues: placed(&diagnosis.clues),
                complete: diagnosis.complete,
            }),
            unread (optional): parts.unread(),
            error (optional): parts.error,
        }
    }
}

fn at_length(case: &Case<'_, Findings>) -> String {
    let (puzzle, found, diagnosis) = (&case.input.puzzle, case.found, case.found.diagnosis.as_deref());
    let solutions = found.solutions();
    let drawn = if solutions.is_empty() {
        let clashing = diagnosis.iter().flat_map(|diagnosis| &diagnosis.clashing_givens);
        grid::givens(case.input, &clashing.map(|given| given.cell).collect_vec(), case.style)
    } else {
        let differing = diagnosis.map_or(&[][..], |diagnosis| &diagnosis.differing_cells);
        solutions.iter().map(|solution| grid::solution(case.input, solution, differing, case.style)).join("")
    };
    let has = match found.count {
        Some(count) if count.solutions > 1 => words::solution_count(count.solutions, count.is_exact),
        _ => words::solutions(solutions.len(), solutions.len() < 2),
    };
    let mut lines = vec![format!("{drawn}{}: this {}, has {has}.", case.verdict(), words::puzzle(puzzle))];
    lines
        .extend(solutions.iter().map(|solution| format!("Solution: {}", case.input.spelling.line(solution))));
    lines.extend(diagnosis.into_iter().flat_map(|diagnosis| advice(case.input, diagnosis)));
    if !case.input.unread.is_empty() {
        let unread = words::unread_lines(&case.input.unread);
        let has_conditions = !puzzle.geometry().conditions().is_empty();
        let rules = if has_conditions { ", its houses and those conditions" } else { " and its houses" };
        lines.push(format!("The verdict rests on that grid{rules} alone ({unread})."));
    }
    lines.push(words::checked_evidence(&found.proved));
    lines.join("\n")
}

/// The diagnosis in sentences.
fn advice(Record { puzzle, spelling, .. }: &Record, diagnosis: &Diagnosis) -> Vec<String> {
    let Diagnosis {
        clashing_givens,
        clashing_conditions,
        corrections,
        differing_cells,
        single_clues,
        clues,
        complete,
    } = diagnosis;
    let mut sentences = Vec::new();
    if !differing_cells.is_empty() {
        sentences.push(format!("These two differ in {}.", differing_cells.iter().join(", ")));
    } else if !clashing_conditions.is_empty() {
        let what = if clashing_givens.is_empty() { "conditions" } else { "givens and conditions" };
        let beside = if puzzle.has_pencil_marks() { " under the pencil marks" } else { "" };
        let clues = words::clues(puzzle.geometry(), clashing_givens, clashing_conditions, spelling);
        sentences.push(format!("These {what} clash{beside}: {clues}."));
    } else if clashing_givens.is_empty() {
        sentences.push(words::NO_GIVEN_TO_BLAME.to_owned());
    } else {
        sentences.push(format!("These givens clash: {}.", placements(clashing_givens, spelling)));
    }
    for correction in corrections {
        let (cell, right) = (correction.cell, spelling.literal(correction.placed()));
        let typed = puzzle.marks(cell).iter().map(|digit| spelling.digit(digit)).join("");
        sentences.push(format!("If the {typed} in {cell} is a typo, {right} makes the puzzle unique."));
    }
    if !single_clues.is_empty() {
        sentences.push(format!(
            "If a clue was dropped, any one of these makes the puzzle unique: {}.",
            placements(single_clues, spelling)
        ));
    } else if !clues.is_empty() {
        sentences
            .push(format!("These clues together make the puzzle unique: {}.", placements(clues, spelling)));
    }
    if !complete {
        sentences.push(words::DIAGNOSIS_CUT_SHORT.to_owned());
    }
    sentences
}
