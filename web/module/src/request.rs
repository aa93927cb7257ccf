//! What the page asks.

use std::num::NonZeroUsize;

use certoku::Message;
use certoku::report::Place;
use itertools::Either;
use serde::{Deserialize, Serialize};

use crate::settings::Settings;

/// What an input holds.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Puzzle,
    Trace,
    Certificate,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    /// The input's name, with which each result's starts.
    name: String,
    /// The reader's own choice. By default it is guessed.
    pub(crate) kind: Option<Kind>,
    /// The one item of a collection to take, counted from 1.
    pub(crate) only: Option<NonZeroUsize>,
    /// Give this hint, counted from 1, in place of the verdict.
    pub(crate) hint: Option<NonZeroUsize>,
    /// Ask whether these literals lead to a contradiction, in place of the verdict.
    pub(crate) assume: Option<String>,
    pub(crate) settings: Settings,
}

impl Request {
    pub(crate) fn place(&self, line: Option<usize>) -> Place<'_> {
        Place::new(&self.name, line)
    }

    /// For input that is no puzzle, so that a question is never dropped in silence.
    pub(crate) fn require_no_question(&self) -> Result<(), Message> {
        if self.hint.is_none() && self.assume.is_none() {
            return Ok(());
        }
        Err("only a puzzle can be asked for a hint or a contradiction, and this is not read as one".into())
    }

    /// The items that are asked for.
    pub(crate) fn chosen<T>(
        &self,
        all: impl Iterator<Item = T>,
    ) -> Result<Chosen<impl Iterator<Item = T>>, Message> {
        let mut all = all.fuse();
        let Some(only) = self.only else {
            let first: Vec<T> = all.by_ref().take(2).collect();
            let is_single = first.len() == 1;
            return Ok(Chosen { items: Either::Left(first.into_iter().chain(all)), is_single });
        };
        let before = all.by_ref().take(only.get() - 1).count();
        let item =
            all.next().ok_or_else(|| format!("there is no number {only}: the input has only {before}"))?;
        Ok(Chosen { items: Either::Right(std::iter::once(item)), is_single: true })
    }
}

/// Puzzles, traces or certificates, which are read as they are needed.
pub(crate) struct Chosen<I> {
    pub(crate) items: I,
    pub(crate) is_single: bool,
}
