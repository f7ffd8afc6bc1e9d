//! The tables that jobs share. The first request for one starts a thread that loads or builds it,
//! and keeps it until its memory is revoked.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::watch;

use super::cores::{Claim, Cores};
use super::memory::{Budget, Lease, Priority, Size};
use crate::solve::shared_table::{Parallel, Table, TableSource};

/// Time for the jobs that waited to take up a new table, before it can be evicted.
const MIN_RESIDENCE: Duration = Duration::from_secs(1);

pub struct TableCache {
    folder: Option<PathBuf>,
    cores: Arc<Cores>,
    budget: Arc<Budget>,
    /// By the source's name. A channel closes with no table if there is no memory for it.
    entries: Mutex<HashMap<&'static str, watch::Receiver<Option<Arc<Loaded>>>>>,
}

pub struct Loaded {
    pub table: Table,
    lease: Lease,
}

impl TableCache {
    pub fn new(folder: Option<PathBuf>, cores: Arc<Cores>, budget: Arc<Budget>) -> Arc<Self> {
        Arc::new(Self { folder, cores, budget, entries: Mutex::default() })
    }

    pub fn ready(&self, source: &TableSource) -> Option<Arc<Loaded>> {
        let loaded = self.entries.lock().unwrap().get(source.name)?.borrow().clone();
        loaded.filter(|loaded| loaded.lease.revoked.borrow().is_none())
    }

    /// Starts to get the table, if nobody has, with the seniority of the call that asks.
    /// The answer is false if it would not fit even on an idle server.
    pub fn request(
        self: &Arc<Self>,
        source: &'static TableSource,
        seniority: u64,
    ) -> impl Future<Output = bool> + use<> {
        let mut entries = self.entries.lock().unwrap();
        let entry = entries.entry(source.name).or_insert_with(|| {
            let (announce, arrival) = watch::channel(None);
            let (cache, runtime) = (self.clone(), Handle::current());
            std::thread::spawn(move || {
                cache.provide(source, seniority, &runtime, &announce);
                cache.entries.lock().unwrap().remove(source.name);
            });
            arrival
        });
        let mut arrival = entry.clone();
        async move { arrival.wait_for(Option::is_some).await.is_ok() }
    }

    fn provide(
        &self,
        source: &TableSource,
        seniority: u64,
        runtime: &Handle,
        announce: &watch::Sender<Option<Arc<Loaded>>>,
    ) {
        let lease = self.budget.lease();
        lease.set_priority(Priority::Long);
        lease.set_seniority(seniority);
        let Some(table) = self.load_or_build(source, runtime, &lease) else {
            let needed = bytesize::ByteSize((source.building_bytes)() as u64);
            return tracing::warn!(%needed, "no room in --memory for the {}", source.name);
        };
        let loaded = Arc::new(Loaded { table, lease });
        announce.send_replace(Some(loaded.clone()));
        std::thread::sleep(MIN_RESIDENCE);
        loaded.lease.set_priority(Priority::Cache);
        loaded.lease.set_size(Size { pinned: 0, working: (source.resident_bytes)() });
        runtime.block_on(loaded.lease.until_revoked());
        tracing::info!("{} evicted", source.name);
    }

    fn load_or_build(
        &self,
        source: &TableSource,
        runtime: &Handle,
        lease: &Lease,
    ) -> Option<Table> {
        let reserve = |bytes| {
            // To wait while holding memory that cannot be revoked could deadlock.
            lease.set_size(Size::default());
            (bytes <= self.budget.job_limit()).then_some(())?;
            runtime.block_on(lease.resize(Size::pinned(bytes))).ok().map(|()| Instant::now())
        };
        let name = source.name;
        if let Some(folder) = self.folder.as_deref().filter(|folder| (source.is_stored)(folder)) {
            let began = reserve((source.resident_bytes)())?;
            match (source.load)(folder) {
                Ok(table) => {
                    tracing::info!(seconds = began.elapsed().as_secs_f32(), "{name} loaded");
                    return Some(table);
                }
                Err(error) => tracing::warn!(%error, "cannot use the cached {name}"),
            }
        }

        let began = reserve((source.building_bytes)())?;
        let table = (source.build)(&SharedCores { cores: &self.cores, runtime });
        lease.set_size(Size::pinned((source.resident_bytes)()));
        // Stored before anyone is answered, since a client's own server ends with its answer.
        if let Some(Err(error)) = self.folder.as_deref().map(|it| (source.store)(it, &table)) {
            tracing::warn!(%error, "cannot cache the {name}");
        }
        tracing::info!(seconds = began.elapsed().as_secs_f32(), "{name} built");
        Some(table)
    }
}

/// Builds on every core, in turns with the searches.
struct SharedCores<'a> {
    cores: &'a Arc<Cores>,
    runtime: &'a Handle,
}

impl Parallel for SharedCores<'_> {
    fn repeat(&self, step: &(dyn Fn() -> bool + Sync)) {
        std::thread::scope(|scope| {
            (0..self.cores.count).for_each(|_| _ = scope.spawn(|| self.run(step)))
        });
    }
}

impl SharedCores<'_> {
    fn run(&self, step: &dyn Fn() -> bool) {
        let mut core = self.runtime.block_on(self.cores.request(Claim::TableBuild));
        while step() {
            if !core.tick(Instant::now()) {
                let next = self.cores.request(Claim::TableBuild);
                drop(core);
                core = self.runtime.block_on(next);
            }
        }
    }
}
