//! Turns a checked trace into the page's list: the start, each step, and the end.

use super::model::{Codes, Effect, Flaws, Item, Section, State, Tone, View};
use super::pictures;
use crate::formats::spelling::Spelling;
use crate::message::Unread;
use crate::report::style::Style;
use crate::report::words::{self, excerpt};
use crate::trace::{Ending, Entry, Event, Said, Trace};
use crate::verify::{CheckedStep, Role, StepVerdict, Verification};

/// `remark` goes before the summary of the steps.
pub(super) fn section(
    remark: &str,
    trace: &Trace,
    verification: &Verification,
    spelling: &Spelling,
    style: Style,
) -> Section {
    let codes = Codes(trace.puzzle.geometry());
    let checked = &verification.entries;
    let first_shown = (checked.iter().position(|step| step.verdict().is_fault()))
        .or_else(|| checked.iter().position(|step| !step.verdict().is_sound()))
        .or_else(|| {
            checked.iter().position(CheckedStep::is_step).filter(|_| verification.unread().is_empty())
        });
    let first_unproved = checked.iter().position(is_unproved_step);
    let mut steps_so_far = 0;
    let entries = trace.entries.iter().zip(checked).enumerate();
    // Some solvers print a grid after each step. One that agrees with the state adds nothing.
    let entries = entries.filter(|(_, (entry, step))| {
        !matches!(entry.event, Event::Printed(_)) || step.is_step() || !step.notes().is_empty()
    });
    let steps = entries.map(|(index, (entry, step))| {
        steps_so_far += usize::from(step.is_step());
        Item {
            number: if step.is_step() { steps_so_far } else { 0 },
            is_first_shown: Some(index) == first_shown,
            ..item(codes, entry, step, first_unproved.is_some_and(|first| first < index), style)
        }
    });
    let items = std::iter::once(start(codes, trace))
        .chain(steps)
        .chain(leftovers(codes, trace, verification, first_shown.is_none()))
        .chain([end(verification)]);
    let summary = format!("{remark}{}.", words::summary(trace, verification, spelling));
    let unsound = first_shown.and_then(|index| checked.get(index)).filter(|step| !step.verdict().is_sound());
    let gist = unsound.map(|step| {
        let line = if step.line() > 0 { format!(" on line {}", step.line()) } else { String::new() };
        format!("{}{line}: {}", excerpt(step.rule()), step.verdict())
    });
    Section { gist: gist.unwrap_or_default(), ..Section::new(summary, &trace.puzzle, spelling, items) }
}

/// Whether the state after it rests on something that is not proved. A claim changes no state.
fn is_unproved_step(step: &CheckedStep) -> bool {
    matches!(step.role, Role::Step | Role::Retract) && !step.verdict().is_sound()
}

fn start(codes: Codes<'_>, trace: &Trace) -> Item {
    let assumptions = codes.literals(trace.assumptions.iter().copied());
    let mut message = format!("The trace starts from this {}.", words::puzzle(&trace.puzzle));
    if !assumptions.is_empty() {
        message += " It takes the marked assumptions as true, without proof.";
    }
    Item {
        title: "start".to_owned(),
        message,
        conclusions: assumptions.clone(),
        views: vec![View { supposed: assumptions, ..View::default() }],
        ..Item::default()
    }
}

/// The lines that say more than the steps establish.
fn leftovers(
    codes: Codes<'_>,
    trace: &Trace,
    verification: &Verification,
    opens_here: bool,
) -> impl Iterator<Item = Item> {
    let item = move |left: &Unread| {
        let first = trace.leftovers.partition_point(|it| it.line < left.line);
        let on_line = trace.leftovers[first..].iter().take_while(|it| it.line == left.line);
        let said =
            on_line.flat_map(|it| if let Said::Literals(literals) = &it.said { &literals[..] } else { &[] });
        let flaws = Flaws { said: codes.literals(said.copied()), ..Flaws::default() };
        let caption = "It is held against the state after the last step.".to_owned();
        let views = vec![View { caption, flaws, ..View::default() }];
        Item { line: left.line, source: excerpt(&left.text), views, ..Item::default() }
    };
    let unread = verification.unread().iter().enumerate().map(move |(index, left)| Item {
        title: "unread".to_owned(),
        tone: Tone::from(StepVerdict::Assumed).name(),
        is_first_shown: opens_here && index == 0,
        message: words::UNREAD_IN_TRACE.to_owned(),
        ..item(left)
    });
    let aside = move |(left, note): (_, &str)| Item {
        title: "remark".to_owned(),
        notes: vec![note.to_owned()],
        ..item(left)
    };
    unread.chain(verification.asides().map(aside))
}

fn end(verification: &Verification) -> Item {
    let entries = &verification.entries;
    let is_left_open = |step: &CheckedStep| step.role == Role::Suppose && !step.verdict().is_sound();
    let mut message = match (verification.has_timed_out(), entries.iter().any(is_left_open)) {
        (true, _) => "Time ran out here. The later steps were not checked.",
        (_, true) => "The state after the last step, without what rests on an open hypothesis.",
        _ => "The state after the last step.",
    }
    .to_owned();
    if entries.iter().any(is_unproved_step) {
        message += " Not every step that leads to it is proved.";
    }
    Item { title: "end".to_owned(), message, ..Item::default() }
}

fn item(codes: Codes<'_>, entry: &Entry, step: &CheckedStep, follows_unproved: bool, style: Style) -> Item {
    let effect = match (step.role, &entry.event) {
        (Role::Suppose, _) => Some(Effect::Open),
        (Role::Retract | Role::Abandon, _) => Some(Effect::Close),
        (_, Event::Adopt { state, .. }) if **state.geometry() == *codes.0 => {
            Some(Effect::Adopt(State::new(state)))
        }
        _ => None,
    };
    let has_verdict = step.is_step() || matches!(entry.event, Event::Claim(_));
    let mut message =
        step.fault().map_or(explanation(&entry.event).to_owned(), |fault| style.word(&fault.why));
    let is_conclusive = matches!(entry.event, Event::Claim(Ending::Solved(_) | Ending::Contradiction(_)));
    if is_conclusive && follows_unproved && step.verdict().is_sound() {
        message += " The state bears that out, but not every step that leads to it is proved.";
    }
    let departures = step.fault().into_iter().flat_map(|fault| &fault.departures);
    Item {
        title: excerpt(step.rule()),
        verdict: if has_verdict { step.verdict().name() } else { "" },
        tone: if has_verdict { Tone::from(step.verdict()).name() } else { "" },
        line: step.line(),
        source: excerpt(entry.text.replace('\t', " ").trim()),
        message: excerpt(&message),
        departures: departures.map(|words| excerpt(words)).collect(),
        notes: step.note_messages().iter().map(|note| excerpt(&style.word(note))).collect(),
        depth: step.depth,
        effect,
        conclusions: codes.literals(step.conclusions().iter().copied()),
        views: pictures::of(codes, &entry.event, step),
        ..Item::default()
    }
}

/// What a sound entry says, where its name does not tell.
fn explanation(event: &Event) -> &'static str {
    match event {
        Event::Suppose(_) => "The steps under it hold only if it does.",
        Event::Retract { .. } => "The hypothesis has led to a contradiction, so its opposite holds.",
        Event::Abandon => "The hypothesis is given up, with all that rests on it.",
        Event::Claim(Ending::Solved(_)) => "The trace says that the puzzle is solved.",
        Event::Claim(Ending::Contradiction(_)) => "The trace says that it has reached a contradiction.",
        Event::Claim(Ending::Open(_)) => "The trace says that it stops short of a solution.",
        _ => "",
    }
}
