//! True distances, by the same means as FindPath.

use super::Unanswered;
use crate::graph::Graph;
use crate::puzzle::Puzzle;
use crate::puzzle::board::Board;
use crate::puzzle::heuristic::Heuristic;
use crate::search::decimal::Decimal;
use crate::search::observer::Stop;
use crate::solve::fastest::{self, Question};
use crate::solve::host::{Host, Progress};

/// By node; `None` where no goal can be reached.
pub fn graph_distances(graph: &Graph, host: &mut dyn Host) -> Result<Vec<Option<Decimal>>, Stop> {
    graph.distances(|| host.checkpoint(&Progress::default()))
}

/// For a board that can reach the goal.
pub fn distance(board: &Board, goal: &Board, host: &mut dyn Host) -> Result<usize, Unanswered> {
    ask(board, goal, None, host).map(|length| length.expect("a proof with no target has a path"))
}

/// Whether `board` is `moves` from the goal, given that it is no nearer. Saying no is much cheaper
/// than finding how far it is.
pub fn is_within(
    board: &Board,
    goal: &Board,
    moves: usize,
    host: &mut dyn Host,
) -> Result<bool, Unanswered> {
    Ok(ask(board, goal, Some(moves as u32), host)? == Some(moves))
}

fn ask(
    board: &Board,
    goal: &Board,
    target: Option<u32>,
    host: &mut dyn Host,
) -> Result<Option<usize>, Unanswered> {
    // Many short searches in a row would otherwise never reach a checkpoint.
    host.checkpoint(&Progress::default())?;
    let puzzle = Puzzle::new(board.clone(), goal.clone(), Heuristic::Manhattan);
    let report = fastest::solve(&puzzle, Question { max_expansions: None, target }, host)?;
    let length = report.path.map(|path| path.len());
    let (Some(limit), Some(bound), Some(length)) = (report.limit, report.lower_bound, length)
    else {
        return Ok(length);
    };
    let resource = super::resource(limit);
    Err(Unanswered::OutOfReach(format!(
        "the exact distance is out of reach: in the {resource} allowed it was only narrowed to between \
         {bound} and {length} moves. FindPath gives the best path known"
    )))
}
