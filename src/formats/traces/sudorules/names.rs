//! Reads names that are built from coordinates: `r1c2`, `b3n5`, `n5r1c2`, `a4c2`, and groups such as `r3c456`.

use itertools::Itertools;

use super::Parsed;
use crate::formats::text::names::numeral;
use crate::message::{Setting, message};
use crate::trusted::grid::{Candidate, Cell, Constraint, Digit, DigitSet, Geometry, HouseId, HouseKind};

/// What a name pins down: perhaps a digit, and up to two houses.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) digit: Option<Digit>,
    houses: [Option<HouseId>; 2],
}

/// Splits off the leading run of letters, digits and underscores.
pub(super) fn word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count())
}

/// The number that follows `label`.
pub(super) fn number_after(text: &str, label: &str) -> Option<usize> {
    numeral(text.split_once(label)?.1.trim_start()).0.parse().ok()
}

/// The runs of letters and digits.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Splits off one coordinate, as its letters and its number.
fn coordinate(text: &str) -> Option<(&str, &str, &str)> {
    let (letters, rest) =
        text.split_at(text.bytes().take_while(|&b| b.is_ascii_alphabetic() || b == b'_').count());
    let (number, rest) = numeral(rest);
    (!letters.is_empty() && !number.is_empty()).then_some((letters, number, rest))
}

/// How many coordinates of one letter make up `word`; 0 if it is anything else.
pub(super) fn coordinates_in(mut word: &str) -> usize {
    let mut count = 0;
    while let Some((letters, _, rest)) = coordinate(word)
        && letters.len() == 1
    {
        (word, count) = (rest, count + 1);
    }
    if word.is_empty() { count } else { 0 }
}

/// Splits `word` after its first `count` coordinates.
pub(super) fn split_coordinates(word: &str, count: usize) -> (&str, &str) {
    let rest = (0..count).fold(word, |rest, _| coordinate(rest).map_or(rest, |(_, _, rest)| rest));
    word.split_at(word.len() - rest.len())
}

impl Place {
    pub(super) fn house(self) -> Option<HouseId> {
        self.houses[0].filter(|_| self.houses[1].is_none())
    }

    pub(super) fn house_count(self) -> usize {
        self.houses.iter().flatten().count()
    }

    /// This place, with what it leaves open taken from `outer`.
    pub(super) fn within(mut self, outer: Self) -> Self {
        self.digit = self.digit.or(outer.digit);
        for house in outer.houses.into_iter().flatten() {
            self.add_house(house);
        }
        self
    }

    fn add_house(&mut self, house: HouseId) -> bool {
        self.houses.iter_mut().find(|slot| slot.is_none()).map(|slot| *slot = Some(house)).is_some()
    }
}

/// Reads names in one grid.
#[derive(Clone, Copy)]
pub(super) struct Names<'g> {
    pub(super) geometry: &'g Geometry,
}

impl Names<'_> {
    pub(super) fn place(self, name: &str) -> Parsed<Place> {
        let mut place = Place::default();
        let mut rest = name;
        while !rest.is_empty() {
            let Some((letters, number, after)) = coordinate(rest) else {
                return self
                    .unnumbered(name)
                    .ok_or_else(|| format!("{name:.40} names nothing in the grid").into());
            };
            let index = || match number.parse::<usize>() {
                Ok(value) if (1..=self.geometry.side()).contains(&value) => Ok(value - 1),
                _ => Err(format!("{name:.40} is outside a {0}x{0} grid", self.geometry.side())),
            };
            let fits = match letters {
                "n" | "N" => place.digit.replace(Digit::from_index(index()?)).is_none(),
                "r" | "R" => place.add_house(self.geometry.row_of(Cell::at(index()?, 0))),
                "c" | "C" => place.add_house(self.geometry.column_of(Cell::at(0, index()?))),
                _ => match self.house(&rest[..rest.len() - after.len()]) {
                    Ok(house) => place.add_house(house),
                    Err(why) => return self.unnumbered(name).ok_or(why),
                },
            };
            if !fits {
                return Err(format!("{name:.40} has too many coordinates").into());
            }
            rest = after;
        }
        Ok(place)
    }

    /// A variant's house need not end in a number.
    fn unnumbered(self, name: &str) -> Option<Place> {
        let (house, digit) = match self.geometry.constraint(name) {
            Ok(Constraint::House(house, digit)) => (house, Some(digit)),
            _ => (self.geometry.house_named(name)?, None),
        };
        Some(Place { digit, houses: [Some(house), None] })
    }

    pub(super) fn house(self, name: &str) -> Parsed<HouseId> {
        let found =
            self.geometry.house_named(name).or_else(|| self.geometry.house_named(&name.to_ascii_lowercase()));
        found.ok_or_else(|| {
            let why = format!("{name:.40} is not a house of this grid");
            match name.starts_with(['d', 'a']) {
                true => message![why, "; is ", Setting::Variant.to("pandiagonal"), " missing?"],
                false => why.into(),
            }
        })
    }

    /// The one cell where the place's two houses meet.
    pub(super) fn cell_of(self, place: Place) -> Option<Cell> {
        let [Some(one), Some(other)] = place.houses else { return None };
        let (first, second) = (one.min(other), one.max(other));
        if [first, second].map(|house| self.geometry.house_kind(house)) == [HouseKind::Row, HouseKind::Column]
        {
            return Some(Cell::at(first.index(), second.index() - self.geometry.side()));
        }
        let cells = self.geometry.house(one).cells().iter().copied();
        cells.filter(|&cell| self.geometry.in_house(other, cell)).exactly_one().ok()
    }

    pub(super) fn constraint_of(self, place: Place) -> Option<Constraint> {
        match place.digit {
            Some(digit) => Some(Constraint::House(place.house()?, digit)),
            None => self.cell_of(place).map(Constraint::Cell),
        }
    }

    pub(super) fn cell(self, name: &str) -> Parsed<Cell> {
        match self.constraint_of(self.place(name)?) {
            Some(Constraint::Cell(cell)) => Ok(cell),
            _ => Err(format!("{name:.40} is not a cell").into()),
        }
    }

    /// The candidate that `name` picks out of `outer`, as `c5` does in `r2n7{c5 .}`.
    fn candidate_in(self, name: &str, outer: Place) -> Parsed<Candidate> {
        let place = self.place(name)?.within(outer);
        let candidate = self.cell_of(place).zip(place.digit).map(|(cell, digit)| cell.with(digit));
        candidate.ok_or_else(|| format!("{name:.40} does not name a candidate here").into())
    }

    pub(super) fn candidate(self, name: &str) -> Parsed<Candidate> {
        self.candidate_in(name, Place::default())
    }

    /// One candidate of `outer`, or the members of a group such as `c123`, `r456c4` or `r1c1+r2c2`.
    pub(super) fn group(self, name: &str, outer: Place) -> Parsed<Vec<Candidate>> {
        if name.contains('+') {
            return name.split('+').map(|member| self.candidate_in(member, outer)).collect();
        }
        self.candidate_in(name, outer).map(|single| vec![single]).or_else(|why| {
            let mut rest = name;
            while let Some((letters, number, after)) = coordinate(rest) {
                if let ("r" | "c", Some(lines)) = (letters, run_of_lines(number, self.geometry.side())) {
                    let before = &name[..name.len() - rest.len()];
                    let member = |line| self.candidate_in(&format!("{before}{letters}{line}{after}"), outer);
                    return lines.map(member).collect();
                }
                rest = after;
            }
            Err(why)
        })
    }

    /// Every candidate in a list such as `n1r2c3, n4r5c6 and n7r8c9`.
    pub(super) fn candidates(self, list: &str) -> Parsed<Vec<Candidate>> {
        words(list).filter(|&word| word != "and").map(|word| self.candidate(word)).collect()
    }

    /// One digit or more, each as `4` or `n4`.
    pub(super) fn digits<'w>(self, list: impl Iterator<Item = &'w str>) -> Parsed<DigitSet> {
        let digit = |word: &str| {
            let value = word.strip_prefix('n').unwrap_or(word).parse().ok();
            let digit = value.filter(|&value| value <= self.geometry.side()).and_then(Digit::new);
            digit.ok_or_else(|| format!("{word:.40} is not a digit of this grid"))
        };
        let digits: DigitSet = list.map(digit).try_collect()?;
        if digits.is_empty() { Err("it names no digit".into()) } else { Ok(digits) }
    }

    /// Every cell that a sentence mentions.
    pub(super) fn cells_mentioned(self, text: &str) -> Parsed<Vec<Cell>> {
        let is_cell = |word: &&str| coordinates_in(word) == 2 && word.starts_with('r') && word.contains('c');
        words(text).filter(is_cell).map(|word| self.cell(word)).collect()
    }

    /// A candidate by name or by SudoRules' own number: digit, row and column, as in `364`.
    pub(super) fn label(self, text: &str) -> Parsed<Candidate> {
        let Ok(number) = text.parse::<usize>() else { return self.candidate(text) };
        let base = if self.geometry.side() <= 9 { 10 } else { 100 };
        self.candidate(&format!("n{}r{}c{}", number / base / base, number / base % base, number % base))
    }

    /// The houses of the cell that a noun such as `a-row` or `an-anti-diagonal` may mean.
    pub(super) fn houses_called(self, noun: &str, cell: Cell) -> impl Iterator<Item = HouseId> {
        let geometry = self.geometry;
        let (kind, letter) = match noun.trim_start_matches("an-").trim_start_matches("a-") {
            "row" => (HouseKind::Row, None),
            "column" => (HouseKind::Column, None),
            "block" | "box" => (HouseKind::Box, None),
            "diagonal" => (HouseKind::Other, Some('d')),
            "anti-diagonal" => (HouseKind::Other, Some('a')),
            _ => (HouseKind::Other, None),
        };
        let houses =
            geometry.houses_of(cell).iter().copied().filter(move |&id| geometry.house_kind(id) == kind);
        let is_lettered =
            move |&id: &HouseId| letter.is_some_and(|letter| geometry.house(id).name().starts_with(letter));
        // Only pandiagonal squares tell their diagonals apart by letter.
        let by_letter = houses.clone().any(|id| is_lettered(&id));
        houses.filter(move |id| !by_letter || is_lettered(id))
    }
}

/// The consecutive lines whose numbers, end to end, spell `number`: `456`, or `13141516`.
fn run_of_lines(number: &str, side: usize) -> Option<std::ops::RangeInclusive<usize>> {
    if number.parse::<usize>().is_ok_and(|single| single <= side) {
        return None;
    }
    (1..=side).find_map(|first| {
        let mut rest = number;
        for last in first..=side {
            rest = rest.strip_prefix(&last.to_string())?;
            if rest.is_empty() {
                return Some(first..=last);
            }
        }
        None
    })
}
