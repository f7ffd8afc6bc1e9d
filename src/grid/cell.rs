//! Cells, their names, and the eight directions between them.

use crate::search::problem::{Move, Scalar, alphabetical_key};
use crate::text::{Excerpt, Message, message, plain};

pub(crate) const MAX_SIDE: usize = 4000;

/// A cell, packed as its row from the top in the high bits and its column in the low 12.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u32);

impl Scalar for Cell {}

impl Cell {
    #[inline(always)]
    pub(crate) fn new(x: usize, y: usize) -> Self {
        Self((y << 12 | x) as u32)
    }

    #[inline(always)]
    pub(crate) fn x(self) -> usize {
        (self.0 & 0xfff) as usize
    }

    #[inline(always)]
    pub(crate) fn y(self) -> usize {
        (self.0 >> 12) as usize
    }

    /// The cell that is `steps` moves away, which must be on the map.
    #[inline(always)]
    pub(super) fn moved(self, direction: Direction, steps: u32) -> Self {
        const OFFSETS: [i32; 8] = [-4096, 4096, -1, 1, -4097, -4095, 4095, 4097];
        Self(self.0.wrapping_add_signed(OFFSETS[direction.index()] * steps as i32))
    }
}

/// One of the eight directions. Its number is the move's, and gives its bit in a set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    const NAMES: [&str; 8] = ["U", "D", "L", "R", "UL", "UR", "DL", "DR"];
    const OFFSETS: [(isize, isize); 8] =
        [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

    #[inline(always)]
    pub(super) fn of(via: Move) -> Self {
        Self(via as u8 & 7)
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name() == name)
    }

    /// The directions in a bit set, in the order of their numbers.
    #[inline(always)]
    pub(super) fn among(mut set: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (set != 0).then(|| Self(set.trailing_zeros() as u8));
            set &= set.wrapping_sub(1);
            first
        })
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 & 7)
    }

    #[inline(always)]
    pub(super) fn via(self) -> Move {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u8 {
        1 << self.index()
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// The change in x (to the right) and in y (down).
    #[inline(always)]
    pub(super) fn offset(self) -> (isize, isize) {
        Self::OFFSETS[self.index()]
    }

    #[inline(always)]
    pub(super) fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline(always)]
    pub(super) fn opposite(self) -> Self {
        Self(self.0 ^ if self.is_diagonal() { 3 } else { 1 })
    }
}

/// What the two numbers in a cell's name mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coordinates {
    XY,
    RowColumn,
    XYFromBottom,
}

/// How the cells of one map are named.
#[derive(Clone, Copy)]
pub struct Axes {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) coordinates: Coordinates,
}

/// Writes a number below 10,000. A long path has so many that `write!` would take most of its time.
#[inline(always)]
fn push_number(number: usize, text: &mut String) {
    for unit in [1000, 100, 10, 1] {
        if number >= unit || unit == 1 {
            text.push(char::from(b'0' + (number / unit % 10) as u8));
        }
    }
}

impl Axes {
    #[inline(always)]
    fn numbers(self, cell: Cell) -> [usize; 2] {
        match self.coordinates {
            Coordinates::XY => [cell.x(), cell.y()],
            Coordinates::RowColumn => [cell.y(), cell.x()],
            Coordinates::XYFromBottom => [cell.x(), self.height - 1 - cell.y()],
        }
    }

    /// A number for each cell, which orders them as their names sort. A comma sorts before a digit.
    #[inline(always)]
    pub(super) fn alphabetical_key(self, cell: Cell) -> u32 {
        let [first, second] = self.numbers(cell).map(|number| alphabetical_key(number as u16));
        u32::from(first) << 16 | u32::from(second)
    }

    #[inline]
    pub(super) fn write(self, cell: Cell, text: &mut String) {
        let [first, second] = self.numbers(cell);
        push_number(first, text);
        text.push(',');
        push_number(second, text);
    }

    pub(crate) fn name(self, cell: Cell) -> String {
        let mut text = String::new();
        self.write(cell, &mut text);
        text
    }

    /// Reads a cell's name: `3,0`, or in brackets `(3, 0)` or `[3 0]`.
    pub(crate) fn read(self, text: &str) -> Result<Cell, Message> {
        let plain = plain(text);
        let whole = plain.trim();
        let inside = [('(', ')'), ('[', ']')]
            .into_iter()
            .find_map(|(open, close)| whole.strip_prefix(open)?.strip_suffix(close));
        let pair = match inside.map(str::trim) {
            Some(inside) => inside.split_once([',', ';']).or_else(|| inside.split_once(' ')),
            None => whole.split_once(','),
        };
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let numbers = pair.and_then(|(first, second)| number(first).zip(number(second)));
        self.cell(numbers.ok_or_else(|| message!("no-cell", text = Excerpt::of(text)))?.into())
    }

    /// Reads one cell or several. Spaces, commas, semicolons and brackets all separate the numbers.
    pub(crate) fn read_list(self, text: &str) -> Result<Vec<Cell>, Message> {
        let plain = plain(text);
        let words = plain.split(|mark: char| mark.is_whitespace() || ",;、()[]".contains(mark));
        let numbers: Result<Vec<i64>, _> =
            words.filter(|word| !word.is_empty()).map(str::parse).collect();
        match numbers.as_deref().map(<[_]>::as_chunks) {
            Ok((pairs @ [_, ..], [])) => pairs.iter().map(|&pair| self.cell(pair)).collect(),
            _ => Err(message!("no-cell", text = Excerpt::of(text))),
        }
    }

    /// The cell that these two numbers name, or an error if it is off the map.
    pub(super) fn cell(self, [first, second]: [i64; 2]) -> Result<Cell, Message> {
        let (width, height) = (self.width as i64, self.height as i64);
        let (x, y, last) = match self.coordinates {
            Coordinates::XY => (first, second, [width, height]),
            Coordinates::RowColumn => (second, first, [height, width]),
            Coordinates::XYFromBottom => {
                (first, (height - 1).saturating_sub(second), [width, height])
            }
        };
        if (0..width).contains(&x) && (0..height).contains(&y) {
            return Ok(Cell::new(x as usize, y as usize));
        }
        let (cell, last) =
            (format!("{first},{second}"), format!("{},{}", last[0] - 1, last[1] - 1));
        let axes = match self.coordinates {
            Coordinates::RowColumn => message!("axes-row-column"),
            Coordinates::XY | Coordinates::XYFromBottom => message!("axes-x-y"),
        };
        Err(message!("cell-outside", cell, axes, last))
    }
}
