//! Graphviz's DOT language.

mod attributes;
mod cost;
mod direction;
mod drawing;
mod edges;
mod label;
mod lexer;
mod nodes;
mod parser;

pub(crate) use parser::is_dot;

use super::Draft;
use crate::solve::notation::ReadError;
use crate::text::{LineError, Message};
use attributes::Key;

enum Fault {
    /// At a byte offset. Lines are counted only when there is a fault to report.
    At(usize, Message),
    Stopped(ReadError),
}

pub(crate) fn read(
    text: &str,
    undirected: Option<bool>,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    let line = |offset| 1 + text[..offset].matches('\n').count();
    let locate = |fault| match fault {
        Fault::At(offset, cause) => LineError { line: line(offset), cause }.into(),
        Fault::Stopped(stop) => stop,
    };
    let drawing = parser::parse(text, draft).map_err(locate)?;
    edges::add(&drawing, undirected, draft).map_err(locate)?;
    nodes::add(&drawing, draft).map_err(locate)?;
    let graph = drawing.store.get(drawing.attributes);
    [draft.start, draft.goals, draft.strategy] = [Key::Start, Key::Goal, Key::Strategy]
        .map(|key| graph.get(key).map(|it| (line(it.offset), it.text.into())));
    Ok(())
}
