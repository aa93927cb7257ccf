//! `rate`: gives the class and the ratings of a puzzle that has one solution.

use std::io::{self, Write};

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::analysis::{Grade, Rated, Rating};
use crate::certify::Prover;
use crate::formats::puzzles::Record;
use crate::report::answer::{Case, Describe, Question};
use crate::report::fields::{Parts, limit_name, object};
use crate::report::status::{Failure, Status, Verdict};
use crate::rules::Limit;
use crate::trusted::kernel::Claim;

/// How hard is the puzzle?
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rate {
    /// Which ratings to give, in order. The default is class, W, B, depth and BxB.
    pub ratings: Vec<Rating>,
    /// Try no chain longer than this. A rating that needs one is unknown.
    pub max_length: Option<usize>,
}

impl Default for Rate {
    fn default() -> Self {
        Self { ratings: Rating::USUAL.to_vec(), max_length: None }
    }
}

impl Rate {
    fn grades(&self, rated: Option<&Rated>) -> impl Iterator<Item = (Rating, Option<Grade>)> {
        self.ratings.iter().unique().map(move |&rating| (rating, rated.and_then(|rated| rated.grade(rating))))
    }

    fn limit(&self, rated: Option<&Rated>) -> Option<Limit> {
        self.grades(rated)
            .find_map(|(_, grade)| if let Grade::Unknown(limit) = grade? { Some(limit) } else { None })
    }
}

impl Question for Rate {
    type Input = Record;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        let ratings = self.grades(None).map(|(rating, _)| rating.name());
        ["source", "line", "puzzle", "verdict"]
            .into_iter()
            .chain(ratings)
            .chain(["limit", "removed", "error"])
    }
}

impl Describe for Rate {
    type Findings = Rated;
    const VERDICTS: &str = "unique,multiple,unsolvable";

    fn examine(&self, prover: Prover, record: &Record) -> Result<Rated, Failure> {
        Ok(prover.rate(&record.puzzle, &self.ratings, self.max_length)?)
    }

    fn verdict(&self, rated: &Rated) -> Verdict {
        Verdict::of_uniqueness(rated.claim())
    }

    fn tally(&self, rated: &Rated) -> Verdict {
        match self.limit(Some(rated)) {
            Some(_) => Verdict("cut short by a limit", Status::Undecided),
            None if rated.claim() == Claim::Unique => Verdict("rated", Status::Holds),
            None => self.verdict(rated),
        }
    }

    fn text(&self, case: Case<'_, Rated>, out: &mut Vec<u8>) -> io::Result<()> {
        let words =
            self.values(case.found).into_iter().map(|(rating, _, grade)| format!(" {rating}={grade}"));
        writeln!(out, "{}: {}{}", case.place, case.verdict(), words.format(""))
    }

    fn values(&self, rated: &Rated) -> Vec<(&'static str, usize, String)> {
        let value = |(rating, grade): (Rating, Option<Grade>)| {
            let (place, text) = match grade? {
                Grade::Class(rules) => (rules as usize, rules.to_string()),
                Grade::Technique(family) => (family as usize, family.to_string()),
                Grade::Level(level) => (level, level.to_string()),
                Grade::Infinite => (usize::MAX - 1, "infinite".to_owned()),
                Grade::Unknown(limit) => (usize::MAX, format!("unknown({})", limit_name(limit))),
            };
            Some((rating.name(), place, text))
        };
        self.grades(Some(rated)).filter_map(value).collect()
    }

    fn fields<'a>(&'a self, parts @ Parts { found: rated, .. }: Parts<'a, Rated>) -> impl Serialize {
        object! {
            #[serde(flatten)] subject: parts.subject(parts.puzzle()),
            #[serde(flatten)] grades: FieldForEach(self.grades(rated).collect()),
            limit (optional): self.limit(rated).map(limit_name),
        }
    }
}

struct FieldForEach(Vec<(Rating, Option<Grade>)>);

impl Serialize for FieldForEach {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = |grade| match grade {
            Some(Grade::Class(rules)) => rules.name().into(),
            Some(Grade::Technique(family)) => family.name().into(),
            Some(Grade::Level(level)) => level.into(),
            Some(Grade::Infinite) => "infinite".into(),
            Some(Grade::Unknown(_)) | None => Value::Null,
        };
        serializer.collect_map(self.0.iter().map(|&(rating, grade)| (rating.name(), value(grade))))
    }
}
