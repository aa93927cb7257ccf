//! Draws results on one self-contained HTML page.
//!
//! This side says what is to be shown, as the compact data of [`model`]. The scripts in `page/`
//! replay the steps and draw the grid.

mod document;
mod findings;
mod model;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::Display;

use itertools::Itertools;

use self::model::{Section, Tone};
use super::status::{Failure, Status, Verdict};
use super::style::Style;
use super::words;
use crate::analysis::Resolution;
use crate::certify::Refutation;
use crate::diagnose::Diagnosis;
use crate::message::Unread;
use crate::trace::Trace;
use crate::trusted::grid::{Cited, Constraint, Literal, Puzzle};
use crate::trusted::kernel::Certificate;
use crate::verify::{Outcome, Verification};

/// How many results that hold a page shows, and how many others.
const MAX_RESULTS: usize = 500;
/// Once the results of either kind take this many bytes, no more of that kind are shown.
const MAX_BYTES: usize = 32 << 20;
/// How many unread texts are quoted above one grid.
const MAX_UNREAD: usize = 5;

/// A web page that draws results. It is one file, and uses no network.
///
/// It shows the first 500 results that hold and the first 500 others, or as many as fill 32 MiB of
/// each kind. Those past the limit are counted. Each `name` says where a result comes from.
///
/// ```
/// use certoku::{Prover, Puzzle, Report};
///
/// let puzzle: Puzzle = "1...............".parse()?;
/// let prover = Prover::default();
/// let certificate = prover.certify(&puzzle)?.into_certificate();
/// let mut report = Report::new();
/// report.add_certificate("my puzzle", &certificate, Some(&prover.diagnose(&certificate)?));
/// assert!(report.to_html().contains("has more than one solution"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The results that are shown, in order.
    shown: Vec<Shown>,
    /// How many results got each verdict, shown or not.
    tally: BTreeMap<(Tone, &'static str), usize>,
    /// The two kinds are limited apart, so that a long run of good results cannot crowd out a bad one.
    holding: Quota,
    others: Quota,
    style: Style,
}

#[derive(Clone, Debug)]
struct Shown {
    name: String,
    verdict: &'static str,
    tone: Tone,
    section: Section,
}

/// How much of the page one kind of result has used.
#[derive(Clone, Copy, Debug, Default)]
struct Quota {
    results: usize,
    bytes: usize,
}

impl Quota {
    fn has_room(self) -> bool {
        self.results < MAX_RESULTS && self.bytes < MAX_BYTES
    }
}

impl Report {
    /// A page with no results yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Words the messages of later results as the style says.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Adds a trace, with what [`Prover::verify`](crate::Prover::verify) found of it.
    pub fn add_trace(&mut self, name: impl Display, trace: &Trace, verification: &Verification) {
        let (Verdict(verdict, status), style) = (verification.verdict().into(), self.style);
        self.add(name, verdict, status.into(), || steps::section("", trace, verification, style));
    }

    /// Adds the trace that [`Prover::solve`](crate::Prover::solve) found.
    pub fn add_resolution(&mut self, name: impl Display, resolution: &Resolution) {
        let remark = match (resolution.outcome(), resolution.limit()) {
            (_, Some(limit)) => format!("The trace stops short, as {limit}. "),
            _ if resolution.is_stopped() => "No more steps were asked for. ".to_owned(),
            (Outcome::Open, None) => "No rule applies any more. ".to_owned(),
            _ => String::new(),
        };
        let (Verdict(verdict, status), style) = (resolution.into(), self.style);
        self.add(name, verdict, status.into(), || {
            steps::section(&remark, resolution.trace(), resolution.verification(), style)
        });
    }

    /// Adds what a certificate proves. A diagnosis adds the clashing givens or the clues that are missing.
    pub fn add_certificate(
        &mut self,
        name: impl Display,
        certificate: &Certificate,
        diagnosis: Option<&Diagnosis>,
    ) {
        self.add_certificate_beside(name, certificate, diagnosis, &[]);
    }

    /// The same, with what was not read of the puzzle's input.
    pub(super) fn add_certificate_beside(
        &mut self,
        name: impl Display,
        certificate: &Certificate,
        diagnosis: Option<&Diagnosis>,
        unread: &[Unread],
    ) {
        let claim = certificate.claim();
        self.add(name, claim.name(), claim.into(), || {
            let mut section = findings::certified(certificate, diagnosis);
            section.sentences.extend(unread.iter().take(MAX_UNREAD).map(|Unread { line, text }| {
                let text = words::excerpt(&text.split_whitespace().join(" "));
                format!("Line {line} is unread, and the verdict leaves this out: {text}")
            }));
            if let Some(rest) = unread.get(MAX_UNREAD..).filter(|rest| !rest.is_empty()) {
                section.sentences.push(format!("It also leaves {}.", words::unread_lines(rest)));
            }
            section
        });
    }

    /// Adds the answer to a question put to [`Prover::refute`](crate::Prover::refute) or its like.
    /// `using` has the constraints to which the question was confined, if it was.
    pub fn add_refutation(
        &mut self,
        name: impl Display,
        puzzle: &Puzzle,
        assumptions: &[Literal],
        using: Option<&[Constraint]>,
        refutation: &Refutation,
    ) {
        self.add_refutation_citing(
            name,
            puzzle,
            assumptions,
            &using.unwrap_or_default().to_vec().into(),
            refutation,
        );
    }

    pub(crate) fn add_refutation_citing(
        &mut self,
        name: impl Display,
        puzzle: &Puzzle,
        assumptions: &[Literal],
        using: &Cited,
        refutation: &Refutation,
    ) {
        let Verdict(verdict, status) = refutation.into();
        self.add(name, verdict, status.into(), || match refutation {
            Refutation::Refuted(proved) => findings::refuted(proved.certificate()),
            Refutation::Solution(proved) => findings::satisfied(proved.certificate()),
            Refutation::Escape(escape) => findings::escaped(puzzle, assumptions, using, escape),
        });
    }

    /// Adds an input that could not be read.
    pub fn add_unreadable(&mut self, name: impl Display, why: impl Display) {
        self.add_failure(name, "unreadable", why);
    }

    /// Adds an input that got no verdict, as when time ran out.
    pub fn add_undecided(&mut self, name: impl Display, why: impl Display) {
        self.add(name, "undecided", Tone::Open, || Section::without_grid(why));
    }

    /// The whole page.
    pub fn to_html(&self) -> String {
        document::page(self)
    }

    pub(crate) fn add_unanswered(&mut self, name: impl Display, failure: &Failure) {
        let why = self.style.word(&failure.message);
        match failure.status {
            Status::BadInput | Status::DoesNotHold => self.add_failure(name, failure.verdict(), why),
            _ => self.add_undecided(name, why),
        }
    }

    /// Whether one more result that does not hold would be shown, and so is worth a diagnosis.
    pub(super) fn has_room_for_a_failure(&self) -> bool {
        self.others.has_room()
    }

    /// Adds something that does not hold, and has no picture.
    pub(super) fn add_failure(&mut self, name: impl Display, verdict: &'static str, why: impl Display) {
        self.add(name, verdict, Tone::Fails, || Section::without_grid(why));
    }

    fn add(&mut self, name: impl Display, verdict: &'static str, tone: Tone, draw: impl FnOnce() -> Section) {
        *self.tally.entry((tone, verdict)).or_default() += 1;
        if self.quota(tone).has_room() {
            self.show(Shown { name: words::excerpt(&name.to_string()), verdict, tone, section: draw() });
        }
    }

    fn quota(&mut self, tone: Tone) -> &mut Quota {
        if tone == Tone::Holds { &mut self.holding } else { &mut self.others }
    }

    fn show(&mut self, shown: Shown) {
        let quota = self.quota(shown.tone);
        if quota.has_room() {
            quota.results += 1;
            quota.bytes += shown.section.len();
            self.shown.push(shown);
        }
    }
}

/// What lets several threads fill one page, in input order.
#[cfg(any(feature = "cli", test))]
impl Report {
    /// An empty report for later results. It draws none for which this one has no room.
    pub(crate) fn continuation(&self) -> Self {
        Self { holding: self.holding, others: self.others, style: self.style, ..Self::default() }
    }

    pub(crate) fn append(&mut self, later: Self) {
        later.tally.into_iter().for_each(|(verdict, count)| *self.tally.entry(verdict).or_default() += count);
        later.shown.into_iter().for_each(|shown| self.show(shown));
    }
}
