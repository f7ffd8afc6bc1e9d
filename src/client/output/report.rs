//! A search for people to read: heading, events, path and summary.

use std::io;
use std::time::Instant;

use super::events::EventLines;
use super::progress::ProgressLine;
use super::step_table::StepTable;
use super::tables_notice::TablesNotice;
use super::text::counted;
use super::{Screen, TraceText, View, heading, path, print, summary, warn};
use crate::proto::solve_request::Problem;
use crate::proto::solve_response::Update;
use crate::proto::{Path, SearchResult, SolveRequest, SolveResponse};

pub struct Report {
    screen: Screen,
    /// Absent for a puzzle, which `Started` describes.
    graph_heading: Option<String>,
    events: Box<dyn TraceText>,
    progress: ProgressLine,
    notice: TablesNotice,
    began: Instant,
    lower_bound: Option<f64>,
}

impl Report {
    pub fn new(request: &SolveRequest, as_tables: bool, screen: Screen) -> Self {
        let graph = match &request.problem {
            Some(Problem::Graph(graph)) => Some(graph),
            _ => None,
        };
        let events: Box<dyn TraceText> = match as_tables {
            true => Box::new(StepTable::new(
                graph.is_none(),
                request.open_rows.unsigned_abs() as usize,
                screen,
            )),
            false => Box::new(EventLines::new(graph, screen)),
        };
        Self {
            screen,
            graph_heading: graph.map(|graph| heading::graph(graph, screen)),
            events,
            progress: ProgressLine::new(screen),
            notice: TablesNotice::default(),
            began: Instant::now(),
            lower_bound: None,
        }
    }

    fn better_path(&self, path: &Path) -> String {
        let (moves, seconds) =
            (counted(path.moves.len(), "move"), self.began.elapsed().as_secs_f32());
        let bound = self.lower_bound.map(|bound| format!("; none has fewer than {bound}"));
        format!("Found   {moves} after {seconds:.2}s{}\n", bound.unwrap_or_default())
    }

    fn ending(&mut self, result: &SearchResult) -> String {
        let is_puzzle = self.graph_heading.is_none();
        let path = match &result.path {
            Some(path) if is_puzzle => path::puzzle(path, self.screen),
            Some(path) => path::graph(path, self.screen),
            None => String::new(),
        };
        [self.events.footer(result), path, summary::summary(result, is_puzzle, self.screen)]
            .iter()
            .filter(|section| !section.is_empty())
            .flat_map(|section| ["\n", section])
            .collect()
    }
}

impl View for Report {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        if let Some(notice) = self.notice.after(response) {
            self.note(notice);
        }
        let text = match &response.update {
            Some(Update::Started(started)) => {
                self.graph_heading.clone().unwrap_or_default()
                    + &heading::started(started, self.screen)
            }
            Some(Update::Trace(trace)) => self.events.lines(&trace.events),
            Some(Update::Progress(progress)) => {
                self.lower_bound = progress.lower_bound.or(self.lower_bound);
                self.progress.show(progress);
                return Ok(());
            }
            Some(Update::BetterPath(path)) => self.better_path(path),
            Some(Update::Result(result)) => self.ending(result),
            // A kind of update that only a newer server knows.
            None => return Ok(()),
        };
        if !text.is_empty() {
            self.progress.clear();
        }
        print(&text)
    }

    fn note(&mut self, text: &str) {
        self.progress.clear();
        warn(text);
    }
}
