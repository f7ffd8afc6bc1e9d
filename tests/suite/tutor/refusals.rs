//! The tutor refuses bad input by naming its field, and no input causes an internal error.

use fastrand::Rng;
use serde_json::json;
use startrace::proto::{SolveRequest, TraceStep};
use tonic::{Code, Status};
use tonic_types::StatusExt;

use super::{Tutor, bare_steps, problem, small_problem};
use crate::naive::brute_force::BruteForce;
use crate::random::{self, pick};
use crate::support::{Server, Service, request};

#[track_caller]
fn assert_refuses_field<T: std::fmt::Debug>(answer: Result<T, Status>, field: &str) {
    let status = answer.unwrap_err();
    assert_eq!(status.code(), Code::InvalidArgument, "{status}");
    assert!(status.message().starts_with(&format!("{field}: ")), "{status}, not {field}");
    assert_eq!(status.get_details_bad_request().unwrap().field_violations[0].field, field);
}

#[tokio::test]
async fn a_refusal_names_the_field() {
    let tutor = Service::start().tutor();
    for (conditions, field) in [
        (json!({}), "kind"),
        (json!({"puzzle": {"width": 33}}), "puzzle.width"),
        (json!({"puzzle": {"height": 1}}), "puzzle.height"),
        (json!({"puzzle": {"depth": -1}}), "puzzle.depth"),
        (json!({"puzzle": {"goal": "spiral staircase"}}), "puzzle.goal"),
        (json!({"puzzle": {"heuristic": "HEURISTIC_SEQUENCE"}}), "puzzle.heuristic"),
        (json!({"graph": {"nodeCount": 1}}), "graph.node_count"),
        (json!({"graph": {"nodeCount": 101}}), "graph.node_count"),
        (json!({"graph": {}, "minExpansions": -1}), "min_expansions"),
        (json!({"graph": {}, "strategy": {"weight": -1}}), "strategy.weight"),
    ] {
        assert_refuses_field(tutor.exercise(&conditions).await, field);
    }

    let puzzle = json!({"start": "123405786"});
    let search = request(json!({"puzzle": puzzle, "strategy": {"algorithm": "ALGORITHM_FASTEST"}}));
    assert_refuses_field(tutor.grade_steps(&search, Vec::new()).await, "strategy.algorithm");
    let search = request(json!({"puzzle": puzzle}));
    assert_refuses_field(
        tutor.grade_steps(&search, bare_steps(&["123405786", "12"])).await,
        "steps[1].state",
    );
    let step = TraceStep { state: "123405786".into(), h: Some(f64::NAN), ..TraceStep::default() };
    assert_refuses_field(tutor.grade_steps(&search, vec![step]).await, "steps[0].h");
    let step = TraceStep { state: "123405786".into(), id: -1, ..TraceStep::default() };
    assert_refuses_field(tutor.grade_steps(&search, vec![step]).await, "steps[0].id");
    assert_refuses_field(tutor.grade_steps(&request(json!({})), Vec::new()).await, "problem");
    assert_refuses_field(
        tutor.grade_path(&search.problem.unwrap(), &["R", "sideways"]).await,
        "moves[1]",
    );

    let graph = json!({"edges": [{"source": "S", "target": "G"}], "start": "S", "goals": ["G"]});
    let search = request(json!({"graph": graph}));
    assert_refuses_field(
        tutor.grade_steps(&search, bare_steps(&["s", "typo"])).await,
        "steps[1].state",
    );

    let repeated_tile = problem(json!({"puzzle": {"start": "123408786"}}));
    assert_refuses_field(tutor.hint(&repeated_tile).await, "puzzle.start");
    assert_refuses_field(tutor.audit(&repeated_tile).await, "puzzle.start");
}

#[tokio::test]
async fn no_request_gives_an_internal_error() {
    let server = Server::with_flags(&["--max-time", "20ms"]);
    let (tutor, mut random) = (Tutor::of(&server).await, Rng::with_seed(1));
    let texts = ["", " ", "0", "1", "99999999999999999999", "ü", "S", "up", "1 2/3 0", "dr", "-"];
    let numbers = [0.0, -0.0, 1.0, -1.0, 1e9, 1e18, 5e-324, f64::MAX, f64::NAN];
    let integers = [0, 0, 0, 0, 2, 2, 3, 3, 1, 5, 9, 32, 100, -1, i32::MAX];
    let mut answers = 0;
    for _ in 0..300 {
        let problem = small_problem(&mut random);
        let strategy = random::strategy(&mut random);
        let mut words = vec![BruteForce::new(&problem).start()];
        words.extend((0..random.usize(..3)).map(|_| pick(&mut random, &texts).to_owned()));
        let mut steps = bare_steps(&words);
        steps[0].f = random.bool().then(|| pick(&mut random, &numbers));
        let [width, height, depth, min, max] = [(); 5].map(|()| pick(&mut random, &integers));
        let mut conditions = json!({
            "seed": random.i64(..), "strategy": strategy, "minExpansions": min,
            "maxExpansions": (max != 0).then_some(max),
            "requireReopening": random.u8(..4) == 0, "forbidTies": random.u8(..4) == 0,
        });
        if random.bool() {
            conditions["graph"] = json!({"nodeCount": width});
        } else {
            conditions["puzzle"] = json!({"width": width, "height": height, "depth": depth});
        }
        let search = SolveRequest {
            problem: Some(problem.clone()),
            strategy: Some(strategy),
            ..SolveRequest::default()
        };
        for failure in [
            tutor.grade_steps(&search, steps).await.err(),
            tutor.grade_path(&problem, &words[1..]).await.err(),
            tutor.exercise(&conditions).await.err(),
        ] {
            answers += usize::from(failure.is_none());
            let is_refusal = |status: &Status| {
                matches!(status.code(), Code::InvalidArgument | Code::FailedPrecondition)
            };
            assert!(
                failure.iter().all(is_refusal),
                "{failure:?} for {words:?}, {search:?}, {conditions}"
            );
        }
    }
    assert!(answers > 300, "{answers}");
}
