//! What a search needs to know about a domain.

use std::cmp::Ordering;
use std::hash::Hash;

use smallvec::{Array, SmallVec};

pub use super::cost::{Billionths, Cost};
use super::priority::{Formula, Score};

/// A move, numbered by its domain.
pub type Move = u32;

/// A state that can be viewed as a slice of words, so that a table can store states contiguously.
/// All states of one problem have the same number of words.
pub trait State: Clone + Ord + Hash + Send + 'static {
    type Word: Copy + Eq + Hash;

    fn words(&self) -> &[Self::Word];
    fn from_words(words: &[Self::Word]) -> Self;
}

/// A state that is one number.
pub trait Scalar: Copy + Ord + Hash + Send + 'static {}

impl Scalar for u32 {}
impl Scalar for u64 {}
impl Scalar for u128 {}

impl<Word: Scalar> State for Word {
    type Word = Word;

    #[inline]
    fn words(&self) -> &[Word] {
        std::slice::from_ref(self)
    }

    #[inline]
    fn from_words(words: &[Word]) -> Self {
        words[0]
    }
}

impl<Word: Copy + Ord + Hash + Send + 'static> State for Box<[Word]> {
    type Word = Word;

    fn words(&self) -> &[Word] {
        self
    }

    fn from_words(words: &[Word]) -> Self {
        words.into()
    }
}

impl<A: Array<Item: Copy + Ord + Hash> + Send + 'static> State for SmallVec<A>
where
    Self: Send,
{
    type Word = A::Item;

    #[inline]
    fn words(&self) -> &[A::Item] {
        self
    }

    #[inline]
    fn from_words(words: &[A::Item]) -> Self {
        Self::from_slice(words)
    }
}

/// The words of one of `P`'s states.
pub(crate) type Words<P> = [<<P as Problem>::State as State>::Word];

/// Orders numbers below 10,000 as their texts sort: 1, 10, 11, 2.
#[inline(always)]
pub(crate) fn alphabetical_key(number: u16) -> u16 {
    match number {
        ..10 => 4000 * number,
        10..100 => 400 * number + 1,
        100..1000 => 40 * number + 2,
        _ => 4 * number + 3,
    }
}

/// Which repeated states IDA* discards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CycleCheck {
    /// Any state on the current path. This is correct for every problem.
    Path,
    /// Only a move straight back to the previous state. This is used only while f never
    /// overestimates, which ensures that the path found has no cycle. Every move must cost more
    /// than 0, or a pass may never end.
    Parent,
}

/// A state space. The items that have defaults are optional: they enable optimisations, and a
/// problem that overrides none is still searched correctly.
pub trait Problem: Sized {
    type State: State;
    type Cost: Cost;

    const CYCLE_CHECK: CycleCheck = CycleCheck::Path;

    /// Whether costs and estimates can contain square roots, which students may round.
    const HAS_ROOTS: bool = false;

    fn start(&self) -> Self::State;
    fn is_goal(&self, state: &Self::State) -> bool;
    /// The heuristic h. Its value is at most [`Decimal::LARGEST_INPUT`], or infinite.
    fn estimate(&self, state: &Self::State) -> Self::Cost;
    /// The nodes one move from `node`, in the problem's order. Their h may be computed
    /// incrementally from `node.h`, but that must not overflow, since a caller that ignores h
    /// passes 0.
    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>>;

    /// The move that always undoes `via`, if there is one.
    fn reverse(&self, _via: Move) -> Option<Move> {
        None
    }

    /// The nodes from which one move leads to `node`. In each, `via` is that move, g has grown by its
    /// cost, and h means nothing. The default suits a problem in which each move has a
    /// [reverse](Self::reverse) of the same cost.
    fn predecessors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.successors(node).map(|next| {
            let via = next.via.and_then(|via| self.reverse(via));
            Node {
                via: Some(via.expect("a problem with no reverse moves gives its predecessors")),
                ..next
            }
        })
    }

    fn move_name(&self, via: Move) -> &str;
    /// Appends the state's text. Different states must have different texts.
    fn write_state(&self, state: &Self::State, text: &mut String);

    fn text(&self, state: &Self::State) -> String {
        let mut text = String::new();
        self.write_state(state, &mut text);
        text
    }

    /// Compares two states by their texts.
    fn alphabetical(&self, left: &Words<Self>, right: &Words<Self>) -> Ordering {
        self.text(&State::from_words(left)).cmp(&self.text(&State::from_words(right)))
    }

    /// A node for `state` with g = 0 and no parent.
    fn root(&self, state: Self::State) -> NodeOf<Self> {
        Node { g: Self::Cost::default(), h: self.estimate(&state), state, via: None }
    }
}

/// A state, with the cost and the last move of one path to it.
#[derive(Clone)]
pub struct Node<S, C> {
    pub state: S,
    pub g: C,
    pub h: C,
    /// The last move; `None` for the start.
    pub via: Option<Move>,
}

pub type NodeOf<P> = Node<<P as Problem>::State, <P as Problem>::Cost>;

/// A node together with its parent, as events show it.
pub struct LinkedNode<P: Problem> {
    pub(crate) node: NodeOf<P>,
    pub(crate) parent: Option<P::State>,
    /// If OPEN can hold a state twice, nodes are numbered from 1 in the order of generation.
    /// Otherwise both ids are 0.
    pub(crate) id: u32,
    pub(crate) parent_id: u32,
    /// Set if the node's f does not follow from its g and h: a value that RBFS has backed up or
    /// passed down, or the bound of a new pass.
    pub(crate) stored_f: Option<Score>,
    /// The node belongs to a search from the goals.
    pub(crate) is_backward: bool,
}

impl<P: Problem> LinkedNode<P> {
    pub(crate) fn new(node: NodeOf<P>, parent: Option<P::State>) -> Self {
        Self { node, parent, id: 0, parent_id: 0, stored_f: None, is_backward: false }
    }

    #[inline]
    pub(crate) fn f(&self, formula: Formula) -> Score {
        self.stored_f.unwrap_or_else(|| formula.f(self.node.g, self.node.h))
    }
}

impl<P: Problem> Clone for LinkedNode<P> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), parent: self.parent.clone(), ..*self }
    }
}
