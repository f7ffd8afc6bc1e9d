//! What the benchmarks share: starting the real server, calling it, and measuring it. Its memory is
//! read from Linux's /proc.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use startrace::proto::search_service_client::SearchServiceClient;
use startrace::proto::solve_response::Update;
use startrace::proto::{SearchResult, SolveRequest};
use tonic::transport::Channel;

pub type Fallible<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;
pub type Client = SearchServiceClient<Channel>;

pub const SERVER: &str = env!("CARGO_BIN_EXE_startrace-server");

pub struct Server {
    pub process: Child,
    pub address: String,
}

impl Server {
    /// Starts a server on a free loopback port, with these extra flags. It is killed when dropped.
    pub fn start(flags: &[&str]) -> Fallible<Self> {
        Self::spawn(&mut Command::new(SERVER), flags)
    }

    pub fn spawn(command: &mut Command, flags: &[&str]) -> Fallible<Self> {
        let mut process =
            command.args(["--listen", "127.0.0.1:0"]).args(flags).stderr(Stdio::piped()).spawn()?;
        let mut log = BufReader::new(process.stderr.take().ok_or("no log")?);
        let first = (&mut log).lines().next().ok_or("the server said nothing")??;
        let address = first.split("address=").nth(1).and_then(|rest| rest.split(' ').next());
        let address = address.ok_or(first.clone())?.to_owned();
        std::thread::spawn(move || std::io::copy(&mut log, &mut std::io::sink()));
        Ok(Self { process, address })
    }

    pub async fn channel(&self) -> Fallible<Channel> {
        Ok(Channel::from_shared(format!("http://{}", self.address))?.connect().await?)
    }

    pub async fn client(&self) -> Fallible<Client> {
        Ok(Client::new(self.channel().await?))
    }

    /// The processor time that the server has used, to a hundredth of a second.
    #[allow(dead_code, reason = "not every benchmark uses it")]
    pub fn processor_seconds(&self) -> Fallible<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        let user_and_system = stat.split(' ').skip(13).take(2).map(str::parse::<f64>);
        Ok(user_and_system.sum::<Result<f64, _>>()? / 100.0)
    }

    /// A number from the process's status, such as "Threads". Sizes are in KiB.
    pub fn status(&self, name: &str) -> Fallible<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find(|line| line.starts_with(name)).ok_or("no such status")?;
        Ok(line.split_whitespace().nth(1).ok_or("no value")?.parse()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A request from its JSON form.
pub fn request(json: serde_json::Value) -> SolveRequest {
    serde_json::from_value(json).expect("the benchmark's requests are valid")
}

/// Reads a whole stream, and checks that its events come in order and without a gap. Returns the
/// result and the number of events.
pub async fn solve(client: &Client, request: SolveRequest) -> Fallible<(SearchResult, i32)> {
    let mut stream = client.clone().solve(request).await?.into_inner();
    let mut events = 0;
    while let Some(response) = stream.message().await? {
        match response.update {
            Some(Update::Trace(trace)) => {
                for event in trace.events {
                    events += 1;
                    assert_eq!(event.sequence, events);
                }
            }
            Some(Update::Result(result)) => return Ok((result, events)),
            _ => {}
        }
    }
    Err("the stream ended with no result".into())
}

/// The value that `share` of `values` do not exceed.
pub fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
