//! A puzzle's cells with their pencil marks, from which a reader or a hint chooses a candidate.

use certoku::{Candidate, Cell, Digit, DigitSet, Puzzle, Record};
use itertools::{Itertools, iproduct};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Board {
    side: usize,
    /// How the input writes each digit.
    symbols: Vec<String>,
    /// How literals number them, if that differs.
    numbering: Option<String>,
    /// In reading order.
    cells: Vec<Square>,
}

#[derive(Serialize)]
struct Square {
    given: Option<usize>,
    marks: Vec<usize>,
    /// Cells of one box or jigsaw region have the same number.
    region: Option<usize>,
}

impl Board {
    pub(crate) fn new(record: &Record) -> Self {
        let puzzle = &record.puzzle;
        let (houses, side) = (puzzle.geometry().houses(), puzzle.geometry().side());
        // Rows and columns come first, and then the boxes or the regions, if there are any.
        let regions = houses.get(2 * side..3 * side).unwrap_or_default();
        let are_disjoint = regions.iter().flat_map(|region| region.cells()).all_unique();
        let square = |(cell, open): (Cell, DigitSet)| Square {
            given: puzzle.marks(cell).iter().exactly_one().ok().map(Digit::value),
            marks: open.iter().map(Digit::value).collect(),
            region: regions.iter().position(|region| are_disjoint && region.cells().contains(&cell)),
        };
        let cells = open_digits(puzzle).into_iter().map(square).collect();
        Self { side, symbols: symbols(record), numbering: numbering(record), cells }
    }
}

fn symbols(record: &Record) -> Vec<String> {
    (1..=record.puzzle.geometry().side()).filter_map(Digit::new).map(|digit| record.symbol(digit)).collect()
}

/// `None` if the input writes each digit as its number.
pub(crate) fn numbering(record: &Record) -> Option<String> {
    let symbols = symbols(record);
    let differs = symbols.iter().zip(1_usize..).any(|(symbol, number)| *symbol != number.to_string());
    let (first, last) = symbols.first().zip(symbols.last()).filter(|_| differs)?;
    Some(format!("1 is the input’s {first}, and {} is its {last}", symbols.len()))
}

/// Each cell in reading order, with the digits that no given rules out. A given's own cell has none.
pub(crate) fn open_digits(puzzle: &Puzzle) -> Vec<(Cell, DigitSet)> {
    let side = puzzle.geometry().side();
    let given = |cell: Cell| puzzle.marks(cell).iter().exactly_one().ok();
    let unless_given =
        |cell| if given(cell).is_some() { DigitSet::from_iter([]) } else { puzzle.marks(cell) };
    let cells = iproduct!(1..=side, 1..=side).filter_map(|(row, column)| Cell::new(row, column));
    let mut open = cells.map(|cell| (cell, unless_given(cell))).collect_vec();
    for house in puzzle.geometry().houses() {
        let taken: DigitSet = house.cells().iter().copied().filter_map(given).collect();
        for cell in house.cells() {
            let (_, digits) = &mut open[(cell.row() - 1) * side + cell.column() - 1];
            *digits = *digits - taken;
        }
    }
    open
}

pub(crate) fn candidates((cell, digits): (Cell, DigitSet)) -> impl Iterator<Item = Candidate> {
    digits.iter().map(move |digit| cell.with(digit))
}
