//! A problem that is sent again is not read again, and no answer shows it.

use fastrand::Rng;
use serde_json::{Value, json};
use startrace::proto::Limit;

use super::wire::{metric, wait_for_metric};
use super::workloads::hungry;
use crate::own_heuristic::puzzle_with_estimates;
use crate::solve_many::roads;
use crate::support::{Client, Server, merged, request, untimed};
use crate::web;

const MIB: f64 = (1 << 20) as f64;

/// The stream or the refusal, through gRPC and then through JSON.
async fn answers(server: &Server, client: &Client, json: &Value) -> (String, Vec<Value>) {
    let grpc = match client.try_solve(&request(json.clone())).await {
        Ok(found) => format!("{:?}", (found.started, found.events, untimed(found.result))),
        Err(status) => status.message().to_owned(),
    };
    let mut lines = web::post(server, "solve", json).lines();
    lines.retain(|line| line.get("progress").is_none());
    for statistics in lines.iter_mut().filter_map(|line| line.pointer_mut("/result/statistics")) {
        statistics["elapsed"].take();
    }
    (grpc, lines)
}

/// Sends the problem with each of `variants` in turn, twice over. Each answer must be that of a
/// server that has seen nothing else. Returns how many of the variants the cache served at last.
async fn check(kind: &str, problem: Value, variants: &[Value]) -> usize {
    let requests = variants.iter().map(|variant| json!({kind: merged(problem.clone(), variant)}));
    let mut cases = Vec::new();
    for request in requests {
        let server = Server::start();
        cases.push((answers(&server, &server.client().await, &request).await, request));
    }
    let server = Server::start();
    let (client, mut hits) = (server.client().await, 0.0);
    for _ in 0..2 {
        hits = metric(&server, "cache_hits_total").await;
        for (index, (expected, request)) in cases.iter().enumerate() {
            assert_eq!(&answers(&server, &client, request).await, expected, "{}", variants[index]);
        }
    }
    (metric(&server, "cache_hits_total").await - hits) as usize / 2
}

/// A map of 60 by 60 cells with a wall across its middle, below a first row that begins as given.
fn map(first: &str, [open, wall]: [&str; 2]) -> String {
    let rows =
        (1..60).map(|y| if y == 30 { wall.repeat(58) + &open.repeat(2) } else { open.repeat(60) });
    let first = first.to_owned() + &open.repeat(60 - first.len());
    Vec::from_iter([first].into_iter().chain(rows)).join("\n")
}

fn ends(start: &str, goal: &str) -> Value {
    json!({"start": start, "goals": [goal]})
}

#[tokio::test]
async fn a_map_is_cached_with_the_settings_that_it_was_read_by() {
    let problem = merged(json!({"map": map("S.3G", [".", "#"])}), &ends("5,5", "5,40"));
    let variants = [
        json!({}),
        ends("9,9", "1,1"),
        json!({"start": "", "goals": []}),
        json!({"diagonals": "DIAGONALS_ALWAYS"}),
        json!({"diagonals": "DIAGONALS_ALWAYS", "diagonalCost": 2}),
        json!({"terrain": {"#": 2}}),
        json!({"walls": "3", "start": "1,0", "goals": []}),
        json!({"coordinates": "COORDINATES_ROW_COLUMN"}),
        json!({"heuristic": "DISTANCE_EUCLIDEAN", "moveOrder": "RLDU"}),
        json!({"map": map("S.3G", [".", "2"])}),
        ends("5,30", "1,1"),
        ends("60,0", "1,1"),
    ];
    assert_eq!(check("grid", problem, &variants).await, variants.len() - 2);
}

#[tokio::test]
async fn a_map_whose_reading_depends_on_its_ends_is_read_again_for_others() {
    let on_zeros = [ends("0,0", "5,40"), ends("1,1", "2,2")];
    let others = [ends("0,30", "9,30"), ends("0,30", "0,0"), ends("3,3", "0,0")];
    let digits = json!({"map": map("", ["0", "1"])});
    assert_eq!(check("grid", digits.clone(), &on_zeros).await, 2);
    check("grid", digits, &[&on_zeros[..], &others].concat()).await;

    let variants = [ends("0,0", "2,0"), ends("0,0", "9,9"), json!({"goals": ["2,0"]})];
    for first_row in ["?.!", "S.S"] {
        check("grid", json!({"map": map(first_row, [".", "#"])}), &variants).await;
    }
    let marked = json!({"map": map("203", ["0", "1"]), "walls": "1", "terrain": {"0": 1}});
    check("grid", marked, &[ends("9,9", "2,0"), ends("0,0", "2,0")]).await;
}

#[tokio::test]
async fn a_graph_is_cached_as_lists_and_as_text() {
    let graph = roads(&mut Rng::with_seed(1), 14);
    let variants = [
        ends("0", "195"),
        ends("77", "3"),
        json!({"start": "5", "goals": ["8", "100"], "allGoals": true}),
        json!({"undirected": true}),
        json!({"distance": "DISTANCE_CHEBYSHEV"}),
        json!({"heuristic": {"1": 500}}),
        ends("0", "nowhere"),
    ];
    assert_eq!(check("graph", json!(graph), &variants).await, variants.len() - 1);

    let edges =
        graph.edges.iter().map(|edge| format!("{} {} {}\n", edge.source, edge.target, edge.cost()));
    let text = merged(json!({"text": String::from_iter(edges)}), &ends("0", "195"));
    assert_eq!(check("graph", text, &variants).await, variants.len() - 2);
}

#[tokio::test]
async fn a_table_of_distances_is_read_again_for_another_goal() {
    let names = Vec::from_iter((0..40).map(|node| format!("n{node}")));
    let edges =
        String::from_iter(names.array_windows().map(|[one, other]| format!("{one} {other} 2\n")));
    let row = |from: usize| String::from_iter((0..40).map(|to| format!(",{}", from.abs_diff(to))));
    let rows = String::from_iter(
        names.iter().enumerate().map(|(from, name)| format!("{name}{}\n", row(from))),
    );
    let problem = json!({"text": edges, "nodeText": format!(",{}\n{rows}", names.join(",")), "undirected": true});
    assert_eq!(check("graph", problem.clone(), &[ends("n0", "n9"), ends("n20", "n9")]).await, 2);
    assert_eq!(check("graph", problem, &[ends("n0", "n9"), ends("n0", "n30")]).await, 0);
}

#[tokio::test]
async fn own_estimates_are_cached_for_their_goal() {
    let mut random = Rng::with_seed(1);
    let client = crate::support::Service::start().client();
    let puzzle = puzzle_with_estimates(&client, "1 2 3/4 5 0", |_| random.u8(..9).into()).await;
    let variants = [
        json!({"start": "4 1 2/5 0 3"}),
        json!({"start": "0 1 2/4 5 3", "moveOrder": "RLDU"}),
        json!({"goal": "0 1 2/4 5 3"}),
        json!({"goal": "2 1 3/4 5 0"}),
        json!({"countBlank": true}),
    ];
    assert_eq!(check("puzzle", json!(puzzle), &variants).await, 3);
}

#[test]
fn a_field_that_is_given_twice_is_refused_though_it_is_cached() {
    let (server, map) = (Server::start(), json!(map("S.G", [".", "#"])));
    assert_eq!(web::solve_text(&server, &format!(r#"{{"grid": {{"map": {map}}}}}"#)).code, 200);
    let twice = format!(r#"{{"grid": {{"map": "S.G", "map": {map}}}}}"#);
    assert_eq!(web::solve_text(&server, &twice).code, 400);
}

#[tokio::test]
async fn the_cache_keeps_to_its_share_and_gives_way_to_a_search() {
    let server = Server::with_flags(&["--memory", "64MiB"]);
    let client = server.client().await;
    let alone = untimed(client.solve(&hungry()).await.result);
    assert_eq!(alone.limit(), Limit::Memory);
    for width in 400..412 {
        let map = (".".repeat(width) + "\n").repeat(400);
        client
            .find_path(&request(json!({"grid": merged(json!({"map": map}), &ends("0,0", "9,9"))})))
            .await;
        assert!(metric(&server, "cache_bytes").await <= 16.0 * MIB);
    }
    wait_for_metric(&server, "memory_used_bytes", 0.0).await;
    assert!(metric(&server, "cache_bytes").await > 12.0 * MIB);

    assert_eq!(untimed(client.solve(&hungry()).await.result), alone);
    assert!(metric(&server, "cache_bytes").await < 12.0 * MIB);
}

#[tokio::test]
async fn a_request_that_is_too_large_is_refused_though_its_graph_is_cached() {
    let server = Server::with_flags(&["--memory", "28MiB"]);
    let edge =
        |node: u32| json!({"source": format!("a{node}"), "target": format!("a{}", node + 1)});
    let graph = json!({"edges": Vec::from_iter((0..20_000).map(edge))});
    let series = json!({"graph": graph, "queries": vec![ends("a1", "a2"); 15_000]});
    let cold = web::post(&server, "solve-many", &series);
    assert_eq!(
        web::post(&server, "describe", &json!({"graph": graph, "summaryOnly": true})).code,
        200
    );
    assert!(metric(&server, "cache_bytes").await > 2.0 * MIB);
    let warm = web::post(&server, "solve-many", &series);
    assert_eq!((cold.code, warm.code), (400, 400));
}
