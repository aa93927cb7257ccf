//! The `certoku` command.

fn main() {}
