//! How an input wrote its digits, so that an answer can write them in the same way.

use std::sync::Arc;

use itertools::Itertools;

use crate::trusted::grid::{Digit, Grid, Literal};
use crate::trusted::text::safe;

/// The default is for an input that chose nothing: numbers from 1, and `1`-`9` and `A`-`Z` in a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spelling(Option<Arc<Chosen>>);

#[derive(Debug, PartialEq, Eq)]
struct Chosen {
    /// One for each digit, safe for a terminal.
    symbols: Vec<String>,
    /// Whether each is one character, so that a line of them needs no spaces.
    is_packed: bool,
}

impl Spelling {
    /// One character for each digit, in rising order.
    pub(crate) fn of_symbols(symbols: &[char]) -> Self {
        if symbols.len() <= 9 && symbols.iter().copied().eq(('1'..='9').take(symbols.len())) {
            return Self::default();
        }
        let symbols = symbols.iter().map(|symbol| safe(&symbol.to_string()).into_owned()).collect();
        Self(Some(Arc::new(Chosen { symbols, is_packed: true })))
    }

    /// Numbers that count up from `first`.
    pub(crate) fn of_numbers(first: usize, side: usize) -> Self {
        let symbols = (first..first + side).map(|number| number.to_string()).collect();
        Self(Some(Arc::new(Chosen { symbols, is_packed: false })))
    }

    /// One for each digit, or none if the input chose none.
    pub(crate) fn symbols(&self) -> &[String] {
        self.0.as_ref().map_or(&[], |chosen| &chosen.symbols)
    }

    /// Whether each digit is written as options, traces and JSON number it.
    pub(crate) fn is_numbering(&self) -> bool {
        self.symbols().iter().zip(1_usize..).all(|(symbol, value)| *symbol == value.to_string())
    }

    pub(crate) fn digit(&self, digit: Digit) -> String {
        self.symbols().get(digit.index()).cloned().unwrap_or_else(|| digit.to_string())
    }

    pub(crate) fn literal(&self, Literal { candidate, holds }: Literal) -> String {
        format!("{}{}{}", candidate.cell, if holds { "=" } else { "<>" }, self.digit(candidate.digit))
    }

    /// Appends the grid as one line. It stays one word unless that would change its digits.
    #[inline]
    pub(crate) fn write_line(&self, grid: &Grid, out: &mut Vec<u8>) {
        match &self.0 {
            Some(chosen) if chosen.is_packed || !self.is_numbering() => {
                let mut digits = grid.digits().iter().map(|&digit| self.digit(digit));
                out.extend(digits.join(if chosen.is_packed { "" } else { " " }).bytes());
            }
            _ => grid.write_line(out),
        }
    }

    pub(crate) fn line(&self, grid: &Grid) -> String {
        let mut line = Vec::new();
        self.write_line(grid, &mut line);
        String::from_utf8_lossy(&line).into_owned()
    }
}
