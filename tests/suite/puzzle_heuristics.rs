//! The admissible puzzle heuristics, checked against the true distance of every 8-puzzle board.

use std::collections::{HashMap, VecDeque};

use startrace::puzzle::board::{Board, Direction, Shape};
use startrace::puzzle::heuristic::{Estimator, Heuristic};

fn board(tiles: [u16; 9]) -> Board {
    Board { shape: Shape { width: 3, height: 3 }, tiles: tiles.to_vec() }
}

/// The distance of every board that can reach the goal, by breadth-first search.
fn distances(goal: &Board) -> HashMap<Board, u32> {
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for direction in Direction::ALL {
            let mut next = board.clone();
            if next.slide(direction).is_some() && !distances.contains_key(&next) {
                distances.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

#[test]
fn no_board_is_overestimated() {
    for goal in [board([1, 2, 3, 4, 5, 6, 7, 8, 0]), board([1, 2, 3, 8, 0, 4, 7, 6, 5])] {
        let distances = distances(&goal);
        assert_eq!(distances.len(), 181_440);
        let estimators = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict]
            .map(|heuristic| Estimator::new(&goal, heuristic, false));
        for (board, &distance) in &distances {
            let [misplaced, manhattan, linear_conflict] =
                estimators.each_ref().map(|estimator| estimator.estimate(&board.tiles[..]));
            let ascending =
                [u32::from(distance > 0), misplaced, manhattan, linear_conflict, distance];
            assert!(ascending.is_sorted(), "{board}: {ascending:?}");
        }
    }
}

/// Charging 2 for each pair in conflict would give 32 here, and 28 moves are enough.
#[test]
fn linear_conflict_counts_tiles_and_not_pairs() {
    let goal = board([1, 2, 3, 4, 5, 6, 7, 8, 0]);
    let estimator = Estimator::new(&goal, Heuristic::LinearConflict, false);
    assert_eq!(estimator.estimate(&board([0, 8, 7, 6, 5, 4, 3, 2, 1]).tiles[..]), 28);
}
