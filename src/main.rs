//! The `certoku` command.

fn main() -> std::process::ExitCode {
    certoku::cli::main()
}
