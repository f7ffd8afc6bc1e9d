//! The service inside the test's own process, for tests that need no socket.

use std::future;
use std::path::PathBuf;
use std::sync::LazyLock;

use bytesize::ByteSize;
use hyper_util::rt::TokioIo;
use startrace::proto::search_service_client::SearchServiceClient;
use startrace::proto::tutor_service_client::TutorServiceClient;
use startrace::server::{self, Resources};
use tokio::runtime::Runtime;
use tonic::transport::{Channel, Endpoint, Uri};

use super::{Client, Tutor, filled_cache, shared_cache};

/// The runtime of every service. A test may block its own, or end it while a job is still stopping.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// A service that is reached through a pipe in memory. It has no cap on time and no log, and runs
/// for as long as any of its clients exists.
pub struct Service {
    channel: Channel,
}

impl Service {
    pub fn start() -> Self {
        Self::new(None, shared_cache())
    }

    /// A service that finds the pattern databases in its cache, and need not build them.
    pub fn with_tables() -> Self {
        Self::new(None, filled_cache())
    }

    pub fn with_memory(memory: ByteSize) -> Self {
        Self::new(Some(memory), shared_cache())
    }

    fn new(memory: Option<ByteSize>, cache_folder: PathBuf) -> Self {
        let resources = Resources { memory, cache_dir: Some(cache_folder) };
        let mut pipe = {
            let _entered = RUNTIME.enter();
            Some(server::in_process(&resources))
        };
        let connector = tower::service_fn(move |_: Uri| {
            future::ready(pipe.take().map(TokioIo::new).ok_or("the service has stopped"))
        });
        // The connector ignores this address.
        let endpoint = Endpoint::from_static("http://localhost");
        Self { channel: endpoint.connect_with_connector_lazy(connector) }
    }

    pub fn client(&self) -> Client {
        Client(SearchServiceClient::new(self.channel.clone()))
    }

    pub fn tutor(&self) -> Tutor {
        Tutor(TutorServiceClient::new(self.channel.clone()))
    }
}
