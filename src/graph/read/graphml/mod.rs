//! GraphML, by <http://graphml.graphdrawing.org/specification.html>, with yEd's labels and arrows.

mod xml;

use foldhash::HashMap;

use super::Draft;
use super::attributed::{AttributedGraph, Attributes, Direction, Edge, Key};
use super::source::{Fault, Location};
use crate::graph::NodeId;
use crate::text::{Excerpt, message};
use xml::{Cursor, Element};

/// The memory that a declared key takes, besides its ID and its name.
const KEY_BYTES: usize = 128;

/// Whether the text is XML whose root is `graphml`.
pub(super) fn is_graphml(text: &str) -> bool {
    xml::root_name(text).is_some_and(|name| name == "graphml")
}

/// `undirected` is what the request says.
pub(super) fn parse<'text>(
    text: &'text str,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<AttributedGraph<'text>, Fault> {
    if !is_graphml(text) {
        return Err(Fault::At(0, message!("graphml-no-root")));
    }
    let parser = Parser {
        xml: Cursor::new(text, draft),
        undirected,
        keys: Keys::default(),
        graph: AttributedGraph::default(),
        is_declared: Vec::new(),
    };
    let mut graph = parser.document()?;
    graph.name_nodes_by_label(draft)?;
    Ok(graph)
}

/// The kinds of element whose data is read.
#[derive(Clone, Copy)]
enum Owner {
    Graph,
    Node,
    Edge,
}

/// What the `key` elements declare, for each [`Owner`].
#[derive(Default)]
struct Keys<'text> {
    /// The attributes' names, by the IDs of their keys.
    names: [HashMap<String, String>; 3],
    defaults: [Attributes<'text>; 3],
    bytes: usize,
}

/// What the children of a graph, a node or an edge say about it.
#[derive(Default)]
struct Contents<'text> {
    attributes: Attributes<'text>,
    /// The labels that yEd draws.
    labels: Vec<(String, Location)>,
    arrows: Option<Direction>,
}

struct Parser<'text, 'a, 'host> {
    xml: Cursor<'text, 'a, 'host>,
    /// What the request says.
    undirected: Option<bool>,
    keys: Keys<'text>,
    graph: AttributedGraph<'text>,
    /// Whether each node has had its `node` element. An edge may name a node before that.
    is_declared: Vec<bool>,
}

impl<'text> Parser<'text, '_, '_> {
    fn document(mut self) -> Result<AttributedGraph<'text>, Fault> {
        // `parse` has checked that this is `graphml`.
        self.xml.child()?;
        let mut has_graph = false;
        while let Some(child) = self.xml.child()? {
            match child.name() {
                "key" => self.key(&child)?,
                "graph" if !has_graph => {
                    has_graph = true;
                    self.graph.is_directed = self.edge_default(&child)?;
                    self.graph.attributes = self.contents(&child, Owner::Graph)?.attributes;
                }
                "data" | "desc" => drop(self.text(&mut Contents::default())?),
                _ => return Err(unexpected(&child)),
            }
        }
        if let Some(after_root) = self.xml.child()? {
            return Err(unexpected(&after_root));
        }
        if let Some(node) = self.is_declared.iter().position(|is_declared| !is_declared) {
            let name = Excerpt::of(self.graph.names.get(node as NodeId));
            let location = self.graph.nodes[node].location;
            return Err(Fault::At(location, message!("node-undeclared", name)));
        }
        Ok(self.graph)
    }

    fn key(&mut self, key: &Element<'_>) -> Result<(), Fault> {
        let id = key.required("id")?;
        let name = key.attribute("attr.name")?.unwrap_or(id.clone());
        let owners: &[Owner] = match key.attribute("for")?.as_deref() {
            None | Some("all") => &[Owner::Graph, Owner::Node, Owner::Edge],
            Some("graph") => &[Owner::Graph],
            Some("node") => &[Owner::Node],
            Some("edge") => &[Owner::Edge],
            Some(_) => &[],
        };
        for &owner in owners {
            self.keys.bytes += KEY_BYTES + id.len() + name.len();
            self.xml.held_bytes = self.graph.bytes() + self.keys.bytes;
            if self.keys.names[owner as usize].insert(id.to_string(), name.to_string()).is_some() {
                return Err(key.fault(message!("value-twice", name = Excerpt::of(&id))));
            }
        }
        while let Some(child) = self.xml.child()? {
            let text = self.text(&mut Contents::default())?;
            for &owner in owners.iter().filter(|_| child.name() == "default") {
                self.keys.defaults[owner as usize].add(
                    &name,
                    text.trim().to_owned().into(),
                    child.location,
                )?;
            }
        }
        Ok(())
    }

    /// Whether the edges of this `graph` element are directed, unless they say otherwise.
    fn edge_default(&self, graph: &Element<'_>) -> Result<bool, Fault> {
        match (graph.attribute("edgedefault")?.as_deref(), self.undirected) {
            (Some("directed"), _) | (None, Some(false)) => Ok(true),
            (Some("undirected"), _) | (None, Some(true)) => Ok(false),
            _ => Err(graph.fault(message!("graphml-edge-default"))),
        }
    }

    /// Reads a graph, a node or an edge up to its end. The nodes and edges of a nested graph belong
    /// to the whole graph.
    fn contents(&mut self, element: &Element<'_>, owner: Owner) -> Result<Contents<'text>, Fault> {
        let mut contents = Contents::default();
        // Files written by hand have `<edge weight="5">` in place of `data`.
        for attribute in element.attributes() {
            let (name, value) = attribute?;
            if !matches!(name, "id" | "source" | "target") {
                contents.attributes.add(name, value.into_owned().into(), element.location)?;
            }
        }
        let is_directed = matches!(owner, Owner::Graph) && self.edge_default(element)?;
        while let Some(child) = self.xml.child()? {
            match (owner, child.name()) {
                (_, "data") => self.data(&child, owner, &mut contents)?,
                (_, "desc") | (Owner::Node, "port") => drop(self.text(&mut Contents::default())?),
                (Owner::Graph, "node") => self.node(&child)?,
                (Owner::Graph, "edge") => self.edge(&child, is_directed)?,
                (Owner::Node | Owner::Edge, "graph") => {
                    let unused = self.contents(&child, Owner::Graph)?.attributes;
                    self.graph.count_copy(&unused, child.location)?;
                }
                _ => return Err(unexpected(&child)),
            }
        }
        let Contents { attributes: mut own, labels, arrows } = contents;
        for (label, location) in labels {
            if let Some(key) = Key::LABELS.into_iter().find(|&key| own.get(key).is_none()) {
                own.set(key, label.into(), location);
            }
        }
        let mut attributes = self.keys.defaults[owner as usize].clone();

        attributes.update(&own);
        self.xml.held_bytes = self.graph.bytes() + self.keys.bytes;
        Ok(Contents { attributes, labels: Vec::new(), arrows })
    }

    fn node(&mut self, element: &Element<'_>) -> Result<(), Fault> {
        let node = self.find_node(element, "id")?;
        if std::mem::replace(&mut self.is_declared[node as usize], true) {
            let name = Excerpt::of(self.graph.names.get(node));
            return Err(element.fault(message!("node-twice", name)));
        }
        let attributes = self.contents(element, Owner::Node)?.attributes;
        self.graph.update_node(node, &attributes)
    }

    fn edge(&mut self, element: &Element<'_>, is_directed: bool) -> Result<(), Fault> {
        let ends = [self.find_node(element, "source")?, self.find_node(element, "target")?];
        let Contents { attributes, mut arrows, .. } = self.contents(element, Owner::Edge)?;
        // A nested graph may have another default than the whole graph.
        if is_directed != self.graph.is_directed && !attributes.has(Key::Directed) {
            arrows.get_or_insert(Direction::of_arrowheads(false, is_directed));
        }
        self.graph.add_edge(Edge { ends, attributes, arrows, location: element.location })
    }

    /// The node that this XML attribute names.
    fn find_node(&mut self, element: &Element<'_>, attribute: &str) -> Result<NodeId, Fault> {
        let id = element.required(attribute)?;
        let node = self.graph.node(&id, &Attributes::default(), element.location)?;
        self.is_declared.resize(self.graph.nodes.len(), false);
        Ok(node)
    }

    fn data(
        &mut self,
        data: &Element<'_>,
        owner: Owner,
        contents: &mut Contents<'text>,
    ) -> Result<(), Fault> {
        let text = self.text(contents)?;
        let id = data.required("key")?;
        let Some(name) = self.keys.names[owner as usize].get(&*id) else {
            return Err(data.fault(message!("graphml-key-unknown", key = Excerpt::of(&id))));
        };
        contents.attributes.add(name, text.trim().to_owned().into(), data.location)
    }

    /// Reads the open element to its end, and returns its text with that of its children. yEd's
    /// labels and arrows within it go to `contents` instead.
    fn text(&mut self, contents: &mut Contents<'text>) -> Result<String, Fault> {
        let mut text = String::new();
        while let Some(child) = self.xml.next_child(|more| {
            text.push_str(more);
            true
        })? {
            let inner = self.text(contents)?;
            match child.name() {
                "NodeLabel" | "EdgeLabel" => {
                    if !inner.trim().is_empty() && contents.labels.len() < Key::LABELS.len() {
                        contents.labels.push((inner, child.location));
                    }
                }
                "Arrows" => {
                    let has_arrow = |end| Ok::<_, Fault>(child.required(end)? != "none");
                    contents.arrows =
                        Some(Direction::of_arrowheads(has_arrow("source")?, has_arrow("target")?));
                }
                // yEd Live keeps its labels and arrows in other elements, which are not read.
                name if name == "Label" || name.ends_with("EdgeStyle") => {
                    return Err(child.fault(message!("graphml-yed-live")));
                }
                _ => text.push_str(inner.trim()),
            }
        }
        Ok(text)
    }
}

fn unexpected(element: &Element<'_>) -> Fault {
    element.fault(match element.name() {
        "hyperedge" => message!("graphml-hyperedge"),
        "graph" => message!("graphml-second-graph"),
        other => message!("graphml-unexpected", text = Excerpt::of(&format!("<{other}>"))),
    })
}
