//! Which paths lead where.

use axum::Router;
use tonic::service::Routes;
use tonic_reflection::server::{Builder, Error};

use crate::proto::search_service_server::SearchServiceServer;
use crate::service::{MOST_REQUEST_BYTES, Service};

pub fn api(service: Service) -> Routes {
    Routes::new(SearchServiceServer::new(service).max_decoding_message_size(MOST_REQUEST_BYTES))
}

pub async fn router(service: Service) -> Result<Router, Error> {
    let (health, health_service) = tonic_health::server::health_reporter();
    health.set_serving::<SearchServiceServer<Service>>().await;
    // grpcurl asks for v1, and Python for v1alpha.
    let routes = api(service)
        .add_service(health_service)
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?);
    Ok(routes.into_axum_router())
}

fn reflection() -> Builder<'static> {
    Builder::configure()
        .register_encoded_file_descriptor_set(crate::proto::DESCRIPTORS)
        .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        // With these, grpcurl can print the details of a refusal.
        .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
}
