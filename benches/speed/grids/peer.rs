//! The `pathfinding` crate's A* on a MovingAI map, with whole costs and each cell's moves found beforehand.

use pathfinding::prelude::astar;

pub type Point = (u16, u16);

const OFFSETS: [(i16, i16); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
/// A straight and a diagonal move. Their ratio is within 10^-8 of the square root of 2.
const COSTS: [u32; 2] = [13_860, 19_601];

pub struct Peer {
    width: usize,
    moves: Vec<u8>,
}

impl Peer {
    pub fn new(map: &str) -> Self {
        let rows = Vec::from_iter(map.lines().skip(4).map(str::as_bytes));
        let is_open = |x: i16, y: i16| {
            rows.get(y as usize)
                .and_then(|row| row.get(x as usize))
                .is_some_and(|it| b".GS".contains(it))
        };
        let (width, mut moves) = (rows[0].len(), Vec::new());
        for (y, x) in (0..rows.len() as i16).flat_map(|y| (0..width as i16).map(move |x| (y, x))) {
            let legal = OFFSETS
                .map(|(a, b)| is_open(x + a, y + b) && is_open(x + a, y) && is_open(x, y + b));
            moves.push(legal.iter().rev().fold(0, |set, &bit| 2 * set + u8::from(bit)));
        }
        Self { width, moves }
    }

    pub fn length(&self, start: Point, goal: Point) -> Option<f64> {
        let successors = |&(x, y): &Point| {
            let mut set = self.moves[usize::from(y) * self.width + usize::from(x)];
            std::iter::from_fn(move || {
                let first = set.trailing_zeros() as usize;
                let &(across, down) = OFFSETS.get(first)?;
                set &= set - 1;
                Some((
                    (x.wrapping_add_signed(across), y.wrapping_add_signed(down)),
                    COSTS[first / 4 % 2],
                ))
            })
        };
        let octile = |&(x, y): &Point| {
            let (across, down) = (u32::from(x.abs_diff(goal.0)), u32::from(y.abs_diff(goal.1)));
            across.abs_diff(down) * COSTS[0] + across.min(down) * COSTS[1]
        };
        let (_, cost) = astar(&start, successors, octile, |&it| it == goal)?;
        Some(f64::from(cost) / f64::from(COSTS[0]))
    }
}
