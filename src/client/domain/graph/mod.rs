//! Weighted graphs.

mod charset;
mod reading;

use super::{Domain, Variant, goal_list};
use crate::client::exit::Failure;
use crate::client::export::spreadsheet;
use crate::client::flags::{ExerciseFlags, HeuristicName, KindName, ProblemFlags, refuse, set};
use crate::client::input;
use crate::client::language::tr;
use crate::client::output::Screen;
use crate::proto::{
    Algorithm, Distance, Graph, GraphExercise, GraphSummary, HeuristicOptions, Started,
};
use crate::proto::{generate_exercise_request::Kind, solve_request::Problem};
use crate::render::text::escape;
use crate::text::message;

pub(crate) fn apply(flags: &ProblemFlags, mut graph: Graph) -> Result<Problem, Failure> {
    flags.allow_only(
        KindName::Graph,
        &[
            "--graph",
            "--all-goals",
            "--format",
            "--estimates",
            "--positions",
            "--distance",
            "--undirected",
            "second-goal",
        ],
    )?;
    if let Some(path) = &flags.graph {
        graph.text = flags.reader.required_with_charset(
            path,
            message!("content-edges"),
            charset::declared,
        )?;
    }
    // A distance that is named makes the server refuse a node that has no position.
    for (path, content, distance) in [
        (&flags.estimates, message!("content-estimates"), Distance::Unspecified),
        (&flags.positions, message!("content-positions"), Distance::Euclidean),
    ] {
        let Some(path) = path else { continue };
        graph.node_text = flags.reader.required(path, content)?;
        graph.heuristic.clear();
        graph.nodes.clear();
        graph.set_distance(distance);
    }
    set(&mut graph.format, flags.format);
    set(&mut graph.distance, flags.distance);
    set(&mut graph.start, flags.start.as_ref());
    set(&mut graph.goals, Some(flags.goal.clone()).filter(|goals| !goals.is_empty()));
    set(&mut graph.all_goals, flags.all_goals);
    set(&mut graph.undirected, flags.undirected);
    set(
        &mut graph.directed,
        flags.undirected.map(|undirected| !undirected && !graph.text.is_empty()),
    );
    Ok(Problem::Graph(graph))
}

/// Names the file, or the missing flag, in a refusal of one of a graph's fields.
pub(crate) fn locate(mut failure: Failure, flags: &ProblemFlags) -> Failure {
    let node_file = flags.estimates.as_deref().or(flags.positions.as_deref());
    failure = input::locate(failure, "graph.node_text", node_file);
    failure = input::locate(failure, "graph.distance", flags.positions.as_deref());
    if flags.format.is_some() {
        failure = failure.blame_flag("graph.format", "--format");
    }
    let Some(path) = flags.graph.as_deref() else { return failure };
    let has_goal = !flags.goal.is_empty();
    for (field, key, has_flag) in
        [("graph.start", "start", flags.start.is_some()), ("graph.goals", "goal", has_goal)]
    {
        if !has_flag {
            failure = failure.reword_any(|error| {
                let is_missing = error.field == field && error.is_missing;
                is_missing.then(|| message!("graph-names-none", path = input::name(path), key))
            });
            failure = input::locate(failure, field, Some(path));
        }
    }
    input::locate(failure, "graph.text", Some(path))
}

pub(crate) fn exercise(flags: &ExerciseFlags, mut graph: GraphExercise) -> Result<Kind, Failure> {
    flags.allow_only(KindName::Graph, &["--nodes", "--edges", "--undirected", "--directed"])?;
    set(&mut graph.node_count, flags.nodes);
    set(&mut graph.edge_count, flags.edges);
    set(&mut graph.undirected, flags.undirected.or(flags.directed.then_some(false)));
    Ok(Kind::Graph(graph))
}

impl Domain for Graph {
    fn heading(&self, started: &Started, screen: Screen) -> String {
        // A search sends no summary of a graph that came as lists.
        let summary = started.graph_summary.clone().unwrap_or_else(|| GraphSummary {
            edge_count: Some(self.edges.len() as i32),
            undirected: self.undirected,
            start: self.start.clone(),
            goals: self.goals.clone(),
            ..GraphSummary::default()
        });
        let edges =
            tr!("graph-edges", count = summary.edge_count(), undirected = summary.undirected);
        let mut text = screen.labelled(&tr!("label-graph"), &edges);
        let goals = goal_list(&summary.goals, summary.goal_count(), summary.all_goals);
        // A graph that is only described may have no start or goal.
        for (label, value) in [(tr!("label-start"), summary.start), (tr!("label-goal"), goals)] {
            if !value.is_empty() {
                text += &screen.labelled(&label, &value);
            }
        }
        text + &self.reading(started, screen)
    }

    fn reading(&self, started: &Started, screen: Screen) -> String {
        reading::lines(self, started.graph_summary.as_ref(), screen)
    }

    fn may_name_strategy(&self) -> bool {
        self.text.contains("strategy")
    }

    fn heuristic(&self, _: &Started) -> Option<String> {
        None
    }

    fn has_costs(&self) -> bool {
        true
    }

    fn state_width(&self, started: &Started) -> usize {
        let names = self.edges.iter().flat_map(|edge| [&edge.source, &edge.target]);
        match &started.graph_summary {
            Some(summary) => u8::try_from(summary.name_width()).unwrap_or(0).into(),
            None => crate::text::usual_width(names.map(|name| escape(name))),
        }
    }

    fn csv_format(&self) -> fn(&str) -> String {
        spreadsheet::text
    }

    fn algorithms(&self) -> &'static [Algorithm] {
        use Algorithm::{AStar, BreadthFirst, DepthFirst, Greedy, IdaStar, UniformCost};
        &[BreadthFirst, DepthFirst, UniformCost, Greedy, AStar, IdaStar]
    }

    fn variants(
        &self,
        asked: &[HeuristicName],
        _: &[HeuristicOptions],
    ) -> Result<Vec<Variant>, Failure> {
        refuse(KindName::Graph.noun(), &[("--heuristics", !asked.is_empty())]).map(|()| Vec::new())
    }
}
