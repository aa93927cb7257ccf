//! Tells the rows of a grid from borders and titles, and splits a row into cells.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::alphabet::may_be_blank;
use super::cell_string::split_pairs;
use super::context::Context;
use super::table::split_fields;
use super::wrapping::bare;
use crate::formats::parsing::pattern;

/// What is drawn between boxes.
pub(super) const BARS: [char; 3] = ['|', '!', ':'];
pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// What lies between a row and the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    /// An empty line or a comment.
    Space,
    Border,
    /// Two borders: one grid's frame has ended, and the next has begun.
    Frames,
}

/// How surely a line is a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    /// Such as `2026-01-02` or `FIENDISH`: a title, unless it is as wide as a row beside it.
    RowOrTitle,
    /// Only this symbol, or nothing, in each cell: an empty row, or decoration.
    RowOrRule(Option<char>),
}

/// What a line is, if it holds no puzzle of its own.
pub(super) enum Shape {
    Empty,
    Border,
    Title,
    Row(Kind, String),
}

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) gap: Gap,
}

impl Row {
    pub(super) fn may_be_rule(&self) -> bool {
        matches!(self.kind, Kind::RowOrRule(_))
    }
}

/// Undoes what word processors, web pages and terminals do to a grid's characters.
pub(super) fn tidy<'a>(line: &'a str, context: &Context) -> Cow<'a, str> {
    static COLOURS: LazyLock<Regex> = LazyLock::new(|| pattern("\x1b\\[[0-9;]*m"));
    if line.bytes().all(|byte| (b' '..=b'~').contains(&byte) || byte == b'\t') {
        return Cow::Borrowed(line);
    }
    let mut plain = String::with_capacity(line.len());
    for symbol in COLOURS.replace_all(line, "").chars() {
        match symbol {
            _ if context.alphabet.as_ref().is_some_and(|alphabet| alphabet.digit(symbol).is_some()) => {
                plain.push(symbol)
            }
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' | '\u{c}' | '\0' => {}
            '\u{ff01}'..='\u{ff5e}' => plain.extend(char::from_u32(u32::from(symbol) - 0xfee0)),
            '…' => plain.push_str("..."),
            '·' | '•' | '∙' | '⋅' | '□' => plain.push('.'),
            '│' | '┃' | '║' | '┆' | '┊' | '¦' => plain.push('|'),
            '─' | '━' | '═' => plain.push('='),
            '\u{2500}'..='\u{257f}' => plain.push('+'),
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '“' | '”' => plain.push('"'),
            _ if symbol.is_whitespace() && symbol != '\t' => plain.push(' '),
            _ => plain.push(symbol),
        }
    }
    Cow::Owned(plain)
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates =
        |symbol: char| symbol.is_whitespace() || BARS.contains(&symbol) || ",;/\"".contains(symbol);
    text.split(separates).filter(|word| !word.is_empty())
}

pub(super) fn is_null(word: &str) -> bool {
    matches!(word, "null" | "None" | "NA")
}

pub(super) fn shape(line: &str, context: &Context) -> Shape {
    let text = bare(line);
    let smallest = context.smallest_side();
    let is_digit =
        |symbol| context.alphabet.as_ref().is_some_and(|alphabet| alphabet.digit(symbol).is_some());
    let kind = if text.contains(|symbol: char| symbol.is_alphanumeric() || is_digit(symbol)) {
        kind_of_text(&text, smallest, is_digit)
    } else {
        let separators = text.matches([',', ';', '\t', '|', '!']).count();
        match words(&text).flat_map(str::chars).all_equal_value().ok() {
            _ if text.trim().is_empty() && separators + 1 < smallest => return Shape::Empty,
            Some('.') if text.matches('.').count() >= smallest => Some(Kind::Row),
            Some(symbol) if may_be_blank(symbol) => Some(Kind::RowOrRule(Some(symbol))),
            None if words(&text).next().is_none() => Some(Kind::RowOrRule(None)),
            _ => return Shape::Border,
        }
    };
    kind.map_or(Shape::Title, |kind| Shape::Row(kind, text.into_owned()))
}

/// A row that passes for a title does no silent harm: its grid is then a row short.
fn kind_of_text(text: &str, smallest: usize, is_digit: impl Fn(char) -> bool) -> Option<Kind> {
    static DATE_OR_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^\s*([0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}([ T][0-9:]+)?|[1-9][0-9]{0,7}[.:)]?)[,;\s]*$")
    });
    let is_letter = |symbol: char| symbol.is_alphabetic() && !may_be_blank(symbol) && !is_digit(symbol);
    let letters = |word: &str| word.chars().filter(|&symbol| is_letter(symbol)).count();
    let is_cells = |word: &&str| {
        let is_list =
            word.chars().filter(|symbol| symbol.is_alphanumeric()).is_sorted_by(|one, next| one < next);
        letters(word) * 2 <= word.chars().count() || is_list || is_null(word)
    };
    let (count, length) = (words(text).count(), words(text).map(str::len).sum::<usize>());
    let is_one_case = !text.contains(char::is_lowercase) || !text.contains(char::is_uppercase);
    let is_lettered = length >= smallest && is_one_case && words(text).map(str::len).all_equal();
    let is_delimited = text.matches(DELIMITERS).count() >= 3
        && words(text).any(|word| word.parse::<u8>().is_ok())
        && words(text).filter(|word| !is_cells(word)).count() <= 2
        && text.matches(DELIMITERS).count() > 2 * words(text).filter(|word| !is_cells(word)).count();
    let is_row = words(text).filter(is_cells).count() * 4 >= count * 3 || is_lettered || is_delimited;
    let is_doubtful = DATE_OR_NUMBER.is_match(text)
        || (length < smallest && !text.contains(DELIMITERS))
        || (letters(text) > 0 && text.matches('.').count() < 3 && !text.contains('|'));
    (is_row && text.len() >= smallest).then_some(if is_doubtful { Kind::RowOrTitle } else { Kind::Row })
}

/// A way in which rows lay out their cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// `0311..15`
    Pairs,
    /// `1,,3`, without this many empty columns before and after.
    Fields { delimiter: char, before: usize, after: usize },
    /// `1,,3` for a row of nine, from a program that leaves out the empty fields at the end.
    Trimmed { delimiter: char },
    /// `1..|.5.`
    Symbols,
    /// `1 478 | 12`
    Words,
    /// `| 1   3 |`: a space is an empty cell, so only its place tells which cell a digit is in.
    Columns { pitch: usize, margin: usize },
}

impl Style {
    /// The styles worth trying on rows that start with these, the likeliest first.
    pub(super) fn candidates(rows: &[&Row]) -> Vec<Self> {
        let mut styles = vec![Self::Pairs];
        for delimiter in DELIMITERS {
            let whole = Self::Fields { delimiter, before: 0, after: 0 };
            let split = rows.iter().filter_map(|row| whole.split(&row.text)).collect_vec();
            let Some(width) = split.first().map(Vec::len) else { continue };
            let margin = |count: fn(&Vec<&str>) -> usize| split.iter().map(count).min().unwrap_or(0);
            let before = margin(|cells| cells.iter().take_while(|cell| cell.is_empty()).count());
            let after = margin(|cells| cells.iter().rev().take_while(|cell| cell.is_empty()).count());
            // Nine columns amid empty ones are a 9x9 grid somewhere on a sheet.
            if width > 9 && before + 9 + after == width {
                styles.push(Self::Fields { delimiter, before, after });
            }
            styles.push(whole);
            if width != 9 && after > 0 {
                styles.push(Self::Fields { delimiter, before: 0, after: 1 });
            }
            // One short row is more likely to have lost a delimiter.
            let widths = || split.iter().map(Vec::len);
            if delimiter != '|'
                && split.len() == 9
                && widths().max() == Some(9)
                && widths().filter(|&width| width < 9).count() > 1
                && split.iter().flatten().any(|cell| cell.is_empty())
                && split.iter().all(|cells| cells.last() != Some(&""))
            {
                styles.push(Self::Trimmed { delimiter });
            }
        }
        styles.extend([Self::Symbols, Self::Words]);
        styles
            .extend([(2, 1), (3, 1), (3, 0), (1, 0)].map(|(pitch, margin)| Self::Columns { pitch, margin }));
        styles
    }

    /// The cells, unless the row cannot be in this style.
    pub(super) fn split(self, text: &str) -> Option<Vec<&str>> {
        match self {
            Self::Pairs => split_pairs(text.trim()).filter(|pairs| pairs.len() > 9),
            Self::Fields { delimiter, before, after } => {
                let framed = text.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
                let inner = framed.filter(|_| delimiter == '|').unwrap_or(text);
                let fields = split_fields(inner, delimiter).filter(|fields| fields.len() > 1)?;
                let kept = before..fields.len().checked_sub(after)?;
                let mut margins = fields.get(..before)?.iter().chain(&fields[kept.end..]);
                margins.all(|field| field.is_empty()).then(|| fields.get(kept).map(<[&str]>::to_vec))?
            }
            Self::Trimmed { delimiter } => {
                let fields = split_fields(text, delimiter).filter(|fields| fields.last() != Some(&""))?;
                Some(fields.into_iter().pad_using(9, |_| "").collect())
            }
            Self::Symbols | Self::Words if has_empty_field(text, &[',', ';']) => None,
            Self::Symbols => {
                let is_numbers = words(text).any(is_null)
                    || (words(text).count() > 9 && words(text).map(str::len).max() == Some(2));
                (!is_numbers).then(|| words(text).flat_map(|word| word.split_inclusive(|_| true)).collect())
            }
            Self::Words => Some(words(text).collect()),
            Self::Columns { pitch, margin } => split_columns(text, pitch, margin),
        }
    }
}

/// Such a field is a cell, which splitting into words would lose.
fn has_empty_field(text: &str, delimiters: &[char]) -> bool {
    let text = text.trim_end_matches(|symbol: char| symbol.is_whitespace() || delimiters.contains(&symbol));
    text.split(delimiters).any(|field| field.trim_matches([' ', '"']).is_empty())
}

fn split_columns(text: &str, pitch: usize, margin: usize) -> Option<Vec<&str>> {
    if !text
        .bytes()
        .all(|byte| b" |".contains(&byte) || (byte.is_ascii_alphanumeric() && (byte != b'0' || pitch > 2)))
    {
        return None;
    }
    let framed = text.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
    // Without a frame, nothing shows where a row with spaces between its cells starts.
    let boxes = framed.or((pitch == 1).then_some(text))?.split('|');
    let mut cells = Vec::new();
    boxes.clone().map(str::len).all_equal().then_some(())?;
    for part in boxes {
        let (body, end) = part.split_at_checked(part.len().checked_sub(margin)?)?;
        if !body.len().is_multiple_of(pitch) || !end.trim().is_empty() {
            return None;
        }
        for start in (0..body.len()).step_by(pitch) {
            let cell = &body[start..start + pitch];
            (pitch == 1 || cell.starts_with(' ')).then_some(())?;
            cells.push(cell.trim());
        }
    }
    Some(cells)
}

/// Whether the words count up from the start, as the labels of rows or columns do: `1 2 3`, `A B C`, `r1 r2 r3`.
pub(super) fn are_labels<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let number = |label: &str| label.trim_start_matches(char::is_alphabetic).trim().parse::<usize>().ok();
    let counts_from =
        |first: usize| labels.clone().zip(first..).all(|(label, place)| number(label) == Some(place));
    let spells = |letters: &str| {
        let mut letters = letters.split_inclusive(|_| true);
        labels.clone().all(|label| letters.next().is_some_and(|letter| letter.eq_ignore_ascii_case(label)))
    };
    counts_from(0) || counts_from(1) || spells("ABCDEFGHIJKLMNOPQRSTUVWXYZ") || spells("ABCDEFGHJ")
}

/// The cells of a row that could be a whole puzzle, written with separators.
pub(super) fn as_whole_puzzle(text: &str, is_size: impl Fn(usize) -> bool) -> Option<Vec<&str>> {
    let is_grouped = |_: &Vec<&str>| {
        let is_marks = |word: &str| {
            let digits = word.chars().filter(|&symbol| !may_be_blank(symbol));
            digits.clone().count() > 0 && digits.is_sorted_by(|one, next| one < next)
        };
        let is_even = words(text).map(str::len).all_equal_value().is_ok_and(|length| length > 2);
        let has_inner_blank = words(text).any(|word| word.len() > 1 && word.contains('.'));
        (is_even || has_inner_blank) && !(words(text).count() == 9 && words(text).all(is_marks))
    };
    let sized = |style: Style| style.split(text).filter(|cells| is_size(cells.len()));
    let in_fields = |(delimiter, after)| sized(Style::Fields { delimiter, before: 0, after });
    (DELIMITERS.into_iter().cartesian_product([0, 1]).find_map(in_fields))
        .or_else(|| sized(Style::Words).filter(|_| !has_empty_field(text, &['\t'])))
        .or_else(|| sized(Style::Symbols).filter(is_grouped))
}
