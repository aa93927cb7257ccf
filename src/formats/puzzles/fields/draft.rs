//! A puzzle that has been laid on its houses, while the fields and lines around it may still add to it.

use std::sync::Arc;

use crate::formats::puzzles::cells::{Cells, Context, add_once};
use crate::formats::puzzles::{Reading, Record};
use crate::formats::spelling::Spelling;
use crate::message::{Message, Setting, Unread, message};
use crate::trusted::grid::{Cell, Digit, Geometry, Grid, PerCell, Puzzle};
use crate::trusted::variant::{BoxShape, Houses};

/// What every form is read into. Only the stream makes a [`Record`] of it.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Option<Grid>,
    pub(crate) notes: Vec<Message>,
    /// Line 0 stands for the puzzle's own.
    pub(crate) unread: Vec<Unread>,
    spelling: Spelling,
}

/// What is to be said of a puzzle that has yet to be read.
#[derive(Default)]
pub(crate) struct Remarks {
    pub(crate) notes: Vec<Message>,
    pub(crate) unread: Vec<String>,
}

impl Remarks {
    pub(crate) fn append(&mut self, later: Self) {
        add_once(&mut self.notes, later.notes);
        self.unread.extend(later.unread);
    }

    pub(crate) fn give_to(self, draft: &mut Draft) {
        draft.notes.extend(self.notes);
        self.unread.iter().for_each(|text| draft.leave_unread(None, text));
    }
}

impl From<Puzzle> for Draft {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, solution: None, notes: Vec::new(), unread: Vec::new(), spelling: Spelling::default() }
    }
}

impl Draft {
    /// Lays cells that are in the order of the file on the houses that the options give.
    #[inline]
    pub(crate) fn new(mut cells: Cells, solution: Option<Cells>, context: &Context) -> Reading<Self> {
        let geometry = context.geometry(cells.side)?;
        context.put_in_reading_order(&mut cells.marks, cells.side);
        if cells.side != 9 {
            cells.notes.extend(usual_boxes_note(&geometry, &context.options.houses));
        }
        let mut draft = Self::on(geometry, cells)?;
        draft.claim(solution, context)?;
        Ok(draft)
    }

    /// The same for a 9x9 grid and its full solution, as the bits of each cell's digits. Nothing is allocated.
    #[inline(always)]
    pub(crate) fn classic(
        mut marks: [u16; 81],
        solution: Option<[u16; 81]>,
        note: Option<Message>,
        context: &Context,
    ) -> Reading<Self> {
        context.put_in_reading_order(&mut marks, 9);
        let puzzle = Puzzle::from_narrow_marks(context.geometry(9)?, PerCell::Inline(81, marks))
            .ok_or("the cells do not fit a 9x9 grid")?;
        let solution = solution.and_then(|mut marks| {
            context.put_in_reading_order(&mut marks, 9);
            Grid::from_digits(9, marks.iter().map(|bit| Digit::from_index(bit.trailing_zeros() as usize)))
        });
        Ok(Self {
            puzzle,
            solution,
            notes: Vec::from_iter(note),
            unread: Vec::new(),
            spelling: Spelling::default(),
        })
    }

    /// Lays cells that are in reading order on these houses.
    #[inline]
    pub(crate) fn on(
        geometry: Arc<Geometry>,
        Cells { side, marks, notes, spelling }: Cells,
    ) -> Reading<Self> {
        let puzzle = Puzzle::from_marks(geometry, marks)
            .ok_or_else(|| format!("the cells do not fit a {side}x{side} grid"))?;
        Ok(Self { notes, spelling, ..puzzle.into() })
    }

    /// Sets the solution that the file offers, whose cells are in the order of the file.
    #[inline]
    pub(crate) fn claim(&mut self, solution: Option<Cells>, context: &Context) -> Reading<()> {
        let to_grid = |mut cells: Cells| {
            context.put_in_reading_order(&mut cells.marks, cells.side);
            cells.into_solution(self.side())
        };
        self.solution = solution.map(to_grid).transpose()?;
        Ok(())
    }

    pub(crate) fn side(&self) -> usize {
        self.puzzle.geometry().side()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.puzzle.all_marks().all(|marks| marks.single().is_some())
    }

    pub(crate) fn add_note(&mut self, note: impl Into<Message>) {
        add_once(&mut self.notes, [note.into()]);
    }

    /// Reports text that may matter and was not read: on a line of the file, or else on the puzzle's own.
    pub(crate) fn leave_unread(&mut self, line: Option<usize>, text: &str) {
        self.unread.push(Unread::new(line.unwrap_or(0), text));
    }

    #[inline(always)]
    pub(crate) fn into_record(mut self, line: usize) -> Record {
        self.unread.iter_mut().filter(|unread| unread.line == 0).for_each(|unread| unread.line = line);
        let notes = self.notes.iter().map(|note| note.as_str().to_owned()).collect();
        Record {
            line,
            sheet: None,
            puzzle: self.puzzle,
            claimed_solution: self.solution,
            notes,
            unread: self.unread,
            spelling: self.spelling,
            note_messages: self.notes,
            original: None,
        }
    }
}

fn usual_boxes_note(geometry: &Geometry, houses: &Houses) -> Option<Message> {
    let side = geometry.side();
    let shape = BoxShape::usual(side);
    let BoxShape { rows, columns } = shape;
    if houses.boxes().is_some() || rows == columns {
        None
    } else if rows == 1 {
        let note = text!("a {side}x{side} grid has no boxes, so it is read as a Latin square");
        houses.variants().is_empty().then_some(note)
    } else {
        let note = message![
            format!("a {side}x{side} grid is read with {shape} boxes; "),
            Setting::Boxes.to(format!("{columns}x{rows}")),
            " turns them"
        ];
        let first_box = geometry.box_of(Cell::at(0, 0)).map(|id| geometry.house(id).cells());
        (first_box?.last() == Some(&Cell::at(rows - 1, columns - 1))).then_some(note)
    }
}
