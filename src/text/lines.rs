//! The second step of reading: numbered lines in blocks, without what every reader skips.
//!
//! That is comments, code fences, a spreadsheet's `sep=;` and a closing line such as `END`.

use super::fields::{self, Separator};
use super::{LineError, Message, narrow};

const COMMENT_SIGNS: [&str; 3] = ["#", "//", "%"];
const SIGN_CHARACTERS: [char; 3] = ['#', '/', '%'];
const CLOSING_LINES: [&str; 4] = ["END", "EOF", "END OF FILE", "END OF INPUT"];
/// A line that begins with one of these has a broken cell, and is no comment.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NULL!", "#NUM!"];

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1, as an editor counts.
    pub number: usize,
    /// Without any comment. Spaces around it are kept, since they may be cells.
    pub text: &'a str,
    /// True if it follows another line, with a skipped one between them.
    pub begins_block: bool,
}

impl Line<'_> {
    pub(crate) fn error(&self, cause: Message) -> LineError {
        LineError { line: self.number, cause }
    }
}

/// An iterator over the lines of a [normalised](super::normalise) text. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Lines<'a, Keep = fn(&str) -> bool> {
    rest: &'a str,
    /// The number of the line before `rest`.
    number: usize,
    /// True for a text of cells. See [`Self::of_cells`].
    has_cells: bool,
    /// Given a comment from its sign on, says whether it is content after all.
    is_content: Keep,
    /// The separator that a line such as `sep=;` declares.
    pub separator: Option<Separator>,
}

impl<'a> Lines<'a> {
    /// For a text with names, such as a graph or a roster. Empty lines and rules are skipped.
    ///
    /// A name may hold a comment sign, so a comment is a whole line or follows a number.
    pub(crate) fn new(text: &'a str) -> Self {
        Self::keeping(text, |_| false)
    }
}

impl<'a, Keep: Fn(&str) -> bool + Copy> Lines<'a, Keep> {
    /// Like [`Lines::new`], for a table whose rows may begin with a comment sign. `is_row` is asked
    /// about each comment, from its sign on, and can keep it.
    pub(crate) fn keeping(text: &'a str, is_row: Keep) -> Self {
        Self::open(text, false, is_row)
    }

    /// For a text of cells, such as a map or a board. Empty lines and rules may be rows, and stay.
    ///
    /// A cell may be a comment sign, so a comment must have a word. `are_cells` is asked about each
    /// comment, from its sign on, and can keep it.
    pub(crate) fn of_cells(text: &'a str, are_cells: Keep) -> Self {
        Self::open(text, true, are_cells)
    }

    fn open(text: &'a str, has_cells: bool, is_content: Keep) -> Self {
        let mut lines = Self { rest: text, number: 0, has_cells, is_content, separator: None };
        lines.cut_closing_line();
        // Readers go over the first lines many times, so what is skipped above them is passed once.
        while let Some((line, rest)) = lines.rest.split_once('\n')
            && lines.content(line).is_none()
        {
            (lines.rest, lines.number) = (rest, lines.number + 1);
        }
        let mut after_first = lines.clone();
        let first = after_first.find(|line| !is_empty(line.text));
        match first.and_then(|line| declared_separator(line.text)) {
            Some(separator) => Self { separator: Some(separator), ..after_first },
            None => lines,
        }
    }

    fn cut_closing_line(&mut self) {
        let mut end = self.rest.len();
        for line in self.rest.split_inclusive('\n').rev() {
            end -= line.len();
            if let Some(last) = self.content(line).filter(|content| !is_empty(content)) {
                let words = bare(last).chars().map(|letter| narrow(letter).to_ascii_uppercase());
                if CLOSING_LINES.iter().any(|closing| closing.chars().eq(words.clone())) {
                    self.rest = &self.rest[..end];
                }
                return;
            }
        }
    }

    /// The lines from here up to where `later`, a clone that has gone further, stands.
    pub(crate) fn up_to(&self, later: &Self) -> Self {
        Self { rest: &self.rest[..self.rest.len() - later.rest.len()], ..self.clone() }
    }

    /// The lines that begin within the next `count` bytes.
    pub(crate) fn first_bytes(&self, count: usize) -> Self {
        let start = self.rest.floor_char_boundary(count);
        let end = self.rest[start..].find('\n').map_or(self.rest.len(), |at| start + at);
        Self { rest: &self.rest[..end], ..self.clone() }
    }

    /// The line without its comment, or `None` if it is skipped.
    fn content(&self, line: &'a str) -> Option<&'a str> {
        let comment = match has_sign(line) {
            // Most lines are settled by their first character.
            false if line.starts_with(|first: char| first.is_ascii_alphanumeric()) => {
                return Some(line);
            }
            false => None,
            true if self.has_cells => comment_among_cells(line),
            true => comment_among_names(line),
        };
        let content = match comment.filter(|&at| !(self.is_content)(&line[at..])) {
            // A spreadsheet puts quotes around a comment that has a comma.
            Some(at) if line[..at].trim().trim_matches('"').is_empty() => return None,
            Some(at) => line[..at].trim_end_matches(' '),
            None => line,
        };
        let is_skipped = !self.has_cells && (is_empty(content) || is_rule(content.trim()));
        (!is_skipped && !is_fence(content)).then_some(content)
    }
}

impl<'a, Keep: Fn(&str) -> bool + Copy> Iterator for Lines<'a, Keep> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut begins_block = false;
        while !self.rest.is_empty() {
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            self.rest = rest;
            self.number += 1;
            match self.content(line) {
                Some(text) => return Some(Line { number: self.number, text, begins_block }),
                None => begins_block = true,
            }
        }
        None
    }
}

/// The spreadsheet's error, such as `#REF!`, with which the text begins.
pub(crate) fn spreadsheet_error(text: &str) -> Option<&'static str> {
    let text = Some(text).filter(|text| text.starts_with('#'))?;
    SPREADSHEET_ERRORS.into_iter().find(|error| text.starts_with(error))
}

/// A horizontal rule, the border of a drawn table, or the line under Markdown's titles.
pub(crate) fn is_rule(text: &str) -> bool {
    text.chars().all(|mark| "|-:+=*_ ".contains(mark))
        && (text.starts_with('|')
            || ["---", "===", "***", "___"].iter().any(|run| text.contains(run)))
}

pub(crate) fn is_fence(text: &str) -> bool {
    text.trim()
        .strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

/// A line without the spaces, quotes and empty cells with which a spreadsheet surrounds its text.
fn bare(line: &str) -> &str {
    line.trim_matches(|mark: char| matches!(narrow(mark), ',' | ';' | '"') || mark.is_whitespace())
}

fn is_empty(line: &str) -> bool {
    bare(line).is_empty()
}

fn declared_separator(line: &str) -> Option<Separator> {
    let declared = line.trim_start().trim_start_matches('"').strip_prefix("sep=")?;
    let mut characters = declared.chars();
    Separator::named(characters.next()?).filter(|_| is_empty(characters.as_str()))
}

/// A quick test for what may begin a comment.
fn has_sign(line: &str) -> bool {
    line.bytes().fold(false, |found, byte| found | matches!(byte, b'#' | b'/' | b'%'))
}

/// The offsets of the comment signs in a line.
fn signs(line: &str) -> impl Iterator<Item = usize> {
    let candidates = line.bytes().enumerate().filter(|(_, byte)| b"#/%".contains(byte));
    candidates.map(|(at, _)| at).filter(|&at| {
        let rest = &line[at..];
        COMMENT_SIGNS.iter().any(|sign| rest.starts_with(sign)) && spreadsheet_error(rest).is_none()
    })
}

/// Whether a space follows the run of signs with which a comment begins.
fn is_set_apart(comment: &str) -> bool {
    comment.trim_start_matches(SIGN_CHARACTERS).starts_with(' ')
}

fn comment_among_names(line: &str) -> Option<usize> {
    let first = signs(line).next()?;
    let is_whole_line = match line[..first].trim_start_matches(' ') {
        // `%20` may be a name.
        "" => !line[first..].starts_with('%') || is_set_apart(&line[first..]),
        "\"" => is_set_apart(&line[first..]) && !bare(line).contains('"'),
        indent => indent.trim().is_empty() && is_set_apart(&line[first..]),
    };
    if is_whole_line {
        return Some(first);
    }
    let follows_number = |&at: &usize| {
        let before = line[..at].strip_suffix([' ', '\t']).unwrap_or_default().trim_end();
        before.trim_end_matches([')', ']', ',', ';']).ends_with(char::is_numeric)
    };
    let mut unquoted = fields::unquoted(line).map(|(at, _)| at).peekable();
    let is_unquoted = |&at: &usize| {
        while unquoted.next_if(|&other| other < at).is_some() {}
        unquoted.peek() == Some(&at)
    };
    // `5 %` is a number with a unit.
    let mut comments =
        signs(line).filter(|&at| !line[at..].starts_with('%')).filter(follows_number);
    comments.by_ref().filter(is_unquoted).find(|&at| is_set_apart(&line[at..]))
}

/// The comment begins with the last run of signs before the first word that follows any sign. An
/// earlier sign is a cell, as in `7 # 5 # the last row`.
fn comment_among_cells(line: &str) -> Option<usize> {
    // Rows are long and seldom have letters, so this test comes first.
    let has_letter = line.bytes().fold(false, |has_letter, byte| has_letter | (byte >= b'A'));
    if !has_letter {
        return None;
    }
    let first = signs(line).next()?;
    let letters = || line[first..].char_indices().filter(|(_, letter)| letter.is_alphabetic());
    // One Chinese character is a word.
    let word = letters().find(|&(at, letter)| {
        !letter.is_ascii() || line[first + at + 1..].starts_with(char::is_alphabetic)
    });
    // After a sign and a space, one letter will do, as in `# Q1`, `# 3x3` or `# A*`.
    let (word, _) = word.or_else(|| letters().next().filter(|_| is_set_apart(&line[first..])))?;
    let last = signs(line).take_while(|&at| at < first + word).last()?;
    Some(line[..last].trim_end_matches(SIGN_CHARACTERS).len())
}
