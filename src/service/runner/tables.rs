//! The tables that jobs share. The first job to ask for one starts a job that loads or builds it, and
//! keeps it until the scheduler evicts it.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::watch;

use super::Runner;
use super::clock::TIME_SLICE;
use super::scheduler::JobId;
use super::ticket::Ticket;
use crate::solve::shared_table::{Parallel, Table, TableSource};

/// By the name of the table's source.
#[derive(Default)]
pub(crate) struct TableCache(Mutex<HashMap<&'static str, Entry>>);

struct Entry {
    job: JobId,
    /// It closes with no table if there is no memory for one.
    loaded: watch::Receiver<Option<Arc<LoadedTable>>>,
}

/// Its memory is charged until the last job that uses it has dropped it.
pub(crate) struct LoadedTable {
    pub table: Table,
    pub ticket: Ticket,
}

impl Runner {
    /// The table, if it is in memory and is to stay there.
    pub(super) fn loaded_table(&self, source: &TableSource) -> Option<Arc<LoadedTable>> {
        let loaded = self.tables.0.lock().unwrap().get(source.name)?.loaded.borrow().clone();
        loaded.filter(|loaded| loaded.ticket.eviction().is_none())
    }

    /// Starts to get the table for `user`, unless that is under way. The answer is false if it would
    /// not fit even on an idle server.
    pub(super) fn request_table(
        self: &Arc<Self>,
        source: &'static TableSource,
        user: &Ticket,
    ) -> impl Future<Output = bool> + use<> {
        let mut entries = self.tables.0.lock().unwrap();
        let entry = entries.entry(source.name).or_insert_with(|| {
            let (announce, loaded) = watch::channel(None);
            let (runner, ticket) = (self.clone(), self.scheduler.ticket_for_table());
            let job = ticket.id;
            tokio::spawn(async move {
                runner.keep_table(source, ticket, &announce).await;
                runner.tables.0.lock().unwrap().remove(source.name);
            });
            Entry { job, loaded }
        });
        user.update(|scheduler, id| scheduler.use_table(id, entry.job));
        let mut loaded = entry.loaded.clone();
        async move { loaded.wait_for(Option::is_some).await.is_ok() }
    }

    async fn keep_table(
        self: &Arc<Self>,
        source: &'static TableSource,
        ticket: Ticket,
        announce: &watch::Sender<Option<Arc<LoadedTable>>>,
    ) {
        let Some(table) = self.load_or_build(source, &ticket).await else {
            let needed = bytesize::ByteSize((source.building_bytes)() as u64);
            return tracing::warn!(%needed, "no room in --memory for the {}", source.name);
        };
        ticket.update(|scheduler, id| scheduler.stop(id, (source.resident_bytes)()));
        let evicted = ticket.evicted();
        announce.send_replace(Some(Arc::new(LoadedTable { table, ticket })));
        evicted.await;
        tracing::info!("{} evicted", source.name);
    }

    async fn load_or_build(
        self: &Arc<Self>,
        source: &'static TableSource,
        ticket: &Ticket,
    ) -> Option<Table> {
        let folder = self.settings.cache_folder.clone();
        if let Some(folder) = folder.filter(|folder| (source.is_stored)(folder)) {
            let bytes = (source.resident_bytes)();
            let loaded = self.run_step(ticket, bytes, move || load(source, &folder)).await?;
            if loaded.is_some() {
                return loaded;
            }
        }
        let builders = Builders { runner: self.clone(), runtime: Handle::current() };
        self.run_step(ticket, (source.building_bytes)(), move || builders.build(source)).await
    }

    /// Runs `step` with a thread and `bytes` of memory. `None` if no job can have that much.
    async fn run_step<T: Send + 'static>(
        &self,
        ticket: &Ticket,
        bytes: usize,
        step: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        if bytes > self.settings.job_limit() {
            return None;
        }
        let thread = loop {
            // A job that waited while it held memory could deadlock.
            ticket.update(|scheduler, id| {
                scheduler.stop(id, 0);
                scheduler.start(id, bytes);
            });
            ticket.turn().await;
            if let Some(thread) = self.take_thread() {
                break thread;
            }
        };
        ticket.update(|scheduler, id| scheduler.release_core(id, Duration::ZERO));
        self.threads.run(thread, || catch_unwind(AssertUnwindSafe(step)).ok()).await
    }
}

fn load(source: &TableSource, folder: &Path) -> Option<Table> {
    let (began, name) = (Instant::now(), source.name);
    (source.load)(folder)
        .inspect(|_| tracing::info!(seconds = began.elapsed().as_secs_f32(), "{name} loaded"))
        .inspect_err(|error| tracing::warn!(%error, "cannot use the cached {name}"))
        .ok()
}

/// Builds a table on every core, in turns with the searches.
struct Builders {
    runner: Arc<Runner>,
    runtime: Handle,
}

impl Builders {
    fn build(&self, source: &TableSource) -> Table {
        let (began, name) = (Instant::now(), source.name);
        let table = (source.build)(self);
        // It is stored before anyone is answered, since a client's own server ends with its answer.
        if let Some(folder) = &self.runner.settings.cache_folder
            && let Err(error) = (source.store)(folder, &table)
        {
            tracing::warn!(%error, "cannot cache the {name}");
        }
        tracing::info!(seconds = began.elapsed().as_secs_f32(), "{name} built");
        table
    }

    fn take_turns(&self, step: &dyn Fn() -> bool) {
        let ticket = self.runner.scheduler.ticket_for_table();
        let mut time_used = Duration::ZERO;
        loop {
            ticket.update(|scheduler, id| scheduler.yield_core(id, time_used));
            self.runtime.block_on(ticket.turn());
            let began = Instant::now();
            while began.elapsed() < TIME_SLICE {
                if !step() {
                    return;
                }
            }
            time_used = began.elapsed();
        }
    }
}

impl Parallel for Builders {
    fn repeat(&self, step: &(dyn Fn() -> bool + Sync)) {
        std::thread::scope(|scope| {
            for _ in 1..self.runner.settings.cores {
                // If the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || self.take_turns(step));
            }
            self.take_turns(step);
        });
    }
}
