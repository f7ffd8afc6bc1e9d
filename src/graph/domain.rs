//! Graphs as a domain.

use super::{Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::search::observer::Stop;
use crate::solve::bound::Bound;
use crate::solve::domain::{Auditor, Distances, Domain};
use crate::solve::host::Host;
use crate::solve::job::SolveError;

impl Domain for Graph {
    fn distances<'a>(
        &'a self,
        host: &mut dyn Host,
    ) -> Result<impl Distances<NodeId> + use<'a>, Stop> {
        self.distance_table(host)
    }

    /// h is trusted only once it has been checked, which takes one look at each arc.
    fn bound(&self) -> Bound {
        let h = |node: NodeId| self.estimates[node as usize];
        let holds = |node| {
            self.moves_from(node)
                .map(|via| self.arc(via))
                .all(|arc| h(node) <= arc.cost() + h(arc.target))
        };
        let check = || self.nodes().all(|node| h(node) == Decimal::ZERO || holds(node));
        let is_consistent = self.goals.iter().all(|&goal| h(goal) == Decimal::ZERO)
            && *self.is_monotone.get_or_init(check);
        Bound { is_consistent, ..Bound::UNKNOWN }
    }

    fn audit(&self, auditor: &mut impl Auditor, host: &mut dyn Host) -> Result<bool, SolveError> {
        let mut nodes = Vec::from_iter(self.nodes().zip(self.distance_table(host)?.costs));
        nodes.sort_by_key(|&(_, distance)| (distance.is_none(), distance));
        nodes.into_iter().for_each(|(node, distance)| auditor.check(self, node, distance));
        Ok(true)
    }
}
