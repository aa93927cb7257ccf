//! When a search must give up: at a time, or once its caller says so.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard clock everywhere but in a browser, where that one panics.
use web_time::Instant;

/// A moment at which to stop searching, and flags that stop it sooner. Each may be absent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    stop: Option<&'static AtomicBool>,
    /// Set once another search has the answer.
    overtaken: Option<&'static AtomicBool>,
}

/// A search ran past its deadline, or was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of time")]
pub(crate) struct TimedOut;

impl Deadline {
    pub(crate) const NEVER: Self = Self { end: None, stop: None, overtaken: None };

    /// `timeout` from now. No timeout, or one too long for the clock, never expires.
    pub(crate) fn after(timeout: Option<Duration>) -> Self {
        Self { end: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), ..Self::NEVER }
    }

    /// The same deadline, which also passes while the flag is set.
    pub(crate) fn or_when(self, stop: Option<&'static AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// The same deadline, which also passes once a rival has set this flag.
    pub(crate) fn in_race(self, overtaken: &'static AtomicBool) -> Self {
        Self { overtaken: Some(overtaken), ..self }
    }

    pub(crate) fn can_be_stopped(self) -> bool {
        self.stop.or(self.overtaken).is_some()
    }

    /// Reads the clock, so call it every few microseconds at most.
    pub(crate) fn check(self) -> Result<(), TimedOut> {
        let is_stopped = self.stop.iter().chain(&self.overtaken).any(|flag| flag.load(Ordering::Relaxed));
        if is_stopped || self.end.is_some_and(|end| Instant::now() >= end) { Err(TimedOut) } else { Ok(()) }
    }

    pub(crate) fn remaining(self) -> Option<Duration> {
        self.end.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// This deadline or `budget` from now, whichever comes first.
    pub(crate) fn within(self, budget: Duration) -> Self {
        Self { end: Self::after(Some(self.remaining().map_or(budget, |left| left.min(budget)))).end, ..self }
    }
}
