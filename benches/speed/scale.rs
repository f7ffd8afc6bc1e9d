//! Times every RPC on every domain, and every command, on a small problem and on one with 100 times
//! the states. Each problem is new to the server, so nothing comes from its cache.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, from_value, json};
use startrace::proto::tutor_service_client::TutorServiceClient;
use startrace::proto::{EventKind, SolveRequest, solve_response::Update};
use tonic::transport::Channel;

use crate::support::{Client, Fallible, Server, percentile};
use crate::{boards, grids, roads};

const CLIENT: &str = env!("CARGO_BIN_EXE_startrace");
const ROUNDS: usize = 5;
const QUERY_COUNT: usize = 100;

const RPCS: [&str; 15] = [
    "Solve",
    "Solve full",
    "SolveMany",
    "FindPath",
    "Describe",
    "GradeTrace",
    "GradePath",
    "GradeAnswer",
    "GetHint",
    "AuditHeuristic",
    "Render search",
    "Render tables",
    "GenerateExercise",
    "ListStates",
    "CompareHeuristics",
];
const COMMANDS: [&str; 10] = [
    "solve",
    "solve --batch",
    "describe",
    "compare",
    "grade",
    "hint",
    "audit",
    "render",
    "exercise",
    "class sheets",
];

/// A problem, with all that the calls need to ask about it.
struct Subject {
    /// A request's field for the problem, and that for an exercise of its kind.
    problem: Value,
    exercise: Value,
    /// The states that A* takes, and its path's moves and states.
    order: Vec<String>,
    moves: Vec<String>,
    path: Vec<String>,
}

pub async fn run() -> Fallible {
    let mut columns = Vec::new();
    for (problem, exercise) in problems() {
        let server = Server::start(&[])?;
        let subject = solve(problem, exercise, &server).await?;
        let mut column = vec![subject.order.len().to_string()];
        for name in RPCS.into_iter().chain(COMMANDS) {
            let mut times = Vec::new();
            for round in 0..ROUNDS {
                times.extend(time(name, &subject, round, &server).await?);
            }
            let median = (!times.is_empty()).then(|| percentile(&mut times, 0.5) * 1e3);
            column.push(median.map_or(String::new(), |median| format!("{median:.1}")));
        }
        columns.push(column);
    }
    println!("| ms | board | large | graph | large | map | large |");
    for (row, name) in ["nodes taken"].into_iter().chain(RPCS).chain(COMMANDS).enumerate() {
        let cells = Vec::from_iter(columns.iter().map(|column| column[row].as_str()));
        println!("| {name} | {} |", cells.join(" | "));
    }
    Ok(())
}

fn problems() -> Vec<(Value, Value)> {
    let board = |side, steps, depth| {
        let start = boards::seeded(side, 1, steps)[0].board.text();
        let puzzle = json!({"start": start, "goal": boards::GOAL.name(), "heuristic": "HEURISTIC_MANHATTAN"});
        (json!({"puzzle": puzzle}), json!({"puzzle": {"width": side, "depth": depth}}))
    };
    let graph = |side: usize, node_count| {
        let city = roads::seeded(side);
        let (positions, goal) = (roads::plain_positions(&city), (side * side).to_string());
        let graph =
            json!({"text": city.arcs, "nodeText": positions, "start": "1", "goals": [goal]});
        (json!({"graph": graph}), json!({"graph": {"nodeCount": node_count}}))
    };
    let map = |side: usize, exercise_side| {
        let mut random = fastrand::Rng::with_seed(2);
        let map =
            grids::draw(side, |x, y| x.min(y) > 0 && x.max(y) < side - 1 && random.u8(..5) == 0);
        let grid = json!({"map": map, "start": "0,0", "goals": [format!("{0},{0}", side - 1)]});
        (json!({"grid": grid}), json!({"grid": {"width": exercise_side}}))
    };
    vec![
        board(3, 22, 10),
        board(4, 44, 40),
        graph(10, 7),
        graph(100, 100),
        map(16, 5),
        map(160, 30),
    ]
}

async fn solve(problem: Value, exercise: Value, server: &Server) -> Fallible<Subject> {
    let request: SolveRequest = from_value(with(&problem, json!({"maxEvents": 1_000_000})))?;
    let (mut stream, mut order) =
        (server.client().await?.solve(request).await?.into_inner(), Vec::new());
    while let Some(response) = stream.message().await? {
        match response.update {
            Some(Update::Trace(trace)) => {
                let taken =
                    trace.events.into_iter().filter(|event| event.kind() != EventKind::Reopened);
                order.extend(taken.filter_map(|event| event.node).map(|node| node.state));
            }
            Some(Update::Result(result)) => {
                let path = result.path.ok_or("no path")?;
                let states = path.steps.into_iter().map(|step| step.state).collect();
                return Ok(Subject { problem, exercise, order, moves: path.moves, path: states });
            }
            _ => {}
        }
    }
    Err("the stream ended with no result".into())
}

fn with(base: &Value, fields: Value) -> Value {
    let fields = base.as_object().into_iter().chain(fields.as_object()).flatten();
    Value::Object(fields.map(|(name, value)| (name.clone(), value.clone())).collect())
}

/// The seconds of one call or command. `None` if it does not apply, or the problem is past its limits.
async fn time(
    name: &str,
    subject: &Subject,
    round: usize,
    server: &Server,
) -> Fallible<Option<f64>> {
    // Blank lines at the end of its text make a problem new to the cache.
    let mut problem = subject.problem.clone();
    let unique = ROUNDS
        * RPCS.into_iter().chain(COMMANDS).take_while(|&other| other != name).count()
        + round;
    for field in ["/graph/text", "/grid/map"] {
        if let Some(Value::String(text)) = problem.pointer_mut(field) {
            text.push_str(&"\n".repeat(1 + unique));
        }
    }
    let exercise = with(&subject.exercise, json!({"seed": round}));
    if RPCS.contains(&name) {
        return call(name, subject, (&problem, &exercise), server.channel().await?).await;
    }
    let folder = tempfile::tempdir()?;
    let mut command = command(name, subject, (&problem, &exercise), folder.path())?;
    command.args(["--server", &server.address]).stdout(Stdio::null()).stderr(Stdio::null());
    let began = Instant::now();
    // An audit that finds a fault exits with 1.
    let has_answered = matches!(command.status()?.code(), Some(0 | 1));
    Ok(has_answered.then(|| began.elapsed().as_secs_f64()))
}

async fn call(
    name: &str,
    subject: &Subject,
    (problem, exercise): (&Value, &Value),
    channel: Channel,
) -> Fallible<Option<f64>> {
    let mut search = Client::new(channel.clone()).max_decoding_message_size(usize::MAX);
    let mut tutor = TutorServiceClient::new(channel).max_decoding_message_size(usize::MAX);
    // The request is made before the clock starts.
    macro_rules! timed {
        ($request:expr, |$sent:ident| $call:expr) => {{
            let $sent = from_value($request)?;
            let began = Instant::now();
            let outcome: Result<_, tonic::Status> = async { Ok($call) }.await;
            outcome.ok().map(|_| began.elapsed().as_secs_f64())
        }};
    }
    macro_rules! stream {
        ($method:ident, $fields:tt) => {
            timed!(with(problem, json!($fields)), |request| {
                let request = tonic::Request::new(request);
                let mut stream = search.$method(request).await?.into_inner();
                while stream.message().await?.is_some() {}
            })
        };
    }
    macro_rules! unary {
        ($client:ident.$method:ident, $request:expr) => {
            timed!($request, |request| $client.$method(tonic::Request::new(request)).await?)
        };
    }
    let steps = Vec::from_iter(subject.order.iter().map(|state| json!({"state": state})));
    let queries = Vec::from_iter(starts(subject).map(|start| json!({"start": start})));
    let puzzle = |heuristic| with(&problem["puzzle"], json!({"heuristic": heuristic}));
    Ok(match name {
        "Solve" => stream!(solve, {"maxEvents": 1_000_000}),
        "Solve full" => stream!(solve, {"maxEvents": 1_000_000, "detail": "DETAIL_FULL"}),
        "SolveMany" => stream!(solve_many, {"queries": queries}),
        "FindPath" => unary!(search.find_path, problem.clone()),
        "Describe" => unary!(search.describe, problem.clone()),
        "GradeTrace" => unary!(tutor.grade_trace, with(problem, json!({"steps": steps}))),
        "GradePath" => unary!(tutor.grade_path, with(problem, json!({"moves": subject.moves}))),
        "GradeAnswer" => {
            let question = json!({"question": {"kind": "QUESTION_KIND_CONSISTENT"}});
            unary!(tutor.grade_answer, with(problem, question))
        }
        "GetHint" => unary!(tutor.get_hint, problem.clone()),
        "AuditHeuristic" => unary!(tutor.audit_heuristic, problem.clone()),
        "Render search" => unary!(tutor.render, with(problem, json!({"view": "VIEW_SEARCH"}))),
        "Render tables" => unary!(tutor.render, with(problem, json!({"view": "VIEW_TABLES"}))),
        "GenerateExercise" => unary!(tutor.generate_exercise, exercise.clone()),
        _ if problem.get("puzzle").is_none() => None,
        "ListStates" => {
            let depths = [&exercise["puzzle"]["depth"]];
            unary!(search.list_states, with(problem, json!({"depths": depths, "count": 100})))
        }
        _ => {
            let puzzles = ["HEURISTIC_MANHATTAN", "HEURISTIC_MISPLACED"].map(puzzle);
            unary!(search.compare_heuristics, json!({"puzzles": puzzles}))
        }
    })
}

/// States along the path, as the starts of a series.
fn starts(subject: &Subject) -> impl Iterator<Item = &str> {
    (0..QUERY_COUNT).map(|index| subject.path[index * subject.path.len() / QUERY_COUNT].as_str())
}

fn command(
    name: &str,
    subject: &Subject,
    (problem, exercise): (&Value, &Value),
    folder: &Path,
) -> Fallible<Command> {
    let is_exercise = matches!(name, "exercise" | "class sheets");
    fs::write(
        folder.join("request.json"),
        if is_exercise { exercise } else { problem }.to_string(),
    )?;
    fs::write(folder.join("routes.txt"), Vec::from_iter(starts(subject)).join("\n"))?;
    fs::write(folder.join("answer.txt"), subject.order.join("\n"))?;
    let roster = (0..30).map(|number| format!("{number},Student {number}\n"));
    fs::write(folder.join("roster.csv"), "id,name\n".to_owned() + &String::from_iter(roster))?;
    let arguments: &[&str] = match name {
        "solve --batch" => &["routes.txt"],
        "grade" => &["--trace", "answer.txt"],
        "render" => &["--view", "search"],
        "class sheets" => &["roster.csv", "--set", "class"],
        _ => &[],
    };
    let mut command = Command::new(CLIENT);
    command
        .current_dir(folder)
        .args(name.split(' '))
        .args(arguments)
        .args(["--request", "request.json"]);
    Ok(command)
}
