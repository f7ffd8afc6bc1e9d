//! The shortest-path files of the 9th DIMACS challenge: arcs in `.gr`, and positions in `.co`.
//!
//! The specification is at <https://www.diag.uniroma1.it/challenge9/format.shtml>.

use smallvec::SmallVec;

use super::Draft;
use super::costs::Costs;
use crate::graph::{PositionScale, check_edge_count, check_node_count};
use crate::solve::notation::ReadError;
use crate::text::lines::{Line, Lines};
use crate::text::{Excerpt, LineError, Message, message, number};

/// What follows `p` in DIMACS's formats. Those for other problems are recognised to be refused.
const PROBLEMS: [&str; 7] = ["sp", "aux", "edge", "col", "max", "min", "cnf"];
/// One more field than any line may have.
const MAX_FIELDS: usize = 6;

struct Record<'a> {
    line: Line<'a>,
    fields: SmallVec<[&'a str; MAX_FIELDS]>,
}

/// The lines that are not comments.
fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    Lines::new(text)
        .map(|line| Record {
            line,
            fields: line.text.split_whitespace().take(MAX_FIELDS).collect(),
        })
        .filter(|record| record.fields.first() != Some(&"c"))
}

/// Whether the text begins with a problem line. `p sp 3` alone is an edge between two nodes.
pub(super) fn is_dimacs(text: &str) -> bool {
    if !text.starts_with(['c', 'p']) {
        return false;
    }
    let first = Vec::from_iter(records(text).take(2).map(|record| record.fields));
    let Some(["p", problem, ..]) = first.first().map(|fields| &fields[..]) else { return false };
    PROBLEMS.contains(problem) && first.iter().any(|fields| fields.len() > 3)
}

/// Reads a `.gr` file, which its `.co` file may follow.
pub(super) fn read_graph(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let mut records = records(text).peekable();
    let header =
        records.next().ok_or(LineError { line: 1, cause: message!("dimacs-no-problem") })?;
    let [node_count, arc_count] = counts(&header).map_err(|cause| header.line.error(cause))?;
    let (mut costs, mut count) = (Costs::default(), 0);
    while let Some(record) = records.next_if(|record| record.fields.first() != Some(&"p")) {
        let mut add_arc = || {
            let ["a", source, target, cost] = record.fields[..] else {
                return Err(message!("dimacs-arc-form"));
            };
            let ends = [node_name(source, node_count)?, node_name(target, node_count)?];
            costs.add_edge(ends, Some(cost), "", draft)
        };
        add_arc().map_err(|cause| record.line.error(cause))?;
        count += 1;
        draft.checkpoint(0)?;
    }
    if count != arc_count {
        let cause = message!("dimacs-arc-count", declared = arc_count, count);
        return Err(header.line.error(cause).into());
    }
    if draft.builder.names().count() < node_count {
        for node in 1..=node_count {
            let added = draft.builder.add_node(&node.to_string(), None);
            added.map_err(|cause| header.line.error(cause))?;
            draft.checkpoint(0)?;
        }
    }
    read_positions(records, draft)
}

/// Reads a `.co` file.
pub(super) fn read_nodes(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    read_positions(records(text), draft)
}

fn read_positions<'a>(
    mut records: impl Iterator<Item = Record<'a>>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let Some(header) = records.next() else { return Ok(()) };
    let node_count = draft.builder.names().count();
    if !matches!(header.fields[..], ["p", "aux", "sp", "co", count] if count.parse() == Ok(node_count))
    {
        return Err(header.line.error(message!("dimacs-positions-header", node_count)).into());
    }
    let mut count = 0;
    for record in records {
        let mut add_position = || {
            let ["v", node, x, y] = record.fields[..] else {
                return Err(message!("dimacs-position-form"));
            };
            let name = node_name(node, node_count)?;
            draft.builder.require_node(name)?;
            draft.builder.add_node(name, Some([number::read(x, false)?, number::read(y, false)?]))
        };
        add_position().map_err(|cause| record.line.error(cause))?;
        count += 1;
        draft.checkpoint(0)?;
    }
    if count != node_count {
        let cause = message!("dimacs-position-count", declared = node_count, count);
        return Err(header.line.error(cause).into());
    }
    draft.builder.position_scale = PositionScale::Fit;
    Ok(())
}

/// The numbers of nodes and arcs that a problem line declares.
fn counts(header: &Record<'_>) -> Result<[usize; 2], Message> {
    if let ["p", "sp", nodes, arcs] = header.fields[..]
        && let (Ok(node_count), Ok(arc_count)) = (nodes.parse(), arcs.parse())
    {
        check_node_count(node_count).and(check_edge_count(arc_count))?;
        Ok([node_count, arc_count])
    } else if header.fields.starts_with(&["p", "aux", "sp", "co"]) {
        Err(message!("dimacs-only-positions"))
    } else {
        Err(message!("dimacs-no-problem"))
    }
}

/// A node's number without leading zeros, if it is in the declared range.
fn node_name(text: &str, node_count: usize) -> Result<&str, Message> {
    match text.parse() {
        Ok(node) if (1..=node_count).contains(&node) => Ok(text.trim_start_matches(['+', '0'])),
        _ => Err(message!("dimacs-node-range", text = Excerpt::of(text), node_count)),
    }
}
