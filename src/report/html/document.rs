//! Puts the page together: the verdicts as HTML, the data as JSON, the style sheet and the scripts.

use std::fmt::{self, Display};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;
use quick_xml::escape::escape;
use sha2::{Digest, Sha256};

use super::model::Tone;
use super::{MAX_BYTES, MAX_RESULTS, Report, Shown};
use crate::report::words::plural;

/// The name and the text of each of these files in `page/`.
macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const STYLES: &[(&str, &str)] =
    embedded!["theme.css", "panels.css", "screen.css", "print.css", "grid.css", "conditions/conditions.css"];

/// Each comes after those that it imports. They are joined into one module, so they share one scope.
const SCRIPTS: &[(&str, &str)] = embedded![
    "dom.js",
    "geometry.js",
    "replay.js",
    "shapes.js",
    "marks.js",
    "spots.js",
    "chain.js",
    "absence.js",
    "labels.js",
    "overlay.js",
    "conditions/sheet.js",
    "conditions/areas.js",
    "conditions/lines.js",
    "conditions/signs.js",
    "conditions/outside.js",
    "conditions/kinds.js",
    "conditions/layer.js",
    "grid.js",
    "keys.js",
    "heading.js",
    "facts.js",
    "conditions/listing.js",
    "list.js",
    "stage.js",
    "place.js",
    "address.js",
    "results.js",
    "viewer.js",
    "controls.js",
    "print.js",
    "main.js",
];

pub(super) fn page(report: &Report) -> String {
    let has_conditions = report.shown.iter().any(|shown| shown.section.has_conditions);
    let (style, script) = (joined(STYLES, has_conditions), joined(SCRIPTS, has_conditions));
    let title = match &report.shown[..] {
        [only] => format!("{}: {}", only.verdict, only.name),
        _ => plural(total(report), "result"),
    };
    format!(
        include_str!("../page/index.html"),
        title = escape(title),
        version = env!("CARGO_PKG_VERSION"),
        overview = overview(report),
        sections = report.shown.iter().map(section).format("\n"),
        style_hash = hash(&style),
        script_hash = hash(&script),
        style = style,
        script = script,
    )
}

/// The files that are needed as one, without their imports.
/// Lines end as a browser will read them, or the hash would differ.
fn joined(files: &[(&str, &str)], has_conditions: bool) -> String {
    let needed = files.iter().filter(|(name, _)| has_conditions || !name.starts_with("conditions/"));
    needed.flat_map(|(_, text)| text.lines()).filter(|line| !line.starts_with("import ")).join("\n")
}

/// The name by which the content security policy allows this text, and nothing else, to run.
fn hash(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}

fn total(report: &Report) -> usize {
    report.tally.values().sum()
}

fn badge(tone: Tone, text: impl Display) -> String {
    format!(r#"<strong class="verdict {}">{text}</strong>"#, tone.name())
}

/// The count of each verdict, unless there is just one result.
fn overview(report: &Report) -> String {
    let (total, shown) = (total(report), report.shown.len());
    if total == 1 {
        return String::new();
    }
    let counts =
        report.tally.iter().map(|(&(tone, verdict), count)| badge(tone, format!("{count} {verdict}")));
    let mut overview = format!("<p>{} {}</p>", plural(total, "result"), counts.format(" "));
    if shown < total {
        overview += &format!(
            "<p>Only {shown} are shown. A page takes the first {MAX_RESULTS} that hold and the first {MAX_RESULTS} \
             others, up to {} MiB of each.</p>",
            MAX_BYTES >> 20
        );
    }
    overview
}

fn section(shown: &Shown) -> impl Display {
    fmt::from_fn(move |f| {
        let badge = badge(shown.tone, shown.verdict);
        write!(
            f,
            r#"<section><h1>{badge} <span class="name"><bdi>{}</bdi></span></h1>"#,
            escape(&shown.name)
        )?;
        if shown.tone != Tone::Holds && !shown.section.gist.is_empty() {
            write!(f, "<template>{}</template>", escape(&shown.section.gist))?;
        }
        writeln!(f)?;
        for sentence in &shown.section.sentences {
            writeln!(f, "<p>{}</p>", escape(sentence))?;
        }
        if let Some(data) = &shown.section.data {
            // In JSON a `<` can only be inside a string. Without one, nothing can close the element.
            writeln!(f, r#"<script type="application/json">{}</script>"#, data.replace('<', r"\u003c"))?;
        }
        f.write_str("</section>")
    })
}
