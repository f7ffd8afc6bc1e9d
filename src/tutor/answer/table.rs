//! A trace as a table under a row of titles: as a spreadsheet saves it, in Markdown, or lined up.

use std::hash::Hash;

use csv::{ReaderBuilder, Trim};

use super::columns::Columns;
use super::heading::{Heading, title_cells};
use super::rows::{Row, Rows};
use super::title::Title;
use super::values::Term;
use super::{Entry, List, Listings, ReadError, Reader, aligned, at_line, vocabulary};
use crate::text::{Excerpt, Message, Phrase, message, spreadsheet};

type Records<'a> = Box<dyn Iterator<Item = (usize, Vec<String>)> + 'a>;

impl<S: Clone + Eq + Hash> Reader<'_, S> {
    /// Every line of the text ends in `\n`.
    pub(super) fn table(
        &self,
        text: &str,
        heading: &Heading,
        rows: &mut Rows<'_, S>,
    ) -> Result<(), ReadError> {
        let Heading { above, delimiter, is_weak } = *heading;
        let text = &text[text.split_inclusive('\n').take(above).map(str::len).sum()..];
        let (title_line, rest) = text.split_once('\n').unwrap_or_default();
        let (mut columns, records): (_, Records) = if let Some(delimiter) = delimiter {
            let (mut titles, records) = delimited(text, delimiter, above);
            // A spreadsheet may write thousands of empty columns.
            titles.truncate(titles.iter().rposition(|it| !it.is_empty()).map_or(0, |it| it + 2));
            (Columns::new(&titles), records)
        } else {
            let titles =
                Vec::from_iter(title_cells(title_line, None).into_iter().map(String::from));
            let (columns, mut lines) =
                (Columns::new(&titles), Vec::from_iter((above + 2..).zip(rest.lines())));
            if is_weak && titles.len() == 1 {
                return self.lines(&lines, rows);
            }
            // A list may go on in a line that begins with a name such as "#1".
            lines.retain(|it| {
                it.1.starts_with("  ") && it.1.contains('#') || !self.is_skipped(it.1)
            });
            let records =
                aligned::rows((title_line, titles.len()), &lines, &Vec::from_iter(columns.lists()));
            (columns, Box::new(records.into_iter()))
        };
        // Markdown's rule under the titles may be as short as `|-|-|`, which is a row anywhere else.
        let is_rule = |line, text: &str| {
            (line, delimiter) == (above + 2, Some('|')) && text.chars().all(|it| "-:,".contains(it))
        };
        let records = records.filter(|(line, cells)| {
            let text = cells.join(",");
            !is_rule(*line, &text) && !self.is_skipped(&text)
        });
        let mut records = records.peekable();
        let mut read = || {
            while let Some((line, cells)) =
                records.next().filter(|_| !self.is_first_enough || rows.rows.is_empty())
            {
                columns.add(&cells, |cell| self.listing(List::Open, cell).is_ok());
                let row = self.row((line, &cells), &columns, records.peek().is_none());
                row.map_err(|cause| at_line(line, cause))?.map_or(Ok(()), |row| rows.push(row))?;
            }
            Ok(())
        };
        let read = read();
        let checked = if self.is_first_enough { Ok(()) } else { columns.check() };
        checked.map_err(|cause| at_line(above + 1, cause)).and(read)
    }

    /// `None` for another kind of event.
    fn row(
        &self,
        (line, cells): (usize, &[String]),
        columns: &Columns,
        is_last: bool,
    ) -> Result<Option<Row<S>>, Phrase> {
        if cells.iter().skip(columns.all.len()).any(|cell| !cell.is_empty()) {
            return Err(message!("more-cells-than-titles").into());
        }
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let (mut kind, mut terms, mut lists) = (None, Vec::new(), Listings::NONE);
        for (index, column) in columns.all.iter().enumerate() {
            // Many leave the lists out once the goal is taken.
            let is_left_out = |cell| {
                self.is_blank(cell) || vocabulary::SUCCESS.has(cell) && self.entry(cell).is_err()
            };
            match (column.title, cell(index)) {
                (Title::List(_), cell)
                    if is_last && columns.state.is_some() && is_left_out(cell) => {}
                (Title::List(list), cell) => {
                    let listing = lists.0[list as usize].insert(self.listing(list, cell)?);
                    listing.entries.iter_mut().for_each(|entry| column.relabel(entry));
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
        let Some(state) = columns.state else { return Ok(Some(Row { line, node: None, lists })) };
        // A remark under a table has one cell.
        let may_lack_node = columns.lists().next().is_some() && terms.is_empty() && cells.len() > 1;
        let node = self.node_cell(cell(state), may_lack_node, kind.is_some())?.map(|mut node| {
            columns.all[state].relabel(&mut node);
            if let Some(path) = columns.path.and_then(|it| self.path_states(cell(it))) {
                node.ancestors = path;
                node.ancestors.pop_if(|last| *last == node.state);
            }
            self.add_values(node, terms)
        });
        Ok(Some(Row { line, node: node.transpose()?, lists }))
    }

    fn node_cell(
        &self,
        cell: &str,
        may_lack_node: bool,
        is_export: bool,
    ) -> Result<Option<Entry<S>>, Phrase> {
        let node = match cell {
            _ if may_lack_node => self.node_beside_lists(cell),
            "" => Err(message!("row-without-node").into()),
            _ => self.entry_or_path(cell).map(Some),
        };
        // In an export '1 is the node 1, even if there is a node '1 as well.
        let names = (is_export || node.is_err()).then(|| spreadsheet::unguarded(cell));
        names
            .iter()
            .flatten()
            .find_map(|name| self.entry(name).ok())
            .map_or(node, |it| Ok(Some(it)))
    }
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

fn is_step(kind: &str) -> Result<bool, Message> {
    match kind.to_lowercase().replace([' ', '_'], "-").as_str() {
        "expanded" | "goal-reached" | "goal" => Ok(true),
        "generated" | "improved" | "reopened" | "discarded" | "pruned" | "bound-raised" => {
            Ok(false)
        }
        _ => Err(message!("no-event", kind = Excerpt::of(kind))),
    }
}
