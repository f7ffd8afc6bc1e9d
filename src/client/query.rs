//! The flags and the call of a command that asks one question about a problem, such as `hint`.

use clap::Args;
use serde::Serialize;

use super::call::{self, Rpc};
use super::connection::{Connection, ConnectionFlags};
use super::exit::Failure;
use super::flags::{FormatFlags, ProblemFlags};
use super::output::Screen;
use super::{domain, own_heuristic};
use crate::proto::HasProblem;
use crate::proto::solve_request::Problem;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Query {
    #[command(flatten)]
    pub problem: ProblemFlags,

    #[command(flatten)]
    pub format: FormatFlags,

    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Query {
    /// The problem, as the field of any request.
    pub(crate) fn problem<Field: From<Problem>>(&self) -> Result<Option<Field>, Failure> {
        Ok(Some(domain::problem(&self.problem, self.problem.saved_request()?.problem)?.into()))
    }

    pub(crate) async fn connect(&self) -> Result<Connection, Failure> {
        self.connection.connect().await
    }

    /// Makes the call, and prints its response.
    pub(crate) async fn ask<Request: prost::Message + Clone + HasProblem, Response: Serialize>(
        &self,
        request: Request,
        rpc: impl Rpc<Request, Response>,
        as_text: impl FnOnce(&Response, Screen) -> String,
    ) -> Result<Response, Failure> {
        self.ask_on(&self.connect().await?, request, rpc, as_text).await
    }

    /// Like `ask`, on a connection that is already open.
    pub(crate) async fn ask_on<
        Request: prost::Message + Clone + HasProblem,
        Response: Serialize,
    >(
        &self,
        connection: &Connection,
        mut request: Request,
        rpc: impl Rpc<Request, Response>,
        as_text: impl FnOnce(&Response, Screen) -> String,
    ) -> Result<Response, Failure> {
        if let Some(mut problem) = request.take_problem() {
            own_heuristic::apply(&mut problem, &self.problem, connection).await?;
            request.set_problem(problem);
        }
        let response = call::unary(connection, &request, rpc).await;
        let response = response.map_err(|failure| domain::locate(failure, &self.problem))?;
        self.format.print(&response, as_text)?;
        Ok(response)
    }
}
