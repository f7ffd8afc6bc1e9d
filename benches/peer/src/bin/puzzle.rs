//! The yardstick: `puzzle astar|idastar TILES...` solves a 15-puzzle (goal 0 1 2 ...) with the
//! `pathfinding` crate and a fair state, and prints the length and the seconds taken.

use pathfinding::prelude::{astar, idastar};
use std::hash::{Hash, Hasher};
use std::time::Instant;

#[derive(Clone, Copy, Eq)]
struct Board {
    tiles: u64,
    blank: u8,
    previous: u8,
    h: u8,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.tiles ^ (self.tiles >> 32));
    }
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let apart: [[u8; 16]; 16] = std::array::from_fn(|a| {
        std::array::from_fn(|b| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8)
    });
    let beside: [Vec<u8>; 16] =
        std::array::from_fn(|a| (0..16).filter(|&b| apart[a][b as usize] == 1).collect());
    let mut start = Board { tiles: 0, blank: 0, previous: 16, h: 0 };
    for (cell, tile) in args[2..].iter().map(|tile| tile.parse::<usize>().unwrap()).enumerate() {
        start.tiles |= (tile as u64) << (4 * cell);
        match tile {
            0 => start.blank = cell as u8,
            _ => start.h += apart[tile][cell],
        }
    }
    let (apart, beside) = (&apart, &beside);
    let successors = |board: &Board| {
        let Board { tiles, blank, previous, h } = *board;
        beside[blank as usize & 15].iter().filter(move |&&cell| cell != previous).map(
            move |&cell| {
                let tile = (tiles >> (4 * cell)) & 15;
                let distance = &apart[tile as usize];
                let h = h + distance[blank as usize & 15] - distance[cell as usize & 15];
                (
                    Board {
                        tiles: tiles ^ (tile << (4 * cell)) ^ (tile << (4 * blank)),
                        blank: cell,
                        previous: blank,
                        h,
                    },
                    1u8,
                )
            },
        )
    };
    let began = Instant::now();
    let found = match args[1].as_str() {
        "astar" => astar(&start, successors, |board| board.h, |board| board.h == 0),
        _ => idastar(&start, successors, |board| board.h, |board| board.h == 0),
    };
    println!("{} {}", found.unwrap().1, began.elapsed().as_secs_f64());
}
