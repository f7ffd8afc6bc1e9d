//! Many searches in one call.

use std::time::Instant;

use startrace::proto::solve_many_request::Problem;
use startrace::proto::{Edge, Graph, ListStatesRequest, Puzzle, Query, SolveManyRequest};
use startrace::puzzle::board::Board;
use startrace::puzzle::parse;

use crate::support::{Client, Fallible, Server};

const BOARDS: usize = 600;
const ROUNDS: usize = 3;

/// What a tile adds to h, from its distances across and down.
type Term = fn(f64, f64) -> f64;

pub async fn own_heuristics() -> Fallible {
    let server = Server::start(&[])?;
    let mut client = server.client().await?;
    let listed = client.list_states(ListStatesRequest::default()).await?.into_inner();
    let layers = listed.layers.iter();
    let all = Vec::from_iter(
        layers.flat_map(|layer| layer.states.iter().map(|state| (state, layer.depth()))),
    );
    let mut random = fastrand::Rng::with_seed(1);
    let shuffled = Vec::from_iter((0..BOARDS).map(|_| all[random.usize(..all.len())]));
    let query = |&(start, _): &(&String, i32)| Query { start: start.clone(), goals: Vec::new() };
    let goal = parse::board(&listed.goal, None).map_err(|error| error.0.english())?;

    println!("{BOARDS} shuffled 8-puzzles with a student's estimates, in one call (target: 3 s)");
    let terms: [(&str, Term); 3] = [
        ("Manhattan", |across, down| across + down),
        ("Euclidean", f64::hypot),
        ("misplaced", |across, down| f64::from(across + down > 0.0)),
    ];
    for (name, term) in terms {
        let estimate = |&(board, _): &(&String, i32)| {
            Ok((
                board.clone(),
                estimate(
                    &parse::board(board, None).map_err(|error| error.0.english())?,
                    &goal,
                    term,
                ),
            ))
        };
        let estimates = all.iter().map(estimate).collect::<Fallible<_>>()?;
        let request = SolveManyRequest {
            problem: Some(Problem::Puzzle(Puzzle { estimates, ..Puzzle::default() })),
            queries: shuffled.iter().map(query).collect(),
            ..SolveManyRequest::default()
        };
        let costs = Vec::from_iter(shuffled.iter().map(|&(_, depth)| f64::from(depth)));
        let (seconds, expanded) = measure(&mut client, &request, &costs).await?;
        println!("  {name}: {seconds:.2} s, {expanded} expansions");
    }
    Ok(())
}

/// What a query costs beside its search.
pub async fn short_queries() -> Fallible {
    const NODES: usize = 200_000;
    let server = Server::start(&["--cores", "1"])?;
    let mut client = server.client().await?;
    let edge = |node: usize| Edge {
        source: node.to_string(),
        target: (node + 1).to_string(),
        ..Edge::default()
    };
    let graph = Graph { edges: (0..NODES).map(edge).collect(), ..Graph::default() };
    let query =
        |edge: &Edge| Query { start: edge.source.clone(), goals: vec![edge.target.clone()] };
    let request = SolveManyRequest {
        queries: graph.edges.iter().map(query).collect(),
        problem: Some(Problem::Graph(graph)),
        costs_only: true,
        ..SolveManyRequest::default()
    };
    let (seconds, _) = measure(&mut client, &request, &vec![1.0; NODES]).await?;
    let each = seconds * 1e6 / NODES as f64;
    println!(
        "{NODES} queries of one move on a graph of as many edges: {seconds:.2} s, {each:.1} µs each"
    );
    Ok(())
}

fn estimate(board: &Board, goal: &Board, term: Term) -> f64 {
    let shape = goal.shape;
    let journeys = board.places().into_iter().zip(goal.places()).skip(1);
    let terms = journeys.map(|(cell, home)| {
        let across = shape.column(cell).abs_diff(shape.column(home));
        term(across as f64, shape.row(cell).abs_diff(shape.row(home)) as f64)
    });
    terms.sum()
}

/// The median time from the sending to the last result, and the expansions. The paths must have `costs`.
async fn measure(
    client: &mut Client,
    request: &SolveManyRequest,
    costs: &[f64],
) -> Fallible<(f64, i64)> {
    let (mut times, mut expanded) = (Vec::new(), 0);
    for request in vec![request.clone(); ROUNDS] {
        let (began, mut results) = (Instant::now(), Vec::new());
        let mut stream = client.solve_many(request).await?.into_inner();
        while let Some(response) = stream.message().await? {
            results.extend(response.results);
        }
        times.push(began.elapsed().as_secs_f64());
        if !results
            .iter()
            .map(|result| result.path.as_ref()?.cost)
            .eq(costs.iter().copied().map(Some))
        {
            return Err("a path is missing, or is not shortest".into());
        }
        expanded = results.iter().flat_map(|result| result.statistics?.expanded_count).sum();
    }
    Ok((crate::support::percentile(&mut times, 0.5), expanded))
}
