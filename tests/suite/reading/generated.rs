//! Random graphs in the formats that programs write: whole, with one field spoiled, and fuzzed.

use fastrand::Rng;
use startrace::graph::Format;

use crate::formats::read;
use crate::random::pick;

/// How a format writes a graph, with one node or edge on each line.
///
/// `{nodes}` and `{edges}` are counts. A field that can be left out is in `«»`. A value in `‹›` can
/// be told from nonsense, unlike a name in a format that does not declare its nodes.
struct Layout {
    format: Format,
    head: &'static str,
    node: &'static str,
    middle: &'static str,
    edge: &'static str,
    tail: &'static str,
}

const LAYOUTS: [Layout; 6] = [
    Layout {
        format: Format::Dimacs,
        head: "c roads\np sp «‹{nodes}›» «‹{edges}›»",
        node: "",
        middle: "",
        edge: "«‹a›» «‹{source}›» «‹{target}›» «‹{cost}›»",
        tail: "",
    },
    Layout {
        format: Format::Dot,
        head: "digraph {",
        node: "«{name}»;",
        middle: "",
        edge: "«{source}» -> «{target}» [«label=\"‹{cost}›\"»];",
        tail: "}",
    },
    Layout {
        format: Format::GraphMl,
        head: "<graphml><key «id='w'» for='edge' attr.name='weight'/><graph «edgedefault='‹directed›'»>",
        node: "<node «id='{name}'»/>",
        middle: "",
        edge: "<edge «source='‹{source}›'» «target='‹{target}›'»>«<data key='‹w›'>‹{cost}›</data>»</edge>",
        tail: "</graph></graphml>",
    },
    Layout {
        format: Format::Json,
        head: "{\"directed\": ‹true›, \"nodes\": [",
        node: "{«\"id\": {name}»},",
        middle: "], \"links\": [",
        edge: "{«\"source\": \"‹{source}›\",» «\"target\": ‹{target}›,» «\"weight\": ‹{cost}›»},",
        tail: "]}",
    },
    Layout {
        format: Format::Json,
        head: "edges = [",
        node: "",
        middle: "",
        edge: "(«'{source}',» «{target},» «‹{cost}›»),",
        tail: "]",
    },
    Layout {
        format: Format::Json,
        head: "{edges: [",
        node: "",
        middle: "",
        edge: "{«from: {source},» «‹to›: {target},» «cost: '‹{cost}›'»},",
        tail: "]}",
    },
];

/// The lines of a random graph with their marks, and its edges.
fn write(layout: &Layout, random: &mut Rng) -> (Vec<String>, Vec<String>) {
    let node_count = random.usize(2..7);
    let edge_count = random.usize(2..10);
    let head = layout.head.replace("{nodes}", &node_count.to_string());
    let mut lines =
        Vec::from_iter(head.lines().map(|line| line.replace("{edges}", &edge_count.to_string())));
    lines.extend((1..=node_count).map(|node| layout.node.replace("{name}", &node.to_string())));
    lines.push(layout.middle.into());
    let mut edges = Vec::new();
    for _ in 0..edge_count {
        let [source, target] = [(); 2].map(|()| random.usize(1..=node_count).to_string());
        let cost = (f64::from(random.u32(..400)) / 4.0).to_string();
        lines.push(
            layout
                .edge
                .replace("{source}", &source)
                .replace("{target}", &target)
                .replace("{cost}", &cost),
        );
        edges.push(format!("{source}>{target}:{cost}"));
    }
    lines.push(layout.tail.into());
    (lines, edges)
}

fn unmarked(lines: &[String], ending: &str) -> String {
    lines.join(ending).replace(['«', '»', '‹', '›'], "")
}

fn read_edges(text: &str) -> Result<(Format, Vec<String>), String> {
    let (format, graph) = read(text, "")?;
    let edges = graph.edges.iter().map(|edge| {
        format!("{}>{}:{}", graph.name(edge.source), graph.name(edge.target), edge.cost())
    });
    Ok((format, edges.collect()))
}

#[test]
fn a_random_graph_is_read_back() {
    let mut random = Rng::with_seed(22);
    for layout in LAYOUTS.iter().cycle().take(600) {
        let (mut lines, edges) = write(layout, &mut random);
        lines.insert(0, pick(&mut random, &["", "\u{feff}", "# week 3", "// x", "```"]).into());
        lines.push(pick(&mut random, &["", "END", "```", "% the end"]).into());
        let text = unmarked(&lines, pick(&mut random, &["\n", "\r\n", "\r", " \n\n"]));
        assert!(read_edges(&text) == Ok((layout.format, edges)), "{text}");
    }
}

#[test]
fn a_spoiled_field_is_refused_on_its_line_or_changes_nothing() {
    let (mut random, mut refused_count) = (Rng::with_seed(23), 0);
    for layout in LAYOUTS.iter().cycle().take(3000) {
        let (mut lines, edges) = write(layout, &mut random);
        let (opening, closing, replacement) = pick(&mut random, &[('«', '»', ""), ('‹', '›', "?")]);
        let fields = lines.iter().enumerate().flat_map(|(index, line)| {
            line.match_indices(opening).map(move |(start, _)| (index, start))
        });
        let fields = Vec::from_iter(fields);
        let (index, start) = pick(&mut random, &fields);
        let length = lines[index][start..].find(closing).unwrap();
        lines[index].replace_range(start..start + length, replacement);
        let text = unmarked(&lines, "\n");
        match read_edges(&text) {
            Ok((_, read)) => assert_eq!(read, edges, "{text}"),
            Err(cause) => {
                assert!(cause.starts_with(&format!("line {}: ", index + 1)), "{cause}\n{text}");
                refused_count += 1;
            }
        }
    }
    assert!(refused_count > 2500, "{refused_count}");
}

#[test]
fn fuzzed_text_is_read_or_refused_with_a_line() {
    const PIECES: &str = "{|}|[|]|(|)|<|>|/>|</|\"|'|\\|,|:|;|=|#|//|/*|\n| |-|--|->|&|&#0;|é|北|→|，|\u{a0}|\
        0|1e999|NaN|None|null|subgraph s|node|edge|[label=\"\\E\\\"]|<![CDATA[|<!--|<y:Arrows/>|\
        <graph>|p aux sp co 2\nv 1 1 1|\"nodes\":|\"h\":|\"goal\":|\"graph\":|\"pos\":";
    let (mut random, pieces) = (Rng::with_seed(24), Vec::from_iter(PIECES.split('|')));
    for layout in LAYOUTS.iter().cycle().take(6000) {
        let mut text = unmarked(&write(layout, &mut random).0, "\n");
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + pick(&mut random, &[0, 0, 1, 5, 1000]));
            text.replace_range(start..end, pick(&mut random, &pieces));
        }
        for (text, node_text) in [(&*text, ""), ("1 2", &*text)] {
            if let Err(cause) = read(text, node_text) {
                assert!(cause.starts_with("line "), "{cause}\n{text}\n{node_text}");
            }
        }
    }
}
