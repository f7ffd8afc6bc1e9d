//! A search written to files: its tree as DOT, and its events as CSV.

pub(crate) mod dot;
pub(crate) mod spreadsheet;
mod tree;
mod tree_dot;

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::Failure;
use super::flags::refuse;
use super::input::{self, FileFlag};
use super::language::tr;
use super::output::{View, warn};
use super::output_file::{self, Destination};
use super::strategy;
use crate::proto::solve_response::Update;
use crate::proto::{AlgorithmOptions, Detail, ListOptionsResponse, SolveRequest, SolveResponse};
use crate::text::message;
use tree::Tree;

/// The default `--max-events` for a tree. Graphviz takes minutes over a much larger one.
const TREE_EVENTS: i32 = 2000;
const PICTURE_EXTENSIONS: [&str; 12] =
    ["bmp", "eps", "gif", "jpeg", "jpg", "pdf", "png", "ps", "svg", "tif", "tiff", "webp"];

/// How a domain's states are written.
pub(crate) struct StateFormats {
    /// Writes a state for an HTML-like label.
    pub dot: fn(&str) -> String,
    pub csv: fn(&str) -> String,
}

#[derive(Args)]
#[command(next_help_heading = "Export")]
pub(crate) struct ExportFlags {
    /// Write the search tree as Graphviz DOT ("-" prints it in place of the report). Implies
    /// --detail full, and by default --max-events 2000
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    tree: Option<PathBuf>,

    /// Write the events as CSV for a spreadsheet ("-" prints them in place of the report)
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    csv: Option<PathBuf>,
}

impl ExportFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.tree.is_some() || self.csv.is_some()
    }

    pub(crate) fn takes_standard_output(&self) -> bool {
        [&self.tree, &self.csv].into_iter().flatten().any(|path| input::is_dash(path))
    }

    /// Refuses a destination that would lose a file, or that promises a picture.
    pub(crate) fn check_destinations(&self, inputs: &[FileFlag]) -> Result<(), Failure> {
        let (tree, csv) = (self.tree.as_deref(), self.csv.as_deref());
        output_file::check_not_input(("--tree", tree), inputs)?;
        output_file::check_not_input(("--csv", csv), inputs)?;
        if tree.zip(csv).is_some_and(|(tree, csv)| output_file::is_same_file(tree, csv)) {
            return Err(Failure::bad_input(message!("exports-same-file")));
        }
        tree.map_or(Ok(()), refuse_picture)
    }

    pub(crate) fn check_algorithm(&self, options: &AlgorithmOptions) -> Result<(), Failure> {
        refuse(message!("subject-export"), &[("--fastest", self.is_given() && !options.has_trace)])
    }

    /// Asks for the events that the exports need.
    pub(crate) fn apply(&self, request: &mut SolveRequest) -> Result<(), Failure> {
        let is_silent = request.detail() == Detail::Progress;
        refuse(message!("subject-export"), &[("--detail progress", self.is_given() && is_silent)])?;
        if self.tree.is_some() {
            let is_partial = request.detail() == Detail::Expansions;
            let is_resumed = request.resume_after > 0;
            refuse(
                message!("subject-flag", flag = "--tree"),
                &[("--detail expansions", is_partial), ("--resume-after", is_resumed)],
            )?;
            request.set_detail(Detail::Full);
            request.max_events.get_or_insert(TREE_EVENTS);
        }
        Ok(())
    }

    /// Adds the exports to what the user sees.
    pub(crate) fn beside<'a>(
        &self,
        screen: Box<dyn View + 'a>,
        states: StateFormats,
        options: &'a ListOptionsResponse,
    ) -> impl View + 'a {
        Exports {
            screen: (!self.takes_standard_output()).then_some(screen),
            tree: self.tree.as_deref().map(|path| (Destination::new(path), Tree::default())),
            csv: self.csv.as_deref().map(Destination::new),
            states,
            options,
            has_ids: false,
        }
    }
}

fn refuse_picture(path: &Path) -> Result<(), Failure> {
    let format = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !PICTURE_EXTENSIONS.contains(&format.as_str()) {
        return Ok(());
    }
    Err(Failure::bad_input(message!("tree-is-no-picture", format, path = path.display())))
}

struct Exports<'a> {
    screen: Option<Box<dyn View + 'a>>,
    tree: Option<(Destination, Tree)>,
    csv: Option<Destination>,
    states: StateFormats,
    options: &'a ListOptionsResponse,
    has_ids: bool,
}

impl View for Exports<'_> {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        if let Some(screen) = &mut self.screen {
            screen.show(response)?;
        }
        let Some(update) = &response.update else { return Ok(()) };
        if let Some((file, tree)) = &mut self.tree {
            warn_if_truncated("tree", update);
            match update {
                Update::Started(started) => {
                    // A file that cannot be written is better known before the search than after
                    // it.
                    file.append("")?;
                    let algorithm = started.strategy.unwrap_or_default().algorithm();
                    tree.has_open = self.options.of(algorithm).has_open;
                }
                Update::Trace(trace) => trace.events.iter().for_each(|event| tree.add(event)),
                Update::Result(result) => {
                    file.append(&tree_dot::draw(tree, result, self.states.dot))?;
                    file.finish()?;
                }
                _ => {}
            }
        }
        if let Some(file) = &mut self.csv {
            warn_if_truncated("CSV", update);
            match update {
                Update::Started(started) => {
                    self.has_ids =
                        strategy::has_ids(started.strategy.unwrap_or_default(), self.options);
                    file.append(&spreadsheet::event_header(self.has_ids))?;
                }
                Update::Trace(trace) => file.append(&spreadsheet::event_rows(
                    &trace.events,
                    self.has_ids,
                    self.states.csv,
                )?)?,
                Update::Result(_) => file.finish()?,
                _ => {}
            }
        }
        Ok(())
    }

    fn note(&mut self, text: &str) {
        self.screen.as_mut().map_or_else(|| warn(text), |screen| screen.note(text));
    }
}

fn warn_if_truncated(export: &str, update: &Update) {
    if matches!(update, Update::Result(result) if result.trace_truncated) {
        warn(&tr!("export-truncated", export));
    }
}
