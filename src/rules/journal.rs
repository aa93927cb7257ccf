//! What the solver writes down as it goes, and the limits that can stop it.

use crate::deadline::{Deadline, TimedOut};
use crate::trace::{Entry, Event};

/// A longer trace would be over the size that certoku reads back.
const MAX_STEPS: usize = 1_000_000;

/// What cut a search short. It says nothing about what the full search would have found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The time-out.
    #[error("the time-out was reached")]
    Time,
    /// The most steps that one trace may have.
    #[error("the limit of {MAX_STEPS} steps in a trace was reached")]
    Steps,
    /// The longest chain that a rating may try.
    #[error("the limit on the length of a chain was reached")]
    Length,
    /// The largest backdoor to look for.
    #[error("the limit on the size of a backdoor was reached")]
    Size,
}

impl From<TimedOut> for Limit {
    fn from(_: TimedOut) -> Self {
        Self::Time
    }
}

#[derive(Default)]
pub(super) struct Journal {
    /// When off, the solver may take any route to the same ending.
    pub(super) is_on: bool,
    pub(super) entries: Vec<Entry>,
    /// How many steps are asked for, if not all are.
    pub(super) wanted: Option<usize>,
}

impl Journal {
    pub(super) fn record(&mut self, event: impl FnOnce() -> Event) {
        if self.is_on {
            self.entries.push(event().into());
        }
    }

    /// The steps and retractions that conclude something outside every hypothesis, with their indices.
    pub(super) fn outermost(&self) -> impl Iterator<Item = (usize, &Event)> {
        let mut depth = 0_usize;
        self.entries.iter().map(|entry| &entry.event).enumerate().filter(move |(_, event)| {
            depth += usize::from(matches!(event, Event::Suppose(_)));
            depth -= usize::from(matches!(event, Event::Retract { .. }));
            depth == 0
        })
    }

    /// How many entries the wanted steps take, once they are all there.
    pub(super) fn end_of_wanted(&self) -> Option<usize> {
        let wanted = self.wanted.filter(|&wanted| wanted <= self.entries.len())?;
        [0].into_iter().chain(self.outermost().map(|(index, _)| index + 1)).nth(wanted)
    }

    pub(super) fn check(&self) -> Result<(), Limit> {
        if self.entries.len() > MAX_STEPS { Err(Limit::Steps) } else { Ok(()) }
    }
}

/// A deadline that is cheap enough to ask in an inner loop.
pub(super) struct Clock {
    deadline: Deadline,
    ticks: u32,
}

impl Clock {
    pub(super) fn new(deadline: Deadline) -> Self {
        Self { deadline, ticks: 0 }
    }

    pub(super) fn deadline(&self) -> Deadline {
        self.deadline
    }

    /// Reads the time on the first call, and then now and again.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Limit> {
        let is_due = self.ticks.is_multiple_of(256);
        self.ticks = self.ticks.wrapping_add(1);
        if is_due { Ok(self.deadline.check()?) } else { Ok(()) }
    }
}
