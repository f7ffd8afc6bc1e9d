//! Graphs, estimates and positions that are written as rows of fields.

mod adjacency_list;
mod ambiguity;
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

const COLONS: [char; 2] = [':', '：'];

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
        read_lists(table.clone(), format, undirected, false, draft)?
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
    let known_count = draft.builder.names.count();
    if matrix::find_header(&table).is_some() {
        Matrix::new(table.clone(), &mut notes, draft)?.read_distances(draft)?;
    } else {
        node_list::read(table.clone(), &mut notes, draft)?;
    }
    notes.finish(draft, |row, builder| node_list::parse_for(row, builder).err())?;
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
    notes.finish(draft, |_, _| None)?;
    Ok(Format::Matrix)
}

/// Reads an edge list or an adjacency list, and any tables of nodes above or below it.
fn read_lists(
    table: Table<'_>,
    format: Option<Format>,
    undirected: Option<bool>,
    needs_headers: bool,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let Blocks { edges, node_tables, mut notes } =
        Blocks::split(table.clone(), needs_headers, draft)?;
    // In a named edge list, a colon or an arrow between commas is part of a name.
    let has_commas = |row: Row| row.separator != Separator::Space && !row.ends_in_number(2);
    let has_lists = match format {
        Some(Format::AdjacencyList) => true,
        Some(_) if edges.sample().any(has_commas) => false,
        _ => adjacency_list::is_one(&edges),
    };
    let read_as = if has_lists {
        adjacency_list::read(edges, undirected, &mut notes, draft)?
    } else {
        edge_list::read(edges, &mut notes, draft)?;
        Format::EdgeList
    };
    if format.is_none() {
        ambiguity::check_edges(&notes.edge_lines, notes.header > 0, &draft.builder)?;
    }
    let has_costs = notes.has_costs == Some(true);
    let doubt = node_tables
        .iter()
        .find_map(|nodes| ambiguity::check_node_table(nodes, has_costs, &draft.builder).err());
    // Naming the format says that doubtful rows are edges.
    if doubt.is_some() && format.is_some() && !needs_headers {
        draft.builder = GraphBuilder::new(draft.builder.undirected);
        return read_lists(table, format, undirected, true, draft);
    }
    node_tables.into_iter().try_for_each(|nodes| node_list::read(nodes, &mut notes, draft))?;
    notes.finish(draft, |row, _| match has_lists {
        true => Some(message!("adjacency-form")),
        false => edge_list::parse(row).err(),
    })?;
    // A slip in one row also makes its table doubtful, so any slip is reported first.
    doubt.map_or(Ok(format.unwrap_or(read_as)), |doubt| Err(doubt.into()))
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
