//! A map as Describe writes one, with cells named x,y, searched straight from its text.

use startrace::proto::{Diagonals, Distance, Grid};

use super::{Domain, Exact, Move, ONE, exact};

fn place(state: &str) -> (i128, i128) {
    let (x, y) = state.split_once(',').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

fn cost_of(grid: &Grid, cell: char) -> Option<Exact> {
    let own = grid.terrain.get(&cell.to_string()).copied();
    own.or(cell.to_digit(10).map(f64::from)).or((cell == '.').then_some(1.0)).map(exact)
}

fn diagonal(grid: &Grid, cost: Exact) -> Exact {
    (cost * exact(grid.diagonal_cost.unwrap_or(1.414213563)) + ONE - 1) / ONE
}

fn has_diagonals(grid: &Grid) -> bool {
    !matches!(grid.diagonals(), Diagonals::Unspecified | Diagonals::None)
}

impl Domain for Grid {
    fn start(&self) -> String {
        self.start.clone()
    }

    fn is_goal(&self, state: &str) -> bool {
        self.goals.iter().any(|goal| goal == state)
    }

    fn estimate(&self, state: &str) -> Exact {
        let unit = self.map.chars().filter_map(|it| cost_of(self, it)).min().unwrap();
        let distance = |goal: &String| {
            let (from, to) = (place(state), place(goal));
            let (x, y) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
            match (self.heuristic(), has_diagonals(self)) {
                (Distance::Manhattan, _) | (Distance::Unspecified, false) => (x + y) * unit,
                (Distance::Octile | Distance::Unspecified, _) => {
                    (x - y).abs() * unit + x.min(y) * diagonal(self, unit)
                }
                (Distance::Chebyshev, _) => x.max(y) * unit,
                (Distance::Euclidean, _)
                    if let Some(times) = (1..100).find(|it| 2 * it * it == x * x + y * y) =>
                {
                    times * diagonal(&Grid::default(), unit)
                }
                (Distance::Euclidean, _) => ((x * x + y * y) * unit * unit).isqrt(),
            }
        };
        self.goals.iter().map(distance).min().unwrap()
    }

    fn moves(&self, state: &str) -> Vec<Move> {
        let (x, y) = place(state);
        let cost = |x: i128, y: i128| {
            let row = self.map.lines().nth(y.try_into().ok()?)?;
            cost_of(self, row.chars().nth(x.try_into().ok()?)?)
        };
        let order =
            if self.move_order.is_empty() { "U D L R UL UR DL DR" } else { &self.move_order };
        let step = |name: &str| {
            let along =
                |less, more| i128::from(name.contains(more)) - i128::from(name.contains(less));
            let (to_x, to_y) = (x + along('L', 'R'), y + along('U', 'D'));
            let open_corners = cost(to_x, y).iter().chain(&cost(x, to_y)).count();
            let cost = match (name.len(), self.diagonals(), open_corners) {
                (1, ..) => cost(to_x, to_y)?,
                (_, Diagonals::Always, _)
                | (_, Diagonals::OneCorner, 1..)
                | (_, Diagonals::NoCorners, 2) => diagonal(self, cost(to_x, to_y)?),
                _ => return None,
            };
            Some(Move { name: name.into(), target: format!("{to_x},{to_y}"), cost, tile: 0 })
        };
        order.split(' ').filter_map(step).collect()
    }

    fn safe_estimate(&self, _: &str) -> Exact {
        0
    }
}
