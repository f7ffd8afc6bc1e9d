//! Runs a program under Linux's limit on a user's threads. The load benchmark uses this file too.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

/// A user that owns no other process.
const UNUSED_UID: u32 = 61_234;

/// A copy of `program` in `folder` that any user may run.
pub fn copy_for_anyone(program: &str, folder: &Path) -> io::Result<String> {
    fs::set_permissions(folder, Permissions::from_mode(0o755))?;
    // A file that this process had open for writing could be busy in a child that another thread forks.
    Command::new("cp").arg(program).arg(folder.join("program")).status()?;
    Ok(folder.join("program").to_string_lossy().into_owned())
}

/// The limit does not apply to root, so root's command runs as another user.
pub fn not_as_root(command: &mut Command) -> &mut Command {
    let is_root = fs::metadata("/proc/self").is_ok_and(|process| process.uid() == 0);
    if is_root { command.uid(UNUSED_UID).gid(UNUSED_UID) } else { command }
}

/// From now on, the process gets a thread only while its user has fewer than `max_threads`.
pub fn limit(process: &Child, max_threads: usize) -> io::Result<()> {
    let arguments = [format!("--pid={}", process.id()), format!("--nproc={max_threads}")];
    let status = not_as_root(Command::new("prlimit").args(arguments)).status()?;
    if status.success() { Ok(()) } else { Err(io::Error::other("prlimit failed")) }
}
