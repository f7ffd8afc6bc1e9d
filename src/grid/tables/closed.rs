//! The tables of A* and uniform cost on a grid under [`RepeatCheck::Closed`], where a cell can be on
//! OPEN many times. An entry of the queue is a whole node, and only a closed cell has a record.
//!
//! [`RepeatCheck::Closed`]: crate::search::rules::RepeatCheck::Closed

use super::{
    CalendarQueue, CellArrays, Record, cell_of, g_of, is_monotone, item_of, record_of_entry,
    unwatched,
};
use crate::grid::Grid;
use crate::grid::cell::{Cell, Direction};
use crate::search::observer::Stop;
use crate::search::priority::{Formula, Priority};
use crate::search::problem::{Billionths, LinkedNode, Move, NodeOf, Problem};
use crate::search::tables::calendar::Entry;
use crate::search::tables::{Batch, BatchOutcome, Known, Tables};

pub(in crate::grid) struct ClosedCellTables<'a> {
    grid: &'a Grid,
    /// Its `stamps` hold the id of each closed cell's node.
    arrays: &'a mut CellArrays,
    last_discarded: Option<Entry>,
}

impl<'a> ClosedCellTables<'a> {
    pub(in crate::grid) fn suit(priority: Priority) -> bool {
        CalendarQueue::suits(priority)
    }

    pub(in crate::grid) fn new(
        grid: &'a Grid,
        priority: Priority,
        arrays: &'a mut CellArrays,
    ) -> Self {
        arrays.add_stamps();
        arrays.reset(grid, priority);
        Self { grid, arrays, last_discarded: None }
    }

    fn link(&self, cell: Cell, record: Record, id: u32) -> LinkedNode<Grid> {
        let linked = self.grid.link(cell, record);
        let parent_id =
            linked.parent.map_or(0, |parent| self.arrays.stamps[self.grid.map.index(parent)]);
        LinkedNode { id, parent_id, ..linked }
    }

    fn link_closed(&self, cell: Cell) -> LinkedNode<Grid> {
        let index = self.grid.map.index(cell);
        self.link(cell, self.arrays.records[index], self.arrays.stamps[index])
    }

    fn link_open(&self, entry: Entry) -> LinkedNode<Grid> {
        let calendar = &self.arrays.calendar;
        let record = record_of_entry(calendar, entry, |cell| self.grid.estimate(&cell).0);
        self.link(cell_of(entry.item()), record, calendar.number_of(entry))
    }
}

impl Tables<Grid> for ClosedCellTables<'_> {
    type Slot = ();

    const HAS_IDS: bool = true;

    fn formula(&self) -> Formula {
        self.arrays.calendar.priority().formula
    }

    #[inline(always)]
    fn find(&self, &cell: &Cell) -> ((), Option<Known<Billionths>>) {
        let record = self.arrays.records[self.grid.map.index(cell)];
        ((), (record != 0).then(|| Known { g: Billionths(g_of(record)), closed: true }))
    }

    fn known(&self, (): &(), repeat: &NodeOf<Grid>) -> LinkedNode<Grid> {
        self.link_closed(repeat.state)
    }

    #[inline(always)]
    fn open(&mut self, (): (), node: &NodeOf<Grid>) {
        let item = item_of(node.state, Direction::of(node.via.unwrap_or(0)));
        let key = || self.grid.axes.alphabetical_key(node.state).into();
        self.arrays.calendar.push(item, node.g.0, node.h.0, key);
    }

    #[inline(always)]
    fn discard_best(&mut self) -> bool {
        let Some(entry) = self.arrays.calendar.pop(|_| true) else { return false };
        let is_closed = self.arrays.records[self.grid.map.index(cell_of(entry.item()))] != 0;
        match is_closed {
            true => self.last_discarded = Some(entry),
            false => self.arrays.calendar.insert(entry),
        }
        is_closed
    }

    fn discarded(&self) -> [LinkedNode<Grid>; 2] {
        let entry = self.last_discarded.expect("a node was just dropped");
        [self.link_open(entry), self.link_closed(cell_of(entry.item()))]
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<Grid>>, Stop> {
        let (grid, CellArrays { records, taken, calendar, stamps }) =
            (self.grid, &mut *self.arrays);
        Ok(calendar.pop(|_| true).map(|entry| {
            let cell = cell_of(entry.item());
            let index = grid.map.index(cell);
            records[index] = record_of_entry(calendar, entry, |cell| grid.estimate(&cell).0);
            stamps[index] = calendar.number_of(entry);
            taken.include(cell);
            grid.node(cell, records[index])
        }))
    }

    fn expand_unwatched(&mut self, batch: Batch) -> Option<BatchOutcome> {
        let is_suited = is_monotone(self.grid, self.arrays.calendar.priority());
        unwatched::expand::<true>(self.grid, is_suited.then_some(&mut *self.arrays)?, batch)
    }

    fn taken(&self, last: &NodeOf<Grid>) -> LinkedNode<Grid> {
        self.link_closed(last.state)
    }

    fn moves_back(&self, last: &NodeOf<Grid>) -> Vec<Move> {
        self.arrays.moves_back(self.grid, last.state)
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<Grid>> {
        let entries = self.arrays.calendar.best(count, |_| true);
        entries.into_iter().map(|entry| self.link_open(entry)).collect()
    }

    fn position(&self, _newest: &NodeOf<Grid>) -> usize {
        self.arrays.calendar.position_of_newest(|_| true)
    }

    fn clear(&mut self) {
        self.arrays.reset(self.grid, self.arrays.calendar.priority());
    }

    fn bytes(&self) -> usize {
        let CellArrays { records, calendar, stamps, .. } = &*self.arrays;
        size_of_val(&records[..]) + size_of_val(&stamps[..]) + calendar.bytes()
    }
}
