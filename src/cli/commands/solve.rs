//! `solve`: solves by rules, and prints the trace once it is verified.

use std::path::PathBuf;

use crate::cli::exit::Stop;
use crate::cli::folders::{self, Input};
use crate::cli::options::TimeoutArg;
use crate::cli::runs::ProofArgs;
use crate::cli::solving::{self, WithArg, rules_parser};
use crate::report::{Solve, Status};
use crate::rules::Rules;
use crate::trusted::grid::Literal;

/// Solve by rules and print the trace, verified
///
/// The trace is in SudoRules notation, or with --format json in the JSON trace format; verify reads both.
/// Reaching a solution or a contradiction is exit 0. If the rules get stuck, the trace ends with the state
/// reached and the exit code is 1.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku solve puzzle.sdk --rules whips --max-length 7\n  certoku solve puzzle.sdk --assume r6c2=1 --format json\n  certoku solve puzzle.sdk --rules singles --trial 2\n  certoku solve puzzle.sdk --steps 1\n  certoku solve puzzle.sdk --rules g-whips --with sk-loop,tridagon"
)]
pub(super) struct Args {
    /// A puzzle written out, a file of one or many, a folder, or - for standard input
    #[arg(required_unless_present = "stream", value_name = "INPUT")]
    inputs: Vec<Input>,
    /// The rules to use [default: nrczt, or totem with --trial and no --max-length]
    #[arg(long, value_parser = rules_parser(), ignore_case = true)]
    rules: Option<Rules>,
    #[command(flatten)]
    with: WithArg,
    /// Use no whip or braid longer than this
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// Allow trial and error, with hypotheses nested this deep
    #[arg(long, value_name = "DEPTH", default_value_t = 0)]
    trial: u8,
    /// Take these as true at the start, as in r6c2=1,r1c3<>7
    #[arg(long, value_name = "LITERALS", value_delimiter = ',')]
    assume: Vec<Literal>,
    /// Stop after this many steps, with exit 0; one step is a hint
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
    /// Save the proof of each trace, one certificate to a line
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    common: ProofArgs<TimeoutArg>,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let usual = if self.trial > 0 && self.max_length.is_none() { Rules::Totem } else { Rules::Nrczt };
        let theory = solving::theory(self.rules.unwrap_or(usual), &self.with, self.max_length, self.trial);
        let files = self.common.files(self.certificate.as_ref(), folders::each(&self.inputs))?;
        let puzzles = self.common.puzzles(&self.inputs)?;
        let (question, prover) =
            (Solve { theory, assume: self.assume, max_steps: self.steps }, self.common.search.prover());
        self.common.begin(&question, files)?.ask(&question, prover, puzzles)
    }
}
