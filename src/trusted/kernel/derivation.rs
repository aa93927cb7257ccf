//! Checks a trace one inference at a time.

use super::machine::{self, Machine};
use super::{Certificate, Claim, Flaw, Rejection, check_solution};
use crate::trusted::grid::{Cell, Grid, Literal, Puzzle};
use crate::trusted::proof::{Argument, Evidence, Inference, ProvedStep};

/// The inferences accepted so far, and the state that they lead to.
pub(crate) struct Derivation {
    puzzle: Puzzle,
    assumptions: Vec<Literal>,
    steps: Vec<ProvedStep>,
    /// One rejection is final.
    machine: Result<Box<dyn Machine>, Rejection>,
}

impl Derivation {
    pub(crate) fn new(puzzle: Puzzle, assumptions: Vec<Literal>) -> Result<Self, Rejection> {
        let machine = Ok(machine::start(&puzzle, &assumptions)?);
        Ok(Self { puzzle, assumptions, steps: Vec::new(), machine })
    }

    pub(crate) fn infer(&mut self, step: ProvedStep) -> Result<(), Rejection> {
        let machine = self.machine.as_mut().map_err(|rejection| rejection.clone())?;
        if let Err(rejection) = apply(machine.as_mut(), &step.inference) {
            let rejection = rejection.within("step", self.steps.len());
            self.machine = Err(rejection.clone());
            return Err(rejection);
        }
        self.steps.push(step);
        Ok(())
    }

    /// Reads the claim off the final state.
    pub(crate) fn finish(self) -> Result<Certificate, Rejection> {
        let Self { puzzle, assumptions, steps, machine } = self;
        let machine = machine?;
        if machine.depth() > 0 {
            return Err(Flaw::LeftOpen.into());
        }
        let geometry = puzzle.geometry();
        let placed =
            |cell: Cell| geometry.digits().iter().find(|&digit| machine.knows(cell.with(digit).placed()));
        let filled = geometry
            .cells()
            .map(placed)
            .collect::<Option<_>>()
            .and_then(|digits| Grid::new(geometry.side(), digits));
        let (claim, reached) = match filled {
            _ if machine.is_contradictory() => (Claim::Unsolvable, None),
            Some(grid) => {
                check_solution(&puzzle, &assumptions, &grid)?;
                (Claim::Unique, Some(grid))
            }
            None => (Claim::Deductions, None),
        };
        Ok(Certificate {
            evidence: Evidence { puzzle, assumptions, argument: Argument::Trace(steps) },
            claim,
            reached: reached.map(Box::new),
        })
    }
}

fn apply(machine: &mut dyn Machine, inference: &Inference) -> Result<(), Rejection> {
    match inference {
        Inference::Deduce { clause, support, proof } => {
            machine.open()?;
            clause.iter().try_for_each(|&literal| machine.suppose(!literal))?;
            machine.refute(proof, support.as_ref())?;
            machine.close()?;
        }
        Inference::Suppose(literal) => {
            machine.open()?;
            machine.suppose(*literal)?;
        }
        Inference::Retract => machine.close()?,
        Inference::Abandon => machine.abandon()?,
    }
    Ok(())
}
