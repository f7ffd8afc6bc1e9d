//! Starts the real `startrace-server`, and talks to it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use startrace::proto::search_service_client::SearchServiceClient;
use startrace::proto::solve_response::Update;
use startrace::proto::{Event, Progress, SearchResult, SolveRequest, SolveResponse, Started};
use tonic::transport::Channel;
use tonic::{Status, Streaming};

/// Korf's board 88, for the goal "blank-first". A* with Manhattan never finishes it.
pub const HARD_BOARD: &str = "15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4";

/// How long to wait for what should come at once. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A server on a free port, killed on drop. A failing test prints its log.
pub struct Server {
    /// Such as "127.0.0.1:40123".
    pub address: String,
    process: Child,
    log: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_startrace-server"));
        for (name, _) in env::vars_os() {
            if name == "RUST_LOG" || name.to_string_lossy().starts_with("STARTRACE_") {
                command.env_remove(name);
            }
        }
        command.args(["--listen", "127.0.0.1:0"]).args(flags).env("NO_COLOR", "1");
        let mut process = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();

        // A pipe that nobody drains would block the server.
        let log = Arc::new(Mutex::new(Vec::new()));
        let (lines, sink) = (BufReader::new(process.stderr.take().unwrap()).lines(), log.clone());
        thread::spawn(move || {
            lines.map_while(Result::ok).for_each(|line| sink.lock().unwrap().push(line));
        });

        let mut server = Self { address: String::new(), process, log };
        let line = server.wait_for_log("listening address=", 1).remove(0);
        let address = line.split("address=").nth(1).and_then(|rest| rest.split(' ').next());
        server.address = address.unwrap().to_owned();
        server
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The lines logged so far that contain `text`.
    pub fn log(&self, text: &str) -> Vec<String> {
        self.log.lock().unwrap().iter().filter(|line| line.contains(text)).cloned().collect()
    }

    /// Blocks until `count` lines contain `text`. An async test needs a multi-threaded runtime
    /// for its connections to go on meanwhile.
    pub fn wait_for_log(&self, text: &str, count: usize) -> Vec<String> {
        let start = Instant::now();
        while self.log(text).len() < count {
            assert!(start.elapsed() < PATIENCE, "the server did not log {text:?} {count} times");
            thread::sleep(Duration::from_millis(2));
        }
        self.log(text)
    }

    pub async fn channel(&self) -> Channel {
        Channel::from_shared(self.url()).unwrap().connect().await.unwrap()
    }

    pub async fn client(&self) -> Client {
        Client(SearchServiceClient::new(self.channel().await))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if thread::panicking() {
            let log = self.log("");
            eprintln!("The server's log ends:\n{}", log[log.len().saturating_sub(5)..].join("\n"));
        }
    }
}

pub struct Client(SearchServiceClient<Channel>);

impl Client {
    pub async fn open(&self, request: &SolveRequest) -> Result<Streaming<SolveResponse>, Status> {
        Ok(self.0.clone().solve(request.clone()).await?.into_inner())
    }

    pub async fn try_solve(&self, request: &SolveRequest) -> Result<Transcript, Status> {
        Transcript::read(self.open(request).await?).await
    }

    pub async fn solve(&self, request: &SolveRequest) -> Transcript {
        self.try_solve(request).await.unwrap_or_else(|status| panic!("{status} for {request:?}"))
    }
}

/// A whole stream.
#[derive(Debug)]
pub struct Transcript {
    pub started: Started,
    pub events: Vec<Event>,
    pub progress: Vec<Progress>,
    pub result: SearchResult,
}

impl Transcript {
    /// Also checks that the stream begins with `started` and ends with one result.
    pub async fn read(mut stream: Streaming<SolveResponse>) -> Result<Self, Status> {
        let mut next = async || {
            Ok::<_, Status>(stream.message().await?.map(|response| response.update.unwrap()))
        };
        let Some(Update::Started(started)) = next().await? else { panic!("no `started` first") };
        let (mut events, mut progress) = (Vec::new(), Vec::new());
        let result = loop {
            match next().await?.expect("the stream ended with neither a result nor an error") {
                Update::Trace(trace) => events.extend(trace.events),
                Update::Progress(update) => progress.push(update),
                Update::Result(result) => break result,
                other => panic!("unexpected {other:?}"),
            }
        };
        assert_eq!(next().await?, None, "the result must be last");
        Ok(Self { started, events, progress, result })
    }
}

/// A request from its proto JSON.
pub fn request(json: serde_json::Value) -> SolveRequest {
    serde_json::from_value(json).unwrap()
}
