//! The queries of SolveMany, in any domain.

use std::fmt::Display;
use std::sync::Arc;

use super::Adapter;
use crate::proto;
use crate::service::failure::Failure;
use crate::service::response::PathDetail;
use crate::service::runner::{Series, Worker};
use crate::solve::job::Job;
use crate::solve::query::{Query, Reusable};
use crate::text::{Message, Phrase, message};

const MAX_QUERIES: usize = 1_000_000;

/// A [`Series`] of any domain.
pub(crate) trait AnySeries: Send {
    fn adapter(&self) -> &dyn Adapter;
    fn run(&mut self, job: &Job, detail: PathDetail, worker: &mut Worker) -> Result<(), Failure>;
}

impl<D: Reusable + Adapter + Send> AnySeries for Series<D>
where
    D::State: Sync,
{
    fn adapter(&self) -> &dyn Adapter {
        &self.domain
    }

    fn run(&mut self, job: &Job, detail: PathDetail, worker: &mut Worker) -> Result<(), Failure> {
        worker.solve_series(self, job, detail, D::goal_estimate)
    }
}

pub(crate) fn check_count(count: usize) -> Result<(), Failure> {
    match count {
        0 => Err(Failure::missing("queries", message!("missing-queries"))),
        1..=MAX_QUERIES => Ok(()),
        _ => Err(Failure::invalid(
            "queries",
            message!("too-many-queries", count, limit = MAX_QUERIES),
        )),
    }
}

pub(crate) fn refuse(index: usize, field: impl Display, cause: impl Into<Phrase>) -> Failure {
    Failure::invalid(format_args!("queries[{index}].{field}"), cause)
}

/// How a domain reads its queries.
pub(crate) struct Reader<'a, S> {
    /// The problem's own start and goals, which a query takes if it names none.
    pub start: Option<S>,
    pub goals: Arc<[S]>,
    pub read_start: &'a dyn Fn(&str) -> Result<S, Phrase>,
    /// Reads one entry of `goals`, which may be a list.
    pub read_goals: &'a dyn Fn(&str) -> Result<Vec<S>, Message>,
}

impl<S: Clone> Reader<'_, S> {
    pub(crate) fn read(&self, index: usize, message: &proto::Query) -> Result<Query<S>, Failure> {
        let missing =
            |field, cause| Failure::missing(format_args!("queries[{index}].{field}"), cause);
        let start = match message.start.as_str() {
            "" => self
                .start
                .clone()
                .ok_or_else(|| missing("start", message!("missing-query-start")))?,
            text => (self.read_start)(text).map_err(|cause| refuse(index, "start", cause))?,
        };
        let mut goals = Vec::new();
        for (place, entry) in message.goals.iter().enumerate() {
            let read = (self.read_goals)(entry);
            goals.extend(
                read.map_err(|cause| refuse(index, format_args!("goals[{place}]"), cause))?,
            );
        }
        let goals = if goals.is_empty() { self.goals.clone() } else { goals.into() };
        if goals.is_empty() {
            return Err(missing("goals", message!("missing-query-goal")));
        }
        Ok(Query { start, goals })
    }
}
