//! `startrace describe`.

use serde_json::json;

use super::{client, solve_request};

#[test]
fn a_puzzle_is_shown_with_its_defaults() {
    client("describe 283164705 --goal snail --count-blank", "")
        .prints(0, "Start   2 8 3/1 6 4/7 0 5\nGoal    1 2 3/8 0 4/7 6 5\n")
        .prints(0, "heuristic manhattan, counting the blank")
        .prints(0, "1 6 4    8 _ 4");
    client("describe 283164708", "").fails(2, "appears twice");
}

#[test]
fn the_json_of_a_file_is_a_request() {
    let graph = json!({"text": "S X\nS G", "nodeText": "X inf", "start": "S", "goals": ["G"]});
    let described = client("describe --request - --json", &json!({"graph": graph}).to_string());
    let described = described.json();
    assert_eq!(described["graphSummary"]["format"], "GRAPH_FORMAT_EDGE_LIST");
    solve_request(&described, "--tables").prints(0, "X(inf)");
    client("grade --request - S G", &described.to_string()).prints(0, "Right");
}

#[test]
fn the_json_is_a_request_and_may_be_larger_than_4_mib() {
    let name = |number: usize| format!("{number}{}", "x".repeat(100_000));
    let edges = (0..25).map(|number| json!({"source": name(number), "target": name(number + 1)}));
    let graph = json!({"edges": Vec::from_iter(edges), "start": name(0), "goals": [name(2)]});
    let described = client("describe --request - --json", &json!({"graph": graph}).to_string());
    assert!(described.output.len() > 4 << 20, "{}", described.errors);
    solve_request(&described.json(), "--detail progress").prints(0, "Solved in 2 moves at cost 2");
}
