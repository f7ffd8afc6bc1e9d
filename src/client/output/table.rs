//! Aligned columns.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use super::text::escape;

/// A longer cell overflows, so that one long name does not pad every line.
const MAX_COLUMN_WIDTH: usize = 120;

pub use Align::{Left, Right};

pub enum Align {
    Left,
    Right,
}

pub struct Column<'a> {
    pub title: &'a str,
    pub align: Align,
    pub width: usize,
}

pub struct Table<'a, const COLUMNS: usize> {
    columns: [Column<'a>; COLUMNS],
    has_titles: bool,
    gap: &'static str,
}

impl<'a, const COLUMNS: usize> Table<'a, COLUMNS> {
    pub fn new(columns: [Column<'a>; COLUMNS]) -> Self {
        Self { columns, has_titles: false, gap: " " }
    }

    /// Widens the columns for these cells. Returns the titles, if they are due: before the first
    /// row, and again whenever the columns have moved.
    pub fn fit(&mut self, cells: [&str; COLUMNS]) -> Option<String> {
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            let width = cell.width();
            if width > column.width && (width <= MAX_COLUMN_WIDTH || !self.has_titles) {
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
            let padding = column.width.saturating_sub(cell.width());
            let before = if matches!(column.align, Right) { padding } else { 0 };
            line.extend(repeat_n(' ', before));
            line += cell;
            line.extend(repeat_n(' ', padding - before));
            if column.width > 0 {
                line += self.gap;
            }
        }
        line.push(' ');
        line += note;
        line.truncate(line.trim_end().len());
        line
    }
}

/// A table whose rows are all known, escaped, and without the columns that are empty. No rows give
/// no text.
pub fn whole<const COLUMNS: usize>(
    titles: [(&str, Align); COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    let rows: Vec<_> =
        rows.into_iter().map(|row| row.map(|cell| escape(&cell).into_owned())).collect();
    if rows.is_empty() {
        return String::new();
    }
    let mut columns = titles.map(|(title, align)| Column { title, align, width: 0 });
    for (index, column) in columns.iter_mut().enumerate() {
        let widths = rows.iter().map(|row| row[index].width());
        match widths.max().unwrap_or(0) {
            0 => column.title = "",
            widest => column.width = widest.min(MAX_COLUMN_WIDTH).max(column.title.width()),
        }
    }
    let table = Table { columns, has_titles: true, gap: "  " };
    let titles = table.row(table.columns.each_ref().map(|column| column.title), "");
    let lines = rows.iter().map(|row| table.row(row.each_ref().map(String::as_str), "") + "\n");
    format!("{}\n{}", console::style(titles).bold(), lines.collect::<String>())
}

pub fn cell(number: Option<impl ToString>) -> String {
    number.map_or_else(String::new, |number| number.to_string())
}

/// The cell for a node's id, where 0 is none.
pub fn id(id: i32) -> String {
    cell((id != 0).then_some(id))
}
