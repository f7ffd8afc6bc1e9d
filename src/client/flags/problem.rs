//! Flags for `Puzzle` and `Graph`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::choice::Choice;
use super::{Switch, refuse, set};
use crate::client::dot;
use crate::client::exit::Failure;
use crate::client::input::{self, Json};
use crate::client::overwrite::FileFlag;
use crate::proto::solve_request::Problem;
use crate::proto::{Graph, Heuristic, Puzzle, SolveRequest};

#[derive(Args)]
#[command(next_help_heading = "Problem")]
#[command(group(ArgGroup::new("board_source").args(["board", "file", "start"])))]
pub struct ProblemFlags {
    /// The board, with 0 for the blank: 283164705, "2 8 3/1 6 4/7 0 5" or 2 8 3 1 6 4 7 0 5
    #[arg(help_heading = None)]
    board: Vec<String>,

    /// Read the board from a file ("-" is standard input)
    #[arg(long, short)]
    file: Option<PathBuf>,

    /// Read a graph in Graphviz DOT ("-" is standard input)
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,

    /// A whole request in JSON, or a saved exercise ("-" is standard input). Other flags override
    /// its fields
    #[arg(long, value_name = "FILE")]
    request: Option<PathBuf>,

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

    /// The node at which a graph's search starts, or a board
    #[arg(long, value_name = "NODE")]
    start: Option<String>,

    /// Every edge of a graph leads both ways
    #[arg(long, switch())]
    undirected: Option<bool>,
}

impl ProblemFlags {
    pub fn files(&self) -> [FileFlag<'_>; 3] {
        [("--file", &self.file), ("--graph", &self.graph), ("--request", &self.request)]
            .map(|(flag, path)| (flag, path.as_deref()))
    }

    /// The flags that bear on h alone, and whether each was given.
    pub fn estimate_flags(&self) -> [(&'static str, bool); 2] {
        [
            ("--heuristic", self.heuristic.is_some()),
            ("--count-blank", self.count_blank == Some(true)),
        ]
    }

    /// Refuses two flags that read standard input. `other` is one of the command's own.
    pub fn check_standard_input(&self, other: (&str, bool)) -> Result<(), Failure> {
        let files =
            self.files().map(|(flag, path)| (flag, path.is_some_and(input::is_standard_input)));
        let mut readers = [other].into_iter().chain(files).filter(|(_, reads)| *reads);
        match (readers.next(), readers.next()) {
            (Some((first, _)), Some((second, _))) => Err(Failure::bad_input(format!(
                "{first} and {second} cannot both read standard input"
            ))),
            _ => Ok(()),
        }
    }

    pub fn json(&self) -> Result<Option<Json>, Failure> {
        self.request.as_deref().map(Json::read).transpose()
    }

    /// What `--request` holds, before any flag is applied.
    pub fn saved_request(&self) -> Result<SolveRequest, Failure> {
        Ok(self.json()?.map(|json| json.parse()).transpose()?.unwrap_or_default())
    }

    /// The saved request, with the problem that the flags make of it.
    pub fn request(&self) -> Result<SolveRequest, Failure> {
        self.check_standard_input(Default::default())?;
        let mut request = self.saved_request()?;
        request.problem = Some(self.apply(request.problem.take())?);
        input::check_size(&request)?;
        Ok(request)
    }

    pub fn has_words(&self) -> bool {
        !self.board.is_empty()
    }

    /// For a command whose plain arguments are not a board.
    pub fn take_words(&mut self) -> Vec<String> {
        std::mem::take(&mut self.board)
    }

    pub fn default_to_board(&mut self, board: String) {
        if self.graph.is_none() && self.file.is_none() {
            self.start.get_or_insert(board);
        }
    }

    pub fn apply(&self, problem: Option<Problem>) -> Result<Problem, Failure> {
        if let Some(path) = &self.graph {
            return self.drawn_graph(path).map(Problem::Graph);
        }
        match problem {
            Some(Problem::Graph(graph)) => self.graph(graph).map(Problem::Graph),
            Some(Problem::Puzzle(puzzle)) => self.puzzle(puzzle).map(Problem::Puzzle),
            None if self.board.is_empty() && self.file.is_none() && self.start.is_none() => {
                Err(Failure::bad_input(
                    "nothing to search: give a board (such as 283164705), --file, --graph, or a \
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
        if self.has_words() && (self.file.is_some() || self.start.is_some()) {
            return Err(Failure::bad_input(
                "give the board once: as an argument, --file or --start",
            ));
        }
        match (&self.file, self.board.as_slice()) {
            (Some(path), _) => input::read_text(path).map(Some),
            (None, []) => Ok(self.start.clone()),
            // Digits alone are a board even where a file has that name.
            (None, [word]) if word.contains(char::is_alphabetic) && Path::new(word).is_file() => {
                Err(Failure::bad_input(format!(
                    "{word} is a file: put --file before it for a board, --batch for one board a \
                     line, --graph for DOT, or --request for JSON"
                )))
            }
            (None, words) => Ok(Some(words.join(" "))),
        }
    }

    fn drawn_graph(&self, path: &Path) -> Result<Graph, Failure> {
        let graph = self.graph(dot::read(path)?)?;
        let lack = match &graph {
            Graph { edges, .. } if edges.is_empty() => "edges",
            Graph { start, .. } if start.is_empty() => {
                "start: give --start, or write start=NODE in the graph"
            }
            Graph { goals, .. } if goals.is_empty() => {
                "goal: give --goal, or write goal=NODE in the graph"
            }
            _ => return Ok(graph),
        };
        Err(Failure::bad_input(format!("{} has no {lack}", input::name(path))))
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
