//! A few words on each kind of request, for the log. They hold none of the caller's text.

use super::request::Plan;
use super::tutor::{Answer, Trace};
use crate::puzzle::board::Shape;
use crate::solve::task::Task;
use crate::tutor::exercise::{Kind, Order};

/// A request that has been checked.
pub trait Checked: Send + 'static {
    fn summary(&self) -> String;
}

impl Checked for Plan {
    fn summary(&self) -> String {
        self.job.task.summary()
    }
}

impl Checked for Task {
    fn summary(&self) -> String {
        match self {
            Self::Puzzle(puzzle) => puzzle_summary(puzzle.start.shape),
            Self::Graph(graph) => graph_summary(graph.nodes().len()),
        }
    }
}

impl Checked for Trace {
    fn summary(&self) -> String {
        self.task.summary()
    }
}

impl Checked for Answer {
    fn summary(&self) -> String {
        match self {
            Self::Puzzle(puzzle, _) => puzzle_summary(puzzle.start.shape),
            Self::Graph(graph, _) => graph_summary(graph.nodes().len()),
        }
    }
}

impl Checked for Order {
    fn summary(&self) -> String {
        match &self.kind {
            Kind::Puzzle { goal, .. } => puzzle_summary(goal.shape),
            Kind::Graph { node_count } => graph_summary(*node_count),
        }
    }
}

fn puzzle_summary(shape: Shape) -> String {
    format!("puzzle-{}x{}", shape.height, shape.width)
}

fn graph_summary(node_count: usize) -> String {
    format!("graph-{node_count}")
}
