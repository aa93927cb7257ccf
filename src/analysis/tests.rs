//! The rule solver against the verifier and the engines, on every kind of grid and state.

use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;

use super::crosscheck::{check_contradictions, check_ending, compare};
use super::minimal::random_stream;
use super::*;
use crate::rules::{Exotic, Rules, Run, Solver, Status, Theory};
use crate::testing::{NEEDS_LENGTH_3, geometry};
use crate::trace::{Event, Reason, Step, Support, Trace};
use crate::trusted::grid::{Candidate, Constraint, Geometry, Literal};
use crate::verify::{Outcome, StepVerdict};
use crate::{TraceOptions, read_traces};

fn game(geometry: &Arc<Geometry>, kind: Kind, seed: u64) -> Puzzle {
    Prover::default().generate(geometry, kind, seed, 0).unwrap().unwrap()
}

fn without(puzzle: &Puzzle, given: Candidate) -> Puzzle {
    let mut smaller = puzzle.clone();
    smaller.set_marks(given.cell, puzzle.geometry().digits());
    smaller
}

/// A fair game, the same with a given erased, and with random candidates removed.
fn states(geometry: &Arc<Geometry>, seed: u64) -> [Puzzle; 3] {
    let fair = game(geometry, Kind::Fair, seed);
    let (mut marked, mut random) = (fair.clone(), random_stream(seed, 1));
    for _ in 0..geometry.cell_count() / 4 {
        marked.remove(geometry.candidate_at(random.random_range(0..geometry.candidate_count()))).unwrap();
    }
    let ambiguous = without(&fair, fair.givens().next().unwrap());
    [fair, ambiguous, marked]
}

#[test]
fn every_trace_is_valid_and_true_to_its_names_on_every_geometry() {
    let trials = [Rules::Taboo, Rules::Totem, Rules::T0].map(|rules| Theory::new(rules).with_trial(1));
    let exotic = Theory::new(Rules::GWhips).with(Exotic::SkLoop).with(Exotic::Tridagon);
    // To rule out every longer chain with groups takes minutes on a puzzle with many solutions.
    let bounded = |theory: Theory| match theory.rules() {
        Rules::GWhips | Rules::GBraids => theory.with_max_length(6),
        _ => theory,
    };
    let theories =
        Rules::ALL.map(Theory::new).into_iter().chain(trials).chain([exotic]).map(bounded).collect_vec();
    let mut outcomes = Vec::new();
    let grids = [(None, 1), (None, 4), (None, 6), (None, 8), (None, 9), (Some("latin"), 6), (Some("x"), 6)];
    let more = [(Some("windoku"), 9), (Some("disjoint"), 4), (Some("pandiagonal"), 7)];
    for ((variant, side), seed) in grids.into_iter().chain(more).cartesian_product(0..2) {
        let geometry = geometry(side, variant.as_slice());
        let states =
            if side == 1 { vec![game(&geometry, Kind::Fair, seed)] } else { states(&geometry, seed).into() };
        for (state, &theory) in states.iter().cartesian_product(&theories) {
            let case = format!("{theory} on {variant:?} {state:?}");
            let resolution = Prover::default().solve(state, theory, &[]).expect(&case);
            assert_eq!(resolution.verification().notes().next(), None, "{case}");
            outcomes.push(resolution.outcome());
        }
    }
    assert!(
        [Outcome::Solved, Outcome::Contradiction, Outcome::Open].iter().all(|one| outcomes.contains(one))
    );
}

#[test]
fn the_largest_side_is_solved() {
    let geometry = geometry(64, &[]);
    let mut puzzle = Puzzle::empty(geometry.clone());
    for cell in geometry.cells().filter(|cell| cell.row() > 1) {
        let (row, column) = (cell.row_index(), cell.column_index());
        puzzle.give(cell.with(crate::Digit::from_index((row * 8 + row / 8 + column) % 64))).unwrap();
    }
    assert_eq!(Prover::default().solve(&puzzle, Rules::Nrczt, &[]).unwrap().outcome(), Outcome::Solved);
}

/// Takes two cells of a row that have the same two digits *among others* for a naked pair.
fn careless_pair(state: &Puzzle) -> Option<Step> {
    let geometry = state.geometry();
    geometry.houses()[..9].iter().find_map(|row| {
        let open = row.cells().iter().copied().filter(|&cell| state.marks(cell).len() > 1);
        open.permutations(3).find_map(|cells| {
            let pair = state.marks(cells[0]);
            let digit = (pair & state.marks(cells[2])).iter().next()?;
            let support = Support::of(cells[..2].iter().copied().map(Constraint::Cell));
            let is_larger = state.marks(cells[1]).len() > 2 && (pair - state.marks(cells[1])).is_empty();
            (pair.len() == 2 && is_larger).then(|| {
                Step::new("careless-pair", vec![cells[2].with(digit).removed()], Reason::Cites(support))
            })
        })
    })
}

fn with_planted(rule: impl Fn(&Puzzle) -> Option<Step>) -> Run {
    Solver::record(&NEEDS_LENGTH_3.parse().unwrap(), &[], Deadline::NEVER, |solver| {
        solver.run(Rules::Totem.into())?;
        solver.apply(rule(&solver.state()).unwrap());
        solver.run(Rules::Pick.into())
    })
}

#[test]
fn the_cross_check_catches_a_planted_unsound_rule() {
    let run = with_planted(careless_pair);
    let Disagreement { message, trace } = compare(&run, true, Deadline::NEVER).unwrap().disagreement.unwrap();
    assert!(
        message.contains("careless-pair, is unjustified") || message.contains("careless-pair, is false"),
        "{message}"
    );
    assert!(trace.entries.len() < run.trace.entries.len());

    let (saved, options) = (trace.to_json(), TraceOptions::default());
    let verification =
        Prover::default().verify(&read_traces(&saved, &options).next().unwrap().unwrap()).unwrap();
    assert_eq!(verification.first_fault().unwrap().rule(), "careless-pair");
}

#[test]
fn the_cross_check_catches_a_true_removal_with_a_wrong_reason() {
    let solution =
        Prover::default().only_solution(&NEEDS_LENGTH_3.parse().unwrap(), Deadline::NEVER).unwrap().unwrap();
    let run = with_planted(|state| {
        let mut candidates = state
            .geometry()
            .cells()
            .flat_map(|cell| state.marks(cell).iter().map(move |digit| cell.with(digit)));
        let wrong = candidates.find(|candidate| !solution.satisfies(candidate.placed()))?;
        Some(Step::new(
            "oracle",
            vec![wrong.removed()],
            Reason::Cites(Support::of([Constraint::Cell(wrong.cell)])),
        ))
    });
    assert_eq!(run.status, Status::Solved);
    let message = compare(&run, true, Deadline::NEVER).unwrap().disagreement.unwrap().message;
    assert!(message.contains(&format!("oracle, is {}", StepVerdict::Unjustified)), "{message}");
}

#[test]
fn the_cross_check_catches_a_false_contradiction_and_a_false_ending() {
    let ambiguous: Puzzle = "1..4..1.........".parse().unwrap();
    let certificate = Prover::default().certify(&ambiguous).unwrap().into_certificate();
    let hypothesis: Literal = certificate.solutions()[0].candidates().last().unwrap().placed();
    let mut trace = Trace::new(ambiguous.clone());
    trace.entries = [Event::Suppose(hypothesis), Event::Retract { conclusion: !hypothesis, empty: None }]
        .map(Into::into)
        .into();
    let (entry, message) = check_contradictions(&trace, Deadline::NEVER).unwrap().unwrap();
    assert!(entry == Some(1) && message.contains("is said to lead to a contradiction"), "{message}");

    let mut state = ambiguous;
    state.remove(hypothesis.candidate).unwrap();
    for (status, why) in [
        (Status::Solved, "solved, but the puzzle is certified multiple"),
        (Status::Contradiction, "contradiction, but the puzzle is certified multiple"),
        (Status::Open, "which is in the solution"),
    ] {
        let run =
            Run { trace: trace.clone(), status, state: state.clone(), limit: None, has_steps_wanted: false };
        assert!(check_ending(&run, true, &certificate).unwrap().contains(why), "{why}");
    }
}

fn solves(puzzle: &Puzzle, theory: Theory, assumed: &[Candidate]) -> bool {
    let assumptions = assumed.iter().map(|candidate| candidate.placed()).collect_vec();
    Solver::record(puzzle, &assumptions, Deadline::NEVER, |solver| solver.run(theory)).status
        == Status::Solved
}

#[test]
fn the_backdoor_search_matches_trying_every_set() {
    let prover = Prover::default();
    let puzzle: Puzzle = NEEDS_LENGTH_3.parse().unwrap();
    let solution = prover.only_solution(&puzzle, Deadline::NEVER).unwrap().unwrap();
    let short = |rules| Theory::new(rules).with_max_length(2);
    for theory in [
        Rules::Taboo.into(),
        Rules::Totem.into(),
        short(Rules::Whips),
        short(Rules::Braids),
        Rules::Pick.into(),
    ] {
        let of_size = |size| {
            solution.candidates().combinations(size).filter(|set| solves(&puzzle, theory, set)).collect_vec()
        };
        let expected = (0..).map(of_size).find(|sets| !sets.is_empty()).unwrap();
        let backdoors = prover.backdoors(&puzzle, theory, None).unwrap();
        assert_eq!((backdoors.found(), backdoors.limit()), (&expected[..], None), "{theory}");
        assert_eq!(prover.test_backdoor(&puzzle, theory, &expected[0]), Ok(BackdoorTest::Backdoor));
    }
}

#[test]
fn a_guess_between_two_solutions_fails_the_backdoor_test() {
    let (puzzle, guess) = (".2.4.4.221434321".parse().unwrap(), ["n1r1c1".parse().unwrap()]);
    assert!(solves(&puzzle, Rules::Totem.into(), &guess));
    assert_eq!(Prover::default().test_backdoor(&puzzle, Rules::Totem, &guess), Ok(BackdoorTest::NotUnique));
}

#[test]
fn generated_games_are_minimal_by_the_definition() {
    let prover = Prover::default();
    for (side, rules) in [4, 6, 9].into_iter().cartesian_product([
        None,
        Some(Rules::Taboo),
        Some(Rules::Tower),
        Some(Rules::Whips),
    ]) {
        let is_game = |puzzle: &Puzzle| match rules {
            Some(rules) => solves(puzzle, rules.into(), &[]),
            None => prover.certify(puzzle).unwrap().certificate().claim() == Claim::Unique,
        };
        let game = game(&geometry(side, &[]), rules.map_or(Kind::Fair, Kind::from), 3);
        assert!(is_game(&game), "{rules:?} {game}");
        assert!(game.givens().all(|given| !is_game(&without(&game, given))), "{rules:?} {game}");
    }
}

#[test]
fn a_geometry_with_no_grid_has_no_game() {
    assert_eq!(Prover::default().generate(&geometry(4, &["pandiagonal"]), Kind::Fair, 0, 0), Ok(None));
}
