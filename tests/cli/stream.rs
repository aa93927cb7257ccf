//! `--stream`, over pipes that stay open.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

use crate::support::*;

struct Session {
    child: Child,
    answers: Receiver<String>,
}

impl Session {
    fn open(args: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(args).arg("--stream").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (output, (sender, answers)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, answers }
    }

    /// An answer that waited for more input would never come.
    fn ask(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.answers.recv_timeout(Duration::from_secs(120)).unwrap()
    }

    fn json(&mut self, line: &str) -> Value {
        serde_json::from_str(&self.ask(line)).unwrap()
    }

    fn close(mut self) -> Option<i32> {
        drop(self.child.stdin.take());
        assert_eq!(self.answers.recv().ok(), None, "a line too many");
        self.child.wait().unwrap().code()
    }
}

#[test]
fn each_line_gets_one_answer_at_once_and_a_bad_one_costs_only_its_own() {
    let mut session = Session::open(&["certify", "--format=json"]);
    let two = format!(r#"["{EASTER_MONSTER}", "{EASTER_MONSTER}"]"#);
    let object = format!("{{\"puzzle\": \"{NEEDS_LENGTH_5}\"}}\r");
    let lines = [
        ("", "no puzzle found"),
        (EASTER_MONSTER, ""),
        (&EASTER_MONSTER[1..], "80"),
        ("{\"puzzle\": [", "JSON"),
        ("# a comment", "no puzzle found"),
        (&two, "holds several"),
        (&object, ""),
    ];
    for (number, (line, error)) in (1..).zip(lines.iter().cycle().take(70)) {
        let answer = session.json(line);
        let verdict = if error.is_empty() { "unique" } else { "unreadable" };
        assert_eq!(
            (answer["line"].as_u64(), answer["verdict"].as_str()),
            (Some(number), Some(verdict)),
            "{answer}"
        );
        assert!(answer["error"].as_str().unwrap_or_default().contains(error), "{answer}");
    }
    assert_eq!(session.close(), Some(2));
}

#[test]
fn text_and_csv_are_one_line_too() {
    for args in [
        &["certify", "-"][..],
        &["certify", "--format=csv"],
        &["solve"],
        &["minimize"],
        &["dedupe"],
        &["refute", "--assume=r1c2=3"],
    ] {
        let mut session = Session::open(args);
        assert!(!session.ask("1..4.4..2..3.3.1").contains("unreadable"), "{args:?}");
        let answer = session.ask("no");
        assert!(answer.contains("unreadable") && answer.contains("no puzzle found"), "{args:?}: {answer}");
        assert_eq!(session.close(), Some(2));
    }
}

#[test]
fn traces_and_certificates_stream() {
    let trace = certoku(&["solve", "1..4.4..2..3.3.1", "--format=json"]).exits(0).stdout;
    let mut session = Session::open(&["verify", "--format=json"]);
    assert_eq!(session.json("{")["verdict"], "unreadable");
    assert_eq!(session.json(trace.trim())["verdict"], "valid");
    assert_eq!(session.close(), Some(2));

    let mut session = Session::open(&["check", "--format=json"]);
    for (file, verdict) in [("compact", "accepted"), ("forged", "rejected")] {
        let stored = read(&format!("fixtures/certificates/{file}.jsonl"));
        assert_eq!(session.json(stored.lines().next().unwrap())["verdict"], verdict);
    }
    assert_eq!(session.close(), Some(1));
}
