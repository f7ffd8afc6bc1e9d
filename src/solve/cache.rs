//! Keeps what a call has read or prepared for later calls. It changes how long a call takes, and
//! never its answer.
//!
//! The cache has only the memory that no job holds, and a job is charged for what it uses as if it
//! had made that itself. So any entry can be dropped at any time.

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use foldhash::quality::RandomState;

/// An entry is found by a scan, so there must be few.
const MAX_ENTRIES: usize = 256;
/// The memory of an entry, beside its key and its value.
const ENTRY_BYTES: usize = 256;

/// Says which value of a type is meant. Content is compared in full, so two keys cannot be confused,
/// even by a caller who finds two that have the same hash.
pub(crate) struct Key<'a> {
    number: u64,
    content: &'a [&'a [u8]],
}

impl<'a> Key<'a> {
    pub(crate) fn of_content(content: &'a [&'a [u8]]) -> Self {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);
        Self { number: HASHER.hash_one(content), content }
    }

    pub(crate) fn of_number(number: u64) -> Self {
        Self { number, content: &[] }
    }
}

/// A number that no other call of this function returns. It is the key of what is derived from a
/// map or a graph.
pub(crate) fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

struct Entry {
    identity: (TypeId, u64),
    content: Arc<[Box<[u8]>]>,
    value: Box<dyn Any + Send>,
    bytes: usize,
    last_used: Instant,
}

/// Entries that have left the cache. Freeing them can take a while, so it is done with no lock held.
#[must_use]
pub(crate) struct Evicted(#[expect(dead_code, reason = "they are only dropped")] Vec<Entry>);

#[derive(Default)]
struct State {
    /// The least recently used first.
    entries: VecDeque<Entry>,
    bytes: usize,
    room: usize,
}

impl State {
    fn remove(&mut self, identity: (TypeId, u64)) -> Option<Entry> {
        let index = self.entries.iter().rposition(|entry| entry.identity == identity)?;
        self.entries.remove(index).inspect(|entry| self.bytes -= entry.bytes)
    }

    fn push(&mut self, entry: Entry) {
        self.bytes += entry.bytes;
        self.entries.push_back(entry);
    }

    /// Evicts the entries that do not fit, and those that are `is_stale`.
    fn evict(&mut self, is_stale: impl Fn(&Entry) -> bool) -> Evicted {
        let mut evicted = Vec::new();
        loop {
            let is_full = self.bytes > self.room || self.entries.len() > MAX_ENTRIES;
            let Some(entry) = self.entries.pop_front_if(|entry| is_full || is_stale(entry)) else {
                return Evicted(evicted);
            };
            self.bytes -= entry.bytes;
            evicted.push(entry);
        }
    }
}

/// Clones share the entries. A new cache has no room, and so keeps nothing.
#[derive(Clone, Default)]
pub struct Cache(Arc<Mutex<State>>);

impl Cache {
    pub(crate) fn get<T: Any + Send + Sync>(&self, key: &Key<'_>) -> Option<Arc<T>> {
        let (content, value) = {
            let mut state = self.state();
            let entry = state.remove((TypeId::of::<Arc<T>>(), key.number))?;
            let found = (entry.content.clone(), entry.value.downcast_ref::<Arc<T>>().cloned());
            state.push(Entry { last_used: Instant::now(), ..entry });
            found
        };
        value.filter(|_| content.iter().map(|part| &**part).eq(key.content.iter().copied()))
    }

    /// Keeps `value`, if there is room for its `bytes`, in place of any that has this key.
    pub(crate) fn insert<T: Any + Send + Sync>(&self, key: &Key<'_>, value: Arc<T>, bytes: usize) {
        let replaced = self.state().remove((TypeId::of::<Arc<T>>(), key.number));
        drop(replaced);
        self.add(key, Box::new(value), bytes);
    }

    /// The value for `key`, which is made and kept if it is not there. `make` also gives its bytes.
    /// Calls that race each make their own.
    pub(crate) fn get_or_make<T: Any + Send + Sync, E>(
        &self,
        key: &Key<'_>,
        make: impl FnOnce() -> Result<(T, usize), E>,
    ) -> Result<Arc<T>, E> {
        if let Some(value) = self.get(key) {
            return Ok(value);
        }
        let (value, bytes) = make()?;
        let value = Arc::new(value);
        self.insert(key, value.clone(), bytes);
        Ok(value)
    }

    /// Lends the memory that an earlier job has left, or else new memory.
    pub(crate) fn lease<T: Scratch>(&self, size: T::Size) -> Lease<T> {
        let entry = self.state().remove((TypeId::of::<T>(), size.into()));
        let value = entry.and_then(|entry| entry.value.downcast().ok());
        let value = value.unwrap_or_else(|| Box::new(T::new(size)));
        Lease { cache: self.clone(), size, value: Some(value) }
    }

    pub(crate) fn set_room(&self, bytes: usize) -> Evicted {
        let mut state = self.state();
        state.room = bytes;
        state.evict(|_| false)
    }

    pub(crate) fn evict_unused_for(&self, time: Duration) -> Evicted {
        self.state().evict(|entry| entry.last_used.elapsed() >= time)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.state().bytes
    }

    fn add<T: Any + Send>(&self, key: &Key<'_>, value: Box<T>, value_bytes: usize) {
        let key_bytes: usize = key.content.iter().map(|part| part.len()).sum();
        let bytes = ENTRY_BYTES + key_bytes + value_bytes;
        // An entry that cannot stay must not push the others out.
        if bytes > self.state().room {
            return;
        }
        let content = key.content.iter().map(|&part| part.into()).collect();
        let identity = (TypeId::of::<T>(), key.number);
        let evicted = {
            let mut state = self.state();
            state.push(Entry { identity, content, value, bytes, last_used: Instant::now() });
            state.evict(|_| false)
        };
        drop(evicted);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no code panics while holding the lock")
    }
}

/// Working memory, such as a search's arrays. Getting it from the system takes longer than a short
/// search does.
pub(crate) trait Scratch: Any + Send {
    /// Arrays of one size serve any problem of that size.
    type Size: Copy + Into<u64>;

    fn new(size: Self::Size) -> Self;
    fn bytes(&self) -> usize;
}

/// Returns its arrays to the cache when it is dropped.
pub(crate) struct Lease<T: Scratch> {
    cache: Cache,
    size: T::Size,
    value: Option<Box<T>>,
}

impl<T: Scratch> Deref for Lease<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("it is taken only when the lease is dropped")
    }
}

impl<T: Scratch> DerefMut for Lease<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("it is taken only when the lease is dropped")
    }
}

impl<T: Scratch> Drop for Lease<T> {
    fn drop(&mut self) {
        // A search that has panicked may have left its arrays in any state.
        if let Some(value) = self.value.take().filter(|_| !std::thread::panicking()) {
            let bytes = value.bytes();
            self.cache.add(&Key::of_number(self.size.into()), value, bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cache_for(entry_count: usize) -> Cache {
        let cache = Cache::default();
        drop(cache.set_room(entry_count * (ENTRY_BYTES + 100)));
        cache
    }

    #[test]
    fn keys_with_the_same_hash_are_not_confused() {
        let cache = cache_for(4);
        cache.insert(&Key { number: 1, content: &[b"a", b"bc"] }, Arc::new(7), 0);
        assert_eq!(cache.get(&Key { number: 1, content: &[b"a", b"bc"] }), Some(Arc::new(7)));
        for content in [&[&b"a"[..], b"bd"][..], &[b"ab", b"c"], &[b"a"], &[]] {
            assert_eq!(cache.get::<i32>(&Key { number: 1, content }), None);
        }
    }

    #[test]
    fn the_least_recently_used_entry_gives_way_first() {
        let cache = cache_for(3);
        let kept =
            || Vec::from_iter((0..5).filter_map(|n| cache.get(&Key::of_number(n))).map(|n| *n));
        let insert =
            |number, bytes| cache.insert::<u64>(&Key::of_number(number), number.into(), bytes);
        (0..3).for_each(|number| insert(number, 100));
        cache.get::<u64>(&Key::of_number(0));
        insert(3, 100);
        insert(4, 10_000);
        let all: Vec<u64> = kept();
        assert_eq!(all, [0, 2, 3]);
        drop(cache.set_room(ENTRY_BYTES + 100));
        assert_eq!(kept(), [3]);
        drop(cache.evict_unused_for(Duration::ZERO));
        assert_eq!((kept(), cache.bytes()), (vec![], 0));
    }
}
