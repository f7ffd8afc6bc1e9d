//! Graphs, estimates and positions in JSON and as Python literals.

use serde_json::json;

use super::Reader;

const SAG: &str = "S>A:1 A>G:2.5";

#[tokio::test]
async fn plain_lists_and_objects() {
    let cases = [
        (r#"{"S": {"A": 1}, "A": {"G": {"weight": 2.5}}, "G": null}"#, SAG),
        (r#"{"S": [["A", 1]], "A": [{"to": "G", "cost": "2.5"}]}"#, SAG),
        (r#"[["S", "A", 1], {"weight": 2.5, "source": "A", "target": "G"}]"#, SAG),
        (r#"{"S": ["A", "G"], "B": []}"#, "S>A:1 S>G:1 B"),
        (r#"[{"from": "S", "to": "A", "label": "bus", "note": [1]}]"#, "S>A:1 bus"),
        ("% week 3\n```js\nconst g = {S: {A: 1}, /* x */ A: {G: 2.5,}};\n```\nEND\n", SAG),
        ("{\"S\": {\"A\": 1},\n\"S\": {}}", "line 2: \"S\" is repeated"),
        ("{\"S\": {\"A\": 1,\n\"A\": 2}}", "line 2: \"A\" is repeated"),
        ("\n[[\"S\", \"A\", 1],\n[\"A\", \"G\"]]", "line 3: has no cost"),
        ("[[1, 2],\n[2, 3, 4]]", "line 1: has no cost"),
        ("[[\"S\", \"A\", 1, 2]]", "line 1: too long"),
        ("[{\"from\": \"S\", \"to\": \"A\",\n\"oneway\": 1}]", "line 2: \"oneway\" is unknown"),
        ("{\"S\": // [\n{\"A\": /* {\n */ -1}}", "line 3: negative"),
        (r#"{"S": {"A": null}}"#, "line 1: a name or a number"),
        (r#"{"S": "A"}"#, "line 1: not a list or an object"),
        (
            r#"{"S": {"A": 1, "h": 4}, "A": {"G": 9, "h": 1}, "G": {}}"#,
            "line 1: a value of each node",
        ),
        (r#"{"S": ["A", 1]}"#, "line 1: \"1\" could be a cost or a node"),
        (r#"{"0": [1, 2.5]}"#, "line 1: \"2.5\" could be a cost or a node"),
        ("[[0, 1, 4], [1, 0, 2], [4, 2, 0]]", "line 1: could be a matrix"),
        ("{\"S\": {\"A\": 1}}\n{\"A\": {\"G\": 1}}", "line 2: trailing"),
        ("{\"S\": {\"A\": 1}}\nnull", "line 2: trailing"),
        ("{\"S\": {\"A\": 1}\n\"A\": {}}", "line 2: expected a comma"),
        ("{\"S\": {\"A\": 1},\n\"A\": {}", "line 1: never closed"),
        (&"[".repeat(100_000), "line 1: nested too deeply"),
    ];
    Reader::start().check_texts(&cases).await;
}

#[tokio::test]
async fn python_literals() {
    let cases = [
        ("# it's Python\ngraph = {\n'S': [('A', 1)], # (first)\n'A': [('G', 2.5)],\n}", SAG),
        ("{'S': [('A', 1)], 'A': [('G', 2.5)], 'G': None}", SAG),
        ("[('S', 'A', {'weight': 1}), ('A', 'G', {'weight': 2.5})]", SAG),
        ("{0: [1, 2], 1: [], -1: [0]}", "0>1:1 0>2:1 -1>0:1"),
        ("{'None': ('z (#1)', \"it's\")}", "None>z (#1):1 None>it's:1"),
        ("{'directed': False, 'edges': [('S', 'A')]}", "S-A:1"),
        ("{'S': [('A', 1)], # ) ' ]\n'A': [('G', 'far')]}", "line 2: not a number"),
        ("{'S': [('A', 1\t2)]}", "line 1: expected a comma"),
        ("{'S': {'A', 'B'}}", "line 1: expected a colon"),
        ("{(0, 0): [(0, 1)]}", "line 1: not JSON"),
    ];
    Reader::start().check_texts(&cases).await;
}

#[tokio::test]
async fn an_object_around_the_graph() {
    let cases = [
        (r#"{"edges": [["S", "A", 1], ["A", "G", 2.5]], "name": "week 3"}"#, SAG),
        (r#"{"edges": [[0, 1], [1, 2]]}"#, "0>1:1 1>2:1"),
        (r#"{"graph": {"edges": [[0, 1]]}, "start": 0}"#, "0>1:1 from 0"),
        (r#"{"nodes": ["S", "B"], "links": [{"from": "S", "to": "A", "km": 2}]}"#, "S>A:2 B"),
        (
            r#"{"start": "S", "goals": ["G", "a,b"], "heuristic": {"S": 2},
                "graph": {"S": {"G": 3, "a,b": 4}}}"#,
            "S>G:3 S>a,b:4 S=2 from S to G to a,b",
        ),
        (
            r#"{"edges": [["S", "G", 5]], "nodes": {"S": [0, 0], "G": [30, 40]}}"#,
            "S>G:5 S@0,0 G@3,4",
        ),
        ("{\"edges\": [[\"S\", \"G\"]],\n\"type\": \"undirected\"}", "line 2: \"type\" is unknown"),
        ("{\"edges\": [[\"S\", \"G\"]],\n\"links\": [[\"G\", \"S\"]]}", "line 2: is unknown"),
        ("{\"edges\": [[\"S\", \"G\"]],\n\"h\": {\"T\": 1}}", "line 2: \"T\""),
        (r#"{"edges": [["S", "G"]], "directed": "no"}"#, "line 1: not true or false"),
        // A node with the name of a wrapper's key needs a list of edges.
        (r#"{"S": {"links": 1}, "links": {"S": 1}}"#, "line 1: If both are nodes, write a list"),
        (r#"[["edges", "graph", 2]]"#, "edges>graph:2"),
    ];
    Reader::start().check_texts(&cases).await;
}

#[tokio::test]
async fn node_link_as_networkx_and_d3_write_it() {
    let of = |nodes: &str, links: &str| format!("{{\"nodes\": [{nodes}],\n\"links\": [{links}]}}");
    let sa = |links: &str| of(r#"{"id": "S"}, {"id": "A"}"#, links);
    let edge = |attributes: &str| sa(&format!(r#"{{"source": "S", "target": "A", {attributes}}}"#));
    let cases = [
        (
            r#"{"edges": [{"key": 0, "source": [0, 0], "target": [0, 1], "weight": 2},
                          {"key": 1, "source": [0, 0], "target": [0, 1], "weight": 3}],
                "directed": false, "graph": {"name": "grid", "start": [0, 0]}, "goal": [0, 1],
                "multigraph": true, "nodes": [{"id": [0, 0], "h": 2}, {"h": NaN, "id": [0, 1]}]}"#,
            "(0, 0)-(0, 1):2 (0, 0)-(0, 1):3 (0, 0)=2 from (0, 0) to (0, 1)",
        ),
        (
            &of(r#"{"name": "S"}, {"name": "A", "group": 2}"#, r#"{"source": 1, "target": 0}"#),
            "A>S:1",
        ),
        (&of(r#"{"id": 1}, {"id": 0}"#, r#"{"source": 1, "target": 0}"#), "1>0:1"),
        (&of(r#"{"id": "1"}, {"id": "0"}"#, r#"{"source": 1, "target": 0}"#), "1>0:1"),
        (&sa(r#"["S", "A", 2]"#), "S>A:2"),
        (
            &of(
                r#"{"id": 0, "pos": [1, 1]}, {"id": 1, "x": 2, "y": 1}"#,
                r#"{"from": 0, "to": 1, "cost": 9}"#,
            ),
            "0>1:9 0@1,1 1@2,1",
        ),
        (&edge(r#""length": 7, "name": ["1st St", null], "lanes": 2, "osmid": [1, 2]"#), "S>A:7"),
        (&edge(r#""data": {"weight": 4}, "index": 0"#), "S>A:4"),
        (&edge(r#""bidirectional": true"#), "S-A:1"),
        (&edge(r#""value": 5"#), "line 2: \"value=5\" could be the cost"),
        (&edge(r#""weight": [1, 2]"#), "line 2: not a number"),
        (&edge(r#""weight": 1, "weight": 2"#), "line 2: given twice"),
        (&edge(r#""source": "A""#), "line 2: source is given twice"),
        (&edge(r#""weight": NaN}, {"source": "A", "target": "S", "weight": 1"#), "line 2: no cost"),
        (&sa(r#"{"source": "S", "target": "G"}"#), "line 2: \"G\" is not among the file's nodes"),
        (&sa(r#"{"source": 0, "target": 2}"#), "line 2: \"2\" is not among"),
        (&sa(r#"{"source": "S"}"#), "line 2: the key \"target\""),
        (&of(r#"{"id": 1}, {"id": "1"}"#, "{}"), "line 1: declared twice"),
    ];
    Reader::start().check_texts(&cases).await;
}

#[tokio::test]
async fn estimates_and_positions() {
    let cases = [
        (
            r#"{"S": 3, "x": [1, 2], "G": {"h": Infinity, "x": 0, "y": 1}}"#,
            "S>x:1 x>G:1 x@1,2 G@0,1 G=inf S=3 to G",
        ),
        (r#"[["S", 3], {"name": "x", "h": 1}, ["G", 4, 5]]"#, "S>x:1 x>G:1 G@4,5 S=3 x=1 to G"),
        ("h = {'S': inf, 'x': [2]}", "S>x:1 x>G:1 S=inf x=2 to G"),
        (r#"{"G": {"x": 1, "S": 2}}"#, "S>x:1 x>G:1 G=0 S=2 x=1 to G"),
        (r#"{"x": {"S": 1, "G": 9}, "G": {"S": 2}}"#, "S>x:1 x>G:1 G=0 S=2 to G"),
        (r#"{"S": {"G": 2}, "x": {"G": 1}}"#, "line 1: no distances to the goal \"G\""),
        ("{\"G\": {\"S\": 2},\n\"x\": 1}", "line 2: distance to this goal"),
        ("{\"G\": {\"S\": 2,\n\"T\": 1}}", "line 2: \"T\""),
        ("{\"S\": 3,\n\"S\": 4}", "line 2: repeated"),
        (r#"{"S": {}}"#, "line 1: give the node an h"),
    ];
    let graph = json!({"text": "S x\nx G", "goals": ["G"]});
    Reader::start().check(graph, "nodeText", &cases).await;
}
