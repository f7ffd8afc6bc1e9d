//! Graphs, estimates and positions that are written as rows of fields.

mod adjacency_list;
mod edge_list;
mod matrix;
mod node_list;
mod preamble;

use super::{Draft, costs, nodes, titles};
use crate::graph::{Format, Names};
use crate::solve::notation::ReadError;
use crate::text::lines::Lines;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, message};

pub(super) fn read_nodes(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    node_list::read(Table::new(Lines::new(text)), draft)
}

pub(super) fn read_graph(
    text: &str,
    _format: Option<Format>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let table = Table::new(Lines::new(text));
    let first_rows = Vec::from_iter(table.clone().take(titles::MAX_TITLE_ROWS));
    let format = if let Some(header) = matrix::find_header(&table) {
        matrix::read(table, header, undirected, draft).map(|()| Format::Matrix)
    } else if adjacency_list::is_one(&table) {
        adjacency_list::read(table, undirected, draft)
    } else {
        edge_list::read(table, draft).map(|()| Format::EdgeList)
    }?;
    check_no_break_spaces(text, draft.builder.names())?;
    if undirected.is_none() && !draft.builder.undirected {
        first_rows.iter().try_for_each(check_direction)?;
    }
    Ok(format)
}

/// A title may say what the edges themselves do not.
fn check_direction(row: &Row<'_>) -> Result<(), LineError> {
    let text = row.text.to_lowercase();
    let says_so =
        ["undirected", "bidirectional", "无向", "双向"].iter().any(|it| text.contains(it));
    if says_so && !row.ends_in_number(3) {
        return Err(row.error(message!("says-undirected")));
    }
    Ok(())
}

/// Text from a web page has them, and nothing on the screen tells the two names apart.
fn check_no_break_spaces(text: &str, names: &Names) -> Result<(), LineError> {
    let has_twin =
        |name: &&str| name.contains('\u{a0}') && names.find(&name.replace('\u{a0}', " ")).is_some();
    let Some(name) = names.iter().find(has_twin) else { return Ok(()) };
    let line = 1 + text.lines().position(|line| line.contains(name)).unwrap_or(0);
    Err(LineError { line, cause: message!("no-break-space", name = Excerpt::of(name)) })
}
