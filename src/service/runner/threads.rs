//! The threads on which jobs run. The scheduler bounds their number.
//!
//! tokio's blocking pool will not do. If the system refuses it a thread, it queues the work and says
//! nothing, and the job would keep its core from the jobs that have a thread.

use std::io;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::oneshot;

/// One for short jobs and one for long jobs. They never end, so every job can run in time.
const MIN_THREADS: usize = 2;

/// Any other thread ends when it has had no work for this long.
const MAX_IDLE_TIME: Duration = Duration::from_secs(10);

pub(crate) struct ThreadPool(Mutex<State>);

struct State {
    count: usize,
    /// With the time at which each became idle, the earliest first.
    idle: Vec<(Thread, Instant)>,
}

/// A thread that waits for work. Dropping this ends it.
pub(crate) struct Thread(mpsc::Sender<Box<dyn FnOnce() + Send>>);

/// The system allows no more threads than the pool has.
pub(crate) struct ThreadLimit(pub usize);

impl ThreadPool {
    pub(crate) fn new() -> io::Result<Self> {
        let idle = (0..MIN_THREADS).map(|_| Ok((Thread::spawn()?, Instant::now())));
        let idle = idle.collect::<io::Result<_>>()?;
        Ok(Self(Mutex::new(State { count: MIN_THREADS, idle })))
    }

    pub(crate) fn take(&self) -> Result<Thread, ThreadLimit> {
        let mut state = self.0.lock().unwrap();
        if let Some((thread, _)) = state.idle.pop() {
            return Ok(thread);
        }
        let thread = Thread::spawn().map_err(|error| {
            tracing::warn!(%error, threads = state.count, "cannot start another thread for jobs");
            ThreadLimit(state.count)
        })?;
        state.count += 1;
        Ok(thread)
    }

    /// Runs `work` on `thread`, which then returns to the pool. `work` must not panic.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        thread: Thread,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let (sender, outcome) = oneshot::channel();
        let work = Box::new(move || drop(sender.send(work())));
        thread.0.send(work).expect("a thread lives as long as its handle");
        let outcome = outcome.await.expect("the work does not panic");
        self.0.lock().unwrap().idle.push((thread, Instant::now()));
        outcome
    }

    pub(crate) fn end_idle_threads(&self) {
        let mut state = self.0.lock().unwrap();
        let expired = state.idle.partition_point(|(_, since)| since.elapsed() > MAX_IDLE_TIME);
        let ending = expired.min(state.count - MIN_THREADS);
        state.idle.drain(..ending);
        state.count -= ending;
    }
}

impl Thread {
    fn spawn() -> io::Result<Self> {
        let (sender, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        let runtime = Handle::current();
        std::thread::Builder::new().name("job".into()).spawn(move || {
            // A job blocks on the runtime's timers and channels.
            let _context = runtime.enter();
            queue.into_iter().for_each(|work| work());
        })?;
        Ok(Self(sender))
    }
}

/// Waits for `future` on a job's thread.
pub(crate) fn block_on<T>(future: impl Future<Output = T>) -> T {
    Handle::current().block_on(future)
}
