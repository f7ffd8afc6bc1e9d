//! Aligned columns for rows that arrive one at a time.

use std::iter;

use unicode_width::UnicodeWidthStr;

/// A longer cell overflows, so that one long name does not pad every line.
const WIDEST_COLUMN: usize = 120;

pub enum Align {
    Left,
    Right,
}

pub struct Column {
    pub title: &'static str,
    pub align: Align,
    pub width: usize,
}

pub struct Table<const COLUMNS: usize> {
    columns: [Column; COLUMNS],
    has_titles: bool,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(columns: [Column; COLUMNS]) -> Self {
        Self { columns, has_titles: false }
    }

    /// Widens the columns for these cells. Returns the titles, if they are due: before the first
    /// row, and again whenever the columns have moved.
    pub fn fit(&mut self, cells: [&str; COLUMNS]) -> Option<String> {
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            let width = cell.width();
            if width > column.width && (width <= WIDEST_COLUMN || !self.has_titles) {
                column.width = width;
                self.has_titles = false;
            }
        }
        let is_due = !std::mem::replace(&mut self.has_titles, true);
        is_due.then(|| self.row(self.columns.each_ref().map(|column| column.title), ""))
    }

    /// One line, without its line break. The note follows the last column.
    pub fn row(&self, cells: [&str; COLUMNS], note: &str) -> String {
        let mut line = String::with_capacity(128);
        for (column, cell) in self.columns.iter().zip(cells) {
            let padding = iter::repeat_n(' ', column.width.saturating_sub(cell.width()));
            match column.align {
                Align::Left => {
                    line += cell;
                    line.extend(padding);
                }
                Align::Right => {
                    line.extend(padding);
                    line += cell;
                }
            }
            line.push(' ');
        }
        line.push(' ');
        line += note;
        line.truncate(line.trim_end().len());
        line
    }
}
