//! `minimize`: tests for a minimal game of a kind, or erases a game down to one.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use crate::analysis::{Kind, Minimality, NotAGame};
use crate::certify::Prover;
use crate::engine::ProveError;
use crate::formats::puzzles::Record;
use crate::formats::spelling::Spelling;
use crate::report::answer::{Case, Describe, Question};
use crate::report::fields::{AsText, Format, Parts, condition_names, object, placed};
use crate::report::status::{Failure, Status, Verdict};
use crate::report::words::clues;
use crate::trusted::grid::{Kind as ConditionKind, Puzzle};

/// Which minimal game is left when givens are erased in a random order? It keeps every condition.
/// The text is that game's givens alone.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Minimize {
    /// The kind of game.
    pub kind: Kind,
    /// Erase nothing: say whether the puzzle is minimal, and which givens and conditions it can spare.
    pub test: bool,
    /// Decides the order in which givens are erased.
    pub seed: u64,
    /// Which of the seed's orders to take, from 0.
    pub number: u64,
}

impl Minimize {
    /// Erases in the first order of seed 0.
    pub fn new(kind: Kind) -> Self {
        Self { kind, test: false, seed: 0, number: 0 }
    }

    /// Erases one puzzle down in each of these orders, in place of [`Self::number`].
    #[cfg(feature = "cli")]
    pub(crate) fn ask_in_orders<'a>(
        &'a self,
        prover: Prover,
        place: crate::report::Place<'a>,
        record: &'a Record,
        numbers: std::ops::Range<u64>,
    ) -> Vec<crate::report::Answer<'a, Self>> {
        let asked = numbers.map(|number| (&record.puzzle, number)).collect_vec();
        let answer = |found| crate::report::Answer::new(self, prover, place, Some(record), found);
        self.erase_each(prover, &asked).map(answer).collect()
    }

    fn erase_each(
        &self,
        prover: Prover,
        asked: &[(&Puzzle, u64)],
    ) -> impl Iterator<Item = Result<Findings, Failure>> {
        let games = asked.iter().zip(prover.minimize_each(asked, self.kind, self.seed));
        games.map(move |((puzzle, _), game)| Findings::of_erasing(prover, puzzle, game?))
    }

    fn in_words(&self, puzzle: &Puzzle, minimality: &Minimality, spelling: &Spelling) -> String {
        let (kind, geometry) = (self.kind, puzzle.geometry());
        let under = geometry.conditions_in_brief().map(|all| format!(" under {all}")).unwrap_or_default();
        match minimality {
            Minimality::Minimal if under.is_empty() => format!("it is a {kind} game, and can spare no given"),
            Minimality::Minimal => format!("it is a {kind} game{under}, and can spare no given or condition"),
            Minimality::NotAGame(why) => format!("it is not a {kind} game{under}: {why}"),
            Minimality::Redundant(_) | Minimality::RedundantConditions { .. } => {
                let (givens, conditions) = minimality.spare();
                // In a setter's tool, erasing a dot would also bring its pair under a negative rule.
                let has_exemptions = geometry.conditions().iter().any(|condition| {
                    condition.kind >= ConditionKind::NonConsecutive && !condition.cells().is_empty()
                });
                let caveat = match conditions {
                    [_, ..] if has_exemptions => "; a pair that is exempt from a negative rule stays exempt",
                    _ => "",
                };
                let spare = clues(geometry, givens, conditions, spelling);
                format!("it stays a {kind} game{under} without any one of {spare}{caveat}")
            }
        }
    }
}

pub(crate) struct Findings {
    /// The game where one was made, and otherwise the input.
    puzzle: Puzzle,
    /// `None` if a game was made, and time ran out before its conditions were tested.
    minimality: Option<Minimality>,
}

impl Findings {
    fn of_input(puzzle: &Puzzle, minimality: Minimality) -> Self {
        Self { puzzle: puzzle.clone(), minimality: Some(minimality) }
    }

    fn of_erasing(prover: Prover, input: &Puzzle, game: Result<Puzzle, NotAGame>) -> Result<Self, Failure> {
        let game = match game {
            Ok(game) => game,
            Err(why) => return Ok(Self::of_input(input, Minimality::NotAGame(why))),
        };
        let minimality = match prover.spare_conditions(&game, prover.deadline()) {
            Err(ProveError::TimedOut) => None,
            spare => Some(Minimality::sparing(Vec::new(), spare?)),
        };
        Ok(Self { puzzle: game, minimality })
    }
}

impl Question for Minimize {
    type Input = Record;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        "source,line,puzzle,verdict,kind,givens,minimal,redundant,removed,error".split(',')
    }

    fn batch_size(&self, prover: Prover, record: &Record) -> usize {
        prover.games_in_a_batch(record.puzzle.geometry(), self.kind)
    }

    fn condition_columns(&self) -> impl Iterator<Item = &'static str> {
        "conditions,redundant_conditions".split(',')
    }
}

impl Describe for Minimize {
    type Findings = Findings;
    const VERDICTS: &str = "minimal,not-minimal,minimal-givens,stuck,multiple,unsolvable";

    fn examine(&self, prover: Prover, Record { puzzle, .. }: &Record) -> Result<Findings, Failure> {
        if self.test {
            return Ok(Findings::of_input(puzzle, prover.test_minimal(puzzle, self.kind)?));
        }
        let deadline = prover.deadline();
        let game = prover.minimize(puzzle, self.kind, self.seed, self.number)?;
        Findings::of_erasing(prover.until(deadline), puzzle, game)
    }

    fn examine_many(&self, prover: Prover, records: &[&Record], take: impl FnMut(Result<Findings, Failure>)) {
        let puzzles = records.iter().map(|record| &record.puzzle).collect_vec();
        if self.test {
            let tested = puzzles.iter().zip(prover.test_each(&puzzles, self.kind));
            tested.map(|(puzzle, found)| Ok(Findings::of_input(puzzle, found?))).for_each(take);
        } else {
            self.erase_each(prover, &puzzles.iter().map(|&puzzle| (puzzle, self.number)).collect_vec())
                .for_each(take);
        }
    }

    fn verdict(&self, found: &Findings) -> Verdict {
        let fails = |word| Verdict(word, Status::DoesNotHold);
        match found.minimality {
            Some(Minimality::Minimal) => Verdict("minimal", Status::Holds),
            Some(Minimality::NotAGame(NotAGame::Unsolvable)) => fails("unsolvable"),
            Some(Minimality::NotAGame(NotAGame::Multiple)) => fails("multiple"),
            Some(Minimality::NotAGame(NotAGame::Stuck)) => fails("stuck"),
            _ if self.test => fails("not-minimal"),
            _ => Verdict("minimal-givens", Status::Holds),
        }
    }

    fn text_is_data(&self) -> bool {
        !self.test
    }

    fn complaint(&self, found: &Findings, format: Format) -> Option<String> {
        let minimality = found.minimality.as_ref()?;
        let is_left_out =
            format == Format::Text && !self.test && matches!(minimality, Minimality::NotAGame(_));
        is_left_out.then(|| self.in_words(&found.puzzle, minimality, &Spelling::default()))
    }

    fn text(&self, case: Case<'_, Findings>, out: &mut Vec<u8>) -> io::Result<()> {
        let Findings { puzzle, minimality } = case.found;
        match minimality {
            Some(found) if self.test => {
                writeln!(
                    out,
                    "{}: {}: {}",
                    case.place,
                    case.verdict(),
                    self.in_words(puzzle, found, &case.input.spelling)
                )
            }
            Some(Minimality::NotAGame(_)) => Ok(()),
            _ => writeln!(out, "{puzzle}"),
        }
    }

    fn fields<'a>(&'a self, parts @ Parts { found, .. }: Parts<'a, Findings>) -> impl Serialize {
        let game = found.map(|found| &found.puzzle);
        let minimality = found.and_then(|found| found.minimality.as_ref());
        let (givens, conditions) = minimality.map(Minimality::spare).unwrap_or_default();
        object! {
            #[serde(flatten)] subject: parts.subject(game.or(parts.puzzle())),
            kind: AsText(self.kind),
            givens: game.map(Puzzle::given_count),
            minimal: minimality.map(|minimality| *minimality == Minimality::Minimal),
            redundant: placed(givens),
            redundant_conditions (optional): minimality.and(condition_names(game, conditions)),
        }
    }
}
