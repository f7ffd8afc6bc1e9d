//! Grids, to and from their messages.

use std::fmt;
use std::sync::Arc;

use prost::Message as _;

use super::query::Reader;
use super::{
    Adapter, AnyDomain, AnySeries, Description, Generator, MAX_SUMMARY_GOALS, all_goals, distance,
};
use crate::grid::exercise::{Grids, SIDES, Shape};
use crate::grid::read::{self, Draft, Ends, Meaning, Meanings, Reading};
use crate::grid::{Axes, Cell, Coordinates, Diagonals, Grid, Map, SQUARE_ROOT_OF_TWO, read_order};
use crate::proto::{self, solve_request::Problem};
use crate::search::decimal::{Decimal, Rounding};
use crate::service::bulk::Bulk;
use crate::service::failure::Failure;
use crate::service::request::number;
use crate::service::runner::Series;
use crate::solve::host::Host;
use crate::text::{Excerpt, Message, message, narrow};
use crate::tutor::exercise;

const DIAGONALS: [(proto::Diagonals, Diagonals); 4] = [
    (proto::Diagonals::None, Diagonals::None),
    (proto::Diagonals::NoCorners, Diagonals::NoCorners),
    (proto::Diagonals::OneCorner, Diagonals::OneCorner),
    (proto::Diagonals::Always, Diagonals::Always),
];

const COORDINATES: [(proto::Coordinates, Coordinates); 3] = [
    (proto::Coordinates::XY, Coordinates::XY),
    (proto::Coordinates::RowColumn, Coordinates::RowColumn),
    (proto::Coordinates::XYFromBottom, Coordinates::XYFromBottom),
];

impl Adapter for Grid {
    fn write(&self) -> Problem {
        Problem::Grid(write(self, Some(self.start)))
    }

    fn summary(&self) -> String {
        summary(self.map.axes.width, self.map.axes.height)
    }

    fn add_to_started(&self, started: &mut proto::Started) {
        started.grid_summary = Some(summarise(self, Some(self.start)));
    }
}

fn summary(width: usize, height: usize) -> String {
    format!("grid-{width}x{height}")
}

fn write(grid: &Grid, start: Option<Cell>) -> proto::Grid {
    let terrain = grid.map.terrain().map(|(symbol, cost)| (symbol.into(), cost.to_f64()));
    let (map, terrain) = (grid.map.text(), terrain.collect());
    proto::Grid { map, terrain, ..settings(grid, start, usize::MAX) }
}

fn summarise(grid: &Grid, start: Option<Cell>) -> proto::GridSummary {
    proto::GridSummary {
        width: Some(grid.map.axes.width as i32),
        height: Some(grid.map.axes.height as i32),
        open_count: Some(grid.map.open_count as i32),
        goal_count: Some(grid.goals.cells().len() as i32),
        grid: Some(settings(grid, start, MAX_SUMMARY_GOALS)),
    }
}

/// The grid's message, without its map.
fn settings(grid: &Grid, start: Option<Cell>, max_goals: usize) -> proto::Grid {
    let Map { axes, diagonals, diagonal_cost, .. } = *grid.map;
    let moves = grid.order.iter().map(|direction| direction.name());
    let moves = moves.filter(|name| name.len() == 1 || diagonals != Diagonals::None);
    proto::Grid {
        start: start.map(|start| axes.name(start)).unwrap_or_default(),
        goals: grid.goals.cells().iter().take(max_goals).map(|&goal| axes.name(goal)).collect(),
        diagonals: number::number_of(&DIAGONALS, Some(diagonals)),
        heuristic: distance::write(Some(grid.heuristic())),
        move_order: Vec::from_iter(moves).join(" "),
        diagonal_cost: Some(diagonal_cost.to_f64()),
        coordinates: number::number_of(&COORDINATES, Some(axes.coordinates)),
        ..proto::Grid::default()
    }
}

pub(crate) fn read_exercise(message: &proto::GridExercise) -> Result<(String, Generator), Failure> {
    let side = |field, value| (value != 0).then(|| number::within(field, value, SIDES)).transpose();
    let (width, height) =
        (side("grid.width", message.width)?, side("grid.height", message.height)?);
    let (width, height) = (width.or(height).unwrap_or(6), height.or(width).unwrap_or(5));
    let shape = Shape {
        width,
        height,
        diagonals: diagonals(message.diagonals)?.unwrap_or(Diagonals::None),
    };
    let generator: Generator = Box::new(move |conditions, host| {
        let (grid, key) =
            exercise::generate(conditions, |conditions| Grids::new(shape, conditions), host)?;
        Ok((AnyDomain::Grid(grid), key))
    });
    Ok((summary(width, height), generator))
}

pub(crate) fn read(
    message: &proto::Grid,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<AnyDomain, Failure> {
    let MapWithEnds { map, start, goals, has_all_goals } = read_map(message, None, bulk, host)?;
    let start =
        start.ok_or_else(|| Failure::missing("grid.start", message!("missing-start-cell")))?;
    if goals.is_empty() {
        return Err(Failure::missing("grid.goals", message!("missing-goal-cell")));
    }
    let grid = finish(message, map, (start, goals))?;
    Ok(match has_all_goals {
        true => AnyDomain::GridWithAllGoals(all_goals::wrap("grid.goals", grid, host)?),
        false => AnyDomain::Grid(grid),
    })
}

pub(crate) fn describe(
    message: &proto::Grid,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<Description, Failure> {
    let MapWithEnds { map, start, goals, has_all_goals } = read_map(message, None, bulk, host)?;
    let Axes { width, height, .. } = map.axes;
    // This grid is never searched, so any cell can stand for an absent start.
    let grid = finish(message, map, (start.unwrap_or(Cell::new(0, 0)), goals))?;
    let mut grid_summary = Some(summarise(&grid, start));
    if has_all_goals {
        all_goals::check_goal_count("grid.goals", grid.goals.cells().len())?;
        all_goals::mark_summaries(&mut None, &mut grid_summary);
    }
    Ok(Description {
        summary: grid.summary(),
        brief: proto::DescribeResponse { grid_summary, ..Default::default() },
        written_bytes: 4 * (width + 1) * height + 100 * grid.goals.cells().len(),
        write: Box::new(move || {
            all_goals::with_all_goals(Problem::Grid(write(&grid, start)), has_all_goals)
        }),
    })
}

pub(crate) fn read_series(
    message: &proto::Grid,
    queries: &[proto::Query],
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<Box<dyn AnySeries>, Failure> {
    let MapWithEnds { map, start, goals, has_all_goals } =
        read_map(message, queries.first(), bulk, host)?;
    // The dots of a Pacman layout are no reason to visit all the goals that a query names.
    let has_all_goals = message
        .all_goals
        .unwrap_or(has_all_goals && queries.iter().all(|query| query.goals.is_empty()));
    let reader = Reader {
        start,
        goals,
        read_start: &|text| Ok(open(&map, one_cell(map.axes, text)?)?),
        read_goals: &|text| open_cells(&map, text),
    };
    let queries = queries.iter().enumerate().map(|(index, query)| reader.read(index, query));
    let queries: Vec<_> = queries.collect::<Result<_, _>>()?;
    let grid = finish(message, map, (queries[0].start, queries[0].goals.clone()))?;
    all_goals::series(Series { domain: grid, queries }, has_all_goals, host)
}

fn finish(
    message: &proto::Grid,
    map: Arc<Map>,
    query: (Cell, Arc<[Cell]>),
) -> Result<Grid, Failure> {
    let order = read_order(&message.move_order)
        .map_err(|cause| Failure::invalid("grid.move_order", cause))?;
    Ok(Grid::new(map, query, distance::read("grid.heuristic", message.heuristic)?, order))
}

/// A map with the start and the goals that it or its message gives.
struct MapWithEnds {
    map: Arc<Map>,
    start: Option<Cell>,
    goals: Arc<[Cell]>,
    has_all_goals: bool,
}

/// Where the message has no start or no goals, the map is read with those of `first_query`.
fn read_map(
    message: &proto::Grid,
    first_query: Option<&proto::Query>,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<MapWithEnds, Failure> {
    let named = |axes| Ok(NamedCells::read(message, axes)?.or_those_of(first_query, axes));
    let holds =
        |reading: &Reading| named(reading.map.axes).is_ok_and(|named| reading.holds_for(&named));
    let read = |host: &mut dyn Host| read_cells(message, named, host);
    let reading = bulk.read(&map_settings(message), holds, read, host)?;
    let (map, marked) = (reading.map.clone(), &reading.marked);

    let NamedCells { start, goal_lists } = NamedCells::read(message, map.axes)?;
    let start = start.map(|start| open(&map, start)).transpose();
    let start = start.map_err(|cause| Failure::invalid("grid.start", cause))?.or(marked.start);
    let mut goals = if message.goals.is_empty() { marked.goals.clone() } else { Vec::new() };
    for (index, cells) in goal_lists.into_iter().enumerate() {
        for cell in cells {
            goals.push(
                open(&map, cell).map_err(|cause| Failure::invalid(goals_field(index), cause))?,
            );
        }
    }
    let has_dots = reading.is_pacman && message.goals.is_empty();
    let has_all_goals = message.all_goals.unwrap_or(has_dots && goals.len() > 1);
    Ok(MapWithEnds { map, start, goals: goals.into(), has_all_goals })
}

/// The fields that say how the map is read.
fn map_settings(message: &proto::Grid) -> Vec<u8> {
    let proto::Grid { diagonals, diagonal_cost, coordinates, .. } = *message;
    let (walls, terrain) = (message.walls.clone(), message.terrain.clone());
    let settings =
        proto::Grid { diagonals, diagonal_cost, coordinates, walls, terrain, ..Default::default() };
    settings.encode_to_vec()
}

fn read_cells(
    message: &proto::Grid,
    named: impl Fn(Axes) -> Result<Ends, Failure>,
    host: &mut dyn Host,
) -> Result<Reading, Failure> {
    if message.map.trim().is_empty() {
        return Err(Failure::missing("grid.map", message!("missing-map")));
    }
    let coordinates = number::enumerated("grid.coordinates", message.coordinates, &COORDINATES)?;
    let (text, meanings) = (read::clean(&message.map), meanings(message)?);
    let draft = Draft::new(&text, &meanings, coordinates.unwrap_or(Coordinates::XY))
        .map_err(|cause| Failure::invalid("grid.map", cause))?;
    let named = named(draft.axes)?;
    let diagonals = diagonals(message.diagonals)?.unwrap_or(draft.default_diagonals());
    let reading = draft.finish(&named, (diagonals, diagonal_cost(message)?), host);
    reading.map_err(|error| Failure::unreadable("grid.map", error))
}

/// The start that a message names, and the cells in each entry of its goals.
struct NamedCells {
    start: Option<Cell>,
    goal_lists: Vec<Vec<Cell>>,
}

impl NamedCells {
    fn read(message: &proto::Grid, axes: Axes) -> Result<Self, Failure> {
        let start = (!message.start.is_empty()).then(|| one_cell(axes, &message.start));
        let start = start.transpose().map_err(|cause| Failure::invalid("grid.start", cause))?;
        let goal_lists = message.goals.iter().enumerate().map(|(index, entry)| {
            axes.read_list(entry).map_err(|cause| Failure::invalid(goals_field(index), cause))
        });
        Ok(Self { start, goal_lists: goal_lists.collect::<Result<_, _>>()? })
    }

    /// A query's mistakes are left to be reported with the query.
    fn or_those_of(self, query: Option<&proto::Query>, axes: Axes) -> Ends {
        let start = self.start.or_else(|| one_cell(axes, &query?.start).ok());
        let goals = match query.filter(|_| self.goal_lists.is_empty()) {
            Some(query) => {
                query.goals.iter().flat_map(|entry| axes.read_list(entry)).flatten().collect()
            }
            None => self.goal_lists.concat(),
        };
        Ends { start, goals }
    }
}

fn goals_field(index: usize) -> impl fmt::Display {
    fmt::from_fn(move |formatter| write!(formatter, "grid.goals[{index}]"))
}

fn diagonals(value: i32) -> Result<Option<Diagonals>, Failure> {
    number::enumerated("grid.diagonals", value, &DIAGONALS)
}

fn diagonal_cost(message: &proto::Grid) -> Result<Decimal, Failure> {
    match message.diagonal_cost {
        None => Ok(SQUARE_ROOT_OF_TWO),
        Some(cost @ 1.0..=2.0) => number::decimal("grid.diagonal_cost", cost, Rounding::Up),
        Some(cost) => {
            let cause = message!("not-between", value = format!("{cost:?}"), min = 1, max = 2);
            Err(Failure::invalid("grid.diagonal_cost", cause))
        }
    }
}

fn meanings(message: &proto::Grid) -> Result<Meanings, Failure> {
    if message.walls == "-1" && message.map.contains("-1") {
        return Err(Failure::invalid("grid.walls", message!("map-minus-one-in-walls")));
    }
    let mut own =
        Meanings::from_iter(message.walls.chars().map(|wall| (narrow(wall), Meaning::Wall)));
    for (key, &cost) in &message.terrain {
        let field =
            fmt::from_fn(|formatter| write!(formatter, "grid.terrain[{}]", Excerpt::of(key)));
        let character =
            key.parse().map_err(|_| Failure::invalid(&field, message!("terrain-key")))?;
        let cost = read::cost(cost).map_err(|cause| Failure::invalid(&field, cause))?;
        if own.insert(narrow(character), Meaning::Open(cost)).is_some() {
            return Err(Failure::invalid(field, message!("terrain-twice")));
        }
    }
    Ok(own)
}

fn one_cell(axes: Axes, text: &str) -> Result<Cell, Message> {
    match axes.read_list(text)?[..] {
        [cell] => Ok(cell),
        _ => Err(message!("several-cells", text = Excerpt::of(text))),
    }
}

fn open_cells(map: &Map, text: &str) -> Result<Vec<Cell>, Message> {
    map.axes.read_list(text)?.into_iter().map(|cell| open(map, cell)).collect()
}

fn open(map: &Map, cell: Cell) -> Result<Cell, Message> {
    if map.is_open(cell) {
        Ok(cell)
    } else {
        Err(message!("cell-is-wall", cell = map.axes.name(cell)))
    }
}
