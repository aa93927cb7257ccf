//! `minimize`: tests for a minimal game of a kind, or erases a game down to one.

use std::num::NonZeroU64;

use crate::cli::exit::Stop;
use crate::cli::input::Item;
use crate::cli::output::Output;
use crate::cli::runs::AnalysisArgs;
use crate::cli::solving::KindArgs;
use crate::report::{Answer, Minimize, Question, Status};

const ONLY_GIVENS: &str =
    "a line shows only the givens; its game keeps all of the input's conditions, which --format json lists";

/// Erase a game down to a minimal one, or test whether it is minimal
///
/// A game is minimal if erasing any given or condition leaves something that is no longer a game of its kind.
/// Only givens are erased. Each game printed is certified to have one solution.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku minimize puzzle.sdk --rules totem --seed 7\n  certoku minimize collection.sdm --test"
)]
pub(super) struct Args {
    #[command(flatten)]
    kind: KindArgs,
    /// Erase nothing: say whether the puzzle is minimal, and which givens and conditions it can spare
    #[arg(long, conflicts_with = "count")]
    test: bool,
    /// Decides the order in which givens are erased
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Erase each puzzle down this many times, each in another order
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU64,
    #[command(flatten)]
    common: AnalysisArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let question = Minimize { kind: self.kind.kind(), test: self.test, seed: self.seed, number: 0 };
        let ((batch, puzzles), prover) = (self.common.begin(&question)?, self.common.timeout.prover());
        let tell = |output: &mut Output, item: &Item<'_>, answer: &Answer<'_, Minimize>| {
            output.add(answer);
            if answer.status() == Status::Holds && !self.test && item.has_conditions() {
                output.note_beside_text(ONLY_GIVENS);
            }
        };
        let count = self.count.get();
        if count == 1 {
            return batch.ask_and_tell(&question, prover, puzzles, tell);
        }
        batch.with_several_results("--count")?.for_each(
            puzzles.items,
            "puzzles",
            puzzles.is_single,
            |item, output| {
                let Ok(record) = &item.record else {
                    let answer = output.ask(&question, prover, &item);
                    return output.add(&answer);
                };
                let size = question.batch_size(prover, record);
                let orders = |first: u64| first..count.min(first.saturating_add(size as u64));
                let batches = (0..count).step_by(size).map(orders);
                for (index, mut answer) in batches
                    .flat_map(|orders| question.ask_in_orders(prover, item.place(), record, orders))
                    .enumerate()
                {
                    if index == 0 {
                        output.introduce(&item, &mut answer);
                    }
                    item.original().into_iter().for_each(|original| answer.keep(original));
                    tell(output, &item, &answer);
                    if answer.status() != Status::Holds {
                        break;
                    }
                }
            },
        )
    }
}
