//! An attempt at a search, which goes on from what earlier attempts have sent and found.

use std::time::Instant;

use prost::Message;
use tonic::Code;

use super::{Failure, Worker};
use crate::proto::solve_response::Update;
use crate::proto::{Phase, SearchResult};
use crate::search::observer::{Limit, Stop};
use crate::search::problem::Move;
use crate::service::response::{self, MAX_MESSAGE_BYTES, PathDetail};
use crate::solve;
use crate::solve::domain::Domain;
use crate::solve::job::{Job, Report, Watch};
use crate::solve::strategy::Algorithm;
use crate::text::message;

/// A path that takes less than this to write is written without asking.
const SHORT_PATH_BYTES: usize = 256 << 10;

impl Worker {
    pub fn solve(&mut self, domain: &impl Domain, job: &Job) -> Result<SearchResult, Failure> {
        let sent = self.responses.as_ref().map_or(0, |responses| responses.last_sequence);
        let resume_after = job.watch.resume_after.max(sent);
        let job = &Job { watch: Watch { resume_after, ..job.watch }, ..*job };
        self.sends_paths = job.strategy.algorithm == Algorithm::Fastest;
        let report = self.search(domain, job, PathDetail::Whole)?;
        if report.short_of_resume_point && matches!(report.limit, Some(Limit::Time | Limit::Memory))
        {
            let cause = message!("ended-before-event", number = resume_after).then(report.reason);
            return Err(Failure::Status(Code::Aborted, cause));
        }
        let elapsed = self.elapsed(Instant::now());
        if let (Some(last), Some(responses)) = (&report.last_progress, &mut self.responses) {
            responses.push(Update::Progress(response::progress(last, Phase::Searching, elapsed)));
        }
        let result = response::result(domain, report, elapsed, self.language);
        self.allowance.keep_answer(result.encoded_len(), true)?;
        self.record.note_outcome(result.outcome());
        Ok(result)
    }

    /// Returns with the best path of any attempt, and the memory to write it.
    pub(super) fn search(
        &mut self,
        domain: &impl Domain,
        job: &Job,
        detail: PathDetail,
    ) -> Result<Report, Stop> {
        let mut report = solve::run(domain, job, self)?;
        if let Some((cost, ref moves)) = self.best_path
            && report.limit.is_some()
            && report.path.as_ref().is_some_and(|path| cost < domain.path(path).cost)
        {
            report.path = Some(moves.clone());
            report.limit.take_if(|_| report.lower_bound == Some(cost));
            if !report.has_fallen_back {
                report.reason = solve::reason(domain, job, &report);
            }
        }
        let room = self.allowance.room();
        let written = report.path.as_ref().filter(|_| detail == PathDetail::Whole);
        let bytes = written.map_or(0, |path| path_bytes(domain, path, room));
        match if bytes > SHORT_PATH_BYTES { self.reserve_blocking(bytes) } else { Ok(()) } {
            Err(Stop::Limit(Limit::Memory)) => {
                (report.path, report.limit) = (None, Some(Limit::Memory));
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
    (moves + 2 * steps).min(room).max(moves)
}
