//! On random problems the engine gives exactly the events of the naive procedure.

mod conventions;
mod further_searches;
mod ida_star;
mod tuned_tables;

use std::collections::HashSet;

use fastrand::Rng;
use startrace::proto::solve_request::Problem;
use startrace::proto::{
    Algorithm, Detail, Event, EventKind, Graph, Grid, Limit, Limits, Outcome, RepeatCheck,
    SearchResult, SolveRequest, Statistics, Strategy,
};
use startrace::puzzle::board::Shape;

use crate::support::{Client, Service};
use crate::{naive, random};

#[tokio::test]
async fn boards_of_up_to_9_cells_give_the_naive_trace() {
    check_boards(1, 500, &[(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (3, 3)], 24, 150).await;
}

#[tokio::test]
async fn boards_of_up_to_16_cells_give_the_naive_trace() {
    check_boards(2, 200, &[(4, 4), (4, 4), (3, 4), (5, 3), (2, 8), (8, 2)], 18, 100).await;
}

#[tokio::test]
async fn boards_of_more_than_16_cells_give_the_naive_trace() {
    check_boards(3, 200, &[(2, 9), (5, 5), (5, 5), (6, 4), (2, 12)], 18, 100).await;
}

#[tokio::test]
async fn boards_of_more_than_25_cells_give_the_naive_trace() {
    check_boards(7, 80, &[(2, 13), (7, 6), (32, 2), (16, 16)], 14, 50).await;
}

#[tokio::test]
async fn boards_of_more_than_256_cells_give_the_naive_trace() {
    check_boards(4, 30, &[(17, 16), (9, 32), (32, 32)], 10, 20).await;
}

#[tokio::test]
async fn graphs_give_the_naive_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(5);
    let (mut kinds, mut combinations) = (HashSet::new(), HashSet::new());
    for _ in 0..2500 {
        let problem = Problem::Graph(random::graph(&mut random));
        let max_expansions = (random.u8(..5) == 0).then(|| random.i64(0..6));
        let mut request = random_request(&mut random, problem, max_expansions);
        let strategy = request.strategy.unwrap();
        let repeat_check = naive::repeat_check(&strategy);
        if matches!(repeat_check, RepeatCheck::Path | RepeatCheck::None) {
            request.limits.as_mut().unwrap().max_expansions.get_or_insert(40);
        }
        let order = strategy.successor_order.max(1);
        let is_limited = strategy.depth_limit.is_some();
        combinations.insert((strategy.algorithm.max(1), is_limited, repeat_check, order));
        kinds.extend(check_against_naive(&client, request).await);
    }
    assert_eq!(kinds.len(), 7, "the graphs should give every kind of event");
    assert_eq!(combinations.len(), 7 * 4 * 3, "algorithms, checks and orders");
}

#[tokio::test]
async fn grids_give_the_naive_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(6);
    let mut kinds = HashSet::new();
    for round in 0..1200 {
        let problem = Problem::Grid(random::grid(&mut random));
        let limit = random.i64(0..300).min(60);
        let mut request = random_request(&mut random, problem, Some(limit));
        // Plain A* has its own tables and loop on a grid, and a weight causes reopening.
        let weighted = Strategy { weight: Some(3.0), ..Strategy::default() };
        let strategy = match round % 4 {
            0 => Strategy::default(),
            1 => weighted,
            _ => request.strategy.unwrap(),
        };
        // A square root times a fractional weight has more decimal places than the naive f keeps.
        request.strategy = Some(Strategy { weight: strategy.weight.map(f64::round), ..strategy });
        kinds.extend(check_against_naive(&client, request).await);
    }
    assert_eq!(kinds.len(), 7, "the maps should give every kind of event");
}

async fn check_boards(
    seed: u64,
    rounds: usize,
    shapes: &[(usize, usize)],
    longest_walk: usize,
    max_expansions: i64,
) {
    let client = Service::start().client();
    let mut random = Rng::with_seed(seed);
    for _ in 0..rounds {
        let (height, width) = random::pick(&mut random, shapes);
        let walk = random.usize(..=longest_walk).max(random.usize(..=longest_walk));
        let problem = Problem::Puzzle(random::puzzle(&mut random, Shape { width, height }, walk));
        let limit = random.i64(0..=4 * max_expansions).min(max_expansions);
        check_against_naive(&client, random_request(&mut random, problem, Some(limit))).await;
    }
}

fn random_request(random: &mut Rng, problem: Problem, max_expansions: Option<i64>) -> SolveRequest {
    SolveRequest {
        problem: Some(problem),
        strategy: Some(random::strategy(random)),
        limits: Some(Limits { max_expansions, max_time: None }),
        open_rows: random::pick(random, &[0, 0, 0, 1, 4, 100]),
        ..SolveRequest::default()
    }
}

/// Compares the engine with the naive procedure at each level of detail. Returns the kind of each
/// event.
async fn check_against_naive(client: &Client, mut request: SolveRequest) -> Vec<EventKind> {
    let expected = naive::solve(&request);
    let true_cost = naive::true_cost(&request);
    // One run has its trace cut short, after which the search may switch to a faster loop.
    let (all, cut) = (1_000_000, expected.events.len() / 20);
    for (detail, max_events) in [
        (Detail::Full, all),
        (Detail::Expansions, all),
        (Detail::Full, cut),
        (Detail::Progress, all),
    ] {
        request.set_detail(detail);
        request.max_events = Some(max_events as i32);
        if detail == Detail::Progress {
            request.open_rows = 0;
        }
        let context = serde_json::to_string(&request).unwrap();
        let found = client.solve(&request).await;

        let mut events = at_detail(&expected.events, detail);
        assert_eq!(found.result.trace_truncated, events.len() > max_events, "{context}");
        events.truncate(max_events);
        for (found, expected) in found.events.iter().zip(&events) {
            assert_eq!(found, expected, "{context}");
        }
        assert_eq!(found.events.len(), events.len(), "{context}");

        let statistics = Statistics { elapsed: None, ..found.result.statistics.unwrap() };
        assert_eq!(statistics, expected.statistics(), "{context}");
        assert_eq!(found.result.outcome(), expected.outcome, "{context}");
        assert_eq!(found.result.limit(), expected.limit, "{context}");
        assert_eq!(found.result.path, expected.path, "{context}");
        check_claims(&request, &found.result, true_cost, &context);
    }
    expected.events.iter().map(Event::kind).collect()
}

/// The events that are sent at this level of detail, with their sequence numbers.
fn at_detail(events: &[Event], detail: Detail) -> Vec<Event> {
    use EventKind::{BackedUp, BoundRaised, Expanded, GoalReached, Reopened};
    let is_sent = |event: &&Event| match detail {
        Detail::Full => true,
        Detail::Progress => false,
        _ => matches!(event.kind(), Expanded | Reopened | GoalReached | BoundRaised | BackedUp),
    };
    let numbered = events.iter().filter(is_sent).zip(1..);
    numbered.map(|(event, sequence)| Event { sequence, ..event.clone() }).collect()
}

/// Checks the result's lower bound and `proven_optimal` against the true cost.
fn check_claims(
    request: &SolveRequest,
    result: &SearchResult,
    true_cost: Option<f64>,
    context: &str,
) {
    if let (Some(bound), Some(true_cost)) = (result.lower_bound, true_cost) {
        assert!(bound <= true_cost, "a bound of {bound} where {true_cost} is possible: {context}");
    }
    assert_eq!(result.proven_optimal.is_some(), result.outcome() == Outcome::Solved, "{context}");
    let Some(path) = &result.path else { return };

    let is_cheapest = path.cost == true_cost;
    assert!(is_cheapest || !result.proven_optimal(), "{true_cost:?} is possible: {context}");
    let must_be_proven = match request.problem.as_ref().unwrap() {
        Problem::Graph(Graph { all_goals: Some(true), .. })
        | Problem::Grid(Grid { all_goals: Some(true), .. }) => false,
        Problem::Graph(_) | Problem::Grid(_) => is_cheapest,
        Problem::Puzzle(puzzle) => {
            let strategy: Strategy = request.strategy.unwrap();
            match strategy.algorithm() {
                Algorithm::IterativeDeepening => {
                    matches!(naive::repeat_check(&strategy), RepeatCheck::Path | RepeatCheck::None)
                }
                Algorithm::BreadthFirst | Algorithm::UniformCost => !strategy.early_goal_test(),
                Algorithm::Unspecified | Algorithm::AStar | Algorithm::IdaStar => {
                    naive::is_consistent(puzzle)
                        && strategy.weight.is_none_or(|weight| weight <= 1.0)
                        && !strategy.early_goal_test()
                }
                Algorithm::RecursiveBestFirst => naive::is_consistent(puzzle),
                Algorithm::Bidirectional => result.limit() == Limit::Unspecified,
                _ => false,
            }
        }
    };
    assert!(result.proven_optimal() || !must_be_proven, "not proven: {context}");
}
