//! Shares a question among the engines: one finds the answer, and the others confirm it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::deadline::Deadline;
use crate::engine::{Engine, Engines, HAS_SPLR, ProveError};
use crate::trusted::grid::Geometry;

/// How long varisat searches alone. It settles nearly everything in less.
const HEAD_START: Duration = Duration::from_secs(2);

/// The answer has been checked by then, so nobody should wait long for other opinions.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(3);

/// On a smaller grid varisat never stalls, and starting a thread would be a fair part of the cost.
const SMALLEST_RACED_SIDE: usize = 9;

/// The engines that a question is put to.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    choice: Engines,
    /// Fastest first.
    engines: &'static [Engine],
    may_race: bool,
    deadline: Deadline,
}

impl Panel {
    pub(super) fn new(choice: Engines, geometry: &Geometry, deadline: Deadline) -> Result<Self, ProveError> {
        // Under conditions splr is the slower on the hardest puzzles, and would only take a core.
        let may_race = HAS_SPLR
            && !matches!(choice, Engines::Only(_))
            && geometry.side() >= SMALLEST_RACED_SIDE
            && geometry.conditions().is_empty();
        Ok(Self { choice, engines: choice.for_grid(geometry)?, may_race, deadline })
    }

    /// Whether the native search goes first, and may leave the question to the SAT solvers.
    pub(super) fn can_hand_over(self) -> bool {
        self.engines[0] == Engine::Native && !matches!(self.choice, Engines::Only(_))
    }

    pub(super) fn without_native(self) -> Self {
        Self { engines: self.choice.solvers(), ..self }
    }

    /// Returns the first answer, and the engines whose summaries match it. `ask` is shown the first answer.
    pub(super) fn agreed<T: Send>(
        self,
        ask: impl Fn(Engine, Option<&T>, Deadline) -> Result<T, ProveError> + Sync,
        summary: impl Fn(&T) -> String,
    ) -> Result<(T, &'static [Engine]), ProveError> {
        let (first, leader) = match self.engines[0] {
            Engine::Varisat if self.may_race => {
                race(self.deadline, |engine, deadline| ask(engine, None, deadline))?
            }
            leader => (ask(leader, None, self.deadline)?, leader),
        };
        let is_optional = self.choice == Engines::Confirmed;
        if leader != self.engines[0] && self.choice != Engines::All {
            return Ok((first, &[Engine::Splr]));
        } else if self.engines.len() == 1 {
            return Ok((first, self.engines));
        }
        let deadline = if is_optional { self.deadline.within(TIME_TO_CONFIRM) } else { self.deadline };
        for (index, &engine) in self.engines.iter().enumerate().filter(|&(_, &engine)| engine != leader) {
            let so_far = if index == 0 { &[Engine::Splr] } else { &self.engines[..index] };
            let other = match ask(engine, Some(&first), deadline) {
                // The first answer has been checked, and stands.
                Err(ProveError::TimedOut) => return Ok((first, so_far)),
                Err(ProveError::Io(_) | ProveError::Input(_)) if is_optional => return Ok((first, so_far)),
                other => other?,
            };
            let (said, other_said) = (summary(&first), summary(&other));
            if said != other_said {
                return Err(ProveError::Bug(format!(
                    "engines disagree: {leader} found {said}, and {engine} {other_said}"
                )));
            }
        }
        Ok((first, self.engines))
    }
}

/// Asks varisat, and if it stalls, splr beside it. Nothing that befalls splr can cost varisat's answer.
fn race<T: Send>(
    deadline: Deadline,
    ask: impl Fn(Engine, Deadline) -> Result<T, ProveError> + Sync,
) -> Result<(T, Engine), ProveError> {
    /// A deadline borrows its flags for ever, so they are used again.
    static SPARE_FLAGS: Mutex<Vec<&'static AtomicBool>> = Mutex::new(Vec::new());
    let spare_flags = || SPARE_FLAGS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_over = spare_flags().pop().unwrap_or_else(|| Box::leak(Box::default()));
    let (ask, deadline) = (&ask, deadline.in_race(is_over));
    let (own, rivals) = thread::scope(|scope| {
        let (searching, is_done) = mpsc::channel::<()>();
        let rival = thread::Builder::new().spawn_scoped(scope, move || {
            let has_stalled = is_done.recv_timeout(HEAD_START) == Err(RecvTimeoutError::Timeout);
            let found = has_stalled.then(|| ask(Engine::Splr, deadline))?.ok()?;
            is_over.store(true, Ordering::Relaxed);
            Some(found)
        });
        let own = ask(Engine::Varisat, deadline);
        is_over.store(true, Ordering::Relaxed);
        drop(searching);
        (own, rival.ok().and_then(|rival| rival.join().ok()?))
    });
    is_over.store(false, Ordering::Relaxed);
    spare_flags().push(is_over);
    match (own, rivals) {
        (Err(ProveError::TimedOut), Some(found)) => Ok((found, Engine::Splr)),
        (own, _) => own.map(|found| (found, Engine::Varisat)),
    }
}
