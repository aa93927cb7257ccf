//! `crosscheck`: compares the rule solver with every engine.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};

use serde::Serialize;

use crate::analysis::{Crosscheck, Disagreement};
use crate::certify::Prover;
use crate::engine::ProveError;
use crate::formats::puzzles::Record;
use crate::report::answer::{Answer, Case, Describe, Question};
use crate::report::fields::{AsText, Format, Parts, object};
use crate::report::status::{Failure, Status, Verdict};
use crate::report::words::plural;
use crate::rules::{Exotic, Rules, Theory};
use crate::trace::Trace;
use crate::trusted::grid::Puzzle;

/// Do the rule solver and every engine agree? If they do not, certoku has a bug.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CrosscheckRules {
    /// The rules to run, one after the other. If it is empty they are nrczt and then pick, or above
    /// side 9 singles with one level of trial.
    pub theories: Vec<Theory>,
    /// The longest whip that nrczt may use when no theories are given. The default is 10.
    pub max_length: Option<usize>,
    /// The patterns that nrczt gets when no theories are given.
    pub exotics: Vec<Exotic>,
}

impl CrosscheckRules {
    /// Between them they use every kind of step, and they end soon on a minimal puzzle of 16x16 too.
    fn usual_theories(&self, puzzle: &Puzzle) -> [Theory; 2] {
        let hypotheses = match puzzle.geometry().side() {
            ..=9 => Rules::Pick.into(),
            _ => Theory::new(Rules::Totem).with_trial(1),
        };
        let chains = Theory::new(Rules::Nrczt).with_max_length(self.max_length.unwrap_or(10));
        [self.exotics.iter().copied().fold(chains, Theory::with), hypotheses]
    }
}

impl Answer<'_, CrosscheckRules> {
    /// If there is a disagreement, hands `save` a file name and a JSON trace that shows it. `save` returns
    /// the path, and `how_to_see` words what to do with that. Failing to save does not hide the disagreement.
    pub fn save_reproducer(
        &mut self,
        save: impl FnOnce(&str, &str) -> Result<String, Failure>,
        how_to_see: impl FnOnce(&str) -> String,
    ) {
        let Ok(Findings { trace: Some(trace), disagreement: Some(words), reproducer, .. }) = &mut self.found
        else {
            return;
        };
        let (json, mut hasher) = (trace.to_json_pretty() + "\n", DefaultHasher::new());
        json.hash(&mut hasher);
        let saved = save(&format!("disagreement-{:016x}.json", hasher.finish()), &json);
        *words += &match &saved {
            Ok(path) => format!("; see {}", how_to_see(path)),
            Err(failure) => format!("; {failure}"),
        };
        *reproducer = saved.ok();
    }
}

#[derive(Default, Serialize)]
pub(crate) struct Findings {
    certified: Option<&'static str>,
    runs: Vec<Run>,
    disagreement: Option<String>,
    reproducer: Option<String>,
    /// What shows the disagreement.
    #[serde(skip)]
    trace: Option<Trace>,
}

#[derive(Serialize)]
struct Run {
    rules: AsText<Theory>,
    outcome: &'static str,
    steps: usize,
    contradictions: usize,
}

impl Question for CrosscheckRules {
    type Input = Record;

    fn columns(&self) -> impl Iterator<Item = &'static str> {
        "source,line,puzzle,verdict,certified,disagreement,reproducer,removed,error".split(',')
    }
}

impl Describe for CrosscheckRules {
    type Findings = Findings;
    const VERDICTS: &str = "agree,disagree";

    fn examine(&self, prover: Prover, Record { puzzle, .. }: &Record) -> Result<Findings, Failure> {
        let (deadline, usual, mut found) =
            (prover.deadline(), self.usual_theories(puzzle), Findings::default());
        for &theory in if self.theories.is_empty() { &usual[..] } else { &self.theories } {
            let disagreement = match prover.until(deadline).crosscheck(puzzle, theory) {
                Ok(Crosscheck { claim, outcome, steps, contradictions, disagreement }) => {
                    found.certified = Some(claim.name());
                    let (rules, outcome) = (AsText(theory), outcome.name());
                    found.runs.push(Run { rules, outcome, steps, contradictions });
                    disagreement
                }
                // The engines differ among themselves, so the puzzle alone shows it.
                Err(ProveError::Bug(message)) => {
                    Some(Disagreement { message, trace: Trace::new(puzzle.clone()) })
                }
                Err(error) => return Err(error.into()),
            };
            if let Some(Disagreement { message, trace }) = disagreement {
                found.disagreement = Some(format!("{theory}: {message}"));
                found.trace = Some(trace);
                break;
            }
        }
        Ok(found)
    }

    fn verdict(&self, found: &Findings) -> Verdict {
        match found.disagreement {
            Some(_) => Verdict("disagree", Status::Bug),
            None => Verdict("agree", Status::Holds),
        }
    }

    fn complaint(&self, found: &Findings, _: Format) -> Option<String> {
        found.disagreement.clone()
    }

    fn text(&self, case: Case<'_, Findings>, out: &mut Vec<u8>) -> io::Result<()> {
        let certified = case.found.certified.unwrap_or("not certified");
        write!(out, "{}: {}: {certified}", case.place, case.verdict())?;
        for run in &case.found.runs {
            write!(out, "; {}: {} in {}", run.rules.0, run.outcome, plural(run.steps, "step"))?;
        }
        writeln!(out)
    }

    fn fields<'a>(&'a self, parts @ Parts { found, .. }: Parts<'a, Findings>) -> impl Serialize {
        object! {
            #[serde(flatten)] subject: parts.subject(parts.puzzle()),
            #[serde(flatten)] found: found,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fields::{Format, Place};
    use crate::report::style::Style;

    #[test]
    fn a_disagreement_is_a_bug_and_leaves_its_trace() {
        let (question, trace) = (CrosscheckRules::default(), Trace::new("1..4.4..2..3.3.1".parse().unwrap()));
        let after_saving = |saved: Result<String, Failure>| {
            let (disagreement, shown) = (Some("step 1 is false".to_owned()), Some(trace.clone()));
            let mut answer = question.unanswered(Place::default(), ProveError::TimedOut);
            answer.found = Ok(Findings { disagreement, trace: shown, ..Findings::default() });
            let save = |_: &str, json: &str| {
                assert_eq!(json.trim_end(), trace.to_json_pretty());
                saved
            };
            answer.save_reproducer(save, str::to_owned);
            assert_eq!((answer.verdict(), answer.status()), ("disagree", Status::Bug));
            (answer.complaint(Format::Text, Style::default()).unwrap(), answer.found.unwrap().reproducer)
        };
        assert_eq!(
            after_saving(Ok("a.json".into())),
            ("step 1 is false; see a.json".into(), Some("a.json".into()))
        );
        let refused = after_saving(Err(Failure::input("cannot make the folder")));
        assert_eq!(refused, ("step 1 is false; cannot make the folder".into(), None));
    }
}
