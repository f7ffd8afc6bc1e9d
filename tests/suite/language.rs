//! Refusals and reasons follow `accept-language`, in every RPC.

use bytesize::ByteSize;
use serde_json::{Value, json};

use tonic::{Code, Request, Status};
use tonic_types::StatusExt;

use crate::support::{Client, HARD_BOARD, Server, Service, Transcript, Tutor, merged};

/// Calls an RPC in the language `tag`. Returns the `reason` of its result, or its error.
async fn call_for_message(
    client: &Client,
    tutor: &Tutor,
    rpc: &str,
    body: &Value,
    tag: &str,
) -> Result<String, Status> {
    fn request<T: serde::de::DeserializeOwned>(body: &Value, tag: &str) -> Request<T> {
        let mut request = Request::new(serde_json::from_value(body.clone()).unwrap());
        request.metadata_mut().insert("accept-language", tag.parse().unwrap());
        request
    }
    let mut search = client.0.clone();
    let mut tutor = tutor.0.clone();
    let result = match rpc {
        "Solve" => {
            let stream = search.solve(request(body, tag)).await?.into_inner();
            Some(Transcript::read(stream).await?.result)
        }
        "SolveMany" => {
            let mut stream = search.solve_many(request(body, tag)).await?.into_inner();
            stream.message().await?.unwrap().results.pop()
        }
        "FindPath" => search.find_path(request(body, tag)).await?.into_inner().result,
        "Describe" => search.describe(request(body, tag)).await.map(|_| None)?,
        "ListStates" => search.list_states(request(body, tag)).await.map(|_| None)?,
        "GetHint" => tutor.get_hint(request(body, tag)).await.map(|_| None)?,
        "GenerateExercise" => {
            tutor.generate_exercise(request(body, tag)).await?.into_inner().result
        }
        _ => panic!("no RPC {rpc}"),
    };
    Ok(result.unwrap_or_default().reason)
}

/// The names in a message that are never translated, such as `limits.max_time`, `ALGORITHM_FASTEST`
/// and `--memory`.
fn api_names(text: &str) -> Vec<&str> {
    let words =
        text.split(|character: char| !character.is_alphanumeric() && !"_.-".contains(character));
    let is_name = |word: &&str| word.contains('_') || word.starts_with("--");
    let mut names = Vec::from_iter(words.map(|word| word.trim_end_matches('.')).filter(is_name));
    names.sort_unstable();
    names
}

#[track_caller]
fn assert_translated(english: &str, chinese: &str) {
    let has_chinese = |text: &str| text.contains(|character| ('一'..='鿿').contains(&character));
    assert!(has_chinese(chinese) && !has_chinese(english), "{english}\n{chinese}");
    // Outside quotes, two English words in a row mean that a sentence was left untranslated.
    let prose = String::from_iter(chinese.split(['"', '`']).step_by(2));
    let is_word =
        |word: &&str| word.len() > 1 && word.chars().all(|letter| letter.is_ascii_lowercase());
    let words = Vec::from_iter(prose.split(' '));
    assert!(!words.windows(2).any(|pair| pair.iter().all(is_word)), "{chinese}");
    assert_eq!(api_names(english), api_names(chinese), "{chinese}");
    assert_eq!(english.starts_with("missing"), chinese.starts_with("缺少"), "{chinese}");
}

fn graph(text: &str) -> Value {
    json!({"graph": {"text": text, "start": "S", "goals": ["G"]}})
}

fn graph_with_nodes(text: &str) -> Value {
    json!({"graph": {"text": "S G 1", "nodeText": text, "start": "S", "goals": ["G"]}})
}

fn map(text: &str) -> Value {
    json!({"grid": {"map": text}})
}

fn board(strategy: Value, limits: Value) -> Value {
    json!({"puzzle": {"start": "867254301"}, "strategy": strategy, "limits": limits})
}

#[tokio::test]
async fn a_refusal_names_the_same_field_in_chinese() {
    let service = Service::start();
    let client = service.client();
    let tutor = service.tutor();
    let queries = json!({"puzzle": {}, "queries": [{"start": "1203"}, {"start": "1103"}]});
    let outside = json!({"map": "SG", "start": "5,5", "coordinates": "COORDINATES_ROW_COLUMN"});
    for (rpc, body, field) in [
        ("Solve", json!({}), "problem"),
        ("Solve", json!({"puzzle": {"start": "283164708"}}), "puzzle.start"),
        ("FindPath", json!({"puzzle": {"start": "1203", "goal": "spiral"}}), "puzzle.goal"),
        ("GetHint", json!({"puzzle": {"start": "1203", "moveOrder": "UD"}}), "puzzle.move_order"),
        (
            "Solve",
            json!({"puzzle": {"start": "1203", "estimates": {"1230": 0}}}),
            "puzzle.estimates",
        ),
        ("SolveMany", queries, "queries[1].start"),
        ("Describe", graph("S A 1\nA G far"), "graph.text"),
        ("Describe", graph("S: A 1\nA: G"), "graph.text"),
        ("Describe", graph(",S,A,G\nS,0,1,5\nA,1,0,-2\nG,5,2,0"), "graph.text"),
        ("Describe", graph("from,to,cost,mood\nS,G,1,x"), "graph.text"),
        ("Describe", graph(r#"{"S": {"G": 1} "G": {}}"#), "graph.text"),
        ("Describe", graph(r#"{"S": {"G": true}}"#), "graph.text"),
        ("Describe", graph(r#"{"S": {"G": 1, "G": 2}}"#), "graph.text"),
        ("Describe", graph(r#"{"S": {"\ud800\ud800": 1}}"#), "graph.text"),
        ("Describe", graph("digraph { S -> ; }"), "graph.text"),
        ("Describe", graph(r#"digraph { S -> G [label="cost=far"] }"#), "graph.text"),
        ("Describe", graph(r#"digraph { strategy="weight=heavy"; S -> G }"#), "graph.text"),
        ("Describe", graph_with_nodes("S 1\nS 2"), "graph.node_text"),
        ("Describe", graph_with_nodes("s 1"), "graph.node_text"),
        ("Solve", json!({"graph": {"text": "S G", "goals": ["G"]}}), "graph.start"),
        ("Solve", json!({"graph": {"text": "S G", "start": "S"}}), "graph.goals"),
        ("Describe", map(""), "grid.map"),
        ("Describe", map("S?G"), "grid.map"),
        ("Describe", map("S,.,G\n.,."), "grid.map"),
        ("Describe", map("type octile\nheight 2\nwidth 2\nmap\n.."), "grid.map"),
        ("Solve", map("..G"), "grid.start"),
        ("Solve", map("S.."), "grid.goals"),
        ("Describe", json!({"grid": outside}), "grid.start"),
        ("Solve", board(json!({"depthLimit": 3}), json!({})), "strategy.depth_limit"),
        ("Solve", board(json!({"weight": -1}), json!({})), "strategy.weight"),
        ("Solve", board(json!({}), json!({"maxExpansions": -1})), "limits.max_expansions"),
        ("GenerateExercise", json!({"graph": {"edgeCount": 1}}), "graph.edge_count"),
    ] {
        let mut descriptions = Vec::new();
        for tag in ["en", "zh"] {
            let status = call_for_message(&client, &tutor, rpc, &body, tag)
                .await
                .expect_err(&body.to_string());
            let violation = status.get_details_bad_request().unwrap().field_violations.remove(0);
            assert_eq!(violation.field, field, "{status}");
            assert_eq!(status.message(), format!("{field}: {}", violation.description));
            descriptions.push(violation.description);
        }
        assert_translated(&descriptions[0], &descriptions[1]);
    }
}

#[tokio::test]
async fn a_search_says_in_chinese_why_it_ended() {
    let service = Service::with_memory(ByteSize::mib(64));
    let client = service.client();
    let tutor = service.tutor();
    let three_expansions = |strategy| board(strategy, json!({"maxExpansions": 3}));
    let depth_limited = |check| {
        let strategy =
            json!({"algorithm": "ALGORITHM_DEPTH_FIRST", "depthLimit": 2, "repeatCheck": check});
        board(strategy, json!({}))
    };
    let hard = |heuristic, more: Value| {
        let puzzle = json!({"start": HARD_BOARD, "goal": "blank-first", "heuristic": heuristic});
        merged(json!({"puzzle": puzzle, "limits": {"maxTime": "0.05s"}}), &more)
    };
    for (rpc, body, code) in [
        ("FindPath", json!({"puzzle": {"start": "213456780"}}), Code::Ok),
        ("SolveMany", json!({"puzzle": {"start": "2103"}, "queries": [{}]}), Code::Ok),
        ("Solve", graph("G S 1"), Code::Ok),
        ("Solve", map("S#G"), Code::Ok),
        ("Solve", three_expansions(json!({})), Code::Ok),
        ("Solve", three_expansions(json!({"repeatCheck": "REPEAT_CHECK_NONE"})), Code::Ok),
        ("Solve", three_expansions(json!({"repeatCheck": "REPEAT_CHECK_PATH"})), Code::Ok),
        ("Solve", depth_limited("REPEAT_CHECK_PATH"), Code::Ok),
        ("Solve", depth_limited("REPEAT_CHECK_CLOSED"), Code::Ok),
        ("FindPath", json!({"grid": {"map": "S.9.G"}, "limits": {"maxExpansions": 1}}), Code::Ok),
        ("FindPath", hard("HEURISTIC_MANHATTAN", json!({})), Code::Ok),
        ("Solve", hard("HEURISTIC_MISPLACED", json!({})), Code::Ok),
        ("Solve", hard("HEURISTIC_PATTERN_DATABASE", json!({})), Code::Ok),
        ("Solve", hard("HEURISTIC_UNSPECIFIED", json!({})), Code::Ok),
        (
            "Solve",
            hard("HEURISTIC_MISPLACED", json!({"resumeAfter": 9_000_000, "maxEvents": 10_000_000})),
            Code::Aborted,
        ),
        ("ListStates", json!({"puzzle": {"width": 2}, "depths": [9]}), Code::FailedPrecondition),
        ("GenerateExercise", json!({"puzzle": {"depth": 32}}), Code::FailedPrecondition),
    ] {
        let mut texts = Vec::new();
        for tag in ["en", "zh"] {
            let answer = call_for_message(&client, &tutor, rpc, &body, tag).await;
            assert_eq!(
                answer.as_ref().map_or_else(Status::code, |_| Code::Ok),
                code,
                "{body}: {answer:?}"
            );
            texts.push(answer.unwrap_or_else(|status| status.message().into()));
        }
        assert_translated(&texts[0], &texts[1]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_says_in_chinese_that_it_is_full_or_shutting_down() {
    let server = Server::with_flags(&["--max-searches", "1", "--max-queue", "0", "--grace", "0s"]);
    let (client, tutor) = (server.client().await, Tutor::of(&server).await);
    let puzzle =
        json!({"start": HARD_BOARD, "goal": "blank-first", "heuristic": "HEURISTIC_MISPLACED"});
    let endless = json!({
        "puzzle": puzzle, "strategy": {"algorithm": "ALGORITHM_IDA_STAR"},
        "detail": "DETAIL_PROGRESS",
    });
    let mut call = Request::new(crate::support::request(endless.clone()));
    call.metadata_mut().insert("accept-language", "zh".parse().unwrap());
    let stream = client.0.clone().solve(call).await.unwrap().into_inner();

    let english = call_for_message(&client, &tutor, "Solve", &endless, "en").await.unwrap_err();
    let chinese = call_for_message(&client, &tutor, "Solve", &endless, "zh").await.unwrap_err();
    assert_translated(english.message(), chinese.message());
    assert!(chinese.get_details_retry_info().is_some(), "{chinese}");
    if cfg!(unix) {
        server.send_sigterm();
        let status = Transcript::read(stream).await.unwrap_err();
        assert!(status.message().starts_with("服务器正在关闭"), "{status}");
    }
}
