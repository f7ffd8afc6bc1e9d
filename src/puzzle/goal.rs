//! The built-in goals.

use super::board::{Board, Direction, Shape, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedGoal {
    /// 1 2 3 ..., the blank last.
    Ordered,
    /// The blank, then 1 2 3 ...
    BlankFirst,
    /// Winds clockwise from the top left, the blank last.
    Snail,
}

impl NamedGoal {
    pub const ALL: [Self; 3] = [Self::Ordered, Self::BlankFirst, Self::Snail];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ordered => "ordered",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
        }
    }

    /// Finds a goal by name, ignoring case and everything but letters and digits.
    pub(crate) fn from_name(text: &str) -> Option<Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
        }
        Self::ALL.into_iter().find(|goal| letters(goal.name()).eq(letters(text)))
    }

    pub fn board(self, shape: Shape) -> Board {
        let cells = shape.cells() as Tile;
        let tiles = match self {
            Self::Ordered => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => snail(shape),
        };
        Board { shape, tiles }
    }
}

fn snail(shape: Shape) -> Vec<Tile> {
    const CLOCKWISE: [Direction; 4] =
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let mut tiles = vec![0; shape.cells()];
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..shape.cells() {
        tiles[cell] = tile as Tile;
        cell = loop {
            match shape.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    tiles
}
