//! The verdict on a single step, and its evidence.

use super::*;

#[test]
fn each_fault_has_its_evidence() {
    let puzzle = easter_monster();
    let loop_but_one = "r1c2 r3c2 r2c1 r2c3 r2c7 r2c9 r1c8 r3c8 r7c8 r9c8 r8c7 r8c9 r8c1 r8c3 r7c2";
    let checked = verified(&trace_of(&puzzle, [cites("r1c3<>7", loop_but_one), cites("r1c2<>7", "r1c2")]));
    let (short, wrong) = checked.steps().map(|step| step.fault().unwrap()).collect_tuple().unwrap();
    assert_eq!(short.mend, Some(support("r9c2").constraints));
    assert!(short.escape.as_ref().unwrap().candidates().contains(&"n7r1c3".parse().unwrap()));
    assert!(wrong.solution.as_ref().unwrap().satisfies(literals("r1c2=7")[0]));
}

#[test]
fn a_guess_is_assumed_unless_no_solution_has_it() {
    assert_fault(last(&easter_monster(), [step("r1c2=7", Reason::None)]), StepVerdict::Assumed, "no reason");
    assert_fault(
        last(&easter_monster(), [step("r1c2=4", Reason::None)]),
        StepVerdict::False,
        "no solution agrees",
    );
    assert_fault(last(&two_solutions(), [step("r2c7=4", Reason::None)]), StepVerdict::Assumed, "no reason");
    assert_eq!(verified(&trace_of(&easter_monster(), [step("r1c2=7", Reason::None)])).certificate(), None);
}

#[test]
fn the_basics_are_sound_and_go_beyond_singles() {
    let mut random = seeded(12);
    let mut gains = 0;
    for _ in 0..150 {
        let puzzle = random_state(&geometry(6, &[]), &mut random);
        let conclusions = [Basics::Singles, Basics::Subsets].map(|level| {
            let checked = Prover::default().verify(&trace_of(&puzzle, [Event::Exhaust(level)])).unwrap();
            checked.certificate().unwrap().conclusions()
        });
        assert!(
            solutions(&puzzle, &[], 50)
                .iter()
                .all(|grid| conclusions[1].iter().all(|&literal| grid.satisfies(literal)))
        );
        gains += usize::from(conclusions[1].len() > conclusions[0].len());
    }
    assert!(gains > 10, "{gains}");
}

#[test]
fn what_lies_outside_the_grid_is_unreadable() {
    assert_fault(
        last(&easter_monster(), [cites("r10c1=1", "r1c2")]),
        StepVerdict::Unreadable,
        "outside the grid",
    );
}

#[test]
fn a_mend_covers_every_conclusion_or_is_not_offered() {
    let puzzle = easter_monster();
    let mend_of = |event| verified(&trace_of(&puzzle, [event])).entries.remove(0).fault.unwrap().mend;
    let small: Puzzle = "3..44...24.3...2".parse().unwrap();
    let both = literals("r2c4=1 r3c3=1");
    let citing = |cited: Vec<_>| {
        let step = Step::new("step", both.clone(), Reason::citing(cited));
        verified(&trace_of(&small, [Event::Step(step)])).entries.remove(0)
    };
    let mend = citing(Vec::new()).fault.unwrap().mend.unwrap();
    assert_eq!((mend.len(), citing(mend).verdict), (2, StepVerdict::Justified));

    let loop_but_one = "r1c2 r3c2 r2c1 r2c3 r2c7 r2c9 r1c8 r3c8 r7c8 r9c8 r8c7 r8c9 r8c1 r8c3 r7c2";
    let mendable = Deduction::new(literals("r1c3<>7"), Reason::Cites(support(loop_but_one)));
    let guess = Deduction::new(literals("r1c2=7"), Reason::None);
    let parts = |deductions| Event::Step(Step { rule: "parts".into(), deductions, pattern: None });
    assert!(mend_of(parts(vec![mendable.clone()])).is_some());
    assert_eq!(mend_of(parts(vec![mendable, guess])), None);
}
