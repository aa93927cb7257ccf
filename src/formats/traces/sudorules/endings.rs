//! Reads closing claims, and the phrases that stand for running simple rules.

use std::sync::Arc;

use super::lines::Lines;
use super::names::{number_after, word};
use super::{Parsed, grids};
use crate::grid::Geometry;
use crate::trace::{Basics, Ending};

/// Rules that a phrase runs, and whether it says that they solve the puzzle.
pub(super) fn shorthand(text: &str) -> Option<(Basics, bool)> {
    const PHRASES: &[(&str, Basics, bool)] = &[
        ("stte", Basics::Singles, true),
        ("singles to the end", Basics::Singles, true),
        ("w1-tte", Basics::Intersections, true),
        ("singles and whips[1] to the end", Basics::Intersections, true),
        ("btte", Basics::Subsets, true),
        ("naked and hidden singles", Basics::Singles, false),
        ("starting from resolution state after singles", Basics::Singles, false),
        ("starting from resolution state after singles and whips[1]", Basics::Intersections, false),
    ];
    // Room for any phrase and its punctuation.
    let text = Some(text).filter(|text| text.len() <= 100)?;
    let text = text.trim_matches(|c: char| !c.is_alphanumeric() && c != ']');
    PHRASES
        .iter()
        .find(|(phrase, ..)| phrase.eq_ignore_ascii_case(text))
        .map(|&(_, rules, solves)| (rules, solves))
}

pub(super) fn is_claim(text: &str) -> bool {
    ["PUZZLE ", "GRID ", "CSP "].iter().any(|start| text.starts_with(start))
        && (text.contains("SOLVED") || text.contains("NO SOLUTION"))
}

/// Reads a line for which [`is_claim`] holds, and takes the solution that may follow it.
pub(super) fn claim(geometry: &Arc<Geometry>, text: &str, lines: &mut Lines) -> Parsed<Ending> {
    if let Some((_, rest)) = text.split_once("NO SOLUTION") {
        let named = rest.split_once("-CELL").map(|(_, name)| geometry.constraint(word(name.trim_start()).0));
        named.transpose().map(Ending::Contradiction).map_err(|error| error.to_string())
    } else if text.contains("NOT SOLVED") || text.contains("UNSOLVED") {
        Ok(Ending::Open(number_after(text, "SOLVED.")))
    } else {
        grids::solution(geometry, lines).map(Ending::Solved)
    }
}
