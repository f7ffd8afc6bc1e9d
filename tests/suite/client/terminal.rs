//! The client on a pseudo-terminal.

use std::io::{BufRead, BufReader, Read, Write};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{CLIENT, ENDLESS};
use crate::support::shared_cache;

fn start(
    columns: u16,
    arguments: &str,
) -> (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>) {
    let terminal =
        native_pty_system().openpty(PtySize { cols: columns, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", &format!("exec \"$0\" solve {arguments}"), CLIENT]);
    command.env("TERM", "xterm");
    command.env("NO_COLOR", "1");
    command.env("STARTRACE_LANGUAGE", "en");
    command.env("STARTRACE_CACHE_DIR", shared_cache());
    command.env_remove("STARTRACE_SERVER");
    (terminal.slave.spawn_command(command).unwrap(), terminal.master)
}

fn transcript(columns: u16, arguments: &str) -> String {
    let (mut child, terminal) = start(columns, arguments);
    let mut text = String::new();
    terminal.try_clone_reader().unwrap().read_to_string(&mut text).unwrap();
    child.wait().unwrap();
    text
}

#[test]
fn a_long_trace_is_cut_short_unless_all_is_asked_for() {
    let arguments = format!("{ENDLESS} --max-expansions 500");
    let short = transcript(80, &arguments);
    assert_eq!(short.matches(" expanded  ").count(), 200, "{short}");
    assert!(short.contains("300 more events not shown. To see them, add --all"), "{short}");
    assert_eq!(transcript(80, &format!("{arguments} --all")).matches(" expanded  ").count(), 500);
}

#[test]
fn boards_wrap_to_the_width() {
    let text = transcript(30, "283164705 --goal snail");
    assert!(text.contains("\nstart     1. U      2. U\r\n"), "{text}");
    assert!(text.contains("\n3. L      4. D      5. R\r\n"), "{text}");
}

#[test]
fn progress_is_live_and_ctrl_c_ends_it_quietly() {
    let (mut child, terminal) = start(80, ENDLESS);
    let mut screen = BufReader::new(terminal.try_clone_reader().unwrap());
    let mut seen = Vec::new();
    while !String::from_utf8_lossy(&seen).contains(" expanded, OPEN ") {
        assert_ne!(screen.read_until(b',', &mut seen).unwrap(), 0, "no progress line");
    }
    let mut keyboard = terminal.take_writer().unwrap();
    keyboard.write_all(b"\x03").unwrap();
    let mut rest = String::new();
    screen.read_to_string(&mut rest).unwrap();
    assert!(child.wait().unwrap().signal().is_some_and(|name| name.starts_with("Interrupt")));
    assert!(!rest.contains("error") && !rest.contains("Limit"), "{rest}");
}

#[test]
fn a_batch_has_a_progress_bar() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    writeln!(file, "1203\n{}", crate::support::HARD_BOARD).unwrap();
    let flags = "--goal blank-first --heuristic misplaced --max-time 500ms";
    let text = transcript(80, &format!("--batch {} {flags}", file.path().display()));
    assert!(text.contains(" 1/2 boards"), "{text}");
}

#[test]
fn a_map_is_scaled_to_the_width() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    writeln!(file, "S{}G", ".".repeat(58)).unwrap();
    let text = transcript(34, &format!("--grid {} --fastest", file.path().display()));
    assert!(text.contains(&format!("\n  0 S{}G\r\n", "*".repeat(28))), "{text}");
}
