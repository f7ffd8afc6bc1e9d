//! Reads graphs from text. docs/graphs.md and docs/graph-formats.md describe the formats.

mod attributed;
mod costs;
mod dimacs;
mod dot;
mod graphml;
mod json;
mod nodes;
mod source;
mod tables;
mod titles;
mod tree;

use foldhash::HashSet;

use super::{Format, GraphBuilder, NodeId, Origin};
use crate::search::decimal::{Decimal, Rounding};
use crate::solve::host::Host;
use crate::solve::notation::ReadError;
use crate::text::{Excerpt, Message, message, normalise, number};
use source::{Fault, Source};

/// [`Draft::hold`] makes a checkpoint after this many steps.
const STEPS_PER_CHECKPOINT: usize = 64;
/// This much new memory counts as a further step.
const BYTES_PER_STEP: usize = 1024;

/// A graph as far as it has been read. A request may add to what its text says.
pub struct Draft<'a> {
    pub builder: GraphBuilder,
    /// If a node has two estimates, the later one holds.
    pub estimates: Vec<(NodeId, Decimal)>,
    pub(crate) origin: Origin,
    /// The unit of the costs, which an h must not contradict.
    unit: String,
    /// The goals, from which a table of distances between all nodes gives h.
    pub request_goals: HashSet<NodeId>,
    /// Whether such a table was read.
    pub(crate) has_distance_table: bool,
    /// The memory that [`Self::hold`] has counted, and its steps since the last checkpoint.
    held_bytes: usize,
    steps: usize,
    host: &'a mut dyn Host,
}

impl<'a> Draft<'a> {
    pub fn new(undirected: bool, host: &'a mut dyn Host) -> Self {
        let builder = GraphBuilder::new(undirected);
        Self {
            builder,
            estimates: Vec::new(),
            origin: Origin::default(),
            unit: String::new(),
            request_goals: HashSet::default(),
            has_distance_table: false,
            held_bytes: 0,
            steps: 0,
            host,
        }
    }

    /// A reader calls this for each edge and node, with the memory that it holds besides.
    pub(crate) fn checkpoint(&mut self, reader_bytes: usize) -> Result<(), ReadError> {
        let bytes = self.builder.bytes() + size_of_val(&self.estimates[..]) + reader_bytes;
        self.host.hold(bytes + self.held_bytes).map_err(ReadError::Stopped)
    }

    /// Counts a step of a parser, and the memory that it adds until the whole text has been read.
    fn hold(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.held_bytes += bytes;
        self.steps += 1 + bytes / BYTES_PER_STEP;
        if self.steps < STEPS_PER_CHECKPOINT {
            return Ok(());
        }
        self.steps = 0;
        self.checkpoint(0)
    }
}

/// Reads a graph into the draft. `format` and `undirected` override what the text shows.
pub fn graph(
    text: &str,
    format: Option<Format>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<Format, ReadError> {
    let text = &normalise(text);
    let source = Source::new(text);
    let with_line = |fault: Fault| fault.with_line(|offset| source.line(offset));
    let format = match format.or_else(|| recognise(source)) {
        Some(Format::Dot) => {
            dot::read(source, undirected, draft).map_err(with_line).map(|()| Format::Dot)
        }
        Some(Format::GraphMl) => {
            graphml::read(source, undirected, draft).map_err(with_line).map(|()| Format::GraphMl)
        }
        Some(Format::Json) => json::read_graph(source, undirected, draft).map(|()| Format::Json),
        Some(Format::Dimacs) => dimacs::read_graph(text, draft).map(|()| Format::Dimacs),
        Some(Format::EdgeList | Format::AdjacencyList | Format::Matrix) | None => {
            tables::read_graph(text, format, undirected, draft)
        }
    };
    draft.held_bytes = 0;
    format
}

/// The format of a text whose beginning shows it. Any other text is a table.
fn recognise(source: Source<'_>) -> Option<Format> {
    if dot::is_dot(source.text) {
        Some(Format::Dot)
    } else if graphml::is_graphml(source.text) {
        Some(Format::GraphMl)
    } else if json::is_json(source.text) {
        Some(Format::Json)
    } else {
        dimacs::is_dimacs(source.text).then_some(Format::Dimacs)
    }
}

/// Reads estimates and positions into a draft that has its edges.
pub fn nodes(text: &str, draft: &mut Draft<'_>) -> Result<(), ReadError> {
    let text = &normalise(text);
    let source = Source::new(text);
    let read = match recognise(source) {
        Some(Format::Json) => json::read_nodes(source, draft),
        Some(Format::Dimacs) => dimacs::read_nodes(text, draft),
        _ => tables::read_nodes(text, draft),
    };
    draft.held_bytes = 0;
    read
}

fn decimal(text: &str, rounding: Rounding) -> Result<Decimal, Message> {
    Decimal::from_f64(number::amount(text.trim())?, rounding).ok_or_else(|| {
        message!("number-too-large", text = Excerpt::of(text), limit = Decimal::LARGEST_INPUT)
    })
}

/// Reads an h, which may be infinite.
fn estimate(text: &str) -> Result<Decimal, Message> {
    if number::is_infinity(text.trim()) {
        Ok(Decimal::INFINITY)
    } else {
        decimal(text, Rounding::Down)
    }
}
