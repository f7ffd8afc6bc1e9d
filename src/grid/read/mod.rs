//! Reads a map as a file holds it. docs/grids.md has the formats.
//!
//! The text's lines lose their [`comments`] and any [`header`]. Their [`layout`] makes them [`rows`]
//! with one character for each cell, and the [`legend`] says what each character means.

mod brackets;
mod comments;
mod header;
mod key;
mod layout;
mod legend;
mod mistaken;
mod moving_ai;
mod rows;

use std::borrow::Cow;
use std::collections::BTreeSet;

pub use legend::{Meaning, Meanings};

use super::cell::{Axes, Cell, Coordinates, MAX_SIDE};
use super::map::{Diagonals, Map, MapBuilder};
use crate::search::decimal::{Decimal, Rounding};
use crate::solve::host::Host;
use crate::solve::notation::ReadError;
use crate::text::lines::Lines;
use crate::text::{Excerpt, LineError, Message, foreign, message, narrow, normalise};
use key::Key;
use legend::{Legend, OPEN, Style};
use rows::{Rows, Usage};

/// The most that one cell may cost. It keeps h below 2^60 billionths.
const MAX_COST: f64 = 1e5;
/// A program may print a row over many lines.
const MAX_LINES: usize = 100 * MAX_SIDE;
/// A goal is kept three times.
const GOAL_BYTES: usize = 4 * size_of::<Cell>();

pub(crate) fn cost(value: f64) -> Result<Decimal, Message> {
    let cost = Decimal::from_f64(value, Rounding::Up).filter(|_| value > 0.0 && value <= MAX_COST);
    cost.ok_or_else(|| message!("map-bad-cost", text = format!("{value:?}"), limit = MAX_COST))
}

/// The normalised text, with full-width characters in ASCII.
pub(crate) fn clean(text: &str) -> Cow<'_, str> {
    let text = normalise(text);
    if text.is_ascii() { text } else { text.chars().map(narrow).collect() }
}

/// A map whose size is known, so that cells can be named, but whose characters are not yet read.
pub struct Draft<'a> {
    pub(crate) axes: Axes,
    text: &'a str,
    rows: Rows<'a>,
    usages: Vec<Usage>,
    legend: Legend<'a>,
}

/// The start and the goals, as a request names them or a map marks them.
#[derive(Default)]
pub struct Ends {
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
}

impl<'a> Draft<'a> {
    /// `text` is from [`clean`].
    pub fn new(
        text: &'a str,
        own: &'a Meanings,
        coordinates: Coordinates,
    ) -> Result<Self, LineError> {
        foreign::check(text).map_err(|error| error.and(message!("map-formats")))?;
        let source = Lines::of_cells(text, |comment| comments::are_cells(comment, own));
        let separator = source.separator;
        let lines = Vec::from_iter(source.take(MAX_LINES + 1));
        if let Some(line) = lines.get(MAX_LINES) {
            return Err(rows::too_large(line.number));
        }
        let is_moving_ai = moving_ai::has_header(&lines);
        let rows = if is_moving_ai {
            moving_ai::read(&lines)
        } else {
            header::read_around(&lines, |lines| layout::read(lines, separator, own))
        };
        let rows = rows.map_err(|error| mistaken::add_hint(error, text))?;
        if rows.width == 0 {
            return Err(LineError { line: 1, cause: message!("map-no-cells") });
        }
        let usages = rows.usages()?;
        let legend = Legend::new(&usages, own, is_moving_ai);
        let axes = Axes { width: rows.width, height: rows.rows.len(), coordinates };
        Ok(Self { axes, text, rows, usages, legend })
    }

    pub(crate) fn default_diagonals(&self) -> Diagonals {
        if self.legend.style == Style::MovingAi { Diagonals::NoCorners } else { Diagonals::None }
    }

    /// Whether only a start or a goal can show which cells are walls.
    pub(crate) fn is_binary(&self) -> bool {
        matches!(self.legend.style, Style::Binary(_))
    }

    /// Returns the map, the ends that it marks, and the bytes that they take. A second marked start
    /// is refused unless the request names one.
    pub fn finish(
        mut self,
        named: &Ends,
        (diagonals, diagonal_cost): (Diagonals, Decimal),
        host: &mut dyn Host,
    ) -> Result<(Map, Ends, usize), ReadError> {
        let key = self.key(named).map_err(|error| mistaken::add_hint(error, self.text))?;
        let bytes = MapBuilder::CELL_BYTES * self.axes.width * self.axes.height
            + GOAL_BYTES * key.goal_count;
        host.hold(bytes)?;

        let (mut builder, mut marked) = (MapBuilder::of_walls(self.axes), Ends::default());
        let mut has_two_starts = false;
        for (y, row) in self.rows.rows.iter().enumerate() {
            key.fill(builder.row(y), &row.cells);
            let cells_of = |marks| row.columns_of(marks).map(|x| Cell::new(x, y));
            marked.goals.extend(cells_of(&key.goal_marks));
            for start in cells_of(&key.start_marks) {
                has_two_starts |= marked.start.is_some();
                if let (Some(first), None) = (marked.start.replace(start), named.start) {
                    let cause = message!("map-second-start", first = self.rows.line_of(first));
                    return Err(LineError { line: row.line, cause }.into());
                }
            }
        }
        marked.start.take_if(|_| has_two_starts);
        builder.water = key.water;
        let map = builder.finish(&key.costs, &self.legend.terrain(), diagonals, diagonal_cost);
        Ok((map, marked, bytes))
    }

    /// Gives every character its meaning, or refuses the first that has none.
    fn key(&mut self, named: &Ends) -> Result<Key, LineError> {
        if let Some(line) = self.rows.line_of_ends
            && (named.start.is_none() || named.goals.is_empty())
        {
            return Err(LineError { line, cause: message!("map-ends-in-header") });
        }
        // The characters at the named cells, with the cells row by row.
        let cells = BTreeSet::from_iter(named.goals.iter().copied().chain(named.start));
        let at_ends = self.rows.characters_at(&cells);
        self.legend.choose_open_digit(&at_ends, &self.rows)?;
        // One stray character puts these in doubt, so it is reported before them.
        self.usages.sort_by_key(|usage| ("01_-".contains(usage.character), usage.first_line));
        let mut key = Key::default();
        for &Usage { character, first_line, count } in &self.usages {
            let marks_only_ends = || at_ends.matches(character).count() == count;
            let meaning = match (self.rows.number(character), self.legend.meaning(character)) {
                (Some(number), _) => cost(number).map(Meaning::Open),
                (None, Some(meaning)) => meaning,
                (None, None) if marks_only_ends() => Ok(OPEN),
                (None, None) => {
                    let character = Excerpt::of(&character.to_string());
                    Err(message!("map-unknown-character", character))
                }
            };
            let added = meaning.and_then(|meaning| key.add(character, meaning, count));
            added.map_err(|cause| LineError { line: first_line, cause })?;
        }
        Ok(key)
    }
}
