//! Adds the columns or keys that were kept from an input to its result. Each value is given as JSON.

use itertools::Itertools;

use crate::trusted::text::{json_line, safe};

/// A string's content, nothing for what is absent or `null`, and any other value as JSON.
pub(super) fn plain(value: Option<&str>) -> String {
    let json = value.filter(|&json| json != "null").unwrap_or_default();
    serde_json::from_str(json).unwrap_or_else(|_| json.to_owned())
}

/// `out` ends with the result's object.
pub(super) fn add_to_json<'a>(kept: impl Iterator<Item = (&'a str, Option<&'a str>)>, out: &mut Vec<u8>) {
    let members =
        kept.map(|(name, value)| format!("{}:{}", json_line(&name), value.unwrap_or("null"))).join(",");
    if !members.is_empty() {
        out.pop();
        out.extend(format!(r#","kept":{{{members}}}}}"#).bytes());
    }
}

/// `out` has the result's lines from `start` on. The values go at the end of the last.
pub(super) fn add_to_text<'a>(
    kept: impl Iterator<Item = (&'a str, Option<&'a str>)>,
    start: usize,
    out: &mut Vec<u8>,
) {
    let pairs = kept.map(|(name, value)| format!("{name}={}", plain(value))).join(", ");
    if !pairs.is_empty() && out.len() > start {
        out.pop();
        out.extend(format!(" ({})\n", safe(&pairs)).bytes());
    }
}

/// The header of CSV. A kept name that the question has too gets `kept.` before it.
#[cfg(feature = "cli")]
pub(crate) fn csv_header(columns: &[&str], keep: &[String]) -> Vec<u8> {
    let name =
        |name: &String| if columns.contains(&name.as_str()) { format!("kept.{name}") } else { name.clone() };
    let mut header = Vec::new();
    super::fields::write_csv(
        columns.iter().map(|&column| column.to_owned()).chain(keep.iter().map(name)),
        &mut header,
    );
    header
}
