//! Measures whole processes.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::install;

/// What a process used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// User and system time, in seconds.
    pub(crate) cpu: f64,
    pub(crate) wall: f64,
    pub(crate) peak_bytes: u64,
}

/// Runs a program with its output in a file. It must end with one of `codes`.
pub(crate) fn run(
    program: &Path,
    args: &[&str],
    input: Option<&str>,
    output: &str,
    codes: &[i32],
) -> Result<(Cost, i32)> {
    let mut command = Command::new(program);
    command.args(args).stdout(File::create(output)?).stderr(Stdio::null());
    command.stdin(input.map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from));
    command.envs(install::libraries(program).map(|folder| ("LD_LIBRARY_PATH", folder)));
    let start = Instant::now();
    let used = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    let code = used.status.code().unwrap_or(-1);
    ensure!(codes.contains(&code), "{command:?} ended with {}", used.status);
    Ok((
        Cost {
            cpu: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
            wall,
            peak_bytes: used.rusage.maxrss,
        },
        code,
    ))
}

/// Runs the contenders in turn, `rounds` times, and returns the median of each.
pub(crate) fn medians<const N: usize>(
    rounds: usize,
    contenders: [&dyn Fn() -> Result<f64>; N],
) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contender, times) in contenders.iter().zip(&mut times) {
            times.push(contender()?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}
