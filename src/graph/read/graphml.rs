//! GraphML, by <http://graphml.graphdrawing.org/specification.html>, with yEd's labels and arrows.

use std::borrow::Cow;

use foldhash::HashMap;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Draft;
use super::attributed::{AttributedGraph, Direction, Edge, Key, ListId};
use super::source::{Fault, Location, MAX_DEPTH, Source};
use crate::graph::NodeId;
use crate::solve::notation::ReadError;
use crate::text::{Excerpt, Message, message};

/// The memory that a declared key takes, besides its ID and its name.
const KEY_BYTES: usize = 128;

/// Whether the text is XML whose root is `graphml`.
pub(super) fn is_graphml(text: &str) -> bool {
    let mut reader = Reader::from_str(text);
    while text.starts_with('<') {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => return name_of(&root) == "graphml",
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    false
}

pub(super) fn read(
    source: Source<'_>,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let line_of = |offset| source.line(offset);
    let mut read = || -> Result<(), Fault> {
        if !is_graphml(source.text) {
            return Err(Fault::At(0, message!("graphml-no-root")));
        }
        let mut reader = Reader::from_str(source.text);
        reader.config_mut().expand_empty_elements = true;
        let parser = Parser {
            reader,
            depth: 0,
            undirected,
            keys: Keys::default(),
            graph: AttributedGraph::default(),
            is_declared: Vec::new(),
            draft,
        };
        let mut graph = parser.document()?;
        graph.name_nodes_by_label(draft)?;
        graph.add_to(draft, undirected, line_of)
    };
    read().map_err(|fault| fault.with_line(line_of))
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
struct Keys {
    /// The attributes' names, by the IDs of their keys.
    names: [HashMap<String, String>; 3],
    defaults: [ListId; 3],
    bytes: usize,
}

struct Element<'text> {
    tag: BytesStart<'text>,
    location: Location,
}

impl Element<'_> {
    fn name(&self) -> &str {
        name_of(&self.tag)
    }

    /// The names and values of its XML attributes.
    fn attributes(&self) -> impl Iterator<Item = Result<(&str, Cow<'_, str>), Fault>> {
        self.tag.attributes().map(|attribute| {
            let attribute = attribute.map_err(|error| self.fault(malformed(error)))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            Ok((attribute.key.into_inner(), value.map_err(|error| self.fault(malformed(error)))?))
        })
    }

    fn attribute(&self, wanted: &str) -> Result<Option<Cow<'_, str>>, Fault> {
        for attribute in self.attributes() {
            let (name, value) = attribute?;
            if name == wanted {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    fn required(&self, name: &str) -> Result<Cow<'_, str>, Fault> {
        let value = self.attribute(name)?.filter(|value| !value.is_empty());
        value.ok_or_else(|| {
            self.fault(message!("graphml-attribute-missing", tag = self.name(), name))
        })
    }

    fn fault(&self, cause: Message) -> Fault {
        Fault::At(self.location, cause)
    }

    fn unexpected(&self) -> Fault {
        self.fault(match self.name() {
            "hyperedge" => message!("graphml-hyperedge"),
            "graph" => message!("graphml-second-graph"),
            other => message!("graphml-unexpected", text = Excerpt::of(&format!("<{other}>"))),
        })
    }
}

/// What the children of a graph, a node or an edge say about it.
#[derive(Default)]
struct Contents {
    attributes: ListId,
    /// The labels that yEd draws.
    labels: Vec<(String, Location)>,
    arrows: Option<Direction>,
}

struct Parser<'text, 'a, 'host> {
    reader: Reader<&'text [u8]>,
    /// How many elements are open.
    depth: usize,
    /// What the request says.
    undirected: Option<bool>,
    keys: Keys,
    graph: AttributedGraph,
    /// Whether each node has had its `node` element. An edge may name a node before that.
    is_declared: Vec<bool>,
    draft: &'a mut Draft<'host>,
}

impl<'text> Parser<'text, '_, '_> {
    fn document(mut self) -> Result<AttributedGraph, Fault> {
        // `read` has checked that this is `graphml`.
        self.child()?;
        let mut has_graph = false;
        while let Some(child) = self.child()? {
            match child.name() {
                "key" => self.key(&child)?,
                "graph" if !has_graph => {
                    has_graph = true;
                    self.graph.is_directed = self.edge_default(&child)?;
                    self.graph.attributes = self.contents(&child, Owner::Graph)?.attributes;
                }
                "data" | "desc" => drop(self.text(&mut Contents::default())?),
                _ => return Err(child.unexpected()),
            }
        }
        if let Some(after_root) = self.child()? {
            return Err(after_root.unexpected());
        }
        if let Some(node) = self.is_declared.iter().position(|is_declared| !is_declared) {
            let name = Excerpt::of(self.graph.names.get(node as NodeId));
            return Err(Fault::At(
                self.graph.nodes[node].location,
                message!("node-undeclared", name),
            ));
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
            if self.keys.names[owner as usize].insert(id.to_string(), name.to_string()).is_some() {
                return Err(key.fault(message!("value-twice", name = Excerpt::of(&id))));
            }
        }
        while let Some(child) = self.child()? {
            let text = self.text(&mut Contents::default())?;
            for &owner in owners.iter().filter(|_| child.name() == "default") {
                let store = &mut self.graph.store;
                let default =
                    store.with_new(ListId::default(), &name, text.trim(), child.location)?;
                let defaults = &mut self.keys.defaults[owner as usize];
                *defaults = store.overlay(*defaults, default);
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
    fn contents(&mut self, element: &Element<'_>, owner: Owner) -> Result<Contents, Fault> {
        let mut contents = Contents::default();
        // Files written by hand have `<edge weight="5">` in place of `data`.
        for attribute in element.attributes() {
            let (name, value) = attribute?;
            if !matches!(name, "id" | "source" | "target") {
                contents.attributes = self.graph.store.with_new(
                    contents.attributes,
                    name,
                    &value,
                    element.location,
                )?;
            }
        }
        let is_directed = matches!(owner, Owner::Graph) && self.edge_default(element)?;
        while let Some(child) = self.child()? {
            match (owner, child.name()) {
                (_, "data") => self.data(&child, owner, &mut contents)?,
                (_, "desc") | (Owner::Node, "port") => drop(self.text(&mut Contents::default())?),
                (Owner::Graph, "node") => self.node(&child)?,
                (Owner::Graph, "edge") => self.edge(&child, is_directed)?,
                (Owner::Node | Owner::Edge, "graph") => drop(self.contents(&child, Owner::Graph)?),
                _ => return Err(child.unexpected()),
            }
        }
        let store = &mut self.graph.store;
        for (label, location) in &contents.labels {
            let is_free = |&key: &Key| store.get(contents.attributes).get(key).is_none();
            if let Some(key) = Key::LABELS.into_iter().find(is_free) {
                contents.attributes = store.with(contents.attributes, key, label, *location);
            }
        }
        contents.attributes =
            store.overlay(self.keys.defaults[owner as usize], contents.attributes);
        Ok(contents)
    }

    fn node(&mut self, element: &Element<'_>) -> Result<(), Fault> {
        let node = self.find_node(element, "id")?;
        if std::mem::replace(&mut self.is_declared[node as usize], true) {
            let name = Excerpt::of(self.graph.names.get(node));
            return Err(element.fault(message!("node-twice", name)));
        }
        let attributes = self.contents(element, Owner::Node)?.attributes;
        self.graph.update_node(node, attributes)
    }

    fn edge(&mut self, element: &Element<'_>, is_directed: bool) -> Result<(), Fault> {
        let ends = [self.find_node(element, "source")?, self.find_node(element, "target")?];
        let Contents { attributes, mut arrows, .. } = self.contents(element, Owner::Edge)?;
        // A nested graph may have another default than the whole graph.
        if is_directed != self.graph.is_directed
            && !self.graph.store.get(attributes).has(Key::Directed)
        {
            arrows.get_or_insert(Direction::of_arrowheads(false, is_directed));
        }
        self.graph.add_edge(Edge { ends, attributes, arrows, location: element.location })
    }

    /// The node that this XML attribute names.
    fn find_node(&mut self, element: &Element<'_>, attribute: &str) -> Result<NodeId, Fault> {
        let id = element.required(attribute)?;
        let node = self.graph.node(&id, ListId::default(), element.location)?;
        self.is_declared.resize(self.graph.nodes.len(), false);
        Ok(node)
    }

    fn data(
        &mut self,
        data: &Element<'_>,
        owner: Owner,
        contents: &mut Contents,
    ) -> Result<(), Fault> {
        let text = self.text(contents)?;
        let id = data.required("key")?;
        let Some(name) = self.keys.names[owner as usize].get(&*id) else {
            return Err(data.fault(message!("graphml-key-unknown", key = Excerpt::of(&id))));
        };
        contents.attributes =
            self.graph.store.with_new(contents.attributes, name, text.trim(), data.location)?;
        Ok(())
    }

    /// Reads the open element to its end, and returns its text with that of its children. yEd's
    /// labels and arrows within it go to `contents` instead.
    fn text(&mut self, contents: &mut Contents) -> Result<String, Fault> {
        let mut text = String::new();
        while let Some(child) = self.next_child(|more| {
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

    /// The next child of an element that has no text of its own.
    fn child(&mut self) -> Result<Option<Element<'text>>, Fault> {
        self.next_child(|text| text.trim().is_empty())
    }

    /// Opens the next child of the open element, or closes that element and returns `None`.
    /// `take_text` gets the text on the way, and returns whether it is allowed.
    fn next_child(
        &mut self,
        mut take_text: impl FnMut(&str) -> bool,
    ) -> Result<Option<Element<'text>>, Fault> {
        loop {
            self.draft.checkpoint(self.graph.bytes() + self.keys.bytes)?;
            let location = self.reader.buffer_position() as Location;
            let fault = |cause| Fault::At(location, cause);
            let text = match self.reader.read_event().map_err(|error| fault(malformed(error)))? {
                Event::Start(_) if self.depth == MAX_DEPTH => {
                    return Err(fault(message!("nested-too-deeply", limit = MAX_DEPTH)));
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    return Ok(Some(Element { tag, location }));
                }
                Event::End(_) => {
                    self.depth -= 1;
                    return Ok(None);
                }
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Eof => return Err(fault(message!("graphml-unfinished"))),
                Event::Text(text) => text.into_inner(),
                Event::CData(text) => text.into_inner(),
                // Entities that the file declares are never expanded.
                Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                    Ok(Some(character)) => character.to_string().into(),
                    _ => resolve_xml_entity(&entity).map(Cow::from).ok_or_else(|| {
                        fault(message!("graphml-entity", name = Excerpt::of(&entity)))
                    })?,
                },
                _ => continue,
            };
            if !take_text(&text) {
                let indent = (text.len() - text.trim_start().len()) as Location;
                let cause = message!("graphml-unexpected", text = Excerpt::of(text.trim()));
                return Err(Fault::At(location + indent, cause));
            }
        }
    }
}

/// An element's name without its namespace prefix.
fn name_of<'a>(tag: &'a BytesStart<'_>) -> &'a str {
    tag.local_name().into_inner()
}

/// The library's error may quote the file, so it is cut short and escaped.
fn malformed(error: impl ToString) -> Message {
    let cause = String::from_iter(error.to_string().chars().take(120).flat_map(char::escape_debug));
    message!("graphml-malformed", cause)
}
