//! The score of [`super::weights`] as tables, which rate a move without making it.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Checkpoint;
use super::weights::{self, Offset, Site, Wishes};
use crate::puzzle::board::{Board, Direction, Shape};
use crate::search::observer::Stop;

/// A tile on a cell: the code of its home, then four bits for its [`Wishes`].
///
/// Codes number the cells of a board that is twice as wide, so that the difference of two codes
/// tells the offset between their cells.
#[derive(Clone, Copy)]
pub struct Piece(u16);

impl Piece {
    const BLANK: Self = Self(Wishes::NO_TILE.0 as u16);

    #[inline(always)]
    pub fn code(self) -> u16 {
        self.0 >> 4
    }

    #[inline(always)]
    fn wishes(self) -> Wishes {
        Wishes(self.0 as u8 & 15)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Rating {
    /// What boards are compared by. Lower is better.
    pub key: i32,
    /// The part of the key that is a sum over tiles and pairs, less what it was at the start.
    sum: i32,
    /// How many cells of [`Scorer::order`] hold their tiles, up to the first that does not.
    solved: u16,
    /// Manhattan's.
    pub distance: u16,
}

/// The cells that are within two steps of a move's two.
const NEAR: usize = 16;

/// What the rating of one move of the blank reads. The blank's cell stands in for those off the board.
#[derive(Clone, Default)]
struct Step {
    target: u16,
    /// By direction: where the blank can go next.
    onward: [u16; 4],
    near: [u16; NEAR],
    /// The cells whose pair with the moving tile changes, and the middle of its table in `pair_changes`.
    pairs: Box<[(u32, u32)]>,
}

/// Rates boards on their way to one goal.
pub struct Scorer {
    shape: Shape,
    sites: Vec<Site>,
    /// By tile.
    homes: Vec<usize>,
    /// By cell.
    codes: Vec<u16>,
    /// By code: its cell, and that cell's place in `order`.
    places: Vec<(u16, u16)>,
    /// The tiles' homes, the farthest from the blank's home first.
    order: Vec<u16>,
    /// By cell.
    exits: Vec<u8>,
    /// By cell and code: the tile there, and its term.
    tiles: Vec<(Piece, i16)>,
    /// By the blank's cell and direction.
    steps: Vec<Step>,
    /// Tables by the difference of two codes, end to end.
    pair_changes: Vec<i16>,
    /// By [`wish_row`], then the place in [`Step::near`], then the wishes of the tile there.
    wish_changes: Vec<[[i16; 16]; NEAR]>,
    /// By [`Rating::solved`] and the blank's cell.
    blank_terms: Vec<i16>,
}

impl Scorer {
    /// At least the memory that one holds.
    pub fn bytes(shape: Shape) -> usize {
        let cells = shape.cells();
        (1 << 17) + cells * (10 * cells + 64 * (shape.width + shape.height) + 2048)
    }

    pub fn new(goal: &Board, checkpoint: Checkpoint<'_>) -> Result<Self, Stop> {
        let (shape, cells, blank) = (goal.shape, goal.shape.cells(), goal.blank());
        checkpoint(Self::bytes(shape))?;
        let sites: Vec<Site> = (0..cells).map(|cell| Site::new(shape, cell, blank)).collect();
        let codes: Vec<u16> = sites.iter().map(|site| code(shape, site.place) as u16).collect();
        let mut order: Vec<u16> = (0..cells as u16).filter(|&it| it != blank as u16).collect();
        order.sort_by_key(|&cell| {
            let [rows, columns] = sites[blank].to(&sites[usize::from(cell)]).map(i32::abs);
            Reverse((rows + columns, rows.abs_diff(columns)))
        });
        let mut places = vec![(0, 0); usize::from(codes[cells - 1]) + 1];
        for (rank, &cell) in (0..).zip(&order) {
            places[usize::from(codes[usize::from(cell)])] = (cell, rank);
        }
        let bits = |exits: [Option<u16>; 4]| {
            (0..4).map(|it| u8::from(exits[it].is_some()) << it).sum::<u8>()
        };

        let mut scorer = Self {
            shape,
            homes: goal.places(),
            exits: shape.exits().into_iter().map(bits).collect(),
            tiles: vec![(Piece::BLANK, 0); cells * places.len()],
            steps: Vec::with_capacity(4 * cells),
            pair_changes: Vec::new(),
            wish_changes: wish_changes(),
            blank_terms: vec![0; cells * cells],
            sites,
            codes,
            places,
            order,
        };
        let (mut tables, mut work) = (HashMap::default(), 0);
        for cell in 0..cells {
            scorer.add_cell(cell);
            for direction in Direction::ALL {
                let step = scorer.step(cell, direction, &mut tables);
                scorer.steps.push(step.unwrap_or_default());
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
        let site = &self.sites[cell];
        for (solved, &home) in self.order.iter().enumerate() {
            let (code, home) = (self.codes[usize::from(home)], &self.sites[usize::from(home)]);
            let piece = Piece(code << 4 | u16::from(Wishes::towards(site.to(home)).0));
            self.tiles[cell * self.places.len() + usize::from(code)] =
                (piece, weights::tile(site, home));
            self.blank_terms[solved * self.sites.len() + cell] = weights::blank(site, home);
        }
    }

    /// `tables` has the middle of each table in `pair_changes`, by the pair before and after.
    fn step(
        &mut self,
        blank: usize,
        direction: Direction,
        tables: &mut HashMap<[(Offset, bool); 2], u32>,
    ) -> Option<Step> {
        let shape = self.shape;
        let target = shape.neighbour(blank, direction)?;
        let (from, to) = (self.sites[target], self.sites[blank]);
        let cell_at = |offset: Offset| {
            let [row, column] = [0, 1].map(|axis| (to.place[axis] + offset[axis]) as usize);
            (row < shape.height && column < shape.width).then(|| row * shape.width + column)
        };

        // The two lines that the tile crosses between, and three cells at each end of the move.
        let length = if (direction as u8) < 2 { shape.width } else { shape.height } as i32;
        let lines = (1 - length..length).filter(|&it| it != 0).flat_map(|it| [[0, it], [1, it]]);
        let lines = lines.filter(|&offset| cell_at(turn(offset, direction)).is_some());
        let ends = (-1..=1).flat_map(|across| [[-1, across], [2, across]]);
        let pairs = lines.chain(ends).map(|offset| {
            // Steps of one length keep the loop over them predictable.
            let cell = cell_at(turn(offset, direction));
            let relation = |site: Site| match cell.map(|cell| &self.sites[cell]) {
                Some(other) => weights::relation(&site, other),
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
            (cell.unwrap_or(blank) as u32, middle)
        });
        Some(Step {
            target: target as u16,
            onward: Direction::ALL.map(|it| shape.neighbour(target, it).unwrap_or(blank) as u16),
            near: near(direction).map(|offset| cell_at(offset).unwrap_or(blank) as u16),
            pairs: pairs.collect(),
        })
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.sites.len()
    }

    /// The time to expand a board, in about two nanoseconds.
    #[inline(always)]
    pub fn cost(&self) -> usize {
        16 + self.shape.width + self.shape.height
    }

    /// A bit for each direction in which the blank can go.
    #[inline(always)]
    pub fn exits(&self, blank: usize) -> u8 {
        self.exits[blank]
    }

    /// Of the [`Self::exits`], those that take a tile nearer home.
    #[inline(always)]
    pub fn welcome_exits(&self, board: &[Piece], blank: usize) -> u8 {
        let bits = Direction::ALL.into_iter().map(|direction| {
            let wishes = board[self.target(blank, direction)].wishes();
            u8::from(wishes.has(direction.opposite())) << direction as u8
        });
        bits.sum::<u8>() & self.exits(blank)
    }

    #[inline(always)]
    pub fn target(&self, blank: usize, direction: Direction) -> usize {
        self.steps[4 * blank + direction as usize].target.into()
    }

    #[inline(always)]
    fn tile(&self, code: u16, cell: usize) -> (Piece, i16) {
        self.tiles[cell * self.places.len() + usize::from(code)]
    }

    pub fn pieces(&self, board: &Board) -> impl Iterator<Item = Piece> {
        let code = |tile: u16| self.codes[self.homes[usize::from(tile)]];
        board.tiles.iter().enumerate().map(move |(cell, &tile)| self.tile(code(tile), cell).0)
    }

    #[inline(always)]
    pub fn slide(&self, board: &mut [Piece], from: usize, to: usize) {
        board[to] = self.tile(board[from].code(), to).0;
        board[from] = Piece::BLANK;
    }

    pub fn rate_start(&self, board: &[Piece]) -> Rating {
        let tiles = board.iter().enumerate().filter(|(_, piece)| piece.wishes() != Wishes::NO_TILE);
        let distances = tiles.map(|(cell, piece)| {
            self.shape.distance(cell, self.places[usize::from(piece.code())].0.into()) as u16
        });
        Rating { key: 0, sum: 0, solved: self.solved(board, 0), distance: distances.sum() }
    }

    /// Counts on from `known`.
    fn solved(&self, board: &[Piece], known: u16) -> u16 {
        let is_home = |&&cell: &&u16| board[usize::from(cell)].wishes() == Wishes::HOME;
        known + self.order[usize::from(known)..].iter().take_while(is_home).count() as u16
    }

    /// The rating of `board` after the blank has gone in `direction`.
    #[inline(always)]
    pub fn rate(&self, board: &[Piece], old: Rating, blank: usize, direction: Direction) -> Rating {
        let step = &self.steps[4 * blank + direction as usize];
        let (from, to) = (usize::from(step.target), blank);
        let code = board[from].code();
        let ((before, old_term), (after, new_term)) = (self.tile(code, from), self.tile(code, to));
        let (before, after) = (before.wishes(), after.wishes());
        let mut sum = old.sum + i32::from(new_term) - i32::from(old_term);

        for &(cell, middle) in &step.pairs {
            let index = middle + u32::from(board[cell as usize].code()) - u32::from(code);
            sum += i32::from(self.pair_changes[index as usize]);
        }
        let changes = &self.wish_changes[wish_row(direction, before, after)];
        for (&cell, changes) in step.near.iter().zip(changes) {
            sum += i32::from(changes[usize::from(board[usize::from(cell)].wishes().0)]);
        }
        let along = Wishes::along(direction);
        if before.0 & along == 0 || after.0 & along == 0 {
            let (cell, sign) = if after.0 & along == 0 { (to, 1) } else { (from, -1) };
            sum += sign * self.conflicts(board, code, cell, direction);
        }
        let (home, rank) = self.places[usize::from(code)];
        let lodger = board[usize::from(home)];
        let is_swap = |cell: usize| {
            let is_other = (usize::from(home) != from) & (usize::from(home) != to);
            i32::from(is_other & (lodger.code() == self.codes[cell]))
        };
        sum += weights::swap() * (is_swap(to) - is_swap(from));

        let distance = old.distance + 1 - 2 * u16::from(before.has(direction.opposite()));
        let mut solved = old.solved.min(rank);
        if (rank == solved) & (after == Wishes::HOME) {
            solved = self.solved(board, solved + 1);
            if distance == 0 {
                return Rating { key: i32::MIN, sum, solved, distance };
            }
        }
        let welcome = Direction::ALL.into_iter().zip(step.onward).map(|(direction, cell)| {
            usize::from(board[usize::from(cell)].wishes().has(direction.opposite()))
        });
        let blank_term = self.blank_terms[usize::from(solved) * self.cells() + from];
        let key = sum + i32::from(blank_term) + weights::outlook(welcome.sum());
        Rating { key, sum, solved, distance }
    }

    /// The term of a tile's linear conflicts on `cell`, in its home line across `direction`.
    #[inline(always)]
    fn conflicts(&self, board: &[Piece], code: u16, cell: usize, direction: Direction) -> i32 {
        let Shape { width, height } = self.shape;
        let (site, axis) = (&self.sites[cell], direction as usize / 2);
        let (stride, length) = if axis == 0 { (1, width) } else { (width, height) };
        let place = site.place[1 - axis] as usize;
        let count = (0..length).map(|index| {
            let other = board[cell - place * stride + index * stride];
            let belongs = other.wishes().0 & Wishes::along(direction) == 0;
            i32::from(belongs & (index != place) & ((index < place) != (other.code() < code)))
        });
        count.sum::<i32>() * weights::conflict(site.edges[axis])
    }
}

fn code(shape: Shape, [row, column]: Offset) -> i32 {
    row * (2 * shape.width as i32 - 1) + column
}

/// The offset that is `along` cells in `direction` and `across` cells to its side.
fn turn([along, across]: Offset, direction: Direction) -> Offset {
    match direction {
        Direction::Up => [-along, across],
        Direction::Down => [along, across],
        Direction::Left => [across, -along],
        Direction::Right => [across, along],
    }
}

/// The offsets from the blank of [`Step::near`].
fn near(direction: Direction) -> [Offset; NEAR] {
    let square = (-2..=3).flat_map(|along| (-2..=2).map(move |across| [along, across]));
    let distance = |[along, across]: Offset| along.abs().min((along - 1).abs()) + across.abs();
    let mut offsets = square.filter(|&offset| matches!(distance(offset), 1 | 2));
    std::array::from_fn(|_| turn(offsets.next().expect("there are as many"), direction))
}

/// A move changes only the wish along it, so one bit tells the wishes after it.
#[inline(always)]
fn wish_row(direction: Direction, before: Wishes, after: Wishes) -> usize {
    (direction as usize * 16 + usize::from(before.0)) * 2 + usize::from(before == after)
}

fn wish_changes() -> Vec<[[i16; 16]; NEAR]> {
    let mut rows = vec![[[0; 16]; NEAR]; 4 * 16 * 2];
    let square = |reach: i32| (-reach..=reach).flat_map(|it| [[it, -1], [it, 0], [it, 1]]);
    for direction in Direction::ALL {
        let (from, near) = (turn([1, 0], direction), near(direction));
        let seen_from_tile = |offset: Offset| [offset[0] - from[0], offset[1] - from[1]];
        for home in square(2).map(|offset| turn(offset, direction)) {
            let (before, after) = (Wishes::towards(seen_from_tile(home)), Wishes::towards(home));
            for (row, offset) in rows[wish_row(direction, before, after)].iter_mut().zip(near) {
                for other in square(1).map(Wishes::towards) {
                    row[usize::from(other.0)] = weights::traffic(after, offset, other)
                        - weights::traffic(before, seen_from_tile(offset), other);
                }
            }
        }
    }
    rows
}
