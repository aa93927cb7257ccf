//! Runs certoku beside its peers, checks the answers, and prints ratios of whole-process CPU time.
//!
//! `cargo bench` runs it all. `cargo bench -- certify rate` runs some sections, and `--smoke` runs
//! them on a few puzzles only. docs/performance.md gives the method and the figures.

mod install;
mod measure;
mod sections;

use anyhow::{Result, bail};

use crate::sections::{Bench, SECTIONS};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (flags, chosen): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(|argument| argument.starts_with("--"));
    let names: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        bail!("there is no section {unknown:?}; the sections are {}", names.join(", "));
    }
    let bench = Bench::new(flags.contains(&"--smoke"))?;
    for (name, section) in SECTIONS.iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(name)) {
        println!("\n## {name}\n");
        section(&bench)?;
    }
    Ok(())
}
