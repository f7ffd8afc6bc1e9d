//! From a job to the algorithm and tables that run it.

use super::bound::Bound;
use super::domain::{Domain, Visitor};
use super::host::{Host, NoHost, with_checkpoints};
use super::job::{Job, Report, SolveError, Watch};
use super::reporter::Reporter;
use super::second_search;
use super::strategy::{Algorithm, Strategy};
use crate::search::best_first;
use crate::search::decimal::Decimal;
use crate::search::ida_star::{self, SubtreeCounter};
use crate::search::observer::{Limit, Stop};
use crate::search::priority::{Formula, Priority, TieBreak};
use crate::search::problem::Problem;
use crate::search::rules::{Depth, RepeatCheck};
use crate::search::tables::{
    BucketTables, Deep, HeapTables, PackedProblem, Shallow, StackTables, Tables, TreeTables,
};
use crate::text::{Message, message};

/// A limit gives a report, so the error is any other reason to stop.
pub fn run<D: Domain>(domain: &D, job: &Job, host: &mut dyn Host) -> Result<Report, Stop> {
    let mut report = if domain.is_plainly_unsolvable() {
        Report::default()
    } else if job.strategy.algorithm == Algorithm::Fastest
        && let Some(report) = domain.fastest(job.max_expansions.unwrap_or(u64::MAX), host)
    {
        report?
    } else {
        search_and_prove(domain, job, host)?
    };
    if let Some(fallback) = job.fallback.filter(|_| report.limit.is_some()) {
        report = second_search::run(domain, fallback, report, host)?;
    }
    if report.reason.is_none() {
        report.reason = reason(domain, job, &report);
    }
    Ok(report)
}

/// The report of a job that takes microseconds, and so needs no host.
pub fn instantly(domain: &impl Domain, job: &Job) -> Option<Report> {
    let is_instant = job.strategy.algorithm == Algorithm::Fastest && domain.is_instant();
    is_instant.then(|| run(domain, job, &mut NoHost).ok())?
}

/// The words that go with a result that is not a finished search's path.
pub fn reason(domain: &impl Domain, job: &Job, report: &Report) -> Option<Message> {
    let rules = job.strategy.rules();
    let (cause, setting) = match report.limit {
        None => return report.path.is_none().then(|| domain.why_no_path()),
        Some(Limit::Depth) if rules.repeat_check.tries_every_path() => {
            return Some(message!("reason-beyond-depth"));
        }
        Some(Limit::Depth) => return Some(message!("reason-cut-off")),
        Some(Limit::Expansions) => (message!("used-all-expansions"), "limits.max_expansions"),
        Some(Limit::Time) => (message!("used-all-time"), "limits.max_time"),
        Some(Limit::Memory) => (message!("needs-more-memory"), "--memory"),
    };
    Some(match (job.strategy.algorithm, job.strategy.repeat_check) {
        (Algorithm::Fastest, _) if report.path.is_some() => {
            message!("reason-unproven", cause, setting)
        }
        (Algorithm::Fastest, _) => message!("reason-limit", cause, setting),
        (_, Some(RepeatCheck::None)) => message!("reason-circles", cause, setting),
        (_, Some(RepeatCheck::Path)) => message!("reason-every-path", cause, setting),
        _ => message!("reason-try-fastest", cause, setting),
    })
}

/// The search that was asked for, and as much of a proof as it lacks.
fn search_and_prove<D: Domain>(domain: &D, job: &Job, host: &mut dyn Host) -> Result<Report, Stop> {
    let mut bound = domain.bound();
    let prove = |bound: Bound, host: &mut dyn Host| {
        let strategy = Strategy::plain(if bound.is_consistent {
            Algorithm::AStar
        } else {
            Algorithm::UniformCost
        });
        let job = Job { strategy, max_expansions: None, watch: Watch::default(), fallback: None };
        // The caller did not ask for this search, so its counts are not the job's progress.
        let host = &mut with_checkpoints(host, |control, bytes, _| control.checkpoint(bytes, None));
        search(domain, &job, bound, host)
    };
    // With no path, IDA* would try every simple one before it knew.
    let proves_first = D::IS_SMALL && job.strategy.algorithm == Algorithm::IdaStar;
    if proves_first {
        match prove(bound, host)? {
            Report { path: Some(_), lower_bound: Some(cost), .. } => bound.cost = cost,
            Report { limit, lower_bound, .. } => return Ok(never_began(job, limit, lower_bound)),
        }
    }
    let mut report = search(domain, job, bound, host)?;
    let is_settled = match &report.path {
        Some(moves) => report.lower_bound == Some(domain.path(moves).cost),
        None => !matches!(report.limit, Some(Limit::Expansions | Limit::Depth)),
    };
    if D::IS_SMALL && !is_settled && !proves_first && job.strategy.algorithm != Algorithm::Fastest {
        report.lower_bound =
            prove(bound, host)?.lower_bound.map(|it| it.max(report.lower_bound.unwrap_or(it)));
    }
    Ok(report)
}

fn search<D: Domain>(
    domain: &D,
    job: &Job,
    bound: Bound,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    let mut priority = job.strategy.priority();
    if job.strategy.algorithm == Algorithm::BreadthFirst && D::HAS_UNIT_COSTS {
        // This is the same order, and it shows that the path is shortest.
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
    match domain.visit(job.strategy.measures(), host, Search { job, priority, bound, bound_order })
    {
        Ok(report) => report,
        Err(SolveError::Stopped(Stop::Limit(limit))) => Ok(stopped(limit)),
        Err(SolveError::Stopped(stop)) => Err(stop),
        Err(SolveError::OutOfReach(reason)) => {
            Ok(Report { reason: Some(reason), ..stopped(Limit::Memory) })
        }
    }
}

fn never_began(job: &Job, limit: Option<Limit>, lower_bound: Option<Decimal>) -> Report {
    Report {
        limit,
        lower_bound,
        short_of_resume_point: job.watch.is_before_resume_point(0),
        ..Report::default()
    }
}

/// All that a search needs but its problem.
struct Search<'a> {
    job: &'a Job,
    priority: Priority,
    bound: Bound,
    /// The formula whose f raises the bound.
    bound_order: Formula,
}

impl<S> Visitor<S> for Search<'_> {
    type Output = Result<Report, Stop>;

    fn visit<P: Problem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        host: &mut dyn Host,
    ) -> Self::Output {
        self.visit_with_tables(problem, convert, |it| HeapTables::new(problem, it), host)
    }

    fn visit_with_tables<P: Problem, T: Tables<P>>(
        self,
        problem: &P,
        _: &dyn Fn(&S) -> P::State,
        tables: impl FnOnce(Priority) -> T,
        host: &mut dyn Host,
    ) -> Self::Output {
        let (priority, check) = (self.priority, self.job.strategy.rules().repeat_check);
        if self.job.strategy.algorithm == Algorithm::IdaStar {
            self.ida_star(problem, None, host)
        } else if check == RepeatCheck::OpenAndClosed {
            self.best_first(problem, tables(priority), host)
        } else if check.tries_every_path() && priority.tie_break == TieBreak::LatestFamily {
            self.best_first(problem, StackTables::new(problem, check), host)
        } else {
            self.best_first(problem, TreeTables::new(problem, priority, check), host)
        }
    }

    fn visit_packed<P: PackedProblem>(
        self,
        problem: &P,
        convert: &dyn Fn(&S) -> P::State,
        counter: &dyn Fn() -> Option<Box<dyn SubtreeCounter<P>>>,
        host: &mut dyn Host,
    ) -> Self::Output {
        let (priority, rules) = (self.priority, self.job.strategy.rules());
        if self.job.strategy.algorithm == Algorithm::IdaStar {
            self.ida_star(problem, counter(), host)
        } else if rules.repeat_check != RepeatCheck::OpenAndClosed
            || priority.tie_break == TieBreak::Alphabetical
        {
            self.visit(problem, convert, host)
        } else if Shallow::suits(priority.formula, rules.reopen) {
            self.best_first(problem, BucketTables::<P, Shallow>::new(problem, priority), host)
        } else {
            self.best_first(problem, BucketTables::<P, Deep>::new(problem, priority), host)
        }
    }
}

impl Search<'_> {
    fn best_first<P: Problem>(
        &self,
        problem: &P,
        mut tables: impl Tables<P>,
        host: &mut dyn Host,
    ) -> Result<Report, Stop> {
        let (rules, mut reporter) = (self.job.strategy.rules(), self.reporter(problem, host));
        let end =
            best_first::search(problem, &mut tables, rules, self.max_expansions(), &mut reporter);
        reporter.finish(end)
    }

    fn ida_star<P: Problem>(
        &self,
        problem: &P,
        counter: Option<Box<dyn SubtreeCounter<P>>>,
        host: &mut dyn Host,
    ) -> Result<Report, Stop> {
        let settings = self.job.strategy.ida_star(self.bound.is_consistent);
        let mut reporter = self.reporter(problem, host);
        let end =
            ida_star::search(problem, settings, self.max_expansions(), counter, &mut reporter);
        reporter.finish(end)
    }

    fn max_expansions(&self) -> u64 {
        let handover = self.job.fallback.map(|it| it.after_expansions);
        self.job.max_expansions.or(handover).unwrap_or(u64::MAX)
    }

    fn reporter<'a, P: Problem>(&self, problem: &'a P, host: &'a mut dyn Host) -> Reporter<'a, P> {
        Reporter::new(problem, host, self.job.watch, self.job.strategy.priority().formula)
            .with_bound(self.bound, self.bound_order)
            .with_depth(self.job.strategy.rules().depth)
    }
}
