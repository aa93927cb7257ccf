//! Reads DRAT and LRAT proofs, as text or in binary. The content says which.

use super::words::{decoded, lines, literal, number, words};
use crate::cnf::Lit;
use crate::formats::ReadError;

/// The steps of a proof, each with its line, or in a binary file its place from 1.
pub(crate) enum OutsideProof {
    Drat(Vec<(usize, Change)>),
    Lrat(Vec<(usize, Numbered)>),
}

/// A step of DRAT.
pub(crate) enum Change {
    Add(Vec<Lit>),
    Delete(Vec<Lit>),
}

/// A step of LRAT. The formula's clauses are numbered from 1. A negative hint marks a RAT step.
pub(crate) enum Numbered {
    Add { id: i64, clause: Vec<Lit>, hints: Vec<i64> },
    Delete(Vec<i64>),
}

pub(crate) fn read_proof(bytes: &[u8]) -> Result<OutsideProof, ReadError> {
    let text = decoded(bytes);
    // Every binary step ends in a zero byte, and no text has one.
    if text.contains(&0) {
        let as_lrat = || binary(bytes, lrat_step).map(OutsideProof::Lrat);
        return binary(bytes, drat_step)
            .map(OutsideProof::Drat)
            .or_else(|error| as_lrat().map_err(|_| error));
    }
    let is_lrat = lines(&text).next().is_some_and(|(_, first)| {
        words(first).nth(1) == Some(b"d")
            || (words(first).filter(|word| word == b"0").count() == 2 && !first.starts_with(b"d"))
    });
    if is_lrat {
        textual(&text, lrat_step).map(OutsideProof::Lrat)
    } else {
        textual(&text, drat_step).map(OutsideProof::Drat)
    }
}

type Numbers<'a> = &'a mut dyn Iterator<Item = i64>;

/// Reads one step from its numbers. The flag says that it is a deletion.
type StepReader<T> = fn(bool, Numbers<'_>) -> Result<T, String>;

fn until_zero(numbers: Numbers<'_>) -> Result<Vec<i64>, String> {
    let mut list = Vec::new();
    loop {
        match numbers.next().ok_or("the step does not end in 0; was the proof cut short?")? {
            0 => return Ok(list),
            number => list.push(number),
        }
    }
}

fn clause(numbers: Numbers<'_>) -> Result<Vec<Lit>, String> {
    until_zero(numbers)?.into_iter().filter_map(|number| literal(number).transpose()).collect()
}

fn drat_step(is_deletion: bool, numbers: Numbers<'_>) -> Result<Change, String> {
    clause(numbers).map(if is_deletion { Change::Delete } else { Change::Add })
}

fn lrat_step(is_deletion: bool, numbers: Numbers<'_>) -> Result<Numbered, String> {
    if is_deletion {
        return until_zero(numbers).map(Numbered::Delete);
    }
    let id = numbers.next().filter(|&id| id > 0).ok_or("a lemma must start with its number")?;
    Ok(Numbered::Add { id, clause: clause(numbers)?, hints: until_zero(numbers)? })
}

fn textual<T>(text: &[u8], step: StepReader<T>) -> Result<Vec<(usize, T)>, ReadError> {
    let mut steps = Vec::new();
    for (line, text) in lines(text) {
        // In LRAT a number comes before the `d`, and means nothing.
        let start = words(text).take(2).position(|word| word == b"d").map_or(0, |place| place + 1);
        let numbers: Vec<i64> =
            words(text).skip(start).map(|word| number(word, line)).collect::<Result<_, _>>()?;
        let mut numbers = numbers.into_iter();
        steps.push((line, step(start > 0, &mut numbers).map_err(|why| ReadError::at(line, why))?));
        if numbers.next().is_some() {
            return Err(ReadError::at(line, "there are more numbers after the step's closing 0"));
        }
    }
    Ok(steps)
}

fn binary<T>(bytes: &[u8], step: StepReader<T>) -> Result<Vec<(usize, T)>, ReadError> {
    let mut rest = bytes.iter().copied();
    let mut steps = Vec::new();
    while let Some(kind) = rest.next() {
        let fail = |why: &str| ReadError::new(format!("step {} of the binary proof: {why}", steps.len() + 1));
        if !matches!(kind, b'a' | b'd') {
            return Err(fail("it starts with neither `a` nor `d`"));
        }
        let read = step(kind == b'd', &mut std::iter::from_fn(|| signed_number(&mut rest)))
            .map_err(|why| fail(&why))?;
        steps.push((steps.len() + 1, read));
    }
    Ok(steps)
}

/// Seven bits to a byte, lowest first. The lowest bit of all is the sign.
fn signed_number(bytes: &mut impl Iterator<Item = u8>) -> Option<i64> {
    let mut value = 0_i64;
    for shift in (0..63).step_by(7) {
        let byte = bytes.next()?;
        value |= i64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(if value & 1 == 1 { -(value >> 1) } else { value >> 1 });
        }
    }
    None
}
