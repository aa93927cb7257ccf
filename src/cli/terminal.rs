//! How results and messages look in a terminal.

use std::sync::LazyLock;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::AnsiColor;
use itertools::Itertools;

use crate::message::{Message, Remedy};
use crate::report::Style;
use crate::report::diagnostic::{Diagnostic, Severity};
use crate::trusted::text::safe;

/// Whether standard output takes colour. This follows the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
static HAS_COLOUR: LazyLock<bool> =
    LazyLock::new(|| anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never);

/// `alone` says that there is just one input.
pub(super) fn style(alone: bool) -> Style {
    Style { colour: *HAS_COLOUR, alone, condition_columns: false, wording: flag, lay_out: with_caret }
}

/// Words a remedy of the library as the flag that applies it. Each flag has its setting's name.
fn flag(remedy: &Remedy) -> String {
    match &remedy.value {
        Some(value) => format!("--{} {value}", remedy.setting.name()),
        None => format!("--{}", remedy.setting.name()),
    }
}

pub(super) fn worded(message: &Message) -> String {
    message.worded(flag)
}

/// Shows a fault under its source line, in the manner of rustc.
fn with_caret(diagnostic: &Diagnostic) -> String {
    let Diagnostic { severity, verdict, title, source, line, text, caret, label, remarks } = diagnostic;
    let level = |severity: &Severity| match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
        Severity::Help => Level::HELP,
    };
    let group = Group::with_title(
        verdict.iter().fold(level(severity).primary_title(title), |title, &id| title.id(id)),
    );
    let group = if text.is_empty() {
        group.element(Origin::path(source).line(*line))
    } else {
        let caret = AnnotationKind::Primary.span(caret.clone()).label(*label);
        group.element(Snippet::source(text).line_start(*line).path(source).annotation(caret))
    };
    let group = group.elements(remarks.iter().map(|(severity, remark)| level(severity).message(remark)));
    if *HAS_COLOUR { Renderer::styled() } else { Renderer::plain() }.term_width(200).render(&[group])
}

/// A line for standard error, which drops the colour where it is not wanted.
pub(super) fn error_line(message: &str) -> String {
    labelled("error", AnsiColor::Red, message)
}

pub(super) fn note_line(message: &str) -> String {
    labelled("note", AnsiColor::Cyan, message)
}

fn labelled(label: &str, colour: AnsiColor, message: &str) -> String {
    let style = colour.on_default().bold();
    format!("{style}{label}:{style:#} {}\n", message.lines().map(safe).join("\n    "))
}

/// A copy of the input's lines that a terminal cannot act on.
pub(super) fn defused(lines: &[u8]) -> Vec<u8> {
    let line = |line: &str| line.split('\t').map(safe).join("\t");
    String::from_utf8_lossy(lines).replace("\r\n", "\n").split(['\r', '\n']).map(line).join("\n").into_bytes()
}
