//! Chooses the algorithm and the tables for one search, and runs it.

use super::bound::LowerBound;
use super::domain::{Domain, Visitor};
use super::host::Host;
use super::job::{Job, Report, SolveError};
use super::reporter::Reporter;
use super::strategy::Algorithm;
use crate::search::best_first;
use crate::search::decimal::Decimal;
use crate::search::ida_star::{self, SubtreeCounter};
use crate::search::observer::{Limit, Stop};
use crate::search::priority::{Formula, Priority, TieBreak};
use crate::search::problem::Problem;
use crate::search::rules::{Depth, RepeatCheck};
use crate::search::tables::{
    BucketTables, HeapTables, LargeG, PackedProblem, SmallG, StackTables, Tables, TreeTables,
};

/// Runs the job's strategy once. `bound` is what is known of the optimal cost beforehand.
pub(crate) fn search<D: Domain>(
    domain: &D,
    job: &Job,
    bound: LowerBound,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    let mut priority = job.strategy.priority();
    if job.strategy.algorithm == Algorithm::BreadthFirst && D::HAS_UNIT_COSTS {
        // With unit costs, ordering by g is breadth-first, and it also yields a lower bound.
        priority.formula = Formula::G_ALONE;
    }
    let is_g_the_cost = D::HAS_UNIT_COSTS || !job.strategy.depth_as_cost;
    let rules = job.strategy.rules();
    let bound_order = match rules.depth {
        // Each pass shows that no path is within its limit.
        Depth::Rising if D::HAS_UNIT_COSTS && rules.repeat_check.tries_every_path() => {
            Formula::G_ALONE
        }
        _ if is_g_the_cost => priority.formula,
        _ => Formula::NONE,
    };
    let stopped = |limit| never_began(job, Some(limit), Some(bound.cost));
    match domain.visit(
        job.strategy.measures(),
        host,
        SearchVisitor { job, priority, bound, bound_order },
    ) {
        Ok(report) => report,
        Err(SolveError::Stopped(Stop::Limit(limit))) => Ok(stopped(limit)),
        Err(SolveError::Stopped(stop)) => Err(stop),
        Err(SolveError::OutOfReach(reason)) => {
            Ok(Report { reason: Some(reason), ..stopped(Limit::Memory) })
        }
    }
}

/// The report of a job that ended before its search began.
pub(crate) fn never_began(job: &Job, limit: Option<Limit>, lower_bound: Option<Decimal>) -> Report {
    Report {
        limit,
        lower_bound,
        short_of_resume_point: job.watch.is_before_resume_point(0),
        ..Report::default()
    }
}

/// Runs a search on whichever [`Problem`] type the domain supplies.
struct SearchVisitor<'a> {
    job: &'a Job,
    priority: Priority,
    bound: LowerBound,
    /// The formula that determines how the search's f raises `bound`.
    bound_order: Formula,
}

impl<S> Visitor<S> for SearchVisitor<'_> {
    type Output = Result<Report, Stop>;

    fn visit<P: Problem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        host: &mut dyn Host,
    ) -> Self::Output {
        self.visit_with_tables(
            problem,
            convert,
            |priority| HeapTables::new(problem, priority),
            host,
        )
    }

    fn visit_with_tables<P: Problem, T: Tables<P>>(
        self,
        problem: &P,
        _: &dyn Fn(&S) -> P::State,
        tables: impl FnOnce(Priority) -> T,
        host: &mut dyn Host,
    ) -> Self::Output {
        let priority = self.priority;
        let check = self.job.strategy.rules().repeat_check;
        if self.job.strategy.algorithm == Algorithm::IdaStar {
            self.ida_star(problem, || None, host)
        } else if check == RepeatCheck::OpenAndClosed {
            self.best_first(problem, tables(priority), host)
        } else if check.tries_every_path() && priority.tie_break == TieBreak::LatestSiblings {
            self.best_first(problem, StackTables::new(problem, check), host)
        } else {
            self.best_first(problem, TreeTables::new(problem, priority, check), host)
        }
    }

    fn visit_packed<P: PackedProblem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        make_counter: &dyn Fn() -> Option<Box<dyn SubtreeCounter<P>>>,
        host: &mut dyn Host,
    ) -> Self::Output {
        let priority = self.priority;
        let rules = self.job.strategy.rules();
        if self.job.strategy.algorithm == Algorithm::IdaStar {
            self.ida_star(problem, make_counter, host)
        } else if rules.repeat_check != RepeatCheck::OpenAndClosed
            || priority.tie_break == TieBreak::Alphabetical
        {
            self.visit(problem, convert, host)
        } else if SmallG::suits(priority.formula, rules.reopen) {
            self.best_first(problem, BucketTables::<P, SmallG>::new(problem, priority), host)
        } else {
            self.best_first(problem, BucketTables::<P, LargeG>::new(problem, priority), host)
        }
    }
}

impl SearchVisitor<'_> {
    fn best_first<P: Problem>(
        &self,
        problem: &P,
        mut tables: impl Tables<P>,
        host: &mut dyn Host,
    ) -> Result<Report, Stop> {
        let rules = self.job.strategy.rules();
        let mut reporter = self.reporter(problem, host);
        let outcome =
            best_first::search(problem, &mut tables, rules, self.max_expansions(), &mut reporter);
        reporter.finish(outcome)
    }

    fn ida_star<P: Problem>(
        &self,
        problem: &P,
        make_counter: impl FnOnce() -> Option<Box<dyn SubtreeCounter<P>>>,
        host: &mut dyn Host,
    ) -> Result<Report, Stop> {
        let settings = self.job.strategy.ida_star(self.bound.is_consistent);
        let mut reporter = self.reporter(problem, host);
        let outcome =
            ida_star::search(problem, settings, self.max_expansions(), make_counter, &mut reporter);
        reporter.finish(outcome)
    }

    fn max_expansions(&self) -> u64 {
        let fallback_limit = self.job.fallback.map(|fallback| fallback.after_expansions);
        self.job.max_expansions.or(fallback_limit).unwrap_or(u64::MAX)
    }

    fn reporter<'a, P: Problem>(&self, problem: &'a P, host: &'a mut dyn Host) -> Reporter<'a, P> {
        Reporter::new(problem, host, self.job.watch, self.job.strategy.priority().formula)
            .with_bound(self.bound, self.bound_order)
            .with_depth(self.job.strategy.rules().depth)
    }
}
