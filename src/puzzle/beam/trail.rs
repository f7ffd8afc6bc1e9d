//! How each board of a beam was reached, in four bits a board.
//!
//! A link is a board's place in its layer, then two bits for a move. A layer is a set of links
//! into the layer before, and its boards are in their order: the nth board is the nth set bit.

use crate::puzzle::board::Direction;
use crate::search::observer::Stop;

/// The words that are scanned between two checkpoints.
const CHECKPOINT_WORDS: usize = 1 << 17;

#[derive(Default)]
pub struct Trail {
    layers: Vec<Box<[u64]>>,
    bytes: usize,
}

impl Trail {
    pub fn begin_layer(&mut self, parents: usize) {
        let links = vec![0; (4 * parents).div_ceil(64)].into_boxed_slice();
        // A growing list takes up to three times its length, and the allocator has its header.
        self.bytes += size_of_val(&*links) + 4 * size_of_val(&links);
        self.layers.push(links);
    }

    /// Links must come in rising order.
    #[inline]
    pub fn keep(&mut self, link: u32) {
        let links = self.layers.last_mut().expect("a layer has begun");
        links[link as usize / 64] |= 1 << (link % 64);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The path that ends with `link`, which leaves a board `depth` moves from the start.
    pub fn moves(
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
