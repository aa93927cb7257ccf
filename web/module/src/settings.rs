//! The page's settings as the library's options, and the names that messages give them.

use std::fmt::Display;
use std::time::Duration;

use certoku::{
    Houses, Infer, Layout, Message, Notation, Prover, Puzzle, ReadOptions, Remedy, Setting, TraceOptions,
    Variant,
};
use itertools::Itertools;
use serde::Deserialize;

use crate::request::Kind;

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// Each is as the reader typed it, or as an address has it. They have the names of the command line's options.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Settings {
    /// Built-in ones, with commas between them.
    variant: Option<String>,
    /// The text of one.
    variant_file: Option<String>,
    r#box: Option<String>,
    layout: Option<String>,
    alphabet: Option<String>,
    field: Option<String>,
    with_entries: Option<Yes>,
    start: Option<String>,
    after_basics: Option<Yes>,
    ignore_prose: Option<Yes>,
    notation: Option<String>,
    infer: Option<String>,
    puzzle: Option<String>,
    timeout: Option<String>,
}

/// A ticked box.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Yes {
    Yes,
}

impl Settings {
    /// Those for puzzles are among them.
    pub(crate) fn options(&self) -> Result<TraceOptions, Message> {
        let mut puzzles = ReadOptions::default();
        puzzles.houses = self.houses()?.unwrap_or_default();
        puzzles.layout = one_of(Layout::NAMED, &self.layout, "Order of cells")?;
        puzzles.alphabet.clone_from(&self.alphabet);
        puzzles.field.clone_from(&self.field);
        puzzles.with_entries = self.with_entries.is_some();
        let mut options = TraceOptions::default();
        options.notation = one_of(Notation::NAMED, &self.notation, "Notation")?;
        options.start = one_puzzle(&self.start, &puzzles, "Start")?;
        options.after_basics = self.after_basics.is_some();
        options.ignore_prose = self.ignore_prose.is_some();
        options.infer = one_of(Infer::NAMED, &self.infer, "Missing reasons")?;
        options.puzzles = puzzles;
        Ok(options)
    }

    /// `None` if no setting speaks of them.
    pub(crate) fn houses(&self) -> Result<Option<Houses>, Message> {
        let mut houses = Houses::default();
        if let Some(shape) = &self.r#box {
            houses = houses.with_boxes(shape.parse().map_err(|why| refused("Box", why))?);
        }
        for name in self.variant.iter().flat_map(|names| names.split(',')) {
            let unknown = || refused("Variant", format!("there is none named {name:?}"));
            houses = houses.with_variant(Variant::named(name).ok_or_else(unknown)?);
        }
        if let Some(text) = &self.variant_file {
            houses =
                houses.with_variant(Variant::from_toml(text).map_err(|why| refused("Variant file", why))?);
        }
        Ok((self.r#box.is_some() || self.variant.is_some() || self.variant_file.is_some()).then_some(houses))
    }

    /// What a certificate must be about.
    pub(crate) fn expected_puzzle(&self, options: &ReadOptions) -> Result<Option<Puzzle>, Message> {
        one_puzzle(&self.puzzle, options, "Expected puzzle")
    }

    /// Says which of those that are set have no bearing on this kind of input.
    pub(crate) fn unused(&self, kind: Kind) -> Option<String> {
        let for_one_kind = [
            ("Start", self.start.is_some(), Kind::Trace),
            ("Notation", self.notation.is_some(), Kind::Trace),
            ("Missing reasons", self.infer.is_some(), Kind::Trace),
            ("After basics", self.after_basics.is_some(), Kind::Trace),
            ("Ignore prose", self.ignore_prose.is_some(), Kind::Trace),
            ("Expected puzzle", self.puzzle.is_some(), Kind::Certificate),
        ];
        let unused = for_one_kind.iter().filter(|&&(_, is_set, own)| is_set && own != kind);
        let labels = unused.map(|(label, ..)| format!("“{label}”")).join(", ");
        (!labels.is_empty()).then(|| format!("Not used for this kind of input: {labels}."))
    }

    pub(crate) fn timeout(&self) -> Result<Duration, Message> {
        match self.timeout.as_deref().map(str::parse::<f64>) {
            None => Ok(USUAL_TIMEOUT),
            Some(Ok(seconds)) if seconds >= 0.0 => {
                Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            Some(_) => Err(refused("Time limit", "expected a number of seconds, such as 60 or 0.5")),
        }
    }

    pub(crate) fn prover(&self) -> Result<Prover, Message> {
        Ok(Prover::default().with_timeout(self.timeout()?))
    }
}

fn one_of<T: Copy>(
    choices: &[(&str, T)],
    chosen: &Option<String>,
    label: &str,
) -> Result<Option<T>, Message> {
    let find = |chosen: &String| {
        let found = choices.iter().find(|(name, _)| name == chosen).map(|&(_, value)| value);
        found.ok_or_else(|| refused(label, format!("{chosen:?} is not one of its choices")))
    };
    chosen.as_ref().map(find).transpose()
}

fn one_puzzle(text: &Option<String>, options: &ReadOptions, label: &str) -> Result<Option<Puzzle>, Message> {
    let read = |text: &String| {
        Puzzle::read(text, options).map_err(|error| {
            let line = error.line().map(|line| format!("line {line}: ")).unwrap_or_default();
            refused(label, line + &worded(error.reason()))
        })
    };
    text.as_ref().map(read).transpose()
}

fn refused(label: &str, why: impl Display) -> Message {
    format!("the setting “{label}”: {why}").into()
}

pub(crate) fn worded(message: &Message) -> String {
    message.worded(wording)
}

/// Names a setting by its label in the page.
pub(crate) fn wording(remedy: &Remedy) -> String {
    let label = match remedy.setting {
        Setting::Variant if remedy.value.as_deref() == Some("FILE") => {
            return "the setting “Variant file”".to_owned();
        }
        Setting::Variant => "Variant",
        Setting::Boxes => "Box",
        Setting::Layout => "Order of cells",
        Setting::Alphabet => "Alphabet",
        Setting::Field => "Field",
        Setting::WithEntries => "With entries",
        Setting::Start => "Start",
        Setting::AfterBasics => "After basics",
        Setting::Timeout => "Time limit",
        other => return format!("the command line's option --{}", other.name()),
    };
    match &remedy.value {
        Some(value) => format!("the setting “{label}: {value}”"),
        None => format!("the setting “{label}”"),
    }
}
