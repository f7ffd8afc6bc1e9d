//! The table of `compare`.

use std::io;
use std::time::Duration;

use serde_json::json;

use super::progress::ProgressLine;
use super::table::{self, Align::Left, Align::Right, cell};
use super::tables_notice::TablesNotice;
use super::text::{count, sections};
use super::{Screen, View, print, print_json, warn};
use crate::client::compare::Row;
use crate::client::flags::choice::short_name;
use crate::proto::solve_response::Update;
use crate::proto::{Limit, Outcome, SolveResponse};

const BRANCHING_NOTE: &str =
    "b* is the effective branching factor: generated = 1 + b* + b*^2 + ... + b*^length.";
const UNPROVEN_NOTE: &str = "? marks a path that is not proven shortest.";
const LIMIT_NOTE: &str = "A row with a limit shows the work done until then. --max-time, \
    --max-expansions and the server's memory set the limits.";

pub struct Comparison {
    is_graph: bool,
    is_json: bool,
    screen: Screen,
    progress: ProgressLine,
    notice: TablesNotice,
    lines: Vec<[String; 11]>,
    notes: Vec<String>,
}

impl Comparison {
    pub fn new(is_graph: bool, is_json: bool, screen: Screen) -> Self {
        let (progress, notice) = (ProgressLine::new(screen), TablesNotice::default());
        Self { is_graph, is_json, screen, progress, notice, lines: Vec::new(), notes: Vec::new() }
    }

    pub fn add(&mut self, row: &Row) -> io::Result<()> {
        let Row { entrant, result } = row;
        if self.is_json {
            self.progress.clear();
            return print_json(&json!({
                "strategy": entrant.strategy,
                "heuristic": entrant.heuristic,
                "result": result,
                "effectiveBranchingFactor": row.branching_factor(),
            }));
        }
        let notes = [
            (row.branching_factor().is_some(), BRANCHING_NOTE),
            (result.path.is_some() && !result.proven_optimal(), UNPROVEN_NOTE),
            (result.limit() != Limit::Unspecified, LIMIT_NOTE),
            (result.outcome() == Outcome::Unsolvable, &result.reason),
        ];
        for (applies, note) in notes {
            if applies && !self.notes.iter().any(|known| known == note) {
                self.notes.push(note.into());
            }
        }
        self.lines.push(self.line(row));
        Ok(())
    }

    fn line(&self, row: &Row) -> [String; 11] {
        let Row { entrant, result } = row;
        let statistics = result.statistics.unwrap_or_default();
        let elapsed = statistics.elapsed.and_then(|elapsed| Duration::try_from(elapsed).ok());
        let weight = entrant.strategy.weight.map(|weight| format!(" w={weight}"));
        let mark = if result.proven_optimal() { " " } else { "?" };
        let (length, cost) = match (&result.path, self.is_graph) {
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
            short_name(entrant.strategy.algorithm()) + &weight.unwrap_or_default(),
            entrant.heuristic.map(short_name).unwrap_or_default(),
            length,
            cost,
            count(statistics.expanded_count()).to_string(),
            count(statistics.generated_count()).to_string(),
            with_open(statistics.reopened_count()),
            with_open(statistics.peak_open_size()),
            row.branching_factor().map_or_else(|| "-".into(), |factor| format!("{factor:.2}")),
            format!("{:.2}", elapsed.unwrap_or_default().as_secs_f64() * 1000.0),
            ending,
        ]
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.progress.clear();
        let titles = [
            ("algorithm", Left),
            ("heuristic", Left),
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
        let notes = self.notes.iter().map(|note| self.screen.paragraph(note)).collect();
        print(&sections([table::whole(titles, self.lines), notes]))
    }
}

impl View for Comparison {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        if let Some(notice) = self.notice.after(response) {
            self.note(notice);
        }
        if let Some(Update::Progress(progress)) = &response.update {
            self.progress.show(progress);
        }
        Ok(())
    }

    fn note(&mut self, text: &str) {
        self.progress.clear();
        warn(text);
    }
}
