//! A puzzle with the queries of SolveMany.

use super::{check_heuristic, read_board, read_from, read_start, side};
use crate::proto;
use crate::puzzle::{Puzzle, PuzzleDomain, parse, widen};
use crate::service::bulk::Bulk;
use crate::service::domain::query::{self, Reader};
use crate::service::failure::Failure;
use crate::service::runner::Series;
use crate::solve::host::Host;
use crate::solve::notation::Notation;
use crate::text::{Message, message};

pub(crate) fn read(
    message: &proto::Puzzle,
    messages: &[proto::Query],
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<Series<PuzzleDomain>, Failure> {
    let has_start = !message.start.is_empty();
    let first = match has_start {
        true => read_start(message)?,
        false => read_board(
            "queries[0].start",
            &messages[0].start,
            side("puzzle.width", message.width)?,
        )?,
    };
    let domain = read_from(first, message, bulk, host)?;
    let puzzle = &domain.puzzle;
    let reader = Reader {
        start: has_start.then(|| widen(&puzzle.start)),
        goals: [widen(&puzzle.goal)].into(),
        read_start: &|text| domain.read_state(text),
        read_goals: &|text| read_goal(text, puzzle).map(|goal| vec![goal]),
    };
    // The size of a request says little of its boards', since a goal may be a name.
    let board_bytes = size_of_val(&*reader.goals[0]);
    let (mut queries, mut bytes) = (Vec::with_capacity(messages.len()), 0);
    for (index, message) in messages.iter().enumerate() {
        if message.goals.len() > 1 {
            return Err(query::refuse(index, "goals", message!("only-one-goal")));
        }
        bytes += (1 + message.goals.len()) * board_bytes;
        host.hold(bytes)?;
        queries.push(reader.read(index, message)?);
    }
    Ok(Series { domain, queries })
}

fn read_goal(text: &str, puzzle: &Puzzle) -> Result<Box<[u16]>, Message> {
    let goal = parse::goal(text, puzzle.start.shape).map_err(|error| error.0)?;
    check_heuristic(puzzle.heuristic, &goal)?;
    if puzzle.estimates.as_ref().is_some_and(|estimates| !estimates.covers(&goal)) {
        return Err(message!("goal-of-other-parity"));
    }
    Ok(widen(&goal))
}
