//! Responses as lines of canonical proto JSON.

use std::io;

use serde::Serialize;

use super::tables_notice::TablesNotice;
use super::{View, print, text, warn};
use crate::proto::SolveResponse;

#[derive(Default)]
pub struct JsonLines {
    notice: TablesNotice,
}

impl View for JsonLines {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        if let Some(notice) = self.notice.after(response) {
            warn(notice);
        }
        print_json(response)
    }
}

pub fn print_json(message: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string(message)?;
    print(&format!("{}\n", text::escape(&json)))
}
