//! The options of a reading, checked and ready for every stage to use.

use std::sync::{Arc, OnceLock};

use super::alphabet::Alphabet;
use crate::formats::parsing::MIN_SIDE;
use crate::formats::puzzles::{Layout, ReadOptions, Reading};
use crate::message::{Message, Setting, message};
use crate::trusted::grid::{Cell, Geometry};
use crate::trusted::limits::MAX_SIDE;
use crate::trusted::variant::BoxShape;

#[derive(Default)]
pub(crate) struct Context {
    pub(crate) options: ReadOptions,
    pub(crate) alphabet: Option<Alphabet>,
    /// Spares each 9x9 puzzle of a collection the lock in `Houses`.
    nine: OnceLock<Reading<Arc<Geometry>>>,
}

impl Context {
    pub(crate) fn new(options: &ReadOptions) -> Reading<Self> {
        let alphabet = options.alphabet.as_deref().map(Alphabet::parse).transpose()?;
        if let (Some(alphabet), Some(shape)) = (&alphabet, options.houses.boxes())
            && alphabet.len() != shape.side()
        {
            return Err(message![
                Setting::Alphabet,
                format!(" has {} symbols, but {shape} boxes need {}", alphabet.len(), shape.side())
            ]);
        }
        Ok(Self { options: options.clone(), alphabet, nine: OnceLock::new() })
    }

    /// The side that `--box` or `--alphabet` asks for.
    pub(crate) fn declared_side(&self) -> Option<usize> {
        self.options.houses.boxes().map(BoxShape::side).or(self.alphabet.as_ref().map(Alphabet::len))
    }

    pub(crate) fn smallest_side(&self) -> usize {
        self.declared_side().map_or(MIN_SIDE, |side| side.min(MIN_SIDE))
    }

    /// Refuses a side that is over the limit, or is not the one that the options ask for.
    pub(crate) fn check_side(&self, side: usize) -> Reading<()> {
        match self.declared_side() {
            _ if side > MAX_SIDE => Err(text!("a side of {side} is over the limit of {MAX_SIDE}")),
            Some(declared) if declared != side => {
                Err(message![format!("the grid is {side}x{side}, but "), self.request(declared)])
            }
            _ => Ok(()),
        }
    }

    /// Says which option asks for the declared side.
    pub(super) fn request(&self, side: usize) -> Message {
        match self.options.houses.boxes() {
            Some(shape) => message![Setting::Boxes.to(shape), format!(" asks for {side}x{side}")],
            None => message![Setting::Alphabet, format!(" has {side} symbols")],
        }
    }

    /// Whether the options give an alphabet that has the symbol.
    pub(crate) fn has_symbol(&self, symbol: char) -> bool {
        self.alphabet.as_ref().is_some_and(|alphabet| alphabet.digit(symbol).is_some())
    }

    /// Refuses boxes that the file declares, if the options ask for others.
    pub(crate) fn check_boxes(&self, own: BoxShape) -> Reading<()> {
        match self.options.houses.boxes() {
            Some(asked) if asked != own => Err(message![
                format!("the file has {own} boxes, but "),
                Setting::Boxes,
                format!(" asks for {asked}")
            ]),
            _ => Ok(()),
        }
    }

    /// The houses that the options give to a grid of this side.
    #[inline]
    pub(crate) fn geometry(&self, side: usize) -> Reading<Arc<Geometry>> {
        let build = || self.options.houses.geometry(side).map_err(Message::from);
        if side == 9 { self.nine.get_or_init(build).clone() } else { build() }
    }

    /// Takes one value for each cell, in the order of the file, and puts them row by row.
    #[inline]
    pub(crate) fn put_in_reading_order<T: Copy>(&self, values: &mut [T], side: usize) {
        if self.options.layout == Some(Layout::Boxes) {
            let declared = self.options.houses.boxes().filter(|shape| shape.side() == side);
            // Going from boxes to rows moves the cells just as going from rows to boxes does.
            let places = boxes(declared.unwrap_or(BoxShape::usual(side))).concat();
            let listed = |cell: &Cell| values.get(cell.row_index() * side + cell.column_index()).copied();
            let ordered: Vec<T> = places.iter().filter_map(listed).collect();
            values.iter_mut().zip(ordered).for_each(|(value, ordered)| *value = ordered);
        }
    }
}

/// The cells of each box, all in reading order.
pub(crate) fn boxes(shape: BoxShape) -> Vec<Vec<Cell>> {
    let BoxShape { rows, columns } = shape;
    let cell = |number: usize, place: usize| {
        Cell::at(number / rows * rows + place / columns, number % rows * columns + place % columns)
    };
    (0..shape.side()).map(|number| (0..shape.side()).map(|place| cell(number, place)).collect()).collect()
}
