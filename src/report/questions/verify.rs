//! `verify`: checks every step of a solving trace.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::certify::Prover;
use crate::formats::spelling::Spelling;
use crate::message::Message;
use crate::report::answer::{Case, Describe, Question};
use crate::report::diagnostic::Diagnostic;
use crate::report::fields::{AsText, Format, Parts, Place, conditions, object, placed, texts};
use crate::report::html::Report;
use crate::report::status::{Failure, Status, Verdict};
use crate::report::style::Style;
use crate::report::words::{UNREAD_IN_TRACE, summary};
use crate::trace::Trace;
use crate::trusted::grid::{Geometry, Puzzle};
use crate::trusted::kernel::Certificate;
use crate::verify::{CheckedStep, Verification};

/// Does every step of the trace follow from what it cites?
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verify {
    /// Whether a note, as on a sound step that is not the pattern that it names, makes the trace not hold.
    pub strict: bool,
}

impl Question for Verify {
    type Input = Trace;

    /// CSV has a row for each trace. The steps are in the JSON.
    fn columns(&self) -> impl Iterator<Item = &'static str> {
        "source,line,puzzle,variant,removed,assumptions,verdict,outcome,step_count,first_fault,longest_chain,error".split(',')
    }
}

impl Describe<Trace> for Verify {
    type Findings = Verification;
    const VERDICTS: &str = "valid,invalid,incomplete";

    fn examine(&self, prover: Prover, trace: &Trace) -> Result<Verification, Failure> {
        Ok(prover.verify(trace)?)
    }

    fn verdict(&self, checked: &Verification) -> Verdict {
        checked.verdict().into()
    }

    fn tally(&self, checked: &Verification) -> Verdict {
        let Verdict(word, status) = self.verdict(checked);
        Verdict(word, status.max(Status::holds_if(!self.strict || checked.notes().next().is_none())))
    }

    fn certificate(checked: &Verification) -> Option<&Certificate> {
        checked.certificate()
    }

    fn draw(&self, case: Case<'_, Verification, Trace>, page: &mut Report) {
        page.add_trace(case.place, case.input, case.found);
    }

    fn text(&self, case: Case<'_, Verification, Trace>, out: &mut Vec<u8>) -> io::Result<()> {
        let Case { place, input: trace, found: checked, style, .. } = case;
        for (entry, step) in trace.entries.iter().zip(&checked.entries) {
            let note = |words: &Message| {
                Diagnostic::note(place.source, step.line(), &entry.text, &style.word(words))
            };
            let fault = step
                .fault()
                .map(|fault| note(&fault.why).with_evidence(step, fault, trace.puzzle().geometry()));
            for diagnostic in fault.into_iter().chain(step.note_messages().iter().map(note)) {
                writeln!(out, "{}\n", (style.lay_out)(&diagnostic))?;
            }
        }
        for (left, why) in checked.unread().iter().map(|left| (left, UNREAD_IN_TRACE)).chain(checked.asides())
        {
            writeln!(
                out,
                "{}\n",
                (style.lay_out)(&Diagnostic::note(place.source, left.line, &left.text, why))
            )?;
        }
        let place = Place { line: place.line.filter(|_| !style.alone), ..place };
        writeln!(out, "{place}: {}: {}", case.verdict(), summary(trace, checked, &Spelling::default()))
    }

    fn fields<'a>(&'a self, parts: Parts<'a, Verification, Trace>) -> impl Serialize {
        let Parts { input: trace, found, .. } = parts;
        let (trace, entries) =
            (trace.filter(|_| found.is_some()), found.map_or(&[][..], |found| &found.entries));
        let (puzzle, steps) = (trace.map(Trace::puzzle), entries.iter().filter(|entry| entry.is_step()));
        // Printed grids and claims are not steps, so their notes stand apart.
        let remarks = entries
            .iter()
            .filter(|entry| !entry.is_step())
            .flat_map(|entry| notes(entry, parts.style).map(|note| format!("line {}: {note}", entry.line)));
        let asides = found.into_iter().flat_map(Verification::asides);
        let remarks = remarks.chain(asides.map(|(aside, note)| format!("line {}: {note}", aside.line)));
        let listed = puzzle.filter(|_| parts.format == Format::Json).map(|puzzle| {
            steps.clone().map(|step| step_fields(step, puzzle.geometry(), parts.style)).collect_vec()
        });
        object! {
            #[serde(flatten)] place: parts.place,
            id (optional): parts.input.and_then(|trace| trace.id.as_ref()),
            puzzle: puzzle.map(AsText),
            variant: puzzle.map(|puzzle| puzzle.geometry().describe()),
            conditions (optional): conditions(puzzle),
            removed: texts(puzzle.into_iter().flat_map(Puzzle::removed)),
            assumptions: texts(trace.into_iter().flat_map(|trace| &trace.assumptions)),
            verdict: parts.verdict,
            outcome: found.map(|checked| checked.outcome().name()),
            step_count: steps.count(),
            first_fault: found.and_then(Verification::first_fault).map(CheckedStep::line),
            longest_chain: found.and_then(Verification::longest_chain),
            notes: remarks.collect_vec(),
            unread (optional): found.map(Verification::unread).filter(|unread| !unread.is_empty()),
            steps: listed.unwrap_or_default(),
            error (optional): parts.error,
        }
    }
}

fn notes(step: &CheckedStep, style: Style) -> impl Iterator<Item = String> {
    step.note_messages().iter().map(move |note| style.word(note))
}

fn step_fields(step: &CheckedStep, geometry: &Geometry, style: Style) -> impl Serialize {
    object! {
        line: step.line(),
        rule: step.rule(),
        verdict: step.verdict().name(),
        depth: step.depth,
        conclusions: texts(step.conclusions()),
        lemmas (optional): (!step.lemmas.is_empty()).then(|| step.lemmas.iter().map(texts).collect_vec()),
        support: geometry.cited_names(step.support(), step.conditions()),
        notes: notes(step, style).collect_vec(),
        fault (optional): step.fault().map(|fault| object! {
            message: style.word(&fault.why),
            conclusion: fault.conclusion.map(AsText),
            solution: fault.solution.as_ref().map(AsText),
            counter_example: fault.escape.as_ref().map(|escape| placed(escape.candidates())),
            mend: fault.mend.as_ref().map(|mend| geometry.cited_names(mend, &fault.mend_conditions)),
        }),
    }
}
