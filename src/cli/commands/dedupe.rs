//! `dedupe`: finds the puzzles that are copies of earlier ones.

use std::sync::{Condvar, Mutex, PoisonError};

use itertools::Itertools;

use crate::cli::batch::Batch;
use crate::cli::exit::{Stop, catching_panics};
use crate::cli::folders::Input;
use crate::cli::input::{self, Item};
use crate::cli::options::{BatchArgs, FormatArg, GridArgs};
use crate::cli::parallel::{Appetite, lock};
use crate::report::{Dedupe, Failure, Question, Status};

/// Find puzzles that are copies of earlier ones, under relabelling and the grid's symmetries
///
/// The inputs are compared in order, each with all before it. The exit code is 1 if there is a duplicate.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku dedupe train.csv test.csv --only duplicate\n  certoku dedupe bank.csv --only distinct --format input"
)]
pub(super) struct Args {
    /// A puzzle written out, a file of one or many, a folder, or - for standard input
    #[arg(required_unless_present = "stream", value_name = "INPUT")]
    inputs: Vec<Input>,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        if self.batch.shard.is_some() {
            return Err(
                Failure::input("dedupe takes no --shard, since a copy may lie in another shard").into()
            );
        }
        let (question, puzzles) =
            (Dedupe::default(), input::puzzles(&self.inputs, &self.grid, &self.format, &self.batch)?);
        let batch =
            Batch::begin(&question, &self.format, &self.batch)?.expecting_conditions(puzzles.has_conditions);
        let appetite = Appetite { batch_size: |_: &(usize, Item<'_>)| 1, pace: puzzles.pace };
        // Every thread finds forms, but they are compared in the order of the input.
        let (compared, turn) = (Mutex::new(0), Condvar::new());
        batch.for_each_chunk(
            puzzles.items.enumerate(),
            "puzzles",
            puzzles.is_single,
            &appetite,
            |chunk, output| {
                let items = chunk.as_slice();
                let mut answers = items
                    .iter()
                    .map(|(_, item)| {
                        let record = item.record.as_ref().map_err(|error| Failure::from(error.clone()));
                        let answer = record
                            .and_then(|record| catching_panics(|| question.prepare(item.place(), record)));
                        answer.unwrap_or_else(|why| question.unanswered(item.place(), why))
                    })
                    .collect_vec();
                let is_early =
                    |compared: &mut usize| items.first().is_some_and(|(first, _)| compared != first);
                let mut count =
                    turn.wait_while(lock(&compared), is_early).unwrap_or_else(PoisonError::into_inner);
                *count += items.len();
                turn.notify_all();
                answers.iter_mut().for_each(|answer| question.compare(answer));
                drop(count);
                for ((_, item), answer) in items.iter().zip(&mut answers) {
                    output.introduce(item, answer);
                    output.add(answer);
                }
            },
        )
    }
}
