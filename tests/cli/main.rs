//! Tests of the binary that need nothing but this repository.
#![allow(clippy::unwrap_used, reason = "a test's helpers may panic too")]

#[path = "../support/mod.rs"]
mod support;

mod architecture;
mod backdoors;
mod certify;
mod check;
mod collections;
mod conditions;
mod crosscheck;
mod dedupe;
mod dimacs;
mod easter_monster;
mod eureka;
mod explainer;
mod faults;
mod filtering;
mod folders;
mod generate;
mod hodoku;
mod html;
mod inference;
mod json_traces;
mod manual;
mod minimize;
mod omissions;
mod posts;
mod puzzle_files;
mod rate;
mod reconstruction;
mod refute;
mod robustness;
mod setter_files;
mod solve;
mod staged;
mod stream;
mod sudorules;
mod symbols;
mod verify;
