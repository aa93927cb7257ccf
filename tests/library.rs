//! Every command's record, from the library alone. It passes with `--no-default-features`.
#![allow(clippy::unwrap_used, reason = "a test's helpers may panic too")]

use std::time::Duration;

use certoku::report::{
    Answer, Certify, Check, CrosscheckRules, Failure, FindBackdoors, Format, Generate, Minimize, Place,
    Question, Rate, Refute, Report, Solve, Status, Style, Verify,
};
use certoku::{
    Houses, Import, Kind, Prover, Puzzle, ReadOptions, Record, Rules, Trace, TraceOptions, read_puzzles,
    read_traces,
};
use serde_json::{Value, json};

const PUZZLE: &str = "1..4.4..2..3.3.1";
const SOLUTION: &str = "1234341221434321";

fn place() -> Place<'static> {
    Place::new("bank", Some(7))
}

fn record(puzzle: &str) -> Record {
    puzzle.parse::<Puzzle>().unwrap().into()
}

fn trace(text: &str) -> Trace {
    read_traces(text, &TraceOptions::default()).next().unwrap().unwrap()
}

fn json_of(answer: &Answer<'_, impl Question>) -> Value {
    serde_json::from_str(&answer.render(Format::Json, Style::default())).unwrap()
}

/// Also checks that the row of CSV fits its columns.
#[track_caller]
fn ask<Q: Question>(question: &Q, input: &Q::Input, status: Status) -> Value {
    let answer = question.ask(Prover::default(), place(), input);
    assert_eq!(answer.status(), status, "{answer:?}");
    let row = answer.render(Format::Csv, Style::default());
    let row = csv::Reader::from_reader(row.as_bytes()).headers().unwrap().clone();
    assert_eq!(row.len(), question.columns().count());
    assert_eq!(&row[question.columns().position(|name| name == "verdict").unwrap()], answer.verdict());
    json_of(&answer)
}

#[track_caller]
fn has(found: &Value, expected: &Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&found[name], value, "{name} in {found}");
    }
}

#[test]
fn certify() {
    let expected = json!({
        "source": "bank", "line": 7, "puzzle": PUZZLE, "givens": 7, "verdict": "unique",
        "solutions": [SOLUTION], "engines": ["varisat"],
    });
    assert_eq!(ask(&Certify::default(), &record(PUZZLE), Status::Holds), expected);

    let mut question = Certify::default();
    (question.count, question.explain) = (1000.try_into().ok(), Some(true));
    let empty = ask(&question, &record("................"), Status::DoesNotHold);
    has(&empty, &json!({"verdict": "multiple", "count": 288, "count_exact": true}));
    let clash = ask(&question, &record("11.............."), Status::DoesNotHold);
    assert_eq!(clash["diagnosis"]["clashing_givens"], json!(["r1c1=1", "r1c2=1"]));
}

#[test]
fn a_wrong_solution_in_the_file_does_not_hold() {
    let (question, mut input) = (Certify::default(), record(PUZZLE));
    let other = Prover::default().certify(&"4321214334121234".parse().unwrap()).unwrap();
    input.claimed_solution = Some(other.certificate().solutions()[0].clone());
    has(
        &ask(&question, &input, Status::DoesNotHold),
        &json!({"verdict": "unique", "claimed_solution": "mismatch"}),
    );
    let complaint =
        question.ask(Prover::default(), place(), &input).complaint(Format::Json, Style::default());
    assert!(complaint.unwrap().starts_with("solution mismatch"));
}

#[test]
fn refute() {
    let mut question = Refute::new(vec!["r1c2=3".parse().unwrap()]);
    has(
        &ask(&question, &record(PUZZLE), Status::Holds),
        &json!({"verdict": "refuted", "assumptions": ["r1c2=3"]}),
    );
    question.assume = vec!["r1c2=2".parse().unwrap()];
    let found = ask(&question, &record(PUZZLE), Status::DoesNotHold);
    has(&found, &json!({"verdict": "not-refuted", "solutions": [SOLUTION]}));
    question.using = Some(vec!["r9c9".to_owned()]);
    let refused = ask(&question, &record(PUZZLE), Status::BadInput);
    assert!(refused["error"].as_str().unwrap().starts_with("the option \"using\": "), "{refused}");
}

#[test]
fn verify() {
    let wrong = trace(&format!("(solve \"{PUZZLE}\")\nnaked-single ==> r1c2=2\nnaked-single ==> r1c3=2"));
    let question = Verify::default();
    let found = ask(&question, &wrong, Status::DoesNotHold);
    has(&found, &json!({"verdict": "invalid", "step_count": 2, "first_fault": 3}));
    has(&found["steps"][0], &json!({"verdict": "justified", "support": ["r1c2"]}));
    assert_eq!(found["steps"][1]["fault"]["solution"], SOLUTION);
    let text = question.ask(Prover::default(), place(), &wrong).render(Format::Text, Style::default());
    assert!(
        text.starts_with("bank:3: error[false]: ") && text.contains("\n  this is false: r1c3=2\n"),
        "{text}"
    );
}

#[test]
fn check_and_import() {
    let puzzle = record(PUZZLE).puzzle;
    let certificate = Prover::default().certify(&puzzle).unwrap().into_certificate();
    let accepted =
        json!({"verdict": "accepted", "claim": "unique", "puzzle": PUZZLE, "solutions": [SOLUTION]});
    let mut question = Check::default();
    has(&ask(&question, &certificate.to_json(), Status::Holds), &accepted);

    let (export, mut cnf, mut drat) = (certificate.export().unwrap(), Vec::new(), Vec::new());
    export.write_cnf(&mut cnf).unwrap();
    export.write_drat(&mut drat).unwrap();
    let mut import = Import::new(&puzzle, &[]).unwrap();
    import.cnf(&cnf).unwrap();
    let imported = import.refuted_by(&drat).map_err(|error| Failure::of_import("proof", error));
    has(&json_of(&question.imported(place(), imported)), &accepted);

    question.puzzle = Some(record(SOLUTION).puzzle);
    let rejected = json!({"verdict": "rejected", "error": "it is about another puzzle: r1c2 differs"});
    has(&ask(&question, &certificate.to_json(), Status::DoesNotHold), &rejected);
    assert_eq!(ask(&question, "{}", Status::BadInput)["verdict"], "unreadable");
}

#[test]
fn solve() {
    let solved = trace(&ask(&Solve::new(Rules::Totem), &record(PUZZLE), Status::Holds).to_string());
    has(&ask(&Verify::default(), &solved, Status::Holds), &json!({"outcome": "solved", "step_count": 9}));
}

#[test]
fn rate() {
    let expected = json!({"verdict": "unique", "class": "taboo", "W": 0, "B": 0, "depth": 0, "BxB": 0});
    has(&ask(&Rate::default(), &record(PUZZLE), Status::Holds), &expected);
}

#[test]
fn backdoors() {
    let (question, input) = (FindBackdoors::new(Rules::Totem), record(PUZZLE));
    let expected = json!({"verdict": "found", "size": 0, "backdoors": [[]], "exhaustive": true});
    has(&ask(&question, &input, Status::Holds), &expected);
    let mut answer = question.ask(Prover::default(), place(), &input);
    answer.save_traces(|name, _| Err(Failure::input(format!("no room for {name}"))));
    has(&json_of(&answer), &json!({"verdict": "unreadable", "error": "no room for unaided.txt"}));
}

#[test]
fn minimize_and_generate() {
    let mut test = Minimize::new(Kind::Fair);
    let erased = ask(&test, &record(SOLUTION), Status::Holds);
    let made = ask(&Generate::new(&Houses::default(), Some(4)).unwrap(), &2, Status::Holds);
    has(&made, &json!({"seed": 0, "number": 3, "verdict": "unique", "kind": "fair"}));
    test.test = true;
    for game in [erased, made] {
        let tested = ask(&test, &record(game["puzzle"].as_str().unwrap()), Status::Holds);
        has(&tested, &json!({"verdict": "minimal", "givens": game["givens"], "redundant": []}));
    }
    let full = ask(&test, &record(SOLUTION), Status::DoesNotHold);
    assert_eq!(full["redundant"].as_array().unwrap().len(), 16);
}

#[test]
fn crosscheck() {
    let found = ask(&CrosscheckRules::default(), &record(PUZZLE), Status::Holds);
    has(&found, &json!({"verdict": "agree", "certified": "unique", "disagreement": null}));
    assert_eq!(
        found["runs"][1],
        json!({"rules": "pick", "outcome": "solved", "steps": 9, "contradictions": 0})
    );
}

#[test]
fn an_input_that_cannot_be_read_has_a_record_too() {
    let error = read_puzzles(&b""[..], &ReadOptions::default()).next().unwrap().unwrap_err();
    let question = Rate::default();
    let answer = question.unanswered(place(), error.clone());
    has(
        &json_of(&answer),
        &json!({"verdict": "unreadable", "puzzle": null, "W": null, "error": error.message()}),
    );
    assert_eq!(answer.render(Format::Text, Style::default()), "bank:7: unreadable\n");
}

#[test]
fn colour_and_the_names_of_settings_are_up_to_the_front_end() {
    let (question, input) = (CrosscheckRules::default(), record(PUZZLE));
    let answer = question.ask(Prover::default().with_timeout(Duration::ZERO), place(), &input);
    assert_eq!(json_of(&answer)["error"], "out of time; see the option \"timeout\"");

    let mut style = Style::default();
    style.colour = true;
    style.wording = |remedy| format!("{}=", remedy.setting.name());
    assert_eq!(answer.render(Format::Text, style), "bank:7: \x1b[1m\x1b[33mundecided\x1b[0m\n");
    assert_eq!(answer.complaint(Format::Text, style).unwrap(), "out of time; see timeout=");
    let mut page = Report::new().with_style(style);
    answer.draw(&mut page);
    assert!(page.to_html().contains("<p>out of time; see timeout=</p>"));
}

#[test]
fn a_report_is_built_from_the_provers_own_results() {
    let (prover, puzzle) = (Prover::default(), record(PUZZLE).puzzle);
    let wrong = ["r1c2=3".parse().unwrap()];
    let mut page = Report::new();
    page.add_resolution("by rules", &prover.solve(&puzzle, Rules::Totem, &[]).unwrap());
    page.add_refutation("a guess", &puzzle, &wrong, None, &prover.refute(&puzzle, &wrong).unwrap());
    page.add_unreadable("a scrap", "it has <no> grid");
    let html = page.to_html();
    for shown in ["by rules", "solved", "a guess", "refuted", "a scrap", "it has &lt;no&gt; grid"] {
        assert!(html.contains(shown), "{shown}");
    }
}
