//! The nodes and edges that DOT statements make, before any of them is given a meaning.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Fault;
use super::attributes::{Key, ListId, Store};
use crate::graph::read::Draft;
use crate::graph::{Names, NodeId, check_edge_count, check_node_count};
use crate::text::message;

/// Groups and defaults multiply a text. This bounds the work that they can ask for.
const MAX_EXPANDED_BYTES: usize = 256 << 20;
/// What an edge counts for besides its names and values.
const EXPANDED_EDGE_BYTES: usize = 24;

#[derive(Default)]
pub(crate) struct Drawing {
    pub name: String,
    pub is_directed: bool,
    pub is_strict: bool,
    pub attributes: ListId,
    pub store: Store,
    pub names: Names,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The edges that a later statement can name again: those with a `key`, or all if it is strict.
    named_edges: HashTable<u32>,
    hasher: RandomState,
    expanded_bytes: usize,
}

pub(crate) struct Node {
    pub attributes: ListId,
    /// Where it is first named.
    pub offset: u32,
    /// It is never written in quotes.
    pub is_bare: bool,
    /// Of any edge, even an invisible one.
    pub is_end: bool,
}

pub(crate) struct Edge {
    pub ends: [NodeId; 2],
    pub attributes: ListId,
    pub offset: u32,
}

impl Drawing {
    /// A node takes the attributes of `new` only where it is first named.
    pub(crate) fn node(&mut self, name: &str, new: Node) -> Result<NodeId, Fault> {
        let (node, offset) = (self.names.find_or_add(name), new.offset);
        if let Some(known) = self.nodes.get_mut(node as usize) {
            known.is_bare &= new.is_bare;
            return Ok(node);
        }
        check_node_count(self.names.count()).map_err(|it| Fault::At(offset as usize, it))?;
        self.expand(self.expanded_size(new.attributes, name.len()), offset)?;
        self.nodes.push(new);
        Ok(node)
    }

    pub(crate) fn set_node(&mut self, node: NodeId, own: ListId, offset: u32) -> Result<(), Fault> {
        let attributes = &mut self.nodes[node as usize].attributes;
        *attributes = self.store.overlay(*attributes, own);
        self.expand(self.expanded_size(own, self.names.get(node).len()), offset)
    }

    /// An edge that is named again adds only its `own` attributes, without the defaults.
    pub(crate) fn edge(&mut self, edge: Edge, own: ListId) -> Result<(), Fault> {
        let [tail, head] = edge.ends.map(|node| self.names.get(node).len());
        let size = EXPANDED_EDGE_BYTES + tail + head;
        self.expand(size + self.expanded_size(edge.attributes, tail + head), edge.offset)?;
        let Self { store, edges, hasher, is_strict, is_directed, .. } = self;
        let key = store.get(own).text(Key::EdgeName);
        if *is_strict || !key.is_empty() {
            let key_of = |edge: &Edge| store.get(edge.attributes).text(Key::EdgeName);
            let identity = |edge: &Edge| {
                let [tail, head] = edge.ends;
                let ends = if *is_directed || tail < head { [tail, head] } else { [head, tail] };
                (ends, if *is_strict { "" } else { key_of(edge) })
            };
            let (wanted, of) = (identity(&edge), |&index: &u32| identity(&edges[index as usize]));
            let (is_it, hash) = (|it: &u32| of(it) == wanted, |it: &u32| hasher.hash_one(of(it)));
            let entry = self.named_edges.entry(hasher.hash_one(wanted), is_it, hash);
            let index = *entry.or_insert(edges.len() as u32).get();
            if let Some(first) = edges.get_mut(index as usize) {
                // Graphviz drops such an edge, or draws it if it is in another subgraph.
                if !key.is_empty() && key != key_of(first) {
                    return Err(Fault::At(edge.offset as usize, message!("dot-new-key")));
                }
                first.attributes = store.overlay(first.attributes, own);
                return Ok(());
            }
        }
        check_edge_count(edges.len() + 1).map_err(|it| Fault::At(edge.offset as usize, it))?;
        edge.ends.iter().for_each(|&node| self.nodes[node as usize].is_end = true);
        edges.push(edge);
        Ok(())
    }

    /// Any backslash may stand for names, as in `\N`.
    fn expanded_size(&self, attributes: ListId, name_bytes: usize) -> usize {
        let escapes = |text: &str| text.bytes().filter(|&byte| byte == b'\\').count();
        let size = |text: &str| text.len() + escapes(text) * name_bytes.max(self.name.len());
        self.store.get(attributes).texts().map(size).sum()
    }

    pub(crate) fn expand(&mut self, bytes: usize, offset: u32) -> Result<(), Fault> {
        self.expanded_bytes += bytes;
        if self.expanded_bytes > MAX_EXPANDED_BYTES {
            return Err(Fault::At(offset as usize, message!("dot-too-large", limit = "256 MiB")));
        }
        Ok(())
    }

    pub(crate) fn checkpoint(
        &self,
        draft: &mut Draft<'_>,
        other_bytes: usize,
    ) -> Result<(), Fault> {
        let records = size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]);
        let texts = self.names.bytes() + self.store.bytes();
        let bytes = records + texts + self.named_edges.allocation_size() + other_bytes;
        draft.checkpoint(bytes).map_err(Fault::Stopped)
    }
}
