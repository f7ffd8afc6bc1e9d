//! The grammar of <https://graphviz.org/doc/info/lang.html>, with its scopes and defaults.

use std::borrow::Cow;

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
/// The most memory that an entry of each hash table takes, which is while the table grows.
const EDGE_INDEX_BYTES: usize = 128;
const SUBGRAPH_BYTES: usize = 4 * size_of::<(SubgraphName<'_>, Subgraph<'_>)>();

/// Returns the graph and its name.
pub(super) fn parse<'text>(
    text: &'text str,
    draft: &mut Draft<'_>,
) -> Result<(AttributedGraph<'text>, String), Fault> {
    let mut lexer = Lexer::new(text);
    let is_strict = lexer.eat("strict");
    let is_directed = lexer.eat("digraph");
    if !is_directed && !lexer.eat("graph") {
        return Err(Fault::At(lexer.location(), message!("dot-expected-graph")));
    }
    let name = lexer.id(|| message!("dot-expected-node")).unwrap_or_default().into();
    let mut parser = Parser {
        lexer,
        draft,
        is_strict,
        is_directed,
        graph: AttributedGraph::default(),
        subgraphs: HashMap::default(),
        edge_indices: HashMap::default(),
        doubtful_nodes: Vec::new(),
    };
    parser.body(&mut Scope::default())?;
    if !parser.lexer.is("") {
        return Err(parser.lexer.error(message!("dot-expected-end")));
    }
    parser.check_doubtful_names()?;
    Ok((parser.graph, name))
}

struct Parser<'text, 'a, 'host> {
    lexer: Lexer<'text>,
    draft: &'a mut Draft<'host>,
    is_strict: bool,
    is_directed: bool,
    graph: AttributedGraph<'text>,
    /// The subgraphs that have a name, and so can be opened again.
    subgraphs: HashMap<SubgraphName<'text>, Subgraph<'text>>,
    /// The edges that a later statement can name again, by their ends and their `key`.
    edge_indices: HashMap<([NodeId; 2], String), usize>,
    /// The nodes whose unquoted names hold a dash, an arrow or a space beyond ASCII.
    doubtful_nodes: Vec<NodeId>,
}

/// Where a graph or a subgraph was first opened, which tells it from all others.
type ScopeId = Location;
/// A subgraph's name, with the scope in which it has that name.
type SubgraphName<'text> = (ScopeId, Cow<'text, str>);
type NodeList = SmallVec<[NodeId; 4]>;

/// What `node [...]` and `edge [...]` have set.
#[derive(Clone, Default)]
struct Defaults<'text> {
    node: Attributes<'text>,
    edge: Attributes<'text>,
}

impl<'text> Defaults<'text> {
    fn update(&mut self, later: &Self) {
        self.node.update(&later.node);
        self.edge.update(&later.edge);
    }

    fn heap_bytes(&self) -> usize {
        self.node.heap_bytes() + self.edge.heap_bytes()
    }
}

#[derive(Default)]
struct Subgraph<'text> {
    id: ScopeId,
    /// The defaults that are set in the subgraph itself.
    own: Defaults<'text>,
    /// Its nodes, perhaps with repeats.
    members: NodeList,
}

/// The graph or a subgraph, while it is open.
#[derive(Default)]
struct Scope<'text> {
    depth: usize,
    subgraph: Subgraph<'text>,
    /// Its own defaults, over those of the enclosing scopes.
    defaults: Defaults<'text>,
}

/// What stands on one side of an arrow.
enum Operand<'text> {
    Nodes(NodeList),
    Group(NodeList),
    /// The rest of the statement may still add to its nodes.
    Subgraph(SubgraphName<'text>),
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
            self.draft.hold(0)?;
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
            scope.subgraph.own.node.update(&list);
            scope.defaults.node.update(&list);
        } else if start.is("edge") {
            scope.subgraph.own.edge.update(&list);
            scope.defaults.edge.update(&list);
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
                self.draft.hold(0)?;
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
        let value = self.lexer.id(|| message!("dot-expected-value"))?;
        let value = if kind == Kind::Html { without_tags(&value).into() } else { value };
        match key_in_dot(&name) {
            Key::Ignored => {}
            Key::Unknown => list.set_unknown(&name, &value, location),
            key => list.set(key, value, location),
        }
        Ok(())
    }

    /// Parses `a, b [...]`, `a -> {b c} -> d [...]`, or a subgraph by itself.
    fn nodes_or_edges(&mut self, scope: &mut Scope<'text>) -> Result<(), Fault> {
        let location = self.lexer.location();
        let mut operands = SmallVec::<[Operand<'text>; 2]>::new();
        while operands.is_empty() || self.arrow()? {
            let is_subgraph = self.lexer.is("{") || self.lexer.is("subgraph");
            operands.push(if is_subgraph { self.subgraph(scope)? } else { self.node_list(scope)? });
            self.draft.hold(if operands.spilled() { size_of::<Operand<'_>>() } else { 0 })?;
        }
        let own = self.attribute_lists()?;
        if let [only] = &operands[..] {
            let Operand::Nodes(nodes) = only else { return Ok(()) };
            for &node in nodes {
                self.graph.nodes[node as usize].attributes.update(&own);
                self.graph.count_copy(&own, location, self.draft)?;
            }
            return Ok(());
        }
        let mut tails = NodeList::new();
        for operand in operands {
            let heads = self.members(operand, location)?;
            for &tail in &tails {
                for &head in &heads {
                    let (attributes, is_directed) = (scope.defaults.edge.clone(), self.is_directed);
                    let edge = Edge { ends: [tail, head], attributes, is_directed, location };
                    self.add_edge(edge, &own)?;
                }
            }
            tails = heads;
        }
        Ok(())
    }

    /// Skips an arrow, and returns whether there was one.
    fn arrow(&mut self) -> Result<bool, Fault> {
        let cause = match self.is_directed {
            true if self.lexer.is("--") => message!("dot-line-in-digraph"),
            false if self.lexer.is("->") => message!("dot-arrow-in-graph"),
            _ => return Ok(self.lexer.eat("->") || self.lexer.eat("--")),
        };
        Err(Fault::At(self.lexer.location(), cause))
    }

    /// Adds the statement's `own` attributes to an edge that has the defaults. In a strict graph, or
    /// with a `key`, that may be an earlier edge again, which then takes only those.
    fn add_edge(&mut self, mut edge: Edge<'text>, own: &Attributes<'text>) -> Result<(), Fault> {
        edge.attributes.update(own);
        let key = if self.is_strict { "" } else { own.text(Key::EdgeName) };
        if self.is_strict || !key.is_empty() {
            let mut ends = edge.ends;
            if !self.is_directed {
                ends.sort_unstable();
            }
            self.draft.hold(EDGE_INDEX_BYTES + key.len())?;
            let entry = self.edge_indices.entry((ends, key.to_owned()));
            let index = *entry.or_insert(self.graph.edges.len());
            if let Some(earlier) = self.graph.edges.get_mut(index) {
                earlier.attributes.update(own);
                return self.graph.count_edge(&edge, self.draft);
            }
        }
        self.graph.add_edge(edge, self.draft)
    }

    /// Parses `a, b:port, c:port:n`.
    fn node_list(&mut self, scope: &mut Scope<'text>) -> Result<Operand<'text>, Fault> {
        let mut nodes = NodeList::new();
        while nodes.is_empty() || self.lexer.eat(",") {
            let (kind, location) = (self.lexer.kind, self.lexer.location());
            let name = self.lexer.id(|| message!("dot-expected-node"))?;
            nodes.push(match self.graph.names.find(&name) {
                Some(node) => node,
                None => {
                    if kind == Kind::Word && name.contains(is_foreign_gap) {
                        self.doubtful_nodes.push(self.graph.nodes.len() as NodeId);
                    }
                    self.graph.declare_node(&name, &scope.defaults.node, location, self.draft)?
                }
            });
            for _ in 0..2 {
                if self.lexer.eat(":") {
                    self.lexer.id(|| message!("dot-expected-port"))?;
                }
            }
            self.draft.hold(size_of::<NodeId>())?;
        }
        self.add_members(scope, &nodes)?;
        Ok(Operand::Nodes(nodes))
    }

    fn subgraph(&mut self, parent: &mut Scope<'text>) -> Result<Operand<'text>, Fault> {
        let (location, depth) = (self.lexer.location(), parent.depth + 1);
        if depth == MAX_DEPTH {
            return Err(Fault::At(location, message!("nested-too-deeply", limit = MAX_DEPTH)));
        }
        let mut name = None;
        if self.lexer.eat("subgraph") && !self.lexer.is("{") {
            name = Some((parent.subgraph.id, self.lexer.id(|| message!("dot-expected-subgraph"))?));
        }
        let earlier = name.as_ref().and_then(|name| self.subgraphs.remove(name));
        let mut subgraph = earlier.unwrap_or(Subgraph { id: location, ..Subgraph::default() });
        let mut defaults = parent.defaults.clone();
        defaults.update(&subgraph.own);
        self.graph.count_copy(&defaults.node, location, self.draft)?;
        self.graph.count_copy(&defaults.edge, location, self.draft)?;
        let earlier_count = subgraph.members.len();
        let mut scope = Scope { depth, subgraph, defaults };
        self.body(&mut scope)?;
        subgraph = scope.subgraph;
        self.add_members(parent, &subgraph.members[earlier_count..])?;
        let Some(name) = name else { return Ok(Operand::Group(subgraph.members)) };
        let entry_bytes = if subgraph.id == location { SUBGRAPH_BYTES } else { 0 };
        self.draft.hold(entry_bytes + subgraph.own.heap_bytes())?;
        self.subgraphs.insert(name.clone(), subgraph);
        Ok(Operand::Subgraph(name))
    }

    /// Only a subgraph keeps a list of its nodes.
    fn add_members(&mut self, scope: &mut Scope<'_>, nodes: &[NodeId]) -> Result<(), Fault> {
        if scope.depth > 0 {
            scope.subgraph.members.extend_from_slice(nodes);
            self.graph.size.add(size_of_val(nodes), self.lexer.location())?;
            self.draft.hold(size_of_val(nodes))?;
        }
        Ok(())
    }

    /// The nodes of an operand, in the order written. A subgraph has each of its nodes once.
    fn members(&mut self, operand: Operand<'text>, location: Location) -> Result<NodeList, Fault> {
        let members = match operand {
            Operand::Nodes(nodes) => return Ok(nodes),
            Operand::Group(nodes) => &mut { nodes },
            Operand::Subgraph(name) => &mut self.subgraphs.entry(name).or_default().members,
        };
        self.graph.size.add(size_of_val(&members[..]), location)?;
        self.draft.hold(size_of_val(&members[..]))?;
        let mut seen = HashSet::default();
        members.retain(|node| seen.insert(*node));
        Ok(members.clone())
    }

    /// Graphviz takes `a→b` for one node and `a — b` for three, where an edge was meant.
    fn check_doubtful_names(&mut self) -> Result<(), Fault> {
        if self.doubtful_nodes.is_empty() {
            return Ok(());
        }
        let AttributedGraph { names, nodes, edges, .. } = &self.graph;
        let mut is_on_edge = vec![false; nodes.len()];
        edges.iter().flat_map(|edge| edge.ends).for_each(|node| is_on_edge[node as usize] = true);
        for &node in &self.doubtful_nodes {
            let name = names.get(node);
            let mut parts = name.split(is_foreign_gap).filter(|part| !part.is_empty()).peekable();
            let has_loose_arrow = name.trim_matches(is_foreign_arrow) != name;
            let joins_nodes = parts.peek().is_some()
                && (has_loose_arrow || parts.all(|part| names.find(part).is_some()));
            if joins_nodes || !is_on_edge[node as usize] && name.contains(is_foreign_arrow) {
                let cause = message!("dot-name-or-edge", name = Excerpt::of(name));
                return Err(Fault::At(nodes[node as usize].location, cause));
            }
            self.draft.hold(0)?;
        }
        Ok(())
    }
}

/// Graphviz heeds its own attributes only in lower case. DOT has no positions or second names, and
/// only its arrowheads give an edge's direction.
fn key_in_dot(name: &str) -> Key {
    match (name, Key::named(name)) {
        ("dir", _) => Key::Dir,
        ("style", _) => Key::Style,
        ("arrowhead", _) => Key::ArrowHead,
        ("arrowtail", _) => Key::ArrowTail,
        ("key", _) => Key::EdgeName,
        (_, Key::X | Key::Y | Key::Longitude | Key::Latitude | Key::Name) => Key::Unknown,
        (_, Key::Directed | Key::OneWay | Key::TwoWay) => Key::Unknown,
        (_, key) => key,
    }
}

fn is_foreign_arrow(character: char) -> bool {
    !character.is_ascii() && FOREIGN_ARROWS.contains(character)
}

fn is_foreign_gap(character: char) -> bool {
    is_foreign_arrow(character) || character.is_whitespace()
}
