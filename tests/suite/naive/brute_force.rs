//! A problem's moves, estimates and true distances, for tests that work out an answer by brute
//! force.

use std::collections::HashMap;

use startrace::proto::SolveRequest;
use startrace::proto::solve_request::Problem;

use super::{domain, float, true_cost};

pub struct BruteForce(SolveRequest);

#[derive(Clone)]
pub struct Successor {
    /// The name of the move.
    pub name: String,
    pub state: String,
    pub cost: f64,
}

impl BruteForce {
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

    pub fn moves(&self, state: &str) -> Vec<Successor> {
        let moves = domain(&self.0).moves(state).into_iter();
        moves
            .map(|step| Successor { name: step.name, state: step.target, cost: float(step.cost) })
            .collect()
    }

    /// For a directed graph, the distance to a goal of each node that has a path. The edges are
    /// relaxed until nothing changes.
    pub fn distances(&self) -> HashMap<String, f64> {
        let Some(Problem::Graph(graph)) = &self.0.problem else {
            panic!("the problem is not a graph")
        };
        assert!(!graph.undirected);
        let mut distances: HashMap<_, _> =
            graph.goals.iter().map(|goal| (goal.clone(), 0.0)).collect();
        loop {
            let before = distances.clone();
            for edge in graph.edges.iter().filter(|edge| before.contains_key(&edge.target)) {
                let through = add(edge.cost.unwrap_or(1.0), before[&edge.target]);
                distances
                    .entry(edge.source.clone())
                    .and_modify(|distance| *distance = distance.min(through))
                    .or_insert(through);
            }
            if distances == before {
                return distances;
            }
        }
    }

    /// The cost of the cheapest path from this state to a goal, if there is one.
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

/// A sum of decimals, without floating-point error.
pub fn add(left: f64, right: f64) -> f64 {
    float(super::exact(left) + super::exact(right))
}
