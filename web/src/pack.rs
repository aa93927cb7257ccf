//! Fills the gaps of `page/index.html`, so that the page needs no other file.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::compile::Module;

/// Each comes after those that it imports. They are joined into one module, so they share one scope.
const SCRIPTS: [&str; 12] = [
    "dom.js",
    "bytes.js",
    "address.js",
    "checker.js",
    "cells.js",
    "typing.js",
    "form.js",
    "picker.js",
    "frame.js",
    "saving.js",
    "result.js",
    "main.js",
];

/// A gap is `{{name}}`.
pub(crate) fn page(web: &Path, module: &Module) -> Result<String> {
    let template = read(&web.join("page/index.html"))?;
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").context("index.html has a gap that is not closed")?;
        let filling = filling(web, name, module)?;
        let lower = filling.to_ascii_lowercase();
        let ends_its_element = ["</script", "</style", "<!--"].iter().any(|mark| lower.contains(mark));
        ensure!(!ends_its_element, "{name} has markup that would end its element");
        page.extend([&filling, rest]);
    }
    Ok(page)
}

fn filling(web: &Path, name: &str, module: &Module) -> Result<String> {
    match name {
        "version" => Ok(env!("CARGO_PKG_VERSION").to_owned()),
        "module" => Ok(BASE64_STANDARD.encode(gzipped(&module.wasm)?)),
        "glue" => Ok(module.glue.clone()),
        "scripts" => SCRIPTS.iter().map(|name| without_imports(&web.join("page").join(name))).collect(),
        file => read(&web.join(file)),
    }
}

fn without_imports(script: &Path) -> Result<String> {
    Ok(read(script)?.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect())
}

fn read(file: &Path) -> Result<String> {
    std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}

pub(crate) fn gzipped(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
