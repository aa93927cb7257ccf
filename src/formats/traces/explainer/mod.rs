//! Sukaku Explainer's logs, with the state after each step.
//!
//! A step's line gives its pattern, and the difference of two states gives its effect. `lines` sorts
//! the lines, `techniques` reads a step's, and `effect` joins that to the states. `regions`,
//! `variants` and `windows` deal with other houses than the classic ones, and `batch` with hints that are found together.

mod batch;
mod effect;
mod lines;
mod regions;
mod syntax;
mod techniques;
#[cfg(test)]
mod tests;
mod variants;
mod windows;

use std::iter::Peekable;
use std::sync::Arc;

use self::batch::Run;
use self::lines::{Content, Line, StepLine};
use self::windows::Narrowing;
use super::accounts::Habits;
use super::nine_by_nine;
use super::{Notation, Reader, TraceOptions, Traces};
use crate::formats::ReadError;
use crate::formats::text::clean::clean;
use crate::trace::{Ending, Entry, Event, Step, Trace, Widening};
use crate::trusted::grid::{Geometry, Puzzle};
use crate::trusted::variant::classic;

pub(super) const READER: Reader =
    Reader { notation: Notation::Explainer, recognises, read, habits: Habits::PLAIN };

/// How far into the text the first step is sought.
const LINES_AHEAD: usize = 50;
const FORMAT_OPTIONS: &str = "--start='%g%l%m' --after='%r, %s%l%m'";

/// A rated step, a step beside a state, or nothing but ratings. A forum post may quote one rating.
fn recognises(text: &str) -> bool {
    let start = || text.lines().take(LINES_AHEAD);
    let has_states =
        || lines::of(start(), classic()).any(|line| matches!(line.content, Content::State(Ok(_))));
    let has_step = lines::of(start(), classic()).any(|line| match line.content {
        Content::Step(step) => step.is_in_explainers_words() && (step.rating.is_some() || has_states()),
        _ => false,
    });
    let mut filled = start().map(clean).filter(|line| !line.trim().is_empty()).peekable();
    has_step || (filled.peek().is_some() && filled.all(|line| lines::rating_of_puzzle(&line).is_some()))
}

fn read<'a>(text: &'a str, options: &'a TraceOptions) -> Traces<'a> {
    let geometry = match nine_by_nine::geometry(options) {
        Ok(geometry) => geometry,
        Err(why) => return Box::new(std::iter::once(Err(ReadError::new(why)))),
    };
    let widening = windows::widening(&geometry);
    let explainers = Arc::clone(widening.as_ref().map_or(&geometry, |widening| &widening.wide));
    let start = options.start.as_ref().map(|start| laid_on(&explainers, start));
    let mut lines = lines::of(text.lines(), explainers).peekable();
    let logs = std::iter::from_fn(move || gather(&mut lines));
    Box::new(logs.map(move |log| trace(&log, start.as_ref(), &geometry, widening.as_ref())))
}

fn laid_on(geometry: &Arc<Geometry>, state: &Puzzle) -> Puzzle {
    nine_by_nine::puzzle(geometry, state.all_marks())
}

/// The lines of one puzzle: up to its rating, or to the next puzzle.
fn gather(lines: &mut Peekable<impl Iterator<Item = Line>>) -> Option<Vec<Line>> {
    let mut log = vec![lines.next()?];
    while let [first, ..] = &log[..]
        && !log.last().is_some_and(|last| matches!(last.content, Content::Rating(..)))
        && let Some(line) = lines.next_if(|line| match (&line.content, &first.content) {
            (Content::Puzzle(next), Content::Puzzle(own)) => next == own,
            // A puzzle with no steps and no closing line does not take another's.
            (Content::Rating(_, Some(next)), Content::Puzzle(own)) if !log.iter().any(is_step) => next == own,
            (next, _) => !matches!(next, Content::Puzzle(_)),
        })
    {
        // The puzzle again is the closing line, in a format of the user's own.
        let is_closing = matches!(line.content, Content::Puzzle(_));
        log.push(line);
        if is_closing {
            break;
        }
    }
    Some(log)
}

fn is_step(line: &Line) -> bool {
    matches!(line.content, Content::Step(_))
}

/// The log and `start` have Explainer's houses, and the trace has those of `geometry`.
fn trace(
    log: &[Line],
    start: Option<&Puzzle>,
    geometry: &Arc<Geometry>,
    widening: Option<&Arc<Widening>>,
) -> Result<Trace, ReadError> {
    let first = log.first().map_or(0, |line| line.number);
    let refuse = |why| ReadError::at(first, format!("{why}: run serate with {FORMAT_OPTIONS}"));
    let mut from_first_step = log.iter().skip_while(|line| !is_step(line));
    if from_first_step.next().is_none() {
        return Err(refuse("the log has no steps for this puzzle"));
    }
    if !from_first_step.any(|line| matches!(line.content, Content::State(_))) {
        return Err(refuse("the log has no states, so what each step removes is unknown; %m prints them"));
    }
    let puzzle = match start {
        Some(start) => start.clone(),
        None => puzzle(log)?.ok_or_else(|| refuse("the log does not give its puzzle"))?,
    };
    let before = &candidates(&puzzle);
    if let Some(why) = variants::mismatch(log, &puzzle, before) {
        return Err(ReadError::at(first, why));
    }
    let puzzle = laid_on(geometry, &puzzle);
    let mut builder =
        Builder { geometry, widening, before, run: None, waiting: Vec::new(), entries: Vec::new() };
    if let Some(widening) = widening {
        let deductions = Narrowing { widening, before: &candidates(&puzzle) }.removals_by(puzzle.givens());
        let step = Step { rule: "implied window groups".into(), deductions, pattern: None };
        builder
            .entries
            .extend((!step.deductions.is_empty()).then(|| Entry::read_at(first, "", Event::Step(step))));
    }
    log.iter().for_each(|line| builder.take(line));
    builder.give_up_waiting();
    Ok(Trace { line: first, entries: builder.entries, ..Trace::new(puzzle) })
}

/// From the opening line, the closing line, or else a state that comes before every step.
fn puzzle(log: &[Line]) -> Result<Option<Puzzle>, ReadError> {
    let mut printed = log.iter().filter_map(|line| match &line.content {
        Content::Puzzle(puzzle) | Content::Rating(_, Some(puzzle)) => Some((line.number, puzzle)),
        _ => None,
    });
    let state = log.first().and_then(|line| match &line.content {
        Content::State(state) => Some((line.number, state)),
        _ => None,
    });
    let Some((line, marks)) = printed.next().or(state) else { return Ok(None) };
    let puzzle = marks.as_ref().map_err(|why| ReadError::at(line, why))?.clone();
    match printed.find(|(_, other)| *other != marks) {
        Some((closing, _)) => Err(ReadError::at(closing, format!("this is not the puzzle of line {line}"))),
        None => Ok(Some(puzzle)),
    }
}

/// The puzzle's marks, less those that its givens rule out.
fn candidates(puzzle: &Puzzle) -> Puzzle {
    let geometry = puzzle.geometry();
    let barred =
        |cell| puzzle.givens().filter(|it| geometry.sees(it.cell, cell)).map(|it| it.digit).collect();
    nine_by_nine::puzzle(geometry, geometry.cells().map(|cell| puzzle.marks(cell) - barred(cell)))
}

struct Builder<'a> {
    geometry: &'a Arc<Geometry>,
    widening: Option<&'a Arc<Widening>>,
    /// The last state that was printed.
    before: &'a Puzzle,
    run: Option<Run<'a>>,
    /// The steps since that state. There should be one.
    waiting: Vec<(&'a Line, &'a StepLine)>,
    entries: Vec<Entry>,
}

impl<'a> Builder<'a> {
    fn take(&mut self, line: &'a Line) {
        match &line.content {
            Content::Puzzle(_) => {}
            Content::Step(step) => self.waiting.push((line, step)),
            Content::State(Ok(after)) => self.reach(line, after),
            Content::State(Err(why)) => self.push(line, Event::Unreadable(why.into())),
            Content::Rating(rating, _) => {
                self.give_up_waiting();
                // A puzzle that it could not solve is rated 20.0, and one that it could not read 0.0.
                let ending =
                    if (1..200).contains(rating) { Ending::Solved(None) } else { Ending::Open(None) };
                self.push(line, Event::Claim(ending));
            }
        }
    }

    fn reach(&mut self, line: &Line, after: &'a Puzzle) {
        let effect = effect::Effect { geometry: after.geometry(), before: self.before, after };
        let (source, step) = match self.waiting[..] {
            [] => (line, effect.unexplained()),
            [(source, step)] => {
                let run = *self.run.insert(Run::of(step, self.before, self.run));
                (source, Some(effect.of(step, run)))
            }
            [.., (source, _)] => {
                (source, Some(effect.unreadable("its effect cannot be told from that of the step before")))
            }
        };
        let is_as_concluded = effect.is_all_in(step.as_ref());
        self.waiting.pop();
        self.give_up_waiting();
        match (step, self.widening) {
            (Some(Event::Step(step)), Some(widening)) => {
                self.push(source, Event::Step(Narrowing { widening, before: self.before }.step(step)));
            }
            (step, _) => step.into_iter().for_each(|step| self.push(source, step)),
        }
        if !is_as_concluded {
            self.push(line, Event::Printed(laid_on(self.geometry, after)));
        }
        self.before = after;
    }

    fn give_up_waiting(&mut self) {
        for (line, _) in std::mem::take(&mut self.waiting) {
            self.push(line, Event::Unreadable("no state follows it, so its effect is unknown".into()));
        }
    }

    fn push(&mut self, line: &Line, event: Event) {
        self.entries.push(Entry::read_at(line.number, &line.text, event));
    }
}
