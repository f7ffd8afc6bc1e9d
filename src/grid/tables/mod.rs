//! OPEN and CLOSED for graph search on a grid. A flat array with one word for each cell takes the
//! place of a hash table of nodes.
//!
//! OPEN is a calendar queue for A* and uniform cost, and the general heap otherwise. Both use lazy
//! deletion: a cell that gets a cheaper path is pushed again, and its old entry is skipped when it
//! comes up. While f never decreases, [`unwatched`] runs the expansions that need no events.

mod closed;
mod unwatched;

pub(super) use closed::ClosedCellTables;

use std::cmp::Ordering;

use super::Grid;
use super::cell::{Cell, Direction};
use crate::search::observer::Stop;
use crate::search::priority::{Formula, Priority};
use crate::search::problem::{Billionths, LinkedNode, Move, Node, NodeOf, Problem};
use crate::search::tables::{
    Batch, BatchOutcome, Entry, Known, Queue, QueuedNodes, Tables, calendar,
};
use crate::solve::cache::Scratch;

/// One move raises f by little, so a few buckets hold all of OPEN.
type CalendarQueue = calendar::CalendarQueue<64>;

/// What is known about a cell. Bits 0 to 2 hold the move that entered it, bit 3 says that it is in
/// CLOSED, and the rest hold the complement of g. So a cheaper path has a higher record, and an
/// unseen cell's is 0.
type Record = u64;
const CLOSED: Record = 8;

#[inline(always)]
fn record_of(g: u64) -> Record {
    !g << 4
}

#[inline(always)]
fn g_of(record: Record) -> u64 {
    !record >> 4
}

/// What the calendar queue holds for a node: its cell, and above that the move that entered it.
#[inline(always)]
fn item_of(cell: Cell, direction: Direction) -> u32 {
    direction.via() << 24 | cell.0
}

#[inline(always)]
fn cell_of(item: u32) -> Cell {
    Cell(item % (1 << 24))
}

#[inline(always)]
fn via_of(item: u32) -> Move {
    item >> 24
}

/// The record that an entry's cell gets when the entry is taken.
#[inline(always)]
fn record_of_entry(
    calendar: &CalendarQueue,
    entry: calendar::Entry,
    estimate: impl Fn(Cell) -> u64,
) -> Record {
    let h = if calendar.has_h() { estimate(cell_of(entry.item())) } else { 0 };
    record_of(entry.f - h) | Record::from(via_of(entry.item()))
}

impl Grid {
    #[inline(always)]
    fn node(&self, cell: Cell, record: Record) -> NodeOf<Self> {
        let via = (cell != self.start).then(|| Direction::of(record as Move).via());
        Node { state: cell, g: Billionths(g_of(record)), h: self.estimate(&cell), via }
    }

    fn link(&self, cell: Cell, record: Record) -> LinkedNode<Self> {
        let node = self.node(cell, record);
        let parent = node.via.map(|via| cell.moved(Direction::of(via).opposite(), 1));
        LinkedNode::new(node, parent)
    }
}

/// Whether f never decreases along a path, and every move costs what the map says.
fn is_monotone(grid: &Grid, priority: Priority) -> bool {
    grid.uniform_costs.is_none_or(|costs| costs == grid.map.cheapest)
        && (priority.formula == Formula::G_ALONE || grid.has_consistent_estimate())
}

#[derive(Clone, Copy, Default)]
struct BoundingBox {
    low: [u16; 2],
    high: [u16; 2],
}

impl BoundingBox {
    #[inline(always)]
    fn include(&mut self, cell: Cell) {
        let (x, y) = (cell.x() as u16, cell.y() as u16);
        self.low = [self.low[0].min(x), self.low[1].min(y)];
        self.high = [self.high[0].max(x), self.high[1].max(y)];
    }
}

/// The memory of [`CellTables`], which serves one search after another.
pub(super) struct CellArrays {
    records: Vec<Record>,
    /// Encloses every cell that has been taken from OPEN, so only this box and its border need
    /// clearing.
    taken: BoundingBox,
    calendar: CalendarQueue,
    /// The low 32 bits of the stamp of each cell's newest entry in the heap. An entry with another
    /// stamp is stale. This is empty until a search needs it.
    stamps: Vec<u32>,
}

impl CellArrays {
    fn add_stamps(&mut self) {
        if self.stamps.is_empty() {
            self.stamps = vec![0; self.records.len()];
        }
    }

    fn reset(&mut self, grid: &Grid, priority: Priority) {
        let [[left, top], [right, bottom]] =
            [self.taken.low, self.taken.high].map(|corner| corner.map(usize::from));
        for row in self.records.chunks_mut(grid.map.stride).take(bottom + 3).skip(top) {
            row[left..right + 3].fill(0);
        }
        let start = [grid.start.x() as u16, grid.start.y() as u16];
        self.taken = BoundingBox { low: start, high: start };
        self.calendar.reset(priority, grid.map.costliest[1] + grid.map.cheapest[1]);
    }

    fn moves_back(&self, grid: &Grid, mut cell: Cell) -> Vec<Move> {
        let step = || {
            let direction = Direction::of(self.records[grid.map.index(cell)] as Move);
            (cell != grid.start).then(|| {
                cell = cell.moved(direction.opposite(), 1);
                direction.via()
            })
        };
        std::iter::from_fn(step).collect()
    }
}

impl Scratch for CellArrays {
    type Size = super::map::Size;

    fn new(size: Self::Size) -> Self {
        Self {
            records: vec![0; size.cell_count],
            taken: BoundingBox::default(),
            calendar: CalendarQueue::default(),
            stamps: Vec::new(),
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.records[..]) + size_of_val(&self.stamps[..]) + self.calendar.held_bytes()
    }
}

struct Stamps<'a> {
    grid: &'a Grid,
    cells: &'a [u32],
}

impl QueuedNodes for Stamps<'_> {
    fn is_live(&self, entry: Entry) -> bool {
        self.cells[self.grid.map.index(Cell(entry.number))] == entry.stamp as u32
    }

    fn alphabetical(&self, left: u32, right: u32) -> Ordering {
        self.grid.alphabetical(&[Cell(left)], &[Cell(right)])
    }
}

pub(super) struct CellTables<'a> {
    grid: &'a Grid,
    priority: Priority,
    arrays: &'a mut CellArrays,
    /// OPEN, if it is not the calendar queue.
    heap: Option<Queue>,
}

impl<'a> CellTables<'a> {
    pub(super) fn new(grid: &'a Grid, priority: Priority, arrays: &'a mut CellArrays) -> Self {
        let heap = (!CalendarQueue::suits(priority)).then(|| Queue::new(priority));
        if heap.is_some() {
            arrays.add_stamps();
        }
        arrays.reset(grid, priority);
        Self { grid, priority, arrays, heap }
    }

    fn link(&self, cell: Cell) -> LinkedNode<Grid> {
        self.grid.link(cell, self.arrays.records[self.grid.map.index(cell)])
    }
}

/// Tests whether a cell is on OPEN.
#[inline(always)]
fn is_open<'a>(grid: &'a Grid, records: &'a [Record]) -> impl Fn(u32) -> bool {
    move |cell| records[grid.map.index(Cell(cell))] & CLOSED == 0
}

/// Tests whether an entry is that of the cheapest path to a cell on OPEN.
fn is_live<'a>(
    grid: &'a Grid,
    records: &'a [Record],
    has_h: bool,
) -> impl Fn(&calendar::Entry) -> bool {
    move |entry| {
        let cell = Cell(entry.item());
        let (record, h) = (records[grid.map.index(cell)], grid.estimate(&cell).0);
        record & CLOSED == 0 && entry.f == g_of(record) + if has_h { h } else { 0 }
    }
}

impl Tables<Grid> for CellTables<'_> {
    type Slot = usize;

    fn formula(&self) -> Formula {
        self.priority.formula
    }

    #[inline(always)]
    fn find(&self, &cell: &Cell) -> (usize, Option<Known<Billionths>>) {
        let index = self.grid.map.index(cell);
        let record = self.arrays.records[index];
        let known = Known { g: Billionths(g_of(record)), closed: record & CLOSED != 0 };
        (index, (record != 0).then_some(known))
    }

    fn known(&self, _slot: &usize, repeat: &NodeOf<Grid>) -> LinkedNode<Grid> {
        self.link(repeat.state)
    }

    #[inline(always)]
    fn open(&mut self, index: usize, &Node { state: cell, g, h, via }: &NodeOf<Grid>) {
        let (grid, CellArrays { records, calendar, stamps, .. }) = (self.grid, &mut *self.arrays);
        records[index] = record_of(g.0) | Record::from(via.unwrap_or(0));
        match &mut self.heap {
            None => calendar.push(cell.0, g.0, h.0, || grid.axes.alphabetical_key(cell).into()),
            Some(heap) => {
                stamps[index] = heap.next_stamp() as u32;
                heap.add(&Stamps { grid, cells: stamps }, cell.0, g, h);
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<Grid>>, Stop> {
        let (grid, CellArrays { records, calendar, stamps, .. }) = (self.grid, &mut *self.arrays);
        let best = match &mut self.heap {
            None => calendar.pop(is_open(grid, records)).map(calendar::Entry::item),
            Some(heap) => {
                heap.count_turn();
                heap.pop(&Stamps { grid, cells: stamps }).map(|entry| entry.number)
            }
        };
        Ok(best.map(Cell).map(|cell| {
            self.arrays.taken.include(cell);
            let record = &mut self.arrays.records[grid.map.index(cell)];
            *record |= CLOSED;
            grid.node(cell, *record)
        }))
    }

    #[inline(always)]
    fn expand_unwatched(&mut self, batch: Batch) -> Option<BatchOutcome> {
        let is_suited =
            self.heap.is_none() && batch.rules.improve && is_monotone(self.grid, self.priority);
        unwatched::expand::<false>(self.grid, is_suited.then_some(&mut *self.arrays)?, batch)
    }

    fn taken(&self, last: &NodeOf<Grid>) -> LinkedNode<Grid> {
        self.link(last.state)
    }

    fn moves_back(&self, last: &NodeOf<Grid>) -> Vec<Move> {
        self.arrays.moves_back(self.grid, last.state)
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<Grid>> {
        let (grid, CellArrays { records, calendar, stamps, .. }) = (self.grid, &mut *self.arrays);
        let cells = match &mut self.heap {
            None => {
                let entries = calendar.best(count, is_live(grid, records, calendar.has_h()));
                entries.into_iter().map(calendar::Entry::item).collect()
            }
            Some(heap) => heap.best(&Stamps { grid, cells: stamps }, count),
        };
        cells.into_iter().map(|cell| self.link(Cell(cell))).collect()
    }

    fn position(&self, _newest: &NodeOf<Grid>) -> usize {
        let (grid, CellArrays { records, calendar, stamps, .. }) = (self.grid, &*self.arrays);
        match &self.heap {
            None => calendar.position_of_newest(is_live(grid, records, calendar.has_h())),
            Some(heap) => heap.position(&Stamps { grid, cells: stamps }),
        }
    }

    fn clear(&mut self) {
        self.arrays.reset(self.grid, self.priority);
        self.heap.iter_mut().for_each(|heap| *heap = Queue::new(self.priority));
    }

    fn bytes(&self) -> usize {
        let CellArrays { records, calendar, stamps, .. } = &*self.arrays;
        let heap_bytes = |heap: &Queue| size_of_val(&stamps[..]) + heap.bytes();
        size_of_val(&records[..]) + self.heap.as_ref().map_or(calendar.bytes(), heap_bytes)
    }
}
