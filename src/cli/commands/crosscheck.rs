//! `crosscheck`: compares the rule solver with every engine.

use std::path::PathBuf;

use crate::cli::exit::Stop;
use crate::cli::files;
use crate::cli::runs::AnalysisArgs;
use crate::cli::solving::{self, WithArg, rules_parser};
use crate::report::{CrosscheckRules, Status};
use crate::rules::Rules;

/// Compare the rule solver with every engine
///
/// For each puzzle it runs the rule solver, verifies every step and every contradiction with each engine in
/// turn, and compares the ending with the certified verdict. A disagreement is a bug in certoku: the exit
/// code is 4, and a small trace that shows it is saved.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku crosscheck collection.sdm\n  certoku generate --box 2x3 --count 50 | certoku crosscheck - --rules braids"
)]
pub(super) struct Args {
    /// The rule sets to run, one after the other [default: nrczt with whips up to 10; then pick, or above
    /// side 9 singles with --trial 1]
    #[arg(long, value_parser = rules_parser(), ignore_case = true, value_delimiter = ',')]
    rules: Vec<Rules>,
    #[command(flatten)]
    with: WithArg,
    /// Use no whip or braid longer than this
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// Allow trial and error, with hypotheses nested this deep
    #[arg(long, value_name = "DEPTH", default_value_t = 0, requires = "rules")]
    trial: u8,
    /// Where to save the trace of a disagreement
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    save: PathBuf,
    #[command(flatten)]
    common: AnalysisArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let theories =
            self.rules.iter().map(|&rules| solving::theory(rules, &self.with, self.max_length, self.trial));
        let question = CrosscheckRules {
            theories: theories.collect(),
            max_length: self.max_length,
            exotics: self.with.exotics.clone(),
        };
        let (batch, puzzles) = self.common.begin(&question)?;
        batch.for_each(puzzles.items, "puzzles", puzzles.is_single, |item, output| {
            let mut answer = output.ask(&question, self.common.timeout.prover(), &item);
            answer.save_reproducer(
                |name, trace| files::save_in(&self.save, name, trace.as_bytes()),
                |path| format!("`certoku verify --strict --engine all {path}`"),
            );
            output.add(&answer);
        })
    }
}
