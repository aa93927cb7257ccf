//! What the names of columns and keys mean.

use std::sync::LazyLock;

use regex::Regex;

use super::rules::{Departure, is_statistic};
use crate::formats::parsing::pattern;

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

/// How a word of a name starts, for each role. The first role that fits counts.
const ROLES: [(Role, &[&str]); 6] = [
    (Role::Notes, &["notes", "candidate", "pencil", "marks", "possib"]),
    (Role::State, &["current", "progress", "saved", "working"]),
    (
        Role::Entry,
        &[
            "user",
            "player",
            "entry",
            "entries",
            "entered",
            "editable",
            "modifiable",
            "mutable",
            "guess",
            "moves",
        ],
    ),
    (Role::Solution, &["solution", "solved", "answer"]),
    (
        Role::Given,
        &[
            "given",
            "fixed",
            "initial",
            "clue",
            "readonly",
            "locked",
            "prefilled",
            "original",
            "preset",
            "start",
            "static",
            "immutable",
        ],
    ),
    (Role::Remark, &["comment", "remark", "description", "source", "parent", "minim", "canon", "minlex"]),
];

/// Words that a program puts round the name of a setting, as in `isDiagonal` or `cages_enabled`.
const SWITCH_WORDS: [&str; 10] =
    ["is", "has", "use", "uses", "with", "enable", "enabled", "constraint", "rule", "mode"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The lowest rank wins.
    Puzzle {
        rank: usize,
    },
    Solution,
    /// The value names the variant, so every word of it must be understood.
    Variant,
    /// The value may name a variant, or a level or anything else.
    Kind,
    /// The value gives the rules in words.
    Rules,
    /// The name itself is that of a rule or a variant.
    Departure(Departure),
    BoxShape,
    BoxRows,
    BoxColumns,
    /// Here "diagonal" is no variant.
    Symmetry,
    /// The value may list the candidates that the start state lacks, as in certoku's own output.
    Removed,
    Other,
}

impl Meaning {
    /// Whether the value, and not the name, tells the rules.
    pub(super) fn lists_rules(self) -> bool {
        matches!(self, Self::Variant | Self::Kind | Self::Rules)
    }
}

/// What a name suggests of a second grid, or of a flag on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Given,
    Entry,
    /// The player's pencil marks.
    Notes,
    /// The givens and the entries together.
    State,
    Solution,
    /// A related puzzle, such as the one that this came from.
    Remark,
}

/// Lower case, with letters and digits only.
pub(super) fn folded(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .take(64)
        .map(|symbol| symbol.to_ascii_lowercase())
        .collect()
}

/// The words of prose or of a name such as `startingBoard`. A phrase such as `anti-king` stays whole.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        let phrases = "anti (?:knight|king|diagonal)|non consecutive|little killer|region sums?|between lines?\
                       |greater than|extra regions?|read only|pre filled|x sudoku|sudoku x\\b";
        let phrases = phrases.replace(' ', "[-_ ]?");
        pattern(&format!("(?i-u:{phrases})|[A-Z]?[a-z]+|[A-Z]+|[0-9]+(?:[xX][0-9]+)?"))
    });
    WORD.find_iter(text).map(|word| word.as_str())
}

/// The quick part of [`meaning`]: whether the name is that of a puzzle or a solution.
pub(super) fn grid_meaning(name: &str) -> Option<Meaning> {
    let name = folded(name);
    let puzzle = PUZZLE_NAMES.iter().position(|known| name == *known).map(|rank| Meaning::Puzzle { rank });
    puzzle.or_else(|| SOLUTION_NAMES.contains(&&*name).then_some(Meaning::Solution))
}

pub(super) fn meaning(name: &str) -> Meaning {
    if let Some(meaning) = grid_meaning(name) {
        return meaning;
    }
    let whole = folded(name);
    let ends = |endings: &[&str]| endings.iter().any(|ending| whole.ends_with(ending));
    let of_box = ["box", "block", "subgrid"].iter().find_map(|start| whole.strip_prefix(start));
    match (&*whole, of_box) {
        _ if whole.contains("symmetr") => Meaning::Symmetry,
        ("box" | "boxes", _) | (_, Some("size" | "shape" | "dims" | "dimensions")) => Meaning::BoxShape,
        (_, Some("height" | "rows" | "h")) => Meaning::BoxRows,
        (_, Some("width" | "columns" | "cols" | "w")) => Meaning::BoxColumns,
        ("regions" | "regionmap" | "houses", _) => Meaning::Departure(Departure::ListedHouses),
        ("removed", _) => Meaning::Removed,
        ("isx", _) => Meaning::Departure(Departure::BuiltIn("x")),
        _ if let Some(departure) = switch_named(name) => Meaning::Departure(departure),
        ("constraints" | "extraconstraints" | "variantname" | "varianttype", _) => Meaning::Variant,
        _ if ends(&["variant", "variants", "variation"]) && !whole.contains("invariant") => Meaning::Variant,
        _ if ends(&["rules", "ruleset"]) => Meaning::Rules,
        _ if ends(&["type", "types", "kind", "mode", "tags"]) || whole == "rule" => Meaning::Kind,
        _ => Meaning::Other,
    }
}

/// The rule or variant that a key turns on.
fn switch_named(name: &str) -> Option<Departure> {
    let is_switch = |word: &&str| SWITCH_WORDS.iter().any(|switch| word.eq_ignore_ascii_case(switch));
    let core: String = words(name).filter(|word| !is_switch(word)).take(8).collect();
    Departure::named(&core).filter(|_| !is_statistic(&core))
}

pub(super) fn role(name: &str) -> Option<Role> {
    let parts: Vec<String> = words(name).take(8).map(folded).collect();
    if parts.iter().any(|part| matches!(&**part, "not" | "non" | "no")) {
        return None;
    }
    let starts =
        |start: &&str| parts.iter().any(|part| part.strip_prefix("is").unwrap_or(part).starts_with(start));
    let named = ROLES.iter().find(|(_, known)| known.iter().any(starts)).map(|(role, _)| *role);
    named.or_else(|| matches!(&*folded(name), "board" | "grid" | "cells" | "state").then_some(Role::State))
}
