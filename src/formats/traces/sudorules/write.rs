//! Writes the rule solver's traces in SudoRules notation.
//!
//! SudoRules has no way to state houses or assumptions. They go in comment lines that certoku reads.

use itertools::{Itertools, chain};

use super::write_step;
use crate::trace::{Ending, Event, Trace};
use crate::trusted::grid::{Candidate, Cell, Constraint, Digit, DigitSet, Geometry, Puzzle};
use crate::trusted::variant::Houses;

/// Starts a line that holds the `box`, `variants` and `houses` fields of the JSON trace format.
pub(super) const HOUSES: &str = ";;; houses:";

/// Starts a line that lists the literals taken as true before the first step.
pub(super) const ASSUMPTIONS: &str = ";;; assumptions:";

impl Trace {
    /// The trace as lines of SudoRules notation. It covers all that the rule solver writes.
    pub(crate) fn to_sudorules(&self) -> String {
        let geometry = self.puzzle.geometry();
        let mut writer =
            Writer { geometry, lines: vec![start(&self.puzzle)], contexts: Vec::new(), generated: 0 };
        if Houses::default().geometry(geometry.side()).is_ok_and(|usual| usual != *geometry) {
            writer.lines.push(format!("{HOUSES} {}", houses(&self.puzzle)));
        }
        if !self.assumptions.is_empty() {
            writer.lines.push(format!("{ASSUMPTIONS} {}", self.assumptions.iter().join(", ")));
        }
        self.entries.iter().for_each(|entry| writer.event(&entry.event));
        writer.lines.join("\n") + "\n"
    }
}

fn start(puzzle: &Puzzle) -> String {
    match puzzle.geometry().side() {
        _ if puzzle.has_pencil_marks() => format!("(solve-sukaku-grid\n{}\n)", marks(puzzle)),
        _ if puzzle.geometry().has_symbols() => format!("(solve \"{puzzle}\")"),
        side => {
            let line = puzzle.to_string();
            let rows = line.split(' ').chunks(side);
            format!("(solve-grid-as-list\n{}\n)", rows.into_iter().map(|mut row| row.join(" ")).join("\n"))
        }
    }
}

fn houses(puzzle: &Puzzle) -> serde_json::Value {
    let json = Trace::new(Puzzle::empty(puzzle.geometry().clone())).to_json();
    let mut fields: serde_json::Map<_, _> = serde_json::from_str(&json).unwrap_or_default();
    fields.retain(|key, _| ["box", "variants", "houses"].contains(&key.as_str()));
    fields.into()
}

/// Pencil marks in a frame, with a rule wherever the boxes change along a whole line.
fn marks(puzzle: &Puzzle) -> String {
    let (geometry, side) = (puzzle.geometry(), puzzle.geometry().side());
    let word = |digits: DigitSet| match digits {
        DigitSet::EMPTY => "?".to_owned(),
        _ if geometry.has_symbols() => digits.iter().filter_map(Digit::symbol).collect(),
        _ => digits.iter().join(","),
    };
    let words = puzzle.all_marks().map(word).collect_vec();
    let width = words.iter().map(String::len).max().unwrap_or(1);
    let bands = |at: fn(usize, usize) -> Cell| {
        let differ = |line, other| geometry.box_of(at(line, other)) != geometry.box_of(at(line - 1, other));
        let starts = (1..side).filter(|&line| (0..side).all(|other| differ(line, other)));
        chain!([0], starts, [side]).tuple_windows().map(|(start, end)| start..end).collect_vec()
    };
    let stacks = bands(|column, row| Cell::at(row, column));
    let rule =
        format!("   +{}+", stacks.iter().map(|stack| "-".repeat(stack.len() * (width + 1) + 1)).join("+"));
    let row = |row: usize| {
        let cells = |stack: &std::ops::Range<usize>| {
            words[row * side..][stack.clone()].iter().map(|word| format!("{word:width$}")).join(" ")
        };
        format!("   ! {} !", stacks.iter().map(cells).join(" ! "))
    };
    let bands = bands(Cell::at).into_iter().map(|band| format!("{}\n{rule}", band.map(row).join("\n")));
    format!("{rule}\n{}", bands.format("\n"))
}

struct Writer<'a> {
    geometry: &'a Geometry,
    lines: Vec<String>,
    /// The numbers of the open contexts of trial and error. The trace itself is context 0.
    contexts: Vec<usize>,
    generated: usize,
}

impl Writer<'_> {
    fn event(&mut self, event: &Event) {
        let line = match event {
            Event::Step(step) => write_step::text(self.geometry, step),
            Event::Suppose(hypothesis) => self.generate(hypothesis.candidate),
            Event::Retract { conclusion, empty } => self.retract(conclusion.candidate, *empty),
            Event::Printed(state) => format!("Final resolution state:\n{}", marks(state)),
            Event::Claim(ending) => self.ending(ending),
            other => format!(";;; SudoRules has no notation for {other:?}"),
        };
        self.lines.push(line);
    }

    fn context(&self) -> usize {
        self.contexts.last().copied().unwrap_or(0)
    }

    fn generate(&mut self, hypothesis: Candidate) -> String {
        let parent = self.context();
        self.generated += 1;
        self.contexts.push(self.generated);
        let (number, depth) = (self.generated, self.contexts.len());
        format!(
            "GENERATING CONTEXT {number} AT DEPTH {depth}, SON OF CONTEXT {parent}, FROM HYPOTHESIS {hypothesis}."
        )
    }

    fn retract(&mut self, hypothesis: Candidate, empty: Option<Constraint>) -> String {
        let (closed, parent) = (self.contexts.pop().unwrap_or(0), self.context());
        let variable = empty.map(|empty| self.variable_number(empty)).unwrap_or_default();
        format!(
            "NO POSSIBLE VALUE for csp-variable {variable} IN CONTEXT {closed}. \
             RETRACTING CANDIDATE {hypothesis} FROM CONTEXT {parent}."
        )
    }

    /// SudoRules' number for a variable of a 9x9 grid. Any other is given by its name.
    fn variable_number(&self, constraint: Constraint) -> String {
        match constraint {
            _ if !self.geometry.is_classic() => self.geometry.constraint_name(constraint),
            Constraint::Cell(cell) => format!("1{}{}", cell.row(), cell.column()),
            Constraint::House(house, digit) => {
                format!("{}{}{digit}", 2 + house.index() / 9, 1 + house.index() % 9)
            }
        }
    }

    fn ending(&self, ending: &Ending) -> String {
        match ending {
            Ending::Solved(grid) => {
                let row = |digits: &[Digit]| match digits.iter().map(|digit| digit.symbol()).collect() {
                    Some(symbols) => symbols,
                    None => digits.iter().join(" "),
                };
                let rows = grid.iter().flat_map(|grid| grid.digits().chunks(grid.side())).map(row);
                ["PUZZLE 0 IS SOLVED.".to_owned()].into_iter().chain(rows).join("\n")
            }
            Ending::Contradiction(None) => "PUZZLE 0 HAS NO SOLUTION".to_owned(),
            Ending::Contradiction(Some(empty)) => {
                let name = self.geometry.constraint_name(*empty);
                let family = name.replace(|c: char| !c.is_ascii_alphabetic(), "").to_ascii_uppercase();
                format!("PUZZLE 0 HAS NO SOLUTION : NO CANDIDATE FOR {family}-CELL {name}")
            }
            Ending::Open(None) => "PUZZLE 0 IS NOT SOLVED.".to_owned(),
            Ending::Open(Some(missing)) => format!("PUZZLE 0 IS NOT SOLVED. {missing} VALUES MISSING."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::traces::testing::events;
    use crate::testing::EASTER_MONSTER;
    use crate::{Prover, Rules, Theory, TraceOptions, Variant, read_traces};

    fn read_back(trace: &Trace) -> Trace {
        let (text, options) = (trace.to_sudorules(), TraceOptions::default());
        let read = read_traces(&text, &options).exactly_one().ok().unwrap();
        let read = read.unwrap_or_else(|error| panic!("{error}\n{text:.2000}"));
        assert_eq!((&read.puzzle, &read.assumptions), (&trace.puzzle, &trace.assumptions), "{text:.2000}");
        read
    }

    #[test]
    fn every_kind_of_step_is_read_back_unchanged() {
        let many_subsets =
            "...........98..7.6.54.9..3..6..8..2...86..4.7...........64..8.1.3..28.....71.....";
        for (puzzle, assumed, theory) in [
            (many_subsets, "r1c1<>4", Theory::new(Rules::T0)),
            (EASTER_MONSTER, "r6c2=1", Theory::new(Rules::Nrczt)),
            (EASTER_MONSTER, "r6c2=6", Theory::new(Rules::Braids)),
            (EASTER_MONSTER, "r6c2=7", Theory::new(Rules::Pick)),
        ] {
            let resolution =
                Prover::default().solve(&puzzle.parse().unwrap(), theory, &[assumed.parse().unwrap()]);
            let trace = resolution.unwrap().trace().clone();
            for (read, written) in events(&read_back(&trace)).into_iter().zip_eq(events(&trace)) {
                assert_eq!(read, written);
            }
        }
    }

    #[test]
    fn every_side_and_state_is_read_back_and_verifies() {
        let variant = |name| Houses::default().with_variant(Variant::named(name).unwrap());
        let plain = [1, 2, 3, 4, 6, 10, 16, 27, 36].map(|side| (Houses::default(), side));
        let others = [("x", 9), ("windoku", 9), ("disjoint", 4), ("latin", 9), ("pandiagonal", 11)];
        for (houses, side) in plain.into_iter().chain(others.map(|(name, side)| (variant(name), side))) {
            let geometry = houses.geometry(side).unwrap();
            let last = geometry.candidate_at(geometry.candidate_count() - 1);
            let mut given = Puzzle::empty(geometry.clone());
            given.give(last).unwrap();
            let (mut marked, mut emptied) = (given.clone(), given.clone());
            marked.remove(geometry.candidate_at(0)).unwrap();
            emptied.remove(last).unwrap();
            for puzzle in [given, marked, emptied] {
                let resolution = Prover::default().solve(&puzzle, Rules::Totem, &[]).unwrap();
                let verification = Prover::default().verify(&read_back(resolution.trace())).unwrap();
                assert!(verification.certificate().is_some(), "{puzzle:?}");
                assert_eq!(
                    (verification.outcome(), verification.notes().next()),
                    (resolution.outcome(), None)
                );
            }
        }
    }
}
