//! Goes through the keys that stand beside a puzzle, for its rules and for other grids.

use itertools::Itertools;

use super::arrays::read_grid;
use super::node::{Node, Object};
use crate::formats::parsing::Parsed;
use crate::formats::puzzles::companions::Companion;
use crate::formats::puzzles::context::Context;
use crate::formats::puzzles::declarations::Declarations;
use crate::formats::puzzles::names::{Meaning, meaning};
use crate::limits::MAX_LINE_BYTES;

/// How far settings such as `{"meta": {"options": {"antiknight": true}}}` are followed.
const MOST_DEPTH: usize = 4;

/// Refuses any key but `own_key`, even a nested one, that gives the puzzle a rule.
pub(super) fn declarations(object: &Object<'_>, own_key: &str, context: &Context) -> Parsed<Declarations> {
    let mut declarations = Declarations::default();
    for (key, value) in object.members().filter(|(key, _)| *key != own_key) {
        declare(&mut declarations, key, meaning(key), value, 0, context)?;
    }
    Ok(declarations)
}

fn declare(
    declarations: &mut Declarations,
    key: &str,
    sense: Meaning,
    value: Node<'_>,
    depth: usize,
    context: &Context,
) -> Parsed<()> {
    let lists_rules = matches!(sense, Meaning::Variant | Meaning::Kind | Meaning::Rules);
    let may_nest = lists_rules || matches!(sense, Meaning::Other | Meaning::BoxShape);
    if !value.is_set() || (sense == Meaning::Other && (value.is_array() || depth == MOST_DEPTH)) {
        Ok(())
    } else if let Some(object) =
        (value.is_object() && may_nest && depth < MOST_DEPTH).then(|| value.object().ok()).flatten()
    {
        for (inner, value) in object.members().filter(|(_, value)| value.is_set()) {
            let own = match sense {
                Meaning::BoxShape => meaning(&format!("box {inner}")),
                _ => meaning(inner),
            };
            match own {
                // Here a key such as "name" holds a rule, and any other key is one.
                Meaning::Other | Meaning::Kind if lists_rules && value.string().is_some() => {
                    declare(declarations, key, sense, value, depth + 1, context)?;
                }
                Meaning::Other if lists_rules => {
                    declarations.add(key, sense, inner, context)?;
                    declare(declarations, inner, own, value, depth + 1, context)?;
                }
                _ => declare(declarations, inner, own, value, depth + 1, context)?,
            }
        }
        Ok(())
    } else if value.is_array() && lists_rules && depth < MOST_DEPTH {
        value.items().try_for_each(|item| declare(declarations, key, sense, item, depth + 1, context))
    } else {
        declarations.add(key, sense, value.string().as_deref().unwrap_or(value.text()).trim(), context)
    }
}

/// The keys that may hold another grid, with those of objects one level down.
pub(super) fn other_members<'a>(object: &Object<'a>, taken: &[&str]) -> Vec<(String, Node<'a>)> {
    let mut members = Vec::new();
    // certoku's own diagnosis lists clues that are not the givens.
    for (key, value) in object.members().filter(|(key, _)| !taken.contains(key) && *key != "diagnosis") {
        match value.is_object().then(|| value.object().ok()).flatten() {
            Some(inner) => {
                members.extend(inner.members().map(|(own, value)| (format!("{key}.{own}"), value)))
            }
            None => members.push((key.to_owned(), value)),
        }
    }
    members
}

pub(super) fn companion(value: Node<'_>, side: usize, context: &Context) -> Option<Companion> {
    if !value.is_array() {
        let text = (value.text().len() <= MAX_LINE_BYTES).then(|| value.string())??;
        return Companion::from_text(&text, side, context);
    }
    let (first, count) = (value.first()?, value.items().count());
    let has_rows = count == side && first.items().count() == side;
    if has_rows || count == side * side {
        let flag = |cell: Node<'_>| match cell.text() {
            "true" | "1" => Some(true),
            "false" | "0" | "null" | "[]" => Some(false),
            _ => None,
        };
        let mask: Option<Vec<bool>> = match has_rows {
            true => value.items().flat_map(Node::items).take(side * side + 1).map(flag).collect(),
            false => value.items().map(flag).collect(),
        };
        if let Some(mask) = mask.filter(|mask| mask.len() == side * side) {
            return Some(Companion::Mask(mask));
        }
        // Steps or moves may be as many as the cells by chance.
        return Some(match read_grid(value, context) {
            Ok(cells) if cells.side == side => Companion::Grid(cells),
            Err(fault) if has_rows || !first.is_object() => Companion::Damaged(fault),
            _ => Companion::List(count),
        });
    }
    let rows: Option<Vec<String>> = value.items().take(side + 1).map(Node::string).collect();
    let text = rows.filter(|_| count == side && value.text().len() <= MAX_LINE_BYTES);
    text.and_then(|rows| Companion::from_text(&rows.iter().join("\n"), side, context))
        .or(Some(Companion::List(count)))
}
