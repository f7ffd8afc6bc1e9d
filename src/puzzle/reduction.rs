//! Finds a path for any solvable board almost without search, the way people do: solve the top row
//! or the left column, lock it, and continue with the smaller board. The path is several times
//! longer than a shortest one.

use std::collections::{HashMap, VecDeque};

use super::board::{Board, Direction, Shape, Tile};

pub(crate) fn solve(start: &Board, goal: &Board) -> Vec<Direction> {
    let (moves, _) = reduce(start, goal, usize::MAX);
    moves
}

/// Solves lines (rows or columns) until at least `min_lines` are solved and a move has been made.
/// Returns the moves and the number of solved lines.
pub(crate) fn reduce(start: &Board, goal: &Board, min_lines: usize) -> (Vec<Direction>, usize) {
    // The boards are mirrored so that the lines far from the blank's goal cell are solved first, as
    // a beam search solves them.
    let (shape, blank) = (goal.shape, goal.blank());
    let flips =
        [2 * shape.row(blank) + 1 < shape.height, 2 * shape.column(blank) + 1 < shape.width];
    let mirror = |board: &Board| {
        let mut tiles = board.tiles.clone();
        if flips[0] {
            tiles.reverse();
        }
        if flips[0] != flips[1] {
            tiles.chunks_mut(shape.width).for_each(<[Tile]>::reverse);
        }
        Board { shape, tiles }
    };
    let (mut moves, lines) = reduce_from_top_left(&mirror(start), mirror(goal), min_lines);
    for direction in moves.iter_mut().filter(|direction| flips[**direction as usize / 2]) {
        *direction = direction.opposite();
    }
    (moves, lines)
}

fn reduce_from_top_left(
    start: &Board,
    mut goal: Board,
    min_lines: usize,
) -> (Vec<Direction>, usize) {
    // The last cells to be solved are the bottom right four, so the goal's blank goes there for now.
    let shape = start.shape;
    let mut way_back = Vec::new();
    for direction in [Direction::Down, Direction::Right] {
        while goal.slide(direction).is_some() {
            way_back.push(direction.opposite());
        }
    }
    let mut solver = Solver {
        shape,
        tiles: start.tiles.clone(),
        places: start.places(),
        goal: goal.tiles,
        locked: vec![false; shape.cells()],
        entered_by: vec![None; shape.cells()],
        moves: Vec::new(),
    };

    let Shape { width, height } = shape;
    let (mut top, mut left) = (0, 0);
    while height - top > 2 || width - left > 2 {
        if top + left >= min_lines && !solver.moves.is_empty() {
            return (solver.moves, top + left);
        }
        let corner = top * width + left;
        if height - top >= width - left {
            solver.solve_line(corner, width - left, (1, width));
            top += 1;
        } else {
            solver.solve_line(corner, height - top, (width, 1));
            left += 1;
        }
    }
    let corner = top * width + left;
    let last = [corner, corner + 1, corner + width, corner + width + 1];
    solver.arrange(&last, &last);
    way_back.into_iter().rev().for_each(|direction| solver.slide(direction));
    (solver.moves, top + left)
}

struct Solver {
    shape: Shape,
    tiles: Vec<Tile>,
    /// The cell of each tile.
    places: Vec<usize>,
    goal: Vec<Tile>,
    locked: Vec<bool>,
    /// For the breadth-first search of `move_blank`: the move by which it entered each cell. All
    /// are `None` between calls.
    entered_by: Vec<Option<Direction>>,
    moves: Vec<Direction>,
}

impl Solver {
    /// Solves and locks one line. `along` is the step from one of its cells to the next, and
    /// `inwards` the step to the next line.
    fn solve_line(&mut self, first: usize, length: usize, (along, inwards): (usize, usize)) {
        for cell in (first..).step_by(along).take(length - 2) {
            self.move_tile(cell, cell, &[cell]);
            self.locked[cell] = true;
        }
        // The last tile cannot enter without moving the one before it, so these two are brought
        // into a window of six cells, and arranged there.
        let ends = [first + (length - 2) * along, first + (length - 1) * along];
        let window: Vec<_> = (0..3).flat_map(|line| ends.map(|end| end + line * inwards)).collect();
        if ends.iter().any(|&end| self.tiles[end] != self.goal[end]) {
            self.move_tile(ends[0], ends[1], &[ends[1]]);
            self.locked[ends[1]] = true;
            self.move_tile(ends[1], ends[1] + inwards, &window);
            self.move_blank(&window, self.cell_of_tile_for(ends[1]));
            self.arrange(&ends, &window);
        }
        ends.iter().for_each(|&end| self.locked[end] = true);
    }

    /// Where the tile that belongs on `home` is.
    fn cell_of_tile_for(&self, home: usize) -> usize {
        self.places[usize::from(self.goal[home])]
    }

    /// Moves the tile that belongs on `home` towards `target`, until it is on one of `stops`.
    fn move_tile(&mut self, home: usize, target: usize, stops: &[usize]) {
        let shape = self.shape;
        while let cell = self.cell_of_tile_for(home)
            && !stops.contains(&cell)
        {
            let neighbours =
                Direction::ALL.into_iter().filter_map(|direction| shape.neighbour(cell, direction));
            let nearer =
                |&next: &usize| shape.distance(next, target) < shape.distance(cell, target);
            self.move_blank(&neighbours.filter(nearer).collect::<Vec<_>>(), cell);
            let mut directions = Direction::ALL.into_iter();
            let swap = directions
                .find(|&direction| shape.neighbour(self.places[0], direction) == Some(cell));
            self.slide(swap.expect("the blank is beside the tile"));
        }
    }

    /// Takes the blank to the nearest of `targets` by breadth-first search, without entering
    /// `avoided` or a locked cell.
    fn move_blank(&mut self, targets: &[usize], avoided: usize) {
        let blank = self.places[0];
        let mut seen = vec![blank];
        let mut next = 0;
        while !targets.contains(&seen[next]) {
            for direction in Direction::ALL {
                let Some(cell) = self.shape.neighbour(seen[next], direction) else { continue };
                if cell != blank
                    && cell != avoided
                    && !self.locked[cell]
                    && self.entered_by[cell].is_none()
                {
                    self.entered_by[cell] = Some(direction);
                    seen.push(cell);
                }
            }
            next += 1;
        }
        let (mut cell, mut route) = (seen[next], Vec::new());
        while let Some(direction) = self.entered_by[cell] {
            route.push(direction);
            cell = self.shape.neighbour(cell, direction.opposite()).expect("a move can be undone");
        }
        seen.into_iter().for_each(|cell| self.entered_by[cell] = None);
        route.into_iter().rev().for_each(|direction| self.slide(direction));
    }

    /// Brings the tiles that belong on `homes` there, by breadth-first search inside `window`,
    /// which must hold those tiles and the blank. A state lists the blank's cell, then the tiles'
    /// cells.
    fn arrange(&mut self, homes: &[usize], window: &[usize]) {
        let places = homes.iter().map(|&home| self.cell_of_tile_for(home));
        let start: Vec<usize> = std::iter::once(self.places[0]).chain(places).collect();
        let mut routes = HashMap::from([(start.clone(), Vec::new())]);
        let mut queue = VecDeque::from([start]);
        while let Some(state) = queue.pop_front() {
            if state[1..] == *homes {
                for &direction in &routes[&state] {
                    self.slide(direction);
                }
                return;
            }
            for direction in Direction::ALL {
                let target = self.shape.neighbour(state[0], direction);
                let Some(target) = target.filter(|cell| window.contains(cell)) else { continue };
                let swap = |&cell: &usize| match cell {
                    _ if cell == target => state[0],
                    _ if cell == state[0] => target,
                    _ => cell,
                };
                let next: Vec<usize> = state.iter().map(swap).collect();
                if !routes.contains_key(&next) {
                    routes.insert(next.clone(), [&routes[&state][..], &[direction]].concat());
                    queue.push_back(next);
                }
            }
        }
        unreachable!("the board is solvable")
    }

    fn slide(&mut self, direction: Direction) {
        let blank = self.places[0];
        let target = self.shape.neighbour(blank, direction).expect("the move is legal");
        self.tiles.swap(blank, target);
        self.places[usize::from(self.tiles[blank])] = blank;
        self.places[0] = target;
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_and_goal_is_solved() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let longest = if round < 20 { 32 } else { 6 };
            let shape =
                Shape { width: random.usize(2..=longest), height: random.usize(2..=longest) };
            let [mut board, goal] = [(); 2].map(|()| Board::random(shape, &mut random));
            if board.can_reach(&goal) {
                for direction in solve(&board, &goal) {
                    assert!(board.slide(direction).is_some());
                }
                assert_eq!(board, goal);
            }
        }
    }
}
