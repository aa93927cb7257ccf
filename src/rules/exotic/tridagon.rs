//! The tridagon, or trivalue oddagon.
//!
//! Take three cells in each of four boxes, on three rows and three columns that the boxes share in pairs.
//! If three digits fill them, then going from one box to the next rotates the digits, which keeps the
//! parity of their order. Where the cells are laid so that the way round reverses it, that cannot be. One
//! of the cells' other candidates, the *guardians*, is then true.

use itertools::Itertools;

use crate::rules::board::Board;
use crate::rules::chain::relation_step;
use crate::rules::incidence::CandidateId;
use crate::rules::journal::{Clock, Limit};
use crate::rules::sighting::{Sighting, Tridagon};
use crate::trace::{Deduction, Pattern, Reason, Step};
use crate::trusted::grid::{Candidate, Cell, Constraint, DigitSet, HouseKind};

/// A tridagon with more guardians than this is of no use to a chain, and is not looked for.
const MAX_GUARDIANS: usize = 12;

/// Three cells of a box that share no line, and that all have three digits.
#[derive(Clone, Copy)]
struct Corner {
    /// By row.
    cells: [Cell; 3],
    digits: DigitSet,
    /// The lines that they are on, one bit each.
    rows: u64,
    columns: u64,
    /// Whether the order of their columns is an odd permutation.
    is_odd: bool,
    guardians: usize,
}

fn corners(board: &Board, clock: &mut Clock) -> Result<Vec<Corner>, Limit> {
    let geometry = &board.incidence.geometry;
    let mut corners = Vec::new();
    for house in geometry.house_ids().filter(|&house| geometry.house_kind(house) == HouseKind::Box) {
        let fits = |&cell: &Cell| (3..=3 + MAX_GUARDIANS).contains(&board.digits(cell).len());
        let cells = geometry.house(house).cells().iter().copied().filter(fits).sorted();
        for cells in cells.array_combinations::<3>() {
            clock.tick()?;
            let lines =
                |line: fn(Cell) -> usize| cells.iter().fold(0_u64, |all, &it| all | 1 << (line(it) - 1));
            let (rows, columns) = (lines(Cell::row), lines(Cell::column));
            let [first, second, third] = cells.map(|cell| board.digits(cell));
            let guardians = first.len() + second.len() + third.len() - 9;
            if rows.count_ones() == 3 && columns.count_ones() == 3 && guardians <= MAX_GUARDIANS {
                let swaps = cells.iter().array_combinations().filter(|[a, b]| a.column() > b.column());
                let is_odd = swaps.count() % 2 == 1;
                let triples =
                    (first & second & third).iter().array_combinations::<3>().map(DigitSet::from_iter);
                corners.extend(triples.map(|digits| Corner {
                    cells,
                    digits,
                    rows,
                    columns,
                    is_odd,
                    guardians,
                }));
            }
        }
    }
    Ok(corners)
}

/// The tridagons that are whole: each cell has all three digits.
pub(super) fn sight(board: &Board, clock: &mut Clock) -> Result<Vec<Sighting>, Limit> {
    let mut corners = corners(board, clock)?;
    corners.sort_by_key(|corner| corner.digits.bits());
    let mut found = Vec::new();
    for alike in corners.chunk_by(|one, other| one.digits == other.digits) {
        let mut bands = Vec::new();
        for [a, b] in alike.iter().array_combinations() {
            clock.tick()?;
            if a.rows == b.rows && a.columns & b.columns == 0 && a.guardians + b.guardians <= MAX_GUARDIANS {
                bands.push(if a.columns < b.columns { [a, b] } else { [b, a] });
            }
        }
        for [&[a, b], &[c, d]] in bands.iter().array_combinations() {
            clock.tick()?;
            let all = [a, b, c, d];
            if (a.columns, b.columns) == (c.columns, d.columns)
                && a.rows & c.rows == 0
                && all.iter().filter(|corner| corner.is_odd).count() % 2 == 1
                && all.iter().map(|corner| corner.guardians).sum::<usize>() <= MAX_GUARDIANS
            {
                found.push(Sighting::Tridagon(Tridagon { cells: all.map(|it| it.cells), digits: a.digits }));
            }
        }
    }
    Ok(found)
}

/// The open guardians; or `None` if some cell has lost all three digits, so that nothing is left to learn.
fn guardians(board: &Board, allowed: &[DigitSet], tridagon: &Tridagon) -> Option<Vec<Candidate>> {
    let mut guardians = Vec::new();
    for &cell in tridagon.cells.as_flattened() {
        let digits = allowed[board.incidence.geometry.cell_index(cell)];
        if (digits & tridagon.digits).is_empty() {
            return None;
        }
        guardians.extend((digits - tridagon.digits).iter().map(|digit| cell.with(digit)));
    }
    Some(guardians)
}

/// The sightings that `select` takes, with their guardians, those with the fewest first.
fn guarded(board: &Board, select: fn(Sighting) -> Option<Tridagon>) -> Vec<(Tridagon, Vec<Candidate>)> {
    let allowed = board.allowed();
    let selected = board.sightings.iter().copied().filter_map(select);
    let guarded = selected.filter_map(|tridagon| Some((tridagon, guardians(board, &allowed, &tridagon)?)));
    guarded.sorted_by_key(|(_, guardians)| guardians.len()).collect()
}

fn proved(board: &Board) -> Vec<Vec<Candidate>> {
    let proved = guarded(board, |it| if let Sighting::Proved(tridagon) = it { Some(tridagon) } else { None });
    proved.into_iter().map(|(_, guardians)| guardians).unique().collect()
}

/// The relations that chains may cite: in each, one of the open candidates is true.
pub(in crate::rules) fn relations(board: &Board) -> Vec<Vec<CandidateId>> {
    if board.sightings.is_empty() {
        return Vec::new();
    }
    let ids = |guardians: Vec<Candidate>| guardians.into_iter().map(|it| board.incidence.id(it)).collect();
    proved(board).into_iter().map(ids).collect()
}

/// A removal that needs no chain, or else the lemma of a tridagon that says more than those proved.
pub(super) fn next_step(board: &mut Board) -> Option<Step> {
    let sighted =
        guarded(board, |it| if let Sighting::Tridagon(tridagon) = it { Some(tridagon) } else { None });
    let proved = proved(board);
    let removal = sighted.iter().find_map(|(tridagon, guardians)| in_one_cell(board, tridagon, guardians));
    if let Some(step) = removal.or_else(|| proved.iter().find_map(|guardians| seen_by_all(board, guardians)))
    {
        return Some(step);
    }
    let is_known =
        |guardians: &[Candidate]| proved.iter().any(|it| it.iter().all(|one| guardians.contains(one)));
    let (tridagon, guardians) = sighted.into_iter().find(|(_, guardians)| !is_known(guardians))?;
    board.sightings.push(Sighting::Proved(tridagon));
    let lemmas = vec![guardians.iter().map(|guardian| guardian.placed()).collect()];
    let deduction = Deduction { conclusions: Vec::new(), lemmas, reason: reason(&tridagon) };
    Some(Step {
        rule: format!("OR{}-anti-tridagon[12]", guardians.len()).into(),
        deductions: vec![deduction],
        pattern: Some(Pattern::Tridagon { digits: tridagon.digits }),
    })
}

fn reason(tridagon: &Tridagon) -> Reason {
    Reason::citing(tridagon.cells.as_flattened().iter().copied().map(Constraint::Cell))
}

/// If one cell has all the guardians, it loses the three digits. With no guardian, any cell does.
fn in_one_cell(board: &Board, tridagon: &Tridagon, guardians: &[Candidate]) -> Option<Step> {
    let mut open = tridagon.cells.as_flattened().iter().filter(|&&cell| !board.digits(cell).is_empty());
    let &cell = open.find(|&&cell| guardians.iter().all(|guardian| guardian.cell == cell))?;
    let conclusions = (board.digits(cell) & tridagon.digits).iter().map(|digit| cell.with(digit).removed());
    let step = Step::new("tridagon", conclusions.collect(), reason(tridagon));
    Some(step.with_pattern(Pattern::Tridagon { digits: tridagon.digits }))
}

/// The whip of length 1: what is linked to every guardian is false.
fn seen_by_all(board: &Board, guardians: &[Candidate]) -> Option<Step> {
    let incidence = &board.incidence;
    let open = board.open().map(|id| incidence.candidate(id));
    let targets =
        open.filter(|&it| guardians.iter().all(|&one| incidence.geometry.linked(one, it))).collect_vec();
    (!targets.is_empty()).then(|| relation_step(guardians, &targets))
}
