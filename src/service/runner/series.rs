//! An attempt at a series of searches, which goes on from the first that has no result yet.

use std::time::Instant;

use prost::Message;

use super::{Failure, Worker, stream};
use crate::search::observer::Stop;
use crate::service::response::{self, PathDetail};
use crate::solve;
use crate::solve::job::{Job, Report};
use crate::solve::query::{Query, Reusable};

/// A problem, and the queries of it that are still to be answered.
pub struct Series<D: Reusable> {
    pub domain: D,
    pub queries: std::vec::IntoIter<Query<D::State>>,
}

impl Worker {
    /// A query is dropped as its result joins the stream, with no stop between the two. So however
    /// often the job is preempted, each result is sent once.
    pub fn solve_series<D: Reusable>(
        &mut self,
        Series { domain, queries }: &mut Series<D>,
        job: &Job,
        detail: PathDetail,
    ) -> Result<(), Failure> {
        while let Some(query) = queries.as_slice().first() {
            self.begin_search()?;
            let report = match domain.set_query(query, job.strategy.measures(), self) {
                Ok(()) => self.search(domain, job, detail)?,
                Err(Stop::Limit(limit)) => {
                    let report = Report { limit: Some(limit), ..Report::default() };
                    Report { reason: solve::reason(domain, job, &report), ..report }
                }
                Err(stop) => return Err(stop.into()),
            };
            let elapsed = self.elapsed(Instant::now());
            let result = response::result_with(detail, domain, report, elapsed, self.language);
            self.allowance.widen_buffers(stream::buffer_bytes(result.encoded_len()));
            self.responses.as_mut().expect("the call has a stream").push_result(&result);
            queries.next();
            self.end_search();
        }
        Ok(())
    }
}
