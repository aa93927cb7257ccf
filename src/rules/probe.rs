//! A scratch copy of the board on which the chain searches suppose candidates and groups, quickly.
//!
//! The inner loops have no branch that depends on the data: they write every entry to a list and
//! advance past only those that count.

use std::rc::Rc;

use super::board::Board;
use super::effects::{Effect, Effects};
use super::incidence::{CandidateId, Incidence, Node, Variable, at_most_one};

pub(super) struct Probe {
    pub(super) incidence: Rc<Incidence>,
    effects: Effects,
    /// Whether a variable that is left with one group counts as forced.
    is_grouped: bool,
    /// As in the board, and then for the relations. A decided variable has no position left.
    masks: Vec<u64>,
    /// The masks that suppositions overwrote.
    saved: Stack<(Variable, u64)>,
    /// Variables that suppositions left with one candidate or group, each with what the last ruled out.
    forced: Stack<Effect>,
    /// A second copy, and its queue, for running singles to the end.
    closure: Vec<u64>,
    queue: Stack<Variable>,
    implied: Vec<CandidateId>,
}

/// A point to take suppositions back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    saved: usize,
    /// Where the variables forced after this point start.
    pub(super) forced: usize,
}

/// A list with room past its end, so that it can be written to before knowing whether to.
#[derive(Default)]
struct Stack<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Stack<T> {
    #[inline]
    fn room(&mut self, count: usize) -> &mut [T] {
        if self.items.len() < self.len + count {
            self.items.resize(2 * (self.len + count), T::default());
        }
        &mut self.items[self.len..][..count]
    }
}

impl Probe {
    pub(super) fn new(incidence: Rc<Incidence>) -> Self {
        Self {
            incidence,
            effects: Effects::default(),
            is_grouped: false,
            masks: Vec::new(),
            saved: Stack::default(),
            forced: Stack::default(),
            closure: Vec::new(),
            queue: Stack::default(),
            implied: Vec::new(),
        }
    }

    /// Says what chains may use besides candidates and constraints. Load the board next.
    pub(super) fn allow(&mut self, groups: bool, relations: Vec<Vec<CandidateId>>) {
        self.is_grouped = groups;
        self.effects.prepare(self.incidence.node_count(groups), relations);
    }

    pub(super) fn relations(&self) -> &[Vec<CandidateId>] {
        self.effects.relations()
    }

    pub(super) fn node_count(&self) -> usize {
        self.incidence.node_count(self.is_grouped)
    }

    /// Copies a board on which no single is waiting.
    pub(super) fn load(&mut self, board: &Board, in_hypothesis: bool) {
        self.effects.cover(board, in_hypothesis);
        board.masks().clone_into(&mut self.masks);
        self.masks.extend(self.effects.relations().iter().map(|guardians| (1 << guardians.len()) - 1));
        self.saved.len = 0;
        self.forced.len = 0;
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { saved: self.saved.len, forced: self.forced.len }
    }

    pub(super) fn back_to(&mut self, checkpoint: Checkpoint) {
        for &(variable, mask) in self.saved.items[checkpoint.saved..self.saved.len].iter().rev() {
            self.masks[variable.index()] = mask;
        }
        self.saved.len = checkpoint.saved;
        self.forced.len = checkpoint.forced;
    }

    pub(super) fn forced(&self, index: usize) -> Effect {
        self.forced.items[index]
    }

    /// The one candidate or group of a forced variable, unless the variable has since been decided.
    #[inline]
    pub(super) fn survivor(&self, variable: Variable) -> Option<Node> {
        self.survivor_in(&self.masks, variable)
    }

    #[inline]
    fn survivor_in(&self, masks: &[u64], variable: Variable) -> Option<Node> {
        let mask = masks[variable.index()];
        if at_most_one(mask) && self.incidence.relation(variable).is_none() {
            (mask != 0).then(|| self.incidence.first(variable, mask).into())
        } else {
            self.guardian_or_group(masks, variable)
        }
    }

    /// Whether the variable is a constraint with no candidate left but this one.
    #[inline]
    pub(super) fn has_only(&self, variable: Variable, candidate: CandidateId) -> bool {
        let mask = self.masks[variable.index()];
        self.incidence.seats(candidate).iter().any(|seat| seat.variable == variable && seat.bit() == mask)
    }

    /// How many constraints have no candidate left but this one, which must be open.
    #[inline]
    pub(super) fn forcing_count(&self, candidate: CandidateId) -> usize {
        let seats = self.incidence.seats(candidate).iter();
        seats.filter(|seat| self.masks[seat.variable.index()] == seat.bit()).count()
    }

    /// Out of line, so that plain chains do not pay for it.
    #[inline(never)]
    fn guardian_or_group(&self, masks: &[u64], variable: Variable) -> Option<Node> {
        let mask = masks[variable.index()];
        let Some(index) = self.incidence.relation(variable) else {
            return self.incidence.group(variable, mask);
        };
        // A guardian that is true stays in its relation, and has its cell decided.
        let guardian = *self.relations()[index].get(mask.trailing_zeros() as usize)?;
        (masks[self.incidence.seats(guardian)[0].variable.index()] != 0).then_some(guardian.into())
    }

    /// Keeps the chain from using the variable again. Supposing a candidate does that for all of its own.
    #[inline]
    pub(super) fn spend(&mut self, variable: Variable) {
        self.narrow(variable, 0);
    }

    pub(super) fn spend_relations(&mut self) {
        let first = self.masks.len() - self.relations().len();
        (first..self.masks.len()).for_each(|index| self.spend(Variable::from_index(index)));
    }

    #[inline]
    fn narrow(&mut self, variable: Variable, kept: u64) {
        let mask = &mut self.masks[variable.index()];
        self.saved.room(1)[0] = (variable, std::mem::replace(mask, *mask & kept));
        self.saved.len += 1;
    }

    /// A variable that supposing the node would leave empty.
    #[inline]
    pub(super) fn emptied_by(&mut self, node: Node) -> Option<Effect> {
        let masks = &self.masks[..];
        let effects = self.effects.of(&self.incidence, node);
        let left = |effect: &Effect| {
            let mask = masks[effect.variable.index()];
            (mask & !effect.linked, mask)
        };
        // A decided variable has nothing before or after, so it counts for nothing.
        let count = effects.iter().map(left).fold(0, |count: usize, (after, before)| {
            count.wrapping_add(usize::from(after == 0)).wrapping_sub(usize::from(before == 0))
        });
        if count == 0 {
            return None;
        }
        effects.iter().copied().find(|effect| matches!(left(effect), (0, 1..)))
    }

    /// Supposes an open node, and lists the variables that it leaves with one candidate or group.
    /// With `AGAIN`, those that had only one before are listed too, if it touches them.
    /// If it would leave a variable empty, returns that and changes nothing.
    #[inline]
    pub(super) fn suppose<const AGAIN: bool>(&mut self, node: Node) -> Option<Effect> {
        if self.is_grouped {
            self.suppose_grouped::<AGAIN>(node)
        } else {
            self.suppose_as::<AGAIN, false>(node)
        }
    }

    #[inline(never)]
    fn suppose_grouped<const AGAIN: bool>(&mut self, node: Node) -> Option<Effect> {
        self.suppose_as::<AGAIN, true>(node)
    }

    #[inline]
    fn suppose_as<const AGAIN: bool, const GROUPED: bool>(&mut self, node: Node) -> Option<Effect> {
        let checkpoint = self.checkpoint();
        let is_forced = forced_test::<GROUPED>(&self.incidence);
        let effects = self.effects.of(&self.incidence, node);
        let masks = &mut self.masks[..];
        let forced = self.forced.room(effects.len());
        let (mut count, mut any_empty) = (0, false);
        let own = self.incidence.single(node).map_or(&[][..], |candidate| self.incidence.seats(candidate));
        let (saved, saved_own) = self.saved.room(effects.len() + own.len()).split_at_mut(effects.len());
        for (&effect, saved) in effects.iter().zip(saved) {
            let mask = &mut masks[effect.variable.index()];
            let before = std::mem::replace(mask, *mask & !effect.linked);
            let touched = if AGAIN { before != 0 } else { before != *mask };
            *saved = (effect.variable, before);
            forced[count] = effect;
            count += usize::from(touched & is_forced(effect.variable, *mask));
            any_empty |= touched & (*mask == 0);
        }
        for (seat, saved) in own.iter().zip(saved_own) {
            *saved = (seat.variable, std::mem::take(&mut masks[seat.variable.index()]));
        }
        self.saved.len += effects.len() + own.len();
        self.forced.len += count;
        if any_empty {
            self.back_to(checkpoint);
            return self.emptied_by(node);
        } else if GROUPED && own.is_empty() {
            Rc::clone(&self.incidence).homes(node).for_each(|(home, positions)| self.narrow(home, positions));
        }
        None
    }

    /// Supposes the candidate and applies singles in rounds, all that are ready at once. If that
    /// ends in a contradiction within `max_rounds`, returns how many it took: no braid is shorter.
    pub(super) fn rounds_to_refute(&mut self, candidate: CandidateId, max_rounds: usize) -> Option<usize> {
        self.start_closure();
        if self.close_with(candidate.into()) {
            return Some(1);
        }
        self.run_rounds(max_rounds.saturating_sub(1), |_| false).map(|rounds| rounds + 1)
    }

    /// Whether singles, starting from the forced variables after `first` and never placing a
    /// banned node, end in a contradiction within `max_rounds`.
    pub(super) fn can_refute(&mut self, first: usize, max_rounds: usize, banned: &[bool]) -> bool {
        self.start_closure();
        let forced = &self.forced.items[first..self.forced.len];
        self.queue.room(forced.len()).iter_mut().zip(forced).for_each(|(slot, next)| *slot = next.variable);
        self.queue.len = forced.len();
        self.run_rounds(max_rounds, |node| banned[node.index()]).is_some()
    }

    /// The candidates that the last run of singles placed.
    pub(super) fn implied(&self) -> &[CandidateId] {
        &self.implied
    }

    fn start_closure(&mut self) {
        self.closure.clone_from(&self.masks);
        self.queue.len = 0;
        self.implied.clear();
    }

    fn run_rounds(&mut self, max_rounds: usize, is_banned: impl Fn(Node) -> bool) -> Option<usize> {
        let mut done = 0;
        for round in 1..=max_rounds {
            let ready = done..self.queue.len;
            if ready.is_empty() {
                break;
            }
            done = ready.end;
            for index in ready {
                if let Some(node) = self.survivor_in(&self.closure, self.queue.items[index])
                    && !is_banned(node)
                    && self.close_with(node)
                {
                    return Some(round);
                }
            }
        }
        None
    }

    /// Makes a node true in the closure. Returns whether that left a variable empty.
    #[inline]
    fn close_with(&mut self, node: Node) -> bool {
        if self.is_grouped { self.close_as::<true>(node) } else { self.close_as::<false>(node) }
    }

    #[inline]
    fn close_as<const GROUPED: bool>(&mut self, node: Node) -> bool {
        let is_forced = forced_test::<GROUPED>(&self.incidence);
        let effects = self.effects.of(&self.incidence, node);
        let masks = &mut self.closure[..];
        let queue = self.queue.room(effects.len());
        let (mut count, mut any_empty) = (0, false);
        for effect in effects {
            let mask = &mut masks[effect.variable.index()];
            let touched = *mask & effect.linked != 0;
            *mask &= !effect.linked;
            queue[count] = effect.variable;
            count += usize::from(touched & is_forced(effect.variable, *mask));
            any_empty |= touched & (*mask == 0);
        }
        self.queue.len += count;
        if let Some(candidate) = self.incidence.single(node) {
            self.incidence.seats(candidate).iter().for_each(|seat| masks[seat.variable.index()] = 0);
            self.implied.push(candidate);
        } else {
            self.incidence.homes(node).for_each(|(home, positions)| masks[home.index()] &= positions);
        }
        any_empty
    }
}

/// Whether a variable with this mask may be forced. It can be wrong only by saying so of too many groups.
#[inline]
fn forced_test<const GROUPED: bool>(incidence: &Incidence) -> impl Fn(Variable, u64) -> bool + Copy {
    let crossings = GROUPED.then(|| incidence.crossings());
    move |variable, mask| crossings.map_or(at_most_one(mask), |it| it.may_hold(variable.index(), mask))
}
