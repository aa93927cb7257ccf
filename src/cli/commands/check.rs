//! `check`: re-checks certificates with the kernel alone.

use std::sync::Arc;

use itertools::{Either, Itertools};

use crate::certify::Prover;
use crate::cli::batch::Batch;
use crate::cli::certificates::{self, Stored};
use crate::cli::exit::Stop;
use crate::cli::folders::{self, Input};
use crate::cli::options::{BatchArgs, FormatArg, GridArgs};
use crate::cli::parallel::Appetite;
use crate::cli::{input, progress};
use crate::report::{Check, Failure, Question, Status};

/// Re-check certificates with the kernel alone, and print the whole claim
#[derive(clap::Args)]
#[command(after_help = "Example:\n  certoku check proof.json --puzzle puzzle.sdk\n\n\
    With --variant or --box, it fails unless the certificate has exactly those houses.")]
pub(super) struct Args {
    /// A file of one or many certificates, a folder, or - for standard input
    #[arg(required_unless_present = "stream", value_name = "CERTIFICATE")]
    certificates: Vec<Input>,
    /// Fail unless it is about this puzzle and its houses; a collection is matched in order
    #[arg(long, value_name = "INPUT", conflicts_with = "stream")]
    puzzle: Option<Input>,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

/// What a certificate must be about, or why there is no puzzle to match it with.
type Expected = Result<Arc<Check>, Failure>;

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        if self.puzzle.is_none() && !self.grid.remove.is_empty() {
            return Err(Failure::input("--remove changes the puzzle of --puzzle, which is missing").into());
        }
        let (pairs, anything) = (self.pairs()?, Check::default());
        progress::expect(folders::each(&self.certificates));
        let batch = Batch::begin(&anything, &self.format, &self.batch)?.without_puzzles()?;
        let prover = Prover::default();
        let batch_size = |(stored, _): &(Stored<'_>, _)| {
            stored.text.as_ref().map_or(1, |text| anything.batch_size(prover, text))
        };
        let pace = input::pace(&self.certificates).max(input::pace(self.puzzle.as_slice()));
        batch.for_each_chunk(pairs, "certificates", false, &Appetite { batch_size, pace }, |pairs, output| {
            output.answer_each(
                &anything,
                prover,
                pairs.as_slice(),
                |(Stored { place, text }, _)| (*place, text.as_deref().map_err(Clone::clone)),
                |output, (stored, expected), answer| match expected {
                    Ok(expected) => output.add(expected.narrow(answer)),
                    // A fault of the certificate itself is told before the lack of a puzzle.
                    Err(_) if answer.failure().is_some() => output.add(answer),
                    Err(failure) => output.add(&anything.unanswered(stored.place, failure.clone())),
                },
            );
        })
    }

    /// Each certificate with its puzzle. A puzzle that is left without one fails too.
    fn pairs(&self) -> Result<Box<dyn Iterator<Item = (Stored<'_>, Expected)> + Send + '_>, Failure> {
        let all = match self.batch.stream {
            true => Either::Left(certificates::on_lines(&self.certificates)),
            false => Either::Right(folders::each(&self.certificates).flat_map(certificates::in_file)),
        };
        let about = |item: input::Item<'_>| match &item.record {
            Ok(record) => Ok(Arc::new(Check { puzzle: Some(record.puzzle.clone()), houses: None })),
            Err(error) => Err(Failure::from(error.clone()).of(item.place()).of("--puzzle")),
        };
        let for_all = if let Some(argument) = &self.puzzle {
            let mut puzzles =
                input::puzzles(std::slice::from_ref(argument), &self.grid, &self.format, &self.batch)?;
            if !puzzles.is_single {
                return Ok(Box::new(all.zip_longest(puzzles.items).map(move |pair| {
                    let (stored, puzzle) = pair.left_and_right();
                    let missing = || Stored {
                        place: puzzle.as_ref().map(input::Item::place).unwrap_or_default(),
                        text: Err(Failure::rejected("this puzzle has no certificate")),
                    };
                    let none_left = || Err(Failure::rejected("--puzzle has no puzzle left for it"));
                    (stored.unwrap_or_else(missing), puzzle.map_or_else(none_left, about))
                })));
            }
            about(puzzles.items.next().ok_or_else(|| Failure::input("--puzzle: no puzzle found"))?)?
        } else {
            let is_constrained = self.grid.houses.boxes.is_some() || !self.grid.houses.variant.is_empty();
            Arc::new(Check {
                puzzle: None,
                houses: is_constrained.then(|| self.grid.houses.houses()).transpose()?,
            })
        };
        Ok(Box::new(all.map(move |stored| (stored, Ok(Arc::clone(&for_all))))))
    }
}
