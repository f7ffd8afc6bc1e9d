//! Checks a puzzle's path by playing it on the board, without the engine's code.

use startrace::proto::{Outcome, Path, Puzzle, SearchResult};

fn tiles(board: &str) -> Vec<i32> {
    board.split([' ', '/']).map(|tile| tile.parse().unwrap()).collect()
}

/// Checks that the path is legal, ends at the goal and agrees with its steps. Returns its length.
#[track_caller]
pub fn path(puzzle: &Puzzle, path: &Path) -> usize {
    let mut board = tiles(&puzzle.start);
    let width = board.len() / puzzle.start.split('/').count();
    let mut blank = board.iter().position(|&tile| tile == 0).unwrap();
    assert_eq!(path.steps.len(), if path.steps_omitted { 0 } else { path.moves.len() + 1 });
    assert!(path.steps.first().is_none_or(|step| step.state == puzzle.start), "{puzzle:?}");
    for (name, number) in path.moves.iter().zip(1..) {
        let target = match name.as_str() {
            "U" if blank >= width => blank - width,
            "D" if blank + width < board.len() => blank + width,
            "L" if blank % width > 0 => blank - 1,
            "R" if blank % width < width - 1 => blank + 1,
            _ => panic!("move {number}, {name}, is illegal in {puzzle:?}"),
        };
        board.swap(blank, target);
        if let Some(step) = path.steps.get(number) {
            assert_eq!(tiles(&step.state), board, "{puzzle:?}");
            assert_eq!((&step.r#move, step.tile, step.g()), (name, board[blank], number as f64));
        }
        blank = target;
    }
    assert_eq!(board, tiles(&puzzle.goal), "{puzzle:?}");
    assert_eq!(path.cost, Some(path.moves.len() as f64));
    path.moves.len()
}

/// Checks the result's path, and that its bound and `proven_optimal` agree with it. Returns the
/// path's length.
#[track_caller]
pub fn solved(puzzle: &Puzzle, result: &SearchResult) -> usize {
    assert_eq!(result.outcome(), Outcome::Solved, "{} for {puzzle:?}", result.reason);
    let length = path(puzzle, result.path.as_ref().unwrap());
    assert!(result.lower_bound() <= length as f64, "{puzzle:?}");
    assert_eq!(result.proven_optimal(), result.lower_bound() == length as f64, "{puzzle:?}");
    length
}

/// Like [`solved`], for a result that must be proven optimal.
#[track_caller]
pub fn proven(puzzle: &Puzzle, result: &SearchResult) -> usize {
    assert!(result.proven_optimal(), "{} for {puzzle:?}", result.reason);
    solved(puzzle, result)
}
