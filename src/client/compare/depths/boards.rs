//! The boards of a comparison by depth: from a file, or random ones.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use crate::client::batch::lines;
use crate::client::call;
use crate::client::connection::Connection;
use crate::client::exit::Failure;
use crate::client::input::{self, FileFlag, Reader};
use crate::client::language::tr;
use crate::client::output::warn;
use crate::proto::solve_request::Problem;
use crate::proto::{
    Algorithm, Limits, ListStatesRequest, Puzzle, Query, SolveManyRequest, Strategy,
};
use crate::text::lines::Line;
use crate::text::message;

#[derive(Args)]
#[command(next_help_heading = "Many boards")]
#[command(group(ArgGroup::new("many").args(["batch", "random"]).conflicts_with("graph")))]
pub(crate) struct BoardFlags {
    /// Compare on a file of one board a line ("-" is standard input), and print the means by depth
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "file", "start"])]
    batch: Option<PathBuf>,

    /// The same for this many random boards of each depth. A board or --width gives their size
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..))]
    random: Option<i32>,

    /// The depths of the random boards, such as 4,8,12 or 1-10 [default: 2,4,...,24]
    #[arg(long, value_name = "DEPTHS", value_delimiter = ',', value_parser = depths)]
    #[arg(requires = "random", conflicts_with = "batch")]
    depths: Vec<RangeInclusive<u16>>,

    /// Picks the random boards [default: 0]
    #[arg(long, value_name = "N", requires = "random", conflicts_with = "batch")]
    seed: Option<i64>,
}

#[derive(Default)]
pub(crate) struct Boards {
    /// Each board, with its depth: the length of the shortest path that is known.
    pub solvable: Vec<(String, u32)>,
    /// True if some board's depth is not proven to be the shortest.
    pub has_unproven: bool,
    /// The line numbers of the boards that cannot reach the goal.
    pub unsolvable: Vec<usize>,
}

impl BoardFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.batch.is_some() || self.random.is_some()
    }

    pub(crate) fn file(&self) -> FileFlag<'_> {
        ("--batch", self.batch.as_deref())
    }

    pub(crate) async fn read(
        &self,
        connection: &Connection,
        puzzle: &Puzzle,
        reader: Reader,
        limits: Option<Limits>,
    ) -> Result<Boards, Failure> {
        let puzzle = puzzle.without_heuristic();
        if let Some(path) = &self.batch {
            return from_file(connection, puzzle, path, &reader.text(path)?, limits).await;
        }
        let request = ListStatesRequest {
            puzzle: Some(puzzle),
            count: self.random.unwrap_or_default(),
            depths: self.depths.iter().cloned().flatten().map(i32::from).collect(),
            seed: self.seed.unwrap_or_default(),
        };
        let listed = call::list_states(connection, &request).await;
        let listed = listed.map_err(|failure| failure.blame_flag("count", "--random"))?;
        let boards = listed.layers.into_iter().flat_map(|layer| {
            let depth = layer.depth().unsigned_abs();
            layer.states.into_iter().map(move |board| (board, depth))
        });
        Ok(Boards { solvable: boards.collect(), ..Boards::default() })
    }
}

async fn from_file(
    connection: &Connection,
    puzzle: Puzzle,
    path: &Path,
    text: &str,
    limits: Option<Limits>,
) -> Result<Boards, Failure> {
    let text = crate::text::normalise(text);
    let lines = lines::problems(lines::of_boards(&text), path, "board")?;
    let query = |line: &Line| Query { start: line.text.into(), goals: Vec::new() };
    let request = SolveManyRequest {
        problem: Some(Problem::Puzzle(Puzzle { start: String::new(), ..puzzle }).into()),
        strategy: Some(Strategy { algorithm: Algorithm::Fastest.into(), ..Strategy::default() }),
        limits: limits.map(|limits| Limits { max_expansions: None, ..limits }),
        queries: lines.iter().map(query).collect(),
        costs_only: true,
    };
    let mut results = Vec::new();
    let keep = |result| connection.exit(&result).map(|_| results.push(result));
    call::solve_many(connection, request, keep, warn).await.map_err(|failure| {
        lines.iter().enumerate().fold(failure, |failure, (index, line)| {
            failure.reword(&format!("queries[{index}].start"), |error| {
                message!(
                    "at-file-line",
                    path = input::name(path),
                    line = line.number,
                    cause = error.description()
                )
            })
        })
    })?;
    let mut boards = Boards::default();
    for (line, result) in lines.iter().zip(results) {
        match &result.path {
            Some(path) => boards.solvable.push((line.text.into(), path.cost() as u32)),
            None => boards.unsolvable.push(line.number),
        }
        boards.has_unproven |= result.proven_optimal == Some(false);
    }
    Ok(boards)
}

fn depths(text: &str) -> Result<RangeInclusive<u16>, String> {
    let (first, last) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(tr!("value-depths")),
    }
}

impl Boards {
    /// What a reader of the table must know about the boards.
    pub(crate) fn notes(&self) -> Vec<String> {
        let count = self.unsolvable.len();
        let unsolvable = self.unsolvable.first().map(|line| tr!("means-unsolvable", count, line));
        let unproven = self.has_unproven.then(|| tr!("means-unproven"));
        unsolvable.into_iter().chain(unproven).collect()
    }
}
