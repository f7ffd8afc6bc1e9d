//! Scores: each slip is charged once, and only a right answer scores 1.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::{Value, json};
use startrace::proto::solve_request::Problem;
use startrace::proto::{
    Algorithm, GradeTraceRequest, GradeTraceResponse, ListedNode, Listing, Misconception,
    MistakeKind, Node, SolveRequest, Strategy, TraceStep,
};

use super::Tutor;
use super::grade_trace::{random_search, random_trace};
use crate::naive::student::Student;
use crate::random::pick;
use crate::support::{Service, request};

const NO_MISCONCEPTION: Misconception = Misconception::Unspecified;

/// The graph of tests/cases/grading.jsonl. A* takes S, A, D, F, C, F and G, and returns S, C, F, G.
pub fn homework() -> Value {
    let case: Value =
        serde_json::from_str(include_str!("../../cases/grading.jsonl").lines().next().unwrap())
            .unwrap();
    json!({"graph": case["request"]["graph"]})
}

/// Whether a step shows a list as it was before the expansion, or after it.
#[derive(Clone, Copy, Debug)]
enum Timing {
    Before,
    After,
}

/// Which parts an answer has.
#[derive(Clone, Copy, Debug)]
struct Form {
    has_values: bool,
    open: Option<Timing>,
    closed: Option<Timing>,
    has_path: bool,
}

impl Form {
    fn random(random: &mut Rng, search: &SolveRequest) -> Self {
        // The naive student begins the next pass as soon as one is over, so it cannot show the lists
        // after the last step of a pass.
        let has_passes =
            search.strategy.unwrap_or_default().algorithm() == Algorithm::IterativeDeepening;
        let latest = if has_passes { Timing::Before } else { Timing::After };
        let timings = [None, Some(Timing::Before), Some(latest)];
        let open = pick(random, &timings);
        let closed = pick(random, &timings);
        Self { has_values: random.bool(), open, closed, has_path: random.bool() }
    }

    /// What a student writes who takes these nodes in `search`.
    fn answer(self, search: &SolveRequest, nodes: &[Node]) -> GradeTraceRequest {
        let mut student = Student::new(search, NO_MISCONCEPTION);
        let listing = |nodes: Vec<Node>, has_f: bool| Listing {
            nodes: Vec::from_iter(nodes.into_iter().map(|node| ListedNode {
                state: node.state,
                f: node.f.filter(|_| has_f),
                ..Default::default()
            })),
            partial: false,
        };
        let steps = Vec::from_iter(nodes.iter().map(|node| {
            let before = student.clone();
            student.take(node);
            let at = |timing| match timing {
                Timing::Before => &before,
                Timing::After => &student,
            };
            let [g, h, f] = [node.g, node.h, node.f].map(|value| value.filter(|_| self.has_values));
            let open = self.open.map(|timing| listing(at(timing).open(), true));
            let closed = self.closed.map(|timing| listing(at(timing).closed(), false));
            TraceStep { state: node.state.clone(), g, h, f, open, closed, ..Default::default() }
        }));
        let path = student.returned_path().filter(|_| self.has_path).unwrap_or_default();
        let (problem, strategy) = (search.problem.clone().map(Into::into), search.strategy);
        GradeTraceRequest { problem, strategy, steps, path, ..Default::default() }
    }
}

impl Tutor {
    async fn score(&self, answer: &GradeTraceRequest) -> GradeTraceResponse {
        let grade = self.grade_trace(answer.clone()).await;
        grade.unwrap_or_else(|status| panic!("{status} for {}", json!(answer)))
    }
}

/// One small change to a right answer.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    WrongValue,
    MissingListEntry,
    WrongListValue,
    MissingGoalInPath,
    MissingStep,
    ExtraStep,
    WrongState,
    SwappedSteps,
}

impl Slip {
    const ALL: [Self; 8] = [
        Self::WrongValue,
        Self::MissingListEntry,
        Self::WrongListValue,
        Self::MissingGoalInPath,
        Self::MissingStep,
        Self::ExtraStep,
        Self::WrongState,
        Self::SwappedSteps,
    ];

    /// Makes this slip at a random step. Returns whether the answer is now certain to be wrong, or
    /// `None` if it lacks the part to change.
    fn apply(self, random: &mut Rng, answer: &mut GradeTraceRequest) -> Option<bool> {
        let steps = &mut answer.steps;
        let index = random.usize(..steps.len());
        let other_step = pick(random, steps);
        // Courses differ on the lists once the goal is in them, so the last two steps keep theirs.
        let is_near_goal = index + 2 >= steps.len();
        let step = &mut steps[index];
        let list = if random.bool() { &mut step.open } else { &mut step.closed };
        let list = list.as_mut().map(|list| &mut list.nodes);
        let list = list.filter(|nodes| !nodes.is_empty() && !is_near_goal);
        match self {
            Self::WrongValue => {
                let values = [&mut step.g, &mut step.h, &mut step.f];
                *values[random.usize(..3)].as_mut()? += 1234.0;
                Some(true)
            }
            Self::MissingListEntry => {
                let list = list?;
                let removed = list.remove(random.usize(..list.len()));
                Some(list.iter().all(|node| node.state != removed.state))
            }
            Self::WrongListValue => {
                let node = random.choice(list?)?;
                *node.f.as_mut()? += 1234.0;
                Some(true)
            }
            Self::MissingGoalInPath if answer.path.len() < 2 => None,
            Self::MissingGoalInPath => {
                answer.path.pop();
                Some(true)
            }
            Self::MissingStep => {
                steps.remove(index);
                Some(false)
            }
            Self::ExtraStep => {
                steps.insert(index, other_step);
                Some(false)
            }
            Self::WrongState => {
                step.state = other_step.state;
                Some(false)
            }
            Self::SwappedSteps => {
                steps.swap(index.checked_sub(1)?, index);
                Some(false)
            }
        }
    }
}

#[tokio::test]
async fn one_slip_is_one_mistake_and_costs_a_step_at_most() {
    let tutor = Service::start().tutor();
    let (mut random, mut caught, mut failures) =
        (Rng::with_seed(1), [0; Slip::ALL.len()], Vec::new());
    while caught.iter().any(|&count| count < 100) {
        let mut search = random_search(&mut random);
        // With ties, a slip can make the steps before it those of another right trace.
        let is_order_fixed = random.bool();
        let strategy = search.strategy.as_mut().unwrap();
        if is_order_fixed && strategy.tie_break == 0 || strategy.repeat_check > 1 {
            *strategy = Strategy {
                tie_break: 1,
                repeat_check: strategy.repeat_check,
                ..Strategy::default()
            };
        }
        let Some(nodes) = random_trace(&mut random, Student::new(&search, NO_MISCONCEPTION)) else {
            continue;
        };
        let form = Form::random(&mut random, &search);
        let mut answer = form.answer(&search, &nodes);
        let right = tutor.score(&answer).await;
        assert_eq!(
            (right.correct(), right.score()),
            (true, 1.0),
            "{right:?} for {}",
            json!(answer)
        );

        let slip = Slip::ALL[usize::from(random.u8(..8))];
        let Some(must_be_wrong) = slip.apply(&mut random, &mut answer).filter(|_| nodes.len() > 3)
        else {
            continue;
        };
        let grade = tutor.score(&answer).await;
        let explanations =
            Vec::from_iter(grade.mistakes.iter().map(|mistake| &mistake.explanation));
        let context = format!(
            "{slip:?}, {form:?}: {} {explanations:#?} for {}",
            grade.score(),
            json!(answer)
        );
        assert_eq!(grade.correct(), grade.score() == 1.0, "{context}");
        if grade.correct() {
            assert!(!must_be_wrong, "{context}");
            continue;
        }
        caught[slip as usize] += 1;
        let is_fair =
            grade.mistakes.len() == 1 && grade.score() >= 1.0 - 1.001 / nodes.len() as f64;
        // A step that is out of place but names a valid node is graded as several wrong values.
        let states = HashSet::<_>::from_iter(nodes.iter().map(|node| &node.state));
        let is_one_slip = must_be_wrong
            || search.strategy.unwrap().tie_break != 0
                && states.len() == nodes.len()
                && (nodes[0].id == 0 || slip != Slip::ExtraStep);
        if is_one_slip && !is_fair {
            failures.push(context);
        }
    }
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

#[tokio::test]
async fn what_follows_from_a_misread_number_keeps_its_credit() {
    let tutor = Service::start().tutor();
    let (mut random, mut caught) = (Rng::with_seed(2), 0);
    let search = request(homework());
    while caught < 300 {
        let mut misread = search.clone();
        let Some(Problem::Graph(graph)) = &mut misread.problem else { unreachable!() };
        let change = f64::from(random.i8(-3..=4));
        // These edges are each read once, and change a value. F's edges are read twice, and an edge
        // to a known node may change none.
        let (edge, name) = (pick(&mut random, &[0, 2, 4, 10]), pick(&mut random, &["A", "C", "D"]));
        let number = if random.bool() {
            graph.edges[edge].cost.as_mut()
        } else {
            graph.heuristic.get_mut(name)
        };
        if let Some(number) = number {
            *number = (*number + change).max(0.0);
        }
        let nodes = random_trace(&mut random, Student::new(&misread, NO_MISCONCEPTION)).unwrap();
        let form = Form {
            has_values: true,
            open: Some(if random.bool() { Timing::After } else { Timing::Before }),
            ..Form::random(&mut random, &search)
        };
        let answer = GradeTraceRequest {
            problem: search.problem.clone().map(Into::into),
            ..form.answer(&misread, &nodes)
        };
        let grade = tutor.score(&answer).await;
        caught += usize::from(!grade.correct());
        assert!(grade.mistakes.len() <= 1, "{:#?} for {}", grade.mistakes, json!(answer));
    }
}

#[tokio::test]
async fn the_score_follows_the_rule_of_the_manual() {
    use MistakeKind::*;
    let tutor = Service::start().tutor();
    for (text, points_lost, points_possible, mistakes) in [
        ("S A D F C F", 0.0, 7.0, &[][..]),
        ("S A", 5.0, 7.0, &[(3, StoppedEarly)]),
        ("A D F C F G", 1.0, 7.0, &[(1, NotGenerated)]),
        ("S C F G", 4.0, 7.0, &[(2, NotLowestF)]),
        ("S A D F C F G B E", 2.0, 7.0, &[(8, WentPastGoal)]),
        ("S A B D F C F G", 1.0, 7.0, &[(3, NotLowestF)]),
        ("S A B C D E F G", 3.0, 7.0, &[(3, NotLowestF), (4, NotLowestF), (6, NotLowestF)]),
        ("S A(9) D F C F(11) G", 1.0, 7.0, &[(2, WrongValue), (6, WrongValue)]),
        // The wrong g of D puts C ahead of F.
        ("S\nA\nD 11 3 14\nC 6 9 15\nF 12 0 12\nG", 1.25, 7.0, &[(3, WrongValue)]),
        ("S A D F C F G\nPath: S C F G, cost 16", 0.5, 8.0, &[(8, WrongPath)]),
        ("S A D F C G\nPath: S A D F G, cost 16", 2.0, 8.0, &[(6, NotLowestF)]),
        ("S A\nPath: S C F G", 5.0, 8.0, &[(3, StoppedEarly)]),
        ("S\nS-A\nS-B-D\nS-B-D-F\nS-C\nS-C-F", 0.5, 7.0, &[(3, WrongPath)]),
        ("S A D F C F G\nPath: S C F G, in 4 moves", 0.5, 8.0, &[(8, WrongPath)]),
        ("S A D F C F G\nSolved in 3 moves\nB", 1.0, 7.0, &[(8, WentPastGoal)]),
        (
            "Node,扩展后的OPEN表\nS,A B C\nA,B\nD,B C E F\nF,B C E G\nC,B E F G\nF,B E G",
            0.5,
            7.0,
            &[(2, WrongOpen)],
        ),
        (
            "CLOSED=(S A)\nCLOSED=(S A D)\nCLOSED=(S A D F)\nCLOSED=(S A D C)",
            3.0,
            7.0,
            &[(1, NotGenerated), (5, StoppedEarly)],
        ),
        ("Path: S A D F G", 1.0, 1.0, &[(1, WrongPath)]),
        ("S A D F C F G\nNo path", 1.0, 8.0, &[(8, WrongPath)]),
    ] {
        let grade = tutor.written(&homework(), text).await.unwrap();
        let found =
            Vec::from_iter(grade.mistakes.iter().map(|mistake| (mistake.step, mistake.kind())));
        assert_eq!(found, mistakes, "{text}");
        assert!(
            (grade.score() - (1.0 - points_lost / points_possible)).abs() < 1e-9,
            "{text}: {}",
            grade.score()
        );
    }
    let steps_required = json!({"graph": homework()["graph"], "requireSteps": true});
    assert_eq!(tutor.written(&steps_required, "Path: S C F G").await.unwrap().score(), 0.125);
}

#[tokio::test]
async fn a_mistake_says_what_was_given() {
    let tutor = Service::start().tutor();
    for (text, kind, given, expected, words) in [
        ("S A(9)", MistakeKind::WrongValue, json!({"state": "A", "f": 9.0}), "A", "you gave f = 9"),
        ("S C", MistakeKind::NotLowestF, json!({"state": "C"}), "A", "you expanded C"),
        (
            "S: OPEN=(A(8) B(17) C)",
            MistakeKind::WrongOpen,
            json!({"state": "B", "f": 17.0}),
            "A C B",
            "After step 1, your OPEN has B, but",
        ),
        ("S: OPEN=(A C)", MistakeKind::WrongOpen, json!(null), "A C B", "lacks B with f = 16"),
        (
            "S: CLOSED=(S B)",
            MistakeKind::WrongClosed,
            json!({"state": "B"}),
            "S",
            "B, which was on OPEN",
        ),
        ("Path: S C E G", MistakeKind::WrongPath, json!({"state": "E"}), "S C F G", "from C to E"),
    ] {
        let mistake = tutor.written(&homework(), text).await.unwrap().mistake.unwrap();
        let states = Vec::from_iter(mistake.expected.iter().map(|node| &*node.state)).join(" ");
        assert_eq!(
            (mistake.kind(), json!(mistake.given), &*states),
            (kind, given, expected),
            "{text}"
        );
        assert!(mistake.explanation.contains(words), "{}", mistake.explanation);
    }
}

#[tokio::test]
async fn a_path_alone_is_right_if_some_choice_among_ties_returns_it() {
    let tutor = Service::start().tutor();
    let (mut random, mut graded) = (Rng::with_seed(3), 0);
    while graded < 500 {
        let search = random_search(&mut random);
        let Some(nodes) = random_trace(&mut random, Student::new(&search, NO_MISCONCEPTION)) else {
            continue;
        };
        let form = Form { has_values: false, open: None, closed: None, has_path: true };
        let answer = GradeTraceRequest { steps: Vec::new(), ..form.answer(&search, &nodes) };
        if !answer.path.is_empty() {
            graded += 1;
            assert!(tutor.score(&answer).await.correct(), "{}", json!(answer));
        }
    }
}

#[tokio::test]
async fn ida_star_is_scored_too() {
    let tutor = Service::start().tutor();
    let problem =
        json!({"graph": homework()["graph"], "strategy": {"algorithm": "ALGORITHM_IDA_STAR"}});
    for (text, count, score) in [
        ("S A D F C F G\nPath: S C F G", 0, 1.0),
        ("S A F C F G", 1, 6.0 / 7.0),
        ("S A D F B C F G", 1, 6.0 / 7.0),
        ("S A(9) D(12) F(14) C F G", 1, 6.5 / 7.0),
    ] {
        let grade = tutor.written(&problem, text).await.unwrap();
        assert_eq!(grade.mistakes.len(), count, "{text}: {grade:?}");
        assert!((grade.score() - score).abs() < 1e-9, "{text}: {grade:?}");
    }
    tutor.assert_refuses(&problem, &[("S: OPEN=(A)", "IDA* has no OPEN")]).await;
}

#[tokio::test]
async fn a_few_steps_of_an_endless_search_are_scored() {
    let tutor = Service::start().tutor();
    let puzzle = json!({"puzzle": crate::support::hard_puzzle()});
    let grade = tutor.written(&puzzle, crate::support::HARD_BOARD).await.unwrap();
    assert_eq!(
        (grade.mistake.as_ref().unwrap().kind(), grade.score() <= 0.0101),
        (MistakeKind::StoppedEarly, true)
    );
}
