//! The lengths of `FindPath`'s paths on boards that are too large for a proof. The goal is "ordered".

use std::path::Path;
use std::time::Duration;

use startrace::puzzle::board::{Board, Shape};
use startrace::puzzle::goal::NamedGoal;

use crate::boards::{self, Case};
use crate::find_path::{PathLengths, path_lengths};
use crate::support::{Fallible, Server};

const GOAL: NamedGoal = NamedGoal::Ordered;
const TIME: Duration = Duration::from_secs(3);

/// `published` is a file of boards with the lengths that DeepCubeA found, grouped by size.
pub async fn lengths(published: Option<&Path>) -> Fallible {
    let mut cases = match published {
        Some(path) => boards::read(path)?,
        None => [5, 6, 7].into_iter().flat_map(shuffled).collect(),
    };
    cases.extend([10, 32].into_iter().flat_map(shuffled));

    let server = Server::start(&[])?;
    let mut client = server.client().await?;
    for cases in cases.chunk_by(|one, other| one.board.shape == other.board.shape) {
        let PathLengths { moves, ratio, has_published } =
            path_lengths(&mut client, cases, GOAL, TIME).await?;
        let name = if has_published { "DeepCubeA's" } else { "the lower bounds" };
        let (count, Shape { width, height }) = (cases.len(), cases[0].board.shape);
        println!(
            "FindPath, {count} boards of {height}x{width} at {TIME:?} each: {moves} moves, {ratio:.3} times {name}"
        );
    }
    Ok(())
}

fn shuffled(side: usize) -> [Case; 5] {
    let mut random = fastrand::Rng::with_seed(1);
    let goal = GOAL.board(Shape { width: side, height: side });
    std::array::from_fn(|_| Case {
        board: Board::random_solvable(&goal, &mut random),
        length: None,
    })
}
