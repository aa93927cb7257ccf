//! A faulty step or a note, with its source line and the part of that line to point at.

use std::ops::Range;

use itertools::Itertools;

use super::words::safe;
use crate::trusted::grid::{Geometry, Literal};
use crate::verify::{CheckedStep, Culprit, Fault, StepVerdict};

#[derive(Clone, Copy)]
pub(crate) enum Severity {
    Error,
    Warning,
    Note,
    Help,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Help => "help",
        }
    }
}

/// All of its text is safe for a terminal.
pub(crate) struct Diagnostic {
    pub(crate) severity: Severity,
    /// The step's verdict, if this is a fault.
    pub(crate) verdict: Option<&'static str>,
    pub(crate) title: String,
    pub(crate) source: String,
    pub(crate) line: usize,
    /// The step's first line as written, or empty.
    pub(crate) text: String,
    pub(crate) caret: Range<usize>,
    pub(crate) label: &'static str,
    pub(crate) remarks: Vec<(Severity, String)>,
}

impl Diagnostic {
    /// A note on a step that is sound, or on a printed grid.
    pub(super) fn note(source: &str, line: usize, text: &str, note: &str) -> Self {
        let text = safe(&text.trim_end().replace('\t', " ")).into_owned();
        let (title, source) = (safe(note).into_owned(), safe(source).into_owned());
        let (caret, remarks) = (caret(&text, None), Vec::new());
        Self { severity: Severity::Note, verdict: None, title, source, line, text, caret, label: "", remarks }
    }

    /// The note on a step's fault, with the evidence.
    pub(super) fn with_evidence(self, step: &CheckedStep, fault: &Fault, geometry: &Geometry) -> Self {
        let (severity, label) = match step.verdict() {
            StepVerdict::Assumed => (Severity::Warning, "taken on trust"),
            StepVerdict::Unreadable => (Severity::Error, "this looks like a step"),
            StepVerdict::False => (Severity::Error, "this is false"),
            _ => (Severity::Error, "this is not proved"),
        };
        let names =
            |constraints: &[_], conditions: &[_]| geometry.cited_names(constraints, conditions).join(", ");
        let mut remarks = Vec::new();
        let mut note = |remark| remarks.push((Severity::Note, remark));
        if let Some(solution) = &fault.solution {
            note(format!("this solution of the state before it contradicts it: {solution}"));
        } else if let Some(escape) = &fault.escape {
            let constraints = fault.escaped.constraints.iter().copied().unique().collect_vec();
            let cited = names(&constraints, &fault.escaped.conditions);
            let is_whole = step.support().iter().all(|it| fault.escaped.constraints.contains(it))
                && step.conditions().iter().all(|it| fault.escaped.conditions.contains(it));
            let part = if is_whole { "" } else { "for this conclusion " };
            note(format!("{part}it cites {}", if cited.is_empty() { "no constraint" } else { &cited }));
            let chosen = escape.candidates().iter().map(|candidate| candidate.placed());
            let denied = fault.conclusion.map(|conclusion| !conclusion);
            let escape = denied.into_iter().chain(chosen).unique().join(", ");
            if !escape.is_empty() {
                let lacks_proof = step.culprits.iter().any(|it| matches!(it, Culprit::UnprovedRelation(_)));
                let all = if is_whole && !lacks_proof { "all that it cites" } else { "those" };
                note(format!("{all} can hold, with no conflict, if {escape}"));
            }
        }
        if let Some(mend) = &fault.mend {
            remarks.push((
                Severity::Help,
                format!("it would follow if it also cited {}", names(mend, &fault.mend_conditions)),
            ));
        }
        let (verdict, caret) = (Some(step.verdict().name()), caret(&self.text, fault.conclusion));
        Self { severity, verdict, caret, label, remarks, ..self }
    }

    /// The layout that needs no terminal: it quotes what a caret would point at.
    pub(super) fn plainly(&self) -> String {
        let Self { title, source, line, label, .. } = self;
        let verdict = self.verdict.map_or(String::new(), |verdict| format!("[{verdict}]"));
        let mut lines = vec![format!("{source}:{line}: {}{verdict}: {title}", self.severity.name())];
        if !self.text.is_empty() {
            lines.push(self.text.trim_start().to_owned());
            lines.extend(self.verdict.map(|_| format!("{label}: {}", &self.text[self.caret.clone()])));
        }
        lines.extend(self.remarks.iter().map(|(severity, remark)| format!("{}: {remark}", severity.name())));
        lines.join("\n  ")
    }
}

/// The conclusion as printed, if it can be found; else all the conclusions; else the line.
fn caret(text: &str, conclusion: Option<Literal>) -> Range<usize> {
    let skip_spaces = |at: usize| text.len() - text[at..].trim_start().len();
    let Some(conclusion) = conclusion else { return skip_spaces(0)..text.len() };
    let start = text.rfind("=>").map_or(skip_spaces(0), |arrow| skip_spaces(arrow + 2));
    let (cell, digit) = (conclusion.candidate.cell.to_string(), conclusion.candidate.digit.to_string());
    let printed = text[start..].match_indices(&cell).find_map(|(offset, _)| {
        let after_cell = &text[start + offset + cell.len()..];
        let value = after_cell.trim_start_matches([' ', '=', '<', '>', '≠', '!', 'n']);
        let rest = value.strip_prefix(&digit).filter(|rest| {
            value.len() < after_cell.len() && !rest.starts_with(|c: char| c.is_ascii_digit())
        })?;
        Some(start + offset..text.len() - rest.len())
    });
    printed.unwrap_or(start..text.len())
}
