//! Responses as lines of canonical proto JSON.

use std::io;

use super::{View, print, text};
use crate::proto::SolveResponse;

pub struct JsonLines;

impl View for JsonLines {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        let json = serde_json::to_string(response)?;
        print(&format!("{}\n", text::escape(&json)))
    }
}
