//! Reads chains in Eureka notation, as they are posted on forums.
//!
//! `post` tells steps from prose and grids. `statement` reads the lines of a step with `chain` and
//! `conclusion`, which both take their digits and cells from a `cursor`.

mod chain;
mod conclusion;
mod cursor;
mod post;
mod statement;
#[cfg(test)]
mod tests;

pub(super) use post::recognises;

use super::{Notation, Reader};

pub(super) const READER: Reader = Reader {
    notation: Notation::Eureka,
    recognises,
    read: |text, options| Box::new(post::read(text, options).into_iter()),
};
