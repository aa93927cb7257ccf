//! The command line: arguments, input, output and exit codes.

mod batch;
mod certificates;
mod commands;
mod exit;
mod files;
mod folders;
mod input;
mod interrupt;
mod lines;
mod opening;
mod options;
mod output;
mod parallel;
mod progress;
mod runs;
mod solving;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use self::commands::Cli;
use self::exit::Stop;

/// Runs the command line. It is public for our own programs only, and is no part of the library's interface.
pub fn main() -> ExitCode {
    run(std::env::args_os()).into()
}

/// The same with these arguments, of which the first is the program's name. It returns the exit code.
///
/// It takes over the process: its signals, its panic hook, and on `--help` or bad usage its exit.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(arguments);
    // A panic is caught and reported where it costs least, so the default report would repeat it.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    interrupt::watch();
    keep_freed_memory();
    match exit::catching_panics(|| cli.run()).unwrap_or_else(|panic| Err(panic.into())) {
        Ok(status) => exit::code(status),
        Err(Stop { is_closed_pipe: true, .. }) => exit::CLOSED_PIPE,
        Err(Stop { failure, .. }) => {
            files::say(&terminal::error_line(&terminal::worded(&failure.message)));
            exit::code(failure.status)
        }
    }
}

/// Once glibc has freed a block this large, it stops giving smaller ones back to the system. Each batch of
/// puzzles would otherwise fault its memory in afresh, which is a fifth of the time. The block is never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}
