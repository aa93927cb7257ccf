//! Builds a [`Geometry`] from a box shape and variants, as `encodings/variants/` defines them.

mod definition;
mod describe;
mod formula;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

pub use definition::Variant;
use itertools::Itertools;

use crate::trusted::conditions::fitted;
use crate::trusted::grid::{Condition, Geometry, GeometryError};
use crate::trusted::limits::MAX_SIDE;

/// The rows and columns of one box. It reads and prints as `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxShape {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl BoxShape {
    /// Boxes of this many rows and columns. Their product is the side, at most 64.
    pub fn new(rows: usize, columns: usize) -> Result<Self, GeometryError> {
        match rows.checked_mul(columns) {
            Some(1..=MAX_SIDE) => Ok(Self { rows, columns }),
            _ => Err(GeometryError(format!(
                "{rows}x{columns} boxes give a side outside the limit of 1 to {MAX_SIDE}"
            ))),
        }
    }

    /// The squarest box that is at least as wide as it is tall.
    pub(crate) fn usual(side: usize) -> Self {
        let rows = (1..=side.isqrt()).rev().find(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
        Self { rows, columns: side / rows }
    }

    /// Every box of a grid with this side that is more than a row or a column.
    pub(crate) fn all(side: usize) -> impl Iterator<Item = Self> {
        (2..side)
            .filter(move |&rows| side.is_multiple_of(rows))
            .map(move |rows| Self { rows, columns: side / rows })
    }

    pub(crate) fn side(self) -> usize {
        self.rows * self.columns
    }

    /// Such boxes only repeat the rows or the columns.
    fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }
}

impl FromStr for BoxShape {
    type Err = GeometryError;
    fn from_str(text: &str) -> Result<Self, GeometryError> {
        let sizes = text
            .split_once(['x', 'X'])
            .and_then(|(rows, columns)| Some((rows.parse().ok()?, columns.parse().ok()?)));
        let (rows, columns) =
            sizes.ok_or_else(|| GeometryError(format!("{text:?} is not ROWSxCOLUMNS, such as 2x3")))?;
        Self::new(rows, columns)
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// Which houses and conditions a grid has, whatever its side turns out to be. The default is ordinary Sudoku.
///
/// ```
/// use certoku::{Houses, Variant};
///
/// let diagonals = Variant::named("x").unwrap();
/// let geometry = Houses::default().with_variant(diagonals).geometry(9)?;
/// assert_eq!(geometry.houses().len(), 29);
/// # Ok::<(), certoku::GeometryError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Houses {
    boxes: Option<BoxShape>,
    variants: Vec<Variant>,
    /// The puzzles of a collection share one geometry.
    built: Arc<Mutex<Vec<Arc<Geometry>>>>,
}

impl Houses {
    /// Uses these boxes, in place of the squarest wide ones.
    #[must_use]
    pub fn with_boxes(self, shape: BoxShape) -> Self {
        Self { boxes: Some(shape), built: Arc::default(), ..self }
    }

    /// Adds a variant to those already chosen.
    #[must_use]
    pub fn with_variant(mut self, variant: Variant) -> Self {
        if !self.variants.contains(&variant) {
            self.variants.push(variant);
        }
        Self { built: Arc::default(), ..self }
    }

    /// The boxes that were asked for, if any.
    pub(crate) fn boxes(&self) -> Option<BoxShape> {
        self.boxes
    }

    pub(crate) fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// These houses on a grid of this side.
    pub fn geometry(&self, side: usize) -> Result<Arc<Geometry>, GeometryError> {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(geometry) = built.iter().find(|geometry| geometry.side() == side) {
            return Ok(Arc::clone(geometry));
        }
        let geometry = Arc::new(self.build(side)?);
        built.push(Arc::clone(&geometry));
        Ok(geometry)
    }

    fn build(&self, side: usize) -> Result<Geometry, GeometryError> {
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(GeometryError(format!("a side of {side} is outside the limit of 1 to {MAX_SIDE}")));
        }
        let shape = self.boxes.unwrap_or(BoxShape::usual(side));
        if shape.side() != side {
            return Err(GeometryError(format!("{shape} boxes do not fit a {side}x{side} grid")));
        }
        let mut houses = Variant::lines().houses(shape)?;
        if !shape.is_line() && self.variants.iter().all(Variant::keeps_boxes) {
            houses.extend(Variant::boxes().houses(shape)?);
        }
        for variant in &self.variants {
            houses.extend(variant.houses(shape)?);
        }
        let geometry = Geometry::new(side, houses)?;
        let stated = self.variants.iter().flat_map(Variant::conditions);
        // A file and a flag may state the same rule. One that does not fit is left for `with_conditions` to name.
        let fit = |condition: &Condition| {
            fitted(condition.clone(), &geometry).unwrap_or_else(|_| condition.clone())
        };
        let conditions = stated.map(fit).unique().collect_vec();
        if conditions.is_empty() { Ok(geometry) } else { geometry.with_conditions(conditions) }
    }
}

/// The geometry of a classic 9x9 Sudoku.
pub(crate) fn classic() -> Arc<Geometry> {
    static CLASSIC: LazyLock<Arc<Geometry>> =
        LazyLock::new(|| Houses::default().geometry(9).expect("the embedded variants are tested"));
    Arc::clone(&CLASSIC)
}
