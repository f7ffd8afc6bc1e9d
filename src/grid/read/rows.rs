//! A map as rows that have one character for each cell, however the cells were set out.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::grid::cell::{Cell, MAX_SIDE};
use crate::text::{Excerpt, LineError, Message, fields, message, number};

/// Stands for a cell of `-1`. It is in Unicode's private use area.
pub(super) const MINUS_ONE: char = '\u{e000}';
/// A cost that is no digit stands as one of these characters, which are also for private use.
pub(super) const NUMBERS: RangeInclusive<char> = '\u{e001}'..='\u{e0ff}';
const MAX_CHARACTERS: usize = 1000;

pub(super) struct Row<'a> {
    pub line: usize,
    pub cells: Cow<'a, str>,
    pub length: usize,
}

impl Row<'_> {
    pub(super) fn error(&self, cause: Message) -> LineError {
        LineError { line: self.line, cause }
    }
}

#[derive(Default)]
pub(super) struct Rows<'a> {
    pub rows: Vec<Row<'a>>,
    pub width: usize,
    /// The first line of a header that gives a start or a goal.
    pub line_of_ends: Option<usize>,
    pub has_decimal_commas: bool,
    /// The costs that [`NUMBERS`] stand for.
    pub numbers: Vec<f64>,
}

impl<'a> Rows<'a> {
    pub(super) fn add(&mut self, line: usize, cells: Cow<'a, str>) -> Result<(), LineError> {
        let length = cells.chars().count();
        self.width = self.width.max(length);
        if self.width > MAX_SIDE || self.rows.len() == MAX_SIDE {
            return Err(too_large(line));
        }
        self.rows.push(Row { line, cells, length });
        Ok(())
    }

    /// Adds a row that has a field for each cell. An empty field becomes a space.
    pub(super) fn add_fields(
        &mut self,
        line: usize,
        fields: impl Iterator<Item = impl AsRef<str>>,
    ) -> Result<(), LineError> {
        let cells = fields.take(MAX_SIDE + 1).map(|field| self.cell(field.as_ref()));
        let cells: Result<String, _> = cells.collect();
        self.add(line, cells.map_err(|cause| LineError { line, cause })?.into())
    }

    fn cell(&mut self, field: &str) -> Result<char, Message> {
        let field = if field.len() > 1 { fields::unquote(field) } else { field.into() };
        let mut characters = field.chars();
        let (Some(first), Some(second)) = (characters.next(), characters.next()) else {
            return Ok(field.chars().next().unwrap_or(' '));
        };
        // "010" is a row of digits, and "1 100" is two cells.
        let is_two_cells = (first == '0' && second.is_ascii_digit()) || field.contains(' ');
        if is_two_cells || !number::is_attempted(&field) {
            return Err(message!("map-bad-cell", text = Excerpt::of(&field)));
        }
        let number = number::read(&field, self.has_decimal_commas)?;
        if number == -1.0 {
            return Ok(MINUS_ONE);
        } else if (0.0..=9.0).contains(&number) && number.fract() == 0.0 {
            return Ok(char::from(b'0' + number as u8));
        } else if !self.numbers.contains(&number) {
            self.numbers.push(number);
        }
        let place = self.numbers.iter().take_while(|&&known| known != number).count();
        let too_many = || message!("map-too-many-costs", limit = NUMBERS.count());
        NUMBERS.clone().nth(place).ok_or_else(too_many)
    }

    /// The cost that a character stands for, if it stands for one.
    pub(super) fn number(&self, cell: char) -> Option<f64> {
        NUMBERS.zip(&self.numbers).find(|&(other, _)| other == cell).map(|(_, &number)| number)
    }

    pub(super) fn has(&self, test: impl Fn(char) -> bool) -> bool {
        self.rows.iter().any(|row| row.cells.contains(&test))
    }

    /// Drops the empty rows above and below the map, and an empty last column, as a program leaves
    /// when it ends every cell with a separator.
    pub(super) fn trim(&mut self) {
        let is_empty = |row: &Row| row.cells.trim().is_empty();
        self.rows.drain(..self.rows.iter().take_while(|row| is_empty(row)).count());
        while self.rows.pop_if(|row| is_empty(row)).is_some() {}
        if self.rows.iter().all(|row| row.cells.ends_with(' ')) {
            for row in &mut self.rows {
                row.cells.to_mut().pop();
                row.length -= 1;
            }
        }
        self.width = self.rows.iter().map(|row| row.length).max().unwrap_or(0);
    }

    /// Refuses a row whose length is not the usual one.
    pub(super) fn check_lengths(&self) -> Result<(), LineError> {
        let mut by_length = Vec::from_iter(&self.rows);
        by_length.sort_by_key(|row| row.length);
        let Some(&&Row { line, length: usual, .. }) = by_length.get(by_length.len() / 2) else {
            return Ok(());
        };
        match self.rows.iter().find(|row| row.length != usual) {
            Some(odd) => {
                Err(odd.error(message!("map-uneven-rows", count = odd.length, line, usual)))
            }
            None => Ok(()),
        }
    }

    /// The map's characters as they first appear, each with its number of cells. A short row goes on
    /// in spaces.
    pub(super) fn counts(&self) -> Result<Vec<(char, usize)>, LineError> {
        let (mut characters, mut counts) = (Vec::new(), Vec::<u32>::new());
        for row in &self.rows {
            for cell in row.cells.chars() {
                match counts.get_mut(cell as usize) {
                    Some(count @ 1..) => *count += 1,
                    _ => {
                        characters.push(cell);
                        counts.resize(counts.len().max(cell as usize + 1), 0);
                        counts[cell as usize] = 1;
                    }
                }
            }
            if characters.len() > MAX_CHARACTERS {
                return Err(row.error(message!("map-too-many-characters")));
            }
        }
        let padding: usize = self.rows.iter().map(|row| self.width - row.length).sum();
        characters.extend((padding > 0 && !characters.contains(&' ')).then_some(' '));
        let count = |cell: char| {
            let written = counts.get(cell as usize).map_or(0, |&count| count as usize);
            written + if cell == ' ' { padding } else { 0 }
        };
        Ok(characters.into_iter().map(|cell| (cell, count(cell))).collect())
    }

    /// The cells that have one of these characters, row by row.
    pub(super) fn cells_with<'r>(&'r self, marks: &'r [char]) -> impl Iterator<Item = Cell> + 'r {
        // Few rows have any, and a search for one character is fast.
        let has_any = |row: &Row| marks.iter().any(|&mark| row.cells.contains(mark));
        let rows = self.rows.iter().enumerate().filter(move |(_, row)| has_any(row));
        rows.flat_map(move |(y, row)| {
            let marked = row.cells.chars().enumerate().filter(|(_, cell)| marks.contains(cell));
            marked.map(move |(x, _)| Cell::new(x, y))
        })
    }

    /// The characters of these cells, except those beyond the end of a short row.
    pub(super) fn characters_at(&self, cells: &BTreeSet<Cell>) -> String {
        let mut characters = String::new();
        for in_row in Vec::from_iter(cells).chunk_by(|one, other| one.y() == other.y()) {
            let row = Vec::from_iter(self.rows[in_row[0].y()].cells.chars());
            characters.extend(in_row.iter().filter_map(|cell| row.get(cell.x())));
        }
        characters
    }

    /// Whether at least nine tenths of the map's edge is this mark, as a maze's outer wall is.
    pub(super) fn is_framed_by(&self, mark: char) -> bool {
        let [top, middle @ .., bottom] = &self.rows[..] else { return false };
        let sides =
            middle.iter().flat_map(|row| [row.cells.chars().next(), row.cells.chars().next_back()]);
        let edge = top.cells.chars().chain(bottom.cells.chars()).chain(sides.flatten());
        10 * edge.clone().filter(|&cell| cell == mark).count() >= 9 * edge.count()
    }
}

pub(super) fn is_number(cell: char) -> bool {
    cell.is_ascii_digit() || NUMBERS.contains(&cell)
}

pub(super) fn too_large(line: usize) -> LineError {
    LineError { line, cause: message!("map-too-large", limit = MAX_SIDE) }
}
