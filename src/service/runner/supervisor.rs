//! Runs a job's attempts, until one ends the call. Between them the call holds no thread.

use std::ops::ControlFlow;

use tonic::{Code, Status};

use super::admission::{full, shutting_down};
use super::{Settings, Worker, panicked};
use crate::search::observer::Stop;
use crate::solve::job::{SolveError, resource};
use crate::text::{Language, Message, message};

/// Why an attempt gives no answer.
pub enum Failure {
    Stopped(Stop),
    Status(Code, Message),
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
        .map_err(|failure| failure.status(&worker.runner.settings, worker.language))
        .inspect_err(|status| worker.record.note_failure(status))
}

impl Failure {
    fn status(self, settings: &Settings, language: Language) -> Status {
        let status = |code, message: Message| Status::new(code, message.text(language));
        let stop = match self {
            Self::Status(code, message) => return status(code, message),
            Self::Stopped(stop) => stop,
        };
        match stop {
            Stop::Limit(limit) => {
                let cause = message!("answer-out-of-reach", resource = resource(limit));
                status(Code::FailedPrecondition, cause)
            }
            Stop::CallerLeft => Status::cancelled("the caller left"),
            Stop::DeadlineExceeded | Stop::Preempted => {
                status(Code::DeadlineExceeded, message!("deadline-passed"))
            }
            Stop::ShuttingDown => shutting_down(language),
            Stop::ServerFull => full(message!("full-memory-revoked"), language),
            Stop::ReaderStalled => {
                let time = humantime::format_duration(settings.stall_timeout);
                status(Code::Unavailable, message!("reader-stalled", time))
            }
            Stop::Interrupted | Stop::TooLarge | Stop::Superseded | Stop::Tie(_) => {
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

impl From<SolveError> for Failure {
    fn from(unanswered: SolveError) -> Self {
        match unanswered {
            SolveError::Stopped(stop) => Self::Stopped(stop),
            SolveError::OutOfReach(reason) => Self::Status(Code::FailedPrecondition, reason),
        }
    }
}
