//! Runs Rust without the GIL, in such a way that Ctrl-C ends the call at once and a panic is an exception.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::errors::{InternalError, panicked};

/// How often the waiting thread lets Python handle signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// A prover borrows its flag for ever, so the flags are used again.
static SPARE_FLAGS: Mutex<Vec<&'static AtomicBool>> = Mutex::new(Vec::new());

/// A stop flag that belongs to one call, until both the caller and the worker are done with it.
struct StopFlag(&'static AtomicBool);

impl StopFlag {
    fn new() -> Self {
        let spare = SPARE_FLAGS.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Self(spare.unwrap_or_else(|| Box::leak(Box::default())))
    }
}

impl Drop for StopFlag {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Relaxed);
        SPARE_FLAGS.lock().unwrap_or_else(PoisonError::into_inner).push(self.0);
    }
}

fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|panic| InternalError::new_err(panicked(&*panic).to_string()))
}

/// For work that is over before anyone could press Ctrl-C.
pub(crate) fn briefly<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| guarded(work))
}

/// Does the work on another thread, since only the caller's can run Python's signal handlers.
///
/// If a handler raises, the flag is set and the worker is left to wind down: splr may need seconds.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&'static AtomicBool) -> T + Send + 'static,
) -> PyResult<T> {
    let (flag, (sender, mut receiver)) = (Arc::new(StopFlag::new()), mpsc::channel());
    let workers_flag = Arc::clone(&flag);
    thread::Builder::new().name("certoku".to_owned()).stack_size(STACK_BYTES).spawn(move || {
        // Nobody listens after an interrupt.
        let _ = sender.send(guarded(|| work(workers_flag.0)));
    })?;
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| flag.0.store(true, Ordering::Relaxed))?;
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(InternalError::new_err("certoku has a bug: its thread gave no answer"));
            }
        }
    }
}
