//! The graph's [`Notation`]: reads the nodes and moves that students write, and words the feedback
//! on them.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::{Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::search::problem::{Move, NodeOf, Problem};
use crate::solve::notation::{Notation, Spelling, TextSizes, UnreadablePath};
use crate::text::{Excerpt, Message, Phrase, fold, message, plain, read_names};

impl Notation for Graph {
    fn spelling(&self) -> Spelling<'_> {
        Spelling::Names(self.names.iter().collect())
    }

    fn read_state(&self, text: &str) -> Result<NodeId, Phrase> {
        if let Some(node) = self.names.find(text) {
            return Ok(node);
        }
        let folded_names = self.derived.folded_names.get_or_init(|| {
            let mut nodes = HashMap::new();
            for node in self.nodes() {
                nodes
                    .entry(fold(&plain(self.name(node))))
                    .and_modify(|shared| *shared = None)
                    .or_insert(Some(node));
            }
            nodes
        });
        match folded_names.get(&fold(&plain(text))) {
            Some(Some(node)) => Ok(*node),
            Some(None) => Err(message!("name-ambiguous", name = Excerpt::of(text)).into()),
            None => Err(message!("name-unknown", name = Excerpt::of(text)).into()),
        }
    }

    /// A label or a node for each move, without the start if that is listed first.
    fn read_moves(&self, entries: &[String]) -> Result<Vec<String>, UnreadablePath> {
        let folded = LazyCell::new(|| {
            let labels = self.labels.iter().filter(|label| !label.is_empty());
            self.names.iter().chain(labels).map(fold).collect::<HashSet<_>>()
        });
        let is_name = |text: &str| self.names.find(text).is_some() || folded.contains(&fold(text));
        let mut moves =
            read_names(entries, &is_name).map_err(|cause| UnreadablePath { entry: None, cause })?;
        if moves.first().is_some_and(|first| self.is_only_the_start(first)) {
            moves.remove(0);
        }
        Ok(moves)
    }

    fn alias(&self, next: &NodeOf<Self>) -> Cow<'_, str> {
        self.name(next.state).into()
    }

    fn text_sizes(&self) -> TextSizes {
        let bytes = self.longest_text();
        TextSizes { state_bytes: bytes, move_bytes: bytes }
    }

    fn apply(&self, node: &mut NodeId, via: Move) -> (Decimal, u32) {
        *node = self.arc(via).target;
        (self.arc(via).cost(), 0)
    }

    fn why_no_path(&self) -> Message {
        let may_be_undirected = self.origin.is_direction_unstated && self.is_connected_to_goal();
        message!("no-edges-to-goal").then(may_be_undirected.then(|| message!("try-undirected")))
    }

    fn why_illegal(&self, &node: &NodeId, name: &str) -> Message {
        message!("no-such-edge", state = self.name(node), name)
    }
}

impl Graph {
    /// True if `text` names the start, and cannot also name a move from the start.
    fn is_only_the_start(&self, text: &str) -> bool {
        let folded = fold(text);
        let names = |via| [self.move_name(via), self.name(self.arc(via).target)];
        self.read_state(text) == Ok(self.start)
            && !self.moves_from(self.start).flat_map(names).any(|name| fold(name) == folded)
    }
}
