//! The first lines of a report: the problem and the strategy, as the server understood them.

use crate::client::domain::Domain;
use crate::client::language::tr;
use crate::client::output::names::{ApiEnum, short_name};
use crate::client::output::{Screen, pad_label, text::comma_list};
use crate::client::strategy::notable_check;
use crate::proto::{Algorithm, ListOptionsResponse, Started, Strategy, SuccessorOrder};

pub(crate) fn heading(
    domain: &dyn Domain,
    started: &Started,
    options: &ListOptionsResponse,
    screen: Screen,
) -> String {
    domain.heading(started, screen)
        + &whole_line(&tr!("label-search"), &search(domain, started, options))
}

/// The algorithm, and those of its settings that do not go without saying.
pub(crate) fn search(
    domain: &dyn Domain,
    started: &Started,
    options: &ListOptionsResponse,
) -> String {
    let mut strategy = started.strategy.unwrap_or_default();
    strategy.set_repeat_check(notable_check(strategy).unwrap_or_default());
    if strategy.successor_order() == SuccessorOrder::Listed {
        strategy.set_successor_order(SuccessorOrder::Unspecified);
    }
    let uses_heuristic = options.of(strategy.algorithm()).uses_heuristic;
    settings(strategy, domain.heuristic(started).filter(|_| uses_heuristic))
}

/// The line for a strategy that a problem's file names.
pub(crate) fn saved_strategy(strategy: Option<Strategy>) -> String {
    let line = |strategy| whole_line(&tr!("label-saved"), &settings(strategy, None));
    strategy.map(line).unwrap_or_default()
}

/// A labelled line that is not cut to the terminal's width.
pub(crate) fn whole_line(label: &str, value: &str) -> String {
    format!("{}{value}\n", pad_label(label))
}

fn settings(strategy: Strategy, heuristic: Option<String>) -> String {
    let has_algorithm = strategy.algorithm() != Algorithm::Unspecified;
    let settings = [
        has_algorithm.then(|| short_name(strategy.algorithm())),
        heuristic,
        strategy.weight.filter(|&weight| weight != 1.0).map(|weight| tr!("setting-weight", weight)),
        name_if_set(strategy.tie_break()).map(|name| tr!("setting-tie-break", name)),
        strategy.skip_reopening.then(|| tr!("setting-no-reopening")),
        strategy.depth_as_cost.then(|| tr!("setting-depth-as-cost")),
        strategy.early_goal_test.then(|| tr!("setting-early-goal-test")),
        strategy.depth_limit.map(|limit| tr!("setting-depth-limit", limit)),
        name_if_set(strategy.repeat_check()).map(|name| tr!("setting-repeat-check", name)),
        name_if_set(strategy.successor_order()).map(|name| tr!("setting-successors", name)),
    ];
    comma_list(settings.into_iter().flatten())
}

fn name_if_set<T: ApiEnum + PartialEq>(value: T) -> Option<String> {
    (value != T::default()).then(|| short_name(value))
}
