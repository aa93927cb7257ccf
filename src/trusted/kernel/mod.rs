//! Checks evidence against the grid. Only this module can make a [`Certificate`].
//!
//! Everything that searches is untrusted, so a bug elsewhere can cost an answer but cannot give a
//! wrong one. The kernel has no `unsafe`, I/O, clock or solver, and relies only on `grid` and `conditions`.

mod auxiliaries;
mod board;
mod cases;
mod derivation;
mod machine;
mod model;
mod narrow;
mod rejection;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};

pub(crate) use derivation::Derivation;
pub(crate) use model::{check_escape, check_solution};
pub(crate) use rejection::{Flaw, Rejection};

use crate::trusted::grid::{Cited, Grid, Literal, Puzzle};
use crate::trusted::proof::{Argument, Evidence, Move};

/// What a certificate proves about its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// There is no solution.
    Unsolvable,
    /// There is no solution in which the assumptions hold.
    Refuted,
    /// There is a solution. There may be others.
    Solvable,
    /// There is exactly one solution.
    Unique,
    /// There is exactly one solution in which the assumptions hold. There may be others.
    UniqueIfAssumed,
    /// There are at least two solutions.
    Multiple,
    /// The conclusions of a trace that stops short of an answer follow from the assumptions.
    Deductions,
}

impl Claim {
    /// The name that certificates and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsolvable => "unsolvable",
            Self::Refuted => "refuted",
            Self::Solvable => "solvable",
            Self::Unique => "unique",
            Self::UniqueIfAssumed => "unique-if-assumed",
            Self::Multiple => "multiple",
            Self::Deductions => "deductions",
        }
    }
}

/// Evidence that the kernel has checked, with the puzzle that it speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    evidence: Evidence,
    /// What holds once the assumptions are added to the puzzle.
    claim: Claim,
    /// The solution that a trace arrives at.
    reached: Option<Box<Grid>>,
}

impl Certificate {
    /// What has been proved.
    pub fn claim(&self) -> Claim {
        // An assumption can make any puzzle unique, so it must show in the claim itself.
        match (self.claim, self.assumptions()) {
            (Claim::Unsolvable, [_, ..]) => Claim::Refuted,
            (Claim::Unique, [_, ..]) => Claim::UniqueIfAssumed,
            (claim, _) => claim,
        }
    }

    /// The start state, with its houses and conditions.
    pub fn puzzle(&self) -> &Puzzle {
        &self.evidence.puzzle
    }

    /// What is taken as true, beyond the start state. The claim holds only under these.
    pub fn assumptions(&self) -> &[Literal] {
        &self.evidence.assumptions
    }

    /// Checked solutions, all different.
    pub fn solutions(&self) -> &[Grid] {
        match &self.evidence.argument {
            Argument::Solutions { solutions, .. } | Argument::Cases { solutions, .. } => solutions,
            _ => self.reached.as_deref().map_or(&[], std::slice::from_ref),
        }
    }

    /// Whether it is proved that there is no solution beyond [`Self::solutions`].
    pub fn is_exhaustive(&self) -> bool {
        match &self.evidence.argument {
            Argument::Solutions { no_other, .. } => no_other.is_some(),
            _ => self.claim != Claim::Deductions,
        }
    }

    pub(crate) fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}

/// Checks the evidence, and works out from it alone what it proves.
pub(crate) fn check(evidence: Evidence) -> Result<Certificate, Rejection> {
    let Evidence { puzzle, assumptions, argument } = evidence;
    let claim = match argument {
        Argument::Trace(steps) => {
            let mut derivation = Derivation::new(puzzle, assumptions)?;
            steps.into_iter().try_for_each(|step| derivation.infer(step))?;
            return derivation.finish();
        }
        Argument::Local { ref support, ref proof } => {
            machine::start(&puzzle, &assumptions)?.refute(proof, Some(support))?;
            Claim::Unsolvable
        }
        Argument::Cases { .. } => {
            let mut checked =
                check_all(Level::new(), vec![Evidence { puzzle: &puzzle, assumptions, argument }]);
            return checked.next().unwrap_or(Err(Flaw::NoEvidence.into()));
        }
        Argument::Solutions { ref solutions, ref no_other } => {
            model::check_solutions(&puzzle, &assumptions, solutions)?;
            if let Some(proof) = no_other {
                let mut machine = machine::start(&puzzle, &assumptions)?;
                solutions.iter().for_each(|solution| machine.grant(&solution.negation()));
                machine.refute(proof, None)?;
            }
            match (solutions.len(), no_other) {
                (0, None) => return Err(Flaw::NoEvidence.into()),
                (0, Some(_)) => Claim::Unsolvable,
                (1, None) => Claim::Solvable,
                (1, Some(_)) => Claim::Unique,
                _ => Claim::Multiple,
            }
        }
    };
    Ok(Certificate { evidence: Evidence { puzzle, assumptions, argument }, claim, reached: None })
}

/// As [`check`] on each. Neighbouring trees of cases on one geometry are checked side by side.
pub(crate) fn check_all(
    vectors: Level,
    all: Vec<Evidence<&Puzzle>>,
) -> impl Iterator<Item = Result<Certificate, Rejection>> {
    let is_tree = |argument: &Argument| matches!(argument, Argument::Cases { .. });
    let trees: Vec<_> = all.iter().filter(|evidence| is_tree(&evidence.argument)).collect();
    let runs = trees.chunk_by(|one, other| one.puzzle.geometry() == other.puzzle.geometry());
    let claims: Vec<_> = runs.flat_map(|run| dispatch!(vectors, simd => cases::claims(simd, run))).collect();
    let mut claims = claims.into_iter();
    all.into_iter().map(move |Evidence { puzzle, assumptions, argument }| {
        if !is_tree(&argument) {
            return check(Evidence { puzzle: puzzle.clone(), assumptions, argument });
        }
        let claim = claims.next().ok_or(Flaw::NoEvidence)??;
        Ok(Certificate {
            evidence: Evidence { puzzle: puzzle.clone(), assumptions, argument },
            claim,
            reached: None,
        })
    })
}

/// Checks that `proof` refutes `facts` and `premises` with `support` alone. In it, lemma `k` is
/// premise `k`. The premises are taken on trust, so this makes no certificate.
pub(crate) fn check_step(
    puzzle: &Puzzle,
    facts: &[Literal],
    premises: &[&[Literal]],
    support: &Cited,
    proof: &[Move],
) -> Result<(), Rejection> {
    let mut machine = machine::start(puzzle, facts)?;
    for premise in premises {
        if !premise.iter().all(|literal| puzzle.geometry().has_candidate(literal.candidate)) {
            return Err(Flaw::OutsideGrid.into());
        }
        machine.grant(premise);
    }
    machine.refute(proof, Some(support))
}
