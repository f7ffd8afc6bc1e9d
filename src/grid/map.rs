//! The cells of a map with their costs, and the moves that are legal between them.

use std::sync::OnceLock;

use super::cell::{Axes, Cell, Direction};
use crate::search::decimal::Decimal;

/// When a diagonal move is legal, by the two cells that it passes between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Diagonals {
    None,
    NoCorners,
    OneCorner,
    Always,
}

impl Diagonals {
    /// `is_open` takes an offset from the cell that the move leaves.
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
        let allowed = |it: &Direction| self.allow(*it, |x, y| is_open_among(neighbours, x, y));
        Direction::ALL.into_iter().filter(allowed).map(Direction::bit).sum()
    }
}

/// In the 3 by 3 cells around an open one.
pub(super) fn is_open_among(neighbours: u8, x: isize, y: isize) -> bool {
    (x, y) == (0, 0) || Direction::among(neighbours).any(|it| it.offset() == (x, y))
}

/// What a cell is: [`WALL`], or a place in the list of costs, from 1.
pub(super) type Kind = u8;
pub(super) const WALL: Kind = 0;

/// The characters that need no key.
const USUAL: &str = "#.123456789";

/// In billionths, as all costs here are.
pub(super) const ONE: u64 = Decimal::ONE.0 as u64;
pub const SQUARE_ROOT_OF_TWO: Decimal = Decimal(1_414_213_563);

/// Its arrays have a border of walls, so that every cell has eight neighbours.
pub struct Map {
    pub axes: Axes,
    pub diagonals: Diagonals,
    pub diagonal_cost: Decimal,
    pub open_count: usize,
    pub(super) stride: usize,
    pub(super) kinds: Vec<Kind>,
    /// For each cell, the directions in which its neighbours are open.
    pub(super) neighbours: Vec<u8>,
    /// By a cell's neighbours.
    pub(super) legal: [u8; 256],
    /// By the kind of cell that a move enters: its cost if straight, and if diagonal.
    pub(super) costs: [[u64; 2]; 256],
    /// By kind, the character that [`Self::text`] writes.
    symbols: Vec<char>,
    pub(super) cheapest: [u64; 2],
    pub(super) costliest: [u64; 2],
    pub(super) suits_jumps: OnceLock<bool>,
}

/// A map's cells, as they are filled in.
pub(super) struct MapBuilder {
    axes: Axes,
    kinds: Vec<Kind>,
}

impl MapBuilder {
    /// What a map takes for each cell.
    pub const CELL_BYTES: usize = 2;

    pub fn of_walls(axes: Axes) -> Self {
        Self { axes, kinds: vec![WALL; (axes.width + 2) * (axes.height + 2)] }
    }

    pub fn row(&mut self, y: usize) -> &mut [Kind] {
        &mut self.kinds[(y + 1) * (self.axes.width + 2) + 1..][..self.axes.width]
    }

    /// `costs` are those of the kinds from 1, each of which some cell has. `names` are the
    /// user's characters for some of them.
    pub fn finish(
        self,
        costs: &[Decimal],
        names: &[(Decimal, char)],
        diagonals: Diagonals,
        diagonal_cost: Decimal,
    ) -> Map {
        let (stride, Self { axes, kinds }) = (self.axes.width + 2, self);
        let mut neighbours = vec![0; kinds.len()];
        let inner = stride + 1..kinds.len() - stride - 1;
        for direction in Direction::ALL {
            let others = &kinds[inner.start.wrapping_add_signed(offset(stride, direction))..];
            for (set, &other) in neighbours[inner.clone()].iter_mut().zip(others) {
                *set |= if other == WALL { 0 } else { direction.bit() };
            }
        }
        let both = |cost: &Decimal| {
            [cost.0, (cost.0 * diagonal_cost.0).div_ceil(Decimal::ONE.0)].map(|it| it as u64)
        };
        let of_kind = |kind: usize| costs.get(kind.wrapping_sub(1)).map_or([0; 2], both);
        Map {
            axes,
            diagonals,
            diagonal_cost,
            open_count: kinds.iter().filter(|&&kind| kind != WALL).count(),
            stride,
            kinds,
            neighbours,
            legal: std::array::from_fn(|it| diagonals.legal(it as u8)),
            costs: std::array::from_fn(of_kind),
            symbols: symbols(costs, names),
            cheapest: both(costs.iter().min().unwrap_or(&Decimal::ONE)),
            suits_jumps: OnceLock::new(),
            costliest: both(costs.iter().max().unwrap_or(&Decimal::ONE)),
        }
    }
}

/// By kind: the usual character, or else the user's, or else a free letter.
fn symbols(costs: &[Decimal], names: &[(Decimal, char)]) -> Vec<char> {
    let is_free = |letter: &char| letter.is_alphabetic() && names.iter().all(|it| it.1 != *letter);
    let mut letters = ('a'..='z').chain('À'..).filter(is_free);
    let symbol = |&cost: &Decimal| match cost.to_whole() {
        _ if cost == Decimal::ONE => '.',
        whole @ ..=9 if cost == Decimal::whole(whole) => char::from(b'0' + whole as u8),
        _ => {
            let name = names
                .iter()
                .find(|it| it.0 == cost && !USUAL.contains(it.1) && !it.1.is_whitespace());
            name.map(|it| it.1)
                .or_else(|| letters.next())
                .expect("there are more letters than kinds")
        }
    };
    std::iter::once('#').chain(costs.iter().map(symbol)).collect()
}

/// From a cell's index to its neighbour's.
#[inline(always)]
pub(super) fn offset(stride: usize, direction: Direction) -> isize {
    let (x, y) = direction.offset();
    y * stride as isize + x
}

impl Map {
    #[inline(always)]
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.y() + 1) * self.stride + cell.x() + 1
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.kinds[self.index(cell)] != WALL
    }

    /// The directions in which it can be left.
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
    pub fn text(&self) -> String {
        let rows = self.kinds.chunks(self.stride).skip(1).take(self.axes.height);
        let symbols = rows.flat_map(|row| {
            let cells = row[1..=self.axes.width].iter();
            cells.map(|&kind| self.symbols[usize::from(kind)]).chain(['\n'])
        });
        symbols.collect()
    }

    /// The costs that have no digit.
    pub fn terrain(&self) -> impl Iterator<Item = (char, Decimal)> {
        let costs = self.costs.iter().map(|it| Decimal(it[0].into()));
        self.symbols.iter().copied().zip(costs).filter(|it| !USUAL.contains(it.0))
    }
}
