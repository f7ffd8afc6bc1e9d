//! What the JSON5 library cannot do: find the line of a value, and read Python's spellings.

use std::iter;

use crate::graph::read::Draft;
use crate::graph::read::source::{Location, Source};
use crate::solve::notation::ReadError;

const TOKENS_PER_CHECKPOINT: usize = 1024;

/// The line on which the value with this index begins.
pub(super) fn line_of(source: Source<'_>, index: Location) -> usize {
    let is_punctuation = |first: char| first.is_whitespace() || ",:)]}#/".contains(first);
    let mut values = tokens(source.text).filter(|(token, _)| !token.starts_with(is_punctuation));
    let (_, after) = values.nth(index as usize).unwrap_or_default();
    source.line((source.text.len() - after.len()) as Location)
}

/// Splits the text into strings, comments, words and single marks, each with the text after it.
fn tokens(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends_word = |mark: char| mark.is_whitespace() || ",:()[]{}#/\"'".contains(mark);
    iter::from_fn(move || {
        let length = match rest.chars().next()? {
            quote @ ('"' | '\'') => {
                let mut is_escaped = true;
                rest.find(|character| {
                    let closes = character == quote && !is_escaped;
                    is_escaped = character == '\\' && !is_escaped;
                    closes
                })
                .map(|last| last + 1)
            }
            '/' if rest.starts_with("/*") => rest[2..].find("*/").map(|inner| inner + 4),
            '#' | '/' => rest.find('\n'),
            mark if ends_word(mark) => Some(mark.len_utf8()),
            _ => rest.find(ends_word),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after;
        Some((token, after))
    })
}

/// Rewrites the parts of Python that JSON5 lacks. Every value stays on its line.
pub(super) fn from_python(text: &str, draft: &mut Draft<'_>) -> Result<String, ReadError> {
    let mut json = String::with_capacity(text.len());
    for (count, (token, after)) in tokens(text).enumerate() {
        let is_key = || after.trim_start().starts_with(':');
        match token {
            "(" => json.push('['),
            ")" => json.push(']'),
            _ if token.starts_with('#') => {}
            _ if token.starts_with(|first: char| first.is_alphanumeric() || first == '-')
                && is_key() =>
            {
                json.extend(["\"", token, "\""]);
            }
            "None" => json.push_str("null"),
            "True" => json.push_str("true"),
            "False" => json.push_str("false"),
            "inf" | "math.inf" => json.push_str("Infinity"),
            _ => json.push_str(token),
        }
        if count.is_multiple_of(TOKENS_PER_CHECKPOINT) {
            draft.checkpoint(json.capacity())?;
        }
    }
    Ok(json)
}
