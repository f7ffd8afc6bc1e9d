//! The problems that are tried for an order, one after another.

use fastrand::Rng;

use super::boards::Boards;
use super::trial::Miss;
use super::{Kind, Order, Sketch};
use crate::solve::host::Host;
use crate::solve::task::Task;
use crate::tutor::Unanswered;

pub enum Candidates<'a> {
    Boards(Boards<'a>),
    Graphs { node_count: usize, erratic: bool },
}

impl<'a> Candidates<'a> {
    pub fn new(order: &'a Order, random: &mut Rng) -> Result<Self, Unanswered> {
        Ok(match order.kind {
            Kind::Puzzle { ref goal, heuristic, depth } => {
                Self::Boards(Boards::new(order, goal, heuristic, depth, random)?)
            }
            Kind::Graph { node_count } => {
                Self::Graphs { node_count, erratic: order.require_reopening }
            }
        })
    }

    /// `None` when there are no others.
    pub fn next(
        &mut self,
        last_miss: Option<Miss>,
        random: &mut Rng,
        host: &mut dyn Host,
    ) -> Result<Option<(Task, Option<Sketch>)>, Unanswered> {
        Ok(match *self {
            Self::Boards(ref mut boards) => {
                boards.next(last_miss, random, host)?.map(|puzzle| (Task::Puzzle(puzzle), None))
            }
            Self::Graphs { node_count, erratic } => {
                let sketch = Sketch::draw(node_count, erratic, random);
                Some((Task::Graph(sketch.graph()), Some(sketch)))
            }
        })
    }

    /// The last one was cut off before it could be judged.
    pub fn keep_last(&mut self) {
        if let Self::Boards(boards) = self {
            boards.keep_last();
        }
    }
}
