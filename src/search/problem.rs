//! What a search needs to know about a domain.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::Add;

use super::decimal::Decimal;

/// A move, numbered by its domain. A move and the state it led to determine the parent, so no
/// table holds a parent.
pub type Move = u32;

pub trait Cost: Copy + Default + Ord + Add<Output = Self> {
    fn decimal(self) -> Decimal;
}

impl Cost for u32 {
    #[inline]
    fn decimal(self) -> Decimal {
        Decimal::whole(self)
    }
}

impl Cost for Decimal {
    #[inline]
    fn decimal(self) -> Decimal {
        self
    }
}

/// A state as a run of words, so that a table can keep states end to end. All states of one
/// problem have the same number of words.
pub trait State: Clone + Eq + Hash {
    type Word: Copy + Eq + Hash;

    fn words(&self) -> &[Self::Word];
    fn from_words(words: &[Self::Word]) -> Self;
}

impl State for u64 {
    type Word = u64;

    #[inline]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline]
    fn from_words(words: &[u64]) -> Self {
        words[0]
    }
}

impl<Word: Copy + Eq + Hash> State for Box<[Word]> {
    type Word = Word;

    fn words(&self) -> &[Word] {
        self
    }

    fn from_words(words: &[Word]) -> Self {
        words.into()
    }
}

/// The words of one of `P`'s states.
pub type Words<P> = [<<P as Problem>::State as State>::Word];

pub trait Problem: Sized {
    type State: State;
    type Cost: Cost;

    fn start(&self) -> Node<Self>;
    fn is_goal(&self, state: &Self::State) -> bool;
    /// The paths that extend `node` by one move, in the problem's order.
    fn successors(&self, node: &Node<Self>) -> impl Iterator<Item = Node<Self>>;
    /// The state from which `via` led to `state`.
    fn parent(&self, state: &Self::State, via: Move) -> Self::State;
    /// The move that undoes `via`, in a domain where every move has one.
    fn reverse(&self, via: Move) -> Option<Move>;

    fn write_state(&self, state: &Self::State, text: &mut String);
    fn text(&self, state: &Self::State) -> String {
        let mut text = String::new();
        self.write_state(state, &mut text);
        text
    }
    fn move_name(&self, via: Move) -> &str;
    /// The order of the two states' texts.
    fn alphabetical(&self, left: &Words<Self>, right: &Words<Self>) -> Ordering;
}

/// A path to a state.
pub struct Node<P: Problem> {
    pub state: P::State,
    pub g: P::Cost,
    pub h: P::Cost,
    /// The last move; `None` for the start.
    pub via: Option<Move>,
}

impl<P: Problem> Node<P> {
    pub fn start(state: P::State, h: P::Cost) -> Self {
        Self { state, g: P::Cost::default(), h, via: None }
    }
}

impl<P: Problem> Clone for Node<P> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}
