//! `check` and `import`: have the kernel check evidence from outside, and give its whole claim.

use std::io::{self, Write};

use serde::Serialize;

use crate::certify::Prover;
use crate::exchange::ImportError;
use crate::report::answer::{Answer, Case, Describe, Question};
use crate::report::fields::{Parts, Place, object};
use crate::report::status::{Failure, Status, Verdict};
use crate::trusted::certificate::Statement;
use crate::trusted::grid::Puzzle;
use crate::trusted::kernel::Certificate;
use crate::trusted::variant::Houses;

const BYTES_IN_A_BATCH: usize = 1 << 18;
const MAX_BATCH: usize = 1024;

/// Does the evidence prove its claim? The kernel alone decides, and the prover is not used.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Check {
    /// Reject it unless it is about this puzzle and its houses.
    pub puzzle: Option<Puzzle>,
    /// With no puzzle given, reject it unless it has exactly these houses.
    pub houses: Option<Houses>,
}

impl Check {
    /// The record of what an [`Import`](crate::Import) gave. [`Failure::of_import`] words its errors.
    pub fn imported<'a>(
        &'a self,
        place: Place<'a>,
        result: Result<Certificate, Failure>,
    ) -> Answer<'a, Self> {
        let found = result.and_then(|certificate| self.require_subject(certificate));
        Answer::new(self, Prover::default(), place, Some(""), found)
    }

    /// Holds an answer, which another `Check` gave, to what this one requires.
    #[cfg(feature = "cli")]
    pub(crate) fn narrow<'a, 'b>(&self, answer: &'b mut Answer<'a, Self>) -> &'b Answer<'a, Self> {
        if let Ok(Err(failure)) = answer.found.as_ref().map(|certificate| self.require_match(certificate)) {
            answer.found = Err(failure);
        }
        answer
    }

    fn require_subject(&self, certificate: Certificate) -> Result<Certificate, Failure> {
        self.require_match(&certificate).map(|()| certificate)
    }

    fn require_match(&self, certificate: &Certificate) -> Result<(), Failure> {
        match (&self.puzzle, &self.houses) {
            (Some(puzzle), _) => certificate.require_puzzle(puzzle).map_err(Failure::rejected),
            (None, Some(houses)) => certificate.require_houses(houses).map_err(Failure::rejected),
            (None, None) => Ok(()),
        }
    }
}

impl Failure {
    /// Why an outside solver's file of this name is not accepted.
    pub fn of_import(source: &str, error: ImportError) -> Self {
        match error {
            ImportError::Unreadable(error) => {
                Self::input(error.reason().clone()).of(Place::new(source, error.line()))
            }
            ImportError::Rejected(why) => Self::rejected(why).of(source),
        }
    }
}

impl Question for Check {
    type Input = str;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        "source,line,verdict,claim,variant,puzzle,removed,assumptions,count,count_exact,error".split(',')
    }

    fn batch_size(&self, _: Prover, json: &str) -> usize {
        (BYTES_IN_A_BATCH / json.len().max(1)).clamp(1, MAX_BATCH)
    }
}

impl Describe<str> for Check {
    type Findings = Certificate;
    const VERDICTS: &str = "accepted,rejected";

    fn examine(&self, _: Prover, json: &str) -> Result<Certificate, Failure> {
        self.require_subject(Certificate::from_json(json)?)
    }

    fn examine_many(&self, prover: Prover, texts: &[&str], take: impl FnMut(Result<Certificate, Failure>)) {
        if let [only] = texts {
            // It may be huge, and a batch copies its evidence.
            return [self.examine(prover, only)].into_iter().for_each(take);
        }
        Certificate::from_each_json(texts)
            .into_iter()
            .map(|checked| self.require_subject(checked?))
            .for_each(take);
    }

    fn verdict(&self, _: &Certificate) -> Verdict {
        Verdict("accepted", Status::Holds)
    }

    fn certificate(certificate: &Certificate) -> Option<&Certificate> {
        Some(certificate)
    }

    fn text(&self, case: Case<'_, Certificate, str>, out: &mut Vec<u8>) -> io::Result<()> {
        writeln!(out, "{}: {}: {}", case.place, case.verdict(), Statement::new(case.found))
    }

    fn fields<'a>(&'a self, parts: Parts<'a, Certificate, str>) -> impl Serialize {
        object! {
            #[serde(flatten)] place: parts.place,
            verdict: parts.verdict,
            #[serde(flatten)] claim: parts.found.map(Statement::new),
            error (optional): parts.error,
        }
    }
}
