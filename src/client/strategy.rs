//! What a strategy implies, going by the options that the server lists.

use crate::proto::{Algorithm, ListOptionsResponse, RepeatCheck, Strategy};

/// Fills in the default algorithm and repeat check, for a call whose response does not name them.
pub(crate) fn completed(mut strategy: Strategy, options: &ListOptionsResponse) -> Strategy {
    let algorithm = options.of(strategy.algorithm());
    strategy.algorithm = algorithm.algorithm;
    if strategy.repeat_check() == RepeatCheck::Unspecified {
        let default = strategy.depth_limit.map(|_| RepeatCheck::Path);
        strategy.set_repeat_check(default.unwrap_or(algorithm.default_repeat_check()));
    }
    strategy
}

/// Whether the field may be set, with the strategy's algorithm and repeat check.
pub(crate) fn takes(strategy: Strategy, field: &str, options: &ListOptionsResponse) -> bool {
    let has_field = |fields: &[String]| fields.iter().any(|name| name == field);
    let check =
        options.repeat_checks.iter().find(|check| check.repeat_check == strategy.repeat_check);
    has_field(&options.of(strategy.algorithm()).options)
        && !check.is_some_and(|check| has_field(&check.excluded_options))
}

/// Whether the search's nodes have ids, which they need where OPEN can hold a state twice.
pub(crate) fn has_ids(strategy: Strategy, options: &ListOptionsResponse) -> bool {
    options
        .repeat_checks
        .iter()
        .any(|check| check.repeat_check == strategy.repeat_check && check.has_ids)
}

/// The repeat check, if it is worth naming. Graph search goes without saying, except
/// in depth-first search, on which courses disagree.
pub(crate) fn notable_check(strategy: Strategy) -> Option<RepeatCheck> {
    let is_depth_first =
        matches!(strategy.algorithm(), Algorithm::DepthFirst | Algorithm::IterativeDeepening);
    match strategy.repeat_check() {
        RepeatCheck::Unspecified => None,
        RepeatCheck::OpenAndClosed if !is_depth_first => None,
        check => Some(check),
    }
}
