//! The rules of docs/architecture.md: imports point one way, and the trusted code stays small.

mod sources;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use self::sources::{Segments, imports, modules};
use crate::support::{read, root};

/// What each module may import, besides `trusted` and `message`.
const IMPORTS: &[(&str, &[&str])] = &[
    ("trusted", &[]),
    ("message", &[]),
    ("deadline", &[]),
    ("cnf", &[]),
    ("trace", &[]),
    ("position", &[]),
    ("sat", &["cnf", "deadline"]),
    ("search", &["deadline"]),
    ("lanes", &["deadline"]),
    ("encode", &["cnf", "position", "deadline"]),
    ("rules", &["trace", "deadline"]),
    ("engine", &["cnf", "deadline", "encode", "lanes", "position", "sat", "search"]),
    ("canonical", &["engine"]),
    ("certify", &["deadline", "encode", "engine", "lanes", "position"]),
    ("diagnose", &["certify", "deadline", "engine", "position"]),
    ("verify", &["certify", "deadline", "encode", "engine", "position", "trace"]),
    ("formats", &["cnf", "deadline", "encode", "lanes", "trace"]),
    ("exchange", &["cnf", "encode", "formats", "position", "sat"]),
    ("analysis", &["certify", "deadline", "engine", "rules", "trace", "verify"]),
    (
        "report",
        &[
            "analysis",
            "canonical",
            "certify",
            "deadline",
            "diagnose",
            "engine",
            "exchange",
            "formats",
            "rules",
            "trace",
            "verify",
        ],
    ),
];

#[test]
fn each_module_imports_only_what_it_may() {
    let modules = modules(&root().join("src"));
    let listed = IMPORTS.iter().map(|(name, _)| *name).chain(["cli", "main"]);
    assert_eq!(
        modules.keys().filter_map(|path| path.first()).dedup().collect_vec(),
        listed.sorted().collect_vec()
    );
    for (from, to) in imports(&modules) {
        let (Some(name), Some(import)) = (from.first(), to.first()) else { continue };
        let Some((_, allowed)) = IMPORTS.iter().find(|(listed, _)| listed == name) else { continue };
        let is_allowed = [&["trusted", "message", name], *allowed].concat().contains(&import.as_str());
        assert!(is_allowed, "{} imports {}", from.join("::"), to.join("::"));
    }
}

/// The imports that lie on a circle, between the files and folders of one folder.
///
/// A circle of files would show here too, in the innermost folder that holds them all.
fn circular(modules: &BTreeMap<Segments, String>) -> BTreeSet<String> {
    let between_siblings = imports(modules).into_iter().filter_map(|(from, to)| {
        let fork = from.iter().zip(&to).position(|(one, other)| one != other)?;
        Some((from[..=fork].join("/"), to[..=fork].join("/")))
    });
    let edges = between_siblings.unique().collect_vec();
    let reaches = |start: &String, goal: &String| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(next) = open.pop() {
            open.extend(edges.iter().filter(|(from, to)| from == next && seen.insert(to)).map(|(_, to)| to));
        }
        seen.contains(goal)
    };
    edges.iter().filter(|(from, to)| reaches(to, from)).map(|(from, to)| format!("{from} -> {to}")).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circular(&modules(&root().join("src")));
    assert!(circles.is_empty(), "{}", circles.iter().join("\n"));
}

#[test]
fn a_circle_is_seen_through_re_exports_and_written_out_paths() {
    let crate_with = |third: &str| {
        let files = [
            (vec![], "pub use a::One;"),
            (vec!["a"], "pub(crate) use self::{one::{self as first, One},\ntwo::Two};"),
            (vec!["a", "one"], "use super::{Own, Two};"),
            (vec!["a", "two"], "fn f() { super::three::g() }"),
            (vec!["a", "three"], third),
        ];
        files.map(|(path, code)| (path.into_iter().map(str::to_owned).collect(), code.to_owned())).into()
    };
    assert!(circular(&crate_with("use super::Own;")).is_empty());
    let circle = circular(&crate_with("use crate::One;"));
    assert_eq!(circle.iter().join(", "), "a/one -> a/two, a/three -> a/one, a/two -> a/three");
}

/// Lines that are neither blank, comments nor tests.
fn code_lines(folder: &str) -> usize {
    modules(&root().join(folder)).values().map(|code| code.lines().count()).sum()
}

#[test]
fn the_kernel_can_be_read_in_one_sitting() {
    assert!((100..=950).contains(&code_lines("src/trusted/kernel")));
    assert!(read("src/trusted/mod.rs").contains("#![forbid(unsafe_code)]"));
    let kernel = modules(&root().join("src/trusted/kernel")).into_values().join("\n");
    for banned in ["std::io", "std::fs", "std::time", "std::env", "serde"] {
        assert!(!kernel.contains(banned), "the kernel uses {banned}");
    }
}

#[test]
fn the_manual_gives_the_size_of_the_trusted_code() {
    let (page, mut total) = (read("docs/certificates.md"), 0);
    for row in page.lines().filter(|row| row.starts_with("| `src/trusted/") || row.starts_with("| `checker/"))
    {
        let (_, names, stated) = row.split('|').next_tuple().unwrap();
        let lines_of = |name: &str| match name.rsplit_once('/').unwrap() {
            (folder, "") => code_lines(folder),
            (folder, file) => {
                let path =
                    Vec::from_iter(file.strip_suffix(".rs").filter(|&stem| stem != "mod").map(str::to_owned));
                modules(&root().join(folder))[&path].lines().count()
            }
        };
        let lines: usize = names.split('`').skip(1).step_by(2).map(lines_of).sum();
        assert!(lines.abs_diff(stated.trim().parse().unwrap()) <= 10, "{names} has {lines} lines");
        total += lines;
    }
    assert_eq!(
        total,
        code_lines("src/trusted") + code_lines("checker/src"),
        "the table leaves something out"
    );
    assert!(total <= 4500, "{total} lines");
}
