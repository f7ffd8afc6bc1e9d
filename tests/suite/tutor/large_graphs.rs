//! The tutor on graphs with very many edges or very long names. Each response must fit the client's
//! default limit of 4 MiB.

use std::fmt::Write;

use serde_json::json;
use startrace::graph::{Graph, GraphBuilder};
use startrace::proto::solve_request::Problem;
use startrace::proto::{self, GradeTraceRequest, MistakeKind, SolveRequest};
use startrace::search::decimal::Decimal;
use startrace::search::observer::{Limit, Stop};
use startrace::solve::host::{Control, Events, Host, NoHost, Progress};
use startrace::solve::job::SolveError;
use startrace::solve::shared_table::SharedTables;
use startrace::tutor::exercise::{self, Candidates, Conditions, Mismatch, Peers};
use startrace::tutor::path::{self, Verdict};

use super::{bare_steps, problem};
use crate::conformance::no_conditions;
use crate::support::Service;

/// A host that limits work without a clock. A checkpoint comes after about 2,000 moves.
struct CheckpointLimit {
    remaining: usize,
    inner: NoHost,
}

impl Host for CheckpointLimit {
    fn control(&mut self) -> &mut dyn Control {
        self
    }

    fn events(&mut self) -> &mut dyn Events {
        &mut self.inner
    }

    fn tables(&mut self) -> &mut dyn SharedTables {
        &mut self.inner
    }
}

impl Control for CheckpointLimit {
    fn checkpoint(&mut self, _: usize, _: Option<&Progress>) -> Result<(), Stop> {
        self.remaining = self.remaining.checked_sub(1).ok_or(Stop::Limit(Limit::Time))?;
        Ok(())
    }

    fn extend_time(&mut self) {}
}

/// An undirected graph from S to G. Each edge is a source, a target and a label, and costs 1.
fn graph(edges: impl Iterator<Item = [String; 3]>) -> Graph {
    let mut builder = GraphBuilder::new(true);
    edges.for_each(|[source, target, label]| {
        builder.add_edge(&source, &target, Decimal::ONE, &label)
    });
    let [start, goal] = ["S", "G"].map(|name| builder.node(name).unwrap());
    builder.finish(start, &[goal], &[])
}

/// A graph with an edge from S to each leaf. The last leaf is the goal.
fn star(leaves: &[String]) -> Problem {
    let mut text = String::from("digraph {\n");
    leaves.iter().for_each(|leaf| writeln!(text, "S -> {leaf}").unwrap());
    problem(json!({"graph": {"text": text + "}", "start": "S", "goals": [leaves.last()]}}))
}

fn short_names(count: usize) -> Vec<String> {
    Vec::from_iter((0..count).map(|number| format!("n{number:06}")))
}

fn longest_names(count: usize) -> Vec<String> {
    Vec::from_iter(
        short_names(count).iter().map(|name| name.clone() + &"x".repeat((128 << 10) - 7)),
    )
}

#[test]
fn a_path_that_keeps_returning_to_a_node_with_many_edges_is_graded_in_linear_work() {
    const COUNT: usize = 20_000;
    // The path names each leaf: with plain edges, with labelled edges, in the wrong letter case, and
    // with parallel edges to a single leaf.
    for (leaf_count, label, written) in
        [(COUNT, "", "n"), (COUNT, "road", "n"), (COUNT, "", "N"), (1, "", "n")]
    {
        let leaves = (0..COUNT).map(|leaf| format!("n{}", leaf % leaf_count)).chain(["G".into()]);
        let graph = graph(leaves.map(|leaf| ["S".into(), leaf, label.into()]));
        let visits =
            (0..COUNT).flat_map(|leaf| [format!("{written}{}", leaf % leaf_count), "S".into()]);
        let names = Vec::from_iter(visits.chain(["G".into()]));
        let grade =
            path::grade(&graph, &names, &mut CheckpointLimit { remaining: 1000, inner: NoHost })
                .unwrap();
        assert_eq!((grade.verdict, grade.first_wrong_move), (Verdict::Suboptimal, Some(1)));
        assert_eq!(grade.cost, Decimal::whole(names.len() as u32));
    }
}

#[tokio::test]
async fn a_hint_has_the_best_moves_that_fit_and_counts_the_rest() {
    let tutor = Service::start().tutor();
    for (leaves, is_cut) in
        [(short_names(100_000), false), (short_names(250_000), true), (longest_names(40), true)]
    {
        let hint = tutor.hint(&star(&leaves)).await.unwrap();
        assert!(hint.moves[0].optimal() && Some(&hint.moves[0].state) == leaves.last());
        assert_eq!(hint.moves.len() + hint.omitted_move_count as usize, leaves.len());
        assert_eq!(hint.omitted_move_count > 0, is_cut);
    }
}

#[tokio::test]
async fn a_mistake_says_when_more_nodes_would_have_been_right() {
    let tutor = Service::start().tutor();
    for (leaves, listed) in
        [(short_names(100), 100), (short_names(101), 100), (longest_names(40), 3)]
    {
        let request = GradeTraceRequest {
            problem: Some(star(&leaves).into()),
            steps: bare_steps(&["S", "S"]),
            events_after: Some(0),
            ..Default::default()
        };
        let mistake = tutor.grade_trace(request).await.unwrap().mistake.unwrap();
        assert_eq!(mistake.kind(), MistakeKind::AlreadyClosed);
        assert_eq!(
            (mistake.expected.len(), mistake.expected_truncated),
            (listed, listed < leaves.len())
        );
    }
}

#[tokio::test]
async fn a_trace_is_complete_when_a_goal_is_anywhere_in_a_large_tie() {
    let tutor = Service::start().tutor();
    let strategy =
        proto::Strategy { algorithm: proto::Algorithm::UniformCost.into(), ..Default::default() };
    let problem = Some(star(&short_names(1000)));
    let search = SolveRequest { problem, strategy: Some(strategy), ..Default::default() };
    assert!(tutor.grade_steps(&search, bare_steps(&["S"])).await.unwrap().correct());
}

#[tokio::test]
async fn a_grade_omits_the_parsed_steps_if_they_do_not_fit() {
    let tutor = Service::start().tutor();
    for (leaves, is_omitted) in [(longest_names(20), false), (longest_names(40), true)] {
        let (problem, text) = (Some(star(&leaves).into()), format!("S\n{}", leaves.join("\n")));
        let request = GradeTraceRequest { problem, text, ..Default::default() };
        let grade = tutor.grade_trace(request).await.unwrap();
        assert_eq!(
            (grade.correct(), grade.steps_omitted, grade.steps.is_empty()),
            (true, is_omitted, is_omitted)
        );
    }
}

#[tokio::test]
async fn an_explanation_does_not_repeat_the_spaces_after_a_name() {
    let tutor = Service::start().tutor();
    let edges = ["New York", "G"].map(|target| json!({"source": "S", "target": target}));
    let graph = problem(json!({"graph": {"edges": edges, "start": "S", "goals": ["G"]}}));
    let spaces = " ".repeat(1 << 20);
    let moves = [&["New", "York"][..], &[spaces.as_str(); 5]].concat();
    let grade = tutor.grade_path(&graph, &moves).await.unwrap();
    assert!(grade.explanation.contains("Move 1 (New York)"));
}

/// Candidate exercises that are chains with these numbers of edges, offered from the last.
struct Chains(Vec<usize>);

impl Candidates for Chains {
    type Domain = Graph;
    type Peers = Self;

    fn next(&mut self, _: Option<Mismatch>, _: &mut dyn Host) -> Result<Graph, SolveError> {
        let length = self.0.pop().unwrap();
        let name = |node| match node {
            0 => "S".into(),
            _ if node == length => "G".into(),
            _ => format!("n{node}"),
        };
        Ok(graph((0..length).map(|node| [name(node), name(node + 1), String::new()])))
    }

    fn work(&self) -> u64 {
        0
    }

    fn peers(self, _: &Graph, _: &mut dyn Host) -> Result<Self, SolveError> {
        Ok(self)
    }
}

/// A chain has no peers, so there is no class set.
impl Peers for Chains {
    type Domain = Graph;

    fn draw(&self, _: usize, _: u64, _: &mut dyn Host) -> Result<Option<Graph>, SolveError> {
        Ok(None)
    }

    fn work(&self) -> u64 {
        0
    }

    fn fingerprint(chain: &Graph) -> u64 {
        chain.edges.len() as u64
    }
}

#[test]
fn an_exercise_has_no_path_that_is_too_long_to_hand_in() {
    let conditions = Conditions { min_expansions: 500_001, ..no_conditions(0) };
    let chains = |_: &_| Ok(Chains(vec![500_001, 1_000_001]));
    let (_, key) = exercise::generate(&conditions, chains, &mut NoHost).unwrap();
    assert_eq!(key.report.path.unwrap().len(), 500_001);
}
