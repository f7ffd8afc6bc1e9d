//! `Render`.

use std::time::Duration;

use super::prompt::prompt;
use super::{answer, question, request, task};
use crate::proto::solve_request::Problem;
use crate::proto::{self, Format, RenderRequest, RenderResponse, View};
use crate::render::text::Screen;
use crate::render::{self, Assignment, Rendered, Renderer, Search, Source, VIEWS};
use crate::search::observer::{EventKind, Stop};
use crate::search::priority::Formula;
use crate::search::problem::Problem as _;
use crate::service::domain::{self, AnyDomain, Description, with_domain};
use crate::service::failure::Failure;
use crate::service::request::{Context, limits, number, places, strategy};
use crate::service::response::{self, Batch};
use crate::service::runner::{DEFAULT_FASTEST_TIME, Task};
use crate::solve;
use crate::solve::host::{Host, Listener, with_extra_bytes};
use crate::solve::job::{Detail, Job, Watch};
use crate::solve::notation::Notation;
use crate::solve::strategy::Strategy;
use crate::solve::text::TextEvent;
use crate::text::{Language, message};
use crate::tutor;

const MAX_OPEN_ROWS: usize = 100;
/// The most text in the rows of OPEN of one event.
const MAX_ROWS_BYTES: usize = 256 << 10;
const MAX_NAME_BYTES: usize = 1000;
/// A form's first rows are the same for every problem, so they give nothing away.
const DEFAULT_FORM_ROWS: usize = 10;
const MAX_FORM_ROWS: usize = 1000;
const MAX_WIDTH: usize = 100_000;
/// A view holds a copy of the problem's message, and text that is about as large again.
const WRITTEN_FACTOR: usize = 3;

pub(crate) fn render(
    mut request: RenderRequest,
    context: Context,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    let (view, format) = choose(&request)?;
    let problem: Problem = request.problem.take().ok_or_else(domain::no_problem)?.into();
    let renderer = renderer(&mut request, &problem, format, context.caller.language)?;

    // A tree and a table need only the search, so they never pay for a copy of a large problem.
    if matches!(view, View::Tree | View::Tables) {
        let planned = Planned::new(problem, &request, view, context, host)?;
        let (summary, max_time) = (planned.domain.adapter().summary(), planned.max_time);
        let job = move |host: &mut dyn Host| match view {
            View::Tree => Ok(renderer.tree(&planned.search(), host)?),
            _ => Ok(renderer.tables(&planned.search(), host)?),
        };
        return Ok(Task { max_time, ..rendering(summary, format, job) });
    }

    let Description { summary, brief, written_bytes, write } =
        domain::describe(Some(problem.clone()), context.bulk, host)?;
    render::domain::check(&brief, view, format)
        .map_err(|(field, cause)| Failure::invalid(field, cause))?;
    let bytes = WRITTEN_FACTOR * written_bytes;
    if view == View::Problem {
        let strategy = domain::merged_strategy(brief.strategy, request.strategy);
        strategy::read(&strategy)?;
        return Ok(rendering(summary, format, move |host| {
            host.hold(bytes)?;
            Ok(renderer.problem(&write(), strategy, &mut with_extra_bytes(host, bytes))?)
        }));
    }

    let planned = Planned::new(problem, &request, view, context, host)?;
    let sheet = with_domain!(&planned.domain, |domain| {
        question::read_sheet(domain, &request.questions, &request.marks)?
    });
    let (assignment, max_time) = (assignment(request, &planned, &sheet)?, planned.max_time);
    let job = move |host: &mut dyn Host| {
        host.hold(bytes)?;
        let (problem, search, host) =
            (write(), planned.search(), &mut with_extra_bytes(host, bytes));
        let assignment = planned.with_answers(assignment.clone(), &sheet, view, host)?;
        Ok(match view {
            View::Search => renderer.search(&problem, &search, host)?,
            View::Sheet => renderer.sheet(&problem, &search, &assignment, host)?,
            _ => renderer.key(&problem, &search, &assignment, host)?,
        })
    };
    Ok(Task { max_time, problem_bytes: written_bytes, ..rendering(summary, format, job) })
}

fn rendering(
    summary: String,
    format: Format,
    job: impl Fn(&mut dyn Host) -> Result<Rendered, Failure> + Send + 'static,
) -> Task {
    task(summary, move |host| {
        let Rendered { text, is_truncated } = job(host)?;
        Ok(RenderResponse {
            text,
            media_type: render::media_type(format).into(),
            truncated: is_truncated,
        })
    })
}

/// Fills in the view and the format, and refuses a format or a field that the view does not take.
fn choose(request: &RenderRequest) -> Result<(View, Format), Failure> {
    let asked: View = number::variant("view", request.view)?;
    let format: Format = number::variant("format", request.format)?;
    let has_format =
        |formats: &[Format]| format == Format::Unspecified || formats.contains(&format);
    let mut fitting = VIEWS.into_iter().filter(|&(view, formats)| match asked {
        View::Unspecified => has_format(formats),
        _ => view == asked,
    });
    let found = fitting.clone().find(|&(view, _)| unused_field(request, view).is_none());
    let (view, formats) =
        found.or(fitting.next()).expect("every view is listed, and every format has one");
    let name = view.as_str_name();
    if !has_format(formats) {
        let formats = Vec::from_iter(formats.iter().map(Format::as_str_name)).join(", ");
        let cause = message!("view-lacks-format", name, format = format.as_str_name(), formats);
        return Err(Failure::invalid("format", cause));
    }
    if let Some(field) = unused_field(request, view) {
        return Err(Failure::invalid(field, message!("does-not-apply", name)));
    }
    Ok((view, if format == Format::Unspecified { formats[0] } else { format }))
}

/// The first field that is set, and that the view has no use for.
fn unused_field(request: &RenderRequest, view: View) -> Option<&'static str> {
    let has_steps = matches!(view, View::Search | View::Tree | View::Tables);
    let is_exercise = matches!(view, View::Sheet | View::Key);
    let fields = [
        ("step", request.step.is_some(), has_steps),
        ("max_events", request.max_events.is_some(), has_steps),
        ("open_rows", request.open_rows != 0, view == View::Tables),
        ("required", !request.required.is_empty(), is_exercise),
        ("questions", !request.questions.is_empty(), is_exercise),
        ("marks", !request.marks.is_empty(), is_exercise),
        ("student", !request.student.is_empty(), is_exercise),
        ("title", !request.title.is_empty(), is_exercise),
        ("rows", request.rows != 0, view == View::Sheet),
        ("answer_file", !request.answer_file.is_empty(), view == View::Sheet),
    ];
    fields.into_iter().find(|&(_, is_set, applies)| is_set && !applies).map(|(field, ..)| field)
}

fn renderer(
    request: &mut RenderRequest,
    problem: &Problem,
    format: Format,
    language: Language,
) -> Result<Renderer, Failure> {
    places::check(&request.places)?;
    let screen = match number::within("width", request.width, 0..=MAX_WIDTH)? {
        width @ 1.. if format == Format::Text => {
            Screen { is_terminal: true, width, ..Screen::of_file(language) }
        }
        _ => Screen::of_file(language),
    };
    let places = std::mem::take(&mut request.places);
    Ok(Renderer { format, screen, states: render::domain::of(problem).states(), places })
}

fn assignment(
    request: RenderRequest,
    planned: &Planned,
    sheet: &question::Sheet,
) -> Result<Assignment, Failure> {
    let RenderRequest { student, title, answer_file, .. } = request;
    for (field, text) in [("student", &student), ("title", &title), ("answer_file", &answer_file)] {
        if text.len() > MAX_NAME_BYTES {
            return Err(Failure::invalid(field, message!("too-long", limit = "1 kB")));
        }
    }
    let parts = answer::required(&planned.strategy, &request.required)?;
    let named = answer::PARTS.into_iter().filter(|(_, part)| parts.contains(part));
    let rows = match number::within("rows", request.rows, 0..=MAX_FORM_ROWS)? {
        0 => DEFAULT_FORM_ROWS,
        rows => rows,
    };
    let questions = request.questions.into_iter().zip(&sheet.questions);
    let questions = questions.map(|(message, (asked, share))| render::Question {
        kind: message.kind(),
        prompt: match message.prompt {
            own if own.is_empty() => prompt(asked, planned.language),
            own => own,
        },
        share: *share,
        solution: Default::default(),
    });
    Ok(Assignment {
        questions: questions.collect(),
        trace_share: sheet.trace_share,
        required: named.map(|(name, _)| name).collect(),
        student,
        title,
        answer_file,
        rows,
    })
}

/// The search that a view shows or asks for.
struct Planned {
    domain: AnyDomain,
    start: String,
    strategy: Strategy,
    /// As [`Search::strategy`].
    named_strategy: proto::Strategy,
    algorithm: proto::AlgorithmOptions,
    max_expansions: u64,
    max_time: Duration,
    step: Option<i32>,
    max_events: Option<u32>,
    open_rows: usize,
    language: Language,
}

impl Planned {
    fn new(
        problem: Problem,
        request: &RenderRequest,
        view: View,
        context: Context,
        host: &mut dyn Host,
    ) -> Result<Self, Failure> {
        let domain = domain::read(Some(problem), context.bulk, host)?;
        let asked = domain.adapter().strategy(request.strategy)?;
        let strategy = match view {
            View::Search => strategy::read(&asked)?,
            _ => request::traced_strategy(asked)?,
        };
        let named_strategy = strategy::write_binding(&strategy, &asked);
        let options = strategy::list_options()
            .into_iter()
            .find(|options| options.algorithm == named_strategy.algorithm);
        let mut asked_limits = request.limits.unwrap_or_default();
        asked_limits.max_time.get_or_insert(DEFAULT_FASTEST_TIME.into());
        let limits = limits::read(asked_limits, &strategy, context.time_cap)?;
        request.step.map(|step| number::count::<u32>("step", step)).transpose()?;
        Ok(Self {
            start: with_domain!(&domain, |domain| domain.text(&domain.start())),
            domain,
            strategy,
            named_strategy,
            algorithm: proto::AlgorithmOptions {
                has_f: strategy.formula() != Formula::NONE,
                uses_heuristic: strategy.uses_estimates(),
                ..options.expect("every algorithm is listed")
            },
            max_expansions: limits.max_expansions.unwrap_or(u64::MAX),
            max_time: limits.max_time,
            step: request.step,
            max_events: request
                .max_events
                .map(|count| number::count("max_events", count))
                .transpose()?,
            open_rows: match number::within("open_rows", request.open_rows, 0..=MAX_OPEN_ROWS)? {
                0 => MAX_OPEN_ROWS,
                rows => rows,
            },
            language: context.caller.language,
        })
    }

    /// Adds the answers that the view needs. A sheet needs only the states whose costs it asks for.
    fn with_answers(
        &self,
        mut assignment: Assignment,
        sheet: &question::Sheet,
        view: View,
        host: &mut dyn Host,
    ) -> Result<Assignment, Failure> {
        for (shown, (asked, _)) in assignment.questions.iter_mut().zip(&sheet.questions) {
            if view == View::Key || shown.kind == proto::QuestionKind::TrueCosts {
                let grade = with_domain!(&self.domain, |domain| tutor::question::grade(
                    domain, asked, None, host
                )?);
                shown.solution = question::write_grade(grade, self.language);
            }
        }
        Ok(assignment)
    }

    fn search(&self) -> Search<'_> {
        let Self { max_expansions, step, max_events, .. } = *self;
        let sizes = with_domain!(&self.domain, |domain| domain.text_sizes());
        Search {
            source: self,
            strategy: self.named_strategy,
            algorithm: &self.algorithm,
            rules: self.strategy.rules(),
            start: &self.start,
            has_all_goals: with_domain!(&self.domain, |domain| domain.suffix_digits() > 0),
            state_bytes: sizes.state_bytes,
            max_expansions,
            step,
            max_events,
            open_rows: self.open_rows.min(1 + MAX_ROWS_BYTES / sizes.state_bytes.max(1)),
        }
    }
}

impl Source for Planned {
    fn run(
        &self,
        mut watch: Watch,
        max_expansions: u64,
        host: &mut dyn Host,
        on_event: &mut dyn FnMut(proto::Event) -> Result<usize, Stop>,
    ) -> Result<proto::SearchResult, Stop> {
        if !self.algorithm.has_trace {
            watch.detail = Detail::Progress;
        }
        let max_expansions = (max_expansions < u64::MAX).then_some(max_expansions);
        let job = Job { strategy: self.strategy, max_expansions, watch, fallback: None };
        let mut bytes = 0;
        let listener = |event: &TextEvent<'_>| {
            if event.kind != EventKind::Discarded || event.node.id != 0 {
                bytes = on_event(Batch::message_of(event))?;
            }
            Ok(bytes)
        };
        with_domain!(&self.domain, |domain| {
            let report = solve::run(domain, &job, &mut Listener::new(host, listener))?;
            Ok(response::result(domain, report, Duration::ZERO, self.language))
        })
    }
}
