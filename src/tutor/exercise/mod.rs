//! Makes a problem with given properties: draws seeded candidates, and searches each to see.
//!
//! The attempts are bounded by counts and not by time, so a seed gives one problem on any server.

mod boards;
mod graphs;
mod trial;

pub use graphs::{NODE_COUNTS, Sketch};

use fastrand::Rng;

use super::Unanswered;
use crate::puzzle::board::Board;
use crate::puzzle::heuristic::Heuristic;
use crate::search::decimal::Decimal;
use crate::solve::Report;
use crate::solve::host::Host;
use crate::solve::strategy::{Algorithm, Strategy};
use crate::solve::task::Task;
use crate::solve::text::TextNode;
use boards::Boards;
use trial::Miss;

const MOST_ATTEMPTS: usize = 30_000;
/// Over all attempts.
const MOST_WORK: u64 = 6_000_000;

/// An attempt is first cut off here, so that a small search is preferred to a large one.
const FIRST_CUTOFF: u64 = 20_000;
pub const MOST_EXPANSIONS: u64 = 2_000_000;

pub struct Order {
    pub seed: u64,
    pub kind: Kind,
    pub strategy: Strategy,
    pub min_expansions: u64,
    pub max_expansions: Option<u64>,
    pub require_reopening: bool,
    pub forbid_ties: bool,
}

pub enum Kind {
    Puzzle { goal: Board, heuristic: Heuristic, depth: Option<usize> },
    Graph { node_count: usize },
}

pub struct Exercise {
    pub task: Task,
    /// A graph as it was drawn.
    pub sketch: Option<Sketch>,
    pub report: Report,
    /// The nodes expanded, in order; `None` where they are too many for a message.
    pub expansions: Option<Vec<TextNode>>,
}

pub fn generate(order: &Order, host: &mut dyn Host) -> Result<Exercise, Unanswered> {
    let refuse = |cause: &str| Err(Unanswered::OutOfReach(format!("no such exercise {cause}")));
    if let Some(cause) = impossibility(order) {
        return refuse(&format!("exists: {cause}"));
    }
    let mut random = Rng::with_seed(order.seed);
    let mut boards = match &order.kind {
        Kind::Puzzle { goal, heuristic, depth } => {
            Some(Boards::new(goal, *heuristic, *depth, &mut random)?)
        }
        Kind::Graph { .. } => None,
    };
    let most = order.max_expansions.unwrap_or(MOST_EXPANSIONS).min(MOST_EXPANSIONS);
    let mut cutoff = FIRST_CUTOFF.max(2 * order.min_expansions);
    let (mut attempts, mut work, mut last_miss) = (0, 0, None);

    while attempts < MOST_ATTEMPTS && work < MOST_WORK {
        attempts += 1;
        let (task, sketch) = match (&mut boards, &order.kind) {
            (_, &Kind::Graph { node_count }) => {
                let sketch = Sketch::draw(node_count, order.require_reopening, &mut random);
                (Task::Graph(sketch.graph()), Some(sketch))
            }
            (boards, _) => match boards
                .as_mut()
                .map(|it| it.next(last_miss, &mut random, host))
                .transpose()?
                .flatten()
            {
                Some(puzzle) => (Task::Puzzle(puzzle), None),
                None => return refuse("exists: every board of that depth was tried"),
            },
        };
        work += trial::setting_up_work(&task);
        match trial::run(task, order, cutoff.min(most), host)? {
            Ok(exercise) => return Ok(Exercise { sketch, ..exercise }),
            Err((miss, expanded)) => {
                work += expanded;
                last_miss = Some(miss);
                if miss == Miss::TooLong && cutoff < most {
                    cutoff += cutoff / 2;
                    boards.iter_mut().for_each(Boards::keep_last);
                }
            }
        }
    }
    refuse(&format!("was found in {attempts} attempts; try another seed, or ask for less"))
}

/// Why no problem at all can meet the order, where that is plain without a search.
fn impossibility(order: &Order) -> Option<String> {
    let Strategy { algorithm, weight, .. } = order.strategy;
    if order.require_reopening {
        let consistent =
            matches!(order.kind, Kind::Puzzle { heuristic, .. } if heuristic.is_consistent(false));
        if !order.strategy.rules().reopen {
            return Some("this strategy never reopens a node".to_owned());
        } else if algorithm == Algorithm::UniformCost || weight == Decimal::ZERO {
            return Some("a search ordered by g alone never reopens a node".to_owned());
        } else if algorithm == Algorithm::AStar && weight <= Decimal::ONE && consistent {
            return Some(
                "the heuristic is consistent, so A* never reopens a node; try INDEX_DISTANCE or a weight above 1".to_owned(),
            );
        }
    }
    match order.kind {
        Kind::Puzzle { depth: Some(depth), .. }
            if order.max_expansions.is_some_and(|most| most < depth as u64) =>
        {
            Some(format!("a path of {depth} moves takes at least {depth} expansions"))
        }
        _ => None,
    }
}
