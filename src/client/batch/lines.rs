//! The lines of a batch file, each of which is a problem.

use std::path::Path;

use crate::client::exit::Failure;
use crate::client::input;
use crate::proto::Query;
use crate::text::fields::{self, Separator};
use crate::text::lines::{Line, Lines, spreadsheet_error};
use crate::text::{list, message};

/// The smallest board has this many digits.
const MIN_DIGITS: usize = 3;

/// What may stand between a start and a goal, in place of an arrow.
const JOINING_WORDS: [&str; 4] = [" to ", " - ", " – ", " 到 "];

/// The lines of a file of boards. A comment with a digit may be cells, which the server decides.
pub(crate) fn of_boards(text: &str) -> Lines<'_> {
    Lines::of_cells(text, |comment: &str| comment.contains(char::is_numeric))
}

/// The lines that hold a problem. `path` and `noun` are for the error if there are none.
pub(crate) fn problems<'a>(
    lines: Lines<'a>,
    path: &Path,
    noun: &str,
) -> Result<Vec<Line<'a>>, Failure> {
    let problems = Vec::from_iter(lines.filter(|line| may_be_problem(line.text)));
    if problems.is_empty() {
        return Err(Failure::bad_input(message!("batch-empty", path = input::name(path), noun)));
    }
    Ok(problems)
}

/// A board may begin with `#` for its blank, but it then has more digits than `# 15 puzzles` has.
fn may_be_problem(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    if line.starts_with(['#', '/', '%']) && spreadsheet_error(line).is_none() {
        let before_words = line.split(char::is_alphabetic).next().unwrap_or_default();
        return before_words.matches(char::is_numeric).count() >= MIN_DIGITS;
    }
    line.contains(char::is_alphanumeric)
}

/// A start and then any goals, each of two numbers.
pub(crate) fn route_on_map(line: &str) -> Query {
    let line = list::arrows_to_commas(line);
    let is_separator =
        |character: char| character.is_whitespace() || ",，;()[]\"".contains(character);
    let numbers = Vec::from_iter(line.split(is_separator).filter(|number| !number.is_empty()));
    route(numbers.chunks(2).map(|pair| pair.join(",")))
}

/// A start and then any goals. Spaces separate them only in a line that has no other separator.
pub(crate) fn route_in_graph(line: &str) -> Query {
    let line = fields::inside(line.trim(), &fields::BRACKETS).unwrap_or(line);
    let line = list::arrows_to_commas(line);
    let split = |separator| route(fields::split(&line, separator).map(String::from));
    if let Some(separator) = Separator::of_table([&*line].into_iter()) {
        return split(separator);
    }
    match JOINING_WORDS.into_iter().find_map(|word| line.split_once(word)) {
        Some(ends) if !line.contains('"') => {
            route(<[_; 2]>::from(ends).into_iter().map(|end| end.trim().into()))
        }
        _ => split(Separator::Space),
    }
}

/// An empty start is the problem's own.
fn route(mut places: impl Iterator<Item = String>) -> Query {
    let start = places.next().unwrap_or_default();
    Query { start, goals: places.filter(|goal| !goal.is_empty()).collect() }
}
