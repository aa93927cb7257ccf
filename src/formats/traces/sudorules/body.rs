//! Reads the lines of one trace as steps, claims and grids.

use std::sync::Arc;

use super::Parsed;
use super::conclusions::{self, split_at_arrow};
use super::exotic::Described;
use super::lines::{Line, Lines};
use super::names::{Names, words};
use super::statement::{Statement, is_statement, statement, unwrapped};
use super::templates::{self, Templates};
use super::trials::Contexts;
use super::{claims, commands, endings, grids, paths, relations, steps};
use crate::formats::ReadError;
use crate::formats::traces::MAX_STEPS;
use crate::formats::traces::too_deep;
use crate::trace::{Basics, Ending, Entry, Event, Reason, Span, Step, Trace};
use crate::trusted::grid::{Candidate, Geometry, Literal, Puzzle};
use crate::trusted::limits::MAX_HYPOTHESIS_DEPTH;

/// What a path cannot tell from its own lines.
#[derive(Clone, Copy)]
pub(super) struct Circumstances {
    /// Whether it is one of the tries of a `find-` command, which any claim ends.
    pub(super) is_alternative: bool,
    pub(super) hides_template_combinations: bool,
}

/// Adds the lines up to the end of the file, the opening of another trace, or the start of another path.
pub(super) fn read(trace: Trace, lines: &mut Lines, given: Circumstances) -> Result<Trace, ReadError> {
    let body = Body {
        geometry: Arc::clone(trace.puzzle.geometry()),
        trace,
        lines,
        is_alternative: given.is_alternative,
        contexts: Contexts::default(),
        described: Described::default(),
        templates: Templates::new(given.hides_template_combinations),
        replacement: None,
        adopted: None,
        next_start: None,
    };
    body.read()
}

struct Body<'a, 'l> {
    trace: Trace,
    geometry: Arc<Geometry>,
    lines: &'l mut Lines<'a>,
    is_alternative: bool,
    contexts: Contexts,
    described: Described,
    templates: Templates,
    /// The line that announced a replacement, until its grid comes.
    replacement: Option<Line<'a>>,
    /// The state that the last replacement gave.
    adopted: Option<Puzzle>,
    next_start: Option<NextStart<'a>>,
}

/// A grid after a claim. If more steps follow, they start from it. If none does, it is compared with the state.
struct NextStart<'a> {
    lines: Lines<'a>,
    /// How many entries came before it.
    entries: usize,
    is_other_puzzle: bool,
}

impl<'a> Body<'a, '_> {
    fn read(mut self) -> Result<Trace, ReadError> {
        while let Some(line) = self.lines.peek().cloned() {
            if commands::opens_trace(&line.text) {
                break;
            }
            if self.trace.entries.len() > MAX_STEPS {
                self.lines.next();
                continue;
            }
            let statement = statement(&line.text);
            let is_step = statement.is_some_and(Statement::is_step);
            if let Some(grid) = self.next_start.take_if(|_| statement.is_some())
                && (is_step || grid.is_other_puzzle)
            {
                *self.lines = grid.lines;
                self.trace.entries.truncate(grid.entries);
                break;
            }
            match statement {
                Some(_) if is_step && self.has_ended() => break,
                Some(statement) => {
                    self.lines.next();
                    let first = line.number;
                    self.statement(statement, line)?;
                    let lines = first..=self.lines.last_taken();
                    self.trace
                        .spans
                        .extend((*lines.end() > first).then_some(Span { lines, is_whole: false }));
                }
                None if self.contexts.depth() == 0 && paths::announces_alternative(&line.text) => break,
                None if grids::skip_other_view(self.lines) || self.solution(&line) || self.grid(&line) => {}
                None if self.is_next_puzzle(&line.text) => break,
                None => drop(self.lines.next()),
            }
        }
        self.require_no_replacement();
        Ok(self.trace)
    }

    fn last_claim(&self) -> Option<&Ending> {
        paths::last_claim(&self.trace)
    }

    /// Whether the last thing said, outside any hypothesis, is a claim that no step can follow.
    fn has_ended(&self) -> bool {
        let is_final = |claim: &Ending| self.is_alternative || !matches!(claim, Ending::Open(_));
        self.contexts.depth() == 0 && self.last_claim().is_some_and(is_final)
    }

    /// An echoed puzzle after a claim opens the next trace, where banners are left out.
    fn is_next_puzzle(&self, text: &str) -> bool {
        let after_claim = self.last_claim().is_some()
            || self.trace.entries.iter().rev().take(2).any(|entry| matches!(entry.event, Event::Claim(_)));
        after_claim && self.contexts.depth() == 0 && commands::echoed(text).is_some()
    }

    fn push(&mut self, line: &Line, event: Event) {
        self.trace.entries.push(Entry::read_at(line.number, line.raw, event));
    }

    fn statement(&mut self, statement: Statement, line: Line<'a>) -> Result<(), ReadError> {
        let geometry = Arc::clone(&self.geometry);
        let names = Names { geometry: &geometry };
        if !matches!(statement, Statement::Replacement) {
            self.require_no_replacement();
        }
        if !matches!(statement, Statement::Steps) {
            self.described.interrupt();
        }
        match statement {
            Statement::Steps => self.steps(names, &line),
            Statement::Description => {
                let is_field = |text: &str| text.contains([':', '=']) || text.starts_with("cross in");
                let is_part = |Line { text, .. }: &Line| {
                    is_field(text) && !is_statement(text) && !commands::opens_trace(text)
                };
                let parts: Vec<_> = std::iter::from_fn(|| self.lines.next_if(is_part)).collect();
                let read = self.described.describe(names, &line.text, &parts);
                // The lines that conclude from it would report the fault, and keep their conclusions.
                let is_used = self.lines.peek().is_some_and(|next| after_bare_arrow(&next.text).is_some());
                if let (Err(why), false) = (read, is_used) {
                    self.push(&line, Event::Unreadable(why));
                }
            }
            Statement::Retraction => {
                if let Err(why) = self.templates.retract(names, &line.text) {
                    self.push(&line, Event::Unreadable(why));
                }
            }
            Statement::Heading(heading) => {
                let step = relations::read(names, heading, &line.text, self.lines);
                self.push(&line, Event::Step(step));
            }
            Statement::Trial => {
                self.contexts.read(names, &line.text).into_iter().for_each(|event| self.push(&line, event));
                if self.contexts.depth() > MAX_HYPOTHESIS_DEPTH {
                    return Err(ReadError::at(line.number, too_deep()));
                }
            }
            Statement::Claim => self.claim(&line, &line.text),
            Statement::Shorthand(rules, solves) => self.shorthand(&line, (rules, solves)),
            Statement::Results(rule, holds) => match results(names, &line.text, holds) {
                Ok(literals) if literals.is_empty() => {}
                Ok(literals) => self.push(&line, Event::Step(Step::new(rule, literals, Reason::None))),
                Err(why) => self.push(&line, Event::Unreadable(why)),
            },
            Statement::Replacement => drop(self.replacement.get_or_insert(line)),
        }
        Ok(())
    }

    fn claim(&mut self, line: &Line, text: &str) {
        let claim = claims::read(&self.geometry, text, self.lines);
        self.push(line, claim.map_or_else(Event::Unreadable, Event::Claim));
    }

    fn shorthand(&mut self, line: &Line, (rules, solves): (Basics, bool)) {
        self.push(line, Event::Exhaust(rules));
        if solves {
            self.push(line, Event::Claim(Ending::Solved(None)));
        }
    }

    fn steps(&mut self, names: Names, line: &Line) {
        let text = unwrapped(line.text.clone(), self.lines);
        if let Some(step) = after_bare_arrow(&text).and_then(|tail| self.described.step(names, tail)) {
            return self.push(line, step.map_or_else(Event::Unreadable, Event::Step));
        }
        self.described.interrupt();
        let (mut rest, mut shown) = (&*text, line.raw);
        loop {
            let (event, after) =
                step(names, rest, &self.templates).unwrap_or_else(|why| (Event::Unreadable(why), ""));
            // A line may hold many steps, and a copy of it for each would take quadratic time.
            if shown.is_empty() {
                shown = &rest[..rest.len() - after.len()];
            }
            self.trace.entries.push(Entry::read_at(line.number, std::mem::take(&mut shown), event));
            rest = after;
            if rest.is_empty() {
                return;
            } else if let Some(shorthand) = endings::shorthand(rest) {
                return self.shorthand(line, shorthand);
            } else if split_at_arrow(rest).is_none() {
                return self.claim(line, rest);
            }
        }
    }

    /// Takes the solution that starts on this line, anywhere after a claim that the puzzle is solved.
    fn solution(&mut self, line: &Line) -> bool {
        let is_due = self.replacement.is_none() && matches!(self.last_claim(), Some(Ending::Solved(_)));
        let Some(grid) = is_due.then(|| grids::solution(&self.geometry, self.lines)).flatten() else {
            return false;
        };
        self.push(line, grid.map_or_else(Event::Unreadable, |grid| Event::Claim(Ending::Solved(Some(grid)))));
        true
    }

    /// Whether a claim has been made, and a grid comes next that no step could reach from the start.
    fn is_at_other_puzzle(&self) -> bool {
        let start = self.adopted.as_ref().unwrap_or(&self.trace.puzzle).all_marks();
        let is_other = |cells: grids::Cells| {
            let shown = cells.iter().map(|cell| cell.unwrap_or(self.geometry.digits()));
            cells.len() != start.len() || shown.zip(start).any(|(shown, own)| !(shown - own).is_empty())
        };
        self.replacement.is_none()
            && self.contexts.depth() == 0
            && self.last_claim().is_some()
            && grids::state(&mut self.lines.clone(), None).is_some_and(is_other)
    }

    /// Takes the grid that starts on this line, if one does.
    fn grid(&mut self, line: &Line) -> bool {
        let is_solved = self.has_ended() && matches!(self.last_claim(), Some(Ending::Solved(_)));
        let is_other_puzzle = self.next_start.is_none() && self.is_at_other_puzzle();
        let start = (is_other_puzzle || (is_solved && self.next_start.is_none())).then(|| NextStart {
            lines: self.lines.clone(),
            entries: self.trace.entries.len(),
            is_other_puzzle,
        });
        let cells = grids::state(self.lines, Some(self.geometry.side()));
        if start.is_some() && (is_other_puzzle || cells.is_some()) {
            self.next_start = start;
        }
        if let Some(state) = cells.as_ref().and_then(|cells| grids::puzzle(&self.geometry, cells)) {
            match self.replacement.take() {
                Some(first) => {
                    self.adopted = Some(state.clone());
                    self.push(&first, Event::Adopt { rule: "eleven's replacement".into(), state });
                }
                None => self.push(line, Event::Printed(state)),
            }
        }
        cells.is_some()
    }

    fn require_no_replacement(&mut self) {
        if let Some(line) = self.replacement.take() {
            self.push(&line, Event::Unreadable("the grid that the replacement gives is missing".into()));
        }
    }
}

/// What follows the arrow, if nothing comes before it.
fn after_bare_arrow(text: &str) -> Option<&str> {
    let (before, after) = Some(text).filter(|text| text.starts_with(['=', '-'])).and_then(split_at_arrow)?;
    before.is_empty().then_some(after)
}

/// The first step of `text`, and any other step or ending that follows it.
fn step<'t>(names: Names, text: &'t str, templates: &Templates) -> Parsed<(Event, &'t str)> {
    let (head, tail) = split_at_arrow(text).ok_or("it looks like a step, but has no ==> and conclusion")?;
    let (literals, rest) = conclusions::read(names, tail)?;
    let goes_on = rest.is_empty() || split_at_arrow(rest).is_some() || endings::is_ending(rest);
    let step = match conclusions::require_remark(if goes_on { "" } else { rest }) {
        Ok(()) if templates::is_step(head) => match templates.reason(names, head) {
            Ok(reason) => Step::new("template", literals, reason),
            Err(why) => steps::unreadable("template", literals, why),
        },
        Ok(()) => steps::read(names, head, literals),
        Err(why) => steps::unreadable(steps::split_rule(head).0, literals, why),
    };
    Ok((Event::Step(step), if goes_on { rest } else { "" }))
}

/// The candidates after the colon of a forcing trial's result, or after `Simulated elimination of`.
fn results(names: Names, text: &str, holds: bool) -> Parsed<Vec<Literal>> {
    let list = match text.split_once(':') {
        Some((_, list)) => list,
        None => text.split_once(" of ").ok_or("it names no candidate")?.1,
    };
    let literal = |candidate: Candidate| Literal { candidate, holds };
    words(list).map(|label| names.label(label).map(literal)).collect()
}
