//! Each limit, just past its edge and under a cap on memory. They are here because the files are large.

use std::io::Write;

use crate::support::*;

const MIB: usize = 1 << 20;

/// Runs a command on a file, with this much address space.
fn capped(mebibytes: usize, command: &str, file: &str) -> Run {
    program(
        "sh",
        &["-c", &format!("ulimit -v {}; exec '{BINARY}' {command} '{file}' --jobs 1", mebibytes * 1024)],
        "",
    )
}

/// `start`, then spaces, then `end`: `size` bytes in all.
fn padded(scratch: &Scratch, start: &str, end: &str, size: usize) -> String {
    let path = scratch.file("padded", start);
    let mut file = std::fs::File::options().append(true).open(&path).unwrap();
    std::io::copy(
        &mut std::io::Read::take(std::io::repeat(b' '), (size - start.len() - end.len()) as u64),
        &mut file,
    )
    .unwrap();
    file.write_all(end.as_bytes()).unwrap();
    path
}

#[test]
fn a_side_of_65_is_refused() {
    let scratch = Scratch::new();
    let grid = scratch.file("grid.txt", format!("{}\n", "0 ".repeat(65)).repeat(65));
    capped(300, "certify", &grid).exits(2).says("64");
    certoku(&["certify", EASTER_MONSTER, "--box", "5x13"]).exits(2).says("limit of 1 to 64");
}

#[test]
fn a_line_may_have_one_mebibyte() {
    let scratch = Scratch::new();
    capped(300, "certify", &padded(&scratch, EASTER_MONSTER, "#", MIB)).exits(0);
    capped(300, "certify", &padded(&scratch, EASTER_MONSTER, "#", MIB + 1)).exits(2).says("1 MiB");
    let trace = format!("(solve \"{EASTER_MONSTER}\")\n;;;");
    capped(300, "verify", &padded(&scratch, &trace, "#", MIB + 100)).exits(2).says("1 MiB");
}

#[test]
fn a_document_may_have_256_mebibytes_even_on_one_line() {
    let scratch = Scratch::new();
    let certificate = read("fixtures/certificates/format-1.jsonl").lines().next().unwrap().to_owned();
    let trace = format!(r#"{{"format":1,"puzzle":"{EASTER_MONSTER}","steps":[]}}"#);
    let puzzle = format!(r#"["{EASTER_MONSTER}"]"#);
    let xml = format!(r#"<opensudoku><game data="{}"/></opensudoku>"#, EASTER_MONSTER.replace('.', "0"));
    for (command, document) in
        [("check", certificate), ("verify", trace), ("certify", puzzle), ("certify", xml)]
    {
        let (start, end) = document.split_at(document.len() - 1);
        capped(1500, command, &padded(&scratch, start, end, 256 * MIB)).exits(0);
        capped(900, command, &padded(&scratch, start, end, 256 * MIB + 1)).exits(2).says("256 MiB");
    }
}

#[test]
fn hypotheses_may_nest_4096_deep() {
    let scratch = Scratch::new();
    let nested = |depth: usize| {
        let steps = [r#"{"suppose":"r1c2=7"}"#, r#"{"abandon":true}"#]
            .map(|entry| vec![entry; depth].join(",\n"))
            .join(",\n");
        scratch.file("deep.json", format!(r#"{{"format":1,"puzzle":"{EASTER_MONSTER}","steps":[{steps}]}}"#))
    };
    capped(400, "verify", &nested(4096)).exits(0);
    capped(400, "verify", &nested(4097)).exits(2).says("4096");
}
