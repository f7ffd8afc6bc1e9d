//! The first lines of a report: the problem and the strategy, as the server understood them.

use crate::client::domain::Domain;
use crate::client::output::Screen;
use crate::client::output::names::{ApiEnum, short_name};
use crate::client::strategy::notable_check;
use crate::proto::{Algorithm, ListOptionsResponse, Started, Strategy, SuccessorOrder};

pub fn heading(
    domain: &dyn Domain,
    started: &Started,
    options: &ListOptionsResponse,
    screen: Screen,
) -> String {
    format!("{}Search  {}\n", domain.heading(started, screen), search(domain, started, options))
}

/// The algorithm, and those of its settings that do not go without saying.
pub fn search(domain: &dyn Domain, started: &Started, options: &ListOptionsResponse) -> String {
    let mut strategy = started.strategy.unwrap_or_default();
    strategy.set_repeat_check(notable_check(strategy).unwrap_or_default());
    if strategy.successor_order() == SuccessorOrder::Listed {
        strategy.set_successor_order(SuccessorOrder::Unspecified);
    }
    let uses_heuristic = options.of(strategy.algorithm()).uses_heuristic;
    settings(strategy, domain.heuristic(started).filter(|_| uses_heuristic))
}

/// The line for a strategy that a problem's file names.
pub fn saved_strategy(strategy: Option<Strategy>) -> String {
    strategy.map(|it| format!("Saved   {}\n", settings(it, None))).unwrap_or_default()
}

fn settings(strategy: Strategy, heuristic: Option<String>) -> String {
    let has_algorithm = strategy.algorithm() != Algorithm::Unspecified;
    let settings = [
        has_algorithm.then(|| short_name(strategy.algorithm())),
        heuristic,
        strategy.weight.filter(|&weight| weight != 1.0).map(|weight| format!("weight {weight}")),
        choice("tie-break", strategy.tie_break()),
        strategy.skip_reopening.then(|| "no reopening".into()),
        strategy.depth_as_cost.then(|| "depth as cost".into()),
        strategy.early_goal_test.then(|| "early goal test".into()),
        strategy.depth_limit.map(|limit| format!("depth limit {limit}")),
        choice("repeat check", strategy.repeat_check()),
        choice("successors", strategy.successor_order()),
    ];
    Vec::from_iter(settings.into_iter().flatten()).join(", ")
}

fn choice<T: ApiEnum + PartialEq>(name: &str, value: T) -> Option<String> {
    (value != T::default()).then(|| format!("{name} {}", short_name(value)))
}
