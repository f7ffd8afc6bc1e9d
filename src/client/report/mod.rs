//! A search for people to read: heading, events, drawing, path and summary.

mod events;
mod heading;
mod step_table;
mod summary;

use std::io;
use std::time::Instant;

use super::domain::{Domain, Drawing};
use super::output::{
    Screen, View, print,
    progress::ProgressLine,
    text::{counted, sections},
};
use crate::proto::solve_response::Update;
use crate::proto::{ListOptionsResponse, Path, SolveResponse, Started};
use events::EventLines;
pub use heading::{heading, saved_strategy, search};
use step_table::StepTable;
use summary::summary;

pub struct Report<'a> {
    domain: &'a dyn Domain,
    options: &'a ListOptionsResponse,
    screen: Screen,
    events: EventLines<'a>,
    /// With `--tables`, it takes the events instead.
    steps: Option<StepTable<'a>>,
    drawing: Option<Box<dyn Drawing + 'a>>,
    progress: ProgressLine,
    began: Instant,
    lower_bound: Option<f64>,
}

impl<'a> Report<'a> {
    /// With `open_rows`, the events are a table of steps whose lists are that long.
    pub fn new(
        domain: &'a dyn Domain,
        options: &'a ListOptionsResponse,
        open_rows: Option<usize>,
        drawing: Option<Box<dyn Drawing + 'a>>,
        screen: Screen,
    ) -> Self {
        let events = EventLines::new(domain, &Started::default(), options, screen);
        let steps = open_rows.map(|rows| StepTable::new(domain, rows, screen));
        let (progress, began) = (ProgressLine::new(screen), Instant::now());
        Self { domain, options, screen, events, steps, drawing, progress, began, lower_bound: None }
    }

    fn better_path(&self, path: &Path) -> String {
        let (moves, seconds) =
            (counted(path.moves.len(), "move"), self.began.elapsed().as_secs_f32());
        let bound = self.lower_bound.map(|bound| match self.domain.has_costs() {
            true => format!("; none costs less than {bound}"),
            false => format!("; none has fewer than {bound}"),
        });
        format!("Found   {moves} after {seconds:.2}s{}\n", bound.unwrap_or_default())
    }
}

impl View for Report<'_> {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        if let (Some(Update::Trace(trace)), Some(drawing)) = (&response.update, &mut self.drawing) {
            trace.events.iter().for_each(|event| drawing.add(event));
        }
        let text = match (&response.update, &mut self.steps) {
            (Some(Update::Started(started)), steps) => {
                self.events = EventLines::new(self.domain, started, self.options, self.screen);
                if let Some(steps) = steps {
                    steps.repeat_check = started.strategy.unwrap_or_default().repeat_check();
                }
                heading(self.domain, started, self.options, self.screen)
            }
            (Some(Update::Trace(trace)), None) => self.events.lines(&trace.events),
            (Some(Update::Trace(trace)), Some(steps)) => {
                trace.events.iter().for_each(|event| steps.add(event));
                return Ok(());
            }
            (Some(Update::Progress(progress)), _) => {
                self.lower_bound = progress.lower_bound.or(self.lower_bound);
                return self.progress.show(response);
            }
            (Some(Update::BetterPath(path)), _) => self.better_path(path),
            (Some(Update::Result(result)), steps) => {
                let end =
                    steps.take().map_or_else(|| self.events.footer(result), |it| it.finish(result));
                let drawing = self.drawing.as_mut().map(|it| it.finish(result, self.screen));
                let summary = summary(self.domain, result, self.screen);
                end + "\n" + &sections([drawing.unwrap_or_default(), summary])
            }
            // A kind of update that only a newer server knows.
            (None, _) => return Ok(()),
        };
        if !text.is_empty() {
            self.progress.clear();
        }
        print(&text)
    }

    fn note(&mut self, text: &str) {
        self.progress.note(text);
    }
}
