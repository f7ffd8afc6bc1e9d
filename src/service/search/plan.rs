//! Checks a request for one search, and fills in its defaults.

use std::time::{Duration, Instant};

use crate::proto::{self, SolveRequest, by_name};
use crate::service::domain::{self, Adapter, AnyDomain, with_domain};
use crate::service::failure::Failure;
use crate::service::request::{Context, limits, number, strategy};
use crate::service::response;
use crate::service::runner::Worker;
use crate::solve;
use crate::solve::fallback::Fallback;
use crate::solve::host::Host;
use crate::solve::job::{Detail, Job, Watch};
use crate::solve::notation::{Notation, TextSizes};
use crate::solve::strategy::Algorithm;
use crate::text::{Language, message};

/// Finding a node's position takes time in proportion to the size of OPEN.
const MAX_EVENTS_WITH_POSITIONS: i32 = 10_000;
const MAX_OPEN_ROWS: u32 = 100;

/// The most text in one event. It keeps every message of a trace under 1 MiB.
const MAX_EVENT_BYTES: usize = 900 << 10;

/// A request as it was understood.
pub(crate) struct Plan {
    pub domain: AnyDomain,
    pub job: Job,
    pub max_time: Duration,
    /// About the most bytes in one event, or in one of the paths of ALGORITHM_FASTEST. `None` if
    /// the stream has neither.
    pub message_bytes: Option<usize>,
}

impl Plan {
    pub(crate) fn new(
        request: SolveRequest,
        Context { time_cap, bulk, .. }: Context,
        host: &mut dyn Host,
    ) -> Result<Self, Failure> {
        // The bulk of a puzzle is its estimates, which name its heuristic.
        let is_method_open = request.leaves_method_open() && !bulk.is_left_out();
        let mut domain = domain::read(request.problem, bulk, host)?;
        let asked = domain.adapter().strategy(request.strategy)?;
        let mut strategy = strategy::read(&asked)?;
        let is_method_open =
            is_method_open || asked.is_default() && domain.adapter().may_fall_back();
        if is_method_open {
            with_domain!(&mut domain, |domain| domain.choose_method(&mut strategy));
        }
        let is_fastest = strategy.algorithm == Algorithm::Fastest;

        let limits = request.limits.unwrap_or_default();
        let limits::Limits { max_expansions, max_time } =
            limits::read(limits, &strategy, time_cap)?;

        let default_max_events = match request.open_positions {
            true => MAX_EVENTS_WITH_POSITIONS,
            false => domain.adapter().default_max_events(),
        };
        let max_events = request.max_events.unwrap_or(default_max_events);
        if request.open_positions
            && (request.detail != proto::Detail::Full as i32 || max_events > default_max_events)
        {
            let cause = message!("positions-need-full-detail", limit = default_max_events);
            return Err(Failure::invalid("open_positions", cause));
        }
        let watch = Watch {
            detail: match number::variant("detail", request.detail)? {
                _ if is_fastest => Detail::Progress,
                proto::Detail::Progress => Detail::Progress,
                proto::Detail::Unspecified | proto::Detail::Expansions => Detail::Expansions,
                proto::Detail::Full => Detail::Full,
            },
            max_events: number::count("max_events", max_events)?,
            resume_after: number::count("resume_after", request.resume_after)?,
            open_rows: number::within("open_rows", request.open_rows, 0..=MAX_OPEN_ROWS as usize)?,
            open_positions: request.open_positions,
        };
        let sizes = || with_domain!(&domain, |domain| domain.text_sizes());
        let message_bytes = match is_fastest {
            true => Some(domain.adapter().better_path_bytes()),
            false => Some(event_bytes(sizes(), watch.open_rows)?)
                .filter(|_| watch.detail != Detail::Progress),
        };
        // A caller who limits the expansions asks about this one search.
        let may_fall_back = is_method_open && !is_fastest && max_expansions.is_none();
        let fallback = may_fall_back.then(|| {
            let has_time_limit = limits.max_time.is_some();
            Fallback::new(sizes().state_bytes, watch.max_events, max_time, has_time_limit)
        });
        let job = Job { strategy, max_expansions, watch, fallback };
        Ok(Self { domain, job, max_time, message_bytes })
    }

    pub(crate) fn run(&self, worker: &mut Worker) -> Result<proto::SearchResult, Failure> {
        let mut result = with_domain!(&self.domain, |domain| worker.solve(domain, &self.job))?;
        let goal_estimate = self.domain.adapter().goal_estimate();
        response::add_warning(&mut result, &self.job, goal_estimate, worker.caller.language);
        Ok(result)
    }

    /// The result, if finding it takes only microseconds.
    pub(crate) fn run_instantly(&self, language: Language) -> Option<proto::SearchResult> {
        let began = Instant::now();
        with_domain!(&self.domain, |domain| {
            solve::run_if_instant(domain, &self.job)
                .map(|report| response::result(domain, report, began.elapsed(), language))
        })
    }

    pub(crate) fn started(&self) -> proto::Started {
        let Job { strategy, max_expansions, watch, .. } = self.job;
        let mut started = proto::Started {
            strategy: Some(strategy::write(&strategy)),
            limits: Some(proto::Limits {
                max_expansions: max_expansions.map(|max| max as i64),
                max_time: Some(self.max_time.into()),
            }),
            detail: by_name!(watch.detail, Detail: Progress | Expansions | Full),
            max_events: Some(watch.max_events as i32),
            ..proto::Started::default()
        };
        self.domain.adapter().add_to_started(&mut started);
        started
    }
}

/// About the most bytes in one event that has this many rows of OPEN.
fn event_bytes(sizes: TextSizes, open_rows: usize) -> Result<usize, Failure> {
    // A node has a state, a parent and a move.
    let node_bytes = 2 * sizes.state_bytes + sizes.move_bytes + 76;
    let max_rows = MAX_EVENT_BYTES / node_bytes - 1;
    if open_rows > max_rows {
        return Err(Failure::invalid(
            "open_rows",
            message!("too-many-open-rows", limit = max_rows),
        ));
    }
    Ok(node_bytes * (1 + open_rows.max(1)))
}
