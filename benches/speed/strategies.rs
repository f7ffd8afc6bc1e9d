//! Compares the speed and memory of other settings with the default ones. The searches send no
//! events, and the boards are too hard for any of them to finish.

use std::time::Instant;

use serde_json::{Value, json};

use crate::boards::{self, GOAL, HARDEST};
use crate::support::{Fallible, Server, percentile, request, solve};

/// The searches take turns for this many rounds, and each one's median is reported.
const ROUNDS: usize = 5;

/// One setting to measure, given as the fields that differ from the default.
struct Row {
    name: &'static str,
    puzzle: Value,
    strategy: Value,
}

pub async fn run() -> Fallible {
    let large = json!({"start": boards::seeded(5, 1, 5001)[0].board.text()});
    let conflicts = json!({"heuristic": "HEURISTIC_LINEAR_CONFLICT"});
    let strategy = |name, strategy| Row { name, puzzle: json!({}), strategy };
    let puzzle = |name, puzzle| Row { name, puzzle, strategy: json!({}) };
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
        strategy(
            "beam, width 100,000",
            json!({"algorithm": "ALGORITHM_BEAM", "beamWidth": 100_000}),
        ),
        strategy("branch and bound", algorithm("BRANCH_AND_BOUND")),
        strategy("RBFS", algorithm("RECURSIVE_BEST_FIRST")),
        strategy("bidirectional", algorithm("BIDIRECTIONAL")),
        puzzle("A* on 5x5", large.clone()),
        puzzle("A*, linear conflict", conflicts.clone()),
        strategy("alphabetical ties", json!({"tieBreak": "TIE_BREAK_ALPHABETICAL"})),
        strategy("a closed set", json!({"repeatCheck": "REPEAT_CHECK_CLOSED"})),
        strategy("CS188's conventions", json!({"course": "COURSE_CS188"})),
    ];
    compare(&best_first, 4_000_000).await?;
    let ida_star = [
        ("IDA*, default", json!({})),
        ("IDA*, move order RLDU", json!({"moveOrder": "RLDU"})),
        ("IDA*, linear conflict", conflicts),
        ("IDA* on 5x5", large),
    ];
    let ida_star =
        ida_star.map(|(name, puzzle)| Row { name, puzzle, strategy: algorithm("IDA_STAR") });
    compare(&ida_star, 100_000_000).await
}

/// Prints a line for each row. The first row is the default.
async fn compare(rows: &[Row], max_expansions: u64) -> Fallible {
    let (mut rates, mut sizes) = (vec![Vec::new(); rows.len()], vec![0.0; rows.len()]);
    for _ in 0..ROUNDS {
        for (index, row) in rows.iter().enumerate() {
            let (rate, size) = measure(row, max_expansions).await?;
            rates[index].push(rate);
            sizes[index] = size;
        }
    }
    let rates = Vec::from_iter(rates.iter_mut().map(|rounds| percentile(rounds, 0.5)));
    for ((Row { name, strategy, .. }, rate), size) in rows.iter().zip(&rates).zip(sizes) {
        let share = rate / rates[0];
        print!("{name}: {rate:.1} M expansions a second, {share:.2} of the default");
        // These keep only their path.
        let keeps_states = strategy["algorithm"].as_str().is_none_or(|algorithm| {
            !["IDA", "DEEPENING", "RECURSIVE"].iter().any(|name| algorithm.contains(name))
        });
        println!(
            "{}",
            if keeps_states { format!("; {size:.1} bytes a state") } else { String::new() }
        );
    }
    Ok(())
}

/// Millions of expansions a second, and the server's peak memory for each state generated.
async fn measure(row: &Row, max_expansions: u64) -> Fallible<(f64, f64)> {
    let mut puzzle =
        json!({"start": HARDEST, "goal": GOAL.name(), "heuristic": "HEURISTIC_MANHATTAN"});
    for (field, value) in row.puzzle.as_object().ok_or("not a puzzle")? {
        puzzle[field] = value.clone();
    }
    let search = request(json!({
        "puzzle": puzzle,
        "strategy": row.strategy,
        "limits": {"maxExpansions": max_expansions},
        "detail": "DETAIL_PROGRESS",
    }));
    let server = Server::start(&[])?;
    let (client, start) = (server.client().await?, Instant::now());
    let (result, _) = solve(&client, search).await?;
    let statistics = result.statistics.unwrap_or_default();
    assert_eq!(statistics.expanded_count() as u64, max_expansions);
    let rate = statistics.expanded_count() as f64 / start.elapsed().as_secs_f64() / 1e6;
    Ok((rate, server.status("VmHWM")? * 1024.0 / statistics.generated_count() as f64))
}
