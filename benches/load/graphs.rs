//! Large graphs: how the time of a call grows, and a road map that comes as text.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Instant;

use startrace::proto::{Detail, Edge, Graph, SolveRequest, solve_request};

use crate::support::{Client, Fallible, Server, percentile, solve};

/// Each round has its own, since a server does not read a graph twice.
pub async fn new_server() -> Fallible<(Server, Client)> {
    let server = Server::start(&["--memory", "2GiB"])?;
    let client = server.client().await?;
    Ok((server, client))
}

pub async fn growth() -> Fallible {
    let mut medians = Vec::new();
    for edges in [50_000, 500_000] {
        let mut times = Vec::new();
        for search in vec![search(edges); 5] {
            let (_server, client) = new_server().await?;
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

/// Each call reads the whole text and searches it from corner to corner, with and without positions.
pub async fn road_map() -> Fallible {
    let (text, positions, goal) = roads(730_000);
    for (name, node_text) in [("no h", ""), ("h from positions", &positions)] {
        let (mut ours, mut theirs, mut peak_kibibytes) = (Vec::new(), Vec::new(), 0.0);
        for _ in 0..5 {
            let (server, client) = new_server().await?;
            let (start, goals) = ("0".into(), vec![goal.clone()]);
            let graph = Graph {
                text: text.clone(),
                node_text: node_text.into(),
                start,
                goals,
                ..Graph::default()
            };
            let search = SolveRequest {
                problem: Some(solve_request::Problem::Graph(graph)),
                detail: Detail::Progress.into(),
                ..SolveRequest::default()
            };
            let began = Instant::now();
            let result = solve(&client, search).await?.0;
            ours.push(began.elapsed().as_secs_f64());
            peak_kibibytes = server.status("VmHWM")?;
            let began = Instant::now();
            let cost = peer(&text, node_text, &goal).ok_or("the peer found no path")?;
            theirs.push(began.elapsed().as_secs_f64());
            assert!(result.proven_optimal() && result.lower_bound() == cost as f64);
        }
        println!(
            "Roads, 730,000 edges as text, {name}: {:.2} s and {:.0} MB (targets: 1 s, 300 MB); peer {:.2} s",
            percentile(&mut ours, 0.5),
            peak_kibibytes * 1024.0 / 1e6,
            percentile(&mut theirs, 0.5),
        );
    }
    Ok(())
}

/// Crossings 100 apart, with most of the roads between neighbours, each up to half as long again.
pub fn roads(count: usize) -> (String, String, String) {
    const WIDTH: usize = 500;
    let (mut random, mut text, mut positions) =
        (fastrand::Rng::with_seed(1), String::new(), String::new());
    let (mut node, mut edges) = (0, 0);
    while edges < count {
        let (x, y) = (node % WIDTH, node / WIDTH);
        _ = writeln!(positions, "{node} {} {}", 100 * x, 100 * y);
        let left = (x > 0 && (y == 0 || random.bool())).then(|| node - 1);
        for other in left.into_iter().chain(node.checked_sub(WIDTH)) {
            let cost = random.u32(100..150);
            _ = writeln!(text, "{node} {other} {cost}\n{other} {node} {cost}");
            edges += 2;
        }
        node += 1;
    }
    (text, positions, (node - 1).to_string())
}

/// The `pathfinding` crate, after the plainest reading that this one file allows.
fn peer(text: &str, positions: &str, goal: &str) -> Option<u64> {
    let (mut numbers, mut arcs) = (HashMap::new(), Vec::<Vec<(usize, u64)>>::new());
    for line in text.lines() {
        let mut fields = line.split(' ');
        let [source, target] = [fields.next()?, fields.next()?].map(|name| {
            *numbers.entry(name).or_insert_with(|| (arcs.push(Vec::new()), arcs.len() - 1).1)
        });
        arcs[source].push((target, fields.next()?.parse().ok()?));
    }
    let mut places = vec![[0.0_f64; 2]; arcs.len()];
    for line in positions.lines() {
        let mut fields = line.split(' ');
        let node = numbers[fields.next()?];
        places[node] = [fields.next()?.parse().ok()?, fields.next()?.parse().ok()?];
    }
    let (goal, [x, y]) = (numbers[goal], places[numbers[goal]]);
    let h = |&node: &usize| (places[node][0] - x).hypot(places[node][1] - y) as u64;
    let successors = |&node: &usize| arcs[node].iter().copied();
    pathfinding::prelude::astar(&numbers["0"], successors, h, |&node| node == goal)
        .map(|(_, cost)| cost)
}
