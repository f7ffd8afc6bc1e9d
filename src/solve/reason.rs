//! The words that go with a result that is not a path.

use super::Job;
use super::task::Task;
use crate::puzzle::Puzzle;
use crate::puzzle::goal::NamedGoal;
use crate::search::observer::Limit;

pub fn wrong_parity(Puzzle { start, .. }: &Puzzle) -> String {
    let reachable: Vec<String> = NamedGoal::ALL
        .into_iter()
        .filter(|goal| start.can_reach(&goal.board(start.shape)))
        .map(|goal| format!("\"{}\"", goal.name()))
        .collect();
    let cause = "The board and the goal differ in parity, so no moves lead from one to the other.";
    match reachable.as_slice() {
        [] => format!("{cause} Swapping any two tiles would make it solvable."),
        names => format!("{cause} The board can reach the goal {}.", names.join(" or ")),
    }
}

pub const NO_ROUTE: &str = "No edges lead from the start to a goal.";

pub fn limit_reached(job: &Job, limit: Limit) -> String {
    let cause = match limit {
        Limit::Expansions => "The search used all of limits.max_expansions. Raise it",
        Limit::Time => "The search used all of limits.max_time. Raise it",
        Limit::Memory => "The search needs more memory than the server can spare. Give it more",
    };
    let advice = match job.task {
        Task::Puzzle(_) => "try a stronger heuristic or a weight above 1",
        Task::Graph(_) => "try uniform cost, which never reopens a node",
    };
    format!("{cause}, or {advice}.")
}
