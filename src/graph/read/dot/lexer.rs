//! DOT's tokens, and the text of its IDs.

use std::borrow::Cow;

use crate::graph::read::source::{Fault, Location, quoted_length, skip_comments};
use crate::text::{Excerpt, Message, message};

const KEYWORDS: [&str; 6] = ["graph", "digraph", "subgraph", "node", "edge", "strict"];
/// Graphviz takes these marks for letters, and so draws another graph than was meant.
const WIDE_PUNCTUATION: [char; 7] = ['；', '，', '＝', '［', '］', '｛', '｝'];
const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '＂'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Word,
    Quoted,
    Html,
    /// A keyword, a punctuation mark, a quote that is never closed, or the end of the text.
    Symbol,
}

/// A cursor on one token. It is copied to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    token: &'a str,
    pub kind: Kind,
    offset: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, token: "", kind: Kind::Symbol, offset: 0 }.next()
    }

    pub(super) fn location(&self) -> Location {
        self.offset as Location
    }

    fn end(&self) -> usize {
        self.offset + self.token.len()
    }

    pub(super) fn next(self) -> Self {
        let rest = skip_comments(&self.text[self.end()..]);
        let offset = self.text.len() - rest.len();
        let token = match rest.as_bytes() {
            [b'"', ..] => quoted_length(rest).map(|length| (Kind::Quoted, length)),
            [b'<', ..] => html_length(rest).map(|length| (Kind::Html, length)),
            [b'-', b'>' | b'-', ..] => Some((Kind::Symbol, 2)),
            // Graphviz reads `room-1` as two nodes.
            [b'-', b'0'..=b'9' | b'.', ..] if self.kind != Kind::Word || offset > self.end() => {
                word(&rest[1..], self.is("=")).map(|(kind, length)| (kind, 1 + length))
            }
            _ => word(rest, self.is("=")),
        };
        let (kind, length) = token.unwrap_or_else(|| (Kind::Symbol, rest.ceil_char_boundary(1)));
        Self { token: &rest[..length], kind, offset, ..self }
    }

    pub(super) fn is(&self, symbol: &str) -> bool {
        self.kind == Kind::Symbol && self.token.eq_ignore_ascii_case(symbol)
    }

    /// Skips the token if it is this symbol, and returns whether it was.
    pub(super) fn eat(&mut self, symbol: &str) -> bool {
        let is_found = self.is(symbol);
        if is_found {
            *self = self.next();
        }
        is_found
    }

    /// Reads an ID, without its quotes or outer angle brackets. `"a" + "b"` is one ID.
    pub(super) fn id(&mut self, expected: impl FnOnce() -> Message) -> Result<Cow<'a, str>, Fault> {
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

    /// A syntax error at this token. A likely cause replaces what was `expected`.
    pub(super) fn error(&self, expected: Message) -> Fault {
        let (before, after) = self.text.split_at(self.offset);
        let previous = before.rsplit(|mark: char| mark.is_ascii_whitespace() || mark == '"').next();
        let previous = previous.unwrap_or_default();
        let advice = match self.token {
            "" => {
                return Fault::At(before.trim_end().len() as Location, message!("dot-unfinished"));
            }
            "\"" => message!("dot-open-quote"),
            "<" => message!("dot-open-angle"),
            "/" if after.starts_with("/*") => message!("dot-open-comment"),
            token if token.contains(is_foreign_mark) || previous.contains(is_foreign_mark) => {
                message!("dot-foreign-mark")
            }
            _ if !before.contains('{') => message!("dot-quote-graph-name"),
            "-" if !before.ends_with(' ') => message!("dot-quote-hyphen"),
            _ => expected,
        };
        let rest_of_line = Excerpt::of(after.lines().next().unwrap_or_default());
        Fault::At(self.location(), message!("dot-syntax-error", text = rest_of_line, advice))
    }
}

pub(super) fn is_foreign_mark(character: char) -> bool {
    !character.is_ascii() && !character.is_alphanumeric()
}

/// The kind and length of the unquoted word or keyword with which the text begins.
///
/// A space beyond ASCII may stand within a word. So may `，` within a value, and the comma of `1,5`,
/// so that the refusal of that number can name it.
fn word(rest: &str, is_value: bool) -> Option<(Kind, usize)> {
    let is_letter = |at: usize, character: char| match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '.' => true,
        ',' | '，' => {
            let next = rest[at + character.len_utf8()..].chars().next().unwrap_or(' ');
            is_value && at > 0 && (next.is_numeric() || character == '，' && next.is_alphabetic())
        }
        _ => !character.is_ascii() && !WIDE_PUNCTUATION.contains(&character),
    };
    let end_from = |start: usize, stops_at_space: bool| {
        let mut characters = rest[start..].char_indices().map(|(at, letter)| (start + at, letter));
        let end = characters.find(|&(at, letter)| {
            !is_letter(at, letter) || stops_at_space && letter.is_whitespace()
        });
        end.map_or(rest.len(), |(at, _)| at)
    };
    // Most words are ASCII, which is quicker to pass.
    let ascii_length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let first = &rest[..end_from(ascii_length, true)];
    if KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(first)) {
        return Some((Kind::Symbol, first.len()));
    }
    let length = end_from(first.len(), false);
    let word = rest[..length].trim_end();
    (!word.is_empty() && !word.starts_with(CURLY_QUOTES)).then_some((Kind::Word, word.len()))
}

fn html_length(rest: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0
    };
    rest.bytes().position(closes).map(|last| last + 1)
}

/// Resolves `\"` and continued lines. Other escapes stay, since they have a meaning only in labels.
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
pub(super) fn replace_escapes(text: &str, meaning: impl Fn(char) -> String) -> String {
    let (mut result, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => result.extend(characters.next().map(&meaning)),
            _ => result.push(character),
        }
    }
    result
}
