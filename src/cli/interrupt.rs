//! Ends on Ctrl-C between writes, so that only whole lines are left, and no half-written file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What shells report for a process that SIGINT has ended.
const INTERRUPTED: i32 = 130;

static WRITING: Mutex<()> = Mutex::new(());
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn watch() {
    // Without the handler, Ctrl-C still ends the process, only less tidily.
    let _ = ctrlc::set_handler(|| {
        // A write to a stalled pipe never ends, so a second Ctrl-C does not wait.
        if WAS_INTERRUPTED.swap(true, Ordering::SeqCst) {
            end();
        }
        std::thread::spawn(|| drop(between_writes()));
    });
}

/// Holds off Ctrl-C for as long as the guard lives.
pub(super) fn between_writes() -> MutexGuard<'static, ()> {
    let guard = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    if WAS_INTERRUPTED.load(Ordering::SeqCst) {
        end();
    }
    guard
}

/// Has this temporary file removed on Ctrl-C, if it is still there.
pub(super) fn remove_on_interrupt(path: &Path) {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
}

fn end() -> ! {
    for path in UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        let _ = std::fs::remove_file(path);
    }
    std::process::exit(INTERRUPTED)
}
