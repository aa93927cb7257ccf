//! The data that the page's scripts read. `page/data.js` gives the same types from their side.

use std::fmt::Display;

use serde::Serialize;

use super::MAX_BYTES;
use crate::formats::spelling::Spelling;
use crate::report::status::Status;
use crate::report::words::{excerpt, plural};
use crate::trusted::grid::{
    Candidate, Cell, ConditionId, Constraint, Geometry, Grid, HouseKind, Literal, Puzzle,
};
use crate::trusted::kernel::Claim;
use crate::trusted::text::json_line;
use crate::verify::StepVerdict;

/// A browser cannot scroll a list much longer than this.
const MAX_ITEMS: usize = 250_000;

/// Whether a verdict is good news. A later variant is a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tone {
    Fails,
    Open,
    Holds,
}

impl Tone {
    /// Its class in the style sheet.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Fails => "fails",
            Self::Open => "open",
            Self::Holds => "holds",
        }
    }
}

impl From<Status> for Tone {
    fn from(status: Status) -> Self {
        match status {
            Status::Holds => Self::Holds,
            Status::Undecided => Self::Open,
            _ => Self::Fails,
        }
    }
}

impl From<StepVerdict> for Tone {
    fn from(verdict: StepVerdict) -> Self {
        match verdict {
            _ if verdict.is_sound() => Self::Holds,
            StepVerdict::Assumed => Self::Open,
            _ => Self::Fails,
        }
    }
}

impl From<Claim> for Tone {
    fn from(claim: Claim) -> Self {
        if matches!(claim, Claim::Unsolvable | Claim::Multiple) { Self::Fails } else { Self::Holds }
    }
}

/// A literal as in plain DIMACS: its candidate's variable, negated for a removal.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(super) struct LiteralCode(isize);

/// A constraint's place in [`Geometry::constraints`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(super) struct ConstraintCode(usize);

/// A cell's place in reading order.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct CellCode(usize);

/// A condition's place in [`Geometry::conditions`].
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct ConditionCode(usize);

/// Numbers the things of one grid. It drops any that lie outside, since a pattern may name anything.
#[derive(Clone, Copy)]
pub(super) struct Codes<'a>(pub(super) &'a Geometry);

impl Codes<'_> {
    pub(super) fn literals(self, literals: impl IntoIterator<Item = Literal>) -> Vec<LiteralCode> {
        let code = |literal: Literal| {
            let variable = self.0.candidate_index(literal.candidate).cast_signed() + 1;
            LiteralCode(if literal.holds { variable } else { -variable })
        };
        literals.into_iter().filter(|literal| self.0.has_candidate(literal.candidate)).map(code).collect()
    }

    pub(super) fn candidates(self, candidates: &[Candidate]) -> Vec<LiteralCode> {
        self.literals(candidates.iter().map(|candidate| candidate.placed()))
    }

    pub(super) fn constraints(self, constraints: &[Constraint]) -> Vec<ConstraintCode> {
        let inside = constraints.iter().filter(|&&constraint| self.0.has_constraint(constraint));
        inside.map(|&constraint| ConstraintCode(self.0.constraint_index(constraint))).collect()
    }

    pub(super) fn conditions(self, ids: &[ConditionId]) -> Vec<ConditionCode> {
        self.0.condition_ids().filter(|id| ids.contains(id)).map(|id| ConditionCode(id.0)).collect()
    }

    pub(super) fn cells(self, cells: impl IntoIterator<Item = Cell>) -> Vec<CellCode> {
        let inside = cells.into_iter().filter(|&cell| self.0.has_cell(cell));
        inside.map(|cell| CellCode(self.0.cell_index(cell))).collect()
    }
}

/// A result's sentences, and the data of its pictures.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub(super) sentences: Vec<String>,
    /// What is wrong or what to change, in a few words, for the list of failures.
    pub(super) gist: String,
    /// JSON with a `board` and a list of `items`.
    pub(super) data: Option<String>,
    pub(super) has_conditions: bool,
}

impl Section {
    pub(super) fn without_grid(why: impl Display) -> Self {
        Self {
            sentences: vec![excerpt(&why.to_string())],
            gist: String::new(),
            data: None,
            has_conditions: false,
        }
    }

    /// It says so if there is no room for all of the items.
    pub(super) fn new(
        summary: String,
        puzzle: &Puzzle,
        spelling: &Spelling,
        items: impl IntoIterator<Item = Item>,
    ) -> Self {
        let mut sentences = vec![summary];
        let mut data = format!(r#"{{"board":{},"items":["#, json_line(&Board::new(puzzle, spelling)));
        for (count, item) in items.into_iter().enumerate() {
            if count == MAX_ITEMS || data.len() > MAX_BYTES {
                sentences.push(format!(
                    "The list stops after {}, at the limit of {MAX_ITEMS} rows or {} MiB. The verdict is that of the whole trace.",
                    plural(count, "row"),
                    MAX_BYTES >> 20
                ));
                break;
            }
            data += if count == 0 { "\n" } else { ",\n" };
            data += &json_line(&item);
        }
        let has_conditions = !puzzle.geometry().conditions().is_empty();
        Self { sentences, gist: String::new(), data: Some(data + "]}"), has_conditions }
    }

    /// About how many bytes it takes.
    pub(super) fn len(&self) -> usize {
        self.sentences.iter().chain(&self.data).map(String::len).sum()
    }
}

#[derive(Serialize)]
struct Board<'a> {
    side: usize,
    /// How the input wrote each digit, unless as its number.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    symbols: &'a [String],
    /// Those after the rows and the columns.
    houses: Vec<HouseData<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<ConditionData<'a>>,
    start: State,
}

#[derive(Serialize)]
struct ConditionData<'a> {
    name: String,
    kind: &'static str,
    cells: Vec<CellCode>,
    values: &'a [usize],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct HouseData<'a> {
    name: &'a str,
    is_box: bool,
    cells: Vec<CellCode>,
}

impl<'a> Board<'a> {
    fn new(puzzle: &'a Puzzle, spelling: &'a Spelling) -> Self {
        let geometry = &**puzzle.geometry();
        let house = |id| HouseData {
            name: geometry.house(id).name(),
            is_box: geometry.house_kind(id) == HouseKind::Box,
            cells: Codes(geometry).cells(geometry.house(id).cells().iter().copied()),
        };
        let houses = geometry.house_ids().skip(2 * geometry.side()).map(house).collect();
        let conditions = geometry.conditions_with_ids().map(|(id, condition)| ConditionData {
            name: geometry.condition_name(id),
            kind: condition.kind(),
            cells: Codes(geometry).cells(condition.cells().iter().copied()),
            values: condition.values(),
        });
        let symbols = if spelling.is_numbering() { &[] } else { spelling.symbols() };
        Self {
            side: geometry.side(),
            symbols,
            houses,
            conditions: conditions.collect(),
            start: State::new(puzzle),
        }
    }
}

/// A puzzle: the givens, and the candidates that its other cells lack.
#[derive(PartialEq, Serialize)]
pub(super) struct State(Vec<LiteralCode>);

impl State {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let literals = puzzle.removed().map(Candidate::removed).chain(puzzle.givens().map(Candidate::placed));
        Self(Codes(puzzle.geometry()).literals(literals))
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a record whose empty fields are left out, since most are empty in most steps.
macro_rules! sparse {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Default, PartialEq, Serialize)]
        #[serde(rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[$doc])* #[serde(skip_serializing_if = "is_default")] pub(super) $field: $type,)*
        }
    };
}

sparse! {
    /// A row of the list: a step of a trace, or a finding about a puzzle.
    ///
    /// It is drawn on the state that the items before it leave. So the data has no grid for each step.
    Item {
        title: String,
        /// Its place among the steps, from 1; 0 if it is no step.
        number: usize,
        verdict: &'static str,
        tone: &'static str,
        /// Whether the page opens on it.
        is_first_shown: bool,
        line: usize,
        source: String,
        message: String,
        /// How a faulty step departs from the pattern that it names.
        departures: Vec<String>,
        notes: Vec<String>,
        /// How many hypotheses are open just before it.
        depth: usize,
        effect: Option<Effect>,
        /// Applied after the effect.
        conclusions: Vec<LiteralCode>,
        /// The first is shown, and the reader may choose another.
        views: Vec<View>,
    }
}

/// What an item does to the state, apart from its conclusions.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Effect {
    Open,
    Close,
    Adopt(State),
}

sparse! {
    /// One picture of an item.
    View {
        label: &'static str,
        caption: String,
        /// Full grids to draw side by side, in place of the pencil marks.
        solutions: Vec<Vec<usize>>,
        /// A full grid that the input offers, to be drawn in the same way.
        printed: Vec<usize>,
        hides_pencil_marks: bool,
        support: Vec<ConstraintCode>,
        mend: Vec<ConstraintCode>,
        /// The conditions that it cites.
        conditions: Vec<ConditionCode>,
        mend_conditions: Vec<ConditionCode>,
        clashing_conditions: Vec<ConditionCode>,
        /// The cover sets of a fish.
        covers: Vec<ConstraintCode>,
        links: Vec<LinkData>,
        /// How they are to be read: `cases`, `cycle`, or with no word as a chain from the targets.
        chain: &'static str,
        /// Relations that the step proves.
        lemmas: Vec<Vec<LiteralCode>>,
        /// Relations that it cites.
        relations: Vec<Vec<LiteralCode>>,
        deadly: Vec<CellCode>,
        differing: Vec<CellCode>,
        concluded: Vec<LiteralCode>,
        supposed: Vec<LiteralCode>,
        /// What is true in a counter-example.
        chosen: Vec<LiteralCode>,
        clashing: Vec<LiteralCode>,
        suggested: Vec<LiteralCode>,
        flaws: Flaws,
    }
}

sparse! {
    /// Where a fault or a note lies. Each field is for the [`Culprit`](crate::verify::Culprit) of its name.
    Flaws {
        unproved: Vec<LiteralCode>,
        unproved_relations: Vec<Vec<LiteralCode>>,
        broken_links: Vec<[Vec<LiteralCode>; 2]>,
        overlooked: Vec<LiteralCode>,
        gone: Vec<LiteralCode>,
        misfits: Vec<LiteralCode>,
        no_pattern: Vec<ConstraintCode>,
        unfilled: Vec<CellCode>,
        conflicting: Vec<LiteralCode>,
        unmet: Vec<ConditionCode>,
        differing: Vec<CellCode>,
        still_shown: Vec<LiteralCode>,
        lacking: Vec<LiteralCode>,
        /// What a line that is no step says. The page marks those that the state does not bear out.
        said: Vec<LiteralCode>,
    }
}

fn digits(grid: &Grid) -> Vec<usize> {
    grid.digits().iter().map(|digit| digit.value()).collect()
}

impl View {
    pub(super) fn of_solutions<'a>(solutions: impl IntoIterator<Item = &'a Grid>) -> Self {
        Self { solutions: solutions.into_iter().map(digits).collect(), ..Self::default() }
    }

    pub(super) fn of_printed(grid: &Grid, flaws: Flaws) -> Self {
        Self { printed: digits(grid), flaws, ..Self::default() }
    }
}

/// A link of a chain: its constraint if it names one, its left side and its right side.
pub(super) type LinkData = (Option<ConstraintCode>, Vec<LiteralCode>, Vec<LiteralCode>);
