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
const MIN_TITLE_LETTERS: usize = 6;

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
    if is_as_wide_as_edges && table.lines.clone().count() < builder.names.count() {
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
    let (start, cause) = if !has_header
        && is_title(edges, begins_block(1) && !begins_block(2), builder)
    {
        (0, message!("edge-or-title"))
    } else if !has_header
        && lists_nodes(&edges[..first], &edges[first..], begins_block(first), builder)
    {
        (0, message!("edges-or-nodes"))
    } else if last > 0 && lists_nodes(&edges[last..], &edges[..last], begins_block(last), builder) {
        (last, message!("edges-or-nodes"))
    } else {
        return Ok(());
    };
    Err(doubt(lines[start] as usize, cause))
}

/// Whether the first edge may be a title, such as `Romania map`: no other edge has its words, and it
/// is a block of its own, reads as a phrase, or stands above single letters or numbers.
fn is_title(edges: &[Edge], is_block: bool, builder: &GraphBuilder) -> bool {
    let [first, others @ ..] = edges else { return false };
    let name = |node| builder.names.get(node);
    let [source, target] = [first.source, first.target].map(name);
    let is_phrase =
        source.starts_with(char::is_uppercase) && target.starts_with(char::is_lowercase);
    !others.is_empty()
        && source.chars().count() + target.chars().count() >= MIN_TITLE_LETTERS
        && ends(others).all(|node| node != first.source && node != first.target)
        && (is_block || is_phrase || ends(others).all(|node| name(node).len() <= 2))
}

/// Whether `rows`, whose sources differ, may be a table of the nodes of the `others`.
fn lists_nodes(rows: &[Edge], others: &[Edge], is_block: bool, builder: &GraphBuilder) -> bool {
    let listed = HashSet::from_iter(rows.iter().map(|edge| edge.source));
    if !ends(others).all(|node| listed.contains(&node)) {
        return false;
    }
    let is_number = |node| number::is_attempted(builder.names.get(node));
    let has_point = |node| is_number(node) && builder.names.get(node).contains(['.', ',']);
    let targets = rows.iter().map(|edge| edge.target);
    if !listed.iter().any(|&node| is_number(node)) {
        // One row of three or more may have a slip.
        let values = targets.filter(|&node| is_number(node)).count();
        return values > 1 + usize::from(others.is_empty()) && values + 1 >= rows.len();
    }
    if rows.len() < 3 || !listed.iter().all(|&node| is_number(node)) {
        return false;
    }
    // Numbered nodes have such rows by chance, as in a chain, so it takes two of three signs:
    // they count up, they lead to numbers that are no nodes, and the edges name all of them.
    let has_decimals =
        targets.clone().any(has_point) && !listed.iter().any(|&node| has_point(node));
    let has_other_values =
        HashSet::from_iter(targets.filter(|node| !listed.contains(node))).len() > 1;
    let source_number = |edge: &Edge| builder.names.get(edge.source).parse::<u64>().ok();
    let has_rare_edge = rows.iter().any(|edge| edge.source == edge.target || edge.cost().0 == 0);
    let is_chain = rows.windows(2).all(|pair| pair[0].target == pair[1].source);
    let counts_up = rows.is_sorted_by_key(source_number) && (!is_chain || has_rare_edge);
    let named = HashSet::from_iter(ends(others)).len();
    let signs = [counts_up, has_other_values, named == listed.len()];
    // A list that is in the order of its sources throughout is one table.
    let is_apart = is_block || has_rare_edge || !builder.edges().is_sorted_by_key(source_number);
    has_decimals
        || is_apart && 2 * named > listed.len() && signs.iter().filter(|&&sign| sign).count() > 1
}

fn ends(edges: &[Edge]) -> impl Iterator<Item = NodeId> {
    edges.iter().flat_map(|edge| [edge.source, edge.target])
}

/// How many edges come before the first that repeats a source.
fn count_new_sources<'e>(edges: impl Iterator<Item = &'e Edge>) -> usize {
    let mut sources = HashSet::default();
    edges.take_while(|edge| sources.insert(edge.source)).count()
}
