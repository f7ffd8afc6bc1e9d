//! A first line that gives the size: "3", "2 3" or "2x3".

use crate::puzzle::board::Shape;

#[derive(Clone, Copy)]
pub struct Header {
    rows: usize,
    columns: Option<usize>,
}

impl Header {
    /// The header and the lines after it.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let (line, rest) = text.trim_start().split_once('\n')?;
        let mut sizes = line
            .split([' ', '\t', ',', ';', 'x', 'X', '×', '*'])
            .filter(|size| !size.is_empty())
            .map(|size| size.parse::<usize>().ok().filter(|size| (1..100).contains(size)));
        let rows = sizes.next()??;
        let columns = match sizes.next() {
            Some(size) => Some(size?),
            None => None,
        };
        let is_header = sizes.next().is_none() && !rest.trim().is_empty();
        is_header.then_some((Self { rows, columns }, rest))
    }

    pub fn shape(self) -> Shape {
        Shape { height: self.rows, width: self.columns.unwrap_or(self.rows) }
    }

    /// Some files give the columns first, which the rows below them make plain.
    pub fn describes(self, found: Shape) -> bool {
        self.shape() == found || self.shape() == Shape { width: found.height, height: found.width }
    }

    pub fn may_be_a_row(self) -> bool {
        self.columns.is_some() || self.rows > 9
    }
}
