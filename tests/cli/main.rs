//! Tests of the binary that need nothing but this repository.
#![allow(clippy::unwrap_used, reason = "a test's helpers may panic too")]

#[path = "../support/mod.rs"]
mod support;

mod architecture;
mod certify;
mod check;
mod dimacs;
mod faults;
mod backdoors;
mod easter_monster;
mod games;
mod json_traces;
mod manual;
mod html;
mod puzzle_files;
mod rate;
mod refute;
mod sudorules;
mod solve;
