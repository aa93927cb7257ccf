//! Shares a JSON document out among its puzzles. Each gets the largest item or member that holds it alone.

use itertools::Itertools;

use crate::formats::original::{COMMA_IF_NEEDED, Original};
use crate::formats::text::json::Node;
use crate::trusted::text::json_line;

/// One original for each offset at which a puzzle was found, or fewer if they cannot be told apart.
///
/// `own` is the document's lines as the file has them, with any that follow, and `lead` is those before it.
pub(super) fn share_out(
    text: &str,
    offsets: &[usize],
    keep: &[String],
    lead: &[Vec<u8>],
    own: &[Vec<u8>],
) -> Vec<Original> {
    let Some((root, _)) = Node::next_in(text).filter(|_| offsets.is_sorted()) else { return Vec::new() };
    let mut sharer = Sharer { text, keep, frame: Vec::new(), originals: Vec::new() };
    let unknown = keep.iter().map(|_| None).collect_vec();
    if sharer.is_share(root, offsets) {
        sharer.add([lead, own].concat().concat(), root, &unknown);
        sharer.originals.iter_mut().for_each(|only| only.text = only.text.take().map(super::ended));
    } else {
        sharer.frame = lead.concat();
        sharer.descend(root, offsets, &unknown);
        sharer.frame.push(b'\n');
    }
    if let Some(last) = sharer.originals.last_mut() {
        last.after = sharer.frame;
    }
    sharer.originals
}

struct Sharer<'a> {
    text: &'a str,
    keep: &'a [String],
    /// What has come since the last puzzle, and belongs to none.
    frame: Vec<u8>,
    originals: Vec<Original>,
}

impl<'a> Sharer<'a> {
    /// A list with just one puzzle in it stays behind, as an empty list.
    fn is_share(&self, node: Node<'_>, offsets: &[usize]) -> bool {
        matches!(offsets, &[only] if only == node.offset_in(self.text) || node.items().count() != 1)
    }

    fn add(&mut self, text: Vec<u8>, node: Node<'a>, around: &[Option<Node<'a>>]) {
        let values = self.values(node, around).into_iter().map(|value| value.map(on_one_line));
        let (before, kept) =
            (std::mem::take(&mut self.frame), self.keep.iter().cloned().zip(values).collect());
        self.originals.push(Original { before, text: Some(text), kept, ..Original::default() });
    }

    /// What each name that is kept stands for in this value, or else in those around it.
    fn values(&self, node: Node<'a>, around: &[Option<Node<'a>>]) -> Vec<Option<Node<'a>>> {
        let member = |node: Node<'a>, key: &str| node.is_object().then(|| node.object().ok()?.get(key))?;
        let value = |name: &str| member(node, name).or_else(|| name.split('.').try_fold(node, member));
        self.keep.iter().zip(around).map(|(name, &outer)| value(name).or(outer)).collect()
    }

    fn descend(&mut self, node: Node<'a>, mut offsets: &[usize], around: &[Option<Node<'a>>]) {
        let (text, start, around) = (self.text, node.offset_in(self.text), self.values(node, around));
        if !(node.is_array() || node.is_object()) || offsets.first() == Some(&start) {
            return;
        }
        self.frame.push(text.as_bytes()[start]);
        let mut end = start + 1;
        for value in node.values() {
            let at = value.offset_in(text);
            // The gap has the white space, and in an object the key.
            let gap = text[end..at].trim_ascii_start().strip_prefix(',').unwrap_or(&text[end..at]);
            let mut entry = [&[COMMA_IF_NEEDED], gap.as_bytes()].concat();
            end = at + value.text().len();
            let inside;
            (inside, offsets) = offsets.split_at(offsets.partition_point(|&offset| offset < end));
            let is_share = self.is_share(value, inside);
            if is_share || inside.is_empty() {
                entry.extend(value.text().bytes());
            }
            if is_share {
                self.add(entry, value, &around);
            } else {
                self.frame.extend(entry);
                if !inside.is_empty() {
                    self.descend(value, inside, &around);
                }
            }
        }
        self.frame.extend(text[end..start + node.text().len()].bytes());
    }
}

/// A number stays as it is written, since parsing could round it.
fn on_one_line(value: Node<'_>) -> String {
    match serde_json::from_str::<serde_json::Value>(value.text()) {
        Ok(parsed) if !parsed.is_number() => json_line(&parsed),
        _ if value.number().is_some() => value.text().to_owned(),
        _ => json_line(&value.text()),
    }
}
