//! Joins the streams of one search, so that they read as one.

use std::mem;

use crate::proto::solve_response::Update;
use crate::proto::{Outcome, Path, Phase, Progress, SearchResult, SolveResponse};

pub(crate) struct Resumption {
    /// The sequence number of the last event received.
    pub resume_after: i32,
    has_started: bool,
    best_path: Option<Path>,
    /// The number of expansions in the last progress report that was shown.
    expanded: i64,
    /// True while a resumed search, which starts over, is repeating work that was already reported.
    is_catching_up: bool,
}

impl Resumption {
    pub(crate) fn new(resume_after: i32) -> Self {
        Self {
            resume_after,
            has_started: false,
            best_path: None,
            expanded: 0,
            is_catching_up: false,
        }
    }

    /// Records a response. Returns false if it repeats what an earlier stream has shown.
    pub(crate) fn admit(&mut self, response: &mut SolveResponse) -> bool {
        match &mut response.update {
            Some(Update::Started(_)) => {
                self.is_catching_up = mem::replace(&mut self.has_started, true);
                return !self.is_catching_up;
            }
            Some(Update::Progress(progress)) => return self.admit_progress(progress),
            Some(Update::Trace(trace)) => {
                if let Some(last) = trace.events.last() {
                    self.resume_after = last.sequence;
                }
            }
            Some(Update::BetterPath(path)) => {
                if self.best_path.as_ref().is_some_and(|best| best.cost() <= path.cost()) {
                    return false;
                }
                self.best_path = Some(path.clone());
            }
            Some(Update::Result(result)) => self.keep_best_path(result),
            None => {}
        }
        true
    }

    fn admit_progress(&mut self, progress: &Progress) -> bool {
        if progress.phase() != Phase::Searching {
            return true;
        }
        let expanded = progress.statistics.unwrap_or_default().expanded_count();
        self.is_catching_up &= expanded < self.expanded;
        if !self.is_catching_up {
            self.expanded = expanded;
        }
        !self.is_catching_up
    }

    /// A limit can end the resumed search before it has found what the broken one did.
    fn keep_best_path(&mut self, result: &mut SearchResult) {
        let Some(best) = self.best_path.take() else { return };
        if result.path.as_ref().is_none_or(|path| best.cost() < path.cost()) {
            result.set_outcome(Outcome::Solved);
            result.proven_optimal = Some(result.lower_bound >= Some(best.cost()));
            result.path = Some(best);
            result.reason.clear();
        }
    }
}
