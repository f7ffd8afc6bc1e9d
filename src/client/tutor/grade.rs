//! `startrace grade`: a student's trace, or their moves.

use std::path::PathBuf;

use clap::Args;

use super::{misconception, rules};
use crate::client::exit::{Exit, Failure};
use crate::client::flags::{StrategyFlags, solve_request};
use crate::client::output::table::{self, Left, Right, cell};
use crate::client::output::text::{counted, sections};
use crate::client::output::{Screen, names::short_name};
use crate::client::{domain, input, query::Query, saved_strategy, strategy};
use crate::proto::json::{Document, Unreadable};
use crate::proto::solve_request::Problem;
use crate::proto::{GradePathRequest, GradePathResponse, GradeTraceRequest, GradeTraceResponse};
use crate::proto::{Node, SolveRequest, Strategy, Verdict};
use crate::text::message;

const AFTER_HELP: &str = r#"Examples:
  startrace grade --graph romania.dot Arad Sibiu "Rimnicu Vilcea g=220" Fagaras Pitesti
  startrace grade --request exercise.json --trace answer.txt
  startrace grade --graph romania.dot --algorithm iterative-deepening --trace answer.txt
  startrace grade 123456078 123456708 123456780
  startrace grade 283164705 --goal snail --moves UULDR

Exit codes: 0 right, 1 wrong, 2 bad input, 3 out of reach, 4 server or connection failure"#;

const STATES_HELP: &str = "The nodes taken from OPEN, one an argument, the start first. With \
    --trace or --moves, the board";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("board", |states| states.value_name("STATE").help(STATES_HELP)))]
#[command(mut_group("board_source", |group| group.multiple(true)))]
pub struct Grade {
    /// Read the nodes taken from OPEN from a file ("-" is standard input): one a line, alone, or
    /// followed by g h f, or by any of g=1 h=2 f=3
    #[arg(long, short, value_name = "FILE", help_heading = "Answer")]
    trace: Option<PathBuf>,

    /// Grade a path: the blank's moves (UULDR) or the tiles that slide; in a graph, the labels of
    /// the edges or the nodes
    #[arg(long, short, value_name = "MOVE", num_args = 0.., help_heading = "Answer")]
    #[arg(conflicts_with_all = ["trace", "StrategyFlags"])]
    moves: Option<Vec<String>>,

    #[command(flatten)]
    strategy: StrategyFlags,

    #[command(flatten)]
    query: Query,
}

impl Grade {
    pub async fn run(mut self) -> Result<Exit, Failure> {
        let flags = &self.query.problem;
        let inputs = [&[("--trace", self.trace.as_deref())][..], &flags.files()].concat();
        input::check_standard_input(&inputs)?;
        let (saved, saved_moves) = flags.reader.json(flags.request.as_deref(), saved_request)?;
        let has_trace = self.trace.is_some() || !flags.board.is_empty();
        match self.moves.take().or(saved_moves.filter(|_| !has_trace)) {
            Some(moves) => self.grade_path(saved, moves).await,
            None => self.grade_trace(saved).await,
        }
    }

    async fn grade_path(
        self,
        saved: GradeTraceRequest,
        moves: Vec<String>,
    ) -> Result<Exit, Failure> {
        let problem = domain::problem(&self.query.problem, saved.problem.map(Into::into))?;
        let request = GradePathRequest { problem: Some(problem.into()), moves };
        let grade = self.query.ask(
            request,
            async |server, it| server.tutor().grade_path(it).await,
            path_text,
        );
        Ok(Exit::answer(grade.await?.verdict() == Verdict::Optimal))
    }

    async fn grade_trace(mut self, mut request: GradeTraceRequest) -> Result<Exit, Failure> {
        let has_arguments = self.trace.is_none() && !self.query.problem.board.is_empty();
        if let Some(path) = &self.trace {
            request.text = self.query.problem.reader.required(path, "steps")?;
            request.steps.clear();
        } else if has_arguments {
            let lines = self.query.problem.board.drain(..).map(|it| it.replace(['\r', '\n'], " "));
            (request.text, request.steps) = (Vec::from_iter(lines).join("\n"), Vec::new());
        }
        if request.text.is_empty() && request.steps.is_empty() {
            return Err(Failure::bad_input(
                "nothing to grade: list the states in the order taken, or give --trace or --moves",
            ));
        }
        // With no start, the server takes the first step.
        let saved = request.problem.map_or_else(domain::default_problem, Into::into);
        let problem = domain::problem(&self.query.problem, Some(saved))?;
        self.strategy.apply(&mut request.strategy);

        let connection = self.query.connect().await?;
        let saved =
            saved_strategy::fetch(&connection, &problem, &self.query.problem, request.strategy);
        let strategy = saved_strategy::merged(saved.await?, request.strategy);
        request.problem = Some(problem.into());
        let grade = self.query.ask_on(
            &connection,
            request,
            async |server, it| server.tutor().grade_trace(it).await,
            |grade, screen| trace_text(grade, strategy, screen),
        );
        let as_step = |cause: &str| cause.strip_prefix("line ").map(|rest| format!("step {rest}"));
        let grade = grade.await.map_err(|failure| match has_arguments {
            true => failure.reword("text", |cause| as_step(cause).unwrap_or(cause.into())),
            false => input::locate(failure, "text", self.trace.as_deref()),
        })?;
        Ok(Exit::answer(grade.correct()))
    }
}

/// The request of either RPC, or that of a search, which is how a problem is saved. Its fields say which.
fn saved_request(json: &Document) -> Result<(GradeTraceRequest, Option<Vec<String>>), Unreadable> {
    let mut request = GradeTraceRequest::default();
    if json.has("steps") || json.has("text") {
        request = json.message()?;
    } else if json.has("moves") {
        let GradePathRequest { problem, moves } = json.message()?;
        request.problem = problem.map(Problem::from).map(Into::into);
        return Ok((request, Some(moves)));
    } else {
        let SolveRequest { problem, strategy, .. } = solve_request(json)?;
        (request.problem, request.strategy) = (problem.map(Into::into), strategy);
    }
    Ok((request, None))
}

fn trace_text(grade: &GradeTraceResponse, strategy: Strategy, screen: Screen) -> String {
    let check = strategy::notable_check(Strategy { repeat_check: grade.repeat_check, ..strategy });
    let check = check.map(|check| {
        let (name, rule) = (short_name(check), rules::repeats(check, false));
        screen.paragraph(&format!("Graded under the repeat check {name}. {rule}"))
    });
    let note = check.unwrap_or_default() + &super::missing_heuristic(grade.heuristic_missing);
    let Some(mistake) = &grade.mistake else {
        let steps = counted(grade.correct_step_count(), "step");
        return sections([format!("Right: {steps}.\n"), note]);
    };
    let verdict =
        format!("Wrong at step {}.\n{}", mistake.step, screen.paragraph(&mistake.explanation));
    let expected = match mistake.expected.as_slice() {
        [] => String::new(),
        nodes if mistake.expected_truncated => {
            format!("Any of these would have been right, among others:\n{}", expected(nodes))
        }
        nodes @ [_] => format!("This would have been right:\n{}", expected(nodes)),
        nodes => format!("Any of these would have been right:\n{}", expected(nodes)),
    };
    let misconceptions = grade
        .misconceptions()
        .filter_map(misconception::describe)
        .map(|habit| screen.say(message!("trace-fits", habit)));
    sections([verdict, expected, misconceptions.collect(), note])
}

fn path_text(grade: &GradePathResponse, screen: Screen) -> String {
    let verdict = match grade.verdict() {
        Verdict::Optimal => "Right.",
        Verdict::Suboptimal => "Not shortest.",
        Verdict::GoalNotReached => "Unfinished.",
        Verdict::IllegalMove | Verdict::Unspecified => "Wrong.",
    };
    screen.paragraph(&format!("{verdict} {}", grade.explanation))
}

fn expected(nodes: &[Node]) -> String {
    let rows = nodes
        .iter()
        .map(|it| [it.state.clone(), cell(it.g), cell(it.h), cell(it.f), super::parent(it)]);
    table::whole([("state", Left), ("g", Right), ("h", Right), ("f", Right), ("from", Left)], rows)
}
