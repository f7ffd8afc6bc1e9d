//! `startrace describe`: a problem as the server reads it.

use super::exit::{Exit, Failure};
use super::language::tr;
use super::output::Screen;
use super::query::Query;
use super::{domain, report};
use crate::proto::{DescribeRequest, DescribeResponse};

pub(crate) const AFTER_HELP: &str = "\
Examples:
  startrace describe --graph roads.txt --estimates distances.txt --start Arad --goal Bucharest
  startrace describe --grid maze.txt
  startrace describe 283164705 --goal snail --json

Exit codes: 0 read, 2 bad input, 4 server or connection failure";

pub(crate) async fn run(query: &Query) -> Result<Exit, Failure> {
    let request = DescribeRequest { problem: query.problem()?, summary_only: false };
    query
        .ask(request, async |server, request| server.search().describe(request).await, text)
        .await?;
    Ok(Exit::Solved)
}

fn text(response: &DescribeResponse, screen: Screen) -> String {
    let Some((domain, started)) = domain::described(response) else { return String::new() };
    let heuristic =
        domain.heuristic(&started).map(|name| screen.labelled(&tr!("label-with"), &name));
    domain.heading(&started, screen)
        + &heuristic.unwrap_or_default()
        + &report::saved_strategy(response.strategy)
        + &domain.sheet(screen)
}
