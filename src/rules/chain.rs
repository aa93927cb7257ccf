//! A chain as the searches find it, and as a step.

use itertools::Itertools;

use super::incidence::{CandidateId, Incidence, Node, Variable};
use crate::trace::{Chain, ChainKind, Family, Link, Pattern, Reason, Step, Support};
use crate::trusted::grid::Candidate;

/// One variable of a chain. The last one of a whip or a braid has no right side.
#[derive(Clone, Copy)]
pub(super) struct ChainLink {
    pub(super) variable: Variable,
    /// `None` in a relation, which has all its other guardians on the left.
    pub(super) left: Option<CandidateId>,
    pub(super) right: Option<Node>,
}

/// The answer for one target and one greatest length.
pub(super) enum SearchResult {
    Found(Vec<ChainLink>),
    /// There is none this short.
    TooShort,
    /// There is none of any length.
    Exhausted,
}

impl ChainLink {
    /// `relations` are those that the search had.
    pub(super) fn spelt_out(self, incidence: &Incidence, relations: &[Vec<CandidateId>]) -> Link {
        let right = self.right.map(|node| incidence.candidates_of(node)).unwrap_or_default();
        let (constraint, left) = match incidence.relation(self.variable) {
            Some(index) => (None, &relations[index][..]),
            None => (Some(incidence.constraint(self.variable)), self.left.as_slice()),
        };
        let left =
            left.iter().map(|&id| incidence.candidate(id)).filter(|one| !right.contains(one)).collect();
        Link { constraint, left, right }
    }
}

pub(super) fn chain_step(
    kind: ChainKind,
    family: Option<Family>,
    links: Vec<Link>,
    targets: impl IntoIterator<Item = Candidate>,
) -> Step {
    let relations = links.iter().filter(|link| link.constraint.is_none());
    let relations = relations.map(|link| link.left.iter().chain(&link.right).map(|it| it.placed()).collect());
    let support = Support {
        relations: relations.collect(),
        ..Support::of(links.iter().filter_map(|it| it.constraint))
    };
    let grouped = links.iter().any(|link| link.right.len() > 1);
    let chain = Chain { kind, grouped, family, length: Some(links.len()), links };
    let conclusions = targets.into_iter().map(Candidate::removed).collect();
    Step::new(name(&chain, &support), conclusions, Reason::Cites(support)).with_pattern(Pattern::Chain(chain))
}

/// The whip whose only link is a relation.
pub(super) fn relation_step(guardians: &[Candidate], targets: &[Candidate]) -> Step {
    let link = Link { constraint: None, left: guardians.to_vec(), right: Vec::new() };
    chain_step(ChainKind::Whip, None, vec![link], targets.iter().copied())
}

/// The name that SudoRules gives such a chain.
fn name(chain: &Chain, support: &Support) -> String {
    let (length, suffix) = (chain.links.len(), if chain.family == Some(Family::Cell) { "-rc" } else { "" });
    let noun = match chain.kind {
        ChainKind::Bivalue => "biv-chain",
        ChainKind::ZChain => "z-chain",
        ChainKind::Braid => "braid",
        _ => "whip",
    };
    let Some(guardians) = support.relations.iter().map(Vec::len).max() else {
        return format!("{}{noun}{suffix}[{length}]", if chain.grouped { "g-" } else { "" });
    };
    let ends_on_it = length > 1 && chain.links.last().is_some_and(|link| link.constraint.is_none());
    let marks = [(ends_on_it, "ctr-"), (chain.grouped, "g")].into_iter().filter(|(has, _)| *has);
    format!("Trid-OR{guardians}-{}{noun}[{length}]", marks.map(|(_, mark)| mark).format(""))
}
