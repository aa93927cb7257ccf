//! Each exotic pattern is found where it holds and nowhere else, and outlives its look.

use std::collections::HashSet;

use itertools::Itertools;

use crate::deadline::Deadline;
use crate::rules::{Exotic, Rules, Run, Solver, Theory};
use crate::testing::{NEEDS_A_TRIDAGON, easter_monster, geometry, locally_satisfiable};
use crate::trace::{Event, Step};
use crate::trusted::grid::{Cell, Constraint, DigitSet, Puzzle};
use crate::{Outcome, Prover, TraceOptions, TraceVerdict, read_traces};

fn with_both(rules: Rules) -> Theory {
    Exotic::ALL.into_iter().fold(Theory::new(rules), Theory::with)
}

fn exotic_steps(puzzle: &Puzzle) -> Vec<Step> {
    let Run { trace, .. } = Solver::solve(puzzle, &[], with_both(Rules::Taboo), None, Deadline::NEVER);
    let steps = trace
        .entries
        .into_iter()
        .filter_map(|it| if let Event::Step(step) = it.event { Some(step) } else { None });
    steps.filter(|step| step.rule != "naked-single").collect()
}

#[test]
fn the_sk_loop_needs_every_candidate_covered() {
    let [step] = &exotic_steps(&easter_monster())[..] else { panic!("Easter Monster has one loop") };
    assert_eq!((&*step.rule, step.conclusions().count()), ("sk-loop", 13));
    // Without the 6 of r3c3, two arms gain a digit for which no link is left.
    let mut loosened = easter_monster();
    loosened.set_marks(Cell::at(2, 2), DigitSet::all(9));
    assert_eq!(exotic_steps(&loosened), []);
}

/// Twelve cells cut down to 1, 2 and 3, on the diagonals of four boxes. The last box has its own order of columns.
fn twelve_cells(side: usize, box_side: usize, last: &[usize]) -> (Puzzle, Vec<Cell>) {
    let mut puzzle = Puzzle::empty(geometry(side, &[]));
    let corners = [(0, 0), (0, box_side), (box_side, 0), (box_side, box_side)];
    let cell = |((top, left), row): ((usize, usize), usize)| {
        Cell::at(top + row, left + if top > 0 && left > 0 { last[row] } else { row })
    };
    let cells = corners.into_iter().cartesian_product(0..3).map(cell).collect_vec();
    cells.iter().for_each(|&cell| puzzle.set_marks(cell, DigitSet::all(3)));
    (puzzle, cells)
}

#[test]
fn a_tridagon_is_found_just_where_three_digits_cannot_fill_the_cells() {
    let mut found = 0;
    for ((side, box_side), last) in [(9, 3), (16, 4)].into_iter().cartesian_product((0..3).permutations(3)) {
        let (puzzle, cells) = twelve_cells(side, box_side, &last);
        let support = cells.into_iter().map(Constraint::Cell).collect_vec();
        let is_found = exotic_steps(&puzzle).iter().any(|step| step.rule == "tridagon");
        assert_eq!(is_found, !locally_satisfiable(&puzzle, &[], &support), "{side} {last:?}");
        found += usize::from(is_found);
    }
    assert_eq!(found, 6);
}

#[test]
fn guardians_give_a_removal_in_one_cell_and_a_lemma_in_several() {
    let (mut puzzle, cells) = twelve_cells(9, 3, &[2, 1, 0]);
    puzzle.set_marks(cells[0], DigitSet::all(5));
    let steps = exotic_steps(&puzzle);
    assert_eq!(steps[0].conclusions().join(" "), "r1c1<>1 r1c1<>2 r1c1<>3");

    puzzle.set_marks(cells[0], DigitSet::all(4));
    puzzle.set_marks(cells[3], DigitSet::all(4));
    let [lemma, whip] = &exotic_steps(&puzzle)[..] else { panic!("a lemma and a whip are due") };
    assert_eq!(lemma.deductions[0].lemmas[0].iter().join(" "), "r1c1=4 r1c4=4");
    assert_eq!((&*whip.rule, whip.conclusions().count()), ("Trid-OR2-whip[1]", 7));
}

/// An assumption may take digits from a pattern, solve its cells, or leave it no way to hold.
#[test]
fn a_pattern_serves_under_assumptions() {
    for (puzzle, name) in [(easter_monster(), "sk-loop"), (NEEDS_A_TRIDAGON.parse().unwrap(), "tridagon")] {
        let (geometry, mut endings) = (puzzle.geometry().clone(), HashSet::new());
        let start = Solver::new(&puzzle, Deadline::NEVER);
        let open = (0..729).map(|index| geometry.candidate_at(index)).filter(|&it| start.is_open(it));
        for candidate in open.step_by(5) {
            let solved =
                Prover::default().solve(&puzzle, with_both(Rules::Totem), &[candidate.placed()]).unwrap();
            let text = solved.to_sudorules();
            let read = read_traces(&text, &TraceOptions::default()).next().unwrap().unwrap();
            let verified = Prover::default().verify(&read).unwrap();
            let said = (verified.verdict(), verified.outcome(), verified.notes().next());
            assert_eq!(said, (TraceVerdict::Valid, solved.outcome(), None), "{text}");
            endings.extend(text.contains(name).then_some(solved.outcome().name()));
        }
        assert!(endings.contains("open") && endings.contains("contradiction"), "{name}: {endings:?}");
    }
}

#[test]
fn a_lemma_serves_inside_trials() {
    let puzzle = "12...678.4.....2.6.....2.1428.67.4.1.1.......7.4...8.....2.76.86..398....7.56....";
    let theory = with_both(Rules::Whips).with_max_length(2).with_trial(1);
    let solved = Prover::default().solve(&puzzle.parse().unwrap(), theory, &[]).unwrap();
    assert_eq!((solved.outcome(), solved.verification().notes().next()), (Outcome::Solved, None));
    assert!(solved.verification().steps().any(|step| step.rule().starts_with("Trid-OR") && step.depth > 0));
}
