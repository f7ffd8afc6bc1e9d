//! The third step of reading: rows of fields, as people type them and spreadsheets save them.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::fields::{self, BRACKETS, Separator};
use super::lines::{Line, Lines};
use super::{LineError, Message, number};

/// What holds for a whole table is judged from this many rows, within this many bytes.
const SAMPLE_ROWS: usize = 100;
const SAMPLE_BYTES: usize = 512 << 10;

pub(crate) type Fields<'a> = SmallVec<[Cow<'a, str>; 4]>;

pub(crate) struct Row<'a> {
    pub line: usize,
    /// Trimmed, and without a comment.
    pub text: &'a str,
    pub begins_block: bool,
    pub separator: Separator,
    pub fields: Fields<'a>,
}

impl Row<'_> {
    /// The fields that are not empty.
    pub(crate) fn filled(&self) -> SmallVec<[&str; 4]> {
        self.fields.iter().map(|field| &**field).filter(|field| !field.is_empty()).collect()
    }

    /// Whether it has `count` filled fields, of which the last is a number.
    pub(crate) fn ends_in_number(&self, count: usize) -> bool {
        let filled = self.filled();
        filled.len() == count && number::is_attempted(filled[count - 1])
    }

    pub(crate) fn error(&self, cause: Message) -> LineError {
        LineError { line: self.line, cause }
    }
}

/// An iterator over the rows of a text with names. It is cheap to clone.
///
/// Semicolons or bars separate throughout, or not at all. A line without them is split at its
/// commas and tabs, or else at its spaces, so that only a name with spaces needs commas.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub lines: Lines<'a>,
    /// Semicolons or bars, if the table uses those.
    separator: Option<Separator>,
    /// Some row is four or more fields between tabs, so tabs at a line's end are empty fields.
    has_tab_columns: bool,
    /// A bit for each column that is empty throughout the sample.
    empty_columns: u64,
}

impl<'a> Table<'a> {
    pub(crate) fn new(lines: Lines<'a>) -> Self {
        let declared = lines.separator;
        let mut table = Self { lines, separator: None, has_tab_columns: false, empty_columns: 0 };
        table.separator = declared.or_else(|| table.shared_separator());
        table.has_tab_columns =
            table.sample().any(|row| row.separator == Separator::Tab && row.fields.len() > 3);
        // In a single row, an empty field may be a name that is missing.
        if table.sample().nth(1).is_some() {
            let mut filled_columns = 0_u64;
            for row in table.sample() {
                for (column, field) in row.fields.iter().take(64).enumerate() {
                    filled_columns |= u64::from(!field.is_empty()) << column;
                }
            }
            table.empty_columns = !filled_columns;
        }
        table
    }

    /// The rows of other lines of the same text, which are split as these are.
    pub(crate) fn with_lines(&self, lines: Lines<'a>) -> Self {
        Self { lines, ..*self }
    }

    /// The rows from here up to where `later`, a clone that has gone further, stands.
    pub(crate) fn up_to(&self, later: &Self) -> Self {
        self.with_lines(self.lines.up_to(&later.lines))
    }

    pub(crate) fn sample(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        self.with_lines(self.lines.first_bytes(SAMPLE_BYTES)).take(SAMPLE_ROWS)
    }

    /// Whether it writes a number such as `2,5`, which settles `1,250` and casts doubt on `1.250`.
    pub(crate) fn has_decimal_commas(&self) -> bool {
        let is_plain = |row: &Row| matches!(row.separator, Separator::Space | Separator::Comma);
        let mut rows = self.sample().filter(|row| !is_plain(row));
        rows.any(|row| row.fields.iter().skip(1).any(|field| number::has_decimal_comma(field)))
    }

    /// A semicolon or a bar can also be part of a name, so the rows must show that it is not.
    fn shared_separator(&self) -> Option<Separator> {
        let count = self.sample().count();
        [Separator::Semicolon, Separator::Bar].into_iter().find(|&separator| {
            let matches = |character| separator.matches(character);
            let needs_it = |row: &Row| {
                let last = row.text.rsplit(matches).find(|field| !field.is_empty());
                (row.filled().len() != 2 && !row.ends_in_number(3))
                    || number::is_attempted(&fields::unquote(last.unwrap_or_default()))
                    || row.text.split(matches).skip(1).any(number::has_decimal_comma)
                    || row.fields.iter().any(|field| field.trim_matches(matches) != field)
            };
            let mut rows = self.sample().filter(|row| separator.is_in(row.text));
            2 * rows.clone().filter(needs_it).count() > count
                || rows.any(|row| row.fields.len() == 1)
        })
    }

    fn split(&self, line: Line<'a>) -> Row<'a> {
        let text = line.text.trim();
        let row = |separator, fields| Row {
            line: line.number,
            text,
            begins_block: line.begins_block,
            separator,
            fields,
        };
        if let Some((separator, fields)) =
            split_plain(line.text).filter(|_| self.separator.is_none())
        {
            return row(separator, fields);
        }
        // A row may be written as a program's tuple or statement.
        let tuple = fields::inside(text.strip_suffix(',').unwrap_or(text), &BRACKETS);
        let statement = text
            .strip_suffix(';')
            .filter(|statement| statement.ends_with(char::is_numeric) && !statement.contains(';'));
        let record = tuple.or(statement).unwrap_or(text);
        let separator = self.separator.filter(|separator| separator.is_in(record));
        let separator = match separator.unwrap_or_else(|| Separator::of_line(record)) {
            Separator::Space if self.has_tab_columns && line.text.ends_with("\t\t") => {
                Separator::Tab
            }
            separator => separator,
        };
        // A leading tab is an empty field.
        let record =
            if separator == Separator::Tab && tuple.is_none() { line.text } else { record };
        let mut fields = Fields::new();
        for (column, field) in fields::split(record, separator).enumerate() {
            match field {
                _ if field.is_empty() && column < 64 && self.empty_columns >> column & 1 == 1 => {}
                Cow::Borrowed(field) if tuple.is_some() => fields.push(fields::unquote(field)),
                field => fields.push(field),
            }
        }
        row(separator, fields)
    }
}

/// The fast path, for the usual rows: words with one space, tab or comma between each two. A space
/// may follow a comma.
fn split_plain(line: &str) -> Option<(Separator, Fields<'_>)> {
    let (mut fields, mut start, mut mark) = (Fields::new(), 0, None);
    for (at, character) in line.char_indices() {
        if matches!(character, 'a'..='z' | 'A'..='Z' | '0'..='9' | '.' | '-' | '_' | '>' | '一'..='鿿')
        {
            continue;
        }
        let is_mark = matches!(character, ' ' | ',' | '，' | '\t')
            && *mark.get_or_insert(character) == character;
        if is_mark && at > start && fields.len() < fields::MAX_FIELDS {
            fields.push(line[start..at].into());
        } else if (character, mark, at) != (' ', Some(','), start) {
            return None;
        }
        start = at + character.len_utf8();
    }
    fields.push(Some(&line[start..]).filter(|last| !last.is_empty())?.into());
    Some((mark.and_then(Separator::named).unwrap_or(Separator::Space), fields))
}

impl<'a> Iterator for Table<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        loop {
            let line = self.lines.next()?;
            let row = self.split(line);
            if row.fields.iter().any(|field| !field.is_empty()) {
                return Some(row);
            }
        }
    }
}
