//! A map as rows that have one character for each cell, however the cells were set out.

use std::borrow::Cow;

use super::at;
use crate::grid::cell::MAX_SIDE;
use crate::text::{Excerpt, LineError, Message, message};

/// A cost that is no digit stands as a character from here on, in Unicode's private use area.
pub(crate) const FIRST_NUMBER: u32 = 0xf_0000;
const MAX_NUMBERS: usize = 255;

pub(crate) struct Row<'a> {
    pub line: usize,
    pub cells: Cow<'a, str>,
    pub length: usize,
}

#[derive(Default)]
pub(crate) struct Rows<'a> {
    pub rows: Vec<Row<'a>>,
    pub width: usize,
    numbers: Vec<f64>,
}

impl<'a> Rows<'a> {
    pub(crate) fn number(&self, cell: char) -> Option<f64> {
        self.numbers.get(u32::from(cell).checked_sub(FIRST_NUMBER)? as usize).copied()
    }

    /// Whether a cell is a number of more than one digit.
    pub(crate) fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub(crate) fn check_lengths(&self) -> Result<(), LineError> {
        self.rows.iter().find(|it| it.length != self.rows[0].length).map_or(Ok(()), |row| {
            Err(at(
                row.line,
                message!("map-uneven-rows", count = row.length, first = self.rows[0].length),
            ))
        })
    }

    pub(crate) fn add(&mut self, line: usize, cells: Cow<'a, str>) -> Result<(), LineError> {
        let length = cells.chars().count();
        self.width = self.width.max(length);
        if self.width > MAX_SIDE || self.rows.len() == MAX_SIDE {
            return Err(too_large(line));
        }
        self.rows.push(Row { line, cells, length });
        Ok(())
    }

    pub(crate) fn add_words<'w>(
        &mut self,
        line: usize,
        words: impl Iterator<Item = &'w str>,
    ) -> Result<(), LineError> {
        let cells = words.take(MAX_SIDE + 1).map(|word| self.cell(word));
        let cells: String = cells.collect::<Result<_, _>>().map_err(|cause| at(line, cause))?;
        self.add(line, cells.into())
    }

    fn cell(&mut self, word: &str) -> Result<char, Message> {
        let mut characters = word.chars();
        if let (first, None) = (characters.next(), characters.next()) {
            return Ok(first.unwrap_or(' '));
        }
        // "010" is a row of digits.
        let is_plain = !word.starts_with('0') || word[1..].starts_with('.');
        let number = word.parse().ok().filter(|it: &f64| is_plain && it.is_finite() && *it >= 0.0);
        let number = number.ok_or_else(|| message!("map-bad-cell", text = Excerpt::of(word)))?;
        if let Some(digit) = char::from_digit(number as u32, 10).filter(|_| number.fract() == 0.0) {
            return Ok(digit);
        }
        let place = self.numbers.iter().position(|&it| it == number).unwrap_or(self.numbers.len());
        if place == self.numbers.len() {
            self.numbers.push(number);
        }
        let cell = char::from_u32(FIRST_NUMBER + place as u32).filter(|_| place < MAX_NUMBERS);
        cell.ok_or_else(|| message!("map-too-many-costs", limit = MAX_NUMBERS))
    }
}

pub(crate) fn too_large(line: usize) -> LineError {
    at(line, message!("map-too-large", limit = MAX_SIDE))
}
