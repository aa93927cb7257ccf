//! A tree of cases as text, with each node before its branches: `r1c2=5 ! r3c4=1 #0 !`.
//!
//! A placement splits the case, and is followed by the branch in which it holds and then the one in
//! which it does not. `!` is a contradiction, and `#0` is the first solution.

use crate::trusted::grid::{Geometry, Literal};
use crate::trusted::kernel::Flaw;
use crate::trusted::proof::Node;

pub(super) fn read(text: &str, geometry: &Geometry) -> Result<Vec<Node>, String> {
    if !geometry.allows_cases() {
        return Err(Flaw::NoPlaceForCases.to_string());
    }
    let (mut tree, mut unwritten) = (vec![Node::Refuted], vec![0]);
    for (word, number) in text.split_ascii_whitespace().zip(1_usize..) {
        let fault = |why: &dyn std::fmt::Display| format!("case {number}: {why}");
        let place = unwritten.pop().ok_or_else(|| fault(&"the tree is already whole"))?;
        tree[place] = match word.strip_prefix('#') {
            Some(index) => {
                Node::Solved(index.parse().map_err(|_| fault(&"a solution's number is expected after #"))?)
            }
            None if word == "!" => Node::Refuted,
            None => match geometry.literal(word).map_err(|error| fault(&error))? {
                Literal { holds: false, .. } => return Err(fault(&"a split is written as a placement")),
                Literal { candidate, .. } => {
                    let first = tree.len();
                    tree.extend([Node::Refuted; 2]);
                    unwritten.extend([first + 1, first]);
                    let cell = geometry.cell_index(candidate.cell) as u8;
                    Node::Split { cell, digit: candidate.digit, first: first as u32 }
                }
            },
        };
    }
    if unwritten.is_empty() { Ok(tree) } else { Err("the tree of cases is cut short".to_owned()) }
}
