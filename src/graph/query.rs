//! A graph's start and goals, changed between searches.

use super::{Graph, NodeId};
use crate::search::observer::Stop;
use crate::solve::host::Host;
use crate::solve::query::{Query, Reusable};
use crate::solve::strategy::Measures;

impl Reusable for Graph {
    fn set_query(
        &mut self,
        query: &Query<NodeId>,
        measures: Measures,
        host: &mut dyn Host,
    ) -> Result<(), Stop> {
        self.start = query.start;
        self.set_goals(&query.goals);
        if measures.uses_estimates { self.measure(host) } else { Ok(()) }
    }
}

impl Graph {
    pub(super) fn set_goals(&mut self, goals: &[NodeId]) {
        self.goals.drain(..).for_each(|goal| self.is_goal[goal as usize] = false);
        let is_new = |&&goal: &&NodeId| !std::mem::replace(&mut self.is_goal[goal as usize], true);
        self.goals.extend(goals.iter().filter(is_new));
    }
}
