//! `SearchService`.

use tonic::{Request, Response, Status};

use super::runner::stream::{self, Outlet, ResponseStream};
use super::runner::{Call, panicked};
use super::{Service, request, response};
use crate::proto::search_service_server::SearchService;
use crate::proto::solve_response::Update;
use crate::proto::{SolveRequest, solve_request};

#[tonic::async_trait]
impl SearchService for Service {
    type SolveStream = ResponseStream;

    async fn solve(
        &self,
        request: Request<SolveRequest>,
    ) -> Result<Response<ResponseStream>, Status> {
        let (request, time_cap) = (request.into_inner(), self.runner.settings.time_cap);
        let plan = if matches!(request.problem, Some(solve_request::Problem::Graph(_))) {
            let plan = tokio::task::spawn_blocking(move || request::plan(request, time_cap));
            plan.await.map_err(|error| panicked(&error))?
        } else {
            request::plan(request, time_cap)
        }?;
        let (outlet, queue) = Outlet::new(Update::Started(response::started(&plan)));
        let call = Call {
            rpc: "Solve",
            problem: plan.job.task.summary(),
            max_time: plan.max_time,
            outlet: Some(outlet),
            buffer_bytes: stream::buffer_bytes(plan.event_bytes),
        };
        let running = self.runner.spawn(call, move |worker| {
            let result = Update::Result(worker.solve(&plan.job)?);
            Ok(worker.outlet.take().expect("the call has a stream").finish(result))
        });
        Ok(Response::new(ResponseStream::new(queue, running)))
    }
}
