//! Times searches of grid maps through SolveMany, and measures their memory.

mod maps;

use std::path::Path;
use std::time::Instant;

use serde_json::json;
use startrace::proto::SolveManyRequest;

use crate::peer;
use crate::support::{Client, Fallible, Server, request, solve};
use maps::{Point, Query, Scenario};

const ALGORITHMS: [&str; 2] = ["A_STAR", "FASTEST"];

pub async fn against_peer(folder: Option<&Path>) -> Fallible {
    let mut scenarios = folder.map_or_else(|| Ok(maps::seeded()), maps::read)?;
    let server = Server::start(&["--cores", "1"])?;
    let mut products = [1.0; 2];
    for scenario in &mut scenarios {
        // The peer takes only queries that have a path.
        let (_, costs) = solve_many(&mut server.client().await?, scenario, "FASTEST").await?;
        let mut costs = costs.into_iter();
        scenario.queries.retain(|query| costs.next().flatten().or(query.length).is_some());
        let (total, theirs) = run_peer(scenario)?;
        // A connection would not outlive the peer's run, in which nothing answers the server's pings.
        let mut client = server.client().await?;
        print!("{}, {} queries: peer {theirs:.2} s", scenario.name, scenario.queries.len());
        for (algorithm, product) in ALGORITHMS.into_iter().zip(&mut products) {
            let (ours, costs) = solve_many(&mut client, scenario, algorithm).await?;
            let costs = costs.into_iter().collect::<Option<Vec<_>>>().ok_or("a path is missing")?;
            // A scenario's lengths have six digits or more.
            let agree = |cost: f64, other: f64| (cost - other).abs() <= 6e-6 * cost;
            assert!(costs.len() == scenario.queries.len() && agree(costs.iter().sum(), total));
            for (cost, query) in costs.into_iter().zip(&scenario.queries) {
                assert!(
                    query.length.is_none_or(|length| agree(cost, length)),
                    "{cost} for {query:?}"
                );
            }
            *product *= theirs / ours;
            print!("; {algorithm} {ours:.3} s, {:.1} times as fast", theirs / ours);
        }
        println!();
    }
    let [a_star, fastest] = products.map(|product| product.powf(1.0 / scenarios.len() as f64));
    println!(
        "Grids, geometric means: A* {a_star:.1} and FASTEST {fastest:.0} times as fast; every length agrees"
    );
    Ok(())
}

/// Returns the sum of the peer's path lengths, and its seconds.
fn run_peer(scenario: &Scenario) -> Fallible<(f64, f64)> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, &scenario.map)?;
    let lines = scenario
        .queries
        .iter()
        .map(|Query { start: (x, y), goal: (to_x, to_y), .. }| format!("{x} {y} {to_x} {to_y}\n"));
    peer::run("grid", &[file.path().display().to_string()], &String::from_iter(lines))
}

fn cell_name((x, y): Point) -> String {
    format!("{x},{y}")
}

/// Returns the seconds from sending the map to receiving the last result, and each query's cost.
async fn solve_many(
    client: &mut Client,
    scenario: &Scenario,
    algorithm: &str,
) -> Fallible<(f64, Vec<Option<f64>>)> {
    let queries = scenario
        .queries
        .iter()
        .map(|query| json!({"start": cell_name(query.start), "goals": [cell_name(query.goal)]}));
    let request: SolveManyRequest = serde_json::from_value(json!({
        "grid": {"map": scenario.map},
        "strategy": {"algorithm": format!("ALGORITHM_{algorithm}")},
        "queries": Vec::from_iter(queries),
        "costsOnly": true,
    }))?;
    let (began, mut costs) = (Instant::now(), Vec::new());
    let mut stream = client.solve_many(request).await?.into_inner();
    while let Some(response) = stream.message().await? {
        costs.extend(response.results.iter().map(|result| result.path.as_ref()?.cost));
    }
    Ok((began.elapsed().as_secs_f64(), costs))
}

/// Measures the server's peak memory on the largest map. The goal is walled in, so that a search
/// visits every cell. The walls make nearly the most jump points for which FASTEST still uses jump
/// point search.
pub async fn memory() -> Fallible {
    const SIDE: usize = 4000;
    let mut random = fastrand::Rng::with_seed(1);
    let map = maps::draw(SIDE, |x, y| match (x.min(y), x.max(y)) {
        (_, ..3) => false,
        (3998.., _) => x.min(y) == 3998,
        _ => random.u8(..12) == 0,
    });
    for algorithm in ["A_STAR", "FASTEST", "UNIFORM_COST", "BREADTH_FIRST", "DEPTH_FIRST"] {
        let server = Server::start(&[])?;
        let request = request(json!({
            "grid": {"map": map, "start": "0,0", "goals": ["3999,3999"]},
            "strategy": {"algorithm": format!("ALGORITHM_{algorithm}")},
            "detail": "DETAIL_PROGRESS",
        }));
        let began = Instant::now();
        let (result, _) = solve(&server.client().await?, request).await?;
        let bytes = server.status("VmHWM")? * 1024.0 / (SIDE * SIDE) as f64;
        println!(
            "{SIDE}x{SIDE}, {algorithm}: {bytes:.1} bytes a cell at the server's peak; {:?} in {:.1?}, after {} expansions",
            result.outcome(),
            began.elapsed(),
            result.statistics.unwrap_or_default().expanded_count()
        );
    }
    Ok(())
}
