//! Tests of the binary that need nothing but this repository.
#![allow(clippy::unwrap_used, reason = "a test's helpers may panic too")]

#[path = "../support/mod.rs"]
mod support;

mod certify;
mod games;
mod puzzle_files;
mod rate;
