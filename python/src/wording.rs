//! Names settings as Python's keywords, and reads the values of those keywords.

use std::fmt::Display;
use std::str::FromStr;

use certoku::report::Style;
use certoku::{Message, Remedy, Setting};
use pyo3::prelude::*;

use crate::errors::bad_option;

fn keyword(remedy: &Remedy) -> String {
    let name = remedy.setting.name().replace('-', "_");
    match (remedy.setting, remedy.value.as_deref()) {
        (Setting::Variant, Some("FILE")) => format!("{name}=Path(...)"),
        (_, Some(value)) => format!("{name}={value:?}"),
        (Setting::WithEntries | Setting::AfterBasics | Setting::Explain, None) => format!("{name}=True"),
        (_, None) => format!("{name}="),
    }
}

pub(crate) fn worded(message: &Message) -> String {
    message.worded(keyword)
}

/// Tells each result at length.
pub(crate) fn style() -> Style {
    let mut style = Style::default();
    (style.alone, style.wording) = (true, keyword);
    style
}

/// The value beside the name that was chosen.
pub(crate) fn one_of<T: Copy>(keyword: &str, chosen: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(name, _)| *name == chosen).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        bad_option(keyword, format!("{chosen:?} is not one of {}", names.join(", ")))
    })
}

pub(crate) fn parse<T: FromStr<Err: Display>>(keyword: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| bad_option(keyword, error))
}

pub(crate) fn parse_each<T: FromStr<Err: Display>>(keyword: &str, texts: &[String]) -> PyResult<Vec<T>> {
    texts.iter().map(|text| parse(keyword, text)).collect()
}
