//! The strategy that a problem's file names.

use super::connection::Connection;
use super::exit::Failure;
use super::flags::ProblemFlags;
use super::{call, domain};
use crate::proto::Strategy;
use crate::proto::solve_request::Problem;

/// Asks the server for the strategy that a problem's file names, for a command that needs it before
/// its main call. A request that names an algorithm ignores that strategy.
pub(crate) async fn fetch(
    connection: &Connection,
    problem: &Problem,
    flags: &ProblemFlags,
    asked: Option<Strategy>,
) -> Result<Option<Strategy>, Failure> {
    if asked.unwrap_or_default().algorithm != 0 || !domain::of(problem).may_name_strategy() {
        return Ok(None);
    }
    let response = call::summarise(connection, problem.clone());
    Ok(response.await.map_err(|failure| domain::locate(failure, flags))?.strategy)
}

/// The saved strategy, with the fields that were asked for set over it.
pub(crate) fn merged(saved: Option<Strategy>, asked: Option<Strategy>) -> Strategy {
    saved.unwrap_or_default().overridden_by(asked.unwrap_or_default())
}
