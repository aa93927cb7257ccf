//! Gets evidence about a whole puzzle from the engines, and submits it to the kernel.

mod many;
mod panel;
mod refute;
mod relax;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) use many::solutions_of_each;
pub use refute::{CounterExample, Refutation};

use self::panel::Panel;
use crate::deadline::Deadline;
use crate::engine::{self, Engine, Engines, ProveError};
use crate::trusted::grid::{Grid, Literal, Puzzle};
use crate::trusted::kernel::{self, Certificate};
use crate::trusted::proof::Evidence;

/// Proves things about puzzles and traces. It holds the choice of engines and the time-out.
///
/// ```
/// use certoku::{Claim, Prover, Puzzle};
///
/// let puzzle: Puzzle = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse()?;
/// let proved = Prover::default().certify(&puzzle)?;
/// assert_eq!(proved.certificate().claim(), Claim::Unique);
/// assert!(proved.certificate().solutions()[0].to_string().starts_with("174385962"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Prover {
    pub(crate) engines: Engines,
    pub(crate) timeout: Option<Duration>,
    pub(crate) stop: Option<&'static AtomicBool>,
}

/// A certificate, and the engines whose evidence the kernel accepted for it.
#[derive(Clone, Debug)]
pub struct Proved {
    certificate: Certificate,
    engines: &'static [Engine],
}

impl Proved {
    /// The checked evidence of the first engine.
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The same, by value.
    pub fn into_certificate(self) -> Certificate {
        self.certificate
    }

    /// The engines that answered, and agreed. One that ran out of time is left out.
    pub fn engines(&self) -> &'static [Engine] {
        self.engines
    }
}

impl Prover {
    /// Uses these engines. The default is the fastest for each query.
    #[must_use]
    pub fn with_engines(self, engines: Engines) -> Self {
        Self { engines, ..self }
    }

    /// Gives up on each puzzle or trace after this long. The default is never.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives up while the flag is set, just as if time had run out. Any thread may set it.
    ///
    /// splr cannot be interrupted, so it may go on for a second, or for a quarter of the time that it has run.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use certoku::{ProveError, Prover, Puzzle};
    ///
    /// static STOP: AtomicBool = AtomicBool::new(false);
    /// let empty: Puzzle = ".".repeat(81).parse()?;
    /// let prover = Prover::default().with_stop_flag(&STOP);
    /// let counting = std::thread::spawn(move || prover.count(&empty, usize::MAX));
    /// STOP.store(true, Ordering::Relaxed);
    /// assert!(matches!(counting.join(), Ok(Err(ProveError::TimedOut))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_stop_flag(self, stop: &'static AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Proves that the puzzle has no solution, one, or several.
    pub fn certify(&self, puzzle: &Puzzle) -> Result<Proved, ProveError> {
        self.count(puzzle, 2)
    }

    /// Lists up to `limit` solutions, or two if `limit` is less. If there are fewer, it proves that.
    pub fn count(&self, puzzle: &Puzzle, limit: usize) -> Result<Proved, ProveError> {
        solutions(self.engines, puzzle, &[], limit.max(2), self.deadline())
    }

    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout).or_when(self.stop)
    }
}

impl Puzzle {
    /// Whether the kernel finds the grid to be a solution, such as one that a file offers.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        kernel::check_solution(self, &[], grid).is_ok()
    }
}

/// Lists up to `limit` solutions under the assumptions, and proves that there is no other if there are fewer.
pub(crate) fn solutions(
    engines: Engines,
    puzzle: &Puzzle,
    assumptions: &[Literal],
    limit: usize,
    deadline: Deadline,
) -> Result<Proved, ProveError> {
    require_inside(puzzle, assumptions)?;
    let ask = |engine, first: Option<&Certificate>, deadline| {
        // splr needs a run for each solution, so it finds only the last two itself.
        let known =
            first.map_or(&[][..], |first| &first.solutions()[..first.solutions().len().saturating_sub(2)]);
        let argument = engine::enumerate(engine, engines, puzzle, assumptions, limit, known, deadline)?;
        Ok(kernel::check(Evidence { puzzle: puzzle.clone(), assumptions: assumptions.to_vec(), argument })?)
    };
    let summary = |certificate: &Certificate| format!("{} solutions", certificate.solutions().len());
    let panel = Panel::new(engines, puzzle.geometry(), deadline)?;
    let (certificate, engines) = match panel.agreed(ask, summary) {
        // The native search has lost patience, and there is time left.
        Err(ProveError::TimedOut) if panel.can_hand_over() && deadline.check().is_ok() => {
            panel.without_native().agreed(ask, summary)?
        }
        other => other?,
    };
    Ok(Proved { certificate, engines })
}

pub(crate) fn require_inside(puzzle: &Puzzle, assumptions: &[Literal]) -> Result<(), ProveError> {
    assumptions.iter().try_for_each(|literal| puzzle.geometry().require(literal.candidate).map(drop))?;
    Ok(())
}

#[cfg(test)]
mod tests;
