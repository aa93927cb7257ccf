//! Reads the geometry and the states of a JSON trace.

use std::sync::Arc;

use super::document::{Document, documents};
use super::schema::{Marks, NamedHouse, State, Stated};
use crate::formats::traces::TraceOptions;
use crate::formats::traces::nine_by_nine;
use crate::message::{Message, Setting, message};
use crate::trusted::grid::{
    Condition, Digit, DigitSet, Geometry, GeometryError, House, Puzzle, StoredCondition,
};
use crate::trusted::variant::{BoxShape, Houses, Variant};

/// Builds geometries and keeps the last, which the traces of one file mostly share.
pub(crate) struct Geometries<'a> {
    options: &'a TraceOptions,
    last: Option<(Stated, usize, Arc<Geometry>)>,
}

impl<'a> Geometries<'a> {
    pub(crate) fn new(options: &'a TraceOptions) -> Self {
        Self { options, last: None }
    }

    pub(super) fn start(&mut self, document: &Document) -> Result<Puzzle, Message> {
        let cells = match (&self.options.start, &document.puzzle) {
            (Some(start), _) => start.all_marks().map(Some).collect(),
            (None, Some(state)) => cells(state, document.side).map_err(|why| format!("puzzle: {why}"))?,
            (None, None) => {
                let why = "the trace has no \"puzzle\": add one, or give it with ";
                return Err(message![why, Setting::Start]);
            }
        };
        let side = document.side.unwrap_or(cells.len().isqrt());
        check_count(cells.len(), side).map_err(|why| format!("puzzle: {why}"))?;
        puzzle(&self.of(&document.stated, side)?, cells).map_err(|why| message!["puzzle: ", why])
    }

    /// The geometry that an object with the fields `box`, `variants`, `houses` and `conditions` states.
    pub(crate) fn read(&mut self, object: &str, side: usize) -> Result<Arc<Geometry>, Message> {
        let document = documents(object).next().ok_or("expected a JSON object")?;
        self.of(&document.map_err(|error| error.message().to_owned())?.stated, side)
    }

    fn of(&mut self, stated: &Stated, side: usize) -> Result<Arc<Geometry>, Message> {
        let geometry = match self.last.take() {
            Some((last, last_side, geometry)) if (&last, last_side) == (stated, side) => geometry,
            _ => self.build(stated, side)?,
        };
        self.last = Some((stated.clone(), side, Arc::clone(&geometry)));
        Ok(geometry)
    }

    /// The options fill in what the trace leaves out, and must agree with what it states.
    fn build(&self, stated: &Stated, side: usize) -> Result<Arc<Geometry>, Message> {
        let asked = &self.options.puzzles.houses;
        if let Some(start) = &self.options.start
            && *stated == Stated::default()
        {
            return Ok(Arc::clone(start.geometry()));
        }
        let boxes = stated.boxes.as_deref().map(str::parse::<BoxShape>).transpose();
        let boxes = boxes.map_err(|e| format!("box: {e}"))?;
        if let (Some(own), Some(option)) = (boxes, asked.boxes())
            && own != option
        {
            return Err(message!["the trace has ", own, " boxes, but ", Setting::Boxes, " says ", option]);
        }
        let build = |variants: &[Variant]| with_variants(boxes.or(asked.boxes()), variants).geometry(side);
        if stated.variants.is_none() && stated.houses.is_none() {
            return self.with_conditions(stated, build(asked.variants())?, &[]);
        }
        let variants = stated.variants.iter().flatten().map(|name| {
            Variant::named(name)
                .ok_or_else(|| format!("{name:.40} is not a built-in variant: list its \"houses\""))
        });
        let named = build(&variants.collect::<Result<Vec<_>, _>>()?)?;
        let mut houses = named.houses().to_vec();
        for NamedHouse { name, cells } in stated.houses.iter().flatten() {
            let cells = cells.iter().map(|cell| cell.parse()).collect::<Result<_, _>>();
            houses.push(House { name: name.clone(), cells: cells.map_err(|e| format!("houses: {e}"))? });
        }
        let geometry =
            self.with_conditions(stated, Arc::new(Geometry::new(side, houses)?), named.conditions())?;
        if !asked.variants().is_empty() && !build(asked.variants())?.has_same_rules(&geometry) {
            let about = format!("the trace is about a {}, which is not what ", geometry.describe());
            return Err(message![about, Setting::Variant, " says"]);
        }
        Ok(geometry)
    }

    /// The trace's own conditions come first, so that it can cite them by their place in its list.
    /// If it has no such list, a start state supplies it.
    fn with_conditions(
        &self,
        stated: &Stated,
        geometry: Arc<Geometry>,
        named: &[Condition],
    ) -> Result<Arc<Geometry>, Message> {
        let fail = |error: GeometryError| format!("conditions: {error}");
        let own = match (&stated.conditions, &self.options.start) {
            (Some(own), _) => {
                own.iter().map(StoredCondition::condition).collect::<Result<_, _>>().map_err(fail)?
            }
            (None, Some(start)) => start.geometry().conditions().to_vec(),
            (None, None) => Vec::new(),
        };
        if own.is_empty() && named.is_empty() {
            return Ok(geometry);
        }
        let mut all = geometry.with_conditions(own).map_err(fail)?;
        let mut more =
            geometry.conditions().iter().chain(named).filter(|it| !all.conditions().contains(it)).peekable();
        if more.peek().is_some() {
            all = geometry
                .with_conditions(all.conditions().iter().chain(more).cloned().collect())
                .map_err(fail)?;
        }
        for (id, own) in all.condition_ids().zip(stated.conditions.iter().flatten()) {
            if let Some(name) = own.name.as_ref().filter(|&name| *name != all.condition_name(id)) {
                let why = "a condition is named by its kind and its place among those of the kind";
                return Err(
                    format!("conditions: {name:.40} must be {}: {why}", all.condition_name(id)).into()
                );
            }
        }
        Ok(Arc::new(all))
    }
}

pub(super) fn with_variants(boxes: Option<BoxShape>, variants: &[Variant]) -> Houses {
    let houses = boxes.into_iter().fold(Houses::default(), Houses::with_boxes);
    variants.iter().cloned().fold(houses, Houses::with_variant)
}

/// A state of a trace whose geometry is known.
pub(super) fn state(geometry: &Arc<Geometry>, state: &State) -> Result<Puzzle, String> {
    puzzle(geometry, cells(state, Some(geometry.side()))?)
}

pub(super) fn digits(numbers: &[usize]) -> Result<DigitSet, String> {
    numbers
        .iter()
        .map(|&number| Digit::new(number).ok_or_else(|| format!("{number} is not a digit")))
        .collect()
}

fn puzzle(geometry: &Arc<Geometry>, cells: Vec<Option<DigitSet>>) -> Result<Puzzle, String> {
    check_count(cells.len(), geometry.side())?;
    let marks = cells.into_iter().map(|cell| cell.unwrap_or(geometry.digits())).collect();
    Puzzle::from_marks(Arc::clone(geometry), marks)
        .ok_or_else(|| format!("a digit is too large for a {0}x{0} grid", geometry.side()))
}

fn check_count(cells: usize, side: usize) -> Result<(), String> {
    if side.checked_mul(side) == Some(cells) {
        Ok(())
    } else {
        Err(format!("{cells} cells do not make a {side}x{side} grid"))
    }
}

/// Each cell's digits, or `None` for a cell that is open to all.
fn cells(state: &State, side: Option<usize>) -> Result<Vec<Option<DigitSet>>, String> {
    let symbol = |symbol| Digit::from_symbol(symbol).ok_or_else(|| format!("{symbol:?} is not a digit"));
    match state {
        State::Marks(cells) => cells
            .iter()
            .map(|marks| match marks {
                Marks::Symbols(symbols) if symbols == "." => Ok(None),
                Marks::Symbols(symbols) => symbols.chars().map(symbol).collect::<Result<_, _>>().map(Some),
                Marks::Numbers(numbers) => digits(numbers).map(Some),
            })
            .collect(),
        State::Givens(text) if text.trim().contains(' ') => text
            .split_whitespace()
            .map(|word| match (word, word.parse()) {
                ("." | "0", _) => Ok(None),
                (_, Ok(number)) => digits(&[number]).map(Some),
                _ => Err(format!("{word:.40} is not a number or a dot")),
            })
            .collect(),
        State::Givens(text) if text.len() == 729 && side.is_none_or(|side| side == 9) => pencil_marks(text),
        State::Givens(text) => text
            .trim()
            .chars()
            .map(|cell| {
                if matches!(cell, '.' | '0') { Ok(None) } else { symbol(cell).map(DigitSet::only).map(Some) }
            })
            .collect(),
    }
}

fn pencil_marks(text: &str) -> Result<Vec<Option<DigitSet>>, String> {
    let why = "729 characters are 9x9 pencil marks, with each digit in its own place; \
               for a 27x27 grid, add \"side\": 27";
    Ok(nine_by_nine::pencil_marks(text).map_err(|_| why)?.into_iter().map(Some).collect())
}
