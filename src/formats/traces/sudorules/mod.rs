//! Reads the output of SudoRules and LatinRules, as published. `docs/sudorules.md` lists what is read.
//!
//! `start` finds where each trace begins and `paths` from what state, `statement` sorts its lines, and `body`
//! hands each to the module for its family of steps. `write` is the way back.

mod body;
mod chains;
mod claims;
mod commands;
mod conclusions;
mod exotic;
mod grids;
mod lines;
mod names;
mod paths;
mod relations;
mod sets;
mod start;
mod statement;
mod steps;
mod templates;
#[cfg(test)]
mod tests;
mod trials;
mod write;
mod write_step;

use itertools::Itertools;

use super::accounts::{Habits, Takes};
use super::json::Geometries;
use super::{Notation, Reader, TraceOptions, Traces, endings};
use crate::formats::ReadError;
use crate::formats::text::clean::clean;
use crate::message::Message;
use crate::trace::{Ending, Event, Pattern, Reason, Trace};
use crate::trusted::variant::{Houses, Variant};
use body::Circumstances;
use lines::Lines;
use paths::Stem;
use start::Opening;

pub(super) const READER: Reader = Reader {
    notation: Notation::SudoRules,
    recognises,
    read,
    habits: Habits { takes: Takes::Lists, comment_sign: Some(';'), ..Habits::PLAIN },
};

/// What was read, or why it could not be. A name that is unknown may call for a variant.
type Parsed<T> = Result<T, Message>;
/// A step's reason, and what the step says it is.
type Reasoned = Parsed<(Reason, Option<Pattern>)>;

/// How far into a file its notation must show.
const PREVIEW_BYTES: usize = 256 << 10;

fn recognises(text: &str) -> bool {
    const SIGNS: [&str; 8] = [
        "(find-",
        "(solve",
        "template[1] for digit",
        "Rules version",
        "based on CSP-Rules",
        "Resolution state after",
        "SON OF CONTEXT",
        "-chain {",
    ];
    const STEP_ENDS: [&str; 4] = ["} ==>", "}==>", "}} =>", "singles ==>"];
    // Forum prose may use these, but not the long arrow.
    const RULES: [&str; 4] = ["-single", "interaction", "whip[", "chain["];
    let start = text[..text.floor_char_boundary(PREVIEW_BYTES)].lines().map(clean).join("\n");
    let has_any = |signs: &[&str]| signs.iter().any(|sign| start.contains(sign));
    has_any(&SIGNS) || has_any(&STEP_ENDS) || (has_any(&RULES) && start.contains("==>"))
}

fn read<'a>(text: &'a str, options: &'a TraceOptions) -> Traces<'a> {
    let latin =
        Variant::named("latin").into_iter().fold(options.puzzles.houses.clone(), Houses::with_variant);
    let mut lines = Lines::new(text);
    Box::new(File {
        opening: Opening::read(&mut lines, options),
        lines,
        options,
        latin,
        stated: Geometries::new(options),
        stem: None,
        circumstances: Circumstances {
            is_alternative: false,
            hides_template_combinations: templates::hides_combinations(text),
        },
    })
}

/// Yields the traces of one file, each as it is reached.
struct File<'a> {
    lines: Lines<'a>,
    options: &'a TraceOptions,
    /// The houses under a `LatinRules` banner.
    latin: Houses,
    /// The houses under a comment that states them.
    stated: Geometries<'a>,
    /// What stands above the next path. It is read ahead, to see whether that path needs the last one.
    opening: Option<Opening<'a>>,
    /// Present if the next path is another for the same puzzle.
    stem: Option<Stem>,
    circumstances: Circumstances,
}

impl File<'_> {
    fn path(&mut self, opening: Opening) -> Result<Trace, ReadError> {
        let stem = self.stem.take();
        let (is_announced, shows_grid) = (opening.is_announced, opening.shows_grid());
        self.circumstances.is_alternative =
            opening.is_search || is_announced || (stem.is_some() && self.circumstances.is_alternative);
        let is_excerpt = !opening.opens_run() && stem.is_none() && self.options.start.is_none();
        let start = match &stem {
            Some(stem) => opening.into_path(stem.puzzle.clone()),
            None => opening.into_trace(self.options, &self.latin, &mut self.stated)?,
        };
        let mut trace = self.steps(start)?;
        if self.options.start.is_none() || stem.is_some() {
            paths::reach_later_grids(&mut trace);
        }
        if is_excerpt {
            paths::elaborate_book_excerpt(&mut trace);
        }
        let stem = stem.filter(|_| !shows_grid).inspect(|stem| stem.lead_into(&mut trace));
        let has_claimed = paths::last_claim(&trace).is_some();
        if let Some(next) = self.opening.as_ref().filter(|next| next.follows(&trace.puzzle, has_claimed)) {
            let is_whole = next.is_announced && !is_announced && stops_short(&trace);
            self.stem = Some(stem.unwrap_or_else(|| Stem::of(&trace, is_whole)));
        }
        Ok(trace)
    }

    /// Reads a path to its end, and the next opening. A run that stops short may be carried on by hand.
    fn steps(&mut self, mut trace: Trace) -> Result<Trace, ReadError> {
        loop {
            trace = body::read(trace, &mut self.lines, self.circumstances)?;
            self.opening = Opening::read(&mut self.lines, self.options);
            let carries_on = |next: &mut Opening| {
                let is_search = self.circumstances.is_alternative || next.is_search || next.is_announced;
                !is_search && stops_short(&trace) && !next.shows_grid() && next.follows(&trace.puzzle, true)
            };
            match self.opening.take_if(carries_on) {
                Some(next) => trace.entries.extend(next.into_path(trace.puzzle.clone()).entries),
                None => return Ok(trace),
            }
        }
    }

    /// A search prints many tries that find nothing.
    fn says_anything(&self, trace: &Trace) -> bool {
        trace.entries.iter().any(|entry| match entry.event {
            Event::Printed(_) | Event::Reach(_) => false,
            Event::Claim(Ending::Open(_)) | Event::Exhaust(_) => !self.circumstances.is_alternative,
            _ => true,
        })
    }
}

fn stops_short(trace: &Trace) -> bool {
    matches!(paths::last_claim(trace), Some(Ending::Open(_)))
}

impl Iterator for File<'_> {
    type Item = Result<Trace, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(opening) = self.opening.take() {
            let trace = self.path(opening);
            if trace.is_err() {
                while self.lines.next_if(|line| !commands::opens_trace(&line.text)).is_some() {}
                self.opening = Opening::read(&mut self.lines, self.options);
            }
            if trace.as_ref().ok().is_none_or(|trace| self.says_anything(trace)) {
                return Some(trace);
            }
        }
        None
    }
}
