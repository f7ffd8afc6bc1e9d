//! Graphs, estimates and positions that are written as rows of fields.

mod adjacency_list;
mod blocks;
mod columns;
mod edge_list;
mod matrix;
mod node_list;
mod notes;
mod spelling;

use super::Draft;
use crate::graph::{Format, GraphBuilder};
use crate::solve::notation::ReadError;
use crate::text::fields::Separator;
use crate::text::lines::Lines;
use crate::text::table::{Row, Table};
use crate::text::{LineError, foreign, message};
use blocks::Blocks;
use matrix::Matrix;
use notes::{MAX_NOTES, Notes};

/// `format` and `undirected` override what the text shows.
pub(super) fn read_graph(
    text: &str,
    format: Option<Format>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let table = Table::new(Lines::new(text));
    let is_matrix = match format {
        Some(format) => format == Format::Matrix,
        None => {
            check_format(text)?;
            matrix::is_matrix(&table)?
        }
    };
    let format = if is_matrix {
        read_matrix(table.clone(), undirected, draft)?
    } else {
        read_lists(table.clone(), format, undirected, draft)?
    };
    spelling::check(&table, 0, draft)?;
    if undirected.is_none() && !draft.builder.undirected {
        check_direction(table)?;
    }
    Ok(format)
}

/// Reads estimates and positions, for a draft that has its edges.
pub(super) fn read_nodes(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    check_format(text)?;
    let (table, mut notes) = (Table::new(Lines::new(text)), Notes::default());
    let known_count = draft.builder.names().count();
    if matrix::find_header(&table).is_some() {
        Matrix::new(table.clone(), &mut notes, draft)?.read_distances(draft)?;
    } else {
        node_list::read(table.clone(), &mut notes, draft)?;
    }
    notes.check(draft, |row| node_list::parse_for(row, &draft.builder).err())?;
    spelling::check(&table, known_count, draft)
}

fn check_format(text: &str) -> Result<(), LineError> {
    foreign::check(text).map_err(|error| error.and(message!("graph-formats")))
}

fn read_matrix(
    table: Table<'_>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let mut notes = Notes::default();
    Matrix::new(table, &mut notes, draft)?.read_edges(undirected, draft)?;
    notes.check(draft, |_| None)?;
    Ok(Format::Matrix)
}

/// Reads an edge list or an adjacency list, and any tables of nodes above or below it.
fn read_lists(
    table: Table<'_>,
    format: Option<Format>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let Blocks { edges, node_tables, mut notes } = Blocks::split(table, draft)?;
    let has_lists = match format {
        Some(Format::AdjacencyList) => true,
        // Between commas, a colon or an arrow is then part of a name.
        Some(_)
            if edges
                .sample()
                .any(|row| row.separator != Separator::Space && !row.ends_in_number(2)) =>
        {
            false
        }
        _ => adjacency_list::is_one(&edges),
    };
    let read_as = if has_lists {
        adjacency_list::read(edges, undirected, &mut notes, draft)?
    } else {
        edge_list::read(edges, format, &mut notes, draft)?;
        Format::EdgeList
    };
    for table in node_tables {
        check_node_table(&table, &draft.builder)?;
        node_list::read(table, &mut notes, draft)?;
    }
    notes.check(draft, |row| match has_lists {
        true => Some(message!("adjacency-form")),
        false => edge_list::parse(row).err(),
    })?;
    Ok(format.unwrap_or(read_as))
}

/// Refuses an untitled table of nodes that may as well be edges, since its numbers are all nodes.
fn check_node_table(table: &Table<'_>, builder: &GraphBuilder) -> Result<(), LineError> {
    let leads_to_node =
        |row: Row| row.filled().get(1).is_some_and(|name| builder.node(name).is_some());
    match table.clone().next() {
        Some(first) if table.clone().all(leads_to_node) => {
            Err(first.error(message!("edges-or-nodes")))
        }
        _ => Ok(()),
    }
}

/// Refuses a title that says that edges lead both ways, which the edges themselves do not show.
fn check_direction(table: Table<'_>) -> Result<(), LineError> {
    for row in table.take(MAX_NOTES).filter(|row| !row.ends_in_number(3)) {
        let text = row.text.to_lowercase();
        if ["undirected", "bidirectional", "无向", "双向"].iter().any(|word| text.contains(word))
        {
            return Err(row.error(message!("says-undirected")));
        }
    }
    Ok(())
}
