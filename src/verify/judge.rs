//! Decides whether a reason gives a goal. It records nothing and applies nothing.

use itertools::Itertools;

use super::culprit::Culprit;
use super::deadly::{self, NotDeadly};
use super::goal::{Goal, Premises, Reconstruction};
use super::implied;
use crate::engine::{Answer, ProveError};
use crate::message::Message;
use crate::trace::{Deadly, Reason, Support};
use crate::trusted::grid::{Candidate, Constraint};
use crate::trusted::proof::Move;

pub(super) enum Judgement {
    /// The premises refute the negated goal. The kernel has yet to check the proof.
    Follows { premises: Premises, proof: Vec<Move> },
    /// They do so with a deadly pattern's guardians, and the puzzle has at most one solution.
    FollowsByUniqueness { premises: Premises },
    /// The model satisfies the premises and escapes the goal.
    Escaped { premises: Premises, model: Vec<Candidate> },
    /// No support was found, but the search was not one that must find it.
    NotFound { why: String },
    /// What could be read of the reason does not give the goal.
    Unreadable { why: Message },
    /// The reason is not even fit to be tried.
    Flawed { why: Message, cited: Vec<Constraint>, culprits: Vec<Culprit> },
}

impl Judgement {
    fn escaped(premises: Premises, model: Vec<Candidate>) -> Self {
        if premises.reconstruction == Reconstruction::OutOfReach {
            Self::NotFound { why: "the named technique is sought only in grids up to 11x11".to_owned() }
        } else {
            Self::Escaped { premises, model }
        }
    }

    fn flawed(why: impl Into<Message>) -> Self {
        Self::Flawed { why: why.into(), cited: Vec::new(), culprits: Vec::new() }
    }
}

pub(super) fn judge(goal: &Goal<'_>, reason: &Reason) -> Result<Judgement, ProveError> {
    match reason {
        Reason::Cites(support) => by_any_of(goal, std::slice::from_ref(support)),
        Reason::OneOf(supports) => by_any_of(goal, supports),
        Reason::Uniqueness(deadly, support) => by_uniqueness(goal, deadly, support),
        Reason::Flawed(why) => Ok(Judgement::flawed(why)),
        Reason::FirstOf(reasons) => by_first_of(goal, reasons),
        Reason::None => {
            let claimed = goal.literals.iter().unique().join(" or ");
            Ok(Judgement::NotFound { why: format!("no support for {claimed} is printed or found") })
        }
        Reason::Unreadable(why) => Ok(Judgement::Unreadable { why: why.clone() }),
    }
}

fn by_first_of(goal: &Goal<'_>, reasons: &[Reason]) -> Result<Judgement, ProveError> {
    let Some((last, tried)) = reasons.split_last() else { return by_any_of(goal, &[]) };
    for reason in tried {
        if let found @ (Judgement::Follows { .. } | Judgement::FollowsByUniqueness { .. }) =
            judge(goal, reason)?
        {
            return Ok(found);
        }
    }
    judge(goal, last)
}

fn by_any_of(goal: &Goal<'_>, supports: &[Support]) -> Result<Judgement, ProveError> {
    let mut first_failure = None;
    for support in supports {
        let mut premises = Premises::of(support, goal.state);
        if let Some(flawed) = broken_clue(support, &premises) {
            return Ok(flawed);
        }
        match goal.attempt(support, &mut premises)? {
            Answer::Refuted(proof) => return Ok(Judgement::Follows { premises, proof }),
            Answer::Model(model) => {
                first_failure = first_failure.or(Some(Judgement::escaped(premises, model)));
            }
        }
    }
    Ok(first_failure.unwrap_or_else(|| Judgement::flawed("it cites nothing that could give its conclusion")))
}

fn by_uniqueness(goal: &Goal<'_>, deadly: &Deadly, support: &Support) -> Result<Judgement, ProveError> {
    let (position, original) = (goal.state.position(), goal.state.original());
    if !position.geometry().conditions().is_empty() {
        let why = "a uniqueness argument is not accepted under conditions, which can tell a pattern's two fillings apart";
        return Ok(Judgement::flawed(why));
    }
    if original.certify(goal.solvers)?.solutions().len() > 1 {
        return Ok(Judgement::flawed("it assumes that there is one solution, but the puzzle has several"));
    }
    let (mut first_failure, mut not_deadly) = (None, None);
    for pattern in deadly::patterns(position, deadly) {
        match deadly::require_deadly(original.puzzle(), goal.denied(), &pattern) {
            Ok(()) => {}
            Err(NotDeadly::Because(why)) => {
                not_deadly = not_deadly.or(Some(why));
                continue;
            }
            Err(NotDeadly::TooLarge) => {
                return Ok(Judgement::NotFound {
                    why: "the deadly pattern has too many fillings to check".to_owned(),
                });
            }
        }
        let guardians_of = |corner| deadly::guardians(position, corner);
        let mut premises = Premises::of(support, goal.state);
        if let Some(flawed) = broken_clue(support, &premises) {
            return Ok(flawed);
        }
        if let Some(printed) = support.implied.as_deref().filter(|_| *deadly != Deadly::Grave) {
            premises.constraints.extend(implied::external_houses(position, printed, &pattern));
        }
        premises.guardians = Some(pattern.iter().flat_map(guardians_of).collect());
        // Citing every cell of a grave would let the step use most of the grid.
        let cited =
            pattern.iter().filter(|cell| *deadly != Deadly::Grave || guardians_of(cell).next().is_some());
        premises.constraints.extend(cited.map(|&(cell, _)| Constraint::Cell(cell)));
        match goal.attempt(support, &mut premises)? {
            Answer::Refuted(proof) => {
                goal.with_query(&premises, |query| goal.confirm(query, &proof))?;
                return Ok(Judgement::FollowsByUniqueness { premises });
            }
            Answer::Model(model) => {
                first_failure = first_failure.or(Some(Judgement::escaped(premises, model)));
            }
        }
    }
    Ok(first_failure.unwrap_or_else(|| {
        let why = not_deadly.as_deref().unwrap_or(match deadly {
            Deadly::Rectangle { .. } => "there is no rectangle of this type on its digits",
            _ => "the cells have no two digits that could swap",
        });
        Judgement::flawed(format!("the pattern is not deadly: {why}"))
    }))
}

/// A binding clue that does not hold is a fault, whatever the rest would prove.
fn broken_clue(support: &Support, premises: &Premises) -> Option<Judgement> {
    let why = premises.flaw.clone().filter(|_| support.implied.as_ref().is_some_and(|it| it.is_binding))?;
    Some(Judgement::Flawed { why, cited: premises.constraints.clone(), culprits: premises.culprits.clone() })
}
