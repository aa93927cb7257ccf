//! Reads a stored certificate, and has the kernel check it.

use fearless_simd::Level;
use serde::Deserialize;

use super::CertificateError::{self, Rejected, Unreadable};
use super::fields::{NEWEST_FORMAT, Stored, format_for};
use super::file::split;
use crate::trusted::kernel::{self, Certificate, Flaw, Rejection};
use crate::trusted::limits::MAX_DOCUMENT_BYTES;
use crate::trusted::proof::Evidence;

impl Certificate {
    /// Reads and re-checks each certificate of a file, whether one to a line or pretty-printed.
    pub fn read_all(
        input: impl std::io::Read + Send,
    ) -> impl Iterator<Item = Result<Self, CertificateError>> {
        split(input).map(|text| Self::from_json(&text.map_err(|error| Unreadable(error.to_string()))?.1))
    }

    /// Reads a certificate and re-checks it with the kernel alone. No solver runs.
    ///
    /// It proves its claim about *its own* puzzle, rules and assumptions: compare those with yours.
    ///
    /// ```
    /// use certoku::{Certificate, Claim, Prover, Puzzle};
    ///
    /// let puzzle: Puzzle = "1..4..1..3....2.".parse()?;
    /// let json = Prover::default().certify(&puzzle)?.certificate().to_json();
    /// let checked = Certificate::from_json(&json)?;
    /// assert_eq!(checked.puzzle(), &puzzle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self, CertificateError> {
        let (evidence, label) = parse(text)?;
        labelled(kernel::check(evidence), &label)
    }

    /// As [`Self::from_json`] on each, with trees of cases checked side by side.
    pub(crate) fn from_each_json(texts: &[&str]) -> Vec<Result<Self, CertificateError>> {
        let parsed: Vec<_> = texts.iter().map(|text| parse(text)).collect();
        let borrowed = parsed.iter().flatten().map(|(Evidence { puzzle, assumptions, argument }, _)| {
            Evidence { puzzle, assumptions: assumptions.clone(), argument: argument.clone() }
        });
        let mut checked = kernel::check_all(Level::new(), borrowed.collect());
        let next = |parsed: &Result<(_, String), CertificateError>| {
            let (_, label) = parsed.as_ref().map_err(Clone::clone)?;
            labelled(checked.next().unwrap_or(Err(Flaw::NoEvidence.into())), label)
        };
        parsed.iter().map(next).collect()
    }
}

/// The evidence, and what the certificate says that it proves.
fn parse(text: &str) -> Result<(Evidence, String), CertificateError> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    let unreadable = |error: serde_json::Error| Unreadable(format!("not a certificate: {error}"));
    if text.len() > MAX_DOCUMENT_BYTES {
        return Err(Unreadable(TOO_LARGE.to_owned()));
    }
    let stored = serde_json::from_str::<Stored<'_>>(text);
    // A later format may have fields that this one refuses, and its number is then the better message.
    let format = match &stored {
        Ok(stored) => stored.format,
        Err(_) => serde_json::from_str::<Version>(text).map_err(unreadable)?.format,
    };
    if !(1..=NEWEST_FORMAT).contains(&format) {
        return Err(Unreadable(format!(
            "the certificate has format {format}, and this certoku reads formats 1 to {NEWEST_FORMAT}"
        )));
    }
    let stored = stored.map_err(unreadable)?;
    // Well-formed JSON that makes no sense as evidence has been tampered with.
    let evidence = stored.evidence(stored.geometry()?).map_err(Rejected)?;
    if format == 1 && (format_for(&evidence) > 1 || stored.boxes.is_some() || stored.cases.is_some()) {
        return Err(Rejected(format!("it has more than format {format} can hold")));
    }
    Ok((evidence, stored.claim))
}

/// The certificate, if the kernel accepted its evidence and found it to prove what its label says.
fn labelled(checked: Result<Certificate, Rejection>, label: &str) -> Result<Certificate, CertificateError> {
    let certificate = checked.map_err(|rejection| Rejected(rejection.to_string()))?;
    let proved = certificate.claim().name();
    if label != proved {
        let claimed: String = label.chars().take(40).collect();
        return Err(Rejected(format!("it claims {claimed:?}, but its evidence proves {proved:?}")));
    }
    Ok(certificate)
}

const TOO_LARGE: &str = "the certificate is over the limit of 256 MiB";
