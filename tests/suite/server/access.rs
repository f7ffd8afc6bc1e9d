//! Content types, hosts, TLS and the token.

use std::fs;

use tonic::Code;
use tonic::transport::{Certificate, Channel, ClientTlsConfig};

use super::wire::*;
use crate::support::Server;

const TOKEN: &str = "correct-horse-battery";
const REFLECTION: [&str; 2] = [
    "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
];

#[test]
fn the_default_address_is_loopback() {
    use clap::CommandFactory;
    let command = startrace::server::Options::command();
    let listen = command.get_arguments().find(|flag| flag.get_id() == "listen").unwrap();
    assert_eq!(listen.get_default_values(), ["127.0.0.1:50051"]);
}

#[tokio::test]
async fn a_wrong_content_type_runs_nothing() {
    let server = Server::start();
    let channel = server.channel().await;
    for kind in ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data", ""] {
        let response = post(&channel, SOLVE, &[("content-type", kind)], short_frame()).await;
        assert_eq!(response.status(), 415, "{kind}");
    }
    assert_eq!(call(&channel, SOLVE, &[], short_frame()).await.code(), Code::Ok);
    assert_eq!(metric(&server, "expansions_total").await, 5.0);
}

#[tokio::test]
async fn an_open_server_answers_only_to_names_that_cannot_be_rebound() {
    let server = Server::with_flags(&["--allow-host", "class.example"]);
    for (host, is_allowed) in [
        ("localhost:50051", true),
        ("replica", true),
        ("127.0.0.1", true),
        ("[::1]:80", true),
        ("Class.Example:443", true),
        ("other.example", false),
        ("sub.class.example", false),
        ("127.0.0.1.other.example", false),
    ] {
        let page = get(&server, "/metrics", &format!("Host: {host}")).await;
        assert_eq!(page.starts_with("HTTP/1.1 200"), is_allowed, "{host}: {page}");
        assert_eq!(page.contains("--allow-host"), !is_allowed, "{host}: {page}");

        // The origin sets only the name in the request. The connection goes to the server.
        let origin = format!("http://{host}").parse().unwrap();
        let channel = Channel::from_shared(server.url()).unwrap().origin(origin).connect().await;
        let status = call(&channel.unwrap(), SOLVE, &[], short_frame()).await;
        assert_eq!(status.code(), if is_allowed { Code::Ok } else { Code::PermissionDenied });
        assert_eq!(status.message().contains("--allow-host"), !is_allowed, "{host}: {status}");
    }
}

#[tokio::test]
async fn tls_serves_any_name_and_no_plain_text() {
    let made = rcgen::generate_simple_self_signed(["class.example".to_owned()]).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [certificate, key] = ["cert.pem", "key.pem"].map(|name| folder.path().join(name));
    fs::write(&certificate, made.cert.pem()).unwrap();
    fs::write(&key, made.signing_key.serialize_pem()).unwrap();
    let [certificate, key] = [&certificate, &key].map(|path| path.to_str().unwrap());
    let server = Server::with_flags(&["--tls-cert", certificate, "--tls-key", key]);

    let trust = ClientTlsConfig::new().ca_certificate(Certificate::from_pem(made.cert.pem()));
    let endpoint = Channel::from_shared(format!("https://{}", server.address)).unwrap();
    let endpoint = endpoint.origin("https://class.example".parse().unwrap());
    let endpoint = endpoint.tls_config(trust.domain_name("class.example")).unwrap();
    let channel = endpoint.connect().await.unwrap();
    assert_eq!(call(&channel, SOLVE, &[], short_frame()).await.code(), Code::Ok);

    if let Ok(plain) = Channel::from_shared(server.url()).unwrap().connect().await {
        let mut client = startrace::proto::search_service_client::SearchServiceClient::new(plain);
        client.solve(super::workloads::short()).await.unwrap_err();
    }
}

async fn assert_guarded(server: &Server) {
    let (channel, bearer) = (server.channel().await, format!("Bearer {TOKEN}"));
    for path in [SOLVE, FIND_PATH, REFLECTION[0], REFLECTION[1]] {
        assert_eq!(
            call(&channel, path, &[], short_frame()).await.code(),
            Code::Unauthenticated,
            "{path}"
        );
        for wrong in [TOKEN, "Bearer ", &bearer[..bearer.len() - 1], &format!("{bearer}x")] {
            let status = call(&channel, path, &[("authorization", wrong)], short_frame()).await;
            assert_eq!(status.code(), Code::Unauthenticated, "{path} with {wrong}");
        }
        let status = call(&channel, path, &[("authorization", &bearer)], short_frame()).await;
        assert_ne!(status.code(), Code::Unauthenticated, "{path}");
    }
    assert_eq!(call(&channel, HEALTH, &[], frame(&[])).await.code(), Code::Ok);
    assert!(get(server, "/metrics", "Host: localhost").await.starts_with("HTTP/1.1 401"));
    let headers = format!("Host: any.example\r\nAuthorization: {bearer}");
    assert!(get(server, "/metrics", &headers).await.starts_with("HTTP/1.1 200"));

    server.wait_for_log("search finished", 2);
    assert_eq!(server.log(&TOKEN[..12]), [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_token_guards_all_but_health_and_is_never_logged() {
    let variables = [("STARTRACE_TOKEN", TOKEN), ("RUST_LOG", "trace")];
    assert_guarded(&Server::with_variables(&[], &variables)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_token_may_come_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("{TOKEN}\r\n")).unwrap();
    assert_guarded(&Server::with_flags(&["--token-file", file.path().to_str().unwrap()])).await;
}
