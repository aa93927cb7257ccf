//! Runs a command over its inputs: what goes to each stream and file, the summary, and the exit code.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::vec::Drain;

use itertools::Itertools;

use super::exit::Stop;
use super::files::{self, OutputFile, ResultFiles};
use super::input::{Item, Puzzles};
use super::options::{BatchArgs, FormatArg};
use super::output::{FAILED, Output, PASSED, Tally};
use super::parallel::{Appetite, Pace, lock, map_in_order};
use super::progress::Progress;
use super::terminal;
use crate::certify::Prover;
use crate::formats::original::Selection;
use crate::formats::puzzles::Record;
use crate::report::{Answer, Failure, Question, Report, Status, Style};

/// How many different notes are remembered, so that each is said once.
const MAX_NOTES: usize = 1000;

/// A run that is about to start.
pub(super) struct Batch<'a> {
    args: &'a BatchArgs,
    format: &'a FormatArg,
    columns: Vec<&'static str>,
    condition_columns: Vec<&'static str>,
    expects_conditions: bool,
    is_compact: bool,
    files: ResultFiles,
}

impl<'a> Batch<'a> {
    pub(super) fn begin(
        question: &impl Question,
        format: &'a FormatArg,
        args: &'a BatchArgs,
    ) -> Result<Self, Failure> {
        let known = question.verdicts().chain([PASSED, FAILED]).collect_vec();
        if let Some(unknown) = args.only.iter().find(|word| !known.contains(&word.as_str())) {
            return Err(Failure::input(format!("--only {unknown}: it is not one of {}", known.join(", "))));
        }
        let others =
            [("--shard", args.shard.is_some()), ("--stream", args.stream), ("--keep", !args.keep.is_empty())];
        if let (None, Some((option, _))) =
            (format.of_results(), others.iter().find(|(_, is_given)| *is_given))
        {
            return Err(Failure::input(format!(
                "--format input copies from whole files, so it takes no {option}"
            )));
        }
        let (columns, condition_columns) =
            (question.columns().collect(), question.condition_columns().collect());
        let files = ResultFiles::default();
        Ok(Self {
            args,
            format,
            columns,
            condition_columns,
            expects_conditions: false,
            is_compact: false,
            files,
        })
    }

    /// Refuses the options that need a list of puzzles.
    pub(super) fn without_puzzles(self) -> Result<Self, Failure> {
        self.format.require_results()?;
        if self.args.keep.is_empty() {
            Ok(self)
        } else {
            Err(Failure::input("--keep copies from puzzles, and this command is not given any"))
        }
    }

    /// Refuses the options that need exactly one result for each input. `cause` is the option that gives more.
    pub(super) fn with_several_results(self, cause: &str) -> Result<Self, Failure> {
        let refusal = || {
            Failure::input(format!(
                "{cause} gives a puzzle several results, so it goes with neither --stream nor --format input"
            ))
        };
        (!self.args.stream && self.format.of_results().is_some()).then_some(self).ok_or_else(refusal)
    }

    /// Says whether CSV needs the columns for conditions.
    pub(super) fn expecting_conditions(self, expects_conditions: bool) -> Self {
        Self { expects_conditions, ..self }
    }

    /// Also writes the certificates and the page. With no certificate, their file is left as it was.
    pub(super) fn saving(self, files: ResultFiles) -> Self {
        Self { files, ..self }
    }

    /// Writes the certificates in their compact form.
    pub(super) fn compact(self, is_compact: bool) -> Self {
        Self { is_compact, ..self }
    }

    /// Puts the question to each puzzle.
    pub(super) fn ask<Q>(self, question: &Q, prover: Prover, puzzles: Puzzles<'_>) -> Result<Status, Stop>
    where
        Q: Question<Input = Record> + Sync,
    {
        self.ask_and_tell(question, prover, puzzles, |output, _, answer| output.add(answer))
    }

    /// The same, with `tell` to add each answer to the output.
    pub(super) fn ask_and_tell<Q>(
        self,
        question: &Q,
        prover: Prover,
        puzzles: Puzzles<'_>,
        tell: impl Fn(&mut Output, &Item<'_>, &Answer<'_, Q>) + Sync,
    ) -> Result<Status, Stop>
    where
        Q: Question<Input = Record> + Sync,
    {
        let batch_size =
            |item: &Item<'_>| item.record.as_ref().map_or(1, |record| question.batch_size(prover, record));
        let appetite = Appetite { batch_size, pace: puzzles.pace };
        let batch = self.expecting_conditions(puzzles.has_conditions);
        batch.for_each_chunk(puzzles.items, "puzzles", puzzles.is_single, &appetite, |items, output| {
            output.ask_each(question, prover, items.as_slice(), &tell);
        })
    }

    /// Runs `work` on each item, and ends with a summary if there are several. `noun` is their plural name.
    pub(super) fn for_each<T>(
        self,
        items: impl Iterator<Item = T> + Send,
        noun: &str,
        is_single: bool,
        work: impl Fn(T, &mut Output) + Sync,
    ) -> Result<Status, Stop> {
        let appetite = Appetite { batch_size: |_: &T| 1, pace: Pace::MayWait };
        self.for_each_chunk(items, noun, is_single, &appetite, |chunk, output| {
            chunk.for_each(|item| output.guarded(|output| work(item, output)));
        })
    }

    /// The same for work that takes several items at once, and guards each against a panic itself.
    pub(super) fn for_each_chunk<T>(
        self,
        items: impl Iterator<Item = T> + Send,
        noun: &str,
        is_single: bool,
        appetite: &Appetite<impl Fn(&T) -> usize + Sync>,
        work: impl Fn(Drain<'_, T>, &mut Output) + Sync,
    ) -> Result<Status, Stop> {
        let Self {
            args,
            format,
            expects_conditions,
            is_compact,
            files: ResultFiles { certificates, html },
            ..
        } = self;
        let more = self.condition_columns.into_iter().filter(|_| expects_conditions);
        if !args.stream {
            format.print_header(
                &self.columns.into_iter().chain(more).collect_vec(),
                &args.keep.iter().unique().cloned().collect_vec(),
            )?;
        }
        let appetite = &Appetite {
            batch_size: &appetite.batch_size,
            pace: if args.stream { Pace::InTurns } else { appetite.pace },
        };
        let style = Style { condition_columns: expects_conditions, ..terminal::style(is_single) };
        let (offset, step) = args.shard.map_or((0, 1), |shard| (shard.offset, shard.count));
        let (wants_certificates, wants_page) = (certificates.is_some(), html.is_some());
        let (format, last_size) = (format.of_results(), AtomicUsize::new(0));
        let writer = Mutex::new(Writer {
            noun,
            certificates,
            has_saved: false,
            html: html.map(|file| (file, Report::new().with_style(style))),
            selection: Selection::default(),
            said: HashSet::new(),
            tally: Tally::default(),
            progress: Progress::new(),
        });
        let work_on = |chunk: Drain<'_, T>| {
            let mut output = Output {
                format,
                style,
                args,
                originals: Vec::new(),
                results: Vec::with_capacity(last_size.load(Ordering::Relaxed)),
                errors: String::new(),
                notes: Vec::new(),
                certificates: wants_certificates.then(Vec::new),
                is_compact,
                page: wants_page.then(|| lock(&writer).next_page()).flatten(),
                tally: Tally::default(),
            };
            work(chunk, &mut output);
            last_size.store(output.results.len(), Ordering::Relaxed);
            output
        };
        map_in_order(items.skip(offset).step_by(step), args.jobs(), appetite, work_on, |output| {
            lock(&writer).write(output)
        })?;
        writer.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
    }
}

struct Writer<'a> {
    noun: &'a str,
    certificates: Option<OutputFile>,
    has_saved: bool,
    html: Option<(OutputFile, Report)>,
    selection: Selection,
    said: HashSet<String>,
    tally: Tally,
    progress: Progress,
}

impl Writer<'_> {
    /// What a chunk draws on. Once the page is full, that costs only a count.
    fn next_page(&self) -> Option<Report> {
        self.html.as_ref().map(|(_, page)| page.continuation())
    }

    fn write(&mut self, mut output: Output<'_>) -> Result<(), Stop> {
        for (verdict, count) in output.tally.counts {
            self.tally.add(verdict, count, output.tally.status);
        }
        self.tally.with_unread += output.tally.with_unread;
        for (value, count) in output.tally.values {
            self.tally.add_value(value, count);
        }
        for (original, is_chosen) in &output.originals {
            self.selection.add(original, *is_chosen, &mut output.results);
        }
        if !output.originals.is_empty() && std::io::stdout().is_terminal() {
            output.results = terminal::defused(&output.results);
        }
        let mut messages = String::new();
        for note in output.notes {
            if !self.said.contains(&note) {
                messages += &terminal::note_line(&note);
                if self.said.len() < MAX_NOTES {
                    self.said.insert(note);
                }
            }
        }
        messages += &output.errors;
        self.progress.around(self.tally.total(), self.noun, || {
            files::say(&messages);
            files::print(&output.results)
        })?;
        if let (Some(file), Some(saved)) = (&mut self.certificates, output.certificates) {
            self.has_saved |= !saved.is_empty();
            file.append(&saved)?;
        }
        if let (Some((_, page)), Some(drawn)) = (&mut self.html, output.page) {
            page.append(drawn);
        }
        Ok(())
    }

    fn finish(self) -> Result<Status, Stop> {
        drop(self.progress);
        match self.certificates {
            Some(file) if self.has_saved => file.commit()?,
            Some(file) => {
                files::note(&format!("there is no certificate, so {} is not written", file.path().display()))
            }
            None => {}
        }
        if let Some((file, page)) = self.html {
            file.save(page.to_html().as_bytes())?;
        }
        if self.tally.total() > 1 {
            let counts = self
                .tally
                .counts
                .iter()
                .sorted_by_key(|&&(verdict, count)| (std::cmp::Reverse(count), verdict));
            let counts = counts.map(|(verdict, count)| format!("{count} {verdict}")).join(", ");
            let unread = match self.tally.with_unread {
                0 => String::new(),
                count => format!("; {count} with unread text"),
            };
            files::say(&format!("{} {}: {counts}{unread}\n", self.tally.total(), self.noun));
            files::say(&self.tally.lines_of_values());
        }
        Ok(self.tally.status)
    }
}
