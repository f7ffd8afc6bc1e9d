//! The first lines of a report: the problem and the strategy, as the server understood them.

use super::Screen;
use super::text::counted;
use crate::client::flags::choice::short_name;
use crate::proto::{Graph, Started, TieBreak};

const LABEL_WIDTH: usize = 8;

pub fn graph(graph: &Graph, screen: Screen) -> String {
    let kind = if graph.undirected { "undirected edge" } else { "directed edge" };
    line("Graph", &counted(graph.edges.len(), kind), screen)
        + &line("Start", &graph.start, screen)
        + &line("Goal", &graph.goals.join(" or "), screen)
}

pub fn started(started: &Started, screen: Screen) -> String {
    let boards = started.puzzle.as_ref().map_or_else(String::new, |puzzle| {
        line("Start", &puzzle.start, screen) + &line("Goal", &puzzle.goal, screen)
    });
    format!("{boards}{:LABEL_WIDTH$}{}\n", "Search", settings(started).join(", "))
}

fn settings(started: &Started) -> Vec<String> {
    let strategy = started.strategy.unwrap_or_default();
    let puzzle = started.puzzle.as_ref().filter(|_| strategy.algorithm().uses_estimates());
    let has_tie_break = strategy.tie_break() != TieBreak::Unspecified;
    [
        Some(short_name(strategy.algorithm())),
        puzzle.map(|puzzle| format!("heuristic {}", short_name(puzzle.heuristic()))),
        puzzle.filter(|puzzle| puzzle.count_blank).map(|_| "counting the blank".into()),
        strategy.weight.filter(|&weight| weight != 1.0).map(|weight| format!("weight {weight}")),
        has_tie_break.then(|| format!("tie-break {}", short_name(strategy.tie_break()))),
        strategy.skip_reopening.then(|| "no reopening".into()),
        strategy.depth_as_cost.then(|| "depth as cost".into()),
        strategy.early_goal_test.then(|| "early goal test".into()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn line(label: &str, value: &str, screen: Screen) -> String {
    format!("{label:LABEL_WIDTH$}{}\n", screen.state(value, LABEL_WIDTH))
}
