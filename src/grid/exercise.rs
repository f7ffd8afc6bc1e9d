//! Candidate maps, small enough to search by hand: random walls, and a goal that is far from the start.

use std::hash::Hasher;
use std::ops::RangeInclusive;

use fastrand::Rng;
use xxhash_rust::xxh3::Xxh3Default;

use super::Grid;
use super::cell::{Axes, Cell, Coordinates, Direction};
use super::distances::DistanceTable;
use super::map::{Diagonals, MapBuilder, SQUARE_ROOT_OF_TWO, WALL};
use crate::search::decimal::Decimal;
use crate::solve::host::{Host, NoHost};
use crate::solve::job::SolveError;
use crate::solve::strategy::Algorithm;
use crate::text::{Message, message};
use crate::tutor::exercise::{Candidates, Conditions, Mismatch, Peers, impossible, peer_seed};
use crate::tutor::trace::Misconception;

pub(crate) const SIDES: RangeInclusive<usize> = 2..=64;

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub width: usize,
    pub height: usize,
    pub diagonals: Diagonals,
}

pub(crate) struct Grids {
    seed: u64,
    random: Rng,
    shape: Shape,
}

impl Grids {
    pub(crate) fn new(shape: Shape, conditions: &Conditions) -> Result<Self, SolveError> {
        check_feasibility(shape, conditions).map_err(impossible)?;
        Ok(Self { seed: conditions.seed, random: Rng::with_seed(conditions.seed), shape })
    }
}

/// Refuses the conditions that no map can meet.
fn check_feasibility(shape: Shape, conditions: &Conditions) -> Result<(), Message> {
    let Conditions { strategy, min_expansions: min, .. } = *conditions;
    conditions.check_exposable(
        |misconception| misconception == Misconception::CountsBlank,
        message!("hidden-no-blank-cell"),
    )?;
    let can_reopen = strategy.rules().reopen
        && (strategy.algorithm == Algorithm::Greedy
            || strategy.weight > Decimal::ONE
            || strategy.depth_as_cost && shape.diagonals != Diagonals::None);
    if conditions.needs_reopening() && !can_reopen {
        return Err(message!("exercise-consistent-map"));
    }
    let cells = shape.width * shape.height;
    if !can_reopen && !conditions.can_repeat_states() && min >= cells as u64 {
        return Err(message!("exercise-too-few-cells", cells, min));
    }
    Ok(())
}

fn random_grid(Shape { width, height, diagonals }: Shape, random: &mut Rng) -> Grid {
    loop {
        let mut builder =
            MapBuilder::of_walls(Axes { width, height, coordinates: Coordinates::XY });
        let density = 0.15 + 0.25 * random.f64();
        for y in 0..height {
            builder.row(y).fill_with(|| if random.f64() < density { WALL } else { 1 });
        }
        let goal = Cell::new(random.usize(..width), random.usize(..height));
        builder.row(goal.y())[goal.x()] = 1;
        let map = builder.finish(&[Decimal::ONE], &[], diagonals, SQUARE_ROOT_OF_TWO);
        let grid = Grid::new(map.into(), (goal, [goal].into()), None, Direction::ALL);
        let mut reached = Vec::new();
        DistanceTable::new(&grid, &mut NoHost, |cell, _| reached.push(cell))
            .expect("`NoHost` never stops a job");
        // Keeps a map only if most of its open cells reach the goal. The start is among the
        // furthest quarter of them.
        if reached.len() > 2 && 3 * reached.len() > 2 * grid.map.open_count {
            return Grid {
                start: reached[random.usize(3 * reached.len() / 4..reached.len())],
                ..grid
            };
        }
    }
}

impl Candidates for Grids {
    type Domain = Grid;
    type Peers = Self;

    fn next(&mut self, _last: Option<Mismatch>, _host: &mut dyn Host) -> Result<Grid, SolveError> {
        Ok(random_grid(self.shape, &mut self.random))
    }

    fn work(&self) -> u64 {
        (50 + 2 * self.shape.width * self.shape.height) as u64
    }

    fn peers(self, _first: &Grid, _host: &mut dyn Host) -> Result<Self, SolveError> {
        Ok(self)
    }
}

impl Peers for Grids {
    type Domain = Grid;

    fn draw(
        &self,
        round: usize,
        number: u64,
        _host: &mut dyn Host,
    ) -> Result<Option<Grid>, SolveError> {
        Ok(Some(random_grid(self.shape, &mut Rng::with_seed(peer_seed(self.seed, round, number)))))
    }

    fn work(&self) -> u64 {
        Candidates::work(self)
    }

    fn costs_vary(grid: &Grid) -> bool {
        grid.map.diagonals != Diagonals::None
    }

    fn fingerprint(grid: &Grid) -> u64 {
        let mut hasher = Xxh3Default::new();
        hasher.write(&grid.map.kinds);
        [grid.start]
            .iter()
            .chain(grid.goals.cells())
            .for_each(|cell| hasher.write(&cell.0.to_le_bytes()));
        hasher.finish()
    }
}
