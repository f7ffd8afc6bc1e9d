//! `startrace solve`: one request, and its stream to the end.

use clap::Args;

use super::batch::BatchFlags;
use super::connection::ConnectionFlags;
use super::exit::{Exit, Failure};
use super::export::ExportFlags;
use super::flags::{LimitFlags, ProblemFlags, StrategyFlags, TraceFlags, refuse};
use super::output::{JsonLines, Screen, View};
use super::report::Report;
use super::scenario::{Scenario, ScenarioFlags};
use super::{call, domain, input, own_heuristic};
use crate::proto::solve_request::Problem;
use crate::proto::{
    self, Algorithm, Detail, Format, ListOptionsResponse, RenderRequest, SolveRequest, Started,
};
use crate::text::message;

/// The default length of a table's lists, and the lengths and the events that `--all` asks for.
const DEFAULT_OPEN_ROWS: i32 = 12;
const ALL_OPEN_ROWS: i32 = 100;
const ALL_EVENTS: i32 = 1_000_000;

const AFTER_HELP: &str = "\
Examples:
  startrace solve 283164705 --goal snail
  startrace solve 1 5 2 4 0 8 7 6 3 --heuristic index-distance --detail full
  startrace solve --graph romania.dot --algorithm greedy --tables
  startrace solve --graph romania.dot --algorithm depth-first --repeat-check closed --tables
  startrace solve --graph water-jugs.dot --algorithm iterative-deepening --tree tree.svg
  startrace solve '15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4' --goal blank-first --fastest
  startrace solve --graph roads.csv --positions towns.csv --start Arad --goal Bucharest
  startrace solve 724506831 --goal blank-first --heuristic-command 'python3 h.py'
  startrace solve --batch boards.txt
  startrace solve --grid maze.txt --diagonals no-corners --terrain '~=2.5'
  startrace solve --scenario arena.map.scen

Exit codes: 0 solved, 1 no path or a length that differs from the scenario's, 2 bad input, 3 limit
reached, 4 server or connection failure";

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = AFTER_HELP)]
pub(crate) struct Solve {
    #[command(flatten)]
    problem: ProblemFlags,

    #[command(flatten)]
    scenario: ScenarioFlags,

    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    strategy: StrategyFlags,

    #[command(flatten)]
    limits: LimitFlags,

    #[command(flatten)]
    trace: TraceFlags,

    /// Print each response as one line of canonical proto JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Show the search as a table of steps, with OPEN and CLOSED
    #[arg(long, help_heading = "Output", conflicts_with_all = ["json", "batch"])]
    tables: bool,

    /// Show every event, every board of the path and every cell of a map, however many
    #[arg(long, help_heading = "Output")]
    all: bool,

    #[command(flatten)]
    exports: ExportFlags,

    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Solve {
    pub(crate) async fn run(self) -> Result<Exit, Failure> {
        let mut request = self.saved_request()?;
        let screen = Screen::detect(self.all);
        if let (_, Some(path)) = self.scenario.file() {
            let scenario = Scenario::read(path, &self.problem, request)?;
            return scenario.run(&self.connection, self.json, screen).await;
        }
        let saved = request.problem.take().or(self.batch.is_given().then(domain::default_problem));
        request.problem = Some(domain::problem(&self.problem, saved)?);
        let needs_events = self.tables || self.exports.is_given();
        // Left to itself, the server may choose an algorithm that has no OPEN or no events.
        if needs_events && request.leaves_method_open() {
            request.strategy.get_or_insert_default().set_algorithm(Algorithm::AStar);
        }
        let connection = self.connection.connect().await?;
        if let Some(problem) = request.problem.as_mut().filter(|_| !self.batch.is_given()) {
            own_heuristic::apply(problem, &self.problem, &connection).await?;
        }
        let tables = self.tables.then(|| self.tables_request(&request, screen)).transpose()?;
        self.exports.apply(&mut request)?;
        let has_drawing =
            request.problem.as_ref().is_some_and(|problem| self.draws(problem, screen));
        if self.tables && !self.exports.is_given() && !has_drawing {
            request.set_detail(Detail::Progress);
        }

        let problem = request.problem.as_ref().expect("it was just set");
        let domain = domain::of(problem);
        let locate = |failure| domain::locate(failure, &self.problem);
        if self.batch.is_given() {
            return self
                .batch
                .run(&connection, &self.problem, domain, &request, self.json, screen)
                .await
                .map_err(locate);
        }

        let mut options = ListOptionsResponse::default();
        if needs_events || !self.json {
            options = call::list_options(&connection).await?;
        }
        // The problem's file may name the algorithm, so only the server can say which it is.
        let check_algorithm = |started: &Started| {
            self.exports
                .check_algorithm(&options.of(started.strategy.unwrap_or_default().algorithm()))
        };
        self.exports
            .check_algorithm(&options.of(request.strategy.unwrap_or_default().algorithm()))?;

        let tree = self.exports.render_tree(&connection, &request).await.map_err(locate)?;
        let tables = match &tables {
            Some(tables) => Some(call::render(&connection, tables).await.map_err(locate)?),
            None => None,
        };
        let mut described = None;
        if has_drawing {
            described = Some(call::describe(&connection, problem.clone()).await.map_err(locate)?);
        }
        let drawing =
            described.as_ref().and_then(domain::described).and_then(|(domain, _)| domain.drawing());

        let view: Box<dyn View> = match self.json {
            true => Box::new(JsonLines),
            false => Box::new(Report::new(domain, &options, &request, tables, drawing, screen)),
        };
        let mut views = self.exports.beside(view, tree, domain.csv_format(), &options);
        let result = call::solve(&connection, &request, check_algorithm, &mut views).await;
        connection.exit(&result.map_err(locate)?)
    }

    /// Whether the search is drawn on its problem. It is not with `--tables` off a terminal, since
    /// `grade` could not read an answer that held a map.
    fn draws(&self, problem: &Problem, screen: Screen) -> bool {
        let has_report = !self.json && !self.exports.takes_standard_output();
        has_report && domain::of(problem).has_drawing() && (screen.is_terminal || !self.tables)
    }

    fn tables_request(
        &self,
        search: &SolveRequest,
        screen: Screen,
    ) -> Result<RenderRequest, Failure> {
        if search.detail() == Detail::Progress || search.resume_after > 0 {
            return Err(Failure::bad_input(message!("tables-need-steps")));
        }
        let usual_rows = if self.all { ALL_OPEN_ROWS } else { DEFAULT_OPEN_ROWS };
        Ok(RenderRequest {
            width: screen.render_width(),
            max_events: search.max_events.or(self.all.then_some(ALL_EVENTS)),
            open_rows: if search.open_rows == 0 { usual_rows } else { search.open_rows },
            ..RenderRequest::of(search, proto::View::Tables, Format::Text)
        })
    }

    /// The `--request` file with the strategy, limit and trace flags applied. Also checks the file
    /// names.
    fn saved_request(&self) -> Result<SolveRequest, Failure> {
        let inputs =
            [&[self.batch.file(), self.scenario.file()][..], &self.problem.files()].concat();
        input::check_standard_input(&inputs)?;
        self.exports.check_destinations(&[&inputs[..], &self.connection.files()].concat())?;
        if self.exports.takes_standard_output() {
            refuse(
                message!("subject-export-to-output"),
                &[("--json", self.json), ("--tables", self.tables)],
            )?;
        }
        let mut request = self.problem.saved_request()?;
        self.strategy.apply(&mut request.strategy);
        self.limits.apply(&mut request.limits);
        self.trace.apply(&mut request);
        Ok(request)
    }
}
