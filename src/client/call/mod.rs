//! A Solve call, carried on to its result over as many streams as that takes.

mod retry;
mod splice;
mod unary;

use std::time::{Duration, Instant};

use tonic::Status;

use super::connection::Connection;
use super::exit::Failure;
use super::output::View;
use crate::proto::solve_response::Update;
use crate::proto::{SearchResult, SolveRequest};
use retry::Retries;
use splice::Splice;
pub use unary::ask;

/// Shows each response on the way, as if all had come in one stream.
pub async fn solve(
    connection: &Connection,
    request: SolveRequest,
    view: &mut dyn View,
) -> Result<SearchResult, Failure> {
    let mut splice = Splice::new(request);
    let mut retries = Retries::new(connection);
    loop {
        let began = Instant::now();
        let (status, time_lost) = match connection.client().solve(splice.request()).await {
            Err(status) => (status, began.elapsed()),
            Ok(mut responses) => loop {
                let mut response = match responses.get_mut().message().await {
                    Ok(Some(response)) => response,
                    Ok(None) => break (Status::ok(""), Duration::ZERO),
                    Err(status) => break (status, Duration::ZERO),
                };
                connection.has_answered.set(true);
                if !splice.admit(&mut response) {
                    continue;
                }
                view.show(&response).map_err(Failure::writing)?;
                match response.update {
                    Some(Update::Result(result)) => return Ok(result),
                    Some(Update::Trace(_) | Update::BetterPath(_)) => {
                        retries = Retries::new(connection);
                    }
                    _ => {}
                }
            },
        };
        retries.pause(&status, time_lost, |note| view.note(note)).await?;
    }
}
