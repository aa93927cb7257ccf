//! `backdoors`: finds or tests T-backdoors, and tests whether they are strong.

use std::path::PathBuf;

use crate::cli::exit::Stop;
use crate::cli::files;
use crate::cli::runs::AnalysisArgs;
use crate::cli::solving::{self, WithArg, rules_parser};
use crate::report::{FindBackdoors, Status};
use crate::rules::Rules;
use crate::trusted::grid::Candidate;

/// Find or test T-backdoors: candidates which, once placed, let the rules finish the grid
///
/// Without --test it lists every backdoor of the least size. Each one, and each contradiction behind a
/// strong one, rests on a verified trace.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku backdoors puzzle.sdk --max-size 3\n  certoku backdoors puzzle.sdk --rules nrczt --test n6r6c2 --strong --traces proofs"
)]
pub(super) struct Args {
    /// The rules T
    #[arg(long, value_parser = rules_parser(), ignore_case = true, default_value = "totem")]
    rules: Rules,
    #[command(flatten)]
    with: WithArg,
    /// Let T have no whip or braid longer than this
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// Look for no backdoor larger than this
    #[arg(long, value_name = "K")]
    max_size: Option<usize>,
    /// Test this one set, as in n6r6c2,n6r9c6
    #[arg(long, value_name = "CANDIDATES", value_delimiter = ',')]
    test: Option<Vec<Candidate>>,
    /// Try to prove each member by refuting its rivals in its cell, row, column or box
    #[arg(long)]
    strong: bool,
    /// Save the traces in this folder, each named after what it assumes
    #[arg(long, visible_alias = "save", value_name = "FOLDER")]
    traces: Option<PathBuf>,
    #[command(flatten)]
    common: AnalysisArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let theory = solving::theory(self.rules, &self.with, self.max_length, 0);
        let question =
            FindBackdoors { theory, max_size: self.max_size, test: self.test, strong: self.strong };
        let (batch, puzzles) = self.common.begin(&question)?;
        let is_single = puzzles.is_single;
        batch.for_each(puzzles.items.zip(1_u64..), "puzzles", is_single, |(item, number), output| {
            let mut answer = output.ask(&question, self.common.timeout.prover(), &item);
            if let Some(folder) = &self.traces {
                let folder = if is_single { folder.clone() } else { folder.join(number.to_string()) };
                answer.save_traces(|name, trace| files::save_in(&folder, name, trace.as_bytes()).map(drop));
            }
            output.add(&answer);
        })
    }
}
