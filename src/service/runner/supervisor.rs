//! Runs a job's attempts, until one ends the call. Between them the call holds no thread.

use std::ops::ControlFlow;

use tonic::Status;

use super::admission::{full, shutting_down};
use super::{Settings, Worker, panicked};
use crate::search::observer::Stop;
use crate::solve::job::Unanswered;

/// Why an attempt gives no answer.
pub enum Failure {
    Stopped(Stop),
    Status(Status),
}

pub async fn run<T: Send + 'static>(
    mut worker: Worker,
    mut job: impl FnMut(&mut Worker) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Status> {
    loop {
        let is_last = match worker.begin_attempt().await {
            Ok(()) => false,
            Err(Stop::Preempted) => {
                worker.abandon_attempt();
                continue;
            }
            // At its deadline a job gives what it has found. Its first checkpoint will stop it.
            Err(Stop::Limit(_)) if worker.has_computed() => true,
            Err(Stop::Limit(_)) => return end(worker, job, Err(Stop::DeadlineExceeded.into())),
            Err(stop) => return end(worker, job, Err(stop.into())),
        };
        let attempt = tokio::task::spawn_blocking(move || {
            let answer = match job(&mut worker) {
                Err(Failure::Stopped(Stop::Preempted)) if !is_last => {
                    worker.abandon_attempt();
                    return ControlFlow::Continue((worker, job));
                }
                answer => answer,
            };
            ControlFlow::Break(end(worker, job, answer))
        });
        match attempt.await.map_err(|_| panicked())? {
            ControlFlow::Continue(next) => (worker, job) = next,
            ControlFlow::Break(answer) => return answer,
        }
    }
}

fn end<T, Job>(mut worker: Worker, job: Job, answer: Result<T, Failure>) -> Result<T, Status> {
    // It owns what was read from the request.
    drop(job);
    worker.allowance.release_request();
    answer
        .map_err(|failure| failure.status(&worker.runner.settings))
        .inspect_err(|status| worker.record.note_failure(status))
}

impl Failure {
    fn status(self, settings: &Settings) -> Status {
        let stop = match self {
            Self::Status(status) => return status,
            Self::Stopped(stop) => stop,
        };
        match stop {
            Stop::Limit(limit) => Status::failed_precondition(format!(
                "an exact answer needs more {} than the server allows",
                limit.resource()
            )),
            Stop::CallerLeft => Status::cancelled("the caller left"),
            Stop::DeadlineExceeded | Stop::Preempted => {
                Status::deadline_exceeded("the call's deadline passed")
            }
            Stop::ShuttingDown => shutting_down(),
            Stop::ServerFull => full("other calls need the --memory that this one held"),
            Stop::ReaderStalled => Status::unavailable(format!(
                "the reader took nothing for {} (--stall-timeout); continue with resume_after, or with \
                 the queries that are left",
                humantime::format_duration(settings.stall_timeout)
            )),
            Stop::TooLarge | Stop::Superseded | Stop::Tie(_) => {
                unreachable!("whoever stops a search so also handles it")
            }
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Unanswered> for Failure {
    fn from(unanswered: Unanswered) -> Self {
        match unanswered {
            Unanswered::Stopped(stop) => Self::Stopped(stop),
            Unanswered::OutOfReach(reason) => Self::Status(Status::failed_precondition(reason)),
        }
    }
}
