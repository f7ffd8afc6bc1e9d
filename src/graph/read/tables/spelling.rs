//! Refuses two names that are probably one, such as `ULM` and `Ulm`.

use std::cell::LazyCell;

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

use crate::graph::read::Draft;
use crate::graph::{Names, NodeId};
use crate::solve::notation::ReadError;
use crate::text::table::Table;
use crate::text::{Excerpt, LineError, message, narrow};

/// Shorter names, such as `a` and `A`, often differ only in case on purpose.
const MIN_CHARACTERS: usize = 3;

/// Checks the nodes from `first_new` on, which the table has added. Quotes around either name show
/// that the difference is meant.
pub(super) fn check(
    table: &Table<'_>,
    first_new: usize,
    draft: &mut Draft<'_>,
) -> Result<(), ReadError> {
    if first_new == draft.builder.names.count() {
        return Ok(());
    }
    let quoted = LazyCell::new(|| {
        let lines = table.lines.clone().map(|line| line.text);
        HashSet::from_iter(lines.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2)))
    });
    let (mut keys, mut nodes_by_key, mut key) = (Names::default(), Vec::new(), String::new());
    for node in 0..draft.builder.names.count() as NodeId {
        let names = &draft.builder.names;
        write_key(names.get(node), &mut key);
        // Most large graphs have numbers as names, which are their own keys and need no entry.
        if key == names.get(node) {
            continue;
        }
        let earlier = nodes_by_key.get(keys.find_or_add(&key) as usize).copied();
        nodes_by_key.extend(earlier.is_none().then_some(node));
        if let Some(twin) = earlier.or_else(|| names.find(&key)) {
            let [first, second] = [twin.min(node), twin.max(node)].map(|node| names.get(node));
            let is_meant = [first, second]
                .iter()
                .any(|name| name.chars().count() < MIN_CHARACTERS || quoted.contains(name));
            if twin.max(node) as usize >= first_new && !is_meant {
                return Err(refusal(table, [first, second]).into());
            }
        }
        draft.checkpoint(keys.bytes() + size_of_val(&nodes_by_key[..]))?;
    }
    Ok(())
}

/// Writes the name in lower case, narrow and without spaces. A space between digits stays, since
/// `1 11` and `11 1` are two states.
fn write_key(name: &str, key: &mut String) {
    key.clear();
    for word in name.split_whitespace() {
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push(' ');
        }
        match word.is_ascii() {
            true => key.extend(word.chars().map(|letter| letter.to_ascii_lowercase())),
            // An accent may be one character with its letter, or two.
            false => key.extend(word.nfd().map(narrow).flat_map(char::to_lowercase)),
        }
    }
}

fn refusal(table: &Table<'_>, [first, second]: [&str; 2]) -> LineError {
    let has_name = |text: &str| {
        text.match_indices(second).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + second.len()..].starts_with(char::is_alphanumeric)
        })
    };
    let line = table.lines.clone().find(|line| has_name(line.text)).map_or(1, |line| line.number);
    let [first, second] = [first, second].map(Excerpt::of);
    LineError { line, cause: message!("names-differ-slightly", first, second) }
}
