//! Writes to standard output and standard error: escaped text, tables and progress.

pub mod names;
pub mod pictures;
pub mod pipe;
pub mod progress;
mod screen;
pub mod table;
pub mod text;

use std::io::{self, Write};

use serde::Serialize;

pub use screen::{LABEL_WIDTH, Screen, pad_label};

use crate::proto::{SolveResponse, json};

/// One way to show a search.
pub trait View {
    /// Writes and flushes all that a response adds, so that a reader never lags behind the stream.
    fn show(&mut self, response: &SolveResponse) -> io::Result<()>;

    /// Says something on standard error that is no part of the search.
    fn note(&mut self, text: &str) {
        warn(text);
    }
}

/// Responses as lines of canonical proto JSON.
pub struct JsonLines;

impl View for JsonLines {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        print_json(response)
    }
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

pub fn print_json(message: &impl Serialize) -> io::Result<()> {
    print_line(&json::write(message))
}

pub fn print_line(line: &str) -> io::Result<()> {
    print(&format!("{}\n", text::escape(line)))
}
