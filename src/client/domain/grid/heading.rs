//! The lines that say how a grid was read.

use crate::client::output::text::counted;
use crate::client::output::{Screen, names::short_name};
use crate::proto::{Coordinates, Diagonals, Grid, GridSummary};

/// More would bury the rest of the heading.
const MAX_GOALS: usize = 10;

pub fn problem(grid: &Grid, summary: &GridSummary, screen: Screen) -> String {
    let goals = &grid.goals[..grid.goals.len().min(MAX_GOALS)];
    let others = match summary.goal_count() - goals.len() as i32 {
        ..=0 => String::new(),
        count => format!(" or {count} more"),
    };
    screen.labelled("Grid", &size(grid, summary))
        + &screen.labelled("Start", &grid.start)
        + &screen.labelled("Goal", &(goals.join(" or ") + &others))
}

fn size(grid: &Grid, summary: &GridSummary) -> String {
    let names = match grid.coordinates() {
        Coordinates::Unspecified | Coordinates::XY => "x,y from the top left",
        Coordinates::RowColumn => "row,column from the top left",
        Coordinates::XYFromBottom => "x,y from the bottom left",
    };
    let open = counted(summary.open_count(), "open cell");
    format!("{} wide, {} high, {open}, named {names}", summary.width(), summary.height())
}

pub fn moves(grid: &Grid, screen: Screen) -> String {
    let diagonals = match grid.diagonals() {
        Diagonals::Unspecified | Diagonals::None => "no diagonals".into(),
        rule => format!("diagonals {}, at cost {}", short_name(rule), grid.diagonal_cost()),
    };
    screen.labelled("Moves", &format!("{}; {diagonals}", grid.move_order))
}
