//! Gathers what comes before a trace's first step, and finds its puzzle there.

use std::sync::Arc;

use super::commands::{Stated, command, echoed, is_banner, is_command};
use super::grids::{self, Cells};
use super::lines::{Line, Lines, stated_assumptions, stated_houses};
use super::names::Names;
use super::statement::is_statement;
use super::{Parsed, conclusions, paths};
use crate::formats::ReadError;
use crate::formats::traces::TraceOptions;
use crate::formats::traces::json::Geometries;
use crate::message::{Message, Setting, message};
use crate::trace::{Entry, Event, Trace};
use crate::trusted::grid::Puzzle;
use crate::trusted::variant::Houses;

/// A grid, and the line where it starts.
struct Shown<'a> {
    line: Line<'a>,
    cells: Cells,
}

#[derive(Default)]
pub(super) struct Opening<'a> {
    line: Option<usize>,
    /// The command's line, and its puzzle if it holds one.
    command: Option<(usize, Parsed<Stated>)>,
    /// Whether a `find-` command starts a search, whose output is not one path.
    pub(super) is_search: bool,
    /// Whether a search has announced the path as one of its tries.
    pub(super) is_announced: bool,
    /// How many banners have come since the last step.
    banners: usize,
    /// The line of the first step or claim.
    first_statement: usize,
    /// Whether the command asks for a solving path, and none has come yet.
    awaits_steps: bool,
    banner_is_latin: Option<bool>,
    houses: Option<(usize, String)>,
    assumptions: Vec<(usize, String)>,
    echo: Option<Shown<'a>>,
    states: Vec<Shown<'a>>,
}

impl<'a> Opening<'a> {
    /// Takes the lines up to the first step. `None` if the file ends with no step and no puzzle to solve.
    pub(super) fn read(lines: &mut Lines<'a>, options: &TraceOptions) -> Option<Self> {
        let mut opening = Self::default();
        loop {
            let Some(line) = lines.peek().cloned() else { return opening.awaits_steps.then_some(opening) };
            if opening.awaits_steps && is_command(&line.text) {
                let next = command(&mut lines.clone(), options);
                if opening.command.as_ref().is_some_and(|(_, own)| *own != next) {
                    return Some(opening);
                }
            }
            if is_command(&line.text) {
                let (is_search, banners) = (line.text.contains("(find-"), opening.banners);
                let stated = command(lines, options);
                if matches!(stated, Ok(Stated::Earlier)) {
                    opening.is_search |= is_search;
                    opening.keep_last_grid();
                    continue;
                }
                let awaits_steps = line.text.contains("(solve") && matches!(stated, Ok(Stated::Cells(_)));
                let (line, command) = (Some(line.number), Some((line.number, stated)));
                opening = Self { line, command, is_search, awaits_steps, banners, ..Self::default() };
            } else if is_banner(&line.text) {
                // What stands above a banner, apart from a command, is not this run's output.
                if opening.banner_is_latin.is_some() && opening.awaits_steps {
                    return Some(opening);
                } else if opening.banner_is_latin.is_some() || opening.command.is_none() {
                    opening = Self { line: Some(line.number), banners: opening.banners, ..Self::default() };
                }
                opening.banners += 1;
                opening.banner_is_latin = Some(line.text.contains("LatinRules"));
                lines.next();
            } else if let Some(houses) = stated_houses(&line.text) {
                opening.houses = Some((line.number, houses.to_owned()));
                lines.next();
            } else if let Some(assumptions) = stated_assumptions(&line.text) {
                opening.assumptions.push((line.number, assumptions.to_owned()));
                lines.next();
            } else if is_statement(&line.text) {
                opening.line.get_or_insert(line.number);
                return Some(Self { awaits_steps: false, first_statement: line.number, ..opening });
            } else if paths::announces_alternative(&line.text) {
                opening.is_announced = true;
                lines.next();
            } else if grids::skip_other_view(lines) {
                continue;
            } else if let Some(cells) = grids::state(lines, None) {
                opening.line.get_or_insert(line.number);
                opening.states.push(Shown { line, cells });
            } else {
                // Zeros and ones mark the cells of a pattern. The grid under them shows the start.
                let is_pattern = line.text.bytes().all(|byte| matches!(byte, b'0' | b'1'));
                if let Some(cells) = echoed(&line.text).filter(|_| !is_pattern && opening.echo.is_none()) {
                    opening.line.get_or_insert(line.number);
                    opening.echo = Some(Shown { line, cells });
                }
                lines.next();
            }
        }
    }

    /// A variable holds the grid that was shown last.
    fn keep_last_grid(&mut self) {
        if let Some(last) = self.states.pop() {
            (self.command, self.echo, self.states) = (None, None, vec![last]);
        }
    }

    /// The first grid that is not a solution.
    fn open_grid(&self) -> Option<&Shown<'a>> {
        self.states
            .iter()
            .find(|shown| shown.cells.iter().any(|cell| cell.is_none_or(|marks| marks.len() != 1)))
    }

    /// Whether it opens a run of the program, and not an excerpt.
    pub(super) fn opens_run(&self) -> bool {
        self.command.is_some() || self.banner_is_latin.is_some()
    }

    pub(super) fn shows_grid(&self) -> bool {
        self.open_grid().is_some()
    }

    /// Whether the steps are for the puzzle of the last path. One banner may have closed that path's run.
    pub(super) fn follows(&self, puzzle: &Puzzle, has_claimed: bool) -> bool {
        let is_later = |shown: &Shown| {
            grids::puzzle(puzzle.geometry(), &shown.cells).is_some_and(|grid| paths::narrows(puzzle, &grid))
        };
        let names_own = self.command.is_some() || self.echo.is_some() || self.houses.is_some();
        !names_own
            && self.assumptions.is_empty()
            && match (self.banners, self.open_grid()) {
                (0, grid) => grid.is_none_or(is_later),
                (1, None) => has_claimed,
                _ => false,
            }
    }

    /// A trace for another path from `puzzle`.
    pub(super) fn into_path(self, puzzle: Puzzle) -> Trace {
        let line = self.states.first().map_or(self.first_statement, |shown| shown.line.number);
        Trace { line, entries: printed(self.states, &puzzle), ..Trace::new(puzzle) }
    }

    /// The start is the first of: the option, the command's puzzle, the echo, the first grid printed.
    pub(super) fn into_trace(
        self,
        options: &TraceOptions,
        latin: &Houses,
        stated: &mut Geometries,
    ) -> Result<Trace, ReadError> {
        let line = self.line.unwrap_or(1);
        if self.awaits_steps {
            return Err(ReadError::at(line, "the log has no steps for this puzzle"));
        }
        let unknown = |line, why: Message| {
            ReadError::at(line, message![why, "; give the start state with ", Setting::Start])
        };
        let (source, cells) = match (&options.start, self.command) {
            (Some(start), _) => (line, start.all_marks().map(Some).collect()),
            (None, Some((line, Err(why)))) => return Err(unknown(line, why)),
            (None, Some((line, Ok(Stated::Cells(cells))))) => (line, cells),
            (None, _) => {
                let shown = self.echo.iter().chain(&self.states).next();
                let shown =
                    shown.ok_or_else(|| unknown(line, "the trace does not show its puzzle".into()))?;
                (shown.line.number, shown.cells.clone())
            }
        };
        let side = cells.len().isqrt();
        let geometry = match (&options.start, self.banner_is_latin) {
            (_, Some(true)) => latin.geometry(side),
            (Some(start), _) => Ok(Arc::clone(start.geometry())),
            (None, _) => options.puzzles.houses.geometry(side),
        };
        let geometry = match &self.houses {
            Some((line, houses)) => stated.read(houses, side).map_err(|why| ReadError::at(*line, why))?,
            None => geometry.map_err(|error| ReadError::at(source, error))?,
        };
        let mut assumptions = Vec::new();
        for (line, list) in &self.assumptions {
            let literals = conclusions::read_all(Names { geometry: &geometry }, list);
            assumptions.extend(literals.map_err(|why| ReadError::at(*line, why))?);
        }
        let puzzle = grids::puzzle(&geometry, &cells).ok_or_else(|| {
            unknown(source, format!("the puzzle has a digit too large for a {side}x{side} grid").into())
        })?;
        let echo = self.echo.into_iter().filter(|echo| options.start.is_none() && echo.cells != cells);
        let entries = printed(echo.chain(self.states), &puzzle);
        Ok(Trace { assumptions, line, entries, ..Trace::new(puzzle) })
    }
}

fn printed<'a>(grids: impl IntoIterator<Item = Shown<'a>>, puzzle: &Puzzle) -> Vec<Entry> {
    let entry = |Shown { line, cells }| {
        Some(Entry::read_at(line.number, line.raw, Event::Printed(grids::puzzle(puzzle.geometry(), &cells)?)))
    };
    grids.into_iter().filter_map(entry).collect()
}
