//! Incremental evaluation for the beam search. The terms of [`super::weights`] are precomputed into
//! tables for one goal, so that a move's score follows from its parent's by a few look-ups, without
//! making the move.
//!
//! A tile is identified by the code of its home, which is its cell in the goal. Codes number the
//! cells of a board almost twice as wide (like the 0x88 board of chess programs), so the difference
//! of two codes gives the offset between their cells.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Checkpoint;
use super::weights::{self, CellFeatures, HomeDirections, Offset};
use crate::puzzle::board::{Board, Direction, Shape};
use crate::search::observer::Stop;

/// A tile on a cell: the code of its home in the high bits, and its [`HomeDirections`] in the low
/// four.
#[derive(Clone, Copy)]
pub(crate) struct PlacedTile(u16);

impl PlacedTile {
    const BLANK: Self = Self(HomeDirections::NO_TILE.0 as u16);

    #[inline(always)]
    pub(crate) fn code(self) -> u16 {
        self.0 >> 4
    }

    #[inline(always)]
    fn home_directions(self) -> HomeDirections {
        HomeDirections(self.0 as u8 & 15)
    }
}

/// A board's score, with what is needed to update it after a move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rating {
    /// What boards are compared by. Lower is better.
    pub score: i32,
    /// The part of the score that is a sum over tiles and pairs, relative to the start's.
    sum: i32,
    /// How many cells of [`Scorer::solving_order`] hold their tiles, up to the first that does not.
    solved: u16,
    /// The Manhattan distance to the goal.
    pub distance: u16,
}

/// How many cells are within two steps of the two cells of a move.
const NEAR_COUNT: usize = 16;

/// The cells to read when rating one move of the blank from one cell. The blank's cell stands in
/// for those off the board.
#[derive(Clone, Default)]
struct MoveTable {
    /// The cell that the blank moves to.
    target: u16,
    /// The cells that the blank can go to next, indexed by direction.
    onward: [u16; 4],
    /// The cells whose tiles' [`weights::interference`] with the moving tile changes.
    near: [u16; NEAR_COUNT],
    pairs: Box<[PairLookup]>,
}

/// A cell whose tile's [`weights::pair`] term with the moving tile changes.
#[derive(Clone, Copy)]
struct PairLookup {
    cell: u32,
    /// The middle of the pair's table in [`Scorer::pair_changes`].
    middle: u32,
}

/// Rates boards on their way to one goal.
pub(crate) struct Scorer {
    shape: Shape,
    features: Vec<CellFeatures>,
    /// Each tile's home.
    homes: Vec<usize>,
    /// Each cell's code.
    codes: Vec<u16>,
    /// Indexed by code: the home's cell, and its index in `solving_order`.
    homes_by_code: Vec<(u16, u16)>,
    /// The tiles' homes, the farthest from the blank's home first.
    solving_order: Vec<u16>,
    /// Each cell's legal moves of the blank, as a bit set.
    exits: Vec<u8>,
    /// Indexed by cell and code: that tile on that cell, and its [`weights::tile`] term.
    tiles: Vec<(PlacedTile, i16)>,
    /// Indexed by the blank's cell and the direction.
    move_tables: Vec<MoveTable>,
    /// The changes in [`weights::pair`]: one table after another, each indexed by the difference of
    /// two codes.
    pair_changes: Vec<i16>,
    /// The changes in [`weights::interference`], indexed by [`interference_row`], then by the index
    /// in [`MoveTable::near`], then by the [`HomeDirections`] of the tile there.
    interference_changes: Vec<[[i16; 16]; NEAR_COUNT]>,
    /// The [`weights::blank`] terms, indexed by [`Rating::solved`] and the blank's cell.
    blank_terms: Vec<i16>,
}

impl Scorer {
    /// An upper bound on the memory that a scorer holds.
    pub(crate) fn bytes(shape: Shape) -> usize {
        let cells = shape.cells();
        (1 << 17) + cells * (10 * cells + 64 * (shape.width + shape.height) + 2048)
    }

    pub(crate) fn new(goal: &Board, checkpoint: Checkpoint<'_>) -> Result<Self, Stop> {
        let (shape, cells, blank) = (goal.shape, goal.shape.cells(), goal.blank());
        checkpoint(Self::bytes(shape))?;
        let features: Vec<CellFeatures> =
            (0..cells).map(|cell| CellFeatures::new(shape, cell, blank)).collect();
        let codes: Vec<u16> =
            features.iter().map(|here| code(shape, here.position) as u16).collect();
        let mut solving_order: Vec<u16> =
            (0..cells as u16).filter(|&cell| cell != blank as u16).collect();
        solving_order.sort_by_key(|&cell| {
            let [rows, columns] =
                features[blank].offset_to(&features[usize::from(cell)]).map(i32::abs);
            Reverse((rows + columns, rows.abs_diff(columns)))
        });
        let mut homes_by_code = vec![(0, 0); usize::from(codes[cells - 1]) + 1];
        for (rank, &cell) in (0..).zip(&solving_order) {
            homes_by_code[usize::from(codes[usize::from(cell)])] = (cell, rank);
        }
        let bits = |exits: [Option<u16>; 4]| {
            (0..4).map(|direction| u8::from(exits[direction].is_some()) << direction).sum::<u8>()
        };

        let mut scorer = Self {
            shape,
            homes: goal.places(),
            exits: shape.neighbour_table().into_iter().map(bits).collect(),
            tiles: vec![(PlacedTile::BLANK, 0); cells * homes_by_code.len()],
            move_tables: Vec::with_capacity(4 * cells),
            pair_changes: Vec::new(),
            interference_changes: interference_changes(),
            blank_terms: vec![0; cells * cells],
            features,
            codes,
            homes_by_code,
            solving_order,
        };
        let (mut tables, mut work) = (HashMap::default(), 0);
        for cell in 0..cells {
            scorer.add_cell(cell);
            for direction in Direction::ALL {
                let table = scorer.build_move_table(cell, direction, &mut tables);
                scorer.move_tables.push(table.unwrap_or_default());
                let done = cell * cells + scorer.pair_changes.len();
                if done >= work + (1 << 14) {
                    work = done;
                    checkpoint(Self::bytes(shape))?;
                }
            }
        }
        Ok(scorer)
    }

    /// Fills in the terms of each tile, and of the blank, on `cell`.
    fn add_cell(&mut self, cell: usize) {
        let here = &self.features[cell];
        for (solved, &home) in self.solving_order.iter().enumerate() {
            let (code, home) = (self.codes[usize::from(home)], &self.features[usize::from(home)]);
            let placed =
                PlacedTile(code << 4 | u16::from(HomeDirections::towards(here.offset_to(home)).0));
            self.tiles[cell * self.homes_by_code.len() + usize::from(code)] =
                (placed, weights::tile(here, home));
            self.blank_terms[solved * self.features.len() + cell] = weights::blank(here, home);
        }
    }

    /// Returns `None` for a move off the board. `tables` lets moves share the tables in
    /// `pair_changes`: it maps two cells' relations before and after a move to their table's
    /// middle.
    fn build_move_table(
        &mut self,
        blank: usize,
        direction: Direction,
        tables: &mut HashMap<[(Offset, bool); 2], u32>,
    ) -> Option<MoveTable> {
        let shape = self.shape;
        let target = shape.neighbour(blank, direction)?;
        let (from, to) = (self.features[target], self.features[blank]);
        let cell_at = |offset: Offset| {
            let [row, column] = [0, 1].map(|axis| (to.position[axis] + offset[axis]) as usize);
            (row < shape.height && column < shape.width).then(|| row * shape.width + column)
        };

        // The two lines that the tile crosses between, and three cells at each end of the move.
        let length = if (direction as u8) < 2 { shape.width } else { shape.height } as i32;
        let lines = (1 - length..length)
            .filter(|&across| across != 0)
            .flat_map(|across| [[0, across], [1, across]]);
        let lines = lines.filter(|&offset| cell_at(rotate(offset, direction)).is_some());
        let ends = (-1..=1).flat_map(|across| [[-1, across], [2, across]]);
        let pairs = lines.chain(ends).map(|offset| {
            // End cells that are off the board are kept, so that the length of the loop in `rate`
            // is predictable.
            let cell = cell_at(rotate(offset, direction));
            let relation = |here: CellFeatures| match cell.map(|cell| &self.features[cell]) {
                Some(other) => weights::relation(&here, other),
                None => ([0, 0], false),
            };
            let [before, after] = [from, to].map(relation);
            let middle = *tables.entry([before, after]).or_insert_with(|| {
                let [rows, columns] = [shape.height, shape.width].map(|side| side as i32 - 1);
                let middle = self.pair_changes.len() as i32 + code(shape, [rows, columns]);
                for row in -rows..=rows {
                    self.pair_changes.extend((-columns..=columns).map(|column| {
                        weights::pair(after, [row, column]) - weights::pair(before, [row, column])
                    }));
                }
                middle as u32
            });
            PairLookup { cell: cell.unwrap_or(blank) as u32, middle }
        });
        Some(MoveTable {
            target: target as u16,
            onward: Direction::ALL
                .map(|next| shape.neighbour(target, next).unwrap_or(blank) as u16),
            near: near(direction).map(|offset| cell_at(offset).unwrap_or(blank) as u16),
            pairs: pairs.collect(),
        })
    }

    #[inline(always)]
    pub(crate) fn cells(&self) -> usize {
        self.features.len()
    }

    /// The time to expand a board, in units of about two nanoseconds.
    #[inline(always)]
    pub(crate) fn work_per_board(&self) -> usize {
        16 + self.shape.width + self.shape.height
    }

    /// A bit for each direction in which the blank can go.
    #[inline(always)]
    pub(crate) fn exits(&self, blank: usize) -> u8 {
        self.exits[blank]
    }

    /// Those of the [`Self::exits`] that take a tile nearer home.
    #[inline(always)]
    pub(crate) fn homeward_exits(&self, board: &[PlacedTile], blank: usize) -> u8 {
        let bits = Direction::ALL.into_iter().map(|direction| {
            let home_directions = board[self.target(blank, direction)].home_directions();
            u8::from(home_directions.has(direction.opposite())) << direction as u8
        });
        bits.sum::<u8>() & self.exits(blank)
    }

    #[inline(always)]
    pub(crate) fn target(&self, blank: usize, direction: Direction) -> usize {
        self.move_tables[4 * blank + direction as usize].target.into()
    }

    #[inline(always)]
    fn tile(&self, code: u16, cell: usize) -> (PlacedTile, i16) {
        self.tiles[cell * self.homes_by_code.len() + usize::from(code)]
    }

    pub(crate) fn placed_tiles(&self, board: &Board) -> impl Iterator<Item = PlacedTile> {
        let code = |tile: u16| self.codes[self.homes[usize::from(tile)]];
        board.tiles.iter().enumerate().map(move |(cell, &tile)| {
            let (placed, _) = self.tile(code(tile), cell);
            placed
        })
    }

    #[inline(always)]
    pub(crate) fn slide(&self, board: &mut [PlacedTile], from: usize, to: usize) {
        (board[to], _) = self.tile(board[from].code(), to);
        board[from] = PlacedTile::BLANK;
    }

    pub(crate) fn rate_start(&self, board: &[PlacedTile]) -> Rating {
        let tiles = board
            .iter()
            .enumerate()
            .filter(|(_, placed)| placed.home_directions() != HomeDirections::NO_TILE);
        let distances = tiles.map(|(cell, placed)| {
            let (home, _) = self.homes_by_code[usize::from(placed.code())];
            self.shape.distance(cell, home.into()) as u16
        });
        Rating { score: 0, sum: 0, solved: self.solved(board, 0), distance: distances.sum() }
    }

    /// Computes [`Rating::solved`], given that the first `known` cells hold their tiles.
    fn solved(&self, board: &[PlacedTile], known: u16) -> u16 {
        let is_home =
            |&&cell: &&u16| board[usize::from(cell)].home_directions() == HomeDirections::HOME;
        known + self.solving_order[usize::from(known)..].iter().take_while(is_home).count() as u16
    }

    /// The rating of `board` after the blank has gone in `direction`.
    #[inline(always)]
    pub(crate) fn rate(
        &self,
        board: &[PlacedTile],
        old: Rating,
        blank: usize,
        direction: Direction,
    ) -> Rating {
        let table = &self.move_tables[4 * blank + direction as usize];
        let (from, to) = (usize::from(table.target), blank);
        let code = board[from].code();
        let ((before, old_term), (after, new_term)) = (self.tile(code, from), self.tile(code, to));
        let (before, after) = (before.home_directions(), after.home_directions());
        let mut sum = old.sum + i32::from(new_term) - i32::from(old_term);

        for &PairLookup { cell, middle } in &table.pairs {
            let index = middle + u32::from(board[cell as usize].code()) - u32::from(code);
            sum += i32::from(self.pair_changes[index as usize]);
        }
        let changes = &self.interference_changes[interference_row(direction, before, after)];
        for (&cell, changes) in table.near.iter().zip(changes) {
            sum += i32::from(changes[usize::from(board[usize::from(cell)].home_directions().0)]);
        }
        // Linear conflicts change only if the tile enters or leaves its home line.
        let along = HomeDirections::along(direction);
        if before.0 & along == 0 || after.0 & along == 0 {
            let (cell, sign) = if after.0 & along == 0 { (to, 1) } else { (from, -1) };
            sum += sign * self.conflicts(board, code, cell, direction);
        }
        let (home, rank) = self.homes_by_code[usize::from(code)];
        let occupant = board[usize::from(home)];
        let is_swap = |cell: usize| {
            let is_other = (usize::from(home) != from) & (usize::from(home) != to);
            i32::from(is_other & (occupant.code() == self.codes[cell]))
        };
        sum += weights::swap() * (is_swap(to) - is_swap(from));

        let distance = old.distance + 1 - 2 * u16::from(before.has(direction.opposite()));
        let mut solved = old.solved.min(rank);
        if (rank == solved) & (after == HomeDirections::HOME) {
            solved = self.solved(board, solved + 1);
            if distance == 0 {
                return Rating { score: i32::MIN, sum, solved, distance };
            }
        }
        let homeward = Direction::ALL.into_iter().zip(table.onward).map(|(direction, cell)| {
            usize::from(board[usize::from(cell)].home_directions().has(direction.opposite()))
        });
        let blank_term = self.blank_terms[usize::from(solved) * self.cells() + from];
        let score = sum + i32::from(blank_term) + weights::mobility(homeward.sum());
        Rating { score, sum, solved, distance }
    }

    /// The term of a tile's linear conflicts on `cell`, in its home line across `direction`.
    #[inline(always)]
    fn conflicts(&self, board: &[PlacedTile], code: u16, cell: usize, direction: Direction) -> i32 {
        let Shape { width, height } = self.shape;
        let (here, axis) = (&self.features[cell], direction as usize / 2);
        let (stride, length) = if axis == 0 { (1, width) } else { (width, height) };
        let place = here.position[1 - axis] as usize;
        let count = (0..length).map(|index| {
            let other = board[cell - place * stride + index * stride];
            let belongs = other.home_directions().0 & HomeDirections::along(direction) == 0;
            i32::from(belongs & (index != place) & ((index < place) != (other.code() < code)))
        });
        count.sum::<i32>() * weights::conflict(here.edges[axis])
    }
}

/// The code of the cell at this row and column, or the difference in codes for this offset.
fn code(shape: Shape, [row, column]: Offset) -> i32 {
    row * (2 * shape.width as i32 - 1) + column
}

/// The offset that is `along` cells in `direction` and `across` cells to its side.
fn rotate([along, across]: Offset, direction: Direction) -> Offset {
    match direction {
        Direction::Up => [-along, across],
        Direction::Down => [along, across],
        Direction::Left => [across, -along],
        Direction::Right => [across, along],
    }
}

/// The offsets from the blank of [`MoveTable::near`].
fn near(direction: Direction) -> [Offset; NEAR_COUNT] {
    let square = (-2..=3).flat_map(|along| (-2..=2).map(move |across| [along, across]));
    let distance = |[along, across]: Offset| along.abs().min((along - 1).abs()) + across.abs();
    let mut offsets = square.filter(|&offset| matches!(distance(offset), 1 | 2));
    std::array::from_fn(|_| {
        rotate(offsets.next().expect("there are NEAR_COUNT such offsets"), direction)
    })
}

/// The row of [`Scorer::interference_changes`] for a tile's move. A move changes the tile's
/// directions only along its own axis, so one bit is enough to tell `after`.
#[inline(always)]
fn interference_row(direction: Direction, before: HomeDirections, after: HomeDirections) -> usize {
    (direction as usize * 16 + usize::from(before.0)) * 2 + usize::from(before == after)
}

fn interference_changes() -> Vec<[[i16; 16]; NEAR_COUNT]> {
    let mut rows = vec![[[0; 16]; NEAR_COUNT]; 4 * 16 * 2];
    let square =
        |reach: i32| (-reach..=reach).flat_map(|along| [[along, -1], [along, 0], [along, 1]]);
    for direction in Direction::ALL {
        let (from, near) = (rotate([1, 0], direction), near(direction));
        let seen_from_tile = |offset: Offset| [offset[0] - from[0], offset[1] - from[1]];
        for home in square(2).map(|offset| rotate(offset, direction)) {
            let (before, after) =
                (HomeDirections::towards(seen_from_tile(home)), HomeDirections::towards(home));
            for (row, offset) in
                rows[interference_row(direction, before, after)].iter_mut().zip(near)
            {
                for other in square(1).map(HomeDirections::towards) {
                    row[usize::from(other.0)] = weights::interference(after, offset, other)
                        - weights::interference(before, seen_from_tile(offset), other);
                }
            }
        }
    }
    rows
}
