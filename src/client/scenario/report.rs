//! How the results of a scenario compare with its lengths.

use std::time::Duration;

use serde_json::json;

use super::file::Entry;
use crate::client::exit::Exit;
use crate::client::output::table::{self, Left, Right};
use crate::client::output::text::{count, sections};
use crate::client::output::{Screen, names::short_name};
use crate::proto::{Outcome, SearchResult};

const TERMINAL_ROWS: usize = 200;

#[derive(Default)]
pub struct Tally {
    agreed: i64,
    disagreed: i64,
    /// A limit ended the search before it had a path.
    unfinished: i64,
    expanded: i64,
    elapsed: Duration,
    /// One for each query that did not agree.
    rows: Vec<[String; 5]>,
}

fn agrees(entry: &Entry, result: &SearchResult) -> bool {
    result.path.as_ref().is_some_and(|path| entry.length.agrees_with(path.cost()))
}

pub fn json(entry: &Entry, result: &SearchResult) -> String {
    let Entry { line, start, goal, length, .. } = entry;
    let (length, agrees) = (length.value, agrees(entry, result));
    json!({"line": line, "start": start, "goal": goal, "length": length, "agrees": agrees, "result": result})
        .to_string()
}

impl Tally {
    pub fn add(&mut self, entry: &Entry, result: &SearchResult) {
        let statistics = result.statistics.unwrap_or_default();
        self.expanded += statistics.expanded_count();
        self.elapsed += statistics.elapsed.and_then(|it| it.try_into().ok()).unwrap_or_default();
        if agrees(entry, result) {
            self.agreed += 1;
            return;
        }
        let (tally, found) = match (&result.path, result.outcome()) {
            (Some(path), _) => (&mut self.disagreed, path.cost().to_string()),
            (None, Outcome::Unsolvable) => (&mut self.disagreed, "no path".into()),
            (None, _) => (&mut self.unfinished, format!("limit: {}", short_name(result.limit()))),
        };
        *tally += 1;
        let Entry { line, start, goal, length, .. } = entry;
        self.rows.push([
            line.to_string(),
            start.clone(),
            goal.clone(),
            length.value.to_string(),
            found,
        ]);
    }

    pub fn text(&self, screen: Screen) -> String {
        let shown = if screen.abridges() { TERMINAL_ROWS } else { usize::MAX };
        let titles = [
            ("line", Right),
            ("start", Left),
            ("goal", Left),
            ("scenario", Right),
            ("found", Right),
        ];
        let mut table = table::whole(titles, self.rows.iter().take(shown).cloned());
        if let hidden @ 1.. = self.rows.len().saturating_sub(shown) {
            table += &format!("… and {} more; --all shows them\n", count(hidden as i64));
        }
        let work = format!("Expanded {}, in {:.1?} of search.", count(self.expanded), self.elapsed);
        sections([table, screen.paragraph(&self.summary()) + &screen.paragraph(&work)])
    }

    pub fn summary(&self) -> String {
        let total = count(self.agreed + self.disagreed + self.unfinished);
        let faults = [("Disagreeing", self.disagreed), ("Ended by a limit", self.unfinished)];
        let faults = faults.into_iter().filter(|&(_, number)| number > 0);
        let faults = faults.map(|(name, number)| format!(" {name}: {}.", count(number)));
        let faults = String::from_iter(faults);
        format!("Lengths that agree with the scenario: {} of {total}.{faults}", count(self.agreed))
    }

    pub fn exit(&self) -> Exit {
        match (self.disagreed, self.unfinished) {
            (0, 1..) => Exit::LimitReached,
            (disagreed, _) => Exit::answer(disagreed == 0),
        }
    }
}
