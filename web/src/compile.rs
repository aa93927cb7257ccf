//! Has Cargo compile the module to WebAssembly.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

const FLAGS: [&str; 2] = [
    // Every browser that can unpack the page has these vectors.
    "-Ctarget-feature=+simd128",
    // As much as the command line's main thread has.
    "-Clink-arg=-zstack-size=8388608",
];

pub(crate) struct Module {
    pub(crate) wasm: Vec<u8>,
    /// The script through which a worker calls it.
    pub(crate) glue: String,
}

/// `folder` takes Cargo's files.
pub(crate) fn module(root: &Path, folder: &Path) -> Result<Module> {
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
    let mut bindgen = Bindgen::new();
    bindgen.input_path(file).no_modules(true)?.remove_name_section(true).remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    Ok(Module { glue: bound.js().to_owned(), wasm: bound.wasm_mut().emit_wasm() })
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
