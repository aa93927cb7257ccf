use proptest::prelude::*;

use super::READER;
use super::technique::Technique;
use crate::certify::Prover;
use crate::formats::traces::TraceOptions;
use crate::formats::traces::testing::{config, damaged};

/// A line in each layout. Most are not true of the puzzle.
const SAMPLE: &str = "\
............78..23..9...5..2....493...5...4...7.63......7.6.8..5.12...9..9....... #1 Hard (682) gu
   Hidden Single: r2c7=1
   Hidden Pair: 1,5 in r7c6,r9c5 => r9c5<>4, r7c6<>3
   Siamese Finned Franken X-Wing: 1 r45 c2b5/c2b6 fr5c9 efr4c4 => r6c9<>1
   Dual 2-String Kite: 1 in r4c2,r7c6/in r5c1,r9c5 (connected by r4c4,r6c6) => r7c2<>1
   Empty Rectangle: 1 in b5 (r7c68) => r5c8<>1
   Simple Colors Trap: 6 (r4c2,r9c1) / (r5c1,r8c2) => r1c1<>6
   Grouped AIC: 8 8- r5c4 -1- ALS:r59c1 =3= r9c4 -8 => r9c4<>8
   Death Blossom: [r5c1],  -1- r5c4 {18},  -6- r9c1 {68} => r9c4<>8
   Uniqueness Test 4: 1/5 in r7c68,r9c68 => r9c8<>5
   Forcing Net Verity => r9c4<>8
  r5c1=1 (r5c4<>1) r5c4=8 r9c4<>8
  r5c1=6 ALS:r9c1<>6 r9c4<>8
   Kraken Fish Type 1:  => r1c4<>1
  Finned X-Wing: 1 r45 c24 fr5c1
  r5c1 -1- r4c2 =1= r4c4 -1- r1c4
";

#[test]
fn every_kind_of_fish_and_loop_is_known() {
    for name in ["Leviathan", "Siamese Finned Mutant Whale", "Sashimi Squirmbag", "Grouped Nice Loop/AIC"] {
        assert!(Technique::named(name).is_some(), "{name}");
    }
    assert_eq!(Technique::named("Finned Franken Whale"), Some(Technique::Fish { finned: true, size: 6 }));
    assert_eq!(Technique::named("Finned Shark"), None);
}

#[test]
fn a_forum_post_that_uses_the_same_names_is_not_a_log() {
    assert!((READER.recognises)("Naked Single: r1c1=5\n"));
    assert!(!(READER.recognises)("Naked Single: r1c1=5\nXY-Wing: (3=1)r1c5 - (1=3)r1c1 => -3r1c9\n"));
    assert!(!(READER.recognises)("1.2, Hidden Single: r4c3: 5 in block\n"));
    assert!(!(crate::formats::traces::eureka::READER.recognises)(SAMPLE));
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_damaged_log_is_read_and_checked_without_a_panic(text in damaged(SAMPLE)) {
        (READER.recognises)(&text);
        for trace in (READER.read)(&text, &TraceOptions::default()).flatten() {
            prop_assert!(Prover::default().verify(&trace).is_ok());
        }
    }
}
