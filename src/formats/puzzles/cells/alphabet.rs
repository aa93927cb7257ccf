//! The symbols that stand for digits and for empty cells.

use itertools::Itertools;

use crate::formats::parsing::quote;
use crate::formats::puzzles::Reading;
use crate::formats::spelling::Spelling;
use crate::message::{Setting, message};
use crate::trusted::grid::Digit;
use crate::trusted::limits::MAX_SIDE;

/// Each usual alphabet is a stretch of this, from `0`, `1` or `A`.
const ORDER: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Symbols for an empty cell, unless the alphabet has them. They may be mixed.
pub(super) const BLANKS: [char; 4] = ['.', '0', '_', '*'];

/// These count only where they are the grid's one blank. Among dots, they are typing mistakes.
const LONE_BLANKS: [char; 4] = ['-', 'x', 'X', '?'];

/// Whether some grid could use the symbol for an empty cell.
pub(crate) fn may_be_blank(symbol: char) -> bool {
    BLANKS.iter().chain(&LONE_BLANKS).any(|&blank| blank == symbol)
}

/// The symbols for the digits, in rising order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    symbols: Vec<char>,
    /// The digit of each ASCII character.
    ascii: [Option<Digit>; 128],
}

impl Alphabet {
    fn new(symbols: Vec<char>) -> Self {
        let mut ascii = [None; 128];
        let numbered =
            symbols.iter().zip((0..).map(Digit::from_index)).filter(|(symbol, _)| symbol.is_ascii());
        let other_case = numbered.clone().flat_map(|(symbol, digit)| {
            [symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase()].map(|it| (it, digit))
        });
        for (symbol, digit) in other_case.chain(numbered.map(|(&symbol, digit)| (symbol, digit))) {
            ascii[symbol as usize] = Some(digit);
        }
        Self { symbols, ascii }
    }

    /// Reads the symbols themselves, or ranges such as `0-F` and `1-9A-G`.
    pub(crate) fn parse(text: &str) -> Reading<Self> {
        let mut symbols = Vec::new();
        let mut rest = &text.chars().collect_vec()[..];
        let place = |symbol: &char| ORDER.find(symbol.to_ascii_uppercase());
        while let [first, others @ ..] = rest {
            rest = others;
            if let ['-', last, others @ ..] = rest
                && let Some(range) = place(first).zip(place(last)).and_then(|(from, to)| ORDER.get(from..=to))
            {
                symbols.extend(range.chars());
                rest = others;
            } else {
                symbols.push(*first);
            }
        }
        if !(1..=MAX_SIDE).contains(&symbols.len()) {
            return Err(message![
                Setting::Alphabet,
                format!(" has {} symbols, outside the limit of 1 to {MAX_SIDE}", symbols.len())
            ]);
        }
        if let Some(symbol) = symbols.iter().duplicates().next() {
            return Err(message![Setting::Alphabet, format!(" has {symbol:?} twice")]);
        }
        match symbols.iter().find(|&&symbol| symbol.is_whitespace() || ".,;|\"".contains(symbol)) {
            Some(symbol) => Err(message![
                Setting::Alphabet,
                format!(" cannot have {symbol:?}, which marks or separates cells")
            ]),
            None => Ok(Self::new(symbols)),
        }
    }

    pub(super) fn starting_at(first: char, side: usize) -> Option<Self> {
        Some(Self::new(ORDER[ORDER.find(first)?..].get(..side)?.chars().collect()))
    }

    pub(crate) fn len(&self) -> usize {
        self.symbols.len()
    }

    /// Case matters only where the alphabet has both.
    pub(crate) fn digit(&self, symbol: char) -> Option<Digit> {
        let listed = || self.symbols.iter().position(|&own| own == symbol).map(Digit::from_index);
        self.ascii.get(symbol as usize).map_or_else(listed, |&digit| digit)
    }

    /// Its symbols, in small letters if those are all that the grid has `used`.
    pub(super) fn spelling(&self, used: &[char]) -> Spelling {
        let mut letters =
            used.iter().filter(|it| it.is_ascii_alphabetic() && self.digit(**it).is_some()).peekable();
        if letters.peek().is_some()
            && letters.all(char::is_ascii_lowercase)
            && !self.symbols.iter().any(char::is_ascii_lowercase)
        {
            return Spelling::of_symbols(&self.symbols.iter().map(char::to_ascii_lowercase).collect_vec());
        }
        Spelling::of_symbols(&self.symbols)
    }

    pub(super) fn is_blank(&self, symbol: char) -> bool {
        may_be_blank(symbol) && self.digit(symbol).is_none()
    }

    /// `1-9`, `1-9A-G`, or every symbol where they make no range.
    pub(crate) fn name(&self) -> String {
        let all: String = self.symbols.iter().collect();
        if !ORDER.contains(&all) {
            return quote(&all);
        }
        let (digits, letters): (Vec<char>, Vec<char>) =
            self.symbols.iter().partition(|symbol| symbol.is_ascii_digit());
        let range = |part: Vec<char>| match part[..] {
            [first, .., last] => format!("{first}-{last}"),
            _ => part.iter().collect(),
        };
        range(digits) + &range(letters)
    }
}
