//! JSON over HTTP, gRPC-Web, origins and pages, as curl or a browser meets them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use prost::Message;
use serde_json::{Value, json};
use startrace::proto::SolveResponse;
use startrace::proto::solve_response::Update;

use crate::support::{HARD_BOARD, Server, TIMEOUT, request};

const JSON: &str = "content-type: application/json";

pub struct Reply {
    pub code: u16,
    /// In lower case.
    head: String,
    body: Vec<u8>,
}

impl Reply {
    pub fn lines(&self) -> Vec<Value> {
        self.body.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

/// HTTP/1.0, so that a response is not cut into chunks. `line` is the method and the path.
fn open(server: &Server, line: &str, headers: &[&str], body: &[u8]) -> BufReader<TcpStream> {
    let mut socket = TcpStream::connect(&server.address).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let (host, length) = (&server.address, body.len());
    let head =
        format!("{line} HTTP/1.0\r\nhost: {host}\r\ncontent-length: {length}\r\n{headers}\r\n");
    socket.write_all(&[head.as_bytes(), body].concat()).unwrap();
    BufReader::new(socket)
}

fn exchange(server: &Server, line: &str, headers: &[&str], body: &[u8]) -> Reply {
    let mut socket = open(server, line, headers, body);
    let head: Vec<_> =
        (&mut socket).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let mut body = Vec::new();
    socket.read_to_end(&mut body).unwrap();
    Reply { code: head[0][9..12].parse().unwrap(), head: head.join("\n").to_lowercase(), body }
}

pub fn post(server: &Server, name: &str, body: &Value) -> Reply {
    exchange(server, &format!("POST /v1/{name}"), &[JSON], body.to_string().as_bytes())
}

fn nilsson() -> Value {
    json!({"puzzle": {"start": "283164705", "goal": "snail"}})
}

fn endless() -> Value {
    json!({
        "puzzle": {"start": HARD_BOARD, "goal": "blank-first", "heuristic": "HEURISTIC_MISPLACED"},
        "strategy": {"algorithm": "ALGORITHM_IDA_STAR"},
        "detail": "DETAIL_PROGRESS",
    })
}

#[test]
fn commas_and_brackets_in_a_name_are_not_charged_as_items() {
    let server = Server::with_flags(&["--memory", "64MiB"]);
    let edge = |leaf| json!({"source": "S", "target": format!("\"{leaf}{}", ",[{".repeat(40_000))});
    let graph = json!({"edges": Vec::from_iter((0..10).map(edge)), "start": "S", "goals": ["S"]});
    assert_eq!(post(&server, "find-path", &json!({"graph": graph})).code, 200);
}

#[tokio::test(flavor = "multi_thread")]
async fn json_lines_carry_the_same_search_as_grpc() {
    let server = Server::start();
    let search = json!({"puzzle": {"start": "867254301"}, "detail": "DETAIL_FULL"});
    let expected = server.client().await.solve(&request(search.clone())).await;
    let reply = post(&server, "solve", &search);
    assert!(reply.head.contains("content-type: application/x-ndjson"));
    let updates = reply
        .lines()
        .into_iter()
        .map(|line| serde_json::from_value::<SolveResponse>(line).unwrap());
    let (mut events, mut path) = (Vec::new(), None);
    for response in updates {
        match response.update.unwrap() {
            Update::Trace(trace) => events.extend(trace.events),
            Update::Result(result) => path = result.path,
            _ => {}
        }
    }
    assert_eq!((events, path), (expected.events, expected.result.path));
}

#[test]
fn every_rpc_has_a_path() {
    let server = Server::start();
    let exercise = json!({"puzzle": {"depth": 4}});
    let question =
        json!({"puzzle": {"start": "1203"}, "question": {"kind": "QUESTION_KIND_ADMISSIBLE"}});
    for (name, body, pointer, expected) in [
        ("find-path", nilsson(), "/result/path/cost", json!(5.0)),
        ("grade-trace", nilsson(), "/mistake/kind", json!("MISTAKE_KIND_STOPPED_EARLY")),
        ("grade-path", nilsson(), "/verdict", json!("VERDICT_GOAL_NOT_REACHED")),
        ("get-hint", nilsson(), "/moves/0/move", json!("U")),
        ("audit-heuristic", nilsson(), "/checkedCount", json!(181_440)),
        ("grade-answer", question, "/expected/yes", json!(true)),
        ("generate-exercise", exercise, "/result/path/cost", json!(4.0)),
    ] {
        assert_eq!(post(&server, name, &body).json().pointer(pointer), Some(&expected), "{name}");
    }
    assert_eq!(post(&server, "no-such-call", &nilsson()).code, 404);
    assert_eq!(exchange(&server, "GET /v1/solve", &[], b"").code, 405);
}

#[test]
fn refusals_are_statuses_that_name_the_field() {
    let server = Server::start();
    for (body, field) in [
        (r#"{"puzzle": {"start": "283164708"}}"#, "puzzle.start"),
        (r#"{"puzzle": {"start": 283164705}}"#, "puzzle.start"),
        (r#"{"puzzle": {"start": "283164705", "heuristic": "nearest"}}"#, "puzzle.heuristic"),
        (r#"{"puzzle": {"start": "283164705"}, "limits": {"maxTime": "soon"}}"#, "limits.maxTime"),
        (r#"{"puzzle": {"start": "283164705"}} and more"#, "request"),
        ("", "request"),
    ] {
        let reply = exchange(&server, "POST /v1/solve", &[JSON], body.as_bytes());
        let status = reply.json();
        assert_eq!((reply.code, &status["code"]), (400, &json!(3)), "{body}");
        assert_eq!(status["details"][0]["@type"], "type.googleapis.com/google.rpc.BadRequest");
        assert_eq!(status["details"][0]["fieldViolations"][0]["field"], field, "{status}");
    }
    let too_deep = post(&server, "generate-exercise", &json!({"puzzle": {"depth": 32}}));
    assert_eq!((too_deep.code, &too_deep.json()["code"]), (400, &json!(9)));
}

#[test]
fn json_as_php_and_windows_write_it_is_read() {
    let body = "\u{feff}{\"graph\": {\"edges\": [{\"source\": \"S\", \"target\": \"G\", \"label\": null}],\r\n\
        \"start\": \"S\", \"goals\": [\"G\"], \"heuristic\": []}, \"limits\": []}";
    let headers = ["content-type: application/json; charset=utf-8"];
    let reply = exchange(&Server::start(), "POST /v1/find-path", &headers, body.as_bytes());
    assert_eq!(reply.json()["result"]["path"]["moves"], json!(["G"]));
}

pub fn solve_text(server: &Server, body: &str) -> Reply {
    exchange(server, "POST /v1/solve", &[JSON], body.as_bytes())
}

#[test]
fn numbers_and_names_have_every_spelling_of_proto_json() {
    let server = Server::start();
    let started = |fields: &str| {
        let reply = solve_text(&server, &format!(r#"{{"puzzle": {{"start": "1203"}}, {fields}}}"#));
        reply.lines()[0]["started"].clone()
    };
    for (fields, pointer, expected) in [
        (r#""maxEvents": 1e6"#, "/maxEvents", json!(1_000_000)),
        (r#""maxEvents": "2e5""#, "/maxEvents", json!(200_000)),
        (r#""max_events": 5.0"#, "/maxEvents", json!(5)),
        (r#""max_events": "0""#, "/maxEvents", json!(0)),
        (r#""limits": {"max_expansions": 1E10}"#, "/limits/maxExpansions", json!("10000000000")),
        (
            r#""limits": {"maxExpansions": "9007199254740993"}"#,
            "/limits/maxExpansions",
            json!("9007199254740993"),
        ),
        (r#""limits": {"max_time": "1.5s"}"#, "/limits/maxTime", json!("1.500s")),
        (r#""strategy": {"weight": "2.5"}"#, "/strategy/weight", json!(2.5)),
        (r#""strategy": {"weight": 2}"#, "/strategy/weight", json!(2.0)),
        (r#""detail": 3"#, "/detail", json!("DETAIL_FULL")),
    ] {
        assert_eq!(started(fields).pointer(pointer), Some(&expected), "{fields}");
    }
}

#[test]
fn null_and_an_empty_list_are_unset_at_any_size() {
    let server = Server::start();
    let plain = post(&server, "solve", &nilsson()).lines()[0].clone();
    for (unset, padding) in [("null", 0), ("[]", 0), ("null", 1 << 20), ("[]", 1 << 20)] {
        let body = r#"{"puzzle": {"start": "283164705", "goal": "snail", "width": ?, "moveOrder": ?,
            "heuristic": ?, "countBlank": ?}, "graph": null, "strategy": {"weight": ?},
            "limits": {"maxTime": ?, "maxExpansions": ?}, "maxEvents": ?}"#;
        let reply = solve_text(&server, &(body.replace('?', unset) + &" ".repeat(padding)));
        assert_eq!(reply.lines()[0], plain, "{unset}");
    }
    let edges = json!([{"source": "S", "target": "G", "cost": null}]);
    let heuristic = json!({"G": 0, "X": null, "S": 1});
    let graph = json!({"edges": edges, "start": "S", "goals": ["G"], "heuristic": heuristic, "nodes": null});
    let read = post(&server, "describe", &json!({"graph": graph})).json();
    assert_eq!(read["graph"]["edges"][0]["cost"], 1.0);
    assert_eq!(read["graph"]["heuristic"], json!({"G": 0.0, "S": 1.0}));
}

#[test]
fn an_empty_list_is_an_empty_message() {
    let server = Server::start();
    assert!(post(&server, "generate-exercise", &json!({"graph": []})).json()["graph"].is_object());
    assert!(post(&server, "list-options", &json!([])).json()["algorithms"].is_array());
}

#[test]
fn what_proto_json_forbids_is_refused_with_its_field() {
    let server = Server::start();
    for (body, field, cause) in [
        (r#"{"maxEvents": 1.5}"#, "maxEvents", ""),
        (r#"{"maxEvents": 3e9}"#, "maxEvents", ""),
        (r#"{"maxEvents": "Infinity"}"#, "maxEvents", ""),
        (r#"{"maxEvents": ""}"#, "maxEvents", ""),
        (r#"{"maxEvents": true}"#, "maxEvents", ""),
        (r#"{"limits": {"maxExpansions": 1e19}}"#, "limits.maxExpansions", ""),
        (r#"{"limits": {"maxTime": {}}}"#, "limits.maxTime", "duration"),
        (r#"{"detail": 9}"#, "detail", "9"),
        (r#"{"graph": {"goals": ["G", null]}}"#, "graph.goals[1]", "expected a string"),
        (r#"{"graph": {"goals": [["G"]]}}"#, "graph.goals[0]", "expected a string"),
        (r#"{"graph": {"goals": "G"}}"#, "graph.goals", "expected a sequence"),
        (r#"{"graph": {"heuristic": {"S": "far"}}}"#, "graph.heuristic.S", "float"),
        (r#"{"graph": {"edges": [{}, {"costs": 1}]}}"#, "graph.edges[1].costs", "`cost`"),
        (r#"{"maxEvents": 1, "max_events": 2}"#, "request", "duplicate field `maxEvents`"),
        (r#"{"puzzle": {}, "graph": {}}"#, "request", "duplicate field"),
        ("[1]", "request", "expected struct"),
        // It is a double, so the refusal is the service's, which names fields as the .proto does.
        (
            r#"{"puzzle": {"start": "1203"}, "strategy": {"weight": "Infinity"}}"#,
            "strategy.weight",
            "inf",
        ),
    ] {
        let status = solve_text(&server, body).json();
        let violation = &status["details"][0]["fieldViolations"][0];
        assert_eq!(violation["field"], field, "{status}");
        assert!(violation["description"].as_str().unwrap().contains(cause), "{status}");
    }
}

#[test]
fn a_form_or_plain_text_runs_nothing() {
    let server = Server::start();
    for header in [
        "content-type: text/plain",
        "content-type: application/x-www-form-urlencoded",
        "accept: */*",
    ] {
        let reply =
            exchange(&server, "POST /v1/solve", &[header], nilsson().to_string().as_bytes());
        assert_eq!(reply.code, 415);
    }
    server.wait_for_log("call refused", 3);
    assert_eq!(server.log("search finished"), [""; 0]);
}

#[test]
fn a_failure_after_the_first_line_is_the_last_line() {
    let body = endless().to_string();
    let reply =
        exchange(&Server::start(), "POST /v1/solve", &[JSON, "grpc-timeout: 50m"], body.as_bytes());
    assert_eq!(reply.code, 200);
    assert_eq!(reply.lines().last().unwrap()["error"]["code"], 4);
}

#[test]
fn a_full_server_says_when_to_retry_and_a_closed_socket_stops_its_search() {
    let server = Server::with_flags(&["--max-searches", "1", "--max-queue", "0"]);
    let mut first = open(&server, "POST /v1/solve", &[JSON], endless().to_string().as_bytes());
    first.read_line(&mut String::new()).unwrap();
    let reply = post(&server, "get-hint", &nilsson());
    assert_eq!(reply.code, 429);
    assert!(reply.head.contains("retry-after: 1"));
    assert_eq!(reply.json()["details"][0]["retryDelay"], "1s");
    drop(first);
    server.wait_for_log("outcome=cancelled", 1);
}

#[test]
fn the_token_guards_calls_but_not_pages_or_preflights() {
    let flags = ["--allow-origin", "https://tutor.example"];
    let server = Server::with_variables(&flags, &[("STARTRACE_TOKEN", "secret")]);
    let reply = post(&server, "find-path", &nilsson());
    assert_eq!((reply.code, &reply.json()["code"]), (401, &json!(16)));
    assert!(reply.head.contains("www-authenticate: bearer"));
    let (headers, body) = ([JSON, "authorization: Bearer secret"], nilsson().to_string());
    assert_eq!(exchange(&server, "POST /v1/find-path", &headers, body.as_bytes()).code, 200);
    assert_eq!(exchange(&server, "GET /", &[], b"").code, 200);
    let preflight = ["origin: https://tutor.example", "access-control-request-method: POST"];
    assert_eq!(exchange(&server, "OPTIONS /v1/solve", &preflight, b"").code, 200);
}

#[test]
fn only_named_origins_and_the_servers_own_may_call() {
    let server = Server::with_flags(&["--allow-origin", "HTTPS://Tutor.Example:443/"]);
    let from = |origin: &str| {
        let headers = [JSON, &format!("origin: {origin}")];
        exchange(&server, "POST /v1/find-path", &headers, nilsson().to_string().as_bytes())
    };
    for origin in ["https://other.example", "http://tutor.example", "http://127.0.0.1:1", "null"] {
        let reply = from(origin);
        assert_eq!(reply.code, 403, "{origin}");
        assert!(reply.json()["message"].as_str().unwrap().contains("--allow-origin"));
    }
    assert_eq!(server.log("search finished"), [""; 0]);
    assert_eq!(from(&server.url()).code, 200);
    let named = from("https://tutor.example");
    assert!(named.head.contains("access-control-allow-origin: https://tutor.example"));
    assert!(named.head.contains("access-control-expose-headers: grpc-status,grpc-message"));
}

#[test]
fn grpc_web_ends_with_its_status_in_the_body() {
    let message = request(nilsson()).encode_to_vec();
    let frame = [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat();
    let (line, headers) =
        ("POST /startrace.v1.SearchService/Solve", ["content-type: application/grpc-web+proto"]);
    let body = exchange(&Server::start(), line, &headers, &frame).body;
    let (mut rest, mut last) = (&body[..], None);
    while rest[0] == 0 {
        let length = u32::from_be_bytes(rest[1..5].try_into().unwrap()) as usize;
        last = SolveResponse::decode(&rest[5..5 + length]).unwrap().update;
        rest = &rest[5 + length..];
    }
    assert!(matches!(last, Some(Update::Result(result)) if result.proven_optimal()));
    assert_eq!((rest[0], str::from_utf8(&rest[5..]).unwrap().trim()), (0x80, "grpc-status:0"));
}

#[test]
fn a_refusal_in_chinese_survives_json_and_grpc_web() {
    let (server, chinese) = (Server::start(), "accept-language: zh-CN,zh;q=0.9");
    let body = json!({"graph": {"text": "S G 1", "start": "甲%41", "goals": ["G"]}});
    let cause = "图中没有节点 \"甲%41\"";
    let status =
        exchange(&server, "POST /v1/solve", &[JSON, chinese], body.to_string().as_bytes()).json();
    assert_eq!(status["message"], format!("graph.start: {cause}"));
    assert_eq!(status["details"][0]["fieldViolations"][0]["description"], cause);

    let message = request(body).encode_to_vec();
    let frame = [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat();
    let headers = ["content-type: application/grpc-web+proto", chinese];
    let head = exchange(&server, "POST /startrace.v1.SearchService/Solve", &headers, &frame).head;
    let fields = head.lines().filter_map(|line| line.split_once(": "));
    // The head is in lower case, which spoils the base64 of the details.
    let fields = fields.filter(|(name, _)| !name.ends_with("-bin"));
    let fields = fields.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
    let status = tonic::Status::from_header_map(&fields.collect()).unwrap();
    assert_eq!(status.message(), format!("graph.start: {cause}"));
}

#[test]
fn pages_have_a_strict_policy_and_stay_inside_their_folder() {
    let server = Server::start();
    let page = exchange(&server, "GET /", &[], b"");
    assert!(page.head.contains("content-type: text/html"));
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    let version = page.head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert_eq!(exchange(&server, "GET /", &[&format!("if-none-match: {version}")], b"").code, 304);
    assert_eq!(exchange(&server, "GET /../Cargo.toml", &[], b"").code, 404);
}

#[test]
fn only_named_origins_may_frame_the_dashboard() {
    for (named, ancestors) in [
        ("", "'none'"),
        (
            "HTTPS://Tutor.Example:443/a,http://localhost:8000",
            "https://tutor.example http://localhost:8000",
        ),
        ("*", "*"),
        ("null", "'none'"),
        ("null,https://tutor.example", "https://tutor.example"),
        ("https://*.example,https://tutor.example:*,https://a.example;sandbox", "'none'"),
    ] {
        let page = exchange(&Server::with_flags(&["--allow-origin", named]), "GET /", &[], b"");
        let sent = page.head.lines().find_map(|line| line.split_once("; frame-ancestors "));
        assert_eq!(sent.unwrap().1, ancestors, "{named}");
    }
}

#[test]
fn many_results_come_as_lines() {
    let server = Server::start();
    let listed = post(&server, "list-states", &json!({"puzzle": {"width": 2}})).json();
    let layers = listed["layers"].as_array().unwrap().iter();
    let boards = Vec::from_iter(layers.flat_map(|layer| layer["states"].as_array().unwrap()));
    let estimates = Value::from_iter(boards.iter().map(|board| (board.as_str().unwrap(), 0.5)));
    let queries = Value::from_iter(boards.iter().map(|board| json!({"start": board})));
    let puzzle = json!({"width": 2, "estimates": estimates});
    let request = json!({"puzzle": puzzle, "queries": queries, "costsOnly": true});
    let lines = post(&server, "solve-many", &request).lines();
    let results = Vec::from_iter(lines.iter().flat_map(|line| line["results"].as_array().unwrap()));
    assert_eq!((results.len(), &results[11]["path"]), (12, &json!({"cost": 6.0})));

    let reply = post(&server, "compare-heuristics", &json!({"puzzles": [puzzle, {"width": 2}]}));
    assert_eq!(reply.json()["pairs"][0]["higherExample"], "1 2/3 0");
}

#[test]
fn the_api_is_described_from_its_proto_files_without_a_token() {
    let server = Server::with_variables(&[], &[("STARTRACE_TOKEN", "secret")]);
    let document = exchange(&server, "GET /openapi.json", &[], b"").json();
    let protos = include_str!("../../proto/startrace/v1/search.proto").to_owned()
        + include_str!("../../proto/startrace/v1/tutor.proto");
    let paths = document["paths"].as_object().unwrap();
    assert_eq!(paths.len(), protos.matches("\n  rpc ").count());
    for path in paths.keys() {
        assert_eq!(exchange(&server, &format!("POST {path}"), &[JSON], b"{}").code, 401, "{path}");
    }

    let schemas = &document["components"]["schemas"];
    for reference in document.to_string().split("#/components/schemas/").skip(1) {
        assert!(schemas.get(reference.split('"').next().unwrap()).is_some(), "{reference:.40}");
    }
    assert_eq!(
        schemas["Edge"]["properties"]["cost"],
        json!({"type": "number", "format": "double", "description": "Finite and not negative. Default 1."})
    );
    assert_eq!(
        schemas["Graph"]["properties"]["heuristic"]["additionalProperties"]["type"],
        "number"
    );
    assert_eq!(schemas["Limits"]["properties"]["maxExpansions"]["type"], "string");
    assert!(
        schemas["Algorithm"]["description"]
            .as_str()
            .unwrap()
            .contains("- ALGORITHM_GREEDY: f = h.")
    );
}
