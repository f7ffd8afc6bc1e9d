//! A parsed JSON or XML document, stored as one flat list of values.

use std::iter;

use super::Draft;
use super::source::{Fault, Location, MAX_DEPTH};
use crate::text::{Message, Strings, message};

/// The memory of a value besides its text, with room for its place in a set of keys.
const VALUE_BYTES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Null,
    Boolean,
    Number,
    String,
    List,
    /// Holds keys and values in turn.
    Object,
    /// An XML element, whose text is its name. It holds an object of attributes, then its content.
    Element,
    /// The text within an XML element.
    Content,
}

/// The values, in the order in which they begin.
#[derive(Default)]
pub(super) struct Tree {
    values: Vec<Stored>,
    texts: Strings,
    /// The lists, objects and elements that have not been closed.
    open: Vec<usize>,
}

struct Stored {
    kind: Kind,
    location: Location,
    /// The index that follows the value and all that it holds.
    end: u32,
}

impl Tree {
    /// Adds a value. A list, an object or an element holds what is added until [`Self::close`].
    pub(super) fn push(
        &mut self,
        kind: Kind,
        text: &str,
        location: Location,
        draft: &mut Draft<'_>,
    ) -> Result<(), Fault> {
        if matches!(kind, Kind::List | Kind::Object | Kind::Element) {
            if self.open.len() == MAX_DEPTH {
                return Err(Fault::At(location, message!("nested-too-deeply", limit = MAX_DEPTH)));
            }
            self.open.push(self.values.len());
        }
        self.values.push(Stored { kind, location, end: self.texts.push(text) + 1 });
        Ok(draft.hold(VALUE_BYTES + text.len())?)
    }

    pub(super) fn close(&mut self) {
        if let Some(index) = self.open.pop() {
            self.values[index].end = self.count();
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    pub(super) fn count(&self) -> u32 {
        self.values.len() as u32
    }

    pub(super) fn root(&self) -> Value<'_> {
        Value { tree: self, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    tree: &'a Tree,
    index: u32,
}

impl<'a> Value<'a> {
    pub(super) fn kind(self) -> Kind {
        self.stored().kind
    }

    pub(super) fn text(self) -> &'a str {
        self.tree.texts.get(self.index)
    }

    pub(super) fn location(self) -> Location {
        self.stored().location
    }

    pub(super) fn fault(self, cause: Message) -> Fault {
        Fault::At(self.location(), cause)
    }

    /// The items of a list, or the elements and the text within an element.
    pub(super) fn items(self) -> impl Iterator<Item = Self> + Clone {
        let attribute_objects = usize::from(self.kind() == Kind::Element);
        self.children(self.kind() != Kind::Object).skip(attribute_objects)
    }

    /// The keys and values of an object, or the attributes of an element.
    pub(super) fn entries(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let object = if self.kind() == Kind::Element { self.at(self.index + 1) } else { self };
        let mut children = object.children(object.kind() == Kind::Object);
        iter::from_fn(move || children.next().zip(children.next()))
    }

    pub(super) fn get(self, wanted: &str) -> Option<Self> {
        self.entries().find(|(key, _)| key.text() == wanted).map(|(_, value)| value)
    }

    /// The values of this kind that it holds at any depth.
    pub(super) fn descendants(self, kind: Kind) -> impl Iterator<Item = Self> {
        let values = (self.index + 1..self.stored().end).map(move |index| self.at(index));
        values.filter(move |value| value.kind() == kind)
    }

    fn children(self, has_any: bool) -> impl Iterator<Item = Self> + Clone {
        let end = if has_any { self.stored().end } else { 0 };
        let within = move |index: u32| (index < end).then(|| self.at(index));
        iter::successors(within(self.index + 1), move |child| within(child.stored().end))
    }

    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    fn stored(self) -> &'a Stored {
        &self.tree.values[self.index as usize]
    }
}
