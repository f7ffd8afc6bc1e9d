//! Checks a request for many searches of one problem, and turns it into a job.

use std::time::Duration;

use super::domain::{self, AnySeries};
use super::plan;
use super::refusal::Refusal;
use super::request::strategy;
use super::response::PathDetail;
use super::runner::{Failure, Worker};
use crate::proto::{self, SolveManyRequest};
use crate::solve::host::Host;
use crate::solve::job::{Job, Watch};

pub struct ManyPlan {
    pub series: Box<dyn AnySeries>,
    /// Of each search.
    pub max_time: Duration,
    job: Job,
    detail: PathDetail,
}

impl ManyPlan {
    /// `time_cap` is the server's limit on `limits.max_time`.
    pub fn new(
        request: SolveManyRequest,
        time_cap: Duration,
        host: &mut dyn Host,
    ) -> Result<Self, Refusal> {
        let (series, names_heuristic) =
            domain::read_series(request.problem, &request.queries, host)?;
        let mut asked = series.adapter().strategy(request.strategy)?;
        if asked == proto::Strategy::default() && !names_heuristic {
            asked.set_algorithm(proto::Algorithm::Fastest);
        }
        let strategy = strategy::read(&asked)?;
        let (max_expansions, max_time) =
            plan::read_limits(request.limits.unwrap_or_default(), &strategy, time_cap)?;
        Ok(Self {
            series,
            max_time,
            job: Job { strategy, max_expansions, watch: Watch::default(), fallback: None },
            detail: if request.costs_only { PathDetail::Cost } else { PathDetail::Whole },
        })
    }

    pub fn run(&mut self, worker: &mut Worker) -> Result<(), Failure> {
        self.series.run(&self.job, self.detail, worker)
    }
}
