//! Verifies traces.

use certoku::report::{Question, Verify};
use certoku::{Message, TraceOptions, read_document, read_traces};

use crate::request::{Chosen, Request};
use crate::results::Results;

pub(crate) fn verify<'a>(
    request: &Request,
    input: &[u8],
    options: &TraceOptions,
    mut results: Results<'a>,
) -> Result<Results<'a>, Message> {
    request.require_no_question()?;
    let (question, prover) = (Verify::default(), request.settings.prover()?);
    let text = match read_document(input) {
        Ok(text) => text,
        Err(error) => {
            results.add(&question, &question.unanswered(request.place(error.line()), error));
            return Ok(results);
        }
    };
    let Chosen { items, is_single } = request.chosen(read_traces(&text, options))?;
    results.is_single = is_single;
    for trace in items {
        let answer = match &trace {
            Ok(trace) => question.ask(prover, request.place(Some(trace.line())), trace),
            Err(error) => question.unanswered(request.place(error.line()), error.clone()),
        };
        results.add(&question, &answer);
    }
    Ok(results)
}
