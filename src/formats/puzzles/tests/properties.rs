//! Seeded properties: no input makes a reader panic, and a slip of the hand never moves a clue.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::fixtures::files;
use super::grids::spellings;
use super::*;
use crate::Layout;
use crate::formats::puzzles::library::LibraryLine;
use crate::formats::puzzles::read_pasted_grid;
use crate::formats::text::read_document;

/// Every form, good and bad.
static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let fixtures = ["puzzles/forms", "bad/puzzles"].into_iter().flat_map(files).map(|(_, bytes)| bytes);
    fixtures.chain(spellings(PUZZLE).into_iter().map(String::into_bytes)).collect()
});

const PIECES: &[&str] = &[
    "\n",
    "\n\n",
    "\r",
    " ",
    ",",
    "\t",
    "|",
    ":",
    "\"",
    "'",
    ".",
    "0",
    "9",
    "G",
    "u",
    "+",
    "-",
    "#",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "\u{e9}",
    "\u{2026}",
    "\0",
    "\x1b",
    "null",
    "-1",
    "1e999",
    "99999999999999999999",
    "\nI017\n",
    "\npuzzle,solution\n",
    "\n,,,,,,,,\n",
    "\n---------\n",
    "\"region\":",
    "................",
    PUZZLE,
];

fn options() -> impl Strategy<Value = ReadOptions> {
    let boxes = select(&["1x1", "1x2", "2x2", "3x2", "3x3", "4x4"][..]).prop_map(with_boxes);
    let alphabet = select(&["0-8", "A-I", "\u{e9}", "1-9A-G", "-+*#"][..])
        .prop_map(|alphabet| ReadOptions { alphabet: Some(alphabet.to_owned()), ..ReadOptions::default() });
    (
        prop_oneof![4 => Just(ReadOptions::default()), 1 => boxes, 1 => alphabet],
        any::<bool>(),
        select(&[None, Some(Layout::Boxes)][..]),
    )
        .prop_map(|(options, with_entries, layout)| ReadOptions { with_entries, layout, ..options })
}

/// Two samples end to end, with stretches cut out and pieces put in.
fn mutated() -> impl Strategy<Value = Vec<u8>> {
    let edits =
        prop::collection::vec((any::<Index>(), prop_oneof![0..3_usize, 0..100_usize], select(PIECES)), 0..5);
    (any::<Index>(), prop::option::of(any::<Index>()), edits).prop_map(|(first, second, edits)| {
        let mut bytes =
            std::iter::once(first).chain(second).map(|index| index.get(&SAMPLES).clone()).concat();
        for (place, length, piece) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), piece.bytes());
        }
        bytes
    })
}

/// Runs every reader. There is always an answer, and no answer can act on a terminal.
fn survives(bytes: &[u8], options: &ReadOptions) {
    let items = read_with(bytes, options);
    assert!(!items.is_empty());
    for item in items {
        let texts = item.map_or_else(|error| vec![error.to_string()], |record| record.notes);
        assert!(!texts.concat().contains(char::is_control), "{texts:?}");
    }
    if let Ok(text) = read_document(bytes) {
        assert!(!text.contains('\r'));
        let _ = (read_pasted_grid(&text, options), LibraryLine::parse(&text));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_bytes_cause_no_panic(bytes in prop::collection::vec(any::<u8>(), 0..200), options in options()) {
        survives(&bytes, &options);
    }

    #[test]
    fn random_pieces_cause_no_panic(pieces in prop::collection::vec(select(PIECES), 0..60), options in options()) {
        survives(pieces.concat().as_bytes(), &options);
    }

    #[test]
    fn mutated_files_cause_no_panic(bytes in mutated(), options in options()) {
        survives(&bytes, &options);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_clues_round_trip(kept in prop::collection::vec(prop::bool::weighted(0.3), 81)) {
        let grid: String = SOLUTION.chars().zip(kept).map(|(digit, is_kept)| if is_kept { digit } else { '.' }).collect();
        for text in spellings(&grid) {
            prop_assert_eq!(only(&text).puzzle, grid.parse().unwrap(), "{}", text);
        }
    }
}

/// A slip may change the one cell that it touches, where the form cannot show it. It may not shift the rest.
#[test]
fn a_lost_or_doubled_character_or_line_moves_no_clue() {
    for text in spellings(PUZZLE) {
        let characters = text.split_inclusive(|_| true).collect_vec();
        let ended = format!("{text}\n");
        for parts in [characters, ended.split_inclusive('\n').collect()] {
            for (at, times) in (0..parts.len()).cartesian_product([0, 2]) {
                let slipped = parts[..at].concat() + &parts[at].repeat(times) + &parts[at + 1..].concat();
                if let Ok([record, ..]) = read(&slipped).into_iter().collect::<Result<Vec<_>, _>>().as_deref()
                {
                    let grid = record.puzzle.to_string();
                    let changed = grid.chars().zip(PUZZLE.chars()).filter(|(read, own)| read != own).count();
                    assert!(grid.len() == 81 && changed <= 1, "{grid} from\n{slipped}");
                }
            }
        }
    }
}
