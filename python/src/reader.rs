//! The keywords that say how to read a puzzle, and reading under them.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use certoku::{
    Candidate, Cell, Digit, Geometry, Houses, Layout, ReadOptions, Record, Variant, read_document,
    read_puzzles,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::errors::{Unreadable, bad_option};
use crate::puzzle::Puzzle;
use crate::wording::{one_of, parse, parse_each};
use crate::worker::{briefly, interruptibly};

/// A text up to this size is read on the caller's thread.
const SHORT_TEXT_BYTES: usize = 1 << 12;

const USUAL_SIDE: usize = 9;

/// The keywords as Python gives them. A variant is a name, with the content of its file if it has one.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Keywords {
    variants: Vec<(String, Option<PyBackedBytes>)>,
    boxes: Option<String>,
    remove: Vec<String>,
    layout: Option<String>,
    alphabet: Option<String>,
    field: Option<String>,
    with_entries: bool,
}

/// What is to hold exactly one puzzle.
pub(crate) enum Given {
    Text(Box<[u8]>),
    /// The candidates of each cell of a square grid, in reading order.
    Marks(Vec<Vec<usize>>),
}

impl Given {
    pub(crate) fn from_python(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        match given.cast::<PyBytes>() {
            Ok(text) => Ok(Self::Text(text.as_bytes().into())),
            Err(_) => given.extract().map(Self::Marks),
        }
    }
}

/// Reads puzzles.
#[pyclass(frozen, module = "certoku._native")]
#[derive(Clone)]
pub(crate) struct Reader {
    pub(crate) options: ReadOptions,
    pub(crate) remove: Vec<Candidate>,
    /// Whether `variant` or `box` was given.
    pub(crate) names_houses: bool,
    /// The 9x9 grid, unless the options could give a plain line another meaning.
    plain_geometry: Option<Arc<Geometry>>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(keywords: Keywords) -> PyResult<Self> {
        let Keywords { variants, boxes, remove, layout, alphabet, field, with_entries } = keywords;
        let mut houses = Houses::default();
        if let Some(shape) = &boxes {
            houses = houses.with_boxes(parse("box", shape)?);
        }
        for (name, file) in &variants {
            houses = houses.with_variant(variant(name, file.as_deref())?);
        }
        let is_plain = layout.is_none() && alphabet.is_none() && field.is_none();
        let plain_geometry = is_plain.then(|| houses.geometry(USUAL_SIDE).ok()).flatten();
        let mut options = ReadOptions::default();
        options.layout = layout.map(|name| one_of("layout", &name, Layout::NAMED)).transpose()?;
        (options.houses, options.alphabet, options.field) = (houses, alphabet, field);
        options.with_entries = with_entries;
        let names_houses = boxes.is_some() || !variants.is_empty();
        Ok(Self { options, remove: parse_each("remove", &remove)?, names_houses, plain_geometry })
    }

    /// The one puzzle of a text or of some candidates.
    fn one(&self, given: &Bound<'_, PyAny>, source: &str) -> PyResult<Puzzle> {
        let (py, given) = (given.py(), Given::from_python(given)?);
        let record = if matches!(&given, Given::Text(text) if text.len() > SHORT_TEXT_BYTES) {
            let (reader, source) = (self.clone(), source.to_owned());
            interruptibly(py, move |_| reader.only_record(&given, &source))??
        } else {
            briefly(py, || self.only_record(&given, source))??
        };
        Ok(Puzzle { source: source.into(), record: Arc::new(record) })
    }

    /// Each puzzle of a text, or in its place a `ReadError`.
    fn every(&self, py: Python<'_>, text: &[u8], source: &str) -> PyResult<Vec<Py<PyAny>>> {
        let (reader, text, source) = (self.clone(), text.to_vec(), Arc::<str>::from(source));
        let puzzles: Vec<_> = interruptibly(py, move |stop| {
            let puzzle = |record| Puzzle { source: Arc::clone(&source), record: Arc::new(record) };
            let records = reader.records(&text, &source);
            records.take_while(|_| !stop.load(Ordering::Relaxed)).map(|record| record.map(puzzle)).collect()
        })?;
        let to_python = |puzzle: Result<Puzzle, Unreadable>| match puzzle {
            Ok(puzzle) => Ok(Py::new(py, puzzle)?.into_any()),
            Err(why) => Ok(PyErr::from(why).into_value(py).into_any()),
        };
        puzzles.into_iter().map(to_python).collect()
    }
}

impl Reader {
    fn records<'a>(
        &'a self,
        text: &'a [u8],
        source: &'a str,
    ) -> impl Iterator<Item = Result<Record, Unreadable>> {
        read_puzzles(text, &self.options)
            .map(move |record| self.adjusted(record.map_err(|error| Unreadable::of(source, &error))?, source))
    }

    pub(crate) fn only_record(&self, given: &Given, source: &str) -> Result<Record, Unreadable> {
        let text = match given {
            Given::Text(text) => text,
            Given::Marks(marks) => {
                let state =
                    self.state(marks).map_err(|why| Unreadable::new(source, None, why.to_string()))?;
                return self.adjusted(state.into(), source);
            }
        };
        if let Some(puzzle) = self.plain_line(text) {
            return self.adjusted(puzzle.into(), source);
        }
        let mut records = self.records(text, source);
        let first = records.next().ok_or_else(|| Unreadable::new(source, None, "no puzzle found"))??;
        let Some(second) = records.next().transpose()? else { return Ok(first) };
        let why = "one puzzle is expected, but a second starts here; read_puzzles reads them all";
        Err(Unreadable::new(source, Some(second.line), why))
    }

    fn state(&self, marks: &[Vec<usize>]) -> Result<certoku::Puzzle, Box<dyn Error>> {
        let side = marks.len().isqrt();
        let mut puzzle = certoku::Puzzle::empty(self.options.houses.geometry(side)?);
        for (index, kept) in marks.iter().enumerate() {
            let cell = Cell::new(index / side + 1, index % side + 1).ok_or("the grid is too large")?;
            for digit in (1..=side).filter(|digit| !kept.contains(digit)).filter_map(Digit::new) {
                puzzle.remove(cell.with(digit))?;
            }
        }
        Ok(puzzle)
    }

    /// Applies `remove`.
    fn adjusted(&self, mut record: Record, source: &str) -> Result<Record, Unreadable> {
        match self.remove.iter().try_for_each(|&candidate| record.puzzle.remove(candidate)) {
            Ok(()) => Ok(record),
            Err(why) => Err(Unreadable::new(source, Some(record.line), format!("remove=: {why}"))),
        }
    }

    /// Reads 81 digits and blanks of one kind. Starting the general reader would cost more than the proof.
    fn plain_line(&self, text: &[u8]) -> Option<certoku::Puzzle> {
        let geometry = self.plain_geometry.as_ref().filter(|_| text.len() == USUAL_SIDE * USUAL_SIDE)?;
        let blank = if text.contains(&b'.') { b'.' } else { b'0' };
        let mut puzzle = certoku::Puzzle::empty(Arc::clone(geometry));
        // Givens fall at random, so finding them first saves a mispredicted branch for each.
        let (mut givens, mut count) = ([0; USUAL_SIDE * USUAL_SIDE], 0);
        for (index, &symbol) in text.iter().enumerate() {
            givens[count] = index;
            count += usize::from(symbol != blank);
        }
        for &index in &givens[..count] {
            let digit = Digit::new(char::from(text[index]).to_digit(10)? as usize)?;
            puzzle.give(Cell::new(index / USUAL_SIDE + 1, index % USUAL_SIDE + 1)?.with(digit)).ok()?;
        }
        Some(puzzle)
    }
}

fn variant(name: &str, file: Option<&[u8]>) -> PyResult<Variant> {
    let Some(file) = file else {
        let why =
            "is not a built-in variant, such as x, windoku or anti-knight; give a file as a pathlib.Path";
        return Variant::named(name).ok_or_else(|| bad_option("variant", format!("{name:?} {why}")));
    };
    let text = read_document(file).map_err(|error| Unreadable::of(name, &error))?;
    Ok(Variant::from_toml(&text).map_err(|error| Unreadable::new(name, None, error.to_string()))?)
}
