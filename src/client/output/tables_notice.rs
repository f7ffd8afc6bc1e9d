//! The word that explains a long wait for the pattern databases.

use crate::proto::solve_response::Update;
use crate::proto::{Phase, SolveResponse};

const NOTICE: &str =
    "Building the pattern databases for 4x4 boards. This takes some seconds; they are then cached.";

/// Progress comes ten times a second. A shorter wait is only the load from the cache.
const PATIENCE: usize = 7;

#[derive(Default)]
pub struct TablesNotice {
    reports: usize,
}

impl TablesNotice {
    /// The notice, once in a stream.
    pub fn after(&mut self, response: &SolveResponse) -> Option<&'static str> {
        let Some(Update::Progress(progress)) = &response.update else { return None };
        if progress.phase() != Phase::BuildingTables {
            return None;
        }
        self.reports += 1;
        (self.reports == PATIENCE).then_some(NOTICE)
    }
}
