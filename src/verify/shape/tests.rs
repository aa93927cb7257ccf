//! Steps that are what they say get no note, and each kind of misnaming gets its own.

use super::notes;
use crate::formats::traces::{Notation, TraceOptions, read_traces};
use crate::position::Position;
use crate::trace::Event;
use crate::trusted::grid::Puzzle;
use crate::trusted::variant::classic;

/// The notes on a step, where `state` cuts constraints down: `r1c1:12` to two digits, `r1n5:14` to two places.
fn notes_on(state: &str, step: &str) -> String {
    let geometry = classic();
    let mut puzzle = Puzzle::empty(geometry.clone());
    for (name, kept) in state.split_whitespace().filter_map(|cut| cut.split_once(':')) {
        for (member, place) in geometry.members(geometry.constraint(name).unwrap()).zip('1'..) {
            if !kept.contains(place) {
                puzzle.remove(member).unwrap();
            }
        }
    }
    let options = TraceOptions {
        notation: Some(Notation::SudoRules),
        start: Some(puzzle.clone()),
        ..TraceOptions::default()
    };
    let trace = read_traces(step, &options).next().unwrap().unwrap();
    let Event::Step(step) = &trace.entries[0].event else { panic!("{step}") };
    assert!(step.pattern.is_some(), "{step:?}");
    notes(&Position::new(&puzzle, &[]), step).into_iter().map(|it| it.words).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_notes(state: &str, cases: &[(&str, &str)]) {
    for (step, expected) in cases {
        let said = notes_on(state, step);
        assert!(said.contains(expected) && said.is_empty() == expected.is_empty(), "{step}: {said:?}");
    }
}

#[test]
fn a_chain_is_held_to_its_name() {
    assert_notes(
        "r1c1:12 r1c5:23 r5c5:13 r2c2:45",
        &[
            ("biv-chain-rc[3]: r1c1{n1 n2} - r1c5{n2 n3} - r5c5{n3 n1} ==> r5c1≠1", ""),
            ("whip[3]: r1c1{n1 n2} - r1c5{n2 n3} - r5c5{n3 .} ==> r5c1≠1", ""),
            (
                "whip[2]: r1c1{n1 n2} - r1c5{n2 n3} - r5c5{n3 .} ==> r5c1≠1",
                "named for length 2, but has length 3",
            ),
            (
                "whip-rn[3]: r1c1{n1 n2} - r1c5{n2 n3} - r5c5{n3 .} ==> r5c1≠1",
                "rn constraints only, but uses r1c1",
            ),
            (
                "whip[3]: r1c1{n9 n2} - r1c5{n2 n3} - r5c5{n3 .} ==> r5c1≠1",
                "n9r1c1 is printed in r1c1, but is",
            ),
            (
                "whip[3]: r1c1{n1 n2} - r5c5{n3 n1} - r1c5{n2 .} ==> r5c1≠1",
                "broken: n3r5c5 in r5c5 is not linked",
            ),
            ("biv-chain[3]: r1c1{n1 n2} - r1c5{n2 n3} - r5c5{n3 .} ==> r5c1≠1", "also has n1r5c5"),
            ("biv-chain[2]: r1c1{n1 n2} - r1c5{n2 n3} ==> r5c1≠1", "ends on n3r1c5, which is not linked"),
            ("whip[2]: r1c1{n1 n2} - r1c1{n1 .} ==> r5c1≠1", "uses r1c1 twice"),
            ("whip[3]: r1c1{n1 n2} - r1c5{n2 n3} - r5c5{n3 .} ==> r2c2≠1", "n1r2c2, which is already gone"),
            ("new-chain[7]: r1c1{n9 n2} ==> r5c1≠1", ""),
        ],
    );
}

#[test]
fn the_kinds_differ_in_their_extras_and_links() {
    let chain = |kind: &str| format!("{kind}[3]: r1c1{{n1 n2}} - r1c2{{n2 n3}} - r1c3{{n3 .}} ==> r1c9≠1");
    let (z_extra, t_extra) = ("r1c1:12 r1c2:123 r1c3:13", "r1c1:12 r1c2:23 r1c3:123");
    assert_notes(z_extra, &[(&chain("z-chain"), ""), (&chain("t-whip"), "r1c2 also has n1r1c2")]);
    assert_notes(t_extra, &[(&chain("t-whip"), ""), (&chain("z-chain"), "r1c3 also has n2r1c3")]);
    let fork = |kind: &str| format!("{kind}[3]: r1c1{{n1 n2}} - r1c2{{n1 n3}} - r1c3{{n3 .}} ==> r1c9≠1");
    assert_notes("r1c1:12 r1c2:13 r1c3:23", &[(&fork("braid"), ""), (&fork("whip"), "a link is broken")]);
    let grouped = |kind: &str| format!("{kind}[2]: r1n1{{c9 c123}} - r2c1{{n1 .}} ==> r2c9≠1");
    assert_notes("r1n1:129 r2c1:1", &[(&grouped("whip"), "has a group")]);
    let grouped = "g-whip[2]: r1n1{c9 c123} - r3n1{c1 .} ==> r2c9≠1";
    assert_notes("r1n1:129 r3n1:18", &[(grouped, "")]);
}

#[test]
fn relations_forcing_whips_and_oddagons_are_checked() {
    let forcing = |length, end| {
        format!(
            "OR2-forcing-whip-elim[{length}]:\n|| n1r1c1 -\n|| n2r2c2 - partial-whip[1]: r1c2{{n2 n1}} -\n==> {end}"
        )
    };
    let cycle = "r1n1{c1 c4},c4n1{r1 r4},r4n1{c4 c2},c2n1{r4 r2}";
    assert_notes(
        "r1c2:12",
        &[
            ("OR2-whip[2]: OR2{{n1r1c1 | n2r2c2}} - r1c2{n2 .} ==> r1c9≠1", ""),
            ("OR3-whip[2]: OR3{{n1r1c1 n5r5c5 | n2r2c2}} - r1c2{n2 .} ==> r1c9≠1", "also has n5r5c5"),
            (&forcing(2, "r1c9≠1"), ""),
            (&forcing(3, "r1c9≠1"), "named for length 3"),
            (&forcing(2, "r9c1≠1"), "ends on n1r1c2"),
        ],
    );
    assert_notes(
        "r1n1:149 c4n1:14 r4n1:24 c2n1:24 b1n1:15",
        &[
            (&format!("oddagon[5]: {cycle},b1n1{{r2c2 r1c1}} ==> r2c9≠1"), ""),
            (&format!("oddagon[5]: {cycle},b1n1{{r2c2 r1c1}} ==> r5c8≠1"), "also has n1r1c9"),
            (&format!("oddagon[4]: {cycle} ==> r2c9≠1"), "even length"),
        ],
    );
}

#[test]
fn subsets_and_fish_are_held_to_their_names() {
    assert_notes(
        "r1c1:12 r1c2:12 r1c3:123 r9n5:12 r9n6:12 r4n7:15 r7n7:15 r2n7:156",
        &[
            ("naked-pairs-in-a-row: r1{c1 c2}{n1 n2} ==> r1c9≠1", ""),
            ("naked-triplets-in-a-row: r1{c1 c2}{n1 n2} ==> r1c9≠1", "named for size 3, but has 2 cells"),
            ("naked-pairs-in-a-row: r1{c1 c3}{n1 n2} ==> r1c9≠1", "n3r1c3 is alive"),
            ("naked-pairs-in-a-row: r1{c1 c2}{n1 n4} ==> r1c9≠1", "digit 4 is gone"),
            ("naked-pairs-in-a-block: b2{r1c1 r1c2}{n1 n2} ==> r1c9≠1", "r1c1 is not in b2"),
            ("hidden-pairs-in-a-row: r9{n5 n6}{c1 c2} ==> r9c1≠9", ""),
            ("hidden-pairs-in-a-row: r9{n5 n6}{c1 c3} ==> r9c1≠9", "n5r9c2 is alive"),
            ("hidden-pairs-in-a-row: r9{n5 n6}{c1 c2} ==> r8c1≠5", "does not remove n5r8c1"),
            ("x-wing-in-rows: n7{r4 r7}{c1 c5} ==> r3c5≠7", ""),
            ("swordfish-in-rows: n7{r4 r7}{c1 c5} ==> r3c5≠7", "named for size 3"),
            ("x-wing-in-rows: n7{r4 r7}{c1 c6} ==> r3c5≠7", "none of its cover houses"),
            ("x-wing-in-rows: n7{r4 r2}{c1 c5} ==> r3c5≠7", "has a fin"),
            ("finned-x-wing-in-rows: n7{r4 r2}{c1 c5} ==> r3c5≠7", ""),
            ("finned-x-wing-in-rows: n7{r4 r2}{c1 c5} ==> r5c5≠7", "does not see"),
            ("finned-x-wing-in-rows: n7{r4 r7}{c1 c5} ==> r3c5≠7", "has no fin"),
        ],
    );
}
