//! The patterns that can be added to any set of rules.

mod sk_loop;
mod tridagon;

pub(super) use tridagon::relations;

use super::board::Board;
use super::journal::{Clock, Limit};
use super::theory::{Exotic, Theory};
use crate::trace::Step;

/// Adds to the board's sightings those of the theory's patterns that it shows now.
pub(super) fn sight(board: &mut Board, theory: Theory, clock: &mut Clock) -> Result<(), Limit> {
    for exotic in theory.exotics() {
        let seen = match exotic {
            Exotic::SkLoop => sk_loop::sight(board, clock)?,
            Exotic::Tridagon => tridagon::sight(board, clock)?,
        };
        for sighting in seen {
            if !board.sightings.contains(&sighting) {
                board.sightings.push(sighting);
            }
        }
    }
    Ok(())
}

/// A step that one of the sighted patterns gives with no chain. If it proves a lemma, the board notes that.
pub(super) fn next_step(board: &mut Board) -> Option<Step> {
    if board.sightings.is_empty() {
        return None;
    }
    sk_loop::find(board).or_else(|| tridagon::next_step(board))
}
