//! What each kind of line is read as, and each way in which a line or a start is refused.

use itertools::Itertools;
use proptest::prelude::*;

use crate::formats::ReadError;
use crate::formats::traces::testing::{config, damaged, events};
use crate::formats::traces::{Notation, TraceOptions, read_traces};
use crate::trace::{Deadly, Deduction, Ending, Event, Pattern, Reason, Support, Trace};
use crate::trusted::grid::{Geometry, Puzzle};
use crate::trusted::limits::MAX_HYPOTHESIS_DEPTH;
use crate::trusted::variant::{Houses, Variant};

const SMALL: &str = "3..44...24.3...2";
const SINGLE: &str = "naked-single ==> r2c4=1";

fn read_with(text: &str, options: TraceOptions) -> Vec<Result<Trace, ReadError>> {
    read_traces(text, &TraceOptions { notation: Some(Notation::SudoRules), ..options }).collect()
}

fn read(text: &str) -> Vec<Trace> {
    read_with(text, TraceOptions::default()).into_iter().map(Result::unwrap).collect()
}

/// The events of `lines` on an empty grid, in brief.
fn brief_in(side: usize, variant: Option<&str>, lines: &str) -> String {
    let houses = variant.and_then(Variant::named).into_iter().fold(Houses::default(), Houses::with_variant);
    let geometry = houses.geometry(side).unwrap();
    let options = TraceOptions { start: Some(Puzzle::empty(geometry.clone())), ..TraceOptions::default() };
    let events = read_with(lines, options).into_iter().flatten().flat_map(|trace| events(&trace));
    events.map(|event| brief_event(&geometry, &event)).join("; ")
}

fn brief(lines: &str) -> String {
    brief_in(9, None, lines)
}

fn brief_event(geometry: &Geometry, event: &Event) -> String {
    let name = |constraint| geometry.constraint_name(constraint);
    let cited = |support: &Support| {
        let relations = support.relations.iter().map(|clause| format!("{clause:?}"));
        support.constraints.iter().copied().map(name).chain(relations).join(" ")
    };
    let deduction = |Deduction { conclusions, lemmas, reason }: &Deduction| {
        let reason = match reason {
            Reason::Cites(support) => cited(support),
            Reason::OneOf(supports) => supports.iter().map(cited).join("|"),
            Reason::Uniqueness(Deadly::Cells { cells, .. }, _) => format!("deadly {cells:?}"),
            Reason::Uniqueness(Deadly::Grave, _) => "grave".to_owned(),
            Reason::Unreadable(why) => format!("Unreadable({})", why.as_str()),
            other => format!("{other:?}"),
        };
        let lemmas = lemmas.iter().map(|lemma| format!("{lemma:?}"));
        format!("{reason} > {}", conclusions.iter().map(ToString::to_string).chain(lemmas).join(" "))
    };
    match event {
        Event::Step(step) => step.deductions.iter().map(deduction).join(", "),
        Event::Retract { conclusion, empty } => {
            format!("{} > {conclusion}", empty.map_or("any".to_owned(), name))
        }
        Event::Claim(Ending::Contradiction(Some(empty))) => format!("empty {}", name(*empty)),
        Event::Printed(_) => "grid".to_owned(),
        Event::Adopt { rule, .. } => rule.to_string(),
        Event::Unreadable(why) => format!("Unreadable({})", why.as_str()),
        other => format!("{other:?}"),
    }
}

#[track_caller]
fn assert_briefs(cases: &[(&str, &str)]) {
    for (lines, expected) in cases {
        assert_eq!(brief(lines), *expected, "{lines}");
    }
}

#[test]
fn each_step_of_one_line_cites_what_it_names() {
    assert_briefs(&[
        ("naked-single ==> r2c3 = 4", "r2c3 > r2c3=4"),
        ("hidden-single-in-a-block ==> r4c9=1", "b6n1 > r4c9=1"),
        ("hidden-single-in-column c7 ==> r2c7 = 3", "c7n3 > r2c7=3"),
        ("naked singles ==> r1c1=1,r9c9=2", "r1c1|r1n1|c1n1|b1n1 > r1c1=1, r9c9|r9n2|c9n2|b9n2 > r9c9=2"),
        ("interaction block b2 with row r1 for number 4 ==> r1c1 <> 4", "b2n4 > r1c1<>4"),
        ("column c1 interaction-with-block b4 ==> r5c2 ≠ 7", "c1n7 > r5c2<>7"),
        ("naked-pairs-in-a-row: r1{c1 c2}{n3 n4} ==> r1c9≠3,4", "r1c1 r1c2 > r1c9<>3 r1c9<>4"),
        ("naked-pairs-in-a-row {n3 n4}r1{c1 c2} ==> r1c9 ≠ 3", "r1c1 r1c2 > r1c9<>3"),
        ("hidden-pairs-in-a-block: b1{r1c1 r2c2}{n3 n4} ==> r1c1≠5", "b1n3 b1n4 > r1c1<>5"),
        ("hidden-pairs-in-a-block {n3 n4}{r7c7 r8c8} ==> r7c7 ≠ 5", "b9n3 b9n4 > r7c7<>5"),
        ("finned-x-wing-in-columns: n2{c1 c5}{r1 r4} ==> r1c2≠2", "c1n2 c5n2 > r1c2<>2"),
        ("g-whip[2]: r1n2{c9 c123} - b1n5{r2c1 .} ==> r2c9≠2", "r1n2 b1n5 > r2c9<>2"),
        ("xy2-chain {n1 n2}r1c1 – {n2 n1}r1c2 ==> r1c3 ≠ 1", "r1c1 r1c2 > r1c3<>1"),
        ("xy2-chain {n1 n2}r1c1{n2 n1}r1c2 ==> r1c3 ≠ 1", "r1c1 r1c2 > r1c3<>1"),
        ("nrczt2-chain n6r5{c8 c1 c7*} – n1{r3 r6 r9#1}c9 ==> r1c3 ≠ 1", "r5n6 c9n1 > r1c3<>1"),
        ("nrc2-chain n4{r2c4 r3c5} – n4{r1c1 r1c2} ==> r1c3 ≠ 4", "b2n4 r1n4|b2n4 b1n4 > r1c3<>4"),
        (
            "Trid-OR2-whip[2]: OR2{{n1r1c1 | n2r2c2}} - r2c3{n2 .} ==> r1c9≠1",
            "r2c3 [r1c1=1, r2c2=2] > r1c9<>1",
        ),
        ("ORk-relation with only one candidate => r3c3=3", "[r3c3=3] > r3c3=3"),
        ("new-fangled[2]: r1c1{n1 n2 n3} - c4n5{} ==> r1c9≠1", "r1c1 c4n5 > r1c9<>1"),
        (
            "vertical unique rectangle type 1 in cells r1c1, r1c2, r4c1 and r4c2 ==> r4c2 ≠ n1",
            "deadly [r1c1, r1c2, r4c1, r4c2] > r4c2<>1",
        ),
        ("bug+1 for number 3 in cell r1c1 ==> r1c1=3", "grave > r1c1=3"),
        ("Simulated elimination of 456", "None > r5c6<>4"),
        ("===> 2 values decided in both cases: n1r1c1 n2r2c2", "None > r1c1=1 r2c2=2"),
    ]);
}

#[test]
fn other_sides_and_houses_are_read() {
    let fish = "x-wing-in-diags-w-transv-columns: n3{d1 d2}{c4 c5} ==> a2c4 ≠ 3";
    assert_eq!(brief_in(7, Some("pandiagonal"), fish), "d1n3 d2n3 > r3c4<>3");
    assert!(brief_in(7, None, fish).contains("the option \"variant pandiagonal\""));
    let pair = "naked-pairs-in-a-diagonal: d1{a1 a3}{n1 n2} ==> r2c7≠1";
    assert_eq!(brief_in(7, Some("pandiagonal"), pair), "r1c1 r7c2 > r2c7<>1");
    assert_eq!(brief_in(9, Some("x"), "hidden-single-in-a-house ==> r5c5=1"), "x1n1|x2n1 > r5c5=1");
    assert_eq!(brief_in(64, None, "whip[1]: b64n64{r64c64 .} ==> r64c1 ≠ 64"), "b64n64 > r64c1<>64");
    let options = TraceOptions {
        start: Some(Puzzle::empty(Houses::default().geometry(16).unwrap())),
        ..Default::default()
    };
    let trace = read_with("g-whip[1]: r1n2{c12 c13141516} ==> r2c13≠2", options).remove(0).unwrap();
    let Event::Step(step) = &trace.entries[0].event else { panic!() };
    let Some(Pattern::Chain(chain)) = &step.pattern else { panic!() };
    assert_eq!((chain.links[0].left.len(), chain.links[0].right.len()), (1, 4));
}

#[test]
fn steps_of_several_lines_are_one_step() {
    assert_briefs(&[
        (
            "tridagon for digits 1, 2 and 3 in blocks:\n b1, with cells: r1c1 (target cell), r2c2\n\
             b2, with cells (marked #): r1c4\n ==> r1c1≠1,2",
            "r1c1 r2c2 r1c4 > r1c1<>1 r1c1<>2",
        ),
        (
            "OR2-El10c8 relation for digits: 1, 2 and 3\n in cells: (r1c1 r2c2)\n with 2 guardians : n4r1c1 n5r2c2",
            "r1c1 r2c2 > [r1c1=4, r2c2=5]",
        ),
        ("There remains an EL1c1-OR1-relation between candidates: n4r1c1", "[r1c1=4] > [r1c1=4]"),
        (
            "Trid-OR2-relation between candidates n1r1c1 and n1r5c5\n\
             + same valence for candidates n1r1c1 and n1r5c5 via c-chain[2]: n1r1c1,n1r1c5,n1r5c5\n\
             ==> Trid-OR2-relation can be split into two:\n n1r1c1  and n1r5c5 .",
            "r1n1 c5n1 [r1c1=1, r5c5=1] > [r1c1=1] [r5c5=1]",
        ),
        (
            "OR2-forcing-whip-elim[2]:\n || n1r1c1 -\n || n2r2c2 - partial-whip[1]: r1c2{n2 n1} -\n ==> r1c9≠1",
            "r1c2 [r1c1=1, r2c2=2] > r1c9<>1",
        ),
        (
            "forcing-whip-assert[1] based on bivalue candidates:\n || n1r1c1 -\n || n2r1c1 -\n ==> r1c9=3",
            "r1c1 > r1c9=3",
        ),
        (
            "belt[4] (= sk-loop) made of 4 crosses:\n cross in block b1 with center r2c2\n ends: r2c1\n ==> r1c1≠1",
            "r1c2 r2c1 r2c3 r3c2 > r1c1<>1",
        ),
        ("whip[2]: r1c1{n1 n2} -\n r1c2{n2 .}\n ==> r1c3 ≠ 1,\n r1c4 ≠\n 1", "r1c1 r1c2 > r1c3<>1 r1c4<>1"),
        ("naked-single ==> r1c1=1 naked-single ==> r2c2=2", "r1c1 > r1c1=1; r2c2 > r2c2=2"),
    ]);
}

#[test]
fn noise_is_passed_over_and_endings_are_claims() {
    assert_briefs(&[
        ("  \"[b]naked-single[/b] ==> r1c1=1 ;;; r2c2=2 would do too", "r1c1 > r1c1=1"),
        ("whip[1]: r1n1{c1 .} ==> r2c1≠1; r2c2=\u{338}1 ; <<<<", "r1n1 > r2c1<>1 r2c2<>1"),
        ("===> STEP #1\nEntering_level_W1\nThe next whip[7] is hard => look:\n;;; x ==> r1c1=1", ""),
        ("naked-single ==> r1c1=1, stte", "r1c1 > r1c1=1; Exhaust(Singles); Claim(Solved(None))"),
        ("…(Naked and Hidden Singles)…", "Exhaust(Singles)"),
        ("Starting from resolution state after Singles and whips[1]", "Exhaust(Intersections)"),
        ("PUZZLE 7 IS NOT SOLVED. 58 VALUES MISSING.", "Claim(Open(Some(58)))"),
        ("GRID a.sdk HAS NO SOLUTION : NO CANDIDATE FOR FOR BN-CELL b2n3", "empty b2n3"),
    ]);
    for solution in ["3124\n4231\n2413\n1342", "3 1 2 4\n4 2 3 1\n2 4 1 3\n1 3 4 2", "3124423124131342"] {
        let said = brief_in(4, None, &format!("GRID 0 SOLVED.\n{solution}"));
        assert_eq!(said, "Claim(Solved(Some(Grid(3124423124131342))))");
    }
    assert!(brief_in(4, None, "GRID 0 SOLVED.\n3124\n4231").contains("not a full 4x4 grid"));
    let grid = "+---+\n! 3 12#@ ! 12 4 !\n! 4 12 ! 3 1 !\n+---+\n! 2 4 ! 1 3 !\n! 1 3 ! 4 2 !\n+---+";
    let replaced = format!("stte\n{grid}\n*** STARTING ELEVEN''S REPLACEMENT\nTrying in block 1\n{grid}");
    assert!(brief_in(4, None, &replaced).ends_with("grid; eleven's replacement"));
}

#[test]
fn a_mangled_step_is_never_skipped() {
    for (lines, why) in [
        ("naked-single ==> r10c1=1", "outside a 9x9 grid"),
        ("naked-single ==> r1c1=10", "outside a 9x9 grid"),
        ("naked-single ==> r1c1 ? 1", "expected a conclusion"),
        ("naked-single ==>", "expected a conclusion"),
        ("naked-single r1c1=1", "has no ==>"),
        ("naked-single", "has no ==>"),
        ("r1c1≠1", "has no ==>"),
        ("whip[2]: r1c1{n1 n2} - r1c2{n", "has no ==>"),
        ("whip[2]: r1c1{n1 n2 - r1c2{n2 .} ==> r1c3≠1", "expected a link"),
        ("whip[1]: r1n1{c1 c2 c3} ==> r2c3≠1", "must hold a left candidate"),
        ("whip[1]: q1n1{c1 .} ==> r2c3≠1", "q1 is not a house"),
        ("whip[1]: r1n1{c1 .} ==> r2c3≠1, r2c", "expected another conclusion"),
        ("magic ==> r1c1≠1", "cites no constraint"),
        ("==> r1c1≠1", "cites no constraint"),
        ("with 2 guardians: n1r1c1 n2r2c2", "has no ==>"),
        ("tridagon for digits 1, 2 and 3 in blocks:\n b1, with cells: r1c1", "conclusion, is missing"),
        ("J2-Exocet-in-rows:\n base cells r1c1 r1c2\n ==> r2c4≠1", "`base digits ... =` is missing"),
        ("*** STARTING ELEVEN''S REPLACEMENT TECHNIQUE", "replacement gives is missing"),
        ("PUZZLE 0 HAS NO SOLUTION : NO CANDIDATE FOR RN-CELL r0n1", "not a house"),
    ] {
        let said = brief(lines);
        assert!(said.starts_with("Unreadable") && said.contains(why), "{lines}: {said}");
    }
    assert!(brief("magic ==> r1c1≠1").ends_with("> r1c1<>1"), "it keeps its conclusion");
}

fn open(context: usize, depth: usize, parent: usize) -> String {
    format!("GENERATING CONTEXT {context} AT DEPTH {depth}, SON OF CONTEXT {parent}, FROM HYPOTHESIS 364.\n")
}

#[test]
fn context_numbers_must_match_the_nesting() {
    let retract = |inner, outer| {
        format!(
            "NO POSSIBLE VALUE for csp-variable 243 IN CONTEXT {inner}. RETRACTING CANDIDATE n3r6c4 FROM CONTEXT {outer}.\n"
        )
    };
    let two = open(1, 1, 0) + &open(2, 2, 1);
    assert_eq!(
        brief(&format!("{two}{}BACK IN CONTEXT 1\nNO CONTRADICTION FOUND IN CONTEXT 1.", retract(2, 1))),
        "Suppose(r6c4=3); Suppose(r6c4=3); r4n3 > r6c4<>3; Abandon"
    );
    assert!(brief(&format!("{two}BACK IN CONTEXT 0")).ends_with("Abandon; Abandon"));
    for (lines, why) in [
        (
            two.clone() + &retract(2, 0),
            "Flawed(\"context 2 refutes its hypothesis in context 1, not in context 0",
        ),
        (two.clone() + &retract(1, 0), "Flawed(\"it speaks of context 1, but this is context 2"),
        (retract(1, 0), "Flawed(\"no hypothesis is open"),
        (open(1, 2, 0), "it says depth 2, but is at depth 1"),
        (open(2, 1, 7), "context 7 is not open"),
        (open(1, 1, 0) + &open(1, 2, 1), "context 1 is open already"),
        (two + "NO CONTRADICTION FOUND IN CONTEXT 3.", "context 3 is not open"),
    ] {
        assert!(brief(&lines).contains(why), "{lines}: {}", brief(&lines));
    }
    let nested = |depth| {
        format!("(solve \"{}\")\n{}", ".".repeat(81), (1..=depth).map(|n| open(n, n, n - 1)).join(""))
    };
    assert_eq!(read(&nested(MAX_HYPOTHESIS_DEPTH))[0].entries.len(), MAX_HYPOTHESIS_DEPTH);
    let too_deep =
        read_with(&nested(MAX_HYPOTHESIS_DEPTH + 1), TraceOptions::default()).remove(0).unwrap_err();
    assert!(too_deep.message().contains("limit of 4096"));
}

#[test]
fn every_start_form_gives_the_puzzle() {
    let list = SMALL.chars().join(" ");
    let marks = "3 1234 1234 4\n4 1234 1234 1234\n2 4 1234 3\n1234 1234 1234 2";
    for start in [
        format!("(solve \"{SMALL};1;2 # note\")"),
        format!("CLIPS> (solve \"{}\"", SMALL.replace('.', "0")),
        format!("(solve-w-prefs \"{SMALL}\" WHIPS)"),
        format!("(reconstruct-sudoku-resolution-path-wrt-RT0 W1\n \"{SMALL}\"\n n1r1c2\n)"),
        format!("(solve-grid-as-list (create$\n{list}\n))"),
        format!("(solve-sdk-grid (str-cat ?*Dir* \"a.sdk\"))\n*** SudoRules version 13\n{SMALL}"),
        format!("***  SudoRules 20\n({list})"),
        format!("(solve-sukaku-grid\n+---+\n{marks}\n)"),
        format!("Resolution state after Singles:\n{marks}"),
    ] {
        let [trace] = &read(&format!("{start}\n{SINGLE}"))[..] else { panic!("{start}") };
        assert_eq!(trace.puzzle, SMALL.parse().unwrap(), "{start}");
    }
    let pattern = &read(&format!("(solve-k-digit-pattern-string 2 \"1{}\")\n{SINGLE}", "0".repeat(15)))[0];
    assert_eq!(pattern.puzzle.all_marks().take(2).map(|marks| marks.len()).collect_vec(), [2, 4]);
    let latin = &read(&format!("(solve \"{SMALL}\")\n*** LatinRules 2.1\n{SINGLE}"))[0];
    assert_eq!(latin.puzzle.geometry().houses().len(), 8);
    let stated = "\n;;; houses: {\"variants\":[\"x\"]}\n;;; assumptions: r1c2=1, r1c3<>1\n";
    let own = &read(&format!("(solve \"{SMALL}\"){stated}{SINGLE}"))[0];
    assert_eq!((own.puzzle.geometry().houses().len(), own.assumptions.len()), (14, 2));
}

#[test]
fn the_command_outranks_an_echo_that_differs() {
    let trace = &read(&format!("(solve \"{SMALL}\")\n1...............\n{SINGLE}"))[0];
    assert_eq!(trace.puzzle, SMALL.parse().unwrap());
    assert!(matches!(trace.entries[0].event, Event::Printed(_)));
}

#[test]
fn a_file_holds_many_traces_and_a_bad_start_spoils_only_its_own() {
    let (command, banner) = (format!("(solve \"{SMALL}\")"), "*** SudoRules 20");
    let lines = [
        &command,
        banner,
        SINGLE, // 1
        banner,
        SINGLE, // 4
        "(solve \"123\")",
        SINGLE,   // 6
        &command, // 8, which has no step
        banner,
        SMALL,
        "stte", // 9
        SINGLE,
        "GRID 0 SOLVED.", // 12
        SMALL,
        SINGLE, // 14
        "(find-backdoors)",
        SINGLE, // 16
    ];
    let traces = read_with(&lines.join("\n"), TraceOptions::default());
    let said = traces
        .iter()
        .map(|trace| trace.as_ref().map_or_else(ToString::to_string, |trace| trace.line.to_string()));
    assert_eq!(
        said.collect_vec(),
        [
            "1",
            "line 4: the trace does not show its puzzle; give the start state with the option \"start\"",
            "line 6: the puzzle of solve is not a square grid of digits; give the start state with the option \"start\"",
            "8",
            "12",
            "14",
            "17",
        ]
    );
    let nothing = read_with(&format!("{command}\n{banner}\nprose"), TraceOptions::default());
    assert_eq!(nothing[0].as_ref().unwrap_err().message(), "the log has no steps for this puzzle");
}

const SAMPLES: &str = concat!(
    include_str!("../../../../fixtures/traces/sudorules/relations.txt"),
    include_str!("../../../../fixtures/traces/sudorules/old-notations.txt"),
    include_str!("../../../../fixtures/traces/sudorules/trials.txt"),
    include_str!("../../../../fixtures/traces/sudorules/belt.txt"),
    include_str!("../../../../fixtures/traces/sudorules/exocet.txt"),
    include_str!("../../../../fixtures/traces/sudorules/templates.txt"),
    include_str!("../../../../fixtures/traces/sudorules/deadly-relation.txt"),
    include_str!("../../../../fixtures/traces/sudorules/search.txt"),
);

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn damaged_text_never_panics_and_names_nothing_outside_the_grid(text in damaged(SAMPLES)) {
        for trace in read_with(&text, TraceOptions::default()).into_iter().flatten() {
            for event in events(&trace) {
                let Event::Step(step) = event else { continue };
                prop_assert!(step.conclusions().all(|literal| trace.puzzle.geometry().has_candidate(literal.candidate)));
            }
        }
    }
}
