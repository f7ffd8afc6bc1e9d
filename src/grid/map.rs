//! The cells of a map with their costs, and the moves that are legal between them.

use std::sync::OnceLock;

use super::cell::{Axes, Cell, Direction};
use crate::search::decimal::Decimal;
use crate::solve::cache;

/// When a diagonal move is legal, by the two cells that it passes between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Diagonals {
    None,
    NoCorners,
    OneCorner,
    Always,
}

impl Diagonals {
    /// Whether this rule allows a move. `is_open` takes an offset from the cell that the move
    /// leaves.
    pub(super) fn allow(
        self,
        direction: Direction,
        is_open: impl Fn(isize, isize) -> bool,
    ) -> bool {
        let (x, y) = direction.offset();
        is_open(x, y)
            && match self {
                _ if !direction.is_diagonal() => true,
                Self::None => false,
                Self::NoCorners => is_open(x, 0) && is_open(0, y),
                Self::OneCorner => is_open(x, 0) || is_open(0, y),
                Self::Always => true,
            }
    }

    /// The directions in which a cell can be left, given those in which its neighbours are open.
    pub(super) fn legal(self, neighbours: u8) -> u8 {
        let allowed =
            |direction: &Direction| self.allow(*direction, |x, y| is_open_among(neighbours, x, y));
        Direction::ALL.into_iter().filter(allowed).map(Direction::bit).sum()
    }
}

/// Whether the cell at this offset from an open cell is open, given that cell's set of open
/// neighbours. Cells beyond its neighbours count as walls.
pub(super) fn is_open_among(neighbours: u8, x: isize, y: isize) -> bool {
    (x, y) == (0, 0) || Direction::among(neighbours).any(|direction| direction.offset() == (x, y))
}

/// A cell's terrain: [`WALL`], or an index from 1 into the map's list of costs.
pub(super) type Kind = u8;
pub(super) const WALL: Kind = 0;

/// Water as [`Map::text`] writes it. MovingAI's `W` is often a wall in other maps.
pub(super) const WATER_SYMBOL: char = '≈';
/// The characters that need no key.
const STANDARD_SYMBOLS: &str = "#.123456789≈";

/// A cost of 1. All costs here are in billionths.
pub(super) const ONE: u64 = Decimal::ONE.0 as u64;
pub const SQUARE_ROOT_OF_TWO: Decimal = Decimal(1_414_213_563);

/// A map's terrain and legal moves. Its per-cell arrays have a border of walls, so that every cell
/// has eight neighbours, and are indexed by [`Self::index`].
///
/// Water is a wall to land, and land is a wall to water, as in HOG2, which made MovingAI's
/// scenarios. Only `neighbours` knows of that, so every move is still legal both ways or neither.
pub struct Map {
    pub(crate) axes: Axes,
    pub(crate) diagonals: Diagonals,
    pub(crate) diagonal_cost: Decimal,
    pub(crate) open_count: usize,
    /// The length of a row in the arrays, with its border.
    pub(super) stride: usize,
    pub(super) kinds: Vec<Kind>,
    pub(super) water: Option<Kind>,
    /// For each cell, the directions in which its neighbours are open to it.
    pub(super) neighbours: Vec<u8>,
    /// The legal directions, indexed by a cell's set of open neighbours.
    pub(super) legal: [u8; 256],
    /// The cost of a straight and of a diagonal move, indexed by the kind of cell that it enters.
    pub(super) costs: [[u64; 2]; 256],
    /// The character that [`Self::text`] writes for each kind.
    symbols: Vec<char>,
    /// The lowest and the highest entries of `costs` that are in use.
    pub(super) cheapest: [u64; 2],
    pub(super) costliest: [u64; 2],
    pub(super) suits_jump_search: OnceLock<bool>,
    /// The key in the cache of what is derived from this map.
    pub(super) number: u64,
}

/// The layout of a map's per-cell arrays.
#[derive(Clone, Copy)]
pub(super) struct Size {
    stride: usize,
    pub cell_count: usize,
}

impl From<Size> for u64 {
    fn from(size: Size) -> Self {
        (size.stride as u64) << 32 | size.cell_count as u64
    }
}

/// A map's cells, as they are filled in.
pub(super) struct MapBuilder {
    axes: Axes,
    kinds: Vec<Kind>,
    /// The kind that is water, if any is.
    pub water: Option<Kind>,
}

impl MapBuilder {
    /// The memory that a map takes for each cell.
    pub(crate) const CELL_BYTES: usize = 2;

    pub(crate) fn of_walls(axes: Axes) -> Self {
        Self { axes, kinds: vec![WALL; (axes.width + 2) * (axes.height + 2)], water: None }
    }

    pub(crate) fn row(&mut self, y: usize) -> &mut [Kind] {
        &mut self.kinds[(y + 1) * (self.axes.width + 2) + 1..][..self.axes.width]
    }

    /// `costs` has the cost of each kind from 1, and every one of those kinds must be on the map.
    /// `names` has the user's characters for some of the costs.
    pub(crate) fn finish(
        self,
        costs: &[Decimal],
        names: &[(Decimal, char)],
        diagonals: Diagonals,
        diagonal_cost: Decimal,
    ) -> Map {
        let (stride, Self { axes, kinds, water }) = (self.axes.width + 2, self);
        let mut neighbours = vec![0; kinds.len()];
        let inner = stride + 1..kinds.len() - stride - 1;
        for direction in Direction::ALL {
            let others = &kinds[inner.start.wrapping_add_signed(offset(stride, direction))..];
            for (set, &other) in neighbours[inner.clone()].iter_mut().zip(others) {
                *set |= if other == WALL { 0 } else { direction.bit() };
            }
            let Some(water) = water else { continue };
            let pairs = kinds[inner.clone()].iter().zip(others);
            for (set, (&kind, &other)) in neighbours[inner.clone()].iter_mut().zip(pairs) {
                *set &= if (kind == water) == (other == water) { !0 } else { !direction.bit() };
            }
        }
        let move_costs = |cost: &Decimal| {
            [cost.0, (cost.0 * diagonal_cost.0).div_ceil(Decimal::ONE.0)].map(|cost| cost as u64)
        };
        let of_kind = |kind: usize| costs.get(kind.wrapping_sub(1)).map_or([0; 2], move_costs);
        let mut symbols = symbols(costs, names);
        if let Some(water) = water {
            symbols[usize::from(water)] = WATER_SYMBOL;
        }
        Map {
            axes,
            diagonals,
            diagonal_cost,
            open_count: kinds.iter().filter(|&&kind| kind != WALL).count(),
            stride,
            kinds,
            water,
            neighbours,
            legal: std::array::from_fn(|neighbours| diagonals.legal(neighbours as u8)),
            costs: std::array::from_fn(of_kind),
            symbols,
            cheapest: move_costs(costs.iter().min().unwrap_or(&Decimal::ONE)),
            suits_jump_search: OnceLock::new(),
            number: cache::unique_number(),
            costliest: move_costs(costs.iter().max().unwrap_or(&Decimal::ONE)),
        }
    }
}

/// Chooses each kind's character: the standard one, or else the user's, or else an unused letter.
fn symbols(costs: &[Decimal], names: &[(Decimal, char)]) -> Vec<char> {
    let is_free =
        |letter: &char| letter.is_alphabetic() && names.iter().all(|(_, name)| name != letter);
    let mut letters = ('a'..='z').chain('À'..).filter(is_free);
    let symbol = |&cost: &Decimal| match cost.to_whole() {
        _ if cost == Decimal::ONE => '.',
        whole @ ..=9 if cost == Decimal::whole(whole) => char::from(b'0' + whole as u8),
        _ => {
            let name = names.iter().find(|&&(named_cost, name)| {
                named_cost == cost && !STANDARD_SYMBOLS.contains(name) && !name.is_whitespace()
            });
            name.map(|&(_, name)| name)
                .or_else(|| letters.next())
                .expect("there are more letters than kinds")
        }
    };
    std::iter::once('#').chain(costs.iter().map(symbol)).collect()
}

/// What a move in this direction adds to a cell's index.
#[inline(always)]
pub(super) fn offset(stride: usize, direction: Direction) -> isize {
    let (x, y) = direction.offset();
    y * stride as isize + x
}

impl Map {
    pub(super) fn size(&self) -> Size {
        Size { stride: self.stride, cell_count: self.kinds.len() }
    }

    #[inline(always)]
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.y() + 1) * self.stride + cell.x() + 1
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.kinds[self.index(cell)] != WALL
    }

    pub(super) fn is_water(&self, cell: Cell) -> bool {
        Some(self.kinds[self.index(cell)]) == self.water
    }

    /// The set of legal directions from a cell.
    #[inline(always)]
    pub(super) fn moves(&self, cell: Cell) -> u8 {
        self.legal[usize::from(self.neighbours[self.index(cell)])]
    }

    #[inline(always)]
    pub(super) fn cost(&self, entered: Cell, direction: Direction) -> u64 {
        let kind = self.kinds[self.index(entered)];
        self.costs[usize::from(kind)][usize::from(direction.is_diagonal())]
    }

    pub(super) fn open_cells(&self) -> impl Iterator<Item = Cell> {
        let row = |y| (0..self.axes.width).map(move |x| Cell::new(x, y));
        (0..self.axes.height).flat_map(row).filter(|&cell| self.is_open(cell))
    }

    /// A line for each row and a character for each cell, with [`Self::terrain`] as its key.
    pub(crate) fn text(&self) -> String {
        let rows = self.kinds.chunks(self.stride).skip(1).take(self.axes.height);
        let symbols = rows.flat_map(|row| {
            let cells = row[1..=self.axes.width].iter();
            cells.map(|&kind| self.symbols[usize::from(kind)]).chain(['\n'])
        });
        symbols.collect()
    }

    /// The key to [`Self::text`]: each character that is not a standard one, with its cost.
    pub(crate) fn terrain(&self) -> impl Iterator<Item = (char, Decimal)> {
        let costs = self.costs.iter().map(|&[straight, _]| Decimal(straight.into()));
        self.symbols
            .iter()
            .copied()
            .zip(costs)
            .filter(|&(symbol, _)| !STANDARD_SYMBOLS.contains(symbol))
    }
}
