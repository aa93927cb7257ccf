//! Works out what the other grids of an object or a row are: givens, a player's progress or a solution.
//!
//! How the grids lie on each other decides. A name counts only where that leaves two readings.

use itertools::Itertools;

use super::draft::Draft;
use super::names::role;
use super::vocabulary::Role;
use crate::formats::parsing::quote;
use crate::formats::puzzles::Reading;
use crate::formats::puzzles::cells::{
    Cells, Context, entries_left_out, in_field, in_solution, is_null, narrows,
};
use crate::formats::puzzles::grid::{read_grid, resembles_grid};
use crate::message::{Message, message};
use crate::trusted::grid::{DigitSet, Puzzle};

/// What stands beside a puzzle, with its cells in the order of the file.
pub(crate) enum Companion {
    Grid(Cells),
    /// A yes or a no for each cell.
    Mask(Vec<bool>),
    /// Something in the shape of a grid, and why it cannot be read.
    Damaged(Message),
    /// A list of this many items, which may name cells.
    List(usize),
}

/// A companion, with its key or column and its text.
pub(crate) struct Beside<'a> {
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
    pub(crate) companion: Companion,
}

impl Companion {
    /// A list is a companion only under a name for the givens or for a player's progress.
    pub(crate) fn list(name: &str, count: usize) -> Option<Self> {
        matches!(role(name), Some(Role::Given | Role::Entry | Role::Notes)).then_some(Self::List(count))
    }

    /// `None` for text that is no grid of this side.
    pub(crate) fn from_text(text: &str, side: usize, context: &Context) -> Option<Self> {
        if text.len() + 2 < side * side {
            return None;
        }
        let flags = text.chars().filter(|symbol| !symbol.is_whitespace() && !",;|/[]".contains(*symbol));
        let flags = flags.map(|flag| "01ftFT".find(flag).map(|place| place % 2 == 1));
        if let Some(mask) = flags.collect::<Option<Vec<_>>>().filter(|mask| mask.len() == side * side) {
            return Some(Self::Mask(mask));
        }
        // A remark that quotes a grid says nothing certain about this one.
        let is_prose = |word: &str| {
            (2..16).contains(&word.len())
                && word.bytes().all(|byte| byte.is_ascii_alphabetic())
                && word.contains(char::is_lowercase)
                && !is_null(word)
        };
        if text.split([' ', '\n', ':', ',']).any(is_prose) {
            return None;
        }
        match read_grid(text, context) {
            Ok(cells) => (cells.side == side).then_some(Self::Grid(cells)),
            Err(fault) => resembles_grid(text, context).then_some(Self::Damaged(fault)),
        }
    }
}

/// Makes `draft`, which was read from the key or column `own_name`, agree with what stands beside it.
pub(crate) fn reconcile(
    draft: &mut Draft,
    own_name: &str,
    companions: Vec<Beside<'_>>,
    context: &Context,
) -> Reading<()> {
    if companions.is_empty() {
        return Ok(());
    }
    let own = draft.puzzle.all_marks().collect::<Vec<_>>();
    let mut game = Game {
        givens: own.clone(),
        state: own.clone(),
        own,
        own_name,
        text: "",
        is_played: false,
        draft,
        context,
    };
    for Beside { name, text, companion } in companions {
        game.text = text;
        match companion {
            Companion::Grid(cells) => game.add_grid(name, cells)?,
            Companion::Mask(mask) => game.add_mask(name, mask)?,
            Companion::Damaged(fault) => game.add_damaged(name, fault)?,
            Companion::List(count) => game.add_list(name, count)?,
        }
    }
    let Game { givens, state, is_played, own, .. } = game;
    let with_entries = context.options.with_entries;
    if (is_played || givens != state) && !with_entries {
        draft.add_note(entries_left_out());
    }
    let marks = if with_entries { state } else { givens };
    if marks != own {
        draft.puzzle = Puzzle::from_marks(draft.puzzle.geometry().clone(), marks)
            .ok_or("the grids beside the puzzle do not fit it")?;
    }
    Ok(())
}

/// What is known of a puzzle, and of its player's progress, as its companions come in.
struct Game<'a> {
    draft: &'a mut Draft,
    own_name: &'a str,
    /// That of the companion in hand.
    text: &'a str,
    /// The grid under `own_name`, which may be the givens, the state or something between.
    own: Vec<DigitSet>,
    givens: Vec<DigitSet>,
    state: Vec<DigitSet>,
    /// There is progress that `state` does not hold.
    is_played: bool,
    context: &'a Context,
}

impl Game<'_> {
    fn add_grid(&mut self, name: &str, mut cells: Cells) -> Reading<()> {
        self.context.put_in_reading_order(&mut cells.marks, cells.side);
        let is_named_as_givens = role(self.own_name) == Some(Role::Given);
        let (role, side) = (role(name), self.draft.side());
        let is_players = matches!(role, Some(Role::Entry | Role::Notes | Role::State));
        let is_inside = narrows(&cells.marks, &self.own);
        let is_apart = cells.marks.iter().zip(&self.own).all(|(one, own)| !is_filled(one) || !is_filled(own));
        if cells.marks.iter().all(|&marks| marks == DigitSet::all(side)) {
            return Ok(());
        }
        match role {
            Some(Role::Solution) => return self.claim(name, cells),
            _ if cells.marks == self.own => {}
            Some(Role::Remark) => self.pass_over(name),
            None if cells.is_full() => return self.claim(name, cells),
            Some(Role::Notes) => self.play(&cells.marks),
            Some(Role::Entry) if is_inside => {
                return self.keep(name, &cells.marks.iter().map(|marks| !is_filled(marks)).collect_vec());
            }
            _ if is_inside && (role == Some(Role::Given) || !is_named_as_givens) => {
                return self.keep(name, &cells.marks.iter().map(is_filled).collect_vec());
            }
            _ if narrows(&self.own, &cells.marks) || (is_apart && is_players) => self.play(&cells.marks),
            Some(Role::Given) if is_apart => return Err(self.in_doubt(name)),
            _ => self.pass_over(name),
        }
        Ok(())
    }

    fn add_mask(&mut self, name: &str, mut mask: Vec<bool>) -> Reading<()> {
        self.context.put_in_reading_order(&mut mask, self.draft.side());
        let flags = |filled: bool| {
            mask.iter().zip(&self.own).filter(move |(_, own)| is_filled(own) == filled).map(|(&flag, _)| flag)
        };
        if flags(true).all_equal() {
            // A mask that marks some empty cells says something else than which are givens.
            (!flags(false).all_equal()).then(|| self.leave_unread(name));
            return Ok(());
        }
        // An empty cell is no given, so the givens have the other flag.
        let of_givens = match (role(name), flags(false).dedup().at_most_one()) {
            (Some(Role::Entry), _) => false,
            (_, Ok(Some(of_empty))) => !of_empty,
            (Some(Role::Given), Ok(None)) => true,
            _ => return Err(self.in_doubt(name)),
        };
        self.keep(name, &mask.iter().map(|&flag| flag == of_givens).collect_vec())
    }

    fn add_damaged(&mut self, name: &str, fault: Message) -> Reading<()> {
        let fault = in_field(name)(fault);
        match role(name) {
            Some(Role::Solution) => return Err(in_solution(fault)),
            Some(Role::Given) => return Err(message!["the givens cannot be read: ", fault]),
            Some(Role::Entry | Role::Notes | Role::State) if self.context.options.with_entries => {
                return Err(message!["the player's progress cannot be read: ", fault]);
            }
            Some(Role::Notes) => self.is_played = true,
            _ => self.pass_over(name),
        }
        Ok(())
    }

    fn add_list(&mut self, name: &str, count: usize) -> Reading<()> {
        match role(name) {
            Some(Role::Given) if count >= 4 && count != filled_count(&self.own) => Err(self.in_doubt(name)),
            Some(Role::Entry) => {
                self.leave_unread(name);
                let (name, own) = (quote(name), quote(self.own_name));
                self.draft.add_note(format!("{name} is not read, so any entries in {own} count as givens"));
                Ok(())
            }
            // Such a list only repeats which cells are filled, unless it is too long for that.
            _ if self.text.len() > 20 * count + 20 => {
                self.leave_unread(name);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Takes these cells of the puzzle's own grid as its givens.
    fn keep(&mut self, name: &str, is_given: &[bool]) -> Reading<()> {
        let open = DigitSet::all(self.draft.side());
        let kept = self.own.iter().zip(is_given).map(|(&own, &is_given)| if is_given { own } else { open });
        let givens = kept.collect_vec();
        // Fewer than any puzzle needs, which is 17 of 81: more likely these are entries or mistakes.
        let is_too_few = filled_count(&givens) * 5 < givens.len() && role(name) != Some(Role::Given);
        if narrows(&self.givens, &givens) {
            return Ok(());
        }
        if is_too_few || !narrows(&givens, &self.givens) {
            return Err(self.in_doubt(name));
        }
        if !self.context.options.with_entries {
            let (name, own) = (quote(name), quote(self.own_name));
            self.draft.add_note(format!("{name} is taken to show which digits of {own} are givens"));
        }
        self.givens = givens;
        Ok(())
    }

    fn play(&mut self, progress: &[DigitSet]) {
        for (state, &marks) in self.state.iter_mut().zip(progress).filter(|(state, _)| !is_filled(state)) {
            *state = if is_filled(&marks) { marks } else { *state & marks };
        }
    }

    fn claim(&mut self, name: &str, cells: Cells) -> Reading<()> {
        let grid = cells.into_solution(self.draft.side()).map_err(in_field(name))?;
        match &self.draft.solution {
            Some(first) if *first == grid => {}
            Some(_) => self.pass_over(name),
            None => {
                if role(name).is_none() {
                    self.draft.add_note(format!("the full grid in {} is read as a solution", quote(name)));
                }
                self.draft.solution = Some(grid);
            }
        }
        Ok(())
    }

    fn pass_over(&mut self, name: &str) {
        self.draft.add_note(format!("{} holds another grid, which is not read", quote(name)));
        self.leave_unread(name);
    }

    fn leave_unread(&mut self, name: &str) {
        self.draft.leave_unread(None, &format!("{name}: {:.2000}", self.text));
    }

    fn in_doubt(&self, name: &str) -> Message {
        text!(
            "{} may tell the givens of {} from a player's entries, but it is unclear how; \
             if it does not, remove it",
            quote(name),
            quote(self.own_name)
        )
    }
}

fn is_filled(marks: &DigitSet) -> bool {
    marks.single().is_some()
}

fn filled_count(marks: &[DigitSet]) -> usize {
    marks.iter().filter(|marks| is_filled(marks)).count()
}
