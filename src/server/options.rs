//! The server's flags.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, Parser};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::service::Settings;

const DEFAULT_TIME_CAP: Duration = Duration::from_secs(600);

/// Runs A* on sliding-tile puzzles and graphs, and streams the search over gRPC.
#[derive(Debug, Parser)]
#[command(name = "startrace-server", version)]
pub struct Options {
    /// The address and port to serve on
    #[arg(
        long,
        env = "STARTRACE_LISTEN",
        default_value = "127.0.0.1:50051",
        value_name = "ADDRESS"
    )]
    pub listen: String,

    #[command(flatten)]
    pub resources: Resources,
}

// The flags that the client shares, for the server that it runs by itself.
#[derive(Clone, Debug, Args)]
pub struct Resources {
    /// The memory for all searches together, such as 2GiB [default: half of the machine's or the cgroup's]
    #[arg(long, env = "STARTRACE_MEMORY", value_name = "SIZE", value_parser = memory)]
    pub memory: Option<ByteSize>,

    /// Where the 15-puzzle's pattern databases are kept [default: startrace in the user's cache folder]
    #[arg(long, env = "STARTRACE_CACHE_DIR", value_name = "FOLDER")]
    pub cache_dir: Option<PathBuf>,
}

impl Options {
    pub fn settings(&self) -> Settings {
        Settings { time_cap: DEFAULT_TIME_CAP, ..self.resources.settings() }
    }
}

impl Resources {
    /// The settings of a server that has one user.
    pub fn settings(&self) -> Settings {
        let memory = self.memory.map_or_else(|| allowed_memory() / 2, |size| size.as_u64());
        Settings {
            memory: usize::try_from(memory).unwrap_or(usize::MAX),
            cores: std::thread::available_parallelism().map_or(1, NonZero::get),
            time_cap: Duration::MAX,
            cache_folder: self
                .cache_dir
                .clone()
                .or_else(|| Some(dirs::cache_dir()?.join("startrace"))),
        }
    }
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
