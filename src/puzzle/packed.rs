//! Boards packed into one integer: up to 16 cells of four bits in a `u64`, or up to 25 of five bits
//! in a `u128`. Cell 0 is in the lowest bits.
//!
//! Each move and its effect on h are precomputed for every cell of the blank, so making a move
//! takes a multiplication and an exclusive or.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::Puzzle;
use super::board::{Board, Direction, Shape, Tile};
use super::heuristic::{Cells, Estimator};
use crate::search::problem::{CycleCheck, Move, Node, NodeOf, Problem, alphabetical_key};
use crate::search::tables::{Key, PackedProblem};

/// The length of an array that is indexed by cell or by tile. An index is masked to this power of
/// two, so it needs no bounds check.
pub(crate) const SLOTS: usize = 32;

/// An integer that holds a board.
pub(crate) trait Word:
    Key
    + From<Tile>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const CELL_BITS: usize;
    const MAX_CELLS: usize = 8 * size_of::<Self>() / Self::CELL_BITS;
    /// A 1 in every cell.
    const ONES: Self;

    fn low_byte(self) -> u8;
    fn wrapping_sub(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
    fn trailing_zeros(self) -> u32;
}

macro_rules! word {
    ($word:ty, $bits:literal) => {
        impl Word for $word {
            const CELL_BITS: usize = $bits;
            const ONES: Self = (Self::MAX >> (Self::BITS % $bits)) / ((1 << $bits) - 1);

            #[inline(always)]
            fn low_byte(self) -> u8 {
                self as u8
            }

            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn wrapping_mul(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u64, 4);
word!(u128, 5);

impl<W: Word> Cells for W {
    #[inline(always)]
    fn tile(&self, cell: usize) -> Tile {
        tile_at(*self, W::CELL_BITS * cell).into()
    }
}

/// The tile in the cell that begins at this bit.
#[inline(always)]
pub(crate) fn tile_at<W: Word>(state: W, bit: usize) -> u8 {
    (state >> (bit % (8 * size_of::<W>()))).low_byte() % (1 << W::CELL_BITS)
}

#[inline(always)]
fn tile_bits<W: Word>(tile: Tile, cell: usize) -> W {
    W::from(tile) << (W::CELL_BITS * cell % (8 * size_of::<W>()))
}

pub(crate) fn pack<W: Word>(board: &Board) -> W {
    board.tiles.iter().rev().fold(W::from(0), |word, &tile| word << W::CELL_BITS | W::from(tile))
}

pub(crate) fn unpack(state: u64, shape: Shape) -> Board {
    Board { shape, tiles: (0..shape.cells()).map(|cell| state.tile(cell)).collect() }
}

/// The blank's cell, found by the usual bit trick for the first zero field of a word. The unused
/// cells past the board are zero too, but come later.
#[inline(always)]
pub(crate) fn blank<W: Word>(state: W) -> usize {
    let zeros = state.wrapping_sub(W::ONES) & !state & (W::ONES << (W::CELL_BITS - 1));
    zeros.trailing_zeros() as usize / W::CELL_BITS % SLOTS
}

/// Slides the tile at `from` to the blank at `to`.
#[inline(always)]
pub(crate) fn slide<W: Word>(state: W, from: usize, to: usize) -> W {
    let tile = state.tile(from);
    state ^ tile_bits(tile, from) ^ tile_bits(tile, to)
}

/// Reverses the order of a word's cells, and replaces each tile with its entry in `names`.
#[inline(never)]
fn reverse_and_rename<W: Word>(state: W, names: &[u8; SLOTS]) -> W {
    (0..W::MAX_CELLS).fold(W::from(0), |word, cell| {
        word | tile_bits(names[usize::from(state.tile(cell))].into(), W::MAX_CELLS - 1 - cell)
    })
}

/// One move of the blank from one cell.
#[derive(Clone, Copy)]
pub(crate) struct PackedMove<W> {
    /// A 1 in each of the move's two cells. Multiplied by the tile, it gives the bits to flip.
    cells: W,
    pub via: u8,
    /// The cell that the blank moves to.
    pub target: u8,
    /// The first bit of the target cell.
    target_bit: u8,
    /// The change in h's sum over tiles, indexed by the tile that slides.
    pub h_change: [i8; SLOTS],
}

impl<W: Word> PackedMove<W> {
    /// Returns the tile that slides, and the state after the move.
    #[inline(always)]
    pub(crate) fn apply(&self, state: W) -> (usize, W) {
        let tile = tile_at(state, self.target_bit.into());
        (tile.into(), state ^ self.cells.wrapping_mul(Tile::from(tile).into()))
    }
}

/// The boards that differ only in where the blank is among a few cells of one row. Their tiles come
/// in the same order, so that order and the group's number make a key.
#[derive(Clone, Copy)]
struct Group<W> {
    /// The bits of the cells before the blank.
    before_blank: W,
    /// The group's number, in the last cell of the word.
    number: W,
    /// The blank's place among the group's cells.
    member: u8,
    /// The move that takes the blank there, from the cell that has this entry.
    cells: W,
    target_bit: u8,
}

impl<W: Word> Group<W> {
    fn new(shape: Shape, from: usize, blank: usize) -> Self {
        let member = shape.column(blank) % (size_of::<W>() / 2);
        Self {
            before_blank: (W::from(1) << (W::CELL_BITS * blank)).wrapping_sub(W::from(1)),
            number: tile_bits((blank - member) as Tile, W::MAX_CELLS - 1),
            member: member as u8,
            cells: tile_bits::<W>(1, from) | tile_bits(1, blank),
            target_bit: (W::CELL_BITS * blank) as u8,
        }
    }

    #[inline(always)]
    fn key(&self, state: W) -> W {
        state & self.before_blank | (state >> W::CELL_BITS) & !self.before_blank | self.number
    }
}

/// A puzzle as a search problem on packed boards.
pub(crate) struct PackedPuzzle<W = u64> {
    /// What follows each cell in the board's text.
    separators: Vec<u8>,
    start: W,
    goal: W,
    pub estimator: Estimator,
    /// What each tile adds to h, indexed by cell and then by tile.
    terms: Vec<[u8; SLOTS]>,
    /// The moves from each cell of the blank, in the move order. The first `move_counts` are real,
    /// and the rest repeat the last real one.
    moves_by_blank: [[PackedMove<W>; 4]; SLOTS],
    move_counts: [u8; SLOTS],
    /// For each cell of the blank: its own group, and those of the cells above and below it.
    groups_by_blank: [[Group<W>; 3]; SLOTS],
    /// The tiles in the order of their texts, and each tile's place in that order.
    tiles_by_rank: [u8; SLOTS],
    ranks: [u8; SLOTS],
}

impl<W: Word> PackedPuzzle<W> {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let (shape, estimator) = (puzzle.start.shape, puzzle.estimator());
        let mut terms = vec![[0; SLOTS]; shape.cells()];
        for (cell, terms) in terms.iter_mut().enumerate() {
            for (tile, term) in (0..).zip(&mut terms[..shape.cells()]) {
                *term = estimator.term(tile, cell) as u8;
            }
        }
        let packed_move = |cell: usize, via: u8, target: usize| {
            let change = |tile: usize| terms[cell][tile] as i8 - terms[target][tile] as i8;
            PackedMove {
                cells: tile_bits::<W>(1, cell) | tile_bits(1, target),
                via,
                target: target as u8,
                target_bit: (W::CELL_BITS * target) as u8,
                h_change: std::array::from_fn(|tile| change(tile) - change(0)),
            }
        };
        let (mut moves_by_blank, mut move_counts) =
            ([[packed_move(0, 0, 0); 4]; SLOTS], [0; SLOTS]);
        for cell in 0..shape.cells() {
            for direction in puzzle.move_order {
                let Some(target) = shape.neighbour(cell, direction) else { continue };
                let unused = &mut moves_by_blank[cell][usize::from(move_counts[cell])..];
                unused.fill(packed_move(cell, direction as u8, target));
                move_counts[cell] += 1;
            }
        }
        let (start, goal) = (pack(&puzzle.start), pack(&puzzle.goal));
        let separator = |cell| if shape.column(cell + 1) == 0 { b'/' } else { b' ' };
        let separators = (0..shape.cells()).map(separator).collect();
        let groups_by_blank = std::array::from_fn(|cell| {
            let cell = cell % shape.cells();
            let beside = |direction| shape.neighbour(cell, direction).unwrap_or(cell);
            [cell, beside(Direction::Up), beside(Direction::Down)]
                .map(|blank| Group::new(shape, cell, blank))
        });
        let mut tiles_by_rank: [u8; SLOTS] = std::array::from_fn(|tile| tile as u8);
        tiles_by_rank[..shape.cells()].sort_by_key(|&tile| alphabetical_key(tile.into()));
        let mut ranks = [0; SLOTS];
        tiles_by_rank.iter().zip(0..).for_each(|(&tile, rank)| ranks[usize::from(tile)] = rank);
        Self {
            tiles_by_rank,
            ranks,
            separators,
            start,
            goal,
            estimator,
            terms,
            moves_by_blank,
            move_counts,
            groups_by_blank,
        }
    }

    /// The moves from this cell of the blank, in the move order.
    #[inline(always)]
    pub(crate) fn legal_moves(&self, blank: usize) -> &[PackedMove<W>] {
        &self.moves_by_blank[blank][..usize::from(self.move_counts[blank])]
    }

    /// Each move from `state` with the state that it leads to, in the move order.
    #[inline(always)]
    pub(crate) fn moves(&self, state: W) -> impl Iterator<Item = (Move, W)> {
        self.legal_moves(blank(state)).iter().map(move |packed_move| {
            let (_, next) = packed_move.apply(state);
            (packed_move.via.into(), next)
        })
    }
}

impl<W: Word> Problem for PackedPuzzle<W> {
    type State = W;
    type Cost = u32;

    const CYCLE_CHECK: CycleCheck = super::CYCLE_CHECK;

    fn start(&self) -> W {
        self.start
    }

    #[inline]
    fn estimate(&self, state: &W) -> u32 {
        let (mut rest, mut sum) = (*state, 0);
        for terms in &self.terms {
            sum += u32::from(terms[usize::from(rest.tile(0))]);
            rest = rest >> W::CELL_BITS;
        }
        sum + self.estimator.interactions(state)
    }

    #[inline(always)]
    fn is_goal(&self, state: &W) -> bool {
        *state == self.goal
    }

    #[inline(always)]
    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        let Node { state: before, g, h, .. } = *node;
        let blank = blank(before);
        self.legal_moves(blank).iter().map(move |packed_move| {
            let (tile, state) = packed_move.apply(before);
            let mut change = i32::from(packed_move.h_change[tile]);
            if self.estimator.has_interactions() {
                change += self.estimator.interaction_change(
                    (&before, &state),
                    packed_move.target.into(),
                    blank,
                );
            }
            Node {
                state,
                g: g + 1,
                h: h.wrapping_add_signed(change),
                via: Some(packed_move.via.into()),
            }
        })
    }

    #[inline(always)]
    fn reverse(&self, via: Move) -> Option<Move> {
        Some(Direction::from_number(via).opposite() as Move)
    }

    fn write_state(&self, state: &W, text: &mut String) {
        // Writes the same text as `Shape::write`, but never branches on a tile. Those branches
        // would take a quarter of a full trace's time.
        let (mut bytes, mut length) = ([0; 128], 0);
        for (cell, &separator) in self.separators.iter().enumerate() {
            let tile = state.tile(cell) as u8;
            bytes[length % 128] = b'0' + tile / 10;
            length += usize::from(tile >= 10);
            bytes[length % 128] = b'0' + tile % 10;
            bytes[(length + 1) % 128] = separator;
            length += 2;
        }
        text.push_str(str::from_utf8(&bytes[..length - 1]).expect("the text is ASCII"));
    }

    fn move_name(&self, via: Move) -> &str {
        Direction::from_number(via).letter()
    }

    fn alphabetical(&self, left: &[W], right: &[W]) -> Ordering {
        let cell = (left[0] ^ right[0]).trailing_zeros() as usize / W::CELL_BITS % W::MAX_CELLS;
        let rank = |state: W| self.ranks[usize::from(state.tile(cell))];
        rank(left[0]).cmp(&rank(right[0]))
    }
}

impl<W: Word> PackedProblem for PackedPuzzle<W> {
    fn undo(&self, state: W, via: Move) -> W {
        let back = self.moves(state).find(|&(back, _)| Some(back) == self.reverse(via));
        let (_, before) = back.expect("a move can be undone");
        before
    }

    #[inline(always)]
    fn group(&self, state: W) -> (W, usize) {
        let [group, ..] = &self.groups_by_blank[blank(state)];
        (group.key(state), group.member.into())
    }

    #[inline(always)]
    fn neighbouring_groups(&self, state: W) -> [W; 2] {
        let [_, above, below] = &self.groups_by_blank[blank(state)];
        [above, below].map(|group| {
            let tile = tile_at(state, group.target_bit.into());
            group.key(state ^ group.cells.wrapping_mul(Tile::from(tile).into()))
        })
    }

    #[inline(always)]
    fn to_alphabetical(&self, state: W) -> W {
        reverse_and_rename(state, &self.ranks)
    }

    #[inline(always)]
    fn undo_alphabetical(&self, number: W) -> W {
        reverse_and_rename(number, &self.tiles_by_rank)
    }

    #[inline(always)]
    fn neighbours(&self, state: W) -> [W; 4] {
        let moves = &self.moves_by_blank[blank(state)];
        std::array::from_fn(|index| {
            let (_, next) = moves[index].apply(state);
            next
        })
    }
}
