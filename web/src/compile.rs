//! Has Cargo compile the module to WebAssembly.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";

const FLAGS: [&str; 3] = [
    // The worker supplies the clock, so there is no need of wasm-bindgen.
    "--cfg=certoku_host_clock",
    // Every browser that can unpack the page has these vectors.
    "-Ctarget-feature=+simd128",
    // As much as the command line's main thread has.
    "-Clink-arg=-zstack-size=8388608",
];

/// The module's bytes. `folder` takes Cargo's files.
pub(crate) fn module(root: &Path, folder: &Path) -> Result<Vec<u8>> {
    require_target()?;
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args([
            "build",
            "--locked",
            "--package",
            "certoku-web-module",
            "--profile",
            "web",
            "--target",
            TARGET,
        ])
        .arg("--manifest-path")
        .arg(root.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags().join("\x1f"))
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the module did not compile");
    let file = folder.join(TARGET).join("web/certoku_web_module.wasm");
    std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))
}

/// The messages of panics name source files, and a published page should not name its builder's home.
fn flags() -> Vec<String> {
    let private = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    FLAGS.into_iter().map(str::to_owned).chain(private).collect()
}

/// Without it, Cargo would print the same error for each dependency.
fn require_target() -> Result<()> {
    let output = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    let is_installed = Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir();
    ensure!(is_installed, "Rust lacks the target for WebAssembly: run `rustup target add {TARGET}`");
    Ok(())
}
