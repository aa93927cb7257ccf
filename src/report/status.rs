//! Whether a result is good news, and why an input has none.

use crate::analysis::Resolution;
use crate::certify::Refutation;
use crate::engine::ProveError;
use crate::formats::ReadError;
use crate::message::{Message, Setting, message};
use crate::trusted::certificate::CertificateError;
use crate::trusted::kernel::Claim;
use crate::verify::{Outcome, TraceVerdict};

/// What a result means to whoever asked. A later variant is a worse one, and over many inputs the worst wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// Everything asked holds.
    #[default]
    Holds,
    /// A limit was reached, or a trace rests on an assumption.
    Undecided,
    /// Something does not hold.
    DoesNotHold,
    /// The input cannot be read, or the question cannot be put.
    BadInput,
    /// There is a bug in certoku.
    Bug,
}

impl Status {
    pub(super) fn holds_if(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::DoesNotHold }
    }
}

/// The word for a result, and what it means.
#[derive(Clone, Copy)]
pub(crate) struct Verdict(pub(super) &'static str, pub(super) Status);

impl Verdict {
    pub(super) const UNDECIDED: Self = Self("undecided", Status::Undecided);

    /// The verdict of a command that wants exactly one solution.
    pub(super) fn of_uniqueness(claim: Claim) -> Self {
        Self(claim.name(), Status::holds_if(claim == Claim::Unique))
    }
}

impl From<TraceVerdict> for Verdict {
    fn from(verdict: TraceVerdict) -> Self {
        let status = match verdict {
            TraceVerdict::Valid => Status::Holds,
            TraceVerdict::Incomplete | TraceVerdict::Undecided => Status::Undecided,
            TraceVerdict::Unreadable => Status::BadInput,
            TraceVerdict::Invalid => Status::DoesNotHold,
        };
        Self(verdict.name(), status)
    }
}

impl From<&Resolution> for Verdict {
    fn from(resolution: &Resolution) -> Self {
        match (resolution.outcome(), resolution.limit()) {
            (_, Some(_)) => Self::UNDECIDED,
            _ if resolution.is_stopped() => Self("stopped", Status::Holds),
            (Outcome::Open, None) => Self("stuck", Status::DoesNotHold),
            (outcome, None) => Self(outcome.name(), Status::Holds),
        }
    }
}

impl From<&Refutation> for Verdict {
    fn from(refutation: &Refutation) -> Self {
        match refutation {
            Refutation::Refuted(_) => Self("refuted", Status::Holds),
            _ => Self("not-refuted", Status::DoesNotHold),
        }
    }
}

/// Why an input got no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", message.as_str())]
#[non_exhaustive]
pub struct Failure {
    /// What kind of failure it is.
    pub status: Status,
    /// What went wrong.
    pub message: Message,
}

impl Failure {
    /// Input that cannot be read, or a question that cannot be put.
    pub fn input(message: impl Into<Message>) -> Self {
        Self::new(Status::BadInput, message)
    }

    /// Evidence that does not prove its claim.
    pub fn rejected(message: impl Into<Message>) -> Self {
        Self::new(Status::DoesNotHold, message)
    }

    pub(super) fn new(status: Status, message: impl Into<Message>) -> Self {
        Self { status, message: message.into() }
    }

    /// The same, with the name of what failed before its message.
    pub(crate) fn of(self, name: impl Into<Message>) -> Self {
        Self { message: message![name, ": ", self.message], ..self }
    }

    pub(crate) fn verdict(&self) -> &'static str {
        match self.status {
            Status::BadInput => "unreadable",
            Status::DoesNotHold => "rejected",
            _ => Verdict::UNDECIDED.0,
        }
    }
}

impl From<ProveError> for Failure {
    fn from(error: ProveError) -> Self {
        match error {
            ProveError::TimedOut => Self::new(Status::Undecided, message![error, "; see ", Setting::Timeout]),
            ProveError::Input(_) | ProveError::Io(_) => Self::input(error),
            ProveError::Bug(_) => Self::new(Status::Bug, error),
        }
    }
}

/// The line is left out, since an answer's place has it.
impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::input(error.reason().clone())
    }
}

impl From<CertificateError> for Failure {
    fn from(error: CertificateError) -> Self {
        match error {
            CertificateError::Unreadable(why) => Self::input(why),
            CertificateError::Rejected(why) => Self::rejected(why),
        }
    }
}
