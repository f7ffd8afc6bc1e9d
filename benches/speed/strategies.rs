//! Other settings against the default ones, on boards that nobody watches and no search finishes.

use std::time::Instant;

use serde_json::{Value, json};

use crate::boards::{self, GOAL};
use crate::support::{Fallible, Server, percentile, request, solve};

/// Every search is run so many times, in turns, and its median counts.
const ROUNDS: usize = 5;

/// One of the boards that are 80 moves from the goal.
pub const HARDEST: &str = "15 14 8 12/10 11 9 13/2 6 5 1/3 7 4 0";

/// A name, and what differs from the default in the puzzle and in the strategy.
type Row = (&'static str, Value, Value);

pub async fn run() -> Fallible {
    let large = json!({"start": boards::seeded(5, 1, 5001)[0].board.text()});
    let conflicts = json!({"heuristic": "HEURISTIC_LINEAR_CONFLICT"});
    let strategy = |name, strategy| (name, json!({}), strategy);
    let algorithm = |name| json!({"algorithm": format!("ALGORITHM_{name}")});
    let best_first = [
        strategy("A*, default", json!({})),
        strategy("oldest-first ties", json!({"tieBreak": "TIE_BREAK_OLDEST"})),
        strategy("newest-first ties", json!({"tieBreak": "TIE_BREAK_NEWEST"})),
        strategy("a weight of 1.1", json!({"weight": 1.1})),
        strategy("uniform cost", algorithm("UNIFORM_COST")),
        strategy("breadth-first", algorithm("BREADTH_FIRST")),
        strategy("depth-first", algorithm("DEPTH_FIRST")),
        strategy("iterative deepening", algorithm("ITERATIVE_DEEPENING")),
        ("A* on 5x5", large.clone(), json!({})),
        ("A*, linear conflict", conflicts.clone(), json!({})),
        strategy("alphabetical ties", json!({"tieBreak": "TIE_BREAK_ALPHABETICAL"})),
        strategy("a closed set", json!({"repeatCheck": "REPEAT_CHECK_CLOSED"})),
    ];
    compare(&best_first, 4_000_000).await?;
    let ida_star = [
        ("IDA*, default", json!({})),
        ("IDA*, move order RLDU", json!({"moveOrder": "RLDU"})),
        ("IDA*, linear conflict", conflicts),
        ("IDA* on 5x5", large),
    ];
    compare(&ida_star.map(|(name, puzzle)| (name, puzzle, algorithm("IDA_STAR"))), 100_000_000)
        .await
}

async fn compare(rows: &[Row], max_expansions: u64) -> Fallible {
    let (mut rates, mut sizes) = (vec![Vec::new(); rows.len()], vec![0.0; rows.len()]);
    for _ in 0..ROUNDS {
        for (index, row) in rows.iter().enumerate() {
            let (rate, size) = measure(row, max_expansions).await?;
            rates[index].push(rate);
            sizes[index] = size;
        }
    }
    let rates = Vec::from_iter(rates.iter_mut().map(|it| percentile(it, 0.5)));
    for (((name, _, strategy), rate), size) in rows.iter().zip(&rates).zip(sizes) {
        let share = rate / rates[0];
        print!("{name}: {rate:.1} M expansions a second, {share:.2} of the default");
        // A search in passes keeps only its path.
        let keeps_states = strategy["algorithm"]
            .as_str()
            .is_none_or(|it| !it.contains("IDA") && !it.contains("DEEPENING"));
        println!(
            "{}",
            if keeps_states { format!("; {size:.1} bytes a state") } else { String::new() }
        );
    }
    Ok(())
}

/// Millions of expansions a second, and the server's peak memory for each state generated.
async fn measure((_, changes, strategy): &Row, max_expansions: u64) -> Fallible<(f64, f64)> {
    let mut puzzle =
        json!({"start": HARDEST, "goal": GOAL.name(), "heuristic": "HEURISTIC_MANHATTAN"});
    for (field, value) in changes.as_object().ok_or("not a puzzle")? {
        puzzle[field] = value.clone();
    }
    let search = request(json!({
        "puzzle": puzzle,
        "strategy": strategy,
        "limits": {"maxExpansions": max_expansions},
        "detail": "DETAIL_PROGRESS",
    }));
    let server = Server::start(&[])?;
    let (client, start) = (server.client().await?, Instant::now());
    let statistics = solve(&client, search).await?.0.statistics.unwrap_or_default();
    assert_eq!(statistics.expanded_count() as u64, max_expansions);
    let rate = statistics.expanded_count() as f64 / start.elapsed().as_secs_f64() / 1e6;
    Ok((rate, server.status("VmHWM")? * 1024.0 / statistics.generated_count() as f64))
}
