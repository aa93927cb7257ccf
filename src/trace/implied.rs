//! Support that a notation shows as cells and digits, without naming its houses.

use crate::grid::{Cell, DigitSet};

/// It implies each house whose remaining places for a printed digit are all printed cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Implied {
    pub(crate) cells: Vec<Cell>,
    pub(crate) digits: DigitSet,
}
