//! A trace as a table under a row of titles, which is how a spreadsheet saves it.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::states::States;
use super::title::{Title, VALUES};
use super::{Numbered, entry};
use crate::client::flags::choice::{short_name, values};
use crate::client::number;
use crate::client::output::text::{escape, excerpt};
use crate::client::output::warn;
use crate::proto::{EventKind, TraceStep};

/// `None` where no row has titles. What stands above them is passed over.
pub fn steps(text: &str, states: &States) -> Option<Vec<Numbered>> {
    // A caption such as "Expanded nodes" may stand above the real titles.
    let (columns, rows) = table(text, states, true).or_else(|| table(text, states, false))?;
    if let Err(cause) = columns.check(&rows) {
        return Some(vec![(line(&columns.row), Err(cause))]);
    }
    let step = |row| Some((line(row), columns.step(row, states).transpose()?));
    Some(rows.iter().filter_map(step).collect())
}

fn table(text: &str, states: &States, needs_value: bool) -> Option<(Columns, Vec<StringRecord>)> {
    b",;\t".iter().find_map(|&delimiter| {
        let mut reader = ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
        let columns = rows.find_map(|row| {
            Columns::titled(row, states).filter(|it| it.has_value() || !needs_value)
        })?;
        let rows = rows.filter(|row| !states.is_filler(&Vec::from_iter(row).join(",")));
        Some((columns, rows.collect()))
    })
}

fn line(row: &StringRecord) -> usize {
    row.position().map_or(0, |it| it.line() as usize)
}

struct Columns {
    row: StringRecord,
    titles: Vec<Title>,
    state: usize,
}

impl Columns {
    fn titled(row: StringRecord, states: &States) -> Option<Self> {
        let titles: Vec<_> = row.iter().map(Title::of).collect();
        let claims = titles.iter().enumerate().filter_map(|(column, title)| match title {
            Title::State(rank) => Some((*rank, column)),
            _ => None,
        });
        let (_, state) = claims.min()?;
        let columns = Self { row, titles, state };
        (!states.is_name(&columns.row[state]) || columns.has_value()).then_some(columns)
    }

    fn has_value(&self) -> bool {
        self.titles.iter().any(|title| matches!(title, Title::Value(_)))
    }

    fn under(&self, title: Title) -> impl Iterator<Item = usize> {
        (0..self.titles.len()).filter(move |&column| self.titles[column] == title)
    }

    fn cell<'a>(&self, row: &'a StringRecord, title: Title) -> Option<&'a str> {
        row.get(self.under(title).next()?).filter(|cell| !cell.is_empty())
    }

    fn name(&self, column: usize) -> String {
        match &self.row[column] {
            "" => format!("column {}", column + 1),
            title => excerpt(title),
        }
    }

    /// Refuses titles that leave the values in doubt, and says which columns are not graded.
    fn check(&self, rows: &[StringRecord]) -> Result<(), String> {
        for (index, value) in VALUES.iter().enumerate() {
            if let [first, second, ..] = Vec::from_iter(self.under(Title::Value(index)))[..] {
                let (first, second) = (self.name(first), self.name(second));
                return Err(format!("both {first} and {second} are titles for {value}"));
            }
        }
        let cells = |column: usize| {
            rows.iter().filter_map(move |row| row.get(column)).filter(|cell| !cell.is_empty())
        };
        let counts = |column| (1..).zip(cells(column)).all(|(step, it)| it.parse() == Ok(step));
        let ungraded: Vec<_> = (0..self.titles.len())
            .filter(|&column| matches!(self.titles[column], Title::Other | Title::State(_)))
            .filter(|&column| column != self.state && cells(column).next().is_some())
            .collect();
        let could_be_value = |&&column: &&usize| {
            !counts(column) && cells(column).all(|it| number::is_attempted(it) && !it.contains(' '))
        };
        if let Some(&column) = ungraded.iter().find(could_be_value).filter(|_| !self.has_value()) {
            let name = self.name(column);
            return Err(format!(
                "{name} holds numbers, but no column is titled g, h or f; retitle or remove it"
            ));
        }
        if !ungraded.is_empty() {
            let names = Vec::from_iter(ungraded.iter().map(|&it| self.name(it))).join(", ");
            warn(&format!("warning: these columns are not graded: {}", escape(&names)));
        }
        Ok(())
    }

    /// `None` for an event that is no step.
    fn step(&self, row: &StringRecord, states: &States) -> Result<Option<TraceStep>, String> {
        if row.iter().skip(self.titles.len()).any(|cell| !cell.is_empty()) {
            return Err("the row has more cells than there are titles".into());
        }
        let kind = self.cell(row, Title::Kind);
        if !kind.map_or(Ok(true), is_step)? {
            return Ok(None);
        }
        let cell = row.get(self.state).unwrap_or_default();
        let state = states.unguarded(cell).filter(|_| kind.is_some() || !states.is_name(cell));
        let state = state.unwrap_or(cell);
        let step = entry::step(state, states)
            .unwrap_or_else(|| TraceStep { state: state.into(), ..TraceStep::default() });
        let [g, h, f] = [(0, step.g), (1, step.h), (2, step.f)].map(|(index, with_state)| {
            let title = VALUES[index];
            let value = self.cell(row, Title::Value(index)).map(number::amount).transpose();
            match (value.map_err(|cause| format!("{title} {cause}"))?, with_state) {
                (Some(one), Some(other)) if one != other => Err(format!("{title} is given twice")),
                (value, _) => Ok(value.or(with_state)),
            }
        });
        Ok(Some(TraceStep { state: step.state, g: g?, h: h?, f: f? }))
    }
}

fn is_step(cell: &str) -> Result<bool, String> {
    let name = cell.to_lowercase().replace([' ', '_'], "-");
    match values::<EventKind>().find(|&kind| short_name(kind) == name) {
        Some(EventKind::BoundRaised) => {
            Err("this is a trace of ida-star, which has no OPEN".into())
        }
        Some(kind) => Ok(matches!(kind, EventKind::Expanded | EventKind::GoalReached)),
        None if name == "goal" => Ok(true),
        None => Err(format!("kind {} is no event, such as expanded or generated", excerpt(cell))),
    }
}
