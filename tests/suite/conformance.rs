//! The checks that every domain must pass. The domain's whole state space is written out as a
//! graph, on which the naive procedure says what each search, grade, hint and audit must be.

mod hanoi;

use std::collections::BTreeMap;

use fastrand::Rng;
use startrace::graph::exercise::{Graphs, Size};
use startrace::grid::read::{Draft, Ends, Meanings, Reading};
use startrace::grid::{Coordinates, Diagonals, Direction, Grid, SQUARE_ROOT_OF_TWO};
use startrace::proto::{self, Edge, Limit, Limits, Outcome, SolveRequest, solve_request};
use startrace::puzzle::board::Shape;
use startrace::puzzle::heuristic::Heuristic;
use startrace::puzzle::{Puzzle, PuzzleDomain, parse};
use startrace::search::decimal::{Decimal, Rounding};
use startrace::search::observer::EventKind;
use startrace::search::priority::TieBreak;
use startrace::search::problem::{Cost, CycleCheck};
use startrace::search::rules::{RepeatCheck, SuccessorOrder};
use startrace::solve::all_goals::AllGoals;
use startrace::solve::distance::Distance;
use startrace::solve::domain::Domain;
use startrace::solve::host::{Listener, NoHost};
use startrace::solve::job::{Detail, Job, Report, Watch};
use startrace::solve::strategy::{Algorithm, Strategy};
use startrace::solve::text::{TextEvent, TextNode};
use startrace::tutor::exercise::{Candidates, Conditions};
use startrace::tutor::model::{Answer, Entry, Step, Values};
use startrace::tutor::path::Verdict;
use startrace::{solve, tutor};

use crate::naive::brute_force::{BruteForce, Successor, add};
use crate::{naive, random};
use hanoi::Hanoi;

const MAX_EXPANSIONS: u64 = 150;

#[test]
fn the_towers_of_hanoi_conform() {
    let mut random = Rng::with_seed(1);
    for _ in 0..30 {
        let start = (0..random.usize(1..=4)).map(|_| random.u8(b'A'..=b'C')).collect();
        conforms(&Hanoi { start, h_per_disc: random.u32(..4) }, &mut random);
    }
}

#[test]
fn puzzles_conform() {
    let mut random = Rng::with_seed(2);
    for (width, height) in [(2, 2), (2, 2), (3, 2), (2, 3)] {
        for heuristic in [Heuristic::Manhattan, Heuristic::IndexDistance] {
            let drawn = random::puzzle(&mut random, Shape { width, height }, 9);
            let [start, goal] =
                [drawn.start, drawn.goal].map(|board| parse::board(&board, None).unwrap());
            conforms(&PuzzleDomain::new(Puzzle::new(start, goal, heuristic)), &mut random);
        }
    }
}

#[test]
fn graphs_conform() {
    let mut random = Rng::with_seed(3);
    for seed in 0..30 {
        let conditions = Conditions { require_reopening: random.bool(), ..no_conditions(seed) };
        let size = Size { node_count: random.usize(4..12), edge_count: None, undirected: None };
        let graph = Graphs::new(size, &conditions).unwrap().next(None, &mut NoHost);
        conforms(&graph.unwrap(), &mut random);
    }
}

#[test]
fn grids_conform() {
    let mut random = Rng::with_seed(4);
    let custom_cells = Meanings::new();
    for map in
        ["S....\n.###.\n.#..G\n.#.#.", "..9.S\n.#3#.\nG2..5", "G.#..G\n..#.#.\n.S....", "S.G"]
    {
        for diagonals in
            [Diagonals::None, Diagonals::NoCorners, Diagonals::OneCorner, Diagonals::Always]
        {
            for heuristic in [None, Some(Distance::Manhattan), Some(Distance::Euclidean)] {
                let draft = Draft::new(map, &custom_cells, Coordinates::XY).unwrap();
                let Reading { map, marked: marks, .. } = draft
                    .finish(&Ends::default(), (diagonals, SQUARE_ROOT_OF_TWO), &mut NoHost)
                    .unwrap();
                let query = (marks.start.unwrap(), marks.goals.into());
                let grid = Grid::new(map, query, heuristic, Direction::ALL);
                conforms(&grid, &mut random);
                if heuristic.is_none() {
                    conforms(&AllGoals::new(grid, &mut NoHost).unwrap(), &mut random);
                }
            }
        }
    }
}

/// Checks each kind of search, grade, hint and audit on this problem. Every state must be reachable
/// from the start, and one of them must be a goal.
fn conforms<D: Domain>(domain: &D, random: &mut Rng) {
    use proto::Algorithm::{
        AStar, Beam, Bidirectional, BranchAndBound, BreadthFirst, DepthFirst, Greedy,
        IterativeDeepening, RecursiveBestFirst, UniformCost,
    };

    let graph = state_space(domain);
    let problem = solve_request::Problem::Graph(graph.clone());
    let brute_force = BruteForce::new(&problem);
    let distance = brute_force.distance(&graph.start).unwrap();

    let mut strategies = vec![random::ida_star(random)];
    for algorithm in
        [AStar, Greedy, UniformCost, BreadthFirst, DepthFirst, DepthFirst, IterativeDeepening]
    {
        let mut draws = std::iter::repeat_with(|| random::strategy(random));
        strategies.extend(draws.find(|strategy| strategy.algorithm() == algorithm));
    }
    strategies.push(proto::Strategy::default());
    for algorithm in [DepthFirst, Beam, BranchAndBound, RecursiveBestFirst, Bidirectional] {
        let mut draws = std::iter::repeat_with(|| random::further_strategy(random));
        strategies.extend(draws.find(|strategy| strategy.algorithm() == algorithm));
    }
    // The graph has its predecessors in another order, and only those that the start can reach.
    let bidirectional = strategies.last_mut().unwrap();
    bidirectional.set_successor_order(proto::SuccessorOrder::Alphabetical);
    let is_in_graph = |state: &D::State| graph.heuristic.contains_key(&domain.text(state));
    let states = graph.heuristic.keys().map(|text| domain.root(domain.read_state(text).unwrap()));
    let has_all_predecessors = states
        .into_iter()
        .all(|node| domain.predecessors(&node).all(|before| is_in_graph(&before.state)));
    strategies.pop_if(|_| !has_all_predecessors || domain.goal_states().len() != graph.goals.len());
    for mut strategy in strategies {
        // A square root times a fractional weight has more decimal places than the naive f keeps.
        strategy.weight =
            strategy.weight.map(|weight| if D::HAS_ROOTS { weight.round() } else { weight });
        let request = SolveRequest {
            problem: Some(problem.clone()),
            strategy: Some(strategy),
            limits: Some(Limits { max_expansions: Some(MAX_EXPANSIONS as i64), max_time: None }),
            open_rows: 3,
            open_positions: true,
            ..SolveRequest::default()
        };
        check_search(domain, &request, distance);
    }

    let (_, report) = search(domain, Strategy::plain(Algorithm::Fastest), None);
    let moves = report.path.unwrap();
    let path = domain.path(&moves);
    assert_eq!((path.cost.to_f64(), report.lower_bound), (distance, Some(path.cost)));
    let names = domain.read_moves(&Vec::from_iter(path.moves.map(String::from))).ok().unwrap();
    let verdict =
        |names: &[String]| tutor::path::grade(domain, names, &mut NoHost).unwrap().verdict;
    assert_eq!(verdict(&names), Verdict::Optimal);
    assert_eq!(verdict(&[&names[..], &["99".to_owned()]].concat()), Verdict::IllegalMove);
    if let Some((_, all_but_last)) = names.split_last() {
        assert_eq!(verdict(all_but_last), Verdict::GoalNotReached);
    }

    check_hint(domain, &brute_force);
    check_audit(domain, &graph, &brute_force);
}

/// Every state that is reachable from the start, with its moves and its h.
fn state_space<D: Domain>(domain: &D) -> proto::Graph {
    let mut graph = proto::Graph { start: domain.text(&domain.start()), ..proto::Graph::default() };
    let goals = Vec::from_iter(domain.goal_states().iter().map(|goal| domain.text(goal)));
    let mut stack = vec![domain.start()];
    while let Some(state) = stack.pop() {
        let (source, node) = (domain.text(&state), domain.root(state));
        if graph.heuristic.insert(source.clone(), node.h.decimal().to_f64()).is_some() {
            continue;
        }
        assert!(domain.read_state(&source).unwrap() == node.state);
        graph.goals.extend(domain.is_goal(&node.state).then(|| source.clone()));
        for next in domain.successors(&node) {
            let (target, label) = (domain.text(&next.state), domain.move_name(next.via.unwrap()));
            let cost = Some(next.g.decimal().to_f64());
            graph.edges.push(Edge { source: source.clone(), target, cost, label: label.into() });
            stack.push(next.state);
        }
    }
    graph.goals.sort_by_key(|goal| goals.iter().position(|listed| listed == goal));
    graph
}

/// Compares a search with the naive one, and then has its trace graded and read back from text.
fn check_search<D: Domain>(domain: &D, request: &SolveRequest, distance: f64) {
    let context = format!("{:?} from {}", request.strategy, domain.text(&domain.start()));
    let is_puzzle = D::CYCLE_CHECK == CycleCheck::Parent;
    let expected = naive::solve_with(request, is_puzzle, domain.bound().is_consistent);
    let taken = expected.taken();
    let strategy = engine_strategy(request.strategy.unwrap());
    let (events, report) = search(domain, strategy, Some(MAX_EXPANSIONS));
    for (found, expected) in events.iter().zip(&expected.events) {
        assert_eq!(found, expected, "{context}");
    }
    assert_eq!(events.len(), expected.events.len(), "{context}");
    assert!(report.lower_bound.unwrap().to_f64() <= distance, "{context}");
    let states = report.path.as_ref().map(|moves| domain.path(moves).states());
    let expected_states =
        expected.path.map(|path| Vec::from_iter(path.steps.into_iter().map(|step| step.state)));
    assert_eq!(states, expected_states, "{context}");
    if expected.outcome != Outcome::Solved
        || expected.limit != Limit::Unspecified
        || taken.is_empty()
    {
        return;
    }

    // The right answer, except for a wrong g at the index `wrong_index`.
    let answer = |wrong_index: Option<usize>| {
        Answer::new(Vec::from_iter(taken.iter().enumerate().map(|(index, node)| {
            let g = node.g.map(|g| g + if Some(index) == wrong_index { 0.5 } else { 0.0 });
            let values = Values { g, h: node.h, f: node.f };
            Step::of(Entry { values, ..Entry::bare(domain.read_state(&node.state).unwrap()) })
        })))
    };
    let wrong_steps = |wrong_index| {
        let grade = tutor::trace::grade(
            domain,
            &strategy,
            true,
            &answer(wrong_index),
            &[],
            Watch::default(),
            &mut NoHost,
        );
        Vec::from_iter(grade.unwrap().mistakes.iter().map(|mistake| mistake.step))
    };
    assert_eq!(wrong_steps(None), [0; 0], "{context}");
    assert_eq!(wrong_steps(Some(taken.len() / 2)), [taken.len() / 2 + 1], "{context}");
    let text = Vec::from_iter(taken.iter().map(|node| &*node.state)).join(" -> ");
    let read =
        tutor::answer::read(domain, &strategy, &text, true, &mut NoHost).unwrap().answer.steps;
    assert!(
        read.iter()
            .map(|step| domain.text(&step.node.state))
            .eq(taken.iter().map(|node| &*node.state)),
        "{text}"
    );
}

fn check_hint(domain: &impl Domain, brute_force: &BruteForce) {
    let hint = tutor::hint::hint(domain, &mut NoHost).unwrap();
    assert_eq!(hint.distance.map(Decimal::to_f64), brute_force.distance(&brute_force.start()));
    let found = hint.moves.map(|rated| (rated.name, rated.total_cost.map(Decimal::to_f64)));
    let moves = brute_force.moves(&brute_force.start()).into_iter();
    let expected = moves.map(|Successor { name, state, cost }| {
        (name, brute_force.distance(&state).map(|rest| add(cost, rest)))
    });
    assert_eq!(BTreeMap::from_iter(found), BTreeMap::from_iter(expected));
}

fn check_audit(domain: &impl Domain, graph: &proto::Graph, brute_force: &BruteForce) {
    let audit = tutor::audit::audit(domain, &mut NoHost).unwrap();
    let h = &graph.heuristic;
    let distances = brute_force.distances();
    let overestimates = h
        .iter()
        .filter(|&(state, h)| distances.get(state).is_some_and(|distance| h > distance))
        .count();
    let has_inconsistent_edge =
        graph.edges.iter().any(|edge| h[&edge.source] > add(edge.cost(), h[&edge.target]));
    assert_eq!((audit.checked_count, audit.overestimate_count), (h.len(), overestimates));
    assert_eq!(audit.is_consistent(), Some(overestimates == 0 && !has_inconsistent_edge));
}

fn search(
    domain: &impl Domain,
    strategy: Strategy,
    max_expansions: Option<u64>,
) -> (Vec<proto::Event>, Report) {
    let watch = Watch {
        detail: Detail::Full,
        max_events: u32::MAX,
        resume_after: 0,
        open_rows: 3,
        open_positions: true,
    };
    let mut events = Vec::new();
    let on_event = |event: &TextEvent<'_>| {
        events.push(proto_event(event));
        Ok(0)
    };
    let job = Job { strategy, max_expansions, watch, fallback: None };
    let report = solve::run(domain, &job, &mut Listener::new(&mut NoHost, on_event)).unwrap();
    (events, report)
}

/// Conditions that every exercise meets, with plain A* as the strategy.
pub fn no_conditions(seed: u64) -> Conditions {
    Conditions {
        seed,
        strategy: Strategy::plain(Algorithm::AStar),
        min_expansions: 0,
        max_expansions: None,
        require_reopening: false,
        forbid_ties: false,
        must_expose: Vec::new(),
        questions: Vec::new(),
        index: 0,
        class_set: Vec::new(),
    }
}

fn engine_strategy(message: proto::Strategy) -> Strategy {
    Strategy {
        algorithm: match message.algorithm() {
            proto::Algorithm::Unspecified | proto::Algorithm::AStar => Algorithm::AStar,
            proto::Algorithm::Greedy => Algorithm::Greedy,
            proto::Algorithm::UniformCost => Algorithm::UniformCost,
            proto::Algorithm::BreadthFirst => Algorithm::BreadthFirst,
            proto::Algorithm::DepthFirst => Algorithm::DepthFirst,
            proto::Algorithm::IdaStar => Algorithm::IdaStar,
            proto::Algorithm::Fastest => Algorithm::Fastest,
            proto::Algorithm::IterativeDeepening => Algorithm::IterativeDeepening,
            proto::Algorithm::Beam => Algorithm::Beam,
            proto::Algorithm::BranchAndBound => Algorithm::BranchAndBound,
            proto::Algorithm::RecursiveBestFirst => Algorithm::RecursiveBestFirst,
            proto::Algorithm::Bidirectional => Algorithm::Bidirectional,
        },
        weight: Decimal::from_f64(message.weight.unwrap_or(1.0), Rounding::Down).unwrap(),
        tie_break: match message.tie_break() {
            proto::TieBreak::Unspecified => None,
            proto::TieBreak::LowestH => Some(TieBreak::LowestH),
            proto::TieBreak::Oldest => Some(TieBreak::Oldest),
            proto::TieBreak::Newest => Some(TieBreak::Newest),
            proto::TieBreak::Alphabetical => Some(TieBreak::Alphabetical),
        },
        skip_reopening: message.skip_reopening(),
        depth_as_cost: message.depth_as_cost,
        early_goal_test: message.early_goal_test(),
        repeat_check: match message.repeat_check() {
            proto::RepeatCheck::Unspecified => None,
            proto::RepeatCheck::OpenAndClosed => Some(RepeatCheck::OpenAndClosed),
            proto::RepeatCheck::Closed => Some(RepeatCheck::Closed),
            proto::RepeatCheck::Path => Some(RepeatCheck::Path),
            proto::RepeatCheck::None => Some(RepeatCheck::None),
            proto::RepeatCheck::Reached => Some(RepeatCheck::Reached),
            proto::RepeatCheck::PathWhenTaken => Some(RepeatCheck::PathWhenTaken),
        },
        successor_order: SuccessorOrder {
            is_alphabetical: message.successor_order() == proto::SuccessorOrder::Alphabetical,
            is_by_h: message.successor_order() == proto::SuccessorOrder::LowestH,
            is_reversed: message.successor_order() == proto::SuccessorOrder::Reversed,
        },
        depth_limit: message.depth_limit.map(|limit| limit as u32),
        beam_width: message.beam_width.unwrap_or(2) as usize,
        course: None,
        has_single_convention: false,
        has_tied_siblings: false,
    }
}

fn proto_event(event: &TextEvent<'_>) -> proto::Event {
    let node = |node: &TextNode| proto::Node {
        id: node.id as i32,
        parent_id: node.parent_id as i32,
        backward: node.is_backward,
        state: node.state.clone(),
        parent: node.parent.clone(),
        r#move: node.via.clone(),
        g: Some(node.g.to_f64()),
        h: node.h.map(Decimal::to_f64),
        f: node.f.map(|f| f.to_f64()),
    };
    proto::Event {
        sequence: 0,
        kind: event.kind as i32 - EventKind::Expanded as i32 + proto::EventKind::Expanded as i32,
        step: Some(event.step as i32),
        node: Some(node(event.node)),
        open_size: Some(event.open_size as i32),
        closed_size: Some(event.closed_size as i32),
        previous: event.previous.map(node),
        open: event.open.iter().map(node).collect(),
        open_position: event.open_position.unwrap_or(0) as i32,
        f_limit: event.f_limit.map(|limit| limit.to_f64()),
    }
}
