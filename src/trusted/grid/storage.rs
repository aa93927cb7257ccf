//! How the cells of a grid are kept. A grid up to 9x9 needs no allocation, since collections have millions.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use itertools::Either;

use super::DigitSet;

const INLINE_CELLS: usize = 81;

/// The largest side at which a cell's digits fit a `u16`.
pub(crate) const MAX_NARROW_SIDE: usize = 16;

/// One value for each cell, in reading order.
#[derive(Clone)]
pub(crate) enum PerCell<T> {
    Inline(u8, [T; INLINE_CELLS]),
    Heap(Vec<T>),
}

impl<T: Copy> PerCell<T> {
    #[inline(always)]
    pub(crate) fn filled(count: usize, value: T) -> Self {
        match count {
            ..=INLINE_CELLS => Self::Inline(count as u8, [value; INLINE_CELLS]),
            _ => Self::Heap(vec![value; count]),
        }
    }
}

impl<T> Deref for PerCell<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Inline(count, values) => &values[..usize::from(*count)],
            Self::Heap(values) => values,
        }
    }
}

impl<T> DerefMut for PerCell<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Inline(count, values) => &mut values[..usize::from(*count)],
            Self::Heap(values) => values,
        }
    }
}

impl<T: Eq> PartialEq for PerCell<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for PerCell<T> {}

impl<T: Ord> PartialOrd for PerCell<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Ord> Ord for PerCell<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl<T: Hash> Hash for PerCell<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

/// The digits of each cell. The side alone decides which form is used.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Marks {
    Narrow(PerCell<u16>),
    Wide(Vec<DigitSet>),
}

impl Marks {
    pub(super) fn open(side: usize) -> Self {
        match side {
            ..=MAX_NARROW_SIDE => {
                Self::Narrow(PerCell::filled(side * side, DigitSet::all(side).bits() as u16))
            }
            _ => Self::Wide(vec![DigitSet::all(side); side * side]),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> DigitSet {
        match self {
            Self::Narrow(cells) => DigitSet::from_bits(cells[index].into()),
            Self::Wide(cells) => cells[index],
        }
    }

    /// The digits must lie in the grid.
    pub(super) fn set(&mut self, index: usize, digits: DigitSet) {
        match self {
            Self::Narrow(cells) => cells[index] = digits.bits() as u16,
            Self::Wide(cells) => cells[index] = digits,
        }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = DigitSet> + ExactSizeIterator + Clone {
        match self {
            Self::Narrow(cells) => Either::Left(cells.iter().map(|&bits| DigitSet::from_bits(bits.into()))),
            Self::Wide(cells) => Either::Right(cells.iter().copied()),
        }
    }
}
