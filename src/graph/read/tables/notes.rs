//! The rows around a text's records: titles, counts, and the start and the goal.
//!
//! Each may also be a record with a slip, so it is checked against the graph once that is read.

use crate::graph::read::Draft;
use crate::solve::notation::ReadError;
use crate::text::lines::spreadsheet_error;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, message};

/// The most notes in a row.
pub(super) const MAX_NOTES: usize = 10;

#[derive(Default)]
pub(super) struct Notes<'a> {
    rows: Vec<Row<'a>>,
    /// The number of rows in each table of records.
    pub row_counts: Vec<usize>,
    /// The line on which the last of those tables ends. No title or count stands below it.
    pub last_record: usize,
    /// The line of a header row, which shows that no record stands above it.
    header: usize,
    /// Whether the edges have costs, if the text is a list of them.
    pub has_costs: Option<bool>,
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
            self.last_record = self.last_record.max(row.line);
            count += 1;
            draft.checkpoint(0)?;
        }
        self.row_counts.push(count);
        Ok(())
    }

    /// `fault` says why a row is no record.
    pub(super) fn check(
        &self,
        draft: &Draft<'_>,
        fault: impl Fn(&Row<'a>) -> Option<Message>,
    ) -> Result<(), LineError> {
        let is_lone_node =
            |row: &Row| matches!(row.filled()[..], [name] if draft.builder.node(name).is_some());
        // One node alone may be what is left of an edge.
        let names_ends = self.has_costs == Some(true)
            && self.rows.iter().filter(|row| is_lone_node(row)).count() > 1;
        for row in self.rows.iter().filter(|row| !(names_ends && is_lone_node(row))) {
            let is_above_records = row.line < self.last_record;
            let cause = match counts(row) {
                Some(counts) if is_above_records => self.check_counts(row, &counts, draft).err(),
                _ if is_lone_node(row) => Some(message!("lone-node", name = Excerpt::of(row.text))),
                _ if is_above_records && self.is_title(row, draft) => None,
                _ => {
                    let cause = fault(row).unwrap_or_else(|| message!("data-or-title"));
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
        let nodes = draft.builder.names().count();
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

    /// A title names no node and does not end in a number. Less is asked of one that ends in a
    /// colon or in a spreadsheet's empty cells, or stands above a header row.
    fn is_title(&self, row: &Row<'_>, draft: &Draft<'_>) -> bool {
        let is_name =
            |name: &str| draft.builder.node(name).is_some() || spreadsheet_error(name).is_some();
        let filled = row.filled();
        let (last, others) = filled.split_last().expect("a row has a field");
        if row.text.ends_with([':', '：']) {
            true
        } else if row.line < self.header
            || others.is_empty() && [",,", ";;"].iter().any(|padding| row.text.ends_with(padding))
        {
            !others.iter().take(2).any(|field| is_name(field))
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
