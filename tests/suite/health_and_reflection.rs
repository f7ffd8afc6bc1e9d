//! The server's health and reflection services.

use std::time::Duration;

use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::support::Server;

const SERVICE: &str = "startrace.v1.SearchService";

#[tokio::test]
async fn health_knows_the_server_and_its_service() {
    let server = Server::start();
    let mut health = HealthClient::new(server.channel().await);
    let mut check = async |service: &str| {
        let response = health.check(HealthCheckRequest { service: service.into() }).await;
        response.map(|response| response.get_ref().status()).map_err(|status| status.code())
    };
    assert_eq!(check("").await, Ok(ServingStatus::Serving));
    assert_eq!(check(SERVICE).await, Ok(ServingStatus::Serving));
    assert_eq!(check("other.Service").await, Err(Code::NotFound));
}

#[tokio::test]
async fn a_watch_of_an_unknown_service_reports_it_and_stays_open() {
    let server = Server::start();
    let request = HealthCheckRequest { service: "other.Service".into() };
    let mut watch = HealthClient::new(server.channel().await).watch(request).await.unwrap();
    let first = watch.get_mut().message().await.unwrap().unwrap();
    assert_eq!(first.status(), ServingStatus::ServiceUnknown);
    // The health protocol requires the call to stay open.
    let next = tokio::time::timeout(Duration::from_millis(200), watch.get_mut().message());
    assert!(next.await.is_err());
}

/// A macro, because the two versions of reflection have the same messages as distinct types.
macro_rules! reflection_test {
    ($name:ident, $version:ident) => {
        #[tokio::test]
        async fn $name() {
            use tonic_reflection::pb::$version::ServerReflectionRequest;
            use tonic_reflection::pb::$version::server_reflection_client::ServerReflectionClient;
            use tonic_reflection::pb::$version::server_reflection_request::MessageRequest;
            use tonic_reflection::pb::$version::server_reflection_response::MessageResponse;

            let server = Server::start();
            let mut client = ServerReflectionClient::new(server.channel().await);
            let mut ask = async |question| {
                let request = ServerReflectionRequest {
                    host: String::new(),
                    message_request: Some(question),
                };
                let answers = client.server_reflection_info(tokio_stream::once(request)).await;
                let answer = answers.unwrap().into_inner().message().await.unwrap().unwrap();
                answer.message_response.unwrap()
            };

            let answer = ask(MessageRequest::ListServices(String::new())).await;
            let MessageResponse::ListServicesResponse(list) = answer else { panic!("{answer:?}") };
            for name in [SERVICE, "grpc.health.v1.Health"] {
                assert!(list.service.iter().any(|service| service.name == name), "{list:?}");
            }

            for (symbol, text) in [
                (SERVICE, "Heuristic search on sliding-tile puzzles"),
                ("google.protobuf.Duration", "nanos"),
                ("google.rpc.BadRequest", "field_violations"),
            ] {
                let answer = ask(MessageRequest::FileContainingSymbol(symbol.into())).await;
                let MessageResponse::FileDescriptorResponse(files) = answer else {
                    panic!("{answer:?}")
                };
                let bytes = files.file_descriptor_proto.concat();
                assert!(String::from_utf8_lossy(&bytes).contains(text), "{symbol}");
            }
        }
    };
}

reflection_test!(reflection_v1_shows_comments_and_error_details, v1);
reflection_test!(reflection_v1alpha_shows_comments_and_error_details, v1alpha);
