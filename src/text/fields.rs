//! The fields of a line. Double quotes protect a field, and `""` within them is a quote.

use std::borrow::Cow;
use std::iter;

/// The rest of a longer line is its last field, which bounds the memory that a row takes.
const MAX_FIELDS: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    Space,
    /// Tabs too.
    Comma,
    Tab,
    Semicolon,
    Bar,
}

impl Separator {
    /// What a line uses, judged by itself: commas and tabs if it has any, and otherwise spaces.
    pub(crate) fn of(line: &str) -> Self {
        let (mut has_comma, mut has_tab) = (false, false);
        for (_, character) in unquoted(line) {
            has_comma |= is_comma(character);
            has_tab |= character == '\t';
        }
        // In three or more fields between tabs, a comma is part of a name or a number.
        let has_inner_commas = || {
            let mut fields = split(line, Self::Tab).filter(|field| !field.is_empty());
            fields.clone().count() >= 3
                && fields.all(|field| field.trim_matches(is_comma).len() == field.len())
        };
        match (has_comma, has_tab) {
            (false, false) => Self::Space,
            (_, true) if !has_comma || has_inner_commas() => Self::Tab,
            _ => Self::Comma,
        }
    }

    pub(crate) fn matches(self, character: char) -> bool {
        match self {
            Self::Space => character.is_whitespace(),
            Self::Comma => is_comma(character) || character == '\t',
            Self::Tab => character == '\t',
            Self::Semicolon => matches!(character, ';' | '；'),
            Self::Bar => character == '|',
        }
    }

    pub(crate) fn is_in(self, line: &str) -> bool {
        unquoted(line).any(|(_, character)| self.matches(character))
    }
}

pub(crate) fn is_comma(character: char) -> bool {
    matches!(character, ',' | '，')
}

/// The characters outside quotes, with their offsets. A quote that is never closed is a character.
pub(crate) fn unquoted(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    line.char_indices().filter(move |&(at, character)| {
        let is_quote = character == '"' && (is_quoted || line[at + 1..].contains('"'));
        is_quoted ^= is_quote;
        !is_quoted && !is_quote
    })
}

/// Empty fields are kept, except between spaces.
pub(crate) fn split(
    line: &str,
    separator: Separator,
) -> impl Iterator<Item = Cow<'_, str>> + Clone {
    let (mut remaining, mut count) = (Some(line), 0);
    let is_separator = move |it| separator.matches(it);
    let is_padding =
        move |it: char| it.is_whitespace() && (it != '\t' || separator != Separator::Tab);
    iter::from_fn(move || {
        let rest = remaining.take()?.trim_start_matches(is_padding);
        count += 1;
        if count == MAX_FIELDS || (rest.is_empty() && separator == Separator::Space) {
            return (!rest.is_empty()).then_some(rest.into());
        }
        if let Some((field, after)) = split_quoted(rest) {
            let after = after.trim_start_matches(is_padding);
            remaining = after.strip_prefix(is_separator).or((!after.is_empty()).then_some(after));
            return Some(field);
        }
        let (field, after) = rest.split_once(is_separator).unzip();
        remaining = after;
        Some(field.unwrap_or(rest).trim_end().into())
    })
}

pub(crate) fn split_at_commas(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    split(text, Separator::Comma).filter(|field| !field.is_empty())
}

/// A field without its quotes, if it is all within them.
pub(crate) fn unquote(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    split_quoted(field).filter(|(_, after)| after.is_empty()).map_or(field.into(), |it| it.0)
}

/// The same for any quotes that a keyboard or a word processor gives.
pub(crate) fn unquote_typed(field: &str) -> Cow<'_, str> {
    let pairs = [('\'', '\''), ('“', '”'), ('‘', '’'), ('「', '」')];
    inside(field.trim(), &pairs).map_or_else(|| unquote(field), Cow::Borrowed)
}

/// The same for single quotes, as in Python's `('A', 'B', 5)`.
pub(crate) fn strip_apostrophes(field: Cow<'_, str>) -> Cow<'_, str> {
    match field {
        Cow::Borrowed(text) => inside(text, &[('\'', '\'')]).unwrap_or(text).into(),
        owned => owned,
    }
}

/// What stands between one of these pairs, if it encloses all of the text.
pub(crate) fn inside<'a>(text: &'a str, pairs: &[(char, char)]) -> Option<&'a str> {
    pairs.iter().find_map(|&(opening, closing)| {
        let inner = text.strip_prefix(opening)?.strip_suffix(closing)?;
        unquoted(inner).all(|it| it.1 != closing).then_some(inner)
    })
}

/// The quoted field with which the text begins, and what follows it.
fn split_quoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let text = text.strip_prefix('"')?;
    let mut quotes = text.match_indices('"').map(|(at, _)| at).step_by(2);
    let end = quotes.find(|&at| !text[at + 1..].starts_with('"'))?;
    let field = &text[..end];
    let field = if field.contains('"') { field.replace("\"\"", "\"").into() } else { field.into() };
    Some((field, &text[end + 1..]))
}
