//! Graphs in Graphviz's DOT language.

mod attributes;
mod drawing;
mod estimates;
mod label;
mod meaning;
mod syntax;
mod write;

use std::path::Path;

pub use write::{problem, quote};

use super::exit::Failure;
use super::input;
use super::output::{text::escape, warn};
use crate::proto::Graph;
use drawing::Drawing;

/// Something wrong or doubtful in a file.
struct Fault {
    /// In bytes. Lines are counted only when there is a fault to report.
    offset: usize,
    cause: String,
}

/// For a doubt that names only the first of its kind.
fn others(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" (and {count} more)") }
}

/// The start and the goals are empty where the file names none.
pub fn read(path: &Path) -> Result<Graph, Failure> {
    let text = input::read_source(path)?;
    let locate = |Fault { offset, cause }| {
        let line = 1 + text[..offset].matches('\n').count();
        format!("{}, line {line}: {cause}", input::name(path))
    };
    let (graph, doubts) = syntax::parse(&text)
        .and_then(Drawing::of)
        .and_then(meaning::graph)
        .map_err(|fault| Failure::bad_input(locate(fault)))?;
    for doubt in doubts {
        warn(&format!("warning: {}", escape(&locate(doubt))));
    }
    Ok(graph)
}
