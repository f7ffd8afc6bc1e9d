//! What a heuristic's program must print: one h for each board.

use std::time::Duration;

use super::process::{Output, Process};
use crate::client::output::text::{count, counted};
use crate::text::{Excerpt, number};

/// The error completes a sentence about the command.
pub fn run(
    line: &str,
    boards: &[String],
    goal: &str,
    timeout: Duration,
) -> Result<Vec<f64>, String> {
    let mut process = Process::start(line, boards.join("\n") + "\n", ("STARTRACE_GOAL", goal))
        .map_err(|error| format!("could not be started: {error}"))?;
    let mut values = Vec::with_capacity(boards.len());
    let total = counted(boards.len(), "board");
    loop {
        let (output, board) = (process.next(timeout), boards.get(values.len()));
        let so_far = || format!("an h for {} of the {total}", count(values.len() as i64));
        let output = output.map_err(|error| format!("could not be read: {error}"))?;
        match (output, board) {
            (Output::Line(text), Some(board)) => values.push(read(&text).map_err(|cause| {
                format!("gave no h for board {}, {board}: {cause}", values.len() + 1)
            })?),
            (Output::Line(text), None) => {
                return Err(format!(
                    "printed more lines than the {total}, such as {}. Print one h for each, and \
                     anything else to standard error",
                    Excerpt::of(&text)
                ));
            }
            (Output::Silence, _) => {
                return Err(format!(
                    "printed {}, and then neither printed nor ended for {}. If it is only slow, \
                     raise --heuristic-timeout",
                    so_far(),
                    humantime::format_duration(timeout)
                ));
            }
            (Output::End(status), _) if !status.success() => {
                return Err(format!("failed ({status}), after {}", so_far()));
            }
            (Output::End(_), Some(_)) => {
                return Err(format!(
                    "printed {}. It must read standard input to its end, and print a line for \
                     each line",
                    so_far()
                ));
            }
            (Output::End(_), None) => return Ok(values),
        }
    }
}

fn read(text: &str) -> Result<f64, String> {
    if number::is_infinity(text) {
        return Ok(f64::INFINITY);
    }
    // A program prints no thousands separators, but its locale may give it a decimal comma.
    let has_decimal_comma = text.contains(',') && !text.contains('.');
    let amount = number::normalise(text, has_decimal_comma).and_then(|it| number::amount(&it));
    amount.map_err(|cause| cause.english())
}
