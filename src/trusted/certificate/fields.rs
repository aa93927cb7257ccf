//! The JSON fields of a certificate.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::trusted::grid::StoredCondition;
use crate::trusted::proof::{Argument, Evidence, Inference, Move};

pub(crate) const NEWEST_FORMAT: u64 = 2;

/// The first format that can hold the evidence, with every house and move spelt out.
pub(crate) fn format_for(evidence: &Evidence) -> u64 {
    let is_plain = |proof: &Vec<Move>| {
        proof.iter().all(|next| {
            matches!(next, Move::Suppose(_) | Move::Also(_) | Move::Use(_) | Move::Recall(_) | Move::Close)
        })
    };
    let has_plain_moves = match &evidence.argument {
        Argument::Solutions { no_other, .. } => no_other.iter().all(is_plain),
        Argument::Cases { .. } => true,
        Argument::Local { proof, .. } => is_plain(proof),
        Argument::Trace(steps) => steps.iter().all(|step| match &step.inference {
            Inference::Deduce { proof, .. } => is_plain(proof),
            _ => true,
        }),
    };
    if has_plain_moves && evidence.puzzle.geometry().conditions().is_empty() { 1 } else { 2 }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stored<'a> {
    pub(crate) format: u64,
    /// A label. The kernel works the claim out for itself, and the two must match.
    pub(crate) claim: String,
    pub(crate) puzzle: String,
    /// Pencil marks: the candidates that the open cells lack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) removed: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) assumptions: Vec<String>,
    pub(crate) side: usize,
    /// A shape such as `3x3`. It stands for the rows, the columns and those boxes, which `houses` then leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) boxes: Option<String>,
    /// A list of [`StoredHouse`].
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub(crate) houses: Option<&'a RawValue>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) conditions: Vec<StoredCondition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) solutions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) support: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) proof: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cases: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) steps: Option<Vec<StoredStep>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredHouse {
    pub(crate) name: String,
    pub(crate) cells: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredStep {
    pub(crate) line: usize,
    pub(crate) rule: String,
    pub(crate) action: Action,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) literals: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) support: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) proof: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Action {
    Deduce,
    Suppose,
    Retract,
    Abandon,
}
