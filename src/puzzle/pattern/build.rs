//! Builds a pattern database by breadth-first search backwards from the goal. The frontier and the
//! visited set are bit arrays, processed a block at a time (see [`super::index`]).
//!
//! During the search an entry has two bits, `done` and `mark`. Until the entry is done, its mark
//! says that it is on the frontier. After that, the mark is the bit that the table keeps. Every
//! move changes a block's parity, so each layer reads the blocks of one parity and writes those of
//! the other, and threads need no atomics.

use std::sync::Mutex;

use super::index::{self, FACTORIALS, Group, INDEX};
use crate::search::hardware::Pages;
use crate::solve::shared_table::Parallel;

/// How many blocks a thread takes at a time.
const BLOCKS_PER_TASK: usize = 8;

/// The search's state for a range of blocks of one parity.
struct BlockRange<'a> {
    first_block: usize,
    done: &'a mut [u64],
    marks: &'a mut [u64],
    has_frontier: &'a mut [bool],
}

/// A block from which a move leads to the block being written.
struct Source {
    block: u16,
    /// The moving tile's index in the order of the tiles, before and after the move.
    place_before: u8,
    place_after: u8,
}

struct Builder {
    block_words: usize,
    /// For each block, the blocks from which a move leads to it.
    sources: Vec<Vec<Source>>,
    /// Indexed by a tile's place before and after a move: the rank that each rank becomes. A tile
    /// passes at most three others, and the map is empty if it passes none.
    rank_maps: [[Vec<u16>; 8]; 8],
}

/// Builds the table of one group.
pub(crate) fn table(group: Group, parallel: &dyn Parallel) -> Pages<u64> {
    let builder = Builder::new(group);
    let (blocks, block_words) = (group.blocks(), group.block_words());
    let (mut done, mut marks) = (Pages::zeroed(group.words()), Pages::zeroed(group.words()));
    let mut has_frontier = vec![false; blocks.len()];
    let goal = INDEX.block(group.home, group.blank);
    marks[goal * block_words] = 1;
    has_frontier[goal] = true;

    let even = blocks.partition_point(|block| index::parity(block.occupied) == 0);
    let (even_done, odd_done) = done.split_at_mut(even * block_words);
    let (even_marks, odd_marks) = marks.split_at_mut(even * block_words);
    let (even_frontier, odd_frontier) = has_frontier.split_at_mut(even);
    let mut from = BlockRange {
        first_block: 0,
        done: even_done,
        marks: even_marks,
        has_frontier: even_frontier,
    };
    let mut to = BlockRange {
        first_block: even,
        done: odd_done,
        marks: odd_marks,
        has_frontier: odd_frontier,
    };
    if goal >= even {
        std::mem::swap(&mut from, &mut to);
    }
    let mut depth = 1;
    while from.has_frontier.contains(&true) || to.has_frontier.contains(&true) {
        builder.expand_layer(&from, &mut to, depth, parallel);
        std::mem::swap(&mut from, &mut to);
        depth += 1;
    }
    marks
}

impl Builder {
    fn new(group: Group) -> Self {
        let size = group.size();
        let sources = group.blocks().iter().map(|block| {
            let source = |slide: index::Slide| Source {
                block: INDEX.block(slide.occupied, slide.from) as u16,
                // The move into this block is the reverse of the slide out of it.
                place_before: slide.place_after as u8,
                place_after: slide.place_before as u8,
            };
            block.slides().map(source).collect()
        });
        let mut rank_maps: [[Vec<u16>; 8]; 8] = Default::default();
        for rank in 0..FACTORIALS[size] {
            let order = index::unrank(rank, size);
            for (from, to) in (0..size).flat_map(|from| (0..size).map(move |to| (from, to))) {
                if (1..=3).contains(&from.abs_diff(to)) {
                    let mut moved = order.clone();
                    index::shift(&mut moved, from, to);
                    rank_maps[from][to].push(index::rank(&moved) as u16);
                }
            }
        }
        Self { block_words: group.block_words(), sources: sources.collect(), rank_maps }
    }

    /// Finds the entries of value `depth`.
    fn expand_layer(
        &self,
        from: &BlockRange<'_>,
        to: &mut BlockRange<'_>,
        depth: u32,
        parallel: &dyn Parallel,
    ) {
        let words = BLOCKS_PER_TASK * self.block_words;
        let parts = to.done.chunks_mut(words).zip(to.marks.chunks_mut(words));
        let parts = parts.zip(to.has_frontier.chunks_mut(BLOCKS_PER_TASK));
        let parts = Mutex::new(parts.zip((to.first_block..).step_by(BLOCKS_PER_TASK)));
        let step = || {
            let Some((((done, marks), has_frontier), first_block)) = parts.lock().unwrap().next()
            else {
                return false;
            };
            self.update_blocks(from, BlockRange { first_block, done, marks, has_frontier }, depth);
            true
        };
        parallel.repeat(&step);
    }

    /// Retires the old frontier of the blocks in `to`, and gives them the one at `depth`.
    fn update_blocks(&self, from: &BlockRange<'_>, to: BlockRange<'_>, depth: u32) {
        // The frontier that these blocks still hold is two layers old.
        let kept_bit = if depth & 2 == 0 { u64::MAX } else { 0 };
        let blocks =
            to.done.chunks_mut(self.block_words).zip(to.marks.chunks_mut(self.block_words));
        let sources = &self.sources[to.first_block..];
        for (((done, marks), has_frontier), sources) in blocks.zip(to.has_frontier).zip(sources) {
            let is_active =
                |source: &&Source| from.has_frontier[usize::from(source.block) - from.first_block];
            if !*has_frontier && !sources.iter().any(|source| is_active(&source)) {
                continue;
            }
            let mut reached = [0; 1024];
            for source in sources.iter().filter(is_active) {
                self.gather(from, source, &mut reached);
            }
            let mut any_new = 0;
            for ((done, mark), reached) in done.iter_mut().zip(marks).zip(reached) {
                let old = *mark & !*done;
                *done |= old;
                let new = reached & !*done;
                *mark = *mark & !old | old & kept_bit | new;
                any_new |= new;
            }
            *has_frontier = any_new != 0;
        }
    }

    /// Sets in `reached` the ranks that the frontier of `source` moves to. `reached` has a bit for
    /// every `u16`, so the inner loop needs no bounds check.
    fn gather(&self, from: &BlockRange<'_>, source: &Source, reached: &mut [u64; 1024]) {
        let first = (usize::from(source.block) - from.first_block) * self.block_words;
        let words = from.marks[first..][..self.block_words].iter().zip(&from.done[first..]);
        let frontier = words.map(|(mark, done)| mark & !done);
        let rank_map =
            &self.rank_maps[usize::from(source.place_before)][usize::from(source.place_after)];
        if rank_map.is_empty() {
            // The tile passes no other tile of the group, so the ranks stay the same.
            frontier.zip(reached).for_each(|(bits, reached)| *reached |= bits);
            return;
        }
        for (mut bits, ranks) in frontier.zip(rank_map.chunks(64)) {
            while bits != 0 {
                let rank = usize::from(ranks[bits.trailing_zeros() as usize]);
                reached[rank / 64] |= 1 << (rank % 64);
                bits &= bits - 1;
            }
        }
    }
}
