//! Flags for `GenerateExerciseRequest`.

use clap::{Args, ValueEnum};

use crate::client::exit::Failure;
use crate::client::flags::choice::Choice;
use crate::client::flags::{Switch, refuse, set};
use crate::proto::generate_exercise_request::Kind;
use crate::proto::{GenerateExerciseRequest, GraphExercise, Heuristic, PuzzleExercise};

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    Puzzle,
    Graph,
}

#[derive(Args)]
#[command(next_help_heading = "Exercise")]
pub struct ExerciseFlags {
    /// What to make [default: puzzle, or graph with --nodes]
    #[arg(help_heading = None, ignore_case = true)]
    kind: Option<KindName>,

    /// The same seed gives the same exercise [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<i64>,

    /// A puzzle's columns [default: 3, or the height, or as in the goal]
    #[arg(long, value_name = "N")]
    width: Option<i32>,

    /// A puzzle's rows [default: 3, or the width, or as in the goal]
    #[arg(long, value_name = "N")]
    height: Option<i32>,

    /// A board, or ordered (the default), blank-first or snail
    #[arg(long, short)]
    goal: Option<String>,

    /// The estimate h for a board [default: manhattan]
    #[arg(long, value_name = "NAME", value_parser = Choice::<Heuristic>::default())]
    heuristic: Option<Heuristic>,

    /// The exact number of moves in a puzzle's shortest path
    #[arg(long, value_name = "N")]
    depth: Option<i32>,

    /// A graph's nodes, from 2 to 100 [default: 7]
    #[arg(long, alias = "node-count", value_name = "N")]
    nodes: Option<i32>,

    /// The search expands at least this many nodes
    #[arg(long, value_name = "N")]
    min_expansions: Option<i32>,

    /// The search expands at most this many nodes
    #[arg(long, value_name = "N")]
    max_expansions: Option<i32>,

    /// The search reopens a node
    #[arg(long, switch())]
    require_reopening: Option<bool>,

    /// No two nodes tie for the lowest f, so that there is one right trace
    #[arg(long, switch())]
    forbid_ties: Option<bool>,
}

impl ExerciseFlags {
    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    pub fn apply(&self, request: &mut GenerateExerciseRequest) -> Result<(), Failure> {
        request.kind = Some(match (self.kind, request.kind.take()) {
            (None | Some(KindName::Puzzle), Some(Kind::Puzzle(puzzle))) => self.puzzle(puzzle)?,
            (None | Some(KindName::Graph), Some(Kind::Graph(graph))) => self.graph(graph)?,
            (Some(KindName::Graph), _) => self.graph(GraphExercise::default())?,
            (None, None) if self.nodes.is_some() => self.graph(GraphExercise::default())?,
            _ => self.puzzle(PuzzleExercise::default())?,
        });
        set(&mut request.seed, self.seed);
        set(&mut request.min_expansions, self.min_expansions);
        set(&mut request.max_expansions, self.max_expansions);
        set(&mut request.require_reopening, self.require_reopening);
        set(&mut request.forbid_ties, self.forbid_ties);
        Ok(())
    }

    fn puzzle(&self, mut puzzle: PuzzleExercise) -> Result<Kind, Failure> {
        refuse("a puzzle", &[("--nodes", self.nodes.is_some())])?;
        set(&mut puzzle.width, self.width);
        set(&mut puzzle.height, self.height);
        set(&mut puzzle.goal, self.goal.as_ref());
        set(&mut puzzle.heuristic, self.heuristic);
        set(&mut puzzle.depth, self.depth);
        Ok(Kind::Puzzle(puzzle))
    }

    fn graph(&self, mut graph: GraphExercise) -> Result<Kind, Failure> {
        refuse(
            "a graph",
            &[
                ("--width", self.width.is_some()),
                ("--height", self.height.is_some()),
                ("--goal", self.goal.is_some()),
                ("--heuristic", self.heuristic.is_some()),
                ("--depth", self.depth.is_some()),
            ],
        )?;
        set(&mut graph.node_count, self.nodes);
        Ok(Kind::Graph(graph))
    }
}
