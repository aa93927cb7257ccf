use serde_json::{Value, json};

use super::*;
use crate::certify::Prover;
use crate::trace::{Chain, ChainKind, Entry, Event, Link, Pattern, Reason, Step};
use crate::trusted::grid::Candidate;

const PUZZLE: &str = "3..44...24.3...2";

fn literal(text: &str) -> Literal {
    text.parse().unwrap()
}

fn trace(events: impl IntoIterator<Item = Event>) -> Trace {
    Trace { entries: events.into_iter().map(Entry::from).collect(), ..Trace::new(PUZZLE.parse().unwrap()) }
}

fn report_on(trace: &Trace) -> Report {
    let mut report = Report::new();
    report.add_trace("a trace", trace, &Prover::default().verify(trace).unwrap());
    report
}

fn items(report: &Report) -> Vec<Value> {
    let data: Value = serde_json::from_str(report.shown[0].section.data.as_ref().unwrap()).unwrap();
    data["items"].as_array().unwrap().clone()
}

fn guess(conclusion: &str) -> Step {
    Step::new("guess", vec![literal(conclusion)], Reason::None)
}

#[test]
fn a_step_holds_its_own_marks_and_no_grid() {
    let mut trace = trace([]);
    let cell = trace.puzzle.geometry().constraint("r2c4").unwrap();
    trace.push_step("single", &[literal("r2c4=1")], &[cell]);
    let expected = json!({
        "title": "single", "number": 1, "verdict": "justified", "tone": "holds", "isFirstShown": true,
        "conclusions": [29], "views": [{"support": [7], "concluded": [29]}],
    });
    assert_eq!(items(&report_on(&trace))[1], expected);
}

#[test]
fn the_page_opens_on_a_fault_before_an_assumption() {
    let first_shown = |events: Vec<Event>| {
        items(&report_on(&trace(events))).iter().position(|item| item["isFirstShown"] == true)
    };
    let (sound, wrong) = (Event::Step(guess("r2c4=1")), Event::Step(guess("r1c2=2")));
    let supposing = [Event::Suppose(literal("r1c2=1")), Event::Abandon];
    assert_eq!(first_shown(vec![sound.clone(), wrong]), Some(2));
    assert_eq!(first_shown(supposing.into_iter().chain([sound]).collect()), Some(3));
    assert_eq!(first_shown(Vec::new()), None);
}

#[test]
fn a_pattern_outside_the_grid_is_left_out() {
    let candidates = |text: &str| vec![text.parse::<Candidate>().unwrap()];
    let constraint = Some(Constraint::Cell("r9c9".parse().unwrap()));
    let links = vec![Link { constraint, left: candidates("n9r9c9"), right: candidates("n1r1c2") }];
    let chain = Chain { kind: ChainKind::Other, grouped: false, family: None, length: None, links };
    let report = report_on(&trace([Event::Step(guess("r2c4=1").with_pattern(Pattern::Chain(chain)))]));
    assert_eq!(items(&report)[1]["views"][0]["links"], json!([[null, [], [5]]]));
}

#[test]
fn a_printed_grid_gets_a_row_only_if_it_differs() {
    let printed = |text: &str| items(&report_on(&trace([Event::Printed(text.parse().unwrap())])));
    assert_eq!(printed(PUZZLE).len(), 2);
    assert_eq!(printed("31.44...24.3...2")[1]["title"], "printed grid");
}

#[test]
fn long_text_is_cut_and_control_characters_are_spelt_out() {
    let rule = format!("\u{202e}\u{0}{}", "é".repeat(5000));
    let report = report_on(&trace([Event::Step(Step::new(rule, Vec::new(), Reason::None))]));
    assert_eq!(items(&report)[1]["title"], format!(r"\u{{202e}}\u{{0}}{}…", "é".repeat(1998)));
}

#[test]
fn a_list_past_its_limit_stops_and_says_so() {
    let endless = std::iter::repeat_with(model::Item::default);
    let section = Section::new(String::new(), &PUZZLE.parse().unwrap(), &Spelling::default(), endless);
    assert!(section.sentences[1].starts_with("The list stops after 250000 rows"), "{:?}", section.sentences);
    let data: Value = serde_json::from_str(&section.data.unwrap()).unwrap();
    assert_eq!(data["items"].as_array().unwrap().len(), 250_000);
}

#[test]
fn a_full_page_counts_results_without_drawing_them() {
    let mut report = Report::new();
    let huge = || Section { data: Some(" ".repeat(MAX_BYTES)), ..Section::without_grid("") };
    report.add("first", "invalid", Tone::Fails, huge);
    assert!(!report.has_room_for_a_failure());
    let mut later = report.continuation();
    later.add("second", "invalid", Tone::Fails, || panic!("there is no room for it"));
    later.add("third", "valid", Tone::Holds, || Section::without_grid(""));
    report.append(later);
    assert_eq!(report.shown.iter().map(|shown| &shown.name).collect::<Vec<_>>(), ["first", "third"]);
    assert_eq!(report.tally[&(Tone::Fails, "invalid")], 2);
}

#[test]
fn the_certificate_of_an_open_trace_shows_its_conclusions() {
    let mut trace = trace([]);
    let cell = trace.puzzle.geometry().constraint("r2c4").unwrap();
    trace.push_step("single", &[literal("r2c4=1")], &[cell]);
    let mut report = Report::new();
    report.add_certificate("open", Prover::default().verify(&trace).unwrap().certificate().unwrap(), None);
    assert_eq!(report.shown[0].verdict, "deductions");
    assert_eq!(items(&report)[0]["views"][0]["concluded"], json!([29]));
}
