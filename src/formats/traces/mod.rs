//! Reads and writes solving traces. Each notation's reader yields the common steps, and checks none.

mod accounts;
#[cfg(test)]
mod damage;
mod endings;
mod eureka;
mod explainer;
mod foreign_steps;
mod hodoku;
mod json;
mod nine_by_nine;
mod pasted_grids;
mod qqwing;
mod sudorules;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use self::accounts::{Habits, Ledger};
use self::foreign_steps::ForeignSteps;
use super::ReadError;
use super::puzzles::ReadOptions;
use crate::message::{Setting, message};
use crate::trace::{Entry, Event, Infer, Trace};
use crate::trusted::grid::Puzzle;
use crate::trusted::limits::MAX_HYPOTHESIS_DEPTH;

/// A way of writing solving steps down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// SudoRules and the other CSP-Rules applications.
    SudoRules,
    /// HoDoKu's batch logs and library lines.
    HoDoKu,
    /// Sukaku Explainer's logs, with the state after each step.
    Explainer,
    /// qqwing's instructions.
    Qqwing,
    /// Eureka chains, as forums write them.
    Eureka,
    /// certoku's own JSON trace format.
    Json,
    /// A grid, and then bare conclusions in any words. A single is sought for each.
    Plain,
}

impl Notation {
    /// Each value, with the name that the command line gives it.
    pub const NAMED: &[(&str, Self)] = &[
        ("sudorules", Self::SudoRules),
        ("hodoku", Self::HoDoKu),
        ("explainer", Self::Explainer),
        ("qqwing", Self::Qqwing),
        ("eureka", Self::Eureka),
        ("json", Self::Json),
        ("plain", Self::Plain),
    ];
}

/// What a trace file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraceOptions {
    /// The notation. By default it is detected.
    pub notation: Option<Notation>,
    /// The start state, in place of any that the file gives.
    pub start: Option<Puzzle>,
    /// Start after singles, intersections and subsets, which are then verified too.
    /// In a forum post they are applied before each chain.
    pub after_basics: bool,
    /// Make a literal or a chain outside the steps only a note. By default it is unread.
    pub ignore_prose: bool,
    /// Seek a support within this bound for each conclusion that offers none.
    pub infer: Option<Infer>,
    /// How to read the puzzles in the file.
    pub puzzles: ReadOptions,
}

/// A step takes about a kilobyte. A reader may stop keeping steps once it is past this, since the trace is then refused.
const MAX_STEPS: usize = 2_000_000;

/// Some readers gather a trace's lines before they know its steps.
const MAX_TEXT_LINES: usize = 3 * MAX_STEPS;

/// The traces of one file, in order.
type Traces<'a> = Box<dyn Iterator<Item = Result<Trace, ReadError>> + Send + 'a>;

/// What the module of each notation provides.
struct Reader {
    notation: Notation,
    /// Whether the text looks like this notation. It should look at the start only.
    recognises: fn(&str) -> bool,
    /// Takes text whose lines end in `\n`.
    read: for<'a> fn(&'a str, &'a TraceOptions) -> Traces<'a>,
    habits: Habits,
}

/// In the order in which they are tried, each with a pattern that only its steps match.
const READERS: &[(Reader, &str)] = &[
    (json::READER, r#""steps" *: *\["#),
    (hodoku::READER, r"^\s*([A-Z2][^=]*=> *r\d+c\d+(<>|=)\d|((Naked|Hidden) Single|Full House): r\dc\d=\d)"),
    (eureka::READER, CHAIN),
    (sudorules::READER, r"(\}|single[a-z -]*) *==> *r\d+c\d+"),
    (explainer::READER, r"^\d+\.\d, [A-Z0-9]"),
    (qqwing::READER, r"\d\. Round: \d+ - "),
    (hodoku::saved_steps::READER, r"^:\d{4}[-\w]*:"),
    (eureka::OTHER_POSTS, CHAIN),
    (eureka::PLAIN, CHAIN),
];

const CHAIN: &str = r"\(\d[\d=-]*\) ?r\d+c\d+ *[-=] *(\(\d|r\d)";

/// Reads every trace in `text`. Text with no trace in it gives an error.
pub fn read_traces<'a>(
    text: &'a str,
    options: &'a TraceOptions,
) -> impl Iterator<Item = Result<Trace, ReadError>> + Send + 'a {
    // A notation may have several readers. If it is named, the first reads what none recognises.
    let all = READERS.iter().map(|(reader, _)| reader).enumerate();
    let mut readers = all.filter(|(_, reader)| options.notation.is_none_or(|it| it == reader.notation));
    let fallback = readers.clone().next().filter(|_| options.notation.is_some());
    let reader = readers.find(|(_, reader)| (reader.recognises)(text)).or(fallback);
    let is_too_long = reader.is_some_and(|(_, reader)| reader.notation != Notation::Json)
        && memchr::memchr_iter(b'\n', text.as_bytes()).count() > MAX_TEXT_LINES;
    let reader = reader.filter(|_| !is_too_long);
    let mut traces = reader.map(|(_, reader)| (reader.read)(text, options)).into_iter().flatten().peekable();
    let nothing = traces.peek().is_none().then(|| {
        Err(ReadError::new(match is_too_long {
            true => format!("the file is over the limit of {MAX_TEXT_LINES} lines; split it between traces"),
            false => "no solving trace found".to_owned(),
        }))
    });
    let mut foreign = reader.map(|(place, _)| ForeignSteps::find(text, place));
    let mut ledger = Ledger::new(text, reader.map_or(Habits::PLAIN, |(_, reader)| reader.habits), options);
    nothing.into_iter().chain(std::iter::from_fn(move || {
        let Some(next) = traces.next() else { return foreign.take()?.into_error().map(Err) };
        // A trace answers for every line up to the next, and the first for those above it too.
        let end = match traces.peek() {
            Some(Ok(following)) => following.line,
            Some(Err(error)) => error.line().unwrap_or(0),
            None => usize::MAX,
        };
        let next = next.and_then(|trace| match trace.entries.len() > MAX_STEPS {
            true => Err(ReadError::at(trace.line, too_long())),
            false => Ok(trace),
        });
        Some(next.inspect_err(|_| ledger.write_off(end)).and_then(|mut trace| {
            foreign.iter_mut().for_each(|foreign| foreign.account_for(&trace));
            ledger.settle(&mut trace, end);
            prepare(trace, options)
        }))
    }))
}

/// Holds a trace to the start state that the user gave, and adds the basics if they are asked for.
fn prepare(mut trace: Trace, options: &TraceOptions) -> Result<Trace, ReadError> {
    if let Some(start) = &options.start {
        let (own, wanted) = (trace.puzzle.geometry(), start.geometry());
        if !own.has_same_rules(wanted) {
            let about = message![format!("the trace is about a {}, but ", own.describe()), Setting::Start];
            let why = message![about, format!(" is a {}; see ", wanted.describe()), Setting::Variant];
            return Err(ReadError::at(trace.line, why));
        }
        // The user has not granted these, so they are hypotheses that are never closed.
        let hypothesis = |literal| Entry::read_at(trace.line, "", Event::Suppose(literal));
        trace.entries.splice(0..0, trace.assumptions.drain(..).map(hypothesis));
    }
    if let Some(bound) = options.infer {
        trace = trace.inferring(bound);
    }
    Ok(if options.after_basics { trace.after_basics() } else { trace })
}

impl Entry {
    /// An event, with the line and the text that it was read from.
    fn read_at(line: usize, text: impl Into<String>, event: Event) -> Self {
        Self { line, text: text.into(), event }
    }
}

/// Why a trace is refused at the hypothesis that goes past the limit.
fn too_deep() -> String {
    format!("hypotheses are nested over the limit of {MAX_HYPOTHESIS_DEPTH} deep")
}

fn too_long() -> String {
    format!("the trace is over the limit of {MAX_STEPS} steps")
}
