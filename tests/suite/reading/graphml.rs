//! GraphML, by its specification and as networkx, OSMnx, igraph and yEd write it.

use serde_json::json;

use super::Reader;

const SA: &str = r#"<node id="S"/><node id="A"/>"#;

/// A directed graph whose keys are on line 1 and whose contents begin on line 2.
fn file(keys: &str, contents: &str) -> String {
    format!(
        "<?xml version='1.0'?><graphml>{keys}<graph edgedefault='directed'>\n{contents}</graph></graphml>"
    )
}

/// A file with a key for each attribute that the tests use, whose ID is its name.
fn with_keys(contents: &str) -> String {
    let names = ["weight", "length", "time", "oneway", "name", "h", "x", "y", "crs", "start", "g"];
    file(&String::from_iter(names.map(|name| format!("<key id='{name}'/>"))), contents)
}

fn data(key: &str, value: &str) -> String {
    format!("<data key='{key}'>{value}</data>")
}

fn edge(source: &str, target: &str, contents: &str) -> String {
    format!("<edge source='{source}' target='{target}'>{contents}</edge>")
}

fn node(id: &str, contents: &str) -> String {
    format!("<node id='{id}'>{contents}</node>")
}

#[tokio::test]
async fn the_specification() {
    let sa = |contents: &str| with_keys(&format!("{SA}{}", edge("S", "A", contents)));
    let default =
        "<key id='d0' for='edge' attr.name='Weight'><desc>km</desc><default>7</default></key>";
    let cases: [(&str, &str); _] = [
        (&file(default, &[edge("S", "A", ""), edge("A", "S", &data("d0", " 2\n")), SA.into()].concat()), "S>A:7 A>S:2"),
        (&file("", &format!("{SA}<edge source='S' target='A' directed='false' weight='3'/>")), "S-A:3"),
        (&sa("").replace("'directed'", "'undirected'"), "S-A:1"),
        (
            &file("", "<node id='S'><port name='1'><port name='2'/></port><graph edgedefault='undirected'>
                <node id='S::a'/><node id='S::b'/><edge source='S::a' target='S::b'/></graph></node>
                <edge id='7' source='S' sourceport='1' target='S::a'/>"),
            "S::a>S::b:1 S::b>S::a:1 S>S::a:1",
        ),
        (
            &with_keys(&[node("a&amp;&#x62;", &data("h", "&#49;<!-- x --><![CDATA[2]]>")), edge("a&amp;b", "a&amp;b", ""), data("start", "a&amp;b")].concat()),
            "a&b>a&b:1 a&b=12 from a&b",
        ),
        (&format!("```xml\n{}\n```\nEND", sa("").replace("graphml>", "g:graphml>")), "S>A:1"),
        (&sa(&data("time", "5")), "line 2: \"time=5\" could be the cost"),
        (&sa(&data("d9", "5")), "line 2: declares \"d9\""),
        (&sa(&(data("weight", "5") + &data("weight", "6"))), "line 2: weight is given twice"),
        (&sa("\n5"), "line 3: has no \"5\" here"),
        (&sa("<date/>"), "line 2: has no \"date\" here"),
        (&sa("</node>"), "line 2: not well-formed XML: expected `</edge>`"),
        (&sa("").replace("</graph></graphml>", ""), "line 2: is it cut short?"),
        (&sa("").replace(" edgedefault='directed'", ""), "line 1: needs edgedefault"),
        (&sa("").replace(" target='A'", ""), "line 2: <edge> needs the attribute `target`"),
        (&file("", &[SA, &edge("S", "B", "")].join("\n")), "line 3: \"B\" is not among"),
        (&file("", &[SA, SA].join("\n")), "line 3: \"S\" is declared twice"),
        (&file("", "<hyperedge/>"), "line 2: a hyperedge"),
        (&file("", "<locator/>"), "line 2: has no \"locator\""),
        (&file("", "</graph><graph edgedefault='directed'>"), "line 2: several graphs"),
        (
            &sa(&data("weight", "&big;")).replace("<graphml>", "<!DOCTYPE graphml [<!ENTITY big '9'>]><graphml>"),
            "line 2: \"big\" is not one of XML's own",
        ),
        (&sa(&data("g", &"<a>".repeat(100_000))), "line 2: nested too deeply"),
    ];
    Reader::start().check_texts(&cases).await;
}

#[tokio::test]
async fn a_long_default_cannot_multiply_without_limit() {
    let key = format!("<key id='name'><default>{}</default></key>", "x".repeat(100_000));
    let text = file(&key, &(SA.to_owned() + &edge("S", "A", "").repeat(3000)));
    Reader::start().check_texts(&[(&text, "line 2: 256 MiB")]).await;
}

#[tokio::test]
async fn streets_lead_the_ways_that_they_are_marked() {
    let street = |source, target, one_way| {
        edge(
            source,
            target,
            &[data("oneway", one_way), data("length", "9"), data("name", "5th St")].concat(),
        )
    };
    let streets = |streets: &[String]| with_keys(&(SA.to_owned() + &streets.concat()));
    let undirected = streets(&[street("S", "A", "True")]).replace("'directed'", "'undirected'");
    let cases: [(&str, &str); _] = [
        (&streets(&[street("S", "A", "False"), street("A", "S", "False")]), "S>A:9 A>S:9"),
        (&streets(&[street("S", "A", "no"), street("A", "S", "yes")]), "S>A:9 A>S:9 A>S:9"),
        (&streets(&[street("S", "A", "[False, True]")]), "S>A:9"),
        (&streets(&[street("S", "A", "-1")]), "line 2: oneway \"-1\" is not true or false"),
        (&undirected, "line 2: marked as one-way"),
    ];
    let reader = Reader::start();
    reader.check_texts(&cases).await;
    reader.check(json!({"undirected": true}), "text", &[(&undirected, "S-A:9")]).await;
}

#[tokio::test]
async fn positions_grow_only_if_they_are_geographic() {
    let at = |id, x, y| node(id, &(data("x", x) + &data("y", y)));
    let graph = |cost, more: &str| {
        with_keys(
            &[
                at("S", "1", "1"),
                at("A", "4", "5"),
                edge("S", "A", &data("weight", cost)),
                more.into(),
            ]
            .concat(),
        )
    };
    let degrees = graph("50", "").replace("'x'", "'lon'").replace("'y'", "'lat'");
    let cases: [(&str, &str); _] = [
        (&graph("50", ""), "S>A:50 S@1,1 A@4,5"),
        (&graph("1", ""), "S>A:1 S@0,0 A@0.6,0.8"),
        (&graph("50", &data("crs", "epsg:4326")), "S>A:50 S@0,0 A@30,40"),
        (&degrees, "S>A:50 S@0,0 A@30,40"),
        (&graph("1", &node("B", &data("x", "1"))), "line 2: both x and y"),
    ];
    Reader::start().check_texts(&cases).await;
}

#[tokio::test]
async fn yed_shows_names_costs_and_directions() {
    let shape = |id, labels: &[&str]| {
        let labels = labels
            .iter()
            .map(|label| format!("<y:NodeLabel x='3'>{label}<y:LabelModel/></y:NodeLabel>"));
        let labels = String::from_iter(labels);
        node(
            id,
            &data("g", &format!("<y:ShapeNode><y:Geometry x='1' y='2'/>{labels}</y:ShapeNode>")),
        )
    };
    let line = |source, target, label| {
        let inner = format!(
            "<y:Arrows source='{source}' target='{target}'/><y:EdgeLabel>{label}</y:EdgeLabel>"
        );
        edge("n0", "n1", &data("g", &format!("<y:PolyLineEdge>{inner}</y:PolyLineEdge>")))
    };
    let drawing = |second: &[&str], lines: &[String]| {
        with_keys(&[shape("n0", &["Arad\nh=3"]), shape("n1", second), lines.join("\n")].concat())
    };
    let forward = [line("none", "standard", "4")];
    let twins = drawing(&["Arad"], &forward);
    let cases: [(&str, &str); _] = [
        (&drawing(&["G", "h=0"], &forward), "Arad>G:4 Arad=3 G=0"),
        (&drawing(&["G"], &[line("none", "none", "4 km")]), "Arad-G:4 Arad=3"),
        (&drawing(&["G"], &[line("delta", "none", "bus")]), "G>Arad:1 bus Arad=3"),
        (&twins, "n0>n1:4 n0=3"),
        (
            &drawing(&["G"], &[line("none", "none", "4"), line("none", "none", "")]),
            "line 4: no cost",
        ),
        (&with_keys(&node("n0", &data("g", "<x:List><y:Label/></x:List>"))), "line 2: yEd Live"),
    ];
    let reader = Reader::start();
    reader.check_texts(&cases).await;
    // Whichever is not the name still finds the node.
    let cases: [(&str, &str); _] = [
        (&drawing(&["G"], &forward), "Arad>G:4 Arad=3 from Arad to G"),
        (&drawing(&[""], &forward), "n0>n1:4 n0=3 from n0 to n1"),
    ];
    reader.check(json!({"start": "Arad", "goals": ["n1"]}), "text", &cases).await;
}
