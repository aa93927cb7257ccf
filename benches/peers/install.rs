//! Installs the peers in a temporary folder, outside the repository, unless they are on the path.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const SUDOKU_MANIFEST: &str = r#"
[package]
name = "sudoku-peer"
version = "0.0.0"
edition = "2024"

[dependencies]
sudoku = "=0.8.0"

[profile.release]
lto = true
codegen-units = 1

[workspace]
"#;

/// Does what `certify`, `certify --count 1000`, `minimize --test` and `generate` do, but with no proof.
const SUDOKU_MAIN: &str = r#"
use std::io::Write;
use sudoku::{Sudoku, Symmetry};

fn main() -> std::io::Result<()> {
    let [_, job, input] = <[String; 3]>::try_from(Vec::from_iter(std::env::args())).expect("a job and an input");
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    if job == "generate" {
        for _ in 0..input.parse().expect("a count") {
            writeln!(out, "{}", Sudoku::generate_with_symmetry(Symmetry::None).to_str_line())?;
        }
        return out.flush();
    }
    for line in std::fs::read_to_string(input)?.lines().filter_map(|line| line.get(..81)) {
        let puzzle = Sudoku::from_str_line(line).expect("a puzzle");
        match &job[..] {
            "solve" => match puzzle.solution() {
                Some(solution) => out.write_all(solution.to_str_line().as_bytes())?,
                None => out.write_all(b"not unique")?,
            },
            "count" => write!(out, "{}", puzzle.solutions_count_up_to(1000))?,
            _ => {
                assert!(puzzle.is_uniquely_solvable());
                let is_spare = |&cell: &usize| {
                    let mut cells = puzzle.to_bytes();
                    std::mem::take(&mut cells[cell]) != 0
                        && Sudoku::from_bytes(cells).expect("digits").is_uniquely_solvable()
                };
                write!(out, "{}", (0..81).filter(is_spare).count())?;
            }
        }
        out.write_all(b"\n")?;
    }
    out.flush()
}
"#;

fn folder() -> Result<PathBuf> {
    let folder = std::env::temp_dir().join("certoku-peers");
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn run(command: &mut Command) -> Result<()> {
    let status = command
        .env_remove("CARGO_TARGET_DIR")
        .status()
        .with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn on_path(name: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}

/// The `sudoku` crate is AGPL, so it is only ever built here, as a program of its own.
pub(crate) fn sudoku() -> Result<PathBuf> {
    let project = folder()?.join("sudoku-peer");
    std::fs::create_dir_all(project.join("src"))?;
    for (name, text) in [("Cargo.toml", SUDOKU_MANIFEST), ("src/main.rs", SUDOKU_MAIN)] {
        if std::fs::read_to_string(project.join(name)).ok().as_deref() != Some(text) {
            std::fs::write(project.join(name), text)?;
        }
    }
    run(Command::new("cargo").args(["build", "--release", "--quiet"]).current_dir(&project))?;
    Ok(project.join("target/release/sudoku-peer"))
}

/// A DRAT checker.
pub(crate) fn rate() -> Result<PathBuf> {
    let installed = on_path("rate").unwrap_or(folder()?.join("bin/rate"));
    if !installed.exists() {
        run(Command::new("cargo")
            .args(["install", "rate", "--version", "0.3.0", "--quiet", "--root"])
            .arg(folder()?))?;
    }
    Ok(installed)
}

/// A program of Debian's, unpacked without root if it is not installed. Its own packages come first in `packages`.
pub(crate) fn debian(name: &str, packages: &[&str]) -> Result<PathBuf> {
    if let Some(installed) = on_path(name) {
        return Ok(installed);
    }
    let root = folder()?.join(name);
    std::fs::create_dir_all(&root)?;
    let script = format!(
        "apt-get download -qq {} && for file in *.deb; do dpkg -x \"$file\" .; done",
        packages.join(" ")
    );
    run(Command::new("sh").args(["-c", &script]).current_dir(&root))
        .with_context(|| format!("install {name} and put it on the path"))?;
    Ok(root.join("usr/bin").join(name))
}

/// Where an unpacked program's libraries are.
pub(crate) fn libraries(program: &Path) -> Option<PathBuf> {
    let usr = program.ancestors().nth(2).filter(|usr| usr.starts_with(std::env::temp_dir()))?;
    Some(usr.join(format!("lib/{}-linux-gnu", std::env::consts::ARCH)))
}
