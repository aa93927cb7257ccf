//! HoDoKu's regression library: every case is reconstructed, and an unrelated conclusion is not.

use std::collections::BTreeMap;

use certoku::{Prover, Puzzle, StepVerdict, TraceOptions, read_traces};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::support::{certoku, read, shared};

const LIBRARY: &str = "corpus/traces/hodoku-reglib-1.3.txt";

#[test]
fn positive_cases_hold_and_fail_cases_do_not() {
    let text = read(&shared(LIBRARY));
    let lines: Vec<_> = text.lines().collect();
    let reports = certoku(&["verify", &shared(LIBRARY), "--format", "json"]).exits(1).objects();
    assert_eq!(reports.len(), 1112);
    for report in reports {
        let fields: Vec<_> = lines[report["line"].as_u64().unwrap() as usize - 1].split(':').collect();
        let expected = match (fields[1].ends_with("-x"), fields[5].is_empty()) {
            (true, true) => "assumed",
            (true, false) => "false",
            (false, _) if fields[1].starts_with("06") => "by-uniqueness",
            (false, _) => "reconstructed",
        };
        assert_eq!(report["steps"][0]["verdict"], expected, "{report}");
    }
}

fn family(code: &str) -> &'static str {
    match (&code[..2], &code[..3]) {
        ("00", _) => "singles",
        (_, "010") => "intersections",
        ("01" | "02", _) => "subsets",
        ("03", _) => "fish",
        ("04", _) => "turbot fish",
        ("05", _) => "colouring",
        ("06", _) => "uniqueness",
        ("07", _) => "chains and loops",
        ("08", _) => "wings",
        ("09", _) => "almost locked sets",
        ("11", _) => "Sue de Coq",
        _ => "templates",
    }
}

/// The true conclusions that the case does not list, written as it would write them: placements if
/// it places, and otherwise removals of live candidates.
fn other_truths(fields: &[&str]) -> Vec<String> {
    let grid = fields[3].replace('+', "").replace('0', ".").into_bytes();
    let puzzle: Puzzle = String::from_utf8_lossy(&grid).parse().unwrap();
    let proved = Prover::default().certify(&puzzle).unwrap();
    let [solution] = proved.certificate().solutions() else { return Vec::new() };
    let solution = solution.to_string().into_bytes();
    let sees =
        |a: usize, b: usize| a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
    let candidates =
        (0..81).filter(|&at| grid[at] == b'.').flat_map(|at| (b'1'..=b'9').map(move |digit| (at, digit)));
    candidates
        .filter(|&(at, digit)| (solution[at] == digit) == fields[5].is_empty())
        .filter(|&(at, digit)| !(0..81).any(|peer| sees(at, peer) && grid[peer] == digit))
        .map(|(at, digit)| format!("{}{}{}", char::from(digit), at / 9 + 1, at % 9 + 1))
        .filter(|triple| !fields[4..7].iter().any(|listed| listed.contains(triple)))
        .collect()
}

/// Swaps the conclusions of every `stride`th case for one other, and prints and returns the percentage
/// rejected by family. With `same_digit`, the other is on a digit that the case concludes on.
fn share_rejected(same_digit: bool, stride: usize) -> BTreeMap<&'static str, f64> {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let mut counts = BTreeMap::<_, (u32, u32)>::new();
    let text = read(&shared(LIBRARY));
    for line in text.lines().filter(|line| line.starts_with(':') && !line.contains("-x:")).step_by(stride) {
        let mut fields: Vec<_> = line.split(':').collect();
        let listed = if fields[5].is_empty() { 6 } else { 5 };
        let mut others = other_truths(&fields);
        others.retain(|other| !same_digit || fields[listed].split(' ').any(|it| it.starts_with(&other[..1])));
        let Some(other) = others.choose(&mut random) else { continue };
        fields[listed] = other;
        let trace = read_traces(&fields.join(":"), &TraceOptions::default()).next().unwrap().unwrap();
        let verdict = Prover::default().verify(&trace).unwrap().steps().next().unwrap().verdict();
        assert!(verdict <= StepVerdict::Unjustified && verdict != StepVerdict::Unreadable, "{line}: {other}");
        let (rejected, all) = counts.entry(family(fields[1])).or_default();
        *rejected += u32::from(verdict == StepVerdict::Unjustified);
        *all += 1;
    }
    let shares = counts.into_iter().map(|(family, (rejected, all))| {
        let share = 100.0 * f64::from(rejected) / f64::from(all);
        println!("| {family} | {rejected} of {all} | {share:.1}% |");
        (family, share)
    });
    shares.collect()
}

fn assert_simple_families_are_rejected(shares: &BTreeMap<&str, f64>) {
    for family in ["intersections", "subsets", "fish", "wings"] {
        assert!(shares[family] >= 95.0, "{family}: {}", shares[family]);
    }
}

#[test]
fn swapped_conclusions_are_rejected_in_a_sample() {
    assert_simple_families_are_rejected(&share_rejected(false, 4));
}

#[test]
#[ignore = "measures the figures of docs/reconstruction.md, and is slow without --release"]
fn swapped_conclusions_are_rejected_in_every_case() {
    assert_simple_families_are_rejected(&share_rejected(false, 1));
    println!("On a digit that the case concludes on:");
    share_rejected(true, 1);
}
