//! The server's one set of pattern databases. The first request that needs it starts a thread
//! that loads or builds it, and that thread goes on whoever leaves.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::watch;

use super::cores::{Cores, LONG, SLICE};
use super::memory::{Budget, Cache, Exhausted, Lease};
use crate::puzzle::pattern::{Crew, Patterns, cache};

/// The builder's own tables of moves.
const WORKING_BYTES: usize = 16 << 20;

pub struct PatternStore {
    folder: Option<PathBuf>,
    cores: Arc<Cores>,
    budget: Arc<Budget>,
    state: Mutex<State>,
}

enum State {
    Absent,
    /// The channel closes when the attempt is over. It holds the tables, so that they are not
    /// evicted before those who waited have woken.
    Coming(watch::Receiver<Option<Arc<Patterns>>>),
    Ready {
        patterns: Arc<Patterns>,
        _lease: Lease,
    },
}

impl PatternStore {
    pub fn new(folder: Option<PathBuf>, cores: Arc<Cores>, budget: Arc<Budget>) -> Arc<Self> {
        let store = Arc::new(Self { folder, cores, budget, state: Mutex::new(State::Absent) });
        store.budget.set_cache(Arc::downgrade(&store) as _);
        store
    }

    pub fn ready(&self) -> Option<Arc<Patterns>> {
        match &*self.state.lock().unwrap() {
            State::Ready { patterns, .. } => Some(patterns.clone()),
            _ => None,
        }
    }

    /// Starts to get the tables, if nobody has. The answer is `None` if there is no memory for them.
    pub fn request(self: &Arc<Self>) -> impl Future<Output = Option<Arc<Patterns>>> + use<> {
        let mut state = self.state.lock().unwrap();
        let mut arrival = match &*state {
            State::Ready { patterns, .. } => watch::channel(Some(patterns.clone())).1,
            State::Coming(arrival) if arrival.has_changed().is_ok() => arrival.clone(),
            // A channel that closed with no tables is from an attempt that failed.
            State::Coming(_) | State::Absent => {
                let (announce, arrival) = watch::channel(None);
                *state = State::Coming(arrival.clone());
                let (store, runtime) = (self.clone(), Handle::current());
                std::thread::spawn(move || store.provide(&runtime, &announce));
                arrival
            }
        };
        async move { arrival.wait_for(Option::is_some).await.ok()?.clone() }
    }

    fn provide(&self, runtime: &Handle, announce: &watch::Sender<Option<Arc<Patterns>>>) {
        let mut lease = self.budget.shared_lease();
        let Ok(patterns) = self.load_or_build(runtime, &mut lease).map(Arc::new) else {
            let needed = bytesize::ByteSize((Patterns::building_bytes() + WORKING_BYTES) as u64);
            return tracing::warn!(%needed, "no room in --memory for the pattern databases");
        };
        announce.send_replace(Some(patterns.clone()));
        *self.state.lock().unwrap() = State::Ready { patterns, _lease: lease };
    }

    fn load_or_build(&self, runtime: &Handle, lease: &mut Lease) -> Result<Patterns, Exhausted> {
        let began = Instant::now();
        runtime.block_on(lease.resize(Patterns::resident_bytes()))?;
        match self.folder.as_deref().map(cache::load) {
            Some(Ok(patterns)) => {
                tracing::info!(seconds = began.elapsed().as_secs_f32(), "pattern databases loaded");
                return Ok(patterns);
            }
            Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
                tracing::warn!(%error, "cannot use the cached pattern databases");
            }
            _ => {}
        }

        runtime.block_on(lease.resize(Patterns::building_bytes() + WORKING_BYTES))?;
        let patterns = Patterns::build(&SharedCores { cores: &self.cores, runtime });
        runtime.block_on(lease.resize(Patterns::resident_bytes()))?;
        // Stored before anyone is answered, since a client's own server ends with its answer.
        if let Some(Err(error)) = self.folder.as_deref().map(|it| cache::store(it, &patterns)) {
            tracing::warn!(%error, "cannot cache the pattern databases");
        }
        tracing::info!(seconds = began.elapsed().as_secs_f32(), "pattern databases built");
        Ok(patterns)
    }
}

impl Cache for PatternStore {
    fn evict(&self) -> bool {
        let mut state = self.state.lock().unwrap();
        let is_idle =
            matches!(&*state, State::Ready { patterns, .. } if Arc::strong_count(patterns) == 1);
        if is_idle {
            *state = State::Absent;
            tracing::info!("pattern databases evicted");
        }
        is_idle
    }
}

/// Builds on every core, in turns with the searches.
struct SharedCores<'a> {
    cores: &'a Arc<Cores>,
    runtime: &'a Handle,
}

impl Crew for SharedCores<'_> {
    fn threads(&self) -> usize {
        self.cores.count
    }

    fn work(&self, thread: usize, step: &mut dyn FnMut() -> bool) {
        // Short searches go first. Half the threads go before long ones, so that a busy server
        // still has its tables in seconds.
        let served = LONG - Duration::from_millis((thread % 2) as u64);
        loop {
            let _core = self.runtime.block_on(self.cores.acquire(served));
            let began = Instant::now();
            while began.elapsed() < SLICE || !self.cores.is_wanted(served) {
                if !step() {
                    return;
                }
            }
        }
    }
}
