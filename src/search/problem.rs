//! What a search needs to know about a domain.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::Add;

use super::decimal::Decimal;

/// A move, numbered by its domain.
pub type Move = u32;

/// The number type of a problem's g and h.
pub trait Cost: Copy + Default + Ord + Add<Output = Self> {
    const ONE: Self;

    fn decimal(self) -> Decimal;
    /// Rounds down. `value` must not exceed [`Decimal::LARGEST_INPUT`].
    fn from_decimal(value: Decimal) -> Self;
}

impl Cost for u32 {
    const ONE: Self = 1;

    #[inline]
    fn decimal(self) -> Decimal {
        Decimal::whole(self)
    }

    fn from_decimal(value: Decimal) -> Self {
        value.to_whole()
    }
}

impl Cost for Decimal {
    const ONE: Self = Self::ONE;

    #[inline]
    fn decimal(self) -> Decimal {
        self
    }

    fn from_decimal(value: Decimal) -> Self {
        value
    }
}

/// A [`Decimal`] in 64 bits, for a problem whose costs fit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Billionths(pub(crate) u64);

impl Add for Billionths {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Cost for Billionths {
    const ONE: Self = Self(Decimal::ONE.0 as u64);

    #[inline(always)]
    fn decimal(self) -> Decimal {
        Decimal(self.0.into())
    }

    fn from_decimal(value: Decimal) -> Self {
        Self(value.0.try_into().unwrap_or(u64::MAX))
    }
}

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

/// The words of one of `P`'s states.
pub(crate) type Words<P> = [<<P as Problem>::State as State>::Word];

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
}

impl<P: Problem> LinkedNode<P> {
    pub(crate) fn new(node: NodeOf<P>, parent: Option<P::State>) -> Self {
        Self { node, parent, id: 0, parent_id: 0 }
    }
}
