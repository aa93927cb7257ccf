//! Wording that the page and the terminal share.

use std::fmt::Display;

use itertools::Itertools;

use crate::certify::Proved;
use crate::formats::spelling::Spelling;
use crate::message::Unread;
use crate::trace::Trace;
use crate::trusted::grid::{Candidate, ConditionId, Constraint, Geometry, Literal, Puzzle};
use crate::trusted::kernel::{Certificate, Flaw};
pub(super) use crate::trusted::text::{plural, safe};
use crate::verify::{CheckedStep, Outcome, StepVerdict, TraceVerdict, Verification};

/// A line of the input may take a mebibyte, and nobody reads that far.
const MAX_EXCERPT_CHARS: usize = 2000;

pub(super) const UNREAD_IN_TRACE: &str =
    "this line is unread: it is not a step, and the steps do not establish it";
pub(super) const NO_GIVEN_TO_BLAME: &str =
    "The pencil marks and the houses allow no solution, whatever the givens.";
pub(super) const DIAGNOSIS_CUT_SHORT: &str =
    "The search for a cause ran out of time, so there may be a better answer.";

/// The start of some text from the input, made [`safe`].
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", safe(&text[..end])),
        None => safe(text).into_owned(),
    }
}

/// `line 4 unread`, `lines 4 and 7 unread`, or only how many if there are more than a few.
pub(crate) fn unread_lines(unread: &[Unread]) -> String {
    match &unread.iter().map(|unread| unread.line).sorted_unstable().dedup().collect_vec()[..] {
        [line] => format!("line {line} unread"),
        lines @ [first, _, _, _, _, _, ..] => format!("{} lines unread, from line {first}", lines.len()),
        lines => format!("lines {} unread", listed(lines)),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `r1c2=3, r4c5=6`.
pub(super) fn placements(candidates: &[Candidate], spelling: &Spelling) -> String {
    candidates.iter().map(|candidate| spelling.literal(candidate.placed())).join(", ")
}

/// Literals that the user gave, and so numbered from 1. Each has its symbol too if that is another.
pub(super) fn assumptions(literals: &[Literal], spelling: &Spelling) -> String {
    listed(literals.iter().map(|literal| match spelling.digit(literal.candidate.digit) {
        symbol if symbol == literal.candidate.digit.to_string() => literal.to_string(),
        symbol => format!("{literal} (symbol {symbol})"),
    }))
}

/// How the numbers in options, names and traces answer to the input's symbols, if they differ.
pub(super) fn numbering(spelling: &Spelling) -> Option<String> {
    let symbols = spelling.symbols();
    let (first, last) = symbols.first().zip(symbols.last()).filter(|_| !spelling.is_numbering())?;
    Some(format!("digit 1 is the input's {first}, and digit {} is its {last}", symbols.len()))
}

/// Why a full grid is not a solution.
pub(super) fn mismatch(flaw: &Flaw, geometry: &Geometry, spelling: &Spelling) -> String {
    match flaw {
        _ if spelling.is_numbering() => flaw.to_string(),
        Flaw::NotAllowed(digit) => {
            format!("the start state does not allow {}", spelling.literal(digit.placed()))
        }
        Flaw::NotExactlyOne(name) if let Ok(Constraint::House(house, digit)) = geometry.constraint(name) => {
            format!("{} does not have exactly one {}", geometry.house(house).name(), spelling.digit(digit))
        }
        _ => flaw.to_string(),
    }
}

/// `r1c2=3, cage2 (r1c1 r1c2, value 3)`: a setter's tool shows no names, so each condition is spelt out.
pub(super) fn clues(
    geometry: &Geometry,
    givens: &[Candidate],
    conditions: &[ConditionId],
    spelling: &Spelling,
) -> String {
    let all = geometry.conditions_with_ids();
    let spelt = (all.filter(|(id, _)| conditions.contains(id)))
        .map(|(id, condition)| format!("{} ({condition})", geometry.condition_name(id)));
    givens.iter().map(|given| spelling.literal(given.placed())).chain(spelt).join(", ")
}

/// `exactly 5 solutions`.
pub(super) fn solution_count(count: usize, is_exact: bool) -> String {
    format!("{} {}", if is_exact { "exactly" } else { "at least" }, plural(count, "solution"))
}

/// The same, in the words for a puzzle whose solutions nobody asked to count.
pub(super) fn solutions(count: usize, is_exact: bool) -> String {
    match (count, is_exact) {
        (0, _) => "no solution".to_owned(),
        (1, true) => "exactly one solution".to_owned(),
        (1, false) => "at least one solution".to_owned(),
        (2, false) => "more than one solution".to_owned(),
        _ => solution_count(count, is_exact),
    }
}

pub(super) fn checked_evidence(proved: &Proved) -> String {
    format!("The kernel checked the evidence of {}.", listed(proved.engines()))
}

/// The steps by verdict, where they lead, and whatever that depends on beyond a classic puzzle.
pub(super) fn summary(trace: &Trace, checked: &Verification, spelling: &Spelling) -> String {
    let verdicts =
        checked.steps().map(CheckedStep::verdict).sorted_unstable().dedup_with_count().collect_vec();
    let steps = plural(verdicts.iter().map(|(count, _)| count).sum(), "step");
    let mut parts = vec![match verdicts[..] {
        [] => steps,
        [(_, StepVerdict::Justified)] => format!("{steps}, all justified"),
        _ => format!(
            "{steps} ({})",
            verdicts.iter().map(|(count, verdict)| format!("{count} {verdict}")).join(", ")
        ),
    }];
    parts.extend(checked.first_fault().map(|fault| format!("first fault on line {}", fault.line())));
    parts.push(
        match (checked.verdict(), checked.outcome()) {
            _ if checked.has_timed_out() => "time ran out before the end",
            (TraceVerdict::Valid, Outcome::Solved) => "the puzzle is solved",
            (TraceVerdict::Valid, Outcome::Contradiction) => "they reach a contradiction",
            (_, Outcome::Solved) => "they would solve the puzzle",
            (_, Outcome::Contradiction) => "they would reach a contradiction",
            (_, Outcome::Open) => "the puzzle is left open",
        }
        .to_owned(),
    );
    parts.extend((!checked.unread().is_empty()).then(|| unread_lines(checked.unread())));
    parts.extend(checked.longest_chain().map(|length| format!("longest chain {length}")));
    parts.extend(Some(checked.notes().count()).filter(|&count| count > 0).map(|count| plural(count, "note")));
    let geometry = trace.puzzle.geometry();
    parts.extend((!geometry.is_classic()).then(|| format!("on a {}", geometry.describe())));
    parts.extend((!trace.assumptions.is_empty()).then(|| {
        format!("assuming {}", trace.assumptions.iter().map(|&it| assumptions(&[it], spelling)).join(","))
    }));
    parts.join("; ")
}

/// `classic 9x9 Sudoku, with 21 givens`.
pub(super) fn puzzle(puzzle: &Puzzle) -> String {
    let marks = if puzzle.has_pencil_marks() { " and pencil marks" } else { "" };
    let kind = excerpt(&puzzle.geometry().describe());
    format!("{kind}, with {}{marks}", plural(puzzle.given_count(), "given"))
}

/// How much a refutation cites, as in "2 conditions and 5 constraints".
pub(super) fn cited_count(certificate: &Certificate) -> String {
    match (certificate.cited_conditions().len(), certificate.support().len()) {
        (0, constraints) => plural(constraints, "constraint"),
        (conditions, 0) => plural(conditions, "condition"),
        (conditions, constraints) => {
            format!("{} and {}", plural(conditions, "condition"), plural(constraints, "constraint"))
        }
    }
}
