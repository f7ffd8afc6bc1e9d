//! `--scenario`: the queries of a MovingAI benchmark, each checked against its shortest length.

mod file;
mod report;

use std::path::{Path, PathBuf};

use clap::Args;

use super::connection::{Connection, ConnectionFlags};
use super::exit::{Exit, Failure};
use super::flags::ProblemFlags;
use super::input::{self, FileFlag};
use super::language::tr;
use super::output::{Screen, print, print_line, progress, warn};
use super::{call, domain};
use crate::proto::solve_request::Problem;
use crate::proto::{Coordinates, Diagonals, Grid, Query, SolveManyRequest, SolveRequest};
use crate::text::{LineError, Message, message};
use file::Entry;
use report::Tally;

/// The flags that a scenario replaces, or has no use for.
const CONFLICTS: [&str; 12] = [
    "batch",
    "TraceFlags",
    "board",
    "file",
    "graph",
    "start",
    "goal",
    "coordinates",
    "tables",
    "tree",
    "csv",
    "jobs",
];

#[derive(Args)]
#[command(next_help_heading = "Grid")]
pub(crate) struct ScenarioFlags {
    /// Run a MovingAI scenario ("-" is standard input) and check each length, on --grid or else on
    /// the map that it names. Without a heuristic or strategy it is like --fastest
    #[arg(long, value_name = "FILE", conflicts_with_all = CONFLICTS)]
    scenario: Option<PathBuf>,
}

pub(crate) struct Scenario {
    /// The name of the scenario's file.
    name: String,
    /// The queries, of which there is at least one.
    entries: Vec<Entry>,
    /// Absent where a saved request holds the map.
    map_file: Option<PathBuf>,
    request: SolveManyRequest,
    /// The map, with the start and goal of the first query.
    grid: Grid,
}

impl ScenarioFlags {
    pub(crate) fn file(&self) -> FileFlag<'_> {
        ("--scenario", self.scenario.as_deref())
    }
}

impl Scenario {
    /// `common` is a saved request, with all flags applied but those of the problem.
    pub(crate) fn read(
        path: &Path,
        flags: &ProblemFlags,
        common: SolveRequest,
    ) -> Result<Self, Failure> {
        let name = input::name(path);
        let entries =
            file::read(&flags.reader.text(path)?).map_err(|LineError { line, cause }| {
                Failure::bad_input(message!("at-file-line", path = &name, line, cause))
            })?;
        let Some(first) = entries.first() else {
            return Err(Failure::bad_input(message!(
                "file-has-no",
                path = name,
                content = message!("content-queries")
            )));
        };
        let SolveRequest { mut problem, strategy, limits, .. } = common;
        let mut map_file = flags.grid.map.clone();
        if map_file.is_none() && problem.is_none() {
            let found = map_file.insert(file::find_map(path, &first.map)?);
            let map = flags.reader.required(found, message!("content-map"))?;
            problem = Some(Problem::Grid(Grid { map, ..Grid::default() }));
        }
        let Problem::Grid(mut grid) = domain::problem(flags, problem)? else {
            return Err(Failure::bad_input(message!("scenario-needs-grid")));
        };
        grid.start = first.start.clone();
        grid.goals = vec![first.goal.clone()];
        // The format's own rules, which hold on a drawn map too.
        grid.set_coordinates(Coordinates::XY);
        if grid.diagonals() == Diagonals::Unspecified {
            grid.set_diagonals(Diagonals::NoCorners);
        }
        let query =
            |entry: &Entry| Query { start: entry.start.clone(), goals: vec![entry.goal.clone()] };
        let request = SolveManyRequest {
            problem: Some(Problem::Grid(grid.clone()).into()),
            strategy,
            limits,
            queries: entries.iter().map(query).collect(),
            costs_only: true,
        };
        Ok(Self { name, entries, map_file, request, grid })
    }

    pub(crate) async fn run(
        mut self,
        connection: &ConnectionFlags,
        json: bool,
        screen: Screen,
    ) -> Result<Exit, Failure> {
        let connection = &connection.connect().await?;
        self.check_size(connection).await.map_err(|failure| self.locate(failure))?;
        let request = std::mem::take(&mut self.request);
        let bar = progress::bar(self.entries.len(), &tr!("progress-queries"));
        let mut entries = self.entries.iter();
        let mut tally = Tally::default();
        let on_result = |result| {
            connection.exit(&result)?;
            let entry = entries.next().expect("each result has a query");
            tally.add(entry, &result);
            bar.inc(1);
            if json {
                bar.suspend(|| print_line(&report::json(entry, &result)))
                    .map_err(Failure::writing)?;
            }
            Ok(())
        };
        let note = |note: &str| bar.suspend(|| warn(note));
        let outcome = call::solve_many(connection, request, on_result, note).await;
        bar.finish_and_clear();
        outcome.map_err(|failure| self.locate(failure))?;
        match json {
            true => warn(&tally.summary()),
            false => print(&tally.text(screen)).map_err(Failure::writing)?,
        }
        Ok(tally.exit())
    }

    async fn check_size(&self, connection: &Connection) -> Result<(), Failure> {
        let described = call::describe(connection, Problem::Grid(self.grid.clone())).await?;
        let summary =
            described.grid_summary.ok_or_else(|| connection.fault(message!("fault-no-grid")))?;
        let [width, height] = [summary.width(), summary.height()].map(i32::unsigned_abs);
        let Some(entry) = self.entries.iter().find(|entry| entry.size != [width, height]) else {
            return Ok(());
        };
        let map =
            self.map_file.as_deref().map_or_else(|| tr!("scenario-map-of-request"), input::name);
        Err(Failure::bad_input(message!(
            "scenario-other-size",
            claim = self.claim(entry),
            map,
            width,
            height
        )))
    }

    /// What an entry says of its map's size, as the first half of an error.
    fn claim(&self, Entry { line, size: [width, height], .. }: &Entry) -> Message {
        message!("scenario-claim", path = &self.name, line, width, height)
    }

    /// Names the line or the map that a refusal is about.
    fn locate(&self, failure: Failure) -> Failure {
        input::locate(failure, "grid.map", self.map_file.as_deref()).reword_any(|error| {
            let (place, part) = match error.field.strip_prefix("queries[") {
                Some(rest) => rest.split_once("].")?,
                None => ("0", error.field.strip_prefix("grid.")?),
            };
            let entry = self.entries.get(place.parse::<usize>().ok()?)?;
            let part = ["start", "goal"].into_iter().find(|name| part.starts_with(name))?;
            // The size may be the real fault: a map cannot be measured without a start on it.
            let cause = error.description();
            Some(message!("scenario-cell-refused", claim = self.claim(entry), part, cause))
        })
    }
}
