//! What the JSON5 library cannot do: find the line of a value, and read Python's spellings.

use std::iter;

use crate::graph::read::Draft;
use crate::graph::read::source::{Fault, Location, Source, quoted_length, skip_comments};

/// The line on which the value with this index begins.
pub(super) fn line_of(source: Source<'_>, index: Location) -> usize {
    let mut values = tokens(source.text).filter(|(_, token)| !",:)]}".contains(token));
    let (offset, _) = values.nth(index as usize).unwrap_or_default();
    source.line(offset as Location)
}

/// Rewrites the parts of Python that JSON5 lacks. Every value stays on its line.
pub(super) fn from_python(text: &str, draft: &mut Draft<'_>) -> Result<String, Fault> {
    let (mut json, mut end) = (String::new(), 0);
    for (offset, token) in tokens(text) {
        json.push(' ');
        json.extend(text[end..offset].matches('\n'));
        end = offset + token.len();
        let is_bare = token.starts_with(|first: char| first.is_alphanumeric() || first == '-');
        match token {
            _ if is_bare && text[end..].trim_start().starts_with(':') => {
                json.extend(["\"", token, "\""]);
            }
            "(" => json.push('['),
            ")" => json.push(']'),
            "None" => json.push_str("null"),
            "True" => json.push_str("true"),
            "False" => json.push_str("false"),
            "inf" | "math.inf" => json.push_str("Infinity"),
            _ => json.push_str(token),
        }
        draft.hold(1 + token.len())?;
    }
    Ok(json)
}

/// The strings, words and single marks in the text, each with its offset.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends_word = |mark: char| mark.is_whitespace() || ",:()[]{}#/\"'".contains(mark);
    let mut rest = text;
    iter::from_fn(move || {
        let start = skip_comments(rest);
        let length = match start.chars().next()? {
            '"' | '\'' => quoted_length(start),
            '/' if start.starts_with("/*") => None,
            mark if ends_word(mark) => Some(1),
            _ => start.find(ends_word),
        };
        let (token, after) = start.split_at(length.unwrap_or(start.len()));
        rest = after;
        Some((text.len() - start.len(), token))
    })
}
