//! A wrong part of an answer, as the student is told of it.

use crate::solve::text::TextNode;
use crate::text::Message;
use crate::tutor::answer::Entry;

/// `Mistake.expected` holds at most this many nodes, and stops after this much text.
pub const MAX_EXPECTED: usize = 100;
pub const MAX_EXPECTED_BYTES: usize = 1 << 20;

pub struct Mistake {
    /// Counted from 1.
    pub step: usize,
    pub kind: MistakeKind,
    pub explanation: Message,
    pub expected: Expected,
    pub given: Option<Entry<String>>,
    /// The student took a node on OPEN whose g is below the right node's.
    pub took_lower_g: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    NotLowestF,
    WrongTie,
    NotGenerated,
    AlreadyClosed,
    WrongValue,
    StoppedEarly,
    WentPastGoal,
    WrongOpen,
    WrongClosed,
    WrongPath,
}

/// The nodes that would have been right.
pub struct Expected {
    pub nodes: Vec<TextNode>,
    pub is_truncated: bool,
    pub bytes: usize,
}

impl FromIterator<TextNode> for Expected {
    fn from_iter<I: IntoIterator<Item = TextNode>>(all: I) -> Self {
        let (mut nodes, mut bytes) = (Vec::new(), 0);
        for node in all {
            bytes += node.state.len() + node.parent.len() + node.via.len();
            if nodes.len() == MAX_EXPECTED || bytes > MAX_EXPECTED_BYTES {
                return Self { nodes, is_truncated: true, bytes };
            }
            nodes.push(node);
        }
        Self { nodes, is_truncated: false, bytes }
    }
}

impl Mistake {
    pub fn new(step: usize, kind: MistakeKind, explanation: Message, expected: Expected) -> Self {
        Self { step, kind, explanation, expected, given: None, took_lower_g: false }
    }
}
