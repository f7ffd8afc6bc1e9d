//! Flags for `GenerateExerciseRequest`.

use clap::{Args, ValueEnum};

use super::choice::Choice;
use super::{Switch, set};
use crate::proto::{GenerateExerciseRequest, Heuristic, Misconception};

#[derive(Clone, Copy, ValueEnum)]
pub enum KindName {
    Puzzle,
    Graph,
}

#[derive(Args)]
#[command(next_help_heading = "Exercise")]
pub struct ExerciseFlags {
    /// What to make [default: puzzle, or graph with a flag for graphs]
    #[arg(help_heading = None, ignore_case = true)]
    pub kind: Option<KindName>,

    /// The same seed gives the same exercise [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<i64>,

    /// A puzzle's columns [default: 3, or the height, or as in the goal]
    #[arg(long, value_name = "N")]
    pub width: Option<i32>,

    /// A puzzle's rows [default: 3, or the width, or as in the goal]
    #[arg(long, value_name = "N")]
    pub height: Option<i32>,

    /// A board, or ordered (the default), blank-first or snail
    #[arg(long, short)]
    pub goal: Option<String>,

    /// The estimate h for a board [default: manhattan]
    #[arg(long, value_name = "NAME", value_parser = Choice::<Heuristic>::default())]
    pub heuristic: Option<Heuristic>,

    /// The exact number of moves in a puzzle's shortest path
    #[arg(long, value_name = "N")]
    pub depth: Option<i32>,

    /// A graph's nodes, from 2 to 100 [default: 7]
    #[arg(long, alias = "node-count", value_name = "N")]
    pub nodes: Option<i32>,

    /// A graph's edges [default: whatever suits the other conditions]
    #[arg(long, alias = "edge-count", value_name = "N")]
    pub edges: Option<i32>,

    /// A graph's edges lead both ways [default: whatever suits the other conditions]
    #[arg(long, switch())]
    pub undirected: Option<bool>,

    /// A graph's edges lead one way
    #[arg(long, conflicts_with = "undirected")]
    pub directed: bool,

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

    /// A student with any of these misconceptions gives a wrong order of nodes. Separate them with
    /// commas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = Choice::<Misconception>::default())]
    must_expose: Vec<Misconception>,
}

impl ExerciseFlags {
    /// The flags that only a graph takes, and whether each was given.
    pub fn of_graph(&self) -> [(&'static str, bool); 4] {
        [
            ("--nodes", self.nodes.is_some()),
            ("--edges", self.edges.is_some()),
            ("--undirected", self.undirected.is_some()),
            ("--directed", self.directed),
        ]
    }

    pub fn names_graph(&self) -> bool {
        self.of_graph().iter().any(|&(_, is_given)| is_given)
    }

    /// All but those of the kind, which its domain applies.
    pub fn apply(&self, request: &mut GenerateExerciseRequest) {
        set(&mut request.seed, self.seed);
        set(&mut request.min_expansions, self.min_expansions);
        set(&mut request.max_expansions, self.max_expansions);
        set(&mut request.require_reopening, self.require_reopening);
        set(&mut request.forbid_ties, self.forbid_ties);
        if !self.must_expose.is_empty() {
            request.must_expose = self.must_expose.iter().map(|&it| it.into()).collect();
        }
    }
}
