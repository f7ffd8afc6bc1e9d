//! Jump point search (Harabor and Grastien 2011 and 2014), for a map whose open cells all cost the
//! same, under any diagonal rule.
//!
//! It is A* that skips along straight and diagonal rays, and puts on OPEN only the jump points: the
//! cells at which a wall forces a turn. [`pruning`] says which moves may follow which, and
//! [`table`] has the length of every ray. A ray may have side rays, which leave it at every cell,
//! as the two straight rays do from a diagonal one. So a node is reached from its parent by at most
//! two legs.

mod pruning;
mod table;

use std::iter::repeat_n;
use std::sync::Arc;

use super::Grid;
use super::cell::{Cell, Direction};
use super::map::{Map, Size, WALL};
use crate::search::decimal::Decimal;
use crate::search::observer::{Limit, Snapshot, Statistics, Stop};
use crate::search::priority::{Priority, Score, TieBreak};
use crate::search::problem::{Billionths, Move, Problem};
use crate::search::tables::calendar;
use crate::solve::cache::{Key, Scratch};
use crate::solve::host::{Host, Progress};
use crate::solve::job::Report;
use pruning::Pruning;
pub(super) use table::JumpTable;

/// A map with at most this many jump points suits this search, however small it is.
const FEW_JUMP_POINTS: usize = 16_384;
const RAYS_PER_CHECKPOINT: u32 = 16_384;

/// The buckets of OPEN cover a rise in f of this many straight moves.
const MOVES_COVERED: u64 = 100;
type CalendarQueue = calendar::CalendarQueue<256>;

struct Arrays {
    /// Each cell's index in [`Search::nodes`]. An index is valid only if that node is for this cell,
    /// so the array never needs clearing (a sparse set).
    node_numbers: Vec<u32>,
    open: CalendarQueue,
}

impl Scratch for Arrays {
    type Size = Size;

    fn new(size: Size) -> Self {
        Self { node_numbers: vec![0; size.cell_count], open: CalendarQueue::default() }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.node_numbers[..]) + self.open.held_bytes()
    }
}

struct Node {
    g: u64,
    cell: Cell,
    parent: u32,
    /// The route from the parent is this many moves in the first of `directions`, and the rest in
    /// the second.
    first_leg: u16,
    directions: [Direction; 2],
    /// The moves that may follow some shortest route to this node, and those of them still to be
    /// tried. Routes of equal cost can allow different moves, so a node may be expanded again for a
    /// new one.
    allowed: u8,
    untried: u8,
}

/// The route so far from the node being expanded: `first_leg` moves in the direction `first`.
#[derive(Clone, Copy)]
struct Route {
    parent: u32,
    g: u64,
    first_leg: u32,
    first: Direction,
}

struct Search<'a> {
    grid: &'a Grid,
    pruning: &'static Pruning,
    table: &'a JumpTable,
    node_numbers: &'a mut [u32],
    nodes: Vec<Node>,
    /// Its items are the nodes' numbers.
    open: &'a mut CalendarQueue,
    statistics: Statistics,
    f: u64,
    /// The rays followed since the last checkpoint.
    rays: u32,
}

/// Whether jump point search applies to this map, and is worth using. If over a quarter of the
/// cells are jump points, A* is as quick and takes less memory.
pub(crate) fn is_suitable(map: &Map) -> bool {
    *map.suits_jump_search.get_or_init(|| {
        let (pruning, moves) = (Pruning::of(map.diagonals), map.legal[usize::from(u8::MAX)]);
        let is_jump_point: [bool; 256] = std::array::from_fn(|set| {
            let mut entering = Direction::among(moves)
                .filter(|direction| map.legal[set] & direction.opposite().bit() != 0);
            entering.any(|direction| pruning.is_jump_point(direction, set as u8))
        });
        let cells = map.kinds.iter().zip(&map.neighbours);
        let count =
            cells.filter(|&(&kind, &set)| (kind != WALL) & is_jump_point[usize::from(set)]).count();
        map.cheapest == map.costliest && count <= FEW_JUMP_POINTS.max(map.kinds.len() / 4)
    })
}

/// The map's table, from the cache if it is there.
pub(super) fn table(map: &Map, host: &mut dyn Host) -> Result<Arc<JumpTable>, Stop> {
    let bytes = JumpTable::bytes(map);
    host.hold(bytes)?;
    host.tables().cache().get_or_make(&Key::of_number(map.number), || {
        Ok((JumpTable::new(map, Pruning::of(map.diagonals), &mut || host.hold(bytes))?, bytes))
    })
}

pub(crate) fn search(
    grid: &Grid,
    max_expansions: u64,
    host: &mut dyn Host,
) -> Result<Report, Stop> {
    let (mut f, mut statistics) = (grid.estimate(&grid.start).0, Statistics::default());
    let mut run = || {
        let (table, table_bytes) = match &grid.jump_table {
            Some(prepared) => (prepared.clone(), 0),
            None => (table(&grid.map, host)?, JumpTable::bytes(&grid.map)),
        };
        let mut lease = host.tables().cache().lease::<Arrays>(grid.map.size());
        let Arrays { node_numbers, open } = &mut *lease;
        let bytes = table_bytes + size_of_val(&node_numbers[..]);
        let priority = Priority { tie_break: TieBreak::Newest, ..Priority::PLAIN_A_STAR };
        open.reset(priority, MOVES_COVERED * grid.map.cheapest[0]);
        let mut search = Search {
            grid,
            pruning: Pruning::of(grid.map.diagonals),
            table: &table,
            node_numbers,
            nodes: Vec::with_capacity(1024),
            open,
            statistics,
            f,
            rays: 0,
        };
        let outcome = search.run(max_expansions, bytes, host);
        f = search.f;
        statistics = search.statistics;
        outcome
    };
    let (path, limit) = match run() {
        Ok(path) => (path, None),
        Err(Stop::Limit(limit)) => (None, Some(limit)),
        Err(stop) => return Err(stop),
    };
    let lower_bound = (path.is_some() || limit.is_some()).then_some(Decimal(f.into()));
    Ok(Report { path, limit, lower_bound, statistics, ..Report::default() })
}

impl Search<'_> {
    fn run(
        &mut self,
        max_expansions: u64,
        bytes: usize,
        host: &mut dyn Host,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let (start, first) = (self.grid.start, Direction::default());
        let route = Route { parent: 0, g: 0, first_leg: 0, first };
        self.relax(start, route, first, self.grid.map.moves(start));
        while let Some(entry) = self.open.pop(|_| true) {
            let parent = entry.item();
            let Node { g, cell, ref mut untried, .. } = self.nodes[parent as usize];
            let untried = std::mem::take(untried);
            let is_goal = self.grid.is_goal(&cell);
            self.f = entry.f;
            if is_goal {
                return Ok(Some(self.moves_to(parent)));
            } else if untried == 0 {
                continue;
            } else if self.statistics.expanded == max_expansions {
                return Err(Stop::Limit(Limit::Expansions));
            }
            self.statistics.expanded += 1;
            for first in Direction::among(untried) {
                let route = Route { parent, g, first_leg: 0, first };
                match self.pruning.sides(first) {
                    0 => self.jump(cell, route, first),
                    sides => self.jump_with_sides(cell, route, sides),
                }
            }
            self.statistics.peak_open = self.statistics.peak_open.max(self.open.len() as u64);
            if self.rays > RAYS_PER_CHECKPOINT {
                self.checkpoint(bytes, host)?;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn cost(&self, direction: Direction, steps: u32) -> u64 {
        self.grid.map.cheapest[usize::from(direction.is_diagonal())] * u64::from(steps)
    }

    /// Follows a ray that has no side rays, to the first goal or jump point on it.
    #[inline(always)]
    fn jump(&mut self, cell: Cell, route: Route, direction: Direction) {
        self.rays += 1;
        let (length, has_jump_point) = self.table.ray(self.grid.map.index(cell), direction);
        let steps = match self.grid.goals.steps_to_goal_ahead(cell, direction.offset()) {
            Some(steps) if steps as u32 <= length => steps as u32,
            _ if has_jump_point => length,
            _ => return,
        };
        let end = cell.moved(direction, steps);
        let following = self.pruning.following(direction, self.neighbours(end));
        let route = Route { g: route.g + self.cost(direction, steps), ..route };
        self.relax(end, route, direction, following);
    }

    /// Follows a ray, and its side rays from each cell at which they may meet a goal or a jump
    /// point.
    #[inline(always)]
    fn jump_with_sides(&mut self, mut cell: Cell, mut route: Route, sides: u8) {
        let direction = route.first;
        loop {
            let (length, has_jump_point) = self.table.ray(self.grid.map.index(cell), direction);
            let steps = match self.steps_to_goal_line(cell, direction) {
                steps if steps <= length => steps,
                _ if has_jump_point => length,
                _ => return,
            };
            cell = cell.moved(direction, steps);
            route.g += self.cost(direction, steps);
            route.first_leg += steps;
            let neighbours = self.neighbours(cell);
            if self.pruning.is_jump_point(direction, neighbours) || self.grid.is_goal(&cell) {
                let following = self.pruning.following(direction, neighbours);
                return self.relax(cell, route, direction, following);
            }
            Direction::among(sides).for_each(|side| self.jump(cell, route, side));
        }
    }

    /// How far the ray can go before a goal could be on it or on one of its side rays. With several
    /// goals, every cell is checked.
    #[inline(always)]
    fn steps_to_goal_line(&self, cell: Cell, direction: Direction) -> u32 {
        let Some(goal) = self.grid.goals.only else { return 1 };
        let (x, y) = direction.offset();
        let down = (goal.y() as isize - cell.y() as isize) * y;
        let across = if x == 0 { down } else { (goal.x() as isize - cell.x() as isize) * x };
        if down.min(across) > 0 { down.min(across) as u32 } else { u32::MAX }
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        self.grid.map.neighbours[self.grid.map.index(cell)]
    }

    /// Records a route to `cell` whose last move is `last`, and puts the cell on OPEN if the route
    /// is new, cheaper, or equally cheap and allows new moves.
    #[inline(always)]
    fn relax(&mut self, cell: Cell, route: Route, last: Direction, allowed: u8) {
        let Route { parent, g, .. } = route;
        let first_leg = route.first_leg as u16;
        let directions = [route.first, last];
        let node = Node { g, cell, parent, first_leg, directions, allowed, untried: allowed };
        let number = &mut self.node_numbers[self.grid.map.index(cell)];
        match self.nodes.get_mut(*number as usize).filter(|known| known.cell == cell) {
            None => {
                *number = self.nodes.len() as u32;
                self.nodes.push(node);
                self.statistics.generated += 1;
            }
            Some(known) if g < known.g => {
                *known = node;
                self.statistics.improved += 1;
            }
            Some(known) => {
                self.statistics.discarded += 1;
                let added = if g == known.g { allowed & !known.allowed } else { 0 };
                let is_queued = known.untried != 0;
                known.allowed |= added;
                known.untried |= added;
                if added == 0 || is_queued {
                    return;
                }
            }
        }
        self.open.push(*number, g, self.grid.estimate(&cell).0, || 0);
    }

    fn moves_to(&self, mut number: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while number != 0 {
            let Node { cell, parent, first_leg, directions: [first, last], .. } =
                self.nodes[number as usize];
            let corner = self.nodes[parent as usize].cell.moved(first, first_leg.into());
            let rest = corner.x().abs_diff(cell.x()).max(corner.y().abs_diff(cell.y()));
            moves.extend(repeat_n(last.via(), rest));
            moves.extend(repeat_n(first.via(), first_leg.into()));
            number = parent;
        }
        moves.reverse();
        moves
    }

    #[cold]
    fn checkpoint(&mut self, bytes: usize, host: &mut dyn Host) -> Result<(), Stop> {
        self.rays = 0;
        let snapshot = Snapshot {
            statistics: self.statistics,
            open_size: self.open.len() as u64,
            closed_size: self.statistics.expanded,
            f: Score::of(Billionths(self.f)),
            bytes: bytes + size_of_val(&self.nodes[..]) + self.open.bytes(),
        };
        host.checkpoint(&Progress {
            snapshot,
            has_f: true,
            lower_bound: Some(Decimal(self.f.into())),
        })
    }
}
