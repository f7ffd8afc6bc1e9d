//! The rows around a text's records: titles, counts, and the start and the goal.
//!
//! Each may also be a record with a slip, so it is checked against the graph once that is read.

use super::COLONS;
use crate::graph::GraphBuilder;
use crate::graph::read::Draft;
use crate::solve::notation::ReadError;
use crate::text::lines::spreadsheet_error;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, did_you_mean, fields, fold, message};

/// The most notes in a row.
pub(super) const MAX_NOTES: usize = 10;
const START_LABELS: [&str; 6] = ["start", "start node", "source", "initial", "起点", "初始状态"];
const GOAL_LABELS: [&str; 8] =
    ["goal", "goals", "goal node", "end", "target", "destination", "终点", "目标"];

#[derive(Default)]
pub(super) struct Notes<'a> {
    rows: Vec<Row<'a>>,
    /// The number of rows in each table of records.
    row_counts: Vec<usize>,
    /// The line on which the last of those tables ends. No title or count stands below it.
    last_record: usize,
    /// The line of a header row, which shows that no record stands above it.
    pub header: usize,
    /// Whether the edges have costs, if the text is a list of them.
    pub has_costs: Option<bool>,
    /// The line of each edge of such a list.
    pub edge_lines: Vec<u32>,
}

impl<'a> Notes<'a> {
    pub(super) fn extend(&mut self, rows: impl IntoIterator<Item = Row<'a>>) {
        self.rows.extend(rows);
    }

    /// Takes the rows above the first record, if that comes soon.
    pub(super) fn take_until(
        &mut self,
        table: &mut Table<'a>,
        is_record: impl Fn(&Row<'a>) -> bool,
    ) {
        let count = table.clone().take(MAX_NOTES).position(|row| is_record(&row));
        self.extend(table.take(count.unwrap_or(0)));
    }

    /// Takes the rows above a header row, and moves the table past that.
    pub(super) fn take_above(&mut self, table: &mut Table<'a>, header: &Row<'a>) {
        self.extend(table.take_while(|row| row.line < header.line));
        self.header = self.header.max(header.line);
    }

    /// Reads each row of a table of records, and notes how many there are and where they end.
    pub(super) fn read_table(
        &mut self,
        table: Table<'a>,
        draft: &mut Draft<'_>,
        mut read: impl FnMut(&Row<'a>, &mut Draft<'_>) -> Result<(), Message>,
    ) -> Result<(), ReadError> {
        let mut count = 0;
        for row in table {
            read(&row, draft).map_err(|cause| row.error(cause))?;
            self.add_record(row.line, draft)?;
            count += 1;
        }
        self.add_count(count);
        Ok(())
    }

    /// Notes that a record stands on this line, and has added any edges that are new.
    pub(super) fn add_record(
        &mut self,
        line: usize,
        draft: &mut Draft<'_>,
    ) -> Result<(), ReadError> {
        self.last_record = self.last_record.max(line);
        self.edge_lines.resize(draft.builder.edges().len(), line as u32);
        draft.checkpoint(size_of_val(&self.edge_lines[..]))
    }

    /// Adds a number that a count may give.
    pub(super) fn add_count(&mut self, count: usize) {
        self.row_counts.push(count);
    }

    /// Gives the draft the start and the goal of rows such as `Start: S`, and refuses any note that
    /// may be a record with a slip. `fault` says why a row is no record.
    pub(super) fn finish(
        &self,
        draft: &mut Draft<'_>,
        fault: impl Fn(&Row<'a>, &GraphBuilder) -> Option<Message>,
    ) -> Result<(), LineError> {
        let mut others = Vec::new();
        for row in &self.rows {
            // `Source: the textbook` is a title, but `Start: Sibu` has a typo that must be reported.
            let names_node = |&(_, names): &(End, &str)| {
                let is_name = |name: &str| {
                    draft.builder.names.is_known(name)
                        || did_you_mean(name, draft.builder.names.iter()).is_some()
                };
                fields::split_at_commas(names)
                    .take(MAX_NOTES)
                    .chain([names.into()])
                    .any(|name| is_name(&name))
            };
            let (end, names) = match labelled_end(row.text).filter(names_node) {
                Some((End::Start, name)) => (&mut draft.origin.start, name),
                Some((End::Goal, names)) => (&mut draft.origin.goals, names),
                None => {
                    others.push(row);
                    continue;
                }
            };
            if let Some((line, _)) = end.replace((row.line, names.into())) {
                return Err(row.error(message!("end-twice", line)));
            }
        }
        let is_lone_node =
            |row: &Row| matches!(row.filled()[..], [name] if draft.builder.node(name).is_some());
        // One node alone may be what is left of an edge.
        let names_ends = self.has_costs == Some(true)
            && others.iter().filter(|row| is_lone_node(row)).count() > 1;
        for row in others.into_iter().filter(|row| !(names_ends && is_lone_node(row))) {
            let is_above_records = row.line < self.last_record;
            let cause = match counts(row) {
                Some(counts) if is_above_records => self.check_counts(row, &counts, draft).err(),
                _ if is_lone_node(row) => Some(message!("lone-node", name = Excerpt::of(row.text))),
                _ if is_above_records && self.is_title(row, draft) => None,
                _ => {
                    let cause =
                        fault(row, &draft.builder).unwrap_or_else(|| message!("data-or-title"));
                    Some(cause.and([message!("mark-title")]))
                }
            };
            cause.map_or(Ok(()), |cause| Err(row.error(cause)))?;
        }
        Ok(())
    }

    fn check_counts(
        &self,
        row: &Row<'_>,
        counts: &[usize],
        draft: &Draft<'_>,
    ) -> Result<(), Message> {
        let is_node = |number: &usize| draft.builder.node(&number.to_string()).is_some();
        let nodes = draft.builder.names.count();
        let all_agree = match counts {
            [_, _] if self.has_costs == Some(false) && counts.iter().all(is_node) => {
                return Err(message!("edge-or-counts"));
            }
            // Some numbered nodes may be on no edge.
            [first, second] => {
                (*first == nodes || is_node(&1) && (nodes..2 * nodes).contains(first))
                    && self.row_counts.contains(second)
            }
            _ => counts.iter().all(|count| *count == nodes || self.row_counts.contains(count)),
        };
        let (text, rows) = (Excerpt::of(row.text), self.row_counts[0]);
        if all_agree { Ok(()) } else { Err(message!("wrong-counts", text, nodes, rows)) }
    }

    /// A title names no node and does not end in a number. One that is plainly no record may do
    /// either: `Distances to G:`, `Week 3,,` from a spreadsheet, or `Week 3` above a header row.
    fn is_title(&self, row: &Row<'_>, draft: &Draft<'_>) -> bool {
        let is_name =
            |name: &str| draft.builder.node(name).is_some() || spreadsheet_error(name).is_some();
        let filled = row.filled();
        let (last, others) = filled.split_last().expect("a row has a field");
        if row.text.ends_with(COLONS) {
            true
        } else if row.line < self.header
            || others.is_empty() && [",,", ";;"].iter().any(|padding| row.text.ends_with(padding))
        {
            !filled.iter().take(2).any(|field| is_name(field))
        } else {
            let mut words = row.text.split(|character: char| !character.is_alphanumeric());
            !last.contains(char::is_numeric)
                && !filled.iter().any(|field| is_name(field))
                && !words.any(is_name)
        }
    }
}

/// The numbers of a row that has one or two whole numbers, and nothing else.
pub(super) fn counts(row: &Row<'_>) -> Option<Vec<usize>> {
    let filled = Some(row.filled()).filter(|filled| filled.len() <= 2)?;
    filled.iter().map(|field| field.parse().ok()).collect()
}

pub(super) enum End {
    Start,
    Goal,
}

/// Reads `Start: S` or `goal = G`.
pub(super) fn labelled_end(text: &str) -> Option<(End, &str)> {
    let (label, names) = text.split_once([':', '：', '='])?;
    match &*fold(label) {
        label if START_LABELS.contains(&label) => Some((End::Start, names.trim())),
        label => GOAL_LABELS.contains(&label).then_some((End::Goal, names.trim())),
    }
}
