//! DOT's tokens, and the text of its IDs.

use std::borrow::Cow;

use super::Fault;
use crate::text::{Excerpt, Message, message};

const KEYWORDS: [&str; 6] = ["graph", "digraph", "subgraph", "node", "edge", "strict"];
/// Graphviz takes these for letters, and so draws another graph than was meant.
const WIDE_PUNCTUATION: [char; 7] = ['；', '，', '＝', '［', '］', '｛', '｝'];
const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '＂'];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Word,
    Quoted,
    Html,
    /// A keyword, a mark, the opening of what is never closed, or the end of the text.
    Symbol,
}

/// A cursor on one token.
#[derive(Clone, Copy)]
pub(crate) struct Lexer<'a> {
    text: &'a str,
    pub token: &'a str,
    pub kind: Kind,
    pub offset: usize,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, token: "", kind: Kind::Symbol, offset: 0 }.next()
    }

    fn end(&self) -> usize {
        self.offset + self.token.len()
    }

    pub(crate) fn next(self) -> Self {
        let rest = skip_comments(&self.text[self.end()..]);
        let offset = self.text.len() - rest.len();
        let token = match rest.as_bytes() {
            [b'"', ..] => quoted_length(rest).map(|length| (Kind::Quoted, length)),
            [b'<', ..] => html_length(rest).map(|length| (Kind::Html, length)),
            [b'-', b'>' | b'-', ..] => Some((Kind::Symbol, 2)),
            // Graphviz reads `room-1` as two nodes.
            [b'-', b'0'..=b'9' | b'.', ..] if self.kind != Kind::Word || offset > self.end() => {
                word(&rest[1..]).map(|(kind, length)| (kind, 1 + length))
            }
            _ => word(rest),
        };
        let (kind, length) = token.unwrap_or_else(|| (Kind::Symbol, rest.ceil_char_boundary(1)));
        Self { token: &rest[..length], kind, offset, ..self }
    }

    pub(crate) fn is(&self, symbol: &str) -> bool {
        self.kind == Kind::Symbol && self.token.eq_ignore_ascii_case(symbol)
    }

    pub(crate) fn eat(&mut self, symbol: &str) -> bool {
        self.is(symbol).then(|| *self = self.next()).is_some()
    }

    /// Without its quotes or outer angle brackets.
    pub(crate) fn id(&mut self, expected: impl FnOnce() -> Message) -> Result<Cow<'a, str>, Fault> {
        let mut id = match self.kind {
            Kind::Symbol => return Err(self.error(expected())),
            Kind::Word => self.token.into(),
            Kind::Quoted => unescape(&self.token[1..self.token.len() - 1]),
            Kind::Html => self.token[1..self.token.len() - 1].into(),
        };
        let is_quoted = std::mem::replace(self, self.next()).kind == Kind::Quoted;
        while is_quoted && self.is("+") && self.next().kind == Kind::Quoted {
            let more = self.next();
            id.to_mut().push_str(&unescape(&more.token[1..more.token.len() - 1]));
            *self = more.next();
        }
        Ok(id)
    }

    /// An ID, or words with commas in them. `1,5` is read only so that its refusal names the cause.
    pub(crate) fn value(&mut self) -> Result<Cow<'a, str>, Fault> {
        let (first, mut last) = (*self, *self);
        let mut value = self.id(|| message!("dot-expected-value"))?;
        while first.kind == Kind::Word && self.offset == last.end() {
            let is_decimal = self.is(",") && self.text[self.end()..].starts_with(char::is_numeric);
            if !is_decimal && !self.is("，") {
                break;
            }
            last = self.next();
            if last.kind != Kind::Word || last.offset > self.end() || last.next().is("=") {
                break;
            }
            (value, *self) = (self.text[first.offset..last.end()].into(), last.next());
        }
        Ok(value)
    }

    pub(crate) fn error(&self, expected: Message) -> Fault {
        let (before, after) = self.text.split_at(self.offset);
        let advice = match self.token {
            "" => return Fault::At(before.trim_end().len(), message!("dot-unfinished")),
            "\"" => message!("dot-open-quote"),
            "<" => message!("dot-open-angle"),
            "/" if after.starts_with("/*") => message!("dot-open-comment"),
            token if token.contains(is_foreign_mark) || before.ends_with(is_foreign_mark) => {
                message!("dot-foreign-mark")
            }
            _ if !before.contains('{') => message!("dot-quote-graph-name"),
            "-" if !before.ends_with(' ') => message!("dot-quote-hyphen"),
            _ => expected,
        };
        let rest_of_line = Excerpt::of(after.lines().next().unwrap_or_default());
        Fault::At(self.offset, message!("dot-syntax-error", text = rest_of_line, advice))
    }
}

pub(crate) fn is_foreign_mark(character: char) -> bool {
    !character.is_ascii() && !character.is_alphanumeric()
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

fn skip_comments(mut rest: &str) -> &str {
    loop {
        rest = rest.trim_start_matches(is_space);
        rest = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => rest.split_once('\n').map_or("", |it| it.1),
            [b'/', b'*', ..] if let Some((_, after)) = rest[2..].split_once("*/") => after,
            _ => return rest,
        };
    }
}

/// A space beyond ASCII, such as a no-break space, is part of a word only within it.
fn word(rest: &str) -> Option<(Kind, usize)> {
    let is_letter = |it: char| match it {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '.' => true,
        _ => !it.is_ascii() && !WIDE_PUNCTUATION.contains(&it),
    };
    let first = &rest[..rest.find(|it| !is_letter(it) || is_space(it)).unwrap_or(rest.len())];
    if KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(first)) {
        return Some((Kind::Symbol, first.len()));
    }
    let length = rest.len() - rest[first.len()..].trim_start_matches(is_letter).len();
    let word = rest[..length].trim_end_matches(is_space);
    (!word.is_empty() && !word.starts_with(CURLY_QUOTES)).then_some((Kind::Word, word.len()))
}

fn quoted_length(rest: &str) -> Option<usize> {
    let mut is_escaped = true;
    let closes = |byte| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    };
    rest.bytes().position(closes).map(|last| last + 1)
}

fn html_length(rest: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0
    };
    rest.bytes().position(closes).map(|last| last + 1)
}

/// `\\` stays two characters. Only a label makes one of them.
fn unescape(string: &str) -> Cow<'_, str> {
    if !string.contains('\\') {
        return string.into();
    }
    let meaning = |escape| match escape {
        '"' => '"'.into(),
        '\n' => String::new(),
        other => format!("\\{other}"),
    };
    replace_escapes(string, meaning).into()
}

/// Replaces each backslash and the character after it.
pub(crate) fn replace_escapes(text: &str, meaning: impl Fn(char) -> String) -> String {
    let (mut result, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => result.extend(characters.next().map(&meaning)),
            _ => result.push(character),
        }
    }
    result
}
