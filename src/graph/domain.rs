//! How a graph is searched: its [`Problem`], its [`Domain`], and its reuse for a series of queries.

use std::cmp::Ordering;

use super::estimates::Estimates;
use super::landmarks::Landmarks;
use super::narrow::NarrowGraph;
use super::{Graph, NodeId};
use crate::search::decimal::Decimal;
use crate::search::observer::Stop;
use crate::search::problem::{Move, Node, NodeOf, Problem};
use crate::search::rules::RepeatCheck;
use crate::search::tables::{DenseArrays, DenseTables};
use crate::solve::adjusted::Adjusted;
use crate::solve::all_goals::Places;
use crate::solve::bound::LowerBound;
use crate::solve::cache::{Key, Lease};
use crate::solve::domain::{Auditor, Convention, Distances, Domain, Visitor};
use crate::solve::host::Host;
use crate::solve::job::{Job, Report, SolveError};
use crate::solve::query::{Query, Reusable};
use crate::solve::strategy::{Algorithm, Measures};

/// Other heuristics are tried only on a graph with at most this many nodes and edges, since each
/// needs a copy of its h.
const MAX_COPIED_SIZE: usize = 2_000;

impl Problem for Graph {
    type State = NodeId;
    type Cost = Decimal;

    fn start(&self) -> NodeId {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, node: &NodeId) -> bool {
        match &self.sorted_goals[..] {
            [only] => only == node,
            goals => goals.binary_search(node).is_ok(),
        }
    }

    fn estimate(&self, &node: &NodeId) -> Decimal {
        self.h(node)
    }

    fn successors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.moves(node).map(|next| Node { h: self.h(next.state), ..next })
    }

    fn predecessors(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.moves_into(node.state).map(move |(state, via)| Node {
            state,
            g: node.g + self.arc(via).cost(),
            h: Decimal::ZERO,
            via: Some(via),
        })
    }

    /// The edge's label, or else the node that it leads to.
    fn move_name(&self, via: Move) -> &str {
        let arc = self.arc(via);
        match self.labels.get(arc.edge) {
            "" => self.name(arc.target),
            label => label,
        }
    }

    fn write_state(&self, &node: &NodeId, text: &mut String) {
        text.push_str(self.name(node));
    }

    fn alphabetical(&self, left: &[NodeId], right: &[NodeId]) -> Ordering {
        self.name(left[0]).cmp(self.name(right[0]))
    }
}

impl Domain for Graph {
    fn goal_states(&self) -> Vec<NodeId> {
        self.goals.clone()
    }

    fn distances<'a>(
        &'a self,
        host: &mut dyn Host,
    ) -> Result<impl Distances<NodeId> + use<'a>, Stop> {
        self.distance_table(host)
    }

    fn visit<V: Visitor<NodeId>>(
        &self,
        measures: Measures,
        host: &mut dyn Host,
        visitor: V,
    ) -> Result<V::Output, SolveError> {
        let without_h;
        let graph = if measures.uses_estimates || self.distance().is_none() {
            self
        } else {
            without_h = self.with_estimates(Estimates::default());
            &without_h
        };
        let is_narrow = graph.is_narrow()
            && !measures.depth_as_cost
            && !(measures.uses_estimates && graph.estimates.has_infinite);
        let h =
            |node, _| Some(if measures.uses_estimates { graph.h_in_billionths(node) } else { 0 });
        let narrow = NarrowGraph { graph, h };
        let (cache, mut lease) = (host.tables().cache(), None::<Lease<_>>);
        let tuned = visitor.visit_with_tables(
            &narrow,
            RepeatCheck::OpenAndClosed,
            |priority| {
                (is_narrow && DenseArrays::suit(priority)).then(|| {
                    DenseTables::new(&narrow, priority, lease.insert(graph.lease_arrays(&cache)))
                })
            },
            host,
        );
        let general = Adjusted { problem: graph, measures };
        Ok(tuned.unwrap_or_else(|visitor| visitor.visit(&general, &NodeId::clone, host)))
    }

    fn bound(&self) -> LowerBound {
        LowerBound { is_consistent: self.is_h_consistent(), ..LowerBound::UNKNOWN }
    }

    fn fastest(&self, _max_expansions: u64, host: &mut dyn Host) -> Option<Result<Report, Stop>> {
        self.landmarks.as_ref()?.search(self, host)
    }

    fn audit(&self, auditor: &mut impl Auditor, host: &mut dyn Host) -> Result<bool, SolveError> {
        let mut nodes = Vec::from_iter(self.nodes().zip(self.distance_table(host)?.costs));
        nodes.sort_by_key(|&(_, distance)| (distance.is_none(), distance));
        nodes.into_iter().for_each(|(node, distance)| auditor.check(self, node, distance));
        Ok(true)
    }

    fn with_estimate(&self, &node: &NodeId, h: Decimal) -> Option<Self> {
        Some(self.with_given_estimate(node, h))
    }

    fn other_conventions(&self) -> Vec<Convention<Self>> {
        let is_small = self.nodes().len() + self.edges.len() <= MAX_COPIED_SIZE;
        let Some(distance) = self.distance().filter(|_| is_small) else { return Vec::new() };
        let convention = |(other, name)| Convention::heuristic(name, self.with_distance(other));
        distance.others().map(convention).collect()
    }
}

impl Places for Graph {
    fn place_count(&self) -> usize {
        self.nodes().len()
    }

    fn number(&self, &node: &NodeId) -> u32 {
        node
    }

    fn place(&self, number: u32) -> NodeId {
        number
    }

    fn moves(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.moves_from(node.state).map(move |via| {
            let arc = self.arc(via);
            Node { state: arc.target, g: node.g + arc.cost(), h: Decimal::ZERO, via: Some(via) }
        })
    }
}

impl Reusable for Graph {
    fn set_query(&mut self, query: &Query<NodeId>, _: &mut dyn Host) -> Result<(), Stop> {
        match *self.goals == *query.goals {
            true => self.start = query.start,
            false => *self = self.with_ends(query.start, &query.goals),
        }
        Ok(())
    }

    /// A limit on expansions must end a search where it would end that of Solve.
    fn preparation_work(&self, job: &Job) -> Option<u64> {
        let is_wanted =
            job.strategy.algorithm == Algorithm::Fastest && job.max_expansions.is_none();
        Landmarks::work(self).filter(|_| is_wanted)
    }

    fn prepare(&mut self, host: &mut dyn Host) -> Result<usize, Stop> {
        let (bytes, peak_bytes) = (Landmarks::bytes(self), Landmarks::peak_bytes(self));
        host.hold(peak_bytes)?;
        let landmarks = host.tables().cache().get_or_make(&Key::of_number(self.number), || {
            Ok((Landmarks::new(self, &mut || host.hold(peak_bytes))?, bytes))
        })?;
        self.landmarks = Some(landmarks);
        Ok(bytes)
    }
}
