//! A roster as teachers save it: a student a line, or a table with titles.

mod titles;

use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::{file_name::fold, files};
use crate::client::input::{self, Reader};
use crate::text::{Excerpt, Message, message, normalise};
use titles::Columns;

/// A class set has no more problems than this.
const MAX_STUDENTS: usize = 10_000;
/// The titles are within this many rows of the top.
const MAX_HEADING_ROWS: usize = 20;
const DELIMITERS: [u8; 5] = [b'\t', b',', b';', b'|', b' '];
/// The labels of rows that hold totals and the like, and no student.
const SUMMARY_ROWS: [&str; 6] = ["points possible", "total", "合计", "总计", "总人数", "平均分"];

/// A student has an id, a name, or both.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Student {
    pub id: String,
    pub name: String,
}

impl Student {
    pub(crate) fn label(&self) -> String {
        format!("{} {}", self.id, self.name).trim().to_owned()
    }
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

/// Students, each with the number of their line.
type Entries = Result<Vec<(u64, Student)>, Message>;

pub(crate) fn read(reader: Reader, path: &Path) -> Result<Vec<Student>, Message> {
    let students = files::read(reader, path).and_then(|text| parse(&text));
    students.map_err(|cause| message!("in-file", path = input::name(path), cause))
}

fn parse(text: &str) -> Result<Vec<Student>, Message> {
    let text = normalise(text).replace('，', ",").replace('；', ";");
    let text = text.replace(['\u{3000}', '\u{a0}'], " ").replace(['\u{feff}', '\u{200b}'], "");
    let headings = DELIMITERS.into_iter().rev().flat_map(|delimiter| {
        let top = rows(&text, delimiter).take(MAX_HEADING_ROWS).enumerate();
        let top = top.filter_map(move |(at, row)| Some((delimiter, at, Columns::of(&row.cells)?)));
        // One word of a name or a heading, as in "Student 1", is no row of titles.
        Vec::from_iter(top.filter(|(_, _, columns)| delimiter != b' ' || columns.count() > 1))
            .into_iter()
            .rev()
    });
    let entries = match headings.max_by_key(|(.., columns)| columns.count()) {
        Some((delimiter, at, columns)) => table(rows(&text, delimiter).skip(at), &columns)?,
        None => list(&text)?,
    };
    if entries.is_empty() {
        return Err(message!("roster-empty"));
    } else if entries.len() > MAX_STUDENTS {
        return Err(message!("roster-too-long", limit = MAX_STUDENTS));
    }
    let mut lines = HashMap::new();
    for &(line, Student { ref id, .. }) in
        entries.iter().filter(|(_, student)| !student.id.is_empty())
    {
        if id.to_uppercase().contains("E+") && id.parse::<f64>().is_ok() {
            return Err(message!("roster-rounded-id", line, id = Excerpt::of(id)));
        } else if let Some(first) = lines.insert(fold(id), line) {
            return Err(message!("roster-same-id", first, line, id = Excerpt::of(id)));
        }
    }
    Ok(entries.into_iter().map(|(_, student)| student).collect())
}

/// The rows of the text, without empty lines, comments, horizontal rules and code fences.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    // The text is in memory and is UTF-8, and rows may differ in length, so no record fails.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(move |record| {
        let cells = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty()).map(cell);
        // A record's position is that of the empty lines before it.
        let (line, at) = record
            .position()
            .map_or((0, 0), |position| (position.line(), position.byte() as usize));
        let skipped = text[at..].bytes().take_while(|&byte| byte == b'\n').count() as u64;
        Row { line: line + skipped, cells: cells.collect() }
    });
    rows.filter(|Row { cells, .. }| {
        let is_rule =
            cells.iter().all(|cell| cell.chars().all(|character| "-=: ".contains(character)));
        !is_rule && !["# ", "```", "sep="].iter().any(|&start| cells[0].starts_with(start))
    })
}

/// A cell's text, without the marks that keep a spreadsheet from taking an id for a number: `'007`,
/// `="007"`.
fn cell(text: &str) -> String {
    let text = text.trim();
    let quoted =
        text.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let guarded = text.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
    quoted.or(guarded).unwrap_or(text).trim().nfc().collect()
}

/// Reads a table whose first row has the titles.
fn table(mut rows: impl Iterator<Item = Row>, columns: &Columns) -> Entries {
    let Some(Row { line, cells: titles }) = rows.next() else { return Ok(Vec::new()) };
    if columns.are_repeated(&titles) {
        return Err(message!("roster-side-by-side", line));
    }
    let rows = Vec::from_iter(rows.filter(|row| row.cells != titles).take(2 * MAX_STUDENTS));
    let at = |row: &Row, column: usize| row.cells.get(column).cloned().unwrap_or_default();
    let id = columns.ids.iter().find(|&&column| rows.iter().any(|row| !at(row, column).is_empty()));
    let mut entries = Vec::new();
    for row in &rows {
        if row.cells.iter().skip(titles.len()).any(|cell| !cell.is_empty()) {
            return Err(message!("roster-too-many-cells", line = row.line));
        }
        let mut parts = Vec::from_iter(columns.names.iter().map(|&column| at(row, column)));
        let name = match parts.concat().chars().all(is_han) {
            true => String::from_iter(parts.drain(..).rev()),
            false => parts.join(" ").trim().to_owned(),
        };
        let student = Student { id: id.map(|&column| at(row, column)).unwrap_or_default(), name };
        let is_summary = |cell: &String| SUMMARY_ROWS.contains(&&*fold(cell));
        if student != Student::default() && !row.cells.iter().take(2).any(is_summary) {
            entries.push((row.line, checked(student, row.line)?));
        }
    }
    Ok(entries)
}

/// Reads a list with no titles, in which a line is a name, perhaps with an id before or after it.
fn list(text: &str) -> Entries {
    let delimiter = DELIMITERS[..4].iter().find(|delimiter| text.as_bytes().contains(delimiter));
    let mut entries = Vec::new();
    for Row { line, cells } in rows(text, *delimiter.unwrap_or(&b'\t')).take(2 * MAX_STUDENTS) {
        let filled =
            Vec::from_iter(cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()));
        let (id, name) = match filled[..] {
            [text] => split_id(without_number(text)),
            [id, name] | [name, id] if is_id(id, 1) && !is_id(name, 1) => (id, name.to_owned()),
            // "Smith, Alice".
            [family, given] if delimiter == Some(&b',') && !family.contains(is_han) => {
                ("", format!("{family}, {given}"))
            }
            _ => return Err(message!("roster-needs-titles", line)),
        };
        if has_more_than_a_name(&name) {
            return Err(message!("roster-needs-titles", line));
        }
        entries.push((line, checked(Student { id: id.into(), name }, line)?));
    }
    match &entries[..] {
        // A first line that alone has no id is a heading, or a row of unknown titles.
        [(line, first), (_, second), ..] if first.id.is_empty() && !second.id.is_empty() => {
            Err(message!("roster-needs-titles", line))
        }
        _ => Ok(entries),
    }
}

/// Refuses a student who spans lines, since an unclosed quote has then swallowed those after them.
fn checked(student: Student, line: u64) -> Result<Student, Message> {
    match student.label().contains('\n') {
        true => Err(message!("roster-open-quote", line)),
        false => Ok(student),
    }
}

/// Strips the "12." of a numbered list.
fn without_number(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let has_number = (1..=3).contains(&(text.len() - after_digits.len()));
    let rest = after_digits.strip_prefix(['.', '、', ')']).map(str::trim_start);
    rest.filter(|rest| has_number && rest.contains(char::is_alphabetic)).unwrap_or(text)
}

/// Splits a line into an id and a name. A short number is part of the name, as in "Group 2".
fn split_id(text: &str) -> (&str, String) {
    let splits = [text.split_once(' '), text.rsplit_once(' ').map(|(name, id)| (id, name))];
    let mut splits = splits.into_iter().flatten().chain([(text, "")]);
    let (id, name) = splits.find(|&(id, _)| is_id(id, 3)).unwrap_or(("", text));
    (id, name.trim().to_owned())
}

/// True for text such as `1 2021001 张三` or `张三 男`. A Chinese name has a space in it only if it
/// has two characters.
fn has_more_than_a_name(name: &str) -> bool {
    let chinese = Vec::from_iter(name.split_whitespace().filter(|word| word.chars().all(is_han)));
    name.split_whitespace().any(|word| is_id(word, 5))
        || chinese.len() > 1 && chinese.concat().chars().count() > 2
}

fn is_id(word: &str, min_digits: usize) -> bool {
    word.chars().all(|character| character.is_ascii_alphanumeric() || "-_.+/".contains(character))
        && word.chars().filter(char::is_ascii_digit).count() >= min_digits
}

pub(crate) fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}
