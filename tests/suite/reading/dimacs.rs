//! DIMACS's `.gr` and `.co` files.

use serde_json::json;

use super::Reader;

#[tokio::test]
async fn arcs_must_agree_with_the_problem_line() {
    let cases = [
        ("c roads\nc\np sp 4 2\nc arcs\na 1 2 4\n\na\t02 3  0\n", "1>2:4 2>3:0 4"),
        ("# week 3\n```\np sp 2 1\na 1 2 4 # slow\n```\nEND", "1>2:4"),
        ("c p 1\np sp 2\na c 3", "c>p:1 p>sp:2 a>c:3"),
        ("c\np sp 3 3\na 1 2 4\na 2 3 4", "line 2: declares 3 lines, but the file has 2"),
        ("p sp 3 1\na 1 2 4\na 2 3 4", "line 1: declares 1 lines, but the file has 2"),
        ("p sp 2 1\na 0 1 4", "line 2: \"0\" is not a node from 1 to 2"),
        ("p sp 2 1\na 1 3 4", "line 2: \"3\" is not a node from 1 to 2"),
        ("p sp 2 1\na 1 2 -4", "line 2: negative"),
        ("p sp 2 1\na 1 2", "line 2: two nodes and a cost"),
        ("p sp 2\na 1 2 4", "line 1: begins with `p sp`"),
        ("p edge 2 1\ne 1 2", "line 1: begins with `p sp`"),
        ("p aux sp co 1\nv 1 0 0", "line 1: a DIMACS file of positions"),
        ("p sp 2 1\na 1 2 4\np sp 2 1", "line 3: write `a`"),
        ("p sp 4000000000 1\na 1 2 4", "line 1: too many nodes"),
        ("p sp 2 4000000000\na 1 2 4", "line 1: too many"),
    ];
    Reader::start().check_texts(&cases).await;
}

#[tokio::test]
async fn positions_must_be_those_of_the_graph() {
    let cases = [
        ("c x\np aux sp co 2\nv 2 -7 4\nv 1 -10 0\n", "1>2:50 1@0,0 2@30,40"),
        ("p aux sp co 3\nv 1 0 0", "line 1: expected `p aux sp co 2`"),
        ("p aux sp co 2\nv 1 0 0", "line 1: declares 2 lines, but the file has 1"),
        ("p aux sp co 2\nv 1 0 0\nv 1 0 0", "line 3: two positions"),
        ("p aux sp co 2\nv 1 0 0\nv 2 0", "line 3: a node, x and y"),
    ];
    Reader::start().check(json!({"text": "p sp 2 1\na 1 2 50"}), "nodeText", &cases).await;
}

#[tokio::test]
async fn a_named_format_gives_its_own_refusal() {
    let reader = Reader::start();
    for (format, words) in [
        ("DIMACS", "begins with `p sp`"),
        ("DOT", "begins with `graph`"),
        ("GRAPHML", "begins with a <graphml>"),
        ("JSON", "not JSON"),
    ] {
        let graph = json!({"text": "S A 1", "format": format!("GRAPH_FORMAT_{format}")});
        reader.assert_refused(graph, "graph.text: line 1: ", words).await;
    }
    let graph = json!({"format": "GRAPH_FORMAT_EDGE_LIST"});
    reader.check(graph, "text", &[("graph {x} 2", "graph>{x}:2")]).await;
}
