//! Beam search: breadth-first, keeping only the most promising boards of each layer. Its path is
//! short but not proven so, and a wider beam tends to find a shorter one.

mod score;
mod trail;
mod weights;

pub use score::Scorer;

use super::board::{Board, Direction};
use super::wide::hash_change;
use crate::search::hardware::prefetch;
use crate::search::observer::Stop;
use score::{Piece, Rating};
use trail::Trail;

/// Is told the memory that may be in use before its next call.
pub type Checkpoint<'a> = &'a mut dyn FnMut(usize) -> Result<(), Stop>;

/// The candidates that are sifted together, so that their slots in `seen` load at the same time.
const BATCH: usize = 64;

/// A layer's cutoff is estimated from this many of its candidates.
const SAMPLE: usize = 512;

/// Between two checkpoints, in boards times [`Scorer::cost`].
const CHECKPOINT_WORK: usize = 1 << 16;

/// A board this near the cutoff takes no tile away from home, unless it must: such a move would
/// hardly ever be kept, and rating moves takes most of the time.
const DETOUR_MARGIN: i32 = 170;

/// See [`Layer::spread`].
const CROWDING_PENALTY: i32 = 2000;

/// A move from a board of the layer, which is rated but not yet made.
#[derive(Clone, Copy, Default)]
struct Candidate {
    rating: Rating,
    /// The board's place in the layer, then two bits for the move.
    link: u32,
}

#[derive(Default)]
struct Layer {
    /// End to end.
    boards: Vec<Piece>,
    /// Of each board, the hash and the blank's cell.
    heads: Vec<(u64, usize)>,
    candidates: Vec<Candidate>,
}

/// The moves to the goal or, if the beam stalls, to the best board that it saw. `None` if no board
/// is left that could reach the goal in fewer than `to_beat` moves.
pub fn search(
    scorer: &Scorer,
    start: &Board,
    width: usize,
    to_beat: usize,
    checkpoint: Checkpoint<'_>,
) -> Result<Option<Vec<Direction>>, Stop> {
    let cells = start.shape.cells();
    let max_stall = start.shape.width + start.shape.height + 30;
    // The cutoff is an estimate, and may let more than `width` through.
    let capacity = width + width / 4;
    let seen_length = (width * 4).next_power_of_two().max(4096);
    let bytes = seen_length * size_of::<u32>() + 2 * capacity * Layer::bytes_a_board(cells);
    checkpoint(bytes)?;
    // Recent boards by hash. A new one overwrites an old, which at worst lets a repeat through.
    let mut seen = vec![0u32; seen_length];
    let slot = |hash: u64| hash as usize & (seen_length - 1);
    let [mut layer, mut next] = [(); 2].map(|()| Layer::with_capacity(capacity, cells));
    let mut trail = Trail::default();

    layer.boards.extend(scorer.pieces(start));
    let rating = scorer.rate_start(&layer.boards);
    if rating.distance == 0 {
        return Ok((to_beat > 0).then(Vec::new));
    }
    layer.expand(scorer, (0, start.blank()), rating, scorer.exits(start.blank()), to_beat);
    // Near the goal most of the board is finished, and the blank has no business there.
    let should_spread = width < cells && usize::from(rating.distance) > cells;
    let (mut best_key, mut best_depth, mut best_link) = (i32::MAX, 0, 0);
    let (mut work, mut batch) = (0, [Candidate::default(); BATCH]);

    'search: for depth in 0.. {
        if layer.candidates.is_empty() {
            return Ok(None);
        }
        if depth > best_depth + max_stall {
            break;
        }
        if should_spread {
            layer.spread(scorer);
        }
        let moves_left = to_beat - depth - 1;
        let cutoff = layer.cutoff(width);
        trail.begin_layer(layer.heads.len());
        next.clear();
        for candidates in layer.candidates.chunks(BATCH) {
            // Without a branch, which would be a coin toss.
            let mut count = 0;
            for candidate in candidates {
                batch[count] = *candidate;
                count += usize::from(candidate.rating.key <= cutoff);
            }
            let mut hashes = [0; BATCH];
            for (hash, candidate) in hashes.iter_mut().zip(&batch[..count]) {
                let (board, parent_hash, blank, target) = layer.follow(scorer, candidate.link);
                *hash = parent_hash ^ hash_change(board[target].code(), target, blank);
                prefetch(&seen[slot(*hash)]);
            }
            for (&hash, &Candidate { rating, link }) in hashes.iter().zip(&batch[..count]) {
                if rating.key < best_key {
                    (best_key, best_depth, best_link) = (rating.key, depth, link);
                    if rating.distance == 0 {
                        break 'search;
                    }
                }
                let mark = (hash >> 32) as u32 | 1;
                if next.heads.len() == capacity
                    || std::mem::replace(&mut seen[slot(hash)], mark) == mark
                {
                    continue;
                }
                let (board, _, blank, target) = layer.follow(scorer, link);
                let first = next.boards.len();
                next.boards.extend_from_slice(board);
                let board = &mut next.boards[first..];
                scorer.slide(board, target, blank);
                let onward = !(1 << Direction::from_number(link).opposite() as u8);
                let welcome = scorer.welcome_exits(board, target) & onward;
                let is_thrifty = (rating.key > cutoff - DETOUR_MARGIN) & (welcome != 0);
                let exits = if is_thrifty { welcome } else { scorer.exits(target) & onward };
                next.expand(scorer, (hash, target), rating, exits, moves_left);
                trail.keep(link);
            }
            work += count * scorer.cost();
            if work >= CHECKPOINT_WORK {
                work = 0;
                checkpoint(bytes + trail.bytes())?;
            }
        }
        std::mem::swap(&mut layer, &mut next);
    }
    trail.moves(best_depth, best_link, &mut || checkpoint(bytes + trail.bytes())).map(Some)
}

impl Layer {
    fn with_capacity(boards: usize, cells: usize) -> Self {
        Self {
            boards: Vec::with_capacity(boards * cells),
            heads: Vec::with_capacity(boards),
            candidates: Vec::with_capacity(3 * boards + 1),
        }
    }

    fn bytes_a_board(cells: usize) -> usize {
        cells * size_of::<Piece>() + size_of::<(u64, usize)>() + 3 * size_of::<Candidate>()
    }

    fn clear(&mut self) {
        self.boards.clear();
        self.heads.clear();
        self.candidates.clear();
    }

    /// Favours the best candidate for each cell of the blank. On a large board a narrow beam would
    /// otherwise crowd into one corner, sort the tiles there, and never find its way out.
    fn spread(&mut self, scorer: &Scorer) {
        let target = |link: u32| {
            scorer.target(self.heads[link as usize / 4].1, Direction::from_number(link))
        };
        let mut lowest = vec![i32::MAX; scorer.cells()];
        for Candidate { rating, link } in &self.candidates {
            let lowest = &mut lowest[target(*link)];
            *lowest = rating.key.min(*lowest);
        }
        for Candidate { rating, link } in &mut self.candidates {
            rating.key += CROWDING_PENALTY * i32::from(rating.key > lowest[target(*link)]);
        }
    }

    /// The key that about `width` of the candidates do not exceed.
    fn cutoff(&self, width: usize) -> i32 {
        let count = self.candidates.len();
        if count <= width {
            return i32::MAX;
        }
        let sample = self.candidates.iter().step_by(count.div_ceil(SAMPLE));
        let mut keys: Vec<i32> = sample.map(|candidate| candidate.rating.key).collect();
        let rank = (width - 1) * keys.len() / count;
        *keys.select_nth_unstable(rank).1
    }

    /// The board that `link` leaves, its hash, and the blank's cell before and after the move.
    #[inline(always)]
    fn follow(&self, scorer: &Scorer, link: u32) -> (&[Piece], u64, usize, usize) {
        let (place, cells) = (link as usize / 4, scorer.cells());
        let (hash, blank) = self.heads[place];
        let target = scorer.target(blank, Direction::from_number(link));
        (&self.boards[place * cells..][..cells], hash, blank, target)
    }

    /// Rates `exits`, the moves from the last of `boards`. Keeps those that could be the first of
    /// fewer than `to_beat`.
    #[inline(always)]
    fn expand(
        &mut self,
        scorer: &Scorer,
        head: (u64, usize),
        rating: Rating,
        mut exits: u8,
        to_beat: usize,
    ) {
        let place = self.heads.len();
        self.heads.push(head);
        let board = &self.boards[place * scorer.cells()..];
        while exits != 0 {
            let number = exits.trailing_zeros();
            exits &= exits - 1;
            let rating = scorer.rate(board, rating, head.1, Direction::from_number(number));
            if usize::from(rating.distance) + 1 < to_beat {
                self.candidates.push(Candidate { rating, link: place as u32 * 4 + number });
            }
        }
    }
}
