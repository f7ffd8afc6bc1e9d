//! A problem's moves and estimates, for tests that work out an answer by brute force.

use std::collections::HashMap;

use startrace::proto::SolveRequest;
use startrace::proto::solve_request::Problem;

use super::{domain, float, true_cost};

pub struct Survey(SolveRequest);

impl Survey {
    pub fn new(problem: &Problem) -> Self {
        Self(SolveRequest { problem: Some(problem.clone()), ..SolveRequest::default() })
    }

    pub fn start(&self) -> String {
        domain(&self.0).start()
    }

    pub fn is_goal(&self, state: &str) -> bool {
        domain(&self.0).is_goal(state)
    }

    pub fn estimate(&self, state: &str) -> f64 {
        float(domain(&self.0).estimate(state))
    }

    /// Each move's name, target and cost.
    pub fn moves(&self, state: &str) -> Vec<(String, String, f64)> {
        let moves = domain(&self.0).moves(state).into_iter();
        moves.map(|step| (step.name, step.target, float(step.cost))).collect()
    }

    /// Of each node of a graph that has a path, by relaxing its edges until nothing changes.
    pub fn distances(&self) -> HashMap<String, f64> {
        let Some(Problem::Graph(graph)) = &self.0.problem else { panic!("it is no graph") };
        assert!(!graph.undirected);
        let mut distances: HashMap<_, _> = graph.goals.iter().map(|it| (it.clone(), 0.0)).collect();
        loop {
            let before = distances.clone();
            for edge in graph.edges.iter().filter(|edge| before.contains_key(&edge.target)) {
                let through = add(edge.cost.unwrap_or(1.0), before[&edge.target]);
                distances
                    .entry(edge.source.clone())
                    .and_modify(|it| *it = it.min(through))
                    .or_insert(through);
            }
            if distances == before {
                return distances;
            }
        }
    }

    pub fn distance(&self, state: &str) -> Option<f64> {
        let mut request = self.0.clone();
        match request.problem.as_mut().unwrap() {
            Problem::Puzzle(puzzle) => puzzle.start = state.into(),
            Problem::Graph(graph) => graph.start = state.into(),
            Problem::Grid(grid) => grid.start = state.into(),
        }
        true_cost(&request)
    }
}

/// A sum of decimals, without float noise.
pub fn add(left: f64, right: f64) -> f64 {
    float(super::exact(left) + super::exact(right))
}
