//! The rows above a text's records. Each must turn out to be a title, or a count that agrees.

use super::titles::MAX_TITLE_ROWS;
use crate::graph::GraphBuilder;
use crate::text::fields::Separator;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, message};

pub(crate) struct Preamble<'a> {
    rows: Vec<Row<'a>>,
    /// That of a row of titles below, which shows where the records begin.
    titles_separator: Option<Separator>,
}

impl<'a> Preamble<'a> {
    /// Takes the rows before the first record, if that comes soon.
    pub(crate) fn before(table: &mut Table<'a>, is_record: impl Fn(&Row<'a>) -> bool) -> Self {
        let count = table.clone().take(MAX_TITLE_ROWS).position(|row| is_record(&row));
        Self { rows: table.take(count.unwrap_or(0)).collect(), titles_separator: None }
    }

    /// Takes the row of titles too.
    pub(crate) fn above(table: &mut Table<'a>, titles: &Row<'a>) -> Self {
        Self {
            rows: table.take_while(|row| row.line < titles.line).collect(),
            titles_separator: Some(titles.separator),
        }
    }

    /// `cause` says why a row is no record.
    pub(crate) fn check(
        &self,
        builder: &GraphBuilder,
        record_count: usize,
        cause: impl Fn(&Row<'a>) -> Option<Message>,
    ) -> Result<(), LineError> {
        let (is_node, node_count) = (|name| builder.node(name).is_some(), builder.names().count());
        for row in &self.rows {
            let filled = row.filled();
            if let Ok(counts) =
                Result::<Vec<usize>, _>::from_iter(filled.iter().map(|it| it.parse()))
            {
                if counts.len() <= 2
                    && counts.iter().all(|it| [node_count, record_count].contains(it))
                {
                    continue;
                }
                let text = Excerpt::of(row.text);
                return Err(row.error(message!(
                    "wrong-counts",
                    text,
                    nodes = node_count,
                    rows = record_count
                )));
            }
            let (last, others) = filled.split_last().expect("a row has a field");
            let is_data = if let Some(separator) = self.titles_separator {
                let is_like_record = row.separator == separator
                    && others.len() > 1
                    && last.contains(char::is_numeric);
                is_like_record || others.iter().take(2).any(|it| builder.node(it).is_some())
            } else {
                // A spreadsheet pads a title with empty cells.
                let is_padded = others.is_empty() && row.text.ends_with([',', ';']);
                let mut words = row.text.split(|it: char| !it.is_alphanumeric());
                filled.iter().any(|it| builder.node(it).is_some())
                    || !is_padded && (last.contains(char::is_numeric) || words.any(is_node))
            };
            if is_data {
                let cause = cause(row).unwrap_or_else(|| message!("data-or-title"));
                return Err(row.error(cause.and([message!("mark-title")])));
            }
        }
        Ok(())
    }
}
