//! The shortest-path files of the 9th DIMACS challenge: arcs in `.gr`, and positions in `.co`.
//!
//! The specification is at <https://www.diag.uniroma1.it/challenge9/format.shtml>.

use smallvec::SmallVec;

use super::Draft;
use super::costs::Costs;
use crate::graph::{PositionScale, check_edge_count, check_node_count};
use crate::solve::notation::ReadError;
use crate::text::lines::Lines;
use crate::text::{Excerpt, LineError, Message, message, number};

/// What follows `p` in DIMACS's formats. Those for other problems are recognised to be refused.
const PROBLEMS: [&str; 7] = ["sp", "aux", "edge", "col", "max", "min", "cnf"];
/// One more field than any line may have.
const MAX_FIELDS: usize = 6;

/// The number and the fields of each line that is not a comment.
fn records(text: &str) -> impl Iterator<Item = (usize, SmallVec<[&str; MAX_FIELDS]>)> {
    let records = Lines::new(text)
        .map(|line| (line.number, line.text.split_whitespace().take(MAX_FIELDS).collect()));
    records.filter(|(_, fields): &(_, SmallVec<_>)| fields.first() != Some(&"c"))
}

/// Whether the text begins with a problem line. `p sp 3` alone is an edge between two nodes.
pub(super) fn is_dimacs(text: &str) -> bool {
    let first = Vec::from_iter(records(text).take(2).map(|(_, fields)| fields));
    let Some(["p", problem, ..]) = first.first().map(|fields| &fields[..]) else { return false };
    PROBLEMS.contains(problem) && first.iter().any(|fields| fields.len() > 3)
}

/// Reads a `.gr` file.
pub(super) fn read_graph(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let (line, header) = records(text).next().unwrap_or((1, SmallVec::new()));
    let [node_count, arc_count] = counts(&header).map_err(|cause| LineError { line, cause })?;
    let mut costs = Costs::default();
    read_body(text, line, arc_count, draft, |fields, draft| {
        let ["a", source, target, cost] = fields else { return Err(message!("dimacs-arc-form")) };
        let ends = [node_name(source, node_count)?, node_name(target, node_count)?];
        costs.add_edge(ends, Some(cost), "", draft)
    })?;
    for node in 1..=node_count {
        draft
            .builder
            .add_node(&node.to_string(), None)
            .map_err(|cause| LineError { line, cause })?;
        draft.hold(0)?;
    }
    Ok(())
}

/// Reads a `.co` file.
pub(super) fn read_nodes(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let (line, header) = records(text).next().unwrap_or((1, SmallVec::new()));
    let node_count = draft.builder.names.count();
    if header[..] != ["p", "aux", "sp", "co", &node_count.to_string()] {
        let cause = message!("dimacs-positions-header", node_count);
        return Err(LineError { line, cause }.into());
    }
    draft.builder.position_scale = PositionScale::Fit;
    read_body(text, line, node_count, draft, |fields, draft| {
        let ["v", node, x, y] = fields else { return Err(message!("dimacs-position-form")) };
        let name = node_name(node, node_count)?;
        draft.builder.names.require(name)?;
        let position = [number::read(x, false)?, number::read(y, false)?];
        draft.builder.add_node(name, Some(position)).map(drop)
    })
}

/// Gives `add` each line after the problem line, which has declared their number.
fn read_body(
    text: &str,
    problem_line: usize,
    declared: usize,
    draft: &mut Draft<'_>,
    mut add: impl FnMut(&[&str], &mut Draft<'_>) -> Result<(), Message>,
) -> Result<(), ReadError> {
    let mut count = 0;
    for (line, fields) in records(text).skip(1) {
        add(&fields, draft).map_err(|cause| LineError { line, cause })?;
        count += 1;
        draft.hold(0)?;
    }
    if count != declared {
        let cause = message!("dimacs-count", declared, count);
        return Err(LineError { line: problem_line, cause }.into());
    }
    Ok(())
}

/// The numbers of nodes and arcs that a problem line declares.
fn counts(header: &[&str]) -> Result<[usize; 2], Message> {
    match header {
        ["p", "sp", nodes, arcs] if let (Ok(nodes), Ok(arcs)) = (nodes.parse(), arcs.parse()) => {
            check_node_count(nodes).and(check_edge_count(arcs)).map(|()| [nodes, arcs])
        }
        ["p", "aux", "sp", "co", ..] => Err(message!("dimacs-only-positions")),
        _ => Err(message!("dimacs-no-problem")),
    }
}

/// A node's number without leading zeros, if it is in the declared range.
fn node_name(text: &str, node_count: usize) -> Result<&str, Message> {
    match text.parse() {
        Ok(node) if (1..=node_count).contains(&node) => Ok(text.trim_start_matches(['+', '0'])),
        _ => Err(message!("dimacs-node-range", text = Excerpt::of(text), node_count)),
    }
}
