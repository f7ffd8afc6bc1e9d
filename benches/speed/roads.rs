//! Times 1,000 routes on each city's roads, beside the `pathfinding` and `fast_paths` crates.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::json;

use crate::peer;
use crate::routes::{self, Calls, geometric_mean};
use crate::support::Fallible;

const ROUTE_COUNT: usize = 1000;

/// Roads in DIMACS form.
pub struct City {
    name: String,
    pub arcs: String,
    /// A line "v node x y" for each node, or nothing.
    pub positions: String,
}

pub async fn against_peers(folder: Option<&Path>) -> Fallible {
    let cities = folder.map_or_else(|| Ok(vec![seeded(200)]), read)?;
    let rows = [
        ("uniform cost", Calls::series("UNIFORM_COST", false), "dijkstra"),
        ("FASTEST", Calls::series("FASTEST", false), "hierarchy"),
        ("a FindPath each", Calls::Single, "dijkstra"),
    ];
    for (name, calls, peer) in rows {
        let mut ratios = Vec::new();
        for city in &cities {
            ratios.push(compare(city, name, &calls, peer).await?);
        }
        println!("Roads, {name}: {:.2} times as fast as {peer}", geometric_mean(&ratios));
    }
    compare(&seeded(200), "A* with positions", &Calls::series("A_STAR", false), "astar").await?;
    Ok(())
}

/// Returns how many times as fast as the peer the server is.
async fn compare(city: &City, name: &str, calls: &Calls, peer: &str) -> Fallible<f64> {
    let arcs = city.arcs.lines().filter_map(|line| line.strip_prefix("a ")?.split(' ').next());
    let mut nodes = Vec::from_iter(arcs);
    nodes.dedup();
    let mut random = Rng::with_seed(1);
    let route = |_| [(); 2].map(|()| nodes[random.usize(..nodes.len())].to_owned());
    let routes = Vec::from_iter((0..ROUTE_COUNT).map(route));

    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, [&*city.arcs, &city.positions].concat())?;
    let lines = String::from_iter(routes.iter().map(|route| route.join(" ") + "\n"));
    let (total, theirs) =
        peer::run("roads", &[peer.into(), file.path().display().to_string()], &lines)?;

    let positions = if peer == "astar" { plain_positions(city) } else { String::new() };
    let problem = json!({"graph": {"text": city.arcs, "nodeText": positions}});
    let ours = routes::run(&problem, &routes, calls).await?;
    // `fast_paths` drops the arcs that cost 0.
    assert!(peer == "hierarchy" || ours.costs.iter().flatten().sum::<f64>() == total);
    let ratio = theirs / ours.seconds;
    println!(
        "{}, {name}: {:.2} s; {peer} {theirs:.2} s; {ratio:.2} times as fast",
        city.name, ours.seconds
    );
    Ok(ratio)
}

/// As a table, whose positions are not scaled to fit the costs. So h is the peer's.
pub fn plain_positions(city: &City) -> String {
    city.positions.replace("v ", "")
}

fn read(folder: &Path) -> Fallible<Vec<City>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Fallible<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "gr"));
    paths.sort();
    let city = |path: &Path| {
        let name = path.file_stem().unwrap_or_default().display().to_string();
        Ok(City { name, arcs: fs::read_to_string(path)?, positions: String::new() })
    };
    paths.iter().map(|path| city(path)).collect()
}

/// A bent square of streets. Some are missing, some lead one way, and none is shorter than a
/// straight line.
pub fn seeded(side: usize) -> City {
    let mut random = Rng::with_seed(1);
    let position =
        |node: usize| [node % side, node / side].map(|place| 100 * place + random.usize(..70));
    let points = Vec::from_iter((0..side * side).map(position));
    let (mut arcs, mut positions, mut count) = (String::new(), String::new(), 0);
    for (node, &[x, y]) in points.iter().enumerate() {
        writeln!(positions, "v {} {x} {y}", node + 1).expect("a string takes any text");
        let right = (node % side + 1 < side).then_some(node + 1);
        let below = (node + side < points.len() && (node % side == 0 || random.u8(..5) < 2))
            .then_some(node + side);
        for other in right.into_iter().chain(below) {
            let length =
                (x.abs_diff(points[other][0]) as f64).hypot(y.abs_diff(points[other][1]) as f64);
            let cost = (length * (1.0 + random.f64())).ceil();
            let ways = if other == node + side && random.u8(..8) == 0 { 1 } else { 2 };
            for [from, to] in [[node, other], [other, node]].into_iter().take(ways) {
                writeln!(arcs, "a {} {} {cost}", from + 1, to + 1)
                    .expect("a string takes any text");
                count += 1;
            }
        }
    }
    City {
        name: "seeded".into(),
        arcs: format!("p sp {} {count}\n{arcs}", points.len()),
        positions,
    }
}
