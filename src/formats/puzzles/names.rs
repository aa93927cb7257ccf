//! What the names of columns and keys mean, and the rules that certoku does not model.

use super::context::{Context, quote};
use crate::formats::parsing::Parsed;

/// Names for a puzzle. Where a file has several, the first is the puzzle as it was set.
const PUZZLE_NAMES: &[&str] = &[
    "puzzle",
    "puzzles",
    "puzzlestring",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "mission",
    "unsolved",
    "initial",
    "initialboard",
    "initialgrid",
    "original",
    "givens",
    "clues",
    "sudoku",
    "grid",
    "board",
    "cells",
    "input",
];

const SOLUTION_NAMES: &[&str] =
    &["solution", "solutions", "solutionstring", "answer", "answers", "solvedgrid", "solvedboard"];

/// How a key or a word starts, and the rule that it stands for. The first match counts.
const RULES: &[(&str, &str)] = &[
    ("littlekiller", "little killer sums"),
    ("killer", "killer cages"),
    ("cage", "killer cages"),
    ("thermo", "thermometers"),
    ("arrow", "arrows"),
    ("antiknight", "anti-knight"),
    ("knight", "anti-knight"),
    ("antiking", "anti-king"),
    ("nonconsecutive", "non-consecutive"),
    ("consecutive", "consecutive digits"),
    ("kropki", "Kropki dots"),
    ("difference", "Kropki difference dots"),
    ("ratio", "Kropki ratio dots"),
    ("xv", "XV sums"),
    ("sandwich", "sandwich sums"),
    ("palindrom", "palindromes"),
    ("renban", "Renban lines"),
    ("whisper", "German whispers"),
    ("regionsum", "region sum lines"),
    ("betweenline", "between lines"),
    ("entrop", "entropic lines"),
    ("skyscraper", "skyscrapers"),
    ("quadruple", "quadruples"),
    ("clone", "clones"),
    ("minimum", "minimum cells"),
    ("maximum", "maximum cells"),
    ("inequalit", "inequalities"),
    ("parity", "odd and even cells"),
    ("fog", "fog of war"),
];

/// Rules whose names also start harmless words.
const EXACT_RULES: &[(&str, &str)] = &[
    ("odd", "odd cells"),
    ("even", "even cells"),
    ("king", "anti-king"),
    ("kings", "anti-king"),
    ("sum", "sums"),
    ("sums", "sums"),
    ("negative", "a negative constraint"),
];

/// Keys that change the houses or the rules, in a layout that only their own program knows.
const OTHER_RULE_KEYS: &[&str] =
    &["regions", "houses", "constraints", "diagonal", "diagonals", "jigsaw", "windoku", "extraregions"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The lowest rank wins.
    Puzzle {
        rank: usize,
    },
    Solution,
    /// The value names the kind of puzzle.
    Variant,
    Rule(&'static str),
    Other,
}

/// Lower case, with letters and digits only.
pub(super) fn folded(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .take(64)
        .map(|symbol| symbol.to_ascii_lowercase())
        .collect()
}

/// The rule that a key or a word names.
pub(super) fn rule_named(word: &str) -> Option<&'static str> {
    let word = folded(word);
    let exact = EXACT_RULES.iter().find(|(name, _)| word == *name);
    exact.or_else(|| RULES.iter().find(|(start, _)| word.starts_with(start))).map(|(_, rule)| *rule)
}

/// The rule that a word of a title names, leaving out everyday words.
pub(super) fn rule_in_title(word: &str) -> Option<&'static str> {
    rule_named(word).filter(|&rule| word.len() > 4 && meaning(word) == Meaning::Rule(rule))
}

pub(super) fn meaning(name: &str) -> Meaning {
    let name = folded(name);
    // In a table these are statistics far more often than rules.
    let is_statistic =
        ["ratio", "sum", "minimum", "maximum", "difference"].iter().any(|word| name.starts_with(word));
    if let Some(rank) = PUZZLE_NAMES.iter().position(|known| name == *known) {
        Meaning::Puzzle { rank }
    } else if SOLUTION_NAMES.contains(&&*name) {
        Meaning::Solution
    } else if name == "variant" || name == "variants" {
        Meaning::Variant
    } else if let Some(key) = OTHER_RULE_KEYS.iter().find(|key| name == **key) {
        Meaning::Rule(key)
    } else {
        rule_named(&name).filter(|_| !is_statistic).map_or(Meaning::Other, Meaning::Rule)
    }
}

/// The refusal of a puzzle for one of its rules. `source` says where the file has it.
pub(super) fn unmodelled(rule: &str, source: &str) -> String {
    format!(
        "the puzzle has {rule} ({source}), which certoku does not model; without that it is another puzzle"
    )
}

/// Refuses a column or key that gives the puzzle a rule. `value` is its text.
pub(super) fn refuse_rule(name: &str, value: &str, context: &Context) -> Parsed<()> {
    let words = folded(value);
    let is_off = matches!(&*words, "" | "0" | "false" | "no" | "none" | "null");
    let is_classic = ["classic", "standard", "normal", "regular", "vanilla", "sudoku"]
        .iter()
        .any(|word| words.starts_with(word));
    let has_variants = !context.options.houses.variants().is_empty();
    match (meaning(name), rule_named(value)) {
        _ if is_off => Ok(()),
        (Meaning::Rule(key), _) if OTHER_RULE_KEYS.contains(&key) => match has_variants {
            true => Ok(()),
            false => Err(format!(
                "{} may change the rules, and is not read; give the houses with --variant",
                quote(name)
            )),
        },
        (Meaning::Rule(rule), _) | (Meaning::Variant, Some(rule)) => Err(unmodelled(rule, &quote(name))),
        (Meaning::Variant, None) if !is_classic && !has_variants => {
            Err(format!("the file names the variant {}; give its houses with --variant", quote(value)))
        }
        _ => Ok(()),
    }
}
