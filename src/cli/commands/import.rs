//! `import`: decodes and checks an outside solver's answer.

use std::ffi::OsString;
use std::io::Read;
use std::path::PathBuf;

use crate::cli::exit::Stop;
use crate::cli::files::{self, OutputFile};
use crate::cli::opening;
use crate::cli::options::{FormatArg, GridArgs};
use crate::cli::{input, terminal};
use crate::exchange::{Import, ImportError};
use crate::report::{Check, Failure, Place, Question, Status};
use crate::trusted::grid::{Literal, Puzzle};
use crate::trusted::kernel::Certificate;

/// The largest model, CNF or proof of an outside solver, in bytes. The full CNF of a 64x64 grid is half this.
const MAX_SOLVER_FILE_BYTES: u64 = 1 << 30;

/// Take an outside solver's answer, decode it and check it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku import puzzle.sdk --model solver.out\n  certoku import puzzle.sdk --cnf unique.cnf --proof unique.drat"
)]
#[command(group = clap::ArgGroup::new("answer").args(["model", "proof"]).required(true).multiple(true))]
pub(super) struct Args {
    /// A puzzle written out, a file, or - for standard input
    input: OsString,
    /// A solver's output with a model; give two to show that the puzzle is not unique
    #[arg(long, value_name = "FILE")]
    model: Vec<OsString>,
    /// The CNF that the proof refutes. Every clause is audited against the puzzle
    #[arg(long, value_name = "FILE", requires = "proof")]
    cnf: Option<OsString>,
    /// A DRAT or LRAT proof, as text or in binary, or FRAT as text
    #[arg(long, value_name = "FILE", requires = "cnf")]
    proof: Option<OsString>,
    /// The assumptions that the CNF was made with
    #[arg(long, value_name = "LITERALS", value_delimiter = ',')]
    assume: Vec<Literal>,
    /// Save the evidence as a certificate
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    grid: GridArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let format = self.format.require_results()?;
        let inputs =
            self.grid.all_inputs(self.model.iter().chain(&self.cnf).chain(&self.proof).chain([&self.input]));
        let file = OutputFile::create_if(self.certificate.as_ref(), &inputs)?;
        let checked = self.check(&input::one_puzzle(&self.input, &self.grid)?);
        if let (Some(file), Ok(certificate)) = (file, &checked) {
            file.save((certificate.to_json() + "\n").as_bytes())?;
        }
        let source = self.proof.iter().chain(&self.model).next().map_or("", |file| opening::name_of(file));
        let (question, style) = (Check::default(), terminal::style(true));
        let answer = question.imported(Place::new(source, None), checked);
        self.format.print_header(&Vec::from_iter(question.columns()), &[])?;
        answer.complaint(format, style).iter().for_each(|why| files::say(&terminal::error_line(why)));
        files::print(answer.render(format, style).as_bytes()).map(|()| answer.status())
    }

    fn check(&self, puzzle: &Puzzle) -> Result<Certificate, Failure> {
        let mut import =
            Import::new(puzzle, &self.assume).map_err(|error| Failure::of_import("--assume", error))?;
        self.model.iter().try_for_each(|file| with_file(file, |bytes| import.model(bytes)))?;
        self.cnf.iter().try_for_each(|file| with_file(file, |bytes| import.cnf(bytes)))?;
        match &self.proof {
            Some(file) => with_file(file, |bytes| import.refuted_by(bytes)),
            None => import.without_proof().map_err(|error| Failure::of_import("--model", error)),
        }
    }
}

fn with_file<T>(file: &OsString, work: impl FnOnce(&[u8]) -> Result<T, ImportError>) -> Result<T, Failure> {
    let source = opening::name_of(file);
    let too_large =
        || Failure::input(format!("{source}: it is over the limit of {} GiB", MAX_SOLVER_FILE_BYTES >> 30));
    if std::fs::metadata(file).is_ok_and(|file| file.len() > MAX_SOLVER_FILE_BYTES) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read =
        opening::open(file).and_then(|opened| opened.take(MAX_SOLVER_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Failure::input(format!("{source}: {error}")))? as u64 > MAX_SOLVER_FILE_BYTES {
        return Err(too_large());
    }
    work(&bytes).map_err(|error| Failure::of_import(source, error))
}
