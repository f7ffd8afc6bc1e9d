//! A user who suspends the client, and with it the built-in server.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::thread;
use std::time::Duration;

use super::{ENDLESS, command};

#[test]
fn a_suspended_search_keeps_its_time() {
    let flags = format!("{ENDLESS} -a ida-star --detail progress --json --max-time 3s");
    let mut child = command(&flags).spawn().unwrap();
    let process = child.id();
    let signal = |name: &str| {
        let line = format!("kill -{name} {process}");
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    };
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("PHASE_SEARCHING")).unwrap();
    signal("STOP");
    thread::sleep(Duration::from_secs(3));
    signal("CONT");
    let rest: Vec<_> = lines.collect();
    child.wait().unwrap();
    assert!(rest.len() > 5 && rest.last().unwrap().contains("LIMIT_TIME"), "{rest:?}");
}
