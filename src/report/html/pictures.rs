//! The pictures of one entry of a trace: what it says, and the evidence against it.

use itertools::Itertools;

use super::model::{Codes, Flaws, View};
use crate::certify::CounterExample;
use crate::trace::{ChainKind, Deadly, Ending, Event, Pattern, Reason, Step};
use crate::trusted::grid::{Constraint, Grid, Literal};
use crate::verify::{CheckedStep, Culprit, Fault, Role};

/// The first is the one that the entry opens on.
pub(super) fn of(codes: Codes<'_>, event: &Event, step: &CheckedStep) -> Vec<View> {
    let entry = Pictured { codes, event, step };
    let Some(fault) = step.fault() else { return vec![entry.as_written()] };
    if let Event::Claim(Ending::Solved(printed)) = event {
        return entry.of_false_solution(printed.as_ref());
    }
    let escape = fault.escape.as_ref().map(|escape| entry.counter_example(fault, escape));
    let solution = fault.solution.as_ref().and_then(|solution| entry.solution(fault, solution));
    let mend = fault.mend.as_ref().map(|mend| entry.mend(fault, mend));
    let written = View { label: "As written", ..entry.as_written() };
    // A solution has no pencil marks, so it cannot show where the step goes wrong.
    match escape {
        None if entry.is_pinpointed() => [written].into_iter().chain(solution).collect(),
        _ => [escape, solution, mend, Some(written)].into_iter().flatten().collect(),
    }
}

/// What a counter-example shows. `all` names what it satisfies.
pub(super) fn escape_caption(escape: &CounterExample, all: &str) -> String {
    match escape.candidates() {
        [] => format!("With nothing more placed, {all} holds, with no conflict"),
        _ => format!("Make the candidates in diamonds true. Then {all} holds, with no conflict"),
    }
}

/// The opposite of the conclusion that fails, as the end of a sentence.
fn and_yet(fault: &Fault) -> String {
    fault
        .conclusion
        .map_or(String::new(), |conclusion| format!(", and yet {}", !conclusion).replace("<>", "≠"))
}

struct Pictured<'a> {
    codes: Codes<'a>,
    event: &'a Event,
    step: &'a CheckedStep,
}

impl Pictured<'_> {
    /// Whether more is known than which conclusions are not proved.
    fn is_pinpointed(&self) -> bool {
        self.step.culprits.iter().any(|culprit| !matches!(culprit, Culprit::Unproved(_)))
    }

    fn flaws(&self) -> Flaws {
        let mut flaws = Flaws::new(self.codes, &self.step.culprits);
        // A lone conclusion is marked only if nothing else would tell it from one that is proved.
        let has_evidence = self.is_pinpointed() || self.step.fault().is_some_and(|it| it.escape.is_some());
        if has_evidence && self.step.conclusions.len() + self.step.lemmas.len() < 2 {
            flaws.unproved.clear();
        }
        flaws
    }

    /// What the step cites and concludes.
    fn claim(&self) -> View {
        let Self { codes, step, .. } = *self;
        let clause = |clause: &Vec<Literal>| codes.literals(clause.iter().copied());
        let mut view = View {
            support: codes.constraints(step.support()),
            conditions: codes.conditions(step.conditions()),
            lemmas: step.lemmas.iter().map(clause).collect(),
            ..View::default()
        };
        let marked = if step.role == Role::Suppose { &mut view.supposed } else { &mut view.concluded };
        *marked = clause(&step.conclusions);
        let Event::Step(Step { deductions, .. }) = self.event else { return view };
        let is_proved = |relation: &&Vec<Literal>| {
            !step.culprits.iter().any(|it| matches!(it, Culprit::UnprovedRelation(own) if own == *relation))
        };
        for reason in deductions.iter().map(|deduction| &deduction.reason) {
            if let Reason::Cites(support) | Reason::Uniqueness(_, support) = reason {
                view.relations.extend(support.relations.iter().filter(is_proved).map(clause));
            }
            if let Reason::Uniqueness(Deadly::Cells { cells, .. }, _) = reason {
                view.deadly.extend(codes.cells(cells.iter().copied()));
            }
        }
        view
    }

    /// The claim, with the pattern that the step says it is, and what is wrong with either.
    fn as_written(&self) -> View {
        let (codes, mut view) = (self.codes, View { flaws: self.flaws(), ..self.claim() });
        match self.event {
            Event::Step(Step { pattern: Some(Pattern::Chain(chain)), .. }) => {
                view.links.extend(chain.links.iter().map(|link| {
                    let constraint = codes.constraints(link.constraint.as_slice()).pop();
                    (constraint, codes.candidates(&link.left), codes.candidates(&link.right))
                }));
                view.chain = match chain.kind {
                    ChainKind::Oddagon => "cycle",
                    _ if chain.links.iter().any(|it| it.constraint.is_none() && it.left.is_empty()) => {
                        "cases"
                    }
                    _ => "",
                };
                // The branches of a forcing chain are each printed from the start, and share links.
                if chain.kind == ChainKind::Other && view.chain.is_empty() {
                    view.links = view.links.into_iter().unique().collect();
                }
            }
            Event::Step(Step { pattern: Some(Pattern::Fish { covers, .. }), .. }) => {
                let digit = self.step.conclusions().first().map(|conclusion| conclusion.candidate.digit);
                let covers = covers.iter().filter_map(|&house| Some(Constraint::House(house, digit?)));
                view.covers = codes.constraints(&covers.collect_vec());
            }
            _ => {}
        }
        view
    }

    /// It speaks of one conclusion, and of what that was checked against.
    fn counter_example(&self, fault: &Fault, escape: &CounterExample) -> View {
        let (codes, whole, flaws) = (self.codes, self.claim(), self.flaws());
        let support = codes.constraints(&fault.escaped.constraints.iter().copied().unique().collect_vec());
        let conditions = codes.conditions(&fault.escaped.conditions);
        let is_whole = support.len() == whole.support.len() && conditions == whole.conditions;
        let all = match (is_whole, flaws.unproved_relations.is_empty()) {
            (true, true) => "all that the step is checked against",
            (false, true) => "all that this conclusion is checked against",
            (_, false) => "all that is cited and proved",
        };
        // Each part of a step is checked on its own, after those before it are applied.
        let earlier = match fault.applied {
            0 => String::new(),
            1 => "Apply the step's first conclusion. ".to_owned(),
            count => format!("Apply the step's first {count} conclusions. "),
        };
        View {
            label: "Counter-example",
            caption: format!("{earlier}{}{}.", escape_caption(escape, all), and_yet(fault)),
            chosen: codes.candidates(escape.candidates()),
            support,
            conditions,
            flaws,
            ..whole
        }
    }

    fn solution(&self, fault: &Fault, solution: &Grid) -> Option<View> {
        let cell = fault.conclusion.map(|conclusion| conclusion.candidate.cell);
        let actual = cell.and_then(|cell| Some(cell.with(solution.digit(cell)?)));
        let upshot = match (fault.conclusion, self.step.lemmas.iter().all(Vec::is_empty)) {
            (None, true) => ", so that state is no contradiction".to_owned(),
            (None, false) => ", and a relation that the step states fails in it".to_owned(),
            (Some(_), _) => and_yet(fault),
        };
        (solution.side() == self.codes.0.side()).then(|| View {
            label: "Solution",
            caption: format!("This is a solution of the state before the step{upshot}."),
            chosen: self.codes.candidates(actual.as_slice()),
            ..View::of_solutions([solution])
        })
    }

    fn mend(&self, fault: &Fault, mend: &[Constraint]) -> View {
        let what = if fault.mend_conditions.is_empty() { "constraints" } else { "rules" };
        let caption = match self.step.role {
            Role::Step => format!("The step would follow if it also cited the {what} with dashed edges."),
            _ => format!("The contradiction does follow once the {what} with dashed edges are used too."),
        };
        View {
            label: "Mend",
            caption,
            mend: self.codes.constraints(mend),
            mend_conditions: self.codes.conditions(&fault.mend_conditions),
            ..self.claim()
        }
    }

    /// For a claim that the puzzle is solved. The flaws lie in the printed grid, or else in the state.
    fn of_false_solution(&self, printed: Option<&Grid>) -> Vec<View> {
        let reached = |flaws| View {
            label: "As reached",
            caption: "This is the state that the steps reach.".to_owned(),
            flaws,
            ..View::default()
        };
        let Some(printed) = printed.filter(|grid| grid.side() == self.codes.0.side()) else {
            return vec![reached(self.flaws())];
        };
        let as_printed = |flaws| View {
            label: "As printed",
            caption: "This is the grid that the trace prints.".to_owned(),
            ..View::of_printed(printed, flaws)
        };
        if self.step.fault().is_some_and(|fault| fault.is_in_print) {
            let differing = self.step.culprits.iter().filter(|it| matches!(it, Culprit::Differing(_)));
            vec![as_printed(self.flaws()), reached(Flaws::new(self.codes, differing))]
        } else {
            vec![reached(self.flaws()), as_printed(Flaws::default())]
        }
    }
}
