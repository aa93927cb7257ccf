//! Exit codes, and the errors that end a command.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use crate::engine::{ProveError, panic_message};

/// How a run ends. Over many inputs the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    #[default]
    Holds,
    Undecided,
    DoesNotHold,
    BadInput,
    Bug,
    /// The reader went away, so the rest was never looked at. Shells report SIGPIPE the same way.
    ClosedPipe,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Holds => 0,
            Exit::DoesNotHold => 1,
            Exit::BadInput => 2,
            Exit::Undecided => 3,
            Exit::Bug => 4,
            Exit::ClosedPipe => 141,
        })
    }
}

impl Exit {
    pub(super) fn holds_if(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::DoesNotHold }
    }
}

/// Why a command, or its work on one input, stopped.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub(super) exit: Exit,
    pub(super) message: String,
}

impl Failure {
    pub(super) fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, message: message.to_string() }
    }

    /// Bad usage, unreadable input, or output that cannot be written.
    pub(super) fn input(message: impl Display) -> Self {
        Self::new(Exit::BadInput, message)
    }

    /// The verdict of an input that failed in this way.
    pub(super) fn verdict(&self) -> &'static str {
        if self.exit == Exit::BadInput { "unreadable" } else { "undecided" }
    }
}

impl From<ProveError> for Failure {
    fn from(error: ProveError) -> Self {
        match error {
            ProveError::TimedOut => Self::new(Exit::Undecided, "out of time; see --timeout"),
            ProveError::Input(_) | ProveError::Io(_) => Self::input(error),
            ProveError::Bug(_) => Self::new(Exit::Bug, error),
        }
    }
}

/// Turns a panic into a failure with the exit code of a bug.
pub(super) fn catching_panics<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|panic| Err(ProveError::Bug(panic_message(&*panic)).into()))
}
