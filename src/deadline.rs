//! The time by which a search must give up.

use std::time::{Duration, Instant};

/// A moment at which to stop searching, or never.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<Instant>);

/// A search ran past its deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of time")]
pub(crate) struct TimedOut;

impl Deadline {
    #[cfg(test)]
    pub(crate) const NEVER: Self = Self(None);

    /// `timeout` from now. No timeout, or one too long for the clock, never expires.
    pub(crate) fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    /// Reads the clock, so call it every few microseconds at most.
    pub(crate) fn check(self) -> Result<(), TimedOut> {
        match self.0 {
            Some(end) if Instant::now() >= end => Err(TimedOut),
            _ => Ok(()),
        }
    }

    pub(crate) fn remaining(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// This deadline or `budget` from now, whichever comes first.
    pub(crate) fn within(self, budget: Duration) -> Self {
        Self::after(Some(self.remaining().map_or(budget, |left| left.min(budget))))
    }
}
