//! Fast tables of graph search for states that are numbered from 0: an array with a record for each
//! state, and a [`CalendarQueue`].

use super::calendar::Entry;
use super::{Batch, BatchOutcome, Known, Tables};
use crate::search::observer::{Statistics, Stop};
use crate::search::priority::{Formula, Priority, TieBreak};
use crate::search::problem::{Billionths, LinkedNode, Move, Node, NodeOf, Problem};
use crate::search::rules::SuccessorOrder;

/// A problem that suits [`DenseTables`]. It has under 2^27 states, and no g + h overflows.
pub(crate) trait DenseProblem: Problem<State = u32, Cost = Billionths> {
    /// The state from which `via` led to `state`. With this, a record need not keep its parent.
    fn undo(&self, state: u32, via: Move) -> u32;
    /// Each move from `state`, with the state that it leads to and its cost.
    fn moves(&self, state: u32) -> impl Iterator<Item = (Move, u32, u64)>;
    /// The h of a successor that has this g, or `None` if `successors` leaves it out.
    fn estimate_if_kept(&self, state: u32, g: u64) -> Option<u64>;
    /// About what most moves cost.
    fn typical_cost(&self) -> u64;
    /// Starts loading what `successors` will read.
    fn prefetch(&self, state: u32);
}

/// The buckets of OPEN cover this many typical moves, each in 16 steps.
const MOVES_COVERED: u64 = 64;
type CalendarQueue = super::calendar::CalendarQueue<1024>;

/// A batch of unwatched expansions ends after about this many successors, since a state can have many.
const MAX_BATCH_SUCCESSORS: u64 = 32_768;

const NO_MOVE: Move = Move::MAX;

#[derive(Clone, Copy, Default)]
struct Record {
    g: u64,
    via: Move,
    /// [`DenseArrays::open_mark`] on OPEN, one more in CLOSED, and less if the state is unseen.
    mark: u32,
}

/// The memory of [`DenseTables`]. It can serve one search after another without being cleared.
pub(crate) struct DenseArrays {
    records: Vec<Record>,
    open_mark: u32,
    queue: CalendarQueue,
}

impl DenseArrays {
    pub(crate) fn suit(priority: Priority) -> bool {
        CalendarQueue::suits(priority) && priority.tie_break != TieBreak::Alphabetical
    }

    pub(crate) fn new(state_count: usize) -> Self {
        let records = vec![Record::default(); state_count];
        Self { records, open_mark: 0, queue: CalendarQueue::default() }
    }

    pub(crate) fn held_bytes(&self) -> usize {
        size_of_val(&self.records[..]) + self.queue.held_bytes()
    }
}

pub(crate) struct DenseTables<'a, P> {
    problem: &'a P,
    arrays: &'a mut DenseArrays,
}

impl<'a, P: DenseProblem> DenseTables<'a, P> {
    pub(crate) fn new(problem: &'a P, priority: Priority, arrays: &'a mut DenseArrays) -> Self {
        let mut tables = Self { problem, arrays };
        tables.reset(priority);
        tables
    }

    fn reset(&mut self, priority: Priority) {
        let DenseArrays { records, open_mark, queue } = self.arrays;
        if *open_mark > u32::MAX - 3 {
            records.fill(Record::default());
            *open_mark = 0;
        }
        *open_mark += 2;
        queue.reset(priority, self.problem.typical_cost().saturating_mul(MOVES_COVERED));
    }

    #[inline(always)]
    fn node(&self, state: u32, h: Billionths) -> NodeOf<P> {
        let Record { g, via, .. } = self.arrays.records[state as usize];
        Node { state, g: Billionths(g), h, via: (via != NO_MOVE).then_some(via) }
    }

    fn link(&self, state: u32) -> LinkedNode<P> {
        let node = self.node(state, self.problem.estimate(&state));
        let parent = node.via.map(|via| self.problem.undo(state, via));
        LinkedNode::new(node, parent)
    }
}

/// Tests whether an entry is that of the cheapest path to a state on OPEN.
fn is_live<'a>(
    problem: &'a impl DenseProblem,
    (records, open_mark): (&'a [Record], u32),
    has_h: bool,
) -> impl Fn(&Entry) -> bool {
    move |entry| {
        let Record { g, mark, .. } = records[entry.item() as usize];
        mark == open_mark
            && entry.f - g == if has_h { problem.estimate(&entry.item()).0 } else { 0 }
    }
}

impl<P: DenseProblem> Tables<P> for DenseTables<'_, P> {
    type Slot = ();

    fn formula(&self) -> Formula {
        self.arrays.queue.priority().formula
    }

    #[inline(always)]
    fn find(&self, &state: &u32) -> ((), Option<Known<Billionths>>) {
        let Record { g, mark, .. } = self.arrays.records[state as usize];
        let known = Known { g: Billionths(g), closed: mark > self.arrays.open_mark };
        ((), (mark >= self.arrays.open_mark).then_some(known))
    }

    fn known(&self, (): &(), repeat: &NodeOf<P>) -> LinkedNode<P> {
        self.link(repeat.state)
    }

    #[inline(always)]
    fn open(&mut self, (): (), &Node { state, g, h, via }: &NodeOf<P>) {
        let DenseArrays { records, open_mark, queue } = self.arrays;
        records[state as usize] = Record { g: g.0, via: via.unwrap_or(NO_MOVE), mark: *open_mark };
        self.problem.prefetch(state);
        queue.push(state, g.0, h.0, || 0);
    }

    #[inline(always)]
    fn take_best(&mut self) -> Result<Option<NodeOf<P>>, Stop> {
        let DenseArrays { records, open_mark, queue } = self.arrays;
        let is_open = |state: u32| records[state as usize].mark == *open_mark;
        let Some(entry) = queue.pop(is_open) else { return Ok(None) };
        let record = &mut records[entry.item() as usize];
        record.mark += 1;
        let h = match queue.has_h() {
            true => Billionths(entry.f - record.g),
            false => self.problem.estimate(&entry.item()),
        };
        Ok(Some(self.node(entry.item(), h)))
    }

    /// Builds no nodes, and computes h only for the successors that go on OPEN.
    fn expand_unwatched(
        &mut self,
        Batch { count, mut open_size, rules }: Batch,
    ) -> Option<BatchOutcome> {
        if !rules.reopen || rules.successor_order != SuccessorOrder::LISTED {
            return None;
        }
        let (problem, DenseArrays { records, open_mark, queue }) =
            (self.problem, &mut *self.arrays);
        let (records, open_mark) = (&mut records[..], *open_mark);
        let (mut statistics, mut successors) = (Statistics::default(), 0);
        while statistics.expanded < count && successors < MAX_BATCH_SUCCESSORS {
            let Some(entry) = queue.pop(|state| records[state as usize].mark == open_mark) else {
                break;
            };
            if problem.is_goal(&entry.item()) {
                queue.insert(entry);
                break;
            }
            let parent = &mut records[entry.item() as usize];
            parent.mark += 1;
            let parent_g = parent.g;
            statistics.expanded += 1;
            open_size -= 1;
            for (via, state, cost) in problem.moves(entry.item()) {
                let (record, g) = (&mut records[state as usize], parent_g + cost);
                successors += 1;
                if (record.mark < open_mark) | (g < record.g)
                    && let Some(h) = problem.estimate_if_kept(state, g)
                {
                    statistics.generated += u64::from(record.mark < open_mark);
                    statistics.improved += u64::from(record.mark == open_mark);
                    statistics.reopened += u64::from(record.mark > open_mark);
                    open_size += u64::from(record.mark != open_mark);
                    *record = Record { g, via, mark: open_mark };
                    problem.prefetch(state);
                    queue.push(state, g, h, || 0);
                }
            }
            statistics.peak_open = statistics.peak_open.max(open_size);
        }
        statistics.discarded =
            successors - statistics.generated - statistics.improved - statistics.reopened;
        Some(BatchOutcome { statistics, open_size })
    }

    fn taken(&self, last: &NodeOf<P>) -> LinkedNode<P> {
        self.link(last.state)
    }

    fn moves_back(&self, last: &NodeOf<P>) -> Vec<Move> {
        let mut state = last.state;
        Vec::from_iter(std::iter::from_fn(|| {
            let via = self.node(state, Billionths(0)).via?;
            state = self.problem.undo(state, via);
            Some(via)
        }))
    }

    fn best(&mut self, count: usize) -> Vec<LinkedNode<P>> {
        let DenseArrays { records, open_mark, queue } = self.arrays;
        let entries =
            queue.best(count, is_live(self.problem, (records, *open_mark), queue.has_h()));
        entries.into_iter().map(|entry| self.link(entry.item())).collect()
    }

    fn position(&self, _newest: &NodeOf<P>) -> usize {
        let DenseArrays { records, open_mark, queue } = &*self.arrays;
        queue.position_of_newest(is_live(self.problem, (records, *open_mark), queue.has_h()))
    }

    fn clear(&mut self) {
        self.reset(self.arrays.queue.priority());
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.arrays.records[..]) + self.arrays.queue.bytes()
    }
}
