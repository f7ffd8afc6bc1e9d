//! The last lines of a report: the verdict and the statistics.

use std::time::Duration;

use super::Screen;
use super::text::{count, counted, wrap};
use crate::client::flags::choice::short_name;
use crate::proto::{Limit, Outcome, Path, SearchResult, Statistics};

pub fn summary(result: &SearchResult, is_puzzle: bool, screen: Screen) -> String {
    let mut text = screen.paragraph(&verdict(result, is_puzzle));
    if !result.reason.is_empty() {
        text += &screen.paragraph(&result.reason);
    }
    // Parity decides some puzzles without a search.
    match result.statistics.filter(|statistics| statistics.generated_count() > 0) {
        Some(statistics) => text + &figures(&statistics, screen),
        None => text,
    }
}

fn verdict(result: &SearchResult, is_puzzle: bool) -> String {
    let mut sentences = Vec::new();
    if let Some(path) = &result.path {
        let proof = if result.proven_optimal() { "proven shortest" } else { "not proven shortest" };
        sentences.push(format!("Solved in {}, {proof}.", length(path, is_puzzle)));
    }
    if result.outcome() == Outcome::Unsolvable {
        return "No path exists.".into();
    }
    if result.limit() != Limit::Unspecified {
        sentences.push(format!("Limit reached: {}.", short_name(result.limit())));
    }
    if let Some(bound) = result.lower_bound.filter(|&bound| bound > 0.0)
        && !result.proven_optimal()
    {
        sentences.push(format!("No path costs less than {bound}."));
    }
    sentences.join(" ")
}

fn length(path: &Path, is_puzzle: bool) -> String {
    let moves = counted(path.moves.len(), "move");
    if is_puzzle { moves } else { format!("{moves} at cost {}", path.cost()) }
}

fn figures(statistics: &Statistics, screen: Screen) -> String {
    let elapsed = statistics.elapsed.and_then(|elapsed| Duration::try_from(elapsed).ok());
    // IDA* has no OPEN, so it can neither improve nor reopen a node.
    let with_open = |number: i64| (statistics.peak_open_size() > 0).then_some(number);
    let counts = [
        ("Expanded", Some(statistics.expanded_count())),
        ("generated", Some(statistics.generated_count())),
        ("improved", with_open(statistics.improved_count())),
        ("reopened", with_open(statistics.reopened_count())),
        ("discarded", Some(statistics.discarded_count())),
        ("pruned", statistics.pruned_count),
        ("peak OPEN", with_open(statistics.peak_open_size())),
    ];
    let figures = counts
        .into_iter()
        .filter_map(|(name, number)| Some(format!("{name} {},", count(number?))))
        .chain(elapsed.map(|elapsed| format!("in {elapsed:.1?},")));
    let text = wrap(figures, if screen.is_terminal { screen.width } else { usize::MAX });
    format!("{}.\n", text.trim_end_matches([',', '\n']))
}
