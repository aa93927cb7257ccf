//! Builds the page: compiles `module/` to WebAssembly, and packs it with `page/` and `examples/` into one file.

mod compile;
mod pack;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

fn main() -> Result<()> {
    ensure!(std::env::args_os().len() == 1, "it takes no arguments, and writes target/web/index.html");
    let web = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = web.parent().context("web/ has no parent folder")?;
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
    // Cargo keeps its own files for the profile `web` in a folder of that name, so it gets another.
    let module = compile::module(root, &target.join("wasm"))?;
    let (page, folder) = (pack::page(web, &module)?, target.join("web"));
    let file = folder.join("index.html");
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&file, &page))
        .with_context(|| format!("cannot write {}", file.display()))?;
    let compressed = pack::gzipped(page.as_bytes())?.len();
    println!("{}: {} kB, or {} kB with gzip", file.display(), page.len() / 1000, compressed / 1000);
    Ok(())
}
