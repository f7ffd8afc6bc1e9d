//! Grid maps.

mod heading;
mod search;

use super::{Domain, Drawing, Variant};
use crate::client::exit::Failure;
use crate::client::export::spreadsheet;
use crate::client::flags::{ExerciseFlags, HeuristicName, KindName, ProblemFlags, set};
use crate::client::input;
use crate::client::language;
use crate::client::output::Screen;
use crate::proto::names::short_name;
use crate::proto::{Algorithm, Diagonals, Distance, Grid, GridExercise, HeuristicOptions, Started};
use crate::proto::{generate_exercise_request::Kind, solve_request::Problem};
use crate::render::domain::Wording;
use crate::text::message;

pub(crate) fn apply(flags: &ProblemFlags, mut grid: Grid) -> Result<Problem, Failure> {
    flags.allow_only(
        KindName::Grid,
        &[
            "--grid",
            "--all-goals",
            "second-goal",
            "--heuristic",
            "--distance",
            "--move-order",
            "--diagonals",
            "--diagonal-cost",
            "--walls",
            "--terrain",
            "--coordinates",
        ],
    )?;
    if flags.heuristic.is_some() && flags.distance.is_some() {
        return Err(Failure::bad_input(message!("grid-h-twice")));
    }
    if let Some(path) = &flags.grid.map {
        grid.map = flags.reader.required(path, message!("content-map"))?;
    }
    set(&mut grid.all_goals, flags.all_goals);
    set(&mut grid.start, flags.start.as_ref());
    set(&mut grid.goals, Some(flags.goal.clone()).filter(|goals| !goals.is_empty()));
    let heuristic = flags.heuristic.as_ref().map(|name| name.of(KindName::Grid)).transpose()?;
    set(&mut grid.heuristic, heuristic.or(flags.distance));
    set(&mut grid.move_order, flags.move_order.as_ref());
    set(&mut grid.diagonals, flags.grid.diagonals);
    set(&mut grid.diagonal_cost, flags.grid.diagonal_cost);
    set(&mut grid.walls, flags.grid.walls.as_ref());
    set(&mut grid.coordinates, flags.grid.coordinates);
    grid.terrain.extend(flags.grid.terrain.iter().cloned());
    Ok(Problem::Grid(grid))
}

/// Names the file, or the missing flag, in a refusal of one of a grid's fields.
pub(crate) fn locate(mut failure: Failure, flags: &ProblemFlags) -> Failure {
    let Some(path) = flags.grid.map.as_deref() else { return failure };
    for (field, key, has_flag) in [
        ("grid.start", "start", flags.start.is_some()),
        ("grid.goals", "goal", !flags.goal.is_empty()),
    ] {
        failure = failure.reword_any(|error| {
            let is_missing = error.field == field && error.is_missing && !has_flag;
            is_missing.then(|| message!("map-marks-none", path = input::name(path), key))
        });
    }
    input::locate(failure, "grid.map", Some(path))
}

pub(crate) fn exercise(flags: &ExerciseFlags, mut grid: GridExercise) -> Result<Kind, Failure> {
    flags.allow_only(KindName::Grid, &["--width", "--height", "--diagonals"])?;
    set(&mut grid.width, flags.width);
    set(&mut grid.height, flags.height);
    set(&mut grid.diagonals, flags.diagonals);
    Ok(Kind::Grid(grid))
}

/// The grid with the defaults that the server filled in.
fn with_defaults<'a>(grid: &'a Grid, started: &'a Started) -> &'a Grid {
    started.grid_summary.as_ref().and_then(|summary| summary.grid.as_ref()).unwrap_or(grid)
}

impl Domain for Grid {
    fn heading(&self, started: &Started, screen: Screen) -> String {
        let (grid, summary) = (with_defaults(self, started), started.grid_summary.clone());
        heading::problem(grid, &summary.unwrap_or_default(), screen) + &heading::moves(grid, screen)
    }

    fn reading(&self, started: &Started, screen: Screen) -> String {
        self.heading(started, screen)
    }

    fn heuristic(&self, started: &Started) -> Option<String> {
        with_defaults(self, started).heuristic_name(language::current())
    }

    fn has_drawing(&self) -> bool {
        true
    }

    fn drawing(&self) -> Option<Box<dyn Drawing + '_>> {
        Some(Box::new(search::SearchDrawing::new(self)))
    }

    fn has_costs(&self) -> bool {
        true
    }

    fn state_width(&self, started: &Started) -> usize {
        let last = |length: i32| length.saturating_sub(1).to_string().len();
        started
            .grid_summary
            .as_ref()
            .map_or(0, |summary| last(summary.width()) + 1 + last(summary.height()))
    }

    fn number_width(&self, started: &Started) -> usize {
        let grid = with_defaults(self, started);
        let has_roots =
            grid.diagonals() != Diagonals::None || grid.heuristic() == Distance::Euclidean;
        if has_roots { "12.414213563".len() } else { 4 }
    }

    fn csv_format(&self) -> fn(&str) -> String {
        spreadsheet::bracketed
    }

    /// Not IDA*, which tries each of the countless equal paths across open ground.
    fn algorithms(&self) -> &'static [Algorithm] {
        use Algorithm::{AStar, BreadthFirst, DepthFirst, Greedy, UniformCost};
        &[BreadthFirst, DepthFirst, UniformCost, Greedy, AStar]
    }

    fn variants(
        &self,
        asked: &[HeuristicName],
        _: &[HeuristicOptions],
    ) -> Result<Vec<Variant>, Failure> {
        let variant = |name: &HeuristicName| {
            let distance: Distance = name.of(KindName::Grid)?;
            Ok(Variant {
                name: short_name(distance),
                heuristic: Some(distance.as_str_name()),
                problem: Problem::Grid(Self { heuristic: distance.into(), ..self.clone() }),
            })
        };
        asked.iter().map(variant).collect()
    }
}
