//! Exit codes, and the errors that end a command.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::{ProveError, panic_message};
use crate::report::{Failure, Status};

/// The reader went away, so the rest was never looked at. Shells report SIGPIPE the same way.
pub(super) const CLOSED_PIPE: u8 = 141;

pub(super) fn code(status: Status) -> u8 {
    match status {
        Status::Holds => 0,
        Status::DoesNotHold => 1,
        Status::BadInput => 2,
        Status::Undecided => 3,
        Status::Bug => 4,
    }
}

/// Why a whole command ends early.
#[derive(Debug)]
pub(super) struct Stop {
    pub(super) failure: Failure,
    pub(super) is_closed_pipe: bool,
}

impl<T: Into<Failure>> From<T> for Stop {
    fn from(failure: T) -> Self {
        Self { failure: failure.into(), is_closed_pipe: false }
    }
}

/// Turns a panic into the failure of a bug.
pub(super) fn catching_panics<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| ProveError::Bug(panic_message(&*panic)).into())
}
