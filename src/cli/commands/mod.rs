//! One file for each command: its arguments, its work and its output.

mod certify;
mod check;
mod encode;
mod export;
mod import;
mod manual;
mod refute;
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
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
