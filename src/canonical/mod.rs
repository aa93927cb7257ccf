//! One form for all the puzzles that relabelling and the grid's symmetries turn into each other.

mod minlex;
#[cfg(test)]
mod tests;
mod transformation;

use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;
pub use transformation::Transformation;

use crate::engine::ProveError;
use crate::trusted::grid::{Geometry, MAX_NARROW_SIDE, Puzzle};
use crate::trusted::variant::{BoxShape, Houses};

/// A puzzle's canonical form, and a transformation that has been seen to lead there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canonical {
    /// The form. It is equal for two puzzles only if one is a copy of the other.
    pub puzzle: Puzzle,
    /// It maps every house onto a house.
    pub transformation: Transformation,
}

impl Puzzle {
    /// The least of this puzzle's copies, read row by row with an empty cell before any digit.
    ///
    /// | Puzzle | Its copies come from |
    /// |---|---|
    /// | Ordinary boxes, up to 16x16 | Relabelling, moving bands, stacks and the lines in them, and transposing square boxes. For classic Sudoku the form is known as *minlex* |
    /// | Any other houses | Relabelling, and the turns and reflections that keep the houses |
    /// | Conditions or pencil marks | Nothing: it is its own form |
    ///
    /// It is an error if a nearly full grid above 9x9 has too many arrangements to compare.
    ///
    /// ```
    /// use certoku::Puzzle;
    ///
    /// let (one, other): (Puzzle, Puzzle) = ("34......2.......".parse()?, "..1...2.......4.".parse()?);
    /// assert_eq!(one.canonical()?.puzzle.to_string(), "...........1.2.3");
    /// assert_ne!(one.canonical()?.puzzle, other.canonical()?.puzzle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Result<Canonical, ProveError> {
        let geometry = self.geometry();
        let transformation = match &*symmetries(geometry) {
            _ if self.has_pencil_marks() || !geometry.conditions().is_empty() => {
                Transformation::identity(geometry.side())
            }
            Symmetries::Boxes(shape) => minlex::least(self, *shape).ok_or_else(|| {
                ProveError::Input(
                    "the grid is too full for its size: it has too many arrangements to compare".to_owned(),
                )
            })?,
            Symmetries::Listed(all) => {
                let relabelled = all.iter().map(|moved| moved.clone().relabelling(self));
                let cells = |it: &Transformation| {
                    it.apply(self).all_marks().map(|marks| marks.single()).collect_vec()
                };
                relabelled.min_by_key(cells).unwrap_or_else(|| Transformation::identity(geometry.side()))
            }
        };
        // The form is made by applying the transformation, so the search cannot call two different puzzles copies.
        if !transformation.is_symmetry_of(geometry) {
            return Err(ProveError::Bug(format!("{transformation:?} does not keep the houses")));
        }
        Ok(Canonical { puzzle: transformation.apply(self), transformation })
    }
}

enum Symmetries {
    Boxes(BoxShape),
    Listed(Vec<Transformation>),
}

/// A collection shares one geometry, so the last answer is kept.
fn symmetries(geometry: &Arc<Geometry>) -> Arc<Symmetries> {
    thread_local!(static LAST: RefCell<Option<(Arc<Geometry>, Arc<Symmetries>)>> = const { RefCell::new(None) });
    let find = || {
        let side = geometry.side();
        let has_just = |&shape: &BoxShape| {
            Houses::default().with_boxes(shape).geometry(side).is_ok_and(|it| it.has_same_houses(geometry))
        };
        match BoxShape::all(side).filter(|_| side <= MAX_NARROW_SIDE).find(has_just) {
            Some(shape) => Symmetries::Boxes(shape),
            None => Symmetries::Listed(
                Transformation::of_square(side).filter(|it| it.is_symmetry_of(geometry)).collect(),
            ),
        }
    };
    LAST.with_borrow_mut(|last| {
        last.take_if(|(known, _)| known != geometry);
        Arc::clone(&last.get_or_insert_with(|| (Arc::clone(geometry), Arc::new(find()))).1)
    })
}
