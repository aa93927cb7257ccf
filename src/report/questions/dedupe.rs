//! `dedupe`: finds the puzzles that are copies of earlier ones.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use serde::Serialize;

use crate::canonical::Canonical;
use crate::certify::Prover;
use crate::formats::puzzles::Record;
use crate::report::answer::{Answer, Case, Describe, Question};
use crate::report::fields::{AsText, Parts, Place, object};
use crate::report::status::{Failure, Status, Verdict};
use crate::trusted::grid::{Geometry, Puzzle};

/// Is the puzzle a copy of one that this question was put to before? See [`Puzzle::canonical`] for what a copy is.
///
/// It remembers each puzzle that is not, in about 100 bytes for a classic one.
#[derive(Debug, Default)]
pub struct Dedupe {
    seen: Mutex<Seen>,
}

#[derive(Debug, Default)]
struct Seen {
    /// Where each form came first: the number of its source, and its line or 0.
    first: HashMap<Box<[u8]>, (u32, u32)>,
    sources: Vec<String>,
    /// The number of each set of rules, and the last that was looked up.
    rules: HashMap<String, u32>,
    last_rules: Option<(Arc<Geometry>, u32)>,
}

impl Seen {
    /// Equal for two puzzles exactly if their rules and their marks are. Two givens of a small grid share a byte.
    fn key(&mut self, puzzle: &Puzzle) -> Box<[u8]> {
        let geometry = puzzle.geometry();
        self.last_rules.take_if(|(known, _)| known != geometry);
        let (_, rules) = self.last_rules.get_or_insert_with(|| {
            let houses = geometry.house_cell_indices().sorted().dedup().collect_vec();
            let count = self.rules.len() as u32;
            let text = format!("{houses:?} {:?}", geometry.conditions().iter().sorted().collect_vec());
            (Arc::clone(geometry), *self.rules.entry(text).or_insert(count))
        });
        let mut key = rules.to_le_bytes().to_vec();
        if geometry.side() < 16 && !puzzle.has_pencil_marks() {
            let values =
                puzzle.all_marks().map(|marks| marks.single().map_or(0, |digit| digit.value() as u8));
            key.extend(values.chain([0]).tuples().map(|(one, other)| one << 4 | other));
        } else {
            key.extend(
                puzzle.all_marks().flat_map(|marks| {
                    marks.bits().to_le_bytes().into_iter().take(geometry.side().div_ceil(8))
                }),
            );
        }
        key[..].into()
    }
}

pub(crate) struct Findings {
    canonical: Canonical,
    duplicate_of: Option<(String, Option<usize>)>,
}

impl Findings {
    fn first_place(&self) -> Option<Place<'_>> {
        self.duplicate_of.as_ref().map(|(source, line)| Place::new(source, *line))
    }
}

impl Dedupe {
    /// The first half of [`Question::ask`], which needs no order: it finds the form.
    pub(crate) fn prepare<'a>(&'a self, place: Place<'a>, record: &'a Record) -> Answer<'a, Self> {
        let prover = Prover::default();
        Answer::new(self, prover, place, Some(record), self.examine(prover, record))
    }

    /// The second half: it looks the form up, and remembers it.
    pub(crate) fn compare(&self, answer: &mut Answer<'_, Self>) {
        let (Ok(found), Place { source, line }) = (&mut answer.found, answer.place) else { return };
        let seen = &mut *self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let key = seen.key(&found.canonical.puzzle);
        if let Some(&(source, line)) = seen.first.get(&key) {
            found.duplicate_of =
                Some((seen.sources[source as usize].clone(), (line > 0).then_some(line as usize)));
            return;
        }
        if seen.sources.last().is_none_or(|last| last != source) {
            seen.sources.push(source.to_owned());
        }
        seen.first.insert(
            key,
            (seen.sources.len() as u32 - 1, line.and_then(|line| line.try_into().ok()).unwrap_or(0)),
        );
    }
}

impl Question for Dedupe {
    type Input = Record;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        "source,line,puzzle,verdict,canonical,duplicate_of.source,duplicate_of.line,removed,error".split(',')
    }

    fn ask<'a>(&'a self, _: Prover, place: Place<'a>, record: &'a Record) -> Answer<'a, Self> {
        let mut answer = self.prepare(place, record);
        self.compare(&mut answer);
        answer
    }

    fn ask_many<'a>(
        &'a self,
        prover: Prover,
        inputs: &[(Place<'a>, &'a Record)],
        take: impl FnMut(Answer<'a, Self>),
    ) {
        inputs.iter().map(|&(place, record)| self.ask(prover, place, record)).for_each(take);
    }
}

impl Describe for Dedupe {
    type Findings = Findings;
    const VERDICTS: &str = "distinct,duplicate";

    fn examine(&self, _: Prover, record: &Record) -> Result<Findings, Failure> {
        Ok(Findings { canonical: record.puzzle.canonical()?, duplicate_of: None })
    }

    fn verdict(&self, found: &Findings) -> Verdict {
        match found.duplicate_of {
            Some(_) => Verdict("duplicate", Status::DoesNotHold),
            None => Verdict("distinct", Status::Holds),
        }
    }

    fn text(&self, case: Case<'_, Findings>, out: &mut Vec<u8>) -> io::Result<()> {
        case.write_heading(out)?;
        match case.found.first_place() {
            Some(first) => writeln!(out, " of {first}"),
            None => writeln!(out, " {}", case.found.canonical.puzzle),
        }
    }

    fn fields<'a>(&'a self, parts @ Parts { found, .. }: Parts<'a, Findings>) -> impl Serialize {
        object! {
            #[serde(flatten)] subject: parts.subject(parts.puzzle()),
            canonical: found.map(|found| AsText(&found.canonical.puzzle)),
            transformation: found.map(|found| &found.canonical.transformation),
            duplicate_of: found.and_then(Findings::first_place),
        }
    }
}
