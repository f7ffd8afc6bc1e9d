//! The gRPC health service. tonic's own ends a `Watch` of an unknown name, which the protocol forbids.

use futures_util::stream::{self, BoxStream, StreamExt};
use tokio::sync::watch;
use tonic::{Request, Response, Status};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse, health_server};

use super::stage::Stage;
use crate::proto::Reason;
use crate::service::{SEARCH_SERVICE, TUTOR_SERVICE};

/// The empty name means the whole server.
const SERVICE_NAMES: [&str; 3] = ["", SEARCH_SERVICE, TUTOR_SERVICE];

pub(crate) struct Health(pub watch::Receiver<Stage>);

pub(crate) fn is_health_path(path: &str) -> bool {
    path.split('/').nth(1) == Some(health_server::SERVICE_NAME)
}

#[tonic::async_trait]
impl health_server::Health for Health {
    type WatchStream = BoxStream<'static, Result<HealthCheckResponse, Status>>;

    async fn check(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>, Status> {
        if !is_known(&request) {
            return Err(Reason::NotFound.status("this server has no such service"));
        }
        Ok(Response::new(response(true, *self.0.borrow())))
    }

    /// Ends when the server closes, or it would keep its connection open for good.
    async fn watch(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let is_known = is_known(&request);
        let changes =
            stream::unfold((self.0.clone(), None), move |(mut stages, last_sent)| async move {
                let is_news = |stage| Some(response(is_known, stage)) != last_sent;
                let stage =
                    stages.wait_for(|&stage| is_news(stage) || stage == Stage::Closing).await;
                let stage = *stage.ok()?;
                let next = response(is_known, stage);
                is_news(stage).then_some((Ok(next), (stages, Some(next))))
            });
        Ok(Response::new(changes.boxed()))
    }
}

fn is_known(request: &Request<HealthCheckRequest>) -> bool {
    SERVICE_NAMES.contains(&request.get_ref().service.as_str())
}

fn response(is_known: bool, stage: Stage) -> HealthCheckResponse {
    let status = match stage {
        _ if !is_known => ServingStatus::ServiceUnknown,
        Stage::Serving => ServingStatus::Serving,
        _ => ServingStatus::NotServing,
    };
    HealthCheckResponse { status: status.into() }
}
