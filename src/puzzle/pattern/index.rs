//! The perfect hash that numbers a pattern database's entries.
//!
//! A table is a list of blocks, one for each set of cells that the group may occupy and each region
//! of free cells that may hold the blank. A block has a bit for each order of the group's tiles on
//! those cells, indexed by the rank of that permutation.

use std::sync::LazyLock;

use crate::puzzle::board::Direction;
use crate::puzzle::fifteen::SHAPE;

/// A set of cells, as a bit set.
pub(crate) type CellSet = u16;

/// The cells of one colour, if the board is coloured like a chessboard.
const LIGHT_SQUARES: CellSet = 0x5a5a;

pub(crate) const FACTORIALS: [usize; 9] = [1, 1, 2, 6, 24, 120, 720, 5040, 40_320];

/// The tiles that one table covers, given by their cells and the blank's cell in the goal.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub home: CellSet,
    pub blank: usize,
}

impl Group {
    pub(crate) fn size(self) -> usize {
        self.home.count_ones() as usize
    }

    pub(crate) fn blocks(self) -> &'static [Block] {
        &INDEX.blocks[self.size() - 7]
    }

    pub(crate) fn block_words(self) -> usize {
        FACTORIALS[self.size()].div_ceil(64)
    }

    pub(crate) fn words(self) -> usize {
        self.blocks().len() * self.block_words()
    }
}

/// The entries that differ only in the order of the group's tiles.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub occupied: CellSet,
    /// The free cells that the blank reaches without moving a tile of the group.
    pub region: CellSet,
}

/// A move of one of a group's tiles, after which the blank is at `from`.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub from: usize,
    pub occupied: CellSet,
    /// The tile's index in the order of the group's tiles, before and after the move.
    pub place_before: usize,
    pub place_after: usize,
}

impl Block {
    /// The moves of the group's tiles into the blank's region.
    pub(crate) fn slides(self) -> impl Iterator<Item = Slide> {
        let place = |cells: CellSet, cell: usize| (cells & ((1 << cell) - 1)).count_ones() as usize;
        let pairs = (0..16).filter(move |to| self.region >> to & 1 == 1).flat_map(|to| {
            Direction::ALL
                .into_iter()
                .filter_map(move |direction| Some((SHAPE.neighbour(to, direction)?, to)))
        });
        pairs.filter(move |(from, _)| self.occupied >> from & 1 == 1).map(move |(from, to)| {
            let occupied = self.occupied ^ 1 << from ^ 1 << to;
            Slide {
                from,
                occupied,
                place_before: place(self.occupied, from),
                place_after: place(occupied, to),
            }
        })
    }
}

/// The parity of the number of occupied light squares, which every move of a group's tile changes.
pub(crate) fn parity(occupied: CellSet) -> usize {
    (occupied & LIGHT_SQUARES).count_ones() as usize % 2
}

pub(crate) struct Index {
    /// The blocks for groups of seven tiles, and for groups of eight. Those of even parity come
    /// first.
    blocks: [Vec<Block>; 2],
    /// Indexed by the occupied cells. The low 48 bits hold each cell's region number, in three bits
    /// each, and the top 16 hold the number of the first region's block.
    layouts: Box<[u64; 1 << 16]>,
}

pub(crate) static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index {
        blocks: Default::default(),
        layouts: vec![0; 1 << 16].try_into().expect("the length is right"),
    };
    let mut sets: Vec<CellSet> =
        (0..=CellSet::MAX).filter(|cells| matches!(cells.count_ones(), 7 | 8)).collect();
    sets.sort_by_key(|&cells| parity(cells));
    for occupied in sets {
        let blocks = &mut index.blocks[occupied.count_ones() as usize - 7];
        let mut layout = (blocks.len() as u64) << 48;
        for (number, region) in (0..).zip(regions(!occupied)) {
            blocks.push(Block { occupied, region });
            for cell in (0..16).filter(|cell| region >> cell & 1 == 1) {
                layout |= number << (3 * cell);
            }
        }
        index.layouts[usize::from(occupied)] = layout;
    }
    index
});

impl Index {
    #[inline(always)]
    pub(crate) fn block(&self, occupied: CellSet, blank: usize) -> usize {
        let layout = self.layouts[usize::from(occupied)];
        ((layout >> 48) + (layout >> (3 * blank) & 7)) as usize
    }
}

/// The connected regions of `free`, by flood fill on the bit set.
fn regions(mut free: CellSet) -> impl Iterator<Item = CellSet> {
    std::iter::from_fn(move || {
        let (mut region, mut before) = (free & free.wrapping_neg(), 0);
        while region != before {
            before = region;
            region |= free
                & (region << 4 | region >> 4 | (region & 0x7777) << 1 | (region & 0xeeee) >> 1);
        }
        free ^= region;
        (region != 0).then_some(region)
    })
}

/// The rank of a permutation of the tiles 0 to n - 1, in the factorial number system. Each
/// inversion adds the factorial of its higher tile, so passing one tile changes the rank by one
/// known term.
pub(crate) fn rank(order: &[u8]) -> usize {
    let term = |(place, &tile): (usize, &u8)| {
        order[place..].iter().filter(|&&later| later < tile).count() * FACTORIALS[usize::from(tile)]
    };
    order.iter().enumerate().map(term).sum()
}

/// The inverse of [`rank`].
pub(crate) fn unrank(rank: usize, size: usize) -> Vec<u8> {
    let mut order = Vec::with_capacity(size);
    for (tile, factorial) in FACTORIALS[..size].iter().enumerate() {
        order.insert(tile - rank / factorial % (tile + 1), tile as u8);
    }
    order
}

/// Moves the tile at one place in the order to another.
pub(crate) fn shift(order: &mut [u8], from: usize, to: usize) {
    if from < to { order[from..=to].rotate_left(1) } else { order[to..=from].rotate_right(1) }
}
