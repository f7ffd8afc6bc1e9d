//! Interns node names, and numbers them in the order in which they are first seen.
//!
//! The names are stored in one buffer, and the hash table holds only their numbers. For a hundred
//! thousand nodes that still fits in the processor's cache, where a map of strings would miss it
//! twice for every look-up.

use std::hash::BuildHasher;
use std::ops::Deref;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::NodeId;
use crate::text::{Excerpt, Message, Strings, did_you_mean, fields, message};

/// The limit on a name or a label. An event holds six names, and must fit in one message.
const MAX_NAME_BYTES: usize = 128 << 10;

pub fn check_length(text: &str) -> Result<(), Message> {
    match text.len() {
        ..=MAX_NAME_BYTES => Ok(()),
        length => Err(message!("too-many-bytes", length, limit = "128 KiB")),
    }
}

pub fn check_name(name: &str) -> Result<(), Message> {
    if name.is_empty() { Err(message!("missing-node")) } else { check_length(name) }
}

#[derive(Default)]
pub(crate) struct Names {
    list: Strings,
    index: HashTable<NodeId>,
    hasher: RandomState,
}

impl Names {
    pub(crate) fn count(&self) -> usize {
        self.list.count()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.list.text_bytes() + 16 * self.count()
    }

    pub(crate) fn get(&self, node: NodeId) -> &str {
        self.list.get(node)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.list.iter()
    }

    pub(crate) fn find(&self, name: &str) -> Option<NodeId> {
        self.index.find(self.hasher.hash_one(name), |&node| self.get(node) == name).copied()
    }

    pub(super) fn find_or_add(&mut self, name: &str) -> NodeId {
        let Self { list, index, hasher } = self;
        let hash = hasher.hash_one(name);
        let entry = index.entry(
            hash,
            |&node| list.get(node) == name,
            |&node| hasher.hash_one(list.get(node)),
        );
        *entry.or_insert_with(|| list.push(name)).get()
    }
}

/// A graph's names, with what a picture shows in their place. A user may call a node by either.
#[derive(Default)]
pub(crate) struct NodeNames {
    names: Names,
    captions: Names,
    /// The node that has each caption, or `None` if several have it.
    nodes_by_caption: Vec<Option<NodeId>>,
}

impl Deref for NodeNames {
    type Target = Names;

    fn deref(&self) -> &Names {
        &self.names
    }
}

impl NodeNames {
    pub(super) fn find_or_add(&mut self, name: &str) -> NodeId {
        self.names.find_or_add(name)
    }

    pub(super) fn bytes(&self) -> usize {
        self.names.bytes() + self.captions.bytes()
    }

    /// Lets [`Self::require`] find the node by what a picture shows for it.
    pub(crate) fn add_caption(&mut self, name: &str, caption: &str) {
        let Some(node) = self.find(name) else { return };
        match self.nodes_by_caption.get_mut(self.captions.find_or_add(caption) as usize) {
            Some(shared) => *shared = None,
            None => self.nodes_by_caption.push(Some(node)),
        }
    }

    /// Whether this is the name or the caption of some node.
    pub(crate) fn is_known(&self, name: &str) -> bool {
        self.find(name).or_else(|| self.captions.find(name)).is_some()
    }

    /// Finds a node by its name or its caption. A name that is unknown as written is tried again
    /// without its quotes.
    pub(crate) fn require(&self, name: &str) -> Result<NodeId, Message> {
        check_name(name)?;
        let look_up = |name: &str| {
            let caption = self.captions.find(name);
            (self.find(name), caption.map(|caption| self.nodes_by_caption[caption as usize]))
        };
        let (name, found) = match look_up(name) {
            (None, None) => {
                let unquoted = fields::unquote_typed(name);
                match look_up(&unquoted) {
                    (None, None) => return Err(self.unknown_name(name)),
                    found => (unquoted, found),
                }
            }
            found => (name.into(), found),
        };
        match found {
            (Some(node), None) | (None, Some(Some(node))) => Ok(node),
            (Some(_), Some(_)) => Err(message!("id-and-label", name = Excerpt::of(&name))),
            (None, _) => Err(message!("label-of-several", name = Excerpt::of(&name))),
        }
    }

    fn unknown_name(&self, name: &str) -> Message {
        let advice = did_you_mean(name, self.names.iter().chain(self.captions.iter()));
        message!("name-unknown", name = Excerpt::of(name)).and(advice)
    }
}
