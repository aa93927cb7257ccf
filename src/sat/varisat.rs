//! varisat, whose proofs come with LRAT hints.
//!
//! Its proofs are valid only from a fresh solver with no assumptions and no clause added after
//! `solve`. It has no time-out, but stops soon after its proof output reports an error.

use std::collections::HashMap;
use std::io;

use varisat::checker::{CheckedProofStep, CheckerData, ProofProcessor};
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::{CLAUSES_PER_CLOCK_CHECK, Solved, Stopped};
use crate::cnf::{ClauseId, Cnf, Lemma, Lit};
use crate::deadline::Deadline;

/// Solves the formula in a fresh solver, with a proof if there is no model.
pub(crate) fn solve(cnf: &Cnf, deadline: Deadline) -> Result<Solved, Stopped> {
    let mut recorder = Recorder { deadline, inputs: 0, ids: HashMap::new(), lemmas: Vec::new(), empty: None };
    let model = {
        let mut solver = Solver::new();
        solver.add_proof_processor(&mut recorder);
        load(&mut solver, cnf, deadline)?;
        run(&mut solver, deadline)?
    };
    match (model, recorder.empty) {
        (Some(model), _) => Ok(Solved::Satisfiable(model)),
        (None, Some(empty)) => {
            recorder.lemmas.push(Lemma { clause: Vec::new(), hints: vec![empty] });
            Ok(Solved::Unsatisfiable(recorder.lemmas))
        }
        (None, None) => Err(Stopped::Failed("varisat's proof has no empty clause".to_owned())),
    }
}

/// A solver that takes further clauses and assumptions between calls, and so gives no proofs.
pub(crate) struct Incremental {
    solver: Solver<'static>,
    deadline: Deadline,
}

impl Incremental {
    pub(crate) fn new(cnf: &Cnf, deadline: Deadline) -> Result<Self, Stopped> {
        let mut solver = Solver::new();
        // This is the one format that allows incremental use.
        solver.write_proof(Alarm(deadline), ProofFormat::Varisat);
        load(&mut solver, cnf, deadline)?;
        Ok(Self { solver, deadline })
    }

    pub(crate) fn add(&mut self, clause: &[Lit]) {
        self.solver.add_clause(&convert(clause));
    }

    /// The true variables of a model in which the assumptions hold, if there is one.
    pub(crate) fn model(&mut self, assumptions: &[Lit]) -> Result<Option<Vec<usize>>, Stopped> {
        self.deadline.check()?;
        self.solver.assume(&convert(assumptions));
        run(&mut self.solver, self.deadline)
    }

    /// After a call that found no model: assumptions that suffice for that. They need not be minimal.
    pub(crate) fn core(&self) -> Vec<Lit> {
        let core = self.solver.failed_core().unwrap_or_default();
        core.iter().map(|literal| Lit::new(literal.index(), literal.is_positive())).collect()
    }
}

fn convert(literals: &[Lit]) -> Vec<varisat::Lit> {
    literals
        .iter()
        .map(|literal| varisat::Lit::from_index(literal.variable(), literal.is_positive()))
        .collect()
}

fn load(solver: &mut Solver<'_>, cnf: &Cnf, deadline: Deadline) -> Result<(), Stopped> {
    for (index, clause) in cnf.clauses().enumerate() {
        if index % CLAUSES_PER_CLOCK_CHECK == 0 {
            deadline.check()?;
        }
        solver.add_clause(&convert(clause));
    }
    Ok(())
}

fn run(solver: &mut Solver<'_>, deadline: Deadline) -> Result<Option<Vec<usize>>, Stopped> {
    match solver.solve() {
        Ok(true) => {
            let model = solver.model().unwrap_or_default();
            Ok(Some(
                model.iter().filter(|literal| literal.is_positive()).map(|literal| literal.index()).collect(),
            ))
        }
        Ok(false) => Ok(None),
        Err(error) => {
            deadline.check()?;
            Err(Stopped::Failed(format!("varisat: {error}")))
        }
    }
}

/// A proof sink that fails once the deadline has passed.
struct Alarm(Deadline);

impl io::Write for Alarm {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check().map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Collects the steps that varisat would write as LRAT.
struct Recorder {
    deadline: Deadline,
    /// How many input clauses have been reported. They come in order.
    inputs: usize,
    ids: HashMap<u64, ClauseId>,
    lemmas: Vec<Lemma>,
    empty: Option<ClauseId>,
}

impl ProofProcessor for Recorder {
    fn process_step(&mut self, step: &CheckedProofStep<'_>, data: CheckerData<'_, '_>) -> anyhow::Result<()> {
        if self.empty.is_some() {
            return Ok(());
        }
        match *step {
            CheckedProofStep::AddClause { id, clause }
            | CheckedProofStep::DuplicatedClause { id, clause, .. }
            | CheckedProofStep::TautologicalClause { id, clause } => {
                self.ids.insert(id, ClauseId::Input(self.inputs));
                self.empty = clause.is_empty().then_some(ClauseId::Input(self.inputs));
                self.inputs += 1;
            }
            CheckedProofStep::AtClause { id, clause, propagations, .. } => {
                self.deadline.check()?;
                let literal = |literal: &varisat::Lit| {
                    Some(Lit::new(data.user_from_proof_var(literal.var())?.index(), literal.is_positive()))
                };
                let clause: Option<Vec<Lit>> = clause.iter().map(literal).collect();
                let hints: Option<Vec<ClauseId>> =
                    propagations.iter().map(|id| self.ids.get(id).copied()).collect();
                let (clause, hints) =
                    clause.zip(hints).ok_or_else(|| anyhow::anyhow!("unknown variable or clause"))?;
                let own = ClauseId::Lemma(self.lemmas.len());
                self.ids.insert(id, own);
                self.empty = clause.is_empty().then_some(own);
                self.lemmas.push(Lemma { clause, hints });
            }
            _ => {}
        }
        Ok(())
    }
}
