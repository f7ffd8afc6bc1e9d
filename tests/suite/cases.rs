//! Every line of tests/cases/.

use serde_json::{Value, json};
use startrace::proto::tutor_service_client::TutorServiceClient;
use startrace::proto::{Detail, Event, EventKind, GradePathRequest, GradeTraceRequest};
use tonic::Code;

use crate::support::{Server, request};

fn lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// An event as the cases write it.
fn row(event: &Event) -> Value {
    let node = event.node.as_ref().unwrap();
    json!([
        event.kind().as_str_name().trim_start_matches("EVENT_KIND_"),
        node.state,
        node.g,
        event.open_size,
        event.closed_size,
        node.h,
        node.f,
        node.parent,
        node.r#move,
        event.step,
        event.previous.as_ref().map(|previous| previous.g),
    ])
}

#[tokio::test]
async fn searches_match_their_worked_traces() {
    let server = Server::start();
    let client = server.client().await;
    for case in lines(include_str!("../cases/solve.jsonl")) {
        let mut request = request(case["request"].clone());
        for detail in [Detail::Full, Detail::Expansions, Detail::Progress] {
            request.set_detail(detail);
            let name = format!("{} at {detail:?}", case["name"]);
            let found = client.solve(&request).await;

            if let (Some(events), Detail::Full) = (case["events"].as_array(), detail) {
                for (event, expected) in found.events.iter().zip(events) {
                    assert_eq!(&row(event), expected, "event {} of {name}", event.sequence);
                }
                assert_eq!(found.events.len(), events.len(), "{name}");
            }

            let (statistics, path) = (found.result.statistics.unwrap(), found.result.path.as_ref());
            let summary = json!({
                "expanded": statistics.expanded_count,
                "generated": statistics.generated_count,
                "improved": statistics.improved_count,
                "reopened": statistics.reopened_count,
                "discarded": statistics.discarded_count,
                "peakOpen": statistics.peak_open_size,
                "outcome": found.result.outcome(),
                "cost": path.map(|path| path.cost),
                "moves": path.map(|path| &path.moves),
                "path": path.map(|path| Vec::from_iter(path.steps.iter().map(|step| &step.state))),
            });
            for (field, value) in summary.as_object().unwrap() {
                assert_eq!(value, &case[field], "{field} of {name}");
            }
        }
    }
}

#[tokio::test]
async fn pasted_boards_are_understood_or_refused() {
    let server = Server::start();
    let client = server.client().await;
    for case in lines(include_str!("../cases/boards.jsonl")) {
        let mut puzzle = case.as_object().unwrap().clone();
        let (meaning, words) = (puzzle.remove("means"), puzzle.remove("refused"));
        let request = request(json!({"puzzle": puzzle, "limits": {"maxExpansions": 0}}));
        match (client.try_solve(&request).await, meaning) {
            (Ok(found), Some(meaning)) => {
                assert_eq!(found.started.puzzle.unwrap().start, meaning, "{case}");
            }
            (Err(status), None) => {
                assert_eq!(status.code(), Code::InvalidArgument, "{case}");
                for word in words.unwrap().as_array().unwrap() {
                    assert!(status.message().contains(word.as_str().unwrap()), "{status}: {case}");
                }
            }
            (found, _) => panic!("{found:?} for {case}"),
        }
    }
}

#[tokio::test]
async fn files_and_paths_are_read_rightly_or_refused() {
    check_calls(include_str!("../cases/reading.jsonl")).await;
}

#[tokio::test]
async fn each_course_gets_its_own_traces_and_grades() {
    check_calls(include_str!("../cases/conventions.jsonl")).await;
}

#[tokio::test]
async fn written_answers_get_fair_scores() {
    check_calls(include_str!("../cases/grading.jsonl")).await;
}

#[tokio::test]
async fn maps_are_read_and_searched_by_their_rules() {
    check_calls(include_str!("../cases/grids.jsonl")).await;
}

async fn check_calls(cases: &str) {
    let server = Server::start();
    let (client, tutor) = (server.client().await, TutorServiceClient::new(server.channel().await));
    for case in lines(cases) {
        let answer = match case["call"].as_str().unwrap() {
            "Solve" => client.try_solve(&request(case["request"].clone())).await.map(|found| {
                let taken = found.events.iter().filter(|it| matches!(it.kind(), EventKind::Expanded | EventKind::GoalReached));
                let nodes = Vec::from_iter(taken.flat_map(|event| &event.node));
                let path = found.result.path.as_ref();
                json!({
                    "board": found.started.puzzle.map(|puzzle| puzzle.start),
                    "taken": Vec::from_iter(nodes.iter().map(|node| &node.state)),
                    "h": nodes.first().map(|node| node.h),
                    "path": Vec::from_iter(path.iter().flat_map(|it| &it.steps).map(|step| &step.state)),
                    "cost": path.map(|path| path.cost),
                    "outcome": found.result.outcome(),
                    "limit": found.result.limit(),
                })
            }),
            "GradeTrace" => {
                let request: GradeTraceRequest = serde_json::from_value(case["request"].clone()).unwrap();
                tutor.clone().grade_trace(request).await.map(|grade| {
                    let mut grade = json!(grade.into_inner());
                    let named = grade["misconceptions"].as_array().into_iter().flatten();
                    grade["misconception"] = json!(named.into_iter().find(|&it| *it == case["misconception"]));
                    grade["mistakes"] = json!(grade["mistakes"].as_array().map_or(0, Vec::len) as f64);
                    grade
                })
            }
            _ => {
                let request: GradePathRequest = serde_json::from_value(case["request"].clone()).unwrap();
                tutor.clone().grade_path(request).await.map(|grade| json!(grade.into_inner()))
            }
        };
        let name = &case["name"];
        match (answer, case.get("refused").or(case.get("or_refused"))) {
            (Err(status), Some(words)) => {
                assert_eq!(status.code(), Code::InvalidArgument, "{name}");
                for word in words.as_array().unwrap() {
                    assert!(status.message().contains(word.as_str().unwrap()), "{status}: {name}");
                }
            }
            (Err(status), None) => panic!("{name}: {status}"),
            (Ok(answer), _) => {
                let expected = case.as_object().unwrap().iter();
                for (key, value) in expected
                    .filter(|it| !["name", "call", "request", "or_refused"].contains(&&**it.0))
                {
                    if let ("score", Ok([min, max])) =
                        (&**key, serde_json::from_value::<[f64; 2]>(value.clone()))
                    {
                        assert!(
                            (min..=max).contains(&answer[key].as_f64().unwrap()),
                            "{name}: {answer}"
                        );
                        continue;
                    }
                    // A case may hold a root in full, where the server has nine places.
                    if let ("cost", Some((found, cost))) =
                        (&**key, answer[key].as_f64().zip(value.as_f64()))
                    {
                        assert!((found - cost).abs() < 1e-9, "{name}: {answer}");
                        continue;
                    }
                    let value = value.as_f64().map_or(value.clone(), Value::from);
                    assert_eq!(answer[key], value, "{key} of {name}");
                }
            }
        }
    }
}
