//! `Puzzle.estimates`, to and from a table.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::proto;
use crate::puzzle::board::Board;
use crate::puzzle::estimates::{Estimates, EstimatesBuilder};
use crate::service::bulk::Bulk;
use crate::service::failure::Failure;
use crate::service::request::number;
use crate::solve::host::Host;
use crate::text::{Excerpt, message};

const FIELD: &str = "puzzle.estimates";

/// A key and its place in a map.
const ENTRY_BYTES: usize = 128;

pub(crate) fn read(
    message: &proto::Puzzle,
    goal: &Board,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<Option<Arc<Estimates>>, Failure> {
    if message.estimates.is_empty() && !bulk.is_left_out() {
        return Ok(None);
    }
    let settings = format!("{goal} {} {}", message.heuristic, message.count_blank);
    bulk.read(settings.as_bytes(), |_| true, |host| read_table(message, goal, host), host).map(Some)
}

fn read_table(
    message: &proto::Puzzle,
    goal: &Board,
    host: &mut dyn Host,
) -> Result<Estimates, Failure> {
    for (other, is_set) in
        [("heuristic", message.heuristic != 0), ("count_blank", message.count_blank)]
    {
        if is_set {
            return Err(Failure::invalid(FIELD, message!("set-together", other)));
        }
    }
    Estimates::check_shape(goal.shape).map_err(|cause| Failure::invalid(FIELD, cause))?;
    host.hold(Estimates::bytes(goal.shape))?;
    let mut builder = EstimatesBuilder::new(goal);
    for (key, &h) in &message.estimates {
        host.poll()?;
        let field = fmt::from_fn(|formatter| write!(formatter, "{FIELD}[{}]", Excerpt::of(key)));
        let h = number::estimate(&field, h)?;
        builder.add(key, h).map_err(|cause| Failure::invalid(&field, cause))?;
    }
    builder.finish().map_err(|cause| Failure::invalid(FIELD, cause))
}

/// Keys are bare digits: with separators, those of the 8-puzzle would not fit in 4 MiB.
pub(crate) fn write(estimates: &Estimates) -> BTreeMap<String, f64> {
    let digits =
        |board: Board| board.tiles.iter().map(|&tile| char::from(b'0' + tile as u8)).collect();
    estimates.iter().map(|(board, h)| (digits(board), h.to_f64())).collect()
}

pub(crate) fn written_bytes(estimates: &Estimates) -> usize {
    ENTRY_BYTES * estimates.count()
}
