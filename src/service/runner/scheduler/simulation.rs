//! Runs seeded loads against the scheduler, a millisecond at a time. The jobs here use it as the
//! supervisor and the worker do.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;

use super::allocation::SHORT_THREADS;
use super::turns::Core;
use super::{Capacity, Eviction, Grant, JobId, Scheduler};

const MAIN_BYTES: usize = 6000;
const RESERVE_BYTES: usize = 1000;
const TABLE_BYTES: usize = 4000;
const START_BYTES: usize = 20;
const UNSENT_BYTES: usize = 10;

/// All times are in milliseconds.
const SLICE: u32 = 3;
const TICK: u32 = 50;
const TABLE_BUILD_TIME: u32 = 200;
const STALL_TIMEOUT: u32 = 3000;

/// What a call would do on an idle server.
#[derive(Clone, Copy, Default)]
struct Plan {
    work: u32,
    /// Its memory grows evenly from `START_BYTES` by this much.
    growth_bytes: usize,
    needs_table: bool,
    /// Its reader takes nothing for this long, halfway through the work.
    pause: u32,
    /// Its response takes this much memory, and is never read.
    unread_bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    WaitsForTable,
    WaitsToStart,
    Runs { work_done: u32 },
    WaitsForReader,
    Answered,
}

struct Call {
    plan: Plan,
    phase: Phase,
    arrived_at: u32,
    /// Set once the reader has paused.
    reader_returns_at: Option<u32>,
    restart_reservation_bytes: usize,
}

struct Table {
    id: JobId,
    /// `None` until the build has a thread.
    time_left: Option<u32>,
}

struct Simulation {
    scheduler: Scheduler,
    now: u32,
    /// How many threads the system allows.
    system_threads: usize,
    calls: BTreeMap<JobId, Call>,
    table: Option<Table>,
    grants: BTreeMap<JobId, Grant>,
    /// For each call that has been answered, how long that took.
    latencies: BTreeMap<JobId, u32>,
    restart_count: usize,
    cut_off_count: usize,
}

impl Simulation {
    fn new(cores: usize, max_searches: usize, system_threads: usize) -> Self {
        let capacity = Capacity {
            cores,
            max_searches,
            main_bytes: MAIN_BYTES,
            reserve_bytes: RESERVE_BYTES,
            small_job_bytes: RESERVE_BYTES / 4,
            cache_bytes: 0,
            stall_timeout: milliseconds(STALL_TIMEOUT),
        };
        Self {
            scheduler: Scheduler::new(capacity),
            now: 0,
            system_threads,
            calls: BTreeMap::new(),
            table: None,
            grants: BTreeMap::new(),
            latencies: BTreeMap::new(),
            restart_count: 0,
            cut_off_count: 0,
        }
    }

    fn add(&mut self, plan: Plan) -> JobId {
        let id = self.scheduler.add_call();
        self.scheduler.start(id, START_BYTES);
        let call = Call {
            plan,
            phase: Phase::WaitsToStart,
            arrived_at: self.now,
            reader_returns_at: None,
            restart_reservation_bytes: START_BYTES,
        };
        self.calls.insert(id, call);
        id
    }

    /// Lets a millisecond pass. A decision of the scheduler reaches its job in the next one.
    fn step(&mut self) {
        self.now += 1;
        if self.now.is_multiple_of(TICK) {
            self.scheduler.tick(milliseconds(TICK));
        }
        self.grants.extend(self.scheduler.take_changes());
        self.step_table();
        for id in Vec::from_iter(self.calls.keys().copied()) {
            self.step_call(id);
        }
        self.check_limits();
    }

    fn check_limits(&self) {
        let Capacity { cores, max_searches, .. } = self.scheduler.capacity;
        let jobs = || self.scheduler.jobs.values();
        assert!(self.scheduler.load().bytes <= MAIN_BYTES + RESERVE_BYTES, "over the budget");
        assert!(jobs().filter(|job| matches!(job.core, Core::Held(_))).count() <= cores);
        assert!(jobs().filter(|job| job.held.has_thread).count() <= max_searches + SHORT_THREADS);
    }

    fn step_call(&mut self, id: JobId) {
        let grant = self.grants.get(&id).copied().unwrap_or_default();
        let Call { plan, phase, reader_returns_at, .. } = self.calls[&id];
        let is_paused = reader_returns_at.is_some_and(|time| self.now < time);
        if reader_returns_at == Some(self.now) && phase != Phase::Answered {
            self.scheduler.set_unread(id, false);
            if matches!(phase, Phase::Runs { .. }) {
                self.scheduler.yield_core(id, Duration::ZERO);
            }
        }
        match (grant.eviction, phase) {
            (Some(Eviction::CutOff), _) => {
                assert!(
                    is_paused || plan.unread_bytes > 0,
                    "a call that is being read was cut off"
                );
                self.cut_off_count += 1;
                self.latencies.entry(id).or_insert(0);
                self.remove(id);
            }
            (Some(Eviction::Restart), _) => self.restart(id),
            (None, Phase::WaitsForReader) if !is_paused => self.ask_to_start(id),
            (None, Phase::WaitsForTable) if self.loaded_table().is_some() => self.start(id),
            (None, Phase::WaitsForTable) => self.request_table(id),
            (None, Phase::WaitsToStart) if grant.has_core => self.begin_attempt(id),
            (None, Phase::Runs { work_done }) if grant.has_core => self.compute(id, work_done + 1),
            _ => {}
        }
    }

    fn ask_to_start(&mut self, id: JobId) {
        self.scheduler.stop(id, 0);
        match self.calls[&id].plan.needs_table {
            true => self.request_table(id),
            false => self.start(id),
        }
    }

    fn start(&mut self, id: JobId) {
        self.set_phase(id, Phase::WaitsToStart);
        self.scheduler.start(id, self.calls[&id].restart_reservation_bytes);
    }

    fn begin_attempt(&mut self, id: JobId) {
        let needs_table = self.calls[&id].plan.needs_table;
        if !self.can_have_thread() || needs_table && self.loaded_table().is_none() {
            return self.ask_to_start(id);
        }
        if let Some(table) = self.loaded_table().filter(|_| needs_table) {
            self.scheduler.use_table(id, table);
        }
        self.set_phase(id, Phase::Runs { work_done: 0 });
    }

    /// If the system has no thread left, tells the scheduler so.
    fn can_have_thread(&mut self) -> bool {
        let running = self.calls.values().filter(|call| matches!(call.phase, Phase::Runs { .. }));
        let is_building = self.table.as_ref().is_some_and(|table| table.time_left > Some(0));
        let has_room = running.count() + usize::from(is_building) < self.system_threads;
        if !has_room {
            self.scheduler.limit_threads(self.system_threads);
        }
        has_room
    }

    fn compute(&mut self, id: JobId, work_done: u32) {
        let call = self.calls.get_mut(&id).unwrap();
        let plan = call.plan;
        call.phase = Phase::Runs { work_done };
        if work_done > plan.work {
            return self.answer(id);
        }
        let bytes = START_BYTES + plan.growth_bytes * work_done as usize / plan.work as usize;
        call.restart_reservation_bytes = call.restart_reservation_bytes.max(bytes);
        let is_granted = self.scheduler.resize(id, call.restart_reservation_bytes);
        if plan.pause > 0 && work_done >= plan.work / 2 && call.reader_returns_at.is_none() {
            call.reader_returns_at = Some(self.now + plan.pause);
            self.scheduler.set_unread(id, true);
            self.scheduler.release_core(id, milliseconds(1));
        } else if !is_granted || work_done.is_multiple_of(SLICE) {
            self.scheduler.yield_core(id, milliseconds(SLICE));
        }
    }

    fn restart(&mut self, id: JobId) {
        self.restart_count += 1;
        self.scheduler.stop(id, UNSENT_BYTES);
        self.set_phase(id, Phase::WaitsForReader);
    }

    fn answer(&mut self, id: JobId) {
        let Call { plan, arrived_at, .. } = self.calls[&id];
        self.latencies.insert(id, self.now - arrived_at);
        self.scheduler.release_core(id, milliseconds(plan.work % SLICE + 1));
        if plan.unread_bytes == 0 {
            return self.remove(id);
        }
        self.scheduler.stop(id, plan.unread_bytes);
        self.scheduler.set_unread(id, true);
        self.set_phase(id, Phase::Answered);
    }

    fn remove(&mut self, id: JobId) {
        self.scheduler.remove(id);
        self.calls.remove(&id);
    }

    fn set_phase(&mut self, id: JobId, phase: Phase) {
        self.calls.get_mut(&id).unwrap().phase = phase;
    }

    fn loaded_table(&self) -> Option<JobId> {
        let table = self.table.as_ref().filter(|table| table.time_left == Some(0))?;
        self.scheduler.jobs[&table.id].eviction.is_none().then_some(table.id)
    }

    fn request_table(&mut self, user: JobId) {
        self.set_phase(user, Phase::WaitsForTable);
        let table = self.table.get_or_insert_with(|| {
            let id = self.scheduler.add_table();
            self.scheduler.start(id, TABLE_BYTES);
            Table { id, time_left: None }
        });
        if self.scheduler.jobs[&user].table != Some(table.id) {
            self.scheduler.use_table(user, table.id);
        }
    }

    fn step_table(&mut self) {
        let Some(Table { id, time_left }) = self.table else { return };
        let grant = self.grants.get(&id).copied().unwrap_or_default();
        let is_in_use =
            |call: &Call| call.plan.needs_table && matches!(call.phase, Phase::Runs { .. });
        let time_left = match time_left {
            None if grant.has_core && self.can_have_thread() => {
                self.scheduler.release_core(id, Duration::ZERO);
                Some(TABLE_BUILD_TIME)
            }
            None if grant.has_core => {
                self.scheduler.stop(id, 0);
                self.scheduler.start(id, TABLE_BYTES);
                None
            }
            Some(1) => {
                self.scheduler.stop(id, TABLE_BYTES);
                Some(0)
            }
            Some(0) if grant.eviction.is_some() && !self.calls.values().any(is_in_use) => {
                self.scheduler.remove(id);
                self.table = None;
                return;
            }
            time_left => time_left.map(|time| time.saturating_sub(1)),
        };
        self.table = Some(Table { id, time_left });
    }

    /// Runs until all of `awaited` are answered, with this many small calls always under way beside
    /// them. Returns the longest that one of those took.
    fn run_beside_small_calls(&mut self, awaited: &[JobId], caller_count: usize) -> u32 {
        let mut small_calls = Vec::from_iter((0..caller_count).map(|_| self.add(small_call())));
        let mut longest = 0;
        while !awaited.iter().all(|id| self.latencies.contains_key(id)) {
            assert!(self.now < 200_000, "a call is never answered");
            self.step();
            for id in &mut small_calls {
                if let Some(latency) = self.latencies.remove(id) {
                    longest = longest.max(latency);
                    *id = self.add(small_call());
                }
            }
        }
        let waits = small_calls.iter().map(|id| self.now - self.calls[id].arrived_at);
        waits.fold(longest, u32::max)
    }
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

fn small_call() -> Plan {
    Plan { work: 2, ..Plan::default() }
}

fn random_plan(random: &mut Rng) -> Plan {
    let needs_table = random.u8(..5) == 0;
    let limit = MAIN_BYTES - START_BYTES - if needs_table { TABLE_BYTES } else { 0 };
    let growth_bytes = random.choice([0, 100, limit / 8, limit / 2, limit]).unwrap();
    Plan {
        work: random.choice([2, 30, 200, 600]).unwrap(),
        growth_bytes,
        needs_table,
        pause: random.choice([0, 0, 100, 1500]).unwrap(),
        unread_bytes: random.choice([0, 0, 0, 1 + growth_bytes / 2]).unwrap(),
    }
}

#[test]
fn under_any_load_every_call_is_answered_within_the_limits_and_small_ones_soon() {
    let (mut restart_count, mut cut_off_count) = (0, 0);
    for seed in 0..150 {
        println!("seed {seed}");
        let random = &mut Rng::with_seed(seed);
        let max_searches = random.choice([1, 4, 512]).unwrap();
        let system_threads = random.choice([2, 7, usize::MAX]).unwrap();
        let mut simulation = Simulation::new(random.usize(1..=4), max_searches, system_threads);
        let mut calls = Vec::new();
        for _ in 0..random.usize(5..25) {
            calls.push(simulation.add(random_plan(random)));
            (0..random.choice([0, 0, 300]).unwrap()).for_each(|_| simulation.step());
        }
        let longest = simulation.run_beside_small_calls(&calls, 1);
        // With one thread for short jobs, a small call may have to wait for two others to become long.
        assert!(longest < 2000, "a small call took {longest} ms");
        restart_count += simulation.restart_count;
        cut_off_count += simulation.cut_off_count;
    }
    assert!(restart_count > 0 && cut_off_count > 0, "the loads never filled the server");
}

#[test]
fn a_flood_of_endless_searches_holds_up_no_small_call() {
    for growth_bytes in [0, MAIN_BYTES - START_BYTES] {
        let mut simulation = Simulation::new(2, 512, usize::MAX);
        for _ in 0..700 {
            simulation.add(Plan { work: 5000, growth_bytes, ..Plan::default() });
        }
        for _ in 0..20 {
            let call = simulation.add(Plan { work: 10, ..Plan::default() });
            simulation.run_beside_small_calls(&[call], 0);
            assert!(simulation.latencies[&call] < 1000, "{} ms", simulation.latencies[&call]);
        }
    }
}

#[test]
fn a_long_search_has_half_the_processor_under_a_steady_flow_of_small_calls() {
    let mut simulation = Simulation::new(1, 512, usize::MAX);
    let call = simulation.add(Plan { work: 2000, ..Plan::default() });
    simulation.run_beside_small_calls(&[call], 64);
    assert!(simulation.latencies[&call] < 5000, "{} ms", simulation.latencies[&call]);
}

#[test]
fn a_large_response_that_is_read_slowly_is_kept_and_holds_up_no_small_call() {
    let mut simulation = Simulation::new(2, 512, usize::MAX);
    let search = simulation.add(Plan {
        work: 600,
        growth_bytes: MAIN_BYTES - START_BYTES,
        ..Plan::default()
    });
    simulation.step();
    let download = simulation.add(Plan {
        work: 2,
        growth_bytes: RESERVE_BYTES,
        unread_bytes: RESERVE_BYTES,
        ..Plan::default()
    });
    for _ in 0..10 {
        (0..STALL_TIMEOUT / 2).for_each(|_| simulation.step());
        simulation.scheduler.set_unread(download, true);
        let call = simulation.add(small_call());
        simulation.run_beside_small_calls(&[call], 0);
        assert!(simulation.latencies[&call] < 20, "{} ms", simulation.latencies[&call]);
    }
    assert!(!simulation.latencies.contains_key(&search), "the search took the reserve");
    simulation.remove(download);
    simulation.run_beside_small_calls(&[search], 0);
    assert_eq!(simulation.cut_off_count, 0);
}

#[test]
fn a_class_whose_readers_all_pause_loses_no_call() {
    let mut simulation = Simulation::new(2, 512, usize::MAX);
    let plan = Plan {
        work: 20,
        growth_bytes: MAIN_BYTES / 8,
        pause: STALL_TIMEOUT - 100,
        ..Plan::default()
    };
    // Their unsent responses are more than the reserve.
    let calls = Vec::from_iter((0..2 * RESERVE_BYTES / UNSENT_BYTES).map(|_| simulation.add(plan)));
    simulation.run_beside_small_calls(&calls, 1);
    assert!(simulation.restart_count > 0);
    assert_eq!(simulation.cut_off_count, 0);
}
