//! GraphML, by <http://graphml.graphdrawing.org/specification.html>, with yEd's labels and arrows.

mod xml;

use std::borrow::Cow;

use foldhash::HashMap;

use super::Draft;
use super::attributed::{AttributedGraph, Attributes, Edge, Key};
use super::source::{Fault, Source};
use super::tree::{Kind, Value};
use crate::text::{Excerpt, message};

pub(super) fn is_graphml(text: &str) -> bool {
    xml::has_root(text, "graphml")
}

/// `undirected` is what the request says.
pub(super) fn read(
    source: Source<'_>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<(), Fault> {
    if !is_graphml(source.text) {
        return Err(Fault::At(0, message!("graphml-no-root")));
    }
    let tree = xml::parse(source.text, draft)?;
    let mut reader = Reader { undirected, ..Reader::default() };
    reader.visit(tree.root(), draft)?;
    // An edge may come before its nodes.
    for (edge, is_directed) in std::mem::take(&mut reader.edges) {
        let location = edge.location();
        let find = |end| reader.graph.declared_node(required(edge, end)?, location);
        let (ends, attributes) = ([find("source")?, find("target")?], reader.attributes(edge)?);
        reader.graph.add_edge(Edge { ends, attributes, is_directed, location }, draft)?;
    }
    reader.graph.name_nodes_by_label(draft)?;
    reader.graph.add_to(draft, undirected, &|offset| source.line(offset))
}

#[derive(Default)]
struct Reader<'a> {
    undirected: Option<bool>,
    /// The attributes' names, by the IDs of their keys.
    names: HashMap<&'a str, &'a str>,
    /// The keys' defaults for a `graph`, a `node` and an `edge`.
    defaults: HashMap<&'a str, Attributes<'a>>,
    /// The `edge` elements, each with whether its graph is directed.
    edges: Vec<(Value<'a>, bool)>,
    graph: AttributedGraph<'a>,
}

impl<'a> Reader<'a> {
    /// Reads the keys, graphs and nodes within `parent`. A nested graph joins the whole graph.
    fn visit(&mut self, parent: Value<'a>, draft: &mut Draft<'_>) -> Result<(), Fault> {
        let is_directed = parent.text() == "graph" && self.is_directed(parent)?;
        let mut has_graph = false;
        for child in parent.items() {
            draft.hold(0)?;
            let name = if child.kind() == Kind::Element { child.text() } else { "" };
            match (parent.text(), name) {
                (_, "data" | "desc") | ("node", "port") => continue,
                ("graphml", "key") => {
                    self.add_key(child)?;
                    continue;
                }
                ("", "graphml") | ("graphml", "graph") if has_graph => {
                    return Err(child.fault(message!("graphml-second-graph")));
                }
                ("", "graphml") => has_graph = true,
                ("graphml", "graph") => {
                    has_graph = true;
                    self.graph.attributes = self.attributes(child)?;
                }
                ("node" | "edge", "graph") => {}
                ("graph", "node") => {
                    let (id, attributes) = (required(child, "id")?, self.attributes(child)?);
                    self.graph.declare_node(id, &attributes, child.location(), draft)?;
                }
                ("graph", "edge") => self.edges.push((child, is_directed)),
                (_, "hyperedge") => return Err(child.fault(message!("graphml-hyperedge"))),
                _ => {
                    let text = Excerpt::of(child.text());
                    return Err(child.fault(message!("graphml-unexpected", text)));
                }
            }
            self.visit(child, draft)?;
        }
        Ok(())
    }

    fn add_key(&mut self, key: Value<'a>) -> Result<(), Fault> {
        let id = required(key, "id")?;
        let name = key.get("attr.name").map_or(id, Value::text);
        if self.names.insert(id, name).is_some_and(|earlier| earlier != name) {
            return Err(key.fault(message!("value-twice", name = Excerpt::of(id))));
        }
        let Some(default) = children(key, "default").next() else { return Ok(()) };
        let domain = key.get("for").map_or("all", Value::text);
        for owner in ["graph", "node", "edge"] {
            if domain == owner || domain == "all" {
                let defaults = self.defaults.entry(owner).or_default();
                defaults.add(name, content(default), default.location())?;
            }
        }
        Ok(())
    }

    /// Whether the edges of this `graph` element are directed, unless they say otherwise.
    fn is_directed(&self, graph: Value<'_>) -> Result<bool, Fault> {
        match (graph.get("edgedefault").map(Value::text), self.undirected) {
            (Some("directed"), _) | (None, Some(false)) => Ok(true),
            (Some("undirected"), _) | (None, Some(true)) => Ok(false),
            _ => Err(graph.fault(message!("graphml-edge-default"))),
        }
    }

    /// The attributes of a graph, a node or an edge, over their defaults.
    fn attributes(&self, element: Value<'a>) -> Result<Attributes<'a>, Fault> {
        let mut own = Attributes::default();
        // Files written by hand have `<edge weight="5">` in place of `data`.
        for (name, value) in element.entries() {
            own.add(name.text(), value.text().into(), value.location())?;
        }
        for data in children(element, "data") {
            let key = required(data, "key")?;
            let unknown = || data.fault(message!("graphml-key-unknown", key = Excerpt::of(key)));
            own.add(self.names.get(key).ok_or_else(unknown)?, content(data), data.location())?;
        }
        for part in children(element, "data").flat_map(|data| data.descendants(Kind::Element)) {
            add_drawn(&mut own, part)?;
        }
        let mut attributes = self.defaults.get(element.text()).cloned().unwrap_or_default();
        attributes.update(&own);
        Ok(attributes)
    }
}

/// Adds a label or the arrowheads that yEd draws, if this element is one of those.
fn add_drawn<'a>(attributes: &mut Attributes<'a>, element: Value<'a>) -> Result<(), Fault> {
    let location = element.location();
    match element.text() {
        "NodeLabel" | "EdgeLabel" => {
            if let Some(key) = Key::LABELS.into_iter().find(|&key| attributes.get(key).is_none()) {
                attributes.set(key, content(element), location);
            }
        }
        "Arrows" => {
            attributes.set(Key::Dir, "both".into(), location);
            attributes.set(Key::ArrowTail, required(element, "source")?.into(), location);
            attributes.set(Key::ArrowHead, required(element, "target")?.into(), location);
        }
        // yEd Live keeps its labels and arrows in other elements, which are not read.
        name if name == "Label" || name.ends_with("EdgeStyle") => {
            return Err(element.fault(message!("graphml-yed-live")));
        }
        _ => {}
    }
    Ok(())
}

fn children<'a>(element: Value<'a>, name: &'a str) -> impl Iterator<Item = Value<'a>> {
    element.items().filter(move |child| child.kind() == Kind::Element && child.text() == name)
}

/// The text within an element, at any depth.
fn content(element: Value<'_>) -> Cow<'_, str> {
    let parts = element.descendants(Kind::Content).map(|part| Cow::from(part.text()));
    parts.reduce(|text, more| text + " " + more).unwrap_or_default()
}

fn required<'a>(element: Value<'a>, name: &str) -> Result<&'a str, Fault> {
    let value = element.get(name).map(Value::text).filter(|value| !value.is_empty());
    let tag = element.text();
    value.ok_or_else(|| element.fault(message!("graphml-attribute-missing", tag, name)))
}
