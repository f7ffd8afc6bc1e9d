//! Refuses rows that were read as edges but may be something else, and the reverse.
//!
//! `A 3 4` is both an edge and a position. What tells them apart is that a table of nodes has one
//! row for each node, so these checks run once the edges are read.

use foldhash::HashSet;

use super::{columns, node_list};
use crate::graph::read::titles::Role;
use crate::graph::{Edge, GraphBuilder, NodeId};
use crate::text::table::{Row, Table};
use crate::text::{LineError, Message, message, number};

/// A shorter first row, such as `A B`, is no title.
const MIN_TITLE_BYTES: usize = 8;

fn doubt(line: usize, cause: Message) -> LineError {
    LineError { line, cause }.and(message!("name-edge-list"))
}

/// Refuses a table of nodes without a header row, if its rows may as well be edges.
pub(super) fn check_node_table(
    table: &Table<'_>,
    has_costs: bool,
    builder: &GraphBuilder,
) -> Result<(), LineError> {
    let Some(first) = table.clone().next().filter(|row| !columns::is_node_header(row)) else {
        return Ok(());
    };
    let leads_to_node =
        |row: Row| row.filled().get(1).is_some_and(|name| builder.node(name).is_some());
    let has_h =
        node_list::parse_for(&first, builder).is_ok_and(|record| record.get(Role::H).is_some());
    let is_as_wide_as_edges = has_costs != has_h;
    if is_as_wide_as_edges && table.lines.clone().count() < builder.names().count() {
        Err(doubt(first.line, message!("edges-or-nodes")))
    } else if table.clone().all(leads_to_node) {
        Err(first.error(message!("edges-or-nodes")))
    } else {
        Ok(())
    }
}

/// Refuses edges that begin with what may be a title, or begin or end with what may be a table of
/// nodes. `lines` has the line of each edge. Below a header row, the first rows are surely edges.
pub(super) fn check_edges(
    lines: &[u32],
    has_header: bool,
    builder: &GraphBuilder,
) -> Result<(), LineError> {
    let edges = builder.edges();
    let begins_block =
        |index: usize| (1..lines.len()).contains(&index) && lines[index] > lines[index - 1] + 1;
    let first = count_new_sources(edges.iter());
    let last = edges.len() - count_new_sources(edges.iter().rev());
    let (start, cause) =
        if !has_header && begins_block(1) && !begins_block(2) && is_title(edges, builder) {
            (0, message!("edge-or-title"))
        } else if !has_header
            && lists_nodes(&edges[..first], &edges[first..], begins_block(first), builder)
        {
            (0, message!("edges-or-nodes"))
        } else if last > 0
            && lists_nodes(&edges[last..], &edges[..last], begins_block(last), builder)
        {
            (last, message!("edges-or-nodes"))
        } else {
            return Ok(());
        };
    Err(doubt(lines[start] as usize, cause))
}

/// Whether the first edge joins two words that no other edge has, as `Romania map` does.
fn is_title(edges: &[Edge], builder: &GraphBuilder) -> bool {
    let words = [edges[0].source, edges[0].target];
    words.iter().map(|&node| builder.names().get(node).len()).sum::<usize>() >= MIN_TITLE_BYTES
        && ends(&edges[1..]).all(|node| !words.contains(&node))
}

/// Whether `rows`, whose sources differ, may be a table of the nodes of the `others`.
fn lists_nodes(rows: &[Edge], others: &[Edge], is_block: bool, builder: &GraphBuilder) -> bool {
    let listed = HashSet::from_iter(rows.iter().map(|edge| edge.source));
    if !ends(others).all(|node| listed.contains(&node)) {
        return false;
    }
    let is_number = |node| number::is_attempted(builder.names().get(node));
    let has_point = |node| is_number(node) && builder.names().get(node).contains(['.', ',']);
    let targets = rows.iter().map(|edge| edge.target);
    if !listed.iter().any(|&node| is_number(node)) {
        // One row of three or more may have a slip.
        let values = targets.filter(|&node| is_number(node)).count();
        return values > 1 + usize::from(others.is_empty()) && values + 1 >= rows.len();
    }
    // Numbered nodes have such rows by chance, as in a chain, so something more must show it.
    let has_decimals =
        targets.clone().any(has_point) && !listed.iter().any(|&node| has_point(node));
    let has_odd_values = HashSet::from_iter(targets.filter(|node| !listed.contains(node))).len()
        > 1
        || rows.iter().any(|edge| edge.cost().0 == 0);
    let has_several_sources = others.iter().any(|edge| edge.source != others[0].source);
    let names_most = 2 * HashSet::from_iter(ends(others)).len() > listed.len();
    rows.len() > 2
        && listed.iter().all(|&node| is_number(node))
        && (has_decimals || names_most && (is_block || has_odd_values && has_several_sources))
}

fn ends(edges: &[Edge]) -> impl Iterator<Item = NodeId> {
    edges.iter().flat_map(|edge| [edge.source, edge.target])
}

/// How many edges come before the first that repeats a source.
fn count_new_sources<'e>(edges: impl Iterator<Item = &'e Edge>) -> usize {
    let mut sources = HashSet::default();
    edges.take_while(|edge| sources.insert(edge.source)).count()
}
