//! Holds each link of a printed chain against the state, and finds what gives the strong ones.

use itertools::Itertools;

use super::ImpliedSupport;
use crate::position::Position;
use crate::trace::{Node, Strength};
use crate::trusted::grid::{Candidate, Cell, Constraint};
use crate::verify::culprit::Culprit;

/// Candidates of which at least one is true.
type Group = Vec<Candidate>;

/// One way to read a node: every group holds.
type Meaning = Vec<Group>;

/// The strongest comes first. Posters write `(23)r1c12` both for a locked pair and for "2 or 3".
fn meanings(node: &Node) -> Vec<Meaning> {
    let places = |digit| node.cells.iter().map(|cell| cell.with(digit)).collect();
    let is_lockable = node.may_be_locked && (2..=node.cells.len()).contains(&node.digits.len());
    let locked = is_lockable.then(|| node.digits.iter().map(places).collect());
    locked.into_iter().chain([vec![node.candidates().collect()]]).collect()
}

impl ImpliedSupport {
    /// A node has to mean the same to the links on both sides, so each keeps the meanings that fit so far.
    pub(super) fn chain(&mut self, position: &Position, first: &Node, rest: &[(Strength, Node)]) {
        let (mut left, mut open) = (first, meanings(first));
        for (strength, right) in rest {
            let link = Link { position, left, right };
            let mut fitting = Vec::new();
            for to in meanings(right) {
                let cited = open.iter().filter_map(|from| match strength {
                    Strength::Strong => link.strong(from, &to),
                    Strength::Conditional => link.strong(from, &to).or_else(|| Some(link.shared())),
                    Strength::Weak => link.is_weak(from, &to).then(Vec::new),
                });
                if let Some(cited) = cited.reduce(|all, more| [all, more].concat()) {
                    self.constraints.extend(cited);
                    fitting.push(to);
                }
            }
            if fitting.is_empty() {
                let (kind, (why, overlooked)) = match strength {
                    Strength::Strong | Strength::Conditional => ("strong", link.why_not_strong()),
                    Strength::Weak => ("weak", (link.why_not_weak(&open), Vec::new())),
                };
                let broken = Culprit::BrokenLink(left.candidates().collect(), right.candidates().collect());
                self.flag(overlooked.into_iter().map(Culprit::Overlooked).chain([broken]), || {
                    format!("the {kind} link {left} {strength} {right} does not hold: {why}")
                });
                fitting = meanings(right);
            }
            (left, open) = (right, fitting);
        }
    }
}

struct Link<'a> {
    position: &'a Position,
    left: &'a Node,
    right: &'a Node,
}

impl Link<'_> {
    /// The constraints by which one side or the other holds.
    fn strong(&self, left: &Meaning, right: &Meaning) -> Option<Vec<Constraint>> {
        // Beside a hidden set, as in `(3)r1c5 = (34)r1c12`, the 4 has a house that does not reach the other side.
        let is_plain = left.len() == 1 && right.len() == 1;
        let mut cited = Vec::new();
        for (one, other) in left.iter().cartesian_product(right) {
            let is_named = |candidate| one.contains(&candidate) || other.contains(&candidate);
            let confining = self
                .touching(one.iter().chain(other))
                .filter(|&constraint| !is_plain || self.spans(constraint))
                .find(|&constraint| self.position.live(constraint).all(is_named));
            match confining {
                Some(constraint) => cited.push(constraint),
                None => {
                    let cells = self.set_cells()?.into_iter().map(Constraint::Cell).collect_vec();
                    let unnamed = |&cell| self.position.live(cell).filter(|&live| !is_named(live)).collect();
                    if self.choose(cells.iter().map(unnamed).collect()).is_some() {
                        return None;
                    }
                    cited.extend(cells);
                }
            }
        }
        Some(cited)
    }

    /// The constraints that could make it a strong link, once other candidates are gone.
    fn shared(&self) -> Vec<Constraint> {
        let named = self.left.candidates().chain(self.right.candidates()).collect_vec();
        let cells = self.set_cells().into_iter().flatten().map(Constraint::Cell);
        self.touching(named.iter()).filter(|&constraint| self.spans(constraint)).chain(cells).collect()
    }

    fn touching<'a>(
        &self,
        candidates: impl Iterator<Item = &'a Candidate>,
    ) -> impl Iterator<Item = Constraint> {
        candidates.flat_map(|&candidate| self.position.geometry().constraints_of(candidate)).unique()
    }

    /// Whether the constraint has a candidate of each side.
    fn spans(&self, constraint: Constraint) -> bool {
        let geometry = self.position.geometry();
        let has = |candidate| geometry.is_member(constraint, candidate);
        self.left.candidates().any(has) && self.right.candidates().any(has)
    }

    /// The cells of both sides, if they could be an almost locked set: in one house, with different digits.
    fn set_cells(&self) -> Option<Vec<Cell>> {
        let digit = self.left.digits.iter().next().filter(|_| self.left.digits != self.right.digits)?;
        let cells = self.left.cells.iter().chain(&self.right.cells).copied().unique().collect_vec();
        let shared = self.position.geometry().shared_by(cells.iter().map(|cell| cell.with(digit))).next();
        shared.map(|_| cells)
    }

    fn is_weak(&self, left: &Meaning, right: &Meaning) -> bool {
        let groups = self.live_groups(left, right);
        if groups.iter().any(Vec::is_empty) {
            // A side that is gone makes any link true, but a misprinted one should not pass for that.
            let mut pairs = self.left.candidates().cartesian_product(self.right.candidates());
            return pairs.any(|(one, other)| self.position.geometry().linked(one, other));
        }
        self.choose(groups).is_none()
    }

    fn live_groups(&self, left: &Meaning, right: &Meaning) -> Vec<Group> {
        let live = |group: &Group| group.iter().copied().filter(|&one| self.position.is_alive(one)).collect();
        left.iter().chain(right).map(live).collect()
    }

    /// A candidate from each group, with no conflict among them.
    fn choose(&self, groups: Vec<Group>) -> Option<Vec<Candidate>> {
        let Some(smallest) = groups.iter().position_min_by_key(|group| group.len()) else {
            return Some(Vec::new());
        };
        let mut rest = groups;
        rest.swap_remove(smallest).into_iter().find_map(|choice| {
            let agrees = |&other: &Candidate| !self.position.geometry().linked(choice, other);
            let narrowed = rest.iter().map(|group| group.iter().copied().filter(agrees).collect());
            let mut chosen = self.choose(narrowed.collect())?;
            chosen.push(choice);
            Some(chosen)
        })
    }

    fn why_not_weak(&self, open: &[Meaning]) -> String {
        let escape = open.first().zip(meanings(self.right).first()).and_then(|(left, right)| {
            let chosen = self.choose(self.live_groups(left, right))?;
            Some(chosen.into_iter().sorted().dedup().map(Candidate::placed).join(" and "))
        });
        match escape {
            Some(escape) => format!("both sides are true with {escape}, which is no conflict"),
            None => "its sides share neither a cell nor a digit in a house".to_owned(),
        }
    }

    /// The reason, and the candidates that neither side has.
    fn why_not_strong(&self) -> (String, Vec<Candidate>) {
        let (position, geometry) = (self.position, self.position.geometry());
        let named = self.left.candidates().chain(self.right.candidates()).collect_vec();
        let others =
            |constraint| position.live(constraint).filter(|live| !named.contains(live)).collect_vec();
        if let Some(cells) = self.set_cells().filter(|cells| cells.len() > 1) {
            let marks = cells.iter().flat_map(|&cell| position.alive(cell).iter()).sorted().dedup();
            let (marks, count) = (marks.collect_vec(), cells.len());
            let rest = cells.iter().flat_map(|&cell| others(Constraint::Cell(cell))).collect();
            let (cells, digits) = (cells.iter().join(","), marks.iter().join(""));
            let why = if marks.len() > count + 1 {
                format!("{cells} hold {digits}, too many digits for an almost locked set of {count} cells")
            } else {
                format!("{cells} hold {digits}, and can be filled without either side")
            };
            return (why, rest);
        }
        let nearest = self.touching(named.iter()).filter(|&constraint| self.spans(constraint));
        match nearest.map(|constraint| (constraint, others(constraint))).min_by_key(|(_, rest)| rest.len()) {
            Some((Constraint::Cell(cell), rest)) if !rest.is_empty() => {
                (format!("{cell} also holds {}", rest.iter().map(|other| other.digit).join(", ")), rest)
            }
            Some((Constraint::House(house, digit), rest)) if !rest.is_empty() => {
                let places = rest.iter().map(|other| other.cell).join(", ");
                (format!("{} also has {digit} in {places}", geometry.house(house).name()), rest)
            }
            _ => ("no cell, house or almost locked set gives it".to_owned(), Vec::new()),
        }
    }
}
