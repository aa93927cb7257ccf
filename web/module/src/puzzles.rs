//! Certifies puzzles, or puts the reader's question to one.

use std::time::Duration;

use certoku::report::{Answer, Certify, Question, Refute, Status};
use certoku::{Literal, Message, Prover, ReadError, ReadOptions, Record, read_puzzles};
use itertools::Itertools;

use crate::board::Board;
use crate::hint;
use crate::request::{Chosen, Request};
use crate::results::Results;
use crate::settings::worded;

/// The verdict is in hand by then, so nobody should wait long for a minimal support.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(10);

type Item = Result<Record, ReadError>;

pub(crate) fn answer<'a>(
    request: &Request,
    input: &[u8],
    options: &ReadOptions,
    mut results: Results<'a>,
) -> Result<Results<'a>, Message> {
    let Chosen { mut items, is_single } = request.chosen(read_puzzles(input, options))?;
    let has_question = request.hint.is_some() || request.assume.is_some();
    if !is_single && has_question {
        return Err("a hint or a contradiction is about one puzzle, and the input has several".into());
    } else if !is_single {
        results.is_single = false;
        certify_each(request, items, &mut results)?;
        return Ok(results);
    }
    match items.next().ok_or("no puzzle found")? {
        Ok(record) => answer_one(request, &record, &results),
        Err(error) => {
            let question = Certify::default();
            results.add(&question, &question.unanswered(request.place(error.line()), error));
            Ok(results)
        }
    }
}

fn answer_one<'a>(request: &Request, record: &Record, empty: &Results<'a>) -> Result<Results<'a>, Message> {
    let (prover, place) = (request.settings.prover()?, request.place(Some(record.line)));
    let begin = || {
        let mut results = empty.afresh();
        add_notes(record, &mut results);
        results.board = Some(Board::new(record));
        results
    };
    match (request.hint, &request.assume) {
        (Some(_), Some(_)) => Err("ask for a hint or for a contradiction, and not for both".into()),
        (Some(number), None) => {
            let mut results = begin();
            hint::give(record, number, prover, &mut results);
            Ok(results)
        }
        (None, Some(assume)) => {
            let plain = Refute::new(literals(assume)?);
            let mut full = plain.clone();
            full.explain = true;
            let hurried = prover.with_timeout(request.settings.timeout()?.min(TIME_TO_EXPLAIN));
            let first = plain.ask(prover, place, record);
            let second = || (first.status() == Status::Holds).then(|| full.ask(hurried, place, record));
            Ok(in_two_passes(&plain, &first, second, begin))
        }
        (None, None) => {
            let (mut plain, mut full) = (Certify::default(), Certify::default());
            (plain.explain, full.explain) = (Some(false), Some(true));
            let first = plain.ask(prover, place, record);
            let is_broken = first.failure().is_none() && first.verdict() != "unique";
            Ok(in_two_passes(&plain, &first, || is_broken.then(|| full.ask(prover, place, record)), begin))
        }
    }
}

/// Sends the verdict before its reason is sought, so that it stands if that search fails or is stopped.
fn in_two_passes<'a, 'q, Q: Question + 'q>(
    question: &Q,
    verdict: &Answer<'q, Q>,
    with_reason: impl FnOnce() -> Option<Answer<'q, Q>>,
    begin: impl Fn() -> Results<'a>,
) -> Results<'a> {
    let mut results = begin();
    results.add(question, verdict);
    results.send();
    let Some(explained) = with_reason() else { return results };
    if let Some(failure) = explained.failure() {
        results.remark = Some(format!(
            "The verdict stands, but the search for a short reason failed: {}.",
            worded(&failure.message)
        ));
    } else {
        results = begin();
        results.add(question, &explained);
    }
    results
}

fn literals(text: &str) -> Result<Vec<Literal>, Message> {
    Ok(text.split(',').map(str::parse).try_collect()?)
}

fn certify_each(
    request: &Request,
    items: impl Iterator<Item = Item>,
    results: &mut Results<'_>,
) -> Result<(), Message> {
    let (question, prover, mut items) = (Certify::default(), request.settings.prover()?, items.peekable());
    while let Some(item) = items.next() {
        match item {
            Ok(first) => {
                // A batch is answered all at once, so one of another size would hold the others up.
                let (size, side) = (question.batch_size(prover, &first), first.puzzle.geometry().side());
                let is_alike =
                    |item: &Item| item.as_ref().is_ok_and(|next| next.puzzle.geometry().side() == side);
                let rest = items.peeking_take_while(is_alike).take(size.saturating_sub(1)).flatten();
                certify_batch(
                    request,
                    &question,
                    prover,
                    &std::iter::once(first).chain(rest).collect_vec(),
                    results,
                );
            }
            Err(error) => results.add(&question, &question.unanswered(request.place(error.line()), error)),
        }
    }
    Ok(())
}

fn certify_batch(
    request: &Request,
    question: &Certify,
    prover: Prover,
    batch: &[Record],
    results: &mut Results<'_>,
) {
    let inputs = batch.iter().map(|record| (request.place(Some(record.line)), record)).collect_vec();
    let mut records = batch.iter();
    question.ask_many(prover, &inputs, |answer| {
        if let Some(record) = records.next() {
            add_notes(record, results);
        }
        results.add(question, &answer);
    });
}

fn add_notes(record: &Record, results: &mut Results<'_>) {
    let place = |line| match &record.sheet {
        Some(sheet) => format!("Row {line} of “{sheet}”"),
        None => format!("Line {line}"),
    };
    for unread in &record.unread {
        results.note(&place(unread.line), &format!("unread, so the result leaves it out: {}", unread.text));
    }
    for note in record.note_messages() {
        results.note(&place(record.line), &worded(note));
    }
}
