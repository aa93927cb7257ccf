//! Writes a certificate out as a CNF and a refutation, for outside checkers.

use std::collections::HashSet;
use std::io::{self, Write};

use super::replay::Replay;
use crate::cnf::{ClauseId, Cnf, Lemma, trim};
use crate::encode::{blocking_clause, to_lit};
use crate::formats::dimacs::write;
use crate::trusted::kernel::{Certificate, Claim};
use crate::trusted::proof::{Argument, Inference};

/// An unsatisfiable CNF in the plain numbering, and its refutation.
///
/// The CNF has the facts of the start state, the assumptions, the rules that the proof uses, and a
/// clause that blocks each solution. For a trace that stops short, one clause denies its conclusions.
#[derive(Clone, Debug)]
pub struct Export {
    variables: usize,
    cnf: Cnf,
    lemmas: Vec<Lemma>,
}

impl Export {
    /// Writes the CNF, with no comments, since some checkers reject them.
    pub fn write_cnf(&self, out: &mut dyn Write) -> io::Result<()> {
        write::cnf(out, self.variables, &self.cnf)
    }

    /// Writes the refutation with its hints.
    pub fn write_lrat(&self, out: &mut dyn Write) -> io::Result<()> {
        write::lrat(out, self.cnf.len(), &self.lemmas)
    }

    /// Writes the refutation without hints.
    pub fn write_drat(&self, out: &mut dyn Write) -> io::Result<()> {
        write::drat(out, &self.lemmas)
    }
}

impl Certificate {
    /// The proof in propositional form. `None` if there is nothing to refute: the certificate has
    /// solutions only, or is of a trace that concludes nothing.
    pub fn export(&self) -> Option<Export> {
        let (puzzle, geometry) = (self.puzzle(), self.puzzle().geometry());
        let mut replay = Replay::new(puzzle, self.assumptions());
        let mut denials: Vec<_> =
            self.solutions().iter().map(|solution| blocking_clause(puzzle, solution)).collect();
        if self.claim() == Claim::Deductions {
            let conclusions = Some(self.conclusions()).filter(|conclusions| !conclusions.is_empty())?;
            denials.push(conclusions.into_iter().map(|conclusion| to_lit(geometry, !conclusion)).collect());
        }
        let denials: Vec<ClauseId> = denials.into_iter().map(|clause| replay.input(clause)).collect();
        let stated = replay.input_count();
        match &self.evidence().argument {
            Argument::Solutions { .. } | Argument::Cases { .. } => {
                denials.iter().for_each(|&denial| replay.grant(denial));
                replay.play(&self.no_other()?);
            }
            Argument::Local { proof, .. } => replay.play(proof),
            Argument::Trace(steps) => {
                steps.iter().for_each(|step| infer(&mut replay, &step.inference));
                denials.iter().for_each(|&denial| replay.hint(denial));
            }
        }
        let variables = replay.variables();
        let (inputs, lemmas) = replay.finish()?;
        let mut lemmas = trim(lemmas);
        // The start state and the denials say what is proved, so they stay even if the proof can do without them.
        let mut places = vec![None; inputs.len()];
        let mut cnf = Cnf::default();
        let mut place_of = |index: usize| {
            *places[index].get_or_insert_with(|| {
                cnf.push(inputs[index].iter().copied());
                cnf.len() - 1
            })
        };
        let denials: HashSet<ClauseId> = denials.into_iter().collect();
        let is_denial = |index| denials.contains(&ClauseId::Input(index));
        (0..stated)
            .filter(|&index| inputs[index].len() == 1 || is_denial(index))
            .for_each(|index| _ = place_of(index));
        for hint in lemmas.iter_mut().flat_map(|lemma| &mut lemma.hints) {
            if let ClauseId::Input(index) = hint {
                *index = place_of(*index);
            }
        }
        Some(Export { variables, cnf, lemmas })
    }
}

fn infer(replay: &mut Replay<'_>, inference: &Inference) {
    match inference {
        Inference::Deduce { clause, proof, .. } => {
            replay.open();
            clause.iter().for_each(|&literal| replay.suppose(!literal));
            replay.play(proof);
            replay.close();
        }
        Inference::Suppose(literal) => {
            replay.open();
            replay.suppose(*literal);
        }
        Inference::Retract => replay.close(),
        Inference::Abandon => replay.abandon(),
    }
}
