//! Writes a trace in the JSON trace format.

use std::fmt::Display;

use itertools::Itertools;
use serde::Serialize;

use super::FORMAT;
use super::schema::{
    Alternative, ChainLink, DeadlyPattern, Item, Marks, NamedHouse, Names, Part, Shape, State, Text, Word,
};
use super::start::with_variants;
use crate::trace::{Clause, Deadly, Deduction, Ending, Event, Pattern, Reason, Said, Step, Support, Trace};
use crate::trusted::grid::{Constraint, Digit, DigitSet, Geometry, HouseId, Literal, Puzzle};
use crate::trusted::variant::{BoxShape, Variant, classic};

impl Trace {
    /// The trace in the JSON trace format, on one line with no line end.
    ///
    /// The format holds only supports that are spelt out. A step whose notation leaves its support to be
    /// implied or sought is written with what it names, which may not suffice.
    ///
    /// ```
    /// use certoku::{Trace, TraceOptions, read_traces};
    ///
    /// let trace = Trace::new("1234341221434...".parse()?);
    /// let json = trace.to_json();
    /// let read = read_traces(&json, &TraceOptions::default()).next().unwrap()?;
    /// assert_eq!(read.puzzle(), trace.puzzle());
    /// # Ok::<(), certoku::ReadError>(())
    /// ```
    pub fn to_json(&self) -> String {
        write(self, "", "")
    }

    /// The same with each field and each step on a line of its own.
    pub fn to_json_pretty(&self) -> String {
        write(self, "\n", "  ")
    }
}

fn write(trace: &Trace, line_end: &str, indent: &str) -> String {
    let geometry = trace.puzzle.geometry();
    let writer = Writer { geometry };
    let (boxes, variants, houses) = describe(geometry);
    let (entries, ending) = match trace.entries.split_last() {
        Some((last, before)) if let Event::Claim(ending) = &last.event => (before, Some(ending)),
        _ => (&trace.entries[..], None),
    };
    // What was left unread goes along, so that writing a trace cannot make it valid.
    let unread =
        trace.leftovers.iter().filter(|it| !it.is_aside && !is_repeated(trace, &it.said)).map(|it| Item {
            unreadable: Some(name(format!("line {} was not read: {}", it.line, it.text.trim()))),
            ..Item::default()
        });
    let items = entries.iter().map(|entry| writer.item(&entry.event)).chain(unread);
    let steps = items.map(|item| format!("{line_end}{indent}{indent}{}", json(item)));
    let claim = ending.map(|ending| writer.claim(ending)).unwrap_or_default();
    let fields = [
        ("format", Some(json(FORMAT))),
        ("id", trace.id.as_ref().map(json)),
        ("side", (geometry.side() != 9).then(|| json(geometry.side()))),
        ("box", Some(json(boxes.to_string()))),
        ("variants", Some(json(variants.iter().map(Variant::name).collect_vec()))),
        ("houses", some(houses).map(json)),
        ("conditions", some(geometry.stored_conditions()).map(json)),
        ("puzzle", Some(json(state(&trace.puzzle)))),
        ("assumptions", some(names(&trace.assumptions)).map(json)),
        ("steps", Some(format!("[{}{line_end}{indent}]", steps.format(",")))),
        ("outcome", claim.claim.map(json)),
        ("solution", claim.solution.map(json)),
        ("empty", claim.empty.map(json)),
        ("missing", claim.missing.map(json)),
    ];
    let fields =
        fields.into_iter().filter_map(|(key, value)| Some(format!("{line_end}{indent}\"{key}\":{}", value?)));
    format!("{{{}{line_end}}}", fields.format(","))
}

/// Whether a leftover only repeats a given or a conclusion.
fn is_repeated(trace: &Trace, said: &Said) -> bool {
    let steps = trace
        .entries
        .iter()
        .filter_map(|it| if let Event::Step(step) = &it.event { Some(step) } else { None });
    let known = steps.flat_map(Step::conclusions);
    let is_given = |it: &Literal| it.holds && trace.puzzle.givens().contains(&it.candidate);
    matches!(said, Said::Literals(literals) if literals.iter().all(|it| is_given(it) || known.clone().contains(it)))
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("strings, numbers and structs always serialise")
}

/// Boxes and built-in variants for as many houses as they explain, in order, and then the rest.
fn describe(geometry: &Geometry) -> (BoxShape, Vec<Variant>, Vec<NamedHouse>) {
    let side = geometry.side();
    if *geometry == *classic() {
        return (BoxShape::usual(side), Vec::new(), Vec::new());
    }
    let corner = geometry.house_named("b1").and_then(|id| geometry.house(id).cells().last().copied());
    let boxes = corner.and_then(|cell| BoxShape::new(cell.row(), cell.column()).ok());
    let boxes = boxes.filter(|shape| shape.side() == side).unwrap_or(BoxShape::usual(side));
    let explains = |variants: &[Variant]| {
        let built = with_variants(Some(boxes), variants).geometry(side).ok()?;
        geometry.houses().starts_with(built.houses()).then(|| built.houses().len())
    };
    let (mut variants, mut explained) = match explains(&[]) {
        Some(count) => (Vec::new(), count),
        None => (Vec::from_iter(Variant::named("latin")), 2 * side),
    };
    while explained < geometry.houses().len()
        && let Some(more) = Variant::built_in().iter().find_map(|variant| {
            let longer = variants.iter().chain([variant]).cloned().collect_vec();
            explains(&longer).filter(|&count| count > explained).map(|count| (longer, count))
        })
    {
        (variants, explained) = more;
    }
    let rest = geometry.houses()[explained..].iter().map(|house| NamedHouse {
        name: house.name().to_owned(),
        cells: house.cells().iter().map(ToString::to_string).collect(),
    });
    (boxes, variants, rest.collect())
}

pub(super) fn outcome(ending: &Ending) -> &'static str {
    match ending {
        Ending::Solved(_) => "solved",
        Ending::Contradiction(_) => "contradiction",
        Ending::Open(_) => "open",
    }
}

fn state(puzzle: &Puzzle) -> State {
    if !puzzle.has_pencil_marks() {
        return State::Givens(puzzle.to_string());
    }
    let cell = |marks: DigitSet| match marks.iter().map(Digit::symbol).collect() {
        Some(symbols) => Marks::Symbols(symbols),
        None => Marks::Numbers(numbers(marks)),
    };
    State::Marks(puzzle.all_marks().map(cell).collect())
}

fn deadly(pattern: &Deadly) -> DeadlyPattern<'static> {
    let (cells, digits) = match pattern {
        Deadly::Grave => return DeadlyPattern::Named(name("grave")),
        Deadly::Rectangle { digits, .. } => (Vec::new(), Some(*digits)),
        Deadly::Cells { cells, digits } => (names(cells), *digits),
    };
    DeadlyPattern::Cells { cells, digits: digits.map(numbers) }
}

fn numbers(digits: DigitSet) -> Vec<usize> {
    digits.iter().map(Digit::value).collect()
}

fn name(value: impl Display) -> Text<'static> {
    Text(value.to_string().into())
}

fn word(value: impl Word) -> Text<'static> {
    Text(value.word().into())
}

fn names(values: &[impl Display]) -> Names<'static> {
    values.iter().map(name).collect()
}

fn clauses(clauses: &[Clause]) -> Vec<Names<'static>> {
    clauses.iter().map(|clause| names(clause)).collect()
}

fn some<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

struct Writer<'a> {
    geometry: &'a Geometry,
}

impl<'a> Writer<'a> {
    fn item(&self, event: &'a Event) -> Item<'a> {
        let none = Item::default();
        match event {
            Event::Step(step) => self.step(step),
            Event::Anchored { rule, .. } => {
                Item { unreadable: Some(name(format!("{rule}: it does not say what it removes"))), ..none }
            }
            Event::Exhaust(rules) => Item { exhaust: Some(word(*rules)), ..none },
            Event::Suppose(hypothesis) => Item { suppose: Some(name(hypothesis)), ..none },
            Event::Retract { conclusion, empty } => {
                Item { retract: Some(name(conclusion)), empty: empty.map(|it| self.constraint(it)), ..none }
            }
            Event::Abandon => Item { abandon: Some(true), ..none },
            Event::Printed(printed) => Item { state: Some(state(printed)), ..none },
            Event::Adopt { rule, state: adopted } => {
                Item { rule: Some(name(rule)), adopt: Some(state(adopted)), ..none }
            }
            Event::Reach(later) => {
                Item { rule: Some(name("later state")), adopt: Some(state(later)), ..none }
            }
            Event::Claim(ending) => self.claim(ending),
            Event::Unreadable(why) => Item { unreadable: Some(name(why.as_str())), ..none },
        }
    }

    fn claim(&self, ending: &Ending) -> Item<'a> {
        let claim = Item { claim: Some(name(outcome(ending))), ..Item::default() };
        match ending {
            Ending::Solved(solution) => Item { solution: solution.as_ref().map(name), ..claim },
            Ending::Contradiction(empty) => Item { empty: empty.map(|it| self.constraint(it)), ..claim },
            Ending::Open(missing) => Item { missing: *missing, ..claim },
        }
    }

    fn step(&self, step: &'a Step) -> Item<'a> {
        let item = Item {
            rule: Some(Text(step.rule.as_ref().into())),
            pattern: step.pattern.as_ref().and_then(|pattern| self.shape(pattern)).map(Box::new),
            ..Item::default()
        };
        if let Some((why, deduction)) = step.deductions.iter().rev().find_map(|it| match blamed(&it.reason) {
            Reason::Unreadable(why) => Some((why, it)),
            _ => None,
        }) {
            return Item {
                unreadable: Some(name(why.as_str())),
                conclusions: Some(names(&Vec::from_iter(step.conclusions()))),
                partial: deduction.conclusions.is_empty().then_some(true),
                pattern: None,
                ..item
            };
        }
        if let [deduction] = &step.deductions[..] {
            let Part { support, relations, one_of, deadly, conclusions, lemmas, .. } = self.part(deduction);
            return Item { support, relations, one_of, deadly, conclusions, lemmas, ..item };
        }
        Item { parts: Some(step.deductions.iter().map(|deduction| self.part(deduction)).collect()), ..item }
    }

    fn part(&self, deduction: &Deduction) -> Part<'a> {
        let cites = |support| {
            let Alternative { support, relations } = self.support(support);
            Part { support: Some(support), relations: some(relations), ..Part::default() }
        };
        let reason = match blamed(&deduction.reason) {
            Reason::Cites(support) => cites(support),
            Reason::OneOf(supports) => Part {
                one_of: Some(supports.iter().map(|one| self.support(one)).collect()),
                ..Part::default()
            },
            Reason::Uniqueness(pattern, support) => Part { deadly: Some(deadly(pattern)), ..cites(support) },
            Reason::None => Part::default(),
            // No support can give these conclusions.
            Reason::Unreadable(_) | Reason::Flawed(_) | Reason::FirstOf(_) => {
                Part { one_of: Some(Vec::new()), ..Part::default() }
            }
        };
        Part {
            conclusions: Some(names(&deduction.conclusions)),
            lemmas: some(clauses(&deduction.lemmas)),
            ..reason
        }
    }

    fn support(&self, support: &Support) -> Alternative<'a> {
        let cited = self.geometry.cited_names(&support.constraints, &support.conditions);
        Alternative {
            support: cited.into_iter().map(|name| Text(name.into())).collect(),
            relations: clauses(&support.relations),
        }
    }

    fn shape(&self, pattern: &Pattern) -> Option<Shape<'a>> {
        let house = |&id: &HouseId| Text(self.geometry.house(id).name().into());
        Some(match *pattern {
            Pattern::Chain(ref chain) => Shape::Chain {
                kind: word(chain.kind),
                grouped: chain.grouped,
                family: chain.family.map(word),
                length: chain.length,
                links: Vec::from_iter(chain.links.iter().map(|link| ChainLink {
                    constraint: link.constraint.map(|it| self.constraint(it)),
                    left: names(&link.left),
                    right: names(&link.right),
                })),
            },
            Pattern::Subset { hidden, size, house: id, ref cells, digits } => Shape::Subset {
                hidden,
                size,
                house: house(&id),
                cells: names(cells),
                digits: numbers(digits),
            },
            Pattern::Fish { finned, size, ref bases, ref covers } => Shape::Fish {
                finned,
                size,
                bases: bases.iter().map(house).collect(),
                covers: covers.iter().map(house).collect(),
            },
            // The support and the conclusions say all that matters of these.
            Pattern::SkLoop { .. } | Pattern::Tridagon { .. } => return None,
        })
    }

    fn constraint(&self, constraint: Constraint) -> Text<'a> {
        Text(self.geometry.constraint_name(constraint).into())
    }
}

/// The format has one reason for a conclusion, so it gets the one that takes the blame.
fn blamed(reason: &Reason) -> &Reason {
    match reason {
        Reason::FirstOf(reasons) => reasons.last().map_or(reason, blamed),
        _ => reason,
    }
}
