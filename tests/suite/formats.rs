//! Every format of `Graph.text` but DOT, and `node_text`, as docs/graphs.md has them.

use fastrand::Rng;
use startrace::graph::read::{self, Draft};
use startrace::graph::{Format, Graph};
use startrace::solve::host::NoHost;
use startrace::solve::notation::ReadError;

pub fn read(text: &str, node_text: &str) -> Result<(Format, Graph), String> {
    let mut host = NoHost;
    let mut draft = Draft::new(false, &mut host);
    let message = |unread| match unread {
        ReadError::Invalid(cause) => cause.text(Default::default()),
        ReadError::Stopped(stop) => panic!("{stop:?}"),
    };
    let format = read::graph(text, None, None, &mut draft).map_err(message)?;
    read::nodes(node_text, &mut draft).map_err(message)?;
    Ok((format, draft.builder.finish(0, &[], &draft.estimates)))
}

/// Each edge as "S>A:1", or as "S-A:1" in an undirected graph.
fn edges(graph: &Graph) -> Vec<String> {
    let mark = if graph.undirected { '-' } else { '>' };
    let edges = graph.edges.iter();
    edges
        .map(|it| format!("{}{mark}{}:{}", graph.name(it.source), graph.name(it.target), it.cost()))
        .collect()
}

/// Each node that has an h or a position, as "S=3" or "S@1,2".
fn nodes(graph: &Graph) -> Vec<String> {
    let facts = graph.nodes().flat_map(|node| {
        let (name, index) = (graph.name(node), node as usize);
        let h = graph.has_estimate[index]
            .then(|| format!("{name}={}", graph.estimates[index].to_f64()));
        let position = graph.positions.get(index).copied().flatten();
        h.into_iter().chain(position.map(|[x, y]| format!("{name}@{x},{y}")))
    });
    facts.collect()
}

/// Reports all that fail. A case expects its reading, or "line N: " and words of its refusal.
fn check(cases: &[(&str, &str)], reading: impl Fn(&str) -> Result<String, String>) {
    let failures = Vec::from_iter(cases.iter().filter_map(|&(text, expected)| {
        let outcome = reading(text);
        let is_right =
            match (&outcome, expected.split_once(": ").filter(|it| it.0.starts_with("line "))) {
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
            ("S,A,1\nS,G,\nA,G,2", "line 2: cell is empty"),
            ("北京 天津 120\n天津 济南300", "line 2: \"300\" could be a cost"),
            ("Start: S\nS A 1\nA G 2", "line 1: an edge or a comment"),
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
            ("1\t2\t5\n1\t\t2", "line 2: could be a cost"),
            ("北京, 天津, 1\n天津, 上海 虹桥 2.5", "line 2: \"2.5\" could be a cost"),
            ("北京，天津，1\n天津，上海2.5", "line 2: \"2.5\" could be a cost"),
            ("S, A, 1\nA G, 2", "line 2: could be a cost"),
            ("S A1\nA G 2", "line 1: could be a cost"),
            ("S A l\nA G 2", "line 1: \"l\" is not a number"),
            ("S,A,km\nA,G,2", "line 1: could be a title or a node"),
            ("S A 1 km\nA G 2 m", "line 2: the same unit"),
            ("S;A;1,250\nA;G;2", "line 1: could be 1250 or 1.250"),
            ("S;A;1,5\nA;G;1.250", "line 2: could be 1250 or 1.250"),
            ("from,to,cost\nS,A,1,234", "line 2: under no title"),
            ("from,to,cost\nS,A,", "line 2: missing"),
            ("from,to,cost,oneway\nS,A,1,0", "line 1: \"oneway\" is unknown"),
            ("from,to,km,time\nS,A,1,2", "line 1: either \"km\" or \"time\""),
            ("S A 1\nfrom,to,cost\nA,G,2", "line 1: if it is a title"),
            ("5\nS A 1\nA G 2", "line 1: no count"),
            ("3 3\n1 2 7\n2 3 8", "line 1: though 2 follow"),
            ("3 2\n1 2\n2 3", "line 1: could be an edge"),
            ("S A 1\nEND\nA G 2", "line 2: write two nodes"),
            ("S,A,1\n#REF!,G,2", "line 2: #REF!"),
            ("S,New York,1\nNew\u{a0}York,G,2", "line 2: no-break space"),
            ("```text\nS A 1\nA G 2.5\n```", SAG),
        ],
    );
}

#[test]
fn the_links_of_the_first_release_keep_their_graphs() {
    check_graphs(
        Format::EdgeList,
        &[
            ("S A\nA, New York, 2\nNew York\tG", "S>A:1 A>New York:2 New York>G:1"),
            ("S,\tA,\t2\nA\tG,3\nS,,G", "S>A:2 A>G:3 S>G:1"),
            ("0;0 0;1 2\n0;1 1;1", "0;0>0;1:2 0;1>1;1:1"),
            ("a;b c\nc a;b", "a;b>c:1 c>a;b:1"),
            ("10:30 11:00 5\n11:00 a:b", "10:30>11:00:5 11:00>a:b:1"),
            ("Stop: north, Stop: south, 5", "Stop: north>Stop: south:5"),
            ("Dallas - Fort Worth, a-b, 5\na-b c->d 2", "Dallas - Fort Worth>a-b:5 a-b>c->d:2"),
            ("from to\nto x 2\nx END", "from>to:1 to>x:2 x>END:1"),
            ("10:30,11:00\n11:00 12:00", "10:30>11:00:1 11:00>12:00:1"),
            ("start end", "start>end:1"),
            ("Room 1, Room 2\nRoom 2, G, 4\nG n7", "Room 1>Room 2:1 Room 2>G:4 G>n7:1"),
            ("1 2\n1 3 5\n2 3 4", "1>2:1 1>3:5 2>3:4"),
            ("{x} [y] 2\n(a) (b)", "{x}>[y]:2 (a)>(b):1"),
            ("\"0,0\" \"0,1\" 1.250", "0,0>0,1:1.25"),
        ],
    );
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
            (",S,A,G\nS,0,1,5\nA,0,2\nG,0,0,0", "line 4: 3 cells, not 1"),
            (",S,A,G\nS,0,1,5\nA,0,0,x\nG,0,0,0", "line 3: under \"G\", \"x\" is not a number"),
            (",S,A,G\nS,0,1,5\nA,0,0,2\ng,0,0,0", "line 4: did you mean \"G\""),
            ("0 1 5 3\n1 0 2 4\n5 2 0 6\n3 4 6 0", "line 1: needs names"),
        ],
    );
}

#[test]
fn json() {
    check_graphs(
        Format::Json,
        &[
            (r#"{"S": {"A": 1}, "A": {"G": {"weight": 2.5}}, "G": null}"#, SAG),
            (r#"{"S": [["A", 1]], "A": [{"to": "G", "cost": "2.5"}]}"#, SAG),
            (r#"[["S", "A", 1], {"weight": 2.5, "source": "A", "target": "G"}]"#, SAG),
            ("# it's Python\ngraph = {\n'S': [('A', 1)], # (first)\n'A': [('G', 2.5)],\n}", SAG),
            (r#"{"to": ["z (#1)", 0], "from": ["to"]}"#, "to>z (#1):1 to>0:1 from>to:1"),
            ("{\"S\": {\"A\": 1},\n\"S\": {}}", "line 2: \"S\" is repeated"),
            ("{\"S\": {\"A\": 1,\n\"A\": 2}}", "line 2: \"A\" is repeated"),
            ("\n[[\"S\", \"A\", 1],\n[\"A\", \"G\"]]", "line 3: has no cost"),
            ("[[\"S\", \"A\", 1, 2]]", "line 1: too long"),
            ("[{\"from\": \"S\", \"to\": \"A\",\n\"oneway\": 1}]", "line 2: \"oneway\" is unknown"),
            ("{\"S\": {\"A\": -1}}", "line 1: negative"),
            ("{\"S\": {\"A\": 1}}\n{\"A\": {\"G\": 1}}", "line 2: trailing"),
            ("{\"S\": {\"A\": 1}\n\"A\": {}}", "line 2: not JSON"),
            (&"[".repeat(100_000), "line 1: a name or a number"),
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

const NAMES: [&str; 14] = [
    "S",
    "A",
    "from",
    "to",
    "x",
    "END",
    "7",
    "12",
    "n2",
    "起点",
    "é",
    "New York",
    "a-b",
    "Washington, DC",
];

/// A cost for each pair of nodes that has an edge.
struct Sample {
    names: Vec<&'static str>,
    costs: Vec<Vec<Option<f64>>>,
}

impl Sample {
    fn new(random: &mut Rng) -> Self {
        let mut names = NAMES.to_vec();
        random.shuffle(&mut names);
        names.truncate(random.usize(3..8));
        let count = names.len();
        // A cycle puts every node on two edges.
        let mut cost = |source, target| {
            let is_edge = target == (source + 1) % count || source != target && random.bool();
            is_edge.then(|| f64::from(random.u32(1..400)) / 4.0)
        };
        let costs = (0..count).map(|row| (0..count).map(|it| cost(row, it)).collect()).collect();
        Self { names, costs }
    }

    fn successors(&self, source: usize) -> impl Iterator<Item = (&str, f64)> {
        self.names.iter().zip(&self.costs[source]).filter_map(|(&name, &cost)| Some((name, cost?)))
    }

    fn edges(&self) -> impl Iterator<Item = (&str, &str, f64)> {
        let sources = self.names.iter().enumerate();
        sources.flat_map(|(at, &source)| self.successors(at).map(move |it| (source, it.0, it.1)))
    }

    fn write(&self, format: Format, random: &mut Rng) -> Vec<String> {
        let separator = random.choice([" ", "\t", ",", ", ", ";", "，"]).unwrap();
        let is_all_quoted = random.u8(..4) == 0;
        let quote = |name: &str| match is_all_quoted || name.contains([' ', ',']) {
            true => format!("\"{name}\""),
            false => name.into(),
        };
        let number =
            |cost: f64| cost.to_string().replace('.', if separator == ";" { "," } else { "." });
        let lists = |item: &dyn Fn(&str, f64) -> String| {
            let list =
                |at| Vec::from_iter(self.successors(at).map(|it| item(it.0, it.1))).join(", ");
            Vec::from_iter(self.names.iter().enumerate().map(|(at, &name)| (name, list(at))))
        };
        match (format, random.bool()) {
            (Format::EdgeList, has_titles) => {
                let titles = has_titles.then(|| ["From", "TO", "cost"].map(quote));
                let rows = self.edges().map(|it| [quote(it.0), quote(it.1), number(it.2)]);
                titles.into_iter().chain(rows).map(|row| row.join(separator)).collect()
            }
            (Format::AdjacencyList, has_brackets) => {
                let (opening, closing) = if has_brackets { ("(", ")") } else { (" ", "") };
                let lists = lists(&|name, cost| format!("{}{opening}{cost}{closing}", quote(name)));
                lists.into_iter().map(|(name, list)| format!("{}: {}", quote(name), list)).collect()
            }
            (Format::Matrix, has_corner) => {
                let none = random.choice(["0", "-", "-1", "inf", "∞"]).unwrap();
                let row =
                    |first: String, cells: Vec<String>| first + separator + &cells.join(separator);
                let names = self.names.iter().map(|name| quote(name));
                let header =
                    row(if has_corner { "node" } else { "" }.into(), names.clone().collect());
                let rows = names.zip(&self.costs).map(|(name, costs)| {
                    row(name, costs.iter().map(|cost| cost.map_or(none.into(), number)).collect())
                });
                std::iter::once(header).chain(rows).collect()
            }
            (_, true) => {
                let lists = lists(&|name, cost| format!("{name:?}: {cost}"));
                let rows = lists.iter().map(|(name, list)| format!("{name:?}: {{{list}}}"));
                format!("{{{}}}", Vec::from_iter(rows).join(",\n"))
                    .lines()
                    .map(String::from)
                    .collect()
            }
            (_, false) => {
                let rows = self.edges().map(|it| serde_json::json!(it).to_string());
                format!("[{}]", Vec::from_iter(rows).join(",\n"))
                    .lines()
                    .map(String::from)
                    .collect()
            }
        }
    }
}

const FORMATS: [Format; 4] =
    [Format::EdgeList, Format::AdjacencyList, Format::Matrix, Format::Json];

#[test]
fn a_random_graph_is_read_back_from_each_format() {
    let mut random = Rng::with_seed(11);
    for format in FORMATS.into_iter().cycle().take(4000) {
        let sample = Sample::new(&mut random);
        let mut lines = sample.write(format, &mut random);
        if format != Format::Json {
            let blank = random.choice(["", "  ", ",,", "# a comment"]).unwrap();
            lines.insert(random.usize(..=lines.len()), blank.into());
            lines.insert(0, random.choice(["", "Roads of this week", "道路"]).unwrap().into());
            lines.push(random.choice(["", "END OF INPUT"]).unwrap().into());
        }
        let ending = random.choice(["\n", "\r\n", "\r", " \r\n\r\n"]).unwrap();
        let text = random.choice(["", "\u{feff}"]).unwrap().to_owned() + &lines.join(ending);
        let (read_as, graph) = read(&text, "").unwrap_or_else(|cause| panic!("{cause}\n{text:?}"));
        let expected =
            sample.edges().map(|(source, target, cost)| format!("{source}>{target}:{cost}"));
        assert_eq!(edges(&graph), Vec::from_iter(expected), "{text:?}");
        assert!(read_as == format, "{text:?}");
    }
}

#[test]
fn a_damaged_line_is_read_or_refused_but_never_lost() {
    let (mut random, mut read_count) = (Rng::with_seed(12), 0);
    for format in FORMATS.into_iter().cycle().take(8000) {
        let sample = Sample::new(&mut random);
        let mut lines = sample.write(format, &mut random);
        let damaged = random.usize(..lines.len());
        let mut characters = Vec::from_iter(lines[damaged].chars());
        let at = random.usize(..characters.len());
        let slip = random.choice([',', ';', ':', ' ', '\t', '"', '-', '(', 'l', '.', '5']);
        characters.splice(at..at + random.usize(..2), slip.filter(|_| random.bool()));
        lines[damaged] = characters.into_iter().collect();
        let Ok((_, graph)) = read(&lines.join("\n"), "") else { continue };
        read_count += 1;
        // In a matrix, one character can turn a cell into no edge.
        let missing = sample.edges().count().saturating_sub(graph.edges.len());
        assert!(
            missing <= usize::from(format == Format::Matrix),
            "{lines:#?}\n{:?}",
            edges(&graph)
        );
    }
    assert!(read_count > 1000, "{read_count}");
}
