//! Random DOT files, against the graph that they were written from and the one that Graphviz draws.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};
use startrace::proto::Graph;

use super::{Reader, from_a};
use crate::random::{self, pick};

#[tokio::test]
async fn a_graph_is_read_back_however_it_is_written() {
    let (reader, mut random) = (Reader::start(), Rng::with_seed(11));
    for _ in 0..300 {
        let mut graph = random::graph(&mut random);
        graph.edges.iter_mut().for_each(|edge| edge.cost = edge.cost.or(Some(1.0)));
        let mut seen = BTreeSet::new();
        graph.goals.retain(|goal| seen.insert(goal.clone()));
        let text = write(&graph, &mut random);
        assert_eq!(reader.describe(json!({"text": text})).await, graph, "{text}");
    }
}

fn write(graph: &Graph, random: &mut Rng) -> String {
    let quote = |name: &str| format!("\"{}\"", name.replace('"', "\\\""));
    let id = |name: &str, random: &mut Rng| match random.u8(..3) {
        0 if !name.contains([' ', '"']) => name.to_owned(),
        1 => format!("<{name}>"),
        _ => quote(name),
    };
    let (kind, arrow) = pick(random, &[("graph", "--"), ("DiGraph", "->")]);
    let goals = graph.goals.iter().map(|goal| format!("\"{}\"", goal.replace('"', "\"\"")));
    let mut statements = vec![
        format!("start={}", id(&graph.start, random)),
        format!("graph [goal={}]", quote(&Vec::from_iter(goals).join(","))),
    ];
    for (name, h) in &graph.heuristic {
        let form = pick(random, &["h=#", "heuristic=\"#\"", r#"label="\N\nh=#""#, "xlabel=<h: #>"]);
        statements.push(format!("{} [{}]", id(name, random), form.replace('#', &h.to_string())));
    }
    let unit = pick(random, &["", " km", "元"]);
    for edge in &graph.edges {
        let [mut tail, mut head] = [&edge.source, &edge.target].map(|name| id(name, random));
        let dir = match (graph.undirected, random.bool()) {
            (true, true) => pick(random, &["dir=none", "dir=both", "arrowhead=none"]),
            (true, false) if arrow == "->" => "dir=back, arrowtail=none",
            (false, true) => {
                (tail, head) = (head, tail);
                pick(random, &["dir=back", "dir=both; arrowhead=none"])
            }
            (false, false) if arrow == "--" => "dir=forward",
            _ => "",
        };
        let keys = ["cost", "weight", "xlabel", "headlabel", "distance", "length", "len", "label"];
        let key = pick(random, &keys[..if edge.label.is_empty() { 8 } else { 1 }]);
        let (label, cost) = (quote(&edge.label), edge.cost.unwrap());
        let list = format!("[{dir} label={label}][{key}=\"{cost}{unit}\"]");
        statements.push(match random.u8(..4) {
            0 => format!("{{ edge {list} {tail} {arrow} {head} }}"),
            1 => format!("{{{tail} {tail}}} {arrow} {head}:port:n {list}"),
            2 => format!("{head} {arrow} {tail} [style=invis] {tail}{arrow}{head}{list}"),
            _ => format!("{tail} {arrow} {head} {list}"),
        });
    }
    let gap = pick(random, &["\n", ";\r\n", "; ", " // a -> b\r", " /* } */\t", "\n# x\n\u{a0}"]);
    format!("{}{kind} {{{}{gap}}}", pick(random, &["", "\u{feff}"]), statements.join(gap))
}

#[tokio::test]
#[ignore = "needs Graphviz; .ci/run has it"]
async fn a_file_is_read_as_graphviz_draws_it() {
    let (reader, mut random) = (Reader::start(), Rng::with_seed(12));
    for _ in 0..60 {
        let kinds = [("graph", "--"), ("digraph", "->"), ("strict digraph", "->")];
        let (kind, arrow) = pick(&mut random, &kinds);
        let mut text = format!("{kind} g {{ a {arrow} x–y\n{} }}", body(&mut random, arrow, 0));
        // Graphviz drops a strict edge with a second key. Where `a -- b` and `b -- a` merge, the first one
        // sets the tail, and our order within groups is not Graphviz's.
        if kind != "digraph" {
            text = text.replace("key=", "id=");
        }
        let graph = reader.describe(from_a(&text)).await;
        let ends = graph.edges.iter().flat_map(|edge| [&edge.source, &edge.target]);
        let nodes = ends.chain(graph.nodes.iter().map(|node| &node.name));
        let nodes = nodes.map(|name| (name.clone(), graph.heuristic.get(name).map(f64::to_string)));
        let mut arcs = Vec::new();
        for edge in &graph.edges {
            let ways = [true, graph.undirected];
            add_arcs(&mut arcs, [&edge.source, &edge.target], ways, &edge.label);
        }
        arcs.sort();
        assert_eq!((BTreeSet::from_iter(nodes), arcs), drawn(&text), "{text}");
    }
}

fn body(random: &mut Rng, arrow: &str, depth: usize) -> String {
    const NAMES: &str = r#"b|c|"c"|<d>|d:p|"e"+"f"|ef|-1.5|北京|x–y|"\y"|"\\y"|"q\"r"|"node"|b, c|"l\
m""#;
    const EDGE: &str = r#"dir=back|dir=both|dir=none|dir=forward|arrowhead=none|arrowtail=none|
        arrowhead=vee|style=invis|style="dashed,invis"|style=""|Dir=back|key=k|key=j|label=go|
        label="a\nb"|label="\\ &lt; \q \G"|label=<x<br/>&rarr;>|label=""|color=red"#;
    let one = |random: &mut Rng, choices: &'static str| {
        pick(random, &Vec::from_iter(choices.split('|'))).to_owned()
    };
    let end = |random: &mut Rng| match random.u8(..6) {
        0 if depth < 3 => {
            let head = one(random, "|subgraph|subgraph s|subgraph t");
            format!("{head} {{ {} }}", body(random, arrow, depth + 1))
        }
        _ => one(random, NAMES),
    };
    let statements = (0..random.usize(..9 - 2 * depth)).map(|_| match random.u8(..8) {
        0 => format!("edge [{}]", one(random, EDGE)),
        1 => format!("node [h={}]", one(random, "1|2|\"\"")),
        2 => format!("{} [h={}]", end(random), random.u8(3..9)),
        _ => {
            let ends = Vec::from_iter((0..random.u8(2..4)).map(|_| end(random))).join(arrow);
            format!("{ends} [{}, {}]", one(random, EDGE), one(random, EDGE))
        }
    });
    Vec::from_iter(statements).join(";\n")
}

fn add_arcs(arcs: &mut Vec<[String; 3]>, [tail, head]: [&str; 2], ways: [bool; 2], label: &str) {
    if ways[0] || tail == head {
        arcs.push([tail, head, label].map(str::to_owned));
    }
    if ways[1] && tail != head {
        arcs.push([head, tail, label].map(str::to_owned));
    }
}

type Nodes = BTreeSet<(String, Option<String>)>;

/// The nodes with their h, and the arcs by the lines, arrowheads and texts in the picture.
fn drawn(text: &str) -> (Nodes, Vec<[String; 3]>) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    // Nodes far apart, so that every edge has room for its arrowheads.
    let flags = ["-Tjson", "-Kneato", "-Elen=9"];
    let output = Command::new("dot").args(flags).arg(file.path()).output().unwrap();
    let picture: Value = serde_json::from_slice(&output.stdout).expect(text);
    let objects = picture["objects"].as_array().unwrap();
    let name = |node: &Value| node["name"].as_str().unwrap().to_owned();
    let h = |node: &Value| node["h"].as_str().filter(|h| !h.is_empty()).map(str::to_owned);
    let nodes =
        objects.iter().filter(|node| node.get("pos").is_some()).map(|node| (name(node), h(node)));
    let mut arcs = Vec::new();
    for edge in
        picture["edges"].as_array().unwrap().iter().filter(|edge| edge.get("_draw_").is_some())
    {
        let [tail, head] =
            ["tail", "head"].map(|end| name(&objects[edge[end].as_u64().unwrap() as usize]));
        let [at_head, at_tail] = ["_hdraw_", "_tdraw_"].map(|key| edge.get(key).is_some());
        let texts = edge["_ldraw_"].as_array().into_iter().flatten();
        let label = Vec::from_iter(texts.filter_map(|text| text["text"].as_str())).join(" ");
        add_arcs(&mut arcs, [&tail, &head], [at_head || !at_tail, at_tail || !at_head], &label);
    }
    arcs.sort();
    (nodes.collect(), arcs)
}
