//! Seeded graphs, written in each layout of rows, and then damaged.

use fastrand::Rng;
use startrace::graph::Format;

use super::{edges, nodes, read, read_as};

const WORDS: [&str; 11] =
    ["S", "A", "from", "to", "x", "n2", "起点", "é", "New York", "a-b", "Washington, DC"];
const NUMBERS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "7", "12"];
const FORMATS: [Format; 3] = [Format::EdgeList, Format::AdjacencyList, Format::Matrix];

/// A cost for each pair of nodes that has an edge.
struct Sample {
    names: Vec<&'static str>,
    costs: Vec<Vec<Option<f64>>>,
}

/// A line as its fields, each with what is written before and after it.
type Line = Vec<[String; 3]>;

impl Sample {
    fn new(mut names: Vec<&'static str>, random: &mut Rng) -> Self {
        random.shuffle(&mut names);
        names.truncate(random.usize(4..8));
        let count = names.len();
        // A cycle puts every node on two edges.
        let mut cost = |source, target| {
            let is_edge = target == (source + 1) % count || source != target && random.bool();
            is_edge.then(|| f64::from(random.u32(1..400)) / 4.0)
        };
        let costs = (0..count).map(|row| (0..count).map(|column| cost(row, column)).collect());
        Self { costs: costs.collect(), names }
    }

    fn successors(&self, source: usize) -> impl Iterator<Item = (&str, f64)> {
        self.names.iter().zip(&self.costs[source]).filter_map(|(&name, &cost)| Some((name, cost?)))
    }

    fn edges(&self) -> impl Iterator<Item = (&str, &str, f64)> {
        self.names.iter().enumerate().flat_map(|(index, &source)| {
            self.successors(index).map(move |(target, cost)| (source, target, cost))
        })
    }

    fn expected_edges(&self) -> Vec<String> {
        self.edges().map(|(source, target, cost)| format!("{source}>{target}:{cost}")).collect()
    }

    fn write(&self, format: Format, style: Style, random: &mut Rng) -> Vec<Line> {
        let has_variant = random.bool();
        match format {
            Format::EdgeList => {
                let header =
                    has_variant.then(|| ["From", "TO", "cost"].map(|title| style.name(title)));
                let rows = self.edges().map(|(source, target, cost)| {
                    [style.name(source), style.name(target), style.number(cost)]
                });
                header.into_iter().chain(rows).map(|row| style.row(row)).collect()
            }
            Format::AdjacencyList => {
                let [opening, closing] = if has_variant { ["(", "),"] } else { [" ", ","] };
                let list = |(index, name): (usize, &&str)| {
                    let successors = self.successors(index).flat_map(|(target, cost)| {
                        [
                            field(" ", style.name(target), ""),
                            field(opening, cost.to_string(), closing),
                        ]
                    });
                    std::iter::once(field("", style.name(name), ":")).chain(successors).collect()
                };
                self.names.iter().enumerate().map(list).collect()
            }
            _ => {
                let none = random.choice(["0", "-", "-1", "inf", "∞"]).unwrap();
                let names = self.names.iter().map(|name| style.name(name));
                let corner = if has_variant { "node" } else { "" }.to_owned();
                let header = style.row(std::iter::once(corner).chain(names.clone()));
                let rows = names.zip(&self.costs).map(|(name, costs)| {
                    let cells = costs
                        .iter()
                        .map(|cost| cost.map_or(none.into(), |cost| style.number(cost)));
                    style.row(std::iter::once(name).chain(cells))
                });
                std::iter::once(header).chain(rows).collect()
            }
        }
    }

    /// A row for each node, with its h or its position.
    fn write_nodes(&self, style: Style, random: &mut Rng) -> Vec<Line> {
        let value_count = random.usize(1..3);
        let row = |name: &&str| {
            let values =
                (0..value_count).map(|_| style.number(f64::from(random.u32(20..400)) / 2.0));
            style.row(std::iter::once(style.name(name)).chain(values))
        };
        self.names.iter().map(row).collect()
    }
}

#[derive(Clone, Copy)]
struct Style {
    separator: &'static str,
    is_all_quoted: bool,
}

impl Style {
    fn new(random: &mut Rng) -> Self {
        let separator = random.choice([" ", "\t", ",", ", ", ";", "，"]).unwrap();
        Self { separator, is_all_quoted: random.u8(..4) == 0 }
    }

    fn name(&self, name: &str) -> String {
        if self.is_all_quoted || name.contains([' ', ',']) {
            format!("\"{name}\"")
        } else {
            name.into()
        }
    }

    fn number(&self, number: f64) -> String {
        number.to_string().replace('.', if self.separator == ";" { "," } else { "." })
    }

    fn row(&self, fields: impl IntoIterator<Item = String>) -> Line {
        let before = |index| if index == 0 { "" } else { self.separator };
        fields.into_iter().enumerate().map(|(index, text)| field(before(index), text, "")).collect()
    }
}

fn field(before: &str, text: String, after: &str) -> [String; 3] {
    [before.into(), text, after.into()]
}

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| line.concat().concat()).collect()
}

fn any_names(random: &mut Rng) -> Vec<&'static str> {
    random.choice([WORDS.to_vec(), NUMBERS.to_vec(), [&WORDS[..], &NUMBERS[6..]].concat()]).unwrap()
}

#[test]
fn a_random_graph_is_read_back_from_each_layout() {
    let mut random = Rng::with_seed(11);
    for format in FORMATS.into_iter().cycle().take(3000) {
        let sample = Sample::new([&WORDS[..], &NUMBERS[6..], &["END"]].concat(), &mut random);
        let mut lines = texts(&sample.write(format, Style::new(&mut random), &mut random));
        let blank = random.choice(["", "  ", ",,", "# a comment"]).unwrap();
        lines.insert(random.usize(..=lines.len()), blank.into());
        lines.insert(0, random.choice(["", "Roads of this week", "道路"]).unwrap().into());
        lines.push(random.choice(["", "END OF INPUT"]).unwrap().into());
        let ending = random.choice(["\n", "\r\n", "\r", " \r\n\r\n"]).unwrap();
        let text = random.choice(["", "\u{feff}"]).unwrap().to_owned() + &lines.join(ending);
        for named in [None, Some(format)] {
            let (found, graph) =
                read_as(named, &text, "").unwrap_or_else(|cause| panic!("{cause}\n{text:?}"));
            assert_eq!(edges(&graph), sample.expected_edges(), "{text:?}");
            assert!(found == format, "{text:?}");
        }
    }
}

/// Empties one field of a line, leaves it out with its separator, or spoils it if it is a number.
/// A name that is spelt differently is another good graph, so names are only left out.
fn damage(line: &mut Line, is_number: impl Fn(usize) -> bool, random: &mut Rng) {
    let index = random.usize(..line.len());
    match random.u8(..3) {
        0 => line[index][1].clear(),
        1 if is_number(index) => {
            line[index][1] = random.choice(["?", "l5", "1..5", "#REF!", "five"]).unwrap().into()
        }
        _ => {
            line.remove(index);
            line[0][0].clear();
        }
    }
}

/// Describes the outcome, unless it is the expected reading or a refusal that names the line.
fn fault(
    outcome: Result<Vec<String>, String>,
    expected: &[String],
    line: usize,
    text: &str,
) -> Option<String> {
    match outcome {
        Ok(found) => (found != expected).then(|| format!("line {line} is misread in\n{text}")),
        Err(message) => (!message.contains(&format!("line {line}")))
            .then(|| format!("{message}\nis not about line {line} of\n{text}")),
    }
}

#[test]
fn a_damaged_field_of_a_graph_is_refused_by_its_line() {
    let (mut random, mut faults) = (Rng::with_seed(12), Vec::new());
    for format in FORMATS.into_iter().cycle().take(6000) {
        let sample = Sample::new(any_names(&mut random), &mut random);
        let mut lines = sample.write(format, Style::new(&mut random), &mut random);
        let has_header = lines.len() > sample.edges().count() || format == Format::Matrix;
        let damaged = random.usize(usize::from(has_header)..lines.len());
        let is_cost =
            |index: usize| index > 0 && (index.is_multiple_of(2) || format == Format::Matrix);
        damage(&mut lines[damaged], is_cost, &mut random);
        // An empty cell of a matrix is how it says that there is no edge.
        if format == Format::Matrix
            && lines[damaged][1..].iter().any(|[_, cell, _]| cell.is_empty())
        {
            continue;
        }
        let text = texts(&lines).join("\n");
        let outcome = read(&text, "").map(|(_, graph)| edges(&graph));
        faults.extend(fault(outcome, &sample.expected_edges(), damaged + 1, &text));
    }
    assert!(faults.is_empty(), "{}", faults[..faults.len().min(12)].join("\n\n"));
}

#[test]
fn a_damaged_field_of_a_table_of_nodes_is_refused_by_its_line() {
    let (mut random, mut faults) = (Rng::with_seed(13), Vec::new());
    for round in 0..3000 {
        // The table is a file of its own, or a block below edges between words.
        let is_block = round % 2 == 0;
        let names = if is_block { WORDS.to_vec() } else { any_names(&mut random) };
        let sample = Sample::new(names, &mut random);
        let style = Style::new(&mut random);
        let graph = texts(&sample.write(Format::EdgeList, style, &mut random)).join("\n") + "\n";
        let reading = |lines: &[Line]| {
            let table = texts(lines).join("\n");
            let outcome = if is_block {
                read(&format!("{graph}\n{table}"), "")
            } else {
                read(&graph, &table)
            };
            outcome.map(|(_, graph)| [edges(&graph), nodes(&graph)].concat())
        };
        let mut lines = sample.write_nodes(style, &mut random);
        let expected =
            reading(&lines).unwrap_or_else(|cause| panic!("{cause}\n{:#?}", texts(&lines)));
        assert_eq!(expected.len(), sample.edges().count() + lines.len());
        let damaged = random.usize(..lines.len());
        damage(&mut lines[damaged], |index| index > 0, &mut random);
        let line = 1 + damaged + if is_block { graph.lines().count() + 1 } else { 0 };
        faults.extend(fault(reading(&lines), &expected, line, &texts(&lines).join("\n")));
    }
    assert!(faults.is_empty(), "{}", faults[..faults.len().min(12)].join("\n\n"));
}

#[test]
fn no_text_makes_the_readers_panic() {
    const PIECES: [&str; 36] = [
        "S", "A", "G", "h", "0", "1", "2", "2,5", "-1", "é", "from", "to", "x", "km", "END",
        "sep=", "Start", " ", " ", "\t", ",", "，", ";", "|", ":", "=", "->", "-", "(", ")", "\"",
        "# ", "\n", "\n", "\n", "\u{3000}",
    ];
    let (mut random, mut read_count) = (Rng::with_seed(14), 0);
    for format in FORMATS.into_iter().cycle().take(6000) {
        let sample = Sample::new(any_names(&mut random), &mut random);
        let lines = [
            sample.write(format, Style::new(&mut random), &mut random),
            sample.write_nodes(Style::new(&mut random), &mut random),
        ];
        let [text, node_text] = lines.map(|lines| {
            let mut pieces = Vec::from_iter(texts(&lines).join("\n").chars().map(String::from));
            for _ in 0..random.usize(..4) {
                let start = random.usize(..=pieces.len());
                let end = random.usize(start..=pieces.len());
                let end = if random.bool() { end } else { start };
                pieces.splice(
                    start..end,
                    (0..random.usize(..6)).map(|_| random.choice(PIECES).unwrap().to_owned()),
                );
            }
            pieces.concat()
        });
        let named = random.choice(FORMATS).filter(|_| random.bool());
        read_count += usize::from(read_as(named, &text, &node_text).is_ok());
    }
    assert!(read_count > 100, "{read_count}");
}
