//! `backdoors`: finds or tests T-backdoors, and tests whether they are strong.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::analysis::{BackdoorTest, Backdoors, Focus, Strength};
use crate::certify::Prover;
use crate::formats::puzzles::Record;
use crate::report::answer::{Answer, Case, Describe, Question};
use crate::report::fields::{AsText, Parts, limit_name, object, texts};
use crate::report::status::{Failure, Status, Verdict};
use crate::report::words::{listed, numbering, plural};
use crate::rules::{Limit, Theory};
use crate::trusted::grid::{Candidate, Puzzle};
use crate::trusted::kernel::Claim;

/// Which smallest sets of candidates, once placed, let the rules finish the grid?
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FindBackdoors {
    /// The rules.
    pub theory: Theory,
    /// Look for no backdoor larger than this.
    pub max_size: Option<usize>,
    /// Test this one set, and search for none.
    pub test: Option<Vec<Candidate>>,
    /// Try to prove each member by refuting its rivals.
    pub strong: bool,
}

impl FindBackdoors {
    /// Asks for every backdoor of the least size.
    pub fn new(theory: impl Into<Theory>) -> Self {
        Self { theory: theory.into(), max_size: None, test: None, strong: false }
    }
}

impl Answer<'_, FindBackdoors> {
    /// Hands `save` a file name and the text of each trace that the answer rests on. If a trace cannot be
    /// made or saved, that failure becomes the answer.
    pub fn save_traces(&mut self, mut save: impl FnMut(&str, &str) -> Result<(), Failure>) {
        let (Some(record), Ok(found)) = (self.input, &self.found) else { return };
        let sets = match &found.sets {
            Sets::Test(_, BackdoorTest::NotUnique) => &[],
            Sets::Test(set, _) => std::slice::from_ref(set),
            Sets::Search(search) => search.found(),
        };
        let focuses = found.strengths.iter().flatten().flat_map(|strength| strength.focuses());
        let rivals = focuses.flat_map(|focus| &focus.refuted).unique().map(std::slice::from_ref);
        // The solver takes the same steps each time, so the traces are made again and not kept in memory.
        let saved = sets.iter().map(Vec::as_slice).chain(rivals).try_for_each(|set| {
            let assumptions = set.iter().map(|candidate| candidate.placed()).collect_vec();
            let resolution = self.prover.solve(&record.puzzle, self.question.theory, &assumptions)?;
            if let Some(limit) = resolution.limit() {
                return Err(Failure::new(Status::Undecided, format!("{limit} while saving the traces")));
            }
            let name = if set.is_empty() { "unaided".to_owned() } else { set.iter().join("-") };
            save(&format!("{name}.txt"), &resolution.to_sudorules())
        });
        if let Err(failure) = saved {
            self.found = Err(failure);
        }
    }
}

impl Question for FindBackdoors {
    type Input = Record;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        (["source", "line", "puzzle", "verdict", "rules", "size", "backdoors", "exhaustive"].into_iter())
            .chain(["strong", "focus", "strong_backdoors"].into_iter().filter(|_| self.strong))
            .chain(["limit", "removed", "error"])
    }
}

impl Describe for FindBackdoors {
    type Findings = Findings;
    const VERDICTS: &str = "found,backdoor,not-backdoor,strong,not-strong,multiple,unsolvable";

    fn examine(&self, prover: Prover, Record { puzzle, .. }: &Record) -> Result<Findings, Failure> {
        let (theory, deadline) = (self.theory, prover.deadline());
        let sets = match &self.test {
            Some(set) => {
                Sets::Test(set.iter().copied().unique().collect(), prover.test_backdoor(puzzle, theory, set)?)
            }
            None => Sets::Search(prover.backdoors(puzzle, theory, self.max_size)?),
        };
        let strengths =
            self.strong.then(|| prover.until(deadline).strengths(puzzle, theory, sets.backdoors()));
        Ok(Findings { strengths: strengths.transpose()?, sets })
    }

    fn verdict(&self, found: &Findings) -> Verdict {
        match (found.sets.not_unique(), &found.sets) {
            (Some(claim), _) => Verdict::of_uniqueness(claim),
            _ if found.limit().is_some() => Verdict::UNDECIDED,
            _ if found.sets.backdoors().is_empty() => Verdict("not-backdoor", Status::DoesNotHold),
            _ if self.strong && found.has_strong() == Some(true) => Verdict("strong", Status::Holds),
            _ if self.strong => Verdict("not-strong", Status::DoesNotHold),
            (_, Sets::Test(..)) => Verdict("backdoor", Status::Holds),
            (_, Sets::Search(_)) => Verdict("found", Status::Holds),
        }
    }

    fn text(&self, case: Case<'_, Findings>, out: &mut Vec<u8>) -> io::Result<()> {
        if !case.style.alone {
            write!(out, "{}: ", case.place)?;
        }
        let headline = match &case.found.sets {
            Sets::Search(search) => search_headline(search, self.theory),
            Sets::Test(set, result) => test_headline(set, result, self.theory),
        };
        writeln!(out, "{}: {headline}", case.verdict())?;
        if !self.strong && self.test.is_none() {
            let mut sets = case.found.sets.backdoors().iter().filter(|set| !set.is_empty());
            sets.try_for_each(|set| writeln!(out, "{}", set.iter().format(",")))?;
        }
        for (set, strength) in case.found.strengths().filter(|(set, _)| !set.is_empty()) {
            let is = match strength.is_strong() {
                Some(true) => "is strong",
                Some(false) => "is not strong",
                None => "may be strong, but time ran out",
            };
            writeln!(out, "{} {is}:", set.iter().format(","))?;
            for focus in strength.focuses() {
                let name = case.input.puzzle.geometry().constraint_name(focus.constraint);
                writeln!(out, "  focus {name} {}", what_it_shows(focus))?;
            }
        }
        let has_names = self.test.is_some() || case.found.sets.backdoors().iter().any(|set| !set.is_empty());
        if let Some(numbering) = numbering(&case.input.spelling).filter(|_| has_names && case.style.alone) {
            writeln!(out, "In these names, {numbering}.")?;
        }
        Ok(())
    }

    fn fields<'a>(&'a self, parts @ Parts { found, .. }: Parts<'a, Findings>) -> impl Serialize {
        let (puzzle, sets) = (parts.puzzle(), found.map(|found| &found.sets));
        let backdoors = sets.map_or(&[][..], Sets::backdoors);
        object! {
            #[serde(flatten)] subject: parts.subject(puzzle),
            rules: found.map(|_| AsText(self.theory)),
            size: backdoors.first().map(Vec::len),
            backdoors: backdoors.iter().map(texts).collect_vec(),
            exhaustive: sets.is_some_and(|sets| sets.limit().is_none() && sets.not_unique().is_none()),
            size_at_least (optional): match sets {
                Some(Sets::Search(search)) => search.limit().map(|_| search.least_possible_size()),
                _ => None,
            },
            reason (optional): match sets {
                Some(Sets::Test(_, BackdoorTest::NotMinimal(_))) => Some("not-minimal"),
                Some(Sets::Test(_, BackdoorTest::Stuck)) => Some("stuck"),
                Some(Sets::Test(_, BackdoorTest::Contradiction)) => Some("contradiction"),
                _ => None,
            },
            #[serde(flatten)] strength: self.strong.then(|| strength_fields(puzzle, found)),
            limit (optional): found.and_then(Findings::limit).map(limit_name),
        }
    }
}

const NEEDS_UNIQUE: &str = "only a puzzle with exactly one solution has backdoors.";

enum Sets {
    Search(Backdoors),
    Test(Vec<Candidate>, BackdoorTest),
}

impl Sets {
    fn backdoors(&self) -> &[Vec<Candidate>] {
        match self {
            Self::Search(search) => search.found(),
            Self::Test(set, BackdoorTest::Backdoor) => std::slice::from_ref(set),
            Self::Test(..) => &[],
        }
    }

    fn limit(&self) -> Option<Limit> {
        if let Self::Search(search) = self { search.limit() } else { None }
    }

    /// The verdict on a puzzle that was not searched.
    fn not_unique(&self) -> Option<Claim> {
        match self {
            Self::Search(search) => Some(search.claim()).filter(|&claim| claim != Claim::Unique),
            Self::Test(_, result) => (*result == BackdoorTest::NotUnique).then_some(Claim::Multiple),
        }
    }
}

pub(crate) struct Findings {
    sets: Sets,
    /// One for each backdoor, if they were asked for.
    strengths: Option<Vec<Strength>>,
}

impl Findings {
    fn strengths(&self) -> impl Iterator<Item = (&Vec<Candidate>, &Strength)> + Clone {
        self.sets.backdoors().iter().zip(self.strengths.iter().flatten())
    }

    fn strong_ones(&self) -> impl Iterator<Item = (&Vec<Candidate>, &Strength)> {
        self.strengths().filter(|(_, strength)| strength.is_strong() == Some(true))
    }

    /// Whether one of the backdoors is strong, unless a limit leaves that open.
    fn has_strong(&self) -> Option<bool> {
        let has_strong = self.strong_ones().next().is_some();
        (has_strong || self.limit().is_none()).then_some(has_strong)
    }

    fn limit(&self) -> Option<Limit> {
        let is_unsettled = self.strengths().any(|(_, strength)| strength.is_strong().is_none());
        self.sets.limit().or(is_unsettled.then_some(Limit::Time))
    }
}

fn test_headline(set: &[Candidate], result: &BackdoorTest, rules: Theory) -> String {
    let then = match result {
        BackdoorTest::Backdoor => "solves the puzzle, and with less it does not",
        BackdoorTest::NotMinimal(less) if less.is_empty() => "solves the puzzle, but it does so unaided",
        BackdoorTest::NotMinimal(less) => {
            &format!("solves the puzzle, but {} is enough", less.iter().join(","))
        }
        BackdoorTest::NotUnique => return NEEDS_UNIQUE.to_owned(),
        BackdoorTest::Stuck => "gets stuck",
        BackdoorTest::Contradiction => "reaches a contradiction",
    };
    format!("with {}, {rules} {then}.", set.iter().join(","))
}

fn what_it_shows(focus: &Focus) -> String {
    let candidate = focus.candidate;
    match (focus.stuck, &focus.refuted[..]) {
        (Some(rival), _) => format!("fails: {rival} leads to no contradiction"),
        _ if focus.timed_out => "is undecided: time ran out".to_owned(),
        (None, []) => format!("proves {candidate}: it has no rival"),
        (None, [rival]) => format!("proves {candidate}: {rival} leads to a contradiction"),
        (None, rivals) => format!("proves {candidate}: {} each lead to a contradiction", listed(rivals)),
    }
}

fn search_headline(search: &Backdoors, rules: Theory) -> String {
    let (count, least) = (plural(search.found().len(), "backdoor"), search.least_possible_size());
    match (search.size(), search.limit()) {
        (Some(0), _) => format!("{rules} solves the puzzle unaided, so the backdoor size is 0."),
        (Some(size), None) => {
            format!("{count} of size {size} for {rules}. There is no other, and no smaller one.")
        }
        (Some(size), Some(limit)) => {
            format!("{count} of size {size} for {rules}, and no smaller one. There may be more: {limit}.")
        }
        (None, Some(limit)) => format!("{limit}. The backdoor size for {rules} is at least {least}."),
        (None, None) => NEEDS_UNIQUE.to_owned(),
    }
}

fn strength_fields<'a>(puzzle: Option<&'a Puzzle>, found: Option<&'a Findings>) -> impl Serialize {
    let name = |focus: &Focus| puzzle.map(|puzzle| puzzle.geometry().constraint_name(focus.constraint));
    let strong_ones = || found.into_iter().flat_map(Findings::strong_ones);
    let proving = strong_ones().flat_map(|(_, strength)| strength.focuses()).filter(|focus| focus.proves());
    let tried = found.into_iter().flat_map(Findings::strengths).flat_map(|(_, strength)| strength.focuses());
    object! {
        strong: found.and_then(Findings::has_strong),
        focus: proving.map(name).unique().collect_vec(),
        strong_backdoors: strong_ones().map(|(set, _)| texts(set)).collect_vec(),
        focuses_tried: tried.unique_by(|focus| (focus.candidate, focus.constraint)).map(|focus| object! {
            candidate: AsText(focus.candidate),
            focus: name(focus),
            proves: (!focus.timed_out).then(|| focus.proves()),
            refuted: texts(&focus.refuted),
            stuck: focus.stuck.map(AsText),
        }).collect_vec(),
    }
}
