//! Enough of a problem to tell where a state ends and its numbers begin.

use std::collections::{HashMap, HashSet};
use std::io;

use crate::client::call;
use crate::client::connection::Connection;
use crate::client::exit::Failure;
use crate::client::export::spreadsheet;
use crate::client::input;
use crate::client::output::View;
use crate::client::tutor::list::fold;
use crate::proto::solve_request::Problem;
use crate::proto::solve_response::Update;
use crate::proto::{Algorithm, Limits, SolveRequest, SolveResponse, Strategy};

pub enum States {
    Names {
        folded: HashSet<String>,
        /// The names that `--csv` alters, by the cell that it writes.
        guarded: HashMap<String, String>,
    },
    /// Every board of one size has as many digits, give or take one for how the blank is written.
    Boards { digits: usize },
}

impl States {
    pub async fn of(problem: &Problem, connection: &Connection) -> Result<Self, Failure> {
        if let Problem::Graph(graph) = problem {
            let names = graph.edges.iter().flat_map(|edge| [&edge.source, &edge.target]);
            let names: HashSet<_> = names.collect();
            let guarded = names.iter().filter_map(|&name| {
                let cell = spreadsheet::name(name);
                (cell != *name).then(|| (cell.trim().to_owned(), name.clone()))
            });
            let folded = names.iter().map(|name| fold(name)).collect();
            return Ok(Self::Names { folded, guarded: guarded.collect() });
        }
        // Only the server reads boards. A search of no steps has it write the start back.
        let request = SolveRequest {
            problem: Some(problem.clone()),
            strategy: Some(Strategy {
                algorithm: Algorithm::BreadthFirst.into(),
                ..Default::default()
            }),
            limits: Some(Limits { max_expansions: Some(0), max_time: None }),
            ..Default::default()
        };
        let mut start = Start::default();
        call::solve(connection, request, &mut start).await?;
        Ok(Self::Boards { digits: count_digits(&start.0) })
    }

    pub fn is_name(&self, text: &str) -> bool {
        matches!(self, Self::Names { folded, .. } if folded.contains(&fold(text)))
    }

    /// The name for which `--csv` writes this cell, where the two differ.
    pub fn unguarded(&self, cell: &str) -> Option<&str> {
        let Self::Names { guarded, .. } = self else { return None };
        guarded.get(cell).map(String::as_str)
    }

    /// Whether the text is a state, as far as the client can tell.
    pub fn could_be(&self, text: &str) -> bool {
        match self {
            Self::Names { .. } => self.is_name(text),
            Self::Boards { digits } => count_digits(text).abs_diff(*digits) <= 1,
        }
    }

    /// An empty line or row, or a comment.
    pub fn is_filler(&self, line: &str) -> bool {
        let first_word = line.split([' ', '\t', ',', ';']).next().unwrap_or_default();
        let is_empty = line.chars().all(|it| it.is_whitespace() || ",;\"".contains(it));
        (is_empty || input::is_comment(line)) && !self.is_name(line) && !self.is_name(first_word)
    }
}

fn count_digits(text: &str) -> usize {
    text.matches(char::is_numeric).count()
}

#[derive(Default)]
struct Start(String);

impl View for Start {
    fn show(&mut self, response: &SolveResponse) -> io::Result<()> {
        if let Some(Update::Started(started)) = &response.update {
            self.0 = started.puzzle.clone().unwrap_or_default().start;
        }
        Ok(())
    }
}
