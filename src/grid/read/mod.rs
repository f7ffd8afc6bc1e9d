//! Reads a map as a file holds it. docs/grids.md has the formats.

mod drawn;
mod key;
mod layout;
mod legend;
mod lines;
mod moving_ai;
mod rows;
mod separated;

use std::borrow::Cow;

pub use legend::{Meaning, Meanings};

use super::cell::{Axes, Cell, Coordinates};
use super::map::{Diagonals, Map, MapBuilder};
use crate::search::decimal::{Decimal, Rounding};
use crate::solve::host::Host;
use crate::solve::notation::ReadError;
use crate::text::{LineError, Message, message, narrow, normalise};
use key::{Key, Mark};
use legend::{Legend, Style};
use rows::{Row, Rows};

/// Of one cell. It keeps h below 2^60 billionths.
const MAX_COST: f64 = 1e5;

/// A goal is kept three times.
const GOAL_BYTES: usize = 4 * size_of::<Cell>();

fn at(line: usize, cause: Message) -> LineError {
    LineError { line, cause }
}

pub(crate) fn cost(value: f64) -> Result<Decimal, Message> {
    let cost = Decimal::from_f64(value, Rounding::Up).filter(|_| value > 0.0 && value <= MAX_COST);
    cost.ok_or_else(|| message!("map-bad-cost", text = format!("{value:?}"), limit = MAX_COST))
}

/// With plain line ends and narrow characters, and no byte order mark.
pub(crate) fn clean(text: &str) -> Cow<'_, str> {
    let text = normalise(text);
    if text.is_ascii() { text } else { text.chars().map(narrow).collect() }
}

/// A map whose size is known, so that cells can be named, but whose characters are not yet read.
pub struct Draft<'a> {
    pub(crate) axes: Axes,
    rows: Rows<'a>,
    legend: Legend<'a>,
    /// Sorted, each with the line on which it first stands, and how often it does.
    characters: Vec<(char, usize, usize)>,
}

/// The cells that a map marks, with their lines.
#[derive(Default)]
pub struct Marks {
    /// The first two.
    pub starts: Vec<(usize, Cell)>,
    pub goals: Vec<Cell>,
}

impl<'a> Draft<'a> {
    /// `text` is from [`clean`].
    pub fn new(
        text: &'a str,
        own: &'a Meanings,
        coordinates: Coordinates,
    ) -> Result<Self, LineError> {
        let lines = lines::of(text)?;
        let is_moving_ai = lines.first().is_some_and(|it| moving_ai::is_header(it.1));
        let rows = match is_moving_ai {
            true => moving_ai::read(&lines)?,
            false => layout::read(&lines, &|it| own.contains_key(&it))?,
        };
        if rows.width == 0 {
            return Err(at(1, message!("map-no-cells")));
        }
        let characters = count_characters(&rows.rows)?;
        let legend =
            Legend::new(&Vec::from_iter(characters.iter().map(|it| it.0)), own, is_moving_ai);
        // Only in a drawing can the end of a row be spaces that an editor has stripped.
        if characters.iter().all(|it| it.0.is_ascii_digit() || rows.number(it.0).is_some()) {
            rows.check_lengths()?;
        }
        let axes = Axes { width: rows.width, height: rows.rows.len(), coordinates };
        Ok(Self { axes, rows, legend, characters })
    }

    pub(crate) fn default_diagonals(&self) -> Diagonals {
        if self.legend.style == Style::MovingAi { Diagonals::NoCorners } else { Diagonals::None }
    }

    /// `start` is the request's, if it names one. The map and its marks take the bytes returned.
    pub fn finish(
        self,
        start: Option<Cell>,
        (diagonals, diagonal_cost): (Diagonals, Decimal),
        host: &mut dyn Host,
    ) -> Result<(Map, Marks, usize), ReadError> {
        let at_start = start.and_then(|it| self.rows.rows[it.y()].cells.chars().nth(it.x()));
        let padding = self.axes.width * self.axes.height
            - self.characters.iter().map(|it| it.2).sum::<usize>();
        let mut key = Key::default();
        let mut by_line = self.characters.clone();
        by_line.sort_by_key(|it| it.1);
        for (character, line, count) in by_line {
            let meaning = match self.rows.number(character) {
                Some(number) => cost(number).map(Meaning::Open),
                None => self.legend.meaning(character, at_start),
            };
            meaning
                .and_then(|it| key.add(character, it, count))
                .map_err(|cause| at(line, cause))?;
        }
        // A short row goes on in spaces.
        if padding > 0 {
            let meaning = self.legend.meaning(' ', None);
            meaning.and_then(|it| key.add(' ', it, padding)).map_err(|cause| at(1, cause))?;
        }
        let bytes = MapBuilder::CELL_BYTES * self.axes.width * self.axes.height
            + GOAL_BYTES * key.goal_count;
        host.hold(bytes)?;

        let (mut builder, mut marks) = (MapBuilder::of_walls(self.axes), Marks::default());
        for (y, row) in self.rows.rows.iter().enumerate() {
            let characters = row.cells.chars().chain(std::iter::repeat(' '));
            for (x, (kind, character)) in builder.row(y).iter_mut().zip(characters).enumerate() {
                let meaning;
                (*kind, meaning) = key.get(character);
                match meaning {
                    Mark::Start if marks.starts.len() < 2 => {
                        marks.starts.push((row.line, Cell::new(x, y)))
                    }
                    Mark::Goal => marks.goals.push(Cell::new(x, y)),
                    _ => {}
                }
            }
        }
        Ok((
            builder.finish(&key.costs, &self.legend.terrain(), diagonals, diagonal_cost),
            marks,
            bytes,
        ))
    }
}

/// As [`Draft::characters`].
fn count_characters(rows: &[Row<'_>]) -> Result<Vec<(char, usize, usize)>, LineError> {
    const MAX_OTHERS: usize = 1000;
    let mut all = Vec::from_iter(('\0'..='\x7f').map(|it| (it, 0, 0)));
    for row in rows {
        for character in row.cells.chars() {
            let place = match character {
                '\0'..='\x7f' => character as usize,
                _ => all.binary_search_by_key(&character, |it| it.0).unwrap_or_else(|place| {
                    all.insert(place, (character, 0, 0));
                    place
                }),
            };
            let (_, line, count) = &mut all[place];
            (*line, *count) = (if *count == 0 { row.line } else { *line }, *count + 1);
        }
        if all.len() > MAX_OTHERS {
            return Err(at(row.line, message!("map-too-many-characters")));
        }
    }
    all.retain(|it| it.2 > 0);
    Ok(all)
}
