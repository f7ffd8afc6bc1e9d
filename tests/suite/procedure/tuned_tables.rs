//! The tuned tables have parts that only a long search uses. They too give the naive events.

use fastrand::Rng;
use startrace::proto::solve_request::Problem;
use startrace::proto::{
    Algorithm, Detail, Heuristic, Limits, RepeatCheck, SolveRequest, Strategy, SuccessorOrder,
    TieBreak,
};

use super::check_against_naive;
use crate::random;
use crate::support::{Client, Service, untimed};

/// A* or uniform cost, under any tie-break, and some other orders of successors.
fn strategy(random: &mut Rng, repeat_checks: &[RepeatCheck]) -> Strategy {
    use TieBreak::{Alphabetical, LowestH, Newest, Oldest};
    let algorithm =
        random::pick(random, &[Algorithm::AStar, Algorithm::AStar, Algorithm::UniformCost]);
    let tie_break = random::pick(random, &[LowestH, Oldest, Newest, Alphabetical]);
    let order = match random.u8(..3) {
        0 => SuccessorOrder::Alphabetical,
        _ => SuccessorOrder::Unspecified,
    };
    Strategy {
        algorithm: algorithm.into(),
        tie_break: if algorithm == Algorithm::AStar || tie_break != LowestH {
            tie_break.into()
        } else {
            0
        },
        repeat_check: random::pick(random, repeat_checks).into(),
        successor_order: order.into(),
        ..Strategy::default()
    }
}

fn request(problem: Problem, strategy: Strategy, max_expansions: i64) -> SolveRequest {
    SolveRequest {
        problem: Some(problem),
        strategy: Some(strategy),
        limits: Some(Limits { max_expansions: Some(max_expansions), max_time: None }),
        ..SolveRequest::default()
    }
}

#[tokio::test]
async fn long_searches_of_boards_give_the_naive_trace() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(1);
    for _ in 0..30 {
        let shape = random::pick(&mut random, &[(3, 3), (4, 4), (2, 6), (3, 6)]);
        let puzzle = random::plain_puzzle(&mut random, shape, 24);
        let strategy = strategy(&mut random, &[RepeatCheck::OpenAndClosed, RepeatCheck::Closed]);
        let request = request(Problem::Puzzle(puzzle), strategy, 400);
        let open_rows = random::pick(&mut random, &[0, 0, 60]);
        check_against_naive(&client, SolveRequest { open_rows, ..request }).await;
    }
}

/// A search whose events are skipped still runs the textbook's loop.
async fn check_against_textbook_loop(client: &Client, mut request: SolveRequest) {
    request.set_detail(Detail::Progress);
    let unwatched = untimed(client.solve(&request).await.result);
    request.set_detail(Detail::Expansions);
    (request.max_events, request.resume_after) = (Some(1_000_000), 1_000_000);
    let watched = untimed(client.solve(&request).await.result);
    assert_eq!(unwatched, watched, "{:?}", request.strategy);
}

#[tokio::test]
async fn a_large_search_of_a_board_is_the_same_when_nobody_watches() {
    let client = Service::start().client();
    let mut random = Rng::with_seed(2);
    for _ in 0..60 {
        let shape = random::pick(&mut random, &[(3, 3), (3, 3), (4, 4), (2, 5), (5, 5)]);
        let mut puzzle = random::plain_puzzle(&mut random, shape, 60);
        let heuristics = [Heuristic::Manhattan, Heuristic::Misplaced, Heuristic::LinearConflict];
        puzzle.set_heuristic(random::pick(&mut random, &heuristics));
        let strategy = strategy(&mut random, &[RepeatCheck::OpenAndClosed]);
        let request = request(Problem::Puzzle(puzzle), strategy, random.i64(10_000..60_000));
        check_against_textbook_loop(&client, request).await;
    }
}
