//! A MovingAI scenario: a version line, then a query a line.

use std::borrow::Cow;

use super::length::Length;
use crate::client::language::tr;
use crate::client::output::text::comma_list;
use crate::text::fields::{self, Separator};
use crate::text::{Excerpt, LineError, Message, message, normalise_newlines};

const FIELDS: [&str; 9] =
    ["bucket", "map", "width", "height", "start-x", "start-y", "goal-x", "goal-y", "length"];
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
pub fn read(text: &str) -> Result<Vec<Entry>, LineError> {
    let mut entries = Vec::<Entry>::new();
    for (text, line) in normalise_newlines(text).lines().zip(1..) {
        let error = |cause| LineError { line, cause };
        let words = text.split(|it: char| it.is_whitespace() || ",;\"".contains(it));
        match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
            [] => {}
            [word, number] if word.eq_ignore_ascii_case("version") => {
                if number.parse() != Ok(1.0) {
                    return Err(error(message!("scenario-version", version = Excerpt::of(number))));
                }
            }
            _ => {
                let entry = entry(text, line).map_err(error)?;
                if let Some(first) = entries.first().filter(|first| first.map != entry.map) {
                    let [this, other] = [&entry.map, &first.map].map(|it| Excerpt::of(it));
                    return Err(error(message!(
                        "scenario-two-maps",
                        this,
                        other,
                        line = first.line
                    )));
                }
                entries.push(entry);
            }
        }
    }
    Ok(entries)
}

fn entry(text: &str, line: usize) -> Result<Entry, Message> {
    let fields = split(text)?;
    let number = |at: usize| {
        let refusal = |_| {
            message!(
                "scenario-not-whole",
                field = field_name(FIELDS[at]),
                text = Excerpt::of(&fields[at])
            )
        };
        fields[at].parse::<u32>().map_err(refusal)
    };
    let cell = |at| Ok::<_, Message>(format!("{},{}", number(at)?, number(at + 1)?));
    number(0)?;
    Ok(Entry {
        line,
        map: fields[1].to_string(),
        size: [number(2)?, number(3)?],
        start: cell(4)?,
        goal: cell(6)?,
        length: Length::read(&fields[8]).map_err(|cause| message!("scenario-bad-length", cause))?,
    })
}

fn split(text: &str) -> Result<Vec<Cow<'_, str>>, Message> {
    let mut most = 0;
    for separator in SEPARATORS {
        let fields = Vec::from_iter(fields::split(text, separator).filter(|it| !it.is_empty()));
        if fields.len() == FIELDS.len() {
            return Ok(fields);
        }
        most = most.max(fields.len());
    }
    let names = comma_list(FIELDS.map(field_name));
    Err(message!("scenario-field-count", expected = FIELDS.len(), found = most, names))
}

fn field_name(field: &str) -> String {
    tr!("scenario-field", field)
}
