//! What the fields of a stored certificate mean as evidence.

use std::sync::Arc;

use itertools::Itertools;

use super::fields::{Action, Stored, StoredStep};
use super::{cases, moves};
use crate::trusted::grid::{Candidate, Digit, DigitSet, Geometry, Grid, Puzzle};
use crate::trusted::proof::{Argument, Evidence, Inference, ProvedStep};

fn parse_all<T, E: ToString>(
    names: &[String],
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, String> {
    names.iter().map(|name| parse(name).map_err(|error| error.to_string())).collect()
}

impl Stored<'_> {
    pub(super) fn evidence(&self, geometry: Arc<Geometry>) -> Result<Evidence, String> {
        let mut puzzle = read_line(&self.puzzle, &geometry).map_err(|why| format!("puzzle: {why}"))?;
        let as_shown = puzzle.clone();
        for candidate in parse_all(&self.removed, str::parse::<Candidate>)? {
            puzzle.remove(candidate).map_err(|error| error.to_string())?;
        }
        if puzzle != as_shown && !puzzle.givens().eq(as_shown.givens()) {
            return Err("`removed` changes the givens that `puzzle` shows".to_owned());
        }
        let proof = self.proof.as_ref().map(|text| moves::read(text, &geometry)).transpose()?;
        let grid = |text: &str| {
            Grid::from_puzzle(&read_line(text, &geometry)?).ok_or_else(|| "it has an empty cell".to_owned())
        };
        let solutions = || parse_all(&self.solutions, grid).map_err(|why| format!("a solution: {why}"));
        let argument = match (&self.steps, &self.support, proof, &self.cases, &self.solutions[..]) {
            (Some(steps), None, None, None, []) => {
                let step = |(step, number): (&StoredStep, usize)| {
                    step.proved(&geometry).map_err(|why| format!("step {number}: {why}"))
                };
                Argument::Trace(steps.iter().zip(1..).map(step).try_collect()?)
            }
            (None, Some(support), Some(proof), None, []) => Argument::Local {
                support: geometry.cited(support).map_err(|error| error.to_string())?,
                proof,
            },
            (None, None, no_other, None, _) => Argument::Solutions { solutions: solutions()?, no_other },
            (None, None, None, Some(text), _) => {
                Argument::Cases { solutions: solutions()?, tree: cases::read(text, &geometry)? }
            }
            _ => {
                return Err(
                    "the evidence must be `solutions` with `proof` or `cases`, or `support` and `proof`, or `steps`"
                        .to_owned(),
                );
            }
        };
        Ok(Evidence {
            assumptions: parse_all(&self.assumptions, |name| geometry.literal(name))?,
            puzzle,
            argument,
        })
    }
}

/// Reads exactly what `Puzzle` and `Grid` print, so that no reading is left to guess.
fn read_line(text: &str, geometry: &Arc<Geometry>) -> Result<Puzzle, String> {
    let digits: Option<Vec<DigitSet>> = if geometry.has_symbols() {
        text.chars()
            .map(|symbol| {
                if symbol == '.' {
                    Some(geometry.digits())
                } else {
                    Digit::from_symbol(symbol).map(DigitSet::only)
                }
            })
            .collect()
    } else {
        let number = |word: &str| Digit::new(word.parse().ok()?).map(DigitSet::only);
        text.split(' ').map(|word| if word == "." { Some(geometry.digits()) } else { number(word) }).collect()
    };
    let puzzle = digits.and_then(|marks| Puzzle::from_marks(Arc::clone(geometry), marks));
    puzzle.ok_or_else(|| format!("it is not a {0}x{0} grid on one line", geometry.side()))
}

impl StoredStep {
    fn proved(&self, geometry: &Geometry) -> Result<ProvedStep, String> {
        let literals = parse_all(&self.literals, |name| geometry.literal(name))?;
        let inference = match (self.action, &literals[..], &self.support, &self.proof) {
            (Action::Deduce, _, support, Some(proof)) => Inference::Deduce {
                support: support
                    .as_ref()
                    .map(|names| geometry.cited(names).map_err(|error| error.to_string()))
                    .transpose()?,
                proof: moves::read(proof, geometry)?,
                clause: literals,
            },
            (Action::Suppose, &[literal], None, None) => Inference::Suppose(literal),
            (Action::Retract, [], None, None) => Inference::Retract,
            (Action::Abandon, [], None, None) => Inference::Abandon,
            _ => return Err("its fields do not fit its action".to_owned()),
        };
        Ok(ProvedStep { line: self.line, rule: self.rule.clone().into(), inference })
    }
}
