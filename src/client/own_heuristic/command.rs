//! What a heuristic's program must print: one h for each board.

use std::time::Duration;

use super::process::{Output, Process};
use crate::text::{Excerpt, Message, message, number};

/// Runs the command `line`, and returns each board's h. The error completes a sentence about the
/// command.
pub(crate) fn run(
    line: &str,
    boards: &[String],
    goal: &str,
    timeout: Duration,
) -> Result<Vec<f64>, Message> {
    let mut process = Process::start(line, boards.join("\n") + "\n", ("STARTRACE_GOAL", goal))
        .map_err(|error| message!("program-not-started", error))?;
    let mut values = Vec::with_capacity(boards.len());
    let count = boards.len();
    loop {
        let (output, board) = (process.next(timeout), boards.get(values.len()));
        let so_far = || message!("program-so-far", done_count = values.len(), count);
        let output = output.map_err(|error| message!("program-not-read", error))?;
        match (output, board) {
            (Output::Line(text), Some(board)) => {
                values.push(parse_estimate(&text).map_err(|cause| {
                    message!("program-bad-value", number = values.len() + 1, board, cause)
                })?)
            }
            (Output::Line(text), None) => {
                return Err(message!("program-extra-lines", count, example = Excerpt::of(&text)));
            }
            (Output::Silence, _) => {
                let time = humantime::format_duration(timeout);
                return Err(message!("program-silent", so_far = so_far(), time));
            }
            (Output::End(status), _) if !status.success() => {
                return Err(message!("program-failed", status, so_far = so_far()));
            }
            (Output::End(_), Some(_)) => {
                return Err(message!("program-too-few-lines", so_far = so_far()));
            }
            (Output::End(_), None) => return Ok(values),
        }
    }
}

fn parse_estimate(text: &str) -> Result<f64, Message> {
    if number::is_infinity(text) {
        return Ok(f64::INFINITY);
    }
    // A program prints no thousands separators, but its locale may give it a decimal comma.
    let has_decimal_comma = text.contains(',') && !text.contains('.');
    number::amount(&number::normalise(text, has_decimal_comma)?)
}
