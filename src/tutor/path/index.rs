//! Finds the moves that a student's name for a move can mean. The moves of states that have many
//! are indexed, so that they are not scanned on each visit.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::search::decimal::Decimal;
use crate::search::observer::{Countdown, Stop};
use crate::search::problem::{Cost, Node};
use crate::solve::domain::Domain;
use crate::solve::host::Host;
use crate::text::fold;

/// The fixed work of examining a move. Work is measured in bytes of names.
const MOVE_WORK: usize = 32;
/// The moves of a state are cached only if examining them takes more work than this.
const MAX_UNCACHED_WORK: usize = 16 * MOVE_WORK;
/// The memory of an entry in a hash map, which may be half empty and is copied when it grows.
const ENTRY_BYTES: usize = 128;

/// How a name is compared with a move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Matching {
    OwnName,
    Alias,
    /// With the move's own name or its alias, ignoring case and surrounding spaces.
    Folded,
}

/// A move whose name the student used. The order of the fields is the sort order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NamedMove<S> {
    name_number: usize,
    target: S,
    cost: Decimal,
}

type NamedMoves<S> = Vec<NamedMove<S>>;

pub(crate) struct MoveIndex<'a, D: Domain> {
    domain: &'a D,
    /// Numbers the student's names, both as written and folded. Moves with other names are not
    /// indexed.
    name_numbers: HashMap<Cow<'a, str>, usize>,
    /// The cached moves of states. Each list is sorted, and keeps only the cheapest of parallel
    /// moves.
    lists: HashMap<(D::State, Matching), NamedMoves<D::State>>,
    bytes: usize,
    countdown: Countdown,
}

impl<'a, D: Domain> MoveIndex<'a, D> {
    pub(crate) fn new(
        domain: &'a D,
        names: &'a [String],
        host: &mut dyn Host,
    ) -> Result<Self, Stop> {
        let countdown = Countdown::new(&domain.start());
        let mut index = Self {
            domain,
            name_numbers: HashMap::new(),
            lists: HashMap::new(),
            bytes: 0,
            countdown,
        };
        for name in names {
            if !index.name_numbers.contains_key(name.as_str()) {
                for text in [Cow::from(name), fold(name).into()] {
                    let name_number = index.name_numbers.len();
                    index.name_numbers.entry(text).or_insert(name_number);
                }
                index.bytes += 2 * ENTRY_BYTES + name.len();
            }
            index.tick(host)?;
        }
        Ok(index)
    }

    /// Calls `visit` with the target and the cost of each move from `state` that `name` matches.
    pub(crate) fn find(
        &mut self,
        state: &D::State,
        name: &str,
        matching: Matching,
        host: &mut dyn Host,
        mut visit: impl FnMut(&D::State, Decimal),
    ) -> Result<(), Stop> {
        let name_number = self.name_number(name, matching);
        let mut visit_named = |list: &NamedMoves<D::State>| {
            let named =
                list[list.partition_point(|named| Some(named.name_number) < name_number)..].iter();
            let named = named.take_while(|named| Some(named.name_number) == name_number);
            named.map(|named| visit(&named.target, named.cost)).count()
        };
        let key = (state.clone(), matching);
        let count = match self.lists.get(&key) {
            Some(list) => visit_named(list),
            None => {
                let (list, work) = self.list(state, matching, host)?;
                let count = visit_named(&list);
                if work > MAX_UNCACHED_WORK {
                    self.bytes += 2 * ENTRY_BYTES + size_of_val(&list[..]);
                    self.lists.insert(key, list);
                }
                count
            }
        };
        (0..=count).try_for_each(|_| self.tick(host))
    }

    /// The moves from `state` whose names the student used, and the work of finding them.
    fn list(
        &mut self,
        state: &D::State,
        matching: Matching,
        host: &mut dyn Host,
    ) -> Result<(NamedMoves<D::State>, usize), Stop> {
        let domain = self.domain;
        let node =
            Node { state: state.clone(), g: D::Cost::default(), h: D::Cost::default(), via: None };
        let mut list = Vec::new();
        let mut work = 0;
        for next in domain.successors(&node) {
            let own_name = next.via.filter(|_| matching != Matching::Alias);
            let own_name = own_name.map(|via| Cow::from(domain.move_name(via)));
            let alias = (matching != Matching::OwnName).then(|| domain.alias(&next));
            for text in own_name.into_iter().chain(alias) {
                work += MOVE_WORK + text.len();
                let name_number = self.name_number(&text, matching);
                list.extend(name_number.map(|name_number| NamedMove {
                    name_number,
                    target: next.state.clone(),
                    cost: next.g.decimal(),
                }));
            }
            self.tick(host)?;
        }
        list.sort_unstable();
        list.dedup_by(|later, earlier| {
            later.name_number == earlier.name_number && later.target == earlier.target
        });
        list.shrink_to_fit();
        Ok((list, work))
    }

    fn name_number(&self, text: &str, matching: Matching) -> Option<usize> {
        let text = if matching == Matching::Folded { fold(text).into() } else { Cow::from(text) };
        self.name_numbers.get(&*text).copied()
    }

    fn tick(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        if self.countdown.is_due() { host.hold(self.bytes) } else { Ok(()) }
    }
}
