//! The grammar of <https://graphviz.org/doc/info/lang.html>, with its scopes and defaults.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::lexer::{Kind, Lexer, is_foreign_mark};
use super::rendering::without_tags;
use crate::graph::NodeId;
use crate::graph::read::Draft;
use crate::graph::read::attributed::{AttributedGraph, Attributes, Edge, Key};
use crate::graph::read::source::{Fault, Location, MAX_DEPTH};
use crate::text::{Excerpt, message};

/// What people and word processors put for `->` and `--`.
const FOREIGN_ARROWS: &str = "–—―−－＞→←↔⇒⟶➔➜";
const STEPS_PER_CHECKPOINT: usize = 64;
/// The memory that an entry of one of the parser's hash tables takes, at most.
const ENTRY_BYTES: usize = 128;

/// Returns the graph and its name.
pub(super) fn parse<'text>(
    text: &'text str,
    draft: &mut Draft<'_>,
) -> Result<(AttributedGraph<'text>, String), Fault> {
    let mut lexer = Lexer::new(text);
    let is_strict = lexer.eat("strict");
    let mut graph = AttributedGraph::default();
    graph.is_directed = lexer.eat("digraph");
    if !graph.is_directed && !lexer.eat("graph") {
        return Err(Fault::At(lexer.location(), message!("dot-expected-graph")));
    }
    let name = lexer.id(|| message!("dot-expected-name")).unwrap_or_default().into();
    let mut parser = Parser { lexer, graph, draft, is_strict, state: State::default() };
    parser.body(&mut Scope::default())?;
    if !parser.lexer.is("") {
        return Err(parser.lexer.error(message!("dot-expected-end")));
    }
    parser.check_doubtful_names()?;
    Ok((parser.graph, name))
}

struct Parser<'text, 'a, 'host> {
    lexer: Lexer<'text>,
    graph: AttributedGraph<'text>,
    draft: &'a mut Draft<'host>,
    is_strict: bool,
    state: State<'text>,
}

/// What the parser remembers besides the graph.
#[derive(Default)]
struct State<'text> {
    /// A node for each time that the current top-level statement has named it.
    mentions: Vec<NodeId>,
    /// The operands of the statements that are being parsed, innermost last.
    operands: Vec<Operand>,
    /// The subgraphs that have a name, and so can be opened again.
    subgraphs: Vec<Subgraph<'text>>,
    /// Their indices, by the enclosing scope and the name.
    subgraph_indices: HashMap<(ScopeId, Cow<'text, str>), usize>,
    /// The edges that a later statement can name again, by their ends and their `key`.
    edge_indices: HashMap<([NodeId; 2], String), usize>,
    /// The nodes whose unquoted names hold a dash, an arrow or a space beyond ASCII.
    doubtful_nodes: Vec<NodeId>,
    /// The memory of the subgraphs and the hash tables.
    bytes: usize,
    steps: usize,
}

/// Where a graph or a subgraph was first opened, which tells it from all others.
type ScopeId = Location;

/// What `node [...]` and `edge [...]` have set.
#[derive(Clone, Default)]
struct Defaults<'text> {
    node: Attributes<'text>,
    edge: Attributes<'text>,
}

/// The graph or a subgraph, while it is open.
#[derive(Default)]
struct Scope<'text> {
    id: ScopeId,
    depth: usize,
    /// The defaults that are set in this scope itself.
    own: Defaults<'text>,
    /// The same, over those of the enclosing scopes.
    defaults: Defaults<'text>,
}

impl<'text> Scope<'text> {
    fn set_defaults(&mut self, new: &Defaults<'text>) {
        for defaults in [&mut self.own, &mut self.defaults] {
            defaults.node.update(&new.node);
            defaults.edge.update(&new.edge);
        }
    }
}

#[derive(Default)]
struct Subgraph<'text> {
    id: ScopeId,
    own: Defaults<'text>,
    members: Vec<NodeId>,
}

/// What stands on one side of an arrow. The ranges are of [`State::mentions`].
#[derive(Clone)]
enum Operand {
    Nodes(Range<usize>),
    Group(Range<usize>),
    Subgraph(usize),
}

impl<'text> Parser<'text, '_, '_> {
    fn body(&mut self, scope: &mut Scope<'text>) -> Result<(), Fault> {
        if !self.lexer.eat("{") {
            return Err(self.lexer.error(message!("dot-expected-symbol", symbol = "{")));
        }
        while !self.lexer.eat("}") {
            if !self.lexer.eat(";") {
                self.statement(scope)?;
            }
            if scope.depth == 0 {
                self.state.mentions.clear();
            }
            self.checkpoint()?;
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope<'text>) -> Result<(), Fault> {
        let start = self.lexer;
        let mut list = Attributes::default();
        if ["node", "edge", "graph"].iter().any(|keyword| self.lexer.eat(keyword)) {
            if !self.lexer.is("[") {
                return Err(self.lexer.error(message!("dot-expected-symbol", symbol = "[")));
            }
            list = self.attribute_lists()?;
        } else if start.kind != Kind::Symbol && start.next().is("=") {
            self.attribute(&mut list)?;
        } else {
            return self.nodes_or_edges(scope);
        }
        if start.is("node") {
            scope.set_defaults(&Defaults { node: list, ..Defaults::default() });
        } else if start.is("edge") {
            scope.set_defaults(&Defaults { edge: list, ..Defaults::default() });
        } else if scope.depth == 0 {
            let goals = self.graph.attributes.get(Key::Goal).zip(list.get(Key::Goal));
            if let Some((_, second)) = goals.filter(|(first, second)| first.text != second.text) {
                return Err(second.fault(message!("dot-second-goal")));
            }
            self.graph.attributes.update(&list);
        }
        Ok(())
    }

    fn attribute_lists(&mut self) -> Result<Attributes<'text>, Fault> {
        let mut list = Attributes::default();
        while self.lexer.eat("[") {
            while !self.lexer.eat("]") {
                self.attribute(&mut list)?;
                if !self.lexer.eat(",") {
                    self.lexer.eat(";");
                }
                self.checkpoint()?;
            }
        }
        Ok(list)
    }

    /// Parses `name=value` into the list.
    fn attribute(&mut self, list: &mut Attributes<'text>) -> Result<(), Fault> {
        let (start, expected) = (self.lexer, || message!("dot-expected-attribute"));
        let name = self.lexer.id(expected)?;
        // To Graphviz, `a -> b 【label=5】` ends in an attribute of the graph.
        if start.kind == Kind::Word && name.contains(is_foreign_mark) {
            return Err(start.error(expected()));
        } else if !self.lexer.eat("=") {
            return Err(self.lexer.error(expected()));
        }
        let (kind, location) = (self.lexer.kind, self.lexer.location());
        let value = self.lexer.value()?;
        let value = if kind == Kind::Html { without_tags(&value).into() } else { value };
        match key_in_dot(&name) {
            Key::Unknown => list.set_unknown(&name, &value, location),
            key => list.set(key, value, location),
        }
        Ok(())
    }

    /// Parses `a, b [...]`, `a -> {b c} -> d [...]`, or a subgraph by itself.
    fn nodes_or_edges(&mut self, scope: &Scope<'text>) -> Result<(), Fault> {
        let (first, location) = (self.state.operands.len(), self.lexer.location());
        while self.state.operands.len() == first || self.arrow()? {
            let is_subgraph = self.lexer.is("{") || self.lexer.is("subgraph");
            let operand = if is_subgraph { self.subgraph(scope)? } else { self.node_list(scope)? };
            self.state.operands.push(operand);
            self.checkpoint()?;
        }
        let own = self.attribute_lists()?;
        match &self.state.operands[first..] {
            [Operand::Nodes(nodes)] => {
                for mention in nodes.clone() {
                    self.graph.update_node(self.state.mentions[mention], &own)?;
                    self.checkpoint()?;
                }
            }
            [_] => {}
            _ => {
                let mut tails = self.members(first, location)?;
                for operand in first + 1..self.state.operands.len() {
                    let heads = self.members(operand, location)?;
                    for &tail in &tails {
                        for &head in &heads {
                            let (ends, attributes) = ([tail, head], scope.defaults.edge.clone());
                            self.add_edge(Edge { ends, attributes, arrows: None, location }, &own)?;
                        }
                    }
                    tails = heads;
                }
            }
        }
        self.state.operands.truncate(first);
        Ok(())
    }

    /// Skips an arrow, and returns whether there was one.
    fn arrow(&mut self) -> Result<bool, Fault> {
        let cause = match self.graph.is_directed {
            true if self.lexer.is("--") => message!("dot-line-in-digraph"),
            false if self.lexer.is("->") => message!("dot-arrow-in-graph"),
            _ => return Ok(self.lexer.eat("->") || self.lexer.eat("--")),
        };
        Err(Fault::At(self.lexer.location(), cause))
    }

    /// Adds the statement's `own` attributes to an edge that has the defaults. In a strict graph, or
    /// with a `key`, that may be an earlier edge again, which then takes only those.
    fn add_edge(&mut self, mut edge: Edge<'text>, own: &Attributes<'text>) -> Result<(), Fault> {
        self.checkpoint()?;
        edge.attributes.update(own);
        let key = if self.is_strict { "" } else { own.text(Key::EdgeName) };
        if self.is_strict || !key.is_empty() {
            let mut ends = edge.ends;
            if !self.graph.is_directed {
                ends.sort_unstable();
            }
            self.state.bytes += ENTRY_BYTES + key.len();
            let entry = self.state.edge_indices.entry((ends, key.to_owned()));
            let index = *entry.or_insert(self.graph.edges.len());
            if let Some(earlier) = self.graph.edges.get_mut(index) {
                earlier.attributes.update(own);
                return self.graph.count_edge(&edge);
            }
        }
        self.graph.add_edge(edge)
    }

    /// Parses `a, b:port, c:port:n`.
    fn node_list(&mut self, scope: &Scope<'text>) -> Result<Operand, Fault> {
        let first = self.state.mentions.len();
        while self.state.mentions.len() == first || self.lexer.eat(",") {
            let (kind, location) = (self.lexer.kind, self.lexer.location());
            let name = self.lexer.id(|| message!("dot-expected-node"))?;
            let count = self.graph.nodes.len();
            let node = self.graph.node(&name, &scope.defaults.node, location)?;
            if node as usize == count && kind == Kind::Word && name.contains(is_foreign_gap) {
                self.state.doubtful_nodes.push(node);
            }
            self.state.mentions.push(node);
            for _ in 0..2 {
                if self.lexer.eat(":") {
                    self.lexer.id(|| message!("dot-expected-port"))?;
                }
            }
            self.checkpoint()?;
        }
        Ok(Operand::Nodes(first..self.state.mentions.len()))
    }

    fn subgraph(&mut self, parent: &Scope<'text>) -> Result<Operand, Fault> {
        let (id, depth) = (self.lexer.location(), parent.depth + 1);
        if depth == MAX_DEPTH {
            return Err(Fault::At(id, message!("nested-too-deeply", limit = MAX_DEPTH)));
        }
        let mut scope =
            Scope { id, depth, own: Defaults::default(), defaults: parent.defaults.clone() };
        self.count_copy(&scope.defaults, id)?;
        let first = self.state.mentions.len();
        if !self.lexer.eat("subgraph") || self.lexer.is("{") {
            self.body(&mut scope)?;
            return Ok(Operand::Group(first..self.state.mentions.len()));
        }
        let name = self.lexer.id(|| message!("dot-expected-subgraph"))?;
        let State { subgraphs, subgraph_indices, bytes, .. } = &mut self.state;
        *bytes += 2 * ENTRY_BYTES + name.len();
        let index = *subgraph_indices.entry((parent.id, name)).or_insert_with(|| {
            subgraphs.push(Subgraph { id, ..Subgraph::default() });
            subgraphs.len() - 1
        });
        scope.id = subgraphs[index].id;
        scope.set_defaults(&subgraphs[index].own);
        self.body(&mut scope)?;
        self.count_copy(&scope.own, id)?;
        let State { subgraphs, mentions, bytes, .. } = &mut self.state;
        subgraphs[index].own = scope.own;
        subgraphs[index].members.extend(&mentions[first..]);
        *bytes += size_of_val(&mentions[first..]);
        self.graph.expand(size_of_val(&mentions[first..]), id)?;
        Ok(Operand::Subgraph(index))
    }

    fn count_copy(&mut self, defaults: &Defaults<'_>, location: Location) -> Result<(), Fault> {
        self.graph.count_copy(&defaults.node, location)?;
        self.graph.count_copy(&defaults.edge, location)
    }

    /// The nodes of an operand, in the order written. A subgraph has each of its nodes once.
    fn members(
        &mut self,
        operand: usize,
        location: Location,
    ) -> Result<SmallVec<[NodeId; 4]>, Fault> {
        let State { operands, mentions, subgraphs, .. } = &mut self.state;
        let members = match operands[operand].clone() {
            Operand::Nodes(nodes) => return Ok(mentions[nodes].into()),
            Operand::Group(nodes) => &mut mentions[nodes].to_vec(),
            Operand::Subgraph(index) => &mut subgraphs[index].members,
        };
        self.graph.expand(size_of_val(&members[..]), location)?;
        let mut seen = HashSet::default();
        members.retain(|&node| seen.insert(node));
        let members = members[..].into();
        self.draft.checkpoint(self.bytes())?;
        Ok(members)
    }

    /// Graphviz takes `a→b` for one node and `a — b` for three, where an edge was meant.
    fn check_doubtful_names(&mut self) -> Result<(), Fault> {
        if self.state.doubtful_nodes.is_empty() {
            return Ok(());
        }
        let AttributedGraph { names, nodes, edges, .. } = &self.graph;
        let mut is_on_edge = vec![false; nodes.len()];
        edges.iter().flat_map(|edge| edge.ends).for_each(|node| is_on_edge[node as usize] = true);
        for &node in &self.state.doubtful_nodes {
            let name = names.get(node);
            let mut parts = name.split(is_foreign_gap).filter(|part| !part.is_empty()).peekable();
            let has_loose_arrow = name.trim_matches(is_foreign_arrow) != name;
            let joins_nodes = parts.peek().is_some()
                && (has_loose_arrow || parts.all(|part| names.find(part).is_some()));
            if joins_nodes || !is_on_edge[node as usize] && name.contains(is_foreign_arrow) {
                let cause = message!("dot-name-or-edge", name = Excerpt::of(name));
                return Err(Fault::At(nodes[node as usize].location, cause));
            }
            self.draft.checkpoint(self.bytes())?;
        }
        Ok(())
    }

    fn checkpoint(&mut self) -> Result<(), Fault> {
        self.state.steps += 1;
        if self.state.steps.is_multiple_of(STEPS_PER_CHECKPOINT) {
            self.draft.checkpoint(self.bytes())?;
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let State { mentions, operands, bytes, .. } = &self.state;
        self.graph.bytes() + size_of_val(&mentions[..]) + size_of_val(&operands[..]) + bytes
    }
}

/// DOT has no positions or second names, and Graphviz heeds its own attributes only in lower case.
fn key_in_dot(name: &str) -> Key {
    match Key::named(name) {
        Key::X | Key::Y | Key::Longitude | Key::Latitude | Key::Name => Key::Unknown,
        key @ (Key::Dir | Key::Style | Key::ArrowHead | Key::ArrowTail | Key::EdgeName)
            if key.name() != name =>
        {
            Key::Unknown
        }
        key => key,
    }
}

fn is_foreign_arrow(character: char) -> bool {
    !character.is_ascii() && FOREIGN_ARROWS.contains(character)
}

fn is_foreign_gap(character: char) -> bool {
    is_foreign_arrow(character) || character.is_whitespace()
}
