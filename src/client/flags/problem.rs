//! Flags for `Puzzle` and `Graph`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::choice::Choice;
use super::{Switch, set};
use crate::client::exit::Failure;
use crate::client::input;
use crate::proto::solve_request::Problem;
use crate::proto::{Graph, Heuristic, Puzzle};

#[derive(Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemFlags {
    /// The board, with 0 for the blank: 283164705, "2 8 3/1 6 4/7 0 5" or 2 8 3 1 6 4 7 0 5
    #[arg(help_heading = None)]
    board: Vec<String>,

    /// Read the board from a file ("-" is standard input)
    #[arg(long, short)]
    file: Option<PathBuf>,

    /// A board, or ordered (the default), blank-first or snail. In a graph a node; repeat the flag
    /// for several
    #[arg(long, short)]
    goal: Vec<String>,

    /// The estimate h for a board [default: manhattan; for a scrambled large board with no strategy,
    /// pattern-database on 4x4 and --fastest on other sizes]
    #[arg(long, value_name = "NAME", value_parser = Choice::<Heuristic>::default())]
    heuristic: Option<Heuristic>,

    /// Columns, for a board that is not square and is written without rows
    #[arg(long, value_name = "N")]
    width: Option<i32>,

    /// The order in which the blank's moves are tried [default: UDLR]
    #[arg(long, value_name = "ORDER")]
    move_order: Option<String>,

    /// Count the blank as a tile in the heuristic
    #[arg(long, switch())]
    count_blank: Option<bool>,

    /// The node at which a graph's search starts
    #[arg(long, value_name = "NODE")]
    start: Option<String>,

    /// Every edge of a graph leads both ways
    #[arg(long, switch())]
    undirected: Option<bool>,
}

impl ProblemFlags {
    pub fn reads_standard_input(&self) -> bool {
        self.file.as_deref().is_some_and(input::is_standard_input)
    }

    pub fn apply(&self, problem: Option<Problem>) -> Result<Problem, Failure> {
        match problem {
            Some(Problem::Graph(graph)) => self.graph(graph).map(Problem::Graph),
            Some(Problem::Puzzle(puzzle)) => self.puzzle(puzzle).map(Problem::Puzzle),
            None if self.board.is_empty() && self.file.is_none() && self.start.is_none() => {
                Err(Failure::bad_input(
                    "nothing to search: give a board (such as 283164705), --file, --batch, or a \
                     --request with a puzzle or a graph",
                ))
            }
            None => self.puzzle(Puzzle::default()).map(Problem::Puzzle),
        }
    }

    fn puzzle(&self, mut puzzle: Puzzle) -> Result<Puzzle, Failure> {
        refuse(
            "a puzzle",
            &[
                ("--undirected", self.undirected.is_some()),
                ("a second --goal", self.goal.len() > 1),
            ],
        )?;
        set(&mut puzzle.start, self.board_text()?);
        set(&mut puzzle.goal, self.goal.first());
        set(&mut puzzle.heuristic, self.heuristic);
        set(&mut puzzle.width, self.width);
        set(&mut puzzle.move_order, self.move_order.as_ref());
        set(&mut puzzle.count_blank, self.count_blank);
        Ok(puzzle)
    }

    fn board_text(&self) -> Result<Option<String>, Failure> {
        match (&self.file, self.board.as_slice()) {
            (Some(path), _) => input::read_text(path).map(Some),
            (None, []) => Ok(self.start.clone()),
            // Digits alone are a board even where a file has that name.
            (None, [word]) if word.contains(char::is_alphabetic) && Path::new(word).is_file() => {
                Err(Failure::bad_input(format!(
                    "{word} is a file: put --file before it for a board, --batch for one board a \
                     line, or --request for JSON"
                )))
            }
            (None, words) => Ok(Some(words.join(" "))),
        }
    }

    fn graph(&self, mut graph: Graph) -> Result<Graph, Failure> {
        refuse(
            "a graph",
            &[
                ("a board", !self.board.is_empty()),
                ("--file", self.file.is_some()),
                ("--heuristic", self.heuristic.is_some()),
                ("--width", self.width.is_some()),
                ("--move-order", self.move_order.is_some()),
                ("--count-blank", self.count_blank.is_some()),
            ],
        )?;
        set(&mut graph.start, self.start.as_ref());
        set(&mut graph.undirected, self.undirected);
        if !self.goal.is_empty() {
            graph.goals.clone_from(&self.goal);
        }
        Ok(graph)
    }
}

/// Refuses the first flag that was given, where ignoring it would hide a mistake.
fn refuse(problem: &str, flags: &[(&str, bool)]) -> Result<(), Failure> {
    match flags.iter().find(|(_, given)| *given) {
        Some((flag, _)) => Err(Failure::bad_input(format!("{flag} does not apply to {problem}"))),
        None => Ok(()),
    }
}
