//! From a job to the concrete types that run it.

use super::bound::Bound;
use super::host::{Host, Progress};
use super::reporter::Reporter;
use super::strategy::Algorithm;
use super::task::Task;
use super::{Abandoned, Job, Report, reason};
use crate::graph::{Graph, GraphProblem};
use crate::puzzle::Puzzle;
use crate::puzzle::heuristic::Heuristic;
use crate::puzzle::packed::{self, PackedPuzzle};
use crate::puzzle::wide::WidePuzzle;
use crate::search::best_first;
use crate::search::observer::Snapshot;
use crate::search::priority::{Formula, Priority};
use crate::search::problem::Problem;
use crate::search::tables::{BucketTables, HeapTables, Tables};

pub fn run(job: &Job, host: &mut dyn Host) -> Result<Report, Abandoned> {
    let mut report = match &job.task {
        Task::Puzzle(puzzle) if !puzzle.start.can_reach(&puzzle.goal) => {
            return Ok(Report { reason: reason::wrong_parity(puzzle), ..Report::default() });
        }
        Task::Puzzle(puzzle) => search_puzzle(puzzle, job, host)?,
        Task::Graph(graph) => search_graph(graph, job, host)?,
    };
    report.reason = match (&report.path, report.limit) {
        (_, Some(limit)) => reason::limit_reached(job, limit),
        (None, None) => reason::NO_ROUTE.to_owned(),
        (Some(_), None) => String::new(),
    };
    Ok(report)
}

fn search_puzzle(puzzle: &Puzzle, job: &Job, host: &mut dyn Host) -> Result<Report, Abandoned> {
    let algorithm = job.strategy.algorithm;
    let puzzle = &if algorithm.uses_estimates() {
        puzzle.clone()
    } else {
        puzzle.with_heuristic(Heuristic::Zero)
    };
    let mut priority = job.strategy.priority();
    if algorithm == Algorithm::BreadthFirst {
        // With equal costs this is the same order, and it shows that the path is shortest.
        priority.formula = Formula::G_ALONE;
    }
    let search = Search { job, host, priority, bound: Bound::of_puzzle(puzzle, priority.formula) };
    match puzzle.start.shape.cells() {
        cells if cells <= packed::MOST_CELLS => {
            let problem = PackedPuzzle::new(puzzle);
            if priority == Priority::PLAIN_A_STAR {
                search.best_first(&problem, BucketTables::new(&problem))
            } else {
                search.general(&problem)
            }
        }
        ..=256 => search.general(&WidePuzzle::<u8>::new(puzzle)),
        _ => search.general(&WidePuzzle::<u16>::new(puzzle)),
    }
}

fn search_graph(graph: &Graph, job: &Job, host: &mut dyn Host) -> Result<Report, Abandoned> {
    let problem = GraphProblem {
        graph,
        use_estimates: job.strategy.algorithm.uses_estimates(),
        depth_as_cost: job.strategy.depth_as_cost,
    };
    let priority = job.strategy.priority();
    // A graph's own estimates are not trusted, so the bound is the true cost.
    match graph.distances(|| host.checkpoint(&Progress::default())) {
        Ok(distances) => {
            let bound = Bound::Fixed(distances[graph.start as usize]);
            Search { job, host, priority, bound }.general(&problem)
        }
        Err(stop) => Reporter::new(&problem, host, job.watch, priority.formula, Bound::Fixed(None))
            .finish((Err(stop), Snapshot::default())),
    }
}

/// All that a search needs but its problem.
struct Search<'a> {
    job: &'a Job,
    host: &'a mut dyn Host,
    priority: Priority,
    bound: Bound,
}

impl Search<'_> {
    fn general<P: Problem>(self, problem: &P) -> Result<Report, Abandoned> {
        let tables = HeapTables::new(problem, self.priority);
        self.best_first(problem, tables)
    }

    fn best_first<P: Problem>(
        self,
        problem: &P,
        mut tables: impl Tables<P>,
    ) -> Result<Report, Abandoned> {
        let Self { job, host, bound, .. } = self;
        let formula = job.strategy.priority().formula;
        let mut reporter = Reporter::new(problem, host, job.watch, formula, bound);
        let (rules, most) = (job.strategy.rules(), job.max_expansions.unwrap_or(u64::MAX));
        let end = best_first::search(problem, &mut tables, rules, most, &mut reporter);
        reporter.finish(end)
    }
}
