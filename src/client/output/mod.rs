//! What the user sees.

mod batch;
mod boards;
mod comparison;
mod events;
mod heading;
mod json;
mod path;
mod progress;
mod report;
mod screen;
mod step_table;
mod summary;
mod table;
mod tables_notice;
pub mod text;
pub mod tutor;

use std::io::{self, Write};

pub use batch::BatchReport;
pub use comparison::Comparison;
pub use json::{JsonLines, print_json};
pub use report::Report;
pub use screen::{Screen, reader_gone};
pub use table::cell;

use crate::proto::{Event, SearchResult, SolveResponse};

/// One way to show a search.
pub trait View {
    /// Writes and flushes all that a response adds, so that a reader never lags behind the stream.
    fn show(&mut self, response: &SolveResponse) -> io::Result<()>;

    /// Says something on standard error that is no part of the search.
    fn note(&mut self, text: &str) {
        warn(text);
    }
}

/// One way to show the events within a report.
trait TraceText {
    fn lines(&mut self, events: &[Event]) -> String;

    /// What could not be said before the end.
    fn footer(&mut self, result: &SearchResult) -> String;
}

/// Writes a line to standard error, where `eprintln!` would panic if that is closed.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints in one write, because standard output on its own makes a system call for each line.
pub fn print(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    output.flush()
}
