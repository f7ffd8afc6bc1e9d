//! A roster's lines, and the cells of each.

use unicode_normalization::UnicodeNormalization;

use crate::text::fields::{self, Separator};
use crate::text::lines::Lines;
use crate::text::{LineError, message};

/// Stands for a line break inside a quoted cell, so that each row is one line.
const CELL_BREAK: &str = "\u{2028}";

/// Puts each row on the line where it begins, and empty lines after it to keep the lines' numbers.
pub(super) fn join_quoted_lines(text: &str) -> Result<String, LineError> {
    let has_odd_quotes = |line: &str| line.matches('"').count() % 2 == 1;
    let (mut joined, mut remaining) = (String::new(), text.lines().zip(1..));
    while let Some((first, line)) = remaining.next() {
        let mut parts = vec![first];
        let mut is_open = has_odd_quotes(first) && lines(first).next().is_some();
        while is_open {
            let cause = || LineError { line, cause: message!("roster-open-quote") };
            let (next, _) = remaining.next().ok_or_else(cause)?;
            parts.push(next);
            is_open = !has_odd_quotes(next);
        }
        joined.extend([parts.join(CELL_BREAK), "\n".repeat(parts.len())]);
    }
    Ok(joined)
}

pub(super) fn lines(text: &str) -> Lines<'_> {
    Lines::keeping(text, is_row)
}

/// A comment has a space after its sign, since `#,Name,ID` and `#007,Ann` are rows.
fn is_row(comment: &str) -> bool {
    let rest = comment.trim_start_matches(['#', '/', '%']);
    let next = rest.trim_start_matches(' ').chars().next();
    (!rest.starts_with(' ') || next.and_then(Separator::named).is_some())
        && rest.contains(char::is_alphanumeric)
}

pub(super) fn cells(line: &str, separator: Separator) -> Vec<String> {
    // Between commas, a tab beside an id only keeps a spreadsheet from taking it for a number.
    let line = if separator == Separator::Comma { &line.replace('\t', " ") } else { line };
    fields::split(line, separator).map(|field| cell(&field)).collect()
}

/// A cell's text, without the marks that keep an id from becoming a number: `'007`, `="007"`.
fn cell(text: &str) -> String {
    let text = text.trim().replace(CELL_BREAK, "\n").replace('，', ",").replace('；', ";");
    let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let guarded = text.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
    formula.or(guarded).unwrap_or(&text).trim().replace(['\u{3000}', '\u{a0}'], " ").nfc().collect()
}
