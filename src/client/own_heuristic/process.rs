//! A user's shell command, fed from memory and read line by line.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A longer line comes in parts, so that output with no line break cannot fill memory.
const MAX_LINE_BYTES: u64 = 64 << 10;
const QUEUED_LINES: usize = 1024;

pub(crate) enum Output {
    /// A trimmed line that is not empty.
    Line(String),
    /// The command neither printed nor ended within the timeout.
    Silence,
    End(ExitStatus),
}

/// A running command, which is killed when this is dropped.
pub(crate) struct Process {
    shell: Child,
    lines: Receiver<io::Result<String>>,
}

impl Process {
    pub(crate) fn start(
        line: &str,
        input: String,
        (name, value): (&str, &str),
    ) -> io::Result<Self> {
        let mut command = shell(line);
        // A teacher may be running a student's program, which must not be handed a token.
        for (inherited, _) in env::vars_os() {
            // Windows ignores the case of names.
            if inherited.to_string_lossy().to_uppercase().starts_with("STARTRACE_") {
                command.env_remove(inherited);
            }
        }
        command.env(name, value);
        let mut shell = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut stdin, stdout) = shell.stdin.take().zip(shell.stdout.take()).expect("it is piped");
        // A command that stops reading is judged by what it prints.
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let (sender, lines) = mpsc::sync_channel(QUEUED_LINES);
        let mut stdout = BufReader::new(stdout);
        thread::spawn(move || {
            while let Some(line) = read_line(&mut stdout).transpose() {
                let is_empty = line.as_ref().is_ok_and(String::is_empty);
                if !is_empty && sender.send(line).is_err() {
                    break;
                }
            }
        });
        Ok(Self { shell, lines })
    }

    pub(crate) fn next(&mut self, timeout: Duration) -> io::Result<Output> {
        match self.lines.recv_timeout(timeout) {
            Ok(line) => return line.map(Output::Line),
            // A program that it left in the background can keep the pipe open.
            Err(RecvTimeoutError::Timeout) => {
                return Ok(self.shell.try_wait()?.map_or(Output::Silence, Output::End));
            }
            Err(RecvTimeoutError::Disconnected) => {}
        }
        let closed = Instant::now();
        while closed.elapsed() < timeout {
            if let Some(status) = self.shell.try_wait()? {
                return Ok(Output::End(status));
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok(Output::Silence)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.shell.try_wait(), Ok(None)) {
            kill_tree(self.shell.id());
            let _ = self.shell.kill().and_then(|()| self.shell.wait());
        }
    }
}

/// Kills a process and its descendants. A process group would be simpler, but Ctrl-C would miss it.
fn kill_tree(root: u32) {
    let Ok(mut system) = System::new() else { return };
    let refresh = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, refresh);
    let mut family = Vec::from_iter(system.process(Pid::from_u32(root)));
    while let Some(parent) = family.pop() {
        // Windows goes on naming a parent that has ended, whose ID may now be another's.
        family.extend(system.processes().values().filter(|process| {
            process.parent() == Some(parent.pid()) && process.start_time() >= parent.start_time()
        }));
        // It may have ended already.
        let _ = parent.kill();
    }
}

fn read_line(output: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = output.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    Ok((length > 0).then(|| text.trim().to_owned()))
}

#[cfg(not(windows))]
fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    command.args(["/S", "/C"]).raw_arg(format!("\"{line}\""));
    command
}
