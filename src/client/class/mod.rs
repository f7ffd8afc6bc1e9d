//! `startrace class`: from a roster to sheets and keys, and from a folder of answers to a
//! gradebook.

mod answers;
mod file_name;
mod files;
mod grade;
mod gradebook;
mod matching;
mod roster;
mod set;
mod sheets;
mod summary;

use clap::Subcommand;

use super::exit::{Exit, Failure};

/// How many calls are under way at once, which hides the time that each spends on the network.
const CONCURRENT_CALLS: usize = 4;

#[derive(Subcommand)]
pub(crate) enum Class {
    /// Make a different exercise for each student on a roster, with its sheet and its key
    Sheets(Box<sheets::Sheets>),
    /// Grade a folder of answers into a gradebook
    Grade(Box<grade::Grade>),
}

impl Class {
    pub(crate) async fn run(self) -> Result<Exit, Failure> {
        match self {
            Self::Sheets(sheets) => sheets.run().await,
            Self::Grade(grade) => grade.run().await,
        }
    }
}
