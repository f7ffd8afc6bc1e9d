//! The parent links of a beam search, in about four bits for each board.
//!
//! A link is a parent's index in its layer, times 4, plus the number of a move. Each layer is
//! stored as a bit set of the links that were kept. Its boards are in the order of their links, so
//! the nth board's link is the nth set bit.

use crate::puzzle::board::Direction;
use crate::search::observer::Stop;

/// The words that are scanned between two checkpoints.
const CHECKPOINT_WORDS: usize = 1 << 17;

#[derive(Default)]
pub(crate) struct Trail {
    layers: Vec<Box<[u64]>>,
    bytes: usize,
}

impl Trail {
    pub(crate) fn begin_layer(&mut self, parents: usize) {
        let links = vec![0; (4 * parents).div_ceil(64)].into_boxed_slice();
        // Counts the entry in `layers` too: a growing `Vec` takes up to three times its length, and
        // each allocation has a header.
        self.bytes += size_of_val(&*links) + 4 * size_of_val(&links);
        self.layers.push(links);
    }

    /// Records the link of the layer's next board. Links must come in rising order.
    #[inline]
    pub(crate) fn keep(&mut self, link: u32) {
        let links = self.layers.last_mut().expect("a layer has begun");
        links[link as usize / 64] |= 1 << (link % 64);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Rebuilds the path that ends with `link`, whose parent is `depth` moves from the start.
    pub(crate) fn moves(
        &self,
        depth: usize,
        mut link: u32,
        checkpoint: &mut dyn FnMut() -> Result<(), Stop>,
    ) -> Result<Vec<Direction>, Stop> {
        let (mut moves, mut scanned) = (vec![Direction::from_number(link)], 0);
        for links in self.layers[..depth].iter().rev() {
            link = nth_set_bit(links, link / 4);
            moves.push(Direction::from_number(link));
            scanned += links.len();
            if scanned >= CHECKPOINT_WORDS {
                scanned = 0;
                checkpoint()?;
            }
        }
        moves.reverse();
        Ok(moves)
    }
}

fn nth_set_bit(words: &[u64], mut n: u32) -> u32 {
    for (first, &word) in (0..).step_by(64).zip(words) {
        if n < word.count_ones() {
            return first + (0..n).fold(word, |word, _| word & (word - 1)).trailing_zeros();
        }
        n -= word.count_ones();
    }
    unreachable!("every board has a link")
}
