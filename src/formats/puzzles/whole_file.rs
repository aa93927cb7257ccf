//! Takes the files that are told by their first bytes and read whole: workbooks, and Solo's saved games.

use std::io::{BufRead, BufReader, Cursor, Read};

use super::originals::Originals;
use super::stream::Stream;
use crate::formats::ReadError;
use crate::formats::parsing::quote;
use crate::formats::puzzles::cells::Context;
use crate::formats::puzzles::forms::{
    SOLO_SAVE_START, Sheet, SheetText, WORKBOOK_STARTS, read_solo_saves, read_workbook,
};
use crate::formats::puzzles::{ReadOptions, Record, no_puzzle};
use crate::formats::text::{document_over_limit, read_document};
use crate::message::{Message, message};
use crate::trusted::limits::MAX_DOCUMENT_BYTES;

type Records<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a>;

/// The puzzles of any input.
pub(super) fn open<'a>(
    input: impl Read + Send + 'a,
    options: &ReadOptions,
) -> Result<Records<'a>, ReadError> {
    let context = Context::new(options).map_err(ReadError::new)?;
    let (mut input, mut head) = (BufReader::new(input), Vec::new());
    // A slow pipe may give less than a file's signature at first.
    let starts = WORKBOOK_STARTS.into_iter().chain([SOLO_SAVE_START.as_bytes()]);
    while starts.clone().any(|start| start.len() > head.len() && start.starts_with(&head))
        && let more @ [_, ..] = input.fill_buf()?
    {
        let length = more.len();
        head.extend(more);
        input.consume(length);
    }
    let is_workbook = WORKBOOK_STARTS.iter().any(|start| head.starts_with(start));
    let is_save =
        head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head).starts_with(SOLO_SAVE_START.as_bytes());
    let input = Cursor::new(head).chain(input.into_inner());
    if is_workbook {
        open_workbook(input, options.clone())
    } else if is_save {
        let games = read_solo_saves(&read_document(input)?, &context).into_iter();
        Ok(Box::new(games.map(|(line, game)| {
            game.map(|draft| draft.into_record(line)).map_err(|fault| ReadError::at(line, fault))
        })))
    } else {
        open_text(input, context)
    }
}

fn open_text<'a>(input: impl Read + Send + 'a, context: Context) -> Result<Records<'a>, ReadError> {
    Ok(if context.options.wants_originals() {
        Box::new(Originals::new(input, &context.options)?)
    } else {
        Box::new(Stream::new(input, context)?)
    })
}

fn open_workbook(input: impl Read, options: ReadOptions) -> Result<Records<'static>, ReadError> {
    let mut file = Vec::new();
    if input.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut file)? > MAX_DOCUMENT_BYTES {
        return Err(document_over_limit());
    }
    let mut sheets = read_workbook(&file).map_err(ReadError::new)?;
    let has_several = sheets.len() > 1;
    sheets.retain(|sheet| !sheet.is_empty());
    let records = sheets.into_iter().flat_map(move |sheet| {
        let records =
            read_sheet(&sheet, &options).unwrap_or_else(|error| Box::new(std::iter::once(Err(error))));
        // A sheet of remarks is no fault.
        let records = records.filter(|record| record.as_ref().err() != Some(&no_puzzle()));
        records.map(move |record| if has_several { in_sheet(record, &sheet.name) } else { record })
    });
    let mut records = records.peekable();
    records.peek().ok_or_else(no_puzzle)?;
    Ok(Box::new(records))
}

fn read_sheet(sheet: &Sheet, options: &ReadOptions) -> Result<Records<'static>, ReadError> {
    let options = ReadOptions { ignores_pauses: true, ..options.clone() };
    let context = || Context::new(&options).map_err(ReadError::new);
    let stream = |csv: String| open_text(Cursor::new(csv), context()?);
    let is_sound =
        |csv: &str| stream(csv.to_owned()).is_ok_and(|mut records| records.all(|record| record.is_ok()));
    let SheetText { csv, continued, notes } = sheet.to_text(&context()?, is_sound).map_err(ReadError::new)?;
    let row = move |line: usize| line - continued.partition_point(|&own| own <= line);
    Ok(Box::new(stream(csv)?.map(move |record| {
        let mut record =
            record.map_err(|error| error.clone().restated(error.line().map(&row), error.reason().clone()))?;
        record.line = row(record.line);
        record.unread.iter_mut().for_each(|unread| unread.line = row(unread.line));
        let line = record.line;
        notes
            .iter()
            .filter(|(own, _)| *own == line)
            .for_each(|(_, note)| add_note(&mut record, note.clone()));
        Ok(record)
    })))
}

fn in_sheet(record: Result<Record, ReadError>, name: &str) -> Result<Record, ReadError> {
    let sheet = format!("sheet {}", quote(name));
    let mut record = record.map_err(|error| {
        error.clone().restated(error.line(), message![sheet.clone(), ": ", error.reason().clone()])
    })?;
    record.unread.iter_mut().for_each(|unread| unread.text = format!("{sheet}: {}", unread.text));
    add_note(&mut record, text!("read from {sheet}"));
    record.sheet = Some(name.to_owned());
    Ok(record)
}

fn add_note(record: &mut Record, note: Message) {
    record.notes.push(note.as_str().to_owned());
    record.note_messages.push(note);
}
