//! A board, its shape and the moves of its blank.

use fastrand::Rng;
use std::fmt;
use std::ops::RangeInclusive;

/// The lengths that a side may have.
pub(crate) const SIDES: RangeInclusive<usize> = 2..=32;

/// A tile's number. 0 is the blank.
pub(crate) type Tile = u16;

/// The direction in which the blank moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// The default move order. A direction's number is its index here.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    #[inline]
    pub fn from_number(number: u32) -> Self {
        Self::ALL[number as usize % 4]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::from_number(self as u32 ^ 1)
    }

    pub fn letter(self) -> &'static str {
        ["U", "D", "L", "R"][self as usize]
    }

    pub(crate) fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// Reads a word such as "up" or "uuldr", in either case. A letter that names no move gives
    /// `None`.
    pub(crate) fn read_word(word: &str) -> impl Iterator<Item = Option<Self>> {
        let is_name = Self::ALL.iter().any(|direction| direction.word().eq_ignore_ascii_case(word));
        word.chars().take(if is_name { 1 } else { usize::MAX }).map(|letter| {
            Self::ALL
                .into_iter()
                .find(|direction| direction.letter().starts_with(letter.to_ascii_uppercase()))
        })
    }
}

/// The size of a board. Its cells are numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub const fn cells(self) -> usize {
        self.width * self.height
    }

    #[inline]
    pub const fn row(self, cell: usize) -> usize {
        cell / self.width
    }

    #[inline]
    pub const fn column(self, cell: usize) -> usize {
        cell % self.width
    }

    /// The Manhattan distance between two cells.
    pub(crate) const fn distance(self, from: usize, to: usize) -> usize {
        self.row(from).abs_diff(self.row(to)) + self.column(from).abs_diff(self.column(to))
    }

    #[inline]
    pub(crate) const fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Up if cell >= self.width => Some(cell - self.width),
            Direction::Down if cell + self.width < self.cells() => Some(cell + self.width),
            Direction::Left if self.column(cell) > 0 => Some(cell - 1),
            Direction::Right if self.column(cell) + 1 < self.width => Some(cell + 1),
            _ => None,
        }
    }

    /// Every cell's neighbours, indexed by direction, for loops too hot for the division in
    /// [`Self::neighbour`].
    pub(crate) fn neighbour_table(self) -> Vec<[Option<u16>; 4]> {
        let neighbours = |cell| {
            Direction::ALL.map(|direction| self.neighbour(cell, direction).map(|next| next as u16))
        };
        (0..self.cells()).map(neighbours).collect()
    }

    /// Writes tiles as "2 8 3/1 6 4/7 0 5", the one form in which the API returns a board.
    #[inline]
    pub(crate) fn write(self, tiles: impl Iterator<Item = Tile>, text: &mut String) {
        let digit = |value: Tile| char::from(b'0' + (value % 10) as u8);
        let mut column = 0;
        for tile in tiles {
            if tile >= 10 {
                for unit in [1000, 100, 10].into_iter().filter(|&unit| tile >= unit) {
                    text.push(digit(tile / unit));
                }
            }
            text.push(digit(tile));
            column = if column + 1 == self.width { 0 } else { column + 1 };
            text.push(if column == 0 { '/' } else { ' ' });
        }
        text.pop();
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} rows of {}", self.height, self.width)
    }
}

/// An arrangement of the tiles, row by row. Each of 0 to `cells - 1` appears exactly once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub shape: Shape,
    pub tiles: Vec<Tile>,
}

impl Board {
    /// A uniformly random arrangement of the tiles.
    #[cfg(test)]
    pub(crate) fn random(shape: Shape, random: &mut Rng) -> Self {
        let mut tiles: Vec<Tile> = (0..shape.cells() as Tile).collect();
        random.shuffle(&mut tiles);
        Self { shape, tiles }
    }

    /// A uniformly random board among those that can reach `goal`.
    pub fn random_solvable(goal: &Board, random: &mut Rng) -> Self {
        let mut board = goal.clone();
        loop {
            random.shuffle(&mut board.tiles);
            if board.can_reach(goal) {
                return board;
            }
        }
    }

    /// The cell of the blank.
    pub fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("a board has a blank")
    }

    pub fn text(&self) -> String {
        let mut text = String::with_capacity(3 * self.tiles.len());
        self.shape.write(self.tiles.iter().copied(), &mut text);
        text
    }

    /// The cell of each tile.
    pub fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            places[usize::from(tile)] = cell;
        }
        places
    }

    /// Moves the blank and returns the tile that slid, or `None` at the edge.
    pub fn slide(&mut self, direction: Direction) -> Option<Tile> {
        let blank = self.blank();
        let target = self.shape.neighbour(blank, direction)?;
        self.tiles.swap(blank, target);
        Some(self.tiles[blank])
    }

    /// The standard parity test. A move is one swap and one step of the blank, so the permutation
    /// from here to the goal must have the same parity as the blank's distance.
    pub fn can_reach(&self, goal: &Board) -> bool {
        let homes = goal.places();
        let mut cells: Vec<usize> =
            self.tiles.iter().map(|&tile| homes[usize::from(tile)]).collect();
        let mut swaps = 0;
        for cell in 0..cells.len() {
            while cells[cell] != cell {
                let home = cells[cell];
                cells.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.shape.distance(self.blank(), homes[0]) % 2
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}
