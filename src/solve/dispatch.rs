//! Chooses the algorithm and the tables for one search, and runs it.

use super::bound::LowerBound;
use super::domain::{Domain, Visitor};
use super::host::Host;
use super::job::{Job, Report, SolveError, Watch};
use super::reporter::Reporter;
use super::strategy::{Algorithm, Strategy};
use crate::search::decimal::Decimal;
use crate::search::ida_star::{self, SubtreeCounter};
use crate::search::observer::{Limit, Stop};
use crate::search::priority::{Formula, Priority, TieBreak};
use crate::search::problem::Problem;
use crate::search::rules::{Depth, RepeatCheck};
use crate::search::tables::{
    BeamTables, BucketTables, ClosedTables, HeapTables, LargeG, PackedProblem, SmallG, StackTables,
    Tables, TreeTables,
};
use crate::search::{best_first, bidirectional, recursive_best_first};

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
        Depth::Rising(_) if D::HAS_UNIT_COSTS && rules.repeat_check.tries_every_path() => {
            Formula::G_ALONE
        }
        _ if is_g_the_cost => priority.formula,
        _ => Formula::NONE,
    };
    let stopped = |limit| never_began(job, Some(limit), Some(bound.cost));
    let visitor =
        SearchVisitor { job, priority, bound, bound_order, goals: &|| domain.goal_states() };
    // Only then has branch and bound pruned nothing that could be cheaper than its path.
    let is_exhaustive = rules.seeks_cheaper_goals
        && (rules.repeat_check.tries_every_path() || rules.add_cheaper)
        && rules.depth == Depth::Unlimited
        && is_g_the_cost
        && bound.is_consistent;
    match domain.visit(job.strategy.measures(), host, visitor) {
        Ok(Ok(mut report)) if is_exhaustive && report.limit.is_none() => {
            report.lower_bound = report.path.as_ref().map(|moves| domain.path(moves).cost);
            Ok(report)
        }
        Ok(report) => report,
        Err(SolveError::Stopped(Stop::Limit(limit))) => Ok(stopped(limit)),
        Err(SolveError::Stopped(stop)) => Err(stop),
        Err(SolveError::OutOfReach(reason)) => {
            Ok(Report { reason: Some(reason), ..stopped(Limit::Memory) })
        }
    }
}

/// Runs an algorithm's plain graph search on the given tables, with no events and no limit.
pub(crate) fn search_unwatched<P: Problem>(
    problem: &P,
    tables: impl Tables<P>,
    algorithm: Algorithm,
    bound: LowerBound,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    let (strategy, watch) = (Strategy::plain(algorithm), Watch::default());
    let job = &Job { strategy, max_expansions: None, watch, fallback: None };
    let priority = strategy.priority();
    let visitor: SearchVisitor<'_, P::State> =
        SearchVisitor { job, priority, bound, bound_order: priority.formula, goals: &Vec::new };
    visitor.best_first(problem, tables, host)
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
struct SearchVisitor<'a, S> {
    job: &'a Job,
    priority: Priority,
    bound: LowerBound,
    /// The formula that determines how the search's f raises `bound`.
    bound_order: Formula,
    goals: &'a dyn Fn() -> Vec<S>,
}

impl<S> Visitor<S> for SearchVisitor<'_, S> {
    type Output = Result<Report, Stop>;

    fn visit<P: Problem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        host: &mut dyn Host,
    ) -> Self::Output {
        let priority = self.priority;
        let check = self.job.strategy.rules().repeat_check;
        match self.job.strategy.algorithm {
            Algorithm::IdaStar => self.ida_star(problem, || None, host),
            Algorithm::RecursiveBestFirst => self.recursive_best_first(problem, host),
            Algorithm::Bidirectional => self.bidirectional(problem, convert, host),
            _ if check == RepeatCheck::OpenAndClosed => {
                self.best_first(problem, HeapTables::new(problem, priority), host)
            }
            algorithm if check.tries_every_path() && algorithm.is_depth_first() => {
                self.best_first(problem, StackTables::new(problem, check), host)
            }
            Algorithm::Beam
                if matches!(check, RepeatCheck::Path | RepeatCheck::None)
                    && priority.tie_break == TieBreak::Oldest =>
            {
                let tables = BeamTables::new(problem, self.job.strategy.beam_width, check);
                self.best_first(problem, tables, host)
            }
            _ => self.best_first(problem, TreeTables::new(problem, priority, check), host),
        }
    }

    fn visit_with_tables<P: Problem, T: Tables<P>>(
        self,
        problem: &P,
        check: RepeatCheck,
        tables: impl FnOnce(Priority) -> Option<T>,
        host: &mut dyn Host,
    ) -> Result<Self::Output, Self> {
        match self.suits_tuned_tables(check).then(|| tables(self.priority)).flatten() {
            Some(tables) => Ok(self.best_first(problem, tables, host)),
            None => Err(self),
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
        } else if self.suits_tuned_tables(RepeatCheck::Closed) {
            self.best_first(problem, ClosedTables::new(problem, priority), host)
        } else if !self.suits_tuned_tables(RepeatCheck::OpenAndClosed) {
            self.visit(problem, convert, host)
        } else if SmallG::suits(priority.formula, rules.reopen) {
            let tables =
                BucketTables::<P, SmallG>::new(problem, priority, self.bound.is_consistent);
            self.best_first(problem, tables, host)
        } else {
            let tables =
                BucketTables::<P, LargeG>::new(problem, priority, self.bound.is_consistent);
            self.best_first(problem, tables, host)
        }
    }
}

impl<S> SearchVisitor<'_, S> {
    /// Tuned tables are for one repeat check, in a search from the start that prunes nothing.
    fn suits_tuned_tables(&self, check: RepeatCheck) -> bool {
        let algorithm = self.job.strategy.algorithm;
        self.job.strategy.rules().repeat_check == check
            && !algorithm.prunes_open()
            && algorithm != Algorithm::Bidirectional
    }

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

    fn recursive_best_first<P: Problem>(
        &self,
        problem: &P,
        host: &mut dyn Host,
    ) -> Result<Report, Stop> {
        let settings = (self.job.strategy.rules(), self.priority.tie_break);
        let mut reporter = self.reporter(problem, host);
        let outcome = recursive_best_first::search(
            problem,
            settings,
            self.max_expansions(),
            None,
            &mut reporter,
        );
        reporter.finish(outcome)
    }

    fn bidirectional<P: Problem>(
        &self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        host: &mut dyn Host,
    ) -> Result<Report, Stop> {
        let settings = bidirectional::Settings {
            goals: &Vec::from_iter((self.goals)().iter().map(convert)),
            priority: self.priority,
            rules: self.job.strategy.rules(),
            max_expansions: self.max_expansions(),
        };
        let mut reporter = self.reporter(problem, host);
        let outcome = bidirectional::search(problem, settings, None, &mut reporter);
        reporter.finish(outcome)
    }

    fn max_expansions(&self) -> u64 {
        let fallback_limit = self.job.fallback.map(|fallback| fallback.after_expansions);
        self.job.max_expansions.or(fallback_limit).unwrap_or(u64::MAX)
    }

    fn reporter<'a, P: Problem>(&self, problem: &'a P, host: &'a mut dyn Host) -> Reporter<'a, P> {
        Reporter::new(problem, host, self.job.watch, self.job.strategy.formula())
            .with_bound(self.bound, self.bound_order)
            .with_order(self.job.strategy.priority().formula, self.job.strategy.rules().depth)
    }
}
