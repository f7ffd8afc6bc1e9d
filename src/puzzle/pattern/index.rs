//! Numbers a table's entries: a block for each set of cells and region, and in it a bit for each
//! order of the tiles.

use std::sync::LazyLock;

use crate::puzzle::board::Direction;
use crate::puzzle::fifteen::SHAPE;

/// A set of cells, a bit each.
pub type CellSet = u16;

const LIGHT_SQUARES: CellSet = 0x5a5a;

pub const FACTORIALS: [usize; 9] = [1, 1, 2, 6, 24, 120, 720, 5040, 40_320];

/// A group in the goal, where its tiles are in order.
#[derive(Clone, Copy)]
pub struct Group {
    pub home: CellSet,
    pub blank: usize,
}

impl Group {
    pub fn size(self) -> usize {
        self.home.count_ones() as usize
    }

    pub fn blocks(self) -> &'static [Block] {
        &INDEX.blocks[self.size() - 7]
    }

    pub fn block_words(self) -> usize {
        FACTORIALS[self.size()].div_ceil(64)
    }

    pub fn words(self) -> usize {
        self.blocks().len() * self.block_words()
    }
}

#[derive(Clone, Copy)]
pub struct Block {
    pub occupied: CellSet,
    /// The free cells that the blank reaches without moving a tile of the group.
    pub region: CellSet,
}

/// A move of one of a group's tiles, after which the blank is at `from`.
#[derive(Clone, Copy)]
pub struct Slide {
    pub from: usize,
    pub occupied: CellSet,
    /// The tile's place in the order, before and after.
    pub places: (usize, usize),
}

impl Block {
    pub fn slides(self) -> impl Iterator<Item = Slide> {
        let place = |cells: CellSet, cell: usize| (cells & ((1 << cell) - 1)).count_ones() as usize;
        let pairs = (0..16).filter(move |to| self.region >> to & 1 == 1).flat_map(|to| {
            Direction::ALL.into_iter().filter_map(move |it| Some((SHAPE.neighbour(to, it)?, to)))
        });
        pairs.filter(move |(from, _)| self.occupied >> from & 1 == 1).map(move |(from, to)| {
            let occupied = self.occupied ^ 1 << from ^ 1 << to;
            Slide { from, occupied, places: (place(self.occupied, from), place(occupied, to)) }
        })
    }
}

/// Every move of a group's tile changes it.
pub fn parity(occupied: CellSet) -> usize {
    (occupied & LIGHT_SQUARES).count_ones() as usize % 2
}

pub struct Index {
    /// For seven tiles and for eight. Those of even parity come first.
    blocks: [Vec<Block>; 2],
    /// By the occupied cells: three bits for the region of each cell, then their first block.
    layouts: Box<[u64; 1 << 16]>,
}

pub static INDEX: LazyLock<Index> = LazyLock::new(|| {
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
    pub fn block(&self, occupied: CellSet, blank: usize) -> usize {
        let layout = self.layouts[usize::from(occupied)];
        ((layout >> 48) + (layout >> (3 * blank) & 7)) as usize
    }
}

/// The connected parts of `free`.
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

/// The number of an order of the tiles 0 to n - 1. Each pair that is out of order adds the
/// factorial of its higher tile, so passing one tile changes the rank by one known term.
pub fn rank(order: &[u8]) -> usize {
    let term = |(place, &tile): (usize, &u8)| {
        order[place..].iter().filter(|&&later| later < tile).count() * FACTORIALS[usize::from(tile)]
    };
    order.iter().enumerate().map(term).sum()
}

pub fn unrank(rank: usize, size: usize) -> Vec<u8> {
    let mut order = Vec::with_capacity(size);
    for (tile, factorial) in FACTORIALS[..size].iter().enumerate() {
        order.insert(tile - rank / factorial % (tile + 1), tile as u8);
    }
    order
}

/// Moves the tile at one place in the order to another.
pub fn shift(order: &mut [u8], (from, to): (usize, usize)) {
    if from < to { order[from..=to].rotate_left(1) } else { order[to..=from].rotate_right(1) }
}
