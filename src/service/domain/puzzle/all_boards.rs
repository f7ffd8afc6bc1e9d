//! Questions about all the boards of a goal, which need no start.

use super::{MAX_DEPTH, exercise_goal, read_from, read_goal, read_start, summary};
use crate::proto;
use crate::puzzle::board::Board;
use crate::puzzle::estimates::Estimates;
use crate::puzzle::layers::{self, Selection};
use crate::service::bulk::Bulk;
use crate::service::failure::Failure;
use crate::service::request::number;
use crate::service::response::MAX_MESSAGE_BYTES;
use crate::service::runner::Task;
use crate::solve::dominance::{self, Comparison, Pair};
use crate::solve::host::{Host, with_extra_bytes};
use crate::text::message;

const MAX_COUNT: usize = 100_000;
const MAX_HEURISTICS: usize = 16;

/// The text of a board in memory, beyond its letters.
const STRING_BYTES: usize = 48;

pub(crate) fn read_listing(request: proto::ListStatesRequest) -> Result<Task, Failure> {
    let goal = goal_of(&request.puzzle.unwrap_or_default())?;
    let depths = request.depths.iter().map(|&depth| number::within("depths", depth, 0..=MAX_DEPTH));
    let selection = Selection {
        depths: depths.collect::<Result<_, _>>()?,
        count: Some(number::within("count", request.count, 0..=MAX_COUNT)?)
            .filter(|&count| count > 0),
        seed: request.seed as u64,
    };
    let text_bytes = goal.text().len();
    let max_boards = match (Estimates::check_shape(goal.shape), selection.sample_size()) {
        (Ok(()), size) => size.unwrap_or(usize::MAX).min(Estimates::count_for(goal.shape)),
        (Err(cause), None) => return Err(Failure::invalid("puzzle", cause)),
        (Err(_), Some(size)) => size,
    };
    // A board has a key and a length, and so has each layer.
    let fitting = (MAX_MESSAGE_BYTES - 16 * MAX_DEPTH - text_bytes) / (text_bytes + 3);
    if max_boards > fitting {
        let cause = message!("too-many-boards", count = max_boards, fitting);
        return Err(Failure::invalid("count", cause));
    }
    Ok(Task::unary(summary(goal.shape), move |worker| {
        let host = &mut with_extra_bytes(worker, max_boards * (STRING_BYTES + 2 * text_bytes));
        let layers = layers::list(&goal, &selection, host)?.into_iter();
        let layers =
            layers.map(|(depth, states)| proto::Layer { depth: Some(depth as i32), states });
        Ok(proto::ListStatesResponse { goal: goal.text(), layers: layers.collect() })
    }))
}

pub(crate) fn read_comparison(
    request: proto::CompareHeuristicsRequest,
    host: &mut dyn Host,
) -> Result<Task, Failure> {
    let count = request.puzzles.len();
    if !(2..=MAX_HEURISTICS).contains(&count) {
        return Err(Failure::invalid(
            "puzzles",
            message!("heuristic-count", max = MAX_HEURISTICS, count),
        ));
    }
    let (mut domains, mut table_bytes) = (Vec::new(), 0);
    for (index, message) in request.puzzles.iter().enumerate() {
        let read = goal_of(message).and_then(|goal| {
            read_from(goal, message, Bulk::Short, &mut with_extra_bytes(host, table_bytes))
        });
        let domain = read.map_err(|failure| match failure {
            Failure::Error { field: Some(field), cause, .. } => {
                Failure::invalid(field.replacen("puzzle", &format!("puzzles[{index}]"), 1), cause)
            }
            other => other,
        })?;
        if domain.puzzle.estimates.is_some() {
            table_bytes += Estimates::bytes(domain.puzzle.goal.shape);
        }
        domains.push(domain);
        if domains[index].puzzle.goal != domains[0].puzzle.goal {
            let field = format_args!("puzzles[{index}].goal");
            return Err(Failure::invalid(field, message!("goals-differ")));
        }
    }
    let summary = summary(domains[0].puzzle.goal.shape);
    Ok(Task::unary(summary, move |worker| {
        Ok(write_comparison(dominance::compare(&domains, worker)?))
    }))
}

fn goal_of(message: &proto::Puzzle) -> Result<Board, Failure> {
    if !message.start.is_empty() {
        return read_goal(&message.goal, read_start(message)?.shape);
    }
    let (width, goal) = (message.width, message.goal.clone());
    exercise_goal(&proto::PuzzleExercise { width, goal, ..Default::default() })
}

fn write_comparison(comparison: Comparison) -> proto::CompareHeuristicsResponse {
    let number = |count: usize| Some(count as i32);
    let pair = |pair: Pair| {
        let (dominates, [higher, lower]) = (Some(pair.dominates()), pair.leads);
        proto::HeuristicPair {
            first: number(pair.heuristics[0]),
            second: number(pair.heuristics[1]),
            dominates,
            higher_count: number(higher.count),
            lower_count: number(lower.count),
            higher_example: higher.example,
            lower_example: lower.example,
        }
    };
    let heuristics = comparison.summaries.iter().map(|summary| proto::HeuristicSummary {
        mean_h: Some(summary.mean_h),
        overestimate_count: number(summary.overestimate_count),
    });
    proto::CompareHeuristicsResponse {
        exhaustive: Some(comparison.is_exhaustive),
        checked_count: number(comparison.checked_count),
        heuristics: heuristics.collect(),
        pairs: comparison.pairs.into_iter().map(pair).collect(),
    }
}
