//! Turns what is proved of a whole puzzle into the page's list, with one finding to a row.

use itertools::Itertools;

use super::model::{Codes, Flaws, Item, Section, View};
use super::pictures::escape_caption;
use crate::certify::CounterExample;
use crate::diagnose::Diagnosis;
use crate::formats::spelling::Spelling;
use crate::report::words::{self, plural};
use crate::trusted::grid::{Candidate, Cited, Grid, Literal, Puzzle};
use crate::trusted::kernel::{Certificate, Claim};
use crate::verify::Culprit;

/// More clues than this are only counted in a sentence. The list beside the grid names them.
const MAX_SPELT: usize = 8;

fn finding(title: &str, message: impl Into<String>, view: View) -> Item {
    Item { title: title.to_owned(), message: message.into(), views: vec![view], ..Item::default() }
}

/// A finding that says what to change. The result opens on it.
fn remedy(title: &str, message: String, view: View) -> Item {
    Item { is_first_shown: true, ..finding(title, message, view) }
}

/// What the findings are about.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) assumptions: &'a [Literal],
    pub(super) spelling: &'a Spelling,
}

impl<'a> Subject<'a> {
    pub(super) fn of(certificate: &'a Certificate, spelling: &'a Spelling) -> Self {
        Self { puzzle: certificate.puzzle(), assumptions: certificate.assumptions(), spelling }
    }

    fn codes(self) -> Codes<'a> {
        Codes(self.puzzle.geometry())
    }

    /// The findings, and after them the question that they answer.
    fn section(self, summary: String, mut findings: Vec<Item>) -> Section {
        let gist =
            findings.iter().find(|it| it.is_first_shown).map(|it| it.message.clone()).unwrap_or_default();
        let supposed = self.codes().literals(self.assumptions.iter().copied());
        let message = format!("The start state: this {}.", words::puzzle(self.puzzle));
        findings.push(finding("the puzzle", message, self.as_set()));
        for view in findings.iter_mut().flat_map(|finding| &mut finding.views) {
            view.supposed.clone_from(&supposed);
        }
        Section { gist, ..Section::new(summary, self.puzzle, self.spelling, findings) }
    }

    /// The puzzle as it was set: with pencil marks only if it came with some.
    fn as_set(self) -> View {
        View { hides_pencil_marks: !self.puzzle.has_pencil_marks(), ..View::default() }
    }

    fn under(self) -> String {
        match self.assumptions {
            [] => String::new(),
            all => format!(" with {}", words::assumptions(all, self.spelling)),
        }
    }

    pub(super) fn certified(self, certificate: &Certificate, diagnosis: Option<&Diagnosis>) -> Section {
        let findings = match (certificate.claim(), certificate.solutions()) {
            (Claim::Refuted, _) => return self.refuted(certificate),
            (Claim::Deductions, _) => return self.deduced(certificate),
            (_, []) => diagnosis.map_or(Vec::new(), |found| self.clashes(found)),
            (_, [only]) => {
                vec![finding(
                    "solution",
                    "The kernel has checked it cell by cell.",
                    View::of_solutions([only]),
                )]
            }
            (_, [first, second, ..]) => {
                let clues = diagnosis.and_then(|found| self.missing_clues(found));
                std::iter::once(self.two_solutions(first, second)).chain(clues).collect()
            }
        };
        let has = words::solutions(certificate.solutions().len(), certificate.is_exhaustive());
        let mut summary = format!("This {}, has {has}{}.", words::puzzle(self.puzzle), self.under());
        if diagnosis.is_some_and(|diagnosis| !diagnosis.complete) {
            summary = format!("{summary} {}", words::DIAGNOSIS_CUT_SHORT);
        }
        self.section(summary, findings)
    }

    fn clashes(self, diagnosis: &Diagnosis) -> Vec<Item> {
        let Diagnosis { clashing_givens, clashing_conditions, corrections, complete, .. } = diagnosis;
        let what = match (&clashing_givens[..], &clashing_conditions[..]) {
            ([], []) => {
                return vec![remedy(
                    "no given is to blame",
                    words::NO_GIVEN_TO_BLAME.to_owned(),
                    self.as_set(),
                )];
            }
            (_, []) => "givens",
            ([], _) => "conditions",
            _ => "givens and conditions",
        };
        let marks = if self.puzzle.has_pencil_marks() { " under the pencil marks" } else { "" };
        // The list of failures shows this sentence too, without the grid.
        let givens = clashing_givens.iter().map(|given| self.spelling.literal(given.placed()));
        let conditions = clashing_conditions.iter().map(|&id| self.puzzle.geometry().condition_name(id));
        let clues = match clashing_givens.len() + clashing_conditions.len() {
            ..=MAX_SPELT => words::listed(givens.chain(conditions)),
            count => format!("the {count} marked {what}"),
        };
        let mut message = format!("There is no solution with {clues}{marks}, even with no other clue.");
        if corrections.is_empty() && *complete && self.puzzle.given_count() > 0 {
            message += " No change to a single given makes the puzzle unique.";
        }
        let view = View {
            clashing: self.codes().candidates(clashing_givens),
            clashing_conditions: self.codes().conditions(clashing_conditions),
            ..self.as_set()
        };
        let clash = Item {
            is_first_shown: corrections.is_empty(),
            ..finding(&format!("clashing {what}"), message, view)
        };
        std::iter::once(clash).chain(self.typos(corrections)).collect()
    }

    fn typos(self, corrections: &[Candidate]) -> Option<Item> {
        let (&Candidate { cell, digit }, others) = corrections.split_first()?;
        let typed = self.puzzle.marks(cell).iter().map(|typed| self.spelling.digit(typed)).join("");
        let change = format!("Change {cell} from {typed} to {}", self.spelling.digit(digit));
        let message = match others.len() {
            0 => format!("{change}, and the puzzle is unique."),
            1 => format!("{change}, or make the other marked change, and the puzzle is unique."),
            count => format!(
                "{change}, or make one of the {count} other marked changes, and the puzzle is unique."
            ),
        };
        let view = View { suggested: self.codes().candidates(corrections), ..self.as_set() };
        Some(remedy("possible typos", message, view))
    }

    fn two_solutions(self, first: &Grid, second: &Grid) -> Item {
        let cells = self.puzzle.geometry().cells();
        let differing = self.codes().cells(cells.filter(|&cell| first.digit(cell) != second.digit(cell)));
        let message = format!("Both solve the puzzle. They differ in {}.", plural(differing.len(), "cell"));
        finding("two solutions", message, View { differing, ..View::of_solutions([first, second]) })
    }

    fn missing_clues(self, diagnosis: &Diagnosis) -> Option<Item> {
        let spelt = |clue: &Candidate| self.spelling.literal(clue.placed());
        let (addition, clues) = match (&diagnosis.single_clues[..], &diagnosis.clues[..]) {
            ([], []) => return None,
            (clues @ [only], _) | ([], clues @ [only]) => (spelt(only), clues),
            ([], clues) if clues.len() <= MAX_SPELT => (words::listed(clues.iter().map(spelt)), clues),
            ([], clues) => (format!("all {} marked clues", clues.len()), clues),
            (clues @ [first, second], _) => (format!("{} or {}", spelt(first), spelt(second)), clues),
            (clues @ [first, others @ ..], _) => {
                (format!("{}, or one of the {} other marked clues", spelt(first), others.len()), clues)
            }
        };
        let view = View { suggested: self.codes().candidates(clues), ..self.as_set() };
        Some(remedy("suggested clues", format!("Add {addition}, and the puzzle is unique."), view))
    }

    /// For a grid that the puzzle's file offers as its solution.
    pub(super) fn mismatched(self, claimed: &Grid, why: &str) -> Section {
        let summary = words::excerpt(&format!("The solution in the file is not one: {why}."));
        let flaws = Flaws::new(self.codes(), &Culprit::of_solution(self.puzzle, claimed));
        let offered = (claimed.side() == self.codes().0.side()).then(|| {
            finding(
                "the file's solution",
                "What is marked breaks the rules.",
                View::of_printed(claimed, flaws),
            )
        });
        self.section(summary, Vec::from_iter(offered))
    }

    fn deduced(self, certificate: &Certificate) -> Section {
        let view = View { concluded: self.codes().literals(certificate.conclusions()), ..View::default() };
        let summary = format!("The conclusions are true of every solution{}.", self.under());
        self.section(summary, vec![finding("conclusions", "", view)])
    }

    pub(super) fn refuted(self, certificate: &Certificate) -> Section {
        let support = self.codes().constraints(&certificate.support());
        let conditions = self.codes().conditions(&certificate.cited_conditions());
        let message = match (conditions.len(), support.len()) {
            (0, 0) => {
                "No constraint is needed: what is supposed conflicts with itself or with the start state."
                    .to_owned()
            }
            _ => format!(
                "With what is supposed, the {} cited cannot be met without a conflict.",
                words::cited_count(certificate)
            ),
        };
        let view = View { support, conditions, ..View::default() };
        self.section(
            format!("There is no solution{}.", self.under()),
            vec![finding("contradiction", message, view)],
        )
    }

    pub(super) fn satisfied(self, certificate: &Certificate) -> Section {
        let view = View::of_solutions(certificate.solutions().first());
        let findings = vec![finding("solution", "All that is supposed holds in this solution.", view)];
        self.section(format!("There is a solution{}.", self.under()), findings)
    }

    pub(super) fn escaped(self, using: &Cited, escape: &CounterExample) -> Section {
        let view = View {
            support: self.codes().constraints(&using.constraints.iter().copied().unique().collect_vec()),
            conditions: self.codes().conditions(&using.conditions),
            chosen: self.codes().candidates(escape.candidates()),
            ..View::default()
        };
        let message = format!("{}.", escape_caption(escape, "all that is supposed and cited"));
        let what = if using.conditions.is_empty() { "constraints" } else { "rules" };
        let summary =
            format!("The {what} named can all be met{}. The whole grid might rule that out.", self.under());
        self.section(summary, vec![finding("counter-example", message, view)])
    }
}
