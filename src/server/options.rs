//! The server's flags.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, Parser, ValueEnum};
use etcetera::BaseStrategy;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::service::Settings;

/// Longer than anything runs, and short enough to add to a clock.
const NEVER: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

const AFTER_HELP: &str = "\
STARTRACE_TOKEN sets a bearer token, which every call but health checks and pages then needs.

Examples:
  startrace-server
  startrace-server --memory 2GiB --log-format json
  STARTRACE_TOKEN=secret startrace-server --listen 0.0.0.0:50051 --tls-cert cert.pem --tls-key key.pem";

/// Runs A* on sliding-tile puzzles, graphs and grid maps, and streams the search over gRPC
#[derive(Parser)]
#[command(name = "startrace-server", version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Options {
    /// The address and port to serve on
    #[arg(
        long,
        env = "STARTRACE_LISTEN",
        default_value = "127.0.0.1:50051",
        value_name = "ADDRESS"
    )]
    pub(crate) listen: String,

    /// How log lines are written to standard error
    #[arg(
        long,
        env = "STARTRACE_LOG_FORMAT",
        default_value = "text",
        value_name = "FORMAT",
        ignore_case = true
    )]
    pub(crate) log_format: LogFormat,

    #[command(flatten, next_help_heading = "Resources")]
    pub(crate) resources: Resources,

    /// How many searches compute at once [default: the number of cores]
    #[arg(long, env = "STARTRACE_CORES", value_name = "COUNT")]
    pub(crate) cores: Option<NonZero<u16>>,

    /// How many long searches are under way at once, taking turns on the cores
    #[arg(long, env = "STARTRACE_MAX_SEARCHES", default_value_t = 512, value_name = "COUNT")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub(crate) max_searches: u32,

    /// How many more may wait before calls are refused
    #[arg(long, env = "STARTRACE_MAX_QUEUE", default_value_t = 4096, value_name = "COUNT")]
    pub(crate) max_queue: u32,

    /// The upper limit on a request's limits.max_time
    #[arg(long, env = "STARTRACE_MAX_TIME", default_value = "10m", value_name = "TIME", value_parser = positive_time)]
    pub(crate) max_time: Duration,

    /// How long a reader may take nothing, or a request fall behind, before its call is cut off
    #[arg(long, env = "STARTRACE_STALL_TIMEOUT", default_value = "60s", value_name = "TIME", value_parser = positive_time)]
    pub(crate) stall_timeout: Duration,

    /// How long a peer may be silent before it is pinged, and then before it is dropped
    #[arg(long, env = "STARTRACE_KEEPALIVE", default_value = "30s", value_name = "TIME", value_parser = positive_time)]
    pub(crate) keepalive: Duration,

    /// How long new calls are still taken after SIGTERM, while balancers notice NOT_SERVING
    #[arg(long, env = "STARTRACE_SHUTDOWN_DELAY", default_value = "0s", value_name = "TIME", value_parser = time)]
    pub(crate) shutdown_delay: Duration,

    /// How long searches may go on after SIGTERM and --shutdown-delay
    #[arg(long, env = "STARTRACE_GRACE", default_value = "10s", value_name = "TIME", value_parser = time)]
    pub(crate) grace: Duration,

    #[command(flatten, next_help_heading = "Access")]
    pub(crate) access: AccessOptions,
}

#[derive(Args)]
pub(crate) struct AccessOptions {
    /// A file that holds the bearer token, in place of STARTRACE_TOKEN
    #[arg(long, env = "STARTRACE_TOKEN_FILE", value_name = "FILE")]
    pub token_file: Option<PathBuf>,

    /// The certificate chain for TLS, in PEM
    #[arg(long, env = "STARTRACE_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    pub tls_cert: Option<PathBuf>,

    /// The certificate's private key, in PEM
    #[arg(long, env = "STARTRACE_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,

    /// Names with dots that callers may use for a server with neither token nor TLS
    #[arg(long, env = "STARTRACE_ALLOW_HOST", value_name = "NAMES", value_delimiter = ',')]
    pub allow_host: Vec<String>,

    /// Other sites whose pages may call the server and show its dashboard in an iframe, such as
    /// https://tutor.example, or * for all
    #[arg(long, env = "STARTRACE_ALLOW_ORIGIN", value_name = "ORIGINS", value_delimiter = ',')]
    #[arg(value_parser = super::origins::parse)]
    pub allow_origin: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

// The flags that the client shares, for the server that it runs by itself.
#[derive(Clone, Debug, Args)]
pub struct Resources {
    /// The memory for all searches, tables and buffers together, such as 2GiB [default: half of the machine's or the cgroup's]
    #[arg(long, env = "STARTRACE_MEMORY", value_name = "SIZE", value_parser = memory)]
    pub memory: Option<ByteSize>,

    /// Where the 15-puzzle's pattern databases are kept [default: startrace in the user's cache folder]
    #[arg(long, env = "STARTRACE_CACHE_DIR", value_name = "FOLDER")]
    pub cache_dir: Option<PathBuf>,
}

impl Options {
    pub(crate) fn settings(&self) -> Settings {
        let base = self.resources.settings();
        Settings {
            cores: self.cores.map_or(base.cores, |cores| cores.get().into()),
            max_searches: self.max_searches as usize,
            max_queue: self.max_queue as usize,
            time_cap: self.max_time,
            stall_timeout: self.stall_timeout,
            ..base
        }
    }
}

impl Resources {
    /// The settings of a server that has one user.
    pub(crate) fn settings(&self) -> Settings {
        let memory = self.memory.map_or_else(|| allowed_memory() / 2, |size| size.as_u64());
        Settings {
            memory: usize::try_from(memory).unwrap_or(usize::MAX),
            cores: std::thread::available_parallelism().map_or(1, NonZero::get),
            max_searches: 256,
            max_queue: 4096,
            time_cap: NEVER,
            // The user may be reading the trace in a pager.
            stall_timeout: NEVER,
            cache_folder: self.cache_dir.clone().or_else(users_cache_folder),
        }
    }
}

/// "10s", "500ms" or "2m", or a number of seconds.
pub fn time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    let expected = || "expected a time such as 500ms, 2m, or 1.5 for seconds".to_owned();
    time.map(|time| time.min(NEVER)).ok_or_else(expected)
}

fn positive_time(text: &str) -> Result<Duration, String> {
    Some(time(text)?).filter(|time| !time.is_zero()).ok_or_else(|| "it must be above 0".to_owned())
}

fn users_cache_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("startrace"))
}

fn memory(text: &str) -> Result<ByteSize, String> {
    let size: ByteSize = text.parse()?;
    if size < ByteSize::mib(16) {
        return Err(format!("{size} is too little; give at least 16MiB, with the unit"));
    }
    Ok(size)
}

/// The machine's memory, or the limit of this process's cgroup.
fn allowed_memory() -> u64 {
    // A system that does not say is taken to be a small one.
    let Ok(mut system) = System::new() else { return ByteSize::gib(2).as_u64() };
    system.refresh_memory();
    let cgroup = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    cgroup.map_or(system.total_memory(), |limits| limits.total_memory)
}
