//! `--html`: what the page says and holds. `tests/corpus/browser.rs` opens it.

use serde_json::{Value, json};

use crate::support::{EASTER_MONSTER, EASTER_MONSTER_SOLUTION, Scratch, certoku, read};

const PUZZLE: &str = "fixtures/reports/puzzle.txt";
const TWO_SLIPS: &str = "fixtures/reports/two-slips.json";
const SMALL: &str = "3..44...24.3...2";

struct Page(String);

impl Page {
    /// Runs a command with `--html`, which must change neither what it prints nor how it ends.
    #[track_caller]
    fn of(args: &[&str], code: i32) -> Self {
        let scratch = Scratch::new();
        let path = scratch.path("report.html");
        let run = certoku(&[args, &["--html", &path]].concat()).exits(code);
        assert_eq!(run.stdout, certoku(args).exits(code).stdout);
        Self(read(&path))
    }

    fn between<'a>(&'a self, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.split(start).skip(1).map(move |rest| rest.split_once(end).unwrap().0)
    }

    /// The verdict of each result that is shown.
    fn verdicts(&self) -> Vec<&str> {
        self.between("<h1>", "</strong>").map(|badge| badge.split_once('>').unwrap().1).collect()
    }

    fn data(&self) -> Vec<Value> {
        let data = self.between(r#"<script type="application/json">"#, "</script>");
        data.map(|json| serde_json::from_str(json).unwrap()).collect()
    }

    /// The rows of the first result that has any.
    fn items(&self) -> Vec<Value> {
        self.data()[0]["items"].as_array().unwrap().clone()
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        let header = self.between("<header>", "</header>").next().unwrap();
        assert!(header.contains(text), "no {text:?} in {header:.3000}");
        self
    }
}

/// A placement in a 9x9 grid, as the page numbers it.
fn variable(row: i64, column: i64, digit: i64) -> i64 {
    (row - 1) * 81 + (column - 1) * 9 + digit
}

#[test]
fn a_faulty_trace_opens_on_the_evidence_for_its_first_fault() {
    let page = Page::of(&["verify", TWO_SLIPS], 1).says("first fault on line 19");
    assert_eq!(page.verdicts(), ["invalid"]);
    let items = page.items();
    let labels = |item: &Value| {
        Value::from_iter(item["views"].as_array().unwrap().iter().map(|view| view["label"].clone()))
    };
    let first = items.iter().find(|item| item["isFirstShown"] == true).unwrap();
    assert_eq!((&first["line"], &first["verdict"]), (&json!(19), &json!("unjustified")));
    assert_eq!(labels(first), json!(["Counter-example", "Mend", "As written"]));
    assert!(first["views"][0]["chosen"].as_array().unwrap().contains(&json!(variable(2, 3, 3))));
    let second = items.iter().find(|item| item["verdict"] == "false").unwrap();
    assert_eq!(labels(second), json!(["Counter-example", "Solution", "As written"]));
    assert_eq!(second["views"][1]["chosen"], json!([variable(2, 4, 9)]));
}

#[test]
fn a_link_that_two_branches_share_is_drawn_once() {
    let scratch = Scratch::new();
    let branch = "  r1c2=4 r1c2<>7 r1c3=7 r1c3<>3";
    let step = format!("   Forcing Chain Contradiction in r1c3 => r1c2<>4\n{branch}\n{branch}\n");
    let trace = scratch.file("trace.txt", format!("{EASTER_MONSTER} #1\n{step}"));
    let items = Page::of(&["verify", &trace], 1).items();
    let written = items[1]["views"].as_array().unwrap().last().unwrap();
    assert_eq!(written["links"], json!([[null, [variable(1, 2, 7)], [variable(1, 3, 7)]]]));
}

#[test]
fn the_page_names_nothing_outside_itself() {
    let page = Page::of(&["solve", PUZZLE], 0);
    assert!(page.0.contains(r#"content="default-src 'none'; script-src 'sha256-"#));
    assert_eq!(page.between("://", "\"").collect::<Vec<_>>(), ["www.w3.org/2000/svg"]);
    for forbidden in [" src=", "url(", "unsafe-", "\nimport "] {
        assert!(!page.0.contains(forbidden), "{forbidden}");
    }
}

#[test]
fn solve_says_how_far_the_rules_got() {
    assert_eq!(Page::of(&["solve", PUZZLE], 0).verdicts(), ["solved"]);
    assert_eq!(Page::of(&["solve", PUZZLE, "--rules", "singles"], 1).verdicts(), ["stuck"]);
    let page = Page::of(&["solve", PUZZLE, "--assume", "r2c8=6"], 0);
    assert_eq!(page.verdicts(), ["contradiction"]);
    assert_eq!(page.items()[0]["views"][0]["supposed"], json!([variable(2, 8, 6)]));
}

#[test]
fn each_broken_puzzle_of_a_collection_gets_its_diagnosis() {
    let (clashing, ambiguous) = ("33.44...24.3...2", "3..44...........");
    let page = Page::of(&["certify", SMALL, clashing, ambiguous], 1).says("3 results");
    assert_eq!(page.verdicts(), ["unique", "unsolvable", "multiple"]);
    let data = page.data();
    assert_eq!(data[1]["items"][0]["views"][0]["clashing"], json!([3, 7]));
    let view = &data[2]["items"][0]["views"][0];
    let differing = (0..16).filter(|&cell| view["solutions"][0][cell] != view["solutions"][1][cell]);
    assert_eq!(view["differing"], Value::from_iter(differing));
    assert_eq!(data[2]["items"][1]["title"], "suggested clues");
    assert_eq!(Page::of(&["certify", clashing, "--no-explain"], 1).items().len(), 1);
}

#[test]
fn a_count_and_a_wrong_solution_in_the_file_are_on_the_page() {
    Page::of(&["certify", "................", "--count", "1000"], 1).says("exactly 288 solutions");
    let scratch = Scratch::new();
    let wrong = EASTER_MONSTER_SOLUTION.replacen("74", "47", 1);
    let file = scratch.file("table.csv", format!("puzzle,solution\n{EASTER_MONSTER},{wrong}\n"));
    assert_eq!(Page::of(&["certify", &file], 1).verdicts(), ["unique", "mismatch"]);
}

#[test]
fn refute_shows_a_support_a_solution_or_a_counter_example() {
    let view = |args: &[&str], code| {
        Page::of(&[&["refute", SMALL], args].concat(), code).items()[0]["views"][0].clone()
    };
    assert_eq!(
        view(&["--assume", "r2c4<>1", "--using", "r2c4"], 0),
        json!({"support": [7], "supposed": [-29]})
    );
    assert_eq!(view(&["--assume", "r2c4=1"], 1)["solutions"][0][7], 1);
    let escape = view(&["--assume", "r1c2=2", "--using", "r2c4"], 1);
    assert_eq!(escape, json!({"support": [7], "supposed": [6], "chosen": [6, 29]}));
}

#[test]
fn inputs_with_no_verdict_say_why() {
    let page = Page::of(&["verify", "fixtures/reports/missing.txt"], 2).says("No such file");
    assert_eq!((page.verdicts(), page.data().len()), (vec!["unreadable"], 0));
    let page =
        Page::of(&["certify", "fixtures/reports/sixteen.txt", "--timeout", "0"], 3).says("out of time");
    assert_eq!(page.verdicts(), ["undecided"]);
    let page = Page::of(&["verify", TWO_SLIPS, "--timeout", "0"], 3).says("time ran out");
    assert_eq!(page.verdicts(), ["undecided"]);
}

#[test]
fn a_long_collection_is_cut_but_keeps_its_late_failure() {
    let scratch = Scratch::new();
    let file = scratch.file("many.txt", format!("{EASTER_MONSTER_SOLUTION}\n").repeat(700) + &".".repeat(81));
    let page = |jobs| Page::of(&["certify", &file, "--no-explain", "--jobs", jobs], 1);
    let alone = page("1").says("701 results").says("700 unique").says("Only 501 are shown");
    assert_eq!((alone.verdicts().len(), alone.verdicts()[500]), (501, "multiple"));
    assert!(alone.0 == page("4").0, "the page depends on the number of jobs");
}

#[test]
fn text_from_the_input_cannot_become_markup() {
    let scratch = Scratch::new();
    let rule = "</script><!--<script><b id=planted>{script}";
    let trace = json!({"format": 1, "puzzle": SMALL, "steps": [{"rule": rule, "conclusions": ["r2c4=1"]}]});
    let page = Page::of(&["verify", &scratch.file("<b id=planted>&.json", trace.to_string())], 3);
    assert!(!page.0.contains("<b id") && !page.0.contains("<!--"));
    assert_eq!(page.items()[1]["title"], rule);
    page.says("&lt;b id=planted&gt;&amp;.json");
}

#[test]
fn the_page_replaces_no_input_and_no_certificate() {
    let scratch = Scratch::new();
    let (input, output) = (scratch.file("puzzle.txt", SMALL), scratch.path("out"));
    certoku(&["certify", &input, "--html", &input]).exits(2).says("will not be overwritten");
    assert_eq!(read(&input), SMALL);
    certoku(&["certify", &input, "--html", &output, "--certificate", &output]).exits(2).says("the same file");
    certoku(&["certify", &input, "--html", &scratch.path("no/such.html")]).exits(2).says("cannot write");
}

#[test]
fn the_end_is_called_unproved_only_if_a_step_is() {
    let scratch = Scratch::new();
    let end = |step: Value| {
        let trace = json!({"format": 1, "puzzle": SMALL, "steps": [step], "outcome": "solved"});
        let items = Page::of(&["verify", &scratch.file("trace.json", trace.to_string())], 1).items();
        items.last().unwrap()["message"].clone()
    };
    let single = json!({"rule": "single", "support": ["r2c4"], "conclusions": ["r2c4=1"]});
    assert_eq!(end(single), "The state after the last step.");
    assert_eq!(
        end(json!({"rule": "guess", "conclusions": ["r2c4=1"]})),
        "The state after the last step. Not every step that leads to it is proved."
    );
}

#[test]
fn every_command_says_what_it_left_unread() {
    let scratch = Scratch::new();
    let file = scratch.file("caged.txt", format!("{EASTER_MONSTER}\n\ncage 12: r1c2 r1c3\n"));
    let said = "the verdict leaves this out: cage 12";
    Page::of(&["refute", &file, "--assume", "r1c2=7"], 1).says(said);
    Page::of(&["solve", &file, "--rules", "singles"], 1).says(said);
}
