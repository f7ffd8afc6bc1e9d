//! The strategy that a problem's file names, for a command that needs it before its call.

use super::connection::Connection;
use super::exit::Failure;
use super::flags::ProblemFlags;
use super::{call, domain};
use crate::proto::Strategy;
use crate::proto::solve_request::Problem;

/// It holds only in a request that names no algorithm.
pub async fn fetch(
    connection: &Connection,
    problem: &Problem,
    flags: &ProblemFlags,
    asked: Option<Strategy>,
) -> Result<Option<Strategy>, Failure> {
    if asked.unwrap_or_default().algorithm != 0 || !domain::of(problem).may_name_strategy() {
        return Ok(None);
    }
    let response = call::describe(connection, problem.clone());
    Ok(response.await.map_err(|failure| domain::locate(failure, flags))?.strategy)
}

pub fn merged(saved: Option<Strategy>, asked: Option<Strategy>) -> Strategy {
    saved.unwrap_or_default().overridden_by(asked.unwrap_or_default())
}
