//! The tables of graph search on a map: one word for each cell, in place of a node.

use std::cmp::Ordering;

use super::Grid;
use super::cell::{Cell, Direction};
use super::ring::{Item, Ring};
use crate::search::observer::Stop;
use crate::search::priority::{Formula, Priority};
use crate::search::problem::{Billionths, Linked, Move, Node, NodeOf, Problem};
use crate::search::tables::{Entry, Known, Nodes, Queue, Tables};

/// With costs further apart, too much of OPEN would share a bucket.
const MAX_RING_COST_RATIO: u64 = 32;

/// From the top: the complement of g, whether the cell is in CLOSED, and the move that entered it.
/// So a cheaper path has a higher record, and an unseen cell's is 0.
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

/// A record for each cell, and the rectangle in which cells have been taken.
struct Records {
    cells: Vec<Record>,
    low: [usize; 2],
    high: [usize; 2],
}

impl Records {
    fn clear(&mut self, grid: &Grid) {
        let Self { low: [left, top], high: [right, bottom], .. } = *self;
        for row in self.cells.chunks_mut(grid.map.stride).take(bottom + 3).skip(top) {
            row[left..right + 3].fill(0);
        }
        self.low = [grid.start.x(), grid.start.y()];
        self.high = self.low;
    }
}

/// When each cell was last put on OPEN. The low half of a stamp tells a cell's entries apart.
struct Stamps<'a> {
    grid: &'a Grid,
    cells: Vec<u32>,
}

impl Nodes for Stamps<'_> {
    fn is_live(&self, entry: Entry) -> bool {
        self.cells[self.grid.map.index(Cell(entry.number))] == entry.stamp as u32
    }

    fn alphabetical(&self, left: u32, right: u32) -> Ordering {
        self.grid.alphabetical(&[Cell(left)], &[Cell(right)])
    }
}

enum Open<'a> {
    Ring(Ring),
    Heap(Queue, Stamps<'a>),
}

pub struct CellTables<'a> {
    grid: &'a Grid,
    priority: Priority,
    records: Records,
    open: Open<'a>,
}

impl<'a> CellTables<'a> {
    /// The memory that they take at once.
    pub fn first_bytes(grid: &Grid, priority: Priority) -> usize {
        let stamp = if suits_ring(grid, priority) { 0 } else { size_of::<u32>() };
        grid.kept.uncounted((size_of::<Record>() + stamp) * grid.map.kinds.len())
    }

    pub fn new(grid: &'a Grid, priority: Priority) -> Self {
        let count = grid.map.kinds.len();
        let (records, ring, stamps) = grid.kept.take::<Arrays>().unwrap_or_else(|| {
            (Records { cells: vec![0; count], low: [0; 2], high: [0; 2] }, None, None)
        });
        let open = if suits_ring(grid, priority) {
            Open::Ring(
                ring.unwrap_or_else(|| Ring::new(grid.map.dearest[1] + grid.map.cheapest[1])),
            )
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

    fn link(&self, cell: Cell) -> Linked<Grid> {
        let node = self.node(cell);
        let parent = node.via.map(|via| cell.moved(Direction::of(via).opposite(), 1));
        Linked::new(node, parent)
    }
}

/// What a series keeps.
type Arrays = (Records, Option<Ring>, Option<Vec<u32>>);

impl Drop for CellTables<'_> {
    fn drop(&mut self) {
        if !self.grid.kept.is_for_series() {
            return;
        }
        let records = Records { cells: std::mem::take(&mut self.records.cells), ..self.records };
        let none =
            Open::Heap(Queue::new(self.priority), Stamps { grid: self.grid, cells: Vec::new() });
        let arrays: Arrays = match std::mem::replace(&mut self.open, none) {
            Open::Ring(mut ring) => {
                ring.shrink();
                (records, Some(ring), None)
            }
            Open::Heap(_, stamps) => (records, None, Some(stamps.cells)),
        };
        self.grid.kept.put(arrays);
    }
}

/// Whether f never falls, and rises by little.
fn suits_ring(grid: &Grid, priority: Priority) -> bool {
    priority == Priority::PLAIN_A_STAR
        && !grid.depth_as_cost
        && grid.has_consistent_estimate()
        && grid.map.dearest[0] <= MAX_RING_COST_RATIO * grid.map.cheapest[0]
}

#[inline(always)]
fn is_live<'a>(grid: &'a Grid, records: &'a Records) -> impl Fn(Item) -> bool {
    move |item| g_of(records.cells[grid.map.index(item.cell)]) == item.g
}

impl<'t> Tables<Grid> for CellTables<'t> {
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

    fn known(&self, _slot: &usize, repeat: &NodeOf<Grid>) -> Linked<Grid> {
        self.link(repeat.state)
    }

    #[inline(always)]
    fn open(&mut self, index: usize, node: &NodeOf<Grid>) {
        self.records.cells[index] = record_of(node.g.0) | Record::from(node.via.unwrap_or(0));
        match &mut self.open {
            Open::Ring(ring) => ring.push(Item { cell: node.state, g: node.g.0, h: node.h.0 }),
            Open::Heap(queue, stamps) => {
                stamps.cells[index] = queue.next_stamp() as u32;
                queue.add(stamps, node.state.0, node.g, node.h);
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<Grid>>, Stop> {
        let best = match &mut self.open {
            Open::Ring(ring) => {
                ring.pop(is_live(self.grid, &self.records)).map(|it| (it.cell, it.h))
            }
            Open::Heap(queue, stamps) => {
                queue.taken += 1;
                let cell = queue.pop(stamps).map(|it| Cell(it.number));
                cell.map(|cell| (cell, self.grid.estimate(&cell).0))
            }
        };
        let Some((cell, h)) = best else { return Ok(None) };
        let Records { cells, low, high } = &mut self.records;
        *low = [low[0].min(cell.x()), low[1].min(cell.y())];
        *high = [high[0].max(cell.x()), high[1].max(cell.y())];
        let record = &mut cells[self.grid.map.index(cell)];
        *record |= CLOSED;
        let via = (cell != self.grid.start).then(|| Direction::of(*record as Move).via());
        Ok(Some(Node { state: cell, g: Billionths(g_of(*record)), h: Billionths(h), via }))
    }

    /// All eight neighbours are compared with no branch, as if each were a cheapest cell.
    #[inline(always)]
    fn unbeaten<'a>(
        &self,
        grid: &'a Grid,
        node: &'a NodeOf<Grid>,
    ) -> Option<(u32, impl Iterator<Item = NodeOf<Grid>> + use<'a, 't>)> {
        let (Open::Ring(_), map) = (&self.open, &*grid.map) else { return None };
        let [straight, diagonal] = map.cheapest.map(|cost| record_of(node.g.0 + cost));
        let index = map.index(node.state);
        let row = |middle: usize| self.records.cells[middle - 1..].first_chunk::<3>();
        let (above, beside, below) =
            (row(index - map.stride)?, row(index)?, row(index + map.stride)?);
        let straights = [above[1], below[1], beside[0], beside[2]].map(|it| straight > it);
        let diagonals = [above[0], above[2], below[0], below[2]].map(|it| diagonal > it);
        let set = |bits: [bool; 4]| (0..4).map(|at| u8::from(bits[at]) << at).sum::<u8>();
        let legal = map.moves(node.state);
        let unbeaten = legal & (set(straights) | set(diagonals) << 4);
        Some(((legal ^ unbeaten).count_ones(), grid.successors_among(node, unbeaten)))
    }

    fn taken(&self, last: &NodeOf<Grid>) -> Linked<Grid> {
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

    fn best(&mut self, count: usize) -> Vec<Linked<Grid>> {
        let cells: Vec<_> = match &mut self.open {
            Open::Ring(ring) => {
                let items = ring.in_order(is_live(self.grid, &self.records));
                items.take(count).map(|it| it.cell).collect()
            }
            Open::Heap(queue, stamps) => queue.best(stamps, count).into_iter().map(Cell).collect(),
        };
        cells.into_iter().map(|cell| self.link(cell)).collect()
    }

    fn position(&self, newest: &NodeOf<Grid>) -> usize {
        match &self.open {
            Open::Ring(ring) => {
                let items = ring.in_order(is_live(self.grid, &self.records));
                1 + items.take_while(|it| it.cell != newest.state).count()
            }
            Open::Heap(queue, stamps) => queue.position(stamps),
        }
    }

    fn clear(&mut self) {
        self.records.clear(self.grid);
        match &mut self.open {
            Open::Ring(ring) => ring.begin(self.grid.estimate(&self.grid.start).0),
            Open::Heap(queue, _) => *queue = Queue::new(self.priority),
        }
    }

    fn bytes(&self) -> usize {
        Self::first_bytes(self.grid, self.priority)
            + match &self.open {
                Open::Ring(ring) => ring.bytes(),
                Open::Heap(queue, _) => queue.bytes(),
            }
    }
}
