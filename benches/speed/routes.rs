//! The ways to ask for many routes on one map or graph, and what each costs the server.

use serde_json::{Value, from_value, json};
use startrace::proto::{FindPathRequest, Query, SolveManyRequest, find_path_request};

use crate::support::{Fallible, Server};

/// How the routes are asked for.
#[derive(Clone)]
pub enum Calls {
    /// One SolveMany, with this strategy.
    Series { strategy: Value, costs_only: bool },
    /// A FindPath for each route.
    Single,
}

impl Calls {
    pub fn series(algorithm: &str, costs_only: bool) -> Self {
        Self::Series {
            strategy: json!({"algorithm": format!("ALGORITHM_{algorithm}")}),
            costs_only,
        }
    }
}

pub struct Run {
    /// The processor time of a new server, from its first request to its last response.
    pub seconds: f64,
    /// Each route's cost, if it has a path.
    pub costs: Vec<Option<f64>>,
    pub expanded: i64,
}

/// `problem` has a request's one field for the map or the graph.
pub async fn run(problem: &Value, routes: &[[String; 2]], calls: &Calls) -> Fallible<Run> {
    let server = Server::start(&["--cores", "1"])?;
    let mut client = server.client().await?;
    let (before, mut results) = (server.processor_seconds()?, Vec::new());
    let mut keep = |result: startrace::proto::SearchResult| {
        let expanded = result.statistics.unwrap_or_default().expanded_count();
        results.push((result.path.and_then(|path| path.cost), expanded));
    };
    match calls {
        Calls::Series { strategy, costs_only } => {
            let query = |[start, goal]: &[String; 2]| Query {
                start: start.clone(),
                goals: vec![goal.clone()],
            };
            let request = SolveManyRequest {
                strategy: from_value(strategy.clone())?,
                queries: routes.iter().map(query).collect(),
                costs_only: *costs_only,
                ..from_value(problem.clone())?
            };
            let mut stream = client.solve_many(request).await?.into_inner();
            while let Some(response) = stream.message().await? {
                response.results.into_iter().for_each(&mut keep);
            }
        }
        Calls::Single => {
            let mut request: FindPathRequest = from_value(problem.clone())?;
            for [start, goal] in routes {
                let ends = (start.clone(), vec![goal.clone()]);
                match &mut request.problem {
                    Some(find_path_request::Problem::Grid(grid)) => (grid.start, grid.goals) = ends,
                    Some(find_path_request::Problem::Graph(graph)) => {
                        (graph.start, graph.goals) = ends
                    }
                    _ => return Err("routes need a map or a graph".into()),
                }
                keep(
                    client
                        .find_path(request.clone())
                        .await?
                        .into_inner()
                        .result
                        .ok_or("no result")?,
                );
            }
        }
    }
    let seconds = server.processor_seconds()? - before;
    let (costs, counts): (_, Vec<_>) = results.into_iter().unzip();
    Ok(Run { seconds, costs, expanded: counts.iter().sum() })
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    values.iter().product::<f64>().powf(1.0 / values.len() as f64)
}
