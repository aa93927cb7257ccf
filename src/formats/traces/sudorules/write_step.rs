//! Writes one step of the rule solver in SudoRules notation.

use itertools::Itertools;

use crate::trace::{Link, Pattern, Reason, Step};
use crate::trusted::grid::{Candidate, Cell, Constraint, DigitSet, Geometry, HouseId, HouseKind, Literal};

/// One line, or several for an SK loop or a tridagon.
pub(super) fn text(geometry: &Geometry, step: &Step) -> String {
    let conclusion = |Literal { candidate, holds }| {
        format!("{}{}{}", candidate.cell, if holds { '=' } else { '≠' }, candidate.digit)
    };
    let ending = match step.deductions.iter().flat_map(|deduction| &deduction.lemmas).next() {
        Some(lemma) => {
            format!("with {} guardians: {}", lemma.len(), lemma.iter().map(|it| it.candidate).join(" "))
        }
        None => format!(" ==> {}", step.conclusions().map(conclusion).join(", ")),
    };
    head(geometry, step) + &ending
}

fn head(geometry: &Geometry, step: &Step) -> String {
    let (rule, name) = (&step.rule, |&house: &HouseId| geometry.house(house).name());
    match &step.pattern {
        None => rule.to_string(),
        Some(Pattern::Chain(chain)) => {
            format!("{rule}: {}", chain.links.iter().map(|one| link(geometry, one)).join(" - "))
        }
        Some(Pattern::Subset { hidden, house, cells, digits, .. }) => {
            let cells = cells.iter().map(|&cell| place(geometry, *house, cell)).join(" ");
            let digits = digits.iter().map(|digit| format!("n{digit}")).join(" ");
            let (first, second) = if *hidden { (digits, cells) } else { (cells, digits) };
            format!("{rule}: {}{{{first}}}{{{second}}}", name(house))
        }
        Some(Pattern::Fish { bases, covers, .. }) => {
            let digit = step.conclusions().take(1).map(|removal| removal.candidate.digit).join("");
            let [bases, covers] = [bases, covers].map(|houses| houses.iter().map(name).join(" "));
            format!("{rule}: n{digit}{{{bases}}}{{{covers}}}")
        }
        Some(Pattern::SkLoop { corners, links }) => belt(geometry, corners, links),
        Some(Pattern::Tridagon { digits }) => tridagon(geometry, step, *digits),
    }
}

fn link(geometry: &Geometry, Link { constraint, left, right }: &Link) -> String {
    let side = |candidates: &[Candidate]| match (candidates, *constraint) {
        ([], _) => ".".to_owned(),
        (guardians, None) => guardians.iter().join(" "),
        ([candidate, ..], Some(Constraint::Cell(_))) => format!("n{}", candidate.digit),
        ([candidate], Some(Constraint::House(house, _))) => place(geometry, house, candidate.cell),
        (members, Some(Constraint::House(house, _))) => group(geometry, house, members),
    };
    match *constraint {
        Some(constraint) => {
            format!("{}{{{} {}}}", geometry.constraint_name(constraint), side(left), side(right))
        }
        None => format!("OR{}{{{{{} | {}}}}}", left.len() + right.len(), side(left), side(right)),
    }
}

/// A cell of a house, without what the house already says.
fn place(geometry: &Geometry, house: HouseId, cell: Cell) -> String {
    coordinates(geometry, house, cell.row(), cell.column())
}

fn coordinates(
    geometry: &Geometry,
    house: HouseId,
    row: impl std::fmt::Display,
    column: impl std::fmt::Display,
) -> String {
    match geometry.house_kind(house) {
        HouseKind::Row => format!("c{column}"),
        HouseKind::Column => format!("r{row}"),
        HouseKind::Box | HouseKind::Other => format!("r{row}c{column}"),
    }
}

/// `r4c456`. SudoRules has only such runs, so any other group is written as `r1c1+r2c2+r3c3`.
fn group(geometry: &Geometry, house: HouseId, members: &[Candidate]) -> String {
    let lines = |line: fn(Cell) -> usize| members.iter().map(|it| line(it.cell)).dedup().collect_vec();
    let (rows, columns) = (lines(Cell::row), lines(Cell::column));
    let is_run = |lines: &[usize]| {
        let names_one_line = lines.iter().join("").parse().is_ok_and(|line: usize| line <= geometry.side());
        !names_one_line && lines.iter().tuple_windows().all(|(one, next)| one + 1 == *next)
    };
    if (rows.len() == 1 && is_run(&columns)) || (columns.len() == 1 && is_run(&rows)) {
        coordinates(geometry, house, rows.iter().format(""), columns.iter().format(""))
    } else {
        members.iter().map(|member| place(geometry, house, member.cell)).join("+")
    }
}

fn box_name(geometry: &Geometry, cell: Cell) -> &str {
    geometry.box_of(cell).map_or("", |house| geometry.house(house).name())
}

fn belt(geometry: &Geometry, corners: &[Cell; 4], links: &[DigitSet; 8]) -> String {
    let digits = |link: usize| links[link].iter().map(|digit| format!(" {digit}")).join("");
    // Each corner's links in its row and in its column.
    let crosses = corners.iter().zip([(1, 7), (1, 3), (5, 3), (5, 7)]).enumerate();
    let crosses = crosses.map(|(index, (&corner, (row, column)))| {
        format!(
            "  cross in block {} with center {corner}\n      horizontal outer candidates:{}\n      \
             vertical outer candidates:{}\n      inner candidates:{}\n",
            box_name(geometry, corner),
            digits(row),
            digits(column),
            digits(2 * index),
        )
    });
    format!("belt[4] (= sk-loop) made of 4 crosses:\n{}", crosses.format(""))
}

fn tridagon(geometry: &Geometry, step: &Step, digits: DigitSet) -> String {
    let cited = step.deductions.iter().flat_map(|deduction| match &deduction.reason {
        Reason::Cites(support) => &support.constraints[..],
        _ => &[],
    });
    let cells = cited.filter_map(|cited| if let Constraint::Cell(cell) = cited { Some(*cell) } else { None });
    let boxes = cells
        .tuples()
        .map(|(a, b, c)| format!("        {}, with cells: {a}, {b}, {c}\n", box_name(geometry, a)));
    let digits = digits.iter().tuples().map(|(a, b, c)| format!("{a}, {b} and {c}")).join("");
    format!("{} for digits {digits} in blocks:\n{}", step.rule, boxes.format(""))
}
