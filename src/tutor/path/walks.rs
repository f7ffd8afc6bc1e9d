//! Follows a student's moves. Moves to different states may share a name, so a list of names can
//! be several walks. All are followed, and the student is taken to mean the best.

use std::collections::BTreeMap;

use super::index::{Matching, MoveIndex};
use crate::search::decimal::Decimal;
use crate::search::observer::Stop;
use crate::search::problem::State;
use crate::solve::domain::Domain;
use crate::solve::host::Host;

/// The best walk to one state. Better walks compare as less.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Walk {
    pub cost: Decimal,
    /// Whether the walk has left every shortest path. The caller sets this, and extensions of the
    /// walk inherit it.
    pub is_suboptimal: bool,
}

#[derive(Clone)]
pub(crate) struct Walks<S> {
    /// The best walk to each state that the moves can lead to. It is never empty.
    pub ends: BTreeMap<S, Walk>,
    /// The number of moves in each walk.
    pub length: usize,
}

impl<S: State> Walks<S> {
    pub(crate) fn new(start: S) -> Self {
        Self { ends: [(start, Walk::default())].into(), length: 0 }
    }

    /// Extends the walks by `names`, stopping at the first name that matches no move.
    pub(crate) fn follow(
        &mut self,
        names: &[String],
        index: &mut MoveIndex<'_, impl Domain<State = S>>,
        host: &mut dyn Host,
    ) -> Result<(), Stop> {
        for name in names {
            let longer = self.extended(name, index, host)?;
            if longer.is_empty() {
                break;
            }
            self.ends = longer;
            self.length += 1;
        }
        Ok(())
    }

    fn extended(
        &self,
        name: &str,
        index: &mut MoveIndex<'_, impl Domain<State = S>>,
        host: &mut dyn Host,
    ) -> Result<BTreeMap<S, Walk>, Stop> {
        let mut longer = BTreeMap::<_, Walk>::new();
        // Each way of matching is tried only if those before it find nothing.
        for matching in [Matching::OwnName, Matching::Alias, Matching::Folded] {
            for (state, walk) in &self.ends {
                index.find(state, name, matching, host, |next, cost| {
                    let walk = Walk { cost: walk.cost + cost, ..*walk };
                    longer
                        .entry(next.clone())
                        .and_modify(|best| *best = walk.min(*best))
                        .or_insert(walk);
                })?;
            }
            if !longer.is_empty() {
                break;
            }
        }
        Ok(longer)
    }
}
