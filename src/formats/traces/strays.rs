//! Finds steps that are written in another notation than their file's.
//!
//! A reader passes over prose, and another notation's steps are prose to it. Logs that were joined
//! into one file would otherwise be valid with only the first kind checked.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::bytes::RegexSet;

use super::Notation;
use crate::formats::ReadError;
use crate::trace::Trace;

/// What only a step of each notation looks like.
const SIGNATURES: [(Notation, &str); 7] = [
    (Notation::SudoRules, r"(\}|single[a-z -]*) *==> *r\d+c\d+"),
    (
        Notation::HoDoKu,
        r"^\s*([A-Z2][^=]*=> *r\d+c\d+(<>|=)\d|((Naked|Hidden) Single|Full House): r\dc\d=\d)",
    ),
    (Notation::HoDoKu, r"^:\d{4}[-\w]*:"),
    (Notation::Explainer, r"^\d+\.\d, [A-Z0-9]"),
    (Notation::Qqwing, r"\d\. Round: \d+ - "),
    (Notation::Eureka, r"\(\d[\d=-]*\) ?r\d+c\d+ *[-=] *(\(\d|r\d)"),
    (Notation::Json, r#""steps" *: *\["#),
];

static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new(SIGNATURES.map(|(_, pattern)| format!("(?-u){pattern}")))
        .expect("the signatures are tested")
});

/// The lines that look like another notation's steps, and that no trace has accounted for.
pub(super) struct Strays(BTreeSet<usize>);

impl Strays {
    pub(super) fn find(text: &str, notation: Notation) -> Self {
        let is_stray = |line: &str| {
            let is_own = |index: usize| SIGNATURES[index].0 == notation;
            let matches = PATTERNS.matches(line.as_bytes());
            matches.matched_any() && !matches.iter().any(is_own) && !line.trim_start().starts_with([';', '#'])
        };
        // Nothing is passed over in JSON, whose strings may quote any notation.
        let lines = text.lines().zip(1..).take_while(|_| notation != Notation::Json);
        Self(lines.filter(|(line, _)| is_stray(line)).map(|(_, number)| number).collect())
    }

    /// Forgets the lines that the reader did take, or did report.
    pub(super) fn account_for(&mut self, trace: &Trace) {
        if !self.0.is_empty() {
            trace.entries.iter().for_each(|entry| _ = self.0.remove(&entry.line));
        }
    }

    pub(super) fn into_error(self) -> Option<ReadError> {
        let message = format!(
            "this looks like a step in another notation than the rest of the file, and is not checked \
             ({} in all): give each notation a file of its own",
            self.0.len()
        );
        self.0.first().map(|&line| ReadError::at(line, message))
    }
}
