//! Text that a spreadsheet leaves as it is. Quotes do not ensure that: it looks inside them.

use crate::client::output::text::escape;

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// With an apostrophe before whatever could be taken for a formula, a number, a date or a truth value.
pub fn text(name: &str) -> String {
    let lower = name.to_lowercase();
    let is_date =
        MONTHS.iter().any(|month| lower.starts_with(month)) && name.contains(char::is_numeric);
    let is_plain = name.chars().next().is_none_or(|first| first.is_alphabetic() || first == '[')
        && !is_date
        && !["true", "false"].contains(&lower.trim());
    let mut cell = String::from(if is_plain { "" } else { "'" });
    // Where the list separator is a semicolon, each one starts a new cell.
    for (index, piece) in escape(name).split_inclusive(';').enumerate() {
        if index > 0 && piece.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS) {
            cell.push('\'');
        }
        cell += piece;
    }
    cell
}

/// In brackets, "1 2/3 0" or "3,0" is no date or number, and is still a state to every command.
pub fn bracketed(state: &str) -> String {
    if state.is_empty() { String::new() } else { text(&format!("[{state}]")) }
}
