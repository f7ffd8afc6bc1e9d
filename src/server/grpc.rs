//! The API over gRPC and gRPC-Web.

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use http::{Method, StatusCode};
use tonic::server::NamedService;
use tonic::service::Routes;

use super::media_type::GRPC_TYPES;
use super::reply;
use crate::proto::search_service_server::SearchServiceServer;
use crate::proto::tutor_service_server::TutorServiceServer;
use crate::service::{MAX_REQUEST_BYTES, Service, deliver};

/// For health checks, where the empty name means the whole server.
pub const SERVICE_NAMES: [&str; 3] =
    ["", SearchServiceServer::<Service>::NAME, TutorServiceServer::<Service>::NAME];

pub fn api(service: &Service) -> Router {
    let search =
        SearchServiceServer::new(service.clone()).max_decoding_message_size(MAX_REQUEST_BYTES);
    let tutor =
        TutorServiceServer::new(service.clone()).max_decoding_message_size(MAX_REQUEST_BYTES);
    router(Routes::new(search).add_service(tutor))
        .route_layer(from_fn_with_state(service.clone(), receive))
}

/// With no fallback, so that it can be merged.
pub fn router(routes: Routes) -> Router {
    routes.into_axum_router().reset_fallback()
}

async fn receive(State(service): State<Service>, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    match service.receive_grpc(parts.uri.path(), &mut parts.headers, body).await {
        Ok((bytes, lease)) => {
            parts.extensions.insert(lease.clone());
            deliver(next.run(Request::from_parts(parts, Body::from(bytes))).await, lease).await
        }
        Err(status) => reply::refuse(&service, &parts, status),
    }
}

/// tonic runs any POST, and a browser lets any page send one as `text/plain`.
pub async fn only_grpc(request: Request, next: Next) -> Response {
    let (parts, body) = request.into_parts();
    if parts.method != Method::POST {
        return (StatusCode::METHOD_NOT_ALLOWED, [(http::header::ALLOW, "POST")]).into_response();
    }
    let media_type = reply::content_type(&parts).trim_end_matches("+proto");
    if !GRPC_TYPES.contains(&media_type) {
        let message = "this path takes gRPC or gRPC-Web; JSON goes to /v1/solve and the like\n";
        return (StatusCode::UNSUPPORTED_MEDIA_TYPE, message).into_response();
    }
    next.run(Request::from_parts(parts, body)).await
}
