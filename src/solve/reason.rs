//! The words that go with a result that is not a finished search's path.

use super::strategy::Algorithm;
use super::task::Task;
use super::{Job, Report};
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

pub const NO_ROOM_FOR_PATTERNS: &str = "The server has no memory to spare for the pattern databases. \
    Give it --memory 512MiB or more, or try HEURISTIC_LINEAR_CONFLICT or ALGORITHM_FASTEST.";

pub fn of(job: &Job, report: &Report) -> String {
    let (cause, remedy) = match report.limit {
        None if report.path.is_some() => return String::new(),
        None => return NO_ROUTE.to_owned(),
        Some(Limit::Expansions) => ("used all its expansions", "Raise limits.max_expansions"),
        Some(Limit::Time) => ("used all its time", "Raise limits.max_time"),
        Some(Limit::Memory) => ("needs more memory than the server can spare", "Raise --memory"),
    };
    match (job.strategy.algorithm, &job.task) {
        (Algorithm::Fastest, Task::Graph(_)) => format!("The search {cause}. {remedy}."),
        (Algorithm::Fastest, Task::Puzzle(_)) => {
            format!("The search {cause}, so a shorter path may exist. {remedy}, and any deadline.")
        }
        _ => format!("The search {cause}. {remedy}, or try ALGORITHM_FASTEST."),
    }
}
