//! The keywords `engine` and `timeout`.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use certoku::{Engine, Engines, Prover};
use pyo3::prelude::*;

use crate::errors::bad_option;
use crate::wording::one_of;

const ENGINES: &[(&str, Engines)] = &[
    ("auto", Engines::Fastest),
    ("all", Engines::All),
    ("native", Engines::Only(Engine::Native)),
    ("varisat", Engines::Only(Engine::Varisat)),
    ("splr", Engines::Only(Engine::Splr)),
];

/// How long a search may go without heeding Ctrl-C.
const MOMENT: Duration = Duration::from_millis(10);

/// Who searches, and for how long.
#[pyclass(frozen, module = "certoku._native")]
#[derive(Clone, Copy)]
pub(crate) struct Search {
    engines: Engines,
    timeout: Duration,
}

#[pymethods]
impl Search {
    #[new]
    fn new(engine: &str, timeout: Option<f64>) -> PyResult<Self> {
        let timeout = match timeout {
            None => Duration::MAX,
            Some(seconds) if seconds >= 0.0 => Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            Some(_) => return Err(bad_option("timeout", "expected a number of seconds, or None")),
        };
        Ok(Self { engines: one_of("engine", engine, ENGINES)?, timeout })
    }
}

impl Search {
    pub(crate) fn prover(self, stop: &'static AtomicBool) -> Prover {
        Prover::default().with_engines(self.engines).with_timeout(self.timeout).with_stop_flag(stop)
    }

    /// A prover that gives up after a moment, if the engines are sure to keep to that.
    pub(crate) fn hasty_prover(self) -> Option<Prover> {
        matches!(self.engines, Engines::Fastest | Engines::Only(Engine::Native))
            .then(|| Prover::default().with_engines(self.engines).with_timeout(self.timeout.min(MOMENT)))
    }
}
