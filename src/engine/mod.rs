//! Puts a query to an engine, and returns its answer as unchecked evidence.

mod core;
mod enumerate;
mod split;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use self::core::{small_cited, small_support};
pub(crate) use enumerate::{enumerate, enumerate_each};

use crate::deadline::{Deadline, TimedOut};
use crate::encode::{Encoded, Query};
use crate::sat::{self, Solved, Stopped};
use crate::trusted::grid::{Candidate, Geometry};
use crate::trusted::kernel::{Flaw, Rejection};
use crate::trusted::proof::Move;

/// Something that searches for solutions and proofs. None is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// certoku's own search, for grids up to 16x16 with no conditions.
    Native,
    /// The varisat SAT solver.
    Varisat,
    /// The splr SAT solver. It is left out in WebAssembly.
    Splr,
}

impl Engine {
    /// The name that the command line and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Varisat => "varisat",
            Self::Splr => "splr",
        }
    }
}

/// splr needs a file for its proof and the system's clock, and WebAssembly has neither. Nor has it a thread to race on.
pub(crate) const HAS_SPLR: bool = !cfg!(target_family = "wasm");

/// Those of the engines that can run here. splr is the last, if it is among them.
fn runnable(engines: &'static [Engine]) -> &'static [Engine] {
    engines.strip_suffix(&[Engine::Splr]).filter(|_| !HAS_SPLR).unwrap_or(engines)
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Which engines to run. The kernel checks the evidence whichever it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engines {
    /// The fastest for each query. Where varisat stalls, splr searches beside it on a second thread.
    #[default]
    Fastest,
    /// Every engine that fits the grid. They must agree.
    All,
    /// This one.
    Only(Engine),
    /// The fastest, and then each other one that can confirm its answer within seconds.
    Confirmed,
}

impl Engines {
    /// The SAT solvers that take over where the native search stalls.
    pub(crate) fn solvers(self) -> &'static [Engine] {
        if matches!(self, Self::All | Self::Confirmed) {
            runnable(&[Engine::Varisat, Engine::Splr])
        } else {
            &[Engine::Varisat]
        }
    }

    /// Whether many puzzles with these rules go to the search in lanes first.
    pub(crate) fn use_lanes(self, geometry: &Geometry) -> bool {
        matches!(self, Self::Fastest | Self::Only(Engine::Native)) && geometry.allows_cases()
    }

    /// The engines for a query on a whole grid, fastest first.
    pub(crate) fn for_grid(self, geometry: &Geometry) -> Result<&'static [Engine], ProveError> {
        use Engine::{Native, Splr, Varisat};
        Ok(match (self, geometry.is_classic()) {
            (Self::All | Self::Confirmed, true) => runnable(&[Native, Varisat, Splr]),
            (Self::All | Self::Confirmed, false) => runnable(&[Varisat, Splr]),
            (Self::Fastest | Self::Only(Native), true) => &[Native],
            (Self::Fastest, false) | (Self::Only(Varisat), _) => &[Varisat],
            (Self::Only(Splr), _) => &[Splr],
            (Self::Only(Native), false) if geometry.allows_cases() => &[Native],
            (Self::Only(Native), false) => {
                return Err(ProveError::Input(format!(
                    "the native engine takes grids up to 16x16 with no conditions, and this is a {}: use varisat or splr",
                    geometry.describe()
                )));
            }
        })
    }
}

/// Why there is no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProveError {
    /// The time-out passed first.
    #[error("out of time")]
    TimedOut,
    /// The question cannot be put, as with a candidate outside the grid.
    #[error("{0}")]
    Input(String),
    /// A temporary file could not be written or read.
    #[error("temporary file: {0}")]
    Io(String),
    /// Engines disagree, one failed, or the kernel rejected certoku's own evidence.
    #[error("a bug in certoku: {0}")]
    Bug(String),
}

impl From<TimedOut> for ProveError {
    fn from(_: TimedOut) -> Self {
        Self::TimedOut
    }
}

impl From<Stopped> for ProveError {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::TimedOut => Self::TimedOut,
            Stopped::Io(error) => Self::Io(error.to_string()),
            Stopped::Failed(why) => Self::Bug(why),
        }
    }
}

impl From<Rejection> for ProveError {
    fn from(rejection: Rejection) -> Self {
        Self::Bug(format!("the kernel rejected an engine's evidence: {rejection}"))
    }
}

impl From<Flaw> for ProveError {
    fn from(flaw: Flaw) -> Self {
        Rejection::from(flaw).into()
    }
}

impl From<crate::trusted::grid::NameError> for ProveError {
    fn from(error: crate::trusted::grid::NameError) -> Self {
        Self::Input(error.to_string())
    }
}

/// An engine's answer to a [`Query`].
#[derive(Clone, Debug)]
pub(crate) enum Answer {
    /// Candidates that satisfy it, together with those already placed in its position.
    Model(Vec<Candidate>),
    Refuted(Vec<Move>),
}

/// How many splits the plain search may make before varisat, which learns, is the better bet.
const SPLIT_BUDGET: usize = 1000;

/// Answers a query that cites few constraints, in the quickest way.
pub(crate) fn answer_quickly(query: Query<'_>, deadline: Deadline) -> Result<Answer, ProveError> {
    match split::search(query, SPLIT_BUDGET, deadline)? {
        Some(answer) => Ok(answer),
        None => answer(Engine::Varisat, query, deadline),
    }
}

/// Whether the plain search settles the query within its budget.
pub(crate) fn is_easy(query: Query<'_>, deadline: Deadline) -> Result<bool, TimedOut> {
    Ok(split::search(query, SPLIT_BUDGET, deadline)?.is_some())
}

pub(crate) fn answer(engine: Engine, query: Query<'_>, deadline: Deadline) -> Result<Answer, ProveError> {
    if query.position.has_clashed() {
        return Ok(Answer::Refuted(Vec::new()));
    }
    let solve = match engine {
        Engine::Native => return split::search(query, usize::MAX, deadline)?.ok_or(ProveError::TimedOut),
        Engine::Varisat => sat::varisat::solve,
        Engine::Splr if HAS_SPLR => sat::splr::solve,
        Engine::Splr => {
            return Err(ProveError::Input("splr cannot run in WebAssembly: use varisat".to_owned()));
        }
    };
    guarded(engine, || {
        let encoded = Encoded::new(query, deadline)?;
        Ok(match solve(&encoded.cnf, deadline)? {
            Solved::Satisfiable(model) => Answer::Model(encoded.chosen(&model).collect()),
            Solved::Unsatisfiable(lemmas) => Answer::Refuted(encoded.moves(lemmas, 0)),
        })
    })
}

/// Turns a panic in an engine into an error, so that it costs one answer and no more.
fn guarded<T>(engine: Engine, work: impl FnOnce() -> Result<T, ProveError>) -> Result<T, ProveError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        Err(ProveError::Bug(format!("{engine} panicked: {}", panic_message(&*panic))))
    })
}

pub(crate) fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let literal = panic.downcast_ref::<&str>().map(|message| (*message).to_owned());
    literal.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap_or_else(|| "no message".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_an_engine_becomes_an_error() {
        let result: Result<(), _> = guarded(Engine::Splr, || panic!("index {}", 7));
        assert_eq!(result, Err(ProveError::Bug("splr panicked: index 7".to_owned())));
    }
}
