//! The lengths of `FindPath`'s paths on boards that are too large for a proof. The goal is "ordered".

use std::path::Path;
use std::time::Duration;

use startrace::proto::find_path_request::Problem;
use startrace::proto::{FindPathRequest, Limits, Puzzle};
use startrace::puzzle::board::Shape;
use startrace::puzzle::goal::NamedGoal;

use crate::boards::{self, Case};
use crate::support::{Fallible, Server};

const GOAL: NamedGoal = NamedGoal::Ordered;
const TIME: Duration = Duration::from_secs(3);

/// `published` has boards with DeepCubeA's lengths, those of one size together.
pub async fn lengths(published: Option<&Path>) -> Fallible {
    let mut cases = match published {
        Some(path) => boards::read(path)?,
        None => [5, 6, 7].into_iter().flat_map(shuffled).collect(),
    };
    cases.extend([10, 32].into_iter().flat_map(shuffled));

    let server = Server::start(&[])?;
    let mut client = server.client().await?;
    for cases in cases.chunk_by(|one, other| one.board.shape == other.board.shape) {
        let (mut moves, mut bounds) = (0, 0.0);
        for case in cases {
            let puzzle =
                Puzzle { start: case.board.text(), goal: GOAL.name().into(), ..Puzzle::default() };
            let request = FindPathRequest {
                problem: Some(Problem::Puzzle(puzzle)),
                limits: Some(Limits { max_time: Some(TIME.into()), max_expansions: None }),
            };
            let result = client.find_path(request).await?.into_inner().result.ok_or("no result")?;
            bounds += result.lower_bound();
            moves += result.path.ok_or("no path")?.moves.len();
        }
        let theirs: Option<usize> = cases.iter().map(|case| case.length).sum();
        let (name, base) =
            theirs.map_or(("the lower bounds", bounds), |it| ("DeepCubeA's", it as f64));
        let (count, Shape { width, height }) = (cases.len(), cases[0].board.shape);
        println!(
            "FindPath, {count} boards of {height}x{width} at {TIME:?} each: {moves} moves, {:.3} times {name}",
            moves as f64 / base
        );
    }
    Ok(())
}

fn shuffled(side: usize) -> [Case; 5] {
    let mut random = fastrand::Rng::with_seed(1);
    let goal = GOAL.board(Shape { width: side, height: side });
    std::array::from_fn(|_| {
        let mut board = goal.clone();
        loop {
            random.shuffle(&mut board.tiles);
            if board.can_reach(&goal) {
                return Case { board, length: None };
            }
        }
    })
}
