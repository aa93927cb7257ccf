//! Checks solutions, and counter-examples to local claims.

use super::{Flaw, Rejection};
use crate::trusted::conditions;
use crate::trusted::grid::{
    Candidate, Cell, Cited, ConditionId, Constraint, Digit, DigitSet, Geometry, Grid, Literal, Puzzle,
};

/// Checks that the grid keeps to the start state, the assumptions, every house and every condition.
pub(crate) fn check_solution(puzzle: &Puzzle, assumptions: &[Literal], grid: &Grid) -> Result<(), Flaw> {
    let geometry = puzzle.geometry();
    if grid.side() != geometry.side()
        || !assumptions.iter().all(|literal| geometry.has_candidate(literal.candidate))
    {
        return Err(Flaw::OutsideGrid);
    }
    let digits = grid.digits();
    if let Some(index) = puzzle.all_marks().zip(digits).position(|(marks, &digit)| !marks.contains(digit)) {
        return Err(Flaw::NotAllowed(geometry.cell_at(index).with(digits[index])));
    }
    if let Some(&broken) = assumptions.iter().find(|&&literal| !grid.satisfies(literal)) {
        return Err(Flaw::Broken(broken));
    }
    for (id, cells) in geometry.house_ids().zip(geometry.house_cell_indices()) {
        // A house has as many cells as there are digits, so none missing means none repeated.
        let present: DigitSet = cells.iter().map(|&cell| digits[usize::from(cell)]).collect();
        if let Some(missing) = (geometry.digits() - present).iter().next() {
            return Err(Flaw::NotExactlyOne(geometry.constraint_name(Constraint::House(id, missing))));
        }
    }
    check_conditions(geometry, geometry.condition_ids(), |cell| grid.digit(cell))
}

fn check_conditions(
    geometry: &Geometry,
    ids: impl IntoIterator<Item = ConditionId>,
    digit: impl Fn(Cell) -> Option<Digit>,
) -> Result<(), Flaw> {
    for id in ids {
        let condition = geometry.conditions().get(id.0).ok_or(Flaw::OutsideGrid)?;
        if !conditions::holds(condition, geometry.side(), &|cell| digit(cell).map(Digit::value)) {
            return Err(Flaw::Unmet(geometry.condition_name(id)));
        }
    }
    Ok(())
}

pub(super) fn check_solutions(
    puzzle: &Puzzle,
    assumptions: &[Literal],
    grids: &[Grid],
) -> Result<(), Rejection> {
    for (index, grid) in grids.iter().enumerate() {
        check_solution(puzzle, assumptions, grid)
            .map_err(|flaw| Rejection::from(flaw).within("solution", index))?;
    }
    if grids.len() > 1 && grids.iter().collect::<std::collections::BTreeSet<_>>().len() < grids.len() {
        return Err(Flaw::RepeatedSolution.into());
    }
    Ok(())
}

/// Checks that making exactly `chosen` true satisfies `support` and `clauses` with no conflict.
/// That shows that `support` cannot refute the clauses.
pub(crate) fn check_escape(
    puzzle: &Puzzle,
    support: &Cited,
    clauses: &[Vec<Literal>],
    chosen: &[Candidate],
) -> Result<(), Flaw> {
    let geometry = puzzle.geometry();
    let mut true_in = vec![None; geometry.constraint_count()];
    for &candidate in chosen {
        if !puzzle.allows(candidate) {
            return Err(Flaw::NotAllowed(candidate));
        }
        for constraint in geometry.constraints_of(candidate) {
            if true_in[geometry.constraint_index(constraint)].replace(candidate).is_some() {
                return Err(Flaw::NotExactlyOne(geometry.constraint_name(constraint)));
            }
        }
    }
    let true_of = |constraint| {
        geometry.has_constraint(constraint).then(|| true_in[geometry.constraint_index(constraint)])?
    };
    if let Some(&unmet) = support.constraints.iter().find(|&&constraint| true_of(constraint).is_none()) {
        return Err(Flaw::NotExactlyOne(geometry.constraint_name(unmet)));
    }
    let digit = |cell| true_of(Constraint::Cell(cell)).map(|candidate| candidate.digit);
    check_conditions(geometry, support.conditions.iter().copied(), digit)?;
    let holds = |literal: &Literal| {
        (true_of(Constraint::Cell(literal.candidate.cell)) == Some(literal.candidate)) == literal.holds
    };
    if clauses.iter().all(|clause| clause.iter().any(holds)) { Ok(()) } else { Err(Flaw::ClauseFalse) }
}
