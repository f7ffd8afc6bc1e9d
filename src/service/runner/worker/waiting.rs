//! What a worker waits for, without its core: its turn, memory, a table and its reader.

use std::time::{Duration, Instant};

use super::Worker;
use crate::proto::Phase;
use crate::proto::solve_response::Update;
use crate::search::observer::Stop;
use crate::service::response;
use crate::service::runner::cores::Claim;
use crate::service::runner::interrupts::until;
use crate::solve::shared_table::{TableSource, Wait};

/// A job that has computed this long is a long one.
const SHORT_TIME: Duration = Duration::from_millis(500);

impl Worker {
    /// Gives up the core and waits for `future`, reporting `phase` meanwhile if there is one.
    async fn wait<T>(
        &mut self,
        phase: Option<Phase>,
        future: impl Future<Output = T>,
    ) -> Result<T, Stop> {
        self.release_core();
        self.record.set_queued(phase == Some(Phase::Queued));
        tokio::pin!(future);
        loop {
            let report_at =
                phase.and(self.responses.as_ref()).map(|responses| responses.next_progress);
            tokio::select! {
                biased;
                stop = self.interrupts.next() => return Err(stop),
                value = &mut future => return Ok(value),
                () = until(report_at) => self.offer_progress(phase.unwrap_or_default()),
            }
        }
    }

    /// Reports progress unless the reader is behind.
    fn offer_progress(&mut self, phase: Phase) {
        let progress = response::progress(&self.progress, phase, self.elapsed(Instant::now()));
        if let Some(responses) = &mut self.responses {
            responses.offer(Update::Progress(progress));
        }
    }

    pub(super) async fn take_core(&mut self, phase: Phase) -> Result<(), Stop> {
        let served = self.served_until(Instant::now());
        if served >= SHORT_TIME && self.long_search.is_none() {
            self.allowance.pause();
            let permit = self.runner.admission.long_search();
            self.long_search = Some(self.wait(Some(Phase::Queued), permit).await?);
            self.allowance.become_long();
        }
        let claim = match self.long_search {
            Some(_) => Claim::Long,
            None => Claim::Short { served, arrival: self.allowance.lease.number },
        };
        let core = self.runner.cores.request(claim);
        self.core = Some(self.wait(Some(phase), core).await?);
        self.record.set_queued(false);
        Ok(())
    }

    /// Returns with the memory, and with a core if it had to wait.
    pub(super) async fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        while let Some(size) = self.allowance.try_hold(bytes)? {
            let lease = self.allowance.lease.clone();
            match self.wait(Some(Phase::Queued), lease.resize(size)).await? {
                Ok(()) => self.take_core(Phase::Queued).await?,
                Err(_refused) => self.allowance.become_long(),
            }
        }
        Ok(())
    }

    /// Sends what is waiting, at the reader's pace.
    pub(super) async fn send(&mut self) -> Result<(), Stop> {
        while let Some(responses) = &mut self.responses
            && !responses.try_send()
        {
            let room = responses.room();
            self.wait_until_stalled(room).await?;
        }
        Ok(())
    }

    async fn wait_until_stalled(&mut self, read: impl Future<Output = ()>) -> Result<(), Stop> {
        let read = tokio::time::timeout(self.runner.settings.stall_timeout, read);
        self.wait(None, read).await?.map_err(|_| Stop::ReaderStalled)
    }

    /// Another attempt is of no use to a reader that has not taken what the last one sent.
    pub(super) async fn wait_for_reader(&mut self) -> Result<(), Stop> {
        let mut kept_bytes = 0;
        if let Some(responses) = &mut self.responses {
            kept_bytes = responses.flush();
            let drained = responses.drained();
            self.send().await?;
            self.wait_until_stalled(drained).await?;
        }
        self.allowance.shrink_buffers(kept_bytes);
        Ok(())
    }

    pub(super) async fn wait_for_table(
        &mut self,
        source: &'static TableSource,
        wait: Wait,
    ) -> Result<(), Stop> {
        let now = Instant::now();
        let deadline = self.interrupts.deadline.filter(|_| wait == Wait::Limited);
        let give_up = deadline.map(|deadline| now + deadline.at.saturating_duration_since(now) / 2);
        let arrival = self.runner.tables.request(source, self.allowance.lease.seniority());
        let has_arrived = async {
            tokio::select! {
                has_arrived = arrival => has_arrived,
                () = until(give_up) => false,
            }
        };
        self.offer_progress(Phase::BuildingTables);
        if self.wait(Some(Phase::BuildingTables), has_arrived).await? {
            // Otherwise the memory that the job took without the table could evict it.
            self.allowance.forget_floor();
            self.allowance.use_table((source.resident_bytes)());
        } else {
            self.failed_wait = Some(wait);
        }
        Ok(())
    }
}
