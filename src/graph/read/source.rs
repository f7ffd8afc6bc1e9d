//! The text of a format that is parsed as a whole and not line by line, and faults in it.

use crate::solve::notation::ReadError;
use crate::text::lines::Lines;
use crate::text::{LineError, Message};

/// How deeply braces, lists or elements may be nested. The parsers recurse once for each level.
pub(super) const MAX_DEPTH: usize = 100;

/// If any of this many edges at the beginning has a cost, the edges without one are at fault.
pub(super) const SAMPLE_EDGES: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub first_line: usize,
}

impl<'a> Source<'a> {
    /// Leaves out the comments, fences and closing line around the text, as every reader does.
    pub(super) fn new(text: &'a str) -> Self {
        let Some(first) = Lines::new(text).next() else { return Self { text: "", first_line: 1 } };
        let start = text.split_inclusive('\n').take(first.number - 1).map(str::len).sum();
        let mut text = text[start..].trim_start();
        while let Some((before, last)) = text.rsplit_once('\n')
            && Lines::new(last).next().is_none()
        {
            text = before;
        }
        Self { text: text.trim_end(), first_line: first.number }
    }

    /// The number of the line that holds this byte offset.
    pub(super) fn line(&self, offset: Location) -> usize {
        let before = self.text.bytes().take(offset as usize);
        self.first_line + before.filter(|&byte| byte == b'\n').count()
    }
}

/// The text after any spaces and comments. DOT, JSON5 and Python write them alike.
pub(super) fn skip_comments(mut rest: &str) -> &str {
    loop {
        rest = rest.trim_start();
        rest = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => rest.split_once('\n').map_or("", |(_, after)| after),
            [b'/', b'*', ..] if let Some((_, after)) = rest[2..].split_once("*/") => after,
            _ => return rest,
        };
    }
}

/// The length of the string whose opening quote begins the text, if it is closed.
pub(super) fn quoted_length(rest: &str) -> Option<usize> {
    let (quote, mut is_escaped) = (rest.bytes().next()?, true);
    let closes = |byte| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == quote && !was_escaped
    };
    rest.bytes().position(closes).map(|last| last + 1)
}

/// Where something is written: a byte offset, or in JSON the index of a value. Lines are counted
/// only when there is something to report.
pub(super) type Location = u32;

pub(super) enum Fault {
    At(Location, Message),
    /// An error that has its line already, or needs none.
    Final(ReadError),
}

impl Fault {
    /// Turns a cause into a fault, for `map_err`.
    pub(super) fn at(location: Location) -> impl FnOnce(Message) -> Self {
        move |cause| Self::At(location, cause)
    }

    pub(super) fn with_line(self, line_of: impl Fn(Location) -> usize) -> ReadError {
        match self {
            Self::At(location, cause) => LineError { line: line_of(location), cause }.into(),
            Self::Final(error) => error,
        }
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self::Final(error)
    }
}
