//! Graphs, estimates and positions that are written as rows, as docs/graphs.md has them.

mod generated;

use startrace::graph::read::{self, Draft};
use startrace::graph::{Format, Graph};
use startrace::solve::host::NoHost;
use startrace::solve::notation::ReadError;

pub fn read(text: &str, node_text: &str) -> Result<(Format, Graph), String> {
    read_as(None, text, node_text)
}

/// The goal is G, if the graph has such a node.
fn read_as(format: Option<Format>, text: &str, node_text: &str) -> Result<(Format, Graph), String> {
    let mut host = NoHost;
    let mut draft = Draft::new(false, &mut host);
    let message = |unread| match unread {
        ReadError::Invalid(cause) => cause.text(Default::default()),
        ReadError::Stopped(stop) => panic!("{stop:?}"),
    };
    let format = read::graph(text, format, None, &mut draft).map_err(message)?;
    draft.request_goals.extend(draft.builder.node("G"));
    read::nodes(node_text, &mut draft).map_err(message)?;
    Ok((format, draft.builder.finish(0, &[], &draft.estimates)))
}

/// Each edge as "S>A:1", or as "S-A:1" in an undirected graph.
fn edges(graph: &Graph) -> Vec<String> {
    let mark = if graph.undirected { '-' } else { '>' };
    let edges = graph.edges.iter();
    edges
        .map(|edge| {
            let [source, target] = [edge.source, edge.target].map(|node| graph.name(node));
            format!("{source}{mark}{target}:{}", edge.cost())
        })
        .collect()
}

/// Each node that has an h or a position, as "S=3" or "S@1,2".
fn nodes(graph: &Graph) -> Vec<String> {
    let facts = graph.nodes().flat_map(|node| {
        let (name, index) = (graph.name(node), node as usize);
        let h = graph.has_estimate(node).then(|| format!("{name}={}", graph.h(node).to_f64()));
        let position = graph.positions.get(index).copied().flatten();
        h.into_iter().chain(position.map(|[x, y]| format!("{name}@{x},{y}")))
    });
    facts.collect()
}

/// Reports all that fail. A case expects its reading, or "line N: " and words of its refusal.
fn check(cases: &[(&str, &str)], reading: impl Fn(&str) -> Result<String, String>) {
    let failures = Vec::from_iter(cases.iter().filter_map(|&(text, expected)| {
        let outcome = reading(text);
        let is_right = match (
            &outcome,
            expected.split_once(": ").filter(|(line, _)| line.starts_with("line ")),
        ) {
            (Ok(read), None) => read == expected,
            (Err(message), Some((line, words))) => {
                message.starts_with(&format!("{line}: ")) && message.contains(words)
            }
            _ => false,
        };
        (!is_right).then(|| format!("{text:?}: {outcome:?}, not {expected}"))
    }));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn check_graphs(format: Format, cases: &[(&str, &str)]) {
    check(cases, |text| {
        let (read_as, graph) = read(text, "")?;
        Ok(edges(&graph).join(" ") + if read_as == format { "" } else { " in another format" })
    });
}

const SAG: &str = "S>A:1 A>G:2.5";

#[test]
fn an_edge_a_line() {
    check_graphs(
        Format::EdgeList,
        &[
            ("Week 3 roads,,\nCost,TO,From\n1,A,S\n,,\n2.5,G,A\nEND OF INPUT,,\n", SAG),
            ("Roads of the week\nS A 1\nA G 2.5 # slow\nend", SAG),
            ("Problem set 3\ncity1,city2,distance (km)\nS,A,1\nA,G,2.5", SAG),
            ("起点，终点，距离\nS，A，１\nA　G　２．５", SAG),
            ("von;nach;Kosten\nS;A;1\nA;G;2,5", SAG),
            ("sep=;\nS;A;1\nA;G;2,5", SAG),
            (",from,to,weight,#speed\n0,S,A,1,50\n1,A,G,2.5,70", SAG),
            (",S,,A,1,\n,A,,G,\"2,5\",", SAG),
            ("from\t\tto\tcost\nS\tA\t\t\t1\nA\tG\t2,5", SAG),
            ("| From | To | km |\n|---|---|--:|\n| S | A | 1 |\n| A | G | 2.5 |", SAG),
            ("2\nS A 1 km\nA G 2.5km", SAG),
            ("3 2\nS A $1\nA G $2.5", SAG),
            ("(S, A, 1),\n('A', 'G', 2.5)", SAG),
            ("S -> A 1\nA->G: 2.5", SAG),
            ("S - A: 1\nA — G (2.5)", SAG),
            ("S—A 1\nA–G 2.5", SAG),
            ("S -- A 1", "S>A:1 A>S:1"),
            ("城市A,城市B,路径长度\nS,A,1\nA,G,2.5", SAG),
            ("S,A,1\nS,G,\nA,G,2", "line 2: has no cost"),
            ("北京 天津 120\n天津 济南300", "line 2: has no cost"),
            ("Author: Jane Doe\nSource: the book\nFigure 3.2: the map\nS A 1\nA G 2.5", SAG),
            ("id,from,to,cost\n1,1,2,5\n2,2,3,5\n3,3,4,5\n4,1,4,5", "1>2:5 2>3:5 3>4:5 1>4:5"),
            ("S->A 1\nS->B 4\n\nA->Big Hall 3", "S>A:1 S>B:4 A>Big Hall:3"),
            ("1 2\n1 3\n1 4\n2 5\n3 6", "1>2:1 1>3:1 1>4:1 2>5:1 3>6:1"),
            ("Romania map\n\nS A\nA G", "line 1: an edge or a title"),
            ("S Café 1\nCafe\u{301} G 2", "line 2: differ only in"),
            ("Source,Target,Label\nS,A,140", "line 2: a cost or the name of a move"),
            ("Undirected\nS A 1", "line 1: set `undirected`"),
            ("无向图\nS A 1", "line 1: set `undirected`"),
            ("S-A 1\nA-G: 2.5", SAG),
            ("S A: 1\nA, G: 2.5", SAG),
            ("S A 1;\nA,G,2.5;", SAG),
            ("S → A, 1\nA → G, 2.5", SAG),
            ("S A 1\nA -> G 2.5", SAG),
            ("S <-> New York 1", "S>New York:1 New York>S:1"),
            ("1 -> 2\n2 -> 3", "1>2:1 2>3:1"),
            ("4 2\n1 2 7\n2 3 8", "1>2:7 2>3:8"),
            ("source,target\nS,A", "S>A:1"),
            ("S;A;1,250\nA;G;2,5\nS;G;1.000,5", "S>A:1.25 A>G:2.5 S>G:1000.5"),
            ("S,A,\"1,234.5\"\nA,G,1 000", "S>A:1234.5 A>G:1000"),
            ("S A 1\nA G 2,5", "line 2: could be a cost"),
            ("S A 1,5", "line 1: could be a cost"),
            ("S,G,5\nS,,2", "line 2: empty name"),
            ("1,2,5\n,1,2", "line 2: empty name"),
            ("1\t2\t5\n1\t\t2", "line 2: has no cost"),
            ("北京, 天津, 1\n天津, 上海 虹桥 2.5", "line 2: has no cost"),
            ("北京，天津，1\n天津，上海2.5", "line 2: has no cost"),
            ("S, A, 1\nA G, 2", "line 2: has no cost"),
            ("S A1\nA G 2", "line 1: has no cost"),
            ("S A l\nA G 2", "line 1: \"l\" is not a number"),
            ("S,A,km\nA,G,2", "line 1: could be a title or a node"),
            ("S A 1 km\nA G 2 m", "line 2: the same unit"),
            ("S;A;1,250\nA;G;2", "line 1: could be 1250 or 1.250"),
            ("S;A;1,5\nA;G;1.250", "line 2: could be 1250 or 1.250"),
            ("from,to,cost\nS,A,1,234", "line 2: under no title"),
            ("from,to,cost\nS,A,", "line 2: has no cost"),
            ("from,to,cost,oneway\nS,A,1,0", "line 1: \"oneway\" is unknown"),
            ("from,to,km,time\nS,A,1,2", "line 1: either \"km\" or \"time\""),
            ("S A 1\nfrom,to,cost\nA,G,2", "line 1: if it is a title"),
            ("5\nS A 1\nA G 2", "line 1: no count"),
            ("3 3\n1 2 7\n2 3 8", "line 1: no count"),
            ("3 2\n1 2\n2 3", "line 1: could be an edge"),
            ("S A 1\nEND\nA G 2", "line 2: write two nodes"),
            ("S,A,1\n#REF!,G,2", "line 2: #REF!"),
            ("S,New York,1\nNew\u{a0}York,G,2", "line 2: differ only in"),
            ("// roads\n% sym\nS A 1 // fast\n-----\n\"# slow, long\",,\nA G 2.5", SAG),
            ("S A 2\nA B 2\nS G\nS B 6", "line 3: has no cost"),
            ("S A\nA B 2\nB G 5", "line 1: has no cost"),
            ("S A\nA B 2\nB G", "line 2: has a cost"),
            ("Romania map\nS A 1\nA G 2", "line 1: begin the line with #"),
            ("S A 1\nA G: 2\nG S 1", "line 2: write two nodes"),
            ("S,A,1\nA,#N/A,2", "line 2: #N/A"),
            ("Arad 366 Sibiu 140\nSibiu 253 Arad 140", "line 1: a colon"),
            ("Kiel,Ulm,3\nULM,Bonn,4", "line 2: \"ULM\" and \"Ulm\" differ only in"),
            ("kiel ulm 3\nulm2 x 1\nＵｌｍ x 4", "line 3: differ only in"),
            ("S,New York,3\nNewYork,G,4", "line 2: differ only in"),
            ("S,Ulm,3\n\"ULM\",G,4", "S>Ulm:3 ULM>G:4"),
            ("a A 1\n1 11, 11 1, 2", "a>A:1 1 11>11 1:2"),
            ("S A\u{200b} 1\nA G 2.5", SAG),
            ("```mermaid\ngraph LR\nS --> A", "line 2: Mermaid"),
            ("<?xml version='1.0'?>\n<map><road/></map>", "line 1: XML"),
            ("graph [\n node [ id 0 ]\n]", "line 1: GML"),
            (
                "%%MatrixMarket matrix coordinate real symmetric\n3 3 1\n1 2 5",
                "line 1: Matrix Market",
            ),
            ("```text\nS A 1\nA G 2.5\n```", SAG),
        ],
    );
}

#[test]
fn punctuation_and_titles_can_be_names() {
    check_graphs(
        Format::EdgeList,
        &[
            ("S A 1\nA, New York, 2\nNew York\tG\t1", "S>A:1 A>New York:2 New York>G:1"),
            ("S,\tA,\t2\nA\tG,3\nS,,G,1", "S>A:2 A>G:3 S>G:1"),
            ("0;0 0;1 2\n0;1 1;1 1", "0;0>0;1:2 0;1>1;1:1"),
            ("a;b c\nc a;b", "a;b>c:1 c>a;b:1"),
            ("10:30 11:00 5\n11:00 a:b 1", "10:30>11:00:5 11:00>a:b:1"),
            ("Stop: north, Stop: south, 5", "Stop: north>Stop: south:5"),
            ("Dallas - Fort Worth, a-b, 5\na-b c->d 2", "Dallas - Fort Worth>a-b:5 a-b>c->d:2"),
            ("from to\nto x\nx END", "from>to:1 to>x:1 x>END:1"),
            ("10:30,11:00\n11:00 12:00", "10:30>11:00:1 11:00>12:00:1"),
            ("start end", "start>end:1"),
            ("Room 1, Room 2\nRoom 2, G\nG n7", "Room 1>Room 2:1 Room 2>G:1 G>n7:1"),
            ("{x} [y]\n(a) (b)", "{x}>[y]:1 (a)>(b):1"),
            ("\"0,0\" \"0,1\" 1.250", "0,0>0,1:1.25"),
            ("S 1 4\nS 2 3\n\n1 G 2\n2 G 1", "S>1:4 S>2:3 1>G:2 2>G:1"),
            ("1 2 1\n1 3 1\n1 4 5\n2 4 3\n3 4 1", "1>2:1 1>3:1 1>4:5 2>4:3 3>4:1"),
            ("1 2\n2 3\n3 4", "1>2:1 2>3:1 3>4:1"),
        ],
    );
}

/// The edges, and then the estimates and positions.
fn whole_graph(format: Option<Format>, text: &str) -> Result<String, String> {
    let (_, graph) = read_as(format, text, "")?;
    Ok([edges(&graph), nodes(&graph)].concat().join(" "))
}

#[test]
fn each_block_is_read_by_its_shape() {
    let (estimated, placed) = ("S>A:1 A>G:2 S=3 A=2", "S>A:1 A>G:2 S@0,0 A@1,0 G@1,-2");
    let cases = [
        ("S A 1\nA G 2\n#####\nS 3\nA 2", estimated),
        ("S 3\n\nA 2\n\nS A 1\n\nA G 2", estimated),
        ("Edges:\nS A 1\nA G 2\nHeuristic to G:\nS: 3\nh(A) = 2", estimated),
        ("A*\nS\nG\n2\nS A 1\nA G 2\n2\nS 3\nA 2", "line 1: if it is a title"),
        ("UCS\nS\nG\n2\nS A 1\nA G 2\n2\nS 3\nA 2", estimated),
        ("S A 1\nA G 2\nEND OF INPUT\nS 3\nA 2\nEND OF INPUT", estimated),
        ("S: A 1\nA: G 2\n\nS: 3\nA: 2", estimated),
        ("from,to,cost\nS,A,1\nA,G,2\n\nnode,h\nS,3\nA,2", estimated),
        ("S A\nA G\n\nS 2\nA 1\nG 0", "S>A:1 A>G:1 S=2 A=1 G=0"),
        ("S A\nA G\nnode h\nS 2\nA 1", "S>A:1 A>G:1 S=2 A=1"),
        ("1,2\n2,3\nnode,h\n1,9\n2,5", "1>2:1 2>3:1 1=9 2=5"),
        ("id x y\n1 0 0\n2 3 4\n1\n1 2 5", "1>2:5 1@0,0 2@3,4"),
        ("Hall Lab\nHall Stairs\n\nLab 101\nStairs 201", "line 4: edges, or a table of nodes"),
        ("1 0 0\n2 3 4\n3 6 8\n1 2 5\n2 3 5", "line 1: edges, or a table of nodes"),
        ("S A 5\nA G 5\n\nS O 0\nA 3 4\nG 6 8", "line 4: edges, or a table of nodes"),
        ("S: A, G\nA: G\nS: 3\nA: 2\nG: 0", "line 3: edges, or a table of nodes"),
        ("S (h=3): A 1, G 5\nA (h=2): G 2", "line 1: its successors"),
        ("4 3\n1 2\n2 3\n3 4\n\n1 4", "line 1: numbers of nodes and edges"),
        ("S A 5\nA G 5\n\nHeuristic values\nS 2\nA 1\nG 0", "line 4: begin the line with #"),
        ("3\n0 1 5\n1 0 2\n5 2 0\n\n0 3\n1 2\n2 0", "line 2: a matrix with no names"),
        ("0:1,2,4\n1:4\n2:5\n3:4,5", "0>1:1 0>2:1 0>4:1 1>4:1 2>5:1 3>4:1 3>5:1"),
        ("3\nS 0 0\nA 1 0\nG 1 -2\n2\nS A 1\nA G 2\nS\nG", placed),
        ("3 2\nS A 1\nA G 2\n\nS 0 0\nA 1 0\nG 1 -2", placed),
        ("name,x,y\nS,0,0\nA,1,0\nG,1,-2\nfrom,to,km\nS,A,1\nA,G,2", placed),
        ("Start: S\nGoal: G\nS A 1\nA G 2", "S>A:1 A>G:2"),
        ("1 2 5\n2 3 4\n\n1 9\n2 4", "1>2:5 2>3:4 1=9 2=4"),
        ("id x y\n1 0 0\n2 3 4\n\n1 2 5", "1>2:5 1@0,0 2@3,4"),
        ("1 2 5\n2 3 4\n\n1 3\n2 1", "line 4: edges, or a table of nodes"),
        ("1 0 0\n2 3 4\n3 6 8\n\n1 2 5\n2 3 5", "line 1: edges, or a table of nodes"),
        ("1 2 5\n2 3 5\n1 0.5 0\n2 3 4\n3 6 8", "line 3: edges, or a table of nodes"),
        ("1\t2,5\t3,9\n2\t1,5\t3,1\n3\t1,9\t2,1", "line 1: edges, or a table of nodes"),
        ("3 2\nS A 1\nA G 2\nS 3\nA 2\nG 0", "line 4: an empty line"),
        (
            "1 3 1\n2 4 4\n3 1 4\n4 2 2\n1 2 50\n2 3 50\n3 4 50",
            "line 1: edges, or a table of nodes",
        ),
        ("1 10 10\n2 30 40\n3 60 80\n1 2 50\n1 3 50", "line 1: edges, or a table of nodes"),
        ("1 2 5\n2 3 4\n3 1 1\n# back\n2 1 5\n2 3 4", "1>2:5 2>3:4 3>1:1 2>1:5 2>3:4"),
        ("4 5\n0 1\n1 2\n2 3\n3 4\n4 0", "4>5:1 0>1:1 1>2:1 2>3:1 3>4:1 4>0:1"),
        ("S A\nA G\n\nfrom,to\nG,B", "line 2: if it is a title"),
        ("Romania map\nArad Sibiu\nSibiu Iasi", "line 1: an edge or a title"),
        ("Exercise Number 1\nA B 2\nB C 3", "line 1: an edge or a title"),
        ("S: A 1\nA: G 1\n\nEstimates:\nS: 2\nA: 1", "S>A:1 A>G:1 S=2 A=1"),
        ("5 5\n1 2\n2 3\n3 4\n4 5", "line 1: numbers of nodes and edges"),
        ("4 3\n0 1\n1 2\n2 3\n3 0", "line 1: no count"),
        ("S 0 0\nG 0 4\nS G 5", "line 1: edges, or a table of nodes"),
        ("Arad 366\nSibiu 253\nIasi 226", "line 1: edges, or a table of nodes"),
        ("S A 1\nA G 2\nS 3\nA 2\nS G 1", "line 3: has no cost"),
        ("S A 1\nA G 2\n\nS 3", "line 4: has no cost"),
        ("S A 1\nA G 2\n\nS G", "line 4: has no cost"),
        ("S A 1\nA G 2\nA", "line 3: stands alone"),
        ("S A\nA G\nS\nG", "line 3: stands alone"),
        ("S A 1\n\nS 0 0\nA 1 0\n\nA G 2", "line 6: table of nodes that begins on line 3"),
        ("S A 1\nA G 2\n3\nS 3\nA 2\nZ 1", "line 6: \"Z\" is not a node of this graph"),
        ("Goal: A\nS A 1\nA G 2\nGoal: G", "line 4: line 1 has already"),
    ];
    check(&cases, |text| whole_graph(None, text));
}

#[test]
fn a_named_format_overrules_the_guess() {
    let square = "0 1 5\n1 0 2\n5 2 0";
    for (format, text, expected) in [
        (None, square, "line 1: set the format to matrix"),
        (Some(Format::Matrix), square, "0>1:1 0>2:5 1>0:1 1>2:2 2>0:5 2>1:2"),
        (Some(Format::EdgeList), square, "0>1:5 1>0:2 5>2:0"),
        (Some(Format::Matrix), "2\n0,4\ninf,0", "0>1:4"),
        (Some(Format::Matrix), "0 4 1\n0 0\n0 0 0", "line 2: 2 cells, not 3"),
        (Some(Format::Matrix), "0 4 1\n0 0 2", "line 2: as many rows as columns"),
        (Some(Format::Matrix), ",S,G\nS,0,4\nG,0,0", "S>G:4"),
        (Some(Format::EdgeList), "graph LR\nLR TD", "graph>LR:1 LR>TD:1"),
        (Some(Format::EdgeList), "Stop: north, Stop: south", "Stop: north>Stop: south:1"),
        (Some(Format::EdgeList), "S->A 1", "S>A:1"),
        (Some(Format::EdgeList), "S,A,3\n# upstairs\nS,21,4\nS,22,6", "S>A:3 S>21:4 S>22:6"),
        (Some(Format::EdgeList), "S,A,3\nS,B,1\n\nA,21,4\nB,22,6", "S>A:3 S>B:1 A>21:4 B>22:6"),
        (Some(Format::EdgeList), "S,0,0\nG,3,4\n\nS,G,5", "S>G:5 S@0,0 G@3,4"),
        (Some(Format::Matrix), "km,A,B,C\nD,1,2,3\nE,1,2,3", "line 2: no column"),
        (Some(Format::AdjacencyList), "S:A,B", "S>A:1 S>B:1"),
        (Some(Format::AdjacencyList), "S A 1", "line 1: its successors"),
    ] {
        check(&[(text, expected)], |text| whole_graph(format, text));
    }
}

#[test]
fn a_matrix_may_have_a_column_of_estimates() {
    let cases = [
        ("  S A G h\nS 0 1 5 3\nA - 0 2 2\nG - - 0 0", "S>A:1 S>G:5 A>G:2 S=3 A=2 G=0"),
        (",h(n),a,b,g\na,2,0,1,0\nb,inf,0,0,0", "a>b:1 a=2 b=inf"),
        ("  a b g h\na 0 1 5 3\nb - 0 2 2", "line 1: a node, or the estimates"),
        ("  S G x y\nS 0 1 5 3\nG - 0 2 2", "line 1: \"x\" has no row"),
        (",S,A,G,to goal\nS,0,9,50,3\nA,,0,20,2\nG,,,0,0", "line 1: has no row"),
        (",S,G,h1\nS,0,1,5\nG,0,0,2", "line 1: \"h1\" has no row"),
        (",x,y,z\nx,0,1,5\nz,0,2,0", "x>y:1 x>z:5 z>y:2"),
        ("  a g h\na 0 1 5\nh - 2 0", "a>g:1 a>h:5 h>g:2"),
    ];
    check(&cases, |text| whole_graph(None, text));
}

#[test]
fn a_table_of_distances_gives_the_estimates_for_the_goal() {
    let expected = "S=3 A=2 G=0";
    let cases = [
        ("TOWN,S,A,G\nS,0,1,3\nA,1,0,2\nG,9,9,0", expected),
        ("S A G\nS 0\nA 1 0\nG 3 2 0", expected),
        ("| Node | S | A | G |\n|-|-|-|-|\n| h(n) | 3 | 2 | 0 |", expected),
        ("km S A G\nS 1\nA 3 2\nG 4 4 4", "line 2: the diagonal"),
        ("Estimates\nS A G\n3 2 0", expected),
        ("S A G\nh 3 2", "line 2: 2 cells, not 3"),
        (",S,A\nS,0,1\nA,1,0", "line 1: no distances to the goal"),
        ("node,admissible,inadmissible\nS,3,9", "line 1: \"admissible\" is unknown"),
        ("S,0,0,3\nA,1,0,2", "line 1: a row of titles"),
    ];
    check(&cases, |text| Ok(nodes(&read("S A 1\nA G 2", text)?.1).join(" ")));
    let without_diagonal = [("S A B G\nA 4\nB 8 3\nG 12 7 2", "S=12 A=7 B=2 G=0")];
    check(&without_diagonal, |text| Ok(nodes(&read("S A\nA B\nB G", text)?.1).join(" ")));
}

#[test]
fn an_adjacency_list() {
    let expected = "S>A:1 S>G:5 A>G:2";
    check_graphs(
        Format::AdjacencyList,
        &[
            ("Week three\nS: A 1, G 5\nA: G 2\nG:", expected),
            ("S -> A(1), G(5)\nA -> G(2)", expected),
            ("S: A 1 G 5\nA: G 2", expected),
            ("S: A(1) G (5)\nA: G=2", expected),
            ("S:A:1,G:5\nA:G:2", expected),
            ("S: [('A', 1), ('G', 5)]\nA: (G,2)\nG: []", expected),
            ("S：A 1、G 5\nA：G 2", expected),
            ("S: A 1,5; G 5\nA: G 2,5", "S>A:1.5 S>G:5 A>G:2.5"),
            ("S: A, B\nA: New York\nB: -\nNew York: 无", "S>A:1 S>B:1 A>New York:1"),
            ("0: 1 2\n1: 2", "0>1:1 0>2:1 1>2:1"),
            ("0: 1, 2, 3", "0>1:1 0>2:1 0>3:1"),
            ("Room 1: Room 2\nRoom 2: \"Room 3\"", "Room 1>Room 2:1 Room 2>Room 3:1"),
            ("0: 1 5 2 3\n1: 2 4", "line 1: could be a cost or a successor"),
            ("S: A 1, G\nA: G 2", "line 1: has no cost"),
            ("S: A 1, B 2\nA: B 1 G 5", "line 2: one name or several"),
            ("S: A 1, G 2,5", "line 1: has no cost"),
            ("S -> A -> G\nA -> G", "line 1: not one successor"),
            ("S: A 1, G 5\nA: G 2\nG B 1", "line 3: write a node and its successors"),
        ],
    );
}

#[test]
fn a_matrix() {
    let (expected, triangle) = ("S>A:1 S>G:5 A>G:2", "S-A:1 S-G:5 A-G:2");
    check_graphs(
        Format::Matrix,
        &[
            ("Distances\n  S A G\nS 0 1 5\nA ∞ 0 2\nG INF - 0", expected),
            ("\tS\tA\tG\nS\t\t1\t5\nA\t\t\t2\nG\t\t\t", expected),
            ("from/to;S;A;G\nS;0;1,0;5\nA;-1;0,0;2", expected),
            ("| | S | A | G |\n|-|-|-|-|\n| S | - | 1 | 5 |\n| A | - | - | 2 |", expected),
            ("1 2 3\n1 0 4 0\n2 0 0 6\n3 0 0 0", "1>2:4 2>3:6"),
            (",S,G\nS,0,4\nG,3,0", "S>G:4 G>S:3"),
            ("S A G\nS 0 1 5\nA 0 2\nG 0", triangle),
            (",S,A,G\nS,0,1,5\nA,,0,2\nG,,,0", triangle),
            ("S A G\nS 0\nA 1 0\nG 5 2 0", "A-S:1 G-S:5 G-A:2"),
            (",S,A,G\nS,0,1,5\nA,0,2\nG,0,0,0", "line 3: 2 cells, not 3"),
            (",S,A,G\nS,0,1,5\nA,0,0,x\nG,0,0,0", "line 3: under \"G\", \"x\" is not a number"),
            (",S,A,G\nS,0,1,5\nA,0,0,2\ng,0,0,0", "line 4: did you mean \"G\""),
            ("0 1 5 3\n1 0 2 4\n5 2 0 6\n3 4 6 0", "line 1: no names"),
        ],
    );
}

#[test]
fn estimates_and_positions() {
    let cases = [
        ("S: 3\nx=2\nh(New York) = inf", "S=3 x=2 New York=inf"),
        ("Straight lines\nNew York 2 km\nS ∞\nEND OF INPUT", "S=inf New York=2"),
        ("h(n);Node\n2,5;S\n0;x", "S=2.5 x=0"),
        ("S;2,5\nx;1", "S=2.5 x=1"),
        ("City,Distance to G\nS,3", "S=3"),
        ("x,0\nS,2,5", "line 2: an h with a slip"),
        ("节点，启发值\nS，３", "S=3"),
        ("x 1 2\nS (3, -4)\nNew York: (5,6)", "S@3,-4 x@1,2 New York@5,6"),
        ("city,lat,lon,h\nS,46.1,21.3,7", "S=7 S@21.3,46.1"),
        (
            r#"{"S": 3, "x": [1, 2], "New York": {"h": Infinity, "x": 0, "y": 1}}"#,
            "S=3 x@1,2 New York=inf New York@0,1",
        ),
        (r#"[["S", 3], {"name": "x", "h": 1}]"#, "S=3 x=1"),
        ("S 3\nh(S)=3", "line 2: already has an h, on line 1"),
        ("{\"S\": 3,\n\"S\": 4}", "line 2: repeated"),
        ("S: 2,5", "line 1: the h 2.5 or the position (2, 5)"),
        ("S,1,2\nx,,3", "line 2: empty"),
        ("S far\nx 1", "line 1: \"far\" is not a number"),
        ("S 3 m", "line 1: the same unit"),
        ("name,x,y\nS,1,", "line 2: both x and y"),
    ];
    check(&cases, |text| Ok(nodes(&read("S x 1 km\nx, New York, 2 km", text)?.1).join(" ")));
}
