//! Additive (disjoint) pattern databases for the 15-puzzle, with the 7-8 partition.
//!
//! The board is flipped so that the goal's blank is in its top left quarter. The seven tiles that
//! belong in the top half are one group, and the eight of the bottom half another. A table gives
//! the fewest moves of a group's own tiles that bring the group home, and the two groups' values
//! are added. The board reflected in its diagonal gives a second sum, and h is the larger.
//!
//! A table has an entry for each combination of the cells that the group occupies, the region of
//! free cells that holds the blank, and the order of the group's tiles. A move between entries
//! changes the value by exactly 1, so bit 1 of the value tells whether it rose or fell, and only
//! that bit is stored (Clausecker and Reinefeld 2019).
//!
//! The bottom table is the same for every goal, and there is a top table for each of the quarter's
//! four cells. So one set of five tables serves all goals.

mod build;
pub mod cache;
pub(crate) mod ida_star;
mod index;
mod lookup;
mod problem;

pub(crate) use lookup::Lookup;
pub(crate) use problem::PatternPuzzle;

use std::sync::Arc;

use crate::search::hardware::Pages;
use crate::solve::host::Host;
use crate::solve::job::SolveError;
use crate::solve::shared_table::{Table, TableSource, Wait};
use crate::text::message;
use index::Group;

/// Where the goal's blank can be once the board is flipped.
const QUARTER: [usize; 4] = [0, 1, 4, 5];

/// The bottom group, then the top group for each cell of [`QUARTER`].
fn groups() -> [Group; 5] {
    std::array::from_fn(|table| match table {
        0 => Group { home: 0xff00, blank: 0 },
        _ => Group { home: 0x00ff ^ 1 << QUARTER[table - 1], blank: QUARTER[table - 1] },
    })
}

pub struct Patterns {
    /// One table for each of [`groups`], which holds bit 1 of every entry's value.
    tables: [Pages<u64>; 5],
}

/// Tells the host how to build, load and store the tables, which all jobs share.
pub static SOURCE: TableSource = TableSource {
    name: "pattern databases",
    resident_bytes: || groups().iter().map(|group| group.words() * size_of::<u64>()).sum(),
    // The largest table is built first, beside a working copy of its own size and tables of moves.
    building_bytes: || 2 * groups()[0].words() * size_of::<u64>() + (16 << 20),
    build: |parallel| {
        Arc::new(Patterns { tables: groups().map(|group| build::table(group, parallel)) })
    },
    is_stored: cache::exists,
    load: |folder| Ok(Arc::new(cache::load(folder)?)),
    store: |folder, table| cache::store(folder, Patterns::of(table)),
};

impl Patterns {
    pub(crate) fn of(table: &Table) -> &Self {
        table.downcast_ref().expect("the table came from `SOURCE`")
    }
}

/// Waits for the tables however long they take, for work that cannot do without them.
pub(crate) fn require(host: &mut dyn Host) -> Result<Table, SolveError> {
    host.tables()
        .wait_for(&SOURCE, Wait::Unlimited)?
        .ok_or_else(|| SolveError::OutOfReach(message!("no-room-for-patterns")))
}
