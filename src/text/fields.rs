//! The fields of a line. Double quotes protect a field, and `""` within them is a quote.

use std::borrow::Cow;
use std::iter;

/// The rest of a longer line is its last field, which bounds the memory that a row takes.
pub(super) const MAX_FIELDS: usize = 1 << 14;
pub(crate) const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('（', '）')];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of spaces.
    Space,
    /// A comma or a tab.
    Comma,
    Tab,
    Semicolon,
    Bar,
}

impl Separator {
    /// The separator that is written as this character.
    pub(crate) fn named(character: char) -> Option<Self> {
        let all = [Self::Tab, Self::Comma, Self::Semicolon, Self::Bar];
        all.into_iter().find(|separator| separator.matches(character))
    }

    /// The separator of a table: the first of tabs, bars, semicolons and commas that most of its
    /// lines have.
    pub(crate) fn of_table<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let count = lines.clone().count();
        let all = [Self::Tab, Self::Bar, Self::Semicolon, Self::Comma];
        all.into_iter().find(|separator| {
            2 * lines.clone().filter(|line| separator.is_in(line)).count() > count
        })
    }

    /// The separator of a line by itself: commas and tabs if it has any, and otherwise spaces.
    pub(crate) fn of_line(line: &str) -> Self {
        // In three or more fields between tabs, a comma is part of a name or a number.
        let has_inner_commas = || {
            let mut fields = split(line, Self::Tab).filter(|field| !field.is_empty());
            fields.clone().count() >= 3
                && fields.all(|field| field.trim_matches(is_comma).len() == field.len())
        };
        if !Self::Comma.is_in(line) {
            Self::Space
        } else if Self::Tab.is_in(line)
            && (!unquoted(line).any(|(_, character)| is_comma(character)) || has_inner_commas())
        {
            Self::Tab
        } else {
            Self::Comma
        }
    }

    #[inline(always)]
    pub(crate) fn matches(self, character: char) -> bool {
        match self {
            Self::Space => character.is_whitespace(),
            Self::Comma => is_comma(character) || character == '\t',
            Self::Tab => character == '\t',
            Self::Semicolon => matches!(character, ';' | '；'),
            Self::Bar => matches!(character, '|' | '｜'),
        }
    }

    /// Whether the line has this separator outside quotes.
    pub(crate) fn is_in(self, line: &str) -> bool {
        // A long line often lacks it altogether, which a search for one character soon shows.
        let marks: &[char] = match self {
            Self::Space => return unquoted(line).any(|(_, character)| character.is_whitespace()),
            Self::Comma => &[',', '\t', '，'],
            Self::Tab => &['\t'],
            Self::Semicolon => &[';', '；'],
            Self::Bar => &['|', '｜'],
        };
        marks.iter().any(|&mark| line.contains(mark))
            && unquoted(line).any(|(_, character)| self.matches(character))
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

/// Splits a line into trimmed, unquoted fields. Empty ones are kept, except between spaces and
/// outside the bars that frame a Markdown row.
pub(crate) fn split(
    line: &str,
    separator: Separator,
) -> impl Iterator<Item = Cow<'_, str>> + Clone {
    let unframed = || line.trim().strip_prefix('|')?.strip_suffix('|');
    let line = if separator == Separator::Bar { unframed().unwrap_or(line) } else { line };
    let (mut remaining, mut count) = (Some(line), 0);
    let is_separator = move |character| separator.matches(character);
    let is_padding = move |character: char| {
        character.is_whitespace() && (character != '\t' || separator != Separator::Tab)
    };
    iter::from_fn(move || {
        let rest = remaining.take()?.trim_start_matches(is_padding);
        count += 1;
        if count == MAX_FIELDS || (rest.is_empty() && separator == Separator::Space) {
            return (!rest.is_empty()).then_some(rest.into());
        }
        if rest.starts_with('"')
            && let Some((field, after)) = split_quoted(rest)
        {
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

/// A field without the double or single quotes that enclose all of it.
pub(crate) fn unquote(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    match split_quoted(field) {
        Some((inner, "")) => inner,
        _ => inside(field, &[('\'', '\'')]).unwrap_or(field).into(),
    }
}

/// Like [`unquote`], but also for the curly quotes of a word processor.
pub(crate) fn unquote_typed(field: &str) -> Cow<'_, str> {
    let pairs = [('“', '”'), ('‘', '’'), ('「', '」')];
    inside(field.trim(), &pairs).map_or_else(|| unquote(field), Cow::Borrowed)
}

/// What stands between one of these pairs of marks, if the pair encloses all of the text.
pub(crate) fn inside<'a>(text: &'a str, pairs: &[(char, char)]) -> Option<&'a str> {
    pairs.iter().find_map(|&(opening, closing)| {
        let inner = text.strip_prefix(opening)?.strip_suffix(closing)?;
        unquoted(inner).all(|(_, character)| character != closing).then_some(inner)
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
