//! How the time of a call grows with its graph.

use std::time::Instant;

use startrace::proto::{Detail, Edge, Graph, SolveRequest, solve_request};

use crate::support::{Fallible, Server, percentile, solve};

pub async fn growth() -> Fallible {
    let server = Server::start(&["--memory", "2GiB"])?;
    let client = server.client().await?;
    let mut medians = Vec::new();
    for edges in [50_000, 500_000] {
        let mut times = Vec::new();
        for search in vec![search(edges); 5] {
            let began = Instant::now();
            solve(&client, search).await?.0.path.ok_or("no path")?;
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
        medians.push(percentile(&mut times, 0.5));
    }
    let (small, large) = (medians[0], medians[1]);
    println!(
        "Graphs: 50,000 edges {small:.0} ms, 500,000 edges {large:.0} ms, {:.1} times (target: about 10)",
        large / small
    );
    Ok(())
}

/// Random edges, five to a node. The goal is so far off that every other node is expanded first.
fn search(count: usize) -> SolveRequest {
    let (mut random, nodes) = (fastrand::Rng::with_seed(1), count / 5);
    let edge = |source: usize, target: usize, cost: u32| Edge {
        source: source.to_string(),
        target: target.to_string(),
        cost: Some(cost.into()),
        label: String::new(),
    };
    let mut edges = Vec::from_iter(
        (1..count).map(|index| edge(index % nodes, random.usize(..nodes), random.u32(1..100))),
    );
    edges.push(edge(0, nodes, 1_000_000));
    let graph =
        Graph { edges, start: "0".into(), goals: vec![nodes.to_string()], ..Graph::default() };
    SolveRequest {
        problem: Some(solve_request::Problem::Graph(graph)),
        detail: Detail::Progress.into(),
        ..SolveRequest::default()
    }
}
