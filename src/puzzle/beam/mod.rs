//! Beam search: a breadth-first search that keeps only the best `width` boards of each layer. Its
//! path is short but not proven shortest, and a wider beam tends to find a shorter one.
//!
//! [`weights`] defines the score by which boards are compared, [`score`] updates that score move by
//! move, and [`trail`] stores the parent links from which the path is rebuilt.

mod score;
mod trail;
mod weights;

pub(crate) use score::Scorer;

use super::board::{Board, Direction};
use super::wide::hash_change;
use crate::search::hardware::prefetch;
use crate::search::observer::Stop;
use score::{PlacedTile, Rating};
use trail::Trail;

/// Lets the caller stop the search. Its argument is the bytes that may be in use before its next
/// call.
pub(crate) type Checkpoint<'a> = &'a mut dyn FnMut(usize) -> Result<(), Stop>;

/// Candidates are filtered in batches of this many, so that their slots in `seen` can be prefetched
/// together.
const BATCH: usize = 64;

/// A layer's cutoff is estimated from this many of its candidates.
const SAMPLE: usize = 512;

/// The work between two checkpoints, in boards times [`Scorer::work_per_board`].
const CHECKPOINT_WORK: usize = 1 << 16;

/// A board whose score is this near the cutoff tries only the moves that take a tile nearer home,
/// if it has any. Its other moves would hardly ever be kept, and rating moves takes most of the
/// time.
const DETOUR_MARGIN: i32 = 170;

/// See [`Layer::diversify`].
const CROWDING_PENALTY: i32 = 2000;

/// A move from a board of the layer, which is rated but not yet made.
#[derive(Clone, Copy, Default)]
struct Candidate {
    rating: Rating,
    /// The board's index in the layer, times 4, plus the move's number.
    link: u32,
}

/// What a layer keeps about a board beside its tiles.
#[derive(Clone, Copy)]
struct BoardInfo {
    hash: u64,
    blank: usize,
}

/// The boards at one depth, and the moves from them.
#[derive(Default)]
struct Layer {
    /// The cells of all the boards, one board after another.
    boards: Vec<PlacedTile>,
    infos: Vec<BoardInfo>,
    candidates: Vec<Candidate>,
}

/// Returns the moves to the goal or, if the beam stops improving, to the best board that it saw.
/// Returns `None` if no board is left that could reach the goal in fewer than `to_beat` moves.
/// `start` must not be the goal.
pub(crate) fn search(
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
    let bytes = seen_length * size_of::<u32>() + 2 * capacity * Layer::bytes_per_board(cells);
    checkpoint(bytes)?;
    // A lossy hash set of recent boards. A new one overwrites an old one, which at worst lets a
    // repeat through.
    let mut seen = vec![0u32; seen_length];
    let slot = |hash: u64| hash as usize & (seen_length - 1);
    let [mut layer, mut next] = [(); 2].map(|()| Layer::with_capacity(capacity, cells));
    let mut trail = Trail::default();

    layer.boards.extend(scorer.placed_tiles(start));
    let rating = scorer.rate_start(&layer.boards);

    let info = BoardInfo { hash: 0, blank: start.blank() };
    layer.expand(scorer, info, rating, scorer.exits(start.blank()), to_beat);
    // Near the goal most of the board is solved, and the blank should stay out of that part.
    let should_diversify = width < cells && usize::from(rating.distance) > cells;
    let (mut best_score, mut best_depth, mut best_link) = (i32::MAX, 0, 0);
    let (mut work, mut batch) = (0, [Candidate::default(); BATCH]);

    'search: for depth in 0.. {
        if layer.candidates.is_empty() {
            return Ok(None);
        }
        if depth > best_depth + max_stall {
            break;
        }
        if should_diversify {
            layer.diversify(scorer);
        }
        let moves_left = to_beat - depth - 1;
        let cutoff = layer.cutoff(width);
        trail.begin_layer(layer.infos.len());
        next.clear();
        for candidates in layer.candidates.chunks(BATCH) {
            // Branchless filter, since a branch on the cutoff would often be mispredicted.
            let mut count = 0;
            for candidate in candidates {
                batch[count] = *candidate;
                count += usize::from(candidate.rating.score <= cutoff);
            }
            let mut hashes = [0; BATCH];
            for (hash, candidate) in hashes.iter_mut().zip(&batch[..count]) {
                let (board, parent_hash, blank, target) = layer.decode_link(scorer, candidate.link);
                *hash = parent_hash ^ hash_change(board[target].code(), target, blank);
                prefetch(&seen[slot(*hash)]);
            }
            for (&hash, &Candidate { rating, link }) in hashes.iter().zip(&batch[..count]) {
                if rating.score < best_score {
                    (best_score, best_depth, best_link) = (rating.score, depth, link);
                    if rating.distance == 0 {
                        break 'search;
                    }
                }
                let signature = (hash >> 32) as u32 | 1;
                if next.infos.len() == capacity
                    || std::mem::replace(&mut seen[slot(hash)], signature) == signature
                {
                    continue;
                }
                let (board, _, blank, target) = layer.decode_link(scorer, link);
                let first = next.boards.len();
                next.boards.extend_from_slice(board);
                let board = &mut next.boards[first..];
                scorer.slide(board, target, blank);
                let onward = !(1 << Direction::from_number(link).opposite() as u8);
                let homeward = scorer.homeward_exits(board, target) & onward;
                let skips_detours = (rating.score > cutoff - DETOUR_MARGIN) & (homeward != 0);
                let exits = if skips_detours { homeward } else { scorer.exits(target) & onward };
                next.expand(scorer, BoardInfo { hash, blank: target }, rating, exits, moves_left);
                trail.keep(link);
            }
            work += count * scorer.work_per_board();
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
            infos: Vec::with_capacity(boards),
            candidates: Vec::with_capacity(3 * boards + 1),
        }
    }

    fn bytes_per_board(cells: usize) -> usize {
        cells * size_of::<PlacedTile>() + size_of::<BoardInfo>() + 3 * size_of::<Candidate>()
    }

    fn clear(&mut self) {
        self.boards.clear();
        self.infos.clear();
        self.candidates.clear();
    }

    /// Penalises every candidate but the best for each cell of the blank. On a large board a narrow
    /// beam would otherwise crowd into one corner, sort the tiles there, and never leave.
    fn diversify(&mut self, scorer: &Scorer) {
        let target = |link: u32| {
            scorer.target(self.infos[link as usize / 4].blank, Direction::from_number(link))
        };
        let mut lowest = vec![i32::MAX; scorer.cells()];
        for Candidate { rating, link } in &self.candidates {
            let lowest = &mut lowest[target(*link)];
            *lowest = rating.score.min(*lowest);
        }
        for Candidate { rating, link } in &mut self.candidates {
            rating.score += CROWDING_PENALTY * i32::from(rating.score > lowest[target(*link)]);
        }
    }

    /// The score that about `width` of the candidates do not exceed.
    fn cutoff(&self, width: usize) -> i32 {
        let count = self.candidates.len();
        if count <= width {
            return i32::MAX;
        }
        let sample = self.candidates.iter().step_by(count.div_ceil(SAMPLE));
        let mut scores: Vec<i32> = sample.map(|candidate| candidate.rating.score).collect();
        let rank = (width - 1) * scores.len() / count;
        let (_, &mut score, _) = scores.select_nth_unstable(rank);
        score
    }

    /// The board that the link's move starts from, its hash, and the blank's cell before and after
    /// the move.
    #[inline(always)]
    fn decode_link(&self, scorer: &Scorer, link: u32) -> (&[PlacedTile], u64, usize, usize) {
        let (place, cells) = (link as usize / 4, scorer.cells());
        let BoardInfo { hash, blank } = self.infos[place];
        let target = scorer.target(blank, Direction::from_number(link));
        (&self.boards[place * cells..][..cells], hash, blank, target)
    }

    /// Rates the moves in the bit set `exits` from the board that was last added to `boards`. A
    /// move becomes a candidate if it could begin a path of fewer than `to_beat` moves.
    #[inline(always)]
    fn expand(
        &mut self,
        scorer: &Scorer,
        info: BoardInfo,
        rating: Rating,
        mut exits: u8,
        to_beat: usize,
    ) {
        let place = self.infos.len();
        self.infos.push(info);
        let board = &self.boards[place * scorer.cells()..];
        while exits != 0 {
            let number = exits.trailing_zeros();
            exits &= exits - 1;
            let rating = scorer.rate(board, rating, info.blank, Direction::from_number(number));
            if usize::from(rating.distance) + 1 < to_beat {
                self.candidates.push(Candidate { rating, link: place as u32 * 4 + number });
            }
        }
    }
}
