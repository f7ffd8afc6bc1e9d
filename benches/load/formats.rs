//! One road map, read from each format.

use std::time::Instant;

use startrace::proto::{DescribeRequest, Graph, describe_request};

use crate::graphs::new_server;
use crate::graphs::roads;
use crate::support::{Fallible, percentile};

const EDGES: usize = 400_000;

pub async fn read_each() -> Fallible {
    for (format, text) in texts() {
        let mut times = Vec::new();
        for _ in 0..5 {
            let (_server, mut client) = new_server().await?;
            let graph = Graph { text: text.clone(), ..Graph::default() };
            let problem = Some(describe_request::Problem::Graph(graph));
            let began = Instant::now();
            let response = client
                .describe(DescribeRequest { problem, summary_only: true, places: vec![] })
                .await?;
            times.push(began.elapsed().as_secs_f64() * 1e3);
            let summary = response.into_inner().graph_summary.ok_or("no summary")?;
            assert!(summary.edge_count() as usize >= EDGES);
        }
        let (megabytes, time) = (text.len() as f64 / 1e6, percentile(&mut times, 0.5));
        println!("Formats, 400,000 edges as {format}: {megabytes:.0} MB in {time:.0} ms");
    }
    Ok(())
}

fn texts() -> [(&'static str, String); 6] {
    let (list, positions, _) = roads(EDGES);
    let node_count = positions.lines().count();
    // DIMACS counts its nodes from 1.
    let edges = Vec::from_iter(list.lines().map(|line| {
        let numbers = Vec::from_iter(line.split(' ').flat_map(str::parse::<usize>));
        [numbers[0] + 1, numbers[1] + 1, numbers[2]]
    }));
    let each_edge = |write: fn([usize; 3]) -> String, separator| {
        Vec::from_iter(edges.iter().copied().map(write)).join(separator)
    };
    let each_node = |write: fn(usize) -> String, separator| {
        Vec::from_iter((1..=node_count).map(write)).join(separator)
    };
    let arcs = each_edge(|[from, to, cost]| format!("a {from} {to} {cost}"), "\n");
    let statements = each_edge(|[from, to, cost]| format!("{from} -> {to} [label={cost}]"), "\n");
    let triples = each_edge(|edge| format!("{edge:?}"), ",\n");
    let links = each_edge(
        |[from, to, cost]| format!(r#"{{"source": {from}, "target": {to}, "weight": {cost}}}"#),
        ",\n",
    );
    let ids = each_node(|node| format!(r#"{{"id": {node}}}"#), ",\n");
    let elements = each_node(|node| format!(r#"<node id="{node}"/>"#), "\n")
        + &each_edge(
            |[from, to, cost]| {
                format!(r#"<edge source="{from}" target="{to}"><data key="w">{cost}</data></edge>"#)
            },
            "\n",
        );
    let key = r#"<key id="w" for="edge" attr.name="weight"/>"#;
    [
        ("an edge list", list),
        ("DIMACS", format!("p sp {node_count} {}\n{arcs}", edges.len())),
        ("JSON", format!("[{triples}]")),
        ("DOT", format!("digraph {{\n{statements}\n}}")),
        (
            "node-link JSON",
            format!(r#"{{"directed": true, "nodes": [{ids}], "links": [{links}]}}"#),
        ),
        (
            "GraphML",
            format!(r#"<graphml>{key}<graph edgedefault="directed">{elements}</graph></graphml>"#),
        ),
    ]
}
