//! A trace as a table under a row of titles, which is how a spreadsheet saves it.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::Numbered;
use super::states::States;
use crate::client::number;
use crate::proto::TraceStep;

const STATE_TITLES: [&str; 3] = ["state", "node", "board"];

/// `None` where no row has titles. What stands above them is passed over.
pub fn steps(text: &str, states: &States) -> Option<Vec<Numbered>> {
    b",;\t".iter().find_map(|&delimiter| {
        let mut reader = ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
        let columns = rows.find_map(|row| Columns::titled(&row, states))?;
        let rows = rows.filter(|row| !states.is_filler(&Vec::from_iter(row).join(",")));
        let line = |row: &StringRecord| row.position().map_or(0, |it| it.line() as usize);
        Some(rows.map(|row| (line(&row), columns.step(&row))).collect())
    })
}

struct Columns {
    state: usize,
    values: [(&'static str, Option<usize>); 3],
    count: usize,
}

impl Columns {
    fn titled(row: &StringRecord, states: &States) -> Option<Self> {
        let find = |title| row.iter().position(|cell| cell.eq_ignore_ascii_case(title));
        let state = STATE_TITLES.into_iter().find_map(find)?;
        let values = ["g", "h", "f"].map(|title| (title, find(title)));
        let is_titles = !states.is_name(&row[state]) || values.iter().any(|it| it.1.is_some());
        is_titles.then_some(Self { state, values, count: row.len() })
    }

    fn step(&self, row: &StringRecord) -> Result<TraceStep, String> {
        if row.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            return Err("the row has more cells than there are titles".into());
        }
        let [g, h, f] = self.values.map(|(title, column)| {
            let cell = column.and_then(|column| row.get(column)).filter(|cell| !cell.is_empty());
            cell.map(number::amount).transpose().map_err(|cause| format!("{title} {cause}"))
        });
        Ok(TraceStep { state: row.get(self.state).unwrap_or_default().into(), g: g?, h: h?, f: f? })
    }
}
