//! Text such as `Solution:`, which makes the next grid a claim about the puzzle before it.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::draft::Draft;
use crate::formats::puzzles::cells::Cells;
use crate::message::Message;
use crate::trusted::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// `Solution:` and no more.
    Plain,
    /// Such as `Solution to puzzle 3` or `Solved in 4 ms`, which may head something else.
    Worded,
}

/// What a labelled grid is.
pub(crate) enum LabelledGrid {
    Claim(Grid),
    Fault(Message),
    /// A full grid that belongs to some other puzzle.
    Unattached,
    Puzzle,
}

impl Label {
    /// The label with which a line starts.
    pub(crate) fn of(line: &[u8]) -> Option<Self> {
        static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
            let start = r"(?i-u)^[^a-z0-9.]*((the|its|unique|final|full|puzzle|sudoku)[ _])?";
            let plain =
                r"(solution|solved|answer)([ _](grid|board|puzzle|sudoku|is))?[^a-z0-9.=]*($|=|[0-9.]{16})";
            [r"(solution|solved|answer)", plain]
                .map(|rest| Regex::new(&format!("{start}{rest}")).expect("a fixed pattern"))
        });
        let [worded, plain] = &*PATTERNS;
        worded.is_match(line).then(|| if plain.is_match(line) { Self::Plain } else { Self::Worded })
    }

    pub(crate) fn judge(self, grid: &Draft, before: Option<&Draft>) -> LabelledGrid {
        let cells = |draft: &Draft| Cells::new(draft.side(), draft.puzzle.all_marks().collect::<Vec<_>>());
        let own = cells(grid);
        let is_full = own.is_full();
        let puzzle = before.filter(|before| before.solution.is_none()).map(cells);
        // A wrong solution still keeps most givens, and another puzzle's keeps few.
        let belongs = |puzzle: &Cells| {
            let kept = puzzle.marks.iter().zip(&own.marks).filter(|(old, new)| old == new && old.len() == 1);
            self == Self::Plain || (is_full && kept.count() * 2 > puzzle.givens().count())
        };
        match puzzle.filter(|puzzle| !puzzle.is_full() && grid.solution.is_none() && belongs(puzzle)) {
            Some(puzzle) => {
                own.into_solution(puzzle.side).map_or_else(LabelledGrid::Fault, LabelledGrid::Claim)
            }
            None if is_full => LabelledGrid::Unattached,
            None => LabelledGrid::Puzzle,
        }
    }
}
