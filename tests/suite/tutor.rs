//! TutorService, with the naive procedure as the judge.

mod admission;
mod answers;
mod audit;
mod class_sets;
mod conventions;
mod events;
pub mod exercise;
mod forms;
mod hint;
mod language;
mod large;
mod mistakes;
mod moves;
mod path;
mod refusals;
mod score;
mod trace;

use fastrand::Rng;
use serde_json::{Value, from_value};
use startrace::proto::solve_request::Problem;
use startrace::proto::tutor_service_client::TutorServiceClient;
use startrace::proto::{
    AuditHeuristicRequest, AuditHeuristicResponse, GenerateExerciseResponse, GetHintRequest,
    GetHintResponse, GradePathRequest, GradePathResponse, GradeTraceRequest, GradeTraceResponse,
    Node, SolveRequest, TraceStep,
};
use startrace::puzzle::board::Shape;
use tonic::transport::Channel;
use tonic::{Response, Status};

use crate::random;
use crate::support::{Server, request};

#[derive(Clone)]
pub struct Tutor(TutorServiceClient<Channel>);

impl Tutor {
    pub async fn of(server: &Server) -> Self {
        Self(TutorServiceClient::new(server.channel().await))
    }

    async fn grade(
        &self,
        search: &SolveRequest,
        steps: Vec<TraceStep>,
    ) -> Result<GradeTraceResponse, Status> {
        let problem = search.problem.clone().map(Into::into);
        let request =
            GradeTraceRequest { problem, strategy: search.strategy, steps, ..Default::default() };
        self.0.clone().grade_trace(request).await.map(Response::into_inner)
    }

    async fn path(
        &self,
        problem: &Problem,
        moves: &[impl ToString],
    ) -> Result<GradePathResponse, Status> {
        let moves = moves.iter().map(ToString::to_string).collect();
        let request = GradePathRequest { problem: Some(problem.clone().into()), moves };
        self.0.clone().grade_path(request).await.map(Response::into_inner)
    }

    pub async fn hint(&self, problem: &Problem) -> Result<GetHintResponse, Status> {
        let request = GetHintRequest { problem: Some(problem.clone().into()) };
        self.0.clone().get_hint(request).await.map(Response::into_inner)
    }

    pub async fn audit(&self, problem: &Problem) -> Result<AuditHeuristicResponse, Status> {
        let request = AuditHeuristicRequest { problem: Some(problem.clone().into()) };
        self.0.clone().audit_heuristic(request).await.map(Response::into_inner)
    }

    async fn exercise(&self, json: &Value) -> Result<GenerateExerciseResponse, Status> {
        let request: startrace::proto::GenerateExerciseRequest = from_value(json.clone()).unwrap();
        self.0.clone().generate_exercise(request).await.map(Response::into_inner)
    }
}

pub fn problem(json: Value) -> Problem {
    request(json).problem.unwrap()
}

/// A graph, or a board a few moves from its goal.
pub fn small_problem(random: &mut Rng) -> Problem {
    if random.u8(..3) > 0 {
        return Problem::Graph(random::graph(random));
    }
    let shape = Shape { width: random.usize(2..=4), height: random.usize(2..=3) };
    let walk = random.usize(..10);
    Problem::Puzzle(random::puzzle(random, shape, walk))
}

fn bare_steps(states: &[impl ToString]) -> Vec<TraceStep> {
    let step = |state: String| TraceStep { state, ..TraceStep::default() };
    states.iter().map(ToString::to_string).map(step).collect()
}

fn steps_with_values(nodes: &[Node]) -> Vec<TraceStep> {
    nodes
        .iter()
        .cloned()
        .map(|Node { state, g, h, f, .. }| TraceStep { state, g, h, f, ..Default::default() })
        .collect()
}
