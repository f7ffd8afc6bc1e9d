//! Keeps a large bucket of OPEN in order, as an unfinished quicksort (Navarro and Paredes 2010).
//! Unlike a binary heap, it reads memory in sequence.
//!
//! The caller keeps the few best entries in a sorted `front`, with the best last. The others are
//! here, in unsorted chunks that are split only when their turn comes.

const MAX_FRONT: usize = 32;

struct Chunk<T> {
    /// No entry of the chunk is better, and every entry of a later chunk or of the front is.
    best: T,
    entries: Vec<T>,
}

pub(super) struct Chunks<T> {
    /// The worst first.
    chunks: Vec<Chunk<T>>,
}

impl<T: Copy + Ord> Chunks<T> {
    pub(super) fn new() -> Self {
        Self { chunks: Vec::new() }
    }

    /// Adds an entry, and returns whether it is now the best.
    #[inline(always)]
    pub(super) fn push(&mut self, front: &mut Vec<T>, entry: T) -> bool {
        if self.chunks.last().is_some_and(|chunk| chunk.best <= entry) {
            let index = self.chunks.partition_point(|chunk| entry < chunk.best);
            self.chunks[index].entries.push(entry);
            return false;
        }
        let ahead = front.iter().rev().take_while(|&&other| other < entry).count();
        front.insert(front.len() - ahead, entry);
        if front.len() > MAX_FRONT {
            let entries = Vec::from_iter(front.drain(..MAX_FRONT / 2));
            self.chunks.push(Chunk { best: entries[entries.len() - 1], entries });
        }
        ahead == 0
    }

    /// Moves the best entries, if there are any, to a front that is empty.
    #[inline(never)]
    pub(super) fn refill(&mut self, front: &mut Vec<T>) {
        let Some(Chunk { mut entries, .. }) = self.chunks.pop() else { return };
        while entries.len() > MAX_FRONT {
            let half = entries.len() / 2;
            let (_, &mut best, _) =
                entries.select_nth_unstable_by(half, |left, right| right.cmp(left));
            let better = entries.split_off(half + 1);
            self.chunks.push(Chunk { best, entries: std::mem::replace(&mut entries, better) });
        }
        front.extend(entries);
        front.sort_unstable_by(|left, right| right.cmp(left));
    }

    /// The entries behind the front, best first.
    pub(super) fn in_order(&self) -> impl Iterator<Item = T> {
        self.chunks.iter().rev().flat_map(|chunk| {
            let mut entries = chunk.entries.clone();
            entries.sort_unstable();
            entries
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let bytes =
            |chunk: &Chunk<T>| size_of::<Chunk<T>>() + chunk.entries.capacity() * size_of::<T>();
        self.chunks.iter().map(bytes).sum()
    }
}
