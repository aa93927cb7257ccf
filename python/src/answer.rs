//! What is kept of the library's answer, which borrows its question and input.

use std::borrow::Cow;

use certoku::Certificate;
use certoku::report::{self, Format, Question, Report, Status};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::wording::style;
use crate::worker::briefly;

/// The checked evidence. After pickling it is text, which the kernel checks again before each use.
enum Evidence {
    Checked(Box<Certificate>),
    Stored(String),
}

/// An answer. Its fields stay JSON until Python asks for one.
#[pyclass(frozen, module = "certoku._native")]
pub(crate) struct Answer {
    #[pyo3(get)]
    json: String,
    verdict: Cow<'static, str>,
    status: Cow<'static, str>,
    evidence: Option<Evidence>,
    /// Most answers of a collection have none.
    extras: Option<Box<Extras>>,
}

#[derive(Default)]
struct Extras {
    text: Option<String>,
    complaint: Option<String>,
    notes: Vec<String>,
    page: Option<Report>,
}

/// What is pickled: the JSON, verdict, status, certificate, text, complaint and notes.
type State = (String, String, String, Option<String>, Option<String>, Option<String>, Vec<String>);

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Holds => "holds",
        Status::Undecided => "undecided",
        Status::DoesNotHold => "does-not-hold",
        Status::BadInput => "bad-input",
        _ => "bug",
    }
}

impl Answer {
    /// Keeps the fields and the certificate. `scratch` spares each answer the growing of a buffer.
    pub(crate) fn brief(answer: &report::Answer<'_, impl Question>, scratch: &mut Vec<u8>) -> Self {
        scratch.clear();
        answer.write(Format::Json, style(), scratch);
        let json = scratch.trim_ascii_end();
        Self {
            json: str::from_utf8(json).map_or_else(|_| String::from_utf8_lossy(json).into(), str::to_owned),
            verdict: answer.verdict().into(),
            status: status_name(answer.status()).into(),
            evidence: answer.certificate().map(|checked| Evidence::Checked(Box::new(checked.clone()))),
            extras: None,
        }
    }

    /// Also keeps the text, the complaint and the reader's notes.
    pub(crate) fn told(answer: &report::Answer<'_, impl Question>, notes: Vec<String>) -> Self {
        let text = Some(answer.render(Format::Text, style()));
        let extras = Extras { text, complaint: answer.complaint(Format::Json, style()), notes, page: None };
        Self { extras: Some(Box::new(extras)), ..Self::brief(answer, &mut Vec::new()) }
    }

    /// Also keeps the picture.
    pub(crate) fn drawn(answer: &report::Answer<'_, impl Question>, notes: Vec<String>) -> Self {
        let (mut kept, mut page) = (Self::told(answer, notes), Report::new().with_style(style()));
        answer.draw(&mut page);
        kept.extras.get_or_insert_default().page = Some(page);
        kept
    }

    fn checked(&self) -> PyResult<Option<Cow<'_, Certificate>>> {
        Ok(match &self.evidence {
            None => None,
            Some(Evidence::Checked(certificate)) => Some(Cow::Borrowed(certificate)),
            Some(Evidence::Stored(json)) => Some(Cow::Owned(
                Certificate::from_json(json).map_err(|error| PyValueError::new_err(error.to_string()))?,
            )),
        })
    }
}

/// Rations the pictures of one call, since a picture must be drawn at once and is far larger than its answer.
#[derive(Default)]
pub(crate) struct Gallery {
    holding: usize,
    others: usize,
}

impl Gallery {
    const PICTURES_OF_EACH_KIND: usize = 100;

    pub(crate) fn keep(&mut self, answer: &report::Answer<'_, impl Question>, notes: Vec<String>) -> Answer {
        let seen = if answer.status() == Status::Holds { &mut self.holding } else { &mut self.others };
        *seen += 1;
        let keep = if *seen <= Self::PICTURES_OF_EACH_KIND { Answer::drawn } else { Answer::told };
        keep(answer, notes)
    }
}

#[pymethods]
impl Answer {
    #[new]
    fn from_state(state: State) -> Self {
        let (json, verdict, status, certificate, text, complaint, notes) = state;
        Self {
            json,
            verdict: verdict.into(),
            status: status.into(),
            evidence: certificate.map(Evidence::Stored),
            extras: Some(Box::new(Extras { text, complaint, notes, page: None })),
        }
    }

    fn state(&self, py: Python<'_>) -> PyResult<State> {
        let certificate = match &self.evidence {
            Some(Evidence::Stored(json)) => Some(json.clone()),
            _ => self.certificate(py, false)?,
        };
        let (json, verdict, status) = (self.json.clone(), self.verdict().into(), self.status().into());
        Ok((json, verdict, status, certificate, self.text(), self.complaint(), self.notes()))
    }

    #[getter]
    fn verdict(&self) -> &str {
        &self.verdict
    }

    #[getter]
    fn status(&self) -> &str {
        &self.status
    }

    #[getter]
    fn text(&self) -> Option<String> {
        self.extras.as_ref()?.text.clone()
    }

    #[getter]
    fn complaint(&self) -> Option<String> {
        self.extras.as_ref()?.complaint.clone()
    }

    #[getter]
    pub(crate) fn notes(&self) -> Vec<String> {
        self.extras.as_ref().map(|extras| extras.notes.clone()).unwrap_or_default()
    }

    fn certificate(&self, py: Python<'_>, compact: bool) -> PyResult<Option<String>> {
        let write = if compact { Certificate::to_compact_json } else { Certificate::to_json };
        briefly(py, || Ok(self.checked()?.as_deref().map(write)))?
    }

    /// The page that was drawn with the answer, if one was.
    fn page(&self, py: Python<'_>) -> PyResult<Option<String>> {
        briefly(py, || self.extras.as_ref()?.page.as_ref().map(Report::to_html))
    }

    /// A page of what the certificate alone proves.
    fn certificate_page(&self, py: Python<'_>, name: &str) -> PyResult<Option<String>> {
        let draw = |certificate: &Certificate| {
            let mut page = Report::new().with_style(style());
            page.add_certificate(name, certificate, None);
            page.to_html()
        };
        briefly(py, || Ok(self.checked()?.as_deref().map(draw)))?
    }
}
