//! Finds a state on the current path of a depth-first search, in constant time at any depth.
//!
//! This is a hash table with chaining. The path grows and shrinks at one end, so the state that is
//! removed is always the head of its chain.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

const END: u32 = u32::MAX;
const MIN_CHAINS: usize = 256;

#[derive(Clone, Copy)]
struct Link {
    hash: u32,
    /// The depth of the next state in the same chain, or `END`.
    next: u32,
}

pub(crate) struct PathIndex {
    hasher: RandomState,
    /// The depth of the head of each chain.
    chains: Vec<u32>,
    /// One link for each state of the path, indexed by depth.
    links: Vec<Link>,
}

impl Default for PathIndex {
    fn default() -> Self {
        Self { hasher: RandomState::default(), chains: vec![END; MIN_CHAINS], links: Vec::new() }
    }
}

impl PathIndex {
    #[inline(always)]
    pub(crate) fn push(&mut self, state: &impl Hash) {
        if 4 * self.links.len() >= self.chains.len() {
            self.grow();
        }
        self.link(self.hasher.hash_one(state) as u32);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        if let Some(Link { hash, next }) = self.links.pop() {
            let chain = self.chain(hash);
            self.chains[chain] = next;
        }
    }

    /// The depth of `state` on the path. `state_at` returns the state at a given depth.
    #[inline(always)]
    pub(crate) fn find<'a, S: Hash + Eq + 'a>(
        &self,
        state: &S,
        state_at: impl Fn(usize) -> &'a S,
    ) -> Option<usize> {
        let hash = self.hasher.hash_one(state) as u32;
        let mut depth = self.chains[self.chain(hash)] as usize;
        while let Some(link) = self.links.get(depth) {
            if link.hash == hash && state_at(depth) == state {
                return Some(depth);
            }
            depth = link.next as usize;
        }
        None
    }

    /// The memory held, with room for the next doubling.
    pub(crate) fn bytes(&self) -> usize {
        2 * size_of_val(&self.chains[..]) + 2 * size_of_val(&self.links[..])
    }

    #[inline(always)]
    fn chain(&self, hash: u32) -> usize {
        hash as usize & (self.chains.len() - 1)
    }

    #[inline(always)]
    fn link(&mut self, hash: u32) {
        let chain = self.chain(hash);
        let next = std::mem::replace(&mut self.chains[chain], self.links.len() as u32);
        self.links.push(Link { hash, next });
    }

    #[cold]
    fn grow(&mut self) {
        self.chains = vec![END; 2 * self.chains.len()];
        std::mem::take(&mut self.links).into_iter().for_each(|link| self.link(link.hash));
    }
}
