//! OPEN and CLOSED for graph search on a grid. A flat array with one word for each cell takes the
//! place of a hash table of nodes.
//!
//! OPEN is a bucket queue ([`ring`]) for plain A* with a consistent h, and the general heap
//! otherwise. Both use lazy deletion: a cell that gets a cheaper path is pushed again, and its old
//! entry is skipped when it comes up. With the bucket queue, [`unwatched`] runs the expansions that
//! need no events.

mod ring;
mod unwatched;

use std::cmp::Ordering;

use super::Grid;
use super::cell::{Cell, Direction};
use crate::search::observer::{Statistics, Stop};
use crate::search::priority::{Formula, Priority};
use crate::search::problem::{Billionths, LinkedNode, Move, Node, NodeOf, Problem};
use crate::search::rules::SuccessorOrder;
use crate::search::tables::{Entry, Known, Queue, QueuedNodes, Tables};
use ring::BucketRing;

/// The ring is used only if the highest cost is at most this many times the lowest. Beyond that,
/// too much of OPEN would share a bucket.
const MAX_RING_COST_RATIO: u64 = 32;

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

struct Records {
    cells: Vec<Record>,
    /// Encloses every cell that has been taken from OPEN, so only this box and its border need
    /// clearing.
    taken: BoundingBox,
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

impl Records {
    fn clear(&mut self, grid: &Grid) {
        let [[left, top], [right, bottom]] =
            [self.taken.low, self.taken.high].map(|corner| corner.map(usize::from));
        for row in self.cells.chunks_mut(grid.map.stride).take(bottom + 3).skip(top) {
            row[left..right + 3].fill(0);
        }
        let start = [grid.start.x() as u16, grid.start.y() as u16];
        self.taken = BoundingBox { low: start, high: start };
    }
}

/// The low 32 bits of the stamp of each cell's newest entry in the heap. An entry with another
/// stamp is stale.
struct Stamps<'a> {
    grid: &'a Grid,
    cells: Vec<u32>,
}

impl QueuedNodes for Stamps<'_> {
    fn is_live(&self, entry: Entry) -> bool {
        self.cells[self.grid.map.index(Cell(entry.number))] == entry.stamp as u32
    }

    fn alphabetical(&self, left: u32, right: u32) -> Ordering {
        self.grid.alphabetical(&[Cell(left)], &[Cell(right)])
    }
}

enum Open<'a> {
    BucketRing(BucketRing),
    Heap(Queue, Stamps<'a>),
}

pub(crate) struct CellTables<'a> {
    grid: &'a Grid,
    priority: Priority,
    records: Records,
    open: Open<'a>,
}

impl<'a> CellTables<'a> {
    pub(crate) fn new(grid: &'a Grid, priority: Priority) -> Self {
        let count = grid.map.kinds.len();
        let CachedArrays { records, ring, stamps } = grid.array_cache.take().unwrap_or_else(|| {
            let records = Records { cells: vec![0; count], taken: BoundingBox::default() };
            CachedArrays { records, ring: None, stamps: None }
        });
        let open =
            if suits_ring(grid, priority) {
                Open::BucketRing(ring.unwrap_or_else(|| {
                    BucketRing::new(grid.map.costliest[1] + grid.map.cheapest[1])
                }))
            } else {
                let cells = stamps.unwrap_or_else(|| vec![0; count]);
                Open::Heap(Queue::new(priority), Stamps { grid, cells })
            };
        let mut tables = Self { grid, priority, records, open };
        tables.clear();
        tables
    }

    #[inline(always)]
    fn node(&self, cell: Cell) -> NodeOf<Grid> {
        let record = self.records.cells[self.grid.map.index(cell)];
        let via = (cell != self.grid.start).then(|| Direction::of(record as Move).via());
        Node { state: cell, g: Billionths(g_of(record)), h: self.grid.estimate(&cell), via }
    }

    fn link(&self, cell: Cell) -> LinkedNode<Grid> {
        let node = self.node(cell);
        let parent = node.via.map(|via| cell.moved(Direction::of(via).opposite(), 1));
        LinkedNode::new(node, parent)
    }
}

/// What one search of a series leaves for the next. `CellTables::new` takes it, and `drop` puts it back.
struct CachedArrays {
    records: Records,
    ring: Option<BucketRing>,
    stamps: Option<Vec<u32>>,
}

impl Drop for CellTables<'_> {
    fn drop(&mut self) {
        if !self.grid.array_cache.is_for_series() {
            return;
        }
        let records = Records { cells: std::mem::take(&mut self.records.cells), ..self.records };
        let empty =
            Open::Heap(Queue::new(self.priority), Stamps { grid: self.grid, cells: Vec::new() });
        let (ring, stamps) = match std::mem::replace(&mut self.open, empty) {
            Open::BucketRing(ring) => (Some(ring.shrunk()), None),
            Open::Heap(_, stamps) => (None, Some(stamps.cells)),
        };
        self.grid.array_cache.put(CachedArrays { records, ring, stamps });
    }
}

/// Whether f never falls along a path, and rises by little with each move, as a [`BucketRing`]
/// needs.
fn suits_ring(grid: &Grid, priority: Priority) -> bool {
    priority == Priority::PLAIN_A_STAR
        && grid.uniform_costs.is_none_or(|costs| costs == grid.map.cheapest)
        && grid.has_consistent_estimate()
        && grid.map.costliest[0] <= MAX_RING_COST_RATIO * grid.map.cheapest[0]
}

/// Tests whether an entry of the ring still has its cell's best g.
#[inline(always)]
fn is_live(cells: &[Record]) -> impl Fn(&ring::Entry) -> bool {
    move |entry| g_of(cells[entry.index as usize]) == entry.f - entry.h
}

impl Tables<Grid> for CellTables<'_> {
    type Slot = usize;

    fn formula(&self) -> Formula {
        self.priority.formula
    }

    #[inline(always)]
    fn find(&self, &cell: &Cell) -> (usize, Option<Known<Billionths>>) {
        let index = self.grid.map.index(cell);
        let record = self.records.cells[index];
        let known = Known { g: Billionths(g_of(record)), closed: record & CLOSED != 0 };
        (index, (record != 0).then_some(known))
    }

    fn known(&self, _slot: &usize, repeat: &NodeOf<Grid>) -> LinkedNode<Grid> {
        self.link(repeat.state)
    }

    #[inline(always)]
    fn open(&mut self, index: usize, node: &NodeOf<Grid>) {
        self.records.cells[index] = record_of(node.g.0) | Record::from(node.via.unwrap_or(0));
        match &mut self.open {
            Open::BucketRing(ring) => {
                let (f, h) = (node.g.0 + node.h.0, node.h.0);
                ring.push(ring::Entry { f, h, cell: node.state, index: index as u32 });
            }
            Open::Heap(queue, stamps) => {
                stamps.cells[index] = queue.next_stamp() as u32;
                queue.add(stamps, node.state.0, node.g, node.h);
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<Grid>>, Stop> {
        let best = match &mut self.open {
            Open::BucketRing(ring) => {
                ring.pop(is_live(&self.records.cells)).map(|entry| entry.cell)
            }
            Open::Heap(queue, stamps) => {
                queue.count_turn();
                queue.pop(stamps).map(|entry| Cell(entry.number))
            }
        };
        Ok(best.map(|cell| {
            self.records.taken.include(cell);
            self.records.cells[self.grid.map.index(cell)] |= CLOSED;
            self.node(cell)
        }))
    }

    fn expand_unwatched(
        &mut self,
        count: u64,
        open_size: u64,
        order: SuccessorOrder,
    ) -> Option<Statistics> {
        if order != SuccessorOrder::LISTED {
            return None;
        }
        let Open::BucketRing(ring) = &mut self.open else { return None };
        Some(unwatched::expand(self.grid, &mut self.records, ring, count, open_size))
    }

    fn taken(&self, last: &NodeOf<Grid>) -> LinkedNode<Grid> {
        self.link(last.state)
    }

    fn moves_back(&self, last: &NodeOf<Grid>) -> Vec<Move> {
        let mut cell = last.state;
        let step = || {
            let direction = Direction::of(self.records.cells[self.grid.map.index(cell)] as Move);
            (cell != self.grid.start).then(|| {
                cell = cell.moved(direction.opposite(), 1);
                direction.via()
            })
        };
        std::iter::from_fn(step).collect()
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<Grid>> {
        let cells: Vec<_> = match &mut self.open {
            Open::BucketRing(ring) => {
                let items = ring.in_order(is_live(&self.records.cells));
                items.take(count).map(|entry| entry.cell).collect()
            }
            Open::Heap(queue, stamps) => queue.best(stamps, count).into_iter().map(Cell).collect(),
        };
        cells.into_iter().map(|cell| self.link(cell)).collect()
    }

    fn position(&self, newest: &NodeOf<Grid>) -> usize {
        match &self.open {
            Open::BucketRing(ring) => {
                let items = ring.in_order(is_live(&self.records.cells));
                1 + items.take_while(|entry| entry.cell != newest.state).count()
            }
            Open::Heap(queue, stamps) => queue.position(stamps),
        }
    }

    fn clear(&mut self) {
        self.records.clear(self.grid);
        match &mut self.open {
            Open::BucketRing(ring) => ring.reset(self.grid.estimate(&self.grid.start).0),
            Open::Heap(queue, _) => *queue = Queue::new(self.priority),
        }
    }

    fn bytes(&self) -> usize {
        let (stamp_bytes, open_bytes) = match &self.open {
            Open::BucketRing(ring) => (0, ring.bytes()),
            Open::Heap(queue, stamps) => (size_of_val(&stamps.cells[..]), queue.bytes()),
        };
        self.grid.array_cache.uncounted(size_of_val(&self.records.cells[..]) + stamp_bytes)
            + open_bytes
    }
}
