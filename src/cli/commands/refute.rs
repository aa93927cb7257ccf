//! `refute`: proves that assumptions lead to a contradiction, or shows how they can hold.

use std::path::PathBuf;

use crate::cli::exit::Stop;
use crate::cli::folders::{self, Input};
use crate::cli::options::EngineArgs;
use crate::cli::runs::ProofArgs;
use crate::report::{Refute, Status};
use crate::trusted::grid::Literal;

/// Prove that assumptions lead to a contradiction, or show a solution with them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku refute puzzle.sdk --assume r6c2=1 --explain\n  certoku refute puzzle.sdk --assume r2c3=9 --using c1n9,c6n9"
)]
pub(super) struct Args {
    /// A puzzle written out, a file, a folder, or - for standard input
    #[arg(required_unless_present = "stream")]
    input: Option<Input>,
    /// What to suppose, all at once, as in r6c2=1,r1c3<>7
    #[arg(long, required = true, value_name = "LITERALS", value_delimiter = ',')]
    assume: Vec<Literal>,
    /// Use these constraints and conditions alone, as in r6c2,r6n6,c2n6,b4n6,cage3
    #[arg(long, value_name = "CONSTRAINTS", value_delimiter = ',')]
    using: Option<Vec<String>>,
    /// Find a support from which no constraint can be dropped
    #[arg(long)]
    explain: bool,
    /// Save the evidence
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    common: ProofArgs<EngineArgs>,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let inputs = self.input.as_slice();
        let files = self.common.files(self.certificate.as_ref(), folders::each(inputs))?;
        let puzzles = self.common.puzzles(inputs)?;
        let prover = self.common.search.prover(puzzles.is_single);
        let question = Refute { assume: self.assume, using: self.using, explain: self.explain };
        self.common.begin(&question, files)?.ask(&question, prover, puzzles)
    }
}
