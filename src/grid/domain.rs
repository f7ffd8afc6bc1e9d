//! The grid's [`Domain`]: chooses the tables and the solver for each job.

use std::sync::Arc;

use super::cell::{Axes, Cell, Coordinates};
use super::distances::DistanceTable;
use super::goals::{Goals, Metric};
use super::tables::{CellTables, ClosedCellTables};
use super::{Grid, jump, tightest_distance};
use crate::search::observer::{Countdown, Stop};
use crate::search::problem::{Billionths, NodeOf};
use crate::search::rules::RepeatCheck;
use crate::solve;
use crate::solve::all_goals::Places;
use crate::solve::bound::LowerBound;
use crate::solve::cache::Lease;
use crate::solve::domain::{Auditor, Convention, Distances, Domain, Visitor};
use crate::solve::host::Host;
use crate::solve::job::{Job, Report, SolveError, Watch};
use crate::solve::query::{Query, Reusable};
use crate::solve::strategy::{Algorithm, Measures, Strategy};
use crate::text::message;

impl Domain for Grid {
    fn goal_states(&self) -> Vec<Cell> {
        self.goals.cells().to_vec()
    }

    fn distances<'a>(
        &'a self,
        host: &mut dyn Host,
    ) -> Result<impl Distances<Cell> + use<'a>, Stop> {
        DistanceTable::new(self, host, |_, _| {})
    }

    fn audit(&self, auditor: &mut impl Auditor, host: &mut dyn Host) -> Result<bool, SolveError> {
        let table =
            DistanceTable::new(self, host, |cell, cost| auditor.check(self, cell, Some(cost)))?;
        let mut countdown = Countdown::new(&self.start);
        for cell in self.map.open_cells().filter(|&cell| table.get(cell).is_none()) {
            if countdown.is_due() {
                host.hold(self.map.kinds.len() * size_of::<u64>())?;
            }
            auditor.check(self, cell, None);
        }
        Ok(true)
    }

    fn visit<V: Visitor<Cell>>(
        &self,
        measures: Measures,
        host: &mut dyn Host,
        visitor: V,
    ) -> Result<V::Output, SolveError> {
        let grid = self.with_measures(measures);
        let (cache, size, mut lease) = (host.tables().cache(), grid.map.size(), None::<Lease<_>>);
        let tuned = visitor.visit_with_tables(
            &grid,
            RepeatCheck::OpenAndClosed,
            |priority| Some(CellTables::new(&grid, priority, lease.insert(cache.lease(size)))),
            host,
        );
        let tuned = tuned.or_else(|visitor| {
            visitor.visit_with_tables(
                &grid,
                RepeatCheck::Closed,
                |priority| {
                    ClosedCellTables::suit(priority).then(|| {
                        ClosedCellTables::new(&grid, priority, lease.insert(cache.lease(size)))
                    })
                },
                host,
            )
        });
        Ok(tuned.unwrap_or_else(|visitor| visitor.visit(&grid, &Cell::clone, host)))
    }

    fn bound(&self) -> LowerBound {
        LowerBound { is_consistent: self.has_consistent_estimate(), ..LowerBound::UNKNOWN }
    }

    fn fastest(&self, max_expansions: u64, host: &mut dyn Host) -> Option<Result<Report, Stop>> {
        let metric = Metric::new(tightest_distance(self.map.diagonals), self.map.cheapest);
        let grid = Self { metric, ..self.clone() };
        if jump::is_suitable(&self.map) {
            return Some(jump::search(&grid, max_expansions, host));
        }
        let (strategy, max_expansions) = (Strategy::plain(Algorithm::AStar), Some(max_expansions));
        let job = Job { strategy, max_expansions, watch: Watch::default(), fallback: None };
        // Drops the reason, which the caller writes for the strategy that was requested.
        Some(solve::run(&grid, &job, host).map(|report| Report { reason: None, ..report }))
    }

    fn other_conventions(&self) -> Vec<Convention<Self>> {
        let namings = [
            (Coordinates::XY, message!("convention-x-y")),
            (Coordinates::RowColumn, message!("convention-row-column")),
            (Coordinates::XYFromBottom, message!("convention-x-y-from-bottom")),
        ];
        let namings = namings
            .into_iter()
            .filter(|&(coordinates, _)| coordinates != self.axes.coordinates)
            .map(|(coordinates, description)| {
                let axes = Axes { coordinates, ..self.axes };
                Convention::naming(description, Self { axes, ..self.clone() })
            });
        let heuristics = self.heuristic().others().map(|(distance, name)| {
            let metric = Metric::new(distance, self.map.cheapest);
            Convention::heuristic(name, Self { metric, ..self.clone() })
        });
        namings.chain(heuristics).collect()
    }
}

impl Places for Grid {
    fn place_count(&self) -> usize {
        self.axes.width * self.axes.height
    }

    #[inline]
    fn number(&self, cell: &Cell) -> u32 {
        (cell.y() * self.axes.width + cell.x()) as u32
    }

    #[inline]
    fn place(&self, number: u32) -> Cell {
        let width = self.axes.width as u32;
        Cell::new((number % width) as usize, (number / width) as usize)
    }

    #[inline]
    fn moves(&self, node: &NodeOf<Self>) -> impl Iterator<Item = NodeOf<Self>> {
        self.neighbours(node)
    }

    #[inline]
    fn estimate_between(&self, from: &Cell, to: &Cell) -> Billionths {
        Billionths(self.metric.measure(from.x().abs_diff(to.x()), from.y().abs_diff(to.y())))
    }

    fn has_consistent_estimates(&self) -> bool {
        self.has_consistent_estimate()
    }
}

impl Reusable for Grid {
    fn set_query(&mut self, query: &Query<Cell>, _: &mut dyn Host) -> Result<(), Stop> {
        self.start = query.start;
        if !Arc::ptr_eq(&self.goals.listed, &query.goals) {
            self.goals = Goals::new(query.goals.clone());
        }
        Ok(())
    }

    /// Jump point search needs its table for the first query already.
    fn preparation_work(&self, job: &Job) -> Option<u64> {
        (job.strategy.algorithm == Algorithm::Fastest && jump::is_suitable(&self.map)).then_some(0)
    }

    fn prepare(&mut self, host: &mut dyn Host) -> Result<usize, Stop> {
        self.jump_table = Some(jump::table(&self.map, host)?);
        Ok(jump::JumpTable::bytes(&self.map))
    }
}
