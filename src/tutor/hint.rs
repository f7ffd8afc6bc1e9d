//! Rates each move from the start.

use super::{Unanswered, moves, oracle};
use crate::graph::Graph;
use crate::puzzle::Puzzle;
use crate::search::decimal::Decimal;
use crate::solve::host::{Host, Progress};
use crate::solve::reason;
use crate::solve::task::Task;

pub struct Hint {
    /// `None` where there is no path.
    pub distance: Option<Decimal>,
    /// Best first, and otherwise in the problem's order.
    pub moves: Vec<RatedMove>,
    pub explanation: String,
}

pub struct RatedMove {
    pub name: String,
    pub state: String,
    /// The cost of a shortest path that begins with this move.
    pub total_cost: Option<Decimal>,
}

pub fn hint(task: &Task, host: &mut dyn Host) -> Result<Hint, Unanswered> {
    match task {
        Task::Puzzle(puzzle) => of_puzzle(puzzle, host),
        Task::Graph(graph) => of_graph(graph, host),
    }
}

fn of_puzzle(puzzle: &Puzzle, host: &mut dyn Host) -> Result<Hint, Unanswered> {
    let Puzzle { start, goal, move_order, .. } = puzzle;
    let distance =
        start.can_reach(goal).then(|| oracle::distance(start, goal, host)).transpose()?;
    host.extend_time();
    let (mut rated, mut advice) = (Vec::new(), Vec::new());
    for &direction in move_order {
        let mut board = start.clone();
        let Some(tile) = board.slide(direction) else { continue };
        // A move leads one nearer or one further, never level.
        let total = match distance {
            Some(distance @ 1..) if oracle::is_within(&board, goal, distance - 1, host)? => {
                advice.push(format!("{} (tile {tile} slides)", direction.word()));
                Some(distance)
            }
            distance => distance.map(|distance| distance + 2),
        };
        let total_cost = total.map(|total| Decimal::whole(total as u32));
        rated.push(RatedMove {
            name: direction.letter().to_owned(),
            state: board.text(),
            total_cost,
        });
    }
    let explanation = match distance {
        None => reason::wrong_parity(puzzle),
        Some(0) => "The board is already solved.".to_owned(),
        Some(distance) => {
            format!("The goal is {} away. Move the blank {}.", moves(distance), advice.join(" or "))
        }
    };
    let distance = distance.map(|distance| Decimal::whole(distance as u32));
    Ok(Hint { distance, moves: best_first(rated), explanation })
}

fn of_graph(graph: &Graph, host: &mut dyn Host) -> Result<Hint, Unanswered> {
    let (mut ranks, mut settled) = (vec![0u32; graph.nodes().len()], 0);
    let visit = |node| (ranks[node], settled) = (settled, settled + 1);
    let distances = graph.settle(visit, || host.checkpoint(&Progress::default()))?;
    let distance = distances[graph.start as usize];
    // Moves that cost nothing can tie with the best and lead round in a circle. Those that do
    // not lead to a node that was settled earlier go last, so that following hints reaches a goal.
    let mut ways: Vec<_> = graph.moves_from(graph.start).collect();
    ways.sort_by_key(|&via| {
        let arc = graph.arc(via);
        arc.cost == Decimal::ZERO && ranks[arc.target as usize] >= ranks[graph.start as usize]
    });
    let rate = |via| {
        let arc = graph.arc(via);
        RatedMove {
            name: graph.move_name(via).to_owned(),
            state: graph.name(arc.target).to_owned(),
            total_cost: distances[arc.target as usize].map(|rest| arc.cost + rest),
        }
    };
    let moves = best_first(ways.into_iter().map(rate).collect());
    let explanation = match distance {
        None => reason::NO_ROUTE.to_owned(),
        Some(_) if graph.is_goal[graph.start as usize] => "The start is a goal.".to_owned(),
        Some(cost) => {
            let RatedMove { name, state, .. } = &moves[0];
            let edge = if name == state { String::new() } else { format!(" by {name}") };
            format!("A shortest path costs {cost}. Go to {state}{edge}.")
        }
    };
    Ok(Hint { distance, moves, explanation })
}

fn best_first(mut moves: Vec<RatedMove>) -> Vec<RatedMove> {
    moves.sort_by_key(|rated| (rated.total_cost.is_none(), rated.total_cost));
    moves
}
