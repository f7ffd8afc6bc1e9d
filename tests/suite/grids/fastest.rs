//! FASTEST, and A* with no trace, on maps that are too large for the naive procedure.

use fastrand::Rng;
use serde_json::json;
use startrace::proto::solve_request::Problem;
use startrace::proto::{Grid, Limit, Query, SearchResult, SolveRequest};

use crate::support::{Client, Service, request, untimed};
use crate::{naive, random, solve_many};

async fn solve_many(
    client: &Client,
    grid: &Grid,
    queries: &[Query],
    algorithm: &str,
) -> Vec<SearchResult> {
    let request = json!({"grid": grid, "queries": queries, "strategy": {"algorithm": algorithm}});
    solve_many::read(solve_many::open(client, request).await.unwrap()).await
}

#[tokio::test]
async fn fastest_finds_the_cost_of_uniform_cost_search_under_every_rule() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(1);
    let mut solved = 0;
    let mut unsolvable = 0;
    for round in 0..1200 {
        // An entry of the jump table spans at most 127 cells, so some maps must be longer than that.
        let sizes = [(3, 3), (6, 5), (12, 12), (12, 12), (30, 20)];
        let (width, height) = match round % 100 {
            0 => (300, 4),
            1 => (4, 300),
            2 => (140, 140),
            _ => random::pick(&mut random, &sizes),
        };
        let grid = random::grid_of(&mut random, width, height);
        let cells = random::open_cells(&grid);
        let query = |_| Query {
            start: random::pick(&mut random, &cells),
            goals: (0..random::pick(&mut random, &[1, 1, 1, 2, 9]))
                .map(|_| random::pick(&mut random, &cells))
                .collect(),
        };
        let queries = Vec::from_iter((0..12).map(query));
        let found = solve_many(&client, &grid, &queries, "ALGORITHM_FASTEST").await;
        let expected = solve_many(&client, &grid, &queries, "ALGORITHM_UNIFORM_COST").await;
        for ((found, expected), Query { start, goals }) in found.iter().zip(expected).zip(queries) {
            let problem = Some(Problem::Grid(Grid { start, goals, ..grid.clone() }));
            let request = SolveRequest { problem, ..SolveRequest::default() };
            let claims = |result: &SearchResult| {
                (result.outcome(), result.lower_bound, result.proven_optimal)
            };
            assert_eq!(claims(found), claims(&expected), "{}", json!(request));
            match &found.path {
                Some(path) => {
                    assert!(
                        found.proven_optimal() && naive::is_legal_path(&request, path),
                        "{}",
                        json!(request)
                    );
                    solved += 1;
                }
                None => unsolvable += 1,
            }
        }
    }
    assert!(solved > 5000 && unsolvable > 500, "{solved} solved, {unsolvable} not");
}

#[tokio::test]
async fn a_long_search_has_the_same_result_with_or_without_a_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(2);
    let mut longest = 0;
    for _ in 0..25 {
        let grid = random::grid_of(&mut random, 200, 150);
        let limits = json!({"maxExpansions": random::pick(&mut random, &[4096, 5000, 1_000_000])});
        let mut results = Vec::new();
        for (detail, max_events) in
            [("EXPANSIONS", 1_000_000), ("EXPANSIONS", 100), ("PROGRESS", 0)]
        {
            let detail = format!("DETAIL_{detail}");
            let search =
                json!({"grid": grid, "limits": limits, "detail": detail, "maxEvents": max_events});
            let result = untimed(client.solve(&request(search)).await.result);
            results.push(SearchResult { trace_truncated: false, ..result });
        }
        assert!(results.iter().all(|result| *result == results[0]), "{}", json!(grid));
        longest = longest.max(results[0].statistics.unwrap().expanded_count());
    }
    assert!(longest > 8192, "{longest}");
}

#[tokio::test]
async fn a_limit_gives_a_bound_and_no_path() {
    let client = Service::start().client();
    for map in ["S.#..\n..#..\n....G", "S.#..\n.9#..\n....G"] {
        let search = request(json!({"grid": {"map": map}, "limits": {"maxExpansions": 0}}));
        let result = client.find_path(&search).await;
        assert_eq!(
            (result.limit(), result.lower_bound, &result.path),
            (Limit::Expansions, Some(6.0), &None)
        );
        assert!(result.reason.ends_with("Raise limits.max_expansions."), "{}", result.reason);
    }
}
