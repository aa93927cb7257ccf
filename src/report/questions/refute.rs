//! `refute`: proves that assumptions lead to a contradiction, or shows how they can hold.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::certify::{Proved, Prover, Refutation};
use crate::formats::puzzles::Record;
use crate::message::{Setting, message};
use crate::report::answer::{Case, Describe, Question};
use crate::report::fields::{AsText, Parts, conditions, engine_names, object, placed, removed, texts};
use crate::report::grid;
use crate::report::html::{Reading, Report};
use crate::report::status::{Failure, Verdict};
use crate::report::style::Style;
use crate::report::words::{assumptions, checked_evidence, cited_count, numbering};
use crate::trusted::grid::{Cited, Literal};
use crate::trusted::kernel::Certificate;

/// Do the assumptions lead to a contradiction?
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refute {
    /// What to suppose, all at once.
    pub assume: Vec<Literal>,
    /// Use the constraints and conditions of these names alone, such as `r6c2`, `b4n6` and `cage3`.
    pub using: Option<Vec<String>>,
    /// Find a support from which no constraint can be dropped.
    pub explain: bool,
}

impl Refute {
    /// Asks it of the whole grid.
    pub fn new(assume: Vec<Literal>) -> Self {
        Self { assume, using: None, explain: false }
    }

    fn support_in_words(&self, certificate: &Certificate, style: Style) -> String {
        let support = support(certificate);
        let count = cited_count(certificate);
        if support.is_empty() {
            "It needs no constraint: it conflicts with the start state at once.".to_owned()
        } else if self.explain {
            format!("Minimal support, {count}: {}", support.join(","))
        } else if self.using.is_some() {
            format!("It needs no more than the {count} named.")
        } else {
            let uses = format!("The proof uses {count}; ");
            style.word(&message![uses, Setting::Explain, " finds a minimal support."])
        }
    }
}

pub(crate) struct Findings {
    refutation: Refutation,
    using: Option<Cited>,
}

impl Findings {
    fn proved(&self) -> Option<&Proved> {
        match &self.refutation {
            Refutation::Refuted(proved) | Refutation::Solution(proved) => Some(proved),
            Refutation::Escape(_) => None,
        }
    }
}

fn support(certificate: &Certificate) -> Vec<String> {
    certificate.puzzle().geometry().cited_names(&certificate.support(), &certificate.cited_conditions())
}

impl Question for Refute {
    type Input = Record;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        "source,line,puzzle,assumptions,verdict,support,solutions,counter_example,engines,removed,error"
            .split(',')
    }
}

impl Describe for Refute {
    type Findings = Findings;
    const VERDICTS: &str = "refuted,not-refuted";

    fn examine(&self, prover: Prover, Record { puzzle, .. }: &Record) -> Result<Findings, Failure> {
        let using = self.using.as_ref().map(|names| puzzle.geometry().cited(names)).transpose();
        let using = using.map_err(|error| Failure::input(error).of(Setting::Using))?;
        let refutation = match using.as_ref() {
            using if self.explain => prover.explain_within(puzzle, &self.assume, using)?,
            Some(using) => {
                prover.refute_citing(puzzle, &self.assume, &using.constraints, &using.conditions)?
            }
            None => prover.refute(puzzle, &self.assume)?,
        };
        Ok(Findings { refutation, using })
    }

    fn verdict(&self, found: &Findings) -> Verdict {
        (&found.refutation).into()
    }

    fn certificate(found: &Findings) -> Option<&Certificate> {
        found.proved().map(Proved::certificate)
    }

    fn draw(&self, Case { place, input, found, .. }: Case<'_, Findings>, page: &mut Report) {
        page.add_refutation_as_read(
            place,
            &input.puzzle,
            &self.assume,
            &found.using.clone().unwrap_or_default(),
            &found.refutation,
            Reading::of(input),
        );
    }

    fn text(&self, case: Case<'_, Findings>, out: &mut Vec<u8>) -> io::Result<()> {
        let word = case.verdict();
        if !case.style.alone {
            return writeln!(out, "{}: {word}", case.place);
        }
        let spelling = &case.input.spelling;
        let supposed = assumptions(&self.assume, spelling);
        match &case.found.refutation {
            Refutation::Refuted(proved) => {
                writeln!(out, "{word}: supposing {supposed} leads to a contradiction.")?;
                writeln!(out, "{}", self.support_in_words(proved.certificate(), case.style))?;
                if let Some(numbering) = numbering(spelling) {
                    writeln!(out, "In assumptions and names, {numbering}.")?;
                }
                writeln!(out, "{}", checked_evidence(proved))
            }
            Refutation::Solution(proved) => {
                let cells = self.assume.iter().map(|literal| literal.candidate.cell).collect_vec();
                let solutions = proved.certificate().solutions();
                let draw = |solution| grid::solution(case.input, solution, &cells, case.style);
                let drawn = solutions.iter().map(draw).join("");
                writeln!(out, "{drawn}{word}: this solution has {supposed}.")?;
                writeln!(
                    out,
                    "Solution: {}",
                    solutions.iter().map(|solution| spelling.line(solution)).join("")
                )
            }
            Refutation::Escape(escape) => {
                let chosen =
                    escape.candidates().iter().map(|it| assumptions(&[it.placed()], spelling)).join(", ");
                let chosen = if chosen.is_empty() { "the givens alone" } else { &chosen };
                writeln!(
                    out,
                    "{word}: the constraints named do not rule out {supposed}, though the whole grid might."
                )?;
                writeln!(out, "They all hold, with no conflict, under {chosen}.")
            }
        }
    }

    fn fields<'a>(&'a self, parts @ Parts { found, .. }: Parts<'a, Findings>) -> impl Serialize {
        let (puzzle, proved) = (parts.puzzle(), found.and_then(Findings::proved));
        let certificate = proved.map(Proved::certificate);
        object! {
            #[serde(flatten)] place: parts.place,
            puzzle: puzzle.map(AsText),
            removed (optional): removed(puzzle),
            conditions (optional): conditions(puzzle),
            assumptions: texts(&self.assume),
            verdict: parts.verdict,
            support: certificate.map_or(Vec::new(), support),
            solutions: texts(certificate.map_or(&[][..], Certificate::solutions)),
            counter_example (optional): match found.map(|found| &found.refutation) {
                Some(Refutation::Escape(escape)) => Some(placed(escape.candidates())),
                _ => None,
            },
            engines: engine_names(proved),
            error (optional): parts.error,
        }
    }
}
