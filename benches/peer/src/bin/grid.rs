//! The yardstick for grids: `grid MAP < QUERIES` runs the `pathfinding` crate's A* on a MovingAI map,
//! for each line of "x y x y", and prints the sum of the lengths and the seconds taken.

use pathfinding::prelude::astar;
use std::time::Instant;

const MOVES: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
/// Their ratio is so close to the square root of 2 that ties are exact on these maps.
const STRAIGHT: u32 = 13_860;
const DIAGONAL: u32 = 19_601;

fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
    let width = rows[0].len();
    let is_open =
        |x: i32, y: i32| rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&b'.');
    let legal: Vec<u8> = (0..width * rows.len())
        .map(|cell| {
            let (x, y) = ((cell % width) as i32, (cell / width) as i32);
            let bit = |(k, &(dx, dy))| {
                u8::from(is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy)) << k
            };
            MOVES.iter().enumerate().map(bit).sum()
        })
        .collect();
    let numbers = |line: String| line.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let queries: Vec<Vec<u16>> =
        std::io::stdin().lines().map(|line| numbers(line.unwrap())).collect();

    let successors = |&(x, y): &(u16, u16)| {
        let mut left = legal[y as usize * width + x as usize];
        std::iter::from_fn(move || {
            let k = left.trailing_zeros() as usize;
            let (dx, dy) = MOVES.get(k)?;
            left &= left - 1;
            Some((
                ((x as i32 + dx) as u16, (y as i32 + dy) as u16),
                if k < 4 { STRAIGHT } else { DIAGONAL },
            ))
        })
    };
    let (began, mut total) = (Instant::now(), 0.0);
    for query in queries {
        let goal = (query[2], query[3]);
        let octile = |&(x, y): &(u16, u16)| {
            let (dx, dy) = (x.abs_diff(goal.0) as u32, y.abs_diff(goal.1) as u32);
            dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
        };
        total += astar(&(query[0], query[1]), successors, octile, |&cell| cell == goal).unwrap().1
            as f64;
    }
    println!("{} {}", total / STRAIGHT as f64, began.elapsed().as_secs_f64());
}
