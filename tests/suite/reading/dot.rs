//! Graphs in DOT.

use serde_json::json;

use super::{Reader, from_a, with};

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
        (r#"label="5 km", weight=5"#, "a>z:5"),
        (r#"label="cost: 5 km"]; a -> z [cost="2 km""#, "a>z:5 a>z:2"),
        (r#"label="$5"]; a -> z [label="$7""#, "a>z:5 a>z:7"),
        ("len=9]; a -> z [length=2]; a -> z [distance=3, label=e1", "a>z:9 a>z:2 a>z:3 e1"),
        ("label=5, len=2", "a>z:5"),
        (r#"weight=5, label="ferry 5""#, "a>z:5 ferry 5"),
        ("headlabel=4]; a -> z [taillabel=6, label=bus", "a>z:4 a>z:6 bus"),
        ("label=<&#53;&nbsp;km>", "a>z:5"),
        (r#"label="\T to \H &amp; \E\l\\n \N""#, r"a>z:1 a to z & a->z \n N"),
        ("fontsize=9, minlen=2, id=3, pos=\"1,2\"", "a>z:1"),
        ("edgetooltip=1, labeltooltip=2, labelURL=3, colorscheme=4, pencolor=5", "a>z:1"),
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
        ("digraph { a -> z [color=white, penwidth=0] }", "a>z:1", false),
        ("digraph { a -> z [bidirectional=true] }", "a>z:1", false),
        ("graph { a -- z [oneway=true, directed=true] }", "a>z:1", true),
    ] {
        assert_eq!(reader.edges(dot).await, expected, "{dot}");
        assert_eq!(reader.describe(from_a(dot)).await.undirected, undirected, "{dot}");
    }
    let mixed = from_a("graph { a -- b; a -- c [dir=both]; a -- d [dir=back] }");
    for (field, expected) in [("undirected", "ab ac da"), ("directed", "ab ac ca da")] {
        let edges = reader.describe(with(mixed.clone(), json!({field: true}))).await.edges;
        let edges = Vec::from_iter(edges.into_iter().map(|edge| edge.source + &edge.target));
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
    let group = format!("{{{}}}", Vec::from_iter((0..3000).map(|node| node.to_string())).join(" "));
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
        ("a -> b; b -> z [label=e7]", "could be a cost or a name"),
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
        ("a -> z [time=\"9 min\"]", "could be the cost"),
        ("a -> z [lable=5]", "\"lable=5\" could be the cost"),
        ("a -> z [transport_time=5]", "could be the cost"),
        ("a -> z [dir=backward]", "not forward, back, both or none"),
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
        ("digraph ｛ a -> z ｝", "plain ASCII"),
        ("digraph { a; z }", "at least one edge"),
    ] {
        reader.assert_refused(from_a(dot), "graph.text: ", words).await;
    }
}
