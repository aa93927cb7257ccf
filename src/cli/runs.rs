//! The two sets of options with which most commands end, and the runs that they start.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::batch::Batch;
use super::exit::Stop;
use super::files::{self, OutputFile, ResultFiles};
use super::folders::Input;
use super::input::{self, Puzzles};
use super::options::{BatchArgs, FormatArg, GridArgs, TimeoutArg};
use crate::report::{Failure, Question};

/// For a command that analyses puzzles, and has no certificate or picture.
#[derive(Args)]
pub(super) struct AnalysisArgs {
    /// A puzzle written out, a file of one or many, a folder, or - for standard input
    #[arg(required_unless_present = "stream", value_name = "INPUT")]
    inputs: Vec<Input>,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    pub(super) timeout: TimeoutArg,
    #[command(flatten)]
    batch: BatchArgs,
}

impl AnalysisArgs {
    pub(super) fn begin(&self, question: &impl Question) -> Result<(Batch<'_>, Puzzles<'_>), Stop> {
        let puzzles = input::puzzles(&self.inputs, &self.grid, &self.format, &self.batch)?;
        let batch = Batch::begin(question, &self.format, &self.batch)?;
        Ok((batch.expecting_conditions(puzzles.has_conditions), puzzles))
    }
}

/// For a command that can save its proofs and draw them. `S` has the options of the search.
#[derive(Args)]
pub(super) struct ProofArgs<S: Args> {
    #[command(flatten)]
    pub(super) format: FormatArg,
    /// Also draw the results on one self-contained web page
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pub(super) grid: GridArgs,
    #[command(flatten)]
    pub(super) search: S,
    #[command(flatten)]
    pub(super) batch: BatchArgs,
}

impl<S: Args> ProofArgs<S> {
    /// The files for the page and the certificates, where they are wanted. Neither may be an input.
    pub(super) fn files<'a>(
        &self,
        certificate: Option<&PathBuf>,
        inputs: impl IntoIterator<Item = &'a OsString>,
    ) -> Result<ResultFiles, Stop> {
        if !files::are_distinct(self.html.iter().chain(certificate)) {
            return Err(Failure::input("--html and --certificate name the same file").into());
        }
        let inputs = self.grid.all_inputs(inputs);
        Ok(ResultFiles {
            certificates: OutputFile::create_if(certificate, &inputs)?,
            html: OutputFile::create_if(self.html.as_ref(), &inputs)?,
        })
    }

    pub(super) fn puzzles<'a>(&'a self, inputs: &'a [Input]) -> Result<Puzzles<'a>, Failure> {
        input::puzzles(inputs, &self.grid, &self.format, &self.batch)
    }

    pub(super) fn begin(&self, question: &impl Question, files: ResultFiles) -> Result<Batch<'_>, Failure> {
        Ok(Batch::begin(question, &self.format, &self.batch)?.saving(files))
    }
}
