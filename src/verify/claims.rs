//! Holds a claim to have solved the puzzle, or to have stopped short, and a printed grid against the state.

use std::cell::LazyCell;

use itertools::Itertools;

use super::culprit::{Culprit, Objection};
use super::findings::Findings;
use super::result::{Fault, StepVerdict};
use super::state::State;
use crate::position::Position;
use crate::trusted::grid::{Candidate, Grid, Puzzle};
use crate::trusted::kernel::check_solution;

/// How many differences from a printed grid a note lists.
const MAX_LISTED: usize = 6;

pub(super) fn solved(findings: &mut Findings, state: &State, printed: Option<&Grid>) {
    use StepVerdict::{False, Unjustified};
    let (reached, empty) = (state.position().to_grid(), state.empty_cells());
    let flaw = |grid: &Grid| check_solution(state.original().puzzle(), &[], grid).err();
    let conflicts = |grid: &Grid| Culprit::of_solution(state.original().puzzle(), grid);
    if let Some((grid, flaw)) = printed.zip(printed.and_then(flaw)) {
        let fault = Fault::new(format!("the printed grid is not a solution: {flaw}"));
        findings
            .current
            .culprits
            .extend(conflicts(grid).into_iter().chain(differing(state.position(), grid)));
        let solution = reached.filter(|grid| check_solution(state.original().puzzle(), &[], grid).is_ok());
        return findings.fail_in_any_state(False, Fault { solution, is_in_print: true, ..fault });
    }
    let (verdict, Objection { words, culprits }) = if empty > 0 {
        let why =
            format!("it says that the puzzle is solved, but the steps leave {empty} of its cells empty");
        (Unjustified, Objection::new(why, unfilled(state.position())))
    } else if let Some((grid, flaw)) = reached.as_ref().zip(reached.as_ref().and_then(flaw)) {
        let why = format!("the grid that the steps reach is not a solution: {flaw}");
        (False, Objection::new(why, conflicts(grid)))
    } else if reached.is_none() || state.is_refuted() {
        let why = "it says that the puzzle is solved, but the steps contradict each other";
        (False, Objection::new(why, contradictions(state.position())))
    } else if let Some(grid) = printed.filter(|&printed| Some(printed) != reached.as_ref()) {
        let why = "the printed solution is not the one that the steps reach";
        (False, Objection::new(why, differing(state.position(), grid)))
    } else {
        return;
    };
    let solution = reached.filter(|grid| verdict == False && flaw(grid).is_none());
    let is_in_print = matches!(culprits[..], [Culprit::Differing(_), ..]);
    findings.current.culprits.extend(culprits);
    findings.fail(verdict, Fault { solution, is_in_print, ..Fault::new(words) });
}

fn unfilled(position: &Position) -> impl Iterator<Item = Culprit> {
    position.geometry().cells().filter(|&cell| position.value(cell).is_none()).map(Culprit::Unfilled)
}

/// The cells in which the steps have placed another digit than the grid has.
fn differing(position: &Position, grid: &Grid) -> impl Iterator<Item = Culprit> {
    position.placements().filter(|it| !grid.satisfies(it.placed())).map(|it| Culprit::Differing(it.cell))
}

/// The placed digits that other steps rule out.
fn contradictions(position: &Position) -> impl Iterator<Item = Culprit> {
    position.placements().filter(|&placed| !position.is_alive(placed)).map(Culprit::Conflicting)
}

/// Stopping short concludes nothing about the puzzle, so a wrong count of empty cells is only a note.
pub(super) fn miscount(state: &State, printed: Option<usize>) -> Option<Objection> {
    let empty = state.empty_cells();
    printed.map_or(empty == 0, |printed| printed != empty).then(|| {
        let said = printed.map_or("some".to_owned(), |count| count.to_string());
        Objection::new(
            format!("it says that {said} cells are empty, but {empty} are"),
            unfilled(state.position()),
        )
    })
}

/// A note for each way in which a printed grid differs from the position.
pub(super) fn differences(position: &Position, printed: &Puzzle) -> Vec<Objection> {
    let geometry = position.geometry();
    if printed.geometry().side() != geometry.side() {
        return vec![Objection::new("the printed grid is of another size", [])];
    }
    // Solvers print grids that still show what the last placement removes. That is no difference.
    let only_placements = LazyCell::new(|| {
        let placed = position.placements().map(Candidate::placed).collect_vec();
        Position::new(&Puzzle::empty(geometry.clone()), &placed)
    });
    let (mut extra, mut missing) = (Vec::new(), Vec::new());
    for cell in geometry.cells() {
        let (shown, alive) = (printed.marks(cell), position.alive(cell));
        missing.extend((alive - shown).iter().map(|digit| cell.with(digit)));
        let removed = (shown - alive).iter().map(|digit| cell.with(digit));
        extra.extend(removed.filter(|&candidate| only_placements.is_alive(candidate)));
    }
    let note = |candidates: Vec<Candidate>, how: &str, culprit: fn(Candidate) -> Culprit| {
        let more = match candidates.len() {
            0 => return None,
            1..=MAX_LISTED => String::new(),
            count => format!(" and {} more", count - MAX_LISTED),
        };
        let words =
            format!("the printed grid {how}: {}{more}", candidates.iter().take(MAX_LISTED).join(", "));
        Some(Objection::new(words, candidates.into_iter().map(culprit)))
    };
    let notes = [
        note(extra, "still shows what the steps have removed", Culprit::StillShown),
        note(missing, "lacks what no step has removed", Culprit::Lacking),
    ];
    notes.into_iter().flatten().collect()
}
