//! The `pathfinding` crate on the 15-puzzle, given a fair state: packed tiles, an incremental
//! Manhattan distance, and no move back to the parent.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;
use startrace::puzzle::board::Board;
use startrace::puzzle::packed::pack;

#[derive(Clone, Copy, Eq)]
struct State {
    tiles: u64,
    blank: u8,
    previous_blank: u8,
    h: u8,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.tiles);
    }
}

/// In the goal, tile n is on cell n.
fn distance(tile: u8, cell: u8) -> u8 {
    (tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4)
}

fn start(board: &Board) -> State {
    let tiles = (0..).zip(&board.tiles).filter(|&(_, &tile)| tile != 0);
    let h = tiles.map(|(cell, &tile)| distance(tile as u8, cell)).sum();
    State { tiles: pack(board), blank: board.blank() as u8, previous_blank: u8::MAX, h }
}

fn successors(&State { tiles, blank, previous_blank, h }: &State) -> SmallVec<[(State, u32); 4]> {
    let mut successors = SmallVec::new();
    let steps = [(blank >= 4, -4), (blank < 12, 4), (blank % 4 > 0, -1), (blank % 4 < 3, 1)];
    for (is_legal, step) in steps {
        let target = blank.wrapping_add_signed(step);
        if is_legal && target != previous_blank {
            let tile = tiles >> (4 * target) & 15;
            let tiles = tiles ^ tile << (4 * target) ^ tile << (4 * blank);
            let h = h + distance(tile as u8, blank) - distance(tile as u8, target);
            successors.push((State { tiles, blank: target, previous_blank: blank, h }, 1));
        }
    }
    successors
}

/// The length of a shortest path.
pub fn ida_star(board: &Board) -> usize {
    let found =
        pathfinding::prelude::idastar(&start(board), successors, |it| it.h.into(), |it| it.h == 0);
    found.expect("the board is solvable").1 as usize
}

/// The length of a shortest path.
pub fn a_star(board: &Board) -> usize {
    let found =
        pathfinding::prelude::astar(&start(board), successors, |it| it.h.into(), |it| it.h == 0);
    found.expect("the board is solvable").1 as usize
}
