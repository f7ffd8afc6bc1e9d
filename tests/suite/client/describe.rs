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

#[test]
fn a_graph_or_a_map_needs_no_start_or_goal() {
    client("describe --graph -", "S G 4").prints(0, "1 directed edge\nRead ").prints(0, "G (4)");
    client("describe --grid -", "#..\n...").prints(0, "# . .");
    let placed = json!({"graph": {"text": "S G 4", "nodeText": "S 0 0\nG 3 4"}});
    client("describe --request -", &placed.to_string()).prints(0, "once there is a goal");
}

#[test]
fn summary_only_prints_the_heading_alone() {
    for (arguments, input) in [("--graph romania.dot", ""), ("--grid -", "S.G"), ("1203", "")] {
        let whole = client(&format!("describe {arguments}"), input).output;
        let (heading, _) = whole.split_once("\n\n").unwrap();
        let summary = client(&format!("describe {arguments} --summary-only"), input).output;
        assert_eq!(summary.trim_end(), heading);
    }
}

#[test]
fn format_is_for_the_text_of_a_graph() {
    client("describe --graph - --format matrix", "0 1 5\n0 0 2\n0 0 0")
        .prints(0, "3 directed edges")
        .prints(0, "Read    matrix, 3 nodes");
    client("describe --graph romania.dot --format yaml", "").fails(2, "json, dot, dimacs, graphml");
    client("describe 1203 --format dot", "").fails(2, "--format");
    let edges = json!({"graph": {"edges": [{"source": "S", "target": "G"}]}});
    solve_request(&edges, "--format dot").fails(2, "--format: ");
}
