//! A trace as a table under a row of titles: as a spreadsheet saves it, in Markdown, or lined up.

use std::hash::Hash;

use csv::{ReaderBuilder, Trim};

use super::listing::split_lists;
use super::rows::{Row, Rows};
use super::title::{Title, state_column};
use super::values::Term;
use super::{Listings, Reader, Unread, aligned, at_line};
use crate::text::{Excerpt, Message, Phrase, message, number, spreadsheet};

const MAX_TITLE_LINE: usize = 100;
/// Of those that are equally frequent in the title row, the last is the delimiter.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];

/// Where the titles are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Heading {
    /// A state's title alone may be a caption, such as "Expanded nodes", or a node's name.
    is_weak: bool,
    /// How many lines are above it.
    above: usize,
    /// `None` where the columns are lined up.
    delimiter: Option<char>,
}

struct Column {
    name: Phrase,
    title: Title,
    /// Of the cells so far that are not empty.
    cell_count: usize,
    has_only_numbers: bool,
    counts_from_one: bool,
}

type Records<'a> = Box<dyn Iterator<Item = (usize, Vec<String>)> + 'a>;

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    pub(super) fn find_titles(&self, text: &str) -> Option<Heading> {
        let candidates =
            text.lines().take(MAX_TITLE_LINE).enumerate().filter_map(|(above, line)| {
                let delimiter = DELIMITERS.into_iter().max_by_key(|&it| line.matches(it).count());
                let delimiter = delimiter.filter(|&it| line.contains(it));
                let cells = title_cells(line, delimiter);
                let titles = Vec::from_iter(cells.iter().copied().map(Title::of));
                let has_list = titles.iter().any(|it| matches!(it, Title::List(_)));
                let state = state_column(&titles).map(|it| cells[it]);
                let is_weak = !titles
                    .iter()
                    .any(|it| matches!(it, Title::Value(_) | Title::Kind | Title::List(_)));
                let is_steps = || {
                    is_weak && state.is_some_and(|it| self.entry(it).is_ok())
                        || self.line(line, true).is_ok_and(|it| !it.is_empty())
                        || split_lists(line).is_some()
                        || cells.len() == 1
                            && line.contains([':', '：'])
                            && !line.trim_end().ends_with([':', '：'])
                };
                ((has_list || state.is_some()) && !is_steps()).then_some(Heading {
                    is_weak,
                    above,
                    delimiter,
                })
            });
        candidates.min()
    }

    /// Every line of the text ends in `\n`.
    pub(super) fn table(
        &self,
        text: &str,
        heading: &Heading,
        rows: &mut Rows<'_, S>,
    ) -> Result<(), Unread> {
        let Heading { above, delimiter, is_weak } = *heading;
        let text = &text[text.split_inclusive('\n').take(above).map(str::len).sum()..];
        let (title_line, rest) = text.split_once('\n').unwrap_or_default();
        let lines = || Vec::from_iter((above + 2..).zip(rest.lines()));
        let (titles, records): (Vec<String>, Records) = match delimiter {
            None if is_weak && title_cells(title_line, None).len() == 1 => {
                return self.lines(&lines(), rows);
            }
            None => {
                let titles = title_cells(title_line, None);
                let lists =
                    (0..titles.len()).filter(|&it| matches!(Title::of(titles[it]), Title::List(_)));
                let mut lines = lines();
                lines.retain(|it| {
                    !self.is_skipped(it.1)
                        || it.1.trim_start().starts_with('#') && it.1.starts_with("  ")
                });
                let records =
                    aligned::rows((title_line, titles.len()), &lines, &Vec::from_iter(lists));
                (titles.into_iter().map(String::from).collect(), Box::new(records.into_iter()))
            }
            Some(delimiter) => delimited(text, delimiter, above),
        };
        let mut columns =
            Vec::from_iter((1..).zip(titles.iter().map(String::as_str)).map(Column::new));
        let state = state_column(&Vec::from_iter(columns.iter().map(|it| it.title)));
        let mut records =
            records.filter(|(_, cells)| !self.is_skipped(&cells.join(","))).peekable();
        let mut read = || {
            while let Some((line, cells)) =
                records.next().filter(|_| !self.is_first_enough || rows.rows.is_empty())
            {
                let row = self.row((line, &cells), &mut columns, state, records.peek().is_none());
                row.map_err(|cause| at_line(line, cause))?.map_or(Ok(()), |row| rows.push(row))?;
            }
            Ok(())
        };
        let read = read();
        let checked = if self.is_first_enough { Ok(()) } else { check(&columns, state) };
        checked.map_err(|cause| at_line(above + 1, cause)).and(read)
    }

    /// `None` for another kind of event.
    fn row(
        &self,
        (line, cells): (usize, &[String]),
        columns: &mut [Column],
        state: Option<usize>,
        is_last: bool,
    ) -> Result<Option<Row<S>>, Phrase> {
        if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            return Err(message!("more-cells-than-titles").into());
        }
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let (mut kind, mut terms, mut lists) = (None, Vec::new(), Listings::NONE);
        for (index, column) in columns.iter_mut().enumerate() {
            match (column.title, column.add(cell(index))) {
                // Many leave the lists out once the goal is taken.
                (Title::List(_), cell) if is_last && state.is_some() && self.is_blank(cell) => {}
                (Title::List(list), cell) => {
                    lists.0[list as usize] = Some(self.listing(list, cell)?)
                }
                (_, "" | "-" | "–" | "—") => {}
                (Title::Value(label), cell) => terms.push(Term::new(label, cell)),
                (Title::Kind, cell) => kind = kind.or(Some(cell)),
                _ => {}
            }
        }
        if !kind.map_or(Ok(true), is_step)? {
            return Ok(None);
        }
        let cell = state.map_or("", cell);
        let node =
            match columns.iter().any(|it| matches!(it.title, Title::List(_))) && terms.is_empty() {
                true => self.node_beside_lists(cell),
                false if cell.is_empty() => Err(message!("row-without-node").into()),
                false => self.entry_or_path(cell).map(Some),
            };
        // In an export '1 is the node 1, even if there is a node '1 as well.
        let names = (kind.is_some() || node.is_err()).then(|| spreadsheet::unguarded(cell));
        let unguarded = names.iter().flatten().find_map(|name| self.entry(name).ok());
        let node = unguarded
            .map_or(node, |it| Ok(Some(it)))?
            .map(|it| self.add_values(it, terms))
            .transpose()?;
        // A remark under the table has neither.
        let is_remark = node.is_none()
            && cells.iter().filter(|it| !it.is_empty()).count() == 1
            && cells.len() == 1
            && state.is_some();
        if is_remark {
            Err(message!("row-without-node").into())
        } else {
            Ok(Some(Row { line, node, lists }))
        }
    }
}

fn title_cells(line: &str, delimiter: Option<char>) -> Vec<&str> {
    let cells = delimiter.map_or_else(|| aligned::titles(line), |it| line.split(it).collect());
    let words = Vec::from_iter(line.split_whitespace());
    let is_one_title = cells.len() != 1 || Title::of(line) != Title::Other;
    let is_known = |word: &&str| !matches!(Title::of(word), Title::Other | Title::List(_));
    if !is_one_title && words.iter().all(is_known) { words } else { cells }
}

/// The titles, and the records below them.
fn delimited(text: &str, delimiter: char, above: usize) -> (Vec<String>, Records<'_>) {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter as u8).flexible(true).trim(Trim::All).has_headers(false);
    let mut records = reader.from_reader(text.as_bytes()).into_records();
    // Markdown has no other way to break a line in a cell.
    let cell = move |it: &str| match delimiter {
        '|' => {
            ["<br>", "<br/>", "<br />"].iter().fold(it.to_owned(), |it, tag| it.replace(tag, "\n"))
        }
        _ => it.to_owned(),
    };
    let mut rows = std::iter::from_fn(move || {
        let cells = records.next()?.ok()?.iter().map(cell).collect();
        // A record's own position is that of the empty lines before it.
        Some((above + records.reader().position().line() as usize - 1, cells))
    });
    (rows.next().map(|it| it.1).unwrap_or_default(), Box::new(rows))
}

impl Column {
    fn new((number, title): (usize, &str)) -> Self {
        let name = match title {
            "" => message!("column", number).into(),
            _ => Excerpt::of(title).into(),
        };
        let title = Title::of(title);
        Self { name, title, cell_count: 0, has_only_numbers: true, counts_from_one: true }
    }

    fn add<'a>(&mut self, cell: &'a str) -> &'a str {
        if !cell.is_empty() {
            self.cell_count += 1;
            self.has_only_numbers &= number::is_attempted(cell);
            self.counts_from_one &= cell.parse() == Ok(self.cell_count);
        }
        cell
    }
}

/// Refuses titles that leave the values or the lists in doubt.
fn check(columns: &[Column], state: Option<usize>) -> Result<(), Message> {
    let mut graded = Vec::<&Column>::new();
    for (index, column) in columns.iter().enumerate() {
        if let Some(first) = graded.iter().find(|it| it.title == column.title) {
            let (first, second) = (first.name.clone(), column.name.clone());
            return Err(message!("titles-twice", first, second, name = column.title.name()));
        }
        graded.extend(matches!(column.title, Title::Value(_) | Title::List(_)).then_some(column));
        let is_unused =
            Some(index) != state && matches!(column.title, Title::Other | Title::State(_));
        if is_unused && column.has_only_numbers && !column.counts_from_one {
            return Err(message!("untitled-numbers", column = column.name.clone()));
        }
    }
    Ok(())
}

fn is_step(kind: &str) -> Result<bool, Message> {
    match kind.to_lowercase().replace([' ', '_'], "-").as_str() {
        "expanded" | "goal-reached" | "goal" => Ok(true),
        "generated" | "improved" | "reopened" | "discarded" | "pruned" | "bound-raised" => {
            Ok(false)
        }
        _ => Err(message!("no-event", kind = Excerpt::of(kind))),
    }
}
