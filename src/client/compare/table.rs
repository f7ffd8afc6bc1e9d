//! The table of `compare`.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::json;

use super::branching::{self, effective_branching_factor};
use super::plan::Search;
use crate::client::output::table::{self, Left, Right, cell};
use crate::client::output::text::{count, sections};
use crate::client::output::{Screen, names::short_name};
use crate::proto::{Limit, Outcome, RepeatCheck, SearchResult, Started};

const UNPROVEN_NOTE: &str = "? marks a path that is not proven shortest.";
const LIMIT_NOTE: &str = "A row with a limit shows the work done until then. --max-time, \
    --max-expansions and the server's memory set the limits.";
const DEPTH_NOTE: &str = "\"limit: depth\" marks a search that found no path within --depth-limit.";

pub struct Row<'a> {
    pub search: Search<'a>,
    pub started: Started,
    pub result: SearchResult,
}

impl Row<'_> {
    pub fn json(&self) -> String {
        let row = json!({
            "strategy": self.search.strategy,
            "heuristic": self.search.variant.map(|it| it.json_name()),
            "started": self.started,
            "result": self.result,
            "effectiveBranchingFactor": self.branching(),
        });
        row.to_string()
    }

    fn branching(&self) -> Option<f64> {
        let generated = self.result.statistics?.generated_count();
        effective_branching_factor(generated, self.result.path.as_ref()?.moves.len())
    }

    fn notes(&self) -> [(bool, &str); 5] {
        let result = &self.result;
        [
            (self.branching().is_some(), branching::NOTE),
            (result.path.is_some() && !result.proven_optimal(), UNPROVEN_NOTE),
            (!matches!(result.limit(), Limit::Unspecified | Limit::Depth), LIMIT_NOTE),
            (result.limit() == Limit::Depth, DEPTH_NOTE),
            (result.outcome() == Outcome::Unsolvable, &result.reason),
        ]
    }

    /// The one in force, if the algorithm has any.
    fn repeat_check(&self) -> Option<RepeatCheck> {
        Some(self.started.strategy?.repeat_check()).filter(|&it| it != RepeatCheck::Unspecified)
    }

    fn cells(&self, has_costs: bool, shows_check: bool) -> [String; 12] {
        let Self { search, result, .. } = self;
        let statistics = result.statistics.unwrap_or_default();
        let elapsed = statistics.elapsed.and_then(|elapsed| Duration::try_from(elapsed).ok());
        let mark = if result.proven_optimal() { " " } else { "?" };
        let (length, cost) = match (&result.path, has_costs) {
            (Some(path), true) => (path.moves.len().to_string(), cell(path.cost) + mark),
            (Some(path), false) => (path.moves.len().to_string() + mark, String::new()),
            (None, true) => ("-".into(), "- ".into()),
            (None, false) => ("- ".into(), String::new()),
        };
        let with_open = |number| match statistics.peak_open_size() {
            0 => "-".into(),
            _ => count(number).to_string(),
        };
        let ending = match (result.outcome(), result.limit()) {
            (Outcome::Unsolvable, _) => "no path".into(),
            (_, Limit::Unspecified) => String::new(),
            (_, limit) => format!("limit: {}", short_name(limit)),
        };
        [
            search.algorithm(),
            cell(search.variant.map(|it| &it.name)),
            cell(self.repeat_check().filter(|_| shows_check).map(short_name)),
            length,
            cost,
            count(statistics.expanded_count()).to_string(),
            count(statistics.generated_count()).to_string(),
            with_open(statistics.reopened_count()),
            with_open(statistics.peak_open_size()),
            self.branching().map_or_else(|| "-".into(), |it| format!("{it:.2}")),
            format!("{:.2}", elapsed.unwrap_or_default().as_secs_f64() * 1000.0),
            ending,
        ]
    }
}

pub fn text(rows: &[Row], has_costs: bool, screen: Screen) -> String {
    let titles = [
        ("algorithm", Left),
        ("heuristic", Left),
        ("repeat check", Left),
        ("length", Right),
        ("cost", Right),
        ("expanded", Right),
        ("generated", Right),
        ("reopened", Right),
        ("peak OPEN", Right),
        ("b*", Right),
        ("ms", Right),
        ("", Left),
    ];
    let shows_check = rows.iter().any(|row| {
        row.search.strategy.repeat_check != 0
            || row.repeat_check().is_some_and(|it| it != RepeatCheck::OpenAndClosed)
    });
    let mut seen = HashSet::new();
    let notes =
        rows.iter().flat_map(Row::notes).filter(|&(applies, it)| applies && seen.insert(it));
    let notes = notes.map(|(_, note)| screen.paragraph(note)).collect();
    sections([
        table::whole(titles, rows.iter().map(|row| row.cells(has_costs, shows_check))),
        notes,
    ])
}
