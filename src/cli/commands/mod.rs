//! One file for each command: its arguments, its work and its output.

mod backdoors;
mod certify;
mod check;
mod crosscheck;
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

use clap::Subcommand;

use super::exit::{Exit, Failure};

#[derive(Subcommand)]
pub(super) enum Command {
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
    Crosscheck(crosscheck::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    pub(super) fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Certify(args) => args.run(),
            Self::Refute(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Encode(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Rate(args) => args.run(),
            Self::Backdoors(args) => args.run(),
            Self::Minimize(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Crosscheck(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
