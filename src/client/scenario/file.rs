//! A MovingAI scenario: a version line, then a query a line.

use std::borrow::Cow;

use super::length::Length;
use crate::text::fields::{self, Separator};
use crate::text::{Excerpt, normalise_newlines};

const FIELDS: [&str; 9] =
    ["bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length"];
/// Tabs come first, since a map's name may have spaces. The last two are a spreadsheet's.
const SEPARATORS: [Separator; 4] =
    [Separator::Tab, Separator::Space, Separator::Semicolon, Separator::Comma];

pub struct Entry {
    /// From 1, as an editor counts.
    pub line: usize,
    pub map: String,
    /// The map's width and height.
    pub size: [u32; 2],
    pub start: String,
    pub goal: String,
    pub length: Length,
}

/// All are for one map.
pub fn read(text: &str) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::<Entry>::new();
    for (text, line) in normalise_newlines(text).lines().zip(1..) {
        let error = |cause: String| format!("line {line}: {cause}");
        let words = text.split(|it: char| it.is_whitespace() || ",;\"".contains(it));
        match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
            [] => {}
            [word, number] if word.eq_ignore_ascii_case("version") => {
                if number.parse() != Ok(1.0) {
                    return Err(error(format!("the version is {}, not 1", Excerpt::of(number))));
                }
            }
            _ => {
                let entry = entry(text, line).map_err(error)?;
                if let Some(first) = entries.first().filter(|first| first.map != entry.map) {
                    let [this, other] = [&entry.map, &first.map].map(|it| Excerpt::of(it));
                    return Err(error(format!(
                        "the map is {this}, but {other} on line {}; give each map its own scenario",
                        first.line
                    )));
                }
                entries.push(entry);
            }
        }
    }
    Ok(entries)
}

fn entry(text: &str, line: usize) -> Result<Entry, String> {
    let fields = split(text)?;
    let number = |at: usize| {
        let field = || Excerpt::of(&fields[at]);
        let cause = |_| format!("the {} is {}, not a whole number from 0", FIELDS[at], field());
        fields[at].parse::<u32>().map_err(cause)
    };
    let cell = |at| Ok::<_, String>(format!("{},{}", number(at)?, number(at + 1)?));
    number(0)?;
    Ok(Entry {
        line,
        map: fields[1].to_string(),
        size: [number(2)?, number(3)?],
        start: cell(4)?,
        goal: cell(6)?,
        length: Length::read(&fields[8]).map_err(|cause| format!("the length {cause}"))?,
    })
}

fn split(text: &str) -> Result<Vec<Cow<'_, str>>, String> {
    let mut most = 0;
    for separator in SEPARATORS {
        let fields = Vec::from_iter(fields::split(text, separator).filter(|it| !it.is_empty()));
        if fields.len() == FIELDS.len() {
            return Ok(fields);
        }
        most = most.max(fields.len());
    }
    Err(format!("a query has {} fields, not {most}: {}", FIELDS.len(), FIELDS.join(", ")))
}
