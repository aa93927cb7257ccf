//! Has the kernel check certificates.

use certoku::report::{Check, Failure, Question};
use certoku::{Message, Prover, ReadOptions, read_certificates};

use crate::request::{Chosen, Request};
use crate::results::Results;

pub(crate) fn check<'a>(
    request: &Request,
    input: &[u8],
    options: &ReadOptions,
    mut results: Results<'a>,
) -> Result<Results<'a>, Message> {
    request.require_no_question()?;
    let mut question = Check::default();
    (question.puzzle, question.houses) =
        (request.settings.expected_puzzle(options)?, request.settings.houses()?);
    let Chosen { items, is_single } = request.chosen(read_certificates(input))?;
    let mut items = items.peekable();
    if items.peek().is_none() {
        results.add(
            &question,
            &question.unanswered(request.place(None), Failure::input("no certificate found")),
        );
        return Ok(results);
    }
    results.is_single = is_single;
    for stored in items {
        let answer = match &stored {
            Ok((line, text)) => question.ask(Prover::default(), request.place(Some(*line)), text),
            Err(error) => question.unanswered(request.place(error.line()), error.clone()),
        };
        // `Check` draws only its failures.
        if let Some(certificate) = answer.certificate() {
            let name = format!("{}, as its certificate proves", answer.place());
            results.report.add_certificate(name, certificate, None);
            if question.puzzle.is_none() {
                let remark =
                    "A certificate is about its own puzzle and rules, so compare those below with yours.";
                results.remark = Some(remark.to_owned());
            }
        }
        results.add(&question, &answer);
    }
    Ok(results)
}
