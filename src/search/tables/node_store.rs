//! Numbers the states of any problem in the order in which they are first seen.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::search::problem::State;

/// The index grows one shard at a time, so that growing never pauses for long or doubles its
/// memory.
const SHARDS: usize = 64;

/// A slot of the index is 9 bytes, and a shard is at least 7/16 full.
const INDEX_BYTES_PER_STATE: usize = 21;

/// A state's number with part of its hash, so that growing the index need not read the states.
#[derive(Clone, Copy)]
struct IndexEntry {
    short_hash: u32,
    number: u32,
}

/// Spreads a 32-bit hash over the 64 bits that the hash table uses.
fn spread(short_hash: u32) -> u64 {
    u64::from(short_hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Where a state that is not yet stored would go.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    shard: usize,
    short_hash: u32,
}

pub(crate) struct NodeStore<S: State> {
    words: Vec<S::Word>,
    words_per_state: usize,
    count: u32,
    shards: [HashTable<IndexEntry>; SHARDS],
    hasher: RandomState,
}

impl<S: State> NodeStore<S> {
    /// `sample` is any state of the problem.
    pub(crate) fn new(sample: &S) -> Self {
        Self {
            words: Vec::new(),
            words_per_state: sample.words().len(),
            count: 0,
            shards: std::array::from_fn(|_| HashTable::new()),
            hasher: RandomState::default(),
        }
    }

    #[inline]
    pub(crate) fn words(&self, number: u32) -> &[S::Word] {
        &self.words[number as usize * self.words_per_state..][..self.words_per_state]
    }

    #[inline]
    pub(crate) fn find(&self, state: &S) -> Result<u32, Vacancy> {
        let hash = self.hasher.hash_one(state.words());
        let (shard, short_hash) = ((hash >> 32) as usize % SHARDS, hash as u32);
        let found = self.shards[shard].find(spread(short_hash), |entry| {
            entry.short_hash == short_hash && self.words(entry.number) == state.words()
        });
        found.map(|entry| entry.number).ok_or(Vacancy { shard, short_hash })
    }

    #[inline]
    pub(crate) fn insert(&mut self, Vacancy { shard, short_hash }: Vacancy, state: &S) -> u32 {
        let number = self.count;
        self.count = number.checked_add(1).expect("memory runs out before 2^32 states");
        self.words.extend_from_slice(state.words());
        let entry = IndexEntry { short_hash, number };
        self.shards[shard]
            .insert_unique(spread(short_hash), entry, |entry| spread(entry.short_hash));
        number
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + self.count as usize * INDEX_BYTES_PER_STATE
    }
}
