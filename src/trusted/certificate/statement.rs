//! The whole claim of a certificate, worked out from its evidence, as `check` prints it.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::trusted::grid::{ConditionId, Literal, StoredCondition};
use crate::trusted::kernel::{Certificate, Claim};
use crate::trusted::proof::{Argument, Inference};
use crate::trusted::text::plural;

impl Certificate {
    /// The conditions that a refutation was confined to; for one on the whole grid, all of them.
    pub fn cited_conditions(&self) -> Vec<ConditionId> {
        match &self.evidence().argument {
            Argument::Local { support, .. } => support.conditions.clone(),
            Argument::Solutions { no_other: Some(_), .. } => {
                self.puzzle().geometry().condition_ids().collect()
            }
            _ => Vec::new(),
        }
    }

    /// What a trace places and removes outside all of its hypotheses.
    pub fn conclusions(&self) -> Vec<Literal> {
        let Argument::Trace(steps) = &self.evidence().argument else { return Vec::new() };
        let (mut conclusions, mut hypotheses) = (Vec::new(), Vec::new());
        for step in steps {
            let concluded = match &step.inference {
                Inference::Deduce { clause, .. } => clause.iter().copied().exactly_one().ok(),
                Inference::Suppose(hypothesis) => {
                    hypotheses.push(*hypothesis);
                    None
                }
                Inference::Retract => hypotheses.pop().map(|hypothesis| !hypothesis),
                Inference::Abandon => hypotheses.pop().and(None),
            };
            conclusions.extend(concluded.filter(|_| hypotheses.is_empty()));
        }
        conclusions
    }
}

/// What is proved, and everything on which that depends. Its fields are those of the JSON result.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Statement {
    claim: &'static str,
    variant: String,
    puzzle: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<StoredCondition>,
    /// The same in words, one to a line.
    #[serde(skip)]
    condition_lines: Vec<String>,
    removed: Vec<String>,
    assumptions: Vec<String>,
    /// Two at most.
    solutions: Vec<String>,
    count: usize,
    count_exact: bool,
    /// The constraints and conditions to which a local refutation is confined.
    #[serde(skip_serializing_if = "Option::is_none")]
    support: Option<Vec<String>>,
    /// What a trace concludes outside all hypotheses.
    #[serde(skip_serializing_if = "Option::is_none")]
    conclusions: Option<Vec<String>>,
}

impl Statement {
    pub(crate) fn new(certificate: &Certificate) -> Self {
        let (puzzle, geometry) = (certificate.puzzle(), certificate.puzzle().geometry());
        let line = |(id, condition)| format!("{}: {condition}", geometry.condition_name(id));
        Self {
            claim: certificate.claim().name(),
            variant: geometry.describe(),
            puzzle: puzzle.to_string(),
            conditions: geometry.stored_conditions(),
            condition_lines: geometry.conditions_with_ids().map(line).collect(),
            removed: texts(puzzle.removed()),
            assumptions: texts(certificate.assumptions()),
            solutions: texts(certificate.solutions().iter().take(2)),
            count: certificate.solutions().len(),
            count_exact: certificate.is_exhaustive(),
            support: match &certificate.evidence().argument {
                Argument::Local { support, .. } => {
                    Some(geometry.cited_names(&support.constraints, &support.conditions))
                }
                _ => None,
            },
            conclusions: (certificate.claim() == Claim::Deductions).then(|| texts(certificate.conclusions())),
        }
    }
}

/// A sentence, and under it everything on which the claim depends.
impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = match (self.count, self.count_exact) {
            (0, false) => "the conclusions are true of every solution".to_owned(),
            (0, true) => "there is no solution".to_owned(),
            (1, true) => "there is exactly one solution".to_owned(),
            (count, true) => format!("there are exactly {count} solutions"),
            (count, false) => format!("the puzzle has at least {}", plural(count, "solution")),
        };
        let assuming = if self.assumptions.is_empty() { "" } else { " in which the assumptions hold" };
        write!(f, "{}: {sentence}{assuming}", self.claim)?;
        let rows = [
            ("variant", self.variant.clone()),
            ("puzzle", self.puzzle.clone()),
            ("removed", self.removed.join(",")),
            ("assumptions", self.assumptions.join(",")),
            ("support", self.support.iter().flatten().join(",")),
            ("conclusions", self.conclusions.iter().flatten().join(",")),
        ];
        let solutions = self.solutions.iter().map(|solution| ("solution", solution.clone()));
        let conditions = self.condition_lines.iter().map(|line| ("condition", line.clone()));
        let mut shown =
            rows.into_iter().chain(conditions).chain(solutions).filter(|(_, value)| !value.is_empty());
        shown.try_for_each(|(name, value)| write!(f, "\n  {name:<12}{value}"))
    }
}

pub(crate) fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
