//! Intersections, or whips of length 1: a digit's places in a house all see some other cell.

use super::board::Board;
use super::chain::{ChainLink, chain_step};
use super::incidence::{Variable, positions};
use crate::trace::{ChainKind, Step};
use crate::trusted::grid::cell_set_words;

/// The first intersection that removes something, with all that it removes.
pub(super) fn find(board: &Board) -> Option<Step> {
    let incidence = &board.incidence;
    let geometry = &incidence.geometry;
    let words = cell_set_words(incidence.side);
    // For each digit, the set of the cells where it is open.
    let mut places = vec![0_u64; incidence.side * words];
    for cell in incidence.cells() {
        for digit in positions(board.mask(cell)) {
            places[digit * words + cell.index() / 64] |= 1 << (cell.index() % 64);
        }
    }
    let mut seen = vec![0; words];
    let variables = (geometry.cell_count()..geometry.constraint_count()).map(Variable::from_index);
    for (variable, digit) in variables.zip((0..incidence.side).cycle()) {
        let Some(left) = board.domain(variable).next() else { continue };
        seen.copy_from_slice(&places[digit * words..][..words]);
        let all_see_one = board.domain(variable).all(|member| {
            let peers = &geometry.peer_sets()[incidence.seats(member)[0].variable.index() * words..];
            seen.iter_mut().zip(peers).fold(0, |any, (seen, peers)| {
                *seen &= peers;
                any | *seen
            }) != 0
        });
        if all_see_one {
            let cells = seen
                .iter()
                .enumerate()
                .flat_map(|(word, &set)| positions(set).map(move |bit| word * 64 + bit));
            let targets = cells.map(|cell| incidence.first(Variable::from_index(cell), 1 << digit));
            let link = ChainLink { variable, left: Some(left), right: None }.spelt_out(incidence, &[]);
            return Some(chain_step(
                ChainKind::Whip,
                None,
                vec![link],
                targets.map(|id| incidence.candidate(id)),
            ));
        }
    }
    None
}
