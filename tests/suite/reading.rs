//! `Graph.text`, `node_text` and `Describe`, as docs/graphs.md has them.

mod generated_dot;

use fastrand::Rng;
use serde_json::{Value, json};
use startrace::proto::{
    DescribeRequest, Graph, GraphNode, Outcome, SolveRequest, describe_request, describe_response,
};
use tonic::{Code, Status};

use crate::random;
use crate::support::{Client, Service, request};

struct Reader {
    client: Client,
}

impl Reader {
    fn start() -> Self {
        Self { client: Service::start().client() }
    }

    async fn try_describe(&self, graph: Value) -> Result<Graph, Status> {
        let graph = describe_request::Problem::Graph(serde_json::from_value(graph).unwrap());
        let response = self
            .client
            .0
            .clone()
            .describe(DescribeRequest { problem: Some(graph), summary_only: false })
            .await?;
        match response.into_inner().problem {
            Some(describe_response::Problem::Graph(graph)) => Ok(graph),
            other => panic!("{other:?}"),
        }
    }

    async fn describe(&self, graph: Value) -> Graph {
        self.try_describe(graph.clone()).await.unwrap_or_else(|status| panic!("{status}: {graph}"))
    }

    async fn assert_refused(&self, graph: Value, beginning: &str, words: &str) {
        let status =
            self.try_describe(graph).await.err().unwrap_or_else(|| panic!("{words}: read"));
        let message = status.message();
        assert_eq!(status.code(), Code::InvalidArgument, "{message}");
        assert!(message.starts_with(beginning) && message.contains(words), "{message}: {words}");
    }

    /// Each edge as "a>b:2", and then its label if it has one.
    async fn edges(&self, text: &str) -> String {
        let edges = self.describe(from_a(text)).await.edges.into_iter().map(|it| {
            format!("{}>{}:{} {}", it.source, it.target, it.cost.unwrap(), it.label)
                .trim()
                .to_owned()
        });
        Vec::from_iter(edges).join(" ")
    }
}

fn from_a(text: &str) -> Value {
    json!({"text": text, "start": "a", "goals": ["a"]})
}

fn with(mut graph: Value, fields: Value) -> Value {
    graph.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    graph
}

fn solve_request(graph: Value) -> SolveRequest {
    request(json!({"graph": graph, "detail": "DETAIL_FULL"}))
}

#[tokio::test]
async fn an_edge_a_line() {
    let reader = Reader::start();
    for (text, expected) in [
        ("a b 2\nb  z\n", "a>b:2 b>z:1"),
        ("\u{feff}# roads\r\n\r\n  a b .5\r\n", "a>b:0.5"),
        (
            "a, New York, 1e1\nNew York\t\tz\t2\n甲，上海 虹桥，3,",
            "a>New York:10 New York>z:2 甲>上海 虹桥:3",
        ),
        (r##"a "x, ""y""" 2"##, r#"a>x, "y":2"#),
        (r##""#1", a, "2""##, "#1>a:2"),
        ("a 5\" 2\n\"b c, a", "a>5\":2 \"b c>a:1"),
        ("graph a 1\nstrict digraph 2", "graph>a:1 strict>digraph:2"),
        ("graph, {x}\na {x}", "graph>{x}:1 a>{x}:1"),
    ] {
        assert_eq!(reader.edges(text).await, expected, "{text}");
    }
    for (line, words) in [
        ("a", "write two nodes"),
        ("a New York 2", "write two nodes"),
        ("a z far", "\"far\" is not a number"),
        ("a z -4", "negative"),
        ("a z 2e9", "the limit is 1000000000"),
        ("a \"\" 1", "name a node"),
        (&format!("a {}", "z".repeat(200_000)), "128 KiB"),
    ] {
        reader
            .assert_refused(from_a(&format!("a z\n\n{line}")), "graph.text: line 3: ", words)
            .await;
    }
    let too_many = from_a(&"a z\n".repeat(2_000_001));
    reader.assert_refused(too_many, "graph.text: line 2000001", "2000000").await;
}

#[tokio::test]
async fn dot_statements_mean_what_they_do_in_graphviz() {
    let reader = Reader::start();
    for (dot, expected) in [
        ("digraph { a -> b -> z [cost=2] }", "a>b:2 b>z:2"),
        ("\u{feff}/* x */ // y\ngraph\n\"g\"\n{ b -- a; z -- b }", "b>a:1 z>b:1"),
        ("digraph { a -> {c b c} -> z }", "a>c:1 a>b:1 c>z:1 b>z:1"),
        ("digraph { a -> c, b; subgraph s {b} subgraph s {{c}} -> z }", "a>c:1 a>b:1 b>z:1 c>z:1"),
        ("digraph { a:out:se -> z:\"in\" }", "a>z:1"),
        ("digraph { a -> z [cost=2]; a -> z [cost=3] }", "a>z:2 a>z:3"),
        ("strict graph { a -- z [cost=2]; edge [cost=9]; z -- a [label=x] }", "a>z:2 x"),
        ("STRICT DiGraph { a -> z [cost=2]; a -> z [cost=3]; z -> a [cost=4] }", "a>z:3 z>a:4"),
        (
            "digraph { edge [cost=2]; { a->c; edge [cost=3]; a->d } a->e; a->z [cost=\"\" label=7] }",
            "a>c:2 a>d:3 a>e:2 a>z:7",
        ),
        ("digraph { subgraph s { edge [cost=3] } subgraph s { a -> z } }", "a>z:3"),
        ("digraph { a -> z [label=5, weight=4][cost=.5;] }", "a>z:0.5"),
        ("digraph { a -> z [label=\" 1e2\\n\"]; a -> z [label=<<b>7</b>>] }", "a>z:100 a>z:7"),
        (
            "digraph { a -> z [label=nan]; a -> z [label=\"go\" + \" on\"] }",
            "a>z:1 nan a>z:1 go on",
        ),
        ("digraph { a -> 北京 -> nodes -> -1.5 }", "a>北京:1 北京>nodes:1 nodes>-1.5:1"),
        ("digraph { \"a\" -> \"x\\\"\\\\\\\ny\" }", "a>x\"\\\\y:1"),
        (r#"digraph { a -> "x\y", "x\\y", <<b>a</b>> }"#, r"a>x\y:1 a>x\\y:1 a><b>a</b>:1"),
        ("digraph { subgraph s {a} -> subgraph s {b} }", "a>a:1 a>b:1 b>a:1 b>b:1"),
        ("graph { a -- z [key=0]; a -- z [key=1]; z -- a [key=0, label=x] }", "a>z:1 x a>z:1"),
        (
            "digraph { a -> New\u{a0}York -> x–y [label=→] }",
            "a>New\u{a0}York:1 → New\u{a0}York>x–y:1 →",
        ),
        ("digraph\u{3000}g {\u{a0}a\u{3000}->\u{a0}z\u{a0}[label=走，跑] }", "a>z:1 走，跑"),
        (r#"digraph { a -> "a→z" -> z; "；" }"#, "a>a→z:1 a→z>z:1"),
        ("# 1\r\ndigraph { /* a -> b */ a -> \"//\" // a -> c\r z -> a }", "a>//:1 z>a:1"),
    ] {
        assert_eq!(reader.edges(dot).await, expected, "{dot}");
    }
}

#[tokio::test]
async fn a_cost_may_be_spelled_out_in_a_label() {
    let reader = Reader::start();
    for (attributes, expected) in [
        (r#"label="c=4""#, "a>z:4"),
        (r#"label="Cost: 2.5""#, "a>z:2.5"),
        (r#"label="ferry (w = 3)""#, "a>z:3 ferry"),
        (r#"label="c(a,z)=6\nbus""#, "a>z:6 bus"),
        ("label=bus, xlabel=7", "a>z:7 bus"),
        ("label=\"2nd\", xlabel=7", "a>z:7 2nd"),
        ("label=5, weight=5.0", "a>z:5"),
        (r#"label="5 km"]; a -> z [label="20km""#, "a>z:5 a>z:20"),
        (r#"label="5 km"]; a -> z [cost=2, label="Route 66""#, "a>z:5 a>z:2 Route 66"),
        (r#"label="5 km", weight=5"#, "a>z:5 5 km"),
        (r#"label="cost: 5 km"]; a -> z [cost="2 km""#, "a>z:5 a>z:2"),
        (r#"label="$5"]; a -> z [label="$7""#, "a>z:5 a>z:7"),
        ("len=9]; a -> z [length=2]; a -> z [distance=3, label=e1", "a>z:9 a>z:2 a>z:3 e1"),
        ("label=5, len=2", "a>z:5"),
        (r#"weight=5, label="ferry 5""#, "a>z:5 ferry 5"),
        ("headlabel=4]; a -> z [taillabel=6, label=bus", "a>z:4 a>z:6 bus"),
        ("label=<&#53;&nbsp;km>", "a>z:5"),
        (r#"label="\T to \H &amp; \E\l\\n \N""#, r"a>z:1 a to z & a->z \n N"),
        ("fontsize=9, minlen=2, id=3, pos=\"1,2\"", "a>z:1"),
    ] {
        assert_eq!(reader.edges(&format!("digraph {{ a -> z [{attributes}] }}")).await, expected);
    }
}

#[tokio::test]
async fn an_edge_leads_where_its_arrowheads_point() {
    let reader = Reader::start();
    for (dot, expected, undirected) in [
        ("digraph { z -> a [dir=back]; a -> z [arrowtail=normal] }", "a>z:1 a>z:1", false),
        (
            "digraph { a -> z [dir=both]; z -> b; a -> a [dir=none] }",
            "a>z:1 z>a:1 z>b:1 a>a:1",
            false,
        ),
        ("digraph { a -> z [arrowhead=none]; z -> b [dir=both] }", "a>z:1 z>b:1", true),
        ("digraph { a -> z [dir=both, arrowhead=none] }", "z>a:1", false),
        ("graph { a -- z [dir=forward]; z -- b }", "a>z:1 z>b:1 b>z:1", false),
        ("graph { a -- z; a -- b [dir=back, style=\"dashed, invis\"] }", "a>z:1", true),
        ("digraph { edge [style=invis]; a -> b; a -> z [style=bold, cost=2] }", "a>z:2", false),
        ("digraph { a -> z [color=white]; bgcolor=black }", "a>z:1", false),
    ] {
        assert_eq!(reader.edges(dot).await, expected, "{dot}");
        assert_eq!(reader.describe(from_a(dot)).await.undirected, undirected, "{dot}");
    }
    let mixed = from_a("graph { a -- b; a -- c [dir=both]; a -- d [dir=back] }");
    for (field, expected) in [("undirected", "ab ac da"), ("directed", "ab ac ca da")] {
        let edges = reader.describe(with(mixed.clone(), json!({field: true}))).await.edges;
        let edges = Vec::from_iter(edges.into_iter().map(|it| it.source + &it.target));
        assert_eq!(edges.join(" "), expected);
    }
}

#[tokio::test]
async fn a_node_is_found_by_its_id_or_its_label() {
    let reader = Reader::start();
    let text = r#"digraph { start=1; goal="(2,0),(2,3)"; spacer [style=invis]; "(2,3)" [h=inf]
        0 [label=1, h=0]; 1 [label="Arad\nh=5"]; 2, 3 [label=X]; 4 [label=G]
        0 -> 1 -> 2 -> 3 -> 4 -> G -> "(2,0)" }"#;
    let read = reader.describe(json!({"text": text})).await;
    assert_eq!(json!([read.start, read.goals]), json!(["1", ["(2,0)", "(2,3)"]]));
    assert_eq!(json!(read.nodes), json!([{"name": "(2,3)"}]));
    assert_eq!(read.heuristic["(2,3)"], f64::INFINITY);
    let read = reader.describe(json!({"text": text, "start": "Arad", "goals": ["G,Arad"]})).await;
    assert_eq!(json!([read.start, read.goals]), json!(["1", ["G", "1"]]));
    for (start, words) in [
        ("1", "the ID of one node and the label of another"),
        ("X", "the label of several nodes"),
        ("Arda", "did you mean \"Arad\"?"),
    ] {
        reader.assert_refused(json!({"text": text, "start": start}), "graph.start: ", words).await;
    }
}

#[tokio::test]
async fn a_subgraph_can_be_opened_again_and_again() {
    let dot = format!("digraph {{ {} }}", "subgraph s {a} -> z\n".repeat(50_000));
    assert_eq!(Reader::start().describe(from_a(&dot)).await.edges.len(), 50_000);
}

#[tokio::test]
async fn an_estimate_is_read_in_its_plain_forms() {
    let reader = Reader::start();
    for attributes in [
        "heuristic=50",
        r#"label="a\nh=50""#,
        r#"h=50, label="\N\nh=50", peripheries=2"#,
        r#"label="a (g=0, h(n) = 50, f=g+h=51)""#,
        r#"label="{a|H: 50}""#,
        r#"xlabel="h=50""#,
        r#"label="a:h=50""#,
        "label=<a<br/>h=50>",
    ] {
        let dot = format!("digraph {{ a [{attributes}]; a -> z1; z1 [label=z1] }}");
        let graph = reader.describe(from_a(&dot)).await;
        assert_eq!(json!(graph.heuristic), json!({"a": 50.0}), "{attributes}");
    }
}

#[tokio::test]
async fn a_node_takes_the_estimate_that_holds_where_it_is_first_named() {
    let dot = "digraph { start=a; graph [goal=\"y, z\"]; a; node [h=7]; { node [h=2]; goal=b; b }
        a -> b -> c -> z -> y; z [h=0]; A; legend [h=\"the estimate\"] }";
    let graph = Reader::start().describe(json!({"text": dot})).await;
    assert_eq!(json!(graph.heuristic), json!({"b": 2.0, "c": 7.0, "y": 7.0, "z": 0.0, "A": 7.0}));
    assert_eq!(json!(graph.nodes), json!([{"name": "A"}, {"name": "legend"}]));
    assert_eq!(json!([graph.start, graph.goals]), json!(["a", ["y", "z"]]));
}

#[tokio::test]
async fn a_fault_in_dot_is_named_with_its_line() {
    let reader = Reader::start();
    let group = format!("{{{}}}", Vec::from_iter((0..3000).map(|it| it.to_string())).join(" "));
    let long = "x".repeat(100_000);
    for (statement, words) in [
        ("a -> z [cost=far]", "cost \"far\" is not a number"),
        ("a -> z [weight=-1]", "weight \"-1\" is negative"),
        ("a -> z [cost=2000000000]", "too large"),
        ("a -> z [label=\"1,5\"]", "label \"1,5\" has a comma"),
        ("a -> z [label=\"1,5 km\"]", "has a comma"),
        ("a -> z [cost=1,5]", "cost \"1,5\" has a comma"),
        ("a -> z [cost=inf]", "cost \"inf\" is not a number"),
        ("a -> z; a [h=nan]", "h \"nan\" is not a number"),
        ("a -> z [label=\"c=1,5\"]", "c \"1,5\" has a comma"),
        ("a -> z [label=\"cost: 1 000\"]", "cost \"1 000\" is not a number"),
        ("a -> z; a [label=\"h=2 + 3\"]", "h \"2 + 3\" is not a number"),
        ("a -> Sibiu -> z; Sibu [h=9]", "is on no edge; did you mean \"Sibiu\"?"),
        ("a -> z; A [h=9]", "did you mean \"a\"?"),
        ("a -> b [cost=2]; b -> z", "the edge from \"b\" to \"z\" has no cost"),
        ("a -> z [label=\"about 5\"]", "could be a cost or a name"),
        ("a -> b [label=\"5 km\"]; b -> z [label=\"9 m\"]", "the same unit"),
        ("a -> z [label=\"c=5\", weight=10]", "the weight 10 or the label 5"),
        ("a -> z [label=5, weight=10]", "the weight 10 or the label 5"),
        ("a -> z [label=\"5 km\", weight=10]", "the weight 10 or the label 5"),
        ("a -> z [label=\"ferry 5\", weight=10]", "the weight 10 or the label \"ferry 5\""),
        ("a -> z [label=\"约5公里\", len=2]", "the len 2 or the label"),
        ("a -> z [headlabel=3, taillabel=5]", "the headlabel 3 or the taillabel 5"),
        ("a -> z [label=\"5 km\", xlabel=\"5 h\"]", "the label 5km or the xlabel 5h"),
        ("a -> z [distance=140, len=2]", "the distance 140 or the len 2"),
        ("a -> b [label=\"c=5 km\"]; b -> z [label=\"c=9 m\"]", "the same unit"),
        ("edge [len=2]; a -> b [label=5]; b -> z", "\"z\" has only a length"),
        ("a -> z [lable=5]", "\"lable=5\" could be the cost"),
        ("a -> z [dir=backward]", "not forward, back, both or none"),
        ("a -> z [dir=both, arrowtail=dot]", "one way or both"),
        ("a -> z [color=transparent]", "hidden or absent"),
        ("a -> z [color=White]", "hidden or absent"),
        ("a -> z [penwidth=0]", "hidden or absent"),
        ("goal=a; goal=z; a -> z", "a second goal="),
        ("a -> z; a [label=\"h=1\", xlabel=\"h: ∞\"]", "h is 1, but inf in the label"),
        ("a -> z; a [h=1, label=\"h=2\"]", "h is 1, but 2 in the label"),
        ("a -> z; z [h=0]; a [label=\"a (5)\"]", "the label of \"a\" could be its h"),
        ("a -> \"\"", "name a node"),
        ("a -- z", "the edges of a `digraph` are written `->`"),
        ("a -> ;", "syntax error at \";\""),
        ("a -> z [label=\"5]", "is a quote left open?"),
        ("a -> z [label=“5”]", "plain ASCII"),
        ("a -> z；z -> b", "plain ASCII"),
        ("a -> z，b", "plain ASCII"),
        ("a -> z［label＝5］", "plain ASCII"),
        ("a -> z 【label=5】", "plain ASCII"),
        ("a -> z [label=5，color=red]", "plain ASCII"),
        ("a -> “New York”", "plain ASCII"),
        ("a -> z –> b", "plain ASCII"),
        ("a -> z → b", "\"→\" could be one name"),
        ("a -> z; z—b", "\"z—b\" could be one name"),
        ("a -> z; b -> a→z", "\"a→z\" could be one name"),
        ("a →b -> z", "\"→b\" could be one name"),
        ("a -> z; b -> {a\u{a0}z}", "could be one name"),
        ("a -> room-1", "a name with a hyphen"),
        ("a -> z [label]", "expected `name=value`"),
        ("a -> z /* b", "the comment is never closed"),
        ("a -> z } digraph {", "after one graph"),
        ("a -> z \u{1b}[2J", "\\u{1b}[2J"),
        (&"{".repeat(100_000), "the limit is 100"),
        (&"<".repeat(100_000), "syntax error"),
        (&format!("a -> z [label={long}{long}]"), "128 KiB"),
        (&format!("{group} -> {group}"), "the limit is 2000000"),
        (&format!("a -> {group} [label={long}]"), "256 MiB"),
        (&format!("node [label={long}] {group}"), "256 MiB"),
        (&format!("a -> {long} [label=\"{}\"]", r"\H".repeat(3000)), "256 MiB"),
    ] {
        let graph = from_a(&format!("digraph {{\n{statement}\n}}\n"));
        reader.assert_refused(graph, "graph.text: line 2: ", words).await;
    }
    for (dot, words) in [
        ("digraph {\na -> {z\n}\n", "line 3: syntax error: the file ends before"),
        ("digraph road-map { a -> z }", "put the graph's name in quotes"),
        ("strict graph { a -- z; a -- z [key=1] }", "remove the key or `strict`"),
        ("digraph ｛ a -> z ｝", "plain ASCII"),
        ("digraph { a; z }", "at least one edge"),
    ] {
        reader.assert_refused(from_a(dot), "graph.text: ", words).await;
    }
}

#[tokio::test]
async fn the_request_overrides_the_text() {
    let reader = Reader::start();
    let text = r#"graph { start=nowhere; goal=z; a [h=1]; b [h=2]; a -- b -- "x,y" -- z }"#;
    let graph = json!({"text": text, "start": "b"});
    assert!(reader.describe(graph.clone()).await.undirected);
    let fields =
        json!({"directed": true, "goals": ["x,y", "b，\"x,y\", a"], "heuristic": {"b": 5}});
    let read = reader.describe(with(graph.clone(), fields)).await;
    assert_eq!(
        json!([read.start, read.goals, read.undirected]),
        json!(["b", ["x,y", "b", "a"], false])
    );
    assert_eq!(json!(read.heuristic), json!({"a": 1.0, "b": 5.0}));
    let read = reader.describe(with(graph, json!({"nodeText": "b 7"}))).await;
    assert_eq!(json!(read.heuristic), json!({"a": 1.0, "b": 7.0}));
    for text in ["a z", "digraph { a -> z }"] {
        assert!(!reader.describe(from_a(text)).await.undirected);
        assert!(reader.describe(with(from_a(text), json!({"undirected": true}))).await.undirected);
    }
}

#[tokio::test]
async fn fields_that_clash_or_are_missing_are_refused() {
    let reader = Reader::start();
    for (fields, beginning, words) in [
        (json!({"edges": [{"source": "a", "target": "z"}]}), "graph.text: ", "edges"),
        (json!({"nodeText": "a 1", "heuristic": {"z": 0}}), "graph.node_text: ", "heuristic"),
        (json!({"nodeText": "a 1", "nodes": [{"name": "b"}]}), "graph.node_text: ", "nodes"),
        (json!({"directed": true, "undirected": true}), "graph.directed: ", "undirected"),
        (json!({"start": ""}), "graph.start: ", "missing"),
        (json!({"goals": []}), "graph.goals: ", "missing"),
        (json!({"text": "a z\na b 4\nb z 5", "goals": ["z"]}), "graph.text: line 1: ", "start"),
        (json!({"text": "a b 4\nb z 5\na z", "goals": ["z"]}), "graph.text: line 3: ", "start"),
        (json!({"goals": ["z", "a, Z"]}), "graph.goals[1]: ", "did you mean \"z\"?"),
        (json!({"text": "graph {\nstart=b; a--z}", "start": ""}), "graph.start: line 2: ", "\"b\""),
        (json!({"text": "graph {\ngoal=b; a--z}", "goals": []}), "graph.goals: line 2: ", "\"b\""),
        (json!({"nodes": [{"name": "a", "x": 1}]}), "graph.nodes[0]: ", "x and y"),
        (json!({"nodes": [{"name": "a"}, {}]}), "graph.nodes[1]: ", "name a node"),
    ] {
        reader.assert_refused(with(from_a("a z"), fields), beginning, words).await;
    }
}

#[tokio::test]
async fn a_node_text_gives_estimates_and_positions() {
    let reader = Reader::start();
    let graph = |nodes: &str| with(from_a("a, New York"), json!({"nodeText": nodes}));
    let read = reader.describe(graph("# h\nNew York, 2.5\nisle 0\na -1 2\nisle, 3, 4\na 1")).await;
    assert_eq!(json!(read.heuristic), json!({"New York": 2.5, "isle": 0.0, "a": 1.0}));
    let positions =
        json!([{"name": "a", "x": -1.0, "y": 2.0}, {"name": "isle", "x": 3.0, "y": 4.0}]);
    assert_eq!(json!(read.nodes), positions);
    for (nodes, words) in [
        ("a 1\nNew Yrok, 2", "did you mean \"New York\"?"),
        ("a 1\na 1", "already has an h, on line 1"),
        ("a 1 2\na 3 4", "two positions"),
        ("a 1\nOld York 2", "commas"),
        ("a 1\na", "write a node and its h"),
        ("\na -1", "negative"),
        ("\na inf 0", "not between"),
        ("a 3 O\nz 1 2", "an h with a slip"),
        ("z 3 0\na 1", "this could be an h, or a position with a slip"),
    ] {
        reader.assert_refused(graph(nodes), "graph.node_text: line 2: ", words).await;
    }
}

#[tokio::test]
async fn started_sums_up_a_text() {
    let reader = Reader::start();
    let graph = json!({"text": "graph { start=S; goal=G; G; S [h=0]; S -- A; A -- S }"});
    let transcript = reader.client.solve(&solve_request(graph)).await;
    assert_eq!(transcript.result.outcome(), Outcome::Unsolvable);
    let summary = json!({
        "nodeCount": 3, "edgeCount": 2, "estimateCount": 1, "undirected": true,
        "start": "S", "goals": ["G"], "goalCount": 1, "nameWidth": 1,
        "format": "GRAPH_FORMAT_DOT", "positionCount": 0,
    });
    assert_eq!(json!(transcript.started.graph_summary), summary);

    let goals = Vec::from_iter((0..150).map(|node| node.to_string())).join(",");
    let graph =
        json!({"text": format!("graph {{ a -- {goals} }}"), "start": "a", "goals": [goals]});
    let summary = reader.client.solve(&solve_request(graph)).await.started.graph_summary.unwrap();
    assert_eq!((summary.goals.len(), summary.goal_count), (100, Some(150)));
}

#[tokio::test]
async fn a_graph_is_the_same_as_edges_as_text_and_as_described() {
    let (reader, mut random) = (Reader::start(), Rng::with_seed(10));
    for round in 0..150 {
        let mut graph = random::graph(&mut random);
        graph.nodes.push(GraphNode { name: "isle".into(), x: Some(-0.5), y: Some(random.f64()) });
        if round % 3 > 0 {
            graph.edges.iter_mut().for_each(|edge| edge.label.clear());
        }
        let sent = match round % 3 {
            0 => json!(graph),
            1 => with(json!(graph), json!({"edges": [], "text": edge_list(&graph)})),
            _ => json!({"text": dot(&graph), "goals": graph.goals, "nodes": graph.nodes}),
        };
        let described = reader.describe(sent.clone()).await;
        let mut expected = graph.clone();
        expected.edges.iter_mut().for_each(|edge| edge.cost = edge.cost.or(Some(1.0)));
        let mut seen = std::collections::HashSet::new();
        expected.goals.retain(|goal| seen.insert(goal.clone()));
        assert_eq!(described, expected, "{sent}");

        let first = reader.client.solve(&solve_request(sent.clone())).await;
        let second = reader.client.solve(&solve_request(json!(described))).await;
        assert_eq!(
            (first.events, first.result.path),
            (second.events, second.result.path),
            "{sent}"
        );
        assert_eq!(first.started.graph_summary.is_some(), round % 3 > 0);
        assert_eq!(second.started.graph_summary, None);
    }
}

fn edge_list(graph: &Graph) -> String {
    let quote = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    String::from_iter(graph.edges.iter().map(|edge| {
        let cost = edge.cost.map(|cost| cost.to_string()).unwrap_or_default();
        format!("{} {} {cost}\n", quote(&edge.source), quote(&edge.target))
    }))
}

fn dot(graph: &Graph) -> String {
    let quote = |name: &str| format!("\"{}\"", name.replace('"', "\\\""));
    let (kind, arrow) = if graph.undirected { ("graph", "--") } else { ("digraph", "->") };
    let nodes = graph.heuristic.iter().map(|(name, h)| format!("{} [h={h}]\n", quote(name)));
    let edges = graph.edges.iter().map(|it| {
        let (source, target) = (quote(&it.source), quote(&it.target));
        format!("{source} {arrow} {target} [label={}]\n", it.cost.unwrap_or(1.0))
    });
    format!("{kind} {{ start={}\n{}}}", quote(&graph.start), String::from_iter(nodes.chain(edges)))
}
