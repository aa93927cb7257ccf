use proptest::prelude::*;
use proptest::sample::select;

use super::READER;
use crate::certify::Prover;
use crate::formats::traces::TraceOptions;
use crate::formats::traces::testing::{config, damaged};

const POST: &str = include_str!("../../../../fixtures/traces/eureka/post.txt");

/// What chains are made of, in and out of a 4x4 grid.
const PIECES: &[&str] = &[
    "(1=2)",
    "(1)",
    "(12-3)",
    "(3|4)",
    "9",
    "2",
    "r1c1",
    "r12c34",
    "r4c9",
    "b2p13",
    "b9p1",
    "r1c(2=3)",
    "=",
    "-",
    " => ",
    "<>",
    ",",
    "(",
    ")",
    "[",
    "loop",
    "stte",
    "\n",
    " ",
    "é",
    "(1=2)r1c1-",
    "(3)r2c2=",
    " => -1r1c2",
];

fn check(text: &str, options: &TraceOptions) -> Result<(), TestCaseError> {
    (READER.recognises)(text);
    for trace in (READER.read)(text, options).flatten() {
        prop_assert!(Prover::default().verify(&trace).is_ok());
    }
    Ok(())
}

#[test]
fn other_notations_are_not_taken_for_chains() {
    for line in [
        "whip[2]: c6n9{r2 r5} - c8n9{r5 .} ==> r2c9 ≠ 9",
        "naked-single ==> r1c1 = 5",
        "8.8, Contradiction Forcing Chain: r1c1.7 on ==> r3c2.1 both on & off",
        "1. Round: 1 - Mark given (Row: 1 - Column: 2 - Value: 2)",
        "  r5c2=8 r4c3<>8 r3c3=8 r3c5<>8",
        "  r5c2=8 r5c2=8",
    ] {
        assert!(!(READER.recognises)(line), "{line}");
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_damaged_post_is_read_and_checked_without_a_panic(text in damaged(POST)) {
        check(&text, &TraceOptions::default())?;
    }

    #[test]
    fn a_jumble_is_read_and_checked_without_a_panic(pieces in proptest::collection::vec(select(PIECES), 1..16)) {
        let start = Some("1.......2.......".parse()?);
        check(&pieces.concat(), &TraceOptions { start, ..TraceOptions::default() })?;
    }
}
