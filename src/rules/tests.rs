//! Checks that each rule finds its pattern, and where each theory stops.

use std::time::Duration;

use itertools::Itertools;

use super::*;
use crate::deadline::Deadline;
use crate::testing::{EASTER_MONSTER, NEEDS_LENGTH_3};
use crate::trace::{Event, Step};
use crate::trusted::grid::{Literal, Puzzle};

const NEEDS_LENGTH_5: &str =
    "..34......5...912.7...2.....1.5.7..86...9...7.......34..2.............9.9...61.75";

fn run(puzzle: &Puzzle, assumptions: &[&str], theory: impl Into<Theory>) -> Run {
    let assumptions: Vec<Literal> = assumptions.iter().map(|text| text.parse().unwrap()).collect();
    Solver::record(puzzle, &assumptions, Deadline::NEVER, |solver| solver.run(theory.into()))
}

fn steps(run: &Run) -> impl Iterator<Item = &Step> {
    run.trace.entries.iter().filter_map(|entry| match &entry.event {
        Event::Step(step) => Some(step),
        _ => None,
    })
}

/// An empty 9x9 grid in which some cells or house constraints are cut down to the listed candidates.
fn with_only(constraints: &[(&str, &str)]) -> Puzzle {
    let mut puzzle = Puzzle::empty(crate::trusted::variant::classic());
    let geometry = puzzle.geometry().clone();
    for (name, kept) in constraints {
        let others = geometry.members(geometry.constraint(name).unwrap());
        others
            .filter(|other| !kept.contains(&other.to_string()))
            .for_each(|other| puzzle.remove(other).unwrap());
    }
    puzzle
}

#[test]
fn each_elementary_rule_finds_its_pattern() {
    /// What is cut down, the rule, how many conclusions it has, and one of them.
    type Case = (&'static [(&'static str, &'static str)], &'static str, usize, &'static str);
    let cases: [Case; 9] = [
        (&[("r1n5", "n5r1c1")], "hidden-single-in-a-row", 1, "r1c1=5"),
        (&[("b1n5", "n5r1c1 n5r1c3")], "whip[1]", 6, "r1c9<>5"),
        (&[("r1c1", "n1r1c1 n2r1c1"), ("r1c9", "n1r1c9 n2r1c9")], "naked-pairs-in-a-row", 14, "r1c5<>2"),
        (&[("c1n1", "n1r1c1 n1r9c1"), ("c1n2", "n2r1c1 n2r9c1")], "hidden-pairs-in-a-column", 14, "r9c1<>3"),
        (&[("r1n7", "n7r1c1 n7r1c5"), ("r5n7", "n7r5c1 n7r5c5")], "x-wing-in-rows", 14, "r9c5<>7"),
        (
            &[("c1n7", "n7r1c1 n7r4c1"), ("c4n7", "n7r4c4 n7r7c4"), ("c7n7", "n7r7c7 n7r1c7")],
            "swordfish-in-columns",
            18,
            "r4c9<>7",
        ),
        (
            &[
                ("r1c1", "n1r1c1 n2r1c1"),
                ("r1c2", "n2r1c2 n3r1c2"),
                ("r2c3", "n3r2c3 n4r2c3 n1r2c3"),
                ("r3c3", "n4r3c3 n1r3c3 n2r3c3"),
            ],
            "naked-quads-in-a-block",
            20,
            "r2c2<>4",
        ),
        (
            &[("r1c1", "n1r1c1 n2r1c1"), ("r1c5", "n1r1c5 n3r1c5"), ("r5c1", "n2r5c1 n3r5c1")],
            "biv-chain-rc[3]",
            1,
            "r5c5<>3",
        ),
        (
            &[("r1c1", "n1r1c1 n2r1c1 n3r1c1"), ("r1c5", "n1r1c5 n3r1c5"), ("r2c2", "n2r2c2 n3r2c2")],
            "z-chain-rc[3]",
            2,
            "r1c3<>3",
        ),
    ];
    for (constraints, rule, count, conclusion) in cases {
        let run = run(&with_only(constraints), &[], Rules::T0);
        let step = steps(&run).next().unwrap();
        assert_eq!((&*step.rule, step.conclusions().count()), (rule, count));
        assert!(step.conclusions().contains(&conclusion.parse().unwrap()), "{rule}: {step:?}");
    }
}

#[test]
fn weaker_rules_leave_a_pattern_alone() {
    let hidden_single = with_only(&[("r1n5", "n5r1c1")]);
    let intersection = with_only(&[("b1n5", "n5r1c1 n5r1c3")]);
    for (puzzle, theory) in [
        (&hidden_single, Theory::new(Rules::Taboo)),
        (&intersection, Theory::new(Rules::Tower)),
        (&intersection, Theory::new(Rules::Whips).with_max_length(0)),
    ] {
        assert_eq!(steps(&run(puzzle, &[], theory)).count(), 0, "{theory}");
    }
}

#[test]
fn climbing_gives_the_rating_or_says_why_not() {
    for chains in Chains::G_BRAIDS.included() {
        let climb =
            |text: &str, bound| Solver::new(&text.parse().unwrap(), Deadline::NEVER).climb(chains, bound);
        assert_eq!(climb(NEEDS_LENGTH_3, usize::MAX), Ok(Climb::Finished(3)));
        assert_eq!(climb(NEEDS_LENGTH_5, 5), Ok(Climb::Finished(5)));
        assert_eq!(climb(NEEDS_LENGTH_5, 4), Ok(Climb::AtBound));
        assert_eq!(climb(EASTER_MONSTER, usize::MAX), Ok(Climb::Stuck));
    }
}

#[test]
fn recording_does_not_change_where_confluent_rules_stop() {
    let puzzle: Puzzle = NEEDS_LENGTH_5.parse().unwrap();
    let braids = |length| Theory::new(Rules::Braids).with_max_length(length);
    for theory in
        [braids(1), braids(2), braids(4), Rules::Braids.into(), Theory::new(Rules::Totem).with_trial(1)]
            .into_iter()
            .chain([2, 4].map(|length| Theory::new(Rules::GBraids).with_max_length(length)))
    {
        let mut quiet = Solver::new(&puzzle, Deadline::NEVER);
        quiet.run(theory).unwrap();
        assert_eq!(quiet.state(), run(&puzzle, &[], theory).state, "{theory}");
    }
}

#[test]
fn groups_shorten_chains() {
    let puzzle: Puzzle =
        "1....6..9..........8.1..56..3.6..8.1........7.....8246.4.9...2.56.841.....7..3...".parse().unwrap();
    let climb = |chains| Solver::new(&puzzle, Deadline::NEVER).climb(chains, usize::MAX).unwrap();
    assert_eq!(Chains::G_BRAIDS.included().map(climb).collect_vec(), [7, 2, 6, 2].map(Climb::Finished));
    let run = run(&puzzle, &[], Rules::GBraids);
    assert!(
        steps(&run).any(|step| step.rule == "g-whip[2]")
            && steps(&run).all(|step| !step.rule.contains("braid"))
    );
}

#[test]
fn g_braids_stop_where_trials_with_intersections_do() {
    let trials = Theory::new(Rules::Whips).with_max_length(1).with_trial(1);
    let monster = EASTER_MONSTER.parse().unwrap();
    let mut differ = 0;
    for assumed in ["r5c3=8", "r1c2=7", "r4c1=4", "r9c9=1", "r7c8=2", "r2c1=2", "r3c9=4", "r6c1=3"] {
        let stuck = |theory: Theory| {
            let mut solver = Solver::new(&monster, Deadline::NEVER);
            solver.assume(assumed.parse().unwrap());
            (solver.run(theory).unwrap() != Status::Contradiction).then(|| solver.state())
        };
        assert_eq!(stuck(Rules::GBraids.into()), stuck(trials), "{assumed}");
        differ += usize::from(stuck(Rules::GBraids.into()) != stuck(Rules::Braids.into()));
    }
    assert!(differ > 0);
}

#[test]
fn the_first_steps_are_those_of_the_whole_run() {
    let puzzle: Puzzle = NEEDS_LENGTH_5.parse().unwrap();
    for theory in [Rules::Nrczt.into(), Rules::Pick.into(), Theory::new(Rules::Totem).with_trial(1)] {
        let solve = |wanted| Solver::solve(&puzzle, &[], theory, wanted, Deadline::NEVER);
        let (whole, mut before) = (solve(None), None);
        for wanted in 0..20 {
            let part = solve(Some(wanted));
            // A claim closes the trace, after a grid if there was any step.
            let closing = if wanted == 0 { 1 } else { 2 };
            let entries = &part.trace.entries[..part.trace.entries.len() - closing];
            assert!(part.has_steps_wanted && whole.trace.entries.starts_with(entries), "{theory} {wanted}");
            assert_ne!(before.replace(part.state.clone()), Some(part.state), "{theory} {wanted}");
        }
        let all = solve(Some(10_000));
        assert_eq!((all.has_steps_wanted, all.trace), (false, whole.trace));
    }
}

#[test]
fn trial_and_error_never_guesses() {
    let two_solutions: Puzzle = ".2.4.4.221434321".parse().unwrap();
    for theory in [Theory::new(Rules::Totem).with_trial(3), Rules::Pick.into(), Rules::Braids.into()] {
        let run = run(&two_solutions, &[], theory);
        assert_eq!((run.status, steps(&run).count()), (Status::Open, 0), "{theory}");
    }
    let monster = EASTER_MONSTER.parse().unwrap();
    assert_eq!(run(&monster, &[], Theory::new(Rules::Totem).with_trial(1)).status, Status::Open);
    assert_eq!(run(&monster, &[], Theory::new(Rules::Totem).with_trial(2)).status, Status::Solved);
}

#[test]
fn a_false_start_is_a_contradiction() {
    let monster = EASTER_MONSTER.parse().unwrap();
    for assumptions in [&["r1c2=1"][..], &["r1c1<>1"], &["r6c2=6", "r6c2<>6"], &["r6c2=6", "r6c2=7"]] {
        assert_eq!(run(&monster, assumptions, Rules::Taboo).status, Status::Contradiction, "{assumptions:?}");
    }
    assert_eq!(run(&"11..............".parse().unwrap(), &[], Rules::Taboo).status, Status::Contradiction);
    assert_eq!(run(&monster, &["r6c2=7"], Rules::Pick).status, Status::Contradiction);
}

#[test]
fn a_time_out_is_reported_and_leaves_no_hypothesis_open() {
    let empty = Puzzle::empty(crate::trusted::variant::classic());
    let deadline = Deadline::after(Some(Duration::from_millis(20)));
    let run =
        Solver::record(&empty, &[], deadline, |solver| solver.run(Theory::new(Rules::Totem).with_trial(9)));
    assert_eq!((run.status, run.limit, run.state), (Status::Open, Some(Limit::Time), empty));
    assert!(!run.trace.entries.iter().any(|entry| matches!(entry.event, Event::Suppose(_))));
}

#[test]
fn rule_sets_read_as_they_print() {
    for rules in Rules::ALL {
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
    for exotic in Exotic::ALL {
        assert_eq!(exotic.to_string().parse(), Ok(exotic));
    }
    assert!("exocet".parse::<Exotic>().unwrap_err().to_string().contains("use sk-loop or tridagon"));
    assert_eq!("singles".parse(), Ok(Rules::Totem));
    assert!("fish".parse::<Rules>().unwrap_err().to_string().contains("use taboo, totem"));
}
