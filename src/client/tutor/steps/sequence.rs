//! The steps in one line or argument, which may be numbered, or be a whole list.

use super::states::States;
use super::{entry, line};
use crate::client::number;
use crate::client::output::text::excerpt;
use crate::client::tutor::list;
use crate::proto::TraceStep;

/// `is_alone` says that the trace has no other line.
pub fn steps(text: &str, states: &States, is_alone: bool) -> Result<Vec<TraceStep>, String> {
    if states.is_name(text) {
        return line::step(text, states).map(|step| vec![step]);
    }
    if let Some(boards) = boards(text, states) {
        return Ok(boards);
    }
    if let Some(step) = entry::step(text, states) {
        return Ok(vec![step]);
    }
    let text = entry::after_ordinal(text).unwrap_or(text);
    let single = line::step(text, states);
    if let States::Boards { .. } = states {
        return single.map(|step| vec![step]);
    }

    let is_number = |text: &&str| number::is_attempted(text);
    // Where nodes are numbers, "1 5" among other lines is a node and a value.
    let is_list = |items: &Vec<&str>| {
        is_alone || list::has_arrow(text) || !items.iter().skip(1).any(is_number)
    };
    let items = list::items(text, |item| entry::step(item, states).is_some());
    let items = items.map(|items| items.filter(is_list));
    match (single.as_ref().is_ok_and(|step| states.is_name(&step.state)), items) {
        (true, Ok(Some(items))) if items.len() > 1 => Err(format!(
            "{} could be a node with g h f, or a list of nodes; write 1 -> 2 or 1 g=2",
            excerpt(text)
        )),
        (true, _) => single.map(|step| vec![step]),
        (false, Err(cause)) => Err(cause),
        (false, Ok(Some(items))) => Ok(entries(&items, states)),
        (false, Ok(None)) => {
            // The server then names the one piece that is no node.
            let pieces = list::pieces(text);
            let has_typo = single.is_ok()
                && !pieces.iter().any(is_number)
                && pieces.iter().any(|piece| entry::step(piece, states).is_some());
            if has_typo { Ok(entries(&pieces, states)) } else { single.map(|step| vec![step]) }
        }
    }
}

/// Boards have spaces and commas of their own, so only one kind of mark can stand between them.
fn boards(text: &str, states: &States) -> Option<Vec<TraceStep>> {
    let States::Boards { .. } = states else { return None };
    let between = |mark| text.split(mark).map(str::trim).filter(|it| !it.is_empty()).collect();
    let lists: [Vec<&str>; 4] =
        [list::between_arrows(text), between(';'), between(','), between(' ')];
    let mut lists = lists.into_iter().filter(|items| items.len() > 1);
    lists.find_map(|items| items.iter().map(|item| entry::step(item, states)).collect())
}

fn entries(items: &[&str], states: &States) -> Vec<TraceStep> {
    let unknown = |item: &str| TraceStep { state: item.into(), ..TraceStep::default() };
    items.iter().map(|item| entry::step(item, states).unwrap_or_else(|| unknown(item))).collect()
}
