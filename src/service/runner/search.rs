//! Runs the searches of Solve, FindPath and SolveMany. An attempt goes on from what earlier attempts
//! have sent and found.

use std::time::Instant;

use super::outbox;
use super::scheduler::SHORT_TIME;
use super::worker::{BestSoFar, Worker};
use crate::proto::{GoalEstimate, Phase, Reason, SearchResult};
use crate::search::observer::{Limit, Stop};
use crate::search::problem::Move;
use crate::service::failure::Failure;
use crate::service::response::{self, MAX_MESSAGE_BYTES, PathDetail};
use crate::solve;
use crate::solve::domain::Domain;
use crate::solve::host::Control;
use crate::solve::job::{Job, Report, Watch};
use crate::solve::query::{Query, Reusable};
use crate::solve::strategy::Algorithm;
use crate::text::message;

/// A problem, and the queries that SolveMany asks of it.
pub(crate) struct Series<D: Reusable> {
    pub domain: D,
    pub queries: Vec<Query<D::State>>,
}

impl Worker {
    pub(crate) fn solve(
        &mut self,
        domain: &impl Domain,
        job: &Job,
    ) -> Result<SearchResult, Failure> {
        let resume_after = job.watch.resume_after.max(self.outbox.last_sequence);
        let job = &Job { watch: Watch { resume_after, ..job.watch }, ..*job };
        self.sends_paths =
            self.outbox.has_updates() && job.strategy.algorithm == Algorithm::Fastest;
        let report = self.search(domain, job, PathDetail::Whole)?;
        if report.short_of_resume_point && matches!(report.limit, Some(Limit::Time | Limit::Memory))
        {
            let cause = message!("ended-before-event", number = resume_after).then(report.reason);
            return Err(Failure::new(Reason::EndedBeforeResumePoint, cause));
        }
        let elapsed = self.elapsed(Instant::now());
        if let Some(last) = &report.last_progress {
            self.outbox.push_progress(response::progress(last, Phase::Searching, elapsed));
        }
        let result = response::result(domain, report, elapsed, self.caller.language);
        self.record.outcome = Some(result.outcome());
        Ok(result)
    }

    /// Goes on from the first query that has no result, so each result is sent once.
    pub(crate) fn solve_series<D: Reusable>(
        &mut self,
        Series { domain, queries }: &mut Series<D>,
        job: &Job,
        detail: PathDetail,
        goal_estimate: fn(&D) -> Option<GoalEstimate>,
    ) -> Result<(), Failure> {
        let mut last_queued = self.clock.update(Instant::now());
        let (mut is_prepared, mut encoded) = (false, Vec::new());
        let work = domain.preparation_work(job);
        self.memory.prepared_bytes = 0;
        for query in &queries[self.outbox.result_count..] {
            // The reader and other jobs have their turn outside any search's time limit.
            self.attempt.max_time = None;
            self.checkpoint(0, None)?;
            if !is_prepared && work.is_some_and(|work| self.workload.calls_for(work, queries.len()))
            {
                self.prepare_series(domain)?;
                is_prepared = true;
            }
            self.begin_search();
            let report = match domain.set_query(query, self) {
                Ok(()) => self.search(domain, job, detail)?,
                Err(Stop::Limit(limit)) => {
                    let report = Report { limit: Some(limit), ..Report::default() };
                    Report { reason: solve::reason(domain, job, &report), ..report }
                }
                Err(stop) => return Err(stop.into()),
            };
            let elapsed = self.elapsed(Instant::now());
            let language = self.caller.language;
            let path = report.path.as_deref().map(|moves| domain.path(moves));
            let mut result = response::result_with_cost(&report, path.as_ref(), elapsed, language);
            response::add_warning(&mut result, job, goal_estimate(domain), language);
            encoded.clear();
            response::encode_result(
                result,
                path.filter(|_| detail == PathDetail::Whole),
                &mut encoded,
            );
            self.memory.widen_buffers(outbox::buffer_bytes(encoded.len()));
            self.outbox.push_result(&encoded);
            self.workload.add(report.statistics.expanded);
            self.forget_search();

            // A series has no time limit, so it must not keep its place among the long jobs.
            let time_used = self.attempt.began + elapsed;
            if time_used - last_queued >= SHORT_TIME {
                self.ticket.update(|scheduler, id| scheduler.make_youngest(id));
                last_queued = time_used;
            }
        }
        Ok(())
    }

    /// A series with no room for what would speed it up goes on without.
    fn prepare_series(&mut self, domain: &mut impl Reusable) -> Result<(), Stop> {
        self.memory.prepared_bytes = match domain.prepare(self) {
            Err(Stop::Limit(Limit::Memory)) => 0,
            other => other?,
        };
        Ok(())
    }

    fn forget_search(&mut self) {
        self.best_so_far = BestSoFar::default();
        self.attempt.missing_table = None;
        self.record.end_search();
        self.memory.forget_peak();
    }

    /// Returns with the best path of any attempt, and the memory to write it.
    fn search(
        &mut self,
        domain: &impl Domain,
        job: &Job,
        detail: PathDetail,
    ) -> Result<Report, Stop> {
        let mut report = solve::run(domain, job, self)?;
        if report.limit == Some(Limit::Time) {
            report.lower_bound = report.lower_bound.max(self.best_so_far.progress.lower_bound);
        }
        if let Some((cost, ref moves)) = self.best_so_far.best_path
            && report.limit.is_some()
            && report.path.as_ref().is_some_and(|path| cost < domain.path(path).cost)
        {
            report.path = Some(moves.clone());
            report.limit.take_if(|_| report.lower_bound == Some(cost));
            if !report.has_fallen_back {
                report.reason = solve::reason(domain, job, &report);
            }
        }
        let written = report.path.as_ref().filter(|_| detail == PathDetail::Whole);
        let bytes = written.map_or(0, |path| path_bytes(domain, path, self.memory.room()));
        match self.reserve(bytes) {
            Err(Stop::Limit(Limit::Memory)) => {
                report.path = None;
                report.limit = Some(Limit::Memory);
                report.reason = solve::reason(domain, job, &report);
            }
            // At the deadline there is no time to wait for room.
            Err(Stop::Limit(_)) => {}
            other => other?,
        }
        self.record.count(&report.statistics);
        Ok(report)
    }
}

/// The memory that a path takes to write. A blind or heavily weighted search can find one of
/// millions of moves. Its steps are cut off at a message's size, so they never cost it the path.
fn path_bytes(domain: &impl Domain, path: &[Move], room: usize) -> usize {
    let moves: usize = path.iter().map(|&via| 64 + 2 * domain.move_name(via).len()).sum();
    let steps = (path.len() * (24 + domain.text(&domain.start()).len())).min(MAX_MESSAGE_BYTES);
    (moves + 3 * steps).min(room).max(moves)
}
