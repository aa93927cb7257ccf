//! The options that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::exit::Stop;
use super::files;
use crate::certify::Prover;
use crate::engine::{Engine, Engines};
use crate::formats::puzzles::{Layout, ReadOptions};
use crate::formats::text::read_document;
use crate::report::kept::csv_header;
use crate::report::{Failure, Format};
use crate::trusted::grid::{Candidate, Puzzle};
use crate::trusted::variant::{BoxShape, Houses, Variant};

/// Reads one of these names as the library's value beside it.
pub(super) fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    let value =
        move |chosen: String| choices.iter().find(|(name, _)| *name == chosen).map(|&(_, value)| value);
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name))
        .try_map(move |name| value(name).ok_or("unknown name"))
}

/// Which houses and conditions the grid has.
#[derive(Args)]
#[command(next_help_heading = "The grid")]
pub(super) struct HouseArgs {
    /// The shape of a box [default: the squarest wide box]
    #[arg(long = "box", value_name = "ROWSxCOLUMNS")]
    pub(super) boxes: Option<BoxShape>,
    /// latin, x, windoku, disjoint, pandiagonal, anti-knight, anti-king, non-consecutive, or a TOML file of
    /// houses and conditions; repeat it to combine them
    #[arg(long, value_name = "NAME|FILE")]
    pub(super) variant: Vec<String>,
}

impl HouseArgs {
    pub(super) fn houses(&self) -> Result<Houses, Failure> {
        let plain = self.boxes.into_iter().fold(Houses::default(), Houses::with_boxes);
        self.variants().try_fold(plain, |houses, name| Ok(houses.with_variant(variant(name)?)))
    }

    /// A comma separates names, unless it is part of a file's name.
    fn variants(&self) -> impl Iterator<Item = &str> {
        self.variant.iter().flat_map(|list| {
            if Path::new(list).exists() { vec![&list[..]] } else { list.split(',').collect() }
        })
    }
}

fn variant(name: &str) -> Result<Variant, Failure> {
    if let Some(variant) = Variant::named(name) {
        return Ok(variant);
    }
    let file = std::fs::File::open(name).map_err(|error| {
        let known = Variant::built_in().iter().map(Variant::name).join(", ");
        Failure::input(format!(
            "--variant {name}: it is not one of {known}, nor a file that can be read: {error}"
        ))
    })?;
    let text = read_document(file).map_err(|error| Failure::input(format!("{name}: {error}")))?;
    Variant::from_toml(&text).map_err(|error| Failure::input(format!("{name}: {error}")))
}

/// How to read a puzzle.
#[derive(Args)]
#[command(next_help_heading = "The grid")]
pub(super) struct GridArgs {
    #[command(flatten)]
    pub(super) houses: HouseArgs,
    /// Take these candidates out of the start state, as in n7r1c3,n3r2c5
    #[arg(long, value_name = "CANDIDATES", value_delimiter = ',')]
    pub(super) remove: Vec<Candidate>,
    /// The order of the cells, where the input leaves it open
    #[arg(long, value_parser = one_of(Layout::NAMED))]
    layout: Option<Layout>,
    /// The symbols for the digits, in rising order
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<String>,
    /// The column, or the dotted path of JSON keys, that holds the puzzle
    #[arg(long, value_name = "PATH")]
    field: Option<String>,
    /// In a saved game, count the player's entries and notes as well as the givens
    #[arg(long)]
    with_entries: bool,
}

impl GridArgs {
    pub(super) fn read_options(&self) -> Result<ReadOptions, Failure> {
        Ok(ReadOptions {
            houses: self.houses.houses()?,
            layout: self.layout,
            alphabet: self.alphabet.clone(),
            field: self.field.clone(),
            with_entries: self.with_entries,
            ..ReadOptions::default()
        })
    }

    /// All that the command reads, and so must not overwrite: these arguments and the variants' files.
    pub(super) fn all_inputs<'a>(&self, arguments: impl IntoIterator<Item = &'a OsString>) -> Vec<OsString> {
        let variant_files = self.houses.variants().filter(|name| Variant::named(name).is_none());
        arguments.into_iter().cloned().chain(variant_files.map(OsString::from)).collect()
    }

    /// Applies `--remove`.
    pub(super) fn adjust(&self, puzzle: &mut Puzzle) -> Result<(), String> {
        self.remove
            .iter()
            .try_for_each(|&candidate| puzzle.remove(candidate))
            .map_err(|error| format!("--remove: {error}"))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(super) struct TimeoutArg {
    /// Give up on a puzzle or a trace after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err("expected a number of seconds, such as 60 or 0.5".to_owned()),
    }
}

impl TimeoutArg {
    /// A prover that uses the fastest engine for each query.
    pub(super) fn prover(&self) -> Prover {
        Prover::default().with_timeout(self.timeout)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(super) struct EngineArgs {
    /// Who searches for the evidence. The kernel checks it either way
    #[arg(long, value_enum, default_value_t = EngineArg::Auto)]
    engine: EngineArg,
    #[command(flatten)]
    timeout: TimeoutArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineArg {
    /// The fastest. For one puzzle or claim, the others get a few seconds to confirm its answer
    Auto,
    /// Every engine that fits the grid; they must agree
    All,
    /// certoku's own search, for grids up to 16x16 with no conditions
    Native,
    Varisat,
    Splr,
}

impl EngineArgs {
    /// `is_single` says that there is one puzzle or claim.
    pub(super) fn prover(&self, is_single: bool) -> Prover {
        self.timeout.prover().with_engines(match self.engine {
            EngineArg::Auto if is_single => Engines::Confirmed,
            EngineArg::Auto => Engines::Fastest,
            EngineArg::All => Engines::All,
            EngineArg::Native => Engines::Only(Engine::Native),
            EngineArg::Varisat => Engines::Only(Engine::Varisat),
            EngineArg::Splr => Engines::Only(Engine::Splr),
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct FormatArg {
    /// JSON is one object to a line. `input` copies each puzzle as its file has it, for use with --only
    #[arg(long = "format", value_name = "FORMAT", value_parser = one_of(FORMATS), default_value = "text")]
    chosen: Chosen,
}

/// An alias keeps clap from taking this for an option that may be absent.
type Chosen = Option<Format>;

const FORMATS: &[(&str, Option<Format>)] = &[
    ("text", Some(Format::Text)),
    ("json", Some(Format::Json)),
    ("csv", Some(Format::Csv)),
    ("input", None),
];

impl FormatArg {
    /// `None` if the puzzles are to be copied in place of their results.
    pub(super) fn of_results(&self) -> Option<Format> {
        self.chosen
    }

    /// For a command that reads no list of puzzles.
    pub(super) fn require_results(&self) -> Result<Format, Failure> {
        self.chosen
            .ok_or_else(|| Failure::input("--format input copies puzzles, and this command is not given any"))
    }

    /// Only CSV has one.
    pub(super) fn print_header(&self, columns: &[&str], keep: &[String]) -> Result<(), Stop> {
        if self.chosen == Some(Format::Csv) { files::print(&csv_header(columns, keep)) } else { Ok(()) }
    }
}

/// How to go through many inputs.
#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(super) struct BatchArgs {
    /// How many inputs to work on at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Take only the Ith of every N inputs; I runs from 1 to N
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
    /// Give each line of input exactly one line of output, at once [default input: standard input]
    #[arg(long, conflicts_with_all = ["shard", "only"])]
    pub(super) stream: bool,
    /// Print only the results with these verdicts; `passed` is all that hold, and `failed` all that do not
    #[arg(long, value_name = "VERDICTS", value_delimiter = ',', help_heading = "Output")]
    pub(super) only: Vec<String>,
    /// Copy these columns or JSON keys of each puzzle into its result
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Output")]
    pub(super) keep: Vec<String>,
}

impl BatchArgs {
    pub(super) fn jobs(&self) -> usize {
        /// More threads than any machine has cores would only exhaust memory.
        const MAX_JOBS: usize = 1024;
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MAX_JOBS)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Shard {
    /// How many inputs come before this shard's first.
    pub(super) offset: usize,
    pub(super) count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(index, count)| (index.parse::<usize>(), count.parse())) {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Self { offset: index - 1, count })
            }
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}
