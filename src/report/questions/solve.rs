//! `solve`: solves by rules, and gives the trace once it is verified.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::analysis::Resolution;
use crate::certify::Prover;
use crate::formats::puzzles::Record;
use crate::report::answer::{Case, Describe, Question};
use crate::report::fields::{AsText, Format, Parts, limit_name, object};
use crate::report::html::Report;
use crate::report::status::{Failure, Verdict};
use crate::report::words::plural;
use crate::rules::{Rules, Theory};
use crate::trusted::grid::Literal;
use crate::trusted::kernel::Certificate;
use crate::verify::Outcome;

/// Where do the rules lead? The text is a trace in SudoRules notation, and the JSON is a JSON trace.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solve {
    /// The rules.
    pub theory: Theory,
    /// What is taken as true at the start.
    pub assume: Vec<Literal>,
    /// Stop after this many steps.
    pub max_steps: Option<usize>,
}

impl Solve {
    /// Asks it with no assumptions.
    pub fn new(theory: impl Into<Theory>) -> Self {
        Self { theory: theory.into(), assume: Vec::new(), max_steps: None }
    }

    /// Asks for the first steps only. One step is a hint.
    #[must_use]
    pub fn with_max_steps(self, count: usize) -> Self {
        Self { max_steps: Some(count), ..self }
    }
}

impl Question for Solve {
    type Input = Record;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        "source,line,puzzle,verdict,outcome,steps,longest_chain,reached,limit,error".split(',')
    }
}

impl Describe for Solve {
    type Findings = Resolution;
    const VERDICTS: &str = "solved,contradiction,stuck,stopped";

    fn examine(&self, prover: Prover, record: &Record) -> Result<Resolution, Failure> {
        Ok(prover.solve_up_to(&record.puzzle, self.theory, &self.assume, self.max_steps)?)
    }

    fn verdict(&self, resolution: &Resolution) -> Verdict {
        resolution.into()
    }

    fn complaint(&self, resolution: &Resolution, _: Format) -> Option<String> {
        Some(format!("{} before the rules were used up, so the trace stops short", resolution.limit()?))
    }

    fn certificate(resolution: &Resolution) -> Option<&Certificate> {
        resolution.verification().certificate()
    }

    fn draw(&self, case: Case<'_, Resolution>, page: &mut Report) {
        page.add_resolution(case.place, case.found);
    }

    fn text_is_data(&self) -> bool {
        true
    }

    fn text(&self, Case { found, .. }: Case<'_, Resolution>, out: &mut Vec<u8>) -> io::Result<()> {
        write!(out, "{};;; {}: {}", found.to_sudorules(), self.theory, self.verdict(found).0)?;
        if let Some(limit) = found.limit() {
            write!(out, ", as {limit}")?;
        } else if found.is_stopped() {
            write!(out, ", as asked")?;
        } else if found.outcome() == Outcome::Open && self.theory.rules() == Rules::Pick {
            write!(out, ", as there are several solutions")?;
        }
        let steps = plural(found.verification().steps().count(), "step");
        let longest = found.verification().longest_chain().map(|length| format!(", longest chain {length}"));
        writeln!(out, "; {steps} verified{}", longest.unwrap_or_default())
    }

    /// The trace, which says under `meta` if it was cut short.
    fn own_json(resolution: &Resolution) -> Option<String> {
        let trace = resolution.trace().to_json();
        let meta = match resolution.limit() {
            Some(limit) => Some(json!({ "limit": limit_name(limit) })),
            None => resolution.is_stopped().then(|| json!({ "stopped": true })),
        };
        Some(match (meta, trace.strip_suffix('}')) {
            (Some(meta), Some(fields)) => format!("{fields},\"meta\":{meta}}}"),
            _ => trace,
        })
    }

    /// A row of CSV, or the JSON for an input that has no trace.
    fn fields<'a>(&'a self, parts @ Parts { found, .. }: Parts<'a, Resolution>) -> impl Serialize {
        object! {
            #[serde(flatten)] subject: parts.subject(parts.puzzle()),
            #[serde(flatten)] summary: found.map(|resolution| object! {
                outcome: resolution.outcome().name(),
                steps: resolution.verification().steps().count(),
                longest_chain: resolution.verification().longest_chain(),
                reached: AsText(resolution.state()),
                limit: resolution.limit().map(limit_name),
            }),
        }
    }
}
