//! `verify`: checks every step of solving traces.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};

use crate::cli::exit::{Stop, catching_panics};
use crate::cli::folders::{self, Input};
use crate::cli::opening;
use crate::cli::options::{EngineArgs, one_of};
use crate::cli::output::Output;
use crate::cli::runs::ProofArgs;
use crate::cli::{input, lines, progress};
use crate::formats::ReadError;
use crate::formats::text::read_document;
use crate::formats::traces::{Notation, TraceOptions, read_traces};
use crate::report::{Failure, Place, Question, Status, Verify};
use crate::trace::{Infer, Trace};

/// Check every step of solving traces
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  certoku verify solver.log --strict\n  certoku verify post.txt --start puzzle.sdk --after-basics"
)]
pub(super) struct Args {
    /// A file of one or many traces, a folder, or - for standard input
    #[arg(required_unless_present = "stream", value_name = "TRACE")]
    traces: Vec<Input>,
    /// The start state, in place of any that the trace gives
    #[arg(long, value_name = "INPUT")]
    start: Option<OsString>,
    /// First apply singles, intersections and subsets, and verify them too
    #[arg(long)]
    after_basics: bool,
    /// How the steps are written [default: detected]
    #[arg(long, value_parser = one_of(Notation::NAMED))]
    notation: Option<Notation>,
    /// Seek a support within this bound for each conclusion that offers none
    #[arg(long, value_name = "BOUND", value_parser = one_of(Infer::NAMED))]
    infer: Option<Infer>,
    /// Make a literal or a chain outside the steps only a note
    #[arg(long)]
    ignore_prose: bool,
    /// Exit with 1 on a note, as when a sound step is not the pattern that it names
    #[arg(long)]
    strict: bool,
    /// Save the proof of each valid trace, one certificate to a line
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    common: ProofArgs<EngineArgs>,
}

/// A trace of the input, or the reason that there is none.
struct Item<'a> {
    place: Place<'a>,
    trace: Result<Trace, Failure>,
}

/// How many traces may be read ahead of those being checked.
const READ_AHEAD: usize = 64;

impl Args {
    pub(super) fn run(self) -> Result<Status, Stop> {
        let files =
            self.common.files(self.certificate.as_ref(), folders::each(&self.traces).chain(&self.start))?;
        let puzzles = self.common.grid.read_options()?;
        let start = self.start.as_ref().map(|start| input::read_one(start, &puzzles)).transpose()?;
        let options = TraceOptions {
            notation: self.notation,
            start,
            after_basics: self.after_basics,
            ignore_prose: self.ignore_prose,
            infer: self.infer,
            puzzles,
        };
        let (question, prover) = (Verify { strict: self.strict }, self.common.search.prover(false));
        progress::expect(folders::each(&self.traces));
        let batch = self.common.begin(&question, files)?.without_puzzles()?;
        let answer = |Item { place, trace }: Item<'_>, output: &mut Output| match trace {
            Ok(trace) => output.add(&question.ask(prover, place, &trace)),
            Err(failure) => output.add(&question.unanswered(place, failure)),
        };
        if self.common.batch.stream {
            return batch.for_each(lines::each(&self.traces), "traces", false, |(place, line), output| {
                let read =
                    |line: Vec<u8>| lines::only(read_traces(&read_document(&line[..])?, &options), "trace");
                let trace = line.and_then(read).map_err(Failure::from).and_then(|trace| self.prepare(trace));
                answer(Item { place, trace }, output);
            });
        }
        std::thread::scope(|scope| {
            // A reader borrows its file's text, so it lives on a thread that owns the text.
            let (sender, receiver) = sync_channel(READ_AHEAD);
            let (args, options) = (&self, &options);
            scope.spawn(move || {
                folders::each(&args.traces).try_for_each(|file| args.read(file, options, &sender))
            });
            let (items, is_single) = input::peek_for_second(receiver.into_iter(), &mut |_| {});
            batch.for_each(items, "traces", is_single, answer)
        })
    }

    /// Sends the traces of one file. `None` once nobody is listening.
    fn read<'a>(
        &self,
        file: &'a OsString,
        options: &TraceOptions,
        sender: &SyncSender<Item<'a>>,
    ) -> Option<()> {
        let source = opening::name_of(file);
        let send = |line, trace| sender.send(Item { place: Place { source, line }, trace }).ok();
        let refuse = |error: ReadError| send(error.line(), Err(error.into()));
        let sent =
            catching_panics(|| match opening::open(file).map_err(ReadError::from).and_then(read_document) {
                Err(error) => refuse(error),
                Ok(text) => read_traces(&text, options).try_for_each(|trace| match trace {
                    Err(error) => refuse(error),
                    Ok(trace) => send(Some(trace.line), self.prepare(trace)),
                }),
            });
        sent.unwrap_or_else(|failure| send(None, Err(failure)))
    }

    fn prepare(&self, mut trace: Trace) -> Result<Trace, Failure> {
        self.common.grid.adjust(&mut trace.puzzle).map_err(Failure::input)?;
        Ok(trace)
    }
}
