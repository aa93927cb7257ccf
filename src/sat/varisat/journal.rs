//! Reads varisat's own proof format, which names the reasons for each lemma by hashes of their clauses.
//!
//! varisat can turn this into LRAT itself, but it checks every lemma as it goes, which costs several times
//! the search. Here the hashes are looked up only once there is a refutation, and only where it needs them.

use varisat_internal_proof::binary_format::Parser;
use varisat_internal_proof::{ClauseHash, ProofStep, lit_hash};

use crate::cnf::{Cnf, Lit};
use crate::sat::Stopped;

/// The clauses that varisat has had since the formula, in order.
pub(super) struct Journal {
    /// The proof as it was written, less the models.
    pub(super) bytes: Vec<u8>,
    read: usize,
    /// Hashes are of varisat's inner names for the variables, which it reuses. The formula has the first.
    first_names: Vec<Option<varisat::Var>>,
    names: Vec<Option<varisat::Var>>,
    hash_bits: u32,
    pub(super) clauses: Cnf,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) hash: ClauseHash,
    /// How many leading bits the hashes of its reasons have.
    pub(super) hash_bits: u32,
    pub(super) reasons: Reasons,
}

#[derive(Clone, Copy)]
pub(super) enum Reasons {
    /// It was added to the formula, as the input with this number.
    Given(usize),
    One(ClauseHash),
    /// They are in the step that starts at this byte.
    At(usize),
}

impl Journal {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            bytes: Vec::new(),
            read: 0,
            first_names: vec![None; variables],
            names: vec![None; variables],
            hash_bits: ClauseHash::BITS,
            clauses: Cnf::default(),
            entries: Vec::new(),
        }
    }

    /// Takes in the steps written since the last call. `inputs` counts the clauses that were given.
    pub(super) fn catch_up(&mut self, inputs: &mut usize) -> Result<(), Stopped> {
        let (mut parser, mut bytes) = (Parser::default(), std::mem::take(&mut self.bytes));
        while self.read < bytes.len() {
            let (start, mut rest) = (self.read, &bytes[self.read..]);
            let step = parser.parse_step(&mut rest).map_err(unreadable)?;
            self.read = bytes.len() - rest.len();
            match step {
                ProofStep::SolverVarName { global, solver } if global.index() < self.names.len() => {
                    self.names[global.index()] = solver;
                    self.first_names[global.index()] = self.first_names[global.index()].or(solver);
                }
                ProofStep::ChangeHashBits { bits } => self.hash_bits = bits_in_use(bits),
                ProofStep::AddClause { clause } => {
                    self.push(clause, Reasons::Given(*inputs));
                    *inputs += 1;
                }
                ProofStep::AtClause { clause, .. } => self.push(clause, Reasons::At(start)),
                ProofStep::UnitClauses { units } => {
                    units.iter().for_each(|&(unit, reason)| self.push(&[unit], Reasons::One(reason)));
                }
                // A count has many models, and each is long.
                ProofStep::Model { .. } => {
                    bytes.drain(start..self.read);
                    self.read = start;
                }
                _ => {}
            }
        }
        self.bytes = bytes;
        Ok(())
    }

    fn push(&mut self, clause: &[varisat::Lit], reasons: Reasons) {
        self.clauses.push(clause.iter().map(|literal| Lit::new(literal.index(), literal.is_positive())));
        let hash = hash(&self.names, self.clauses.clause(self.entries.len()));
        self.entries.push(Entry { hash, hash_bits: self.hash_bits, reasons });
    }

    /// The hash of a clause of the formula, which must not repeat a literal.
    pub(super) fn input_hash(&self, clause: &[Lit]) -> ClauseHash {
        hash(&self.first_names, clause)
    }

    /// The hashes of the entry's reasons, in the order in which they propagate.
    pub(super) fn reasons(&self, entry: Entry, parser: &mut Parser) -> Result<Vec<ClauseHash>, Stopped> {
        Ok(match entry.reasons {
            Reasons::Given(_) => Vec::new(),
            Reasons::One(hash) => vec![hash],
            Reasons::At(start) => match parser.parse_step(&mut &self.bytes[start..]).map_err(unreadable)? {
                ProofStep::AtClause { propagation_hashes, .. } => propagation_hashes.to_vec(),
                _ => Vec::new(),
            },
        })
    }
}

/// Where `usize` has 32 bits, a shift in varisat wraps round, and it announces 64 more bits than it writes.
fn bits_in_use(announced: u32) -> u32 {
    announced.saturating_sub(1) % ClauseHash::BITS + 1
}

fn hash(names: &[Option<varisat::Var>], clause: &[Lit]) -> ClauseHash {
    let renamed = clause.iter().filter_map(|it| Some((*names.get(it.variable())?)?.lit(it.is_positive())));
    renamed.fold(0, |hash, literal| hash ^ lit_hash(literal))
}

fn unreadable(error: impl std::fmt::Display) -> Stopped {
    Stopped::Failed(format!("varisat's proof cannot be read: {error}"))
}
