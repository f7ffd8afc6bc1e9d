//! The warning for a graph whose h was left out, or written in a way that is not read.

use super::output::warn;
use crate::proto::solve_request::Problem;

/// For work that uses h. With none, it would succeed and say nothing of the h that was meant.
pub fn warn_if_absent(problem: Option<&Problem>) {
    if matches!(problem, Some(Problem::Graph(graph)) if graph.heuristic.is_empty()) {
        warn("warning: no node has an h, so h is 0 everywhere; in DOT, write it as S [h=5]");
    }
}
