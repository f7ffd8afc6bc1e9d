//! A map as rows that have one character for each cell, however the cells were set out.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::grid::cell::{Cell, MAX_SIDE};
use crate::text::{Excerpt, LineError, Message, fields, message, number};

/// Stands for a cell of `-1`. It is in Unicode's private use area.
pub(super) const MINUS_ONE: char = '\u{e000}';
/// A cost that is no digit stands as a character from here on, which is also for private use.
pub(super) const FIRST_NUMBER: char = '\u{f0000}';
const MAX_NUMBERS: usize = 255;
const MAX_CHARACTERS: usize = 1000;

pub(super) struct Row<'a> {
    pub line: usize,
    pub cells: Cow<'a, str>,
    pub length: usize,
}

impl Row<'_> {
    /// The columns that have one of these marks.
    pub(super) fn columns_of<'r>(&'r self, marks: &'r [char]) -> impl Iterator<Item = usize> + 'r {
        // Few rows have any, and a search for one character is fast.
        let has_any = marks.iter().any(|&mark| self.cells.contains(mark));
        let cells = if has_any { &*self.cells } else { "" };
        cells.chars().enumerate().filter(|(_, cell)| marks.contains(cell)).map(|(x, _)| x)
    }
}

/// Where a character first stands in a map, and how many cells have it.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub character: char,
    pub first_line: usize,
    pub count: usize,
}

#[derive(Default)]
pub(super) struct Rows<'a> {
    pub rows: Vec<Row<'a>>,
    pub width: usize,
    /// The first line of a header that gives a start or a goal.
    pub line_of_ends: Option<usize>,
    /// Something stands between the cells, so an empty one may have been lost.
    pub are_separated: bool,
    pub has_decimal_commas: bool,
    numbers: Vec<f64>,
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
        let cell = (FIRST_NUMBER..).nth(place).filter(|_| place < MAX_NUMBERS);
        cell.ok_or_else(|| message!("map-too-many-costs", limit = MAX_NUMBERS))
    }

    /// The cost that a character stands for, if it stands for one.
    pub(super) fn number(&self, cell: char) -> Option<f64> {
        self.numbers.get((cell as usize).checked_sub(FIRST_NUMBER as usize)?).copied()
    }

    /// Refuses a row whose length is not the usual one.
    pub(super) fn check_lengths(&self) -> Result<(), LineError> {
        let mut by_length = Vec::from_iter(&self.rows);
        by_length.sort_by_key(|row| row.length);
        let Some(usual) = by_length.get(by_length.len() / 2) else { return Ok(()) };
        let Some(odd) = self.rows.iter().find(|row| row.length != usual.length) else {
            return Ok(());
        };
        let cause = message!(
            "map-uneven-rows",
            count = odd.length,
            line = usual.line,
            usual = usual.length
        );
        Err(LineError { line: odd.line, cause })
    }

    /// The map's characters in order, with the spaces that fill short rows.
    pub(super) fn usages(&self) -> Result<Vec<Usage>, LineError> {
        let mut usages = BTreeMap::new();
        for row in &self.rows {
            let mut add = |character, count| {
                let unused = Usage { character, first_line: row.line, count: 0 };
                usages.entry(character).or_insert(unused).count += count;
            };
            let mut ascii_counts = [0; 128];
            ascii_counts[usize::from(b' ')] = self.width - row.length;
            for character in row.cells.chars() {
                match ascii_counts.get_mut(character as usize) {
                    Some(count) => *count += 1,
                    None => add(character, 1),
                }
            }
            let used = ('\0'..).zip(ascii_counts).filter(|&(_, count)| count > 0);
            used.for_each(|(character, count)| add(character, count));
            if usages.len() > MAX_CHARACTERS {
                let cause = message!("map-too-many-characters");
                return Err(LineError { line: row.line, cause });
            }
        }
        Ok(usages.into_values().collect())
    }

    pub(super) fn line_of(&self, cell: Cell) -> usize {
        self.rows[cell.y()].line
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

pub(super) fn too_large(line: usize) -> LineError {
    LineError { line, cause: message!("map-too-large", limit = MAX_SIDE) }
}
