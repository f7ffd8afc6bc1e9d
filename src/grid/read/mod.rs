//! Reads a map as a file holds it. docs/grids.md has the formats.
//!
//! The text's lines lose their comments and any [`header`]. Their [`layout`] makes them [`rows`]
//! with one character for each cell, and the [`legend`] says what each character means.

mod brackets;
mod header;
mod key;
mod layout;
mod legend;
mod moving_ai;
mod rows;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

pub use legend::{Meaning, Meanings};

use super::cell::{Axes, Cell, Coordinates, MAX_SIDE};
use super::map::{Diagonals, Map, MapBuilder, WALL};
use crate::search::decimal::{Decimal, Rounding};
use crate::solve::host::Host;
use crate::solve::notation::ReadError;
use crate::text::lines::Lines;
use crate::text::{Excerpt, LineError, Message, foreign, message, narrow, normalise};
use key::Key;
use legend::{Legend, OPEN, Style};
use rows::Rows;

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
    rows: Rows<'a>,
    counts: Vec<(char, usize)>,
    legend: Legend<'a>,
    /// Whether a character's meaning depends on its being only at the start and the goals.
    has_end_marks: bool,
}

/// The start and the goals, as a request names them or a map marks them.
#[derive(Default)]
pub struct Ends {
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
}

/// A map as it was read for one request.
pub struct Reading {
    pub map: Arc<Map>,
    /// The start and the goals that the map marks.
    pub marked: Ends,
    /// Whether those goals are dots, which must all be eaten.
    pub(crate) is_pacman: bool,
    assumes: Assumptions,
}

/// How the ends that the request named have affected a reading.
struct Assumptions {
    /// The map would be refused with no start named, or with no goals.
    start_is_named: bool,
    goals_are_named: bool,
    /// The map has only 0 and 1, and the digit at the ends is the open one.
    ends_are_open: bool,
    /// Some character may be there only to mark them.
    ends_are_the_same: bool,
}

impl Reading {
    /// Whether the map would be read in the same way for other ends.
    pub(crate) fn holds_for(&self, named: &Ends) -> bool {
        let mut cells = named.goals.iter().chain(&named.start).peekable();
        let are_open = cells.peek().is_some() && cells.all(|&cell| self.map.is_open(cell));
        let assumes = &self.assumes;
        (named.start.is_some() || !assumes.start_is_named)
            && (!named.goals.is_empty() || !assumes.goals_are_named)
            && (are_open || !assumes.ends_are_open)
            && !assumes.ends_are_the_same
    }
}

impl<'a> Draft<'a> {
    /// `text` is from [`clean`].
    pub fn new(
        text: &'a str,
        own: &'a Meanings,
        coordinates: Coordinates,
    ) -> Result<Self, LineError> {
        let advise = |error: LineError| error.and(message!("map-formats"));
        foreign::check(text).map_err(advise)?;
        let source = Lines::of_cells(text, |comment| legend::are_cells(comment, own));
        let separator = source.separator;
        let lines = Vec::from_iter(source.take(MAX_LINES + 1));
        if let Some(line) = lines.get(MAX_LINES) {
            return Err(rows::too_large(line.number));
        }
        let moving_ai = moving_ai::read(&lines).transpose()?;
        let is_moving_ai = moving_ai.is_some();
        let rows = match moving_ai {
            Some(rows) => rows,
            None => header::read_below(&lines, |lines| layout::read(lines, separator, own))
                .map_err(advise)?,
        };
        if rows.width == 0 {
            return Err(LineError { line: 1, cause: message!("map-no-cells") });
        }
        let counts = rows.counts()?;
        let characters = String::from_iter(counts.iter().map(|(character, _)| character));
        let legend = Legend::new(&characters, own, is_moving_ai);
        let axes = Axes { width: rows.width, height: rows.rows.len(), coordinates };
        Ok(Self { axes, rows, counts, legend, has_end_marks: false })
    }

    pub(crate) fn default_diagonals(&self) -> Diagonals {
        if self.legend.style == Style::MovingAi { Diagonals::NoCorners } else { Diagonals::None }
    }

    /// A second marked start is refused unless the request names one.
    pub fn finish(
        mut self,
        named: &Ends,
        (diagonals, diagonal_cost): (Diagonals, Decimal),
        host: &mut dyn Host,
    ) -> Result<Reading, ReadError> {
        let key = self.key(named)?;
        let goal_count = self.rows.cells_with(&key.goals).count();
        let bytes =
            MapBuilder::CELL_BYTES * self.axes.width * self.axes.height + GOAL_BYTES * goal_count;
        host.hold(bytes)?;

        let starts = Vec::from_iter(self.rows.cells_with(&key.starts).take(2));
        let start = match starts[..] {
            [start] => Some(start),
            [first, second] if named.start.is_none() => {
                let cause = message!("map-second-start", first = self.rows.rows[first.y()].line);
                return Err(self.rows.rows[second.y()].error(cause).into());
            }
            _ => None,
        };
        let marked = Ends { start, goals: self.rows.cells_with(&key.goals).collect() };

        let mut builder = MapBuilder::of_walls(self.axes);
        builder.water = key.kind_of(Meaning::Water);
        for (y, row) in self.rows.rows.iter().enumerate() {
            // A short row goes on in spaces.
            builder.row(y).fill(key.kinds.get(usize::from(b' ')).copied().unwrap_or(WALL));
            for (kind, character) in builder.row(y).iter_mut().zip(row.cells.chars()) {
                *kind = key.kinds[character as usize];
            }
        }
        let costs = Vec::from_iter(key.grounds.iter().map(|ground| ground.cost()));
        let map = builder.finish(&costs, &self.legend.terrain(), diagonals, diagonal_cost);
        let assumes = Assumptions {
            start_is_named: self.rows.line_of_ends.is_some() || starts.len() > 1,
            goals_are_named: self.rows.line_of_ends.is_some(),
            ends_are_open: matches!(self.legend.style, Style::Binary(_)),
            ends_are_the_same: self.has_end_marks,
        };
        let is_pacman = self.legend.style == Style::Pacman;
        Ok(Reading { map: map.into(), marked, is_pacman, assumes })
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
        self.counts.sort_by_key(|&(character, _)| "01_-".contains(character));
        let marks_only_ends =
            |mark: char| self.counts.contains(&(mark, at_ends.matches(mark).count()));
        self.has_end_marks = self.legend.find_end_marks(marks_only_ends);
        let mut key = Key::default();
        for &(character, count) in &self.counts {
            let meaning = match (self.rows.number(character), self.legend.meaning(character)) {
                (Some(number), _) => cost(number).map(Meaning::Open),
                (None, Some(meaning)) => meaning,
                (None, None) if marks_only_ends(character) => {
                    self.has_end_marks = true;
                    Ok(OPEN)
                }
                (None, None) => {
                    let character = Excerpt::of(&character.to_string());
                    Err(message!("map-unknown-character", character).and([message!("map-formats")]))
                }
            };
            if let Err(cause) = meaning.and_then(|meaning| key.add(character, count, meaning)) {
                let first = self.rows.rows.iter().find(|row| row.cells.contains(character));
                return Err(first.unwrap_or(&self.rows.rows[0]).error(cause));
            }
        }
        Ok(key)
    }
}
