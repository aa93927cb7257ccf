//! Decides from which state a path starts: the puzzle, a later grid, or where it leaves an earlier path.
//!
//! A wrong guess proves nothing false, because the verifier has to reach that state too.

use std::collections::HashSet;

use itertools::Itertools;
use regex::regex;

use crate::trace::{Basics, Ending, Entry, Event, Pattern, Reason, Step, Support, Trace};
use crate::trusted::grid::{Candidate, Cell, DigitSet, Literal, Puzzle};

/// Whether the line is one with which a `find-` command announces its next try.
pub(super) fn announces_alternative(text: &str) -> bool {
    let text = text.trim_start_matches(['=', '>', ' ']);
    let opens_with = |words: &str| text.get(..words.len()).is_some_and(|own| own.eq_ignore_ascii_case(words));
    opens_with("testing if candidate ") || opens_with("trying candidate ")
}

/// The last thing said, if it is a claim.
pub(super) fn last_claim(trace: &Trace) -> Option<&Ending> {
    let last = trace.entries.iter().rev().find(|entry| !matches!(entry.event, Event::Printed(_)))?;
    if let Event::Claim(ending) = &last.event { Some(ending) } else { None }
}

/// Whether steps could lead from `start` to `grid`.
pub(super) fn narrows(start: &Puzzle, grid: &Puzzle) -> bool {
    start.all_marks().zip(grid.all_marks()).all(|(own, shown)| (shown - own).is_empty())
}

/// Turns the grids above the first step into states to be reached, if they lie between the start and that step.
pub(super) fn reach_later_grids(trace: &mut Trace) {
    let first = first_conclusions(trace);
    for entry in &mut trace.entries {
        let Event::Printed(grid) = &entry.event else { break };
        let shown = Known::of(grid);
        let adds = narrows(&trace.puzzle, grid) && !narrows(&shown.marks, &Known::of(&trace.puzzle).marks);
        if adds && !shown.is_full() && !shown.settles(&first) {
            entry.event = Event::Reach(grid.clone());
        }
    }
}

/// The 2007 book starts its paths after some simple rules, and shows the puzzle but not that state.
/// Basics stand in for those rules. They may fall short, so a step that does not follow is assumed unless false.
pub(super) fn elaborate_book_excerpt(trace: &mut Trace) {
    let Some(at) = trace.entries.iter().position(|entry| !matches!(entry.event, Event::Printed(_))) else {
        return;
    };
    let first = &trace.entries[at];
    let is_from_book = regex!(r"(?-u)interaction-with-|[a-z] \{[nrc][0-9]").is_match(&first.text);
    if !is_from_book || !matches!(first.event, Event::Step(_)) || trace.puzzle.has_pencil_marks() {
        return;
    }
    trace.entries.insert(at, Entry::read_at(first.line, "", Event::Exhaust(Basics::Subsets)));
    for entry in &mut trace.entries {
        let Event::Step(step) = &mut entry.event else { continue };
        for deduction in
            step.deductions.iter_mut().filter(|it| matches!(it.reason, Reason::Cites(_) | Reason::OneOf(_)))
        {
            let printed = std::mem::replace(&mut deduction.reason, Reason::None);
            deduction.reason = Reason::FirstOf(vec![printed, Reason::None]);
        }
    }
}

fn first_conclusions(trace: &Trace) -> Vec<Literal> {
    match trace.entries.iter().map(|entry| &entry.event).find(|event| !matches!(event, Event::Printed(_))) {
        Some(Event::Step(step)) => step.conclusions().collect(),
        _ => Vec::new(),
    }
}

/// What a grid and some conclusions say, taken at their word.
#[derive(Clone)]
struct Known {
    marks: Puzzle,
    placed: HashSet<Cell>,
}

impl Known {
    fn of(grid: &Puzzle) -> Self {
        let mut known = Self { marks: grid.clone(), placed: HashSet::new() };
        grid.givens().for_each(|given| known.add(given.placed()));
        known
    }

    fn add(&mut self, Literal { candidate: Candidate { cell, digit }, holds }: Literal) {
        let (geometry, only) = (self.marks.geometry().clone(), DigitSet::only(digit));
        let houses = geometry.houses_of(cell).iter().filter(|_| holds);
        for &other in houses.flat_map(|&house| geometry.house(house).cells()).chain([&cell]) {
            self.marks.set_marks(other, self.marks.marks(other) - only);
        }
        if holds {
            self.marks.set_marks(cell, only);
            self.placed.insert(cell);
        }
    }

    fn has(&self, Literal { candidate, holds }: Literal) -> bool {
        self.marks.allows(candidate) == holds && (!holds || self.placed.contains(&candidate.cell))
    }

    /// Whether a step with these conclusions would have nothing left to do.
    fn settles(&self, conclusions: &[Literal]) -> bool {
        !conclusions.is_empty() && conclusions.iter().all(|&literal| self.has(literal))
    }

    fn is_full(&self) -> bool {
        self.placed.len() == self.marks.all_marks().len()
    }
}

/// The simple opening of a path, which authors leave out of the next path for the same puzzle.
pub(super) struct Stem {
    pub(super) puzzle: Puzzle,
    /// What each step adds, in order.
    stages: Vec<Vec<Literal>>,
    /// The rules that a phrase runs after them.
    basics: Option<Basics>,
}

impl Stem {
    /// With `is_whole` every step counts, as do those that a search takes before its first try.
    pub(super) fn of(trace: &Trace, is_whole: bool) -> Self {
        let mut stem = Self { puzzle: trace.puzzle.clone(), stages: Vec::new(), basics: None };
        let mut known = Known::of(&trace.puzzle);
        // Where states are printed, the one that paths share comes before any subset.
        let mut has_shown_state = false;
        for (index, entry) in trace.entries.iter().enumerate() {
            let mut stage = match &entry.event {
                Event::Reach(grid) => grid
                    .givens()
                    .map(Candidate::placed)
                    .chain(grid.removed().map(Candidate::removed))
                    .collect(),
                Event::Step(step) if is_whole || is_simple(step) || (is_subset(step) && !has_shown_state) => {
                    step.conclusions().collect_vec()
                }
                Event::Printed(_) | Event::Claim(Ending::Open(_)) => Vec::new(),
                Event::Exhaust(rules) => {
                    let next = trace.entries.get(index + 1).map(|next| &next.event);
                    stem.basics =
                        Some(*rules).filter(|_| !matches!(next, Some(Event::Claim(Ending::Solved(_)))));
                    break;
                }
                _ => break,
            };
            if let Event::Printed(grid) | Event::Reach(grid) = &entry.event {
                has_shown_state |= grid.has_pencil_marks();
            }
            stage.retain(|&literal| !known.has(literal) && !known.has(!literal));
            stage.iter().for_each(|&literal| known.add(literal));
            stem.stages.extend(Some(stage).filter(|stage| !stage.is_empty()));
        }
        stem
    }

    /// Starts the path after as much of the stem as leaves its first step something to do.
    pub(super) fn lead_into(&self, trace: &mut Trace) {
        let first = first_conclusions(trace);
        let mut known = Known::of(&self.puzzle);
        let mut taken = 0;
        for stage in &self.stages {
            let mut next = known.clone();
            stage.iter().for_each(|&literal| next.add(literal));
            if next.settles(&first) || next.is_full() {
                break;
            }
            (known, taken) = (next, taken + 1);
        }
        let reach = (taken > 0).then_some(Event::Reach(known.marks));
        let basics = self.basics.filter(|_| taken == self.stages.len()).map(Event::Exhaust);
        let line = trace.line;
        trace
            .entries
            .splice(0..0, reach.into_iter().chain(basics).map(|event| Entry::read_at(line, "", event)));
    }
}

/// Whether it is a single, an interaction or a whip[1].
fn is_simple(step: &Step) -> bool {
    let is_one = |support: &Support| support.constraints.len() == 1 && support.relations.is_empty();
    step.deductions.iter().all(|deduction| match &deduction.reason {
        Reason::Cites(support) => is_one(support),
        Reason::OneOf(supports) => supports.iter().all(is_one),
        _ => false,
    })
}

fn is_subset(step: &Step) -> bool {
    matches!(step.pattern, Some(Pattern::Subset { .. }))
}
