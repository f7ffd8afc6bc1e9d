//! The rows of a text with one record a line, as people type it and spreadsheets save it.

use std::borrow::Cow;
use std::str::Lines;

use smallvec::SmallVec;

use super::fields::{self, Separator};
use super::{LineError, Message, message, number};

/// What holds for a whole text is judged from this many rows.
const SAMPLE_ROWS: usize = 100;
pub(crate) const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('（', '）')];
const SHARED_SEPARATORS: [Separator; 2] = [Separator::Semicolon, Separator::Bar];
/// A row that begins with one of these has a broken cell, and is no comment.
pub(crate) const SPREADSHEET_ERRORS: [&str; 7] =
    ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NULL!", "#NUM!"];

pub(crate) type Fields<'a> = SmallVec<[Cow<'a, str>; 4]>;

pub(crate) struct Row<'a> {
    pub line: usize,
    /// Trimmed, and without a comment.
    pub text: &'a str,
    pub separator: Separator,
    pub fields: Fields<'a>,
}

impl Row<'_> {
    pub(crate) fn filled(&self) -> SmallVec<[&str; 4]> {
        self.fields.iter().map(|field| &**field).filter(|field| !field.is_empty()).collect()
    }

    /// Whether it is `count` fields, of which the last is a number.
    pub(crate) fn ends_in_number(&self, count: usize) -> bool {
        let filled = self.filled();
        filled.len() == count && number::is_attempted(filled[count - 1])
    }

    pub(crate) fn error(&self, cause: Message) -> LineError {
        LineError { line: self.line, cause }
    }
}

/// An iterator over the rows, which is cheap to clone.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    lines: Lines<'a>,
    line: usize,
    /// For the lines that have it. Any other line has its own.
    separator: Option<Separator>,
    /// Some row is four or more fields between tabs, so tabs at a line's end are empty fields.
    has_tab_columns: bool,
    /// A bit for each column that is empty throughout the sample.
    empty_columns: u64,
}

impl<'a> Table<'a> {
    pub(crate) fn new(text: &'a str) -> Result<Self, LineError> {
        let mut table = Self {
            lines: text.lines(),
            line: 0,
            separator: None,
            has_tab_columns: false,
            empty_columns: 0,
        };
        if let Some(row) = table.clone().next()
            && let Some(named) = row.text.trim_matches('"').strip_prefix("sep=")
        {
            table.next();
            table.separator = SHARED_SEPARATORS.into_iter().find(|it| it.is_in(named));
        }
        table.separator = table.separator.or_else(|| table.shared_separator());
        table.has_tab_columns =
            table.sample().any(|row| row.separator == Separator::Tab && row.fields.len() > 3);
        let filled_columns = table.sample().map(|row| {
            let filled = row.fields.iter().take(64).map(|field| u64::from(!field.is_empty()));
            filled.enumerate().map(|(column, bit)| bit << column).sum::<u64>()
        });
        let (count, filled) = filled_columns.fold((0, 0), |(count, all), it| (count + 1, all | it));
        // In a single row, an empty field may be a name that is missing.
        table.empty_columns = if count > 1 { !filled } else { 0 };
        // Its row would otherwise pass for a comment.
        let mut errors = text.match_indices('#').filter_map(|(at, _)| {
            let error = SPREADSHEET_ERRORS.iter().find(|it| text[at..].starts_with(**it))?;
            (at == 0 || text[..at].ends_with('\n')).then_some((at, error))
        });
        errors.next().map_or(Ok(table), |(at, error)| {
            let line = 1 + text[..at].matches('\n').count();
            Err(LineError { line, cause: message!("spreadsheet-error", error) })
        })
    }

    pub(crate) fn sample(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        self.clone().take(SAMPLE_ROWS)
    }

    /// Whether it writes a number such as `2,5`, which settles `1,250` and casts doubt on `1.250`.
    pub(crate) fn has_decimal_commas(&self) -> bool {
        let is_plain = |row: &Row| matches!(row.separator, Separator::Space | Separator::Comma);
        let mut rows = self.sample().filter(|row| !is_plain(row));
        rows.any(|row| row.fields.iter().skip(1).any(|field| number::has_decimal_comma(field)))
    }

    /// A semicolon or a bar can also be part of a name, so most rows must show that it is not.
    fn shared_separator(&self) -> Option<Separator> {
        let count = self.sample().count();
        SHARED_SEPARATORS.into_iter().find(|&separator| {
            let matches = |it| separator.matches(it);
            let mut rows = self.sample().filter(|row| separator.is_in(row.text));
            let votes = rows.clone().filter(|row| {
                let last = row.text.rsplit(matches).find(|it| !it.is_empty()).unwrap_or_default();
                (row.filled().len() != 2 && !row.ends_in_number(3))
                    || number::is_attempted(&fields::unquote(last))
                    || row.text.split(matches).skip(1).any(number::has_decimal_comma)
                    || row.fields.iter().any(|field| field.trim_matches(matches) != field)
            });
            2 * votes.count() > count || rows.any(|row| row.fields.len() == 1)
        })
    }

    fn split(&self, line: &'a str) -> Option<Row<'a>> {
        let line = line.trim_start_matches('\u{feff}');
        let text = without_comment(line.trim());
        if text.is_empty() || is_rule(text) {
            return None;
        }
        let tuple = fields::inside(text.strip_suffix(',').unwrap_or(text), &BRACKETS);
        // A line may end as a statement does.
        let statement =
            text.strip_suffix(';').filter(|it| it.ends_with(char::is_numeric) && !it.contains(';'));
        let record = tuple.or(statement).unwrap_or(text);
        let separator = self.separator.filter(|it| it.is_in(record));
        let separator = match separator.unwrap_or_else(|| Separator::of(record)) {
            Separator::Space if self.has_tab_columns && line.ends_with("\t\t") => Separator::Tab,
            separator => separator,
        };
        let record = match separator {
            // A leading tab is an empty field.
            Separator::Tab if tuple.is_none() => without_comment(line),
            Separator::Bar => {
                record.strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(record)
            }
            _ => record,
        };
        let mut fields = Fields::new();
        for (column, field) in fields::split(record, separator).enumerate() {
            if !field.is_empty() || column >= 64 || self.empty_columns >> column & 1 == 0 {
                fields.push(if tuple.is_some() { fields::strip_apostrophes(field) } else { field });
            }
        }
        let is_filled = fields.iter().any(|field| !field.is_empty());
        is_filled.then_some(Row { line: self.line, text, separator, fields })
    }
}

impl<'a> Iterator for Table<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        loop {
            let line = self.lines.next()?;
            self.line += 1;
            let Some(row) = self.split(line) else { continue };
            let is_last = || self.lines.clone().all(|line| self.split(line).is_none());
            return (!is_closing_line(row.text) || !is_last()).then_some(row);
        }
    }
}

pub(crate) fn is_closing_line(line: &str) -> bool {
    let words = line.trim_matches([' ', '\t', ',', ';', '"']);
    ["END", "EOF", "END OF FILE", "END OF INPUT"].iter().any(|it| it.eq_ignore_ascii_case(words))
}

/// A comment is a whole line, or follows a number with a space on either side of its `#`.
fn without_comment(line: &str) -> &str {
    if !line.contains('#') {
        return line;
    }
    let comment = fields::unquoted(line).find(|&(at, character)| {
        let (before, after) = line.split_at(at);
        character == '#'
            && (at == 0
                || before.ends_with(char::is_whitespace)
                    && after.starts_with("# ")
                    && before.trim_end().ends_with(char::is_numeric))
    });
    comment.map_or(line, |(at, _)| line[..at].trim_end())
}

/// A line under a title, or a code fence, as in Markdown.
pub(crate) fn is_rule(text: &str) -> bool {
    text.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphanumeric))
        || text.chars().all(|it| "|-:+= ".contains(it))
            && (text.starts_with('|') || text.contains("---") || text.contains("==="))
}
