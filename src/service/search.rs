//! `SearchService`.

use tonic::{Request, Response, Status};

use super::many::ManyPlan;
use super::plan::Plan;
use super::request::strategy;
use super::runner::stream::{self, ResponseSender, ResponseStream};
use super::runner::{Call, Worker};
use super::{Service, domain};
use crate::proto::search_service_server::SearchService;
use crate::proto::solve_response::Update;
use crate::proto::{self, Algorithm, FindPathRequest, FindPathResponse, SolveRequest, Strategy};
use crate::solve::host::Host;

#[tonic::async_trait]
impl SearchService for Service {
    type SolveStream = ResponseStream;
    type SolveManyStream = ResponseStream;

    async fn solve(
        &self,
        request: Request<SolveRequest>,
    ) -> Result<Response<ResponseStream>, Status> {
        let (plan, call) = self.prepare("Solve", request).await?;
        let (responses, queue) = ResponseSender::new(Update::Started(plan.started()));
        let buffer_bytes = plan.message_bytes.map_or(0, stream::buffer_bytes);
        let call = Call { responses: Some(responses), buffer_bytes, ..call };
        let running = self.runner.spawn(call, move |worker| {
            let result = Update::Result(plan.run(worker)?);
            Ok(worker.responses.take().expect("the call has a stream").finish(Some(result)))
        });
        Ok(Response::new(ResponseStream::new(queue, running)))
    }

    async fn find_path(
        &self,
        request: Request<FindPathRequest>,
    ) -> Result<Response<FindPathResponse>, Status> {
        let strategy =
            Some(Strategy { algorithm: Algorithm::Fastest.into(), ..Strategy::default() });
        let request = request.map(|FindPathRequest { problem, limits }| SolveRequest {
            problem: problem.map(Into::into),
            strategy,
            limits,
            ..SolveRequest::default()
        });
        let (plan, mut call) = self.prepare("FindPath", request).await?;
        // Handing a job of microseconds to a worker would take longer than doing it.
        let instant = plan.run_instantly(call.language);
        let result = match instant.inspect(|it| call.record.note_outcome(it.outcome())) {
            Some(result) => result,
            None => self.runner.spawn(call, move |worker| plan.run(worker)).await?,
        };
        Ok(Response::new(FindPathResponse { result: Some(result) }))
    }

    async fn solve_many(
        &self,
        request: Request<proto::SolveManyRequest>,
    ) -> Result<Response<ResponseStream>, Status> {
        let time_cap = self.runner.settings.time_cap;
        let check = move |request, host: &mut dyn Host| {
            ManyPlan::new(request, time_cap, host).map(|it| (it.series.adapter().summary(), it))
        };
        let (mut plan, call) = self.admit("SolveMany", request, check).await?;
        let (responses, queue) = ResponseSender::for_results();
        let (max_time, buffer_bytes) = (plan.max_time, stream::buffer_bytes(0));
        let call = Call { responses: Some(responses), max_time, buffer_bytes, ..call };
        let running = self.runner.spawn(call, move |worker| {
            plan.run(worker)?;
            Ok(worker.responses.take().expect("the call has a stream").finish(None))
        });
        Ok(Response::new(ResponseStream::new(queue, running)))
    }

    async fn describe(
        &self,
        request: Request<proto::DescribeRequest>,
    ) -> Result<Response<proto::DescribeResponse>, Status> {
        let check = |request: proto::DescribeRequest, host: &mut dyn Host| {
            let domain = domain::read(request.problem, host)?;
            let strategy = domain.adapter().saved_strategy()?;
            Ok((domain.adapter().summary(), (domain, strategy)))
        };
        let ((domain, strategy), call) = self.admit("Describe", request, check).await?;
        let describe = move |worker: &mut Worker| {
            let (adapter, mut started) = (domain.adapter(), proto::Started::default());
            worker.control().checkpoint(adapter.written_bytes(), None)?;
            adapter.announce(&mut started);
            let proto::Started { graph_summary, grid_summary, .. } = started;
            let problem = Some(adapter.write().into());
            Ok(proto::DescribeResponse { problem, strategy, graph_summary, grid_summary })
        };
        self.runner.answer(call, describe).await.map(Response::new)
    }

    async fn list_options(
        &self,
        _request: Request<proto::ListOptionsRequest>,
    ) -> Result<Response<proto::ListOptionsResponse>, Status> {
        Ok(Response::new(proto::ListOptionsResponse {
            algorithms: strategy::list_options(),
            repeat_checks: strategy::list_repeat_checks(),
            heuristics: domain::list_heuristic_options(),
        }))
    }

    async fn list_states(
        &self,
        request: Request<proto::ListStatesRequest>,
    ) -> Result<Response<proto::ListStatesResponse>, Status> {
        let (list, call) = self.admit("ListStates", request, domain::read_listing).await?;
        self.runner.answer(call, move |worker| Ok(list(worker)?)).await.map(Response::new)
    }

    async fn compare_heuristics(
        &self,
        request: Request<proto::CompareHeuristicsRequest>,
    ) -> Result<Response<proto::CompareHeuristicsResponse>, Status> {
        let (compare, call) =
            self.admit("CompareHeuristics", request, domain::read_comparison).await?;
        self.runner.answer(call, move |worker| Ok(compare(worker)?)).await.map(Response::new)
    }
}

impl Service {
    async fn prepare(
        &self,
        rpc: &'static str,
        request: Request<SolveRequest>,
    ) -> Result<(Plan, Call), Status> {
        let time_cap = self.runner.settings.time_cap;
        let check = move |request, host: &mut dyn Host| {
            Plan::new(request, time_cap, host).map(|it| (it.domain.adapter().summary(), it))
        };
        let (plan, call) = self.admit(rpc, request, check).await?;
        let call = Call {
            deadline: call
                .deadline
                .map(|it| if plan.job.is_anytime() { it.just_inside() } else { it }),
            max_time: plan.max_time,
            ..call
        };
        Ok((plan, call))
    }
}
