//! Notes the ways in which a step is not the pattern that it names.

use crate::position::Position;
use crate::trace::{Pattern, Step};

/// `position` is the state just before the step.
pub(super) fn notes(_position: &Position, step: &Step) -> Vec<String> {
    let Some(Pattern::Chain(chain)) = &step.pattern else { return Vec::new() };
    let wrong = chain.length.filter(|&length| length != chain.links.len());
    wrong
        .map(|length| format!("it is named for length {length}, but has {} links", chain.links.len()))
        .into_iter()
        .collect()
}
