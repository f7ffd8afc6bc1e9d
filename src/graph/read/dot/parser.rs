//! The grammar of <https://graphviz.org/doc/info/lang.html>, with its scopes and defaults.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::Fault;
use super::attributes::{Key, List, ListId};
use super::drawing::{Drawing, Edge, Node};
use super::label;
use super::lexer::{Kind, Lexer, is_foreign_mark};
use crate::graph::NodeId;
use crate::graph::read::Draft;
use crate::text::message;

/// The parser recurses once for each open brace.
const MAX_DEPTH: usize = 100;

/// Enough to tell DOT from other formats, even where the graph's name lacks its quotes.
pub(crate) fn is_dot(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    lexer.eat("strict");
    let is_graph = lexer.eat("digraph") || lexer.eat("graph");
    let mut tokens = std::iter::successors(Some(lexer), |it| Some(it.next())).take(4);
    let after_name = tokens.find(|it| it.kind == Kind::Symbol && !it.is("-"));
    is_graph && after_name.is_some_and(|it| it.is("{") || it.is("｛"))
}

pub(crate) fn parse(text: &str, draft: &mut Draft<'_>) -> Result<Drawing, Fault> {
    let (mut lexer, mut drawing) = (Lexer::new(text), Drawing::default());
    drawing.is_strict = lexer.eat("strict");
    drawing.is_directed = lexer.is("digraph");
    lexer = lexer.next();
    drawing.name = lexer.id(|| message!("dot-expected-name")).unwrap_or_default().into();
    let mut parser =
        Parser { lexer, drawing, draft, groups: Groups::default(), ends: Vec::new(), polls: 0 };
    parser.body(&mut Scope::default())?;
    match parser.lexer.is("") {
        true => Ok(parser.drawing),
        false => Err(parser.lexer.error(message!("dot-expected-end"))),
    }
}

struct Parser<'a, 'draft, 'host> {
    lexer: Lexer<'a>,
    drawing: Drawing,
    draft: &'draft mut Draft<'host>,
    groups: Groups<'a>,
    /// Of the statements that are open, innermost last.
    ends: Vec<End>,
    polls: usize,
}

/// The graph or a subgraph, while it is open. Defaults are for nodes, and then for edges.
#[derive(Default)]
struct Scope {
    /// Where it was first opened, which tells it from all others.
    offset: usize,
    depth: usize,
    inherited: [ListId; 2],
    own: [ListId; 2],
    defaults: [ListId; 2],
}

/// What stands on one side of an arrow.
#[derive(Clone)]
enum End {
    Nodes(Range<usize>),
    Anonymous(Range<usize>),
    Named(usize),
}

#[derive(Default)]
struct Groups<'a> {
    /// A node each time that it is named. The ranges are of this.
    mentions: Vec<NodeId>,
    /// By the offset of the parent, and the name.
    indices: HashMap<(usize, Cow<'a, str>), usize>,
    named: Vec<Subgraph>,
    /// By node, and all false between uses.
    is_listed: Vec<bool>,
    /// Of the names, members and bodies, at most.
    bytes: usize,
}

/// One with a name, which can be opened again.
#[derive(Default)]
struct Subgraph {
    offset: usize,
    own: [ListId; 2],
    members: Vec<NodeId>,
    /// Those that are not in `members` yet. Each is looked through once, and only if it is needed.
    bodies: Vec<Range<usize>>,
}

impl Parser<'_, '_, '_> {
    fn body(&mut self, scope: &mut Scope) -> Result<(), Fault> {
        self.expect("{")?;
        while !self.lexer.eat("}") {
            if !self.lexer.eat(";") {
                self.statement(scope)?;
                self.checkpoint()?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope) -> Result<(), Fault> {
        let start = self.lexer;
        let subject = ["node", "edge", "graph"].iter().position(|it| self.lexer.eat(it));
        let list = if subject.is_some() {
            let mut list =
                if self.lexer.is("[") { self.lists()? } else { return self.expect("[") };
            list[Key::EdgeName as usize] = None;
            list
        } else if start.kind != Kind::Symbol && start.next().is("=") {
            let mut list = List::default();
            self.attribute(&mut list)?;
            list
        } else {
            return self.chain(scope);
        };
        let Drawing { store, attributes, .. } = &mut self.drawing;
        let list = store.add(&list);
        if let Some(kind @ (0 | 1)) = subject {
            scope.own[kind] = store.overlay(scope.own[kind], list);
            scope.defaults[kind] = store.overlay(scope.inherited[kind], scope.own[kind]);
        } else if scope.depth == 0 {
            let [old, new] = [*attributes, list].map(|it| store.get(it).text(Key::Goal));
            if !old.is_empty() && !new.is_empty() && old != new {
                return Err(Fault::At(start.offset, message!("dot-second-goal")));
            }
            *attributes = store.overlay(*attributes, list);
        }
        Ok(())
    }

    fn lists(&mut self) -> Result<List, Fault> {
        let mut list = List::default();
        while self.lexer.eat("[") {
            while !self.lexer.eat("]") {
                self.attribute(&mut list)?;
                let _ = self.lexer.eat(",") || self.lexer.eat(";");
            }
        }
        Ok(list)
    }

    fn attribute(&mut self, list: &mut List) -> Result<(), Fault> {
        let (start, expected) = (self.lexer, || message!("dot-expected-attribute"));
        let name = self.lexer.id(expected)?;
        // To Graphviz, `a -> b 【label=5】` ends in an attribute of the graph.
        if start.kind == Kind::Word && name.contains(is_foreign_mark) {
            return Err(start.error(expected()));
        } else if !self.lexer.eat("=") {
            return Err(self.lexer.error(expected()));
        }
        let Lexer { kind, offset, .. } = self.lexer;
        let value = self.lexer.value()?;
        let value = if kind == Kind::Html { label::without_tags(&value).into() } else { value };
        self.drawing.store.set(list, &name, &value, offset);
        self.poll()
    }

    /// One without an arrow only declares its nodes.
    fn chain(&mut self, scope: &Scope) -> Result<(), Fault> {
        let (first, offset) = (self.ends.len(), self.lexer.offset as u32);
        while self.ends.len() == first || self.arrow()? {
            let is_group = self.lexer.is("{") || self.lexer.is("subgraph");
            let end = if is_group { self.subgraph(scope)? } else { self.nodes(scope)? };
            self.ends.push(end);
        }
        let own = self.lists()?;
        let own = self.drawing.store.add(&own);
        match &self.ends[first..] {
            [End::Nodes(nodes)] => self.groups.mentions[nodes.clone()]
                .iter()
                .try_for_each(|&node| self.drawing.set_node(node, own, offset))?,
            [_] => {}
            _ => {
                let attributes = self.drawing.store.overlay(scope.defaults[1], own);
                let mut tails = self.members(first, offset)?;
                for end in first + 1..self.ends.len() {
                    let heads = self.members(end, offset)?;
                    for ends in tails.iter().flat_map(|&it| heads.iter().map(move |&to| [it, to])) {
                        self.drawing.edge(Edge { ends, attributes, offset }, own)?;
                        self.checkpoint()?;
                    }
                    tails = heads;
                }
            }
        }
        self.ends.truncate(first);
        Ok(())
    }

    fn arrow(&mut self) -> Result<bool, Fault> {
        let (right, wrong) = if self.drawing.is_directed { ("->", "--") } else { ("--", "->") };
        let cause = match (self.lexer.is(wrong), self.drawing.is_directed) {
            (false, _) => return Ok(self.lexer.eat(right)),
            (true, true) => message!("dot-line-in-digraph"),
            (true, false) => message!("dot-arrow-in-graph"),
        };
        Err(Fault::At(self.lexer.offset, cause))
    }

    fn nodes(&mut self, scope: &Scope) -> Result<End, Fault> {
        let (first, attributes) = (self.groups.mentions.len(), scope.defaults[0]);
        while self.groups.mentions.len() == first || self.lexer.eat(",") {
            let (offset, is_bare) = (self.lexer.offset as u32, self.lexer.kind == Kind::Word);
            let new = Node { attributes, offset, is_bare, is_end: false };
            let name = self.lexer.id(|| message!("dot-expected-node"))?;
            self.groups.mentions.push(self.drawing.node(&name, new)?);
            for _ in 0..2 {
                self.lexer
                    .eat(":")
                    .then(|| self.lexer.id(|| message!("dot-expected-port")))
                    .transpose()?;
            }
            self.poll()?;
        }
        Ok(End::Nodes(first..self.groups.mentions.len()))
    }

    fn subgraph(&mut self, parent: &Scope) -> Result<End, Fault> {
        let (offset, depth, inherited) = (self.lexer.offset, parent.depth + 1, parent.defaults);
        if depth == MAX_DEPTH {
            return Err(Fault::At(offset, message!("dot-too-deep", limit = MAX_DEPTH)));
        }
        let mut scope = Scope { offset, depth, inherited, defaults: inherited, ..Scope::default() };
        let Groups { mentions, indices, named, bytes, .. } = &mut self.groups;
        let (first, mut index) = (mentions.len(), None);
        if self.lexer.eat("subgraph") && !self.lexer.is("{") {
            let name = self.lexer.id(|| message!("dot-expected-subgraph"))?;
            *bytes += name.len() + 2 * size_of::<Range<usize>>();
            let at = *index.insert(*indices.entry((parent.offset, name)).or_insert(named.len()));
            named.extend((at == named.len()).then(|| Subgraph { offset, ..Subgraph::default() }));
            (scope.offset, scope.own) = (named[at].offset, named[at].own);
            scope.defaults =
                [0, 1].map(|it| self.drawing.store.overlay(inherited[it], scope.own[it]));
        }
        self.body(&mut scope)?;
        let body = first..self.groups.mentions.len();
        let Some(index) = index else { return Ok(End::Anonymous(body)) };
        self.groups.named[index].own = scope.own;
        self.groups.named[index].bodies.push(body);
        Ok(End::Named(index))
    }

    /// In the order in which they are written, and those of a subgraph each once.
    fn members(&mut self, end: usize, offset: u32) -> Result<SmallVec<[NodeId; 4]>, Fault> {
        let Groups { mentions, named, is_listed, bytes, .. } = &mut self.groups;
        let mut anonymous = Subgraph::default();
        let Subgraph { members, bodies, .. } = match self.ends[end].clone() {
            End::Nodes(nodes) => return Ok(mentions[nodes].into()),
            End::Named(index) => &mut named[index],
            End::Anonymous(body) => {
                anonymous.bodies.push(body);
                &mut anonymous
            }
        };
        let before = members.len();
        bodies.drain(..).for_each(|body| members.extend(&mentions[body]));
        self.drawing.expand(size_of_val(&members[..]), offset)?;
        is_listed.resize(self.drawing.nodes.len(), false);
        members.retain(|&node| !std::mem::replace(&mut is_listed[node as usize], true));
        members.iter().for_each(|&node| is_listed[node as usize] = false);
        members.shrink_to_fit();
        *bytes += size_of_val(&members[before..]);
        Ok(members[..].into())
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Fault> {
        if self.lexer.eat(symbol) {
            Ok(())
        } else {
            Err(self.lexer.error(message!("dot-expected-symbol", symbol)))
        }
    }

    /// One statement can be as long as the text.
    fn poll(&mut self) -> Result<(), Fault> {
        self.polls += 1;
        if self.polls.is_multiple_of(256) { self.checkpoint() } else { Ok(()) }
    }

    fn checkpoint(&mut self) -> Result<(), Fault> {
        let Groups { mentions, named, bytes, .. } = &self.groups;
        let lists = size_of_val(&mentions[..]) + size_of_val(&self.ends[..]);
        // A named subgraph also has an entry in `indices`, and spare room for its bodies.
        self.drawing.checkpoint(self.draft, lists + 3 * size_of_val(&named[..]) + bytes)
    }
}
