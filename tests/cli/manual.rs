//! `--help`, the man pages, the completions, and the commands that the docs show.

use itertools::Itertools;

use crate::support::docs::{self, Needs};
use crate::support::*;

fn commands() -> Vec<String> {
    let help = certoku(&["--help"]).exits(0).prints("Example").stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_an_example_a_man_page_and_a_completion() {
    let scratch = Scratch::new();
    certoku(&["man", "--directory", &scratch.path("")]).exits(0);
    certoku(&["man"]).exits(0).prints(".TH certoku 1");
    let (completions, reference) =
        (certoku(&["completions", "bash"]).exits(0).stdout, read("docs/commands.md"));
    assert!(commands().len() >= 15);
    for command in commands() {
        certoku(&[&command, "--help"]).exits(0).prints("Example").prints(&format!("  certoku {command} "));
        assert!(read(&scratch.path(&format!("certoku-{command}.1"))).contains(".SH SYNOPSIS"));
        assert!(completions.contains(&command) && reference.contains(&format!("`{command}")), "{command}");
    }
}

#[test]
fn the_commands_in_the_docs_print_what_they_show() {
    docs::run_pages(Needs::Nothing);
}

#[test]
fn ci_runs_every_cargo_command_in_the_docs() {
    let script = read(".ci/run") + &read(".ci/web");
    let commands = docs::pages().into_iter().flat_map(|page| page.cargo_commands).collect_vec();
    assert!(commands.contains(&"cargo test".to_owned()));
    for command in commands {
        assert!(
            script.lines().any(|line| line.trim_start().starts_with(&command)),
            ".ci/run does not run {command:?}"
        );
    }
}

#[test]
fn the_readme_links_every_page() {
    let readme = read("README.md");
    for page in docs::pages().iter().filter(|page| page.path != "README.md") {
        assert!(readme.contains(&format!("({})", page.path)), "{}", page.path);
    }
}
