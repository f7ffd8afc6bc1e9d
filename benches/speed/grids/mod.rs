//! Times searches of grid maps, and measures their memory.

mod maps;

use std::path::Path;
use std::time::Instant;

use serde_json::json;

pub use maps::draw;

use crate::peer;
use crate::routes::{self, Calls, Run, geometric_mean};
use crate::support::{Fallible, Server, request, solve};
use maps::{Query, Scenario};

pub async fn against_peer(folder: Option<&Path>) -> Fallible {
    let rows = [
        ("A*", Calls::series("A_STAR", true)),
        ("FASTEST", Calls::series("FASTEST", true)),
        ("with whole paths", Calls::series("FASTEST", false)),
        ("a FindPath each", Calls::Single),
    ];
    let mut ratios = vec![Vec::new(); rows.len()];
    for mut scenario in folder.map_or_else(|| Ok(maps::seeded()), maps::read)? {
        // The peer takes only queries that have a path.
        let mut costs = run(&scenario, &Calls::series("FASTEST", true)).await?.costs.into_iter();
        scenario.queries.retain(|query| costs.next().flatten().or(query.length).is_some());
        let (total, theirs) = run_peer(&scenario)?;
        print!("{}, {} queries: peer {theirs:.2} s", scenario.name, scenario.queries.len());
        for ((name, calls), ratios) in rows.iter().zip(&mut ratios) {
            let Run { seconds, costs, .. } = run(&scenario, calls).await?;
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
            ratios.push(theirs / seconds);
            print!("; {name} {seconds:.2} s, {:.1} times", theirs / seconds);
        }
        println!();
    }
    for ((name, _), ratios) in rows.iter().zip(ratios) {
        println!(
            "Grids, {name}: {:.1} times as fast; every length agrees",
            geometric_mean(&ratios)
        );
    }
    Ok(())
}

/// Compares the expansions a second under other conventions with those of the default A*.
pub async fn strategies(folder: Option<&Path>) -> Fallible {
    let rows = [
        ("the default", json!({})),
        ("alphabetical ties", json!({"tieBreak": "TIE_BREAK_ALPHABETICAL"})),
        ("alphabetical successors", json!({"successorOrder": "SUCCESSOR_ORDER_ALPHABETICAL"})),
        ("uniform cost", json!({"algorithm": "ALGORITHM_UNIFORM_COST"})),
        ("a closed set", json!({"repeatCheck": "REPEAT_CHECK_CLOSED"})),
        ("CS188's conventions", json!({"course": "COURSE_CS188"})),
    ];
    let mut rates = vec![Vec::new(); rows.len()];
    for mut scenario in folder.map_or_else(|| Ok(maps::seeded()), maps::read)? {
        let step = scenario.queries.len().div_ceil(250);
        scenario.queries = scenario.queries.into_iter().step_by(step).collect();
        for ((_, strategy), rates) in rows.iter().zip(&mut rates) {
            let mut strategy = strategy.clone();
            strategy["algorithm"] =
                strategy.get("algorithm").cloned().unwrap_or("ALGORITHM_A_STAR".into());
            let run = run(&scenario, &Calls::Series { strategy, costs_only: true }).await?;
            rates.push(run.expanded as f64 / run.seconds / 1e6);
        }
    }
    let rates = Vec::from_iter(rates.iter().map(|rates| geometric_mean(rates)));
    for ((name, _), rate) in rows.iter().zip(&rates) {
        println!(
            "Grids, {name}: {rate:.1} M expansions a second, {:.2} of the default",
            rate / rates[0]
        );
    }
    Ok(())
}

async fn run(scenario: &Scenario, calls: &Calls) -> Fallible<Run> {
    let ends = |query: &Query| [query.start, query.goal].map(|(x, y)| format!("{x},{y}"));
    let routes = Vec::from_iter(scenario.queries.iter().map(ends));
    routes::run(&json!({"grid": {"map": scenario.map}}), &routes, calls).await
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
