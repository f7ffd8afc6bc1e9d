//! Puzzles, to and from their messages.

pub(crate) mod all_boards;
mod estimates;
pub(crate) mod series;

use super::{Adapter, AnyDomain, Description, Generator};
use crate::proto::{self, solve_request::Problem};
use crate::puzzle::board::{Board, Direction, SIDES, Shape};
use crate::puzzle::exercise::Boards;
use crate::puzzle::goal::NamedGoal;
use crate::puzzle::heuristic::Heuristic;
use crate::puzzle::{Puzzle, PuzzleDomain, fifteen, packed, parse};
use crate::service::bulk::Bulk;
use crate::service::failure::Failure;
use crate::service::request::number;
use crate::solve::host::Host;
use crate::solve::notation::Notation;
use crate::solve::strategy::{Algorithm, Strategy};
use crate::text::{Excerpt, Message, message};
use crate::tutor::{answer, exercise};

const MAX_DEPTH: usize = 1000;

const HEURISTICS: [(proto::Heuristic, Heuristic); 6] = [
    (proto::Heuristic::Manhattan, Heuristic::Manhattan),
    (proto::Heuristic::Misplaced, Heuristic::Misplaced),
    (proto::Heuristic::IndexDistance, Heuristic::IndexDistance),
    (proto::Heuristic::Sequence, Heuristic::Sequence),
    (proto::Heuristic::LinearConflict, Heuristic::LinearConflict),
    (proto::Heuristic::PatternDatabase, Heuristic::PatternDatabase),
];

impl Adapter for PuzzleDomain {
    fn write(&self) -> Problem {
        let estimates = self.puzzle.estimates.as_deref().map(estimates::write).unwrap_or_default();
        Problem::Puzzle(proto::Puzzle { estimates, ..write(&self.puzzle) })
    }

    fn summary(&self) -> String {
        summary(self.puzzle.start.shape)
    }

    fn add_to_started(&self, started: &mut proto::Started) {
        started.puzzle = Some(write(&self.puzzle));
        started.estimate_count =
            self.puzzle.estimates.as_ref().map_or(0, |estimates| estimates.count() as i32);
    }

    fn goal_estimate(&self) -> Option<proto::GoalEstimate> {
        let goal = &self.puzzle.goal;
        let h = self.puzzle.estimates.as_ref()?.of(packed::pack(goal)).to_f64();
        (h > 0.0).then(|| proto::GoalEstimate { goal: goal.text(), h })
    }

    /// Plain A* would only fill memory on a large board that is well scrambled.
    fn choose_method(&mut self, strategy: &mut Strategy) {
        match self.puzzle.start.shape {
            shape if shape.cells() <= 9 || self.puzzle.estimate(Heuristic::Manhattan) <= 20 => {}
            fifteen::SHAPE => {
                *self = Self::new(self.puzzle.with_heuristic(Heuristic::PatternDatabase))
            }
            _ => strategy.algorithm = Algorithm::Fastest,
        }
    }

    fn default_max_events(&self) -> i32 {
        if self.puzzle.start.shape.cells() > 9 { 10_000 } else { 1_000_000 }
    }

    fn better_path_bytes(&self) -> usize {
        // A first path takes each tile about a third of the way across, at some four moves a cell.
        let shape = self.puzzle.start.shape;
        let moves = 2 * shape.cells() * (shape.width + shape.height);
        (moves * (self.text_sizes().state_bytes + 20)).min(4 << 20)
    }
}

fn summary(shape: Shape) -> String {
    format!("puzzle-{}x{}", shape.height, shape.width)
}

pub(crate) fn read(
    message: &proto::Puzzle,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<PuzzleDomain, Failure> {
    read_from(read_start(message)?, message, bulk, host)
}

/// A puzzle needs its start even here, since that board is what there is to read.
pub(crate) fn describe(
    message: &proto::Puzzle,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<Description, Failure> {
    let domain = read(message, bulk, host)?;
    let problem = Some(Problem::Puzzle(write(&domain.puzzle)).into());
    Ok(Description {
        summary: domain.summary(),
        brief: proto::DescribeResponse { problem, ..Default::default() },
        written_bytes: domain.puzzle.estimates.as_deref().map_or(0, estimates::written_bytes),
        write: Box::new(move || domain.write()),
    })
}

fn read_start(message: &proto::Puzzle) -> Result<Board, Failure> {
    let width = side("puzzle.width", message.width)?;
    read_board("puzzle.start", &message.start, width)
}

fn read_board(field: &str, text: &str, width: Option<usize>) -> Result<Board, Failure> {
    parse::board(text, width).map_err(|error| Failure::missing_or_invalid(field, text, error))
}

/// Reads all of a puzzle but its start, which is given.
fn read_from(
    start: Board,
    message: &proto::Puzzle,
    bulk: Bulk,
    host: &mut dyn Host,
) -> Result<PuzzleDomain, Failure> {
    let goal = read_goal(&message.goal, start.shape)?;
    let heuristic = read_heuristic(message.heuristic, &goal)?;
    if message.count_blank && !heuristic.can_count_blank() {
        return Err(Failure::invalid("puzzle.count_blank", message!("cannot-count-blank")));
    }
    let move_order = read_move_order(&message.move_order)?;
    let estimates = estimates::read(message, &goal, bulk, host)?;
    Ok(PuzzleDomain::new(Puzzle {
        start,
        goal,
        heuristic: if estimates.is_some() { Heuristic::Zero } else { heuristic },
        count_blank: message.count_blank,
        estimates,
        move_order,
    }))
}

/// A puzzle with no start takes the first board of the written answer.
pub(crate) fn default_start(
    message: &mut proto::Puzzle,
    answer: &str,
    host: &mut dyn Host,
) -> Result<(), Failure> {
    if message.start.is_empty() && !answer.is_empty() {
        let width = side("puzzle.width", message.width)?;
        let (text, line) = answer::first_matrix(answer, host)?
            .ok_or_else(|| Failure::unclear(1, message!("no-steps"), String::new(), None))?;
        let board = parse::board(&text, width);
        message.start =
            board.map_err(|error| Failure::unclear(line, error, String::new(), None))?.text();
    }
    Ok(())
}

/// The puzzle's message, without its estimates.
fn write(puzzle: &Puzzle) -> proto::Puzzle {
    proto::Puzzle {
        start: puzzle.start.text(),
        goal: puzzle.goal.text(),
        width: puzzle.start.shape.width as i32,
        heuristic: number::number_of(&HEURISTICS, Some(puzzle.heuristic)),
        move_order: puzzle.move_order.map(Direction::letter).concat(),
        count_blank: puzzle.count_blank,
        estimates: Default::default(),
    }
}

/// A width or a height, or `None` where it is not set.
fn side(field: &str, length: i32) -> Result<Option<usize>, Failure> {
    (length != 0).then(|| number::within(field, length, SIDES)).transpose()
}

fn read_goal(text: &str, shape: Shape) -> Result<Board, Failure> {
    parse::goal(text, shape).map_err(|error| Failure::invalid("puzzle.goal", error))
}

fn read_heuristic(number: i32, goal: &Board) -> Result<Heuristic, Failure> {
    let heuristic = number::enumerated("puzzle.heuristic", number, &HEURISTICS)?
        .unwrap_or(Heuristic::Manhattan);
    check_heuristic(heuristic, goal)
        .map_err(|needs| Failure::invalid("puzzle.heuristic", needs))?;
    Ok(heuristic)
}

fn check_heuristic(heuristic: Heuristic, goal: &Board) -> Result<(), Message> {
    match heuristic {
        _ if heuristic.suits(goal) => Ok(()),
        Heuristic::Sequence => Err(message!("sequence-needs-centre")),
        _ => Err(message!("patterns-need-4x4")),
    }
}

/// "UDLR", in either case and with any separators, or the four words.
fn read_move_order(text: &str) -> Result<[Direction; 4], Failure> {
    if text.trim().is_empty() {
        return Ok(Direction::ALL);
    }
    let words =
        text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let directions: Option<Vec<_>> = words.flat_map(Direction::read_word).take(5).collect();
    let order = directions.and_then(|directions| <[Direction; 4]>::try_from(directions).ok());
    order
        .filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)))
        .ok_or_else(|| {
            Failure::invalid(
                "puzzle.move_order",
                message!("puzzle-move-order", text = Excerpt::of(text)),
            )
        })
}

pub(crate) fn list_options() -> Vec<proto::HeuristicOptions> {
    let options = |(named, heuristic): (proto::Heuristic, Heuristic)| proto::HeuristicOptions {
        heuristic: named.into(),
        options: Vec::from_iter(heuristic.can_count_blank().then(|| "count_blank".to_owned())),
    };
    HEURISTICS.map(options).into()
}

pub(crate) fn read_exercise(
    message: &proto::PuzzleExercise,
) -> Result<(String, Generator), Failure> {
    let goal = exercise_goal(message)?;
    let heuristic = read_heuristic(message.heuristic, &goal)?;
    let depth = message
        .depth
        .map(|depth| number::within("puzzle.depth", depth, 0..=MAX_DEPTH))
        .transpose()?;
    let summary = summary(goal.shape);
    let generator: Generator = Box::new(move |conditions, host| {
        let boards = |conditions: &_| Boards::new(goal.clone(), heuristic, depth, conditions);
        let (puzzle, key) = exercise::generate(conditions, boards, host)?;
        Ok((AnyDomain::Puzzle(puzzle), key))
    });
    Ok((summary, generator))
}

/// A goal that is a board gives the size. Otherwise one side alone means a square.
fn exercise_goal(message: &proto::PuzzleExercise) -> Result<Board, Failure> {
    let width = side("puzzle.width", message.width)?;
    let height = side("puzzle.height", message.height)?;
    let is_board =
        NamedGoal::from_name(&message.goal).is_none() && message.goal.chars().any(char::is_numeric);
    let written = (is_board && (width.is_none() || height.is_none()))
        .then(|| parse::board(&message.goal, width));
    let shape = match written.transpose() {
        Ok(Some(goal)) => Shape { height: height.unwrap_or(goal.shape.height), ..goal.shape },
        Ok(None) => {
            Shape { width: width.or(height).unwrap_or(3), height: height.or(width).unwrap_or(3) }
        }
        Err(error) => return Err(Failure::invalid("puzzle.goal", error)),
    };
    read_goal(&message.goal, shape)
}
