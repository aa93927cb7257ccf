//! One file for each command: its arguments, and the files that it reads and writes.

mod backdoors;
mod certify;
mod check;
mod crosscheck;
mod dedupe;
mod encode;
mod export;
mod generate;
mod import;
mod manual;
mod minimize;
mod rate;
mod refute;
mod solve;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};

use super::exit::Stop;
use crate::report::Status;

/// Proves things about Sudoku. Every verdict rests on evidence that a small kernel has checked.
#[derive(Parser)]
#[command(name = "certoku", version, max_term_width = 100, after_help = AFTER_HELP)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  certoku certify 1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1

Exit codes:
  0  everything asked holds
  1  something does not hold
  2  bad usage or unreadable input
  3  undecided: a time-out, or a trace that rests on an assumption
  4  a bug in certoku";

#[derive(Subcommand)]
enum Command {
    Certify(certify::Args),
    Refute(refute::Args),
    Verify(verify::Args),
    Check(check::Args),
    Encode(encode::Args),
    Import(import::Args),
    Export(export::Args),
    Solve(solve::Args),
    Rate(rate::Args),
    Backdoors(backdoors::Args),
    Minimize(minimize::Args),
    Generate(generate::Args),
    Dedupe(dedupe::Args),
    Crosscheck(crosscheck::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Cli {
    pub(super) fn run(self) -> Result<Status, Stop> {
        match self.command {
            Command::Certify(args) => args.run(),
            Command::Refute(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Encode(args) => args.run(),
            Command::Import(args) => args.run(),
            Command::Export(args) => args.run(),
            Command::Solve(args) => args.run(),
            Command::Rate(args) => args.run(),
            Command::Backdoors(args) => args.run(),
            Command::Minimize(args) => args.run(),
            Command::Generate(args) => args.run(),
            Command::Dedupe(args) => args.run(),
            Command::Crosscheck(args) => args.run(),
            Command::Completions(args) => args.run(Self::command()),
            Command::Man(args) => args.run(Self::command()),
        }
    }
}
