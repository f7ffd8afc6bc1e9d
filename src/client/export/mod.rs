//! A search written to files: its tree as DOT, and its events as CSV.

mod destination;
mod events;
mod picture;
pub mod spreadsheet;
mod tree;

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::Failure;
use super::flags::refuse;
use super::input;
use super::output::View;
use super::overwrite::{self, FileFlag};
use crate::proto::solve_request::Problem;
use crate::proto::{Algorithm, Detail, SolveRequest, SolveResponse};
use destination::Destination;
use events::EventSheet;
use picture::TreePicture;

/// Graphviz takes minutes over a tree of many more, and nobody can read it.
const TREE_EVENTS: i32 = 2000;
const PICTURES: [&str; 12] =
    ["bmp", "eps", "gif", "jpeg", "jpg", "pdf", "png", "ps", "svg", "tif", "tiff", "webp"];

#[derive(Args)]
#[command(next_help_heading = "Export")]
pub struct ExportFlags {
    /// Write the search tree as Graphviz DOT ("-" prints it in place of the report). Implies
    /// --detail full, and by default --max-events 2000
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    tree: Option<PathBuf>,

    /// Write the events as CSV for a spreadsheet ("-" prints them in place of the report)
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    csv: Option<PathBuf>,
}

impl ExportFlags {
    pub fn takes_standard_output(&self) -> bool {
        [&self.tree, &self.csv].into_iter().flatten().any(|path| input::is_standard_input(path))
    }

    /// Refuses a destination that would lose a file, or that promises a picture.
    pub fn check_destinations(&self, inputs: &[FileFlag]) -> Result<(), Failure> {
        let (tree, csv) = (self.tree.as_deref(), self.csv.as_deref());
        overwrite::check(("--tree", tree), inputs)?;
        overwrite::check(("--csv", csv), inputs)?;
        if tree.zip(csv).is_some_and(|(tree, csv)| overwrite::is_same_file(tree, csv)) {
            return Err(Failure::bad_input("--tree and --csv cannot write to the same place"));
        }
        tree.map_or(Ok(()), refuse_picture)
    }

    /// Asks for the events that the exports need.
    pub fn apply(&self, request: &mut SolveRequest) -> Result<(), Failure> {
        if self.tree.is_none() && self.csv.is_none() {
            return Ok(());
        }
        let strategy = request.strategy.get_or_insert_default();
        // Left to itself, the server may choose the algorithm that has no events.
        if strategy.algorithm() == Algorithm::Unspecified {
            strategy.set_algorithm(Algorithm::AStar);
        }
        let is_fastest = strategy.algorithm() == Algorithm::Fastest;
        let is_silent = request.detail() == Detail::Progress;
        refuse("an export", &[("--fastest", is_fastest), ("--detail progress", is_silent)])?;
        if self.tree.is_some() {
            let is_partial = request.detail() == Detail::Expansions;
            let is_resumed = request.resume_after > 0;
            refuse(
                "--tree",
                &[("--detail expansions", is_partial), ("--resume-after", is_resumed)],
            )?;
            request.set_detail(Detail::Full);
            request.max_events.get_or_insert(TREE_EVENTS);
        }
        Ok(())
    }

    /// Adds the exports to what the user sees.
    pub fn beside(&self, screen: Box<dyn View>, request: &SolveRequest) -> Box<dyn View> {
        let is_puzzle = matches!(request.problem, Some(Problem::Puzzle(_)));
        let mut views: Vec<Box<dyn View>> = Vec::new();
        if !self.takes_standard_output() {
            views.push(screen);
        }
        if let Some(path) = &self.tree {
            views.push(Box::new(TreePicture::new(Destination::new(path), is_puzzle)));
        }
        if let Some(path) = &self.csv {
            views.push(Box::new(EventSheet::new(Destination::new(path), is_puzzle)));
        }
        Box::new(views)
    }
}

fn refuse_picture(path: &Path) -> Result<(), Failure> {
    let format = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !PICTURES.contains(&format.as_str()) {
        return Ok(());
    }
    Err(Failure::bad_input(format!(
        "--tree writes DOT, not a picture: give --tree tree.dot, then run `dot -T{format} tree.dot -o {}`",
        path.display()
    )))
}

impl View for Vec<Box<dyn View>> {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        self.iter_mut().try_for_each(|view| view.show(response))
    }

    fn note(&mut self, text: &str) {
        if let Some(first) = self.first_mut() {
            first.note(text);
        }
    }
}
