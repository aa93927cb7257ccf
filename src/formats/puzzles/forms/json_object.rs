//! Works out what a JSON value is: a puzzle with its fields, or something that holds puzzles.

use itertools::Itertools;

use super::fpuzzles::read_fpuzzles;
use super::json_grid::{is_list, json_companion, read_json_grid, short_string};
use super::json_paths::{field_with_grid, holds_puzzles, is_open_grid};
use super::leftovers::{Leftovers, Shape};
use super::sentence::read_sentence;
use super::sudokupad::read_sudokupad;
use crate::formats::parsing::quote;
use crate::formats::puzzles::Reading;
use crate::formats::puzzles::cells::{Cells, Context, in_field, in_solution};
use crate::formats::puzzles::fields::{
    Beside, Draft, JsonGrid, Meaning, Remarks, are_our_own, declares_nothing, grid_meaning, is_count,
    is_understood, read_solution, reconcile, search_keys,
};
use crate::formats::text::json::{Node, Object, check_syntax};
use crate::message::{Message, Setting, message};
use crate::trusted::grid::Cell;

/// Any of these shows that `cells` are SudokuPad's.
const SUDOKUPAD_KEYS: [&str; 9] =
    ["cellSize", "regions", "metadata", "metaData", "cages", "lines", "arrows", "underlays", "overlays"];

/// How deep lists and wrappers may nest.
const MOST_DEPTH: usize = 16;

/// The side by which the keys beside a list of puzzles are judged.
const USUAL_SIDE: usize = 9;

type Member<'a> = (&'a str, Node<'a>);

#[expect(clippy::large_enum_variant, reason = "a box would be an allocation for each puzzle")]
pub(super) enum Visit<'a> {
    Puzzle(Draft),
    /// A list whose items are to be visited, with the same keys of the user's path left to follow.
    Items,
    /// These values are to be visited in turn, with this many keys left. The remarks go with the first puzzle.
    Values(Vec<Node<'a>>, usize, Remarks),
    /// The user's path leads to no grid from here.
    Nothing,
}

/// A place in a document.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    /// What is left of the path that the user gave.
    pub(super) path: &'a [String],
    pub(super) depth: usize,
    pub(super) context: &'a Context,
}

/// Reads the JSON that a link holds, which is one puzzle.
pub(super) fn read_linked(text: &str, context: &Context) -> Reading<Draft> {
    check_syntax(text, 1).map_err(|error| format!("the link is damaged: {}", error.message()))?;
    let object = Node::next_in(text).map(|(node, _)| node.object()).transpose()?;
    let read = object.and_then(|object| read_from_tool(&object, context));
    read.unwrap_or_else(|| Err("the link holds no f-puzzles or SudokuPad grid".into()))
}

/// `None` unless the object comes from a setter's tool.
fn read_from_tool(object: &Object<'_>, context: &Context) -> Option<Reading<Draft>> {
    let objects_under = |key| {
        let grid = object.get(key)?;
        (grid.first()?.first()?.is_object() && !grid.text().contains("\"val\"")).then_some(grid)
    };
    let is_fpuzzles = |grid: &Node<'_>| object.get("size").is_some() || grid.text().contains("\"given");
    match objects_under("grid").filter(is_fpuzzles) {
        Some(grid) => Some(read_fpuzzles(object, grid, context)),
        None if SUDOKUPAD_KEYS.iter().all(|key| object.get(key).is_none()) => None,
        None => objects_under("cells").map(|grid| read_sudokupad(object, grid, context)),
    }
}

impl Walk<'_> {
    pub(super) fn visit<'a>(self, node: Node<'a>) -> Reading<Visit<'a>> {
        if self.depth > MOST_DEPTH {
            return Err(text!("no puzzle found within {MOST_DEPTH} levels of the JSON"));
        }
        match self.path {
            _ if node.is_object() => self.visit_object(node),
            [_, ..] if node.is_array() && !is_open_grid(node, self.context) => Ok(Visit::Items),
            [_, ..] => self.off_path(node),
            [] if is_list(node, self.context)? => Ok(Visit::Items),
            [] if node.is_array() || self.context.options.field.is_none() => {
                let JsonGrid { cells, solution, unread } = read_json_grid(node, self.context)?;
                let mut draft = Draft::new(cells, solution?, self.context)?;
                unread.iter().for_each(|text| draft.leave_unread(None, text));
                Ok(Visit::Puzzle(draft))
            }
            [] => {
                let text = if node.string().is_some() { short_string(node)? } else { node.plain_text() };
                let Some(found) = read_sentence(&text, self.context) else { return Ok(Visit::Nothing) };
                let (cells, has_others) = found?;
                let mut draft = Draft::new(cells, None, self.context)?;
                has_others.then(|| draft.leave_unread(None, &text));
                Ok(Visit::Puzzle(draft))
            }
        }
    }

    /// A value in which the user's path finds nothing may be passed over only if it has no grid at all.
    fn off_path<'a>(self, node: Node<'a>) -> Reading<Visit<'a>> {
        if Leftovers::new(USUAL_SIDE, false, "", self.context).of_json(node) == Shape::Plain {
            return Ok(Visit::Nothing);
        }
        Err(self.nothing_at_field(node))
    }

    pub(super) fn nothing_at_field(self, node: Node<'_>) -> Message {
        let field = self.context.options.field.as_deref().unwrap_or_default();
        self.suggesting(message![Setting::Field.to(field), " leads to no grid here"], node)
    }

    fn suggesting(self, fault: Message, node: Node<'_>) -> Message {
        let given = self.context.options.field.as_deref();
        let passed = given.map_or(0, |field| field.split('.').count() - self.path.len());
        let before = given.into_iter().flat_map(|field| field.split('.')).take(passed);
        let path =
            field_with_grid(node, self.context).map(|path| before.map(str::to_owned).chain([path]).join("."));
        match path.filter(|path| Some(&**path) != given) {
            Some(path) => message![fault, "; ", Setting::Field.to(path), " reads the grid that is there"],
            None => fault,
        }
    }

    fn visit_object<'a>(self, node: Node<'a>) -> Reading<Visit<'a>> {
        let object = node.object()?;
        if self.path.is_empty()
            && let Some(draft) = read_from_tool(&object, self.context)
        {
            return draft.map(Visit::Puzzle);
        }
        let own = match self.path.first() {
            Some(wanted) => object.members().find(|(key, _)| key == wanted),
            None => self.own_member(&object),
        };
        let declarations = search_keys(&object, own.map_or("", |(key, _)| key), self.context)?;
        let inner = Self { path: self.path.get(1..).unwrap_or_default(), depth: self.depth + 1, ..self };
        let solution = object.members().find(|(key, value)| {
            grid_meaning(key) == Some(Meaning::Solution)
                && Some(*key) != own.map(|(own, _)| own)
                && value.is_set()
                && !declares_nothing(value.text().trim_matches('"'))
        });
        let visited = match own {
            Some((key, value)) => inner.visit(value).map_err(|fault| match value.is_object() {
                true => fault,
                false => self.suggesting(in_field(key)(fault), node),
            })?,
            None => Visit::Nothing,
        };
        match (visited, own) {
            (Visit::Puzzle(mut draft), Some((key, _))) => {
                self.read_fields(&mut draft, &object, key, solution)?;
                declarations.apply_to(&mut draft, self.context)?;
                Ok(Visit::Puzzle(draft))
            }
            (Visit::Nothing, _) if !self.path.is_empty() => self.off_path(node),
            (visited, _) => {
                let own = own.filter(|_| !matches!(visited, Visit::Nothing));
                let mut remarks = declarations.into_remarks_on_list(self.context)?;
                let values = self.lists_in(node, &object, own, &mut remarks)?;
                match solution.filter(|_| self.path.len() < 2) {
                    Some((name, _)) => Err(text!(
                        "{} stands beside a list of puzzles; put each solution in its puzzle's object",
                        quote(name)
                    )),
                    None => Ok(Visit::Values(values, inner.path.len(), remarks)),
                }
            }
        }
    }

    /// The member that is named as the puzzle, or else the only one that leads to puzzles.
    fn own_member<'o>(self, object: &'o Object<'_>) -> Option<(&'o str, Node<'o>)> {
        let rank = |&(key, value): &Member<'_>| match grid_meaning(key)? {
            // `clues` may be a count, `puzzle` a serial number and `initial` a flag or a mask.
            Meaning::Puzzle { rank } if is_count(value.text().trim_matches('"')) => {
                (rank == 0).then_some(usize::MAX)
            }
            Meaning::Puzzle { .. } if is_flags(value) => Some(usize::MAX),
            // A chat is a list too, and is one row.
            Meaning::Puzzle { rank } if rank > 1 && is_list_of_others(value, self.context) => None,
            Meaning::Puzzle { rank } => Some(rank),
            _ => None,
        };
        let named = object.members().filter_map(|member| Some((rank(&member)?, member)));
        match named.min_by_key(|(rank, _)| *rank) {
            Some((rank, member)) if rank < usize::MAX => Some(member),
            unlikely => {
                let leads = |&(key, value): &Member<'_>| {
                    holds_puzzles(value, self.context)
                        || (key == "value" && is_open_grid(value, self.context))
                };
                match object.members().filter(leads).at_most_one() {
                    Ok(only) => only.or(unlikely.map(|(_, member)| member)),
                    Err(_) => None,
                }
            }
        }
    }

    /// Every member that holds puzzles. The others are accounted for in `remarks`.
    fn lists_in<'a>(
        self,
        node: Node<'a>,
        object: &Object<'a>,
        own: Option<Member<'_>>,
        remarks: &mut Remarks,
    ) -> Reading<Vec<Node<'a>>> {
        let (own, is_free) = (own.map(|(key, _)| key), self.context.options.field.is_none());
        let is_map = object.members().count() > 1
            && object.members().all(|(_, value)| is_open_grid(value, self.context));
        let is_wanted = |&(key, value): &(&str, Node<'a>)| {
            Some(key) == own || (is_free && (is_map || holds_puzzles(value, self.context)))
        };
        let (wanted, others): (Vec<_>, Vec<_>) = object.members().partition(is_wanted);
        let Some(&(first, _)) = wanted.first() else {
            let keys = object.members().take(8).map(|(key, _)| quote(key)).join(", ");
            let fault =
                text!("no puzzle found: expected a key such as \"puzzle\" or \"grid\" among [{keys}]");
            return Err(self.suggesting(fault, node));
        };
        let leftovers = Leftovers::new(USUAL_SIDE, false, first, self.context);
        for (key, value) in others.into_iter().filter(|(key, _)| !is_understood(key)) {
            remarks.unread.extend(leftovers.account(key, value.text(), leftovers.of_json(value))?);
        }
        Ok(wanted.into_iter().map(|(_, value)| value).collect())
    }

    /// Reads the solution and the player's progress beside the puzzle, and accounts for all the rest.
    fn read_fields(
        self,
        draft: &mut Draft,
        object: &Object<'_>,
        own: &str,
        solution: Option<Member<'_>>,
    ) -> Reading<()> {
        if let Some((name, value)) = solution {
            let (claim, has_more) = read_json_solution(name, value, self.context)?;
            if claim.is_some() && draft.solution.is_none() {
                draft.claim(claim, self.context)?;
            } else if claim.is_some() {
                let first = draft.solution.take();
                draft.claim(claim, self.context)?;
                (draft.solution != first)
                    .then(|| draft.leave_unread(None, &format!("{own}: its own solution")));
            }
            has_more.then(|| draft.leave_unread(None, &format!("{name}: {:.2000}", value.text())));
        }
        let others = other_members(object, &[own, solution.map_or(own, |(name, _)| name)]);
        let (mut companions, mut rest) = (Vec::new(), Vec::new());
        for (name, value) in &others {
            match json_companion(name, *value, draft.side(), self.context) {
                Some(companion) => companions.push(Beside { name, text: value.text(), companion }),
                None => rest.push((name, *value)),
            }
        }
        reconcile(draft, own, companions, self.context)?;
        let leftovers = Leftovers::new(draft.side(), draft.is_full(), own, self.context);
        let is_ours = || are_our_own(object.members().map(|(key, _)| key).collect_vec().into_iter());
        for (name, value) in rest {
            let shape = leftovers.of_json(value);
            if shape != Shape::Plain && !is_understood(name) && !is_ours() {
                leftovers.account(name, value.text(), shape)?.inspect(|text| draft.leave_unread(None, text));
            }
        }
        Ok(())
    }
}

/// Whether a value is a list of objects that are neither cells nor puzzles.
fn is_list_of_others(value: Node<'_>, context: &Context) -> bool {
    value.first().is_some_and(Node::is_object)
        && matches!(is_list(value, context), Ok(true))
        && !holds_puzzles(value, context)
}

/// Whether a value is `true` or `false`, or an array of them.
fn is_flags(value: Node<'_>) -> bool {
    let start = value.text().trim_start_matches(|symbol: char| symbol == '[' || symbol.is_whitespace());
    start.starts_with("true") || start.starts_with("false")
}

/// The claim, and whether there are more. Of a list of solutions, as certoku writes one, it is the first.
fn read_json_solution(name: &str, value: Node<'_>, context: &Context) -> Reading<(Option<Cells>, bool)> {
    if value.is_array() {
        let is_list = is_list(value, context)?;
        let grid = if is_list { value.first() } else { Some(value) };
        let claim =
            grid.map(|grid| read_json_grid(grid, context).map(|grid| grid.cells).map_err(in_solution));
        Ok((claim.transpose()?, is_list && value.items().nth(1).is_some()))
    } else {
        let text = if value.number().is_some() { Ok(value.plain_text()) } else { short_string(value) };
        read_solution(name, &text.map_err(in_solution)?, context)
    }
}

/// The keys that may hold another grid, with those of objects one level down.
fn other_members<'a>(object: &Object<'a>, taken: &[&str]) -> Vec<(String, Node<'a>)> {
    let mut members = Vec::new();
    // certoku's own diagnosis lists clues that are not the givens.
    for (key, value) in object.members().filter(|(key, _)| !taken.contains(key) && *key != "diagnosis") {
        let inner = value.is_object().then(|| value.object().ok()).flatten();
        // An object that maps cells to values is one list of cells.
        match inner.filter(|inner| !inner.members().any(|(own, _)| own.parse::<Cell>().is_ok())) {
            Some(inner) if !is_understood(key) => {
                members.extend(inner.members().map(|(own, value)| (format!("{key}.{own}"), value)))
            }
            _ => members.push((key.to_owned(), value)),
        }
    }
    members
}
