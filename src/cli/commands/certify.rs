//! `certify`: proves that a puzzle has no solution, one, or several.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::cli::exit::Stop;
use crate::cli::folders::{self, Input};
use crate::cli::options::EngineArgs;
use crate::cli::runs::ProofArgs;
use crate::report::{Certify, Format, Status};

/// Prove that a puzzle has no solution, one, or several
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku certify puzzle.sdk --certificate proof.json\n  certoku certify collection.sdm --format csv"
)]
pub(super) struct Args {
    /// A puzzle written out, a file of one or many, a folder, or - for standard input
    #[arg(required_unless_present = "stream", value_name = "INPUT")]
    inputs: Vec<Input>,
    /// Count the solutions, up to this many
    #[arg(long, value_name = "LIMIT")]
    count: Option<NonZeroUsize>,
    /// Say what is wrong with each broken puzzle [default: only if there is one puzzle]
    #[arg(long, visible_alias = "diagnose", overrides_with = "no_explain")]
    explain: bool,
    /// Give the verdict alone, even for one puzzle
    #[arg(long)]
    no_explain: bool,
    /// Fail if anything in the input that may matter is not read
    #[arg(long)]
    strict: bool,
    /// Save the evidence, one certificate to a line
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Save it in format 2, in about 300 bytes for a typical puzzle
    #[arg(long, requires = "certificate")]
    compact: bool,
    #[command(flatten)]
    common: ProofArgs<EngineArgs>,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let files = self.common.files(self.certificate.as_ref(), folders::each(&self.inputs))?;
        let puzzles = self.common.puzzles(&self.inputs)?;
        // A script should get the same columns from one puzzle as from many.
        let explains = self.explain
            || (puzzles.is_single
                && matches!(self.common.format.of_results(), Some(Format::Text | Format::Json)));
        let explain = if self.no_explain { Some(false) } else { explains.then_some(true) };
        let question = Certify { count: self.count, explain, strict: self.strict };
        let prover = self.common.search.prover(puzzles.is_single);
        self.common.begin(&question, files)?.compact(self.compact).ask(&question, prover, puzzles)
    }
}
