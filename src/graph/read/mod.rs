//! Graphs as people's files hold them. docs/graphs.md has the formats.

mod adjacency_list;
mod costs;
mod dot;
mod edge_list;
mod json;
mod matrix;
mod node_list;
mod nodes;
mod preamble;
mod titles;

use super::{Format, GraphBuilder, Names, NodeId};
use crate::search::decimal::{Decimal, Rounding};
use crate::solve::host::Host;
use crate::solve::notation::ReadError;
use crate::text::table::{Row, Table};
use crate::text::{Excerpt, LineError, Message, message, normalise_newlines, number};

/// What a text says, to which a request may add.
pub struct Draft<'a> {
    pub builder: GraphBuilder,
    /// Of two for a node, the later holds.
    pub estimates: Vec<(NodeId, Decimal)>,
    /// Each with its line. They are not looked into yet, since the request may override them.
    pub(crate) start: Option<(usize, String)>,
    pub(crate) goals: Option<(usize, String)>,
    pub(crate) strategy: Option<(usize, String)>,
    /// That of the costs, which an h must not contradict.
    unit: String,
    /// Edges, with their lines, that may instead name the start and the goal.
    possible_queries: Vec<(usize, [NodeId; 2])>,
    host: &'a mut dyn Host,
}

impl<'a> Draft<'a> {
    pub fn new(undirected: bool, host: &'a mut dyn Host) -> Self {
        let builder = GraphBuilder::new(undirected);
        Self {
            builder,
            estimates: Vec::new(),
            start: None,
            goals: None,
            strategy: None,
            unit: String::new(),
            possible_queries: Vec::new(),
            host,
        }
    }

    /// A reader calls this for each edge and node, with the memory that it holds besides.
    pub(crate) fn checkpoint(&mut self, reader_bytes: usize) -> Result<(), ReadError> {
        let bytes = self.builder.bytes() + size_of_val(&self.estimates[..]) + reader_bytes;
        self.host.hold(bytes).map_err(ReadError::Stopped)
    }

    /// Many assignments begin or end a file with the start and the goal, which is no edge.
    pub(crate) fn check_query(&self, start: NodeId, goals: &[NodeId]) -> Result<(), LineError> {
        let mut queries = self.possible_queries.iter();
        let query =
            queries.find(|(_, [source, target])| *source == start && goals.contains(target));
        query.map_or(Ok(()), |&(line, _)| Err(LineError { line, cause: message!("edge-or-query") }))
    }
}

/// `undirected` overrides what the text says.
pub fn graph(
    text: &str,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let text = &normalise_newlines(text.trim_start_matches('\u{feff}'));
    if dot::is_dot(text) {
        return dot::read(text, undirected, draft).map(|()| Format::Dot);
    }
    if let Some(document) = json::find(text) {
        return document.read_graph(draft).map(|()| Format::Json);
    }
    let table = Table::new(text)?;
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

/// Estimates and positions, for a draft that has its edges.
pub fn nodes(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let text = &normalise_newlines(text.trim_start_matches('\u{feff}'));
    match json::find(text) {
        Some(document) => document.read_nodes(draft),
        None => node_list::read(Table::new(text)?, draft),
    }
}

fn decimal(text: &str, rounding: Rounding) -> Result<Decimal, Message> {
    Decimal::from_f64(number::amount(text.trim())?, rounding).ok_or_else(|| {
        message!("number-too-large", text = Excerpt::of(text), limit = Decimal::LARGEST_INPUT)
    })
}

/// An h, which may be infinite.
fn estimate(text: &str) -> Result<Decimal, Message> {
    if number::is_infinity(text.trim()) {
        Ok(Decimal::INFINITY)
    } else {
        decimal(text, Rounding::Down)
    }
}
