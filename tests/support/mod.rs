//! Runs the binary as a user would.
#![allow(dead_code, reason = "each test target uses its own part")]

pub(crate) mod docs;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

pub(crate) const EASTER_MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
pub(crate) const EASTER_MONSTER_SOLUTION: &str =
    "174385962293467158586192734451923876928674315367851249719548623635219487842736591";
/// The 13 candidates of Easter Monster that its loop of 16 cells removes.
pub(crate) const LOOP_REMOVALS: &str =
    "n7r1c3,n3r2c5,n8r2c5,n8r2c6,n2r3c1,n4r5c2,n8r5c2,n3r5c8,n9r5c8,n1r7c3,n5r8c4,n4r8c5,n6r9c1";
/// Its W and B ratings are 5.
pub(crate) const NEEDS_LENGTH_5: &str =
    "..34......5...912.7...2.....1.5.7..86...9...7.......34..2.............9.9...61.75";
/// `.ci/run` points the corpus tests at an optimised build.
pub(crate) const BINARY: &str = match option_env!("CERTOKU_BINARY") {
    Some(path) => path,
    None => env!("CARGO_BIN_EXE_certoku"),
};

/// A run that takes this long has hung.
const HANG: Duration = Duration::from_secs(300);

/// What one run printed, and how it ended.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Runs certoku in the repository's root.
pub(crate) fn certoku(args: &[&str]) -> Run {
    piped(args, "")
}

/// The same, with standard input.
pub(crate) fn piped(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    program(BINARY, args, input)
}

/// Runs any program in the repository's root. A missing one fails the test.
pub(crate) fn program(name: &str, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::new(name);
    command.args(args).current_dir(root()).env_remove("CLICOLOR_FORCE").write_stdin(input).timeout(HANG);
    let output =
        command.output().unwrap_or_else(|error| panic!("cannot run {name}: {error}; .ci/run installs it"));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        code: output.status.code().unwrap_or(-1),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

impl Run {
    /// Asserts the exit code.
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{:.3000}\nstderr:\n{:.3000}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output has this text.
    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no {text:?} in stdout:\n{:.3000}\nstderr:\n{:.3000}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that standard error has this text.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in stderr:\n{:.3000}", self.stderr);
        self
    }

    /// Each line of standard output, as JSON.
    #[track_caller]
    pub(crate) fn objects(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}")))
            .collect()
    }

    /// The only line of standard output, as JSON.
    #[track_caller]
    pub(crate) fn object(&self) -> Value {
        let mut objects = self.objects();
        assert_eq!(objects.len(), 1, "stdout:\n{:.3000}\nstderr:\n{:.3000}", self.stdout, self.stderr);
        objects.remove(0)
    }
}

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The text of a file, by its path from the repository's root or by an absolute one.
#[track_caller]
pub(crate) fn read(path: &str) -> String {
    String::from_utf8_lossy(
        &std::fs::read(root().join(path)).unwrap_or_else(|error| panic!("{path}: {error}")),
    )
    .into_owned()
}

/// A path in the folder that holds `corpus/` and `tools/`: `../shared`, or `$CERTOKU_SHARED`.
#[track_caller]
pub(crate) fn shared(path: &str) -> String {
    let folder = std::env::var_os("CERTOKU_SHARED").map_or_else(|| root().join("../shared"), PathBuf::from);
    let path = folder.join(path);
    assert!(path.exists(), "{} is missing; CERTOKU_SHARED says where the corpus is", path.display());
    path.display().to_string()
}

/// The rows of a tab-separated table, without its header.
pub(crate) fn table(path: &str) -> Vec<Vec<String>> {
    let rows: Vec<Vec<String>> =
        read(path).lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty(), "{path} has no rows");
    rows
}

/// The arguments in a table's `options` column.
pub(crate) fn options(column: &str) -> impl Iterator<Item = &str> {
    column.split_whitespace().filter(move |_| column != "-")
}

/// A folder that is removed when the test ends.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Writes a file, and returns its path.
    pub(crate) fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).expect("a writable folder");
        self.path(name)
    }
}
