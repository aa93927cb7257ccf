//! Lays the conditions that stand beside a puzzle, as in certoku's own results, on its grid.

use itertools::Itertools;
use regex::regex;

use super::draft::Draft;
use crate::formats::conditions::read_conditions;
use crate::formats::parsing::quote;
use crate::formats::puzzles::Reading;
use crate::formats::puzzles::cells::Context;
use crate::message::{Setting, message};
use crate::trusted::grid::{Condition, Puzzle};
use crate::trusted::variant::Variant;

#[derive(Default)]
pub(super) struct Conditions {
    pub(super) listed: Vec<Condition>,
    /// What the name of the variant says that there are, such as `3 cage` and `1 thermo`.
    summary: Vec<String>,
}

impl Conditions {
    pub(super) fn add_list(&mut self, json: &str) -> Reading<()> {
        // A quoted field of a table still has its own quotes doubled.
        let is_doubled = regex!(r#"^\[\s*\{\s*""\w"#).is_match(json);
        self.listed.extend(read_conditions(&if is_doubled {
            json.replace("\"\"", "\"")
        } else {
            json.to_owned()
        })?);
        Ok(())
    }

    /// The name of a variant without the count of conditions with which certoku ends it.
    pub(super) fn take_summary<'a>(&mut self, name: &'a str) -> &'a str {
        let Some(found) = regex!(r"^(.*), plus [0-9]+ conditions? \(([^()]*)\)$").captures(name) else {
            return name;
        };
        let (_, [houses, summary]) = found.extract();
        self.summary.extend(summary.split(", ").map(str::to_owned));
        houses
    }

    pub(super) fn apply_to(self, draft: &mut Draft, context: &Context) -> Reading<()> {
        if !self.listed.is_empty() {
            if *draft.puzzle.geometry() != context.geometry(draft.side())? {
                return Err(
                    "\"conditions\" stands beside a puzzle that has rules of its own; keep them in one place"
                        .into(),
                );
            }
            let houses = context.options.houses.clone().with_variant(Variant::with_conditions(self.listed));
            let marks = draft.puzzle.all_marks().collect::<Vec<_>>();
            draft.puzzle = Puzzle::from_marks(houses.geometry(draft.side())?, marks)
                .ok_or("the cells do not fit the grid")?;
        }
        let counts = || draft.puzzle.geometry().conditions().iter().map(Condition::kind).counts();
        let is_missing = |part: &&String| {
            let counted = part
                .split_once(": ")
                .and_then(|(kind, count)| count.parse::<usize>().ok().zip(counts().get(kind).copied()));
            counted.is_none_or(|(stated, present)| present < stated)
        };
        match self.summary.iter().find(is_missing) {
            Some(part) => Err(message![
                format!(
                    "the variant has conditions that the file does not list ({}); give them with ",
                    quote(part)
                ),
                Setting::Variant
            ]),
            None => Ok(()),
        }
    }

    pub(super) fn check_beside_list(&self) -> Reading<()> {
        match self.listed.is_empty() && self.summary.is_empty() {
            true => Ok(()),
            false => {
                Err("conditions stand beside a list of puzzles; put \"conditions\" in each puzzle's object"
                    .into())
            }
        }
    }
}
