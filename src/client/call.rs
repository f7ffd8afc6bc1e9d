//! The calls that end in a result.

use std::io;

use super::connection::Connection;
use super::exit::Failure;
use crate::proto::solve_response::Update;
use crate::proto::{FindPathRequest, SearchResult, SolveRequest, SolveResponse};

/// Reads the stream to its end, and shows each response on the way.
pub async fn solve(
    connection: &Connection,
    request: SolveRequest,
    mut show: impl FnMut(&SolveResponse) -> io::Result<()>,
) -> Result<SearchResult, Failure> {
    let refusal = |status| connection.refusal(&status);
    let mut responses = connection.client().solve(request).await.map_err(refusal)?.into_inner();
    while let Some(response) = responses.message().await.map_err(refusal)? {
        show(&response).map_err(Failure::writing)?;
        if let Some(Update::Result(result)) = response.update {
            return Ok(result);
        }
    }
    Err(connection.fault("ended the stream without a result"))
}

pub async fn find_path(
    connection: &Connection,
    request: FindPathRequest,
) -> Result<SearchResult, Failure> {
    let response = connection.client().find_path(request).await;
    let result = response.map_err(|status| connection.refusal(&status))?.into_inner().result;
    result.ok_or_else(|| connection.fault("answered without a result"))
}
