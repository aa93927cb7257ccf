//! Writes a certificate as JSON. Only the reader needs to be trusted, so this stands outside `trusted`.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::value::{RawValue, to_raw_value};

use crate::deadline::Deadline;
use crate::lanes::{self, Effort};
use crate::trusted::certificate::fields::{
    Action, NEWEST_FORMAT, Stored, StoredHouse, StoredStep, format_for,
};
use crate::trusted::certificate::texts;
use crate::trusted::grid::{Cited, Constraint, Geometry, House, Literal};
use crate::trusted::kernel::{self, Certificate};
use crate::trusted::proof::{Argument, Evidence, Inference, Move, Node, ProvedStep};
use crate::trusted::text::json_line;
use crate::trusted::variant::{BoxShape, Houses};

/// How large a tree of cases is sought in place of a proof.
const MAX_FRESH_NODES: usize = 10_000;

impl Certificate {
    /// The certificate as one line of JSON, in the first format that can hold it.
    pub fn to_json(&self) -> String {
        let houses = WrittenHouses::of(self.puzzle().geometry());
        let mut stored = self.stored(houses.all.as_deref());
        if let Some(proof) = self.no_other() {
            stored.proof = Some(proof_text(&proof, self.puzzle().geometry()));
        }
        json_line(&stored)
    }

    /// The same claim in format 2, in about 300 bytes for a typical puzzle.
    ///
    /// It names the usual houses by the shape of their boxes. Where it can, it has a tree of cases in
    /// place of a proof with hints.
    ///
    /// ```
    /// use certoku::{Certificate, Claim, Prover, Puzzle};
    ///
    /// let puzzle: Puzzle = "1..4.4..2..3.3.1".parse()?;
    /// let json = Prover::default().certify(&puzzle)?.certificate().to_compact_json();
    /// assert_eq!(Certificate::from_json(&json)?.claim(), Claim::Unique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_compact_json(&self) -> String {
        if let Some(certificate) = self.by_cases() {
            return certificate.to_compact_json();
        }
        let geometry = self.puzzle().geometry();
        let houses = WrittenHouses::of(geometry);
        let mut stored = self.stored(houses.further.as_deref());
        (stored.format, stored.boxes) = (NEWEST_FORMAT, Some(houses.boxes.to_string()));
        match &self.evidence().argument {
            Argument::Cases { tree, .. } => stored.cases = Some(cases_text(tree, geometry)),
            Argument::Solutions { no_other: Some(proof), .. } => {
                stored.proof = Some(proof_text(proof, geometry))
            }
            _ => {}
        }
        json_line(&stored)
    }

    /// The same solutions with a tree of cases, if this has a proof that there is no other and a tree is found.
    fn by_cases(&self) -> Option<Self> {
        let Evidence { puzzle, assumptions, argument } = self.evidence();
        let Argument::Solutions { solutions, no_other: Some(_) } = argument else { return None };
        let effort = Effort { limit: solutions.len() + 1, nodes: MAX_FRESH_NODES, deadline: Deadline::NEVER };
        let fits = assumptions.is_empty() && puzzle.geometry().allows_cases();
        let argument = fits.then(|| lanes::search_one(lanes::vectors(), puzzle, effort))??;
        let certificate =
            kernel::check(Evidence { puzzle: puzzle.clone(), assumptions: Vec::new(), argument }).ok()?;
        certificate.is_exhaustive().then_some(certificate)
    }

    /// Every field but the refutation of any other solution.
    fn stored<'a>(&self, houses: Option<&'a RawValue>) -> Stored<'a> {
        let evidence @ Evidence { puzzle, assumptions, argument } = self.evidence();
        let geometry = &**puzzle.geometry();
        let mut stored = Stored {
            format: format_for(evidence),
            claim: self.claim().name().to_owned(),
            puzzle: puzzle.to_string(),
            removed: if puzzle.has_pencil_marks() { texts(puzzle.removed()) } else { Vec::new() },
            assumptions: texts(assumptions),
            side: geometry.side(),
            boxes: None,
            houses,
            conditions: geometry.stored_conditions(),
            solutions: Vec::new(),
            support: None,
            proof: None,
            cases: None,
            steps: None,
        };
        match argument {
            Argument::Solutions { solutions, .. } | Argument::Cases { solutions, .. } => {
                stored.solutions = texts(solutions)
            }
            Argument::Local { support, proof } => {
                stored.support = Some(names(support, geometry));
                stored.proof = Some(proof_text(proof, geometry));
            }
            Argument::Trace(steps) => {
                stored.steps = Some(steps.iter().map(|step| stored_step(step, geometry)).collect())
            }
        }
        stored
    }
}

/// A geometry's houses as JSON.
struct WrittenHouses {
    geometry: Arc<Geometry>,
    all: Option<Box<RawValue>>,
    boxes: BoxShape,
    /// Those that `boxes` does not stand for, if there are any.
    further: Option<Box<RawValue>>,
}

impl WrittenHouses {
    /// A collection shares one geometry, and writing its houses costs more than finding a proof.
    fn of(geometry: &Arc<Geometry>) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<Rc<WrittenHouses>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|last| !Arc::ptr_eq(&last.geometry, geometry));
            Rc::clone(last.get_or_insert_with(|| Rc::new(Self::new(geometry))))
        })
    }

    fn new(geometry: &Arc<Geometry>) -> Self {
        let (side, all) = (geometry.side(), geometry.houses());
        let beyond = |boxes| {
            let usual = Houses::default().with_boxes(boxes).geometry(side).ok()?;
            Some((boxes, all.strip_prefix(usual.houses())?))
        };
        // Boxes of one row add nothing to the rows and columns, with which every geometry starts.
        let (boxes, further) = BoxShape::all(side)
            .find_map(beyond)
            .unwrap_or((BoxShape { rows: 1, columns: side }, &all[2 * side..]));
        let written = |houses: &[House]| {
            let stored =
                |house: &House| StoredHouse { name: house.name.clone(), cells: texts(house.cells()) };
            to_raw_value(&houses.iter().map(stored).collect::<Vec<_>>()).ok().filter(|_| !houses.is_empty())
        };
        Self { geometry: Arc::clone(geometry), all: written(all), boxes, further: written(further) }
    }
}

fn cases_text(tree: &[Node], geometry: &Geometry) -> String {
    let (mut text, mut unwritten) = (String::new(), vec![0]);
    while let Some(node) = unwritten.pop() {
        // Writing to a string cannot fail.
        let _ = match tree.get(node as usize) {
            Some(&Node::Split { cell, digit, first }) => {
                unwritten.extend([first + 1, first]);
                write!(text, "{} ", geometry.cell_at(cell.into()).with(digit).placed())
            }
            Some(Node::Solved(index)) => write!(text, "#{index} "),
            Some(Node::Refuted) | None => text.write_str("! "),
        };
    }
    text.pop();
    text
}

fn stored_step(step: &ProvedStep, geometry: &Geometry) -> StoredStep {
    let plain = |action, literals: &[Literal]| StoredStep {
        line: step.line,
        rule: step.rule.to_string(),
        action,
        literals: texts(literals),
        support: None,
        proof: None,
    };
    match &step.inference {
        Inference::Deduce { clause, support, proof } => StoredStep {
            support: support.as_ref().map(|support| names(support, geometry)),
            proof: Some(proof_text(proof, geometry)),
            ..plain(Action::Deduce, clause)
        },
        Inference::Suppose(literal) => plain(Action::Suppose, &[*literal]),
        Inference::Retract => plain(Action::Retract, &[]),
        Inference::Abandon => plain(Action::Abandon, &[]),
    }
}

fn proof_text(proof: &[Move], geometry: &Geometry) -> String {
    let mut text = String::new();
    for next in proof {
        // Writing to a string cannot fail.
        let _ = match *next {
            Move::Suppose(literal) => write!(text, "( {literal} "),
            Move::Also(literal) => write!(text, "{literal} "),
            Move::Use(Constraint::Cell(cell)) => write!(text, "{cell} "),
            Move::Use(constraint) => write!(text, "{} ", geometry.constraint_name(constraint)),
            Move::Recall(id) => write!(text, "#{} ", id.0),
            Move::SupposeAuxiliary(auxiliary) => write!(text, "( {auxiliary} "),
            Move::AlsoAuxiliary(auxiliary) => write!(text, "{auxiliary} "),
            Move::Apply(number) => write!(text, "@{number} "),
            Move::Add { sum, times } => write!(text, "{times}*{sum} "),
            Move::Derive => write!(text, "; "),
            Move::Define => write!(text, "] "),
            Move::Close => write!(text, ") "),
        };
    }
    text.pop();
    text
}

fn names(support: &Cited, geometry: &Geometry) -> Vec<String> {
    geometry.cited_names(&support.constraints, &support.conditions)
}
