//! Graphs as people's files hold them. docs/graphs.md has the formats.

mod costs;
mod dot;
mod json;
mod nodes;
mod tables;
mod titles;

use foldhash::HashSet;

use super::{Format, GraphBuilder, NodeId};
use crate::search::decimal::{Decimal, Rounding};
use crate::solve::host::Host;
use crate::solve::notation::ReadError;
use crate::text::{Excerpt, Message, message, normalise, number};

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
    /// The goals, from which a table of distances between all nodes gives h.
    pub request_goals: HashSet<NodeId>,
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
            request_goals: HashSet::default(),
            host,
        }
    }

    /// A reader calls this for each edge and node, with the memory that it holds besides.
    pub(crate) fn checkpoint(&mut self, reader_bytes: usize) -> Result<(), ReadError> {
        let bytes = self.builder.bytes() + size_of_val(&self.estimates[..]) + reader_bytes;
        self.host.hold(bytes).map_err(ReadError::Stopped)
    }
}

/// `format` and `undirected` override what the text shows.
pub fn graph(
    text: &str,
    format: Option<Format>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let text = &normalise(text);
    if dot::is_dot(text) {
        return dot::read(text, undirected, draft).map(|()| Format::Dot);
    }
    if let Some(document) = json::find(text) {
        return document.read_graph(draft).map(|()| Format::Json);
    }
    tables::read_graph(text, format, undirected, draft)
}

/// Estimates and positions, for a draft that has its edges.
pub fn nodes(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let text = &normalise(text);
    match json::find(text) {
        Some(document) => document.read_nodes(draft),
        None => tables::read_nodes(text, draft),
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
