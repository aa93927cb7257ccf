//! Each limit, just past its edge and under a cap on memory. They are here because the files are large.

use std::io::Write;

use crate::support::*;

const MIB: usize = 1 << 20;

/// A cap on memory, in MiB. That on data leaves out the code and what is only reserved, so it can be tighter.
#[derive(Clone, Copy)]
enum Cap {
    AddressSpace(usize),
    Data(usize),
}

use Cap::{AddressSpace, Data};

fn capped(cap: Cap, command: &str, file: &str) -> Run {
    let (flag, mebibytes) = match cap {
        AddressSpace(size) => ("-v", size),
        Data(size) => ("-d", size),
    };
    let script = format!("ulimit {flag} {} && exec '{BINARY}' {command} '{file}' --jobs 1", mebibytes * 1024);
    program("sh", &["-c", &script], "")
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
    capped(AddressSpace(300), "certify", &grid).exits(2).says("a side of 65 is over the limit of 64");
    // A tree of this array would take 16 times its text.
    let array = scratch.file("array.json", format!("[{}0]", "0,".repeat(4_500_000)));
    capped(Data(128), "certify", &array).exits(2).says("limit of side 64");
    certoku(&["certify", EASTER_MONSTER, "--box", "5x13"]).exits(2).says("limit of 1 to 64");
}

#[test]
fn a_line_may_have_one_mebibyte() {
    let scratch = Scratch::new();
    capped(AddressSpace(300), "certify", &padded(&scratch, EASTER_MONSTER, "#", MIB)).exits(0);
    capped(AddressSpace(300), "certify", &padded(&scratch, EASTER_MONSTER, "#", MIB + 1))
        .exits(2)
        .says("1 MiB");
    capped(Data(128), "certify", &scratch.file("digits", "1".repeat(160 * MIB))).exits(2).says("1 MiB");
    let trace = format!("(solve \"{EASTER_MONSTER}\")\n;;;");
    capped(AddressSpace(300), "verify", &padded(&scratch, &trace, "#", MIB + 100)).exits(2).says("1 MiB");
}

#[test]
fn a_document_may_have_256_mebibytes_even_on_one_line() {
    let scratch = Scratch::new();
    let certificate = read("fixtures/certificates/format-1.jsonl").lines().next().unwrap().to_owned();
    let trace = format!(r#"{{"format":1,"puzzle":"{EASTER_MONSTER}","steps":[]"#);
    let puzzle = format!(r#"["{EASTER_MONSTER}""#);
    let xml = format!(r#"<opensudoku><game data="{}"/>"#, EASTER_MONSTER.replace('.', "0"));
    for (command, document, accepting, refusing) in [
        ("check", certificate.split_at(certificate.len() - 1), AddressSpace(1500), AddressSpace(900)),
        ("verify", (&trace, "}"), AddressSpace(1500), AddressSpace(900)),
        ("certify", (&puzzle, "]"), AddressSpace(1500), Data(400)),
        ("certify", (&xml, "</opensudoku>"), Data(400), Data(400)),
    ] {
        let of_size = |size| padded(&scratch, document.0, document.1, size);
        capped(accepting, command, &of_size(256 * MIB)).exits(0);
        capped(refusing, command, &of_size(256 * MIB + 1)).exits(2).says("limit of 256 MiB");
    }
}

#[test]
fn a_collection_has_no_limit_and_needs_no_more_memory() {
    let scratch = Scratch::new();
    let remarks = format!("# a{}b\n", " ".repeat(MIB / 2)).repeat(2 * 257);
    capped(Data(128), "certify", &scratch.file("remarks", remarks + EASTER_MONSTER))
        .exits(0)
        .prints("unique");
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
    capped(AddressSpace(400), "verify", &nested(4096)).exits(0);
    capped(AddressSpace(400), "verify", &nested(4097)).exits(2).says("4096");
}
