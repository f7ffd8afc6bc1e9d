//! Which events the server is asked to send: the trace flags, and what `--tables` needs.

use clap::Args;

use super::choice::Choice;
use super::set;
use crate::client::exit::Failure;
use crate::client::output::names::short_name;
use crate::proto::{AlgorithmOptions, Detail, RepeatCheck, SolveRequest};
use crate::text::message;

#[derive(Args)]
#[command(next_help_heading = "Trace")]
pub(crate) struct TraceFlags {
    /// Which events are sent [default: expansions]
    #[arg(long, short, value_name = "LEVEL", value_parser = Choice::<Detail>::default())]
    detail: Option<Detail>,

    /// End the trace at this event; the search goes on [default: 1000000, or 10000 above 9 cells]
    #[arg(long, value_name = "N")]
    max_events: Option<i32>,

    /// Leave out the first N events
    #[arg(long, value_name = "N")]
    resume_after: Option<i32>,

    /// Show the best N rows of OPEN at each expansion, 100 at most
    #[arg(long, value_name = "N")]
    open_rows: Option<i32>,
}

impl TraceFlags {
    pub(crate) fn apply(&self, request: &mut SolveRequest) {
        set(&mut request.detail, self.detail);
        set(&mut request.max_events, self.max_events);
        set(&mut request.resume_after, self.resume_after);
        set(&mut request.open_rows, self.open_rows);
    }
}

/// The default length of a table's lists, and its default `--max-events`. A search that anyone
/// would follow by hand fits in both.
const DEFAULT_OPEN_ROWS: i32 = 12;
const DEFAULT_EVENTS: i32 = 200;
/// The default for a full trace, which gives about as many steps with their successors.
const DEFAULT_FULL_EVENTS: i32 = 1000;
const MAX_OPEN_ROWS: i32 = 100;

/// Refuses `--tables` for an algorithm that has no OPEN.
pub(crate) fn check_open(options: &AlgorithmOptions) -> Result<(), Failure> {
    if options.has_open {
        return Ok(());
    }
    let name = short_name(options.algorithm());
    Err(Failure::bad_input(message!("tables-need-open", name)))
}

/// Asks for the events and the rows of OPEN that `--tables` needs.
pub(crate) fn ask_for_tables(
    request: &mut SolveRequest,
    check: RepeatCheck,
    shows_all: bool,
) -> Result<(), Failure> {
    if request.detail() == Detail::Progress || request.resume_after > 0 {
        return Err(Failure::bad_input(message!("tables-need-steps")));
    }
    if request.open_rows == 0 {
        request.open_rows = if shows_all { MAX_OPEN_ROWS } else { DEFAULT_OPEN_ROWS };
    }
    // Under this check nodes leave OPEN between the steps, and only the full trace has those
    // events.
    let needs_discards = check == RepeatCheck::Closed && request.detail() == Detail::Unspecified;
    if needs_discards {
        request.set_detail(Detail::Full);
    }
    if !shows_all {
        request.max_events.get_or_insert(if needs_discards {
            DEFAULT_FULL_EVENTS
        } else {
            DEFAULT_EVENTS
        });
    }
    Ok(())
}
