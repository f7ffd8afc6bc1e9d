//! `--heuristic-command`: the server lists the boards, and the user's program gives each an h.

mod command;
mod process;

use super::call;
use super::connection::Connection;
use super::domain;
use super::exit::Failure;
use super::flags::{ProblemFlags, refuse};
use crate::proto::solve_request::Problem;
use crate::proto::{ListStatesRequest, Puzzle};
use crate::text::message;

/// Gives the problem the estimates of the command, if there is one.
pub(crate) async fn apply(
    problem: &mut Problem,
    flags: &ProblemFlags,
    connection: &Connection,
) -> Result<(), Failure> {
    if flags.heuristic_command.len() > 1 {
        return Err(Failure::bad_input(message!("heuristic-command-twice")));
    }
    if !flags.heuristic_command.is_empty() {
        refuse(
            message!("subject-flag", flag = "--heuristic-command"),
            &[("--count-blank", flags.count_blank == Some(true))],
        )?;
    }
    if let Some(estimated) = problems(problem, flags, connection).await?.pop() {
        *problem = estimated;
    }
    Ok(())
}

/// The problem under each command's heuristic.
pub(crate) async fn problems(
    problem: &Problem,
    flags: &ProblemFlags,
    connection: &Connection,
) -> Result<Vec<Problem>, Failure> {
    let (Problem::Puzzle(puzzle), [_, ..]) = (problem, &flags.heuristic_command[..]) else {
        return Ok(Vec::new());
    };
    let plain = puzzle.without_heuristic();
    let request = ListStatesRequest { puzzle: Some(plain.clone()), ..Default::default() };
    let listed = call::list_states(connection, &request).await.map_err(|failure| {
        domain::locate(failure.blame_flag("puzzle", "--heuristic-command"), flags)
    })?;
    let boards = Vec::from_iter(listed.layers.into_iter().flat_map(|layer| layer.states));
    let estimate = |line: &String| {
        let values = command::run(line, &boards, &listed.goal, flags.heuristic_timeout).map_err(
            |cause| Failure::bad_input(message!("heuristic-command-failed", line, cause)),
        )?;
        let estimates = boards.iter().cloned().zip(values).collect();
        Ok(Problem::Puzzle(Puzzle { estimates, ..plain.clone() }))
    };
    flags.heuristic_command.iter().map(estimate).collect()
}
