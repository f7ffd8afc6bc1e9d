//! `--graph`: Graphviz DOT.

use super::{Run, client};

fn search(dot: &str) -> Run {
    client("solve --graph - --start a --goal z --algorithm breadth-first --detail full --json", dot)
}

/// Each move that a breadth-first search from `a` tries, with its cost: "a>b:2".
#[track_caller]
fn moves(dot: &str) -> String {
    let run = search(dot);
    assert!(run.code < 2, "{}", run.errors);
    let lines =
        run.output.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let events = lines.filter_map(|line| line["trace"]["events"].as_array().cloned()).flatten();
    let (mut moves, mut g) = (Vec::new(), 0.0);
    for event in events {
        let (node, text) =
            (&event["node"], |field: &str| event["node"][field].as_str().unwrap_or(""));
        if event["kind"] == "EVENT_KIND_EXPANDED" || event["kind"] == "EVENT_KIND_GOAL_REACHED" {
            g = node["g"].as_f64().unwrap();
        } else if !text("parent").is_empty() {
            moves.push(format!(
                "{}>{}:{}",
                text("parent"),
                text("move"),
                node["g"].as_f64().unwrap() - g
            ));
        }
    }
    moves.join(" ")
}

#[test]
fn statements_mean_what_they_do_in_graphviz() {
    for (dot, expected) in [
        ("digraph { a -> b -> z [cost=2] }", "a>b:2 b>z:2"),
        ("graph { b -- a; z -- b }", "a>b:1 b>a:1 b>z:1"),
        ("digraph { a -> {c b} -> z }", "a>c:1 a>b:1 c>z:1 b>z:1"),
        ("digraph { a -> c, b; subgraph s {b} subgraph s {c} -> z }", "a>c:1 a>b:1 c>z:1 b>z:1"),
        ("digraph { a:out:se -> z:\"in\" }", "a>z:1"),
        ("digraph { a -> z [cost=2]; a -> z [cost=3] }", "a>z:2 a>z:3"),
        ("strict graph { a -- z [cost=2]; edge [cost=9]; z -- a [label=x] }", "a>x:2"),
        ("STRICT DiGraph { a -> z [cost=2]; a -> z [cost=3]; z -> a [cost=4] }", "a>z:3"),
        (
            "digraph { a->b; edge [cost=2]; { a->c; edge [cost=3]; a->d } a->e; a->z [cost=\"\"] }",
            "a>b:1 a>c:2 a>d:3 a>e:2 a>z:1",
        ),
        ("digraph { subgraph s { edge [cost=3] } subgraph s { a -> z } }", "a>z:3"),
        ("digraph { a -> z [label=5, weight=4][cost=.5;] }", "a>z:0.5"),
        ("digraph { a -> z [label=\" 1e2\\n\"]; a -> z [label=<<b>7</b>>] }", "a>z:100 a>z:7"),
        ("digraph { a -> z [label=nan]; a -> z [label=\"go\" + \" on\"] }", "a>nan:1 a>go on:1"),
        (
            "digraph { a -> 北京 -> nodes -> -1.5 -> z }",
            "a>北京:1 北京>nodes:1 nodes>-1.5:1 -1.5>z:1",
        ),
        ("digraph { \"a\" -> \"x\\\"\\\\\\\ny\"; z -> a }", "a>x\"\\y:1"),
        ("# 1\r\ndigraph { /* a -> b */ a -> \"//\" // a -> c\r z -> a }", "a>//:1"),
    ] {
        assert_eq!(moves(dot), expected, "{dot}");
    }
}

#[test]
fn a_node_takes_the_estimate_that_holds_where_it_is_first_named() {
    let dot = "digraph { start=a; graph [goal=\"y, z\"]; a; node [h=7]; { node [h=2]; goal=b; b }
        a -> b -> c -> z -> y; z [h=0]; legend }";
    let run = client("solve --graph - --tables", dot);
    run.prints(0, "Goal    y or z");
    let open: Vec<_> =
        run.rows().into_iter().filter(|row| row.len() == 7).map(|row| row[1]).collect();
    assert_eq!(open, ["OPEN", "a(0)", "b(3)", "c(9)", "z(3)"]);
    client("solve --graph - --start b --goal c", dot).prints(0, "Path: b → c\n");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (statement, message) in [
        ("a -> z [cost=far]", "line 2: cost \"far\" is not a number"),
        ("a -> z [weight=-1]", "line 2: weight \"-1\" is negative"),
        ("a -> z [label=\"1,5\"]", "line 2: label \"1,5\" has a comma"),
        ("a -> z [cost=1,5]", "line 2: cost \"1,5\" has a comma"),
        ("a -> z\na [h=inf]", "line 3: h \"inf\" is not a number"),
        ("a -> z [label=\"c=1,5\"]", "c \"1,5\" has a comma"),
        ("a -> z [label=\"cost: 1 000\"]", "cost \"1 000\" is not a number"),
        ("a -> z; a [label=\"h=2 + 3\"]", "h \"2 + 3\" is not a number"),
        ("a -> Sibiu -> z; Sibu [h=9]", "is on no edge; did you mean \"Sibiu\"?"),
        ("a -> z; A [h=9]", "did you mean \"a\"?"),
        ("a -- z", "line 2: the edges of a `digraph` are written `->`"),
        ("a -> ;", "line 2: syntax error at \";\""),
        ("a -> z [label=\"5]", "line 2: syntax error at \"\"5]\": is a quote left open?"),
        ("a -> z [label=“5”]", "plain ASCII"),
        ("a -> {z", "line 3: syntax error: the file ends before"),
        ("a -> z \u{1b}[2J", "\\u001b[2J"),
        ("a; z", "has no edges"),
        (&"{".repeat(100_000), "line 2: syntax error"),
    ] {
        search(&format!("digraph {{\n{statement}\n}}\n")).fails(2, message);
    }
    search("a -> z").fails(2, "line 1: syntax error");
    client("hint --graph -", "digraph { a -> z }").fails(2, "has no start: give --start");
    client("audit --graph - --start a", "digraph { a -> z }").fails(2, "has no goal: give --goal");

    let group = format!("{{{}}}", Vec::from_iter((0..800).map(|it| it.to_string())).join(" "));
    search(&format!("digraph {{ {group} -> {group} }}")).fails(2, "too many edges");
}

#[test]
fn a_doubtful_cost_gets_a_warning() {
    for (statements, warning) in [
        ("a -> b [cost=2]\nb -> z", "line 2: the edge from \"b\" to \"z\" has no cost"),
        ("a -> z [label=\"5 km\"]", "has no cost, so it costs 1"),
        ("a -> z [label=\"about 5\"]", "has no cost, so it costs 1"),
        ("a -> z [label=\"c=5\", weight=10]", "the cost is the weight 10, not the label 5"),
        ("a -> z [label=5, weight=10]", "the cost is the weight 10, not the label 5"),
    ] {
        let run = search(&format!("digraph {{ {statements} }}"));
        assert!(run.code == 0 && run.errors.contains(warning), "{}", run.errors);
    }
    assert_eq!(search("digraph { a -> b -> z [label=go] }").errors, "");
}

#[test]
fn a_cost_may_be_spelled_out_in_a_label() {
    for (attributes, expected) in [
        (r#"label="c=4""#, "a>z:4"),
        (r#"label="Cost: 2.5""#, "a>z:2.5"),
        (r#"label="ferry (w = 3)""#, "a>ferry:3"),
        (r#"label="c(a,z)=6\nbus""#, "a>bus:6"),
        ("label=bus, xlabel=7", "a>bus:7"),
    ] {
        assert_eq!(moves(&format!("digraph {{ a -> z [{attributes}] }}")), expected);
    }
}

#[test]
fn an_estimate_is_read_in_its_plain_forms() {
    for attributes in [
        "heuristic=50",
        r#"label="a\nh=50""#,
        r#"label="a (g=0, h(n) = 50, f=g+h=51)""#,
        r#"label="{a|H: 50}""#,
        r#"xlabel="h=50""#,
        "label=<a<br/>h=50>",
    ] {
        let dot = format!("digraph {{ start=a; goal=z; a [{attributes}]; a -> z }}");
        client("solve --graph - --tables", &dot).prints(0, "a(50)");
        client("audit --graph -", &dot).prints(1, "Admissible  no");
    }
}

#[test]
fn an_estimate_that_is_not_used_gets_a_warning() {
    let errors = |command: &str, nodes: &str| {
        let dot = format!("digraph {{ start=a; goal=z; a -> z; {nodes} }}");
        client(&format!("{command} --graph -"), &dot).errors
    };
    for command in ["audit", "solve", "solve -a greedy", "compare", "grade a z"] {
        assert!(errors(command, "a [estimate=5]").contains("no node has an h"), "{command}");
    }
    for command in ["hint", "solve -a ucs", "compare --algorithms bfs", "grade -m z"] {
        assert_eq!(errors(command, ""), "", "{command}");
    }
    for (nodes, warning) in [
        ("a [h=1]; legend [h=3]", "\"legend\" is on no edge, so its h is not used"),
        ("a [h=1, label=\"h=2\"]", "the h of \"a\" is 1, not the 2 in its label"),
        ("z [h=0]; a [label=\"a (5)\"]", "the label of \"a\" gives no h"),
    ] {
        assert!(errors("audit", nodes).contains(warning), "{nodes}");
    }
}
