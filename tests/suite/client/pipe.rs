//! Standard output that loses its reader.

use std::io::{BufRead, BufReader, Read};
use std::process::Child;

use super::{ENDLESS, command};

/// A search that prints a heading, and then nothing until the search ends.
#[cfg(unix)]
const SILENT: &str = "-a ida-star --detail progress";

#[track_caller]
fn assert_ends_quietly(client: Child, reader: impl Read) {
    BufReader::new(reader).lines().next().unwrap().unwrap();
    let finished = client.wait_with_output().unwrap();
    let errors = String::from_utf8(finished.stderr).unwrap();
    assert_eq!((finished.status.code(), errors.as_str()), (Some(141), ""));
}

#[track_caller]
fn close_pipe(flags: &str) {
    let mut client = command(&format!("{ENDLESS} {flags}")).spawn().unwrap();
    let pipe = client.stdout.take().unwrap();
    assert_ends_quietly(client, pipe);
}

#[test]
fn a_closed_pipe_fails_the_next_write() {
    close_pipe("--detail full");
    close_pipe("--json");
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_is_noticed_without_a_write() {
    close_pipe(SILENT);
}

/// A closed socket is reported as a hang-up and not as an error, as a pipe is on macOS and the
/// BSDs.
#[test]
#[cfg(unix)]
fn a_closed_socket_is_noticed_without_a_write() {
    use std::os::{fd::OwnedFd, unix::net::UnixStream};

    let server = crate::support::Server::start();
    let (reader, writer) = UnixStream::pair().unwrap();
    let flags = format!("{ENDLESS} {SILENT} --server {}", server.address);
    let client = command(&flags).stdout(OwnedFd::from(writer)).spawn().unwrap();
    assert_ends_quietly(client, reader);
    server.wait_for_log("outcome=cancelled", 1);
}

#[test]
#[cfg(unix)]
fn a_reset_socket_counts_as_a_closed_pipe() {
    use std::net::{TcpListener, TcpStream};
    use std::os::fd::OwnedFd;

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let writer = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let reader = listener.accept().unwrap().0;
    socket2::SockRef::from(&reader).set_linger(Some(std::time::Duration::ZERO)).unwrap();
    drop(reader);
    // The first write comes before the client has looked at its output.
    let mut client = super::startrace("completions bash");
    let finished = client.stdout(OwnedFd::from(writer)).output().unwrap();
    assert_eq!((finished.status.code(), finished.stderr), (Some(141), Vec::new()));
}
