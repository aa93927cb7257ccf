//! Runs the `console` blocks of the README and the docs, and compares what they print.
//!
//! A line after `$ ` is a command, and a backslash continues it. The lines under it must appear in
//! order in its output or its messages, where `...` stands for any text. `sh` blocks hold `cargo`
//! commands only, which `.ci/run` runs.

use std::path::Path;

use itertools::Itertools;

use super::{BINARY, Scratch, program, read, root};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Needs {
    Nothing,
    /// An outside program, or a search that is too slow in an unoptimised build.
    Ci,
}

const OUTSIDE_PROGRAMS: [&str; 4] = ["cadical ", "parallel ", "qqwing --", "rate -d "];
const SLOW_PAGES: [&str; 2] = ["docs/easter-monster.md", "docs/solver.md"];

pub(crate) struct Page {
    pub(crate) path: String,
    pub(crate) cargo_commands: Vec<String>,
    /// Each command with the lines shown under it.
    session: Vec<(String, Vec<String>)>,
}

pub(crate) fn pages() -> Vec<Page> {
    let docs = std::fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.filter(|path| path.ends_with(".md")).sorted().chain(["README.md".to_owned()]).map(page).collect()
}

fn page(path: String) -> Page {
    let text = read(&path).replace("\\\n", " ");
    let mut page = Page { path, cargo_commands: Vec::new(), session: Vec::new() };
    for block in text.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        for line in body.lines().filter(|line| !line.trim().is_empty()) {
            match (language, line.strip_prefix("$ ")) {
                ("console", Some(command)) => page.session.push((command.to_owned(), Vec::new())),
                ("console", None) => page.session.last_mut().unwrap().1.push(line.trim().to_owned()),
                ("sh", _) if line.starts_with("cargo ") => {
                    page.cargo_commands.push(line.split(" #").next().unwrap().trim().to_owned())
                }
                _ => assert!(
                    language != "sh" && !line.trim_start_matches("$ ").starts_with("certoku "),
                    "{}: no test runs {line:?}",
                    page.path
                ),
            }
        }
    }
    page
}

/// Runs each page that needs just this, in one shell and a copy of the repository's data.
pub(crate) fn run_pages(needs: Needs) {
    let needs_of = |page: &Page| {
        let is_outside = page
            .session
            .iter()
            .any(|(command, _)| OUTSIDE_PROGRAMS.iter().any(|name| command.contains(name)));
        if is_outside || SLOW_PAGES.contains(&&page.path[..]) { Needs::Ci } else { Needs::Nothing }
    };
    let chosen =
        pages().into_iter().filter(|page| !page.session.is_empty() && needs_of(page) == needs).collect_vec();
    assert!(!chosen.is_empty());
    let faults = chosen.iter().flat_map(run_page).join("\n\n");
    assert!(faults.is_empty(), "{faults}");
}

fn run_page(page: &Page) -> Vec<String> {
    const MARK: &str = "@@exit ";
    let scratch = Scratch::new();
    let (folder, bin) = (scratch.path(""), Path::new(BINARY).parent().unwrap().display().to_string());
    let commands = page
        .session
        .iter()
        .map(|(command, _)| format!("{command}\nstatus=$?; echo \"{MARK}$status\"; (exit $status)"))
        .join("\n");
    let script = format!(
        "cp -r fixtures cnf docs encodings '{folder}' && cd '{folder}' || exit\nPATH='{bin}':$PATH\nexec 2>&1\n{commands}"
    );
    let output = program("sh", &["-c", &script], "").stdout;
    let mut rest = output.as_str();
    let mut faults = Vec::new();
    for (command, shown) in &page.session {
        let (printed, after) = rest
            .split_once(MARK)
            .unwrap_or_else(|| panic!("{}: the shell ended at {command:?}:\n{rest}", page.path));
        let (status, after) = after.split_once('\n').unwrap();
        rest = after;
        let mut unread = printed;
        let pieces = shown
            .iter()
            .flat_map(|line| if line == "..." { Vec::new() } else { line.split(" ...").collect() });
        let missing = pieces
            .map(str::trim)
            .find(|piece| unread.split_once(piece).map(|(_, later)| unread = later).is_none());
        // A command that shows no output must at least succeed.
        if missing.is_some() || (shown.is_empty() && status != "0") {
            faults.push(format!(
                "{}: {command}\nexited with {status}, and did not print {missing:?}:\n{printed:.2000}",
                page.path
            ));
        }
    }
    faults
}
