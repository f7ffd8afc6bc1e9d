//! The flags that only a grid takes.

use std::path::PathBuf;

use clap::Args;

use super::choice::Choice;
use crate::client::language::tr;
use crate::proto::{Coordinates, Diagonals};

#[derive(Args)]
#[command(next_help_heading = "Grid")]
pub(crate) struct GridFlags {
    /// Read a map: a drawn maze, a Pacman layout, rows of digits, or a MovingAI map ("-" is
    /// standard input)
    #[arg(id = "grid", long = "grid", value_name = "FILE", conflicts_with = "graph")]
    pub map: Option<PathBuf>,

    /// When a diagonal move is legal, by the walls that it may pass [default: none, or no-corners
    /// on a MovingAI map]
    #[arg(long, value_name = "RULE", value_parser = Choice::<Diagonals>::default())]
    pub diagonals: Option<Diagonals>,

    /// What a diagonal move costs, from 1 to 2 [default: the square root of 2]
    #[arg(long, value_name = "COST")]
    pub diagonal_cost: Option<f64>,

    /// The characters of the map that are walls
    #[arg(long, value_name = "CHARACTERS", value_parser = walls)]
    pub walls: Option<String>,

    /// What it costs to enter a cell with this character, as in '~=2.5'. Separate several with
    /// commas
    #[arg(long, value_name = "CHARACTER=COST", value_delimiter = ',', value_parser = terrain)]
    pub terrain: Vec<(String, f64)>,

    /// How a cell is named, counting from 0 [default: x-y, from the top left]
    #[arg(long, value_name = "NAME", value_parser = Choice::<Coordinates>::default())]
    pub coordinates: Option<Coordinates>,
}

/// Removes the space that `arguments::parse` puts before a leading dash, since a space can be a
/// cell.
fn unescaped(value: &str) -> &str {
    value.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(value)
}

fn walls(value: &str) -> Result<String, &'static str> {
    Ok(unescaped(value).into())
}

fn terrain(value: &str) -> Result<(String, f64), String> {
    let entry = unescaped(value).rsplit_once('=').and_then(|(character, cost)| {
        let character =
            Some(character.trim()).filter(|trimmed| !trimmed.is_empty()).unwrap_or(character);
        Some((character.to_owned(), cost.trim().parse().ok()?))
    });
    entry.ok_or_else(|| tr!("value-terrain"))
}
