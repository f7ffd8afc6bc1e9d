//! What `--tables` needs of a request.

use crate::client::exit::Failure;
use crate::client::output::names::short_name;
use crate::proto::{AlgorithmOptions, Detail, RepeatCheck, SolveRequest};
use crate::text::message;

/// A search that anyone would follow by hand fits in these.
const ENTRIES: i32 = 12;
const EVENTS: i32 = 200;
/// About as many steps, each with its successors.
const FULL_EVENTS: i32 = 1000;
const MAX_ENTRIES: i32 = 100;

pub fn check_open(options: &AlgorithmOptions) -> Result<(), Failure> {
    if options.has_open {
        return Ok(());
    }
    let name = short_name(options.algorithm());
    Err(Failure::bad_input(message!("tables-need-open", name)))
}

pub fn ask_for_tables(
    request: &mut SolveRequest,
    check: RepeatCheck,
    shows_all: bool,
) -> Result<(), Failure> {
    if request.detail() == Detail::Progress || request.resume_after > 0 {
        return Err(Failure::bad_input(message!("tables-need-steps")));
    }
    if request.open_rows == 0 {
        request.open_rows = if shows_all { MAX_ENTRIES } else { ENTRIES };
    }
    // Nodes then leave OPEN between the steps, and only the full trace has those events.
    let needs_discards = check == RepeatCheck::Closed && request.detail() == Detail::Unspecified;
    if needs_discards {
        request.set_detail(Detail::Full);
    }
    if !shows_all {
        request.max_events.get_or_insert(if needs_discards { FULL_EVENTS } else { EVENTS });
    }
    Ok(())
}
