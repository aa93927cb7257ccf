//! Finds and unpacks a puzzle that is packed into one word: a link of f-puzzles, SudokuPad or ISS,
//! or a Solo game ID.

use std::sync::LazyLock;

use regex::{Regex, bytes};

use super::iss::read_iss;
use super::json_object::read_linked;
use super::lz_string::unpack;
use super::scf::read_scf;
use super::shortened::lengthen;
use super::solo::Parameters;
use super::stray::may_matter;
use crate::formats::parsing::pattern;
use crate::formats::puzzles::Reading;
use crate::formats::puzzles::cells::Context;
use crate::formats::puzzles::fields::Draft;
use crate::formats::puzzles::grid::{find_in_line, without_markup};
use crate::formats::text::json::check_syntax;
use crate::message::Message;

/// A packed puzzle, and the line without it.
type Unpacked = (Reading<Draft>, String);

/// `None` unless the line holds such a link, or the packed text of one.
pub(crate) fn read_link(line: &str, context: &Context) -> Option<Reading<Draft>> {
    let Some((draft, rest)) = find(line, context) else { return refuse_site(line).map(Err) };
    Some(draft.map(|mut draft| {
        match find_in_line(&rest, context) {
            _ if find(&rest, context).is_some() => draft.leave_unread(None, &rest),
            Some(Ok((grid, None)))
                if draft.solution.is_none() && grid.is_full() && grid.side == draft.side() =>
            {
                draft.solution = grid.into_solution(draft.side()).ok();
            }
            // A collection may give a puzzle both as digits and as a link.
            Some(Ok((grid, None))) if draft.puzzle.all_marks().eq(grid.marks.iter().copied()) => {}
            _ if may_matter(&without_markup(&rest), context) => draft.leave_unread(None, &rest),
            _ => {}
        }
        draft
    }))
}

fn find(line: &str, context: &Context) -> Option<Unpacked> {
    (find_iss(line, context).or_else(|| find_compressed(line, context)))
        .or_else(|| find_scf(line, context))
        .or_else(|| find_solo(line, context))
}

fn find_compressed(line: &str, context: &Context) -> Option<Unpacked> {
    // Packed text that opens with `{` starts with `N4`, and with `{"` it starts with `N4Ig`.
    static PACKED: LazyLock<Regex> = LazyLock::new(|| {
        let body = "[A-Za-z0-9+/=%$ -]{20,}";
        pattern(&format!(r"(?-u:\b)(?:(?:load=|fpuzzles|fpuz|scl|ctc)(N4{body})|(N4Ig{body}))"))
    });
    let found = PACKED.captures(line)?;
    let place = found.get(1).or(found.get(2))?;
    let packed = unescaped(place.as_str());
    let (text, length) = match unpack(&packed) {
        Ok(unpacked) => unpacked,
        Err(fault) => return Some((Err(fault), String::new())),
    };
    let is_shortened = !text.starts_with("{\"") && check_syntax(&text, 1).is_err();
    let draft = read_linked(&if is_shortened { lengthen(&text) } else { text }, context);
    let after = packed[length..].trim_start_matches(['A', '=']);
    Some((draft, [&line[..place.start()], " ", after, &line[place.end()..]].concat()))
}

fn find_iss(line: &str, context: &Context) -> Option<Unpacked> {
    static ISS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"Interactive-Sudoku-Solver/?[\w.]*\?(?:[^\s&]*&)*q=(\.[^\s"&#,;>`)]*)"#));
    let place = ISS.captures(line)?.get(1)?;
    // A sentence may end right after the link.
    let (_, draft) = read_iss(unescaped(place.as_str()).trim_end_matches('.'), 1, context);
    Some((draft, without(line, place)))
}

fn find_scf(line: &str, context: &Context) -> Option<Unpacked> {
    static SCF: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?:^|[/=\s"',;(<`])scf([0-9A-Za-z]{14,}(?:(?:\*|%2[Aa])[^\s"?&#,;)>`]*)?)"#)
    });
    let place = SCF.captures(line)?.get(1)?;
    Some((read_scf(&unescaped(place.as_str()), context), without(line, place)))
}

fn find_solo(line: &str, context: &Context) -> Option<Unpacked> {
    static ID: LazyLock<Regex> = LazyLock::new(|| {
        let id = r"([0-9]{1,2}[a-z][0-9a-z]{0,12})(:|#|%3[Aa]|%23)([0-9A-Za-z_%]+(?:(?:,[a-z_]{9,}){1,2}(?:,[0-9a-z_]{9,})?)?)";
        pattern(&format!(r#"(?:(solo\.html#)|^|[\s"',;(<`=|])({id})"#))
    });
    // A label such as `3x3:` may also stand before a word, or a grid in plain digits.
    static RUNS: LazyLock<Regex> = LazyLock::new(|| pattern("(?:[0-9][a-z_].*){3}"));
    static PLAIN: LazyLock<Regex> = LazyLock::new(|| pattern("^[^,]*(?:[0-9]{4}|__)"));
    ID.captures_iter(line).find_map(|found| {
        let (place, parameters) = (found.get(2)?, Parameters::parse(&found[3])?);
        let (is_link, description) = (found.get(1).is_some(), unescaped(&found[5]));
        let draft = if matches!(&found[4], "#" | "%23") {
            let fault =
                "the Solo ID is a random seed, which holds no grid; copy the game ID, which has a colon";
            (is_link || place.as_str() == line.trim()).then(|| Err(fault.into()))?
        } else {
            let draft = parameters.read(&description, context, Ok);
            let is_meant = is_link || description.contains(',') || RUNS.is_match(&description);
            (draft.is_ok() || (is_meant && !PLAIN.is_match(&description))).then_some(draft)?
        };
        Some((draft, without(line, place)))
    })
}

/// Why a link to one of the setters' sites holds no puzzle that can be read.
fn refuse_site(line: &str) -> Option<Message> {
    static SITE: LazyLock<Regex> = LazyLock::new(|| {
        let hosts = r"f-puzzles\.com|sudokupad\.app|sudokupad\.svencodes\.com|crackingthecryptic\.com";
        pattern(&format!(r"^\s*(?:https?://)?[a-z.]*(?:{hosts})/(?:sudoku/)?(?:\?puzzleid=)?(\S+)"))
    });
    /// SudokuPad's own limit.
    const LONGEST_ID: usize = 60;
    let found = SITE.captures(line)?;
    let name = found[1].split("?setting").next().unwrap_or_default();
    let is_packed =
        ["scf", "scl", "ctcN4", "fpuzN4", "fpuzzlesN4", "?load="].iter().any(|start| name.starts_with(start));
    Some(match name.len() > LONGEST_ID {
        true if name.starts_with("pack") => {
            "the link is a pack of puzzles, which is not read; give the long link of each".into()
        }
        false if !is_packed => {
            "the link only names a puzzle on a server; export the long link or the JSON".into()
        }
        _ => "the link is damaged or cut short".into(),
    })
}

fn without(line: &str, place: regex::Match<'_>) -> String {
    [&line[..place.start()], " ", &line[place.end()..]].concat()
}

/// Undoes a URL's `%2F`.
fn unescaped(text: &str) -> String {
    static CODE: LazyLock<bytes::Regex> =
        LazyLock::new(|| bytes::Regex::new("%[0-9A-Fa-f]{2}").expect("a fixed pattern"));
    let byte = |code: &bytes::Captures<'_>| {
        let digits = String::from_utf8_lossy(&code[0][1..]);
        [u8::from_str_radix(&digits, 16).unwrap_or_default()]
    };
    String::from_utf8_lossy(&CODE.replace_all(text.as_bytes(), byte)).into_owned()
}
